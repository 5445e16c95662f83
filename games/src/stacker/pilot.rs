//! Plays with the mouse: takes each block, turns it, and sets it down where it fits best.

use std::f32::consts::FRAC_PI_2;

use gloaming::{
    prelude::*,
    window::{Button, Event, Frame},
};
use rapier2d::prelude::RigidBodyHandle;

use super::{
    hands::NOTCH,
    well::{Block, CELL, COLUMNS, ROWS, WIDTH, Well},
};
use crate::pilot::point;

const PITCH: f32 = WIDTH / COLUMNS as f32;

/// The seconds for which it looks at the pile before it begins.
const START: f64 = 0.66;
/// For how many ticks it hovers, while the pile settles.
const HOVER: u32 = 24;

#[derive(Default)]
pub struct Pilot(Option<Plan>);

struct Plan {
    body: RigidBodyHandle,
    /// Where the pointer is, and where it must end.
    pointer: Vec2,
    goal: Vec2,
    ticks: u32,
}

impl Pilot {
    pub fn play(&mut self, frame: &Frame, well: &Well) -> Vec<Event> {
        if frame.scene.time < START {
            return Vec::new();
        }
        let Some(plan) = &mut self.0 else { return self.take_hold(frame, well) };
        plan.ticks += 1;
        let Some(block) = well.block(plan.body).filter(|it| !it.has_landed && plan.ticks < 150)
        else {
            self.0 = None;
            return vec![Event::ButtonUp(Button::Left)];
        };
        let mut events = Vec::new();
        if plan.ticks <= HOVER && plan.ticks.is_multiple_of(HOVER / 3) {
            let (turn, place) = best_place(well, block);
            plan.goal = place + Vec2::from_angle(turn).rotate(handle(block)) - Vec2::Y * 0.1;
            events.push(Event::Wheel((turn - block.aim) / NOTCH));
        }
        let is_over_goal = plan.ticks > HOVER && plan.pointer.x == plan.goal.x;
        let next = if is_over_goal { plan.goal } else { plan.pointer.with_x(plan.goal.x) };
        // It slows down before it lands, so as not to upset the pile.
        let pace = (plan.pointer.distance(next) * 0.25).clamp(0.08, 0.3);
        plan.pointer = plan.pointer.move_towards(next, pace);
        events.push(point(frame, plan.pointer * CELL));
        events
    }

    fn take_hold(&mut self, frame: &Frame, well: &Well) -> Vec<Event> {
        let is_ready = |block: &&Block| {
            !block.has_landed && well.pose(block.body).translation.y < ROWS as f32 + 2.3
        };
        let Some(block) = well.blocks.iter().find(is_ready) else { return Vec::new() };
        let pointer = well.pose(block.body).transform_point2(handle(block));
        self.0 = Some(Plan { body: block.body, pointer, goal: pointer, ticks: 0 });
        vec![point(frame, pointer * CELL), Event::ButtonDown(Button::Left)]
    }
}

/// The point of a block that it is held by.
fn handle(block: &Block) -> Vec2 {
    block.cells[1].middle()
}

/// The angle and the place at which a block lies low and covers the least air.
fn best_place(well: &Well, block: &Block) -> (f32, Vec2) {
    let mut tops = [0.0_f32; COLUMNS];
    for cell in well.blocks.iter().filter(|it| it.has_landed).flat_map(|it| well.cells(it)) {
        let Bounds { min, max } = cell.bounds();
        let column = |x: f32| (((x + WIDTH / 2.0) / PITCH) as usize).min(COLUMNS - 1);
        (column(min.x + 0.25)..=column(max.x - 0.25)).for_each(|at| tops[at] = tops[at].max(max.y));
    }
    let mut best = (f32::INFINITY, 0.0, Vec2::ZERO);
    for turn in [0.0, 1.0, -1.0, 2.0].map(|quarters| quarters * FRAC_PI_2) {
        let middles = block.cells.iter().map(|cell| Vec2::from_angle(turn).rotate(cell.middle()));
        let span = Bounds::of(middles.clone());
        let mut bottoms = vec![f32::INFINITY; span.size().x.round() as usize + 1];
        for middle in middles {
            let bottom = &mut bottoms[(middle.x - span.min.x).round() as usize];
            *bottom = bottom.min(middle.y - 0.5);
        }
        for (first, tops) in tops.windows(bottoms.len()).enumerate() {
            let rests = tops.iter().zip(&bottoms).map(|(top, bottom)| top - bottom);
            let y = rests.clone().fold(0.0, f32::max);
            let cost = y + 1.6 * rests.map(|rest| y - rest).sum::<f32>();
            let x = (first as f32 + bottoms.len() as f32 / 2.0) * PITCH - WIDTH / 2.0;
            if cost < best.0 {
                best = (cost, turn, vec2(x, y));
            }
        }
    }
    (best.1, best.2)
}
