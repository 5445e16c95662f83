//! The road, made in strips ahead of the car and taken away behind it.

use std::collections::VecDeque;

use gloaming::{
    paint::Dice,
    prelude::*,
    rapier::{Mirror, from_rapier, to_rapier},
};
use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, Group, InteractionGroups, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle,
};

use super::{
    CHARGING, art,
    hills::{DEEP, Hills, VERGE},
    roadside::Roadside,
};
use crate::physics::CASTS_SHADOW;

pub const STRIP: f32 = 128.0;
/// The `user_data` of a cone's body once the car has hit it, so that it is not dribbled along.
const KNOCKED: u128 = 1;
/// There is road this far behind and ahead of the car, which is further than any window shows.
const BEHIND: f32 = 800.0;
const AHEAD: f32 = 1000.0;
/// Below the lowest road.
const BEDROCK: f32 = -400.0;

pub struct Course {
    pub hills: Hills,
    dice: Dice,
    roadside: Roadside,
    cell: Sprite,
    cone: Sprite,
    strips: VecDeque<Strip>,
    next: i32,
}

struct Strip {
    end: f32,
    /// All that stands by the road is a child of this, and goes with it.
    root: Handle<Sprite>,
    image: Handle<Image>,
    road: ColliderHandle,
    cell: Option<(Handle<Sprite>, Vec2)>,
    cones: Vec<(RigidBodyHandle, Handle<Sprite>)>,
}

impl Course {
    pub fn new(seed: u64, scene: &mut Scene) -> Self {
        let mut dice = Dice::new(seed);
        Self {
            hills: Hills::new(&mut dice),
            roadside: Roadside::new(scene),
            cell: art::cell(scene),
            cone: art::cone(scene),
            strips: VecDeque::new(),
            next: (-BEHIND / STRIP) as i32,
            dice,
        }
    }

    /// Makes the road that is coming into reach of the car, and forgets what has gone out of it.
    pub fn extend(
        &mut self,
        scene: &mut Scene,
        physics: &mut PhysicsWorld,
        mirror: &mut Mirror,
        car: f32,
    ) {
        while (self.next as f32) * STRIP < car + AHEAD {
            let mut strip = self.lay(scene, physics);
            self.litter(scene, physics, mirror, &mut strip);
            self.strips.push_back(strip);
            self.next += 1;
        }
        while let Some(strip) = self.strips.pop_front_if(|strip| strip.end < car - BEHIND) {
            scene.remove(strip.root);
            scene.remove(strip.image);
            physics.remove_collider(strip.road);
            for (body, sprite) in strip.cones {
                physics.remove_body(body);
                scene.remove(sprite);
            }
        }
    }

    /// Says how many cells the car has just picked up.
    pub fn collect(&mut self, scene: &mut Scene, car: Vec2) -> usize {
        let is_reached = |cell: &mut (_, Vec2)| cell.1.distance(car) < 36.0;
        let cells = self.strips.iter_mut().filter_map(|strip| strip.cell.take_if(is_reached));
        let mut count = 0;
        for (sprite, at) in cells {
            let burst = Emitter::sparks().burst(true).count(40).life(0.7).spread(360.0).scale(0.7);
            scene.set_off(burst.color([Color::WHITE, CHARGING, CHARGING.alpha(0.0)]).position(at));
            scene.remove(sprite);
            count += 1;
        }
        count
    }

    /// Knocks away the cones that the car's bumper meets. Left to collide, they jam under its wheels.
    pub fn scatter_cones(&self, physics: &mut PhysicsWorld, car: Vec2, velocity: Vec2) {
        let bumper = car + velocity.normalize_or_zero() * 30.0;
        for &(cone, _) in self.strips.iter().flat_map(|strip| &strip.cones) {
            let (cone, speed) = (&mut physics.bodies[cone], velocity.length());
            let is_met = from_rapier(cone.translation()).distance(bumper) < 24.0;
            if is_met && cone.user_data != KNOCKED {
                cone.user_data = KNOCKED;
                // The dice are not thrown, or the road ahead would depend on the driving.
                let phase = cone.translation().x.sin();
                let kick = velocity * 1.35 + Vec2::Y * speed * (0.7 + 0.3 * phase);
                cone.set_linvel(to_rapier(kick), true);
                cone.set_angvel(14.0 * phase, true);
            }
        }
    }

    fn lay(&mut self, scene: &mut Scene, physics: &mut PhysicsWorld) -> Strip {
        let (start, end) = (self.next as f32 * STRIP, (self.next + 1) as f32 * STRIP);
        let steps = (-1..=9).rev().map(|step| start + step as f32 * STRIP / 8.0);
        let line: Vec<Vec2> = steps.map(|x| vec2(x, self.hills.height(x))).collect();
        // A wheel would catch on the corners of a line with two sides, and on this one's ends if
        // those did not overlap its neighbours.
        let points = line.iter().copied().map(to_rapier).collect();
        let (road, line) = (ColliderBuilder::oriented_polyline(points, None), &line[1..10]);

        let root = scene.add(Sprite::default());
        let (image, area) = self.hills.picture(line);
        let image = scene.add(image);
        let land = |sprite: Sprite| sprite.at(start, area.min.y).order(art::LAND).parent(root);
        let deep = Sprite::rectangle(STRIP, 700.0).pivot(Vec2::Y).color(DEEP);
        scene.add(land(deep));
        scene.add(land(
            Sprite::new(image).size(area.size()).pivot(Vec2::ZERO).filter(Filter::Linear),
        ));
        // It lies under the road, so that the beam lights all of that and fades into the turf.
        let top = line.iter().map(|&at| at - Vec2::Y * (VERGE + 2.0));
        let hill = Occluder::polygon(top.chain([vec2(start, BEDROCK), vec2(end, BEDROCK)]));
        scene.add(hill.self_shadow(true).penetration(90.0).mask(1).parent(root));

        self.roadside.plant(scene, root, self.next, &self.hills, &mut self.dice);
        let road = physics.insert_collider(road, None);
        Strip { end, root, image, road, cell: None, cones: Vec::new() }
    }

    /// Now and then puts a cell over the road, or cones on it.
    fn litter(
        &mut self,
        scene: &mut Scene,
        physics: &mut PhysicsWorld,
        mirror: &mut Mirror,
        strip: &mut Strip,
    ) {
        let over_road = |x: f32, height: f32| vec2(x, self.hills.height(x) + height);
        if self.next > 0 && self.next % 12 == 9 {
            let at = over_road(strip.end - STRIP / 2.0, self.dice.range(28.0, 54.0));
            let cell = self.cell.clone().position(at).orbit(Orbit::new(2.0, 200.0));
            let cell = scene.add(cell.parent(strip.root));
            scene.add(
                Light::point(80.0).z(14.0).color(CHARGING).intensity(1.4).glow(0.02).attach(cell),
            );
            strip.cell = Some((cell, at));
        } else if self.next > 3 && self.dice.chance(0.12) {
            for x in [20.0, 52.0, 84.0] {
                let at = over_road(strip.end - x, 9.0);
                let [a, b, c] = art::CONE.map(to_rapier);
                let shape = ColliderBuilder::triangle(a, b, c).mass(0.06).restitution(0.5);
                let shape =
                    shape.collision_groups(InteractionGroups::all().with_filter(Group::GROUP_1));
                let body = RigidBodyBuilder::dynamic().translation(to_rapier(at));
                let (body, _) = physics.insert(body, shape.friction(1.0).user_data(CASTS_SHADOW));
                let sprite = scene.add(self.cone.clone().position(at));
                mirror.bind(scene, body, sprite);
                strip.cones.push((body, sprite));
            }
        }
    }
}
