//! Each feature at three sizes, through `render` and through the overlay. All of it is in view, and
//! each size is a process of its own, so that its first frame and its memory are its own.

use std::time::Instant;

use fastrand::Rng;
use gloaming_render::{Target, wgpu::TextureUsages};
use gloaming_scene::{
    glam::{UVec2, Vec2, ivec2, uvec2, vec2, vec3},
    *,
};

use crate::{
    Fallible,
    contestant::SOURCE_RADIUS,
    options::USAGE,
    process::{again, peak_megabytes},
    stage::{Stage, texture},
    timing::{growth, take_turns},
};

const SIZE: UVec2 = uvec2(640, 360);
const FRAMES: usize = 5;

/// Puts so many of something in a set.
type Fill = fn(&mut Set, u32) -> Fallible;

/// Each feature, and how many of it are a large input. A small one has a tenth of that.
const FEATURES: [(&str, u32, Fill); 8] = [
    ("Lamps", 100, |set, count| set.lamps_among_posts(count, 0.0)),
    ("Soft lamps", 100, |set, count| set.lamps_among_posts(count, SOURCE_RADIUS)),
    ("Occluders", 500, |set, count| {
        set.daylight();
        set.posts(count);
        Ok(())
    }),
    ("Sprites", 2000, |set, count| {
        let art = set.art(8);
        set.daylight();
        set.scatter(count, |scene, at| _ = scene.add(Sprite::new(art).upright().position(at)));
        Ok(())
    }),
    ("Tiles", 10_000, Set::tiles),
    ("Buildings", 100, |set, count| {
        let walls = Occluder::rectangle(20.0, 8.0).at(0.0, 4.0).height(8.0);
        let roof = Occluder::roof(Roof::new(20.0, 8.0), 6.0).at(0.0, 4.0).z(8.0);
        let hut = Building::new(set.art(20)).occluder(walls).occluder(roof);
        let hut = set.scene.define(hut)?;
        set.daylight();
        set.scatter(count, |scene, at| _ = scene.place(&hut, at.extend(0.0)));
        Ok(())
    }),
    ("Meshes", 100, |set, count| {
        let mesh = set.scene.add(Mesh::cone(5.0, 1.0, 12.0, 12)?);
        set.scene.sun = Some(Sun::default());
        set.scatter(count, |scene, at| _ = scene.add(Model::mesh(mesh).position(at)));
        Ok(())
    }),
    ("Particles", 10_000, |set, count| {
        set.daylight();
        set.scene.add(Emitter::snow().extent(vec3(640.0, 260.0, 100.0)).count(count));
        Ok(())
    }),
];

struct Set {
    scene: Scene,
    camera: Camera,
    random: Rng,
    lamps: Vec<Handle<Light>>,
}

impl Set {
    fn new(seed: u64) -> Self {
        let (mut scene, camera) = (Scene::new(), Camera::new(SIZE.x, SIZE.y));
        scene.add(Sprite::rectangle(2000.0, 2000.0));
        Self { scene, camera, random: Rng::with_seed(seed), lamps: Vec::new() }
    }

    fn art(&mut self, side: u32) -> Handle<Image> {
        let random = &mut self.random;
        self.scene.add(Image::from_fn(side, side, |_, _| [random.u8(..), 160, 90, 255]))
    }

    fn scatter(&mut self, count: u32, mut add: impl FnMut(&mut Scene, Vec2)) {
        for _ in 0..count {
            let at = (vec2(self.random.f32(), self.random.f32()) - 0.5) * SIZE.as_vec2();
            add(&mut self.scene, at);
        }
    }

    fn lamps(&mut self, count: u32, lamp: &Light) {
        self.scatter(count, |scene, at| _ = scene.add(lamp.clone().position(at).z(20.0)));
        self.lamps = self.scene.iter::<Light>().map(|(handle, _)| handle).collect();
    }

    fn posts(&mut self, count: u32) {
        let post = Occluder::rectangle(4.0, 4.0).height(12.0);
        self.scatter(count, |scene, at| _ = scene.add(post.clone().position(at)));
    }

    fn lamps_among_posts(&mut self, count: u32, source_radius: f32) -> Fallible {
        self.lamps(count, &Light::point(60.0).source_radius(source_radius));
        self.posts(200);
        Ok(())
    }

    /// The sun, and a few lamps.
    fn daylight(&mut self) {
        self.scene.sun = Some(Sun::default());
        self.lamps(8, &Light::point(120.0));
    }

    /// The camera draws back to take in the map.
    fn tiles(&mut self, count: u32) -> Fallible {
        let (sheet, rows) = (self.art(64), (count * SIZE.y / SIZE.x).isqrt() as i32);
        let tileset = self.scene.add(Tileset::sheet(sheet, UVec2::splat(16), UVec2::splat(4)));
        let mut layer = TileLayer::new(tileset, Grid::orthogonal(16.0, 16.0));
        let columns = count as i32 / rows;
        for at in 0..count as i32 {
            let cell = ivec2(at % columns, at / columns) - ivec2(columns, rows) / 2;
            layer.set(cell, Cell::new(self.random.u32(..16)));
        }
        self.scene.add(layer);
        self.camera.zoom = SIZE.y as f32 / (16 * rows) as f32;
        self.daylight();
        Ok(())
    }

    /// Moves the time, the sun, the camera and every lamp, so that little can be reused.
    fn advance(&mut self) {
        self.scene.time += 1.0 / 60.0;
        self.scene.sky.hour = Some(16.0 + self.scene.time as f32 / 10.0);
        self.camera.center.x += 0.5;
        for &lamp in &self.lamps {
            self.scene.edit(lamp, |lamp| lamp.position.x += 0.5);
        }
    }
}

pub fn print(args: impl Iterator<Item = String>) -> Fallible {
    let seed = match args.map(|arg| arg.parse()).collect::<Result<Vec<u32>, _>>()?[..] {
        [] => fastrand::u32(..100_000),
        [seed] => seed,
        [seed, feature, count] => return once(seed, feature, count),
        _ => return Err(USAGE.into()),
    };
    println!(
        "A tenth of large, large, and ten times large, then the last step's growth. Seed {seed}.\n"
    );
    println!("| Feature | Large is | `render`, ms | Overlay, ms | First frame, ms | Peak MB |");
    println!("|---|--:|---|---|---|---|");
    for (feature, (name, large, _)) in (0..).zip(FEATURES) {
        let measure = |count: u32| {
            again::<[f64; 4]>("growth", [seed, feature, count].map(|it| it.to_string()))
        };
        // Or else the first size alone would pay for filling the driver's cache of shaders.
        measure(large / 10)?;
        let costs = [measure(large / 10)?, measure(large)?, measure(large * 10)?];
        print!("| {name} | {large} |");
        for (column, digits) in [1, 1, 0, 0].into_iter().enumerate() {
            let [small, large, tenfold] = costs.map(|costs| costs[column]);
            let growth = growth(large, tenfold);
            print!(" {small:.digits$}, {large:.digits$}, {tenfold:.digits$} ({growth}) |");
        }
        println!();
    }
    Ok(())
}

/// Prints a row's four figures for one size. The first frame and the memory include building the
/// scene and its shaders, but not opening the device.
fn once(seed: u32, feature: u32, count: u32) -> Fallible {
    let (_, _, fill) = FEATURES.get(feature as usize).ok_or(USAGE)?;
    let mut stage = Stage::new(SIZE)?;
    let (before, start) = (peak_megabytes()?, Instant::now());
    let mut set = Set::new(seed.into());
    fill(&mut set, count)?;
    set.advance();
    stage.step(&set.scene, &set.camera)?;
    let first = start.elapsed().as_secs_f64() * 1e3;

    let [rendered] = take_turns(FRAMES, |_, _| {
        set.advance();
        stage.step(&set.scene, &set.camera).map(drop)
    })?;
    // The scene's own picture stands for a host's.
    let picture = texture(&stage.gpu, SIZE, TextureUsages::TEXTURE_BINDING);
    let picture = Target::new(&picture);
    stage
        .draw(|renderer, encoder, _| renderer.render(&set.scene, &set.camera, encoder, picture))?;
    // The median leaves out the first of these, which compiles the overlay's shaders.
    let [overlaid] = take_turns(FRAMES, |_, _| {
        set.advance();
        let Set { scene, camera, .. } = &set;
        stage.draw(|it, encoder, to| it.overlay_from(scene, camera, encoder, picture, to)).map(drop)
    })?;
    println!("{:?}", [rendered, overlaid, first, peak_megabytes()? - before]);
    Ok(())
}
