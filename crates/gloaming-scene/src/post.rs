//! What is done to the picture once it is lit.

use crate::{
    Handle, Lut,
    builders::setters,
    invalid::{self, Invalid},
};

/// Effects on the whole picture, in the order in which they apply. By default there are none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    /// Darkens the creases where things of different heights meet.
    pub ambient_occlusion: Option<AmbientOcclusion>,
    /// Multiplies the picture's linear light.
    pub exposure: f32,
    /// Spreads a halo round bright things.
    pub bloom: Option<Bloom>,
    /// What becomes of light above white.
    pub tonemap: Tonemap,
    /// The colour grade. It wins over that of the hour.
    pub lut: Option<Handle<Lut>>,
    /// How much of the grade shows, from 0 to 1.
    pub lut_strength: f32,
}

/// A curve that brings any amount of light within what a screen can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Tonemap {
    /// Each channel is clipped at white.
    #[default]
    None,
    /// Keeps each channel as it is up to 0.7, and then eases it towards white.
    Neutral,
    /// `c / (1 + c)` for each channel: soft and dim.
    Reinhard,
    /// Narkowicz's fit to the ACES film curve: rich in contrast.
    Aces,
}

/// A halo round emissive art and whatever is brighter than white.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Bloom {
    /// Multiplies the light that is spread.
    pub intensity: f32,
    /// How far it spreads, in units.
    pub radius: f32,
    /// Only the linear light above this is spread. White is 1.
    pub threshold: f32,
    /// The share of emissive art's light that is spread, however dim it is.
    pub emissive: f32,
}

/// Shade where the sky is hidden by what stands near, worked out from each pixel's height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct AmbientOcclusion {
    /// The share of the ambient light that the deepest crease loses, from 0 to 1.
    pub strength: f32,
    /// How far from a crease the shade reaches, in units.
    pub radius: f32,
    /// How much the light of lamps and the sun is dimmed too, from 0 to 1.
    pub direct: f32,
}

impl Default for Post {
    fn default() -> Self {
        Self {
            ambient_occlusion: None,
            exposure: 1.0,
            bloom: None,
            tonemap: Tonemap::None,
            lut: None,
            lut_strength: 1.0,
        }
    }
}

impl Default for Bloom {
    fn default() -> Self {
        Self { intensity: 0.6, radius: 32.0, threshold: 1.0, emissive: 1.0 }
    }
}

impl Default for AmbientOcclusion {
    fn default() -> Self {
        Self { strength: 0.7, radius: 16.0, direct: 0.4 }
    }
}

impl Post {
    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::not_negative("exposure", self.exposure)?;
        invalid::share("lut_strength", self.lut_strength)?;
        self.bloom.iter().try_for_each(Bloom::validate)?;
        self.ambient_occlusion.iter().try_for_each(AmbientOcclusion::validate)
    }
}

impl Bloom {
    setters! { intensity: f32, radius: f32, threshold: f32, emissive: f32 }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::not_negative("intensity", self.intensity)?;
        invalid::positive("radius", self.radius)?;
        invalid::not_negative("threshold", self.threshold)?;
        invalid::not_negative("emissive", self.emissive)
    }
}

impl AmbientOcclusion {
    setters! { strength: f32, radius: f32, direct: f32 }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::share("strength", self.strength)?;
        invalid::positive("radius", self.radius)?;
        invalid::share("direct", self.direct)
    }
}
