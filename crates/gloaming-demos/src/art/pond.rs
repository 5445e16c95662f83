//! Still water, and what grows by it.

use std::f32::consts::TAU;

use gloaming_scene::glam::{Vec2, vec2};

use super::{Canvas, Dice, Painting, noise, palette::*, shape::*};

/// A pool with the moon in it, about 300 by 140.
pub fn pond() -> Painting {
    let (mut c, dice) = (Canvas::centered(380, 210), &mut Dice::new(14));
    let shore = |turns: f32| {
        let out = Vec2::from_angle(turns * TAU);
        out * vec2(150.0, 70.0)
            * (1.0 + 0.1 * (turns * TAU * 3.0 + 1.0).sin() + 0.06 * noise(out * 24.0))
    };
    let outline = |scale: f32, down: f32| {
        polygon((0..90).map(move |step| shore(step as f32 / 90.0) * scale + Vec2::Y * down))
    };
    c.paint(outline(1.1, 0.0), EARTH.ink(0.3).grain(0.12).soft(4.0));
    c.paint(outline(1.0, -3.0), EARTH.ink(0.12).grain(0.1));
    let water = |tone| BLUE.ink(tone).emits(0.55).shine(0.15);
    c.paint(outline(0.98, 3.0), water(0.2).fade(-0.2));
    c.paint(outline(0.72, 8.0), water(0.4).soft(16.0).inlay());
    c.paint(oval((-30.0, 6.0), 40.0, 26.0), water(0.72).soft(16.0).inlay());
    for _ in 0..46 {
        let (at, half) = (dice.in_disc() * vec2(112.0, 48.0), Vec2::X * dice.range(5.0, 17.0));
        c.paint(streak([at - half, at, at + half], 0.8), water(dice.range(0.45, 0.8)).opacity(0.7));
    }
    for row in -4..=4 {
        let at = vec2(dice.spread(3.0) - 30.0, 6.0 + row as f32 * 3.6);
        let half = Vec2::X * (21.0 * (1.0 - (row as f32 / 4.6).powi(2)).sqrt());
        c.paint(streak([at - half, at, at + half], 1.7), BLUE.ink(1.0).emits(1.0));
    }
    for (x, y, scale) in [
        (62.0, -22.0, 1.2),
        (92.0, -6.0, 0.8),
        (48.0, 30.0, 1.0),
        (74.0, 20.0, 0.6),
        (-98.0, 14.0, 1.0),
        (-80.0, 32.0, 0.7),
    ] {
        c.posed((x, y), dice.spread(8.0), scale, |c| {
            let pad = LEAF.ink(0.62).round(2.0).shadow(0.4).emits(0.2);
            c.paint("M0 0L12 4A14 8 0 1 1 14 -1Z", pad);
            for petal in (-3..=3).filter(|_| scale >= 1.0) {
                let reach = Vec2::from_angle(petal as f32 * 0.42).rotate(vec2(0.0, -10.0));
                c.paint(leaf(vec2(-3.0, 0.0), reach, 3.2), VIOLET.ink(0.9).fade(0.3).emits(0.7));
            }
        });
    }
    for step in 0..150 {
        let at = shore(step as f32 / 150.0) * dice.range(1.02, 1.1) + Vec2::Y * 2.0;
        if noise(at) > 0.25 && step % 2 == 0 {
            let size = dice.range(4.0, 10.0);
            let stone = STONE.ink(dice.range(0.5, 0.7)).round(3.0).grain(0.08).shadow(0.5);
            c.paint(lump(at, vec2(size, size * 0.7), 7, dice), stone);
        }
        for _ in 0..3 {
            let reach = vec2(dice.spread(5.0), dice.range(-12.0, -6.0));
            c.paint(
                leaf(at + dice.in_disc() * 6.0 + Vec2::Y * 4.0, reach, 2.3),
                GRASS.ink(dice.range(0.35, 0.6)).fade(0.25),
            );
        }
    }
    c.finish()
}

pub fn reeds() -> Painting {
    let (mut c, dice) = (Canvas::standing(70, 80), &mut Dice::new(15));
    for stem in 0..16 {
        let (root, lean) = (vec2(dice.spread(12.0), dice.range(-3.0, 0.0)), dice.spread(17.0));
        let height = if stem < 4 { dice.range(52.0, 68.0) } else { dice.range(26.0, 52.0) };
        c.paint(blade(root, lean, height, 1.7), GRASS.ink(dice.range(0.4, 0.65)).fade(0.3));
        if stem < 4 {
            let head = root + vec2(lean * 0.8, 7.0 - height);
            c.paint(
                polyline([head, head + vec2(lean * 0.2, -10.0)], 4.2),
                BARK.ink(0.6).round(2.0),
            );
        }
    }
    c.finish()
}
