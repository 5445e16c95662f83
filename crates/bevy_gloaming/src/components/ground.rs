use bevy::prelude::*;
use gloaming_scene as gs;

use super::twin::twin;

twin! {
    /// A floor, ramp or flight of steps, for sprites that are `on_platforms`. It is not drawn.
    #[derive(Component, Reflect, Clone, Debug, PartialEq)]
    #[reflect(Component, Default, Clone)]
    #[require(Transform, Visibility)]
    Platform of Platform = gs::Platform::rectangle(32.0, 32.0);
    { size: Vec2, rotation: f32, rise: f32, steps: u32, bridge: bool, enabled: bool }
    {
        /// Its offset on the ground.
        position: Vec2 = Vec2::ZERO,
        /// The height of its top, or of its north end.
        elevation: f32 = 0.0,
    }
}

impl Platform {
    /// A level platform.
    pub fn rectangle(width: f32, depth: f32) -> Self {
        Self::default().size(vec2(width, depth))
    }

    /// A ramp that climbs northwards from the ground.
    pub fn ramp(width: f32, depth: f32, rise: f32) -> Self {
        Self::rectangle(width, depth).elevation(rise).rise(rise)
    }
}

twin! {
    /// A part of the ground with its own ambient light, and no sun.
    #[derive(Component, Reflect, Clone, Debug, PartialEq)]
    #[reflect(Component, Default, Clone)]
    #[require(Transform, Visibility)]
    Zone of Zone = gs::Zone::new([], gs::Color::BLACK);
    { points: Vec<Vec2>, position: Vec2, ambient: Color as impl Into<Color>, softness: f32, enabled: bool }
    {}
}

impl Zone {
    /// A zone with a hard border.
    pub fn new(points: impl IntoIterator<Item = Vec2>, ambient: impl Into<Color>) -> Self {
        Self::default().points(points.into_iter().collect()).ambient(ambient)
    }
}
