//! The miner: a capsule that runs and jumps, with a lamp on the helmet.

use gloaming::{
    prelude::*,
    rapier::{Mirror, from_rapier, to_rapier},
};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups, PhysicsWorld, QueryFilter,
    Ray, RigidBodyBuilder, RigidBodyHandle, Vector,
};

use super::{art, controls::Controls, ground::EDGE};
use crate::{TICK, physics::CASTS_SHADOW};

const RADIUS: f32 = 7.0;
const HALF_HEIGHT: f32 = 12.5;
const RUN: f32 = 115.0;
const JUMP: f32 = 335.0;
/// A jump still counts for this many seconds after the ground has gone.
const COYOTE: f32 = 0.12;
/// A blast that is nearer than these tears the suit, and pushes.
const HURT: f32 = 14.0;
const PUSH: f32 = 56.0;

/// The groups of what meets the ground and nothing else.
pub fn only_ground() -> InteractionGroups {
    InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(Group::GROUP_1)
}

pub struct Hero {
    pub position: Vec2,
    /// Where the lamp points.
    pub gaze: Vec2,
    body: RigidBodyHandle,
    sprite: Handle<Sprite>,
    beam: Handle<Light>,
    seconds_in_air: f32,
    /// How many frames of the walk have gone by.
    stride: f32,
}

impl Hero {
    pub fn new(scene: &mut Scene, physics: &mut PhysicsWorld, mirror: &mut Mirror) -> Self {
        let position = vec2(0.0, 18.0);
        let body = RigidBodyBuilder::dynamic().translation(to_rapier(position)).lock_rotations();
        let capsule = ColliderBuilder::capsule_y(HALF_HEIGHT - RADIUS, RADIUS)
            .user_data(CASTS_SHADOW)
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .collision_groups(only_ground());
        let (body, _) = physics.insert(body.can_sleep(false).ccd_enabled(true), capsule);
        let sprite = art::miner(scene);
        // Raised, it shows in front of the waste and the rubble.
        let sprite = scene.add(sprite.position(position).z(8.0));
        mirror.bind(scene, body, sprite);

        let warm = Color::hex(0xffe6b8);
        let beam = Light::cone(360.0, 0.0, 64.0).softness(0.6).at(4.0, 9.0).z(8.0);
        let beam = beam.color(warm).intensity(3.4).glow(0.022).attach(sprite);
        let halo = Light::point(120.0).at(0.0, 4.0).z(18.0).color(warm).intensity(1.3);
        scene.add(halo.attach(sprite));
        let (beam, gaze) = (scene.add(beam), Vec2::X);
        Self { position, gaze, body, sprite, beam, seconds_in_air: 0.0, stride: 0.0 }
    }

    pub fn put(&mut self, physics: &mut PhysicsWorld, position: Vec2) {
        physics.bodies[self.body].set_translation(to_rapier(position), true);
        self.position = position;
    }

    pub fn is_standing(&self) -> bool {
        self.seconds_in_air == 0.0
    }

    pub fn steer(&mut self, physics: &mut PhysicsWorld, controls: &Controls) {
        let is_over_ground = |x: f32| {
            let down = Ray::new(to_rapier(self.position + Vec2::X * x), Vector::NEG_Y);
            physics.cast_ray(&down, HALF_HEIGHT + 2.5, true, QueryFilter::only_fixed()).is_some()
        };
        let is_on_ground = [-6.0, 0.0, 6.0].into_iter().any(is_over_ground);
        self.seconds_in_air = if is_on_ground { 0.0 } else { self.seconds_in_air + TICK };

        let body = &mut physics.bodies[self.body];
        let mut velocity = from_rapier(body.linvel());
        let is_at_edge = self.position.x * controls.run > EDGE - RADIUS;
        let (wanted, grip) = (if is_at_edge { 0.0 } else { controls.run * RUN }, 1100.0 * TICK);
        velocity.x += (wanted - velocity.x).clamp(-grip, grip);
        if controls.jump && self.seconds_in_air < COYOTE && velocity.y < JUMP / 2.0 {
            (velocity.y, self.seconds_in_air) = (JUMP, COYOTE);
        }
        body.set_linvel(to_rapier(velocity.with_y(velocity.y.max(-480.0))), true);
        // Boots with no friction never stick to a wall, but would slide down any slope.
        let is_resting = is_on_ground && controls.run == 0.0 && velocity.length() < 20.0;
        body.set_gravity_scale(if is_resting { 0.15 } else { 1.0 }, true);
        self.gaze = self.gaze.rotate_towards(controls.look, 0.3).normalize_or(Vec2::X);
    }

    /// Pushes the miner away from a blast, and says how much of the suit that tears.
    pub fn buffet(&self, physics: &mut PhysicsWorld, blast: Vec2) -> f32 {
        let (body, away) = (&mut physics.bodies[self.body], self.position - blast);
        let force = (1.0 - away.length() / PUSH).max(0.0);
        body.set_linvel(
            body.linvel() + to_rapier(away.normalize_or(Vec2::Y) * force * 300.0),
            true,
        );
        if away.length() < HURT { 0.08 } else { 0.0 }
    }

    /// `burning` runs from 0 to 1.
    pub fn show(
        &mut self,
        scene: &mut Scene,
        physics: &PhysicsWorld,
        burning: f32,
        is_alive: bool,
    ) {
        let before = self.position;
        self.position = from_rapier(physics.bodies[self.body].translation());
        let step = (self.position.x - before.x) * self.gaze.x.signum();
        self.stride = if step.abs() > 0.3 { self.stride + step / 5.0 } else { 0.0 };
        let pose = if self.seconds_in_air < COYOTE { self.stride } else { 2.0 };
        scene.edit(self.sprite, |sprite| {
            sprite.art.region = Some(art::miner_pose(pose));
            sprite.flip_x = self.gaze.x < 0.0;
            sprite.color = Color::WHITE.mix(Color::hex(0xff5040), burning);
            sprite.dissolve.color = super::ENTRY.accent;
            sprite.dissolve.amount =
                (sprite.dissolve.amount + f32::from(!is_alive) * TICK).min(1.0);
        });
        // The lamp is mirrored with the sprite.
        let degrees = self.gaze.with_x(self.gaze.x.abs()).to_angle().to_degrees();
        scene.edit(self.beam, |beam| beam.aim(degrees));
    }
}
