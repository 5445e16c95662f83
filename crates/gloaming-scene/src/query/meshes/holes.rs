//! Where a material's images leave a mesh out.

use glam::{Affine2, Vec2, Vec3, Vec4};

use crate::{Color, Effect, Image, Mesh, MeshMaterial, Scene, Wrap};

pub(super) struct Holes {
    opacity: f32,
    cutoff: f32,
    image: Option<Image>,
    /// With the brightness below which it cuts.
    mask: Option<(Image, f32)>,
    uv_transform: Affine2,
    wrap: [Wrap; 2],
}

impl Holes {
    /// `opacity` is the model's.
    pub fn new(scene: &Scene, material: &MeshMaterial, opacity: f32) -> Self {
        let image = |handle: Option<_>| scene.get::<Image>(handle?).cloned();
        let mask = match &material.effect {
            Some(Effect::CutOut(it)) => image(it.mask).zip(Some(it.threshold)),
            Some(Effect::Polynomial(it)) => image(it.mask).zip(Some(0.5)),
            _ => None,
        };
        Self {
            opacity: opacity * material.color.a,
            cutoff: material.least_opacity(),
            image: image(material.image),
            mask,
            uv_transform: material.uv_transform(),
            wrap: material.wrap,
        }
    }

    /// Whether there is a hole at the point that takes these shares of a triangle's corners.
    pub fn has_one(&self, mesh: &Mesh, triangle: [u32; 3], shares: Vec3) -> bool {
        let corners = || triangle.map(|at| at as usize).into_iter().zip(shares.to_array());
        let uv = corners().map(|(at, share)| mesh.uvs()[at] * share).sum();
        let uv = self.uv_transform.transform_point2(uv);
        let painted = |at: usize| mesh.colors().get(at).map_or(1.0, |color| color.w);
        let opacity = self.opacity
            * corners().map(|(at, share)| painted(at) * share).sum::<f32>()
            * self.image.as_ref().map_or(1.0, |image| self.texel(image, uv).w);
        let is_masked = self.mask.as_ref().is_some_and(|(mask, threshold)| {
            let texel = self.texel(mask, uv);
            texel.truncate().element_sum() / 3.0 * texel.w < *threshold
        });
        opacity < self.cutoff || is_masked
    }

    fn texel(&self, image: &Image, uv: Vec2) -> Vec4 {
        let uv = [0, 1].map(|axis| match self.wrap[axis] {
            Wrap::Repeat => uv[axis].rem_euclid(1.0),
            Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            Wrap::Clamp => uv[axis],
        });
        let at = (Vec2::from(uv) * image.size().as_vec2()).as_uvec2();
        Color::from_bytes(image.pixel(at.x, at.y)).to_vec4()
    }
}
