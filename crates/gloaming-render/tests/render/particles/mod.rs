//! Holds particles to their formulas, to the queries and to their neighbours in depth.

mod fluid;
mod motion;
mod presets;
mod showing;

use gloaming_scene::{
    Camera, Color, Emitter, Image, ParticleLook, Projection, Scene,
    glam::{Vec2, Vec3, vec3},
};

use crate::pixels;

fn camera() -> Camera {
    Camera::new(200, 160).background(Color::BLACK)
}

fn every_camera() -> [Camera; 6] {
    let flat = [Projection::Oblique, Projection::TopDown, Projection::Side, Projection::Isometric];
    let [oblique, top_down, side, isometric] = flat.map(|it| camera().projection(it));
    let perspective = camera().looking(vec3(40.0, -230.0, 120.0), vec3(0.0, 0.0, 20.0));
    [oblique, top_down, side, isometric, oblique.rotation(30.0).zoom(0.8), perspective]
}

fn white_sky() -> Scene {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::WHITE);
    scene
}

/// One white disc that is born at time 0 and stays where it is for 10 seconds.
fn dot(size: f32) -> Emitter {
    let still = Emitter::default().burst(true).count(1).life(10.0).speed(0.0).spread(0.0);
    still.size([size]).look(ParticleLook::Disc).lit(false)
}

/// The brightness of a picture over black, as a mass.
#[derive(Clone, Copy, Debug)]
struct Blot {
    /// In white pixels.
    mass: f32,
    middle: Vec2,
    /// The standard deviations across and down.
    width: Vec2,
    /// The sum of each channel.
    color: Vec3,
}

impl Blot {
    fn of(picture: &Image) -> Self {
        Self::within(picture, |_| true)
    }

    fn within(picture: &Image, holds: impl Fn(Vec2) -> bool) -> Self {
        let all = pixels(picture.size()).zip(picture.pixels()).map(|(at, &pixel)| {
            (at.as_vec2() + 0.5, Color::from_bytes(pixel).to_vec4().truncate())
        });
        let all: Vec<_> = all.filter(|&(at, color)| color != Vec3::ZERO && holds(at)).collect();
        let mass: f32 = all.iter().map(|it| it.1.max_element()).sum();
        let mean = |of: &dyn Fn(Vec2) -> Vec2| {
            all.iter().map(|&(at, color)| of(at) * color.max_element()).sum::<Vec2>() / mass
        };
        let middle = mean(&|at| at);
        let width = mean(&|at| (at - middle).powf(2.0)).map(f32::sqrt);
        Self { mass, middle, width, color: all.iter().map(|it| it.1).sum() }
    }
}

#[track_caller]
fn assert_close(found: f32, expected: f32, share: f32) {
    assert!((found - expected).abs() <= expected.abs() * share, "{found} is not {expected}");
}

#[track_caller]
fn assert_at(found: Vec2, expected: Vec2, pixels: f32) {
    assert!(found.distance(expected) <= pixels, "{found} is not {expected}");
}
