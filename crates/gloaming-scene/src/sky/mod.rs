//! The light that comes from above: the ambient, the sun, clouds, and the clock that drives them.

mod clouds;
mod day;
mod grade;
mod sky_box;
mod sun;

pub use self::{
    clouds::{CloudWaves, Clouds},
    day::{Day, KeyFrame},
    grade::Grade,
    sky_box::{Landscape, SkyBox, SkyPicture},
    sun::{Sun, Sunlight},
};
use crate::{
    Color, Light, Scene,
    invalid::{self, Checked, Invalid},
};

/// The light that is everywhere, and the time of day.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sky {
    /// Without one it is the hour's, or else white, or `#404050` once the scene has a lamp or a sun.
    pub ambient: Option<Color>,
    /// The time of day, which sets whatever is not given, from the scene's [`Day`]. It wraps at
    /// 24, so a game may simply count up.
    pub hour: Option<f32>,
    /// The share of windows that are lit, from 0 to 1. Without one it is the hour's, or else 0.
    pub windows: Option<f32>,
    /// Shadows that drift over everything that the sun lights.
    pub clouds: Option<Clouds>,
}

impl Sky {
    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.ambient.into_iter().try_for_each(|ambient| invalid::color("ambient", ambient))?;
        invalid::finite("hour", self.hour)?;
        invalid::share("windows", self.windows.unwrap_or(0.0))?;
        self.clouds.iter().try_for_each(Clouds::validate)
    }
}

/// What the sky gives at one moment, from [`Scene::daylight`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Daylight {
    /// The ambient light outside all zones.
    pub ambient: Color,
    /// The sun or the moon, if it gives any light.
    pub sun: Option<Sunlight>,
    /// The share of windows that are lit, from 0 to 1.
    pub windows: f32,
    /// What lamps marked [`night`](field@Light::night) are multiplied by. It is 1 with no hour.
    pub lamps: f32,
}

impl Daylight {
    /// What a lamp's intensity is multiplied by.
    #[inline]
    pub fn share_of(&self, light: &Light) -> f32 {
        let windows = || light.attach.map_or(self.windows, |building| self.windows_of(building));
        (if light.night { self.lamps } else { 1.0 }) * if light.window { windows() } else { 1.0 }
    }
}

impl Scene {
    /// The ambient, sun, windows and night lamps that are in force: what [`Self::sky`] and
    /// [`Self::sun`] give, and the rest from the hour.
    ///
    /// ```
    /// use gloaming_scene::{Scene, Sun};
    ///
    /// let mut scene = Scene::new();
    /// scene.sky.hour = Some(22.0);
    /// scene.sun = Some(Sun::default().azimuth(90.0));
    /// let night = scene.daylight();
    /// assert_eq!(night.windows, 1.0);
    /// assert_eq!(night.sun.unwrap().azimuth, 90.0);
    /// ```
    pub fn daylight(&self) -> Daylight {
        let now = self.sky.hour.and_then(|hour| self.day.at(hour));
        let noon = now.and_then(|_| self.day.at(12.0));
        let is_dim =
            now.is_none() && self.sky.ambient.is_none() && (self.sun.is_some() || self.has_lamps());
        let plain = if is_dim { Color::hex(0x404050) } else { Color::WHITE };
        let sun = self.sun.or(now.map(|_| Sun::default()));
        let frame = now.unwrap_or(KeyFrame { ambient: plain, lamps: 1.0, ..KeyFrame::default() });
        Daylight {
            ambient: self.sky.ambient.unwrap_or(frame.ambient),
            sun: sun.and_then(|sun| Sunlight::new(&sun, &frame, noon.unwrap_or_default().azimuth)),
            windows: self.sky.windows.unwrap_or(frame.windows),
            lamps: frame.lamps,
        }
    }

    /// The ambient light outside all zones.
    pub fn ambient(&self) -> Color {
        self.daylight().ambient
    }

    /// Whether it has a lamp, besides those of windows that are dark for want of an hour.
    pub fn has_lamps(&self) -> bool {
        let windows_burn = self.sky.hour.is_some() || self.sky.windows > Some(0.0);
        self.iter::<Light>().any(|(_, light)| windows_burn || !light.window)
            || self.iter::<crate::Emitter>().any(|(_, emitter)| emitter.light.is_some())
    }

    pub(crate) fn validate_sky(&self) -> Checked {
        self.sky.validate()?;
        self.sun.iter().try_for_each(Sun::validate)?;
        self.sky_box.iter().try_for_each(SkyBox::validate)?;
        self.day.validate()
    }
}
