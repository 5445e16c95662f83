//! Trees and bushes.

use gloaming_scene::glam::{FloatExt, Vec2, vec2};

use super::{Canvas, Dice, Painting, palette::*, plants::grass_fringe, shape::*};

/// A broad tree with a trunk about 19 in radius.
pub fn oak(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::standing(340, 390), &mut Dice::new(seed));
    let (lean, crown) = (dice.spread(16.0), vec2(0.0, -272.0));
    for _ in 0..9 {
        let at = crown + vec2(0.0, 16.0) + dice.direction() * vec2(104.0, 52.0);
        foliage(&mut c, at, 38.0, &LEAF, 0.2, dice);
    }
    let fork = vec2(lean, -150.0);
    for (side, rise) in [(-1.0, 22.0), (1.0, 4.0)] {
        let from = vec2(-lean * 0.2, fork.y + rise + dice.spread(8.0));
        bough(&mut c, from, vec2(side * 52.0, -44.0), 11.0, 2, dice);
    }
    trunk(&mut c, [vec2(0.0, -8.0), vec2(-lean, -90.0), fork - vec2(0.0, 95.0)], 19.0, dice);
    let knot = vec2(dice.spread(4.0), dice.range(-100.0, -70.0));
    c.paint(oval(knot, 7.0, 11.0), BARK.ink(0.6).round(3.0).shadow(0.5).inlay());
    c.paint(oval(knot, 3.6, 7.0), BARK.ink(0.0).inlay());
    // From the rim inwards, so that the middle of the crown is nearest.
    for (count, ring) in [(13, 1.0), (9, 0.62), (3, 0.22)] {
        for step in 0..count {
            let angle = (step as f32 + dice.spread(0.3)) * std::f32::consts::TAU / count as f32;
            let out = Vec2::from_angle(angle) * ring * dice.range(0.88, 1.05);
            let at = crown + out * vec2(116.0, if out.y > 0.0 { 44.0 } else { 72.0 });
            foliage(&mut c, at, dice.range(30.0, 41.0), &LEAF, 0.5 - out.y * 0.13, dice);
        }
    }
    grass_fringe(&mut c, 42.0, dice);
    c.finish()
}

/// A slim white tree in autumn leaf, with a trunk about 8 in radius.
pub fn birch(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::standing(200, 350), &mut Dice::new(seed));
    let lean = dice.spread(20.0);
    let stem = [vec2(0.0, -3.0), vec2(-lean, -130.0), vec2(lean * 0.6, -290.0)];
    let mut tips = vec![stem[2]];
    for step in 0..8 {
        let (t, side) = (0.5 + step as f32 * 0.055, if step % 2 == 0 { 1.0 } else { -1.0 });
        let from = along(stem, t);
        let reach = vec2(side * dice.range(42.0, 60.0) * (1.55 - t), dice.range(-52.0, -38.0));
        foliage(&mut c, from + reach * vec2(0.5, 1.2), 23.0, &AMBER, 0.3, dice);
        let branch = [from, from + reach * vec2(0.7, 0.35), from + reach];
        c.paint(limb(branch, 2.8, 1.0), BONE.ink(0.45).round(2.0).outlined());
        tips.push(from + reach);
    }
    let width = |t: f32| 8.0.lerp(2.5, t) + 6.0 * (-t * 26.0).exp();
    c.paint(
        ribbon(stem, width),
        BONE.ink(0.66).round(6.0).grain(0.1).grain_size(1.5, 0.3).outlined(),
    );
    for _ in 0..34 {
        let t = dice.range(0.0, 0.9).powf(1.3);
        let at = along(stem, t) + vec2(dice.spread(width(t) * 0.8), 0.0);
        let half = vec2(dice.range(2.5, 6.0), 0.0);
        let scar = streak([at - half, at + vec2(0.0, 1.5), at + half], dice.range(0.5, 1.7));
        c.paint(scar, STONE.ink(0.12).inlay());
    }
    c.paint(oval((0.0, 0.0), 18.0, 16.0), BARK.ink(0.3).grain(0.2).soft(8.0).inlay());
    tips.extend([0.74, 0.86].map(|t| along(stem, t) + vec2(dice.spread(14.0), 0.0)));
    for tip in tips {
        foliage(&mut c, tip, dice.range(19.0, 26.0), &AMBER, dice.range(0.55, 0.7), dice);
    }
    grass_fringe(&mut c, 20.0, dice);
    c.finish()
}

/// A tall conifer with a trunk about 11 in radius.
pub fn fir(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::standing(230, 400), &mut Dice::new(seed));
    trunk(&mut c, [vec2(0.0, -6.0), vec2(dice.spread(6.0), -90.0), vec2(0.0, -200.0)], 11.0, dice);
    for tier in 0..10 {
        let t = tier as f32 / 9.0;
        let (top, spread) = (vec2(dice.spread(3.0), (-172.0).lerp(-392.0, t)), 98.0.lerp(16.0, t));
        let hang = 66.0.lerp(36.0, t);
        let skirt =
            [top, top + vec2(-spread * 0.75, hang * 0.85), top + vec2(spread * 0.75, hang * 0.85)];
        c.paint(polygon(skirt), FIR.ink(0.08).round(14.0).shadow(0.7));
        for side in [-1.0, 1.0, -0.72, 0.72, -0.42, 0.42, -0.14, 0.14_f32] {
            let side = side + dice.spread(0.08);
            let reach = vec2(side * spread, hang * (1.12 - 0.34 * side * side) + dice.spread(5.0));
            let bough = [top, top + reach * vec2(0.4, 0.78), top + reach];
            let (tone, tilt) = (0.36 + t * 0.14 + dice.spread(0.06), vec2(side * 0.8, -0.2));
            c.paint(streak(bough, 4.0 + spread * 0.06), FIR.ink(tone - 0.14).tilt(tilt));
            let sprigs = 4 + (spread / 11.0) as u32;
            for step in 0..sprigs * 2 {
                let t = 0.95 - (step / 2) as f32 / sprigs as f32 * 0.7;
                let heading = (along(bough, t + 0.05) - along(bough, t)).normalize();
                let out =
                    Vec2::from_angle(if step % 2 == 0 { 0.55 } else { -0.55 }).rotate(heading);
                let ink =
                    FIR.ink(tone + (t - 0.55) * 0.5 + dice.spread(0.07)).tilt(tilt + out * 0.3);
                c.paint(
                    leaf(along(bough, t), (out + Vec2::Y * 0.3) * dice.range(9.0, 14.0), 3.6),
                    ink,
                );
            }
        }
    }
    grass_fringe(&mut c, 28.0, dice);
    c.finish()
}

/// A dead tree with a trunk about 12 in radius.
pub fn snag(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::standing(240, 270), &mut Dice::new(seed));
    let stem = [vec2(0.0, -6.0), vec2(-14.0, -60.0), vec2(4.0, -120.0)];
    bough(&mut c, along(stem, 0.65), vec2(-38.0, -30.0), 6.0, 2, dice);
    bough(&mut c, along(stem, 0.88), vec2(38.0, -26.0), 6.5, 2, dice);
    trunk(&mut c, stem, 12.0, dice);
    bough(&mut c, along(stem, 0.98), vec2(4.0, -44.0), 8.4, 3, dice);
    grass_fringe(&mut c, 30.0, dice);
    c.finish()
}

/// A crooked branch that forks `forks` more times.
fn bough(c: &mut Canvas, from: Vec2, reach: Vec2, width: f32, forks: u32, dice: &mut Dice) {
    let curve = [from, from + reach * 0.5 + reach.perp() * dice.spread(0.3), from + reach];
    let tip = if forks == 0 { 0.4 } else { width * 0.62 };
    for turn in [-0.5, 0.45].into_iter().filter(|_| forks > 0) {
        let onwards = Vec2::from_angle(turn + dice.spread(0.2)).rotate(reach - Vec2::Y * 6.0);
        let joint = along(curve, 0.93);
        bough(c, joint, onwards * dice.range(0.55, 0.8), tip * 0.9, forks - 1, dice);
    }
    let bark = BARK.ink(0.48).grain(0.16).grain_size(0.5, 1.0).round(width * 0.7);
    c.paint(limb(curve, width, tip), bark);
}

/// A low shrub with berries.
pub fn bush(seed: u64) -> Painting {
    let (mut c, dice) = (Canvas::standing(130, 84), &mut Dice::new(seed));
    for (x, y, radius) in [
        (-8.0, -48.0, 22.0),
        (18.0, -42.0, 20.0),
        (-32.0, -26.0, 19.0),
        (34.0, -24.0, 18.0),
        (0.0, -25.0, 22.0),
    ] {
        foliage(&mut c, vec2(x, y) + dice.in_disc() * 4.0, radius, &LEAF, 0.52, dice);
    }
    for _ in 0..12 {
        let at = vec2(0.0, -32.0) + dice.in_disc() * vec2(42.0, 20.0);
        c.paint(disc(at, 2.0), RED.ink(0.7).round(2.0).shadow(0.5));
    }
    grass_fringe(&mut c, 44.0, dice);
    c.finish()
}

/// Rough bark on a stem that spreads into mossy roots.
pub(super) fn trunk(c: &mut Canvas, stem: [Vec2; 3], radius: f32, dice: &mut Dice) {
    let bark = BARK.ink(0.55).grain(0.16).grain_size(0.4, 2.5);
    let root = |c: &mut Canvas, side: f32, low: f32, dice: &mut Dice| {
        let toe = vec2(side * radius * dice.range(2.2, 2.8), low);
        let root = [vec2(side * radius * 0.4, -radius * 2.8), vec2(toe.x * 0.35, low - 5.0), toe];
        c.paint(
            ribbon(root, |t| radius * 0.5 * (t * 5.0).min(1.08 - t)),
            bark.round(5.0).shadow(0.4),
        );
    };
    root(c, -1.0, -8.0, dice);
    root(c, 1.0, -9.0, dice);
    let width = |t: f32| radius * (1.0 - 0.3 * t + 0.5 * (-t * 9.0).exp());
    c.paint(ribbon(stem, width), bark.round(radius * 0.8).fade(-0.15).outlined());
    for _ in 0..(radius * 4.0) as u32 {
        let (start, across) = (dice.range(0.0, 0.8), dice.spread(0.85));
        let furrow = [0.0, 0.1, 0.2].map(|step| {
            along(stem, start + step) + Vec2::X * (across * width(start + step) + dice.spread(2.0))
        });
        let ridge = BARK.ink(dice.range(0.5, 0.7)).round(2.0).depth(0.8).shadow(0.3);
        let ink = if dice.chance(0.45) { BARK.ink(0.2).round(1.0).depth(-1.0) } else { ridge };
        c.paint(streak(furrow, dice.range(0.8, 2.0)), ink.inlay());
    }
    root(c, -0.55, -2.0, dice);
    root(c, 0.5, -1.0, dice);
    for _ in 0..70 {
        let at =
            vec2(-radius * 0.7, -16.0) + dice.in_disc() * vec2(radius, 30.0) * dice.range(0.3, 1.2);
        c.paint(disc(at, dice.range(1.0, 2.6)), GRASS.ink(dice.range(0.35, 0.65)).inlay());
    }
}

/// A dome of leaves, each of which faces out from it.
pub(super) fn foliage(
    c: &mut Canvas,
    center: Vec2,
    radius: f32,
    ramp: &'static Ramp,
    tone: f32,
    dice: &mut Dice,
) {
    let radii = vec2(radius, radius * 0.74);
    let core = ramp.ink(tone - 0.24).round(radius * 0.3).shadow(0.5);
    c.paint(lump(center, radii * 0.92, 11, dice), core);
    let mut places: Vec<Vec2> =
        (0..(radius * radius / 12.0) as u32).map(|_| dice.in_disc()).collect();
    places.sort_by(|a, b| b.y.total_cmp(&a.y));
    for out in places {
        let heading = (out * vec2(1.0, 0.7) + vec2(0.0, 0.45) + dice.in_disc() * 0.45).normalize();
        let length = dice.range(0.8, 1.2) * (6.0 + radius * 0.17);
        let ink = ramp.ink(tone - out.y * 0.1 + dice.spread(0.08)).fade(0.1);
        let base = center + out * radii - heading * length * 0.4;
        c.paint(
            leaf(base, heading * length, length * 0.55),
            ink.tilt(out * 0.9 + dice.in_disc() * 0.3),
        );
    }
}
