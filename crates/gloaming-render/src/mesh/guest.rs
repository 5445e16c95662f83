//! Draws that other modules add among the meshes: the sky, and particles.

use std::ops::Range;

use gloaming_scene::glam::Vec3;
use wgpu::TextureView;

use crate::{features::Features, resources::Program};

/// What a part of the world that guests will be drawn in needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// Whether they call `light_at`.
    pub lit: bool,
    /// Whether they call `behind`, for the pixels that it is drawn over.
    pub sees_behind: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum When {
    /// After the opaque meshes, wherever its depth passes theirs.
    Sky,
    /// Blended, in order of this point of the world, with no depth test.
    Translucent(Vec3),
    /// As that, but under the veil and all else that is translucent, in order of this height.
    Under(f32),
}

/// A draw with no vertex buffers. Its program's sources follow those of the stage and the lights,
/// and its bindings are group 2.
#[derive(Clone)]
pub(crate) struct Guest {
    pub program: &'static Program,
    pub entry: &'static str,
    pub features: Features,
    pub inputs: Vec<Option<TextureView>>,
    pub vertices: Range<u32>,
    /// Whether each six of them, from the first, are a square.
    pub is_squares: bool,
    pub instances: Range<u32>,
    pub when: When,
}

impl Guest {
    /// One triangle that covers the view.
    pub fn over_all(
        program: &'static Program,
        entry: &'static str,
        features: Features,
        inputs: Vec<Option<TextureView>>,
    ) -> Self {
        let (vertices, instances, when) = (0..3, 0..1, When::Sky);
        Self { program, entry, features, inputs, vertices, is_squares: false, instances, when }
    }
}

#[derive(Default)]
pub(crate) struct Guests {
    /// `sky_map` in WGSL.
    pub sky: Option<TextureView>,
    pub draws: Vec<Guest>,
}
