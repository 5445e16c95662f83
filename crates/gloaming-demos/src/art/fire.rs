//! Flames, and other things with no hard edge.

use std::f32::consts::TAU;

use gloaming_scene::{
    Color, Image,
    glam::{Vec2, vec2},
};

use super::{Canvas, Dice, Painting, noise, palette::*, shape::*};

/// A looping flame, about 60 high.
pub fn flame() -> Painting {
    Canvas::strip(10, |cycle| {
        let (mut c, dice) = (Canvas::standing(56, 76), &mut Dice::new(6));
        for (tone, size) in [(0.24, 1.0), (0.5, 0.8), (0.76, 0.56), (0.98, 0.32)] {
            let ink = FLAME.ink(tone).fade(-0.25);
            c.paint(oval((0.0, -3.0 - 11.0 * size), 15.0 * size, 11.0 * size), ink);
            for (x, height) in [(-9.0, 34.0), (9.0, 38.0), (0.0, 56.0)] {
                let phase = cycle * TAU + dice.range(0.0, 1.0) + x * 0.25;
                let tip =
                    vec2(x * 1.2 + 5.0 * phase.sin(), -8.0 - height - 7.0 * (phase * 2.0).cos());
                let bend = vec2(x * 1.5 - 7.0 * (phase + 0.8).sin(), tip.y * 0.55);
                let tongue = [vec2(x * 0.6, -10.0), bend, tip].map(|at| at * size - Vec2::Y * 3.0);
                c.paint(ribbon(tongue, |t| 9.5 * size * (1.0 - t) * (0.8 + t * 1.2).min(1.1)), ink);
            }
        }
        for spark in 0..3 {
            let age = (cycle + spark as f32 / 3.0).fract();
            let at = vec2(dice.spread(12.0) + 4.0 * (age * 7.0).sin(), -40.0 - 32.0 * age);
            c.paint(disc(at, 1.8 * (1.0 - age)), FLAME.ink(0.7));
        }
        c
    })
}

/// A rocket that points right, with its nozzle 48 left of its middle.
pub fn rocket() -> Painting {
    let mut c = Canvas::centered(112, 64);
    let part = |ink: super::Ink| ink.round(7.0).outlined();
    c.paint("M-50 -11L-34 -7V7L-50 11Z", part(STEEL.ink(0.45)));
    c.paint("M-14 -13Q-30 -29 -47 -28L-36 -9ZM-14 13Q-30 29 -47 28L-36 9Z", part(RED.ink(0.55)));
    c.paint("M-38 -10Q12 -29 52 0Q12 29 -38 10Z", part(BONE.ink(0.9)).round(14.0));
    c.paint("M29 -20Q23 0 29 20H54V-20Z", RED.ink(0.6).inlay());
    c.paint(disc((6.0, 0.0), 9.5), part(GOLD.ink(0.65)).round(3.0));
    c.paint(disc((6.0, 0.0), 6.0), BLUE.ink(0.6).round(5.0));
    c.paint("M-16 0L-44 -2.5V2.5Z", part(RED.ink(0.55)).round(2.0));
    c.finish()
}

/// A white speck in a halo.
pub fn spark() -> Image {
    radial(64, |from_center| (1.9 - from_center * 9.0).max(0.75 * (1.0 - from_center).powi(3)))
}

/// A white disc that fades to nothing.
pub fn blot() -> Image {
    radial(64, |from_center| (1.0 - from_center * from_center).powi(2))
}

/// White that fades from top to bottom.
pub fn gloom() -> Image {
    Image::from_fn(1, 32, |_, y| {
        Color::WHITE.alpha(0.8 * (1.0 - y as f32 / 31.0).powi(3)).to_bytes()
    })
}

fn radial(side: u32, opacity: impl Fn(f32) -> f32) -> Image {
    Image::from_fn(side, side, |x, y| {
        Color::WHITE.alpha(opacity(unit(side, x, y).length().min(1.0))).to_bytes()
    })
}

/// Patches of light, as under leaves.
pub fn dapple() -> Image {
    Image::from_fn(256, 256, |x, y| {
        let at = unit(256, x, y);
        let gaps = noise(vec2(at.x + at.y * 0.5, at.y * 1.5) * 150.0);
        let inside = (1.0 - at.length_squared()).max(0.0);
        Color::WHITE.alpha((gaps * 1.5 + 0.35).clamp(0.2, 1.0) * inside).to_bytes()
    })
}

/// A pixel's centre, from -1 to 1 across a square.
fn unit(side: u32, x: u32, y: u32) -> Vec2 {
    (vec2(x as f32, y as f32) + 0.5) * 2.0 / side as f32 - 1.0
}
