use glam::FloatExt;

use super::{
    Grade::{self, Golden, Moonlit, Neutral},
    sun::check_elevation,
};
use crate::{
    Color,
    invalid::{self, Invalid},
};

/// The light at one hour of a [`Day`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyFrame {
    /// When, from 0 to 24.
    pub hour: f32,
    /// The ambient light.
    pub ambient: Color,
    /// The compass bearing of the sun or moon. It turns the shorter way to the next frame's.
    pub azimuth: f32,
    /// Its degrees above the horizon.
    pub elevation: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies its colour. Two frames at 0 let the sun hand over to the moon unseen.
    pub intensity: f32,
    /// The share of windows that are lit, from 0 to 1.
    pub windows: f32,
    /// How brightly night lamps burn, from 0 to 1.
    pub lamps: f32,
    /// The colour grade. [`Day::at`] gives the nearer frame's, and [`crate::Scene::grade`] the blend.
    pub grade: Grade,
}

impl Default for KeyFrame {
    /// A white sun, half way up the southern sky.
    fn default() -> Self {
        Self {
            hour: 12.0,
            ambient: Color::hex(0x404050),
            azimuth: 180.0,
            elevation: 45.0,
            color: Color::WHITE,
            intensity: 1.0,
            windows: 0.0,
            lamps: 0.0,
            grade: Neutral,
        }
    }
}

impl KeyFrame {
    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::require((0.0..=24.0).contains(&self.hour), "hour", "must be from 0 to 24")?;
        invalid::color("ambient", self.ambient)?;
        invalid::finite("azimuth", [self.azimuth])?;
        check_elevation(self.elevation)?;
        invalid::color("color", self.color)?;
        invalid::not_negative("intensity", self.intensity)?;
        invalid::share("windows", self.windows)?;
        invalid::share("lamps", self.lamps)
    }

    fn towards(&self, next: &Self, share: f32) -> Self {
        let swing = (next.azimuth - self.azimuth + 180.0).rem_euclid(360.0) - 180.0;
        Self {
            hour: self.hour,
            ambient: self.ambient.mix(next.ambient, share),
            azimuth: self.azimuth + swing * share,
            elevation: self.elevation.lerp(next.elevation, share),
            color: self.color.mix(next.color, share),
            intensity: self.intensity.lerp(next.intensity, share),
            windows: self.windows.lerp(next.windows, share),
            lamps: self.lamps.lerp(next.lamps, share),
            grade: if share < 0.5 { self.grade } else { next.grade },
        }
    }
}

/// How the light goes round the clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    /// Its key frames, in any order. The last leads through midnight to the first.
    pub frames: Vec<KeyFrame>,
}

/// Hour, ambient, azimuth, elevation, colour, intensity, windows, lamps and grade.
type Row = (f32, u32, f32, f32, u32, f32, f32, f32, Grade);

/// At noon the blue of the sky and the yellow of the sun add up to white, so art keeps its colours.
/// The sun is then still east of south, or a 3/4 view would hide every shadow behind its caster.
/// Both lights stay south of due east and west, where fronts have them in full.
#[rustfmt::skip]
const SUMMER: [Row; 16] = [
    ( 0.0, 0x464e7c, 156.0, 48.0, 0xb0c4ff, 0.19, 1.0, 1.0, Moonlit),
    ( 3.0, 0x444c7a, 232.0, 32.0, 0xb0c4ff, 0.16, 0.3, 1.0, Moonlit),
    ( 4.4, 0x505484, 260.0, 16.0, 0xb0c4ff, 0.00, 0.3, 1.0, Moonlit),
    ( 5.0, 0x625c8c,  94.0,  9.0, 0xff7c5c, 0.00, 0.5, 1.0, Golden),
    ( 6.0, 0x8a80a8, 100.0, 15.0, 0xffa474, 0.48, 0.3, 0.5, Golden),
    ( 7.0, 0x9c9cc0, 108.0, 25.0, 0xffd09c, 0.62, 0.0, 0.0, Golden),
    ( 9.0, 0xa8b0cc, 124.0, 41.0, 0xffeccc, 0.61, 0.0, 0.0, Neutral),
    (12.0, 0xaeb7cd, 160.0, 54.0, 0xfff5d6, 0.58, 0.0, 0.0, Neutral),
    (15.0, 0xaab0ca, 217.0, 46.0, 0xffeecc, 0.61, 0.0, 0.0, Neutral),
    (17.0, 0xa0a0c0, 240.0, 32.0, 0xffd89c, 0.68, 0.0, 0.0, Golden),
    (18.5, 0x9284ac, 252.0, 21.0, 0xffac60, 0.74, 0.3, 0.3, Golden),
    (19.3, 0x786a9e, 259.0, 13.0, 0xff7c50, 0.44, 0.7, 0.9, Golden),
    (20.0, 0x5e5c92, 264.0,  9.0, 0xf06064, 0.00, 0.9, 1.0, Golden),
    (20.3, 0x585a8e, 102.0, 16.0, 0xb0c4ff, 0.00, 1.0, 1.0, Moonlit),
    (21.3, 0x4a5282, 114.0, 28.0, 0xb0c4ff, 0.17, 1.0, 1.0, Moonlit),
    (23.0, 0x464e7c, 138.0, 42.0, 0xb0c4ff, 0.19, 1.0, 1.0, Moonlit),
];

impl Default for Day {
    /// A clear summer's day, with sunrise at 5:00, sunset at 20:00 and a full moon.
    fn default() -> Self {
        let frame =
            |(hour, ambient, azimuth, elevation, color, intensity, windows, lamps, grade): Row| {
                let (ambient, color) = (Color::hex(ambient), Color::hex(color));
                KeyFrame {
                    hour,
                    ambient,
                    azimuth,
                    elevation,
                    color,
                    intensity,
                    windows,
                    lamps,
                    grade,
                }
            };
        Self { frames: SUMMER.map(frame).into() }
    }
}

impl Day {
    /// The light at an hour. A day with no frames has none.
    pub fn at(&self, hour: f32) -> Option<KeyFrame> {
        let (before, after, share) = self.around(hour)?;
        Some(KeyFrame { hour: hour.rem_euclid(24.0), ..before.towards(after, share) })
    }

    /// The frames on either side of an hour, and how far it is from the one to the other.
    pub fn around(&self, hour: f32) -> Option<(&KeyFrame, &KeyFrame, f32)> {
        let hour = Some(hour.rem_euclid(24.0)).filter(|hour| hour.is_finite())?;
        let since = |frame: &KeyFrame| (hour - frame.hour).rem_euclid(24.0);
        let by_age = |one: &&KeyFrame, other: &&KeyFrame| since(one).total_cmp(&since(other));
        // Of two frames at one hour, the first ends a stretch and the second begins the next.
        let before = self.frames.iter().rev().min_by(by_age)?;
        let after = self.frames.iter().rev().max_by(by_age)?;
        let gap = since(before) + 24.0 - since(after);
        Some((before, after, if gap > 0.0 { since(before) / gap } else { 0.0 }))
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::require(!self.frames.is_empty(), "day", "needs at least one key frame")?;
        self.frames.iter().try_for_each(KeyFrame::validate)
    }
}
