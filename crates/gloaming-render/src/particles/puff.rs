//! The clouds that `ParticleLook::Puff` shows.

use std::{f32::consts::TAU, sync::LazyLock};

use gloaming_scene::{
    Image,
    glam::{Vec2, vec2},
};

/// Its number among the images that the renderer makes. No relief has it.
pub(super) const ID: u64 = 0;
/// `PUFF_KINDS` in WGSL.
pub(super) const KINDS: u32 = 4;
pub(super) const SIDE: u32 = 62;
const LOBES: u8 = 26;

/// Puffs side by side. Red and green are the way that each slopes, and blue is how far it stands
/// out of its creases.
pub(super) static SHEET: LazyLock<Image> = LazyLock::new(|| {
    let kinds: Vec<_> = (0..KINDS).map(lobes).collect();
    Image::from_fn(SIDE * KINDS, SIDE, |x, y| {
        let at = (vec2((x % SIDE) as f32, (SIDE - 1 - y) as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
        let (mut thickness, mut slope) = (0.0, Vec2::ZERO);
        for &(middle, radius) in &kinds[(x / SIDE) as usize] {
            let out = (at - middle) / radius;
            let left = (1.0 - out.length_squared()).max(0.0);
            thickness += left * left * radius.sqrt();
            slope += out * left * radius.sqrt();
        }
        let tilt = (slope / (thickness + 0.25) + at * 0.5).clamp_length_max(1.0) * 0.5 + 0.5;
        let opacity = 1.0 - (-1.7 * thickness).exp();
        [tilt.x, tilt.y, 0.86 + 0.14 * opacity, opacity].map(|part| (part * 255.0 + 0.5) as u8)
    })
});

/// Balls on a spiral, which grow smaller outwards and all lie within a circle of radius 1.
fn lobes(kind: u32) -> Vec<(Vec2, f32)> {
    let lobe = |index: u8| {
        let scatter = |step: f32| ((f32::from(index) + 31.0 * kind as f32).powi(2) * step).fract();
        let out = (f32::from(index) / f32::from(LOBES)).sqrt();
        let radius = (0.58 - 0.36 * out) * (0.65 + 0.6 * scatter(0.754_877));
        let angle = (f32::from(index) * 0.381_966 + 0.12 * scatter(0.569_84)) * TAU;
        (Vec2::from_angle(angle) * (out * 0.8).min(0.97 - radius), radius)
    };
    (0..LOBES).map(lobe).collect()
}
