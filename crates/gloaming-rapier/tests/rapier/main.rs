//! Holds mirrored occluders to rapier's own answers.

mod following;
mod shapes;

use glam::{Vec2, Vec3};
use gloaming_rapier::{Mirror, rapier2d::prelude::*};
use gloaming_scene::{Color, Scene};

const SCALE: f32 = 32.0;

struct Game {
    physics: PhysicsWorld,
    scene: Scene,
    mirror: Mirror,
}

impl Game {
    fn new() -> Self {
        let (mut physics, mut scene) = (PhysicsWorld::new(), Scene::new());
        (physics.gravity, scene.sky.ambient) = (Vector::ZERO, Some(Color::BLACK));
        Self { physics, scene, mirror: Mirror::new(SCALE) }
    }

    fn frame(&mut self) {
        self.physics.step();
        self.mirror.sync(&mut self.scene, &self.physics.bodies, &self.physics.colliders);
    }

    fn is_solid(&self, x: f32, y: f32) -> bool {
        !self.scene.world().groups_around(metres(x, y)).is_empty()
    }
}

fn metres(x: f32, y: f32) -> Vec3 {
    (Vec2::new(x, y) * SCALE).extend(0.0)
}
