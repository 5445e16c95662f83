//! What is seen. The balls are the only lamps, and the bricks cut their light into rays.

use std::collections::BTreeMap;

use gloaming::{ParticleLook, Piece, Pool, prelude::*, rapier::Mirror};

use super::{
    art::{self, HUES},
    field::{BALL, Ball, Brick, Field, HEIGHT, METRE},
    levels::Form,
};

/// The light of each ball.
const LAMPS: [u32; 5] = [0xffd8a0, 0x70d8ff, 0xff80c0, 0x98ffc0, 0xc098ff];
/// The ambient light of each level.
const SKIES: [u32; 5] = [0x34284c, 0x1c3050, 0x382838, 0x282840, 0x28204c];
/// How many ticks of its path trail behind a ball.
const TRAIL: f32 = 22.0;

pub struct Dream {
    mirror: Mirror,
    level: usize,
    /// A sprite to copy for each form and hue, in that order.
    looks: Vec<[Sprite; 3]>,
    /// Each brick's sprite, by the number of its body.
    bricks: BTreeMap<(u32, u32), Handle<Sprite>>,
    lamps: Pool<Light>,
    trails: Handle<Debris>,
}

impl Dream {
    pub fn new(scene: &mut Scene, field: &Field) -> Self {
        scene.post.bloom = Some(Bloom::default().radius(80.0).intensity(0.9));
        scene.post.tonemap = Tonemap::Neutral;
        let mist = Sprite::new(scene.add(art::mist())).filter(Filter::Linear);
        scene.add(mist.size(vec2(2200.0, 1700.0)).at(0.0, 500.0).repeat(true, true));
        let clouds = art::clouds().sprite(scene).at(0.0, 10.0);
        scene.add(clouds.repeat(true, false));
        let deep = Sprite::new(scene.add(art::depths())).filter(Filter::Linear).lit(false);
        let deep = deep.size(vec2(9000.0, 2400.0)).pivot(vec2(0.5, 1.0)).at(0.0, 40.0);
        scene.add(deep);
        let stars = Emitter::fireflies().extent(vec3(2400.0, 1700.0, 0.0)).count(220).wander(6.0);
        let stars = stars.color([0.0, 0.8, 0.8, 0.0].map(|it| Color::hex(0xd8d0ff).alpha(it)));
        scene.add(stars.size([6.0]).size_variety(0.7).glow([1.0]).at(0.0, 900.0).z(4.0));

        // A string of beads marks the walls.
        let (half, top) = (field.half * METRE + 6.0, HEIGHT * METRE + 6.0);
        let corners = [vec2(-half, 90.0), vec2(-half, top), vec2(half, top), vec2(half, 90.0)];
        let beads = corners.windows(2).flat_map(|side| {
            let count = (side[0].distance(side[1]) / 26.0) as u32;
            (0..count).map(move |step| side[0].lerp(side[1], step as f32 / count as f32))
        });
        let bead = |at: Vec2| Piece::new(at.extend(8.0), 7.0).color(Color::hex(0xa898e0));
        scene.add(Debris::new(beads.map(bead)).look(ParticleLook::Disc).glow(0.5));

        let mut mirror = Mirror::new(METRE);
        field.walls.into_iter().for_each(|wall| mirror.skip(wall));
        let paddle = art::paddle().sprite(scene).order(1);
        let paddle = scene.add(paddle);
        mirror.bind(scene, field.paddle, paddle);
        let trails = Debris::default().look(ParticleLook::Soft).lit(false).additive(1.0).glow(2.0);
        let trails = scene.add(trails);
        Self {
            mirror,
            level: 0,
            looks: Vec::new(),
            bricks: BTreeMap::new(),
            lamps: Pool::default(),
            trails,
        }
    }

    /// Takes on a level's colours.
    pub fn enter(&mut self, scene: &mut Scene, level: usize) {
        self.level = level % HUES.len();
        scene.sky.ambient = Some(Color::hex(SKIES[self.level]));
        if self.looks.len() == self.level * Form::ALL.len() {
            let paint = |form| HUES[self.level].map(|ramp| art::brick(form, ramp).sprite(scene));
            self.looks.extend(Form::ALL.map(paint));
        }
    }

    fn color(&self, brick: &Brick) -> Color {
        match brick.home.form {
            Form::Star | Form::Nova => Color::hex(0xffd070),
            _ => HUES[self.level][brick.home.hue].color(0.78),
        }
    }

    /// Scatters dust from a brick that is hit.
    pub fn sparkle(&self, scene: &mut Scene, brick: &Brick, at: Vec2) {
        let (color, at) = (self.color(brick), at * METRE);
        let size = if brick.home.form == Form::Nova { 2.6 } else { 1.0 };
        let dust = Emitter::fireflies()
            .burst(true)
            .extent(vec3(40.0, 40.0, 0.0))
            .count((26.0 * size) as u32);
        let dust =
            dust.life(1.6).spread(360.0).speed(210.0).speed_variety(0.8).drag(2.6).twinkle(0.3);
        let flash = Light::point(190.0).color(color).intensity(0.8 * size).z(30.0).shadows(false);
        let dust = dust.size([11.0, 8.0, 0.0]).color([color]).glow([1.2, 0.2]).light(flash);
        scene.set_off(dust.scale(size).position(at).z(20.0));
    }

    pub fn show(&mut self, scene: &mut Scene, field: &Field, balls: &[Ball]) {
        self.show_bricks(scene, field);
        let light = |ball: &Ball| Color::hex(LAMPS[ball.number % LAMPS.len()]);
        // The light is shared out, so that many balls do not burn the picture out.
        let intensity = 1.25 / (balls.len() as f32).powf(0.55);
        let lamps = balls.iter().map(|ball| {
            let lamp =
                Light::point(1150.0).color(light(ball)).intensity(intensity).source_radius(5.0);
            let falloff = Falloff::Curve(vec![1.5, 0.62, 0.34, 0.19, 0.1, 0.045, 0.012, 0.0]);
            lamp.falloff(falloff).position(ball.at * METRE).z(24.0)
        });
        self.lamps.show(scene, lamps);
        scene.edit(self.trails, |Debris { pieces, .. }| {
            let width = BALL * METRE * 2.0;
            // Heads are larger than the rest, and last one tick.
            pieces.retain_mut(|piece| {
                piece.size -= width / TRAIL;
                (0.0..width).contains(&piece.size)
            });
            for ball in balls {
                let behind = |back: f32| ((ball.at - ball.heading * back) * METRE).extend(20.0);
                let glow = light(ball).alpha(0.3);
                pieces.extend([0.0, 0.12].map(|back| Piece::new(behind(back), width).color(glow)));
                pieces.extend([1.4, 1.9].map(|size| Piece::new(behind(0.0), width * size)));
            }
        });
    }

    /// Bricks dissolve into being, and away again once broken. Their shadows fade with them.
    fn show_bricks(&mut self, scene: &mut Scene, field: &Field) {
        let mut before = std::mem::take(&mut self.bricks);
        for brick in &field.bricks {
            let key = brick.body.into_raw_parts();
            let sprite = before.remove(&key).unwrap_or_else(|| {
                let look = &self.looks[self.level * Form::ALL.len() + brick.home.form as usize];
                let sprite = scene.add(look[brick.home.hue].clone().dissolve(0.99));
                self.mirror.bind(scene, brick.body, sprite);
                sprite
            });
            self.bricks.insert(key, sprite);
        }
        for sprite in before.into_values() {
            scene.remove(sprite);
        }
        self.mirror.sync(scene, &field.physics.bodies, &field.physics.colliders);
        for brick in &field.bricks {
            let (sprite, color) = (self.mirror.carrier(scene, brick.body), self.color(brick));
            let mut gone = 0.0;
            scene.edit(sprite, |Sprite { dissolve, .. }| {
                let crack =
                    if brick.home.form == Form::Shell && brick.hits_left < 2 { 0.14 } else { 0.0 };
                gone = (dissolve.amount - 0.025).max(brick.gone.max(crack));
                (dissolve.amount, dissolve.color, dissolve.width) = (gone, color, 0.25);
            });
            let shade = if brick.home.form == Form::Prism { color } else { Color::BLACK };
            for occluder in self.mirror.occluders(field.physics.bodies[brick.body].colliders()[0]) {
                scene.edit(occluder, |occluder| occluder.color = shade.alpha(1.0 - gone));
            }
        }
    }
}
