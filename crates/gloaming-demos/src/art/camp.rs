//! What people have left in the wood.

use std::f32::consts::TAU;

use gloaming_scene::glam::{Vec2, vec2};

use super::{
    Canvas, Dice, Painting,
    palette::*,
    plants::{grass_fringe, moss},
    shape::*,
};

/// Embers in a ring of stones, seen from above.
pub fn hearth() -> Painting {
    let (mut c, dice) = (Canvas::centered(190, 130), &mut Dice::new(7));
    c.paint(lump(Vec2::ZERO, vec2(70.0, 44.0), 14, dice), EARTH.ink(0.42).grain(0.12).soft(12.0));
    c.paint(oval((0.0, 0.0), 28.0, 18.0), STONE.ink(0.1).soft(4.0));
    for _ in 0..40 {
        let ember = disc(dice.in_disc() * vec2(20.0, 12.0), dice.range(1.0, 2.4));
        c.paint(ember, FLAME.ink(dice.range(0.0, 0.55)).emits(1.0));
    }
    for end in [(-22.0, -6.0), (21.0, -8.0), (-15.0, 11.0), (17.0, 10.0)] {
        c.paint(polyline([end.into(), vec2(0.0, -5.0)], 6.0), BARK.ink(0.25).round(3.0).outlined());
    }
    for step in 0..12 {
        let at = Vec2::from_angle(step as f32 * TAU / 12.0) * vec2(33.0, 21.0);
        let stone = STONE.ink(dice.range(0.4, 0.55)).round(4.0).grain(0.08).shadow(0.6);
        c.paint(lump(at, vec2(8.5, 7.0), 7, dice), stone.outlined());
    }
    c.finish()
}

pub fn tent() -> Painting {
    let (mut c, dice) = (Canvas::standing(210, 130), &mut Dice::new(8));
    let cloth = |tone| BONE.ink(tone).round(5.0).depth(0.4).grain(0.05).outlined();
    c.paint("M22 -98Q-16 -98 -48 -114Q-62 -66 -92 -28L-36 -3Z", cloth(0.42).tilt((-0.6, -0.3)));
    for t in [0.3, 0.65] {
        let (top, hem) =
            (vec2(22.0 - 70.0 * t, -98.0 - 11.0 * t), vec2(-36.0 - 56.0 * t, -3.0 - 25.0 * t));
        let stripe = [top, top.midpoint(hem) + vec2(7.0, 3.0), hem];
        c.paint(limb(stripe, 4.0, 4.5), RED.ink(0.42).inlay());
    }
    c.paint("M22 -98Q2 -46 -36 -3H82Q42 -46 22 -98Z", cloth(0.6));
    c.paint("M22 -84Q16 -36 -6 -3H52Q28 -36 22 -84Z", BARK.ink(0.08).fade(-0.15));
    c.paint("M4 -3Q8 -15 24 -13Q42 -15 44 -3Z", BLUE.ink(0.4).round(4.0));
    c.paint("M22 -86Q16 -36 -6 -3L-12 -24Q8 -44 22 -86Z", cloth(0.76).shadow(0.4));
    c.paint("M22 -86Q28 -36 52 -3L58 -24Q36 -44 22 -86Z", cloth(0.72).shadow(0.4));
    c.paint(
        line("M15 -110L27 -92M29 -110L17 -92M-48 -112V-123M98 -2L100 -13", 3.4),
        BARK.ink(0.6).round(2.0).outlined(),
    );
    c.paint(line("M23 -100Q56 -44 99 -9", 1.1), EARTH.ink(0.8));
    grass_fringe(&mut c, 50.0, dice);
    c.finish()
}

/// A fallen trunk, 100 long and 26 high.
pub fn log() -> Painting {
    let (mut c, dice) = (Canvas::standing(120, 46), &mut Dice::new(9));
    let bark = BARK.ink(0.5).grain(0.2).grain_size(2.5, 0.3).round(9.0).outlined();
    c.paint(line("M-14 -24L-22 -38", 7.0), bark.round(3.0));
    c.paint("M-48 -29Q0 -27 44 -30V-2Q0 -4 -48 -2Q-58 -15 -48 -29Z", bark);
    c.paint(oval((44.0, -16.0), 9.0, 14.0), EARTH.ink(0.78).tilt((0.7, 0.0)).outlined());
    for ring in [0.3, 0.65] {
        c.paint(oval((44.0, -16.0), 9.0 * ring, 14.0 * ring).stroked(0.9), EARTH.ink(0.45).inlay());
    }
    moss(&mut c, vec2(-16.0, -26.0), vec2(30.0, 7.0), dice);
    grass_fringe(&mut c, 50.0, dice);
    c.finish()
}

/// A ruined gateway, whose piers are 34 wide and stand 58 to each side.
pub fn arch() -> Painting {
    let (mut c, dice) = (Canvas::standing(200, 214), &mut Dice::new(10));
    for x in [-58.0, 58.0] {
        c.posed((x, 0.0), 0.0, 1.0, |c| pier(c, 5, dice));
    }
    for step in [0, 8, 1, 7, 2, 6, 3, 5, 4] {
        let (rise, key) = (if step == 4 { 10.0 } else { dice.spread(2.5) }, step == 4);
        c.posed((0.0, -122.0), (step as f32 - 4.0) * 20.0, 1.0, |c| {
            let wedge = [(-7.0, -42.0), (-12.5, -74.0 - rise), (12.5, -74.0 - rise), (7.0, -42.0)];
            c.paint(polygon(wedge.map(Vec2::from)), ashlar(dice));
            rune(c, vec2(0.0, if key { -64.0 } else { -58.0 }), if key { 7.0 } else { 4.5 }, dice);
        });
    }
    moss(&mut c, vec2(-44.0, -182.0), vec2(30.0, 12.0), dice);
    for (x, y, length) in
        [(-70.0, -160.0, 22), (-52.0, -180.0, 15), (-30.0, -192.0, 12), (72.0, -130.0, 16)]
    {
        ivy(&mut c, vec2(x, y), length, dice);
    }
    c.finish()
}

/// What is left of a pier: 34 wide, and 22 high for each course over its base.
pub fn stump(courses: u32) -> Painting {
    let (mut c, dice) = (Canvas::standing(70, 130), &mut Dice::new(courses.into()));
    pier(&mut c, courses, dice);
    let top = -14.0 - 22.0 * courses as f32;
    c.posed((0.0, top), 0.0, 1.0, |c| {
        c.paint("M-16 1L-17 -14L-8 -20L0 -12L9 -14L16 -7V1Z", ashlar(dice).tilt((0.0, -0.7)));
    });
    moss(&mut c, vec2(-4.0, top - 10.0), vec2(16.0, 9.0), dice);
    ivy(&mut c, vec2(-13.0, top - 6.0), courses * 4, dice);
    c.finish()
}

fn ashlar(dice: &mut Dice) -> super::Ink {
    STONE.ink(dice.range(0.52, 0.68)).round(3.0).grain(0.12).shadow(0.4).outlined()
}

fn pier(c: &mut Canvas, courses: u32, dice: &mut Dice) {
    c.paint(block(vec2(-23.0, -17.0), vec2(46.0, 16.0), 2.5, dice), ashlar(dice));
    for course in 1..=courses {
        let corner = vec2(-17.0 + dice.spread(1.5), -15.0 - 22.0 * course as f32);
        c.paint(block(corner, vec2(34.0, 21.0), 2.5, dice), ashlar(dice));
        if course % 2 == 0 {
            rune(c, corner + vec2(17.0, 10.5), 5.5, dice);
        }
    }
    moss(c, vec2(dice.spread(10.0), -12.0), vec2(18.0, 14.0), dice);
    grass_fringe(c, 26.0, dice);
}

/// A made-up letter that shines.
pub(super) fn rune(c: &mut Canvas, at: Vec2, size: f32, dice: &mut Dice) {
    const LETTERS: [&str; 5] = [
        "M0 -5L4 0L0 5L-4 0ZM0 0h.1",
        "M-4 4L0 -5L4 4M-4 -1H4",
        "M-4 -4Q0 3 4 -4M0 0V5M-2 5H2",
        "M3 -5Q-6 0 3 5M3 0h.1",
        "M-4 -4H4L-4 4H4M0 -6V-4",
    ];
    let letter = dice.pick(&LETTERS);
    c.posed(at, 0.0, size / 5.0, |c| {
        c.paint(line(letter, 3.0), WISP.ink(0.45).emits(0.8).soft(3.0).opacity(0.8));
        c.paint(line(letter, 1.4), WISP.ink(0.85).emits(1.0));
    });
}

/// A trailing stem of leaves.
pub(super) fn ivy(c: &mut Canvas, mut at: Vec2, leaves: u32, dice: &mut Dice) {
    for _ in 0..leaves * 2 {
        at += vec2(dice.spread(2.0), 2.4);
        let reach = vec2(dice.spread(8.0), dice.range(2.0, 7.0));
        let ink = LEAF.ink(dice.range(0.35, 0.72)).tilt((reach.x * 0.08, 0.0));
        c.paint(leaf(at, reach.normalize() * 8.0, 5.0), ink);
    }
}
