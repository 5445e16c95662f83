//! A thief creeps round a guarded hall.

mod furnish;
mod guard;
mod hall;

use gloaming_scene::{
    Color, Occluder, Scene,
    glam::{Vec2, Vec3, vec2, vec3},
};

use self::guard::Guard;
use crate::{
    Script,
    art::{Dice, palette::BONE, people},
    motes::Mote,
    props::{self, Stage},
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
    dust: Vec<Mote>,
}

impl Dungeon {
    pub fn new(scene: &mut Scene) -> Self {
        scene.sky.ambient = Some(Color::hex(0x363c68));
        hall::build(scene);
        furnish::furnish(scene);

        let (speck, mut dice) = (props::spark(scene).color(BONE.color(0.9)), Dice::new(40));
        let mote = |_| {
            let home = vec2(10.0, -30.0) + dice.in_disc() * vec2(150.0, 100.0);
            let speck = speck.clone().at(home.x, home.y).z(dice.range(20.0, 150.0));
            Mote::new(scene, speck.scale(Vec2::splat(dice.range(0.2, 0.4))))
        };
        let dust = (0..30).map(mote).collect();

        let stage = &mut Stage::new(scene);
        let hero = stage.prop(people::hero(false)).blocking(Occluder::cylinder(8.0).height(76.0));
        Self { hero: Walker::new(stage, &hero, &PATH), guard: Guard::new(stage), dust }
    }
}

impl Script for Dungeon {
    fn pose(&self, scene: &mut Scene) {
        let foot = self.hero.pose(scene).foot;
        self.guard.watch(scene, &BODY.map(|part| foot.extend(0.0) + part));
        for mote in &self.dust {
            mote.pose(scene);
        }
    }
}
