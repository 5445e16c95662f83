//! What stands between the houses.

use std::f32::consts::TAU;

use gloaming_scene::glam::{Vec2, vec2};

use super::{fittings::weeds, walls::beam};
use crate::art::{
    Canvas, Dice, Painting,
    palette::*,
    shape::*,
    trees::{foliage, trunk},
};

/// How high a street lamp's flame is.
pub const FLAME_HEIGHT: f32 = 43.0;
/// How far a length of fence reaches.
pub const FENCE: f32 = 32.0;

/// Its glass is pale, so that its own light makes it shine.
pub fn street_lamp() -> Painting {
    let (mut c, iron) = (Canvas::standing(20, 60), STEEL.ink(0.24));
    c.paint("M-1 -37H1V-9L3 -6V-3L4 -2V0H-4V-2L-3 -3V-6L-1 -9ZM-4 -33H4v1H-4Z", iron);
    c.paint("M-4 -36L-6 -48L0 -54L6 -48L4 -36ZM-7 -49H7v2H-7ZM-1 -56H1V-52H-1Z", iron);
    c.paint("M-3 -38L-4 -47H4L3 -38Z", LIME.ink(0.8));
    c.finish().crisp(1)
}

pub fn fence() -> Painting {
    let (mut c, dice) = (Canvas::standing(FENCE as i32, 20), &mut Dice::new(40));
    for top in [-13.0, -7.0] {
        c.paint(rect(-20.0, top, 40.0, 2.0), beam(0.72).outlined());
    }
    for x in [-8.0, 8.0] {
        c.posed((x, 0.0), dice.spread(3.0), 1.0, |c| {
            c.paint("M-1.5 0V-15L0 -17L1.5 -15V0Z", beam(0.82).outlined());
        });
        weeds(&mut c, x - 4.0, x + 4.0, dice);
    }
    c.finish().crisp(1)
}

pub fn haystack() -> Painting {
    let (mut c, dice) = (Canvas::standing(52, 48), &mut Dice::new(41));
    c.paint(line("M0 -30V-43", 2.0), beam(0.5));
    c.paint("M-20 -5Q-21 -30 0 -37Q21 -30 20 -5Q0 3 -20 -5Z", STRAW.ink(0.5).round(9.0).outlined());
    for step in 0..260 {
        let (up, across) = (step as f32 / 260.0, dice.spread(1.0));
        let root = vec2(across * 18.0 * (1.0 - up * up).sqrt(), -8.0 - 29.0 * up);
        let ink = STRAW.ink(0.55 + 0.2 * up + dice.spread(0.14)).tilt((across * 0.8, -up * 0.5));
        c.paint(leaf(root, vec2(across * 3.5, 7.5), 1.3), ink);
    }
    c.finish().crisp(1)
}

/// A row of ripe wheat, 64 long.
pub fn wheat(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::standing(72, 22), &mut Dice::new(seed));
    for _ in 0..90 {
        let (root, lean) = (vec2(dice.spread(32.0), dice.range(-2.0, 0.0)), dice.range(-1.0, 3.0));
        let height = dice.range(9.0, 14.0);
        c.paint(blade(root, lean, height, 0.9), STRAW.ink(dice.range(0.45, 0.6)).fade(0.3));
        let ear = leaf(root + vec2(lean * 0.7, 2.0 - height), vec2(lean * 0.5, -6.0), 2.2);
        c.paint(ear, STRAW.ink(dice.range(0.66, 0.92)));
    }
    c.finish().crisp(1)
}

/// A full tree whose crown is about `girth` across, with fruit if that has a colour.
pub fn tree(
    seed: u64,
    girth: f32,
    leaves: &'static Ramp,
    fruit: Option<&'static Ramp>,
) -> Painting {
    let (mut c, dice) =
        (Canvas::standing(girth as i32 * 2 + 40, girth as i32 * 2 + 70), &mut Dice::new(seed));
    let (crown, radii) = (vec2(0.0, -44.0 - girth * 0.88), vec2(girth, girth * 0.86) - 22.0);
    let stem = [vec2(0.0, -5.0), vec2(dice.spread(14.0), -40.0), crown];
    trunk(&mut c, stem, girth * 0.11, dice);
    c.paint(lump(crown, radii + 10.0, 12, dice), leaves.ink(0.12).round(8.0).shadow(0.7));
    // From the rim inwards, so that the middle of the crown is nearest.
    for ring in [1.0, 0.62, 0.24] {
        let count = (ring * girth / 6.5).ceil();
        for step in 0..count as u32 {
            let angle = (step as f32 + dice.spread(0.3)) * TAU / count;
            let out = Vec2::from_angle(angle) * ring * dice.range(0.86, 1.04);
            let at = crown + out * radii * vec2(1.0 + out.y * 0.14, 1.0);
            foliage(&mut c, at, dice.range(21.0, 28.0), leaves, 0.56 - out.y * 0.17, dice);
        }
    }
    for ramp in fruit.into_iter().cycle().take(16) {
        c.paint(disc(crown + dice.in_disc() * radii, 3.6), ramp.ink(0.68).round(2.0).shadow(0.5));
    }
    c.finish().crisp(2)
}

/// A handcart with a load of sacks.
pub fn cart() -> Painting {
    let mut c = Canvas::standing(64, 36);
    c.paint(line("M12 -13L29 -3", 2.0), beam(0.7).outlined());
    for (x, y) in [(-6.0, -26.0), (-14.0, -22.0), (5.0, -23.0)] {
        c.paint(oval((x, y), 7.0, 5.5), LIME.ink(0.7).round(3.0).shadow(0.4).outlined());
    }
    for top in [-20.0, -15.0] {
        c.paint(rect(-22.0, top, 36.0, 5.0), beam(0.72).outlined());
    }
    c.paint(line("M-14 -9H2M-6 -17V-1M-12 -15L0 -3M0 -15L-12 -3", 1.2), BARK.ink(0.3));
    c.paint(disc((-6.0, -9.0), 7.5).stroked(1.6), RED.ink(0.5).outlined());
    c.finish().crisp(1)
}

/// A line of washing between two poles.
pub fn washing() -> Painting {
    let mut c = Canvas::standing(72, 38);
    c.paint(line("M-32 -31Q0 -24 32 -31", 1.4), SAND.ink(0.3));
    c.paint(line("M-32 -1V-34M32 -1V-34", 1.8), beam(0.7).outlined());
    for (garment, ramp, tone) in [
        ("M-27 -30L-9 -28L-8 -10Q-18 -8 -26 -11Z", &LIME, 0.92),
        ("M-5 -28H10L12 -21H8V-14H-3V-21H-7Z", &BLUE, 0.7),
        ("M15 -28L25 -30L28 -13H14Z", &RED, 0.68),
    ] {
        c.paint(garment, ramp.ink(tone).round(2.0).grain(0.08).grain_size(0.3, 2.0).outlined());
    }
    c.finish().crisp(1)
}

/// A round bush, in flower if that has a colour.
pub fn shrub(seed: u64, flowers: Option<&'static Ramp>) -> Painting {
    let (mut c, dice) = (Canvas::standing(110, 70), &mut Dice::new(seed));
    for (x, y, radius) in
        [(0.0, -38.0, 21.0), (-22.0, -21.0, 18.0), (23.0, -20.0, 17.0), (0.0, -19.0, 18.0)]
    {
        foliage(&mut c, vec2(x, y), radius, &ORCHARD, 0.52, dice);
    }
    for ramp in flowers.into_iter().cycle().take(16) {
        let at = vec2(0.0, -29.0) + dice.in_disc() * vec2(34.0, 20.0);
        c.paint(disc(at, 3.0), ramp.ink(0.8).round(2.0).shadow(0.4));
    }
    c.finish().crisp(2)
}
