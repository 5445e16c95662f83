//! From the screen into the world, for what a pointer carries.

use crate::{
    Camera,
    glam::{Vec2, Vec3},
};

/// Where a lamp or such hangs, to be seen at a point of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perch {
    /// Its place in the world.
    pub position: Vec3,
    /// How large things are drawn there.
    pub pixels_a_unit: f32,
}

impl Perch {
    /// At height `z`. In perspective that may be at the horizon, so it stays in the air at no more
    /// than `furthest` times the distance from the eye to the target.
    pub fn under(camera: &Camera, screen: Vec2, z: f32, furthest: f32) -> Self {
        let position = camera.world_from_screen(screen, z);
        if !camera.is_perspective() {
            return Self { position, pixels_a_unit: camera.zoom };
        }
        let (eye, along) = camera.ray(screen);
        let distance = eye.distance(position).min(eye.distance(camera.target) * furthest);
        Self { position: eye + along * distance, pixels_a_unit: camera.focal_length() / distance }
    }
}
