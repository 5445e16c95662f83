use std::sync::Arc;

use glam::Vec3;

use super::{ParticleStyle, check_count, style::stylers};
use crate::{
    Color, Handle, Light, Motion, Sprite,
    builders::{placers, setters},
    invalid::{self, Checked, Invalid},
    motion::movers,
};

/// A source of particles. Each particle's state follows from its number and the scene's time, so
/// any moment can be drawn directly, and their count costs the CPU nothing.
///
/// After t seconds a particle has gone `wind × t + velocity × e + gravity × (t − e) / drag`, where
/// `e = (1 − exp(−drag × t)) / drag`. With no drag that is a plain parabola. Under the side
/// camera, the height that it gains is drawn up the picture.
///
/// ```
/// use gloaming_scene::{Emitter, Scene, glam::vec3};
///
/// let mut scene = Scene::new();
/// scene.add(Emitter::fire().at(40.0, 0.0).scale(0.5));
/// scene.add(Emitter::smoke().at(40.0, 0.0).z(16.0).wind(vec3(-8.0, 0.0, 12.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// Where it is, or its offset from what carries it.
    pub position: Vec3,
    /// The sprite that it moves with. It is off while that sprite is hidden or gone.
    pub attach: Option<Handle<Sprite>>,
    /// Its parent, and how it moves by itself.
    pub motion: Option<Arc<Motion>>,
    /// Where about its position particles are born.
    pub shape: EmitterShape,
    /// The shape's width, depth and height.
    pub extent: Vec3,
    /// How many particles are born in one `life`, or in one burst.
    pub count: u32,
    /// How many seconds a particle lasts.
    pub life: f32,
    /// Whether they are all born at once, and not in a steady stream.
    pub burst: bool,
    /// The seconds from one burst to the next. Without this there is just one.
    pub period: Option<f32>,
    /// The time of the first birth. Without it a stream has always run, and a burst is at 0.
    pub start: Option<f64>,
    /// The time after which none is born.
    pub stop: Option<f64>,
    /// The way that they are thrown. It turns with what carries the emitter, as the shape does.
    pub direction: Vec3,
    /// The full width of the cone that they are thrown in, in degrees. 180 is a hemisphere.
    pub spread: f32,
    /// How fast they are thrown, in units a second.
    pub speed: f32,
    /// Their acceleration, in units a second squared.
    pub gravity: Vec3,
    /// The velocity of the air that they move in.
    pub wind: Vec3,
    /// How quickly the air slows them, as a rate a second.
    pub drag: f32,
    /// How much of the way to the shape's middle they are drawn in their life, from 0 to 1.
    pub narrow: f32,
    /// How far they may stray from their course, and half as far up or down.
    pub wander: f32,
    /// About how many times a second they stray to and fro.
    pub wander_speed: f32,
    /// How much they keep up with a moving emitter, from 0, where they are left behind, to 1.
    pub follow: f32,
    /// Their width, at even steps from birth to death.
    pub size: Vec<f32>,
    /// Their colour and opacity, at even steps from birth to death.
    pub color: Vec<Color>,
    /// The light of their own that they show besides, at even steps. 1 is that of white light.
    pub glow: Vec<f32>,
    /// The most that one's speed falls short of `speed`, as a share.
    pub speed_variety: f32,
    /// The most that one's size falls short of `size`, as a share.
    pub size_variety: f32,
    /// The most that one's life falls short of `life`, as a share.
    pub life_variety: f32,
    /// The fastest that they turn, either way, in degrees a second. Those that turn start at any angle.
    pub tumble: f32,
    /// Draws each as a streak, along the way that it goes in this many seconds.
    pub stretch: f32,
    /// How much each blinks, about once in two seconds, from 0 to 1.
    pub twinkle: f32,
    /// Multiplies every length but `position`, its lamp's too.
    pub scale: f32,
    /// Emitters with one seed throw the same particles. Without it, each has its own.
    pub seed: Option<u32>,
    /// How its particles are drawn.
    pub style: ParticleStyle,
    /// A lamp that it carries, at an offset. It burns while particles are born, and flashes with a burst.
    pub light: Option<Light>,
    /// Whether particles are born. Those that are in the air when it goes off live on.
    pub enabled: bool,
    /// Whether it is a part of the building that it is attached to, as a chimney's smoke is: it is
    /// scaled and lit as that is, and fades with the roof.
    pub roof: bool,
}

/// The space that particles are born in, evenly. With no extent it is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum EmitterShape {
    /// An ellipse on the ground, or with a height the cylinder that stands on it.
    #[default]
    Disc,
    /// A rectangle on the ground, or with a height the box that stands on it.
    Box,
    /// An ellipsoid round the position.
    Ball,
}

impl Default for Emitter {
    /// A small fountain of white dots.
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            attach: None,
            motion: None,
            shape: EmitterShape::Disc,
            extent: Vec3::ZERO,
            count: 50,
            life: 2.0,
            burst: false,
            period: None,
            start: None,
            stop: None,
            direction: Vec3::Z,
            spread: 30.0,
            speed: 40.0,
            gravity: Vec3::ZERO,
            wind: Vec3::ZERO,
            drag: 0.0,
            narrow: 0.0,
            wander: 0.0,
            wander_speed: 0.5,
            follow: 0.0,
            size: vec![8.0],
            color: vec![Color::WHITE],
            glow: vec![0.0],
            speed_variety: 0.0,
            size_variety: 0.0,
            life_variety: 0.0,
            tumble: 0.0,
            stretch: 0.0,
            twinkle: 0.0,
            scale: 1.0,
            seed: None,
            style: ParticleStyle::default(),
            light: None,
            enabled: true,
            roof: false,
        }
    }
}

impl Emitter {
    /// The most bursts of one emitter that may be in the air at once.
    const MOST_BURSTS: f32 = 32.0;

    placers!();
    movers!();
    stylers!();
    setters! {
        attach: Handle<Sprite>, shape: EmitterShape, extent: Vec3, count: u32, life: f32, burst: bool,
        period: f32, start: f64, stop: f64, direction: Vec3, spread: f32, speed: f32, gravity: Vec3,
        wind: Vec3, drag: f32, narrow: f32, wander: f32, wander_speed: f32, follow: f32,
        size: impl Into<Vec<f32>>, color: impl Into<Vec<Color>>, glow: impl Into<Vec<f32>>,
        speed_variety: f32, size_variety: f32, life_variety: f32, tumble: f32, stretch: f32,
        twinkle: f32, scale: f32, seed: u32, light: Light, enabled: bool, roof: bool,
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        for (key, vector) in [
            ("position", self.position),
            ("direction", self.direction),
            ("gravity", self.gravity),
            ("wind", self.wind),
        ] {
            invalid::finite(key, vector.to_array())?;
        }
        let has_direction = self.direction.try_normalize().is_some();
        invalid::require(has_direction, "direction", "must not be zero")?;
        invalid::require((0.0..=360.0).contains(&self.spread), "spread", "must be from 0 to 360")?;
        invalid::positive("scale", self.scale)?;
        for (key, value) in [
            ("extent", self.extent.x),
            ("extent", self.extent.y),
            ("extent", self.extent.z),
            ("speed", self.speed),
            ("drag", self.drag),
            ("wander", self.wander),
            ("wander_speed", self.wander_speed),
            ("tumble", self.tumble),
            ("stretch", self.stretch),
        ] {
            invalid::not_negative(key, value)?;
        }
        for (key, value) in [
            ("narrow", self.narrow),
            ("follow", self.follow),
            ("speed_variety", self.speed_variety),
            ("size_variety", self.size_variety),
            ("life_variety", self.life_variety),
            ("twinkle", self.twinkle),
        ] {
            invalid::share(key, value)?;
        }
        check_steps("size", &self.size, invalid::not_negative)?;
        check_steps("color", &self.color, invalid::color)?;
        check_steps("glow", &self.glow, invalid::not_negative)?;
        self.validate_births()?;
        self.motion.iter().try_for_each(|motion| motion.validate())?;
        self.style.validate()?;
        self.light.iter().try_for_each(Light::validate)
    }

    fn validate_births(&self) -> Checked {
        check_count("count", self.count as usize)?;
        invalid::positive("life", self.life)?;
        invalid::require(self.life >= 1e-3, "life", "must be at least 0.001")?;
        for (key, time) in [("start", self.start), ("stop", self.stop)] {
            invalid::time(key, time.unwrap_or_default())?;
        }
        let Some(period) = self.period.filter(|_| self.burst) else { return Ok(()) };
        invalid::positive("period", period)?;
        let at_once = (self.life / period).ceil();
        let rule = "must be at least a 32nd of `life`: use a stream for more";
        invalid::require(at_once <= Self::MOST_BURSTS, "period", rule)?;
        check_count("count", self.count as usize * at_once as usize)
    }
}

fn check_steps<T: Copy>(
    key: &'static str,
    steps: &[T],
    check: fn(&'static str, T) -> Checked,
) -> Checked {
    invalid::require((1..=256).contains(&steps.len()), key, "needs from 1 to 256 values")?;
    steps.iter().try_for_each(|&step| check(key, step))
}
