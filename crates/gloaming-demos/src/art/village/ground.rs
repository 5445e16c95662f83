//! Grass, roads, water and gardens, as one opaque picture.

use std::f32::consts::TAU;

use gloaming_scene::glam::{Vec2, Vec3, vec2, vec3};

use crate::art::{Canvas, Dice, Painting, noise, palette::*, shape::*};

/// An upright ellipse or rectangle on the ground.
#[derive(Clone, Copy)]
pub struct Patch {
    pub center: Vec2,
    pub half: Vec2,
}

impl Patch {
    pub const fn new(x: f32, y: f32, across: f32, north: f32) -> Self {
        Self { center: vec2(x, y), half: vec2(across, north) }
    }

    /// How far out a point is: 1 on the ellipse.
    pub fn reach(self, at: Vec2) -> f32 {
        ((at - self.center) / self.half).length()
    }
}

/// Where things are on the ground, in the world's coordinates.
pub struct Plan {
    /// Points along every road, each with the road's half-width.
    pub roads: Vec<(Vec2, f32)>,
    pub square: Patch,
    pub pond: Patch,
    pub field: Patch,
    pub garden: Patch,
    /// Where something stands, and the grass is darker.
    pub footings: Vec<Patch>,
}

/// The size of [`land`].
pub const SIZE: Vec2 = vec2(1408.0, 832.0);
/// The side of [`meadow`].
pub const MEADOW_SIDE: i32 = 256;

fn on_canvas(at: Vec2) -> Vec2 {
    vec2(at.x, -at.y)
}

fn turf() -> Canvas {
    let (mut c, dice) = (Canvas::seamless(MEADOW_SIDE, MEADOW_SIDE), &mut Dice::new(50));
    let size = Vec2::splat(c.width());
    c.paint(rect(0.0, 0.0, size.x, size.y), MEADOW.ink(0.54).grain(0.055).grain_size(1.0, 0.5));
    for _ in 0..900 {
        let at = dice.within(size);
        tuft(&mut c, at, 0.52 + 0.16 * noise(at) + dice.spread(0.13), dice);
    }
    c
}

fn tuft(c: &mut Canvas, at: Vec2, tone: f32, dice: &mut Dice) {
    for lean in [-2.2, 0.0, 2.2] {
        let reach = vec2(lean + dice.spread(0.8), -dice.range(3.5, 6.5));
        c.paint(leaf(at + Vec2::X * lean * 0.5, reach, 1.4), MEADOW.ink(tone).fade(0.2));
    }
}

/// Plain grass that repeats, and meets [`land`] if it starts at that picture's top left.
pub fn meadow() -> Painting {
    turf().finish_flat()
}

pub fn land(plan: &Plan) -> Painting {
    let (mut c, dice) =
        (Canvas::papered(SIZE.x as i32, SIZE.y as i32, &turf()), &mut Dice::new(51));
    c.tint(|at| {
        let inside = ((SIZE / 2.0 - at.abs()).min_element() / 60.0).min(1.0);
        let dry = noise(at * vec2(0.13, 0.2)) * inside;
        Vec3::ONE + dry * vec3(0.26, 0.12, -0.03)
    });
    for footing in &plan.footings {
        let Vec2 { x, y } = footing.half;
        c.paint(oval(on_canvas(footing.center), x, y), MEADOW.ink(0.16).soft(10.0).opacity(0.5));
    }
    flowers(&mut c, dice);
    tilled(&mut c, plan.field, dice);
    garden(&mut c, plan.garden, dice);
    roads(&mut c, plan, dice);
    square(&mut c, plan.square, dice);
    c.posed(on_canvas(plan.pond.center), 0.0, 1.0, |c| pond(c, plan.pond.half, dice));
    c.finish_flat()
}

fn flowers(c: &mut Canvas, dice: &mut Dice) {
    for _ in 0..190 {
        let bed = (dice.within(SIZE) - SIZE / 2.0) * 0.94;
        let petals = dice.pick(&[&LIME, &LIME, &GOLD, &BLOSSOM, &BLUE]);
        for _ in 0..dice.range(4.0, 14.0) as u32 {
            let at = bed + dice.in_disc() * vec2(22.0, 12.0);
            tuft(c, at + Vec2::Y * 4.0, 0.4, dice);
            c.paint(disc(at, dice.range(1.1, 1.8)), petals.ink(0.88));
        }
    }
}

fn roads(c: &mut Canvas, plan: &Plan, dice: &mut Dice) {
    let edge = SAND.ink(0.42).opacity(0.55);
    for (ink, share) in [(edge, 1.14), (SAND.ink(0.6).grain(0.05).grain_size(1.0, 0.5), 0.92)] {
        for &(at, half) in &plan.roads {
            c.paint(
                lump(on_canvas(at) + dice.in_disc() * 2.0, Vec2::splat(half * share), 9, dice),
                ink,
            );
        }
    }
    let is_bare = |at: Vec2| plan.roads.iter().any(|&(on, half)| on.distance(at) < half * 0.95);
    for &(at, half) in &plan.roads {
        for _ in 0..(half / 5.0) as u32 {
            let (size, at) = (dice.range(1.0, 3.2), on_canvas(at + dice.in_disc() * half * 0.8));
            let pebble = dice.pick(&[&SAND, &SAND, &ASHLAR]).ink(dice.range(0.5, 0.8));
            c.paint(lump(at, vec2(size, size * 0.7), 6, dice), pebble.round(1.0).shadow(0.2));
        }
        for _ in 0..5 {
            let verge = at + dice.direction() * half * 1.05;
            if !is_bare(verge) {
                tuft(c, on_canvas(verge) + Vec2::Y * 2.0, dice.range(0.42, 0.62), dice);
            }
        }
    }
}

/// Cobbles in rings, which thin out into the roads.
fn square(c: &mut Canvas, square: Patch, dice: &mut Dice) {
    let Patch { center, half } = square;
    c.paint(oval(on_canvas(center), half.x, half.y), SAND.ink(0.4).grain(0.06).soft(4.0));
    for ring in 2..(half.x * 1.3 / 8.0) as u32 {
        let (radius, start) = (ring as f32 * 8.0, dice.range(0.0, TAU));
        let count = (radius * TAU / 10.5).round();
        for step in 0..count as u32 {
            let out = Vec2::from_angle(start + step as f32 / count * TAU);
            let at = center + out * radius;
            if square.reach(at) > 0.97 + dice.range(0.0, 1.0).powi(5) * 0.22 {
                continue;
            }
            let ramp = if matches!(ring, 4 | 9) {
                &ROSE
            } else {
                dice.pick(&[&ASHLAR, &ASHLAR, &ASHLAR, &SAND])
            };
            let ink = ramp.ink(dice.range(0.54, 0.68)).round(1.0).depth(0.6).shadow(0.15);
            c.posed(on_canvas(at), 90.0 - out.to_angle().to_degrees(), 1.0, |c| {
                c.paint(block(vec2(-4.9, -3.7), vec2(9.8, 7.4), 1.0, dice), ink);
            });
        }
    }
}

fn tilled(c: &mut Canvas, Patch { center, half }: Patch, dice: &mut Dice) {
    let corner = on_canvas(center) - half;
    c.paint(block(corner - 4.0, half * 2.0 + 8.0, 4.0, dice), EARTH.ink(0.42).grain(0.07));
    for row in 0..=(half.y / 6.0) as u32 {
        let from = corner + vec2(3.0, row as f32 * 12.0);
        let ridge = polyline([from, from + Vec2::X * (half.x * 2.0 - 6.0)], 5.0);
        c.paint(ridge, EARTH.ink(0.52).round(2.0).grain(0.1).grain_size(0.3, 0.3).shadow(0.3));
    }
}

fn garden(c: &mut Canvas, garden: Patch, dice: &mut Dice) {
    tilled(c, garden, dice);
    for row in 0..=(garden.half.y / 6.0) as u32 {
        for column in 0..(garden.half.x / 6.0) as u32 {
            let at = on_canvas(garden.center) - garden.half
                + vec2(column as f32 + 0.5, row as f32) * 12.0;
            for _ in 0..7 {
                let ink =
                    [&ORCHARD, &COPPER, &ORCHARD][row as usize % 3].ink(dice.range(0.45, 0.8));
                c.paint(leaf(at, dice.direction() * 5.5, 3.6), ink);
            }
            if row % 3 == 2 && dice.chance(0.7) {
                c.paint(oval(at, 4.0, 3.2), AMBER.ink(0.66).round(2.0).outlined());
            }
        }
    }
}

fn pond(c: &mut Canvas, half: Vec2, dice: &mut Dice) {
    let shore = |turns: f32| {
        let angle = turns * TAU;
        Vec2::from_angle(angle)
            * half
            * (0.92 + 0.08 * (angle * 3.0 + 1.0).sin() + 0.03 * (angle * 5.0).sin())
    };
    let outline = |scale: f32, down: f32| {
        polygon((0..80).map(move |step| shore(step as f32 / 80.0) * scale + Vec2::Y * down))
    };
    c.paint(outline(1.1, 0.0), SAND.ink(0.55).grain(0.07).soft(2.0));
    c.paint(outline(1.0, -3.0), EARTH.ink(0.3).grain(0.1));
    c.paint(outline(0.99, 1.5), WATER.ink(0.9));
    c.paint(outline(0.975, 1.5), WATER.ink(0.66));
    c.paint(outline(0.84, 0.0), WATER.ink(0.5).soft(6.0));
    c.paint(outline(0.58, 0.0), WATER.ink(0.38).soft(12.0));
    for _ in 0..36 {
        let (at, reach) = (dice.in_disc() * half * 0.74, Vec2::X * dice.range(4.0, 12.0));
        c.paint(streak([at - reach, at, at + reach], 0.7), WATER.ink(dice.range(0.6, 0.9)));
    }
    for pad in 0..12 {
        let at = shore(dice.pick(&[0.12, 0.55]) + dice.spread(0.07)) * dice.range(0.6, 0.86);
        c.posed(at, dice.spread(12.0), dice.range(0.35, 0.55), |c| {
            c.paint("M0 0L12 4A14 9 0 1 1 14 -1Z", ORCHARD.ink(0.66).round(1.0).shadow(0.4));
            if pad % 3 == 0 {
                c.paint(disc((-2.0, -3.0), 5.5), BLOSSOM.ink(0.85).fade(0.3));
            }
        });
    }
    for step in 0..110 {
        let at = shore(step as f32 / 110.0) * dice.range(1.03, 1.12);
        if noise(at * 1.5) > 0.2 {
            let size = dice.range(2.5, 6.0);
            let stone = ASHLAR.ink(dice.range(0.5, 0.75)).round(2.0).shadow(0.5);
            c.paint(lump(at, vec2(size, size * 0.7), 7, dice), stone);
        } else {
            tuft(c, at * 1.04 + Vec2::Y * 2.0, dice.range(0.4, 0.6), dice);
        }
    }
    // A jetty, from the north shore.
    let root = shore(0.82) + vec2(0.0, -10.0);
    for plank in 0..8 {
        let ink = BARK.ink(dice.range(0.66, 0.82)).round(2.0).depth(0.3).shadow(0.5).outlined();
        c.paint(
            rect(root.x - 11.0 + dice.spread(1.0), root.y.round() + plank as f32 * 5.0, 22.0, 4.5),
            ink,
        );
    }
}
