//! The hall round the well: its lanterns, its gauges, and the flash of a cut.

use gloaming::{LightKind, ParticleLook, Pool, Side, prelude::*};

use super::{
    FULL,
    art::{self, GLASS, PILLAR},
    cells::Cell,
    well::{CELL, DEPTH, ROWS, WIDTH, Well},
};

const HALF: f32 = WIDTH * CELL / 2.0;
const RIM: f32 = ROWS as f32 * CELL;
/// Lanterns hang on cords of this length.
const CORD: f32 = 1500.0;
/// Each one's side, height and intensity. One is low and bright, and throws the long shadows.
const LANTERNS: [(f32, f32, f32); 2] = [(-1.0, 270.0, 2.4), (1.0, 690.0, 0.3)];
const WARM: Color = Color::hex(0xffcc90);
const ALARM: Color = Color::hex(0xff6048);
/// How many seconds the flash of a cut lasts.
const FLASH: f32 = 0.7;

pub struct Stage {
    cords: [Handle<Sprite>; 2],
    marks: Pool<Sprite>,
    lamps: Pool<Light>,
    /// The height and time of each recent cut.
    cuts: Vec<(f32, f64)>,
}

impl Stage {
    pub fn new(scene: &mut Scene) -> Self {
        scene.sky.ambient = Some(Color::hex(0x2c2c48));
        scene.post.bloom = Some(Bloom::default().radius(56.0).intensity(0.55));
        scene.post.tonemap = Tonemap::Neutral;
        let [wall, floor, window, pillar, finial, lantern, cord] =
            [art::wall, art::floor, art::window, art::pillar, art::finial, art::lantern, art::cord]
                .map(|paint| paint().sprite(scene));
        scene.add(wall.repeat(true, true));
        scene.add(floor.pivot(vec2(0.5, 1.0)).z(DEPTH).repeat(true, false));
        let motes = Emitter::fireflies().extent(vec3(1700.0, 900.0, 0.0)).count(70).size([5.0]);
        scene
            .add(motes.color([0.0, 0.6, 0.6, 0.0].map(|it| WARM.alpha(it))).at(0.0, 440.0).z(70.0));

        let cords = LANTERNS.map(|(side, y, intensity)| {
            for x in [730.0, 1150.0] {
                scene.add(window.clone().at(side * x, 480.0));
            }
            let moonlight = Light::point(620.0).color(Color::hex(0x5878ff)).intensity(0.3);
            scene.add(moonlight.at(side * 730.0, 480.0).z(120.0).shadows(false));
            let x = side * (HALF + PILLAR / 2.0);
            for row in 0..ROWS {
                scene.add(pillar.clone().at(x, (row as f32 + 0.5) * CELL).z(16.0));
            }
            scene.add(finial.clone().at(x, RIM + 58.0).z(16.0));
            scene.add(Occluder::rectangle(PILLAR, RIM).height(6.0).at(x, RIM / 2.0));

            let cord = scene.add(
                cord.clone()
                    .size(vec2(8.0, CORD - 56.0))
                    .pivot(vec2(0.5, 1.0))
                    .at(side * 480.0, y + CORD),
            );
            scene.add(lantern.clone().parent(cord).at(0.0, -CORD));
            let kind =
                LightKind::Cone { direction: 90.0 + 75.0 * side, angle: 250.0, softness: 0.9 };
            let flame = Light { kind, ..Light::point(1500.0) }
                .color(WARM)
                .flicker(Flicker::new(0.08, y as u32));
            let flame = flame.falloff(Falloff::Curve(vec![1.0, 0.62, 0.42, 0.27, 0.14, 0.05, 0.0]));
            scene.add(
                flame.intensity(intensity).source_radius(7.0).attach(cord).at(0.0, -CORD).z(210.0),
            );
            let halo = Light::point(300.0).color(WARM).shadows(false).intensity(0.5).glow(0.03);
            scene.add(halo.attach(cord).at(0.0, -CORD).z(30.0));
            cord
        });
        Self { cords, marks: Pool::default(), lamps: Pool::default(), cuts: Vec::new() }
    }

    /// Shatters what was cut out of a row.
    pub fn shatter(&mut self, scene: &mut Scene, row: usize, cuttings: &[(usize, Cell)]) {
        self.cuts.push(((row as f32 + 0.5) * CELL, scene.time));
        for (kind, cell) in cuttings {
            let (at, glass) = (cell.middle() * CELL, GLASS[*kind]);
            let shards = Emitter::sparks().burst(true).count(16).look(ParticleLook::Chip);
            let shards =
                shards.extent(vec3(CELL, CELL, 0.0)).stretch(0.0).tumble(400.0).additive(0.0);
            let colors = [glass.color(0.8), glass.color(0.6)];
            let shards = shards.size([26.0, 18.0, 0.0]).color(colors).speed(420.0).spread(170.0);
            scene.set_off(shards.gravity(Vec3::Z * -700.0).glow([0.5, 0.2]).position(at).z(90.0));
        }
    }

    /// `danger` runs from 0 to 1 as the pile stays over the rim.
    pub fn show(&mut self, scene: &mut Scene, well: &Well, fills: &[f32; ROWS], danger: f32) {
        let time = scene.time;
        for (cord, pace) in self.cords.into_iter().zip([1.1, -0.9]) {
            scene.edit(cord, |cord| cord.rotation = 2.2 * (time * pace).sin() as f32);
        }
        let (mut marks, mut lamps) = (Vec::new(), Vec::new());
        let bar = |width, height, color| Sprite::rectangle(width, height).color(color).lit(false);
        for (row, fill) in fills.iter().enumerate() {
            let share = (fill / FULL * 40.0).round().min(40.0) / 40.0;
            let color = Color::hex(0xb84820).mix(Color::hex(0xfff0b0), share.powi(3));
            let gauge = bar(10.0, 38.0 * share, color).pivot(vec2(0.5, 0.0)).z(17.0);
            let place =
                |side: f32| gauge.clone().at(side * (HALF + PILLAR / 2.0), row as f32 * CELL + 9.0);
            marks.extend([-1.0, 1.0].map(place));
        }
        let across = |range, y| Light::chain(range, [vec2(-HALF, y), vec2(HALF, y)], Side::Both);
        let dash = bar(18.0, 4.0, Color::hex(0xd83830).mix(ALARM, danger * 4.0));
        marks.extend((-9..=9).map(|step| dash.clone().at(step as f32 * HALF / 9.5, RIM)));
        if danger > 0.0 {
            let pulse = danger * (2.0 + (time * 12.0).sin() as f32);
            lamps.push(across(260.0, RIM).color(ALARM).intensity(pulse).z(80.0).shadows(false));
        }

        self.cuts.retain(|cut| time - cut.1 < FLASH.into());
        for &(y, start) in &self.cuts {
            let left = 1.0 - (time - start) as f32 / FLASH;
            let slot = bar(2.0 * HALF, CELL * left, Color::hex(0xfff4d8));
            marks.push(slot.at(0.0, y).z(DEPTH + 1.0).dissolve(1.0 - left));
            lamps.push(
                across(420.0, y).color(WARM).intensity(1.6 * left * left).z(80.0).shadows(false),
            );
        }

        // A block shines until it has settled.
        for block in well.blocks.iter().filter(|block| !block.has_landed || block.is_held) {
            let lamp =
                Light::point(260.0).color(GLASS[block.kind].color(0.78)).attach(block.sprite);
            lamps.push(lamp.intensity(if block.is_held { 0.7 } else { 0.4 }).z(30.0));
        }
        self.marks.show(scene, marks);
        self.lamps.show(scene, lamps);
    }
}
