use crate::math::ease;

/// A wavering of a lamp's intensity that depends only on the scene's time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Flicker {
    /// The most that it dims, from 0 to 1.
    pub amount: f32,
    /// About how many times a second it changes.
    pub speed: f32,
    /// Lamps with different seeds flicker out of step.
    pub seed: u32,
}

impl Default for Flicker {
    fn default() -> Self {
        Self { amount: 0.0, speed: 8.0, seed: 0 }
    }
}

impl Flicker {
    /// A flame's flicker. Give each lamp its own seed.
    pub fn new(amount: f32, seed: u32) -> Self {
        Self { amount, seed, ..Self::default() }
    }

    /// What the intensity is multiplied by at a time: from `1 - amount` to 1.
    #[inline]
    pub fn at(&self, time: f64) -> f32 {
        if self.amount == 0.0 {
            return 1.0;
        }
        let beats = time * f64::from(self.speed);
        1.0 - self.amount * (0.7 * self.noise(beats) + 0.3 * self.noise(beats * 2.3 + 1000.5))
    }

    /// Eases between a random value from 0 to 1 at each whole number.
    fn noise(&self, at: f64) -> f32 {
        // SplitMix64's finaliser, written out so that no library update changes a saved scene.
        let random = |step: f64| {
            let mut bits = (step as i64 as u64 ^ u64::from(self.seed) << 32)
                .wrapping_add(0x9e37_79b9_7f4a_7c15);
            bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            (bits >> 40) as f32 / (1 << 24) as f32
        };
        let (before, after, t) =
            (random(at.floor()), random(at.floor() + 1.0), (at - at.floor()) as f32);
        before + (after - before) * ease(t)
    }
}
