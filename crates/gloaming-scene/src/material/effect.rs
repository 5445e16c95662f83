//! The list of effects, and the rules that their parameters share.

use glam::Vec3;

use super::{
    Ball, BrushedMetal, Bump, Camouflage, Cloth, Custom, CutOut, Glitter, Mandelbrot, Mirror,
    NoisePaint, ParallaxBump, Polynomial, Sand, Water, Wood,
};
use crate::{
    Color,
    invalid::{self, Checked, Invalid},
};

/// The most colours that an effect's list may have.
pub const MAX_EFFECT_COLORS: usize = 6;

macro_rules! effects {
    ($($kind:literal => $variant:ident($type:ident)),* $(,)?) => {
        /// What a material or a sprite has beyond plain textures.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Effect {
            $(#[doc = concat!("`\"", $kind, "\"` in scene files.")] $variant($type),)*
        }

        $(impl From<$type> for Effect {
            fn from(effect: $type) -> Self {
                Self::$variant(effect)
            }
        })*

        impl Effect {
            /// Its name in scene files.
            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $kind,)*
                }
            }

            /// Every effect, with its defaults.
            pub fn all() -> Vec<Self> {
                vec![$($type::default().into()),*]
            }

            /// Names the first field that breaks a rule.
            pub fn validate(&self) -> Result<(), Invalid> {
                match self {
                    $(Self::$variant(effect) => effect.validate(),)*
                }
            }
        }
    };
}

effects! {
    "sand" => Sand(Sand),
    "noise-paint" => NoisePaint(NoisePaint),
    "mirror" => Mirror(Mirror),
    "water" => Water(Water),
    "bump" => Bump(Bump),
    "parallax" => Parallax(ParallaxBump),
    "cloth" => Cloth(Cloth),
    "brushed-metal" => BrushedMetal(BrushedMetal),
    "glitter" => Glitter(Glitter),
    "wood" => Wood(Wood),
    "camouflage" => Camouflage(Camouflage),
    "cut-out" => CutOut(CutOut),
    "ptm" => Polynomial(Polynomial),
    "mandelbrot" => Mandelbrot(Mandelbrot),
    "ball" => Ball(Ball),
    "custom" => Custom(Custom),
}

impl Effect {
    /// The brightness and exponent of the highlight that it has unless told otherwise.
    pub(super) fn highlight(&self) -> Option<(f32, f32)> {
        match self {
            Self::Mirror(_) => Some((0.8, 96.0)),
            Self::Water(_) => Some((1.0, 220.0)),
            Self::Cloth(_) => Some((0.2, 24.0)),
            Self::BrushedMetal(_) => Some((0.8, 48.0)),
            Self::Glitter(_) => Some((0.25, 24.0)),
            Self::Ball(_) => Some((0.9, 90.0)),
            _ => None,
        }
    }
}

/// A length that patterns are divided by.
pub(super) fn length(key: &'static str, value: f32) -> Checked {
    invalid::require((1e-4..=1e9).contains(&value), key, "must be from 0.0001 to 1e9")
}

pub(super) fn direction(key: &'static str, value: Vec3) -> Checked {
    invalid::finite(key, value.to_array())?;
    invalid::require(value.try_normalize().is_some(), key, "must not be [0, 0, 0]")
}

pub(super) fn palette(colors: &[Color]) -> Checked {
    let fits = (2..=MAX_EFFECT_COLORS).contains(&colors.len());
    invalid::require(fits, "colors", "must list from 2 to 6 colours")?;
    colors.iter().try_for_each(|&color| invalid::color("colors", color))
}

pub(super) fn refractive_index(index: f32) -> Checked {
    invalid::require((1.0..=4.0).contains(&index), "index", "must be from 1 to 4")
}
