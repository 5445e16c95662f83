//! A set of the part `growth`, as the plugin's components.

use bevy::{asset::LoadState, prelude::*};
use bevy_gloaming::prelude::*;

use super::{host, plugins::Peer, spawn_stage};
use crate::{
    Fallible,
    growth::{
        FRAMES, HOUR_STEP, STEP,
        set::{HOUR, SIZE, Set, Thing},
    },
    timing::take_turns,
    workload::Workload,
};

/// Prints the median frame.
pub fn run(set: &Set, folder: &str) -> Fallible {
    let mut app = host::start(Peer::Gloaming, folder);
    let world = app.world_mut();
    let floor = Workload { width: SIZE.x, height: SIZE.y, ..default() };
    spawn_stage(world, Peer::Gloaming, &floor, false);
    world.insert_resource(Sky::default().hour(HOUR));
    let mut cameras = world.query_filtered::<&mut Transform, With<Camera>>();
    cameras.single_mut(world)?.scale = Vec2::splat(1.0 / set.zoom).extend(1.0);
    let (assets, mut files) = (world.resource::<AssetServer>().clone(), Vec::new());
    let mut load = |name: &'static str| files.push_mut(assets.load::<SceneAsset>(name)).clone();
    let walker = assets.load("walker.png");
    for &(thing, at) in &set.things {
        let place = Transform::from_translation((at + floor.size() * vec2(0.5, -0.5)).extend(0.0));
        let mut entity = world.spawn(place);
        match thing {
            Thing::Lamp { range, source_radius } => {
                entity.insert(Light::point(range).elevation(20.0).source_radius(source_radius))
            }
            Thing::Post => entity.insert(Occluder::rectangle(4.0, 4.0).height(12.0)),
            Thing::Walker => {
                entity.insert((Sprite::from_image(walker.clone()), SpriteLighting::upright()))
            }
            Thing::Hut => entity.insert(Building::new(load("hut.building.toml"))),
            Thing::Rock => {
                entity.insert((Model::new(load("rock.glb")), place.with_scale(Vec3::splat(4.0))))
            }
            Thing::Map(_) => entity.insert(SceneFile::new(load("map.tmx"))),
            Thing::Snow(count) => {
                entity.insert(Emitter::snow().extent(vec3(640.0, 260.0, 100.0)).count(count))
            }
        };
    }
    for file in files.iter().map(|file| file.id().untyped()).chain([walker.id().untyped()]) {
        while assets.load_state(file).is_loading() {
            host::step(&mut app)?;
        }
        if let LoadState::Failed(error) = assets.load_state(file) {
            return Err(error.into());
        }
    }
    host::compile_pipelines(&mut app)?;

    let mut movers =
        app.world_mut().query_filtered::<&mut Transform, Or<(With<Light>, With<Camera>)>>();
    let [frame] = take_turns(FRAMES, |_, number| {
        let world = app.world_mut();
        movers.iter_mut(world).for_each(|mut place| place.translation.x += STEP);
        world.resource_mut::<Sky>().hour = Some(HOUR + HOUR_STEP * (number + 1) as f32);
        host::step(&mut app)
    })?;
    println!("{frame}");
    Ok(())
}
