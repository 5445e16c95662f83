//! Things that the lamplit demos stand on the ground.

use gloaming_scene::{
    Color, Emitter, Falloff, Filter, Flicker, Handle, Light, Occluder, Scene, Sprite,
    glam::{Vec2, Vec3, vec2, vec3},
};

use crate::art::{Painting, fire, palette::FLAME};

/// An upright picture, with what blocks light for it.
#[derive(Clone)]
pub struct Prop {
    pub sprite: Sprite,
    pub occluders: Vec<Occluder>,
}

impl Prop {
    /// Blocks light with a cylinder whose front is at the picture's foot.
    pub fn round(mut self, radius: f32, height: f32) -> Self {
        self.occluders.push(Occluder::cylinder(radius).height(height).at(0.0, radius));
        self
    }

    /// Blocks light with an occluder that is placed from the picture's foot.
    pub fn blocking(mut self, occluder: Occluder) -> Self {
        // This darkens the ground under it. An occluder never shades the sprite that carries it.
        self.occluders.push(occluder.self_shadow(true));
        self
    }

    /// Adds a copy. A scale below 0 mirrors it, and its occluders follow.
    pub fn place(&self, scene: &mut Scene, at: impl Into<Vec2>, scale: f32) -> Handle<Sprite> {
        let sprite = self
            .sprite
            .clone()
            .position(at.into())
            .scale(Vec2::splat(scale.abs()))
            .flip_x(scale < 0.0);
        let sprite = scene.add(sprite);
        for occluder in &self.occluders {
            scene.add(occluder.clone().attach(sprite));
        }
        sprite
    }
}

/// A scene that is being dressed with props.
pub struct Stage<'a> {
    pub scene: &'a mut Scene,
    /// Where things stand.
    pub taken: Vec<Vec2>,
    blot: Sprite,
}

impl<'a> Stage<'a> {
    pub fn new(scene: &'a mut Scene) -> Self {
        let blot = Sprite::new(scene.add(fire::blot())).filter(Filter::Linear);
        Self {
            scene,
            taken: Vec::new(),
            blot: blot.color(Color::hex(0x060818).alpha(0.55)).order(1),
        }
    }

    /// Loads a prop that casts no shadow yet.
    pub fn prop(&mut self, painting: Painting) -> Prop {
        // Rounded things catch some light from a lamp that is a little behind them.
        let sprite = painting.sprite(self.scene).upright().thickness(60.0);
        Prop { sprite, occluders: Vec::new() }
    }

    /// Stands a prop at each x, y and scale, on a patch of shade that is `width` across.
    pub fn stand(&mut self, prop: &Prop, width: f32, places: &[(f32, f32, f32)]) {
        for &(x, y, scale) in places {
            prop.place(self.scene, (x, y), scale);
            self.shade(vec2(x, y + 5.0), width * scale.abs());
            self.taken.push(vec2(x, y));
        }
    }

    /// A dark patch that settles a thing on the ground.
    pub fn shade(&mut self, at: Vec2, width: f32) -> Handle<Sprite> {
        self.scene.add(self.blot.clone().position(at).size(vec2(width, width / 2.0)))
    }

    /// Whether nothing stands within `room` of a point.
    pub fn is_free(&self, at: Vec2, room: f32) -> bool {
        self.taken.iter().all(|taken| taken.distance_squared(at) > room * room)
    }
}

/// A speck of light.
pub fn spark(scene: &mut Scene) -> Sprite {
    let spark = Sprite::new(scene.add(fire::spark())).filter(Filter::Linear);
    spark.size(Vec2::splat(32.0)).upright().pivot(Vec2::splat(0.5)).lit(false)
}

/// Sparks that float up from a fire of the size of a camp fire.
pub fn embers(position: Vec3) -> Emitter {
    let thrown = Emitter::sparks().position(position).extent(vec3(26.0, 8.0, 10.0)).count(22);
    let floating = thrown.life(2.4).speed(60.0).spread(50.0).drag(1.5).gravity(Vec3::Z * 55.0);
    floating.wander(12.0).wander_speed(0.6).size([4.0, 3.5, 2.0])
}

/// The light of a flame, which flickers out of step with those elsewhere.
pub fn firelight(range: f32, position: Vec3) -> Light {
    let flicker = Flicker { amount: 0.25, speed: 7.0, seed: position.x.to_bits() };
    let light = Light::point(range).position(position).flicker(flicker);
    light.color(FLAME.color(0.56)).falloff(blaze()).source_radius(6.0)
}

/// Fierce near the flame, with a long faint tail.
pub fn blaze() -> Falloff {
    let share = |t: f32| (1.0 - t * t).powi(2) / (1.0 + 14.0 * t * t);
    Falloff::Curve((0..=15).map(|step| share(step as f32 / 15.0)).collect())
}
