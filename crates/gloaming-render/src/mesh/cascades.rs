//! The sun in perspective: up to three maps, from a fine one near the eye to one that holds all
//! that is in view. Each is drawn as the flat cameras' one is.

use gloaming_scene::{
    Bounds, Bounds3, Camera,
    glam::{UVec2, Vec2, Vec3, Vec4, uvec2, vec4},
    world::World,
};
use wgpu::{CommandEncoder, RenderPass, TextureView};

use super::{lens::Lens, uniform::StageUniform};
use crate::{
    art::Atlas,
    features::Features,
    resources::{Record, Resources, Start, begin_pass, floats},
    sun::{Space, SunPass},
    view::View,
};

/// The longest side of a lone map. Several have half of it each.
const SIDE: u32 = 2048;
/// A map serves distances up to this many times its nearest before another is worth its cost.
const RATIO: f32 = 4.0;
/// The least width of a soft edge in texels, which hides those of a coarse map.
const LEAST_EDGE: f32 = 2.0;

#[derive(Default)]
pub(super) struct Cascades {
    /// From the nearest.
    pub maps: Vec<SunPass>,
    pub features: Features,
}

/// Where one of several maps is in the texture that they share.
fn corner(index: usize) -> UVec2 {
    uvec2(index as u32 & 1, index as u32 >> 1) * (SIDE / 2)
}

impl Cascades {
    /// `lit` holds every pixel that takes light.
    pub fn prepare(
        &mut self,
        world: &World<'_>,
        (view, lens): (&View, &Lens),
        lit: &[Bounds3],
        atlas: &mut Atlas,
    ) {
        self.features = Features::empty();
        let Some(sun) = world.daylight().sun.filter(|_| !lit.is_empty()) else {
            return self.maps.clear();
        };
        let all = lit.iter().copied().fold(Bounds3::EMPTY, Bounds3::union);
        let heights = (all.min.z, all.max.z);
        let (near, far) = lit.iter().fold((f32::MAX, 0f32), |(near, far), &bounds| {
            let eye = lens.eye.truncate();
            let gap = (bounds.min - eye).max(eye - bounds.max).max(Vec3::ZERO).length();
            (near.min(gap), far.max(lens.distances(bounds).1))
        });
        // Nearer than this, a soft edge is wider than a texel of the finest map anyway.
        let spread = lens.size.max_element() * lens.pixel;
        let blurred = SIDE as f32 / 2.0 * sun.softness / 3.0 / spread;
        let near = near.max(view.camera.eye.distance(view.camera.target) / 8.0);
        let first = (near * RATIO).max(blurred);
        let ends: &[f32] = match far / first {
            ..2.0 => &[far],
            ..RATIO => &[first, far],
            _ => &[first, (first * far).sqrt().min(first * RATIO), far],
        };
        self.maps.resize_with(ends.len(), SunPass::default);
        let mut start = near;
        for (map, &end) in self.maps.iter_mut().zip(ends) {
            let ground = lens.ground(view, heights, end);
            let space = |bounds: &Bounds3| Space::of(*bounds, ground);
            let mut spaces = lit.iter().filter_map(space).peekable();
            let spot = Space { ground: Bounds::around(Vec2::ZERO, 0.0), lowest: 0.0, highest: 0.0 };
            let spot = spaces.peek().is_none().then_some(spot);
            // Powers of two keep its texels still as the camera moves.
            let zoom = (-((start * end).sqrt() * lens.pixel).log2()).ceil().exp2();
            let view = View { camera: Camera { zoom, ..view.camera }, ..*view };
            let side = if ends.len() == 1 { SIDE } else { SIDE / 2 };
            map.prepare(world, &view, spaces.chain(spot), atlas, side);
            (self.features, start) = (self.features | map.features, end);
        }
        let has_three =
            |map: &SunPass| map.fit.as_ref().is_some_and(|fit| fit.edge.x <= LEAST_EDGE);
        let all_have_three = sun.softness > 0.0 && self.maps.iter().all(has_three);
        if self.maps.len() > 1 {
            self.features.set(Features::THREE_TAPS, all_have_three);
        }
        let casts = self.features.contains(Features::SUN_SHADOWS);
        self.features |= Features::CASCADES.when(casts && self.maps.len() > 1);
    }

    /// Writes what `rays_at` reads in WGSL.
    pub fn describe(&self, records: &mut [Record], stage: &mut StageUniform, is_soft: bool) {
        stage.cascade_heights = Vec4::ZERO;
        for (index, map) in self.maps.iter().enumerate() {
            let Some(fit) = &map.fit else { continue };
            let slot = if index + 1 == self.maps.len() { 2 } else { index };
            let origin = fit.area.min - corner(index).as_vec2() / fit.texels_per_unit;
            let least = if is_soft && self.maps.len() > 1 { LEAST_EDGE } else { 1.0 };
            let edge = fit.edge.max(Vec2::splat(least));
            let Vec2 { x: across, y: down } = fit.texels_per_unit;
            records[2 * slot] = floats([origin.x, origin.y, across, down]);
            records[2 * slot + 1] = floats([edge.x, edge.y, fit.floor, fit.levels_per_unit]);
            if slot < 2 {
                let Bounds { min, max } = fit.area.grown(-fit.tap_reach() * 2.0 - 1.0);
                stage.cascades[slot] = vec4(min.x, min.y, max.x, max.y);
                stage.cascade_heights[2 * slot] = fit.floor + 0.5;
                stage.cascade_heights[2 * slot + 1] = fit.top + 0.5;
            }
        }
    }

    /// Gives what [`SunPass::outputs`] would for one map. `cast` draws the meshes of each.
    pub fn draw(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        atlas: &Atlas,
        mut cast: impl FnMut(usize, &mut Resources, &mut RenderPass<'_>),
    ) -> [Option<TextureView>; 3] {
        let mut outputs: [Option<TextureView>; 3] = Default::default();
        let size = uvec2(SIDE, corner(self.maps.len().max(1) - 1).y + SIDE / 2);
        let (shares, any) = (self.features.contains(Features::CASCADES), self.features);
        let kinds = [
            (1, "sun maps", Features::SUN_SHADOWS, wgpu::TextureFormat::R32Uint),
            (2, "sun glass maps", Features::SUN_GLASS, wgpu::TextureFormat::Rg32Uint),
        ];
        for (at, name, needs, format) in kinds.into_iter().filter(|it| shares && any.contains(it.2))
        {
            let shared = gpu.scratch(name, gpu.uneven(size), format, 1);
            if self.maps.iter().any(|map| !map.features.contains(needs)) {
                begin_pass(
                    encoder,
                    name,
                    &[shared.output(0, Start::Cleared)],
                    None,
                    UVec2::ZERO,
                    size,
                );
            }
            outputs[at] = Some(shared.view);
        }
        for (index, map) in self.maps.iter_mut().enumerate() {
            map.draw(gpu, encoder, atlas, |gpu, pass| cast(index, gpu, pass));
            if !shares {
                outputs.clone_from(&map.outputs);
                continue;
            }
            outputs[0].clone_from(&map.outputs[0]);
            let size = map.fit.as_ref().map_or(UVec2::ZERO, |fit| fit.size);
            for pair in map.outputs.iter().zip(&outputs).skip(1) {
                if let (Some(own), Some(shared)) = pair {
                    super::copy(encoder, own, shared, corner(index), size);
                }
            }
        }
        outputs
    }
}
