use fastrand::Rng;
use glam::{Vec2, Vec3, ivec2, vec2};
use gloaming_bake::{Canvas, Paint, Terrain};
use gloaming_scene::{
    Bounds, Color, Falloff, Image, Light, Occluder, Projection, Scene, Shape, Sprite, turn,
    world::Edge,
};

use crate::blots;

struct Edit {
    adds: bool,
    shape: Shape,
    at: Vec2,
    rotation: f32,
}

fn spot(rng: &mut Rng, reach: f32) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

impl Edit {
    fn random(rng: &mut Rng) -> Self {
        let mut points = |reach| (0..5).map(|_| spot(rng, reach)).collect();
        let shapes = [
            Shape::Polygon { points: points(50.0), holes: vec![points(20.0)] },
            Shape::Chain { points: points(50.0) },
            Shape::Box { size: (spot(rng, 5.0).abs().ceil()) * 16.0 },
            Shape::Cylinder { radius: 2.0 + rng.f32() * 30.0 },
        ];
        // Half of them are in line with the chunks.
        let (at, rotation) = match rng.bool() {
            true => (spot(rng, 5.0).round() * 16.0, 0.0),
            false => (spot(rng, 80.0), rng.f32() * 360.0),
        };
        Self { adds: rng.bool(), shape: rng.choice(shapes).unwrap(), at, rotation }
    }

    fn apply(&self, terrain: &mut Terrain, scene: &mut Scene) -> Vec<glam::IVec2> {
        let apply = if self.adds { Terrain::add } else { Terrain::cut };
        apply(terrain, scene, &self.shape, self.at, self.rotation).unwrap()
    }

    fn covers(&self, point: Vec2) -> bool {
        let point = turn(-self.rotation).rotate(point - self.at);
        let within = |ring: &Vec<Vec2>| Edge::enclose(Edge::ring(ring), point);
        match &self.shape {
            Shape::Box { size } => point.abs().cmplt(size / 2.0).all(),
            Shape::Roof(_) => unreachable!("no roof is cut"),
            Shape::Cylinder { radius } => point.length() < *radius,
            Shape::Polygon { points, holes } => within(points) && !holes.iter().any(within),
            Shape::Chain { points } => {
                Edge::ring(points).take(4).any(|edge| edge.distance_squared(point) < 4.0)
            }
        }
    }
}

/// Whether the last edit over a point added, unless the point is at the border of one.
fn expected(edits: &[Edit], point: Vec2) -> Option<Option<bool>> {
    let at = |point| edits.iter().rfind(|edit| edit.covers(point)).map(|edit| edit.adds);
    let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|step| at(point + step * 0.1));
    around.iter().all(|&near| near == at(point)).then_some(at(point))
}

#[test]
fn ground_and_occluders_follow_every_edit() {
    for seed in 0..20 {
        let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new());
        let (mut terrain, mut edits) = (Terrain::with(Occluder::cylinder(1.0), 32), Vec::new());
        for _ in 0..20 {
            let all = (-6..6).flat_map(|y| (-6..6).map(move |x| ivec2(x, y)));
            let before: Vec<_> = all.map(|chunk| (chunk, terrain.area(chunk))).collect();
            edits.push(Edit::random(rng));
            let changed = edits.last().unwrap().apply(&mut terrain, &mut scene);
            let differ = before.iter().filter(|(chunk, area)| terrain.area(*chunk) != *area);
            assert!(differ.map(|(chunk, _)| chunk).eq(&changed), "seed {seed}");
            for point in (0..100).map(|_| spot(rng, 100.0)) {
                let Some(solid) = expected(&edits, point).map(|adds| adds == Some(true)) else {
                    continue;
                };
                let occluded = !scene.world().groups_around(point.extend(0.0)).is_empty();
                assert_eq!(
                    (terrain.contains(point), occluded),
                    (solid, solid),
                    "seed {seed} at {point}"
                );
            }
        }
        terrain.clear(&mut scene);
        assert_eq!((scene.count::<Occluder>(), terrain.chunks().count()), (0, 0));
    }
}

#[test]
fn no_seam_leaks_or_shades() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let edits: Vec<_> = (0..14).map(|_| Edit::random(rng)).collect();
        let template = Occluder::cylinder(1.0).self_shadow(seed % 2 == 0).penetration(60.0);
        // The second lies in the middle of one chunk, so it has no seams.
        let [chunked, whole] = [(16, 0.0), (8192, 512.0)].map(|(chunk_size, shift)| {
            let (mut scene, mut terrain) =
                (Scene::new(), Terrain::with(template.clone(), chunk_size));
            for edit in &edits {
                Edit { at: edit.at + shift, shape: edit.shape.clone(), ..*edit }
                    .apply(&mut terrain, &mut scene);
                drop(scene.world());
            }
            scene.sky.ambient = Some(Color::BLACK);
            let lamp = Light::point(900.0).falloff(Falloff::Curve(vec![1.0]));
            scene.add(lamp.at(shift + 16.0 * (seed % 5) as f32, shift + 176.0));
            scene
        });
        let light = |scene: &Scene, point: Vec2| scene.world().light_at(point.extend(0.0)).x;
        for index in 0..1500 {
            // Every other point is on a seam.
            let point = spot(rng, 110.0);
            let point =
                if index % 2 == 0 { point.with_x((point.x / 16.0).round() * 16.0) } else { point };
            let nudges = [Vec2::ZERO, Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)];
            let near = nudges.map(|nudge| light(&whole, point + 512.0 + nudge * 0.05));
            let found = light(&chunked, point);
            assert!(
                near.iter().any(|near| (near - found).abs() < 0.01),
                "seed {seed} at {point}: {found}, {near:?}"
            );
        }
    }
}

#[test]
fn an_edit_touches_only_the_chunks_that_it_changes() {
    let (mut scene, mut terrain) = (Scene::new(), Terrain::new());
    let (ground, crater) =
        (Shape::Box { size: Vec2::splat(1280.0) }, Shape::Cylinder { radius: 20.0 });
    assert_eq!(terrain.add(&mut scene, &ground, Vec2::ZERO, 0.0).unwrap().len(), 100);
    let before: Vec<_> =
        scene.iter::<Occluder>().map(|(handle, _)| (handle, scene.revision(handle))).collect();
    assert_eq!(
        terrain.cut(&mut scene, &crater, vec2(0.0, 64.0), 0.0).unwrap(),
        [ivec2(-1, 0), ivec2(0, 0)]
    );
    assert_eq!(
        before.iter().filter(|(handle, revision)| scene.revision(*handle) == *revision).count(),
        98
    );
    let revision = scene.kind_revision::<Occluder>();
    assert_eq!(terrain.cut(&mut scene, &crater, vec2(0.0, 64.0), 0.0).unwrap(), []);
    assert_eq!(terrain.cut(&mut scene, &crater, vec2(900.0, 0.0), 0.0).unwrap(), []);
    assert_eq!(terrain.add(&mut scene, &crater, vec2(200.0, 0.0), 0.0).unwrap(), []);
    assert_eq!(scene.kind_revision::<Occluder>(), revision);
}

#[test]
fn the_canvas_is_traced_erased_and_painted() {
    for seed in 0..8 {
        let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new());
        let first = blots(rng, 80, 60);
        let image = scene.add(first.clone());
        let sprite =
            scene.add(Sprite::new(image).at(10.0, -6.0).scale(Vec2::splat(2.0)).flip_x(true));
        let pattern = Image::from_fn(3, 2, |x, y| [x as u8, y as u8, 0, 255]);
        let canvas =
            Canvas::of(&scene, sprite, Projection::Side).unwrap().paint(Paint::Pattern(pattern));
        let mut terrain = Terrain::new();
        terrain.add_canvas(&mut scene, canvas, 128, 0.0).unwrap();
        let edits: Vec<_> = (0..8).map(|_| Edit::random(rng)).collect();
        edits.iter().for_each(|edit| drop(edit.apply(&mut terrain, &mut scene)));
        for (column, row) in (0..80).flat_map(|x| (0..60).map(move |y| (x, y))) {
            let point = vec2(89.0 - 2.0 * column as f32, 53.0 - 2.0 * row as f32);
            let pixel = scene.get(image).unwrap().pixel(column, row);
            match expected(&edits, point) {
                None => continue,
                Some(None) => assert_eq!(pixel, first.pixel(column, row)),
                Some(Some(true)) => assert_eq!(pixel, [column as u8 % 3, row as u8 % 2, 0, 255]),
                Some(Some(false)) => assert_eq!(pixel[3], 0),
            }
            assert_eq!(terrain.contains(point), pixel[3] >= 128, "seed {seed} at {point}");
        }
    }
}

#[test]
fn a_cut_changes_only_its_own_part_of_the_canvas() {
    let (mut scene, mut terrain) = (Scene::new(), Terrain::new());
    let image = scene.add(Image::from_fn(200, 100, |_, _| [255; 4]));
    let sprite = scene.add(Sprite::new(image));
    let canvas = Canvas::of(&scene, sprite, Projection::Side).unwrap();
    terrain.add_canvas(&mut scene, canvas, 128, 0.0).unwrap();
    let before = scene.get(image).unwrap().version();
    terrain.cut(&mut scene, &Shape::Box { size: vec2(10.0, 6.0) }, vec2(20.0, 10.0), 0.0).unwrap();
    let changed = scene.get(image).unwrap().changed_since(before);
    assert_eq!(changed, gloaming_scene::Region::new(115, 37, 10, 6));
}

#[test]
fn bad_and_vast_shapes_are_refused_or_work() {
    let (mut scene, mut terrain) = (Scene::new(), Terrain::new());
    let (disc, vast) = (Shape::Cylinder { radius: 300.0 }, Shape::Box { size: Vec2::splat(1e9) });
    let far = Vec2::splat(1e6);
    terrain.add(&mut scene, &disc, far, 0.0).unwrap();
    let mut groups = std::collections::HashSet::new();
    scene.world().solids_over(Bounds::EVERYWHERE, |solid| _ = groups.insert(solid.group));
    assert!(groups.len() == 1 && !scene.world().line_of_sight(Vec3::ZERO, (far * 2.0).extend(0.0)));
    assert_eq!(terrain.cut(&mut scene, &disc, Vec2::NAN, 0.0).unwrap_err().key, "position");
    assert_eq!(
        terrain.add(&mut scene, &Shape::Chain { points: vec![] }, far, 0.0).unwrap_err().key,
        "points"
    );
    assert_eq!(terrain.add(&mut scene, &vast, far, 0.0).unwrap_err().key, "shape");
    assert_eq!(
        terrain.add(&mut scene, &Shape::Box { size: Vec2::X }, Vec2::ZERO, 0.0).unwrap(),
        []
    );
    assert!(terrain.contains(far) && !terrain.contains(Vec2::NAN));
    terrain.cut(&mut scene, &vast, Vec2::ZERO, 45.0).unwrap();
    assert_eq!(scene.count::<Occluder>(), 0);
}

#[test]
fn a_chunks_picture_is_as_opaque_as_it_is_covered() {
    for seed in 0..6 {
        let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new());
        let mut terrain = Terrain::with(Occluder::rectangle(1.0, 1.0), 64);
        (0..12).for_each(|_| drop(Edit::random(rng).apply(&mut terrain, &mut scene)));
        for chunk in [ivec2(-1, 0), ivec2(0, -1), ivec2(50, 50)] {
            let corner = vec2(chunk.x as f32, chunk.y as f32 + 1.0) * 64.0;
            let place =
                |at: Vec2| [at.x - corner.x, corner.y - at.y, 0.0, 255.0].map(|it| it as u8);
            let picture = terrain.picture(chunk, 16, place);
            for (column, row) in (0..16).flat_map(|x| (0..16).map(move |y| (x, y))) {
                let samples = (0..64).filter(|sample| {
                    let step = ivec2(column * 16 + sample % 16, row * 16 + sample / 16 * 4);
                    let step = (step.as_vec2() + vec2(0.5, 2.0)) / 4.0;
                    terrain.contains(corner + step * vec2(1.0, -1.0))
                });
                let [x, y, _, alpha] = picture.pixel(column as u32, row as u32).map(i32::from);
                assert!((alpha - samples.count() as i32 * 4).abs() <= 20, "seed {seed}");
                assert!(alpha == 0 || (x, y) == (column * 4 + 2, row * 4 + 2));
            }
        }
    }
}

#[test]
fn there_is_ground_on_the_seams_between_chunks() {
    let (mut scene, mut terrain) = (Scene::new(), Terrain::new());
    terrain.add(&mut scene, &Shape::Box { size: Vec2::splat(600.0) }, Vec2::ZERO, 0.0).unwrap();
    let places = [-128.0, -1e-20, 0.0, 5.0, 256.0];
    assert!(places.iter().all(|&x| places.iter().all(|&y| terrain.contains(vec2(x, y)))));
    assert!(!terrain.contains(Vec2::NAN) && !terrain.contains(vec2(384.0, 0.0)));
}
