//! The JSON that `workload.py` writes: pixels, origin top-left, y down.

use gloaming_scene::glam::{Vec2, Vec3, vec2, vec3};
use serde::Deserialize;

#[derive(Default, Deserialize)]
pub struct Workload {
    pub name: String,
    pub width: u32,
    pub height: u32,
    pub lights: Vec<Light>,
    pub boxes: Vec<Block>,
}

#[derive(Deserialize)]
pub struct Light {
    #[serde(flatten)]
    pub motion: Motion,
    pub radius: f32,
    pub color: [f32; 3],
}

#[derive(Deserialize)]
pub struct Block {
    #[serde(flatten)]
    pub motion: Motion,
    pub w: f32,
    pub h: f32,
    pub angle: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "peers", derive(bevy::prelude::Component))]
pub struct Motion {
    x: f32,
    y: f32,
    pub orbit: f32,
    phase: f32,
}

impl Motion {
    /// The position on a frame, with y up.
    pub fn at(&self, frame: usize) -> Vec3 {
        let turn = Vec2::from_angle(self.phase + 0.05 * frame as f32);
        let offset = self.orbit * (turn - Vec2::from_angle(self.phase));
        vec3(self.x + offset.x, -(self.y + offset.y), 0.0)
    }
}

impl Workload {
    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// A light intensity at which the sum of overlapping lights seldom clips to white.
    pub fn intensity(&self) -> f32 {
        let discs = self.lights.iter().map(|light| light.radius.powi(2));
        let overlap = discs.sum::<f32>() * std::f32::consts::PI / self.size().element_product();
        (2.0 / overlap).min(1.0)
    }
}
