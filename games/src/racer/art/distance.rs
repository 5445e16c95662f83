//! What is far off. It is painted in grey, for the sky to tint.

use std::{f32::consts::TAU, sync::LazyLock};

use gloaming::{
    paint::{
        Canvas, Dice, Painting, noise,
        palette::GREY,
        shape::{disc, polygon, polyline},
    },
    prelude::*,
};

use super::sprite;

/// The pixels across a ridge, after which it repeats.
const WIDTH: i32 = 1536;
const DETAIL: f32 = 1.5;

/// Painted once, since a restart should be instant.
static PAINTINGS: LazyLock<[Painting; 7]> = LazyLock::new(|| {
    let dice = &mut Dice::new(2);
    let [peaks, downs, woods] =
        [(230, 0.0), (180, 9.0), (190, 24.0)].map(|(high, trees)| ridge(high, trees, dice));
    [stars(dice), orb(false), orb(true), clouds(dice), peaks, downs, woods]
        .map(|it| it.finish_flat())
});

pub struct Distance {
    pub stars: Sprite,
    pub sun: Sprite,
    pub moon: Sprite,
    pub clouds: Sprite,
    /// The furthest first.
    pub ridges: [Sprite; 3],
}

impl Distance {
    pub fn new(scene: &mut Scene) -> Self {
        let [stars, sun, moon, clouds, ridges @ ..] =
            PAINTINGS.clone().map(|painting| sprite(painting, DETAIL, scene));
        Self { stars, sun, moon, clouds, ridges }
    }
}

/// Hills with firs of some height on them, or with none bare peaks. Mist lightens their feet.
fn ridge(height: i32, firs: f32, dice: &mut Dice) -> Canvas {
    let (mut canvas, foot) = (Canvas::seamless(WIDTH, height), height as f32);
    let (row, phase) = (dice.range(0.0, 256.0), dice.range(0.0, TAU));
    let top = |x: f32| {
        let angle = x / WIDTH as f32 * TAU;
        let (long, short) = ((angle * 2.0 + phase).sin(), (angle * 5.0 + phase * 3.0).sin());
        let crags =
            0.22 - 0.42 * (angle * 3.5 + phase).sin().abs() + 0.07 * noise(vec2(x / 6.0, row));
        foot * (0.52 + 0.15 * long + 0.07 * short - if firs == 0.0 { crags } else { 0.0 })
    };
    let skyline = (0..=WIDTH / 8).map(|step| step as f32 * 8.0).map(|x| vec2(x, top(x)));
    canvas
        .paint(polygon(skyline.chain([vec2(WIDTH as f32, foot), vec2(0.0, foot)])), GREY.ink(1.0));
    for _ in 0..if firs > 0.0 { 420 } else { 0 } {
        let (x, tall) = (dice.range(0.0, WIDTH as f32), firs * dice.range(0.6, 1.4));
        if noise(vec2(x / 6.0, row)) > -0.1 {
            let corners = [vec2(-0.3, 0.2), vec2(0.0, -1.0), vec2(0.3, 0.2)];
            canvas.paint(polygon(corners.map(|at| vec2(x, top(x)) + at * tall)), GREY.ink(1.0));
        }
    }
    canvas.tint(|at| Vec3::splat(0.8 + 0.2 * (at.y / foot * 1.05).min(1.0)));
    canvas
}

fn stars(dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::seamless(640, 400);
    for _ in 0..150 {
        let (at, size) = (dice.within(vec2(640.0, 400.0)), dice.range(0.0, 1.0).powi(4));
        canvas.paint(disc(at, 0.6 + size * 0.8), GREY.ink(1.0).opacity(dice.range(0.35, 1.0)));
    }
    canvas
}

/// The sun or the moon, in rings of haze.
fn orb(is_moon: bool) -> Canvas {
    let (mut canvas, radius) = (Canvas::centered(260, 260), if is_moon { 24.0 } else { 34.0 });
    for (reach, opacity) in [(3.6, 0.035), (2.5, 0.05), (1.6, 0.09), (1.0, 1.0)] {
        canvas.paint(disc((0.0, 0.0), radius * reach), GREY.ink(0.96).opacity(opacity));
    }
    for (x, y, size) in [(-8.0, -7.0, 6.0), (9.0, 4.0, 4.5), (-4.0, 12.0, 3.5)] {
        canvas.paint(disc((x, y), size), GREY.ink(if is_moon { 0.84 } else { 0.96 }));
    }
    canvas
}

fn clouds(dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::seamless(WIDTH, 150);
    for cloud in 0..7 {
        let middle = vec2(cloud as f32 * 220.0 + dice.spread(60.0), dice.range(25.0, 125.0));
        for (rise, half) in [(0.0, 62.0), (-9.0, 32.0), (9.0, 22.0)] {
            let (at, half) = (middle + vec2(dice.spread(26.0), rise), half * dice.range(0.6, 1.2));
            canvas.paint(polyline([at - Vec2::X * half, at + Vec2::X * half], 11.0), GREY.ink(1.0));
        }
    }
    canvas
}
