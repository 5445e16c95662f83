//! Seeded randomness: dice for scattering, and a noise for texture.

use std::{f32::consts::TAU, sync::LazyLock};

use gloaming_scene::glam::{FloatExt, Vec2, vec2};

/// Random numbers that are the same on every run.
pub struct Dice(fastrand::Rng);

impl Dice {
    /// Dice with equal seeds throw the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// From `low` to `high`.
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low.lerp(high, self.0.f32())
    }

    /// From `-most` to `most`.
    pub fn spread(&mut self, most: f32) -> f32 {
        self.range(-most, most)
    }

    /// True for this share of the throws.
    pub fn chance(&mut self, share: f32) -> bool {
        self.0.f32() < share
    }

    /// One of the choices, of which there must be some.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.range(0.0, TAU))
    }

    /// A point in the unit disc.
    pub fn in_disc(&mut self) -> Vec2 {
        self.direction() * self.0.f32().sqrt()
    }

    /// A point between the origin and `corner`.
    pub fn within(&mut self, corner: Vec2) -> Vec2 {
        vec2(self.0.f32(), self.0.f32()) * corner
    }
}

const PERIOD: usize = 256;

/// Blends between the four nearest values of a square table that repeats. Its side is a power of 2.
fn sample(table: &[f32], side: usize, at: Vec2) -> f32 {
    let cell = (at + 4096.0).as_uvec2();
    let t = at + 4096.0 - cell.as_vec2();
    let value =
        |x: u32, y: u32| table[(y as usize & (side - 1)) * side + (x as usize & (side - 1))];
    let row = |y| value(cell.x, y).lerp(value(cell.x + 1, y), t.x);
    row(cell.y).lerp(row(cell.y + 1), t.y)
}

/// Mottling from about -1 to 1, which repeats every 256 units.
pub fn noise(at: Vec2) -> f32 {
    static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let (mut table, mut dice) = (vec![0.0; PERIOD * PERIOD], Dice::new(1));
        for (side, weight) in [(8, 0.6), (16, 0.55), (32, 0.45), (64, 0.3), (128, 0.2)] {
            let octave: Vec<f32> = (0..side * side).map(|_| dice.spread(weight)).collect();
            for (index, value) in table.iter_mut().enumerate() {
                let at = vec2((index % PERIOD) as f32, (index / PERIOD) as f32);
                *value += sample(&octave, side, at * side as f32 / PERIOD as f32);
            }
        }
        table
    });
    sample(&TABLE, PERIOD, at)
}
