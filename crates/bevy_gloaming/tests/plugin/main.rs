//! Holds what Bevy draws to the library's own pictures, and to formulas.

mod art;
mod assets;
#[cfg(feature = "avian")]
mod avian;
mod cameras;
mod entities;
mod fetching;
mod files;
mod layering;
mod queries;
mod rig;
mod sprites;

use bevy::{
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_gloaming::{prelude::*, scene as gs};

use self::rig::{Rig, SIZE, test};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// The library's twin of the rig's empty world.
fn dark_floor() -> gs::Scene {
    let mut scene = gs::Scene::new();
    scene.sky.ambient = Some(gs::Color::BLACK);
    scene.add(gs::Sprite::rectangle(4000.0, 4000.0).order(i32::MIN));
    scene
}

fn view() -> gs::Camera {
    gs::Camera::new(SIZE.x, SIZE.y)
}

/// The pixel that shows the unit square north-east of a point, for a camera over the origin.
fn shown(picture: &gs::Image, x: i32, y: i32) -> [u8; 4] {
    let at = (picture.size().as_ivec2() / 2 + ivec2(x, -1 - y)).as_uvec2();
    picture.pixel(at.x, at.y)
}

#[track_caller]
fn assert_near(one: [u8; 4], other: [u8; 4]) {
    assert!(one.iter().zip(other).all(|(a, b)| a.abs_diff(b) <= 2), "{one:?} is not {other:?}");
}

/// The first pixel at which two pictures are more than 2 levels apart.
fn difference(one: &gs::Image, other: &gs::Image) -> Option<(UVec2, [u8; 4], [u8; 4])> {
    assert_eq!(one.size(), other.size());
    let mut pairs = (0..).zip(one.pixels().iter().zip(other.pixels()));
    let (index, (&a, &b)) =
        pairs.find(|(_, (a, b))| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2))?;
    Some((uvec2(index % one.size().x, index / one.size().x), a, b))
}

#[track_caller]
fn assert_alike(one: &gs::Image, other: &gs::Image) {
    assert_eq!(difference(one, other), None, "at {}", std::panic::Location::caller());
}

fn bevy_image(image: &gs::Image) -> Image {
    let size = Extent3d { width: image.size().x, height: image.size().y, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        image.bytes().to_vec(),
        TextureFormat::Rgba8UnormSrgb,
        default(),
    )
}

/// Opaque, and different at every pixel.
fn noise(width: u32, height: u32, seed: u64) -> gs::Image {
    let mut random = fastrand::Rng::with_seed(seed);
    gs::Image::from_fn(width, height, |_, _| [random.u8(..), random.u8(..), random.u8(..), 255])
}

/// Noise in an ellipse, and clear round it.
fn blob(width: u32, height: u32, seed: u64) -> gs::Image {
    let (colors, size) = (noise(width, height, seed), uvec2(width, height).as_vec2());
    let is_inside = |x, y| ((uvec2(x, y).as_vec2() + 0.5) / size - 0.5).length() < 0.52;
    gs::Image::from_fn(
        width,
        height,
        |x, y| if is_inside(x, y) { colors.pixel(x, y) } else { [0; 4] },
    )
}

/// A normal map that leans every way.
fn bumps(width: u32, height: u32) -> gs::Image {
    let slopes = noise(width, height, 99);
    gs::Image::from_fn(width, height, |x, y| {
        let [east, north, ..] = slopes.pixel(x, y);
        [64 + east / 2, 64 + north / 2, 230, 255]
    })
}

/// An image in both worlds.
fn twice(
    rig: &mut Rig,
    scene: &mut gs::Scene,
    image: gs::Image,
) -> (Handle<Image>, gs::Handle<gs::Image>) {
    (rig.image(&image), scene.add(image))
}

/// A lamp south-west of the middle, and a post that casts a shadow across it.
fn lamp_and_post(rig: &mut Rig, scene: &mut gs::Scene) {
    rig.spawn((
        Light::point(200.0).elevation(20.0).color(Color::srgb_u8(255, 220, 160)),
        at(-50.0, -40.0, 7.0),
    ));
    scene.add(gs::Light::point(200.0).z(20.0).color(gs::Color::hex(0xffdca0)).at(-50.0, -40.0));
    rig.spawn((Occluder::cylinder(3.0), at(-25.0, -25.0, -3.0)));
    scene.add(gs::Occluder::cylinder(3.0).at(-25.0, -25.0));
}
