//! Bombs fly to where they are aimed, stick to the first ground that they touch, and go off.

use gloaming::{
    prelude::*,
    rapier::{Mirror, from_rapier, to_rapier},
};
use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use super::{GRAVITY, art, hero::only_ground};
use crate::TICK;

const STOCK: f32 = 3.0;
/// The seconds that it takes to get one back, and between two throws.
const RECHARGE: f32 = 0.7;
const PAUSE: f32 = 0.3;
/// The seconds that a fuse lasts in the air, and once the bomb has stuck.
const FUSE: f32 = 2.5;
const SHORT_FUSE: f32 = 0.4;
const FURTHEST: f32 = 190.0;

pub struct Bombs {
    art: Sprite,
    lit: Vec<Bomb>,
    stock: f32,
    pause: f32,
}

struct Bomb {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    sprite: Handle<Sprite>,
    position: Vec2,
    fuse: f32,
}

impl Bombs {
    pub fn new(scene: &mut Scene) -> Self {
        Self { art: art::bomb(scene), lit: Vec::new(), stock: STOCK, pause: 0.0 }
    }

    /// How full the stock is, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.stock / STOCK
    }

    /// Where the last one is, while it burns.
    pub fn latest(&self) -> Option<Vec2> {
        self.lit.last().map(|bomb| bomb.position)
    }

    /// Throws one, if there is one to throw.
    pub fn throw(
        &mut self,
        scene: &mut Scene,
        physics: &mut PhysicsWorld,
        mirror: &mut Mirror,
        from: Vec2,
        target: Vec2,
    ) {
        if self.stock < 1.0 || self.pause > 0.0 {
            return;
        }
        (self.stock, self.pause) = (self.stock - 1.0, PAUSE);
        let way = (target - from).clamp_length_max(FURTHEST);
        let seconds = 0.14 + way.length() / 420.0;
        let velocity = way / seconds + Vec2::Y * GRAVITY * seconds / 2.0;
        let body = RigidBodyBuilder::dynamic().translation(to_rapier(from)).ccd_enabled(true);
        let body = body.linvel(to_rapier(velocity)).angvel(-way.x.signum() * 9.0);
        let ball = ColliderBuilder::ball(4.0).collision_groups(only_ground());
        let (body, collider) = physics.insert(body, ball);

        let sprite = scene.add(self.art.clone().position(from));
        mirror.bind(scene, body, sprite);
        let spark = Light::point(90.0).z(10.0).color(Color::hex(0xff8c3c)).intensity(2.0);
        scene.add(spark.flicker(Flicker { speed: 22.0, ..Flicker::new(0.7, 0) }).attach(sprite));
        scene.add(Emitter::sparks().count(24).life(0.35).scale(0.45).at(2.0, 6.0).attach(sprite));
        self.lit.push(Bomb { body, collider, sprite, position: from, fuse: FUSE });
    }

    /// Lets a tick pass, and says where any have gone off.
    pub fn burn(&mut self, scene: &mut Scene, physics: &mut PhysicsWorld) -> Vec<Vec2> {
        (self.stock, self.pause) = ((self.stock + TICK / RECHARGE).min(STOCK), self.pause - TICK);
        for bomb in &mut self.lit {
            bomb.fuse -= TICK;
            bomb.position = from_rapier(physics.bodies[bomb.body].translation());
            if physics.contact_pairs_with(bomb.collider).any(|pair| pair.has_any_active_contact()) {
                bomb.fuse = bomb.fuse.min(SHORT_FUSE);
                let body = &mut physics.bodies[bomb.body];
                body.set_linvel(to_rapier(Vec2::ZERO), false);
                body.set_angvel(0.0, false);
                body.set_gravity_scale(0.0, false);
            }
        }
        let blasts = self.lit.extract_if(.., |bomb| bomb.fuse <= 0.0).map(|bomb| {
            physics.remove_body(bomb.body);
            scene.remove(bomb.sprite);
            bomb.position
        });
        blasts.collect()
    }
}

/// The fire, the light and the sparks of a blast.
pub fn flash(scene: &mut Scene, at: Vec2) {
    let fire = Emitter::explosion().spread(360.0).count(44).life(0.9).scale(0.52);
    let light = Light::point(560.0).z(50.0).color(Color::hex(0xffa850)).intensity(5.0);
    scene.set_off(fire.gravity(Vec3::Z * 60.0).light(light).position(at));
    let sparks = Emitter::sparks().burst(true).count(50).spread(360.0).life(0.8).scale(0.8);
    scene.set_off(sparks.position(at));
}
