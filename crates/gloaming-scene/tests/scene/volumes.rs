use gloaming_scene::{
    Bounds, Light, Occluder, Opening, Ridge, Roof, Scene, Sprite,
    glam::{Vec2, Vec3, vec2, vec3},
};

use crate::{dark_scene, even_lamp, ground};

fn scene_of(occluders: impl IntoIterator<Item = Occluder>) -> Scene {
    let mut scene = dark_scene();
    occluders.into_iter().for_each(|occluder| _ = scene.add(occluder));
    scene
}

/// The volume and the area of the faces of a scene's solids.
fn measure(scene: &Scene) -> Vec2 {
    let mut sum = Vec2::ZERO;
    scene.world().solids_over(Bounds::EVERYWHERE, |solid| {
        solid.faces(0.0..=100.0, 0.001, |[a, b, c, d]| {
            let area = (c - a).cross(d - b) / 2.0;
            assert!(area.normalize().dot(b - a).abs() < 1e-3, "a face is not flat");
            sum += vec2(area.dot(a + 7.0) / 3.0, area.length());
        });
    });
    sum
}

#[test]
fn faces_enclose_each_forms_volume_however_it_is_mirrored() {
    let roof = Roof::new(40.0, 20.0);
    let arms = [(0, 0), (20, 0), (20, 10), (10, 10), (10, 20), (0, 20)];
    for (occluder, volume) in [
        (Occluder::rectangle(10.0, 20.0), 20_000.0),
        (Occluder::cylinder(10.0).z(5.0).height(10.0), 3141.6),
        (Occluder::polygon(arms.map(|(x, y)| vec2(x as f32, y as f32))).height(2.0), 600.0),
        (Occluder::roof(roof, 9.0), 3600.0),
        (Occluder::roof(roof.ridge(Ridge::Y).flat(10.0), 9.0).z(30.0), 4500.0),
        (Occluder::roof(roof.hip(10.0), 9.0).z(30.0), 3000.0),
        (Occluder::roof(roof.hip(99.0), 9.0).z(30.0), 2400.0),
        (Occluder::roof(roof, 9.0).hollow(true), 0.0),
    ] {
        for flip in [false, true] {
            let mut scene = Scene::new();
            let carrier = scene.add(Sprite::default().upright().flip_x(flip));
            scene.add(occluder.clone().rotation(25.0).attach(carrier));
            let found = measure(&scene).x;
            assert!((found - volume).abs() < 1.0, "{found} is not {volume} for {occluder:?}");
        }
    }
}

#[test]
fn an_opening_takes_its_own_area_from_any_outline_and_goes_round_corners() {
    let square = Bounds::around(Vec2::ZERO, 20.0).corners();
    for (shell, at) in [
        (Occluder::polygon(square), vec2(3.0, -25.0)),
        (Occluder::rectangle(40.0, 40.0), vec2(-20.0, -19.0)),
        (Occluder::chain(square), vec2(20.0, 20.0)),
        (Occluder::cylinder(20.0), vec2(99.0, 0.0)),
    ] {
        let shell = shell.height(30.0).hollow(true);
        let open = shell.clone().opening(Opening::new(10.0, 8.0).at(at.x, at.y).z(5.0));
        let taken = measure(&scene_of([shell])).y - measure(&scene_of([open])).y;
        assert!((taken - 2.0 * 80.0).abs() < 0.1, "{taken} at {at}");
    }
}

#[test]
fn a_roof_on_a_box_leaks_nothing_and_its_surface_stays_lit() {
    let scene = scene_of([
        Occluder::rectangle(60.0, 40.0).height(30.0),
        Occluder::roof(Roof::new(60.0, 40.0), 20.0).z(30.0),
    ]);
    let world = scene.world();
    for x in (-28..=28).step_by(4).map(|x| x as f32) {
        for (from, to) in [(30.0, 30.0), (20.0, 40.0), (40.0, 20.0), (50.0, 50.0)] {
            assert!(!world.line_of_sight(vec3(x, -50.0, from), vec3(-x, 50.0, to)));
        }
        assert!(world.line_of_sight(vec3(x, -50.0, 50.1), vec3(-x, 50.0, 50.1)));
        for y in (-20..=20).map(|y| y as f32) {
            let on_top = vec3(x, y, 50.0 - y.abs());
            assert!(world.line_of_sight(vec3(9.0, -80.0, 60.0), on_top), "{on_top}");
        }
    }
}

#[test]
fn a_lamp_in_a_mirrored_house_shines_out_only_through_its_openings() {
    let mut scene = dark_scene();
    let house = scene.add(Sprite::default().upright().flip_x(true));
    let walls = Occluder::rectangle(60.0, 40.0)
        .height(30.0)
        .opening(Opening::new(10.0, 20.0).at(10.0, -20.0))
        .opening(Opening::new(10.0, 10.0).at(30.0, 0.0).z(10.0));
    scene.add(walls.attach(house));
    let lamp = scene.add(Light { attach: Some(house), ..even_lamp(400.0).z(25.0) });
    let world = scene.world();
    let lit = [ground(25.0, 15.0), ground(-20.0, -40.0), ground(-75.0, 0.0)];
    let dark = [ground(20.0, -40.0), ground(-45.0, 0.0), ground(75.0, 0.0), Vec3::Z * 31.0];
    assert_eq!(lit.map(|point| world.reaches(lamp, point)), [true; 3]);
    assert_eq!(dark.map(|point| world.reaches(lamp, point)), [false; 4]);
    assert!(world.line_of_sight(ground(-10.0, -90.0), ground(-10.0, 20.0)));
    assert!(!world.line_of_sight(ground(-10.0, -90.0), ground(-10.0, 21.0)));
}
