//! What the games that use Rapier share.

use std::f32::consts::{PI, TAU};

use gloaming::{prelude::*, rapier::Mirror};
use rapier2d::prelude::{PhysicsWorld, RigidBody, Vector};

/// The `user_data` of the colliders that [`show_casters`] lets block light.
pub const CASTS_SHADOW: u128 = 1;

/// A world in the scene's own units, which Rapier can work in once it knows how long things are.
pub fn side_on(gravity: f32, metre: f32) -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    physics.gravity = Vector::NEG_Y * gravity;
    physics.integration_parameters.length_unit = metre;
    physics
}

/// Moves the sprites to their bodies. Only what has [`CASTS_SHADOW`] blocks light.
pub fn show_casters(mirror: &mut Mirror, scene: &mut Scene, physics: &PhysicsWorld) {
    mirror.sync_with(scene, &physics.bodies, &physics.colliders, |_, collider, occluder| {
        occluder.enabled = collider.user_data == CASTS_SHADOW;
    });
}

/// The shortest turn that brings a body to an angle, in radians.
pub fn turn_to(body: &RigidBody, angle: f32) -> f32 {
    (angle - body.rotation().angle() + PI).rem_euclid(TAU) - PI
}
