//! Holds pictures to ray casts and formulas. Everything is drawn within WebGL2's limits.

mod art;
mod blend_modes;
mod buildings;
mod crowds;
mod draping;
mod editing;
mod host;
mod interleave;
mod lamps;
mod materials;
mod meshes;
#[path = "../../../gloaming-scene/tests/scene/oracle.rs"]
#[expect(dead_code, reason = "the scene's tests use the rest")]
mod oracle;
mod particles;
mod pitfalls;
mod post;
mod queries;
#[path = "../../../gloaming-scene/tests/scene/random.rs"]
mod random;
mod ray_cast;
mod rig;
mod sorting;
mod sun;
mod surfaces;
mod trust;

use gloaming_scene::{
    Camera, Color, Image, Scene, Sprite,
    glam::{UVec2, Vec3, uvec2, vec3},
};

fn dark_scene() -> Scene {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::BLACK);
    scene
}

/// Black ambient and a white floor.
fn dark_floor() -> Scene {
    let mut scene = dark_scene();
    scene.add(Sprite::rectangle(4000.0, 4000.0));
    scene
}

fn pixels(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

/// The point at height `z` under a pixel's centre.
fn under(camera: &Camera, pixel: UVec2, z: f32) -> Vec3 {
    camera.world_from_screen(pixel.as_vec2() + 0.5, z)
}

/// The pixel that shows a point on the ground.
fn shown(picture: &Image, camera: &Camera, x: f32, y: f32) -> [u8; 4] {
    let at = camera.screen_from_world(vec3(x, y, 0.0)).as_uvec2();
    picture.pixel(at.x, at.y)
}

/// The format's falloff.
fn falloff(distance: f32, range: f32) -> f32 {
    (1.0 - (distance / range).powi(2)).max(0.0).powi(2)
}

/// The sRGB level of some linear light.
fn level(light: f32) -> f32 {
    Color::from_linear(Vec3::splat(light.min(1.0))).r * 255.0
}

#[track_caller]
fn assert_light(pixel: [u8; 4], light: f32) {
    assert!(
        pixel[..3].iter().all(|&part| (f32::from(part) - level(light)).abs() <= 1.3),
        "{pixel:?} is not {}",
        level(light)
    );
}

#[track_caller]
fn assert_alike(one: &Image, other: &Image, levels: u8) {
    assert_eq!(one.size(), other.size());
    for (at, (a, b)) in pixels(one.size()).zip(one.pixels().iter().zip(other.pixels())) {
        assert!(
            a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= levels),
            "{a:?} is not {b:?} at {at}"
        );
    }
}

fn crop(picture: &Image, corner: UVec2, size: UVec2) -> Image {
    Image::from_fn(size.x, size.y, |x, y| picture.pixel(corner.x + x, corner.y + y))
}

/// Opaque, and different at every pixel.
fn noise(width: u32, height: u32, seed: u64) -> Image {
    let mut rng = fastrand::Rng::with_seed(seed);
    Image::from_fn(width, height, |_, _| [rng.u8(..), rng.u8(..), rng.u8(..), 255])
}

/// The green-up normal map of a hemisphere.
fn dome(side: u32) -> Image {
    Image::from_fn(side, side, |x, y| {
        let at = ((uvec2(x, side - 1 - y).as_vec2() + 0.5) / side as f32 * 2.0 - 1.0)
            .clamp_length_max(0.95);
        let normal = at.extend((1.0 - at.length_squared()).sqrt()) * 127.0 + 128.5;
        [normal.x as u8, normal.y as u8, normal.z as u8, 255]
    })
}
