//! Lays slopes on the faces of a building's volumes.

use glam::{Quat, UVec2, Vec3, u64vec2, vec3};
use gloaming_scene::{Relief, ReliefPoint};

/// A relief, stretched over a frame.
pub struct Volumes<'a> {
    relief: &'a Relief,
    /// Whether the picture is seen from the south, as an upright sprite is.
    has_walls: bool,
}

impl<'a> Volumes<'a> {
    pub fn new(relief: &'a Relief) -> Option<Self> {
        let is_whole = relief.points.len() as u64 == relief.size.as_u64vec2().element_product();
        let has_walls = relief.points.iter().any(ReliefPoint::is_upright);
        (is_whole && !relief.points.is_empty()).then_some(Self { relief, has_walls })
    }

    /// The point behind a pixel of a frame of `size`.
    pub fn behind(&self, x: usize, y: usize, size: UVec2) -> ReliefPoint {
        let (middle, whole) = (2 * u64vec2(x as u64, y as u64) + 1, 2 * size.as_u64vec2());
        self.relief.point((middle * self.relief.size.as_u64vec2() / whole).as_uvec2())
    }

    /// Turns a normal, in the image's axes, with the face that it lies on.
    pub fn turn(&self, normal: Vec3, point: ReliefPoint) -> Vec3 {
        let Vec3 { x, y, z } = point.normal;
        let face = if self.has_walls { vec3(x, z, -y) } else { point.normal };
        let turned = Quat::from_rotation_arc(Vec3::Z, face.normalize_or(Vec3::Z)) * normal;
        // A map cannot face away from the viewer.
        turned.with_z(turned.z.max(0.0))
    }
}
