use glam::{Vec2, Vec4, vec2, vec4};

use crate::{
    builders::setters,
    invalid::{self, Invalid},
    math::ease,
    turn,
};

/// Shadows of clouds, which drift with the scene's time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Clouds {
    /// About how much of the ground they shade, from 0 to 1.
    pub cover: f32,
    /// How much of the sun's light the thickest takes away, from 0 to 1.
    pub strength: f32,
    /// About how wide one is.
    pub size: f32,
    /// How far they drift east and north in a second.
    pub velocity: Vec2,
}

impl Default for Clouds {
    fn default() -> Self {
        Self { cover: 0.35, strength: 0.7, size: 240.0, velocity: vec2(12.0, 4.0) }
    }
}

/// The direction in degrees, the turns over one cloud's width, and the phase of eight waves. The
/// first four bend the others, and no two are in step, so the pattern does not repeat.
const WAVES: [(f32, f32, f64); 8] = [
    (101.0, 0.37, 0.3),
    (197.0, 0.53, 2.1),
    (338.0, 0.71, 4.4),
    (62.0, 1.13, 1.2),
    (12.0, 0.41, 5.0),
    (83.0, 0.59, 0.8),
    (139.0, 0.97, 3.3),
    (221.0, 1.91, 2.6),
];

impl Clouds {
    setters! { cover: f32, strength: f32, size: f32, velocity: Vec2 }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::share("cover", self.cover)?;
        invalid::share("strength", self.strength)?;
        invalid::finite("size", [self.size])?;
        invalid::require(self.size >= 1.0, "size", "must be at least 1")?;
        invalid::finite("velocity", self.velocity.to_array())
    }

    /// Their pattern at a time, about a place on the ground. With `across`, a unit vector, it
    /// changes only along that, as shafts of light do.
    pub fn waves(&self, origin: Vec2, time: f64, across: Option<Vec2>) -> CloudWaves {
        let waves = WAVES.map(|(direction, turns, phase)| {
            let step = turn(direction) * (turns / self.size);
            let drift = step.as_dvec2().dot(self.velocity.as_dvec2()) * time;
            let step = across.map_or(step, |across| across * step.x);
            step.extend(
                (step.as_dvec2().dot(origin.as_dvec2()) - drift + phase).rem_euclid(1.0) as f32
            )
        });
        let four = |first: usize| {
            [0, 1, 2].map(|part| Vec4::from_array(std::array::from_fn(|i| waves[first + i][part])))
        };
        // The sum of the waves lies within ±1 and is seldom near either, so the ends are steeper.
        let clear = 1.0 - 2.0 * self.cover;
        let threshold = 0.62 * clear + 0.58 * clear.powi(7);
        CloudWaves { bends: four(0), swells: four(4), threshold, strength: self.strength }
    }
}

/// Clouds at one moment, in the form that shaders take. Each set of four waves is their turns a
/// unit east, their turns a unit north, and their phases.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CloudWaves {
    /// The waves that bend the others.
    pub bends: [Vec4; 3],
    /// The waves that add up to a cloud's thickness.
    pub swells: [Vec4; 3],
    /// The thickness at a cloud's edge.
    pub threshold: f32,
    /// How much of the sun's light the thickest takes away.
    pub strength: f32,
}

/// Nearly a sine, of an angle in turns, and much cheaper in a shader.
fn wave(turns: Vec4) -> Vec4 {
    let t = turns.fract_gl() * 2.0 - 1.0;
    4.0 * t * (t.abs() - 1.0)
}

impl CloudWaves {
    /// The share of the sun that reaches the ground at an offset from their origin.
    pub fn sunshine(&self, offset: Vec2) -> f32 {
        let phase = |[east, north, phase]: [Vec4; 3]| east * offset.x + north * offset.y + phase;
        let swells = wave(phase(self.swells) + 0.2 * wave(phase(self.bends)));
        let thickness = swells.dot(vec4(0.38, 0.32, 0.2, 0.1));
        1.0 - self.strength * ease((thickness - self.threshold) / 0.4 + 0.5)
    }
}
