//! Gems glow in the rock. Once a bomb has freed one, it flies to a miner who comes near.

use gloaming::{paint::Dice, prelude::*};

use super::{art, ground::Ground};
use crate::TICK;

/// How near the miner draws a gem in, and takes it.
const PULL: f32 = 120.0;
const GRASP: f32 = 12.0;

pub struct Gems {
    kinds: [(Sprite, Color); 3],
    gems: Vec<Gem>,
    found: u32,
}

struct Gem {
    sprite: Handle<Sprite>,
    position: Vec2,
    color: Color,
    speed: f32,
}

impl Gems {
    pub fn new(scene: &mut Scene) -> Self {
        Self { kinds: art::gems(scene), gems: Vec::new(), found: 0 }
    }

    pub fn found(&self) -> u32 {
        self.found
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.gems.iter().map(|gem| gem.position)
    }

    pub fn bury(&mut self, scene: &mut Scene, position: Vec2, dice: &mut Dice) {
        let (art, color) = dice.pick(&self.kinds.each_ref());
        let sprite = scene.add(art.clone().rotation(dice.spread(50.0)).position(position));
        let gleam = Light::point(58.0).z(12.0).color(*color).intensity(1.3).shadows(false);
        scene.add(gleam.falloff(Falloff::Curve(vec![1.0, 0.55, 0.22, 0.06, 0.0])).attach(sprite));
        self.gems.push(Gem { sprite, position, color: *color, speed: 0.0 });
    }

    /// Says how many the miner has just taken.
    pub fn gather(&mut self, scene: &mut Scene, ground: &Ground, miner: Vec2) -> u32 {
        let before = self.found;
        self.gems.retain_mut(|gem| {
            let distance = gem.position.distance(miner);
            if distance < GRASP {
                self.found += 1;
                scene.set_off(glitter(gem.color).position(gem.position));
                scene.remove(gem.sprite);
            } else if gem.speed > 0.0 || distance < PULL && !ground.contains(gem.position) {
                gem.speed += 500.0 * TICK;
                gem.position = gem.position.move_towards(miner, gem.speed * TICK);
                scene.edit(gem.sprite, |sprite| {
                    (sprite.position, sprite.rotation) =
                        (gem.position.extend(0.0), sprite.rotation + 9.0);
                });
            }
            scene.get(gem.sprite).is_some()
        });
        self.found - before
    }
}

fn glitter(color: Color) -> Emitter {
    let sparks = Emitter::sparks().burst(true).count(26).life(0.7).spread(360.0).scale(0.5);
    sparks.color([Color::WHITE, color, color.alpha(0.0)]).size([4.0, 3.0])
}
