//! Emitters that look right as they are, beside people about 48 units tall.

use glam::{Vec3, vec3};

use super::{Emitter, EmitterShape, ParticleLook};
use crate::{Color, Flicker, Light};

/// The name of a ready-made [`Emitter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the method of its name")]
pub enum Preset {
    Fire,
    Smoke,
    Explosion,
    Jet,
    Dust,
    Sparks,
    Rain,
    Snow,
    Fireflies,
}

impl Preset {
    /// Every one.
    pub const ALL: [Self; 9] = [
        Self::Fire,
        Self::Smoke,
        Self::Explosion,
        Self::Jet,
        Self::Dust,
        Self::Sparks,
        Self::Rain,
        Self::Snow,
        Self::Fireflies,
    ];
}

impl From<Preset> for Emitter {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Fire => Self::fire(),
            Preset::Smoke => Self::smoke(),
            Preset::Explosion => Self::explosion(),
            Preset::Jet => Self::jet(),
            Preset::Dust => Self::dust(),
            Preset::Sparks => Self::sparks(),
            Preset::Rain => Self::rain(),
            Preset::Snow => Self::snow(),
            Preset::Fireflies => Self::fireflies(),
        }
    }
}

/// Colours written as `0xrrggbbaa`.
fn colors<const N: usize>(steps: [u32; N]) -> [Color; N] {
    steps.map(|rgba| Color::from_bytes(rgba.to_be_bytes()))
}

/// One colour, at these opacities.
fn fading<const N: usize>(rgb: u32, opacities: [f32; N]) -> [Color; N] {
    opacities.map(|opacity| Color::hex(rgb).alpha(opacity))
}

fn firelight(range: f32) -> Light {
    Light::point(range).color(Color::hex(0xffa850)).flicker(Flicker::new(0.25, 0))
}

impl Emitter {
    /// A camp fire about 50 high, which rises, narrows and cools. It carries a flickering lamp.
    pub fn fire() -> Self {
        Self::default()
            .extent(vec3(24.0, 12.0, 0.0))
            .count(56)
            .life(0.95)
            .life_variety(0.45)
            .speed(30.0)
            .speed_variety(0.5)
            .spread(14.0)
            .gravity(Vec3::Z * 95.0)
            .narrow(0.62)
            .wander(5.5)
            .wander_speed(1.4)
            .stretch(0.28)
            .size([10.0, 14.0, 11.5, 7.5, 2.0])
            .size_variety(0.3)
            .color(colors([0xff902800, 0xff9c34c0, 0xfc6c14d0, 0xe4400cd0, 0xb42008a0, 0x60100800]))
            .glow([0.4, 0.2, 0.0])
            .look(ParticleLook::Puff)
            .lit(false)
            .additive(0.5)
            .light(firelight(220.0).z(20.0).intensity(1.3))
    }

    /// A plume about 120 high, which rises, spreads and drifts, and is lit by the scene.
    pub fn smoke() -> Self {
        Self::default()
            .extent(vec3(6.0, 6.0, 0.0))
            .count(36)
            .life(6.0)
            .speed(28.0)
            .speed_variety(0.3)
            .spread(34.0)
            .drag(0.6)
            .wind(vec3(7.0, 0.0, 13.0))
            .wander(8.0)
            .wander_speed(0.18)
            .size([12.0, 32.0, 45.0, 56.0, 66.0])
            .size_variety(0.3)
            .color(fading(0xcfcbc8, [0.0, 0.42, 0.34, 0.25, 0.18, 0.12, 0.07, 0.03, 0.0]))
            .tumble(22.0)
            .look(ParticleLook::Puff)
            .roundness(0.7)
    }

    /// A ball of fire about 160 across that bursts over a hemisphere, with a flash, and falls as
    /// it cools to smoke. It goes off at time 0, or at `start`, and again on any `period`.
    pub fn explosion() -> Self {
        Self::default()
            .shape(EmitterShape::Ball)
            .extent(Vec3::splat(10.0))
            .burst(true)
            .count(130)
            .life(2.2)
            .life_variety(0.6)
            .spread(180.0)
            .speed(270.0)
            .speed_variety(0.85)
            .drag(3.4)
            .gravity(Vec3::Z * -45.0)
            .size([14.0, 36.0, 42.0, 46.0, 50.0, 52.0])
            .size_variety(0.55)
            .color(colors([
                0xfff0c0ff, 0xffb840e8, 0xf06a14d0, 0x8c3414b8, 0x4a3a3698, 0x4c464468, 0x56525038,
                0x5c585600,
            ]))
            .glow([4.0, 2.4, 1.4, 0.8, 0.1, 0.0, 0.0, 0.0])
            .tumble(50.0)
            .look(ParticleLook::Puff)
            .roundness(0.8)
            .light(firelight(380.0).z(36.0).intensity(4.0))
    }

    /// A tongue of flame about 50 long that points west, and keeps up with what carries it.
    pub fn jet() -> Self {
        Self::default()
            .count(40)
            .life(0.3)
            .life_variety(0.3)
            .direction(Vec3::NEG_X)
            .spread(5.0)
            .speed(190.0)
            .speed_variety(0.15)
            .follow(1.0)
            .stretch(0.05)
            .size([9.0, 13.0, 12.0, 8.0, 3.0])
            .color(colors([0x4c80ffa0, 0x9090f080, 0xffb05898, 0xff7c1ca0, 0xe0400c78, 0x8c1e0a00]))
            .glow([0.5, 0.0])
            .lit(false)
            .additive(0.5)
            .light(firelight(90.0).at(-20.0, 0.0).shadows(false))
    }

    /// Sand that is kicked up and left behind, and fades as it rises.
    pub fn dust() -> Self {
        Self::default()
            .extent(vec3(10.0, 10.0, 0.0))
            .count(48)
            .life(2.0)
            .life_variety(0.3)
            .spread(110.0)
            .speed(22.0)
            .speed_variety(0.6)
            .drag(1.6)
            .wind(Vec3::Z * 7.0)
            .size([9.0, 22.0, 30.0, 36.0])
            .size_variety(0.4)
            .color(fading(0xd9bd8f, [0.2, 0.42, 0.3, 0.2, 0.11, 0.05, 0.0]))
            .tumble(35.0)
            .look(ParticleLook::Puff)
            .roundness(0.6)
    }

    /// Hot streaks that fly up, fall and cool.
    pub fn sparks() -> Self {
        Self::default()
            .count(110)
            .life(1.3)
            .life_variety(0.6)
            .spread(110.0)
            .speed(230.0)
            .speed_variety(0.55)
            .drag(0.7)
            .gravity(Vec3::Z * -300.0)
            .stretch(0.06)
            .size([2.6, 2.4, 1.6])
            .size_variety(0.4)
            .color(colors([0xffdca0ff, 0xffa844ff, 0xff801cff, 0xf05010e0, 0xb4280a00]))
            .glow([2.0, 1.0, 0.2])
            .lit(false)
            .additive(0.4)
    }

    /// Slanting streaks over 720 by 720 of ground, which show where light falls on them.
    pub fn rain() -> Self {
        Self::default()
            .shape(EmitterShape::Box)
            .extent(vec3(720.0, 720.0, 220.0))
            .count(2600)
            .life(0.36)
            .direction(Vec3::NEG_Z)
            .spread(3.0)
            .speed(460.0)
            .speed_variety(0.3)
            .wind(Vec3::X * -70.0)
            .stretch(0.05)
            .size([1.8])
            .size_variety(0.4)
            .color(fading(0xd4e2f4, [0.0, 0.6, 0.6, 0.6, 0.0]))
            .additive(0.5)
    }

    /// Flakes that sway down over 720 by 720 of ground, lit by the scene.
    pub fn snow() -> Self {
        Self::default()
            .shape(EmitterShape::Box)
            .extent(vec3(720.0, 720.0, 200.0))
            .count(2600)
            .life(5.0)
            .direction(Vec3::NEG_Z)
            .spread(24.0)
            .speed(32.0)
            .speed_variety(0.45)
            .wind(Vec3::X * 6.0)
            .wander(9.0)
            .wander_speed(0.3)
            .size([6.0])
            .size_variety(0.65)
            .color(fading(0xffffff, [0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0]))
    }

    /// Specks of light that wander and blink over 240 by 160 of ground.
    pub fn fireflies() -> Self {
        Self::default()
            .extent(vec3(240.0, 160.0, 36.0))
            .count(36)
            .life(9.0)
            .spread(120.0)
            .speed(2.0)
            .wander(18.0)
            .wander_speed(0.16)
            .size([7.0])
            .size_variety(0.4)
            .color(fading(0xcdf55a, [0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0]))
            .glow([2.5])
            .twinkle(0.9)
            .lit(false)
            .additive(1.0)
    }
}
