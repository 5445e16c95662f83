//! What is in view decides how a frame is drawn, but must not change how anything else looks.

use gloaming_render::{Headless, Quality};
use gloaming_scene::{
    glam::{Vec3, ivec2, uvec2, vec3},
    *,
};

use super::{
    prepared,
    toys::{Kind, Toys},
};
use crate::{assert_alike, crop, dark_floor, dome, noise, pixels, rig::draw};

const FAR: Vec3 = vec3(190.0, 0.0, 0.0);

fn figure() -> Sprite {
    Sprite::rectangle(8.0, 12.0).upright().position(FAR)
}

type Bystander = (&'static str, fn(&mut Scene));

const BYSTANDERS: [Bystander; 11] = [
    ("figure", |scene| _ = scene.add(figure())),
    ("ghost", |scene| _ = scene.add(figure().color(Color::WHITE.alpha(0.6)))),
    ("halo", |scene| _ = scene.add(figure().lit(false).color(Color::WHITE.alpha(0.3)))),
    ("shade", |scene| _ = scene.add(figure().blend(BlendMode::Multiply))),
    ("table", |scene| _ = scene.add(Sprite::rectangle(8.0, 8.0).position(FAR).z(3.0))),
    ("bumps", |scene| {
        let mut sprite = figure();
        sprite.art.material.normal_map = Some(scene.add(dome(8)));
        scene.add(sprite);
    }),
    ("house", |scene| {
        let walls = Occluder::rectangle(14.0, 8.0).at(0.0, 4.0).height(12.0);
        let house = Building::new(scene.add(noise(14, 20, 1))).occluder(walls);
        let house = scene.define(house).unwrap();
        scene.place(&house, FAR);
    }),
    ("tree", |scene| {
        let sheet = scene.add(noise(4, 12, 1));
        let tileset = scene.add(Tileset::sheet(sheet, uvec2(4, 12), uvec2(1, 1)));
        let mut layer = TileLayer::new(tileset, Grid::orthogonal(4.0, 4.0)).position(FAR);
        layer.set(ivec2(0, 0), Cell::new(0));
        scene.add(layer);
    }),
    ("crate", |scene| {
        let mesh = scene.add(Mesh::cuboid(Vec3::splat(6.0)).unwrap());
        scene.add(Model::mesh(mesh).position(FAR));
    }),
    ("puff", |scene| _ = scene.add(Emitter::default().count(12).scale(0.2).position(FAR))),
    ("lamp", |scene| _ = scene.add(Light::cone(12.0, 0.0, 80.0).position(FAR).z(4.0))),
];

/// Names each bystander that changes the far end of a scene.
fn meddlers(headless: &mut Headless, seed: u64, kinds: &[Kind]) -> Vec<String> {
    let camera = Camera::new(256, 64).at(80.0, 0.0).background(Color::BLACK);
    let quality = headless.renderer.quality;
    let mut near = |add: fn(&mut Scene)| {
        let mut scene = Toys::full(seed, kinds).scene;
        add(&mut scene);
        crop(&headless.render(&scene, &camera).unwrap(), uvec2(0, 0), uvec2(96, 64))
    };
    let alone = near(|_| {});
    let faults = BYSTANDERS.into_iter().filter_map(|(name, add)| {
        let watched = near(add);
        let changed = pixels(alone.size()).filter(|at| {
            let [one, other] = [&alone, &watched].map(|it| it.pixel(at.x, at.y));
            one.iter().zip(other).any(|(one, other)| one.abs_diff(other) > 3)
        });
        let changed = changed.count();
        (changed > 0).then(|| format!("{quality:?}, seed {seed}, a {name}: {changed} pixels"))
    });
    faults.collect()
}

const MIXES: [&[Kind]; 4] = {
    use Kind::*;
    [
        &[Image, Sprite, Light],
        &[Image, Sprite, Light, Occluder, Tileset, Layer, Platform],
        &[Image, Sprite, Light, Mesh, Material, Model, Emitter],
        &Kind::ALL,
    ]
};

#[test]
fn a_thing_that_comes_into_view_changes_nothing_far_from_it() {
    let (mut headless, mut faults) = (prepared(), Vec::new());
    for quality in [Quality::Full, Quality::Half] {
        headless.renderer.quality = quality;
        for (seed, kinds) in (0..48).zip(MIXES.iter().cycle()) {
            faults.extend(meddlers(&mut headless, seed, kinds));
        }
    }
    headless.renderer.quality = Quality::Full;
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_suns_shadows_round_alike_whatever_is_in_view() {
    let mut headless = prepared();
    // Each of these has a shadow's edge that lies close to a step of the sun's map.
    for seed in [101, 247, 277, 327, 384, 400, 445] {
        let mut kinds = MIXES[seed as usize % 4].to_vec();
        match seed % 4 {
            0 => kinds.extend([Kind::Occluder, Kind::Settings]),
            1 | 2 => kinds.push(Kind::Settings),
            _ => {}
        }
        assert_eq!(meddlers(&mut headless, seed, &kinds), [""; 0]);
    }
}

#[test]
fn a_pit_in_view_leaves_the_suns_shadows_soft() {
    let (mut scene, camera) = (dark_floor(), Camera::new(256, 64).at(80.0, 0.0));
    scene.sun = Some(Sun::new(90.0, 30.0).softness(6.0));
    // The low one lies across an edge of the high one's shadow.
    scene.add(Occluder::rectangle(6.0, 16.0).at(40.0, 0.0).height(40.0));
    scene.add(Occluder::rectangle(6.0, 12.0).at(-10.0, 8.0).height(3.0));
    let alone = draw(&scene, &camera);
    scene.add(Sprite::rectangle(8.0, 8.0).at(FAR.x, 20.0).z(-20.0));
    let [alone, watched] =
        [alone, draw(&scene, &camera)].map(|it| crop(&it, uvec2(0, 0), uvec2(96, 64)));
    assert_alike(&watched, &alone, 1);
}

#[test]
fn a_face_seen_edge_on_keeps_its_shadow_whatever_else_the_lamp_meets() {
    let (camera, mut rng) = (Camera::new(160, 90), fastrand::Rng::with_seed(1));
    let beam = Occluder::rectangle(4.0, 4.0).at(-50.0, 0.0).height(3.0).z(4.0);
    for height in [None, Some(9.0), Some(30.0)].repeat(8) {
        let (mut scene, angle) = (dark_floor(), rng.f32() * 60.0 - 30.0);
        scene.add(Light::point(300.0).at(-20.0, 0.0).z(18.0));
        // One of its long sides points to within two degrees of the lamp.
        let middle = vec3(-20.0, 0.0, 0.0) + turn(angle).rotate([30.0, 2.0].into()).extend(0.0);
        let post = Occluder::rectangle(8.0, 4.0).rotation(angle + rng.f32() * 4.0 - 2.0);
        scene.add(Occluder { position: middle, height, ..post });
        let alone = draw(&scene, &camera);
        scene.add(beam.clone());
        let [alone, watched] =
            [alone, draw(&scene, &camera)].map(|it| crop(&it, uvec2(70, 0), uvec2(90, 90)));
        assert_alike(&watched, &alone, 1);
    }
}
