//! A side-view cave: terrain that shades itself, a shaft of sun, a lantern and particles.

mod common;

use bevy::{
    camera::Hdr, core_pipeline::tonemapping::Tonemapping, post_process::bloom::Bloom, prelude::*,
    sprite::Anchor,
};
use bevy_gloaming::prelude::*;
use common::{Frames, Player, Stroll};
use gloaming_demos::kit::cave_floor;

fn main() {
    common::app(gloaming_demos::kit::cave())
        .add_plugins((DefaultPlugins, GloamingPlugin))
        .insert_resource(SceneProjection::Side)
        .insert_resource(Sky::default().ambient(Color::srgb_u8(88, 96, 140)))
        .insert_resource(
            Sun::new(250.0, 76.0).color(Color::srgb(0.8, 0.9, 1.0)).intensity(1.6).softness(14.0),
        )
        .add_systems(Startup, setup)
        .add_systems(PostUpdate, stay_on_the_floor.before(TransformSystems::Propagate))
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let camera =
        (Camera2d, common::framing(), Msaa::Off, Hdr, Bloom::NATURAL, Tonemapping::AcesFitted);
    commands.spawn((camera, Lighting::default()));
    commands.spawn(common::caption("Arrows: walk   G: gizmos"));

    let art = |name: &str| {
        let lighting =
            SpriteLighting::default().normal_map(assets.load(format!("{name}_normal.png")));
        (Sprite::from_image(assets.load(format!("{name}.png"))), lighting)
    };
    let shining = |name| {
        let (sprite, lighting) = art(name);
        (sprite, lighting.emissive_map(assets.load(format!("{name}_emissive.png"))))
    };
    let standing = |x, z| (Anchor::BOTTOM_CENTER, Transform::from_xyz(x, cave_floor(x) - 8.0, z));

    let (backdrop, bumps) = art("backdrop");
    commands.spawn((Sprite { color: Color::srgb(0.76, 0.76, 0.82), ..backdrop }, bumps));
    commands.spawn((art("terrain"), Transform::from_xyz(0.0, 0.0, 2.0)));
    // The rock's outline comes from a file.
    commands.spawn(SceneFile::new(assets.load("cave.toml")).without_art());

    for x in [-350.0, -270.0, -200.0, 60.0] {
        commands.spawn((art("fern"), standing(x, 1.0)));
    }
    for x in [-430.0, 200.0] {
        commands.spawn((art("boulder"), Occluder::alpha(), standing(x, 1.5)));
    }
    commands.spawn((art("treasure"), standing(490.0, 1.0)));
    let (blue, violet) = (Color::srgb(0.2, 0.85, 0.9), Color::srgb(0.7, 0.4, 1.0));
    for (name, color, x) in [
        ("violet_caps", violet, -530.0),
        ("blue_caps", blue, 330.0),
        ("blue_caps", blue, 400.0),
        ("violet_caps", violet, 580.0),
    ] {
        let glow = Light::point(330.0).color(color).position(Vec2::Y * 50.0).elevation(50.0);
        commands.spawn((shining(name), glow.intensity(1.1).source_radius(12.0), standing(x, 1.2)));
    }
    commands.spawn((
        Emitter::fireflies().extent(vec3(420.0, 200.0, 0.0)),
        Transform::from_xyz(380.0, -60.0, 3.0),
    ));

    let lantern = Light::point(460.0).color(Color::srgb(1.0, 0.72, 0.4)).intensity(2.6);
    let lantern = lantern
        .position(vec2(31.0, 70.0))
        .elevation(50.0)
        .source_radius(6.0)
        .flicker(Flicker::new(0.15, 1));
    let stops = vec![Vec2::X * 110.0, Vec2::X * -180.0];
    commands.spawn((
        shining("hero"),
        Frames(12),
        lantern,
        Player,
        Stroll(50.0, stops),
        standing(-30.0, 1.3),
    ));
}

fn stay_on_the_floor(hero: Single<(&mut Transform, Option<&mut Stroll>), With<Player>>) {
    let (mut transform, stroll) = hero.into_inner();
    transform.translation.x = transform.translation.x.clamp(-600.0, 600.0);
    transform.translation.y = cave_floor(transform.translation.x) - 4.0;
    if let Some(mut stroll) = stroll {
        stroll.1[0].y = transform.translation.y;
    }
}
