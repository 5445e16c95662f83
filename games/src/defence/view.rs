//! Turns a battle into a scene. All that comes and goes is in pools, so the rules hold no handles.

use std::f32::consts::TAU;

use gloaming::{
    ParticleLook, Piece, Pool, Spin,
    paint::{Dice, palette::GOLD},
    prelude::*,
};

use super::{
    Battle, CELL, Element, Enemy, Mix, Plot,
    art::{self, PAVING, STRIDES},
    battle::{BURST, EMBER, HEART, SPELL_RADIUS, Shot},
    map::middle,
};

/// The height that shots fly at. It is a little above the walls, so their shadows are long, and
/// within the towers, so that they shine out of them.
const FLIGHT: f32 = 30.0;
const WALL: f32 = 20.0;
const TOWER: f32 = 32.0;

pub struct View {
    /// Sprites to copy.
    wall: Sprite,
    rock: Sprite,
    tower: Sprite,
    gems: [Sprite; 4],
    buildings: Pool<Sprite>,
    occluders: Pool<Occluder>,
    enemies: Handle<Debris>,
    shots: Pool<Light>,
    sparks: Handle<Debris>,
    heart: Handle<Light>,
}

impl View {
    pub fn new(scene: &mut Scene, battle: &Battle) -> Self {
        scene.sky.ambient = Some(Color::hex(0x48547c));
        scene.post.bloom = Some(Bloom::default().radius(44.0).intensity(0.6));
        scene.post.tonemap = Tonemap::Neutral;
        lay_out(scene, battle.map.size.as_vec2() * CELL);

        for (element, camp) in Element::ALL.into_iter().zip(battle.map.camps()) {
            let (at, color) = (middle(camp) * CELL, element.light());
            let circle = art::circle(element.ramp(), 3 + element as u8).sprite(scene);
            scene.add(circle.position(at));
            let flicker = Flicker::new(0.2, element as u32);
            scene.add(Light::point(300.0).color(color).flicker(flicker).position(at).z(50.0));
        }
        let at = middle(battle.map.heart()) * CELL;
        let (circle, gem) = (art::circle(&GOLD, 4).sprite(scene), art::heart().sprite(scene));
        scene.add(circle.position(at));
        scene.add(gem.order(3).spin(Spin::new(20.0)).position(at));
        let sparks = Debris::default().look(ParticleLook::Soft).lit(false).additive(1.0).glow(1.6);
        Self {
            wall: art::wall().sprite(scene).order(2),
            rock: art::rock().sprite(scene).order(2),
            tower: art::tower().sprite(scene).order(3),
            gems: Element::ALL.map(|element| art::gem(element).sprite(scene).order(4)),
            enemies: {
                let sheet = scene.add(art::enemies());
                scene
                    .add(Debris::default().image(sheet).frames(4 * STRIDES).glow(0.2).softness(0.0))
            },
            buildings: Pool::default(),
            occluders: Pool::default(),
            shots: Pool::default(),
            sparks: scene.add(sparks),
            heart: scene.add(Light::point(520.0).position(at).z(64.0)),
        }
    }

    /// `marks` are more sparks to show, such as the pointer's.
    pub fn show(&mut self, scene: &mut Scene, battle: &Battle, marks: Vec<Piece>) {
        self.show_buildings(scene, battle);
        let time = scene.time as f32;
        // Pieces cost far less than sprites, and take the same light.
        let pieces = battle.enemies().iter().map(|enemy| creature(enemy, time)).collect();
        scene.edit(self.enemies, |enemies| enemies.pieces = pieces);
        // In a great battle each shot gives less, so that the picture does not burn out.
        let share = (40.0 / battle.shots.len() as f32).min(1.0).powf(0.26);
        self.shots.show(scene, battle.shots.iter().map(|shot| lamp(shot, share)));
        scene.edit(self.heart, |lamp| {
            let health = battle.heart as f32 / HEART as f32;
            lamp.color = Color::hex(0xff3020).mix(Color::hex(0xffd8a0), health);
            (lamp.intensity, lamp.flicker.amount) =
                (0.3 + 0.8 * health.sqrt(), 0.6 - 0.55 * health);
        });
        let embers = battle.fallen.iter().map(|(enemy, seconds)| {
            let (at, left) = (enemy.at + enemy.lane * *seconds * 2.0, 1.0 - seconds / EMBER);
            spark(at, 16.0 * left, enemy.element.light())
        });
        let pieces = battle
            .shots
            .iter()
            .flat_map(|shot| sparks(shot, share))
            .chain(embers)
            .chain(marks)
            .collect();
        scene.edit(self.sparks, |sparks| sparks.pieces = pieces);
    }

    fn show_buildings(&mut self, scene: &mut Scene, battle: &Battle) {
        let (mut sprites, mut occluders) = (Vec::new(), Vec::new());
        for (cell, plot) in battle.map.plots() {
            let (at, seed) = (middle(cell) * CELL, (cell.x * 5 + cell.y * 3) as f32);
            let (sprite, occluder) = match plot {
                Plot::Open => continue,
                Plot::Rock => {
                    (self.rock.clone().rotation(seed * 47.0), Occluder::cylinder(23.0).height(WALL))
                }
                Plot::Wall => (
                    self.wall.clone().rotation(seed * 90.0),
                    Occluder::rectangle(CELL, CELL).height(WALL),
                ),
                Plot::Tower(_) => (self.tower.clone(), Occluder::cylinder(24.0).height(TOWER)),
            };
            sprites.push(sprite.position(at));
            occluders.push(occluder.position(at));
            if let Plot::Tower(Mix(first, second)) = plot {
                // The two stones of a mix circle one another.
                let turn = scene.time as f32 * 1.5 + seed;
                let arm = Vec2::from_angle(turn) * second.map_or(0.0, |_| 8.0);
                for (element, at) in
                    [Some(first), second].into_iter().flatten().zip([at + arm, at - arm])
                {
                    let gem =
                        self.gems[element as usize].clone().rotation(turn.to_degrees() % 360.0);
                    sprites.push(gem.scale(Vec2::splat(second.map_or(1.0, |_| 0.8))).position(at));
                }
            }
        }
        self.buildings.show(scene, sprites);
        self.occluders.show(scene, occluders);
    }
}

/// A spell goes off in each of its elements, with a flash.
pub fn spell(scene: &mut Scene, at: Vec2, mix: Mix) {
    let (at, radius) = (at * CELL, SPELL_RADIUS * CELL);
    for element in mix.ends() {
        let color = element.light();
        let flash = Light::point(420.0).color(color).intensity(2.6).z(FLIGHT + 10.0);
        let blast = Emitter::sparks().burst(true).count(150).life(1.3).spread(180.0).light(flash);
        let blast = blast.speed(radius * 5.0).speed_variety(0.4).drag(4.5).gravity(Vec3::ZERO);
        let colors = [Color::WHITE, color, color, color.alpha(0.0)];
        scene.set_off(blast.size([9.0, 7.0, 3.0]).color(colors).position(at).z(FLIGHT));
    }
}

/// A glowing dot at a point of the map.
pub fn spark(at: Vec2, size: f32, color: Color) -> Piece {
    Piece::new((at * CELL).extend(FLIGHT), size).color(color)
}

fn creature(enemy: &Enemy, time: f32) -> Piece {
    let piece = Piece::new((enemy.at * CELL).extend(4.0), if enemy.is_brute { 40.0 } else { 21.0 });
    let stride = (time * 11.0 + enemy.lane.y * 40.0 + 20.0) as u32 % STRIDES;
    let frame = enemy.element as u32 * STRIDES + stride;
    piece.frame(frame).rotation(enemy.velocity.to_angle().to_degrees())
}

/// Every shot is a light, which flares as it bursts.
fn lamp(shot: &Shot, share: f32) -> Light {
    let ([first, second], at) = (shot.mix.ends().map(Element::light), shot.at * CELL);
    let (range, intensity) = match shot.burst {
        None => (120.0, 1.3),
        Some(seconds) => (110.0 + 90.0 * shot.mix.splash(), 2.2 * (1.0 - seconds / BURST)),
    };
    Light::point(range * share)
        .color(first.mix(second, 0.35))
        .intensity(intensity * share)
        .position(at)
        .z(FLIGHT)
}

/// A shot's head and tail, or the ring that it bursts into.
fn sparks(shot: &Shot, share: f32) -> impl Iterator<Item = Piece> {
    let (colors, back) =
        (shot.mix.ends().map(Element::light), (shot.at - shot.goal).normalize_or_zero());
    let count = (7.0 * share) as usize;
    let all = (0..count).map(move |index| {
        let (step, color) = (index as f32, colors[index % 2]);
        match shot.burst.map(|seconds| seconds / BURST) {
            None if index == 0 => spark(shot.at, 12.0, Color::WHITE),
            None => spark(shot.at + back * (step - 1.0) * 0.1, 22.0 - 3.0 * step, color),
            Some(age) => {
                let out = Vec2::from_angle(step * TAU / count as f32 + shot.at.x * 9.0)
                    * shot.mix.splash()
                    * age.sqrt();
                spark(shot.at + out, 15.0 * (1.0 - age), color)
            }
        }
    });
    all.map(move |piece| Piece { size: piece.size * share.sqrt(), ..piece })
}

/// Paves the field, and closes it in with firs. Beyond them is the dark.
fn lay_out(scene: &mut Scene, size: Vec2) {
    let (ground, side) = (art::ground().sprite(scene).pivot(Vec2::Y), PAVING as f32);
    let (field, paved) = (Bounds { min: Vec2::ZERO, max: size }, size + 2.0 * CELL);
    for y in (0..paved.y as u32).step_by(PAVING as usize) {
        for x in (0..paved.x as u32).step_by(PAVING as usize) {
            let patch = uvec2(x, y).as_vec2();
            let part = (paved - patch).min(Vec2::splat(side)).as_uvec2();
            let part = ground.clone().region(Region::new(0, 0, part.x, part.y));
            scene.add(part.at(patch.x - CELL, size.y + CELL - patch.y));
        }
    }
    let (fir, dice) = (art::fir().nearest(scene).order(6), &mut Dice::new(1));
    for (distance, shade) in [(100.0, 0.6), (46.0, 1.0)] {
        let corners = field.grown(distance).corners();
        for (from, to) in corners.into_iter().zip(corners.into_iter().cycle().skip(1)) {
            let count = (from.distance(to) / 76.0).round();
            for step in 0..count as u32 {
                let at = from.lerp(to, step as f32 / count) + dice.in_disc() * 12.0;
                let tree = fir
                    .clone()
                    .color(Color::BLACK.mix(Color::WHITE, shade))
                    .flip_x(dice.chance(0.5));
                scene.add(tree.scale(Vec2::splat(dice.range(0.8, 1.05))).position(at));
            }
        }
    }
}
