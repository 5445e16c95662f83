//! The walls, the paddle and the bricks as rigid bodies, and the balls that fly among them.

use std::f32::consts::PI;

use gloaming::{
    prelude::*,
    rapier::{from_rapier, to_rapier},
};
use rapier2d::{
    parry::query::ShapeCastOptions,
    prelude::{
        ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, QueryFilter, RigidBodyBuilder,
        RigidBodyHandle, SharedShape,
    },
};

use super::levels::{Form, Home};
use crate::{TICK, physics::turn_to};

/// The scene's units to a metre. The field's bottom centre is (0, 0).
pub const METRE: f32 = 52.0;
pub const HEIGHT: f32 = 20.0;
pub const BALL: f32 = 0.26;
/// The paddle's height over the bottom, and half its width.
pub const PADDLE_Y: f32 = 2.0;
pub const PADDLE: f32 = 1.9;
/// How many seconds a broken brick takes to dissolve.
const FADING: f32 = 1.3;

pub struct Brick {
    pub home: Home,
    pub body: RigidBodyHandle,
    pub hits_left: u8,
    /// How much has dissolved since it broke, from 0 to 1.
    pub gone: f32,
}

#[derive(Clone, Copy)]
pub struct Ball {
    pub at: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// Sets its colour apart from the others'.
    pub number: usize,
}

/// What a ball bounced off.
pub enum Bounce {
    Paddle,
    /// A brick, by its place in the list.
    Brick(usize),
}

pub struct Field {
    pub physics: PhysicsWorld,
    pub bricks: Vec<Brick>,
    pub paddle: RigidBodyHandle,
    pub walls: [ColliderHandle; 3],
    /// How far it reaches to each side.
    pub half: f32,
    time: f32,
}

impl Field {
    pub fn new(half: f32) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity.y = -7.0;
        let walls = [vec2(-half - 50.0, 0.0), vec2(half + 50.0, 0.0), vec2(0.0, HEIGHT + 50.0)];
        let walls = walls.map(|at| {
            let wall = ColliderBuilder::cuboid(50.0, 50.0).translation(to_rapier(at));
            physics.insert_collider(wall, None)
        });
        let body = RigidBodyBuilder::kinematic_position_based();
        let hull =
            SharedShape::convex_polyline(paddle().map(to_rapier).collect()).expect("it is convex");
        let body = body.translation(to_rapier(Vec2::Y * PADDLE_Y));
        let (paddle, _) = physics.insert(body, ColliderBuilder::new(hull));
        Self { physics, bricks: Vec::new(), paddle, walls, half, time: 0.0 }
    }

    pub fn add(&mut self, home: Home) {
        let (corners, radius) = home.form.outline();
        let shape = match corners.into_iter().map(to_rapier).collect::<Vec<_>>()[..] {
            [_] => SharedShape::ball(radius),
            [from, to] => SharedShape::capsule(from, to, radius),
            ref ring => {
                SharedShape::round_convex_polyline(ring.into(), radius).expect("it is convex")
            }
        };
        let (at, angle) = home.pose(self.time);
        let body = RigidBodyBuilder::dynamic().translation(to_rapier(at)).rotation(angle);
        let collider = ColliderBuilder::new(shape).mass(1.0).restitution(0.6);
        let (body, _) = self.physics.insert(body.gravity_scale(0.0), collider);
        let hits_left = if home.form == Form::Shell { 2 } else { 1 };
        self.bricks.push(Brick { home, body, hits_left, gone: 0.0 });
    }

    pub fn position(&self, body: RigidBodyHandle) -> Vec2 {
        from_rapier(self.physics.bodies[body].translation())
    }

    /// The bricks that are not broken.
    pub fn standing(&self) -> impl Iterator<Item = &Brick> {
        self.bricks.iter().filter(|brick| brick.hits_left > 0)
    }

    /// Moves the paddle towards `x`, draws whole bricks home, and lets broken ones fall.
    pub fn step(&mut self, x: f32) {
        self.time += TICK;
        let (reach, now) = (self.half - PADDLE, self.position(self.paddle));
        let next = now.move_towards(now.with_x(x.clamp(-reach, reach)), 70.0 * TICK);
        self.physics.bodies[self.paddle].set_next_kinematic_translation(to_rapier(next));
        self.bricks.retain_mut(|brick| {
            let body = &mut self.physics.bodies[brick.body];
            if brick.hits_left == 0 {
                brick.gone += TICK / FADING;
                body.set_gravity_scale(1.0, true);
            } else {
                let (home, angle) = brick.home.pose(self.time);
                let pull = (to_rapier(home) - body.translation()) * 22.0 - body.linvel() * 2.6;
                let twist = turn_to(body, angle);
                body.set_linvel(body.linvel() + pull * TICK, true);
                body.set_angvel(body.angvel() + (twist * 22.0 - body.angvel() * 2.6) * TICK, true);
            }
            if brick.gone >= 1.0 {
                self.physics.remove_body(brick.body);
            }
            brick.gone < 1.0
        });
        self.physics.step();
    }

    /// Moves a ball by a distance, or as far as the first thing in its way. It is swept and not
    /// simulated, so that it never loses speed.
    pub fn fly(&mut self, ball: &mut Ball, distance: f32) -> Option<Bounce> {
        let is_solid = |_, collider: &rapier2d::prelude::Collider| {
            !self.bricks.iter().any(|it| it.hits_left == 0 && Some(it.body) == collider.parent())
        };
        let hit = self.physics.cast_shape(
            &Pose::from_translation(to_rapier(ball.at)),
            to_rapier(ball.heading),
            &rapier2d::prelude::Ball::new(BALL),
            ShapeCastOptions {
                max_time_of_impact: distance,
                stop_at_penetration: false,
                ..Default::default()
            },
            QueryFilter::new().predicate(&is_solid),
        );
        let hit = hit.filter(|(_, hit)| from_rapier(hit.normal1).dot(ball.heading) < 0.0);
        ball.at += ball.heading * hit.map_or(distance, |(_, hit)| hit.time_of_impact);
        let (collider, hit) = hit?;
        let (normal, body) = (from_rapier(hit.normal1), self.physics.colliders[collider].parent());
        ball.heading = steep(ball.heading.reflect(normal));
        // A ball that has come level with a slope must still leave it.
        if ball.heading.dot(normal) <= 0.0 {
            ball.heading = normal;
        }
        let body = body?;
        if body == self.paddle {
            let off_centre = (ball.at.x - self.position(body).x) / PADDLE;
            ball.heading = Vec2::from_angle(PI / 2.0 - off_centre.clamp(-1.0, 1.0) * 1.05);
            return Some(Bounce::Paddle);
        }
        self.physics.bodies[body].apply_impulse_at_point(hit.normal1 * -5.0, hit.witness1, true);
        self.bricks.iter().position(|brick| brick.body == body).map(Bounce::Brick)
    }

    /// Throws every brick away from a point, and says which are within `reach` of it.
    pub fn blast(&mut self, from: Vec2, reach: f32) -> Vec<usize> {
        let mut near = Vec::new();
        for (index, brick) in self.bricks.iter().enumerate() {
            let away = self.position(brick.body) - from;
            let push = away.normalize_or_zero() * 26.0 / (2.0 + away.length());
            self.physics.bodies[brick.body].apply_impulse(to_rapier(push), true);
            near.extend((away.length() < reach).then_some(index));
        }
        near
    }
}

/// The paddle's outline, counter-clockwise: a moon on its back.
pub fn paddle() -> impl Iterator<Item = Vec2> {
    let bow = |step: u8| (f32::from(step) / 8.0 - 1.0) * 0.9;
    (0..=16).map(move |step| {
        vec2(bow(step).sin() / 0.9_f32.sin() * PADDLE, 1.5 - 2.0 * bow(step).cos())
    })
}

/// Keeps a ball from crossing to and fro for ever.
fn steep(heading: Vec2) -> Vec2 {
    heading.with_y(heading.y.abs().max(0.3).copysign(heading.y)).normalize()
}
