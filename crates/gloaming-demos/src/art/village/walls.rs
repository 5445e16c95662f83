//! Walls, flat and round.

use std::f32::consts::{FRAC_PI_2, PI};

use gloaming_scene::{
    Occluder,
    glam::{Vec2, vec2},
};

use super::site::{Block, Site, seen};
use crate::art::{Canvas, Dice, Ink, palette::*, shape::*};

/// What a wall is made of.
#[derive(Clone, Copy)]
pub enum Wall {
    Stone(&'static Ramp),
    /// Plaster between beams.
    Framed(&'static Ramp),
    Plaster(&'static Ramp),
    Boards(&'static Ramp),
}

pub fn beam(tone: f32) -> Ink {
    BARK.ink(tone).round(1.0).grain(0.06).shadow(0.3)
}

pub fn stone(ramp: &'static Ramp, dice: &mut Dice) -> Ink {
    ramp.ink(dice.range(0.54, 0.76)).round(1.0).depth(0.7).grain(0.04)
}

impl Wall {
    /// Covers a shape that rises from the origin. `reach` is its half-width at each height.
    pub fn paint(self, c: &mut Canvas, height: f32, reach: impl Fn(f32) -> f32, dice: &mut Dice) {
        let (low, high) = (reach(0.0), reach(height));
        let face =
            polygon([(-low, 0.0), (-high, -height), (high, -height), (low, 0.0)].map(Vec2::from));
        let within = |x: f32, z: f32| vec2(x.clamp(-reach(z), reach(z)), -z);
        // How high the wall is, this far from its middle.
        let rise = |x: f32| height * ((low - x.abs()) / (low - high).max(0.01)).min(1.0);
        match self {
            Self::Stone(ramp) => {
                c.paint(face, ramp.ink(0.36).outlined());
                courses(low * 2.0, height, dice, |along, z| within(along - low, z), c, ramp);
            }
            Self::Plaster(ramp) | Self::Framed(ramp) => {
                c.paint(face, ramp.ink(0.76).grain(0.04).fade(0.12).outlined());
            }
            Self::Boards(ramp) => {
                c.paint(face, ramp.ink(0.2).outlined());
                let count = (low / 3.0).round();
                for index in 0..count as u32 {
                    let [a, b] =
                        [0.08, 0.92].map(|t| ((index as f32 + t) / count * 2.0 - 1.0) * low);
                    let board = [(a, 0.0), (a, -rise(a)), (b, -rise(b)), (b, 0.0)].map(Vec2::from);
                    let ink = ramp.ink(dice.range(0.46, 0.6)).grain(0.07).grain_size(0.3, 2.5);
                    c.paint(polygon(board), ink.round(1.0).depth(0.5));
                }
            }
        }
        if let Self::Framed(_) = self {
            let bays = (low / 13.0).round();
            let post = |index: f32| (index / bays * 2.0 - 1.0) * (low - 1.5);
            for x in (0..=bays as u32).map(|index| post(index as f32)) {
                c.paint(rect(x - 1.5, -rise(x), 3.0, rise(x)), beam(0.42));
            }
            let rail = height * 0.3;
            for side in [-1.0, 1.0] {
                let brace = [within(side * post(0.0), rail), within(side * post(1.0), 1.0)];
                c.paint(polyline(brace, 2.2), beam(0.42));
            }
            for z in [1.5, rail, height - 1.5] {
                c.paint(rect(-reach(z), -z - 1.5, 2.0 * reach(z), 3.0), beam(0.46));
            }
        }
    }
}

/// Lays stones over a wall. `place` finds a point from its way along the wall and its height.
fn courses(
    length: f32,
    height: f32,
    dice: &mut Dice,
    place: impl Fn(f32, f32) -> Vec2,
    c: &mut Canvas,
    ramp: &'static Ramp,
) {
    let rows = (height / 6.5).round().max(1.0);
    for row in 0..rows as u32 {
        let [low, high] = [0.07, 0.93].map(|t| (row as f32 + t) * height / rows);
        let mut from = -dice.range(0.0, 8.0);
        while from < length {
            let to = from + dice.range(9.0, 15.0);
            let [a, b] = [from + 0.45, to - 0.45].map(|along| along.clamp(0.0, length));
            let corners = [(a, low), (a, high), (b, high), (b, low)];
            c.paint(polygon(corners.map(|(along, z)| place(along, z))), stone(ramp, dice));
            from = to;
        }
    }
}

impl Site {
    /// A box whose top will be hidden. Plaster on the ground stands on a stone footing.
    pub fn walls(&mut self, block: Block, wall: Wall) {
        self.volumes.push(block.volume());
        self.face(block, wall);
    }

    /// Paints a block's south face, and marks nothing.
    pub fn face(&mut self, block: Block, wall: Wall) {
        let has_footing = block.floor == 0.0 && !matches!(wall, Wall::Stone(_));
        let (footing, half) = (if has_footing { 7.0 } else { 0.0 }, block.width / 2.0);
        self.on(block, |c, dice| {
            c.posed((0.0, -footing), 0.0, 1.0, |c| {
                wall.paint(c, block.height - footing, |_| half, dice);
            });
            if has_footing {
                Wall::Stone(&ASHLAR).paint(c, footing, |_| half, dice);
            }
        });
    }

    /// Paints a block's top face.
    pub fn lid(&mut self, block: Block, ink: Ink) {
        let corner = seen(block.point(-1.0, 1.0, 1.0));
        self.canvas.paint(rect(corner.x, corner.y, block.width, block.depth), ink);
    }

    /// A cylinder that fills a square block, in stone or else in plaster.
    pub fn drum(&mut self, block: Block, wall: Wall) {
        let radius = block.width / 2.0;
        self.volumes.push(block.place(Occluder::cylinder(radius)));
        self.on(block, |c, dice| {
            let place = |along: f32, z: f32| {
                let (sin, cos) = (along / radius - FRAC_PI_2).sin_cos();
                vec2(radius * sin, radius * (cos - 1.0) - z)
            };
            let arc = |z| (0..=24).map(move |step| place(step as f32 / 24.0 * PI * radius, z));
            let side = polygon(arc(0.0).chain(arc(block.height).rev()));
            c.paint(disc((0.0, -radius - block.height), radius), ASHLAR.ink(0.72).outlined());
            match wall {
                Wall::Stone(ramp) => {
                    c.paint(side, ramp.ink(0.36).round(4.0).depth(0.0).shadow(0.5).outlined());
                    courses(PI * radius, block.height, dice, place, c, ramp);
                }
                Wall::Plaster(ramp) | Wall::Framed(ramp) | Wall::Boards(ramp) => {
                    c.paint(side, ramp.ink(0.78).grain(0.05).fade(0.12).outlined());
                }
            }
            // Its sides see less of the sky, which keeps it round when the sun is elsewhere.
            for (from, to) in [0.1, 0.2, 0.3].into_iter().flat_map(|t| [(0.0, t), (1.0 - t, 1.0)]) {
                let edge = |z| {
                    (0..=6).map(move |step| {
                        place((from + (to - from) * step as f32 / 6.0) * PI * radius, z)
                    })
                };
                let strip = polygon(edge(0.0).chain(edge(block.height).rev()));
                c.paint(strip, ASHLAR.ink(0.1).opacity(0.11).inlay());
            }
        });
    }

    /// A stack that smokes.
    pub fn chimney(&mut self, block: Block) {
        self.walls(block, Wall::Stone(&ASHLAR));
        let cap = block.under(0.0, 1.0);
        self.on(cap, |c, _| {
            let ink = ASHLAR.ink(0.6).round(2.0).depth(0.0).shadow(0.5).outlined();
            c.paint(rect(-cap.width / 2.0, -1.0, cap.width, 3.0), ink);
        });
        self.lid(cap, ASHLAR.ink(0.8).round(1.0).outlined());
        self.lid(block.under(0.0, -2.0), BARK.ink(0.05));
        self.chimneys.push(block.point(0.0, 0.5, 1.0));
    }
}
