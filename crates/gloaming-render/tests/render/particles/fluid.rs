//! Particles that are drawn as one body of water.

use std::f32::consts::PI;

use gloaming_scene::{Bloom, Fluid, Light, Occluder, Sprite, glam::*};

use super::*;
use crate::{assert_alike, assert_light, dark_scene, falloff, rig::*};

/// A square of water at rest, with so many particles along a side, 8 apart.
pub fn pool(middle: Vec2, side: u32) -> Fluid {
    let place = |at: UVec2| middle + (at.as_vec2() - (side - 1) as f32 / 2.0) * 8.0;
    Fluid::new(pixels(UVec2::splat(side)).map(place), 4.0)
}

fn plain(fluid: Fluid, color: Color) -> Fluid {
    fluid.color(color).shine(0.0).ripple(0.0)
}

fn alone(fluid: Fluid, camera: &Camera) -> Image {
    let mut scene = white_sky();
    scene.add(plain(fluid, Color::WHITE));
    draw(&scene, camera)
}

#[test]
fn its_edge_is_where_a_sum_of_gaussians_crosses_a_level_under_every_camera() {
    let mut rng = fastrand::Rng::with_seed(5);
    let points: Vec<_> = (0..30).map(|_| (vec2(rng.f32(), rng.f32()) - 0.5) * 90.0).collect();
    let (radius, z) = (7.0, 6.0);
    let variance = (0.95f32 * radius).powi(2);
    let density = |at: Vec2| {
        let bell = |point: &Vec2| (-point.distance_squared(at) / (2.0 * variance)).exp();
        points.iter().map(bell).sum::<f32>() * 4.0 * radius * radius / (2.0 * PI * variance)
    };
    for camera in every_camera() {
        let fluid = Fluid::new(points.iter().copied().chain([Vec2::NAN]), radius);
        let picture = alone(fluid.z(z), &camera);
        for at in pixels(camera.size) {
            let corners = pixels(UVec2::splat(2)).map(|corner| (at + corner).as_vec2());
            let places = corners.map(|corner| camera.world_from_screen(corner, z).truncate());
            let (found, around): (_, Vec<_>) =
                (picture.pixel(at.x, at.y)[0], places.map(density).collect());
            assert!(
                around.iter().any(|&it| it > 0.33) || found < 20,
                "{found} at {at}: {around:?}"
            );
            assert!(
                around.iter().any(|&it| it < 0.47) || found > 235,
                "{found} at {at}: {around:?}"
            );
        }
    }
}

#[test]
fn a_lone_drop_shows_and_a_pool_keeps_its_size_at_any_zoom() {
    let drop = Blot::of(&alone(Fluid::new([vec2(1.3, 0.4)], 4.0), &camera().zoom(4.0)));
    assert_close(drop.mass, PI * 16.0 * 16.0, 0.2);
    for zoom in [0.2, 0.5, 1.0] {
        let found = Blot::of(&alone(pool(Vec2::ZERO, 18), &camera().zoom(zoom)));
        assert_close(found.mass, (146.0 * zoom).powi(2), 0.05);
    }
}

#[test]
fn it_is_translucent_takes_light_and_shadow_and_may_glow() {
    let mut scene = dark_scene();
    scene.add(Sprite::rectangle(400.0, 400.0).color(Color::BLACK));
    scene.add(Light::point(300.0).at(-90.0, 0.0));
    scene.add(Occluder::rectangle(4.0, 200.0).at(10.0, 0.0));
    let water = scene.add(plain(pool(Vec2::ZERO, 16), Color::WHITE.alpha(0.5)));
    let picture = draw(&scene, &camera());
    assert_light(picture.pixel(70, 80), 0.5 * falloff(60.5, 300.0));
    assert_light(picture.pixel(140, 80), 0.0);

    scene.edit(water, |water| water.glow = 0.6);
    assert_light(draw(&scene, &camera()).pixel(140, 80), 0.3);
    scene.post.bloom = Some(Bloom::default());
    assert!(draw(&scene, &camera()).pixel(172, 80)[0] > 15);
}

#[test]
fn it_bends_what_is_under_its_edge_and_not_what_stands_in_it() {
    let mut scene = white_sky();
    let ramp = scene.add(Image::from_fn(200, 160, |x, _| [x as u8, 0, 0, 255]));
    scene.add(Sprite::new(ramp));
    scene.add(Sprite::rectangle(30.0, 20.0).upright().at(45.0, 15.0));
    let dry = draw(&scene, &camera());
    let water = scene.add(plain(pool(Vec2::ZERO, 12), Color::TRANSPARENT).refraction(10.0));
    let wet = draw(&scene, &camera());
    let shift = |x| i32::from(wet.pixel(x, 100)[0]) - x as i32;
    // A lens shows more of what is under its middle.
    assert!((7..=10).contains(&shift(52)) && (-10..=-7).contains(&shift(147)), "{}", shift(52));
    assert_eq!([45, 100, 155].map(shift), [0; 3]);
    assert_eq!(wet.pixel(146, 55), [255; 4]);

    scene.edit(water, |water| water.refraction = 0.0);
    assert_alike(&draw(&scene, &camera()), &dry, 1);
}

#[test]
fn translucent_art_and_particles_show_over_it() {
    let mut scene = white_sky();
    scene.add(Sprite::rectangle(400.0, 400.0));
    scene.add(Sprite::rectangle(20.0, 30.0).upright().color(Color::WHITE.alpha(0.4)));
    scene.add(Sprite::rectangle(4.0, 4.0).z(1.0));
    scene.add(dot(10.0).at(30.0, 0.0));
    scene.add(plain(pool(Vec2::ZERO, 16), Color::BLACK));
    let picture = draw(&scene, &camera());
    assert_eq!(
        [(100, 60), (130, 80), (70, 80)].map(|(x, y)| picture.pixel(x, y)[0]),
        [102, 255, 0]
    );
}

#[test]
fn a_view_of_it_is_a_crop_of_a_larger_one() {
    let mut scene = white_sky();
    scene.add(pool(vec2(3.0, 1.0), 14));
    scene.time = 1.7;
    let part = Camera { size: uvec2(70, 50), ..camera() }.at(45.0, 35.0);
    let whole = crate::crop(&draw(&scene, &camera()), uvec2(110, 20), part.size);
    assert_alike(&draw(&scene, &part), &whole, 2);
}
