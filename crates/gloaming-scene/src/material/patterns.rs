//! Effects that work out their colours from a formula.
//!
//! Lengths are in units, along the object's own axes, so a pattern stays on an object that moves.

use glam::{Vec2, Vec3, vec2};

use super::effect::{direction, length, palette};
use crate::{
    Color,
    invalid::{self, Checked},
};

/// Sand of 3D noise, with warped ripples and a little of the sky's colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sand {
    /// The colour of its pale patches.
    pub light: Color,
    /// The colour of its dark patches.
    pub dark: Color,
    /// The size of the patches, in units.
    pub size: f32,
    /// The size of its grains, in units.
    pub grain: f32,
    /// The distance from one ripple to the next, in units.
    pub ripple: f32,
    /// How steep ripples are, from 0 to 1.
    pub ripple_strength: f32,
    /// Where the wind that made the ripples blew to, in degrees.
    pub direction: f32,
    /// How far noise bends the ripples, in ripples.
    pub warp: f32,
    /// How much of the sky's colour it takes at a glance, from 0 to 1.
    pub sky: f32,
}

impl Default for Sand {
    fn default() -> Self {
        Self {
            light: Color::hex(0xe6c48e),
            dark: Color::hex(0xc99d62),
            size: 60.0,
            grain: 0.5,
            ripple: 6.0,
            ripple_strength: 0.25,
            direction: 25.0,
            warp: 3.0,
            sky: 0.15,
        }
    }
}

impl Sand {
    pub(super) fn validate(&self) -> Checked {
        invalid::color("light", self.light)?;
        invalid::color("dark", self.dark)?;
        length("size", self.size)?;
        length("grain", self.grain)?;
        length("ripple", self.ripple)?;
        invalid::share("ripple_strength", self.ripple_strength)?;
        invalid::finite("direction", [self.direction])?;
        invalid::not_negative("warp", self.warp)?;
        invalid::share("sky", self.sky)
    }
}

/// Colours mixed by noise.
#[derive(Clone, Debug, PartialEq)]
pub struct NoisePaint {
    /// From 2 to 6. The first is the ground, and the rest are blotches on it.
    pub colors: Vec<Color>,
    /// The size of the blotches, in units.
    pub size: f32,
    /// The share of the surface that the blotches cover, from 0 to 1.
    pub density: f32,
    /// How blurred their edges are, from 0 to 1.
    pub softness: f32,
    /// Picks another pattern.
    pub seed: u32,
}

impl Default for NoisePaint {
    fn default() -> Self {
        let colors = [0xb9a372, 0x66713f, 0x54402c].map(Color::hex).into();
        Self { colors, size: 12.0, density: 0.55, softness: 0.05, seed: 0 }
    }
}

impl NoisePaint {
    pub(super) fn validate(&self) -> Checked {
        palette(&self.colors)?;
        length("size", self.size)?;
        invalid::share("density", self.density)?;
        invalid::share("softness", self.softness)
    }
}

/// Rings round an axis, disturbed by noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wood {
    /// The colour of the wide, early part of a ring.
    pub light: Color,
    /// The colour of its narrow, late part.
    pub dark: Color,
    /// The way that the trunk ran.
    pub axis: Vec3,
    /// A point on the trunk's middle line.
    pub center: Vec3,
    /// The distance from one ring to the next, in units.
    pub ring: f32,
    /// How far noise moves the rings, in rings.
    pub noise: f32,
}

impl Default for Wood {
    fn default() -> Self {
        Self {
            light: Color::hex(0xd3a268),
            dark: Color::hex(0x85522a),
            axis: Vec3::X,
            center: Vec3::ZERO,
            ring: 2.0,
            noise: 1.0,
        }
    }
}

impl Wood {
    pub(super) fn validate(&self) -> Checked {
        invalid::color("light", self.light)?;
        invalid::color("dark", self.dark)?;
        direction("axis", self.axis)?;
        invalid::finite("center", self.center.to_array())?;
        length("ring", self.ring)?;
        invalid::not_negative("noise", self.noise)
    }
}

/// A repeating grid, warped by noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camouflage {
    /// The colour of the lines.
    pub line: Color,
    /// The colour between them. A transparent one makes a net.
    pub fill: Color,
    /// The distance from one line to the next, in units.
    pub size: f32,
    /// A line's share of that distance, from 0 to 1.
    pub width: f32,
    /// How far noise moves the lines, in cells.
    pub noise: f32,
}

impl Default for Camouflage {
    fn default() -> Self {
        let (line, fill) = (Color::hex(0x3f4a2a), Color::hex(0xb3a371));
        Self { line, fill, size: 8.0, width: 0.3, noise: 0.6 }
    }
}

impl Camouflage {
    pub(super) fn validate(&self) -> Checked {
        invalid::color("line", self.line)?;
        invalid::color("fill", self.fill)?;
        length("size", self.size)?;
        invalid::share("width", self.width)?;
        invalid::not_negative("noise", self.noise)
    }
}

/// The Mandelbrot set, laid out by texture coordinates and coloured by how soon points escape.
#[derive(Clone, Debug, PartialEq)]
pub struct Mandelbrot {
    /// The complex number at the texture's middle.
    pub center: Vec2,
    /// At 1 the texture spans 3 each way.
    pub zoom: f32,
    /// After how many steps a point counts as in the set, from 1 to 1024.
    pub iterations: u32,
    /// The colour of the set.
    pub inside: Color,
    /// From 2 to 6, which points outside cycle through.
    pub colors: Vec<Color>,
}

impl Default for Mandelbrot {
    fn default() -> Self {
        Self {
            center: vec2(-0.6, 0.0),
            zoom: 1.0,
            iterations: 48,
            inside: Color::hex(0x10121c),
            colors: [0x1d3f77, 0x3f9bc4, 0xf6f0da, 0xeda23b, 0x8e2f2b].map(Color::hex).into(),
        }
    }
}

impl Mandelbrot {
    pub(super) fn validate(&self) -> Checked {
        invalid::finite("center", self.center.to_array())?;
        length("zoom", self.zoom)?;
        let bounded = (1..=1024).contains(&self.iterations);
        invalid::require(bounded, "iterations", "must be from 1 to 1024")?;
        invalid::color("inside", self.inside)?;
        palette(&self.colors)
    }
}
