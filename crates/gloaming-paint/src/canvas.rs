//! Paints colour and relief together, so that every picture gets a normal map that fits it.

use gloaming_scene::{
    Color, Image, MAX_IMAGE_SIDE,
    glam::{FloatExt, IVec2, Vec2, Vec3, Vec4, ivec2, vec2, vec3},
};
use tiny_skia::Transform;

use super::{Ink, Painting, noise, shape::Shape, stencil::Stencil};

/// Shading that is painted in comes from the sky, so that it suits lamps on any side.
const SKY: Vec2 = vec2(-0.05, -0.2);
/// What a painted shadow takes away: least of the blue.
const SHADOW: Vec3 = vec3(1.0, 0.95, 0.8);

#[derive(Clone, Copy, Default)]
struct Texel {
    /// sRGB, times its alpha.
    color: Vec4,
    /// How fast the height falls, rightwards and downwards.
    slope: Vec2,
    shine: f32,
    emits: f32,
}

impl Texel {
    fn straight(&self) -> Vec3 {
        self.color.truncate() / self.color.w.max(1e-4)
    }
}

/// A picture being painted. Each side is kept from 1 to 16,384 pixels.
pub struct Canvas {
    size: IVec2,
    origin: Vec2,
    pose: Transform,
    seamless: bool,
    texels: Vec<Texel>,
    strokes: u32,
}

impl Canvas {
    fn new(width: i32, height: i32, origin: Vec2, seamless: bool) -> Self {
        let size = ivec2(width, height).clamp(IVec2::ONE, IVec2::splat(MAX_IMAGE_SIDE as i32));
        Self {
            size,
            origin,
            pose: Transform::from_translate(origin.x, origin.y),
            seamless,
            texels: vec![Texel::default(); size.element_product() as usize],
            strokes: 0,
        }
    }

    /// Its origin is the middle of its bottom edge.
    pub fn standing(width: i32, height: i32) -> Self {
        Self::new(width, height, ivec2(width / 2, height).as_vec2(), false)
    }

    /// Its origin is its centre.
    pub fn centered(width: i32, height: i32) -> Self {
        Self::new(width, height, ivec2(width / 2, height / 2).as_vec2(), false)
    }

    /// Its origin is its top-left corner, and paint that leaves one side comes in at the other.
    pub fn seamless(width: i32, height: i32) -> Self {
        Self::new(width, height, Vec2::ZERO, true)
    }

    /// Its origin is its centre, and it starts as copies of a seamless canvas.
    pub fn papered(width: i32, height: i32, paper: &Self) -> Self {
        let mut canvas = Self::centered(width, height);
        let rows = paper.texels.chunks(paper.size.x as usize).cycle();
        for (row, pattern) in canvas.texels.chunks_mut(canvas.size.x as usize).zip(rows) {
            row.iter_mut().zip(pattern.iter().cycle()).for_each(|(texel, it)| *texel = *it);
        }
        canvas
    }

    /// Its width in pixels.
    pub fn width(&self) -> f32 {
        self.size.x as f32
    }

    /// Paints with the origin moved, turned clockwise by `degrees`, and scaled.
    pub fn posed(
        &mut self,
        at: impl Into<Vec2>,
        degrees: f32,
        scale: f32,
        paint: impl FnOnce(&mut Self),
    ) {
        let (before, at) = (self.pose, at.into());
        self.pose = before.pre_translate(at.x, at.y).pre_rotate(degrees).pre_scale(scale, scale);
        paint(self);
        self.pose = before;
    }

    /// Lays a shape over what is there.
    pub fn paint(&mut self, shape: impl Into<Shape>, ink: Ink) {
        let shape = shape.into();
        if ink.outline > 0.0 {
            let edge = Ink { inlay: ink.inlay, ..ink.ramp.ink(0.02).shine(0.0) };
            self.paint(shape.clone().stroked(ink.outline), edge);
        }
        if let Some(stencil) = shape.0.and_then(|path| Stencil::cut(path, self.pose, ink.round)) {
            self.strokes += 1;
            self.fill(&stencil, &ink);
        }
    }

    fn fill(&mut self, stencil: &Stencil, ink: &Ink) {
        // Each shape has its own patch of noise, so that neighbours look like separate things.
        let patch = vec2(37.0, 91.0) * (self.strokes % 256) as f32;
        let drop = (ink.round * 0.5).ceil() as i32;
        for (x, y) in (0..stencil.size.y).flat_map(|y| (0..stencil.size.x).map(move |x| (x, y))) {
            let cover = if ink.soft { stencil.height(x, y) } else { stencil.cover(x, y) };
            let shadow =
                if ink.shadow > 0.0 { ink.shadow * stencil.height(x, y - drop) } else { 0.0 };
            if cover + shadow < 0.002 {
                continue;
            }
            let at = stencil.corner + ivec2(x, y);
            let Some(texel) = self.texel(at) else { continue };
            texel.color *= (1.0 - SHADOW * (shadow * 1.5).min(1.0)).extend(1.0);
            if cover == 0.0 {
                continue;
            }
            let mut slope = ink.tilt + stencil.slope(x, y) * ink.round * ink.depth * 1.6;
            let mut tone = ink.tone + ink.fade * (0.5 - y as f32 / stencil.size.y as f32);
            if ink.grain > 0.0 {
                let grain = |step: Vec2| noise((at.as_vec2() + step) / ink.grain_size + patch);
                let here = grain(Vec2::ZERO);
                // Steps in the tone read as dabs of a brush.
                tone += ink.grain * here.lerp(((here + 4.0) * 2.5) as i32 as f32 / 2.5 - 3.8, 0.6);
                slope += (here - vec2(grain(Vec2::X), grain(Vec2::Y))) * ink.grain * 7.0;
            }
            slope += if ink.inlay { texel.slope } else { Vec2::ZERO };
            let color = ink.ramp.shade(tone + slope.clamp_length_max(1.5).dot(SKY));
            let (share, alpha) = (cover * ink.opacity, if ink.inlay { texel.color.w } else { 1.0 });
            texel.color = texel.color.lerp(color.extend(1.0) * alpha, share);
            texel.slope = texel.slope.lerp(slope, share);
            texel.shine = texel.shine.lerp(ink.shine, share);
            texel.emits = texel.emits.lerp(ink.emits * alpha, share);
        }
    }

    /// Multiplies every colour by what `factor` gives for its place.
    pub fn tint(&mut self, factor: impl Fn(Vec2) -> Vec3) {
        for (y, row) in self.texels.chunks_mut(self.size.x as usize).enumerate() {
            for (x, texel) in row.iter_mut().enumerate() {
                texel.color *= factor(vec2(x as f32, y as f32) - self.origin).extend(1.0);
            }
        }
    }

    fn texel(&mut self, at: IVec2) -> Option<&mut Texel> {
        let inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        let at = if inside { at } else { self.seamless.then(|| at.rem_euclid(self.size))? };
        self.texels.get_mut((at.y * self.size.x + at.x) as usize)
    }

    /// Paints `frames` pictures side by side. Each is told how far through the cycle it is,
    /// and is cut or padded to the size of the first.
    pub fn strip(frames: u32, paint: impl Fn(f32) -> Self) -> Painting {
        let frames = frames.max(1);
        let all: Vec<Self> = (0..frames).map(|frame| paint(frame as f32 / frames as f32)).collect();
        let Self { size, origin, .. } = all[0];
        let mut texels = Vec::new();
        for y in 0..size.y as usize {
            for frame in &all {
                let end = texels.len() + size.x as usize;
                texels.extend(frame.texels.chunks(frame.size.x as usize).nth(y).unwrap_or(&[]));
                texels.resize(end, Texel::default());
            }
        }
        let sheet =
            Self { size: size * ivec2(frames as i32, 1), texels, ..Self::new(0, 0, origin, false) };
        Painting { frames, ..sheet.finish() }
    }

    /// The picture, and whichever maps it needs.
    pub fn finish(self) -> Painting {
        Painting {
            normal_map: self.map(
                |texel| texel.slope != Vec2::ZERO,
                |texel| vec3(texel.slope.x, -texel.slope.y, 1.0).normalize() * 0.5 + 0.5,
            ),
            specular_map: self.map(|texel| texel.shine > 0.0, |texel| Vec3::splat(texel.shine)),
            emissive_map: self.map(
                |texel| texel.emits > 0.0,
                |texel| texel.straight() * texel.emits / texel.color.w.max(1e-4),
            ),
            ..self.finish_flat()
        }
    }

    /// The picture, with no maps.
    pub fn finish_flat(&self) -> Painting {
        let color = self.image(|texel| texel.straight().extend(texel.color.w));
        Painting { color, normal_map: None, specular_map: None, emissive_map: None, frames: 1 }
    }

    /// As [`Self::finish`], but what emits is white in the emissive map: a map of the windows.
    pub fn finish_glazed(self) -> Painting {
        let emissive_map = self.map(|texel| texel.emits > 0.0, |texel| Vec3::splat(texel.emits));
        Painting { emissive_map, ..self.finish() }
    }

    fn map(&self, needs: impl Fn(&Texel) -> bool, value: impl Fn(&Texel) -> Vec3) -> Option<Image> {
        self.texels.iter().any(needs).then(|| self.image(|texel| value(texel).extend(1.0)))
    }

    fn image(&self, value: impl Fn(&Texel) -> Vec4) -> Image {
        let size = self.size.as_uvec2();
        Image::from_fn(size.x, size.y, |x, y| {
            let [r, g, b, a] = value(&self.texels[(y * size.x + x) as usize]).to_array();
            Color { r, g, b, a }.to_bytes()
        })
    }
}
