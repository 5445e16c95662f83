//! Lamps on a bare floor, against their formulas.

use gloaming_scene::{
    Blend, Camera, Color, Falloff, Light, Occluder, Projection, Scene, Sprite,
    glam::{Vec3, vec3},
};

use crate::{rig::draw, *};

#[track_caller]
fn assert_formula(scene: &Scene, camera: Camera, light: impl Fn(Vec3) -> f32) {
    for (pixel, &found) in pixels(camera.size).zip(draw(scene, &camera).pixels()) {
        assert_light(found, light(under(&camera, pixel, 0.0)));
    }
}

#[test]
fn each_falloff_follows_its_formula_in_3d() {
    type Formula = fn(f32) -> f32;
    let kinds: [(Falloff, Formula); 4] = [
        (Falloff::Smooth, |t| (1.0 - t * t).powi(2)),
        (Falloff::Linear, |t| 1.0 - t),
        (Falloff::Quadratic, |t| 1.0 - t * t),
        (Falloff::Curve(vec![0.0, 1.0, 0.0]), |t| 1.0 - (2.0 * t - 1.0).abs()),
    ];
    for ((kind, formula), inner) in kinds.iter().flat_map(|kind| [(kind, 0.0), (kind, 30.0)]) {
        let mut scene = dark_floor();
        scene.add(Light::point(70.0).z(20.0).falloff(kind.clone()).inner_radius(inner));
        assert_formula(&scene, Camera::new(160, 160), |point| {
            formula(((point.distance(Vec3::Z * 20.0) - inner) / (70.0 - inner)).clamp(0.0, 1.0))
        });
    }
}

#[test]
fn a_pool_is_a_whole_ellipse_under_the_isometric_camera() {
    let mut scene = dark_floor();
    scene.add(Light::point(100.0).at(10.0, 20.0));
    for rotation in [0.0, 40.0] {
        let camera = Camera::new(240, 200).projection(Projection::Isometric).rotation(rotation);
        assert_formula(&scene, camera, |point| {
            falloff(point.distance(vec3(10.0, 20.0, 0.0)), 100.0)
        });
    }
    let camera = Camera::new(240, 200).projection(Projection::Isometric);
    assert_eq!(camera.screen_from_world(vec3(10.0, 20.0, 5.0)).to_array(), [130.0, 85.0]);
}

#[test]
fn a_lamp_dims_the_default_ambient() {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(8.0, 8.0));
    assert_eq!(draw(&scene, &Camera::new(8, 8)).pixel(0, 0), [255; 4]);
    scene.add(Light::point(10.0).at(500.0, 0.0));
    assert_eq!(draw(&scene, &Camera::new(8, 8)).pixel(0, 0), [0x40, 0x40, 0x50, 255]);
}

#[test]
fn blends_follow_their_formulas() {
    type Formula = fn(f32, f32) -> f32;
    let blends: [(Blend, Formula); 4] = [
        (Blend::Sum, |light, lamp| light + lamp),
        (Blend::Max, f32::max),
        (Blend::Screen, |light, lamp| 1.0 - (1.0 - light) * (1.0 - lamp)),
        (Blend::Subtract, |light, lamp| (light - lamp).max(0.0)),
    ];
    for (blend, formula) in blends {
        let mut scene = dark_floor();
        scene.sky.ambient = Some(Color::from_linear(Vec3::splat(0.2)));
        _ = [-20.0, 20.0]
            .map(|x| scene.add(Light::point(60.0).at(x, 0.0).intensity(0.3).blend(blend)));
        scene.add(Light::point(300.0).intensity(0.4));
        let lamp = |point: Vec3, x| 0.3 * falloff(point.distance(Vec3::X * x), 60.0);
        let summed = |point: Vec3| 0.2 + 0.4 * falloff(point.length(), 300.0);
        assert_formula(&scene, Camera::new(160, 40), |point| {
            formula(formula(summed(point), lamp(point, -20.0)), lamp(point, 20.0))
        });
    }
}

#[test]
fn glow_shows_over_black_art_and_the_background_but_not_in_shadow() {
    let mut scene = dark_scene();
    scene.add(Sprite::rectangle(400.0, 100.0).at(0.0, 50.0).color(Color::BLACK));
    scene.add(Light::point(100.0).glow(0.25));
    scene.add(Occluder::rectangle(10.0, 400.0).at(35.0, 0.0));
    assert_formula(&scene, Camera::new(160, 80).background(Color::BLACK), |point| {
        f32::from(point.x < 40.0) * 0.25 * falloff(point.length(), 100.0)
    });
}

#[test]
fn invalid_items_are_left_out_and_spoil_nothing() {
    let mut scene = dark_floor();
    scene.add(Light::point(100.0));
    for bad in [f32::NAN, f32::INFINITY, -f32::INFINITY] {
        _ = [
            Light::point(bad),
            Light::point(50.0).at(bad, 0.0),
            Light::point(50.0).intensity(bad),
            Light::point(50.0).source_radius(bad),
        ]
        .map(|light| scene.add(light));
        _ = [
            Occluder::cylinder(bad),
            Occluder::rectangle(5.0, 5.0).rotation(bad),
            Occluder::cylinder(5.0).at(9.0, 0.0).height(bad),
        ]
        .map(|occluder| scene.add(occluder));
        _ = [Sprite::rectangle(bad, 5.0), Sprite::rectangle(5.0, 5.0).upright().at(0.0, bad)]
            .map(|sprite| scene.add(sprite));
    }
    scene.add(Sprite::new(Default::default()));
    scene.add(Light::image(50.0, Default::default()));
    scene.add(Occluder::polygon([Vec3::X.truncate(); 5]));
    assert_formula(&scene, Camera::new(100, 100), |point| falloff(point.length(), 100.0));
}
