//! A lamp, and a crate that casts a shadow.

use bevy::prelude::*;
use bevy_gloaming::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, GloamingPlugin)).add_systems(Startup, setup).run();
}

fn setup(mut commands: Commands) {
    commands.spawn((Camera2d, Lighting::default()));
    commands.spawn(Sprite::from_color(Color::srgb(0.8, 0.8, 0.75), vec2(4000.0, 4000.0)));
    commands.spawn(Light::point(600.0).color(Color::srgb(1.0, 0.8, 0.5)).source_radius(8.0));
    commands.spawn((
        Sprite::from_color(Color::srgb(0.7, 0.35, 0.2), vec2(60.0, 60.0)),
        Occluder::rectangle(60.0, 60.0),
        Transform::from_xyz(150.0, 60.0, 1.0),
    ));
}
