//! One sprite or tile, on its way to the GPU.

use bytemuck::{Pod, Zeroable};
use gloaming_scene::{
    BlendMode, Bounds, Color,
    glam::{UVec2, Vec2},
};

use super::looks::Shown;
use crate::features::Features;

/// How many bits `Flags` has.
const FLAG_BITS: u32 = 10;
/// How many a look's address has. Above them is a tint's gain.
const LOOK_BITS: u32 = 25;

bitflags::bitflags! {
    /// The constants of the same names in WGSL.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Flags: u32 {
        /// All of it is upright, even below its foot.
        const UPRIGHT = 1;
        /// Ground, wall and roof, as a `Stand` says.
        const STANDS = 2;
        /// Behind everything that stands.
        const ON_GROUND = 4;
        const OVERHEAD = 8;
        const SMOOTH = 16;
        const SELF_LIT = 32;
        /// Its translucent pixels go in the veil.
        const VEILED = 64;
        /// Its pixels' places are in a relief.
        const DRAPED = 128;
        /// The view shows no heights.
        const IN_PLAN = 256;
        /// Only a part of it is drawn, which takes the place of its foot.
        const PART = 512;
    }
}

/// A parallelogram of art. Its corner, axes and foot are measured in the picture from `origin`.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub shown: Shown,
    /// Where the image's bottom-left corner goes.
    pub corner: Vec2,
    pub right: Vec2,
    pub up: Vec2,
    pub origin: Vec2,
    /// The height of `origin`.
    pub z: f32,
    pub foot: [f32; 3],
    /// The height of its wall: 0 if it is flat.
    pub height: f32,
    pub tint: Color,
    pub blend: BlendMode,
    pub thickness: f32,
    pub mask: u32,
    pub owner: u16,
    pub flags: Flags,
    /// What it needs besides its look.
    pub effects: Features,
    /// Which of the looks' records are its `Extras`, or 0.
    pub extras: u32,
    /// Whether a part of it is fading.
    pub fading: bool,
    /// An opaque part of translucent art, if that is worth drawing apart.
    pub core: Option<Bounds>,
}

/// What `quad` reads in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct QuadRecords {
    corner: Vec2,
    origin: Vec2,
    right: Vec2,
    up: Vec2,
    region: [u32; 2],
    look: u32,
    tint: [u8; 4],
    z: f32,
    /// Or its blend mode, if it has one.
    mask: u32,
    owner: u16,
    thickness: u16,
    flags: u32,
    foot: [f32; 3],
    height: f32,
}

/// Its bytes, and by how many eighths they are to be raised: `tint_of` in WGSL.
#[inline]
fn pack_tint(tint @ Color { r, g, b, a }: Color) -> ([u8; 4], u32) {
    if r <= 1.001 && g <= 1.001 && b <= 1.001 {
        return (tint.to_bytes(), 0);
    }
    let eighths = ((r.max(g).max(b) - 1.0) * 8.0).ceil().min((u32::MAX >> LOOK_BITS) as f32);
    let [r, g, b] = [r, g, b].map(|part| part / (1.0 + eighths / 8.0));
    (Color { r, g, b, a }.to_bytes(), eighths as u32)
}

impl QuadRecords {
    pub fn bounds(&self) -> Bounds {
        Bounds::spanned(self.corner + self.origin, self.right, self.up)
    }
}

impl Quad {
    /// The part of the picture that it covers.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::spanned(self.corner + self.origin, self.right, self.up)
    }

    /// How far up the picture the lowest and the highest point of its foot are.
    #[inline]
    pub fn feet(&self) -> (f32, f32) {
        let [left, middle, right] = self.foot;
        (self.origin.y + left.min(middle).min(right), self.origin.y + left.max(middle).max(right))
    }

    /// Draws only a part of the square that it spans. Its foot must be level with its origin.
    pub fn part(&self, part: Bounds) -> Self {
        let pair = |at: Vec2| (at * 2048.0).round().dot(Vec2::new(1.0, 4096.0));
        Self {
            foot: [pair(part.min), pair(part.max), 0.0],
            flags: self.flags | Flags::PART,
            ..*self
        }
    }

    #[inline]
    pub fn records(&self) -> QuadRecords {
        let pair = |pair: UVec2| pair.x | pair.y << 16;
        let (tint, gain) = pack_tint(self.tint);
        QuadRecords {
            corner: self.corner,
            origin: self.origin,
            right: self.right,
            up: self.up,
            region: [pair(self.shown.region.corner), pair(self.shown.region.size)],
            look: self.shown.look.address | gain << LOOK_BITS,
            tint,
            z: self.z,
            mask: if self.blend.is_normal() { self.mask } else { self.blend as u32 },
            owner: self.owner,
            thickness: half::f16::from_f32(self.thickness.min(252.0)).to_bits(),
            flags: (self.flags | if self.shown.smooth { Flags::SMOOTH } else { Flags::empty() })
                .bits()
                | self.extras << FLAG_BITS,
            foot: self.foot,
            height: self.height.min(1e30),
        }
    }
}
