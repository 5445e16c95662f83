//! The tank, and what lies about the camp. About twelve units make a metre.

use gloaming_scene::{
    Color,
    glam::{Vec2, Vec3, vec3},
};

use super::kit::{Finish::*, Kit, Ring, compass, level};
use crate::art::palette::*;

/// A track, seen from the side.
const TRACK: [(f32, f32); 8] = [
    (-25.0, 0.0),
    (25.0, 0.0),
    (35.0, 8.0),
    (36.5, 12.0),
    (33.0, 15.0),
    (-33.0, 15.0),
    (-36.0, 12.0),
    (-34.5, 8.0),
];

pub fn tank() -> Kit {
    Kit::vehicle(|k| {
        k.both_sides(|k| {
            running_gear(k);
            k.with(Glass, GOLD.color(0.95)).rod(
                vec3(31.0, 15.0, 20.0),
                vec3(34.0, 15.0, 20.0),
                1.7,
            );
            k.with(Paint, OLIVE.color(0.3)).rod(
                vec3(-39.0, 2.0, 21.0),
                vec3(-39.0, 16.0, 21.0),
                3.8,
            );
            k.block(vec3(-10.0, 20.0, 19.5), vec3(20.0, 5.0, 4.0));
        });
        k.with(Skin, Color::WHITE)
            .angular(&[level(-29.0..27.0, 13.0, 4.5), level(-36.0..38.0, 13.0, 15.5)]);
        k.angular(&[level(-37.0..39.0, 23.0, 15.6), level(-37.0..37.0, 23.0, 17.4)]);
        k.angular(&[level(-36.0..36.0, 18.0, 17.4), level(-33.0..19.0, 16.0, 24.0)]);
        for x in [-30.0, -27.0, -24.0] {
            k.with(Matt, IRON.color(0.2)).block(vec3(x, 0.0, 24.2), vec3(1.6, 22.0, 0.8));
        }
        k.turned(vec3(-1.0, 0.0, 24.0), Vec3::Z, 14.0, turret);
    })
}

fn running_gear(k: &mut Kit) {
    k.with(Matt, IRON.color(0.12)).prism(&TRACK, [13.0, 21.0]);
    k.with(Matt, IRON.color(0.35));
    for (at, &from) in TRACK.iter().enumerate().filter(|side| side.0 != 4) {
        let (from, to) = (Vec2::from(from), Vec2::from(TRACK[(at + 1) % TRACK.len()]));
        let out = -(to - from).normalize().perp() * 0.7;
        let outline = [from - out, to - out, to + out, from + out].map(|it| (it.x, it.y));
        k.prism(&outline, [12.6, 22.8]);
    }
    let road = [-22.0, -11.0, 0.0, 11.0, 22.0].map(|x| (x, 5.9, 5.1));
    for (x, z, radius) in road.into_iter().chain([(31.5, 10.8, 3.5), (-31.5, 10.8, 3.5)]) {
        let dish =
            [(radius, 0.0), (radius, 1.4), (radius * 0.4, 0.8), (radius * 0.3, 1.8), (0.0, 1.8)];
        k.with(Paint, OLIVE.color(0.55)).lathe(vec3(x, 21.0, z), Vec3::Y, 10, &dish);
    }
}

fn turret(k: &mut Kit) {
    const PLAN: [(f32, f32); 4] = [(16.0, 6.0), (8.0, 14.0), (-9.0, 14.0), (-20.0, 9.0)];
    let ring = |size: f32, z: f32| -> Ring {
        let right = PLAN.iter().rev().map(|&(x, y)| (x, -y));
        PLAN.into_iter().chain(right).map(|(x, y)| vec3(x * size, y * size, z)).collect()
    };
    k.with(Skin, Color::WHITE).angular(&[ring(0.82, 0.0), ring(1.0, 3.0), ring(0.78, 11.0)]);
    k.rod(vec3(14.0, -5.0, 6.0), vec3(14.0, 5.0, 6.0), 3.8);
    let barrel = [
        (2.8, 0.0),
        (2.4, 9.0),
        (1.6, 9.0),
        (1.3, 39.0),
        (2.2, 39.0),
        (2.2, 45.0),
        (1.0, 45.0),
        (0.0, 41.0),
    ];
    k.lathe(vec3(14.0, 0.0, 6.0), vec3(1.0, 0.0, 0.09), 10, &barrel);
    k.lathe(vec3(-5.0, 4.5, 11.0), Vec3::Z, 10, &[(4.8, 0.0), (4.6, 2.6), (3.0, 3.8), (0.0, 4.2)]);
    k.with(Metal, IRON.color(0.25)).rod(vec3(-2.0, 4.5, 16.2), vec3(11.0, 4.5, 17.2), 0.6);
    k.block(vec3(-0.5, 4.5, 15.8), vec3(5.0, 1.6, 2.0));
    k.rod(vec3(-12.0, -6.0, 10.0), vec3(-16.0, -6.0, 34.0), 0.3);
    k.with(Paint, OLIVE.color(0.35)).block(vec3(-20.5, 0.0, 6.0), vec3(5.0, 15.0, 5.0));
}

pub fn field_gun() -> Kit {
    Kit::vehicle(|k| {
        k.both_sides(|k| {
            let tyre = [(6.6, 0.0), (9.0, 0.0), (9.0, 2.4), (6.6, 2.4), (6.6, 0.0)];
            k.with(Matt, IRON.color(0.15)).lathe(vec3(0.0, 12.0, 9.0), Vec3::Y, 16, &tyre);
            k.with(Skin, Color::WHITE).turned(vec3(0.0, 13.2, 9.0), Vec3::Y, 0.0, |k| {
                k.around(Vec3::Y, 5, |k| k.beam(Vec3::X * -7.0, Vec3::X * 7.0, 0.9));
            });
            k.beam(vec3(-1.0, 4.0, 9.0), vec3(-34.0, 13.0, 1.0), 2.6);
            k.block(vec3(-35.0, 13.2, 1.0), vec3(1.2, 6.0, 5.0));
            k.prism(&[(5.0, 6.0), (6.0, 6.0), (2.0, 25.0), (1.0, 25.0)], [2.4, 11.6]);
        });
        k.rod(vec3(0.0, -15.4, 9.0), vec3(0.0, 15.4, 9.0), 1.6);
        k.block(vec3(-1.0, 0.0, 12.0), vec3(7.0, 6.0, 6.0));
        k.turned(vec3(0.0, 0.0, 16.5), Vec3::Y, -22.0, |k| {
            let barrel = [
                (0.0, -11.0),
                (2.6, -11.0),
                (2.6, -4.0),
                (2.0, -4.0),
                (1.3, 34.0),
                (2.0, 34.0),
                (2.0, 38.0),
                (1.0, 38.0),
                (0.0, 34.0),
            ];
            k.lathe(Vec3::ZERO, Vec3::X, 12, &barrel);
            k.rod(vec3(-6.0, 0.0, -3.0), vec3(16.0, 0.0, -3.0), 1.5);
        });
    })
}

/// Three, stacked by their muzzles.
pub fn rifles() -> Kit {
    Kit::build(|k| {
        k.around(Vec3::Z, 3, |k| {
            k.turned(vec3(-6.0, 0.7, 0.3), Vec3::Y, -70.0, |k| {
                k.with(Paint, BARK.color(0.6));
                k.prism(&[(0.0, -1.6), (6.5, -0.3), (6.5, 0.7), (0.0, 0.9)], [-0.5, 0.5]);
                k.prism(&[(6.5, -0.5), (16.0, 0.0), (16.0, 0.8), (6.5, 0.8)], [-0.5, 0.5]);
                k.with(Skin, Color::WHITE).rod(vec3(7.0, 0.0, 0.9), vec3(21.5, 0.0, 0.7), 0.35);
                k.block(vec3(9.0, 0.0, -1.2), vec3(1.4, 0.7, 2.2));
            });
        });
    })
}

pub fn grenade() -> Kit {
    Kit::build(|k| {
        let egg = [(0.0, 0.0), (0.9, 0.15), (1.5, 0.9), (1.7, 2.0), (1.5, 3.1), (0.8, 3.9)];
        k.with(Skin, Color::WHITE).lathe(Vec3::ZERO, Vec3::Z, 10, &egg);
        k.with(Metal, STEEL.color(0.7)).rod(Vec3::Z * 3.8, Vec3::Z * 5.0, 0.6);
        k.beam(vec3(-0.3, 0.0, 5.1), vec3(1.4, 0.0, 4.6), 0.45);
        k.beam(vec3(1.4, 0.0, 4.7), vec3(2.1, 0.0, 1.8), 0.45);
        let pin = [(0.6, 0.0), (0.85, 0.1), (0.6, 0.2), (0.6, 0.0)];
        k.with(Metal, GOLD.color(0.7)).lathe(vec3(-1.3, 0.0, 4.4), Vec3::Y, 8, &pin);
    })
}

/// It stands on its nose.
pub fn bomb() -> Kit {
    Kit::build(|k| {
        let body = [
            (0.0, 0.0),
            (2.6, 0.7),
            (5.2, 3.2),
            (6.9, 7.5),
            (7.4, 13.0),
            (7.2, 20.0),
            (5.6, 27.0),
            (2.4, 35.0),
            (0.0, 38.0),
        ];
        k.with(Skin, Color::WHITE).lathe(Vec3::ZERO, Vec3::Z, 20, &body);
        k.with(Paint, GOLD.color(0.75)).lathe(
            Vec3::ZERO,
            Vec3::Z,
            20,
            &[(7.5, 15.5), (7.42, 18.0)],
        );
        k.with(Paint, IRON.color(0.35)).around(Vec3::Z, 4, |k| {
            k.prism(
                &[(1.0, 27.0), (4.5, 27.0), (8.0, 34.0), (8.0, 42.0), (1.0, 40.0)],
                [-0.25, 0.25],
            );
        });
        let band = [(7.8, 38.5), (8.3, 38.5), (8.3, 42.0), (7.8, 42.0), (7.8, 38.5)];
        k.lathe(Vec3::ZERO, Vec3::Z, 16, &band);
    })
}

/// A curved wall that faces south.
pub fn sandbags() -> Kit {
    let bag = |z: f32| -> Vec<Ring> {
        let ring = |(x, size): (f32, f32)| {
            compass(6).map(|it| vec3(x, it.x * 3.6 * size - 30.0, z + it.y * 2.5 * size)).collect()
        };
        [(-5.8, 0.5), (-3.8, 1.0), (3.8, 1.0), (5.8, 0.5)].map(ring).into()
    };
    Kit::build(|k| {
        for (row, count) in [(0.0, 7), (1.0, 6), (2.0, 5)] {
            for at in 0..count {
                let (degrees, tone) = ((at as f32 + row / 2.0 - 3.0) * 20.5, (at * 7 + count) % 4);
                k.with(Matt, OLIVE.color(0.7 + tone as f32 * 0.06));
                k.turned(Vec3::ZERO, Vec3::Z, degrees, |k| k.rounded(&bag(1.6 + row * 3.7)));
            }
        }
    })
}
