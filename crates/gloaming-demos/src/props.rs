//! Things that both demos stand on the ground.

use gloaming_scene::{
    Color, Falloff, Filter, Flicker, Handle, Light, Occluder, Scene, Sprite,
    glam::{Vec2, Vec3, vec2},
};

use crate::art::{fire, palette::FLAME};

/// An upright picture, with what blocks light for it.
#[derive(Clone)]
pub struct Prop {
    pub sprite: Sprite,
    pub occluders: Vec<Occluder>,
}

impl Prop {
    /// One that casts no shadow.
    pub fn new(sprite: Sprite) -> Self {
        // Rounded things catch some light from a lamp that is a little behind them.
        Self { sprite: sprite.upright().thickness(60.0), occluders: Vec::new() }
    }

    /// Blocks light with a cylinder whose front is at the picture's foot.
    pub fn round(self, radius: f32, height: f32) -> Self {
        self.blocking(Occluder::cylinder(radius).height(height).at(0.0, radius))
    }

    /// Blocks light with an occluder that is placed from the picture's foot.
    pub fn blocking(mut self, occluder: Occluder) -> Self {
        self.occluders.push(occluder);
        self
    }

    /// Adds a copy. A scale below 0 mirrors it, and its occluders follow.
    pub fn place(&self, scene: &mut Scene, at: impl Into<Vec2>, scale: f32) -> Handle<Sprite> {
        let Vec2 { x, y } = at.into();
        let sprite =
            self.sprite.clone().at(x, y).scale(Vec2::splat(scale.abs())).flip_x(scale < 0.0);
        let sprite = scene.add(sprite);
        for occluder in &self.occluders {
            scene.add(occluder.clone().attach(sprite));
        }
        sprite
    }
}

/// A dark patch, of size 1, that settles a thing on the ground.
pub fn contact_shade(scene: &mut Scene) -> Sprite {
    let blot = Sprite::new(scene.add(fire::blot())).filter(Filter::Linear);
    blot.size(vec2(1.0, 0.5)).color(Color::hex(0x060818).alpha(0.55)).order(1)
}

/// A speck of light.
pub fn spark(scene: &mut Scene) -> Sprite {
    let spark = Sprite::new(scene.add(fire::spark())).filter(Filter::Linear);
    spark.upright().pivot(Vec2::splat(0.5)).lit(false)
}

/// The light of a flame, which flickers out of step with those elsewhere.
pub fn firelight(range: f32, position: Vec3) -> Light {
    let flicker = Flicker { amount: 0.25, speed: 7.0, seed: position.x.to_bits() };
    let light = Light { position, flicker, ..Light::point(range) };
    light.color(FLAME.color(0.56)).falloff(blaze()).source_radius(6.0)
}

/// Fierce near the flame, with a long faint tail.
pub fn blaze() -> Falloff {
    let share = |t: f32| (1.0 - t * t).powi(2) / (1.0 + 9.0 * t * t);
    Falloff::Curve((0..=15).map(|step| share(step as f32 / 15.0)).collect())
}
