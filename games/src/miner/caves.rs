//! What is found in the ground: caves with lanterns, pockets of waste, and gems.

use std::f32::consts::TAU;

use gloaming::{paint::Dice, prelude::*};

use super::{Miner, ground::EDGE};

/// A ring about the origin, whose corners stray in and out by a share of its radii.
pub fn outline(radii: Vec2, corners: u32, roughness: f32, dice: &mut Dice) -> Vec<Vec2> {
    let phase = dice.range(0.0, TAU);
    let corner = |corner| {
        let angle = corner as f32 * TAU / corners as f32;
        let swell = (3.0 * angle + phase).sin() + dice.spread(0.6);
        Vec2::from_angle(angle) * radii * (1.0 + roughness * swell)
    };
    (0..corners).map(corner).collect()
}

impl Miner {
    /// Fills the ground about a level with things to find.
    pub(super) fn furnish(&mut self, scene: &mut Scene, level: f32) {
        let side = self.dice.pick(&[-1.0, 1.0]);
        let center = vec2(side * self.dice.range(70.0, 270.0), level - self.dice.range(10.0, 40.0));
        let radii = vec2(self.dice.range(70.0, 125.0), self.dice.range(32.0, 50.0));
        self.hollow(scene, center, radii);
        if self.dice.chance(0.45) {
            let at = center + vec2(self.dice.spread(30.0), radii.y * 0.2);
            hang_lantern(scene, &self.lantern, at);
        }
        if self.dice.chance(0.6) {
            let center = vec2(-side * self.dice.range(165.0, 340.0), level - 25.0);
            let radii = vec2(self.dice.range(34.0, 52.0), self.dice.range(20.0, 27.0));
            let pocket = self.hollow(scene, center, radii);
            let pool = pocket.iter().map(|at| center + at.with_y(at.y.min(8.0)));
            self.waste.seal(&pool.collect::<Vec<_>>());
        }
        for _ in 0..4 {
            let at = vec2(self.dice.spread(EDGE - 40.0), level + self.dice.spread(60.0));
            if self.ground.contains(at) {
                self.gems.bury(scene, at, &mut self.dice);
            }
        }
    }

    fn hollow(&mut self, scene: &mut Scene, center: Vec2, radii: Vec2) -> Vec<Vec2> {
        let ring = outline(radii, (radii.x / 4.0) as u32 + 6, 0.16, &mut self.dice);
        self.ground.cut(scene, &mut self.physics, &Occluder::polygon(ring.clone()).shape, center);
        ring
    }
}

fn hang_lantern(scene: &mut Scene, art: &Sprite, at: Vec2) {
    let lantern = scene.add(art.clone().position(at));
    let flame = Light::point(170.0).z(22.0).color(Color::hex(0xffbc74)).intensity(1.7);
    scene.add(flame.flicker(Flicker::new(0.2, -at.y as u32)).attach(lantern));
}
