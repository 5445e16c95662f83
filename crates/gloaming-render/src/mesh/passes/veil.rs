//! Sorts the layers of meshes and particles against the veil.
//!
//! All of them go under it. Those that are nearer than it are drawn a second time, and show on the
//! veil's own share of a pixel alone. The last pass mixes their colours so, and the rest is mixed here.

use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, TextureView};

use super::{Layers, Wants, attachments};
use crate::{
    art::Layer,
    features::Features,
    resources::{
        Binding, DepthRule, Patch, PipelineKey, Program, Resources, Start, Texture, begin_pass,
    },
};

pub(crate) static VEIL: Program = Program {
    name: "veil",
    sources: &[include_str!("../../shaders/place.wgsl"), include_str!("veil.wgsl")],
    vertex: "cover",
    bindings: &[
        Binding::Frame,
        Binding::Words,
        Binding::Colors,
        Binding::Colors,
        Binding::Colors,
        Binding::Colors,
    ],
};

/// The veil, where the layers may hold anything too.
pub(super) struct Overlap<'a> {
    veil: &'a Layer,
    patches: Vec<Patch>,
    size: UVec2,
}

impl<'a> Overlap<'a> {
    pub fn new(veil: &'a Layer, layers: &Layers, size: UVec2) -> Self {
        let shared =
            |patch: Patch| layers.patches.iter().filter_map(move |it| it.intersection(patch));
        Self { veil, patches: veil.patches.iter().copied().flat_map(shared).collect(), size }
    }

    /// Adds it to the depth. Gives a rectangle that holds it, unless there is none of it.
    pub fn add_depth(
        &self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        depth: &TextureView,
    ) -> Option<Patch> {
        let within = self.patches.iter().copied().reduce(Patch::union)?;
        let (places, depth) = (self.veil.places.as_ref()?, Some((depth, Start::Kept)));
        let mut pass = begin_pass(encoder, "veil depth", &[], depth, UVec2::ZERO, self.size);
        let key = PipelineKey::new(&VEIL, "veil_depth", Features::empty(), &[]);
        pass.set_pipeline(&gpu.pipeline(PipelineKey { depth: Some(DepthRule::HIDES), ..key }));
        pass.set_bind_group(0, &gpu.bind(&VEIL, &[Some(&places.view)]), &[]);
        self.patches.iter().for_each(|patch| patch.cover(&mut pass));
        Some(within)
    }

    /// Dims the layers' excess and emitted light, but for the part of each that is `nearer`.
    pub fn dim(
        &self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        (wants, layers): (&Wants<'_>, &Layers),
        [_, excess, emitted]: &[Option<Texture>; 3],
    ) {
        let all = attachments(&layers.textures, [Start::Kept; 3]);
        let outputs = all.get(1..).unwrap_or_default();
        if outputs.is_empty() || self.patches.is_empty() {
            return;
        }
        let [veil, excess, emitted] =
            [&self.veil.colors, excess, emitted].map(|it| it.as_ref().map(|it| &it.view));
        let inputs = [None, veil, excess, emitted, wants.picture.map(|it| it.view)];
        let features = Features::INTERLEAVED.when(wants.picture.is_some());
        let mut pass = begin_pass(encoder, "veiled light", outputs, None, UVec2::ZERO, self.size);
        let key = PipelineKey::new(&VEIL, "veiled_light", features, outputs);
        pass.set_pipeline(&gpu.pipeline(PipelineKey { blends: true, ..key }));
        pass.set_bind_group(0, &gpu.bind(&VEIL, &inputs), &[]);
        self.patches.iter().for_each(|patch| patch.cover(&mut pass));
    }
}
