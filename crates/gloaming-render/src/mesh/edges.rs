//! The two ways to smooth the edges of meshes.

use crate::resources::{Binding, Program};

/// How the edges of meshes are smoothed, for a camera that has `antialias`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Antialiasing {
    /// Four samples a pixel.
    Multisample,
    /// One sample, and then a filter that follows edges. A software rasteriser shades hidden pixels
    /// too when it multisamples, so there this is the default in perspective.
    Filter,
}

pub(crate) static FILTER: Program = Program {
    name: "edges",
    sources: &[include_str!("edges.wgsl")],
    vertex: "over_all",
    bindings: &[Binding::Frame, Binding::Filterable, Binding::Sampler],
};
