//! The shadows that meshes throw on a level plane, measured from the eye.

use glam::{DVec2, DVec3};
use i_overlay::core::fill_rule::FillRule;

use super::shadow::{Convex, Plane, clip, square};
use crate::{
    Bounds, Bounds3, Hull,
    query::{cast::ON, eye::Eye},
    world::{TOUCH, outline},
};

/// Corners are rounded to this, so that triangles that share an edge have shadows that do.
const GRID: f64 = 1.0 / 1024.0;
/// So many shadows are joined at once.
const BATCH: usize = 32;

/// Outlines and holes of all that meshes hide from an eye at height `z`, out to `radius`.
pub(super) fn cast(eye: &Eye<'_>, radius: f64, z: f32) -> Vec<Vec<DVec2>> {
    let (middle, height) = (eye.exactly(eye.at), eye.at.z);
    let ground = Bounds::around(eye.position().truncate(), radius as f32);
    let within =
        Bounds3 { min: ground.min.extend(z.min(height)), max: ground.max.extend(z.max(height)) };
    let (everything, rise) = (square(radius), f64::from(z) - middle.z);
    let mut shadows = Vec::new();
    for caster in eye.casters_over(ground) {
        let is_inside = caster.hull == Hull::Closed && caster.holds(middle);
        caster.triangles(within.grown(TOUCH), |corners| {
            // A line along the ground meets what stands on it, however that was rounded.
            let level = |at: DVec3| if at.z.abs() < f64::from(ON) { at.with_z(0.0) } else { at };
            let [a, b, c] = corners.map(|corner| level(corner - middle));
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let (distance, touch) = (normal.dot(a), f64::from(TOUCH));
            let is_its_back = distance > 0.0;
            if distance.abs() > touch && (caster.hull == Hull::Open || is_its_back != is_inside) {
                let on_plane = |normal: DVec3| normal.with_z(normal.z * rise) * distance.signum();
                let sides = [a.cross(b), b.cross(c), c.cross(a)].map(on_plane);
                let behind = on_plane(normal) - Plane::Z * (distance.abs() + touch);
                let mut shadow = clip(everything.clone(), sides.into_iter().chain([behind]));
                shadow.iter_mut().for_each(|corner| *corner = (*corner / GRID).round() * GRID);
                shadows.extend((shadow.len() >= 3).then_some(shadow));
            }
        });
    }
    joined(&shadows)
}

/// Neighbours are joined first, or every long shadow's edges would cross all the others'.
fn joined(shadows: &[Convex]) -> Vec<Vec<DVec2>> {
    if shadows.len() <= BATCH {
        return shadows.to_vec();
    }
    let (near, far) = shadows.split_at(shadows.len() / 2);
    let rings = [joined(near), joined(far)].concat();
    outline::difference(&rings, &[], FillRule::NonZero, GRID * GRID).concat()
}
