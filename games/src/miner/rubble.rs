//! Stones that a blast throws out: rigid bodies, drawn as [`Debris`].

use std::collections::VecDeque;

use gloaming::{
    Piece,
    paint::Dice,
    prelude::*,
    rapier::{from_rapier, to_rapier},
};
use rapier2d::prelude::{
    ColliderBuilder, Group, InteractionGroups, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use super::{CRATER, art, ground::Ground};
use crate::{TICK, physics::CASTS_SHADOW};

/// The seconds that a stone lasts. It shrinks away in the last of them.
const LIFE: f32 = 2.6;

pub struct Rubble {
    debris: Handle<Debris>,
    /// The oldest first.
    stones: VecDeque<Stone>,
    thrown: u32,
}

struct Stone {
    body: RigidBodyHandle,
    look: Piece,
    seconds_left: f32,
}

impl Rubble {
    pub fn new(scene: &mut Scene) -> Self {
        Self { debris: scene.add(Debris::default()), stones: VecDeque::new(), thrown: 0 }
    }

    /// Makes stones of the ground that a blast is about to take away.
    pub fn scatter(
        &mut self,
        physics: &mut PhysicsWorld,
        ground: &Ground,
        at: Vec2,
        dice: &mut Dice,
    ) {
        let groups = InteractionGroups::all()
            .with_memberships(Group::GROUP_3)
            .with_filter(Group::GROUP_1 | Group::GROUP_3);
        for _ in 0..16 {
            let place = at + dice.in_disc() * CRATER * 0.75;
            if !ground.contains(place) {
                continue;
            }
            let size = 4.0 + 6.0 * dice.range(0.0, 1.0).powi(2);
            let velocity = (dice.direction() + Vec2::Y * 0.7) * dice.range(90.0, 230.0);
            let body = RigidBodyBuilder::dynamic().translation(to_rapier(place));
            let body = body.linvel(to_rapier(velocity)).angvel(dice.spread(12.0));
            let block = ColliderBuilder::cuboid(size * 0.32, size * 0.26).restitution(0.35);
            let block = block.user_data(if size > 8.0 { CASTS_SHADOW } else { 0 });
            let (body, _) = physics.insert(body, block.collision_groups(groups));
            self.thrown += 1;
            let look = Piece::new(Vec3::ZERO, size).frame(self.thrown);
            let look = look.color(art::stratum(place, dice.range(0.55, 0.85)));
            self.stones.push_back(Stone { body, look, seconds_left: LIFE });
        }
    }

    pub fn show(&mut self, scene: &mut Scene, physics: &mut PhysicsWorld) {
        self.stones.iter_mut().for_each(|stone| stone.seconds_left -= TICK);
        while let Some(stone) = self.stones.pop_front_if(|stone| stone.seconds_left <= 0.0) {
            physics.remove_body(stone.body);
        }
        let pieces = self.stones.iter().map(|stone| {
            let body = &physics.bodies[stone.body];
            Piece {
                position: from_rapier(body.translation()).extend(0.0),
                rotation: body.rotation().angle().to_degrees(),
                size: stone.look.size * (stone.seconds_left * 3.0).min(1.0),
                ..stone.look
            }
        });
        scene.edit(self.debris, |debris| debris.pieces = pieces.collect());
    }
}
