//! Queries answer whatever they are asked. The renderer's tests make each item odd.

use gloaming_scene::{
    glam::{Vec2, Vec3, vec2, vec3},
    *,
};

use crate::{
    assert_near, dark_scene, even_lamp,
    spoil::{Spoilt, spoilt},
};

/// A scene with something for each query to meet.
fn yard() -> (Scene, Handle<Light>) {
    let mut scene = dark_scene();
    (scene.sun, scene.sky.clouds) = (Some(Sun::default()), Some(Clouds::default()));
    scene.add(Occluder::rectangle(4.0, 4.0).at(9.0, 0.0).height(5.0));
    scene.add(Occluder::cylinder(2.0).at(0.0, 9.0));
    scene.add(Occluder::new(Shape::Roof(Roof::new(6.0, 4.0))).at(-9.0, 0.0).z(3.0).height(3.0));
    scene.add(Platform::ramp(8.0, 8.0, 4.0));
    scene.add(Zone::new([Vec2::ZERO, vec2(9.0, 0.0), vec2(0.0, 9.0)], Color::WHITE).softness(2.0));
    let lamp = scene.add(Light::point(40.0).z(6.0).source_radius(1.0));
    (scene, lamp)
}

#[test]
fn queries_about_odd_points_give_finite_answers() {
    let (scene, lamp) = yard();
    let (world, sound) = (scene.world(), vec3(14.0, 1.0, 1.0));
    let before = world.light_at(sound);
    for Spoilt { value, name, .. } in spoilt(&sound) {
        assert!(world.light_at(value).is_finite(), "{name}");
        assert!(world.light_from(lamp, value).is_finite(), "{name}");
        assert!(world.lamps_reaching(value).iter().all(|it| it.1.is_finite()), "{name}");
        assert!(world.lit_area(lamp, value.z).edges().all(|it| it.a.is_finite()), "{name}");
        world.line_of_sight(value, sound);
        world.line_of_sight(-sound, value);
        world.line_of_sight(-value, value);
        world.sees(&Viewer::new(30.0), value);
    }
    assert_eq!(world.light_at(sound), before);
}

#[test]
fn odd_viewers_see_finite_areas() {
    let (scene, _) = yard();
    let sound = Viewer { angle: 100.0, carrier: Some(Handle::default()), ..Viewer::new(30.0) };
    for Spoilt { value, name, is_far_reaching } in spoilt(&sound.z(2.0)) {
        let area = scene.world().visible_area(&value, 0.0);
        assert!(area.triangles().iter().flatten().all(|it| it.is_finite()), "{name}");
        assert!(is_far_reaching || !scene.world().sees(&value, vec3(99.0, 0.0, 0.0)), "{name}");
    }
}

#[test]
fn odd_cameras_can_be_asked_anything() {
    for sound in [Camera::new(40, 30), Camera::new(40, 30).in_perspective()] {
        for Spoilt { value: mut camera, .. } in spoilt(&sound) {
            camera.world_from_screen(camera.screen_from_world(Vec3::ONE), 0.0);
            camera.in_perspective().framing(Vec3::ZERO, Vec3::ONE).ray(Vec2::ONE);
            camera.fit(camera.view());
        }
        for Spoilt { value, .. } in spoilt(&Vec3::ONE) {
            sound.world_from_screen(value.truncate(), value.z);
            sound.framing(value, Vec3::ZERO).fit(Bounds::around(value.truncate(), value.z));
        }
    }
}

#[test]
fn loops_of_parents_disturb_nothing_else() {
    for length in [1, 2, 500] {
        let mut scene = dark_scene();
        let ring: Vec<_> = (0..length).map(|_| scene.add(Sprite::rectangle(4.0, 4.0))).collect();
        for (index, &sprite) in ring.iter().enumerate() {
            let parent = Some(ring[(index + 1) % length].into());
            let motion = Some(Motion { parent, ..Motion::default() }.into());
            scene.edit(sprite, |it| (it.motion, it.on_platforms) = (motion, true));
        }
        scene.add(Platform::rectangle(9.0, 9.0).z(1.0).attach(ring[0]));
        scene.add(even_lamp(5.0).attach(ring[0]));
        scene.add(even_lamp(20.0).at(100.0, 0.0));
        assert_near(scene.world().light_at(vec3(100.0, 5.0, 0.0)), Vec3::ONE);
        scene.remove(ring[0]);
        assert_near(scene.world().light_at(vec3(100.0, 5.0, 0.0)), Vec3::ONE);
    }
}

#[test]
fn a_platform_cannot_lift_the_parent_of_its_own_carrier_for_ever() {
    let mut scene = dark_scene();
    let walker = scene.add(Sprite::rectangle(4.0, 4.0).on_platforms(true));
    let motion = Some(Motion { parent: Some(walker.into()), ..Motion::default() }.into());
    let child = scene.add(Sprite { motion, ..Sprite::rectangle(4.0, 4.0) });
    scene.add(Platform::rectangle(9.0, 9.0).z(1.0).attach(child));
    scene.add(even_lamp(5.0).attach(walker));
    assert_near(scene.world().light_at(Vec3::X), Vec3::ONE);
}

#[test]
fn lists_that_are_too_long_are_refused() {
    let points = |most: usize| (0..=most).map(|at| turn(at as f32) * 9.0).collect::<Vec<_>>();
    let (outline, holes) = (points(Occluder::MOST_POINTS), Vec::new());
    let path = Path::straight(points(Path::MOST_POINTS).iter().map(|it| it.extend(0.0)), 1.0);
    let motion = Some(Motion { path: Some(path), ..Motion::default() }.into());
    let outcomes = [
        Occluder::new(Shape::Polygon { points: outline, holes }).validate(),
        Zone::new(points(Zone::MOST_POINTS), Color::WHITE).validate(),
        Light::chain(9.0, points(Light::MOST_POINTS), Side::Both).validate(),
        Light::point(9.0).falloff(Falloff::Curve(vec![1.0; Light::MOST_POINTS + 1])).validate(),
        Sprite { motion, ..Sprite::default() }.validate(),
        Emitter::default().count(MAX_PARTICLES + 1).validate(),
        Mesh::sphere(1.0, u32::MAX).map(drop),
        Mesh::cone(1.0, 1.0, 1.0, u32::MAX).map(drop),
    ];
    assert!(outcomes.iter().all(Result::is_err), "{outcomes:?}");
}
