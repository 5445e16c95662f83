//! Draws what the camera sees: opaque meshes with their own depth and samples, then their depth
//! among the art's, and last all that is translucent, which reads that depth.

mod covering;
mod solid;
mod translucent;
mod veil;

use gloaming_scene::{
    Bounds,
    glam::{UVec2, Vec2},
};
use wgpu::{CommandEncoder, TextureFormat, TextureView};

pub(crate) use self::translucent::Behind;
#[cfg(test)]
pub(crate) use self::veil::VEIL;
use super::{
    Forward, Guest, copy,
    painter::{Stroke, all},
    pipelines::IMPORT,
};
use crate::{
    Antialiasing, Target,
    art::{Atlas, Layer, covering},
    features::Features,
    resources::{DepthRule, Output, Patch, Resources, Start, Texture, begin_pass},
    view::View,
};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The opaque meshes' textures have sides that are multiples of this.
const SIZE_STEP: u32 = 128;

/// What a frame needs of its meshes.
#[derive(Clone, Copy)]
pub(crate) struct Wants<'a> {
    pub view: &'a View,
    pub atlas: &'a Atlas,
    pub guests: &'a [Guest],
    pub style: Style,
    /// The host's picture.
    pub picture: Option<Target<'a>>,
}

/// What follows from the product and the settings, whatever is in view.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Style {
    pub antialiasing: Option<Antialiasing>,
    /// Whether light comes in steps.
    pub banded: bool,
    /// Whether light above white matters, and whether emitted light does.
    pub excess: bool,
    pub emitted: bool,
    /// Whether ambient occlusion needs their heights.
    pub heights: bool,
    /// Whether only their light is wanted.
    pub light_alone: bool,
    /// Whether the art's colours are the host's.
    pub hosted: bool,
}

/// What the last pass lays over the art: see `Shown` in WGSL.
#[derive(Clone, Default)]
pub(crate) struct Layers {
    /// The colours, the excess and the emitted light. The colours' layers are what is solid, what
    /// is clear, and the part of that which is nearer than the veil.
    textures: [Option<Texture>; 3],
    has_solid: bool,
    has_clear: bool,
    /// Outside these, all are clear.
    patches: Vec<Patch>,
    /// That of the art, and with `has_depth` of the opaque meshes too.
    depth: Option<Texture>,
    has_depth: bool,
    is_veiled: bool,
    /// Whether they are all that there is, and whether a sky leaves none of them clear.
    in_perspective: bool,
    has_sky: bool,
}

impl Layers {
    /// Layers that hold anything at all, and cover the view.
    pub(super) fn blank(
        gpu: &mut Resources,
        wants: &Wants<'_>,
        (has_solid, has_clear): (bool, bool),
    ) -> Self {
        if !(has_solid || has_clear) {
            return Self::default();
        }
        let (textures, patches) = (wants.layers(gpu), vec![Patch::whole(wants.view.size)]);
        let in_perspective = wants.view.camera.is_perspective();
        Self { textures, has_solid, has_clear, patches, in_perspective, ..Self::default() }
    }

    pub fn features(&self) -> Features {
        Features::SOLID_LAYER.when(self.has_solid)
            | Features::CLEAR_LAYER.when(self.has_clear)
            | Features::EXCESS_LAYER.when(self.textures[1].is_some())
            | Features::IN_PERSPECTIVE.when(self.in_perspective)
    }

    /// Copies the opaque layer if that is the whole picture so far, and says whether it was.
    pub fn copy_if_opaque(&self, encoder: &mut CommandEncoder, to: &Texture, at: UVec2) -> bool {
        let colors = self.textures[0].as_ref().filter(|_| self.has_sky);
        colors
            .inspect(|it| copy(encoder, &it.view, &to.view, at, Target::new(&it.view).size()))
            .is_some()
    }

    pub fn views(&self) -> [Option<&TextureView>; 3] {
        self.textures.each_ref().map(|texture| texture.as_ref().map(|texture| &texture.view))
    }

    pub fn patches(&self) -> &[Patch] {
        if self.has_solid || self.has_clear { &self.patches } else { &[] }
    }
}

/// The attachments for the colours, the excess and the emitted light, up to the last there is.
fn attachments<'a>(
    textures: &'a [Option<Texture>; 3],
    starts: [Start; 3],
) -> Vec<Option<Output<'a>>> {
    let count = textures.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let output = |(texture, start): (&'a Option<Texture>, _)| texture.as_ref()?.output(0, start);
    textures[..count].iter().zip(starts).map(output).collect()
}

fn formats(outputs: &[Option<Output<'_>>]) -> Vec<Option<TextureFormat>> {
    outputs.iter().map(|output| output.map(|output| output.format)).collect()
}

impl Wants<'_> {
    fn textures(&self, mut make: impl FnMut(usize) -> Texture) -> [Option<Texture>; 3] {
        let wanted = [true, self.style.excess, self.style.emitted];
        std::array::from_fn(|at| wanted[at].then(|| make(at)))
    }

    fn layers(&self, gpu: &mut Resources) -> [Option<Texture>; 3] {
        let kinds = [("mesh colors", 3), ("mesh excess", 1), ("mesh emitted", 1)];
        self.textures(|at| gpu.scratch(kinds[at].0, self.view.size, FORMAT, kinds[at].1))
    }
}

impl Forward {
    /// The part of the screen where anything reads what is behind it.
    pub fn sees_behind(&self) -> Option<Patch> {
        self.seen.behind.map(|area| self.lens.patch(area, 1))
    }

    fn begin(
        &mut self,
        gpu: &mut Resources,
        pass: &mut wgpu::RenderPass<'_>,
        wants: &Wants<'_>,
        [depth, backdrop]: [Option<&TextureView>; 2],
    ) {
        let [sun, map, glass] = self.sun.each_ref().map(Option::as_ref);
        let lamp_maps = self.lamp_maps().cloned();
        let inputs = [wants.atlas.view(), depth, backdrop, sun, map, glass, lamp_maps.as_ref()];
        self.painter.begin(gpu, pass, &inputs);
    }

    /// Call it once the art has its colours and depth, and before any veil is drawn.
    pub fn draw_opaque(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        art: &Layer,
        is_veiled: bool,
    ) -> Layers {
        let mut layers = Layers { depth: art.depth.clone(), is_veiled, ..Layers::default() };
        if !self.is_seen() {
            return layers;
        }
        let whole = Bounds { min: Vec2::ZERO, max: self.lens.size };
        layers.patches = match self.lens.is_perspective() {
            true => vec![Patch::whole(wants.view.size)],
            false => covering(wants.view.size, self.seen.patches.iter().copied()),
        };
        if let Some(area) = self.seen.solid_patch.or(self.lens.is_perspective().then_some(whole)) {
            let Patch { origin, size } = self.lens.patch(area, SIZE_STEP);
            let size = gpu.roomy("meshes", size);
            let patch = Patch { origin: origin.min(wants.view.size - size), size };
            self.draw_solid(gpu, encoder, wants, (art, &mut layers), patch);
        }
        if is_veiled {
            self.draw_depth(gpu, encoder, wants, &mut layers, None);
        }
        layers
    }

    /// Says where on the screen the first pixel of the next passes is.
    fn look_from(&mut self, gpu: &mut Resources, encoder: &mut CommandEncoder, corner: UVec2) {
        let origins = self.stage.origins.with_z(corner.x as f32).with_w(corner.y as f32);
        if std::mem::replace(&mut self.stage.origins, origins) != origins {
            self.painter.set_stage(gpu, encoder, &self.stage);
        }
    }

    /// The depth, and how a pass that adds to it starts.
    fn depth(gpu: &mut Resources, wants: &Wants<'_>, layers: &mut Layers) -> (Texture, Start) {
        let start = if layers.depth.is_some() { Start::Kept } else { Start::Cleared };
        let own = || gpu.scratch("mesh depth", wants.view.size, DepthRule::FORMAT, 1);
        (layers.depth.get_or_insert_with(own).clone(), start)
    }

    /// Adds the opaque meshes to the depth, and to `heights` if they are given.
    fn draw_depth(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        layers: &mut Layers,
        heights: Option<Output<'_>>,
    ) {
        if self.lists.depth.is_empty() || layers.has_depth && heights.is_none() {
            return;
        }
        layers.has_depth = true;
        let (depth, start) = Self::depth(gpu, wants, layers);
        let outputs = Vec::from_iter(heights.map(Some));
        let mut pass = begin_pass(
            encoder,
            "mesh depth",
            &outputs,
            Some((&depth.view, start)),
            UVec2::ZERO,
            wants.view.size,
        );
        self.painter.begin(gpu, &mut pass, &[]);
        let (entry, formats) =
            (if heights.is_some() { "in_heights" } else { "in_depth" }, formats(&outputs));
        let features = self.features & Features::IN_PERSPECTIVE;
        let stroke = Stroke { features, ..Stroke::new("seen", entry, &formats) };
        self.painter.draw(gpu, &mut pass, &self.items, all(&self.lists.depth), stroke);
    }

    /// Adds the opaque meshes to the art's places, once those have been lit.
    pub fn draw_heights(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        wants: &Wants<'_>,
        layers: &mut Layers,
        places: &mut Option<Texture>,
    ) {
        if wants.style.heights && !self.lists.depth.is_empty() {
            let start = if places.is_some() { Start::Kept } else { Start::Cleared };
            let own = || gpu.scratch("mesh heights", wants.view.size, TextureFormat::R32Uint, 1);
            let heights = places.get_or_insert_with(own).output(0, start);
            self.draw_depth(gpu, encoder, wants, layers, heights);
        }
    }
}

/// The draw that gives a pass the depth of the art.
fn import(features: Features) -> Guest {
    Guest::over_all(&IMPORT, "art_depth", features, Vec::new())
}
