//! Parents, spin, orbits and paths, against places that are worked out by hand.

use gloaming_scene::{
    Color, Handle, HeightField, Light, Mesh, Model, Occluder, Orbit, Path, Platform, Repeat, Scene,
    Spin, Sprite,
    glam::{Affine3A, Vec2, Vec3, uvec2, vec2, vec3},
};

#[track_caller]
fn assert_near(got: impl Into<Vec3>, wanted: [f32; 3]) {
    let got = got.into();
    assert!(got.abs_diff_eq(wanted.into(), 2e-3), "{got}, not {wanted:?}");
}

fn frame(scene: &Scene, model: Handle<Model>, time: f64) -> Affine3A {
    scene.world().frame(model, time).unwrap()
}

fn corner() -> [Vec3; 3] {
    [Vec3::ZERO, vec3(30.0, 0.0, 0.0), vec3(30.0, 40.0, 0.0)]
}

#[test]
fn a_moon_goes_round_a_planet_that_goes_round_the_sun() {
    let mut scene = Scene::new();
    let planet = scene.add(Model::group().at(5.0, 0.0).orbit(Orbit::new(100.0, 10.0)));
    let moon = scene
        .add(Light::point(9.0).z(3.0).parent(planet).orbit(Orbit::new(10.0, -40.0).phase(90.0)));
    for time in [0.0_f64, 9.0, 2.5, -4.0, 3.6e8 + 1.0] {
        scene.time = time;
        let way = |degrees: f64| Vec2::from_angle((degrees % 360.0).to_radians() as f32);
        let wanted = vec2(5.0, 0.0) + way(time * 10.0) * 100.0 + way(90.0 - time * 40.0) * 10.0;
        assert_near(scene.world().lamp(moon).unwrap().light.position, wanted.extend(3.0).into());
    }
}

#[test]
fn what_faces_its_orbit_leans_into_the_turn_either_way_round() {
    for way in [1.0, -1.0] {
        let mut scene = Scene::new();
        let plane =
            scene.add(Model::group().orbit(Orbit::new(50.0, way * 9.0).face(true).bank(30.0)));
        let axes = frame(&scene, plane, 0.0).matrix3;
        assert_near(axes.x_axis, [0.0, way, 0.0]);
        assert_near(axes.z_axis, [-0.5, 0.0, 0.866]);
    }
}

#[test]
fn a_path_loops_bounces_or_stops_and_is_faced() {
    let mut scene = Scene::new();
    for (repeat, time, place, ahead) in [
        (Repeat::Loop, 1.0, [10.0, 0.0, 0.0], Vec3::X),
        (Repeat::Loop, 12.0, [30.0, 20.0, 0.0], Vec3::Y),
        (Repeat::Bounce, 12.0, [20.0, 0.0, 0.0], Vec3::NEG_X),
        (Repeat::Once, 12.0, [30.0, 40.0, 0.0], Vec3::Y),
        (Repeat::Once, -1.0, [0.0; 3], Vec3::X),
    ] {
        let cart = scene.add(Model::group().path(Path::straight(corner(), 10.0).repeat(repeat)));
        let frame = frame(&scene, cart, time);
        assert_near(frame.translation, place);
        assert_near(frame.matrix3.x_axis, ahead.into());
        assert_near(frame.matrix3.z_axis, [0.0, 0.0, 1.0]);
    }
}

#[test]
fn a_smooth_path_passes_its_points_at_a_steady_speed_with_no_kink() {
    let points = [corner().as_slice(), &[vec3(-20.0, 30.0, 9.0), Vec3::ZERO]].concat();
    let path = Path::smooth(points.clone(), 1.0);
    let samples: Vec<_> = (0..2000).map(|step| path.at(f64::from(step) * 0.1)).collect();
    assert!(path.length() < 190.0, "the samples cross the join");
    for pair in samples.windows(2) {
        let step = pair[1].0 - pair[0].0;
        assert!((step.length() - 0.1).abs() < 1e-3 && step.normalize().dot(pair[0].1) > 0.995);
        assert!(pair[0].1.dot(pair[1].1) > 0.999);
    }
    assert!(points.iter().all(|point| samples.iter().any(|it| it.0.distance(*point) < 0.06)));
}

#[test]
fn shadows_follow_the_time_with_no_edit() {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::BLACK);
    scene.add(Light::point(200.0));
    let arm = scene.add(Model::group().spin(Spin::new(90.0)));
    scene.add(Occluder::rectangle(2.0, 20.0).at(30.0, 0.0).parent(arm));
    let mut revisions = Vec::new();
    for (time, is_dark) in [(0.0, false), (1.0, true), (2.0, false), (1.0, true)] {
        scene.time = time;
        assert_eq!(scene.world().light_at(vec3(15.0, 60.0, 0.0)) == Vec3::ZERO, is_dark, "{time}");
        revisions.extend([scene.world().light_revision(), scene.world().light_revision()]);
    }
    revisions.dedup();
    assert_eq!(revisions.len(), 4, "once for each change of time");
}

#[test]
fn sprites_turn_if_flat_and_look_east_or_west_if_upright() {
    let mut scene = Scene::new();
    let walk = Path::straight(corner(), 10.0).repeat(Repeat::Bounce);
    let car = scene.add(Sprite::rectangle(8.0, 4.0).path(walk.clone()));
    let walker = scene.add(Sprite::rectangle(8.0, 4.0).upright().on_platforms(true).path(walk));
    let torch = scene.add(Light::point(9.0).at(3.0, 0.0).attach(walker));
    let hat = scene.add(Sprite::rectangle(2.0, 2.0).upright().z(4.0).parent(walker));
    scene.add(Platform::rectangle(4.0, 4.0).at(20.0, 0.0).z(6.0));
    scene.time = 5.0;
    assert!((scene.world().sprite(car).unwrap().rotation - 90.0).abs() < 1e-3);
    assert!(!scene.world().sprite(walker).unwrap().flip_x);
    scene.time = 12.0;
    let world = scene.world();
    assert!(world.sprite(walker).unwrap().flip_x && world.sprite(hat).unwrap().flip_x);
    assert_near(world.lamp(torch).unwrap().light.position, [17.0, 0.0, 6.0]);
    assert_near(world.sprite(hat).unwrap().position, [20.0, 0.0, 10.0]);
}

#[test]
fn what_is_on_the_ground_touches_it_and_leans_with_it() {
    let mut scene = Scene::new();
    let cart = scene.add(Model::group().z(1.0).path(Path::straight(corner(), 10.0)).on_ground(8.0));
    let lamp = scene.add(Light::point(9.0).at(40.0, 0.0).on_ground(0.0));
    assert_near(scene.world().lamp(lamp).unwrap().light.position, [40.0, 0.0, 0.0]);
    let slope = HeightField::from_fn(Vec2::splat(100.0), uvec2(4, 4), |at| at.x * 0.75).unwrap();
    let slope = scene.add(Mesh::height_field(&slope));
    scene.add(Model::mesh(slope).z(2.0).scale(2.0));
    assert_near(scene.world().lamp(lamp).unwrap().light.position, [40.0, 0.0, 32.0]);
    assert_eq!(scene.world().ground(101.0, 0.0), None);
    let frame = frame(&scene, cart, 2.0);
    assert_near(frame.translation, [20.0, 0.0, 18.0]);
    assert_near(frame.matrix3.x_axis, [0.8, 0.0, 0.6]);
}

#[test]
fn children_hide_and_go_with_their_parent() {
    let mut scene = Scene::new();
    let root = scene.add(Model::group());
    let child = scene.add(Sprite::rectangle(4.0, 4.0).parent(root));
    let (lamp, other) = (scene.add(Light::point(9.0).attach(child)), scene.add(Light::point(9.0)));
    for visible in [true, false, true] {
        scene.edit(root, |root| root.visible = visible);
        assert_eq!(scene.world().lamp(lamp).is_some(), visible);
    }
    scene.remove(root);
    assert!(scene.get(child).is_none() && scene.get(lamp).is_none() && scene.get(other).is_some());
}

#[test]
fn a_loop_of_parents_shows_nothing_until_it_is_broken() {
    let mut scene = Scene::new();
    let first = scene.add(Model::group().spin(Spin::new(1.0)));
    let second = scene.add(Sprite::default().parent(first));
    let lamp = scene.add(Light::point(9.0).parent(second));
    for parent in [Some(second.into()), None, Some(first.into())] {
        scene.edit(first, |it| it.motion_mut().parent = parent);
        assert_eq!(scene.world().lamp(lamp).is_some(), parent.is_none());
    }
    scene.remove(first);
    assert_eq!(scene.count::<Light>(), 0);
}

#[test]
fn the_ground_is_the_highest_of_many_height_fields() {
    let mut scene = Scene::new();
    let field = HeightField::new(vec2(300.0, 100.0), 2, vec![0.0; 4]).unwrap();
    let mesh = scene.add(Mesh::height_field(&field));
    // Turned, each spans 100 eastwards, and overlaps the one before by 20.
    let place = |index: u8| Model::mesh(mesh).at(f32::from(index) * 80.0, 0.0).z(index.into());
    let all: Vec<_> = (0..50).map(|index| scene.add(place(index).rotation(90.0))).collect();
    let ground = |scene: &Scene, x, y| scene.world().ground(x, y).map(f32::round);
    assert_eq!(
        [ground(&scene, 800.0, 149.0), ground(&scene, 840.0, 0.0)],
        [Some(10.0), Some(11.0)]
    );
    assert_eq!([ground(&scene, 800.0, 151.0), ground(&scene, f32::NAN, 0.0)], [None; 2]);
    scene.edit(all[11], |model| model.position.y = 900.0);
    scene.remove(all[10]);
    assert_eq!([ground(&scene, 840.0, 0.0), ground(&scene, 840.0, 900.0)], [None, Some(11.0)]);
}
