//! Looks that any sprite or building can have.

use crate::{
    Color,
    invalid::{self, Checked},
};

/// Eats art away in blotches, with a glowing edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dissolve {
    /// How much is gone, from 0 to 1.
    pub amount: f32,
    /// The edge's glow, which shows whatever the light. A transparent one gives no edge.
    pub color: Color,
    /// How much of `amount` passes between a pixel's starting to glow and its going, from 0 to 1.
    pub width: f32,
    /// The size of the blotches, in pixels of the art.
    pub grain: f32,
}

impl Default for Dissolve {
    fn default() -> Self {
        Self { amount: 0.0, color: Color::hex(0xff8a2a), width: 0.12, grain: 12.0 }
    }
}

impl Dissolve {
    pub(crate) fn validate(&self) -> Checked {
        invalid::share("dissolve", self.amount)?;
        invalid::color("dissolve_color", self.color)?;
        invalid::share("dissolve_width", self.width)?;
        let fits = (1.0..=4096.0).contains(&self.grain);
        invalid::require(fits, "dissolve_grain", "must be from 1 to 4096")
    }
}

/// What multiplies a lamp's or the sun's light on painterly art. It goes from `shade` to `light`
/// by a smoothstep, as n·l goes from 0.2 to 0.8.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Painterly {
    /// Where the light grazes.
    pub shade: Color,
    /// Where it falls squarely.
    pub light: Color,
}

impl Default for Painterly {
    fn default() -> Self {
        Self { shade: Color::hex(0x8490c8), light: Color::hex(0xfff4dc) }
    }
}

impl Painterly {
    pub(crate) fn validate(&self) -> Checked {
        invalid::color("shade", self.shade)?;
        invalid::color("light", self.light)
    }
}
