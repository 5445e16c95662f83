//! Where each level's bricks hang, and how they drift. Lengths are in metres.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use gloaming::prelude::*;

/// A brick's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A bar with round ends.
    Pill,
    /// A disc.
    Pearl,
    /// A long diamond.
    Petal,
    /// A triangle of glass, which tints the light.
    Prism,
    /// A hexagon that takes two hits.
    Shell,
    /// It sets another ball free.
    Star,
    /// It bursts, and takes its neighbours with it.
    Nova,
}

impl Form {
    pub(super) const ALL: [Self; 7] =
        [Self::Pill, Self::Pearl, Self::Petal, Self::Prism, Self::Shell, Self::Star, Self::Nova];

    /// A convex, counter-clockwise ring, and the radius that it is rounded by.
    pub(super) fn outline(self) -> (Vec<Vec2>, f32) {
        let regular = |sides: u8, radii: Vec2| {
            (0..sides)
                .map(|side| Vec2::from_angle(f32::from(side) * TAU / f32::from(sides)) * radii)
                .collect()
        };
        match self {
            Self::Pill => (regular(2, vec2(0.5, 0.0)), 0.32),
            Self::Pearl => (vec![Vec2::ZERO], 0.44),
            Self::Petal => (regular(4, vec2(0.68, 0.32)), 0.1),
            Self::Prism => (regular(3, Vec2::splat(0.6)), 0.1),
            Self::Shell => (regular(6, Vec2::splat(0.5)), 0.1),
            Self::Star => (regular(5, Vec2::splat(0.45)), 0.14),
            Self::Nova => (vec![Vec2::ZERO], 0.62),
        }
    }
}

/// A brick's place in a level. A spring draws it back there.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    /// Its outline.
    pub form: Form,
    /// Which of the level's three colours it has.
    pub hue: usize,
    pivot: Vec2,
    arm: Vec2,
    angle: f32,
    /// Radians a second about the pivot.
    spin: f32,
    /// How far it rises and falls.
    swell: f32,
}

impl Home {
    /// One that stays still.
    pub fn new(form: Form, hue: usize, pivot: Vec2) -> Self {
        Self { form, hue: hue % 3, pivot, arm: Vec2::ZERO, angle: 0.0, spin: 0.0, swell: 0.0 }
    }

    /// Its position and angle at a time.
    pub(super) fn pose(&self, time: f32) -> (Vec2, f32) {
        let rise = self.swell * (time * 0.9 + self.pivot.x * 0.45).sin();
        let turned = Vec2::from_angle(self.spin * time).rotate(self.arm);
        (self.pivot + turned + Vec2::Y * rise, self.angle + self.spin * time)
    }

    fn circling(self, radius: f32, angle: f32, spin: f32) -> Self {
        Self { arm: Vec2::from_angle(angle) * radius, angle, spin, ..self }
    }

    fn ring(self, count: usize, radius: f32, spin: f32) -> impl Iterator<Item = Self> {
        (0..count).map(move |step| self.circling(radius, step as f32 * TAU / count as f32, spin))
    }
}

/// A name, and the bricks for a field that reaches so far to each side.
pub type Level = (&'static str, fn(f32) -> Vec<Home>);

/// After the last they come round again, faster.
pub const LEVELS: [Level; 5] = [
    ("Blossom", blossom),
    ("Tide", tide),
    ("Orrery", orrery),
    ("Prisms", prisms),
    ("Galaxy", galaxy),
];

/// As many places across the field as fit at a pitch, and at least one.
fn across(half: f32, pitch: f32) -> impl Iterator<Item = (usize, f32)> {
    let count = ((2.0 * half - 1.0) / pitch).max(1.0) as usize;
    (0..count).map(move |step| (step, (step as f32 - (count - 1) as f32 / 2.0) * pitch))
}

fn blossom(half: f32) -> Vec<Home> {
    let mut homes = Vec::new();
    for (index, x) in across(half, 9.4) {
        let (middle, spin) = (vec2(x, [13.4, 12.2][index % 2]), [0.16, -0.16][index % 2]);
        let brick = |form, hue| Home { swell: 0.25, ..Home::new(form, hue + index, middle) };
        homes.push(brick([Form::Nova, Form::Star][index % 2], 0));
        homes.extend(brick(Form::Petal, 0).ring(7, 1.9, spin));
        homes.extend(brick(Form::Pearl, 1).ring(12, 3.7, -spin).enumerate().map(|(step, home)| {
            Home { form: if step % 6 == 3 { Form::Star } else { Form::Pearl }, ..home }
        }));
    }
    homes
}

fn tide(half: f32) -> Vec<Home> {
    let row = |row: usize| {
        across(half - 0.5, 2.3).map(move |(column, x)| {
            let form = match (column + 4 * row) % 11 {
                3 => Form::Star,
                8 if row > 1 => Form::Nova,
                _ => Form::Pill,
            };
            let at = vec2(x + [-0.55, 0.55][row % 2], 10.5 + row as f32 * 1.9);
            Home { swell: 0.9, ..Home::new(form, row, at) }
        })
    };
    (0..4).flat_map(row).collect()
}

fn orrery(half: f32) -> Vec<Home> {
    let sun = |form, hue| Home::new(form, hue, vec2(0.0, 12.6));
    let mut homes = vec![sun(Form::Nova, 0)];
    homes.extend(sun(Form::Shell, 0).ring(6, 1.9, 0.5));
    homes.extend(sun(Form::Star, 0).ring(3, 3.7, -0.4));
    let rim = sun(Form::Pill, 1).ring(14, 5.5, 0.2);
    homes.extend(rim.map(|home| Home { angle: home.angle + FRAC_PI_2, ..home }));
    for x in [-1.0, 1.0].map(|side| side * (half - 4.2)).into_iter().filter(|x| x.abs() > 9.0) {
        homes.push(Home::new(Form::Nova, 0, vec2(x, 14.0)));
        homes.extend(Home::new(Form::Pearl, 2, vec2(x, 14.0)).ring(8, 2.2, 0.7 * x.signum()));
    }
    homes
}

fn prisms(half: f32) -> Vec<Home> {
    let row = |row: usize| {
        across(half - [0.0, 1.3][row % 2], 2.6).map(move |(column, x)| {
            let form = match (row, column % 4) {
                (2, 1) => Form::Star,
                (0, 0 | 3) => Form::Shell,
                _ => Form::Prism,
            };
            let home = Home::new(form, row + column, vec2(x, 10.4 + row as f32 * 2.3));
            Home { spin: [0.5, -0.5][column % 2], ..home }
        })
    };
    (0..4).flat_map(row).collect()
}

fn galaxy(half: f32) -> Vec<Home> {
    let mut homes = Vec::new();
    for (index, x) in across(half, 13.5) {
        let brick = |form, hue| Home::new(form, hue, vec2(x, 12.6));
        homes.push(brick(Form::Nova, 0));
        for (arm, step) in (0..4).flat_map(|arm| (0..7).map(move |step| (arm, step))) {
            let form = match step {
                0 => Form::Shell,
                3 if matches!(arm, 0 | 2) => Form::Star,
                6 => Form::Petal,
                _ => Form::Pearl,
            };
            let (way, along) = ([1.0, -1.0][index % 2], step as f32);
            let angle = arm as f32 * PI / 2.0 + way * 0.6 * along.powf(0.72);
            homes.push(brick(form, step / 2).circling(1.7 + 0.7 * along, angle, way * -0.3));
        }
    }
    homes
}
