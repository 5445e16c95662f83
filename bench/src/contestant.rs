//! Gloaming, through its public API with default settings.

use gloaming_render::Headless;
use gloaming_scene::{
    Camera, Color, Handle, Image, Light, Occluder, Scene, Sprite,
    glam::{Vec3, vec2, vec3},
};

use crate::{
    Fallible,
    options::Options,
    stage::Stage,
    timing::{Report, percentile, time_frames},
    workload::{Motion, Workload},
};

pub const SOURCE_RADIUS: f32 = 6.0;
/// With `--rich`, lamps are carried at this height, which some boxes are below and some above.
const LAMP_HEIGHT: f32 = 24.0;

enum Mover {
    Light(Handle<Light>),
    Occluder(Handle<Occluder>),
    Sprite(Handle<Sprite>),
}

/// A workload as a scene.
pub struct Set {
    pub scene: Scene,
    pub camera: Camera,
    movers: Vec<(Motion, Mover)>,
}

impl Set {
    pub fn new(workload: &Workload, soft: bool, rich: bool) -> Self {
        let (mut scene, mut movers) = (Scene::new(), Vec::new());
        let (size, intensity) = (workload.size(), workload.intensity());
        let center = size * vec2(0.5, -0.5);
        scene.sky.ambient = Some(Color::BLACK);
        let mut floor = Sprite::rectangle(size.x, size.y).position(center);
        floor.art.material.normal_map =
            rich.then(|| scene.add(cobbles(workload.width, workload.height)));
        scene.add(floor);
        for lamp in &workload.lights {
            let light = Light::point(lamp.radius)
                .color(Color::from_linear(lamp.color.into()))
                .intensity(intensity);
            let light = light.source_radius(if soft { SOURCE_RADIUS } else { 0.0 }).z(if rich {
                LAMP_HEIGHT
            } else {
                0.0
            });
            movers.push((lamp.motion, Mover::Light(scene.add(light))));
        }
        let art = rich.then(|| {
            (
                scene.add(Image::from_fn(32, 32, |_, _| [230, 200, 160, 255])),
                scene.add(cobbles(32, 32)),
            )
        });
        for block in &workload.boxes {
            let occluder =
                Occluder::rectangle(block.w, block.h).rotation(-block.angle.to_degrees());
            let Some((image, normals)) = art else {
                movers.push((block.motion, Mover::Occluder(scene.add(occluder))));
                continue;
            };
            let sprite = scene
                .add(Sprite::new(image).upright().size(vec2(block.w, block.h)).normal_map(normals));
            scene.add(occluder.height(block.h).attach(sprite));
            movers.push((block.motion, Mover::Sprite(sprite)));
        }
        let camera = Camera::new(workload.width, workload.height).at(center.x, center.y);
        let mut set = Self { scene, camera, movers };
        set.advance(0);
        set.movers.retain(|(motion, _)| motion.orbit != 0.0);
        set
    }

    pub fn advance(&mut self, frame: usize) {
        for (motion, mover) in &self.movers {
            let place = |position: &mut Vec3| *position = motion.at(frame).with_z(position.z);
            match *mover {
                Mover::Light(light) => self.scene.edit(light, |light| place(&mut light.position)),
                Mover::Occluder(occluder) => {
                    self.scene.edit(occluder, |occluder| place(&mut occluder.position))
                }
                Mover::Sprite(sprite) => {
                    self.scene.edit(sprite, |sprite| place(&mut sprite.position))
                }
            }
        }
    }
}

/// A normal map of rounded stones.
fn cobbles(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |column, row| {
        let slope = |at: u32| (at % 16) as f32 / 7.5 - 1.0;
        let normal =
            vec3(slope(column).powi(3), -slope(row).powi(3), 1.0).normalize() * 127.0 + 128.0;
        [normal.x as u8, normal.y as u8, normal.z as u8, 255]
    })
}

pub fn run(options: &Options) -> Fallible<Report> {
    let mut set = Set::new(&options.workload, options.soft, options.rich);
    let mut stage = Stage::new(set.camera.size)?;
    stage.renderer.quality = options.quality;
    stage.step(&set.scene, &set.camera)?;
    stage.step(&set.scene, &set.camera)?;
    if let Some(path) = &options.png {
        let mut headless = Headless::on(stage.gpu.clone());
        headless.renderer.quality = options.quality;
        let picture = headless.render(&set.scene, &set.camera)?;
        std::fs::write(path, gloaming_formats::encode_png(&picture))?;
    }
    let (adapter, mut recordings) = (stage.gpu.adapter.get_info(), Vec::new());
    let report = time_frames(
        "gloaming",
        format!("{}, {}", adapter.name, adapter.driver_info),
        options,
        |frame| {
            if !options.still {
                set.advance(frame);
            }
            recordings.push(stage.step(&set.scene, &set.camera)?);
            Ok(())
        },
    )?;
    Ok(Report { cpu_ms: Some(percentile(&mut recordings, 50)), ..report })
}
