use gloaming_scene::{
    Blend, Bounds, Color, Falloff, Flicker, Image, Light, LightKind, Occluder, Scene, Side, Sprite,
    Zone,
    glam::{Vec2, Vec3, vec2, vec3},
    turn,
};

use crate::{assert_near, dark_scene, even_lamp, ground};

#[track_caller]
fn assert_greys(scene: &Scene, expected: &[(Vec3, f32)]) {
    for &(point, grey) in expected {
        assert_near(scene.world().light_at(point), Vec3::splat(grey));
    }
}

fn with(lamp: Light) -> Scene {
    let mut scene = dark_scene();
    scene.add(lamp);
    scene
}

#[test]
fn light_falls_off_in_three_dimensions() {
    assert_greys(
        &with(Light::point(200.0).z(60.0)),
        &[(ground(80.0, 0.0), 0.5625), (ground(195.0, 0.0), 0.0)],
    );
    let lamp = Light::point(200.0).inner_radius(100.0).intensity(4.0).falloff(Falloff::Linear);
    assert_greys(&with(lamp.clone()), &[(ground(0.0, 99.0), 4.0), (ground(0.0, 175.0), 1.0)]);
    assert_greys(
        &with(lamp.inner_radius(200.0)),
        &[(ground(199.0, 0.0), 4.0), (ground(200.0, 0.0), 0.0)],
    );
}

#[test]
fn flicker_and_weak_shadows_scale_the_light() {
    let flicker = Flicker { amount: 0.9, ..Flicker::default() };
    let mut scene = with(even_lamp(200.0).flicker(flicker).shadow_strength(0.75));
    scene.add(Occluder::cylinder(5.0).at(50.0, 0.0));
    scene.time = 1.3;
    assert_greys(
        &scene,
        &[(Vec3::ZERO, flicker.at(1.3)), (ground(80.0, 0.0), flicker.at(1.3) / 4.0)],
    );
}

#[test]
fn a_cone_fades_at_its_edge() {
    let kind = LightKind::Cone { direction: 90.0, angle: 120.0, softness: 1.0 };
    let at = |degrees: f32| (turn(degrees) * 50.0).extend(20.0);
    let halfway = 90.0 + 0.75f32.acos().to_degrees();
    let expected = [(at(90.0), 1.0), (at(halfway), 0.5), (at(29.0), 0.0), (at(270.0), 0.0)];
    assert_greys(&with(Light { kind, ..even_lamp(200.0) }), &expected);
}

#[test]
fn a_chain_lights_from_its_nearest_point_and_blends_its_nodes() {
    let chain = Light::chain(100.0, [Vec2::ZERO, vec2(120.0, 0.0)], Side::Left);
    let mut scene = with(chain.falloff(Falloff::Linear));
    // This hides the node at 60 and not the one at 72.
    scene.add(Occluder::cylinder(2.0).at(60.0, 4.0));
    let expected = [
        (ground(30.0, 25.0), 0.75),
        (ground(30.0, -25.0), 0.0),
        (ground(150.0, 40.0), 0.5),
        (ground(63.0, 50.0), 0.125),
    ];
    assert_greys(&scene, &expected);
}

#[test]
fn an_image_lies_on_the_ground_and_turns() {
    let mut scene = dark_scene();
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 51]];
    let image = scene.add(Image::from_fn(4, 2, |x, y| colors[(x / 2 + y * 2) as usize]));
    scene.add(Light {
        kind: LightKind::Image { image, direction: 90.0 },
        ..Light::image(100.0, image)
    });
    let light = |x, y| scene.world().light_at(ground(x, y));
    assert_near(light(-45.0, -95.0), Vec3::X);
    assert_near(light(-30.0, 0.0), vec3(0.214, 0.214, 0.0));
    assert_near(light(30.0, -50.0), Vec3::Z);
    assert_near(light(30.0, 50.0), Vec3::splat(0.2));
    assert_eq!(light(51.0, 0.0), Vec3::ZERO);
}

#[test]
fn blends_apply_in_their_own_order() {
    let mut scene = dark_scene();
    let lamps = [
        (Blend::Subtract, 0.1, 40.0),
        (Blend::Screen, 0.5, 30.0),
        (Blend::Max, 0.4, 20.0),
        (Blend::Sum, 0.2, 50.0),
    ];
    let handles = lamps.map(|(blend, intensity, range)| {
        scene.add(even_lamp(range).blend(blend).intensity(intensity))
    });
    assert_greys(
        &scene,
        &[(45.0, 0.2), (35.0, 0.1), (25.0, 0.5), (15.0, 0.6)]
            .map(|(x, grey)| (ground(x, 0.0), grey)),
    );
    let reaching: Vec<_> =
        scene.world().lamps_reaching(ground(25.0, 0.0)).iter().map(|lamp| lamp.0).collect();
    assert_eq!(reaching, [handles[1], handles[3], handles[0]]);
}

#[test]
fn later_zones_lie_over_earlier_ones_with_soft_borders() {
    let mut scene = dark_scene();
    let square = |half: f32| Bounds::around(Vec2::ZERO, half).corners();
    scene.add(Zone::new(square(100.0), Color::WHITE).softness(40.0));
    scene.add(Zone::new(square(10.0), Color::BLACK).position(vec2(50.0, 0.0)));
    let expected =
        [(0.0, 1.0), (50.0, 0.0), (90.0, 0.84375), (100.0, 0.5), (110.0, 0.15625), (121.0, 0.0)];
    assert_greys(&scene, &expected.map(|(x, grey)| (ground(x, 0.0), grey)));
}

#[test]
fn masks_choose_the_lamps() {
    let mut scene = with(even_lamp(50.0));
    scene.add(even_lamp(50.0).mask(2).intensity(2.0));
    let sprite = scene.add(Sprite::default().mask(2));
    let world = scene.world();
    assert_eq!(
        [1, 2, 3, 4].map(|mask| world.light_at_masked(Vec3::X, mask).x),
        [1.0, 2.0, 3.0, 0.0]
    );
    assert_eq!(world.light_on(sprite), Some(Vec3::splat(2.0)));
}
