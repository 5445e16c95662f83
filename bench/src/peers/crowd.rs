//! A crowd of Bevy's own sprites, each with a z that sorts it by its foot.

use std::{sync::mpsc, time::Instant};

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{Extent3d, TextureDimension, TextureFormat},
    },
    sprite::Anchor,
};

use super::{host, plugins::Peer, spawn_stage};
use crate::{
    Fallible,
    sprites::{self, Crowd, LAMP_RANGE, SIZE},
    workload::Workload,
};

#[derive(Component)]
struct Walker(Vec2, Vec2);

pub fn run(crowd: &Crowd, is_lit: bool) -> Fallible<[f64; 2]> {
    let peer = if is_lit { Peer::Gloaming } else { Peer::None };
    let mut app = host::start(peer, "");
    let world = app.world_mut();
    let floor = Workload { width: SIZE.x, height: SIZE.y, ..default() };
    spawn_stage(world, peer, &floor, false);
    let center = floor.size() * vec2(0.5, -0.5);
    for place in sprites::lamps().filter(|_| is_lit) {
        let transform = Transform::from_translation((center + place).extend(0.0));
        world.spawn((bevy_gloaming::prelude::Light::point(LAMP_RANGE), transform));
    }
    let UVec2 { x: width, y: height } = crowd.art.size();
    let mut art = Image::new(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        crowd.art.bytes().into(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    );
    art.sampler = ImageSampler::nearest();
    let sprite = Sprite::from_image(world.add_asset(art));
    host::compile_pipelines(&mut app)?;
    for &(first, step) in &crowd.walkers {
        let walker = (sprite.clone(), Anchor::BOTTOM_CENTER, Walker(center + first, step));
        let mut entity = app.world_mut().spawn(walker);
        if is_lit {
            entity.insert(bevy_gloaming::prelude::SpriteLighting::upright());
        }
    }
    // Bevy waits for a software driver within its update, so its CPU time is taken to end before
    // it records its passes. That flatters it.
    let (sender, prepared) = mpsc::channel();
    let note = move || _ = sender.send(Instant::now());
    let note = note.after(RenderSystems::Prepare).before(RenderSystems::Render);
    app.sub_app_mut(RenderApp).add_systems(Render, note);
    let mut walkers = app.world_mut().query::<(&Walker, &mut Transform)>();
    sprites::time(|number| {
        let start = Instant::now();
        for (Walker(first, step), mut transform) in walkers.iter_mut(app.world_mut()) {
            let place = first + step * number;
            transform.translation = place.extend(100.0 - place.y);
        }
        host::step(&mut app)?;
        Ok(prepared.try_recv()? - start)
    })
}
