//! What stands by the road: trees, cottages, windmills, street lamps, and a gate after each stage.

use gloaming::{paint::Dice, prelude::*};

use super::{
    art::{self, Scenery},
    course::STRIP,
    hills::{self, Hills, STAGE, VERGE},
};

const LAMPLIGHT: Color = Color::hex(0xffb468);

pub struct Roadside {
    art: Scenery,
}

impl Roadside {
    pub fn new(scene: &mut Scene) -> Self {
        Self { art: Scenery::new(scene) }
    }

    /// Adds the scenery of one strip, as children of its root.
    pub fn plant(
        &self,
        scene: &mut Scene,
        root: Handle<Sprite>,
        strip: i32,
        hills: &Hills,
        dice: &mut Dice,
    ) {
        let (start, middle) = (strip as f32 * STRIP, (strip as f32 + 0.5) * STRIP);
        let stand = |art: &Sprite, x: f32, sunk: f32| {
            art.clone().at(x, hills.height(x) + VERGE - sunk).parent(root)
        };
        let plants = &self.art.plants[hills::season(middle)];
        let is_level = (hills.height(middle + 40.0) - hills.height(middle - 40.0)).abs() < 14.0;
        if strip > 0 && start % STAGE == 0.0 {
            let gate = scene.add(stand(&self.art.gate, start, 14.0));
            scene.add(
                Light::point(170.0)
                    .at(0.0, 92.0)
                    .z(30.0)
                    .color(LAMPLIGHT)
                    .intensity(2.0)
                    .attach(gate),
            );
        } else if is_level && strip % 3 == 1 && dice.chance(0.6) {
            let cottage = scene.add(stand(&self.art.cottage, middle, 9.0));
            let porch = Light::point(70.0).at(0.0, 16.0).z(16.0).color(LAMPLIGHT).intensity(0.8);
            scene.add(porch.flicker(Flicker::new(0.1, strip as u32)).night(true).attach(cottage));
        } else if dice.chance(0.09) {
            let mill = scene.add(stand(&self.art.mill, middle, 12.0));
            let sails = self.art.sails.clone().at(0.0, 104.0).rotation(dice.range(0.0, 90.0));
            scene.add(sails.spin(Spin::new(-40.0)).parent(mill));
        } else {
            for _ in 0..dice.pick(&[0, 1, 1, 2, 3]) {
                let tree = dice.pick(&plants.trees.each_ref());
                let tree =
                    stand(tree, start + dice.range(0.0, STRIP), 5.0).flip_x(dice.chance(0.5));
                scene.add(tree.scale(Vec2::splat(dice.range(0.65, 1.15))));
            }
        }
        if strip % 6 == 3 {
            let post = scene.add(stand(&self.art.lamp, start + 12.0, 3.0).order(art::POSTS));
            let pool = Light::cone(170.0, -90.0, 100.0).softness(0.8).at(15.0, 78.0).z(10.0);
            scene.add(pool.color(LAMPLIGHT).intensity(2.6).glow(0.035).night(true).attach(post));
        }
        for _ in 0..4 {
            // Behind the road, or further down the turf in front of it.
            let (sunk, order) = match dice.chance(0.35) {
                true => (4.0, art::POSTS),
                false => (dice.range(30.0, 90.0), art::FOREGROUND),
            };
            let shrub =
                stand(dice.pick(&plants.shrubs.each_ref()), start + dice.range(0.0, STRIP), sunk);
            let shade = Color::WHITE.mix(Color::hex(0x506878), (sunk - 30.0) / 80.0);
            scene.add(shrub.color(shade).scale(Vec2::splat(dice.range(0.6, 1.1))).order(order));
        }
        // The dice are thrown by day too, or the road would depend on the driving.
        if dice.chance(0.4) && scene.daylight().lamps > 0.9 {
            let flies = Emitter::fireflies().count(9).extent(vec3(STRIP, 90.0, 0.0)).size([4.0]);
            scene.add(flies.at(middle, hills.height(middle) + 10.0).attach(root));
        }
    }
}
