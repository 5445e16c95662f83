//! Colours that go together. Each ramp runs from a cool shade to a warm highlight.
#![expect(missing_docs, reason = "each ramp is named for its material")]

use gloaming_scene::{Color, glam::Vec3};

/// Five shades of one material.
#[derive(Clone, Copy)]
pub struct Ramp {
    shades: [Vec3; 5],
    /// How bright its highlights are.
    pub shine: f32,
}

impl Ramp {
    /// From five `0xrrggbb` colours, darkest first, and how bright its highlights are.
    pub const fn new(hex: [u32; 5], shine: f32) -> Self {
        let (mut shades, mut index) = ([Vec3::ZERO; 5], 0);
        while index < hex.len() {
            let Color { r, g, b, .. } = Color::hex(hex[index]);
            shades[index] = Vec3::new(r, g, b);
            index += 1;
        }
        Self { shades, shine }
    }

    /// The sRGB colour at a tone from 0, the darkest, to 1.
    pub fn shade(&self, tone: f32) -> Vec3 {
        let along = tone.clamp(0.0, 0.9999) * 4.0;
        let index = along as usize;
        self.shades[index].lerp(self.shades[index + 1], along - index as f32)
    }

    /// [`Self::shade`], for lamps and tints.
    pub fn color(&self, tone: f32) -> Color {
        let Vec3 { x: r, y: g, z: b } = self.shade(tone);
        Color { r, g, b, a: 1.0 }
    }
}

pub const LEAF: Ramp = Ramp::new([0x112834, 0x204846, 0x3b704c, 0x709c50, 0xbccb6c], 0.0);
pub const FIR: Ramp = Ramp::new([0x0c2029, 0x153c40, 0x24604f, 0x4a8a62, 0x93b884], 0.0);
pub const GRASS: Ramp = Ramp::new([0x1c2e36, 0x364f46, 0x5c7450, 0x8e9a5a, 0xc8c27a], 0.0);
pub const AMBER: Ramp = Ramp::new([0x3d1c24, 0x80352a, 0xc4642c, 0xeb9f3c, 0xfbd876], 0.0);
pub const BARK: Ramp = Ramp::new([0x1c1620, 0x3d2c2e, 0x684b3c, 0x977352, 0xc4a376], 0.0);
pub const EARTH: Ramp = Ramp::new([0x2c2228, 0x54403a, 0x82664c, 0xab8e66, 0xd2bb8e], 0.0);
pub const STONE: Ramp = Ramp::new([0x171825, 0x3c3f52, 0x686b7a, 0x9a9a9c, 0xd2ccbe], 0.0);
pub const BONE: Ramp = Ramp::new([0x3a3540, 0x7b7378, 0xb5aca0, 0xe0d8c2, 0xfff8e6], 0.0);
pub const SKIN: Ramp = Ramp::new([0x4a2630, 0x9a5a4c, 0xd4926c, 0xf0bf96, 0xffe6c4], 0.0);
pub const RED: Ramp = Ramp::new([0x2c0f22, 0x66172e, 0xa82a34, 0xdc5440, 0xf79a6a], 0.0);
pub const BLUE: Ramp = Ramp::new([0x131533, 0x1f2f66, 0x3354a0, 0x5a8ad0, 0xa4ccf0], 0.0);
pub const VIOLET: Ramp = Ramp::new([0x1f1238, 0x47246e, 0x7d42ad, 0xb57be0, 0xead0ff], 0.0);
pub const STEEL: Ramp = Ramp::new([0x0e0f1a, 0x2c3244, 0x5d6a80, 0xa0b0c0, 0xf0f6f8], 0.9);
pub const GOLD: Ramp = Ramp::new([0x38200f, 0x7a4a1c, 0xc08a2c, 0xf0c450, 0xfff3b0], 1.0);
pub const FLAME: Ramp = Ramp::new([0x8a1c14, 0xe8501c, 0xff962c, 0xffd460, 0xfffbe0], 0.0);
pub const WISP: Ramp = Ramp::new([0x0a2c44, 0x11647c, 0x22aab4, 0x6ce8dc, 0xe0fff4], 0.0);
/// A tone as it is, for art that is tinted later.
pub const GREY: Ramp = Ramp::new([0x000000, 0x404040, 0x808080, 0xbfbfbf, 0xffffff], 0.0);

// Lighter ones, for things that are seen by day.
pub const MEADOW: Ramp = Ramp::new([0x284a42, 0x447046, 0x6a984e, 0x9aba5c, 0xdcdc8c], 0.0);
pub const ORCHARD: Ramp = Ramp::new([0x16343a, 0x2a5c42, 0x4c8a44, 0x88b84e, 0xd4e274], 0.0);
pub const BLOSSOM: Ramp = Ramp::new([0x4a2444, 0x94486c, 0xd47c98, 0xf4b0bc, 0xffe8e4], 0.0);
pub const WATER: Ramp = Ramp::new([0x14304e, 0x1f5678, 0x33869c, 0x68b8bc, 0xd0f2e8], 0.0);
pub const SAND: Ramp = Ramp::new([0x463432, 0x82664c, 0xb0906a, 0xd0b488, 0xeedab0], 0.0);
pub const LIME: Ramp = Ramp::new([0x54424c, 0x9a8274, 0xd0b89c, 0xecdcbe, 0xfff6e2], 0.0);
pub const ROSE: Ramp = Ramp::new([0x4e3040, 0x94605c, 0xcc9078, 0xeab896, 0xfce0bc], 0.0);
pub const ASHLAR: Ramp = Ramp::new([0x2c2838, 0x5e5a64, 0x948e88, 0xc2b8a4, 0xece2c8], 0.0);
pub const CLAY: Ramp = Ramp::new([0x381a26, 0x78302c, 0xb04e38, 0xd4784c, 0xf0aa72], 0.0);
pub const SLATE: Ramp = Ramp::new([0x1a2038, 0x324468, 0x506c94, 0x7c9aba, 0xbad0dc], 0.0);
pub const STRAW: Ramp = Ramp::new([0x3a2822, 0x78542e, 0xb48a44, 0xdab662, 0xf6e29c], 0.0);
pub const COPPER: Ramp = Ramp::new([0x12303c, 0x235c5e, 0x3f8a80, 0x74b49e, 0xc0e2c2], 0.0);
pub const OLIVE: Ramp = Ramp::new([0x1e2418, 0x3e4a2c, 0x66703e, 0x949660, 0xc8c490], 0.0);
pub const IRON: Ramp = Ramp::new([0x1a191e, 0x3a393e, 0x605f62, 0x92908e, 0xcac6c0], 0.0);
