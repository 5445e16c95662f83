use bevy::prelude::*;
use gloaming_scene as gs;

/// Put this on a `Camera2d` with an orthographic projection, and its picture is lit.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone)]
pub struct Lighting {
    /// How finely light is worked out.
    pub quality: Quality,
    /// Whether to outline the lamps, occluders and platforms in view. It needs the feature `gizmos`.
    pub gizmos: bool,
}

/// How finely light is worked out. Art is always drawn at full resolution.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// At every pixel.
    #[default]
    Full,
    /// At half the width and height, and blurred.
    Half,
    /// At a quarter of the width and height, and blurred.
    Quarter,
}

/// While this resource is there, every lit camera keeps pipelines ready for all that it has gathered,
/// so no frame stalls to show such things.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource, Default, Clone)]
pub struct PrepareLighting {
    /// Whether each frame gathers what has been spawned, even if that is hidden or out of view. That
    /// reads the whole world, so turn it off once a level has loaded.
    pub gathers: bool,
}

impl Default for PrepareLighting {
    fn default() -> Self {
        Self { gathers: true }
    }
}

/// The view that the game's art is drawn for.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource, Default, Clone)]
pub enum SceneProjection {
    /// A 3/4 view, in which height is drawn up the picture.
    #[default]
    Oblique,
    /// Straight down.
    TopDown,
    /// A platformer: all art is flat, and the sun shines in the picture's plane.
    Side,
    /// 2:1 art. A `Transform` is where a thing is drawn, while ranges and shapes are measured on
    /// the ground, which is drawn half as deep.
    Isometric,
}

impl From<SceneProjection> for gs::Projection {
    fn from(projection: SceneProjection) -> Self {
        match projection {
            SceneProjection::Oblique => Self::Oblique,
            SceneProjection::TopDown => Self::TopDown,
            SceneProjection::Side => Self::Side,
            SceneProjection::Isometric => Self::Isometric,
        }
    }
}
