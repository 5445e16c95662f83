//! Gloaming's example `smallest`, in Bevy with bevy_lit. `cargo xtask build-time` builds it.

use bevy::prelude::*;
use bevy_lit::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, Lighting2dPlugin)).add_systems(Startup, set_up).run();
}

fn set_up(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn((Camera2d, Lighting2dSettings::default()));
    commands.spawn(Sprite::from_color(Color::WHITE, vec2(640.0, 360.0)));
    commands.spawn(PointLight2d { outer_radius: 300.0, ..default() });
    let post = Mesh2d(meshes.add(Circle::new(12.0)));
    commands.spawn((post, LightOccluder2d::default(), Transform::from_xyz(70.0, 30.0, 0.0)));
}
