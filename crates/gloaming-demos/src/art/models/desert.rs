//! The land, and what grows on it.

use gloaming_scene::{
    Image,
    glam::{FloatExt, UVec2, Vec2, Vec3, uvec2, vec2, vec3},
    turn,
    world::Edge,
};

use super::{
    kit::{Finish::*, Kit, Ring, compass},
    textures::{grey, ramp},
};
use crate::art::{Dice, noise, palette::*};

/// The size of the height map in units, and the heights of its black and its white.
const SIZE: Vec2 = vec2(2700.0, 1800.0);
const RANGE: [f32; 2] = [-32.0, 138.0];
const CELLS: UVec2 = uvec2(100, 72);
/// Where the middle of the height map lies.
const MIDDLE: Vec2 = vec2(0.0, 300.0);

pub fn height_map() -> Image {
    Image::from_fn(CELLS.x + 1, CELLS.y + 1, |x, y| {
        let at = (uvec2(x, CELLS.y - y).as_vec2() / CELLS.as_vec2() - 0.5) * SIZE + MIDDLE;
        grey(f32::inverse_lerp(RANGE[0], RANGE[1], height(at)))
    })
}

/// A level camp with a lake and a creek, among dunes that grow with the distance.
fn height(at: Vec2) -> f32 {
    let away = ramp(430.0, 1000.0, ((at - vec2(0.0, -40.0)) * vec2(0.85, 1.0)).length());
    let crests = (at.dot(vec2(0.006, 0.0105)) + noise(at * 0.03) * 2.2).sin();
    let dunes = (1.0 - (crests * crests + 0.02).sqrt()) * (0.75 + 0.35 * noise(at * 0.04 + 90.0));
    let land =
        away * (8.0 + 78.0 * dunes) + 48.0 * ramp(600.0, 1200.0, at.y) + 1.5 * noise(at * 0.2);
    let lake =
        (((at - vec2(165.0, -115.0)) / vec2(1.45, 1.0)).length() - 92.0) + 12.0 * noise(at * 0.12);
    let creek = [vec2(160.0, -60.0), vec2(150.0, 70.0), vec2(175.0, 190.0), vec2(250.0, 270.0)];
    let creek = creek
        .windows(2)
        .map(|ends| Edge { a: ends[0], b: ends[1] }.step_to(at).length())
        .fold(f32::MAX, f32::min);
    let shore = lake.min(creek - 40.0);
    land.lerp(-20.0, ramp(26.0, -42.0, shore))
}

pub fn palm() -> Kit {
    let spine = |share: f32| vec3(16.0 * share * share, 0.0, 78.0 * share - 3.0);
    Kit::build(|k| {
        for joint in 0..8 {
            let [low, high] = [joint, joint + 1].map(|at| spine(at as f32 / 8.0));
            let radius = 3.0 - joint as f32 * 0.16;
            k.with(Matt, BARK.color(0.66 + 0.08 * (joint % 2) as f32));
            k.lathe(
                low,
                high - low,
                6,
                &[(radius * 0.85, 0.0), (radius * 1.1, low.distance(high) + 0.4)],
            );
        }
        let mut dice = Dice::new(4);
        for at in 0..11 {
            let (lift, degrees) = ([30.0, 8.0, 19.0][at % 3] + dice.spread(3.0), at as f32 * 98.0);
            k.with(Matt, ORCHARD.color(0.36 + lift / 110.0));
            k.turned(spine(1.0), Vec3::Z, degrees, |k| frond(k, lift));
        }
    })
}

fn frond(k: &mut Kit, lift: f32) {
    const LEAVES: u32 = 6;
    let rib = |t: f32| vec3((38.0 - lift * 0.2) * t, 0.0, lift * 1.3 * t - 27.0 * t * t);
    k.both_sides(|k| {
        k.sheet((0..LEAVES).map(|at| {
            let [from, to] = [at, at + 1].map(|at| at as f32 / LEAVES as f32);
            let width = 8.5 * (0.5 + from * 2.6).sin();
            [rib(from), rib(to), rib(to + 0.05) + vec3(0.0, width, -width * 0.5)]
        }));
    });
}

pub fn rocks() -> Kit {
    let mut dice = Dice::new(11);
    Kit::build(|k| {
        for (x, y, size) in [(0.0, 0.0, 12.0), (13.0, -6.0, 7.0), (-11.0, -8.0, 4.5)] {
            let mut ring = |(wide, z): (f32, f32)| -> Ring {
                let corner =
                    |way: Vec2| (way * wide * dice.range(0.8, 1.15)).extend(z + dice.spread(0.1));
                compass(6).map(corner).map(|at| at * size + vec3(x, y, 0.0)).collect()
            };
            let rings = [(0.9, -0.4), (1.0, 0.3), (0.55, 0.9)].map(&mut ring);
            k.with(Matt, EARTH.color(0.5 + size / 90.0)).angular(&rings);
        }
    })
}

pub fn reeds() -> Kit {
    let mut dice = Dice::new(2);
    Kit::build(|k| {
        for _ in 0..22 {
            let (foot, lean) = (dice.in_disc() * 7.0, dice.in_disc() * 5.0);
            let side = dice.direction().extend(0.0) * 0.9;
            let tip = (foot * 1.6 + lean).extend(dice.range(10.0, 20.0));
            k.with(Matt, MEADOW.color(dice.range(0.4, 0.8)));
            k.sheet([[foot.extend(-2.0) - side, foot.extend(-2.0) + side, tip]]);
        }
    })
}

/// A ring of stones, and the logs in it.
pub fn hearth() -> Kit {
    Kit::build(|k| {
        k.with(Matt, ASHLAR.color(0.45)).around(Vec3::Z, 9, |k| {
            let stone = [(2.8, -1.0), (3.0, 1.2), (1.6, 2.8), (0.0, 3.0)];
            k.lathe(vec3(9.0, 0.0, 0.0), vec3(0.15, 0.1, 1.0), 5, &stone);
        });
        k.with(Matt, BARK.color(0.25)).around(Vec3::Z, 5, |k| {
            k.rod(vec3(6.5, 0.0, 0.5), (turn(120.0) * 1.2).extend(7.0), 1.1);
        });
    })
}
