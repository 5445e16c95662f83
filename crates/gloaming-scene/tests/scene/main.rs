//! Holds the scene's geometry and queries to answers that are worked out independently.

mod areas;
mod cameras;
mod emitters;
mod formulas;
mod mesh_shadows;
mod meshes;
mod models;
mod motion;
mod odd_values;
mod oracle;
mod platforms;
mod random;
mod shadows;
mod sky;
mod spoil;
mod volumes;
mod welding;

use gloaming_scene::{
    Color, Falloff, Light, Scene,
    glam::{Vec3, vec3},
};

fn dark_scene() -> Scene {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::BLACK);
    scene
}

/// The seeds of some scenes of plain occluders, and of half as many of volumes.
fn seeds(count: u64) -> impl Iterator<Item = u64> {
    (0..count).chain(random::VOLUMES..random::VOLUMES + count / 2)
}

/// A lamp whose light is its visibility.
fn even_lamp(range: f32) -> Light {
    Light::point(range).falloff(Falloff::Curve(vec![1.0]))
}

fn ground(x: f32, y: f32) -> Vec3 {
    vec3(x, y, 0.0)
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 2e-3), "{found} is not {expected}");
}
