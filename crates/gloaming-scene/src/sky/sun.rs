use glam::{Vec2, Vec3, vec2};

use super::KeyFrame;
use crate::{
    Color, Projection,
    builders::setters,
    invalid::{self, Checked, Invalid},
    turn,
};

/// A light that is infinitely far away. It gives `color × intensity × visibility`.
///
/// What is left as `None` comes from the hour, or with no hour from [`KeyFrame::default`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Where it stands, as a compass bearing: 0 is north and 90 is east.
    pub azimuth: Option<f32>,
    /// Degrees above the horizon, up to 90. Below 0 it gives no light.
    pub elevation: Option<f32>,
    /// Its colour.
    pub color: Option<Color>,
    /// Multiplies its colour.
    pub intensity: Option<f32>,
    /// The width of a shadow's edge, in units. 0 is hard.
    pub softness: f32,
    /// Where it seems to stand to walls and normal maps, if not where its shadows say.
    pub shading_azimuth: Option<f32>,
    /// How much of its light a shadow takes away, from 0 to 1.
    pub shadow_strength: f32,
    /// Multiplies the length of every shadow.
    pub shadow_length: f32,
    /// No shadow is longer than this many times the height of what casts it.
    pub max_shadow_length: f32,
    /// It lights the art, and is blocked by the occluders, whose masks share a bit with this.
    pub mask: u32,
}

impl Default for Sun {
    fn default() -> Self {
        Self {
            azimuth: None,
            elevation: None,
            color: None,
            intensity: None,
            softness: 2.0,
            shading_azimuth: None,
            shadow_strength: 1.0,
            shadow_length: 1.0,
            max_shadow_length: Self::LONGEST_SHADOW,
            mask: 1,
        }
    }
}

impl Sun {
    /// The most that `max_shadow_length` can be: that of a sun half a degree up.
    pub const LONGEST_SHADOW: f32 = 100.0;

    /// A sun that stands still.
    pub fn new(azimuth: f32, elevation: f32) -> Self {
        Self::default().azimuth(azimuth).elevation(elevation)
    }

    setters! {
        azimuth: f32, elevation: f32, color: Color, intensity: f32, softness: f32,
        shading_azimuth: f32, shadow_strength: f32, shadow_length: f32, max_shadow_length: f32,
        mask: u32,
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.over(&KeyFrame::default()).validate()?;
        invalid::not_negative("softness", self.softness)?;
        invalid::finite("shading_azimuth", self.shading_azimuth)?;
        invalid::share("shadow_strength", self.shadow_strength)?;
        invalid::not_negative("shadow_length", self.shadow_length)?;
        invalid::require(
            (0.0..=Self::LONGEST_SHADOW).contains(&self.max_shadow_length),
            "max_shadow_length",
            "must be from 0 to 100 times the caster's height",
        )
    }

    /// A moment, with what is given here in place of its own.
    fn over(&self, frame: &KeyFrame) -> KeyFrame {
        KeyFrame {
            azimuth: self.azimuth.unwrap_or(frame.azimuth),
            elevation: self.elevation.unwrap_or(frame.elevation),
            color: self.color.unwrap_or(frame.color),
            intensity: self.intensity.unwrap_or(frame.intensity),
            ..*frame
        }
    }
}

pub(super) fn check_elevation(elevation: f32) -> Checked {
    invalid::require(elevation.abs() <= 90.0, "elevation", "must be from -90 to 90")
}

/// The sun or the moon at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sunlight {
    /// Its compass bearing.
    pub azimuth: f32,
    /// Degrees above the horizon.
    pub elevation: f32,
    /// Its bearing for walls and normal maps.
    pub shading_azimuth: f32,
    /// Its linear colour times its intensity.
    pub power: Vec3,
    /// The length of the shadow of something one unit high.
    pub stretch: f32,
    /// The width of a shadow's edge.
    pub softness: f32,
    /// How much of its light a shadow takes away.
    pub shadow_strength: f32,
    /// What it lights and is blocked by.
    pub mask: u32,
    /// Added to its bearing under the side camera, so that the hour's sun is at the top at noon.
    side_turn: f32,
}

/// The unit vector on the ground along a compass bearing.
fn bearing(azimuth: f32) -> Vec2 {
    turn(90.0 - azimuth)
}

impl Sunlight {
    pub(super) fn new(sun: &Sun, frame: &KeyFrame, azimuth_at_noon: f32) -> Option<Self> {
        let KeyFrame { azimuth, elevation, color, intensity, .. } = sun.over(frame);
        let power = color.to_linear() * intensity * color.a.min(1.0);
        let Vec2 { x: run, y: rise } = turn(elevation);
        let shines = elevation >= 0.0 && sun.mask != 0 && power != Vec3::ZERO && power.is_finite();
        (shines && sun.validate().is_ok()).then(|| Self {
            azimuth,
            elevation,
            shading_azimuth: sun.shading_azimuth.unwrap_or(azimuth),
            power,
            stretch: (sun.shadow_length * run / rise.max(1e-9)).min(sun.max_shadow_length),
            softness: sun.softness,
            shadow_strength: sun.shadow_strength,
            mask: sun.mask,
            side_turn: if sun.azimuth.is_some() { 0.0 } else { 180.0 - azimuth_at_noon },
        })
    }

    /// The step towards it that shadows follow: a unit vector on the ground, and how far along
    /// that a ray goes for each unit that it rises. Under the side camera rays never rise.
    pub fn rays(&self, projection: Projection) -> (Vec2, f32) {
        match projection {
            Projection::Side => (self.in_the_picture(self.azimuth), f32::INFINITY),
            _ => (bearing(self.azimuth), self.stretch),
        }
    }

    /// The unit vector towards it that walls and normal maps follow.
    pub fn shading_direction(&self, projection: Projection) -> Vec3 {
        let Vec2 { x: run, y: rise } = turn(self.elevation);
        match projection {
            Projection::Side => self.in_the_picture(self.shading_azimuth).extend(0.0),
            _ => (bearing(self.shading_azimuth) * run).extend(rise),
        }
    }

    /// Where it is seen by someone who looks north.
    fn in_the_picture(&self, azimuth: f32) -> Vec2 {
        let Vec2 { x: run, y: rise } = turn(self.elevation);
        vec2(bearing(azimuth + self.side_turn).x * run, rise).normalize_or(Vec2::Y)
    }
}
