//! Bevy's 2D lighting plugins. A frame includes Bevy's own update and render.

pub mod crowd;
pub mod growth;
mod host;
mod plugins;

use bevy::{
    camera::RenderTarget,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::{
        render_resource::{TextureFormat, TextureUsages},
        renderer::RenderAdapterInfo,
    },
};

use self::plugins::Peer;
use crate::{
    Fallible,
    options::{Options, USAGE},
    timing::{Report, time_frames},
    workload::{Motion, Workload},
};

pub fn run(name: &str, options: &Options) -> Fallible<Report> {
    let (peer, workload) = (Peer::parse(name).ok_or(USAGE)?, &options.workload);
    let mut app = host::start(peer, "");
    let target = spawn_stage(app.world_mut(), peer, workload, options.soft);
    // Pipelines compile with one light and one box, because a full frame can take a minute.
    spawn_scene(app.world_mut(), peer, options, 0, 1);
    host::compile_pipelines(&mut app)?;
    spawn_scene(app.world_mut(), peer, options, 1, usize::MAX);
    // bevy_firefly and bevy_light_2d miss some new occluders on their first frame.
    host::step(&mut app)?;
    host::step(&mut app)?;
    if let Some(path) = &options.png {
        host::save_png(&app, &target, path)?;
    }

    let mut movers = app.world_mut().query::<(&Motion, &mut Transform)>();
    let adapter = app.world().resource::<RenderAdapterInfo>();
    time_frames(name, format!("{}, {}", adapter.name, adapter.driver_info), options, |frame| {
        for (motion, mut transform) in movers.iter_mut(app.world_mut()) {
            if motion.orbit != 0.0 {
                transform.translation = motion.at(frame);
            }
        }
        host::step(&mut app)
    })
}

/// Spawns the camera and the white sprite, and returns the image they render to.
fn spawn_stage(world: &mut World, peer: Peer, workload: &Workload, soft: bool) -> Handle<Image> {
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image = Image::new_target_texture(workload.width, workload.height, format, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let target = world.add_asset(image);
    let centre = workload.size() * vec2(0.5, -0.5);
    world.spawn((
        Sprite::from_color(Color::WHITE, workload.size()),
        Transform::from_translation(centre.extend(-1.0)),
    ));
    let mut camera = world.spawn((
        Camera2d,
        RenderTarget::from(target.clone()),
        Transform::from_translation(centre.extend(0.0)),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    peer.camera(&mut camera, soft);
    target
}

/// Spawns up to `count` lights and as many boxes, from index `first`, where they are on frame 0.
fn spawn_scene(world: &mut World, peer: Peer, options: &Options, first: usize, count: usize) {
    let workload = &options.workload;
    let (intensity, shadows) = (workload.intensity(), !workload.boxes.is_empty());
    for light in workload.lights.iter().skip(first).take(count) {
        let transform = Transform::from_translation(light.motion.at(0));
        let mut entity = world.spawn((light.motion, transform));
        peer.light(&mut entity, light, intensity, shadows, options.soft);
    }
    let square = world.add_asset(Rectangle::from_length(1.0));
    for block in workload.boxes.iter().skip(first).take(count) {
        let transform = Transform::from_translation(block.motion.at(0))
            .with_rotation(Quat::from_rotation_z(-block.angle));
        peer.occluder(&mut world.spawn((block.motion, transform)), block, &square);
    }
}
