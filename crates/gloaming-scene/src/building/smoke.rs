//! Smoke, as a few puffs whose places follow from the time.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::{ease, turn_of};
use crate::{Bounds, Chimney, Color, Handle, Sprite};

const PUFFS: u32 = 7;
/// How far a puff strays to the side, as a share of its full size.
const SWAY: f32 = 0.16;

/// One puff of a [`Chimney`]'s smoke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puff {
    /// Its middle, measured from the chimney's mouth.
    pub offset: Vec3,
    /// Its width.
    pub size: f32,
    /// How far it has turned, in degrees.
    pub rotation: f32,
    /// Its colour and opacity.
    pub color: Color,
}

impl Chimney {
    /// Its puffs at a time, from the oldest. No two buildings' smoke is in step.
    pub fn puffs(&self, building: Handle<Sprite>, time: f64) -> impl Iterator<Item = Puff> {
        let start = f64::from(turn_of(building) + self.position.x * 0.37);
        let born = (time / f64::from(self.seconds) + start) * f64::from(PUFFS);
        (0..PUFFS).rev().map(move |back| {
            let age = (born.rem_euclid(1.0) as f32 + back as f32) / PUFFS as f32;
            let whim = ((born.floor() - f64::from(back)) * 0.618_034).rem_euclid(1.0) as f32;
            let sway = ((whim + age * 0.6) * TAU).sin() * SWAY * self.size * age.sqrt();
            let blown = self.drift.truncate() * age * age.sqrt() + Vec2::X * sway;
            Puff {
                offset: blown.extend(self.drift.z * age),
                size: self.size * (0.3 + 0.7 * age.sqrt()) * (0.85 + 0.15 * whim),
                rotation: whim * 360.0 + age * 70.0,
                color: self.color.alpha(self.color.a * ease(age * 9.0) * ease((1.0 - age) * 1.2)),
            }
        })
    }

    /// The part of the picture that its smoke may reach, mirrored or not, under any projection.
    pub(super) fn reach(&self) -> Bounds {
        let far = self.position.abs() + self.drift.abs();
        let far = vec2(far.x, far.y + far.z) + self.size;
        Bounds { min: -far, max: far }
    }
}
