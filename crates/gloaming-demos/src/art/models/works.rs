//! What has been built in the desert.

use gloaming_scene::{
    Color,
    glam::{Vec3, vec3},
    turn,
};

use super::kit::{Finish::*, Kit, level};
use crate::art::palette::*;

/// A rail on posts, round the edge of a disc.
fn railing(k: &mut Kit, radius: f32, z: f32, posts: u32) {
    let next = turn(360.0 / posts as f32) * radius;
    k.around(Vec3::Z, posts, |k| {
        k.beam(vec3(radius, 0.0, z), vec3(radius, 0.0, z + 9.0), 0.8);
        k.beam(vec3(radius, 0.0, z + 9.0), next.extend(z + 9.0), 0.8);
    });
}

pub fn water_tower() -> Kit {
    Kit::build(|k| {
        let leg = |z: f32, side: f32| vec3(1.0, side, 0.0) * (27.0 - z * 0.1) + Vec3::Z * z;
        k.around(Vec3::Z, 4, |k| {
            k.with(Matt, ASHLAR.color(0.7)).block(leg(0.0, 1.0), vec3(8.0, 8.0, 8.0));
            k.with(Paint, CLAY.color(0.38)).beam(leg(0.0, 1.0), leg(104.0, 1.0), 3.0);
            for (low, high) in [(5.0, 38.0), (38.0, 70.0), (70.0, 100.0)] {
                k.beam(leg(high, 1.0), leg(high, -1.0), 1.8);
                k.beam(leg(low, 1.0), leg(high, -1.0), 1.0);
                k.beam(leg(low, -1.0), leg(high, 1.0), 1.0);
            }
        });
        k.lathe(
            Vec3::ZERO,
            Vec3::Z,
            16,
            &[(0.0, 102.0), (35.0, 102.0), (35.0, 104.0), (0.0, 104.0)],
        );
        railing(k, 34.0, 104.0, 16);
        k.with(Metal, IRON.color(0.45)).rod(Vec3::ZERO, Vec3::Z * 102.0, 3.0);
        k.with(Skin, Color::WHITE).lathe(
            Vec3::Z * 104.0,
            Vec3::Z,
            32,
            &[(28.0, 0.0), (28.0, 44.0)],
        );
        let roof = [(27.0, 44.0), (31.0, 43.0), (2.0, 61.0), (2.0, 64.0), (0.0, 67.0)];
        k.lathe(Vec3::Z * 104.0, Vec3::Z, 32, &roof);
        for z in [116.0, 134.0] {
            k.with(Metal, IRON.color(0.4)).lathe(
                Vec3::Z * z,
                Vec3::Z,
                32,
                &[(28.4, 0.0), (28.4, 1.4)],
            );
        }
    })
}

/// Its stair, rail and pipes stand clear of its wall, and throw their shadows on it.
pub fn oil_tank() -> Kit {
    const RADIUS: f32 = 52.0;
    const HEIGHT: f32 = 70.0;
    const STEPS: u32 = 22;
    Kit::build(|k| {
        let bands = [
            (0.0, 44.0, BONE.color(0.85)),
            (44.0, 56.0, RED.color(0.55)),
            (56.0, HEIGHT, BONE.color(0.85)),
        ];
        for (low, high, color) in bands {
            k.with(Paint, color).lathe(Vec3::ZERO, Vec3::Z, 36, &[(RADIUS, low), (RADIUS, high)]);
        }
        let roof =
            [(RADIUS, -1.5), (RADIUS + 2.0, -1.5), (RADIUS + 2.0, 0.0), (30.0, 7.0), (0.0, 10.0)];
        k.lathe(Vec3::Z * HEIGHT, Vec3::Z, 36, &roof);
        k.with(Matt, ASHLAR.color(0.65)).lathe(
            Vec3::ZERO,
            Vec3::Z,
            24,
            &[(57.0, -6.0), (57.0, 3.0), (50.0, 3.0)],
        );
        k.with(Paint, IRON.color(0.4));
        railing(k, RADIUS, HEIGHT, 18);
        k.rod(vec3(10.0, 0.0, 76.0), vec3(10.0, 0.0, 88.0), 4.0);
        let stair = |step: u32, out: f32, up: f32| {
            let share = step as f32 / STEPS as f32;
            (turn(205.0 + share * 110.0) * (RADIUS + out)).extend(share * HEIGHT + up)
        };
        for step in 1..=STEPS {
            k.with(Paint, IRON.color(0.4)).beam(stair(step, 0.0, 0.0), stair(step, 10.0, 0.0), 2.2);
            if step % 2 == 0 {
                k.with(Paint, GOLD.color(0.65)).beam(
                    stair(step, 10.0, 0.0),
                    stair(step, 10.0, 10.0),
                    0.9,
                );
                k.beam(stair(step - 2, 10.0, 10.0), stair(step, 10.0, 10.0), 1.1);
            }
        }
        k.with(Metal, STEEL.color(0.6)).turned(Vec3::ZERO, Vec3::Z, 295.0, |k| {
            k.rod(vec3(50.0, 0.0, 24.0), vec3(70.5, 0.0, 24.0), 2.6);
            k.rod(vec3(68.0, 0.0, 26.0), vec3(68.0, 0.0, -4.0), 2.6);
            k.with(Paint, RED.color(0.6)).rod(vec3(71.0, 0.0, 14.0), vec3(72.5, 0.0, 14.0), 4.5);
        });
    })
}

/// Two posts, 84 apart, and the leaves between them.
pub fn gate() -> Kit {
    Kit::build(|k| {
        k.turned(Vec3::ZERO, Vec3::Z, 90.0, |k| {
            k.both_sides(|k| {
                k.with(Matt, LIME.color(0.62)).block(vec3(0.0, 42.0, 22.0), vec3(14.0, 14.0, 56.0));
                k.turned(vec3(0.0, 42.0, 50.0), Vec3::Z, 0.0, |k| {
                    let cap = [(8.5, 0.0), (8.5, 3.0), (1.5, 7.0)];
                    k.with(Matt, LIME.color(0.8))
                        .angular(&cap.map(|(half, z)| level(-half..half, half, z)));
                    k.with(Metal, STEEL.color(0.8)).rod(Vec3::Z * 6.0, Vec3::Z * 58.0, 0.8);
                    k.with(Metal, GOLD.color(0.75)).lathe(
                        Vec3::Z * 57.5,
                        Vec3::Z,
                        8,
                        &[(0.0, 0.0), (1.7, 1.5), (0.0, 3.6)],
                    );
                });
                k.turned(vec3(0.0, 35.0, 0.0), Vec3::Z, 12.0, |k| {
                    k.with(Skin, Color::WHITE).block(vec3(0.0, -17.0, 21.0), vec3(1.4, 33.0, 38.0));
                    k.with(Paint, OLIVE.color(0.2));
                    let corners =
                        [(-1.0, 2.0), (-33.5, 2.0), (-33.5, 40.0), (-1.0, 40.0), (-1.0, 2.0)];
                    for ends in corners.map(|(y, z)| vec3(0.0, y, z)).windows(2) {
                        k.beam(ends[0], ends[1], 2.6);
                    }
                });
            });
        });
    })
}

/// What holds up a bridge's deck, which is 170 by 60, and the beams that join its girders.
pub fn bridge_frame() -> Kit {
    Kit::build(|k| {
        k.with(Paint, CLAY.color(0.3)).block(vec3(0.0, 0.0, -2.2), vec3(170.0, 63.0, 4.0));
        for x in [-56.0, -28.0, 0.0, 28.0, 56.0] {
            k.with(Paint, CLAY.color(0.45)).beam(vec3(x, -31.0, 52.0), vec3(x, 31.0, 52.0), 2.6);
        }
        for x in [-72.0, 72.0] {
            k.with(Matt, ASHLAR.color(0.7)).block(vec3(x, 0.0, -17.0), vec3(22.0, 70.0, 30.0));
        }
    })
}

/// With a log on it, and a saw in the log.
pub fn saw_horse() -> Kit {
    Kit::build(|k| {
        k.with(Skin, Color::WHITE).both_sides(|k| {
            for x in [-9.0, 9.0] {
                k.beam(vec3(x, 7.0, -1.0), vec3(x + 1.0, -5.0, 19.0), 2.2);
            }
            k.block(vec3(0.0, 5.4, 4.0), vec3(24.0, 1.0, 2.6));
        });
        k.lathe(
            vec3(-17.0, 0.0, 17.6),
            Vec3::X,
            14,
            &[(0.0, 0.0), (3.9, 0.0), (3.7, 36.0), (0.0, 36.0)],
        );
        k.rod(vec3(20.0, -8.0, 0.0), vec3(20.0, -8.0, 6.0), 3.8);
        k.turned(vec3(14.0, 0.0, 21.5), Vec3::Z, 90.0, |k| {
            k.with(Metal, STEEL.color(0.85))
                .prism(&[(-8.0, -0.2), (9.0, -2.6), (9.0, -0.8), (-8.0, 3.8)], [-0.1, 0.1]);
            k.with(Paint, RED.color(0.55)).block(vec3(-9.4, 0.0, 2.0), vec3(3.2, 0.9, 4.6));
        });
    })
}

/// The stone behind a carved face that is 28 wide, and reaches from 5 to 47 high.
pub fn tablet() -> Kit {
    let arch = (0..=10).map(|at| turn(at as f32 * 18.0) * 15.5).map(|at| (at.x, 33.0 + at.y));
    let outline: Vec<_> = arch.chain([(-15.5, 0.0), (15.5, 0.0)]).collect();
    Kit::build(|k| {
        k.with(Matt, ROSE.color(0.6)).prism(&outline, [0.2, 6.0]);
        k.with(Matt, ROSE.color(0.5)).block(vec3(0.0, 3.0, 0.0), vec3(38.0, 14.0, 8.0));
    })
}

pub fn tent() -> Kit {
    Kit::build(|k| {
        k.turned(Vec3::ZERO, Vec3::Z, 90.0, |k| {
            let rings = [
                level(-28.0..28.0, 23.0, -2.0),
                level(-28.0..28.0, 21.0, 13.0),
                level(-28.0..28.0, 0.3, 32.0),
            ];
            k.with(Matt, OLIVE.color(0.68)).angular(&rings);
            k.with(Matt, OLIVE.color(0.05)).sheet([[
                vec3(-28.3, -9.0, 0.0),
                vec3(-28.3, 9.0, 0.0),
                vec3(-28.3, 0.0, 28.0),
            ]]);
            k.both_sides(|k| {
                k.with(Matt, OLIVE.color(0.85)).sheet([[
                    vec3(-28.3, 9.0, 0.0),
                    vec3(-32.0, 15.0, 7.0),
                    vec3(-28.3, 0.0, 28.0),
                ]]);
                for x in [-27.0, 0.0, 27.0] {
                    k.with(Matt, BONE.color(0.7)).beam(
                        vec3(x, 21.0, 13.0),
                        vec3(x, 35.0, -1.0),
                        0.4,
                    );
                }
            });
        });
    })
}
