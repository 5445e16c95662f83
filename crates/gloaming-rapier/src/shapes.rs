//! From colliders' shapes to occluders' shapes.

use glam::{Vec2, vec2};
use rapier2d::math::Vector;

/// One of rapier's vectors as one of the scene's, since rapier has its own version of glam.
pub fn from_rapier(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}

/// One of the scene's vectors as one of rapier's. It is not scaled.
pub fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

gloaming_bake::footprints_of_parry!(rapier2d::parry);
