use bevy::prelude::*;
use gloaming_scene::{self as gs, EmitterShape, Filter, ParticleLook};

use super::{Light, twin::twin};

twin! {
    /// A source of particles. Its times are those of `Time<Virtual>`, and a burst with no `start`
    /// goes off when it is spawned. In its vectors, z is height.
    #[derive(Component, Reflect, Clone, Debug, PartialEq)]
    #[reflect(Component, Default, Clone)]
    #[require(Transform, Visibility)]
    Emitter of Emitter = gs::Emitter::default();
    {
        shape: EmitterShape, extent: Vec3, count: u32, life: f32, burst: bool,
        period: Option<f32> as f32, start: Option<f64> as f64, stop: Option<f64> as f64,
        direction: Vec3, spread: f32, speed: f32, gravity: Vec3, wind: Vec3, drag: f32, narrow: f32,
        wander: f32, wander_speed: f32, follow: f32, size: Vec<f32> as impl Into<Vec<f32>>,
        color: Vec<Color> as impl Into<Vec<Color>>, glow: Vec<f32> as impl Into<Vec<f32>>,
        speed_variety: f32, size_variety: f32, life_variety: f32, tumble: f32, stretch: f32,
        twinkle: f32, scale: f32, seed: Option<u32> as u32, enabled: bool, roof: bool,
        look in style / ParticleStyle: ParticleLook,
        frames in style / ParticleStyle: u32,
        filter in style / ParticleStyle: Filter,
        lit in style / ParticleStyle: bool,
        additive in style / ParticleStyle: f32,
        softness in style / ParticleStyle: f32,
        roundness in style / ParticleStyle: f32,
        mask in style / ParticleStyle: u32,
    }
    {
        /// Its offset on the ground.
        position: Vec2 = Vec2::ZERO,
        /// How high it is.
        elevation: f32 = 0.0,
        /// What each particle shows, in place of its `look`.
        image: Option<Handle<Image>> as Handle<Image> = None,
        /// A lamp that burns while particles are born, and flashes with a burst.
        light: Option<Light> as Light = None,
    }
}

macro_rules! presets {
    ($($name:ident),*) => {$(
        #[doc = concat!("As the library's [`", stringify!($name), "`](gs::Emitter::", stringify!($name), ").")]
        pub fn $name() -> Self {
            let preset = gs::Emitter::$name();
            Self { light: preset.light.as_ref().map(Light::of), ..Self::read(&preset) }
        }
    )*};
}

impl Emitter {
    presets!(fire, smoke, explosion, jet, dust, sparks, rain, snow, fireflies);
}
