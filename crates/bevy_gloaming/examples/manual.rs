//! The manual's snippets, each among what it takes for granted. This is compiled, and not run.

#![expect(dead_code, unused_variables, reason = "a snippet leaves the rest to its reader")]

use bevy::prelude::*;
use bevy_gloaming::prelude::*;

#[derive(Component)]
struct Thief;

fn sneak(query: LightQuery, thief: Single<&Transform, With<Thief>>) {
    let lights = query.lights();
    let is_seen = lights.light_at(thief.translation.with_z(0.0)).luminance() > 0.2;
}

#[rustfmt::skip]
fn sprites(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Sprite::from_image(assets.load("hero.png")),
        SpriteLighting::upright().normal_map(assets.load("hero_normal.png")).shadow(true),
        Occluder::cylinder(6.0).height(40.0),
        Light::point(200.0).elevation(24.0),
    ));
}

#[rustfmt::skip]
fn files(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Building::new(assets.load("inn.building.toml")), Transform::from_xyz(200.0, 40.0, 0.0)));
    commands.spawn((Model::new(assets.load("cart.glb")), Transform::from_scale(Vec3::splat(30.0))));
    commands.spawn(SceneFile::new(assets.load("town.tmx")).occluders("Collisions"));
    commands.spawn(SceneFile::new(assets.load("world.ldtk")).level("Cellar").without_art());
}
