//! Effects that change how a surface gives light back.

use glam::{Vec2, Vec3, vec2};

use super::effect::{direction, length, refractive_index};
use crate::{
    Color,
    invalid::{self, Checked},
};

/// Reflects the sky box, tinted by the base colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mirror {
    /// The share of its colour that is reflection, from 0 to 1.
    pub strength: f32,
}

impl Default for Mirror {
    fn default() -> Self {
        Self { strength: 0.85 }
    }
}

impl Mirror {
    pub(super) fn validate(&self) -> Checked {
        invalid::share("strength", self.strength)
    }
}

/// Translucent, with drifting waves, and reflecting the sky more at a glance than from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Water {
    /// Its colour. The opacity is how much of the bed it hides, seen from straight above.
    pub color: Color,
    /// The size of the waves, in units.
    pub size: f32,
    /// How steep the waves are, from 0 to 1.
    pub waves: f32,
    /// How they drift, in units a second.
    pub velocity: Vec2,
    /// The refractive index, from 1 to 4, which sets how much it reflects.
    pub index: f32,
    /// How far the steepest waves shift the bed, in units.
    pub refraction: f32,
    /// The depth over which it fades in from the shore, in units. At 0 the bed makes no difference,
    /// as a flat shape on the ground needs.
    pub shore: f32,
}

impl Default for Water {
    fn default() -> Self {
        let color = Color::from_bytes([0x1c, 0x80, 0x98, 0x68]);
        let velocity = vec2(4.0, 1.5);
        Self { color, size: 12.0, waves: 0.3, velocity, index: 1.33, refraction: 4.0, shore: 0.0 }
    }
}

impl Water {
    pub(super) fn validate(&self) -> Checked {
        invalid::color("color", self.color)?;
        length("size", self.size)?;
        invalid::share("waves", self.waves)?;
        invalid::finite("velocity", self.velocity.to_array())?;
        invalid::not_negative("refraction", self.refraction)?;
        invalid::not_negative("shore", self.shore)?;
        refractive_index(self.index)
    }
}

/// A wave that travels away from a pinned edge, and highlights that run across the threads.
/// The mesh needs enough vertices to bend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cloth {
    /// The edge of the texture that is held still.
    pub pinned: Pinned,
    /// How far the free edge swings to each side, in units.
    pub amplitude: f32,
    /// How many waves lie along it.
    pub waves: f32,
    /// How many waves pass in a second.
    pub speed: f32,
}

/// An edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pinned {
    /// Where u is 0.
    #[default]
    Left,
    /// Where u is 1.
    Right,
    /// Where v is 0.
    Top,
    /// Where v is 1.
    Bottom,
}

impl Default for Cloth {
    fn default() -> Self {
        Self { pinned: Pinned::Left, amplitude: 3.0, waves: 1.5, speed: 1.0 }
    }
}

impl Cloth {
    pub(super) fn validate(&self) -> Checked {
        invalid::not_negative("amplitude", self.amplitude)?;
        invalid::not_negative("waves", self.waves)?;
        invalid::finite("speed", [self.speed])
    }
}

/// Metal whose highlight is drawn out across fine scratches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrushedMetal {
    /// How the scratches run.
    pub grain: Grain,
    /// What they run round or along, on the object's own axes.
    pub axis: Vec3,
    /// The width of a scratch, in units.
    pub size: f32,
    /// How much the scratches show, from 0 to 1.
    pub scratches: f32,
}

/// How the scratches of [`BrushedMetal`] run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grain {
    /// Round the axis.
    #[default]
    Rings,
    /// Along the axis.
    Lines,
}

impl Default for BrushedMetal {
    fn default() -> Self {
        Self { grain: Grain::Rings, axis: Vec3::Z, size: 0.4, scratches: 0.35 }
    }
}

impl BrushedMetal {
    pub(super) fn validate(&self) -> Checked {
        direction("axis", self.axis)?;
        length("size", self.size)?;
        invalid::share("scratches", self.scratches)
    }
}

/// Flakes that flash as the eye moves, most of them near the highlight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glitter {
    /// The colour of the flashes.
    pub color: Color,
    /// The distance from one flake to the next, in units.
    pub size: f32,
    /// How far the flakes are tilted, and so how far from the highlight they flash, from 0 to 1.
    pub spread: f32,
    /// Multiplies the flashes.
    pub intensity: f32,
}

impl Default for Glitter {
    fn default() -> Self {
        Self { color: Color::WHITE, size: 0.5, spread: 0.5, intensity: 4.0 }
    }
}

impl Glitter {
    pub(super) fn validate(&self) -> Checked {
        invalid::color("color", self.color)?;
        length("size", self.size)?;
        invalid::share("spread", self.spread)?;
        invalid::not_negative("intensity", self.intensity)
    }
}

/// Makes a sphere a ray-traced ball of the base colour, which shows other balls and the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// The share of light that passes through, from 0 for a solid ball to 1 for clear glass.
    pub glass: f32,
    /// The glass's refractive index, from 1, which bends nothing, to 4.
    pub index: f32,
    /// The share of light that it reflects, from 0 to 1.
    pub reflection: f32,
}

impl Default for Ball {
    fn default() -> Self {
        Self { glass: 0.0, index: 1.5, reflection: 0.25 }
    }
}

impl Ball {
    pub(super) fn validate(&self) -> Checked {
        invalid::share("glass", self.glass)?;
        refractive_index(self.index)?;
        invalid::share("reflection", self.reflection)
    }
}
