//! Two planes and a helicopter. What turns is a prop of its own, for a scene to spin.

use gloaming_scene::{
    Color,
    glam::{Vec3, vec2, vec3},
};

use super::kit::{Finish::*, Kit, Ring, ribs};
use crate::art::palette::*;

/// The sections of a left wing. Each is given as its y, z, leading x, trailing x and thickness.
fn wing(sections: &[[f32; 5]]) -> Vec<Ring> {
    const FOIL: [(f32, f32); 8] = [
        (0.0, 0.0),
        (0.08, 0.38),
        (0.3, 0.6),
        (0.7, 0.33),
        (1.0, 0.0),
        (0.7, -0.2),
        (0.3, -0.4),
        (0.08, -0.28),
    ];
    let section = |&[y, z, lead, trail, thick]: &[f32; 5]| {
        FOIL.map(|(back, up)| vec3(lead + (trail - lead) * back, y, z + up * thick)).into()
    };
    sections.iter().map(section).collect()
}

/// Stands a wing up, as a fin that leans out by some degrees.
fn fin(k: &mut Kit, foot: Vec3, lean: f32, sections: &[[f32; 5]]) {
    k.turned(foot, Vec3::X, 90.0 - lean, |k| k.rounded(&wing(sections)));
}

fn roundel(k: &mut Kit, at: Vec3, facing: Vec3, radius: f32) {
    for (step, color) in
        [BLUE.color(0.42), GOLD.color(0.85), RED.color(0.65)].into_iter().enumerate()
    {
        let disc = [(radius * (1.0 - step as f32 * 0.32), 0.0), (0.0, 0.0)];
        k.with(Paint, color).lathe(at + facing * 0.15 * step as f32, facing, 14, &disc);
    }
}

/// Its propeller goes 33 ahead of its origin.
pub fn plane() -> Kit {
    Kit::vehicle(|k| {
        k.with(Skin, Color::WHITE).rounded(&ribs(
            14,
            &[
                [25.0, 0.0, 5.8, 6.2],
                [24.0, 0.0, 5.9, 6.3],
                [14.0, 0.0, 6.2, 7.0],
                [0.0, 0.3, 5.6, 6.8],
                [-16.0, 1.2, 3.8, 4.8],
                [-32.0, 2.4, 1.6, 2.4],
                [-38.0, 2.8, 0.3, 0.6],
            ],
        ));
        k.with(Paint, RED.color(0.6)).rounded(&ribs(
            14,
            &[
                [32.0, 0.0, 3.6, 3.6],
                [31.0, 0.0, 5.0, 5.2],
                [28.0, 0.0, 5.8, 6.2],
                [24.6, 0.0, 6.0, 6.4],
            ],
        ));
        fin(
            k,
            vec3(0.0, 0.0, 3.0),
            0.0,
            &[
                [0.0, 0.0, -22.0, -38.0, 1.6],
                [8.0, 0.0, -28.5, -39.0, 1.2],
                [13.0, 0.0, -31.0, -38.0, 0.8],
                [14.5, 0.0, -33.5, -36.5, 0.3],
            ],
        );
        k.with(Glass, BLUE.color(0.3)).rounded(&ribs(
            10,
            &[
                [13.0, 6.0, 1.0, 0.8],
                [8.0, 6.4, 3.3, 3.8],
                [2.0, 6.4, 3.5, 4.4],
                [-5.0, 6.0, 2.6, 3.0],
                [-11.0, 5.6, 0.6, 0.6],
            ],
        ));
        k.both_sides(|k| {
            k.with(Skin, Color::WHITE).rounded(&wing(&[
                [0.0, -3.6, 19.0, -5.0, 4.0],
                [18.0, -2.6, 17.5, -2.5, 3.2],
                [37.0, -0.8, 15.0, 2.0, 1.8],
            ]));
            k.rounded(&wing(&[
                [0.0, 3.0, -25.0, -36.0, 1.5],
                [13.0, 3.0, -29.0, -36.0, 0.9],
                [16.0, 3.0, -31.5, -34.5, 0.3],
            ]));
            k.with(Paint, RED.color(0.6)).rounded(&wing(&[
                [37.0, -0.8, 15.0, 2.0, 1.9],
                [42.0, -0.3, 13.4, 4.0, 1.2],
                [44.5, 0.0, 10.6, 6.6, 0.3],
            ]));
            roundel(k, vec3(8.6, 28.0, 0.1), vec3(-0.03, -0.06, 1.0), 4.6);
            roundel(k, vec3(8.6, 28.0, -2.9), vec3(0.0, 0.1, -1.0), 4.6);
        });
    })
}

/// It turns about y.
pub fn propeller() -> Kit {
    Kit::vehicle(|k| {
        let spinner = [(3.2, -1.5), (3.0, 1.0), (1.8, 3.8), (0.0, 5.4)];
        k.with(Paint, GOLD.color(0.75)).lathe(Vec3::ZERO, Vec3::X, 10, &spinner);
        k.with(Paint, IRON.color(0.15)).around(Vec3::X, 3, |k| {
            k.turned(Vec3::ZERO, Vec3::Y, 65.0, |k| {
                k.rounded(&wing(&[
                    [2.0, 0.0, 0.7, -0.7, 0.8],
                    [9.0, 0.0, 1.7, -1.7, 0.6],
                    [15.0, 0.0, 0.7, -0.7, 0.2],
                ]));
            });
        });
    })
}

/// Its nozzle ends 41 behind its origin.
pub fn jet() -> Kit {
    Kit::vehicle(|k| {
        k.with(Paint, SLATE.color(0.72)).rounded(&ribs(
            12,
            &[
                [36.0, -0.4, 2.9, 2.8],
                [26.0, 0.0, 4.0, 4.2],
                [10.0, 0.0, 5.2, 5.0],
                [-12.0, 0.0, 6.6, 5.0],
                [-30.0, 0.0, 5.2, 4.6],
                [-36.0, 0.0, 4.4, 4.2],
            ],
        ));
        let nose = [(2.95, 0.0), (1.9, 6.0), (0.3, 13.0), (0.0, 19.0)];
        k.with(Paint, IRON.color(0.2)).lathe(
            vec3(35.6, 0.0, -0.4),
            vec3(1.0, 0.0, -0.05),
            12,
            &nose,
        );
        let nozzle = [(4.3, 0.0), (3.4, 5.5), (2.9, 5.5), (0.0, 1.0)];
        k.with(Metal, IRON.color(0.3)).lathe(vec3(-35.5, 0.0, 0.0), Vec3::NEG_X, 12, &nozzle);
        k.with(Glass, GOLD.color(0.55)).rounded(&ribs(
            10,
            &[
                [32.0, 2.6, 0.6, 0.6],
                [26.0, 3.6, 2.6, 3.0],
                [19.0, 4.0, 2.8, 3.6],
                [8.0, 4.2, 0.8, 0.8],
            ],
        ));
        k.both_sides(|k| {
            k.with(Paint, SLATE.color(0.66)).angular(&wing(&[
                [3.0, -0.5, 22.0, -23.0, 2.6],
                [9.0, -0.5, 5.0, -23.0, 2.2],
                [31.0, -1.0, -15.0, -22.0, 0.7],
            ]));
            k.angular(&wing(&[[4.0, 0.0, -25.0, -37.0, 1.2], [17.0, -1.0, -36.0, -41.0, 0.5]]));
            k.prism(&[(13.0, 0.6), (9.0, -4.6), (-16.0, -4.0), (-16.0, 0.6)], [4.0, 8.6]);
            k.with(Paint, AMBER.color(0.68));
            fin(
                k,
                vec3(0.0, 3.6, 2.5),
                17.0,
                &[[0.0, 0.0, -17.0, -34.0, 1.4], [17.0, 0.0, -32.0, -38.0, 0.6]],
            );
            let missile = [(0.0, 0.0), (0.9, 0.0), (0.9, 16.0), (0.0, 20.0)];
            k.with(Paint, BONE.color(0.9)).lathe(vec3(-25.0, 31.4, -1.0), Vec3::X, 6, &missile);
            roundel(k, vec3(-12.5, 18.0, 0.5), vec3(-0.04, 0.05, 1.0), 3.8);
        });
    })
}

/// Its rotor goes 19 above its origin, and its tail rotor 55 behind and 11 above.
pub fn helicopter() -> Kit {
    Kit::vehicle(|k| {
        k.with(Skin, Color::WHITE).rounded(&ribs(
            14,
            &[
                [13.4, 0.0, 8.9, 10.2],
                [13.0, 0.0, 9.0, 10.3],
                [4.0, 0.4, 9.8, 11.4],
                [-7.0, 1.0, 9.0, 10.6],
                [-16.0, 3.2, 5.8, 7.0],
                [-23.0, 5.2, 3.0, 3.6],
                [-55.0, 7.0, 1.2, 1.5],
                [-57.0, 7.0, 0.3, 0.3],
            ],
        ));
        k.project(|at| vec2(0.5 - (at.x + 4.0) / 56.0, 0.5 - (at.z - 1.0) / 56.0));
        k.with(Glass, WATER.color(0.4)).rounded(&ribs(
            14,
            &[
                [28.0, -3.2, 0.8, 0.8],
                [26.6, -2.8, 4.0, 4.0],
                [22.0, -1.4, 7.0, 7.6],
                [14.0, 0.0, 8.7, 10.0],
                [13.0, 0.0, 8.7, 10.0],
            ],
        ));
        k.with(Paint, AMBER.color(0.72)).rounded(&ribs(
            8,
            &[
                [7.0, 11.0, 1.5, 1.0],
                [3.0, 11.6, 4.4, 3.6],
                [-9.0, 11.4, 4.2, 3.6],
                [-16.0, 10.0, 1.6, 1.6],
            ],
        ));
        fin(
            k,
            vec3(0.0, 0.0, 7.0),
            0.0,
            &[
                [-6.0, 0.0, -55.0, -58.0, 0.5],
                [0.0, 0.0, -49.0, -57.0, 1.6],
                [11.0, 0.0, -56.0, -60.5, 0.6],
            ],
        );
        k.with(Metal, IRON.color(0.3)).rod(Vec3::Z * 13.0, Vec3::Z * 19.0, 1.1);
        k.both_sides(|k| {
            k.with(Paint, AMBER.color(0.72));
            k.rounded(&wing(&[[0.0, 6.4, -39.0, -45.0, 1.0], [9.0, 6.4, -41.0, -45.0, 0.5]]));
            k.with(Metal, IRON.color(0.3)).rod(
                vec3(-13.0, 10.0, -15.0),
                vec3(17.0, 10.0, -15.0),
                0.8,
            );
            k.rod(vec3(16.8, 10.0, -15.0), vec3(22.0, 10.0, -12.5), 0.8);
            for x in [-6.0, 10.0] {
                k.rod(vec3(x, 5.5, -7.0), vec3(x, 10.0, -15.0), 0.7);
            }
        });
    })
}

/// It turns about z.
pub fn rotor() -> Kit {
    Kit::build(|k| {
        k.with(Metal, IRON.color(0.4)).lathe(
            Vec3::ZERO,
            Vec3::Z,
            8,
            &[(0.0, -1.0), (3.0, -1.0), (3.0, 0.8), (0.0, 2.0)],
        );
        k.around(Vec3::Z, 4, |k| {
            k.with(Paint, IRON.color(0.2)).block(vec3(21.0, 0.0, 0.0), vec3(40.0, 3.6, 0.5));
            k.with(Paint, GOLD.color(0.8)).block(vec3(43.5, 0.0, 0.0), vec3(5.0, 3.6, 0.5));
        });
    })
}
