//! From colliders' shapes to occluders' shapes.

use glam::{Vec2, vec2};
use rapier2d::math::Vector;

/// Rapier has its own version of glam.
pub(crate) fn from_rapier(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}

gloaming_bake::footprints_of_parry!(rapier2d::parry);
