use std::{fmt, str::FromStr};

use glam::{Vec3, Vec4};

/// An sRGB colour with straight alpha. Each part runs from 0 to 1, or above in a tint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// `#ffffff`.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#00000000`.
    pub const TRANSPARENT: Self = Self::BLACK.alpha(0.0);

    /// An opaque colour written as `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_bytes([r, g, b, 255])
    }

    /// From red, green, blue and alpha bytes.
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self { r: r as f32 / 255.0, g: g as f32 / 255.0, b: b as f32 / 255.0, a: a as f32 / 255.0 }
    }

    /// An opaque colour from linear light.
    pub fn from_linear(light: Vec3) -> Self {
        let Vec3 { x: r, y: g, z: b } = light.map(|value| match value {
            ..=0.003_130_8 => value * 12.92,
            _ => 1.055 * value.powf(1.0 / 2.4) - 0.055,
        });
        Self { r, g, b, a: 1.0 }
    }

    /// The same colour with another opacity.
    pub const fn alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The colour that is a share of the way to another, on sRGB values.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let [r, g, b, a] = self.to_vec4().lerp(other.to_vec4(), share.clamp(0.0, 1.0)).to_array();
        Self { r, g, b, a }
    }

    /// The linear light of red, green and blue.
    pub fn to_linear(self) -> Vec3 {
        self.to_vec4().truncate().map(|value| match value {
            ..=0.040_45 => value / 12.92,
            1.0 => 1.0,
            _ => ((value + 0.055) / 1.055).powf(2.4),
        })
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub fn to_vec4(self) -> Vec4 {
        Vec4::new(self.r, self.g, self.b, self.a)
    }

    /// The nearest red, green, blue and alpha bytes.
    #[inline]
    pub fn to_bytes(self) -> [u8; 4] {
        self.to_vec4().to_array().map(|part| (part * 255.0 + 0.5) as u8)
    }
}

/// Tints one colour by another, on sRGB values.
impl std::ops::Mul for Color {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let [r, g, b, a] = (self.to_vec4() * other.to_vec4()).to_array();
        Self { r, g, b, a }
    }
}

/// Text that is not a colour.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a colour: write \"#rrggbb\" or \"#rrggbbaa\"")]
pub struct BadColor(String);

impl FromStr for Color {
    type Err = BadColor;

    fn from_str(text: &str) -> Result<Self, BadColor> {
        text.strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| match (digits.len(), u32::from_str_radix(digits, 16).ok()?) {
                (6, rgb) => Some(Self::hex(rgb)),
                (8, rgba) => Some(Self::from_bytes(rgba.to_be_bytes())),
                _ => None,
            })
            .ok_or_else(|| BadColor(text.into()))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u32::from_be_bytes(self.to_bytes()) {
            rgba if rgba & 0xff == 0xff => write!(f, "#{:06x}", rgba >> 8),
            rgba => write!(f, "#{rgba:08x}"),
        }
    }
}
