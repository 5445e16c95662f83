//! Roofs, and what covers them.

use gloaming_scene::{
    Ridge,
    glam::{Vec2, Vec3, vec2},
};

use super::{
    site::{Block, Site, seen},
    walls::{Wall, beam},
};
use crate::art::{noise, palette::*, shape::*};

#[derive(Clone, Copy)]
pub enum Cover {
    Tiles(&'static Ramp),
    Thatch,
}

impl Cover {
    fn ramp(self) -> &'static Ramp {
        match self {
            Self::Tiles(ramp) => ramp,
            Self::Thatch => &STRAW,
        }
    }
}

impl Site {
    /// A roof whose ridge runs east and west.
    pub fn pitched(&mut self, roof: Block, cover: Cover) {
        self.volumes.push(roof.roof(Ridge::X, 0.0));
        let [west, east] = [-1.0, 1.0].map(|side| roof.point(side, 0.5, 1.0));
        let [left, right] = [-1.0, 1.0].map(|side| roof.point(side, 0.0, 0.0));
        self.slope([left, right, east, west], cover, 0.0);
        self.ridge(&[left, west], cover, 2.6);
        self.ridge(&[right, east], cover, 2.6);
        self.ridge(&[west, east], cover, 4.0);
    }

    /// A roof that slopes on all four sides. It is no deeper than it is wide.
    pub fn hipped(&mut self, roof: Block, cover: Cover) {
        self.volumes.push(roof.roof(Ridge::X, roof.depth / 2.0));
        let ends =
            [-1.0, 1.0].map(|side| roof.point(side * (1.0 - roof.depth / roof.width), 0.5, 1.0));
        let eave = |side, north| roof.point(side, north, 0.0);
        for (side, end) in [-1.0, 1.0].into_iter().zip(ends) {
            self.slope([eave(side, 0.0), eave(side, 1.0), end, end], cover, -0.07);
        }
        self.slope([eave(-1.0, 0.0), eave(1.0, 0.0), ends[1], ends[0]], cover, 0.0);
        self.ridge(&[eave(-0.98, 0.02), ends[0], ends[1], eave(0.98, 0.02)], cover, 3.2);
    }

    /// A roof whose gable faces south. It may run back into the south slope of another.
    pub fn gabled(&mut self, roof: Block, cover: Cover, gable: Wall, meets: Option<Block>) {
        let back = |z: f32| {
            meets.map_or(1.0, |main| {
                let y = main.front + (z - main.floor) / main.height * main.depth / 2.0;
                ((y - roof.front) / roof.depth).clamp(0.0, 1.0)
            })
        };
        self.volumes.push(roof.roof(Ridge::Y, 0.0));
        let (peak, end) = (roof.point(0.0, 0.0, 1.0), roof.point(0.0, back(roof.top()), 1.0));
        for side in [-1.0, 1.0] {
            let eaves = [0.0, back(roof.floor)].map(|north| roof.point(side, north, 0.0));
            self.slope([eaves[0], eaves[1], end, peak], cover, -0.03 - side * 0.03);
        }
        self.ridge(&[peak, end], cover, 3.6);
        self.on(roof, |c, dice| {
            let half = roof.width / 2.0 - 3.0;
            let height = roof.height - 2.0;
            let eave = rect(-half, -2.0, 2.0 * half, 2.0);
            c.paint(eave, beam(0.3).round(4.0).depth(0.0).shadow(0.9));
            gable.paint(c, height, |z| half * (1.0 - z / height), dice);
            let boards = [vec2(-half - 1.5, -0.5), vec2(0.0, -roof.height), vec2(half + 1.5, -0.5)];
            let (ink, width) = match cover {
                Cover::Tiles(_) => (beam(0.62), 3.4),
                Cover::Thatch => (STRAW.ink(0.5).grain(0.15).grain_size(0.2, 0.2), 6.0),
            };
            c.paint(polyline(boards, width), ink.round(4.0).depth(0.3).shadow(0.9).outlined());
        });
    }

    fn ridge(&mut self, points: &[Vec3], cover: Cover, width: f32) {
        let ink = cover.ramp().ink(0.7).round(2.0).grain(0.1).grain_size(0.3, 0.3).shadow(0.5);
        let line = polyline(points.iter().copied().map(seen), width);
        self.canvas.paint(line, if let Cover::Tiles(_) = cover { ink.outlined() } else { ink });
    }

    /// Covers a plane, given by the two ends of its eave and then those of its top, in a ring.
    fn slope(&mut self, corners: [Vec3; 4], cover: Cover, lighter: f32) {
        let (c, dice, ramp) = (&mut self.canvas, &mut self.dice, cover.ramp());
        let [start, end, top_end, top_start] = corners;
        let along = (end - start).normalize_or(Vec3::Y);
        // From a way along the eave and a share of the way up, kept within the plane.
        let place = |way: f32, up: f32| {
            let [from, to] = [start.lerp(top_start, up), end.lerp(top_end, up)];
            let way = way.max(from.dot(along)).min(to.dot(along));
            seen(from + along * (way - from.dot(along)))
        };
        let base = ramp.ink(0.24).round(5.0).depth(0.0).shadow(0.8).outlined();
        c.paint(polygon(corners.map(seen)), base);

        let (width, course) = if let Cover::Thatch = cover { (1.7, 11.0) } else { (8.0, 6.5) };
        let rows = (seen(top_start - start).perp_dot(seen(along)).abs() / course).round().max(1.0);
        let (first, last) = (start.dot(along), end.dot(along).max(top_end.dot(along)));
        for row in 0..rows as u32 {
            let up = |share: f32| ((row as f32 + share) / rows).min(1.0);
            let mut way = first - width * (row % 2) as f32 / 2.0;
            while way < last {
                let at = |across: f32, share: f32| place(way + across * width, up(share));
                let weathered = noise(at(0.5, 0.0) * 0.8);
                let tone = 0.47 + lighter + 0.14 * up(0.0) + 0.06 * weathered + dice.spread(0.05);
                if let Cover::Thatch = cover {
                    let tip = dice.range(-0.12, 0.16);
                    let straw = [at(0.0, 1.2), at(0.0, tip + 0.1), at(0.6, tip), at(1.3, 1.2)];
                    let ink = ramp.ink(tone + 0.1).fade(-0.24).tilt((dice.spread(0.3), 0.0));
                    c.paint(polygon(straw), ink);
                } else {
                    let tile = [
                        (0.04, 1.2),
                        (0.04, 0.3),
                        (0.25, 0.02),
                        (0.75, 0.02),
                        (0.96, 0.3),
                        (0.96, 1.2),
                    ];
                    let ink = ramp.ink(tone).fade(-0.12).round(1.0).depth(0.6).shadow(0.34);
                    let ink = ink.tilt(dice.in_disc() * 0.12);
                    c.paint(polygon(tile.map(|(across, share)| at(across, share))), ink);
                }
                if weathered > 0.62 && up(1.0) < 0.7 && dice.chance(width / 9.0) {
                    let moss = lump(at(0.5, 0.5), Vec2::new(3.0, 1.8), 6, dice);
                    c.paint(moss, MEADOW.ink(dice.range(0.4, 0.65)).opacity(0.7).inlay());
                }
                way += width;
            }
        }
    }
}
