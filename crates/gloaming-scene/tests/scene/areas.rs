use gloaming_scene::{
    Area, Image, Light, Occluder, Side, Viewer,
    glam::{Vec2, Vec3, vec2},
};

use crate::{dark_scene, random};

/// Circles are drawn as polygons, so an area may be wrong close to its border.
pub fn agrees(area: &Area, point: Vec3, seen: bool) -> bool {
    let point = point.truncate();
    area.contains(point) == seen
        || area.edges().any(|edge| edge.distance_squared(point) < 0.3 * 0.3)
}

#[test]
fn a_viewers_area_is_what_it_sees() {
    let mut seen_at_all = 0;
    for seed in crate::seeds(240) {
        let (scene, mut rng) = random::scene(seed);
        let viewer = Viewer { position: random::point(&mut rng), ..Viewer::new(150.0) }
            .direction(rng.f32() * 360.0)
            .angle(if rng.bool() { 360.0 } else { rng.f32() * 360.0 })
            .mask(rng.u32(1..3));
        let (world, z) = (scene.world(), random::point(&mut rng).z);
        let area = world.visible_area(&viewer, z);
        for point in (0..300).map(|_| random::point(&mut rng).with_z(z)) {
            let seen = world.sees(&viewer, point);
            assert!(agrees(&area, point, seen), "seed {seed}: {viewer:?} sees {point}: {seen}");
            seen_at_all += usize::from(seen);
        }
        let by_edges: f32 = area.edges().map(|edge| edge.a.perp_dot(edge.b)).sum();
        let by_triangles: f32 =
            area.triangles().iter().map(|&[a, b, c]| (b - a).perp_dot(c - a)).sum();
        assert!((by_edges - by_triangles).abs() <= 1e-3 * by_edges + 1.0, "seed {seed}");
    }
    assert!(seen_at_all > 10_000);
}

#[test]
fn a_lamps_area_is_what_it_reaches() {
    for seed in crate::seeds(150) {
        let (mut scene, mut rng) = random::scene(seed);
        let image = scene.add(Image::from_fn(3, 2, |_, _| [255; 4]));
        let side = if rng.bool() { Side::Left } else { Side::Both };
        let lamp = match seed % 5 {
            0 => Light::point(120.0).shadows(rng.bool()),
            1 => Light::cone(150.0, rng.f32() * 360.0, 10.0 + rng.f32() * 300.0),
            2 => Light::image(80.0, image),
            3 => Light::cone(150.0, rng.f32() * 360.0, 10.0 + rng.f32() * 300.0)
                .tilt(rng.f32() * 90.0),
            _ => Light::chain(80.0, [Vec2::ZERO, vec2(50.0, 20.0)], side),
        };
        let lamp = scene.add(Light { position: random::point(&mut rng), ..lamp });
        let (world, z) = (scene.world(), random::point(&mut rng).z);
        let area = world.lit_area(lamp, z);
        for point in (0..300).map(|_| random::point(&mut rng).with_z(z)) {
            assert!(agrees(&area, point, world.reaches(lamp, point)), "seed {seed} at {point}");
        }
    }
}

#[test]
fn a_room_of_tiles_has_no_cracks() {
    let mut scene = dark_scene();
    for (x, y) in (-5..=5i8).flat_map(|x| (-5..=5i8).map(move |y| (x, y))) {
        if x.abs().max(y.abs()) == 5 {
            scene.add(Occluder::rectangle(16.0, 16.0).at(f32::from(x) * 16.0, f32::from(y) * 16.0));
        }
    }
    for (x, y) in [(0.0, 0.0), (8.0, 8.0), (13.7, -41.1)] {
        for range in [300.0, f32::INFINITY] {
            let area = scene.world().visible_area(&Viewer::new(range).at(x, y), 0.0);
            assert_eq!(area.parts.iter().flatten().count(), 1);
            assert!(area.edges().all(|edge| (edge.a.abs().max_element() - 88.0).abs() < 0.02));
        }
    }
}
