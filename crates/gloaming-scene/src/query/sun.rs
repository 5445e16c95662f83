//! How much of the sun reaches a point.

use std::ops::ControlFlow;

use glam::{Vec2, Vec3};

use super::{cast::Cast, eye::Eye};
use crate::{
    Parent, Projection, Sunlight,
    world::{Edge, TOUCH, World},
};

/// A soft edge is the mean of this many rays each way, over a square as wide as the edge.
const SIDE: usize = 6;

impl World<'_> {
    /// The linear light that the sun gives a point, outside all zones.
    pub(super) fn sunlight(&self, point: Vec3, mask: u32, owner: Option<Parent>) -> Vec3 {
        let Some(sun) = self.daylight().sun.filter(|sun| sun.mask & mask != 0) else {
            return Vec3::ZERO;
        };
        let seen = match sun.shadow_strength {
            0.0 => Vec3::ONE,
            strength => Vec3::ONE.lerp(self.sun_seen(&sun, point, owner), strength),
        };
        let scene = self.scene();
        let clouds = scene.sky.clouds.filter(|clouds| clouds.validate().is_ok());
        let sunshine = clouds.map_or(1.0, |clouds| {
            let (towards, stretch) = sun.rays(self.projection());
            let (place, across) = match self.projection() {
                Projection::Side => (point.truncate(), Some(towards.perp())),
                _ => (point.truncate() - towards * stretch * point.z, None),
            };
            clouds.waves(place, scene.time, across).sunshine(Vec2::ZERO)
        });
        sun.power * seen * sunshine
    }

    /// A mesh's shadow has a hard edge.
    fn is_in_a_meshs_shadow(&self, sun: &Sunlight, point: Vec3, owner: Option<Parent>) -> bool {
        if !self.has_models() {
            return false;
        }
        let (towards, stretch) = sun.rays(self.projection());
        let mut eye = Eye::new(self, point, sun.mask).past(owner);
        if self.projection() == Projection::Side {
            return eye.looks_into_a_profile(towards);
        }
        let rise = self.models_bounds().max.z + 1.0 - point.z;
        eye.at += (towards * stretch).extend(1.0) * rise;
        rise > 0.0 && eye.is_behind_a_mesh(point)
    }

    fn sun_seen(&self, sun: &Sunlight, point: Vec3, owner: Option<Parent>) -> Vec3 {
        if self.is_in_a_meshs_shadow(sun, point, owner) {
            return Vec3::ZERO;
        }
        let (towards, stretch) = sun.rays(self.projection());
        let (from, margin) = (point.truncate(), sun.softness + TOUCH);
        let mut eye = Eye::new(self, point, sun.mask).past(owner);

        // The sun stands just beyond the last solid in its way, which keeps the numbers small.
        let reach = self.skyline().reach(from, point.z, (towards, stretch)) + margin;
        let (mut near, mut farthest) = (Vec::new(), 0.0_f32);
        let _ = self.solids_along(Edge { a: from, b: from + towards * reach }, margin, |solid| {
            if eye.is_blocked_by(solid) && solid.top >= point.z {
                let beyond = (solid.origin - from + solid.extent.center()).dot(towards)
                    + solid.extent.size().length();
                farthest = farthest.max(beyond.min((solid.top - point.z) * stretch));
                near.push(solid);
            }
            ControlFlow::Continue(())
        });
        if near.is_empty() {
            return Vec3::ONE;
        }
        let run = farthest + margin + 1.0;
        let rise = run / stretch.max(1e-4);
        let run = if stretch < 1e-4 { 0.0 } else { run };
        eye.at += (towards * run).extend(rise);

        let seen_from = |offset: Vec2| {
            let offset = offset.extend(0.0);
            let end = Vec3::Z * point.z;
            Cast::new(&eye, eye.at + offset, end + offset).through(near.iter().copied())
        };
        // On or in a solid, a ray from beside the point would be another surface's.
        let touches = near.iter().any(|solid| solid.covers(from - solid.origin, TOUCH));
        if sun.softness == 0.0 || touches {
            return seen_from(Vec2::ZERO);
        }
        let step = |index: usize| ((index as f32 + 0.5) / SIDE as f32 - 0.5) * sun.softness;
        let samples = (0..SIDE * SIDE).map(|index| {
            let offset = towards * step(index % SIDE) + towards.perp() * step(index / SIDE);
            // A ray from under a solid would count as lit.
            let is_buried = near
                .iter()
                .any(|solid| solid.bottom <= point.z && solid.holds(from - solid.origin + offset));
            seen_from(if is_buried { Vec2::ZERO } else { offset })
        });
        samples.sum::<Vec3>() / (SIDE * SIDE) as f32
    }
}
