//! What grows and lies on the floor of the wood.

use gloaming_scene::glam::{Vec2, vec2};

use super::{Canvas, Dice, Painting, noise, palette::*, shape::*};

/// A seamless square of grass, 512 on a side.
pub fn turf() -> Painting {
    let (mut c, dice, size) = (Canvas::seamless(512, 512), &mut Dice::new(2), Vec2::splat(512.0));
    c.paint(rect(0.0, 0.0, size.x, size.y), GRASS.ink(0.42).grain(0.09).grain_size(2.0, 1.0));
    for _ in 0..1900 {
        let at = dice.within(size);
        let lush = noise(at / 2.0);
        for _ in 0..4 {
            let (root, lean) = (at + dice.in_disc() * vec2(5.0, 2.0), dice.spread(5.0));
            let ink = GRASS.ink(0.47 + lush * 0.13 + dice.spread(0.06)).fade(0.24);
            let height = dice.range(6.0, 11.0) + lush * 4.0;
            c.paint(leaf(root, vec2(lean, -height), 2.3), ink.tilt((lean * 0.1, 0.1)));
        }
    }
    for _ in 0..36 {
        let patch = dice.within(size);
        for _ in 0..7 {
            let (at, ink) =
                (patch + dice.in_disc() * vec2(18.0, 10.0), LEAF.ink(dice.range(0.5, 0.7)));
            for petal in [vec2(-2.0, 0.5), vec2(2.0, 0.5), vec2(0.0, -1.8)] {
                c.paint(oval(at + petal, 2.1, 1.7), ink.tilt(petal * 0.2));
            }
        }
    }
    for _ in 0..110 {
        fallen_leaf(&mut c, dice.within(size), dice);
    }
    c.finish()
}

/// Bare earth and stepping stones along lines that are measured from the picture's centre.
pub fn trail(width: i32, height: i32, lines: &[Vec<Vec2>]) -> Painting {
    let (mut c, dice) = (Canvas::centered(width, height), &mut Dice::new(3));
    let lines: Vec<Vec<Vec2>> =
        lines.iter().map(|line| line.iter().map(|at| vec2(at.x, -at.y)).collect()).collect();
    let points = || lines.iter().flatten().copied();
    for at in points().step_by(2) {
        let edge = lump(at + dice.in_disc() * 9.0, vec2(42.0, 32.0), 12, dice);
        c.paint(edge, EARTH.ink(0.36).opacity(0.55));
    }
    for at in points().step_by(2) {
        let worn = lump(at + dice.in_disc() * 6.0, vec2(32.0, 23.0), 10, dice);
        c.paint(worn, EARTH.ink(0.52).grain(0.09).grain_size(1.2, 0.6).opacity(0.8));
    }
    let mut stones: Vec<Vec2> = Vec::new();
    for at in points().flat_map(|at| [at; 5]) {
        let at = at + dice.in_disc() * vec2(32.0, 23.0);
        let free = stones.iter().all(|&stone| ((stone - at) / vec2(23.0, 15.0)).length() > 1.0);
        let (size, ink) = match free && noise(at / 5.0) > -0.15 {
            true => {
                (dice.range(8.0, 13.0), STONE.ink(dice.range(0.52, 0.68)).round(2.0).grain(0.08))
            }
            false if free && dice.chance(0.5) => (dice.range(1.5, 3.5), EARTH.ink(0.68).round(1.0)),
            false => continue,
        };
        stones.extend((size > 4.0).then_some(at));
        c.paint(lump(at, vec2(size, size * 0.64), 7, dice), ink.shadow(0.55));
    }
    for at in points().flat_map(|at| [at; 7]) {
        let at = at + dice.direction() * vec2(42.0, 31.0) * dice.range(0.85, 1.15);
        if points().all(|middle| ((middle - at) / vec2(34.0, 24.0)).length() > 1.0) {
            for _ in 0..5 {
                let reach = vec2(dice.spread(6.0), dice.range(-12.0, -6.0));
                let ink = GRASS.ink(dice.range(0.4, 0.6)).fade(0.25).tilt((reach.x * 0.1, 0.1));
                c.paint(leaf(at + dice.in_disc() * 4.0, reach, 2.3), ink);
            }
        }
    }
    c.finish()
}

/// A drift of autumn leaves.
pub fn litter() -> Painting {
    let (mut c, dice) = (Canvas::centered(220, 140), &mut Dice::new(4));
    for _ in 0..90 {
        fallen_leaf(&mut c, dice.in_disc() * vec2(100.0, 62.0) * dice.range(0.4, 1.0), dice);
    }
    c.finish()
}

fn fallen_leaf(c: &mut Canvas, at: Vec2, dice: &mut Dice) {
    let ink = AMBER.ink(dice.range(0.3, 0.8)).tilt(dice.in_disc() * 0.5);
    c.paint(leaf(at, dice.direction() * vec2(8.0, 5.5), 3.6), ink);
}

/// Blades that hide the foot of something `reach` wide on each side.
pub(super) fn grass_fringe(c: &mut Canvas, reach: f32, dice: &mut Dice) {
    for _ in 0..(reach * 0.8) as u32 {
        let (root, lean) = (vec2(dice.spread(reach), dice.range(-4.0, 0.0)), dice.spread(6.0));
        let ink = GRASS.ink(dice.range(0.35, 0.6)).fade(0.3).tilt((lean * 0.1, 0.0));
        c.paint(blade(root, lean, dice.range(6.0, 15.0), 1.3), ink);
    }
}

/// Long grass, with flowers if they have a colour.
pub fn tuft(seed: u64, flowers: Option<&'static Ramp>) -> Painting {
    let (mut c, dice) = (Canvas::standing(60, 44), &mut Dice::new(seed));
    for index in 0..20 {
        let lean = dice.spread(17.0);
        let ink = GRASS.ink(0.34 + index as f32 * 0.014).fade(0.45).tilt((lean * 0.05, 0.0));
        let root = vec2(lean * 0.5, dice.range(-3.0, 0.0));
        c.paint(blade(root, lean, dice.range(16.0, 32.0) - lean.abs() * 0.5, 1.6), ink);
    }
    for ramp in flowers.into_iter().cycle().take(5) {
        let head = vec2(dice.spread(17.0), dice.range(-37.0, -20.0));
        c.paint(blade(vec2(head.x * 0.4, 0.0), head.x * 0.6, -head.y, 0.9), GRASS.ink(0.5));
        for petal in 0..5 {
            let out = Vec2::from_angle(petal as f32 * 1.257);
            c.paint(disc(head + out * vec2(2.5, 2.0), 1.7), ramp.ink(0.85).tilt(out * 0.4));
        }
        c.paint(disc(head, 1.3), AMBER.ink(0.85));
    }
    c.finish()
}

pub fn fern(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::standing(110, 64), &mut Dice::new(seed));
    for side in [0.1, -0.35, 0.45, -0.75, 0.8, -1.0, 1.0, -0.45, 0.4_f32].into_iter().enumerate() {
        let (front, side) = (side.0 as f32 / 8.0, side.1 + dice.spread(0.1));
        let tip = vec2(side * 44.0, -54.0 + front * 40.0 + dice.spread(4.0));
        let frond =
            [vec2(0.0, -2.0), vec2(side * 16.0, tip.y - 20.0 * side.abs() - front * 8.0), tip];
        let tone = 0.42 + front * 0.24;
        for step in 2..14 {
            let t = step as f32 / 14.0;
            let heading = (along(frond, t + 0.05) - along(frond, t)).normalize();
            for turn in [-1.1, 1.1] {
                let out = Vec2::from_angle(turn).rotate(heading);
                let ink = LEAF.ink(tone + t * 0.12).tilt(out * 0.5);
                c.paint(leaf(along(frond, t), out * (12.0 - 9.5 * t), 2.5), ink);
            }
        }
        c.paint(limb(frond, 0.8, 0.4), LEAF.ink(tone + 0.2));
    }
    c.finish()
}

/// A clump of toadstools, whose caps show this share of their colour in the dark.
pub fn mushrooms(caps: &'static Ramp, emits: f32) -> Painting {
    let (mut c, dice) = (Canvas::standing(70, 52), &mut Dice::new(5));
    for (x, lean, scale) in
        [(2.0, 6.0, 1.25), (-12.0, -14.0, 0.85), (16.0, 18.0, 0.62), (-3.0, -4.0, 0.45)]
    {
        c.posed((x, -1.0), lean, scale, |c| {
            let stem = BONE.ink(0.65).round(2.0).emits(emits * 0.35);
            c.paint("M-3.5 0Q-1 -10 -2 -22H2Q2 -10 3.5 0Z", stem.outlined());
            c.paint(oval((0.0, -21.0), 11.0, 3.0), caps.ink(0.95).emits(emits));
            let cap = caps.ink(0.55).round(4.0).fade(0.2).emits(emits);
            c.paint("M-13 -21C-12 -37 12 -37 13 -21Q0 -25 -13 -21Z", cap);
            for spot in [(-6.0, -27.0), (0.5, -30.0), (6.5, -26.5), (0.0, -25.5)] {
                c.paint(oval(spot, 1.7, 1.2), BONE.ink(1.0).emits(emits).inlay());
            }
        });
    }
    grass_fringe(&mut c, 18.0, dice);
    c.finish()
}

/// A mossy boulder about 30 in radius and 40 high.
pub fn boulder(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::standing(104, 66), &mut Dice::new(seed));
    for (center, radii) in [
        (vec2(-3.0, -29.0), vec2(34.0, 27.0)),
        (vec2(29.0, -13.0), vec2(16.0, 12.0)),
        (vec2(-32.0, -8.0), vec2(10.0, 7.0)),
    ] {
        let rock = STONE.ink(0.5).round(radii.y * 0.4).grain(0.1).shadow(0.5).outlined();
        c.paint(lump(center, radii, 8, dice), rock);
        for _ in 0..5 {
            let out = dice.direction() * 0.5;
            let facet = STONE.ink(0.55).tilt(out * 0.9).grain(0.08).inlay().opacity(0.8);
            c.paint(lump(center + out * radii, radii * 0.45, 5, dice), facet);
        }
        moss(&mut c, center - radii * vec2(0.2, 0.65), radii * vec2(0.7, 0.35), dice);
    }
    grass_fringe(&mut c, 40.0, dice);
    c.finish()
}

/// Dabs of moss over what is already painted.
pub(super) fn moss(c: &mut Canvas, center: Vec2, radii: Vec2, dice: &mut Dice) {
    for _ in 0..(radii.element_product() / 2.5) as u32 {
        let at = center + dice.in_disc() * radii * dice.range(0.5, 1.2);
        c.paint(disc(at, dice.range(0.9, 2.5)), GRASS.ink(dice.range(0.32, 0.58)).inlay());
    }
}
