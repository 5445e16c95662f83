use gloaming_scene::glam::{Vec2, vec2};

use super::palette::Ramp;

/// How a shape is painted: its colour, and the relief that it gives the canvas.
#[derive(Clone, Copy)]
pub struct Ink {
    pub(super) ramp: &'static Ramp,
    pub(super) tone: f32,
    pub(super) round: f32,
    pub(super) depth: f32,
    pub(super) tilt: Vec2,
    pub(super) grain: f32,
    pub(super) grain_size: Vec2,
    pub(super) fade: f32,
    pub(super) shadow: f32,
    pub(super) outline: f32,
    pub(super) opacity: f32,
    pub(super) shine: f32,
    pub(super) emits: f32,
    pub(super) inlay: bool,
    pub(super) soft: bool,
}

impl Ramp {
    /// A flat, opaque ink at a tone from 0 to 1.
    pub fn ink(&'static self, tone: f32) -> Ink {
        Ink {
            ramp: self,
            tone,
            round: 0.0,
            depth: 1.0,
            tilt: Vec2::ZERO,
            grain: 0.0,
            grain_size: Vec2::ONE,
            fade: 0.0,
            shadow: 0.0,
            outline: 0.0,
            opacity: 1.0,
            shine: self.shine,
            emits: 0.0,
            inlay: false,
            soft: false,
        }
    }
}

impl Ink {
    /// Its height rises over this many pixels from the edge.
    pub fn round(self, round: f32) -> Self {
        Self { round, ..self }
    }

    /// Multiplies that rise. Below 0 it is a hollow.
    pub fn depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// The whole shape faces this far right and down.
    pub fn tilt(self, tilt: impl Into<Vec2>) -> Self {
        Self { tilt: tilt.into(), ..self }
    }

    /// Mottles its tone and its height.
    pub fn grain(self, grain: f32) -> Self {
        Self { grain, ..self }
    }

    /// Stretches the mottling, as for wood.
    pub fn grain_size(self, across: f32, down: f32) -> Self {
        Self { grain_size: vec2(across, down), ..self }
    }

    /// Its top is this much lighter than its bottom.
    pub fn fade(self, fade: f32) -> Self {
        Self { fade, ..self }
    }

    /// Darkens the paint round and below it, as far as it is rounded.
    pub fn shadow(self, shadow: f32) -> Self {
        Self { shadow, ..self }
    }

    /// Draws a dark line round it.
    pub fn outlined(self) -> Self {
        Self { outline: 1.8, ..self }
    }

    /// How much it hides of the paint beneath, from 0 to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// How bright its highlights are.
    pub fn shine(self, shine: f32) -> Self {
        Self { shine, ..self }
    }

    /// The share of its colour that shows in the dark.
    pub fn emits(self, emits: f32) -> Self {
        Self { emits, ..self }
    }

    /// It marks only what is already painted, and follows that surface.
    pub fn inlay(self) -> Self {
        Self { inlay: true, ..self }
    }

    /// Blurs its edge over this many pixels, like an airbrush.
    pub fn soft(self, blur: f32) -> Self {
        Self { soft: true, round: blur, depth: 0.0, ..self }
    }
}
