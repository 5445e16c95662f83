//! Mist, clouds, and bricks like sweets.

use std::f32::consts::TAU;

use gloaming::{
    bake::polygons::rounded,
    paint::{Canvas, Dice, Painting, noise, palette::*, shape::*},
    prelude::*,
};

use super::{
    field::{self, METRE, PADDLE},
    levels::Form,
};

const CLOUD: Ramp = Ramp::new([0x2c2458, 0x5c4c94, 0x9884c4, 0xd0b8e4, 0xfff0f8], 0.0);

/// The three colours of each level's bricks.
pub const HUES: [[&Ramp; 3]; 5] = [
    [&BLOSSOM, &WISP, &VIOLET],
    [&WISP, &BLUE, &WATER],
    [&AMBER, &VIOLET, &WISP],
    [&RED, &WISP, &GOLD],
    [&BLOSSOM, &VIOLET, &BLUE],
];

pub fn brick(form: Form, ramp: &'static Ramp) -> Painting {
    let (corners, radius) = form.outline();
    let outline = |scale: f32| {
        polygon(rounded(&corners, radius).into_iter().map(|it| it * vec2(METRE, -METRE) * scale))
    };
    let (mut c, sweet) = (Canvas::centered(92, 76), |tone| ramp.ink(tone).shine(0.8).emits(0.55));
    match form {
        Form::Star => {
            c.paint(outline(1.0), GOLD.ink(0.5).round(5.0).emits(0.4));
            c.paint(star(5, 25.0, 11.0), GOLD.ink(0.95).round(4.0).emits(0.9));
        }
        Form::Nova => {
            c.paint(outline(1.0), RED.ink(0.66).round(10.0).shine(0.8).emits(0.5));
            c.paint(star(8, 28.0, 12.0), FLAME.ink(0.85).round(4.0).emits(0.95));
        }
        Form::Shell => {
            c.paint(outline(1.0), BONE.ink(0.8).round(5.0).shine(1.0).emits(0.45));
            c.paint(outline(0.62), sweet(0.6).round(6.0).outlined());
        }
        Form::Pill | Form::Pearl | Form::Petal | Form::Prism => {
            c.paint(outline(1.0), sweet(0.82).round(4.0).emits(0.8));
            c.paint(outline(0.86), sweet(0.6).round(14.0));
            c.paint(outline(0.4), sweet(0.9).soft(6.0).opacity(0.7).emits(0.8).inlay());
        }
    }
    c.finish()
}

fn star(points: u8, outer: f32, inner: f32) -> Shape {
    polygon((0..2 * points).map(|step| {
        let radius = [outer, inner][usize::from(step % 2)];
        Vec2::from_angle(f32::from(step) * TAU / f32::from(2 * points)) * radius
    }))
}

/// The moon, with its craters.
pub fn paddle() -> Painting {
    let mut c = Canvas::centered((2.0 * PADDLE * METRE) as i32 + 8, 64);
    c.paint(
        polygon(field::paddle().map(|it| it * vec2(METRE, -METRE))),
        BONE.ink(0.9).round(10.0).shine(0.8).emits(0.5),
    );
    for (x, y, radius) in [(-42.0, 5.0, 5.0), (-8.0, 13.0, 6.5), (24.0, 4.0, 4.0), (48.0, 7.0, 5.0)]
    {
        c.paint(disc((x, y), radius), BONE.ink(0.7).round(2.0).depth(-1.5).emits(0.42).inlay());
    }
    c.finish()
}

/// Swirls that repeat both ways, for the lamps to shine on.
pub fn mist() -> Image {
    Image::from_fn(256, 256, |x, y| {
        let at = vec2(x as f32, y as f32);
        let [across, along] = (at / 256.0 * TAU).to_array();
        let swirl =
            vec2(along.sin() * 22.0, (across + 1.0).sin() * 30.0 + (2.0 * across).cos() * 9.0);
        CLOUD.color(0.62 + 0.11 * noise((at + swirl) * vec2(1.0, 2.0))).to_bytes()
    })
}

/// A bank of cloud that repeats sideways: billows with smaller ones along their tops.
pub fn clouds() -> Painting {
    let (mut c, dice) = (Canvas::seamless(900, 300), &mut Dice::new(2));
    for (level, tone) in [(128.0, 0.5), (176.0, 0.66), (226.0, 0.8)] {
        let puff = CLOUD.ink(tone).soft(5.0).fade(0.16).emits(0.2);
        for step in 0..7 {
            let middle = vec2(
                step as f32 * 900.0 / 7.0 + level + dice.spread(30.0),
                level + dice.spread(18.0),
            );
            for along in [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0_f32] {
                let at =
                    middle + vec2(along * 24.0, along * along * 4.0 - 20.0) + dice.in_disc() * 8.0;
                c.paint(disc(at, dice.range(20.0, 34.0)), puff);
            }
            c.paint(
                oval(middle + Vec2::Y * 20.0, 96.0, 30.0),
                CLOUD.ink(tone - 0.08).soft(10.0).emits(0.2),
            );
        }
    }
    c.paint(rect(0.0, 250.0, 900.0, 50.0), CLOUD.ink(0.72).emits(0.2));
    c.finish()
}

/// The dark that the clouds sink into.
pub fn depths() -> Image {
    Image::from_fn(1, 128, |_, y| Color::hex(0x181430).alpha((y as f32 / 8.0).min(1.0)).to_bytes())
}
