//! A walk through a wood at night.

mod wood;

use gloaming_scene::{
    Color, Flicker, Handle, Light, Scene,
    glam::{Vec2, vec2, vec3},
};

use crate::{
    Script,
    art::{Dice, fire, palette::*, people},
    motes::Mote,
    props::{self, Stage},
    walker::Walker,
};

/// How far ahead the hero holds the lantern.
const REACH: f32 = 31.0;
/// The mask of the lantern's strong light, which would burn the hero out at arm's length.
const FAR: u32 = 2;
const FIREFLY: Color = Color::hex(0xd8ff7a);

pub struct Lantern {
    hero: Walker,
    lantern: Handle<Light>,
    fireflies: Vec<(Mote, Handle<Light>)>,
}

impl Lantern {
    pub fn new(scene: &mut Scene) -> Self {
        wood::plant(scene);

        scene.sky.ambient = Some(Color::hex(0x303c7c));
        let dapple = scene.add(fire::dapple());
        let moonlight = Light::image(1000.0, dapple).z(300.0).color(BLUE.color(0.7));
        scene.add(moonlight.intensity(0.42).glow(0.025).shadows(false));

        let stage = &mut Stage::new(scene);
        let mut hero = stage.prop(people::hero(true));
        hero.sprite.mask = !FAR;
        let hero = Walker::new(stage, &hero, &wood::PATH);
        let flame = |range| {
            props::firelight(range, vec3(REACH, -4.0, 44.0))
                .color(Color::hex(0xffb05c))
                .flicker(Flicker::new(0.14, 0))
                .attach(hero.sprite)
        };
        let far = flame(620.0).intensity(4.8).source_radius(9.0).glow(0.006).mask(FAR);
        let near = flame(150.0).color(Color::hex(0xf8d468)).intensity(2.6).shadows(false);
        let lantern = scene.add(far);
        scene.add(near);
        Self { hero, lantern, fireflies: fireflies(scene) }
    }
}

fn fireflies(scene: &mut Scene) -> Vec<(Mote, Handle<Light>)> {
    let (spark, mut dice) = (props::spark(scene).color(FIREFLY), Dice::new(11));
    let firefly = |_| {
        let home = dice.direction() * vec2(600.0, 320.0) * dice.range(0.45, 1.05);
        let sprite = spark.clone().position(home).z(dice.range(20.0, 44.0));
        let mote = Mote::new(scene, sprite.scale(Vec2::splat(dice.range(0.55, 0.95))));
        let light = Light::point(64.0).color(FIREFLY).shadows(false).attach(mote.sprite);
        (mote, scene.add(light))
    };
    (0..40).map(firefly).collect()
}

impl Script for Lantern {
    fn pose(&self, scene: &mut Scene) {
        let heading = self.hero.pose(scene).heading;
        // The light flips with the hero. Drawing it in for the turn keeps shadows from jumping.
        let reach = REACH * (heading.x.abs() * 4.0).min(1.0);
        scene.edit(self.lantern, |lantern| lantern.position.x = reach);
        for (firefly, light) in &self.fireflies {
            let brightness = firefly.pose(scene);
            scene.edit(*light, |light| light.intensity = 0.35 * brightness);
        }
    }
}
