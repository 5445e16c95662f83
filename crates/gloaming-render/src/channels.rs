//! Pictures of what lies behind the picture, for editors and for finding faults.

use gloaming_scene::glam::UVec2;
use wgpu::CommandEncoder;

use crate::{
    Target,
    art::Layer,
    features::Features,
    resources::{Binding, Cover, Program, Resources},
};

pub(crate) static PROGRAM: Program = Program {
    name: "channels",
    sources: &[include_str!("shaders/place.wgsl"), include_str!("shaders/channels.wgsl")],
    vertex: "cover",
    bindings: &[Binding::Frame, Binding::Words],
};

/// What [`Renderer::channel`](crate::Renderer::channel) shows of each pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// The way that it faces, with its normal map. Red is east, green north and blue up.
    Normals,
    /// Its z, from dark blue on the ground through red at 48 to pale yellow, in bands of 8.
    Heights,
}

impl Channel {
    pub(crate) fn draw(
        self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        (layer, features): (&Layer, Features),
        target: Target<'_>,
        size: UVec2,
    ) {
        let cover = Cover {
            program: &PROGRAM,
            entry: if self == Self::Normals { "show_normals" } else { "show_heights" },
            features: features | target.features() | Features::PLACES.when(layer.places.is_some()),
            inputs: &[layer.places.as_ref().map(|places| &places.view)],
            outputs: &[Some(target.output(size))],
            origin: target.origin,
            size,
        };
        gpu.cover(encoder, cover);
    }
}
