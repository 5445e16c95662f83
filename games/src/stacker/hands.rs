//! Turns fingers, the mouse and keys into pushes on blocks.

use std::f32::consts::{FRAC_PI_2, PI};

use gloaming::{
    prelude::*,
    rapier::{from_rapier, to_rapier},
    window::{Button, Frame, Input, Key},
};
use rapier2d::prelude::{RigidBody, RigidBodyHandle};

use super::well::{CELL, Well};
use crate::{TICK, physics::turn_to};

/// The radians that one notch of the wheel turns a block by.
pub const NOTCH: f32 = PI / 12.0;
/// A press that ends within this many seconds, where it began, is a tap.
const TAP: f32 = 0.22;

/// A finger on a block.
struct Grip {
    press: u64,
    body: RigidBodyHandle,
    /// The point that it holds, measured from the body.
    anchor: Vec2,
    start: Vec2,
    finger: Vec2,
    seconds: f32,
}

#[derive(Default)]
pub struct Hands(Vec<Grip>);

impl Hands {
    /// Steers the blocks that are held, and lowers those that are falling at `fall` cells a second.
    pub fn steer(&mut self, frame: &Frame, well: &mut Well, fall: f32) {
        let tapped = self.follow_presses(frame, well);
        let turn = turning(&frame.input);
        let mut keys = frame.input.direction();
        // A held block has the first claim on turns, and else the lowest that is falling.
        let falling = well.blocks.iter().find(|block| !block.has_landed).map(|block| block.body);
        let turned = self.0.first().map(|grip| grip.body).or(falling);
        for index in 0..well.blocks.len() {
            let pose = well.pose(well.blocks[index].body);
            let block = &mut well.blocks[index];
            let grips = self.0.iter().filter(|grip| grip.body == block.body);
            let pulls: Vec<_> =
                grips.map(|it| (pose.transform_point2(it.anchor), it.finger)).collect();
            let body = &mut well.physics.bodies[block.body];
            let angle = body.rotation().angle();
            if block.has_landed && !block.is_held {
                block.aim = angle;
            }
            block.is_held = !pulls.is_empty();
            if turned == Some(block.body) {
                block.aim = turn.after(block.aim);
            }
            if tapped.contains(&block.body) {
                block.aim = Turn::Quarter.after(block.aim);
            }
            if block.is_held {
                let count = pulls.len() as f32;
                let (held, fingers) = pulls
                    .iter()
                    .fold((Vec2::ZERO, Vec2::ZERO), |sum, it| (sum.0 + it.0, sum.1 + it.1));
                let (held, fingers) = (held / count, fingers / count);
                if pulls.len() > 1 {
                    // The turn that brings the held points nearest to their fingers.
                    let each = pulls
                        .iter()
                        .map(|&(at, to)| ((at - held) * vec2(1.0, -1.0)).rotate(to - fingers));
                    block.aim = angle + each.sum::<Vec2>().to_angle();
                }
                drive(body, held, ((fingers - held) * 16.0).clamp_length_max(20.0), block.aim);
            } else if !block.has_landed {
                let keys = std::mem::take(&mut keys);
                let down = if keys.y < 0.0 { 13.0 } else { fall };
                drive(body, pose.translation, vec2(keys.x * 6.0, -down), block.aim);
            }
        }
    }

    /// Lets go, moves and takes hold, and says which blocks were tapped.
    fn follow_presses(&mut self, frame: &Frame, well: &Well) -> Vec<RigidBodyHandle> {
        let presses = frame.input.presses();
        let place = |screen| frame.camera.world_from_screen(screen, 0.0).truncate() / CELL;
        let mut tapped = Vec::new();
        self.0.retain_mut(|grip| {
            let press = presses.iter().find(|press| press.id == grip.press && !press.is_new);
            grip.finger = press.map_or(grip.finger, |press| place(press.position));
            grip.seconds += TICK;
            let is_tap = grip.seconds < TAP && grip.finger.distance(grip.start) < 0.3;
            tapped.extend((press.is_none() && is_tap).then_some(grip.body));
            press.is_some() && well.block(grip.body).is_some()
        });
        for press in presses.iter().filter(|press| press.is_new) {
            let at = place(press.position);
            // Blocks are small under fingers, so one that misses helps to turn the nearest held.
            let nearest =
                self.0.iter().min_by_key(|grip| (grip.finger.distance(at) * 100.0) as u32);
            if let Some(body) = well.pick(at).or(nearest.map(|grip| grip.body)) {
                let anchor = well.pose(body).inverse().transform_point2(at);
                self.0.push(Grip {
                    press: press.id,
                    body,
                    anchor,
                    start: at,
                    finger: at,
                    seconds: 0.0,
                });
            }
        }
        tapped
    }
}

#[derive(Clone, Copy)]
enum Turn {
    /// Clockwise, to the next right angle.
    Quarter,
    By(f32),
}

impl Turn {
    fn after(self, angle: f32) -> f32 {
        match self {
            Self::Quarter => ((angle / FRAC_PI_2).round() - 1.0) * FRAC_PI_2,
            Self::By(radians) => angle + radians,
        }
    }
}

fn turning(input: &Input) -> Turn {
    if input.pressed(Key::ArrowUp) || input.pressed(Key::KeyW) || input.clicked(Button::Right) {
        return Turn::Quarter;
    }
    let keys = f32::from(input.held(Key::KeyQ)) - f32::from(input.held(Key::KeyE));
    Turn::By(keys * 3.0 * TICK + input.wheel() * NOTCH)
}

/// Gives a point of a body a velocity, and turns it to an angle. Its strength is limited, so a
/// block can nudge the pile but not plough through it.
fn drive(body: &mut RigidBody, point: Vec2, velocity: Vec2, aim: f32) {
    let error = turn_to(body, aim);
    let spin = body.angvel() + ((error * 16.0).clamp(-12.0, 12.0) - body.angvel()).clamp(-4.0, 4.0);
    let wanted = velocity - (point - from_rapier(body.center_of_mass())).perp() * spin;
    let velocity = from_rapier(body.linvel()).move_towards(wanted, 3.5);
    body.set_linvel(to_rapier(velocity), true);
    body.set_angvel(spin, true);
}
