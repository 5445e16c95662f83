//! Chessmen, for squares of 25 units.

use gloaming_scene::{
    Color,
    glam::{Vec3, vec3},
    turn,
};

use super::kit::{Finish::Skin, Kit, Ring, compass};

const SIDES: u32 = 20;

/// The foot that all have, and a stem that narrows up to a collar.
fn stem(k: &mut Kit, height: f32) {
    let foot = [(11.0, 0.0), (11.0, 3.0), (9.4, 4.0), (10.0, 5.6), (9.2, 7.2), (7.4, 8.6)];
    let neck = [(5.6, 0.2), (4.3, 0.5), (3.8, 0.8), (4.0, 1.0)]
        .map(|(r, up)| (r, 8.6 + (height - 8.6) * up));
    let collar = [(7.0, height + 0.6), (7.0, height + 2.0), (0.0, height + 3.4)];
    k.with(Skin, Color::WHITE).lathe(
        Vec3::ZERO,
        Vec3::Z,
        SIDES,
        &[&foot[..], &neck, &collar].concat(),
    );
}

fn ball(k: &mut Kit, center: Vec3, radius: f32) {
    let rows = if radius > 2.0 { 8 } else { 5 };
    let outline =
        (0..=rows).map(|at| (turn(at as f32 * 180.0 / rows as f32 - 90.0) * radius).into());
    k.lathe(center, Vec3::Z, rows * 2, &outline.collect::<Vec<_>>());
}

pub fn pawn() -> Kit {
    Kit::build(|k| {
        stem(k, 24.0);
        ball(k, Vec3::Z * 32.5, 6.6);
    })
}

pub fn rook() -> Kit {
    Kit::build(|k| {
        stem(k, 32.0);
        k.lathe(
            Vec3::Z * 33.0,
            Vec3::Z,
            SIDES,
            &[(5.6, 0.0), (8.6, 4.0), (8.6, 10.0), (0.0, 10.0)],
        );
        k.around(Vec3::Z, 6, |k| k.block(vec3(6.9, 0.0, 45.0), vec3(2.8, 4.6, 5.0)));
    })
}

pub fn knight() -> Kit {
    // Each is a slice's x and z, its tilt, and its half-length and half-width.
    const SLICES: [[f32; 5]; 8] = [
        [0.5, 8.0, 0.0, 7.4, 6.0],
        [1.5, 17.0, 0.0, 8.6, 5.4],
        [-0.8, 28.0, 0.0, 7.0, 4.4],
        [-2.0, 37.0, 15.0, 6.0, 3.8],
        [0.0, 43.0, 60.0, 6.4, 4.0],
        [5.0, 42.5, 110.0, 5.4, 3.8],
        [12.5, 37.5, 125.0, 3.4, 2.8],
        [15.0, 35.6, 125.0, 2.2, 1.8],
    ];
    let slice = |[x, z, tilt, long, wide]: [f32; 5]| -> Ring {
        let back = turn(-tilt) * long;
        compass(12).map(|it| vec3(x + back.x * it.x, wide * it.y, z + back.y * it.x)).collect()
    };
    Kit::build(|k| {
        stem(k, 9.0);
        k.rounded(&SLICES.map(slice));
        k.prism(
            &[(-7.0, 16.0), (0.0, 30.0), (-1.0, 49.5), (-8.0, 45.5), (-11.0, 36.0)],
            [-0.9, 0.9],
        );
        k.both_sides(|k| {
            k.lathe(vec3(0.5, 2.2, 46.0), vec3(-0.1, 0.15, 1.0), 6, &[(1.9, 0.0), (0.0, 7.5)])
        });
    })
}

pub fn queen() -> Kit {
    Kit::build(|k| {
        stem(k, 48.0);
        k.lathe(
            Vec3::Z * 50.0,
            Vec3::Z,
            SIDES,
            &[(4.0, 0.0), (4.8, 7.0), (8.0, 14.0), (5.0, 14.0), (0.0, 17.5)],
        );
        k.around(Vec3::Z, 8, |k| ball(k, vec3(7.2, 0.0, 64.8), 1.4));
        ball(k, Vec3::Z * 69.0, 2.4);
    })
}

pub fn king() -> Kit {
    Kit::build(|k| {
        stem(k, 52.0);
        k.lathe(
            Vec3::Z * 54.0,
            Vec3::Z,
            SIDES,
            &[(4.2, 0.0), (5.2, 7.0), (7.8, 14.0), (5.0, 16.0), (0.0, 17.0)],
        );
        k.block(Vec3::Z * 77.0, vec3(3.0, 2.6, 14.0));
        k.block(Vec3::Z * 78.5, vec3(10.0, 2.5, 3.0));
    })
}
