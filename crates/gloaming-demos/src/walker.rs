//! Walking round and round.

use gloaming_scene::{Handle, Scene, Sprite, glam::Vec2};

use crate::props::{Prop, Stage};

/// About how far apart a route's points are.
const STEP: f32 = 8.0;
/// Units a second: about the pace of the walk cycle's feet.
const SPEED: f64 = 50.0;

/// Evenly spaced points on a smooth loop through each of `stops`.
pub fn route(stops: &[(f32, f32)]) -> Vec<Vec2> {
    let count = stops.len() as isize;
    spline(count, |index| stops[index.rem_euclid(count) as usize].into())
}

/// As [`route`], but it ends at the last stop.
pub fn way(stops: &[(f32, f32)]) -> Vec<Vec2> {
    let last = stops.len() as isize - 1;
    spline(last, |index| stops[index.clamp(0, last) as usize].into())
}

fn spline(legs: isize, stop: impl Fn(isize) -> Vec2) -> Vec<Vec2> {
    let (mut curve, mut last, mut length) = (Vec::new(), stop(0), 0.0);
    for leg in 0..legs {
        let [a, b, c, d] = [-1, 0, 1, 2].map(|ahead| stop(leg + ahead));
        for t in (0..=500).map(|step| step as f32 / 500.0) {
            // Catmull-Rom.
            let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            let point = b + 0.5 * t * (c - a + t * bend);
            (last, length) = (point, length + point.distance(last));
            curve.push((length, point));
        }
    }
    let count = (length / STEP).round();
    let after = |way: f32| curve[curve.partition_point(|&(so_far, _)| so_far < way)].1;
    (0..count as u32).map(|step| after(step as f32 / count * length)).collect()
}

/// A sprite, drawn facing east, that follows a route.
pub struct Walker {
    pub sprite: Handle<Sprite>,
    shade: Handle<Sprite>,
    route: Vec<Vec2>,
}

/// Where a walker is, and which way it is going.
pub struct Stride {
    pub foot: Vec2,
    pub heading: Vec2,
}

impl Walker {
    pub fn new(stage: &mut Stage, prop: &Prop, stops: &[(f32, f32)]) -> Self {
        let sprite = prop.place(stage.scene, stops[0], 1.0);
        Self { sprite, shade: stage.shade(stops[0].into(), 56.0), route: route(stops) }
    }

    /// Moves it to the scene's time.
    pub fn pose(&self, scene: &mut Scene) -> Stride {
        let stride = Stride::along(&self.route, scene.time * SPEED);
        stride.carry(scene, self.sprite);
        stride.carry(scene, self.shade);
        stride
    }
}

impl Stride {
    /// After going a distance round a [`route`].
    pub fn along(route: &[Vec2], distance: f64) -> Self {
        let after = |more: f64| {
            let steps = (distance / f64::from(STEP) + more).rem_euclid(route.len() as f64);
            let point = |ahead| route[(steps as usize + ahead) % route.len()];
            point(0).lerp(point(1), steps.fract() as f32)
        };
        Self { foot: after(0.0), heading: (after(1.0) - after(-1.0)).normalize_or_zero() }
    }

    /// Puts a sprite here, facing the right way.
    pub fn carry(&self, scene: &mut Scene, sprite: Handle<Sprite>) {
        scene.edit(sprite, |sprite| {
            sprite.position = self.foot.extend(0.0);
            sprite.flip_x = self.heading.x < 0.0;
        });
    }
}
