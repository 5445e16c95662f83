//! A body on two sprung wheels, each with a motor that also brakes.

use gloaming::{
    prelude::*,
    rapier::{Mirror, from_rapier, to_rapier},
};
use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, GenericJoint, Group, ImpulseJointHandle, InteractionGroups,
    JointAxis, MotorModel, PhysicsWorld, PinSlotJointBuilder, RigidBodyBuilder, RigidBodyHandle,
    Vector,
};

use super::{CHARGING, art};
use crate::TICK;

const START: Vec2 = vec2(0.0, 25.0);
const AXLES: [Vec2; 2] = [vec2(-27.0, -18.0), vec2(27.0, -18.0)];
const WHEEL: f32 = 11.0;
/// Each motor's torque at rest, and the radians a second at which it has none left.
const TORQUE: f32 = 24_000.0;
const TOP_SPIN: f32 = 60.0;
const BRAKING: f32 = 13_000.0;
const ROLLING: f32 = 260.0;
/// A driving motor also makes as much heat as it would do work at this many radians a second.
const HEAT: f32 = 3.0;
/// The air's drag at a speed. It grows with the fourth power, so that speed is worth braking away.
const DRAG: (f32, f32) = (850.0, 320.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Pedal {
    Drive,
    Neither,
    Brake,
}

pub struct Car {
    body: RigidBodyHandle,
    wheels: [Wheel; 2],
    brake_light: Handle<Light>,
}

struct Wheel {
    body: RigidBodyHandle,
    tyre: ColliderHandle,
    axle: ImpulseJointHandle,
    sparks: Handle<Emitter>,
    dust: Handle<Emitter>,
}

impl Car {
    pub fn new(scene: &mut Scene, physics: &mut PhysicsWorld, mirror: &mut Mirror) -> Self {
        let groups = InteractionGroups::all().with_memberships(Group::GROUP_2);
        let shell = RigidBodyBuilder::dynamic().translation(to_rapier(START)).angular_damping(1.6);
        let floor = ColliderBuilder::round_cuboid(34.0, 3.0, 3.0).translation(Vector::NEG_Y * 4.0);
        let (body, _) = physics
            .insert(shell.can_sleep(false), floor.mass(8.0).friction(0.3).collision_groups(groups));
        let cabin =
            ColliderBuilder::round_cuboid(18.0, 6.0, 4.0).translation(Vector::new(-8.0, 9.0));
        physics.insert_collider(cabin.mass(0.1).collision_groups(groups), Some(body));
        let sprite = art::car(scene);
        let sprite = scene.add(sprite.position(START));
        mirror.bind(scene, body, sprite);

        let lamp = |light: Light, color| light.color(Color::hex(color)).attach(sprite);
        let beam = Light::cone(470.0, -3.0, 36.0).softness(0.85).at(38.0, -1.0).z(8.0);
        scene.add(lamp(beam, 0xffe8b8).intensity(2.4).glow(0.05).night(true));
        let spill = Light::point(90.0).at(34.0, 2.0).z(24.0).intensity(0.9).shadows(false);
        scene.add(lamp(spill, 0xffe8b8).night(true));
        let tail = lamp(Light::point(60.0).at(-42.0, -1.0).z(6.0).glow(0.03), 0xff2818);
        let brake_light = scene.add(tail.shadows(false));

        let tyre = art::wheel(scene);
        let wheels = AXLES.map(|axle| {
            let at = START + axle + Vec2::Y * 4.0;
            let wheel = RigidBodyBuilder::dynamic().translation(to_rapier(at));
            let rubber =
                ColliderBuilder::ball(WHEEL).mass(1.0).friction(2.6).collision_groups(groups);
            let (wheel, rubber) = physics.insert(wheel.allow_fast_rotation(true), rubber);
            let hub = scene.add(tyre.clone().position(at));
            mirror.bind(scene, wheel, hub);
            Wheel {
                body: wheel,
                tyre: rubber,
                axle: physics.insert_impulse_joint(body, wheel, suspension(axle)),
                sparks: scene.add(sparks().attach(hub)),
                dust: scene.add(dust().at(axle.x - 4.0, axle.y - 5.0).attach(sprite)),
            }
        });
        Self { body, wheels, brake_light }
    }

    pub fn position(&self, physics: &PhysicsWorld) -> Vec2 {
        from_rapier(physics.bodies[self.body].translation())
    }

    pub fn velocity(&self, physics: &PhysicsWorld) -> Vec2 {
        from_rapier(physics.bodies[self.body].linvel())
    }

    pub fn is_overturned(&self, physics: &PhysicsWorld) -> bool {
        physics.bodies[self.body].rotation().angle().abs() > 1.4
    }

    /// Sets the motors for the next step, and gives the work that they do in it. That of the brakes
    /// is below 0.
    pub fn drive(&self, physics: &mut PhysicsWorld, pedal: Pedal) -> f32 {
        let mut work = 0.0;
        for wheel in &self.wheels {
            let spin = physics.bodies[self.body].angvel() - physics.bodies[wheel.body].angvel();
            let push = TORQUE * (1.0 - spin / TOP_SPIN).clamp(0.0, 1.0);
            let (wanted, torque, power) = match pedal {
                Pedal::Drive => (-TOP_SPIN, push, push * (spin.max(0.0) + HEAT)),
                // It holds on a hill, as there is no road far behind it.
                Pedal::Neither if spin < 0.0 => (0.0, BRAKING, 0.0),
                Pedal::Neither => (0.0, ROLLING, 0.0),
                Pedal::Brake => (0.0, BRAKING, -BRAKING * spin.abs()),
            };
            work += power * TICK;
            if let Some(axle) = physics.impulse_joints.get_mut(wheel.axle, true) {
                axle.data.set_motor_velocity(JointAxis::AngX, wanted, 1e4);
                axle.data.set_motor_max_force(JointAxis::AngX, torque);
            }
        }
        let is_flying = !self.wheels.iter().any(|wheel| wheel.grips(physics));
        let body = &mut physics.bodies[self.body];
        let velocity = body.linvel() / DRAG.1;
        body.apply_impulse(velocity * velocity.length().powi(3) * -DRAG.0 * TICK, true);
        if is_flying {
            body.set_angvel(body.angvel() - body.rotation().angle().sin() * 2.5 * TICK, true);
        }
        work
    }

    pub fn show(&self, scene: &mut Scene, physics: &PhysicsWorld, pedal: Pedal, is_charging: bool) {
        let brightness = if pedal == Pedal::Brake { 3.0 } else { 0.5 * scene.daylight().lamps };
        scene.edit(self.brake_light, |light| light.intensity = brightness);
        let is_fast = self.velocity(physics).length() > 60.0;
        for wheel in &self.wheels {
            scene.edit(wheel.sparks, |sparks| sparks.enabled = is_charging);
            scene.edit(wheel.dust, |dust| dust.enabled = is_fast && wheel.grips(physics));
        }
    }
}

impl Wheel {
    fn grips(&self, physics: &PhysicsWorld) -> bool {
        physics.contact_pairs_with(self.tyre).any(|pair| pair.has_any_active_contact())
    }
}

/// The wheel turns freely, and slides up and down against a spring.
fn suspension(axle: Vec2) -> GenericJoint {
    PinSlotJointBuilder::new(Vector::Y)
        .local_anchor1(to_rapier(axle))
        .limits([-1.0, 9.0])
        .motor_model(MotorModel::ForceBased)
        .motor_position(0.0, 520.0, 42.0)
        .contacts_enabled(false)
        .into()
}

/// What a wheel throws off while it charges the battery.
fn sparks() -> Emitter {
    let sparks = Emitter::sparks().count(30).life(0.4).spread(360.0).scale(0.45).follow(0.75);
    let light = Light::point(130.0).z(20.0).color(CHARGING).intensity(1.2).shadows(false);
    sparks.color([Color::WHITE, CHARGING, CHARGING.alpha(0.0)]).light(light).enabled(false)
}

fn dust() -> Emitter {
    Emitter::dust()
        .count(60)
        .life(0.6)
        .scale(0.5)
        .color([0.0, 0.2, 0.1, 0.0].map(|it| Color::hex(0xd9c8a8).alpha(it)))
        .enabled(false)
}
