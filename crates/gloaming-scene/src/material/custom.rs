//! The user's own WGSL.

use std::sync::Arc;

use crate::{
    Handle, Image,
    invalid::{self, Checked},
};

/// The most numbers that a [`Custom`] effect can be given.
pub const MAX_CUSTOM_PARAMS: usize = 32;

/// A WGSL function that gives a surface's colour, normal and emission. It takes all lights and
/// shadows.
#[derive(Clone, Debug, PartialEq)]
pub struct Custom {
    /// The text, which defines `fn surface(in: SurfaceInput) -> Surface`.
    pub source: Arc<str>,
    /// What errors call the text, such as its file's path.
    pub file: Arc<str>,
    /// Up to 32 numbers, which `param(0)` gives four at a time. Changing them compiles nothing.
    pub params: Vec<f32>,
    /// Up to two more textures.
    pub images: Vec<Handle<Image>>,
    /// The furthest that its `displace` moves a vertex, in units, so that it is not culled early.
    pub sway: f32,
}

impl Default for Custom {
    fn default() -> Self {
        Self::new("fn surface(in: SurfaceInput) -> Surface { return textured(in); }")
    }
}

impl Custom {
    /// From its text.
    pub fn new(source: impl Into<Arc<str>>) -> Self {
        let (source, file) = (source.into(), "custom WGSL".into());
        Self { source, file, params: Vec::new(), images: Vec::new(), sway: 0.0 }
    }

    /// Sets [`params`](field@Self::params).
    pub fn params(self, params: impl Into<Vec<f32>>) -> Self {
        Self { params: params.into(), ..self }
    }

    pub(super) fn validate(&self) -> Checked {
        let few = self.params.len() <= MAX_CUSTOM_PARAMS;
        invalid::require(few, "params", "must list at most 32 numbers")?;
        invalid::finite("params", self.params.iter().copied())?;
        invalid::not_negative("sway", self.sway)?;
        invalid::require(self.images.len() <= 2, "images", "must list at most 2 images")
    }
}
