//! The picture shows the light that the queries answer with.

use fastrand::Rng;

use gloaming_scene::{
    Blend, Bounds, Camera, Color, Falloff, Flicker, Image, Light, LightKind, Mesh, Model,
    Projection, Scene, Side, Sprite, Sun, Zone,
    glam::{UVec2, Vec2, Vec3, vec2},
};

use crate::{pixels, random, rig};

const SIDE: u32 = 128;
/// A grey floor shows light that is brighter than white.
const FLOOR: Color = Color::hex(0xa0a0a0);

fn color(rng: &mut Rng, brightest: u8) -> Color {
    Color::from_bytes([rng.u8(..=brightest), rng.u8(..=brightest), rng.u8(..=brightest), 255])
}

fn corners(rng: &mut Rng, count: usize, scale: f32) -> Vec<Vec2> {
    (0..count).map(|_| random::point(rng).truncate() * scale).collect()
}

fn lamp(scene: &mut Scene, rng: &mut Rng) -> Light {
    let direction = rng.f32() * 360.0;
    let kind = match rng.u8(..4) {
        0 => LightKind::Point,
        1 => LightKind::Cone { direction, angle: 20.0 + rng.f32() * 340.0, softness: rng.f32() },
        2 => LightKind::Chain {
            points: corners(rng, 3, 0.4),
            side: rng.choice([Side::Both, Side::Left, Side::Right]).unwrap(),
        },
        _ => {
            let image = Image::from_fn(5, 4, |_, _| {
                color(rng, 255).alpha(0.5 + rng.f32() / 2.0).to_bytes()
            });
            LightKind::Image { image: scene.add(image), direction }
        }
    };
    let curve = Falloff::Curve(vec![0.3, 1.0, 0.6, 0.0]);
    Light { kind, position: random::point(rng), ..Light::point(60.0 + rng.f32() * 120.0) }
        .color(color(rng, 255))
        .intensity(0.5 + rng.f32() * 1.5)
        .inner_radius(rng.f32() * 30.0)
        .falloff(rng.choice([Falloff::Smooth, Falloff::Linear, Falloff::Quadratic, curve]).unwrap())
        .flicker(Flicker { amount: rng.f32() / 2.0, ..Flicker::default() })
        .shadow_strength(if rng.bool() { 1.0 } else { rng.f32() })
        .blend(
            rng.choice([Blend::Sum, Blend::Sum, Blend::Max, Blend::Screen, Blend::Subtract])
                .unwrap(),
        )
        .mask(rng.u32(1..4))
}

/// The first pixels that show a light which the queries find nowhere within `reach` pixels.
fn disagreements(scene: &mut Scene, z: f32, mask: u32, reach: f32) -> Vec<String> {
    scene.add(Sprite::rectangle(400.0, 400.0).z(z).color(FLOOR).mask(mask));
    let camera = Camera::new(SIDE, SIDE).projection(Projection::TopDown);
    let (picture, world) = (rig::draw(scene, &camera), scene.world());
    let expected = |screen: Vec2| {
        let light = world.light_at_masked(camera.world_from_screen(screen, z), mask);
        Color::from_linear((light * FLOOR.to_linear()).min(Vec3::ONE)).to_vec4().truncate() * 255.0
    };
    // A mesh's own pixels are somewhere else than the floor's.
    let shows_floor = |pixel: &UVec2| {
        let mut is_clear = true;
        let place = Bounds::around(crate::under(&camera, *pixel, z).truncate(), 1.0);
        world.models_over(place, |_| is_clear = false);
        is_clear
    };
    let wrong = pixels(camera.size).filter(shows_floor).filter_map(|pixel| {
        let middle = pixel.as_vec2() + 0.5;
        let found = Color::from_bytes(picture.pixel(pixel.x, pixel.y)).to_vec4().truncate() * 255.0;
        let (mut least, mut most) = (expected(middle), expected(middle));
        let mut around =
            (0..17 * 17).map(|at| (vec2((at % 17) as f32, (at / 17) as f32) / 8.0 - 1.0) * reach);
        while !(found.cmpge(least - 2.0) & found.cmple(most + 2.0)).all() {
            let Some(step) = around.next() else {
                let place = camera.world_from_screen(middle, z);
                return Some(format!("{found:.0} for {:.0} at {place}", expected(middle)));
            };
            (least, most) = (least.min(expected(middle + step)), most.max(expected(middle + step)));
        }
        None
    });
    wrong.take(100).collect()
}

#[test]
fn the_picture_equals_light_at() {
    let mut failures = Vec::new();
    for seed in 0..12 {
        let (mut scene, mut rng) = random::scene(seed);
        (scene.sky.ambient, scene.time) = (Some(color(&mut rng, 120)), rng.f64() * 100.0);
        for softness in [0.0, rng.f32() * 40.0] {
            scene
                .add(Zone::new(corners(&mut rng, 5, 1.0), color(&mut rng, 160)).softness(softness));
        }
        for _ in 0..6 {
            let lamp = lamp(&mut scene, &mut rng);
            scene.add(lamp);
        }
        let wrong = disagreements(&mut scene, random::point(&mut rng).z, rng.u32(1..4), 1.0);
        // Where two smoothed edges cross within one pixel, it can be a little darker than either.
        if wrong.len() * 1000 > (SIDE * SIDE) as usize {
            failures.push(format!("seed {seed}: {} pixels, such as {}", wrong.len(), wrong[0]));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn meshes_shade_the_picture_where_they_shade_light_at() {
    let meshes = [
        Mesh::cuboid(Vec3::splat(22.0)),
        Mesh::sphere(14.0, 16),
        Mesh::plane(Vec2::splat(26.0), UVec2::ONE),
    ];
    for (mesh, is_sunny) in meshes.iter().flatten().flat_map(|it| [(it, false), (it, true)]) {
        let mut scene = Scene::new();
        scene.sky.ambient = Some(Color::BLACK);
        match is_sunny {
            true => scene.sun = Some(Sun::new(265.0, 25.0).softness(0.0)),
            false => _ = scene.add(Light::point(900.0).at(-200.0, 10.0).z(90.0)),
        }
        // It is out of view, and its shadow is not.
        let mesh = scene.add(mesh.clone());
        scene.add(Model::mesh(mesh).at(-100.0, 0.0).z(36.0).rotation(30.0).pitch(25.0));
        let places = pixels(UVec2::splat(SIDE)).map(|at| (at.as_vec2() - 64.0).extend(0.0));
        let shaded = places.filter(|&at| scene.world().light_at(at) == Vec3::ZERO).count();
        assert!((300..10_000).contains(&shaded), "{shaded} pixels are in its shadow");
        // A texel of a shadow map is drawn out over several pixels by a low light.
        let wrong = disagreements(&mut scene, 0.0, 1, 4.0);
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}

#[test]
fn meshes_shade_a_bent_chain_in_the_picture_as_in_light_at() {
    for seed in 0..4 {
        let (mut scene, mut rng) = (crate::dark_scene(), Rng::with_seed(seed));
        let chain = Light::chain(200.0, corners(&mut rng, 4, 0.7), Side::Both).z(12.0);
        let blend = [Blend::Sum, Blend::Max][seed as usize % 2];
        scene.add(chain.blend(blend).shadow_strength([1.0, 0.7][seed as usize / 2]));
        let post = scene.add(Mesh::cylinder(4.0, 30.0, 12).unwrap());
        for at in corners(&mut rng, 10, 0.7) {
            scene.add(Model::mesh(post).position(at.extend(-10.0)));
        }
        let places = pixels(UVec2::splat(SIDE)).map(|at| (at.as_vec2() - 64.0).extend(0.0));
        let shaded = places.filter(|&at| scene.world().light_at(at).x < 0.31).count();
        assert!(shaded > 300, "{shaded} pixels are in a shadow");
        let wrong = disagreements(&mut scene, 0.0, 1, 2.0);
        assert!(wrong.is_empty(), "seed {seed}: {wrong:#?}");
    }
}
