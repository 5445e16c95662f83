//! Where new waste comes from: first a pipe, and then the miner's own tunnel, just out of view.

use std::collections::VecDeque;

use gloaming::prelude::*;

use super::{
    TALLEST_VIEW,
    surface::SPOUT,
    waste::{RADIUS, Waste},
};
use crate::TICK;

/// Drops a second: at first, more with each second, and at most.
const FLOW: (f32, f32, f32) = (16.0, 0.4, 58.0);
/// With this many, the highest drop makes room for each new one.
const MOST_DROPS: usize = 1200;

#[derive(Default)]
pub struct Leak {
    /// Places where the miner has been, each lower than the last, so they are all open.
    trail: VecDeque<Vec2>,
    source: Option<Vec2>,
    seconds: f32,
    owed: f32,
}

impl Leak {
    pub fn pour(&mut self, waste: &mut Waste, miner: Vec2) {
        if self.trail.back().is_none_or(|last| miner.y < last.y - 8.0) {
            self.trail.push_back(miner);
        }
        while let Some(passed) = self.trail.pop_front_if(|at| at.y > miner.y + TALLEST_VIEW / 2.0) {
            self.source = Some(passed);
        }
        self.seconds += TICK;
        self.owed = (self.owed + (FLOW.0 + FLOW.1 * self.seconds).min(FLOW.2) * TICK).min(2.0);

        let (source, velocity) = match self.source {
            Some(source) => (source, vec2(0.0, -120.0)),
            None => (SPOUT, vec2(85.0, 0.0)),
        };
        let lanes = [-1.0, 1.0].map(|side| source + velocity.normalize().perp() * side * RADIUS);
        let is_clear = |&lane: &Vec2| waste.drops().all(|drop| drop.distance(lane) > RADIUS * 1.5);
        if let Some(lane) = lanes.into_iter().find(is_clear).filter(|_| self.owed >= 1.0) {
            if waste.drops().count() >= MOST_DROPS {
                let highest = waste.drops().fold(f32::MIN, |highest, drop| highest.max(drop.y));
                waste.drain(|drop| drop.y == highest);
            }
            waste.add(lane, velocity);
            self.owed -= 1.0;
        }
    }
}
