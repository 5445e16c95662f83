//! A thief creeps round a guarded hall.

mod furnish;
mod guard;
mod hall;

use gloaming_scene::{
    Color, Emitter, Occluder, Scene,
    glam::{Vec3, vec3},
};

use self::guard::Guard;
use crate::{
    Script,
    art::{palette::BONE, people},
    props::Stage,
    walker::Walker,
};

const PATH: [(f32, f32); 8] = [
    (150.0, -206.0),
    (200.0, -150.0),
    (140.0, -50.0),
    (-10.0, 30.0),
    (-150.0, 20.0),
    (-200.0, -70.0),
    (-110.0, -140.0),
    (30.0, -214.0),
];
/// The parts of the hero that the guard looks for.
const BODY: [Vec3; 3] = [vec3(-12.0, 0.0, 36.0), vec3(12.0, 0.0, 36.0), vec3(0.0, 0.0, 80.0)];

pub struct Dungeon {
    hero: Walker,
    guard: Guard,
}

impl Dungeon {
    pub fn new(scene: &mut Scene) -> Self {
        scene.sky.ambient = Some(Color::hex(0x363c68));
        hall::build(scene);
        furnish::furnish(scene);

        scene.add(dust());

        let stage = &mut Stage::new(scene);
        let hero = stage.prop(people::hero(false)).blocking(Occluder::cylinder(8.0).height(76.0));
        Self { hero: Walker::new(stage, &hero, &PATH), guard: Guard::new(stage) }
    }
}

impl Script for Dungeon {
    fn pose(&self, scene: &mut Scene) {
        let foot = self.hero.pose(scene).foot;
        self.guard.watch(scene, &BODY.map(|part| foot.extend(0.0) + part));
    }
}

/// Specks that hang in the light of the windows.
fn dust() -> Emitter {
    let fading = [0.0, 0.6, 0.6, 0.6, 0.0].map(|opacity| BONE.color(1.0).alpha(opacity));
    let air = Emitter::fireflies().at(10.0, -20.0).extent(vec3(330.0, 220.0, 130.0)).count(60);
    air.size([4.5]).color(fading).glow([0.0]).twinkle(0.8)
}
