//! A moor at night, seen from straight above.

use std::f32::consts::TAU;

use gloaming::{
    paint::{Canvas, Dice, Ink, Painting, palette::*, shape::*},
    prelude::*,
};

use super::{CELL, Element};

/// The side of the ground's image: twelve cells.
pub const PAVING: u32 = 12 * CELL as u32;
/// How many frames an enemy's walk has.
pub const STRIDES: u32 = 4;

fn stone(tone: f32) -> Ink {
    ASHLAR.ink(tone).round(4.0).grain(0.07).outlined()
}

fn round_about(count: u8, start: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |step| Vec2::from_angle(start + f32::from(step) * TAU / f32::from(count)))
}

/// Old flagstones, one to a cell, that the turf has half taken back. They repeat both ways.
pub fn ground() -> Painting {
    let (side, dice) = (PAVING as f32, &mut Dice::new(7));
    let mut c = Canvas::seamless(side as i32, side as i32);
    c.paint(rect(0.0, 0.0, side, side), GRASS.ink(0.36).grain(0.05));
    for slab in 0..144 {
        let corner = vec2((slab % 12) as f32, (slab / 12) as f32) * CELL + 1.0;
        let ink =
            STONE.ink(dice.range(0.5, 0.58)).tilt(dice.in_disc() * 0.08).round(3.0).depth(0.6);
        c.paint(block(corner, Vec2::splat(CELL - 2.0), 3.0, dice), ink.grain(0.04));
    }
    for _ in 0..16 {
        let patch = dice.within(Vec2::splat(side));
        c.paint(lump(patch, vec2(58.0, 44.0), 9, dice), GRASS.ink(0.42).soft(12.0).opacity(0.85));
        for _ in 0..12 {
            let root = patch + dice.in_disc() * 52.0;
            for _ in 0..4 {
                let blade = leaf(root, dice.direction() * dice.range(6.0, 11.0), 2.4);
                c.paint(blade, GRASS.ink(dice.range(0.42, 0.62)).tilt(dice.in_disc() * 0.5));
            }
        }
    }
    c.finish()
}

pub fn wall() -> Painting {
    let (mut c, dice, half) = (Canvas::centered(48, 48), &mut Dice::new(8), CELL / 2.0);
    c.paint(rect(-half, -half, CELL, CELL), STONE.ink(0.06));
    for [left, top, width, height] in [
        [-23.0, -23.0, 28.0, 22.0],
        [6.0, -23.0, 17.0, 22.0],
        [-23.0, 0.0, 18.0, 23.0],
        [-4.0, 0.0, 27.0, 23.0],
    ] {
        c.paint(
            block(vec2(left, top), vec2(width, height), 1.6, dice),
            stone(dice.range(0.62, 0.74)),
        );
    }
    c.finish()
}

pub fn rock() -> Painting {
    let (mut c, dice) = (Canvas::centered(60, 60), &mut Dice::new(9));
    c.paint(
        lump(Vec2::ZERO, Vec2::splat(25.0), 8, dice),
        STONE.ink(0.5).round(10.0).grain(0.1).outlined(),
    );
    c.paint(
        lump(vec2(-3.0, -3.0), Vec2::splat(13.0), 6, dice),
        STONE.ink(0.62).round(4.0).grain(0.08),
    );
    c.finish()
}

/// A fir's crown.
pub fn fir() -> Painting {
    let (mut c, dice) = (Canvas::centered(128, 128), &mut Dice::new(10));
    for (count, reach, tone) in
        [(15, 60.0, 0.3), (12, 45.0, 0.44), (9, 30.0, 0.58), (6, 15.0, 0.72)]
    {
        for out in round_about(count, reach) {
            let bough = FIR.ink(tone + dice.spread(0.05)).round(3.0).tilt(out * 0.5).shadow(0.3);
            c.paint(leaf(Vec2::ZERO, out * reach * dice.range(0.85, 1.0), reach * 0.36), bough);
        }
    }
    c.finish_flat()
}

pub fn tower() -> Painting {
    let mut c = Canvas::centered(56, 56);
    c.paint(disc((0.0, 0.0), 24.0), stone(0.6));
    c.paint(disc((0.0, 0.0), 17.0), STONE.ink(0.2).round(3.0).depth(-1.0));
    for out in round_about(8, TAU / 16.0) {
        let corners = [(17.5, -4.0), (26.0, -6.0), (26.0, 6.0), (17.5, 4.0)];
        c.paint(polygon(corners.map(|it| out.rotate(it.into()))), stone(0.8).round(2.0));
    }
    c.finish()
}

/// A cut stone whose facets face outwards.
fn facets(c: &mut Canvas, ramp: &'static Ramp, sides: u8, radius: f32) {
    let step = Vec2::from_angle(TAU / f32::from(sides));
    for (side, out) in round_about(sides, 0.0).enumerate() {
        let facet = ramp.ink(0.5 + 0.2 * (side % 2) as f32).tilt(out * 0.7).emits(0.6);
        c.paint(polygon([Vec2::ZERO, out * radius, step.rotate(out) * radius]), facet);
    }
    c.paint(
        polygon(round_about(sides, 0.0).map(|out| out * radius * 0.45)),
        ramp.ink(0.92).emits(0.8),
    );
}

pub fn gem(element: Element) -> Painting {
    let mut c = Canvas::centered(32, 32);
    facets(
        &mut c,
        element.ramp(),
        [3, 4, 6, 8][element as usize],
        [15.0, 15.0, 13.0, 13.0][element as usize],
    );
    c.finish()
}

pub fn heart() -> Painting {
    let mut c = Canvas::centered(64, 64);
    facets(&mut c, &GOLD, 8, 28.0);
    c.finish()
}

/// A ring of standing stones round a glowing sigil, for a camp or the heart.
pub fn circle(ramp: &'static Ramp, points: u8) -> Painting {
    let (mut c, dice) = (Canvas::centered(152, 152), &mut Dice::new(points.into()));
    c.paint(disc((0.0, 0.0), 66.0), STONE.ink(0.26).round(5.0).grain(0.06).outlined());
    let rune = ramp.ink(0.66).emits(0.75);
    for radius in [50.0, 44.0] {
        c.paint(disc((0.0, 0.0), radius).stroked(2.0), rune);
    }
    for start in [0.0, TAU / 2.0 / f32::from(points)] {
        c.paint(polygon(round_about(points, start).map(|out| out * 44.0)).stroked(1.8), rune);
    }
    for out in round_about(10, 0.3) {
        c.paint(lump(out * 63.0, Vec2::splat(9.0), 6, dice), stone(0.5));
    }
    c.finish()
}

/// The walk of each element's creature, facing right. Each has its own build, as well as its colour.
pub fn enemies() -> Image {
    let sheet = Canvas::strip(4 * STRIDES, |share| {
        let (element, cycle) = (Element::ALL[(share * 4.0) as usize], (share * 4.0).fract());
        let (mut c, ramp) = (Canvas::centered(24, 24), element.ramp());
        let (swing, skin) = ((cycle * TAU).sin(), ramp.ink(0.56).round(3.0).outlined());
        for side in [-1.0, 1.0] {
            let limb = match element {
                Element::Air => leaf(Vec2::ZERO, vec2(-4.0 + 3.0 * swing, side * 10.0), 5.0),
                Element::Water => leaf(vec2(-2.0, 0.0), vec2(-8.0, side * 4.0 + 3.0 * swing), 3.0),
                _ => polyline(
                    [vec2(-5.0, side * 7.0), Vec2::ZERO, vec2(3.0, side * 8.0)]
                        .map(|it| it + Vec2::X * swing * side * 2.0),
                    2.0,
                ),
            };
            c.paint(limb, skin.round(1.0));
        }
        match element {
            Element::Fire => c.paint("M8 0Q6 -7 -2 -5L-11 0L-2 5Q6 7 8 0Z", skin),
            Element::Air => c.paint(oval((1.0, 0.0), 7.0, 3.0), skin),
            Element::Earth => {
                c.paint(polygon(round_about(6, 0.0).map(|out| out * vec2(8.0, 7.0))), skin)
            }
            Element::Water => c.paint(oval((2.0, 0.0), 7.0, 5.0), skin),
        }
        for side in [-1.0, 1.0] {
            c.paint(disc((4.5, side * 2.2), 1.4), ramp.ink(1.0));
        }
        c
    });
    sheet.color
}
