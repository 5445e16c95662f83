//! Bloom and ambient occlusion, in cells of several pixels.

use gloaming_scene::{Post, glam::UVec2};
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use super::{Kernel, SETTINGS};
use crate::{
    Target,
    features::Features,
    resources::{Binding, Program, Resources, Texture},
    view::View,
};

/// The side of the smallest cell in pixels: `CELL` in WGSL.
const CELL: u32 = 4;
/// No effect has a radius of more pixels than this, which keeps cells within the view's phase of 64.
const MAX_RADIUS: f32 = 256.0;
/// A bloom is a tight Gaussian and a wide one, whose σ are these shares of its radius.
const SPREADS: [f32; 2] = [0.125, 0.375];

pub(crate) static PROGRAM: Program = Program {
    name: "reduced",
    sources: &[include_str!("../shaders/place.wgsl"), SETTINGS, include_str!("reduced.wgsl")],
    vertex: "cover",
    bindings: {
        use Binding::*;
        &[Frame, Settings, Words, Filterable, Filterable, Colors, Sampler]
    },
};

/// The sizes at which a frame's effects are worked out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cells {
    /// The pixels that every reduced texture spans.
    pub span: UVec2,
    /// In pixels, or 0 for none.
    pub occlusion_radius: f32,
    /// For each of the bloom's Gaussians, the side of its cells and its σ in them.
    spreads: Option<[(u32, f32); 2]>,
}

impl Cells {
    pub fn new(post: &Post, view: &View) -> Self {
        let pixels = |units: f32| (units * view.camera.zoom).min(MAX_RADIUS);
        // Cells as large as a Gaussian can have and still look round.
        let spread = |sigma: f32| {
            let side = ((sigma / 1.5).ceil() as u32).next_power_of_two().max(CELL);
            (side, sigma / side as f32)
        };
        let bloom = post.bloom.filter(|bloom| bloom.intensity > 0.0);
        let shade = post.ambient_occlusion.filter(|shade| shade.strength > 0.0);
        let mut cells = Self {
            span: UVec2::ZERO,
            occlusion_radius: shade.map_or(0.0, |shade| pixels(shade.radius)),
            spreads: bloom.map(|bloom| SPREADS.map(|share| spread(share * pixels(bloom.radius)))),
        };
        let largest = cells.largest();
        cells.span = view.size.map(|side| side.next_multiple_of(largest) + largest);
        cells
    }

    pub fn blooms(&self) -> bool {
        self.spreads.is_some()
    }

    pub fn occludes(&self) -> bool {
        self.occlusion_radius > 0.0
    }

    /// The side of the largest cell. Occlusion's pattern repeats every two of the smallest.
    pub fn largest(&self) -> u32 {
        self.spreads.map_or(0, |spreads| spreads[1].0).max(2 * CELL)
    }

    /// In pixels. A blur takes in four cells, and shrinking and enlarging one more each.
    pub fn reach(&self) -> u32 {
        let bloom = self.spreads.iter().flatten().map(|spread| 6 * spread.0).sum::<u32>();
        let shade = self.occlusion_radius.ceil() as u32 + 6 * CELL;
        bloom.max(if self.occludes() { shade } else { 0 })
    }

    /// The texture that what is too bright is drawn into.
    pub fn bright(&self, gpu: &mut Resources) -> Texture {
        // In ten bits the faint rim of a small halo is rounded away.
        let format =
            if gpu.draws_floats { TextureFormat::Rgba16Float } else { TextureFormat::Rgb10a2Unorm };
        gpu.scratch("bright", self.span / CELL, format, 1)
    }

    /// Spreads what is in [`Self::bright`], shades the places, and gives both in one texture.
    pub fn draw(
        &self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        features: Features,
        places: Option<&TextureView>,
    ) -> Option<Texture> {
        let features = features & (Features::BLOOM | Features::OCCLUSION);
        if features.is_empty() {
            return None;
        }
        let mut passes = Passes { gpu, encoder, span: self.span };
        let [near, far] = self.spreads.map_or([None, None], |[near, far]| {
            let bright = self.bright(passes.gpu);
            let near = passes.spread("near bloom", &bright, near);
            let far = passes.spread("far bloom", &near, far);
            [Some(near), Some(far)]
        });
        let shade = features.contains(Features::OCCLUSION).then(|| {
            let shade = passes.texture("occlusion", CELL, TextureFormat::R8Unorm);
            passes.cover("occlusion", Features::empty(), [places, None, None, None], &shade);
            Kernel::new(1.0).blur_in_place(passes.gpu, passes.encoder, &shade.view);
            shade
        });
        let merged = passes.texture("bloom and occlusion", CELL, TextureFormat::Rgba8Unorm);
        let [near, far, shade] = [&near, &far, &shade].map(|it| it.as_ref().map(|it| &it.view));
        passes.cover("merge", features, [None, near, far, shade], &merged);
        Some(merged)
    }
}

struct Passes<'a> {
    gpu: &'a mut Resources,
    encoder: &'a mut CommandEncoder,
    span: UVec2,
}

impl Passes<'_> {
    fn texture(&mut self, name: &'static str, cell: u32, format: TextureFormat) -> Texture {
        self.gpu.scratch(name, self.span / cell, format, 1)
    }

    /// Halves a texture until its cells have a side, and blurs that.
    fn spread(&mut self, name: &'static str, from: &Texture, (side, sigma): (u32, f32)) -> Texture {
        let (format, mut from) = (from.view.texture().format(), from.clone());
        while let cell = self.span.x / from.view.texture().width()
            && cell < side
        {
            let half = self.texture("halved", cell * 2, format);
            self.cover("halve", Features::empty(), [None, Some(&from.view), None, None], &half);
            from = half;
        }
        let blurred = self.texture(name, side, format);
        let target = Target::new(&blurred.view);
        Kernel::new(sigma).draw(self.gpu, self.encoder, &from.view, format, target);
        blurred
    }

    fn cover(
        &mut self,
        entry: &'static str,
        features: Features,
        inputs: [Option<&TextureView>; 4],
        output: &Texture,
    ) {
        self.gpu.fill(self.encoder, &PROGRAM, entry, features, &inputs, output);
    }
}
