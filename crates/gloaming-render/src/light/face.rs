//! The faces that cast shadows, measured from a lamp, and what each does to a box of pixels.
//! The exact test for one pixel is in the WGSL beside this.

use gloaming_scene::{
    Bounds,
    glam::{Vec2, Vec3},
    world::{Edge, Solid},
};

use super::receivers::{Owners, Volume};
use crate::{features::Features, resources::Record};

/// Heights nearer than this are the same, as in WGSL.
pub(super) const TOUCH: f32 = 0.02;
/// Stands in for an infinite height.
const ENDLESS: f32 = 1e12;

/// Which pixels a face counts for, by their heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Counts {
    Always,
    /// Those between its bottom and its top.
    Within,
    /// Those above or below.
    Without,
}

/// What a face has besides its corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub top: f32,
    pub bottom: f32,
    pub owner: u16,
    pub penetration: f32,
    /// The square roots of what it transmits, in nine bits each. 0 is opaque.
    pub glass: u32,
    pub counts: Counts,
    /// Whether a lid may join it at its top or bottom.
    pub meets_lid: bool,
}

impl Face {
    /// The tag of a face that shades all art.
    pub const NO_OWNER: u16 = u16::MAX;

    /// A side of a solid, seen from a lamp at height `z`.
    #[inline]
    pub fn of(solid: &Solid, z: f32) -> Self {
        let glass = match solid.is_opaque() {
            true => 0,
            false => (solid.transmits.map(f32::sqrt) * 511.0 + 0.5)
                .as_uvec3()
                .dot([1, 1 << 9, 1 << 18].into()),
        };
        let (top, bottom, owner, counts) = (0.0, 0.0, solid.owner(), Counts::Always);
        Self { top, bottom, owner, penetration: 0.0, glass, counts, meets_lid: false }
            .between(solid.bottom - z, solid.top - z)
    }

    /// The same, between two heights that may be infinite.
    #[inline]
    pub fn between(self, bottom: f32, top: f32) -> Self {
        Self { top: top.min(ENDLESS), bottom: bottom.max(-ENDLESS), ..self }
    }

    /// The same, but blocking at every height.
    #[inline]
    pub fn endless(self) -> Self {
        Self { top: ENDLESS, bottom: -ENDLESS, counts: Counts::Always, ..self }
    }

    pub fn is_raised(&self) -> bool {
        self.bottom > -ENDLESS
    }

    /// What `unpack_face` reads in WGSL.
    #[inline]
    pub fn record(&self) -> Record {
        let penetration = match self.penetration {
            0.0 => 0,
            depth => half::f16::from_f32(depth.clamp(1e-3, 6e4)).to_bits(),
        };
        let flags = self.glass | u32::from(self.meets_lid) << 27 | (self.counts as u32) << 30;
        [
            self.top.to_bits(),
            self.bottom.to_bits(),
            u32::from(self.owner) | u32::from(penetration) << 16,
            flags,
        ]
    }

    /// Whether it counts for any of a tile's pixels, and whether for all.
    #[inline]
    pub fn counts_for(&self, tile: &Target) -> (bool, bool) {
        let (top, bottom) = (self.top + TOUCH, self.bottom - TOUCH);
        let (some_within, all_within) = (
            tile.lowest <= top && tile.highest >= bottom,
            tile.highest <= top && tile.lowest >= bottom,
        );
        match self.counts {
            Counts::Always => (true, true),
            Counts::Within => (some_within, all_within),
            Counts::Without => (!all_within, !some_within),
        }
    }

    /// Whether every line from the source to the tile stays within its heights.
    #[inline]
    pub fn spans(&self, tile: &Target) -> bool {
        self.top >= tile.highest.max(tile.source_radius)
            && self.bottom <= tile.lowest.min(-tile.source_radius)
    }

    /// What the shader needs for it, heights aside. With none, wherever it hides the source is dark.
    #[inline]
    pub fn needs(&self, tile: &Target) -> Features {
        let spares = tile.owners.includes(self.owner) || tile.has_roof_over(self.top);
        Features::OWNERS.when(spares && self.owner != Self::NO_OWNER)
            | Features::GLASS.when(self.glass != 0)
            | Features::PENETRATION.when(self.penetration > 0.0)
    }
}

/// A tile's pixels, measured from a lamp.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub center: Vec2,
    pub half: Vec2,
    pub lowest: f32,
    pub highest: f32,
    pub owners: Owners,
    pub source_radius: f32,
}

impl Target {
    #[inline]
    pub fn new(tile: &Volume, lamp: Vec3, source_radius: f32) -> Self {
        Self {
            center: tile.ground.center() - lamp.truncate(),
            half: tile.ground.size() / 2.0,
            lowest: tile.lowest - lamp.z,
            highest: tile.highest - lamp.z,
            owners: tile.owners,
            source_radius,
        }
    }

    /// Whether it may hold a roof of tiles that is as high as `top`.
    #[inline]
    pub fn has_roof_over(&self, top: f32) -> bool {
        self.highest >= top - TOUCH
            && match self.owners {
                Owners::None => false,
                Owners::One(owner) => owner.is_multiple_of(2),
                Owners::Many => true,
            }
    }

    #[inline]
    pub fn ground(&self) -> Bounds {
        Bounds { min: self.center - self.half, max: self.center + self.half }
    }

    /// The least and the most that its pixels are behind a face, times the face's length.
    #[inline]
    pub fn past(&self, edge: Edge) -> (f32, f32) {
        let along = edge.a - edge.b;
        let middle = along.perp_dot(self.center) - edge.a.perp_dot(edge.b);
        let spread = along.x.abs() * self.half.y + along.y.abs() * self.half.x;
        (middle - spread, middle + spread)
    }
}

/// How much of a tile something hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hides {
    Nothing,
    Some,
    All,
}

impl Hides {
    /// Of a test that passes where a value, which runs from `least` to `most`, is not negative.
    #[inline]
    pub fn of((least, most): (f32, f32)) -> Self {
        match (least >= 0.0, most >= 0.0) {
            (true, _) => Self::All,
            (_, true) => Self::Some,
            _ => Self::Nothing,
        }
    }
}

/// Of the lines that cross an upright face's plane, how many do so within its heights.
pub(super) fn heights_hide(edge: Edge, face: &Face, tile: &Target) -> Hides {
    let radius = tile.source_radius;
    let (area, sway) = (edge.a.perp_dot(edge.b), radius * edge.a.distance(edge.b));
    if area <= sway * 1.01 {
        return Hides::Some;
    }
    // The way from the face to a pixel, as a multiple of the way from the source to the face.
    let (near, far) = tile.past(edge);
    let onwards = [near.max(0.0) / (area + sway), far.max(0.0) / (area - sway)];
    let grazing = |z: f32| {
        let heights = [z - radius, z + radius].map(|rise| Vec2::from(onwards) * rise + z);
        (heights[0].min(heights[1]).min_element(), heights[0].max(heights[1]).max_element())
    };
    let (top, bottom) = (grazing(face.top), grazing(face.bottom));
    Hides::of((
        (top.0 - tile.highest).min(tile.lowest - bottom.1),
        (top.1 - tile.lowest).min(tile.highest - bottom.0) + TOUCH,
    ))
}
