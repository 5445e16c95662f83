//! Effects that an image drives.

use crate::{
    Handle, Image,
    invalid::{self, Checked},
};

/// Normals from a height map, on top of those from the material's normal map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bump {
    /// White is high, and black is low.
    pub height_map: Option<Handle<Image>>,
    /// How far black lies below white, as a share of the texture's width, from 0 to 1.
    pub depth: f32,
}

impl Default for Bump {
    fn default() -> Self {
        Self { height_map: None, depth: 0.02 }
    }
}

impl Bump {
    pub(super) fn validate(&self) -> Checked {
        invalid::share("depth", self.depth)
    }
}

/// [`Bump`], with every texture shifted along the view by its depth below the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParallaxBump {
    /// White is at the surface, and black is deepest.
    pub height_map: Option<Handle<Image>>,
    /// How far black lies below white, as a share of the texture's width, from 0 to 1.
    pub depth: f32,
    /// In how many steps the view is followed down, from 1 to 32.
    pub steps: u32,
}

impl Default for ParallaxBump {
    fn default() -> Self {
        Self { height_map: None, depth: 0.02, steps: 6 }
    }
}

impl ParallaxBump {
    pub(super) fn validate(&self) -> Checked {
        invalid::share("depth", self.depth)?;
        invalid::require((1..=32).contains(&self.steps), "steps", "must be from 1 to 32")
    }
}

/// Holes, in the surface and in its shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CutOut {
    /// Dark or transparent where the holes are. Without one, the base colour's opacity is used.
    pub mask: Option<Handle<Image>>,
    /// Where the mask is below this there is a hole. From 0 to 1.
    pub threshold: f32,
}

impl Default for CutOut {
    fn default() -> Self {
        Self { mask: None, threshold: 0.5 }
    }
}

impl CutOut {
    pub(super) fn validate(&self) -> Checked {
        invalid::share("threshold", self.threshold)
    }
}
