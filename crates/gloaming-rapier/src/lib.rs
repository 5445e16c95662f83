//! Mirrors the colliders of a [`rapier2d`] world as a scene's occluders.
//!
//! ```
//! use gloaming_rapier::{Mirror, rapier2d::prelude::*};
//! use gloaming_scene::{Light, Scene};
//!
//! let (mut scene, mut physics) = (Scene::new(), PhysicsWorld::new());
//! let (ball, _) = physics.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
//! let mut mirror = Mirror::new(32.0);
//! let carrier = mirror.carrier(&mut scene, ball);
//! scene.add(Light::point(200.0).attach(carrier));
//!
//! // Each frame:
//! physics.step();
//! mirror.sync(&mut scene, &physics.bodies, &physics.colliders);
//! ```

mod carrier;
mod mirror;
mod shapes;

pub use mirror::Mirror;
pub use rapier2d;
pub use shapes::{area_collider, from_rapier, to_rapier};
