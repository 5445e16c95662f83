//! What is seen, and reflected, beyond everything else.

use crate::{
    Color, Handle, Image,
    invalid::{self, Invalid},
};

/// A picture of every direction, infinitely far away. The perspective camera draws it behind the
/// scene, and mirrors, water and balls reflect it under every camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyBox {
    /// Where its picture comes from.
    pub picture: SkyPicture,
    /// Degrees by which it is turned counter-clockwise, seen from above. The sun does not turn.
    pub rotation: f32,
    /// Multiplies its light.
    pub intensity: f32,
}

/// Where a [`SkyBox`]'s picture comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SkyPicture {
    /// The views east, west, up, down, north and south, which is the usual order of a cube map's
    /// files: right, left, top, bottom, front, back. The first two and the last two stand upright.
    /// North is at the bottom of the view up, and at the top of the view down.
    Faces([Handle<Image>; 6]),
    /// An equirectangular image, with north in its middle and east to the right of that.
    Panorama(Handle<Image>),
    /// Sky, clouds and mountains that follow the sun and the hour.
    Generated(Landscape),
}

/// A generated sky. Its colours are those of full day, from which dusk and night follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landscape {
    /// The sky straight up.
    pub zenith: Color,
    /// The sky at the horizon, and the haze.
    pub horizon: Color,
    /// The nearest mountains, and the land below the horizon.
    pub ground: Color,
    /// How high the mountains reach, in degrees from 0 to 45.
    pub mountains: f32,
    /// The share of the sky that has clouds, from 0 to 1.
    pub clouds: f32,
    /// Picks other mountains and clouds.
    pub seed: u32,
}

impl Default for Landscape {
    fn default() -> Self {
        Self {
            zenith: Color::hex(0x3b74c4),
            horizon: Color::hex(0xcfdfea),
            ground: Color::hex(0xcfab78),
            mountains: 7.0,
            clouds: 0.35,
            seed: 0,
        }
    }
}

impl Default for SkyBox {
    fn default() -> Self {
        Self::new(SkyPicture::Generated(Landscape::default()))
    }
}

impl SkyBox {
    /// Not turned, and at its own brightness.
    pub fn new(picture: SkyPicture) -> Self {
        Self { picture, rotation: 0.0, intensity: 1.0 }
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("rotation", [self.rotation])?;
        invalid::not_negative("intensity", self.intensity)?;
        let SkyPicture::Generated(land) = self.picture else { return Ok(()) };
        invalid::color("zenith", land.zenith)?;
        invalid::color("horizon", land.horizon)?;
        invalid::color("ground", land.ground)?;
        let low = (0.0..=45.0).contains(&land.mountains);
        invalid::require(low, "mountains", "must be from 0 to 45")?;
        invalid::share("clouds", land.clouds)
    }
}
