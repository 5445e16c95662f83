use std::collections::HashSet;

use fastrand::Rng;
use gloaming_scene::{
    Bounds, Handle, Light, Occluder, Scene,
    glam::{Vec2, Vec3, vec2},
    turn,
};

use crate::{assert_near, dark_scene, even_lamp, ground, random};

/// The number of groups, and the length of all the sides that are not buried.
fn groups_and_perimeter(scene: &Scene) -> (usize, f32) {
    let (mut groups, mut perimeter) = (HashSet::new(), 0.0);
    scene.world().solids_over(Bounds::EVERYWHERE, |solid| {
        groups.insert(solid.group);
        perimeter += solid.edges.iter().map(|edge| f64::from(edge.a.distance(edge.b))).sum::<f64>();
    });
    (groups.len(), (perimeter * 10.0).round() as f32 / 10.0)
}

fn welded(occluders: impl IntoIterator<Item = Occluder>) -> Scene {
    let mut scene = dark_scene();
    for occluder in occluders {
        scene.add(occluder);
    }
    scene
}

#[test]
fn only_like_solids_that_share_an_edge_weld() {
    let square = |x, y| Occluder::rectangle(10.0, 10.0).at(x, y);
    let cases = [
        (square(10.0, 0.0), (1, 60.0)),
        (square(10.0, 5.0), (1, 70.0)),
        (square(5.0, 0.0), (1, 50.0)),
        (square(0.0, 0.0), (1, 40.0)),
        (square(10.0, 10.0), (2, 80.0)),
        (square(5.0, 5.0), (2, 80.0)),
        (square(10.1, 0.0), (2, 80.0)),
        (square(10.0, 0.0).height(5.0), (2, 80.0)),
        (square(10.0, 0.0).mask(1), (2, 80.0)),
    ];
    for (other, expected) in cases {
        assert_eq!(
            groups_and_perimeter(&welded([square(0.0, 0.0), other.clone()])),
            expected,
            "{other:?}"
        );
    }
}

#[test]
fn a_lamp_in_an_l_shines_out_but_not_through_the_other_arm() {
    let cells = [(0.0, 0.0), (10.0, 0.0), (20.0, 0.0), (0.0, 10.0), (0.0, 20.0)];
    let mut scene = welded(cells.map(|(x, y)| Occluder::rectangle(10.0, 10.0).at(x, y)));
    scene.add(even_lamp(100.0).at(15.0, 0.0));
    let points = [(-20.0, 0.0), (15.0, 30.0), (0.0, 20.0), (-15.0, 40.0)];
    assert_eq!(points.map(|(x, y)| scene.world().light_at(ground(x, y)).x), [1.0, 1.0, 1.0, 0.0]);
}

#[test]
fn an_edited_scene_equals_one_built_afresh() {
    for seed in 0..30 {
        let (mut scene, mut rng) = (dark_scene(), Rng::with_seed(seed));
        let mut stock = random::tiles(&mut rng, 60);
        stock.extend((0..10).map(|_| random::occluder(&mut rng)));
        let lamp = scene.add(Light::point(300.0));
        let mut handles = vec![Handle::<Occluder>::default()];
        for _ in 0..25 {
            for _ in 0..rng.usize(1..12) {
                let (any, new) =
                    (handles[rng.usize(..handles.len())], stock[rng.usize(..70)].clone());
                match rng.u8(..12) {
                    0..5 => handles.push(scene.add(new)),
                    5..7 => drop(scene.remove(any)),
                    7..10 => scene.edit(any, |occluder| *occluder = new),
                    10 => scene.edit(any, |occluder| occluder.enabled ^= true),
                    _ => scene.edit(lamp, |lamp| lamp.position = random::point(&mut rng)),
                }
            }
            let mut fresh = welded(scene.iter::<Occluder>().map(|(_, occluder)| occluder.clone()));
            fresh.add(scene.get(lamp).unwrap().clone());
            let [found, expected] = [&scene, &fresh].map(groups_and_perimeter);
            assert!(found.0 == expected.0 && (found.1 - expected.1).abs() < 0.2, "seed {seed}");
            for point in (0..60).map(|_| random::point(&mut rng)) {
                assert_near(scene.world().light_at(point), fresh.world().light_at(point));
            }
        }
    }
}

#[test]
fn the_index_finds_exactly_what_touches_an_area() {
    let (mut scene, mut rng) = (Scene::new(), Rng::with_seed(1));
    let mut any_size = || vec2(rng.f32() - 0.5, rng.f32() - 0.5) * 10f32.powf(rng.f32() * 9.0);
    let handles: Vec<_> = (0..400).map(|_| scene.add(Occluder::cylinder(1.0))).collect();
    for round in 1..8 {
        for &handle in handles.iter().step_by(round) {
            let (at, size) = (any_size(), any_size().abs());
            scene.edit(handle, |occluder| {
                *occluder = Occluder::rectangle(size.x, size.y).at(at.x, at.y)
            });
        }
        let world = scene.world();
        for _ in 0..200 {
            let corner = any_size();
            let (area, mut found) = (Bounds::of([corner, corner + any_size()]), Vec::new());
            world.solids_over(area, |solid| found.push(solid.handle));
            found.sort();
            let touches =
                |handle: &&Handle<Occluder>| world.solid(**handle).unwrap().bounds().touches(area);
            assert!(found.iter().eq(handles.iter().filter(touches)), "{area:?}");
        }
    }
}

#[test]
fn a_wall_of_a_hundred_thousand_boxes_is_one_solid() {
    let brick = |index: i32| Occluder::rectangle(8.0, 8.0).at(index as f32 * 8.0 + 4.0, 4.0);
    let mut scene = welded((-50_000..50_000).map(brick));
    assert_eq!(groups_and_perimeter(&scene), (1, 1_600_016.0));
    let (west, east) = (ground(-300_000.0, -5.0), ground(300_000.0, 13.0));
    assert!(
        !scene.world().line_of_sight(west, east)
            && scene.world().line_of_sight(west, east.with_y(7.0))
    );
    let middle = scene.iter::<Occluder>().nth(50_000).unwrap().0;
    scene.remove(middle);
    assert_eq!(groups_and_perimeter(&scene), (2, 1_600_016.0));
    assert!(scene.world().line_of_sight(ground(4.0, -50.0), ground(4.0, 50.0)));
}

#[test]
fn a_long_wall_takes_any_number_of_buttresses() {
    let buttress = |index: i32| Occluder::rectangle(2.0, 2.0).at(index as f32 * 4.0 + 2.0, 5.0);
    let mut scene =
        welded((-20_000..20_000).map(buttress).chain([Occluder::rectangle(160_000.0, 8.0)]));
    assert_eq!(groups_and_perimeter(&scene), (1, 480_016.0));
    let handles: Vec<_> = scene.iter::<Occluder>().map(|(handle, _)| handle).take(40_000).collect();
    handles.into_iter().for_each(|handle| drop(scene.remove(handle)));
    assert_eq!(groups_and_perimeter(&scene), (1, 320_016.0));
}

#[test]
fn solids_that_overlap_are_buried_in_each_other_while_a_third_joins_them() {
    let mut scene = welded([0.0, 5.0].map(|at| Occluder::rectangle(10.0, 10.0).at(at, at)));
    assert_eq!(groups_and_perimeter(&scene), (2, 80.0));
    let corner = scene.add(Occluder::rectangle(5.0, 5.0).at(7.5, -2.5));
    assert_eq!(groups_and_perimeter(&scene), (1, 60.0));
    scene.remove(corner);
    assert_eq!(groups_and_perimeter(&scene), (2, 80.0));
}

#[test]
fn a_polygon_of_fifty_thousand_points_casts() {
    let corner = |index: u32| turn(index as f32 * 0.0072) * (5000.0 + (index % 2) as f32);
    let scene = welded([Occluder::polygon((0..50_000).map(corner))]);
    let sees = |to: Vec2| scene.world().line_of_sight(Vec3::X * -6000.0, to.extend(0.0));
    assert!(sees(vec2(4000.0, 3.0)) && !sees(vec2(5002.0, 3.0)));
}

#[test]
fn merging_occluders_join_wherever_they_touch() {
    for (what, other, touches) in [
        ("overlap", Occluder::rectangle(10.0, 10.0).at(7.0, 7.0), true),
        ("corner", Occluder::rectangle(10.0, 10.0).at(15.0, 15.0), true),
        ("cross", Occluder::rectangle(50.0, 2.0), true),
        ("inside", Occluder::rectangle(2.0, 2.0), true),
        ("apart", Occluder::rectangle(10.0, 10.0).rotation(45.0).at(16.0, 16.0), false),
    ] {
        for merge in [false, true] {
            let mut scene = Scene::new();
            let pair = [Occluder::rectangle(20.0, 20.0), other.clone()]
                .map(|one| scene.add(one.merge(merge)));
            let [one, other] = pair.map(|one| scene.world().solid(one).unwrap().group);
            assert_eq!(one == other, touches && merge, "{what}");
        }
    }
}
