//! A walk through a wood at night.

mod wood;

use gloaming_scene::{
    Color, Flicker, Handle, Light, Scene, Sprite,
    glam::{Vec2, vec2, vec3},
};

use crate::{
    Script,
    art::{Dice, fire, palette::*, people},
    motes::Mote,
    props::{self, Prop},
    route::Route,
};

const LAP_SECONDS: f64 = 28.0;
/// How far ahead the hero holds the lantern.
const REACH: f32 = 31.0;
const FIREFLY: Color = Color::hex(0xd8ff7a);

pub struct Lantern {
    route: Route,
    hero: Handle<Sprite>,
    shade: Handle<Sprite>,
    lantern: Handle<Light>,
    fireflies: Vec<(Mote, Handle<Light>)>,
}

impl Lantern {
    pub fn new(scene: &mut Scene) -> Self {
        let route = Route::through(&wood::PATH.map(Vec2::from));
        wood::plant(scene, &route);

        scene.sky.ambient = Some(Color::hex(0x3a4a86));
        let dapple = scene.add(fire::dapple());
        let moonlight = Light::image(1000.0, dapple).z(300.0).color(BLUE.color(0.85));
        scene.add(moonlight.intensity(0.4).shadows(false));

        let hero = Prop::new(people::hero(true).sprite(scene)).place(scene, Vec2::ZERO, 1.0);
        let shade = props::contact_shade(scene).scale(Vec2::splat(56.0));
        let lantern = props::firelight(560.0, vec3(REACH, -4.0, 44.0))
            .color(Color::hex(0xffc078))
            .flicker(Flicker { amount: 0.14, ..Flicker::default() })
            .intensity(4.0)
            .glow(0.01)
            .attach(hero);
        let lantern = scene.add(lantern);
        scene.add(
            Light::point(46.0)
                .at(REACH, 0.0)
                .z(44.0)
                .attach(hero)
                .color(FLAME.color(0.6))
                .falloff(props::blaze())
                .intensity(0.6)
                .glow(1.0)
                .shadows(false),
        );
        Self { route, hero, shade: scene.add(shade), lantern, fireflies: fireflies(scene) }
    }
}

fn fireflies(scene: &mut Scene) -> Vec<(Mote, Handle<Light>)> {
    let (spark, mut dice) = (props::spark(scene).color(FIREFLY), Dice::new(11));
    let firefly = |_| {
        let home = dice.direction() * vec2(600.0, 320.0) * dice.range(0.45, 1.05);
        let sprite = spark.clone().at(home.x, home.y).z(dice.range(20.0, 44.0));
        let mote = Mote::new(scene, sprite.scale(Vec2::splat(dice.range(0.5, 1.0))));
        let light = Light::point(64.0).color(FIREFLY).shadows(false).attach(mote.sprite);
        (mote, scene.add(light))
    };
    (0..40).map(firefly).collect()
}

impl Script for Lantern {
    fn pose(&self, scene: &mut Scene) {
        let laps = scene.time / LAP_SECONDS;
        scene.edit(self.hero, |hero| self.route.carry(hero, laps));
        scene.edit(self.shade, |shade| shade.position = self.route.at(laps).extend(0.0));
        // The light flips with the hero. Drawing it in for the turn keeps shadows from jumping.
        let reach = REACH * (self.route.heading(laps).x.abs() * 4.0).min(1.0);
        scene.edit(self.lantern, |lantern| lantern.position.x = reach);
        for (firefly, light) in &self.fireflies {
            let brightness = firefly.pose(scene);
            scene.edit(*light, |light| light.intensity = 0.5 * brightness);
        }
    }
}
