//! From colliders' shapes to occluders' shapes.

use glam::{Vec2, vec2};
use gloaming_scene::Area;
use rapier2d::{geometry::ColliderBuilder, math::Vector};

/// One of rapier's vectors as one of the scene's, since rapier has its own version of glam.
pub fn from_rapier(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}

/// One of the scene's vectors as one of rapier's. It is not scaled.
pub fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

/// A collider along the outlines of an area, such as a terrain's chunk, unless that is empty. It
/// pushes bodies out of the area, and never in.
pub fn area_collider(area: &Area, pixels_per_metre: f32) -> Option<ColliderBuilder> {
    let (mut points, mut sides) = (Vec::new(), Vec::new());
    for ring in area.parts.iter().flatten().filter(|ring| ring.len() >= 3) {
        let (first, count) = (points.len() as u32, ring.len() as u32);
        points.extend(ring.iter().map(|&point| to_rapier(point / pixels_per_metre)));
        sides.extend((0..count).map(|side| [first + side, first + (side + 1) % count]));
    }
    (!sides.is_empty()).then(|| ColliderBuilder::oriented_polyline(points, Some(sides)))
}

gloaming_bake::footprints_of_parry!(rapier2d::parry);
