//! A top-down dungeon: walls from a grid, normal maps, flames, and a guard who asks what he sees.

mod common;

use bevy::{
    camera::Hdr, core_pipeline::tonemapping::Tonemapping, post_process::bloom::Bloom, prelude::*,
};
use bevy_gloaming::prelude::*;
use common::{Frames, Player, Stroll};

const CELL: f32 = 64.0;
/// Walls, fires, crates, barrels, bones, a sigil and treasure.
const PLAN: [&str; 12] = [
    "####################",
    "#.....#b.......b#..#",
    "#x....#.f.....f.#t.#",
    "#..s..#.........#..#",
    "#.......#.....#....#",
    "#.....#............#",
    "###.###.........####",
    "#b....#.#.....#.#cb#",
    "#.....#.........#..#",
    "#.f.c.....c.......f#",
    "#....x#.......x.#..#",
    "####################",
];

#[derive(Component)]
struct Beam;

#[derive(Component)]
struct Alarm;

fn main() {
    common::app(gloaming_demos::kit::dungeon())
        .add_plugins((DefaultPlugins, GloamingPlugin))
        .insert_resource(SceneProjection::TopDown)
        .insert_resource(Sky::default().ambient(Color::srgb_u8(86, 92, 134)))
        .add_systems(Startup, (build, populate))
        .add_systems(Update, keep_watch)
        .run();
}

fn build(mut commands: Commands, assets: Res<AssetServer>) {
    let camera =
        (Camera2d, common::framing(), Msaa::Off, Hdr, Bloom::NATURAL, Tonemapping::AcesFitted);
    commands.spawn((camera, Lighting::default()));
    commands.spawn(common::caption("Arrows: walk   G: gizmos"));

    let sprite = |name| Sprite::from_image(assets.load(format!("{name}.png")));
    let bumpy =
        |name| SpriteLighting::default().normal_map(assets.load(format!("{name}_normal.png")));
    let image_mode = SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 0.7 };
    let floor = Sprite { image_mode, custom_size: Some(vec2(1280.0, 768.0)), ..sprite("floor") };
    commands.spawn((floor, bumpy("floor")));
    // A sprite with no component of ours is lit too.
    commands.spawn((sprite("carpet"), Transform::from_xyz(96.0, 64.0, 0.5)));

    for (row, line) in PLAN.iter().enumerate() {
        for (column, cell) in line.chars().enumerate() {
            let at = vec3((column as f32 - 9.5) * CELL, (5.5 - row as f32) * CELL, 1.0);
            let mut thing =
                commands.spawn((Transform::from_translation(at), Visibility::default()));
            match cell {
                '#' => {
                    let min = vec2((column % 8) as f32, (row % 3) as f32) * CELL;
                    let wall =
                        Sprite { rect: Some(Rect { min, max: min + CELL }), ..sprite("wall") };
                    // Boxes that share an edge are one solid, which light fades into.
                    let solid = Occluder::rectangle(CELL, CELL).self_shadow(true).penetration(56.0);
                    thing.insert((wall, bumpy("wall"))).with_child(solid)
                }
                'c' => thing.insert((
                    sprite("crate"),
                    bumpy("crate"),
                    Occluder::rectangle(48.0, 48.0).height(28.0),
                )),
                'b' => thing.insert((
                    sprite("barrel"),
                    bumpy("barrel"),
                    Occluder::alpha().height(34.0),
                )),
                'x' => thing.insert(sprite("bones")),
                't' => {
                    let gleam = Light::point(170.0)
                        .elevation(70.0)
                        .color(Color::srgb(1.0, 0.85, 0.4))
                        .intensity(1.5);
                    thing.insert((sprite("treasure"), bumpy("treasure").specular(0.15), gleam))
                }
                's' => {
                    let glow = Light::point(380.0)
                        .elevation(40.0)
                        .color(Color::srgb(0.2, 0.85, 0.9))
                        .intensity(1.8);
                    let runes =
                        SpriteLighting::default().emissive_map(assets.load("sigil_emissive.png"));
                    thing.insert((sprite("sigil"), runes, glow.source_radius(10.0)))
                }
                'f' => {
                    let fire = Light::point(380.0)
                        .elevation(80.0)
                        .color(Color::srgb(1.0, 0.66, 0.34))
                        .intensity(2.6);
                    let flame = Transform::from_xyz(0.0, 66.0, 1.0).with_scale(Vec3::splat(0.7));
                    thing
                        .insert((sprite("brazier"), bumpy("brazier")))
                        .insert(fire.source_radius(8.0).flicker(Flicker::new(0.25, column as u32)))
                        .with_child((sprite("flame"), Frames(10), SpriteLighting::unlit(), flame))
                }
                _ => &mut thing,
            };
        }
    }
}

fn populate(mut commands: Commands, assets: Res<AssetServer>) {
    let person = |name: &str, frames, x, y| {
        let lighting =
            SpriteLighting::default().normal_map(assets.load(format!("{name}_normal.png")));
        let place = Transform::from_xyz(x, y, 3.0).with_scale(Vec3::splat(0.7));
        let sprite = Sprite::from_image(assets.load(format!("{name}.png")));
        (
            sprite,
            lighting,
            Frames(frames),
            Occluder::cylinder(18.0).position(vec2(0.0, -30.0)).height(50.0),
            place,
        )
    };
    let stops = vec![vec2(190.0, -110.0), vec2(190.0, 110.0), vec2(0.0, 110.0), vec2(0.0, -110.0)];
    commands.spawn((person("hero", 12, 60.0, -110.0), Player, Stroll(60.0, stops)));

    let beam = Light::cone(620.0, 0.0, 46.0).elevation(40.0).color(Color::srgb(1.0, 0.95, 0.8));
    let alarm = Sprite::from_image(assets.load("alarm.png"));
    let mut guard = commands.spawn((
        person("guard", 6, 380.0, 50.0),
        children![(
            Alarm,
            alarm,
            SpriteLighting::unlit(),
            Transform::from_xyz(0.0, 100.0, 1.0),
            Visibility::Hidden
        )],
    ));
    guard.entry::<Sprite>().and_modify(|mut sprite| sprite.flip_x = true);
    commands.spawn((
        Beam,
        beam.intensity(2.6).source_radius(3.0).glow(0.01),
        Transform::from_xyz(356.0, 36.0, 0.0),
    ));
}

/// The guard sweeps the hall with his lamp, and notices whoever it reaches.
fn keep_watch(
    time: Res<Time>,
    query: LightQuery,
    mut beam: Single<(Entity, &mut Transform), With<Beam>>,
    hero: Single<&GlobalTransform, With<Player>>,
    mut alarm: Single<&mut Visibility, With<Alarm>>,
) {
    beam.1.rotation = Quat::from_rotation_z(3.4 + 0.5 * (time.elapsed_secs() * 0.5).sin());
    let is_seen = query.lights().reaches(beam.0, hero.translation().with_z(55.0));
    alarm.set_if_neq(if is_seen { Visibility::Inherited } else { Visibility::Hidden });
}
