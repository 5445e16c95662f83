use gloaming_scene::{
    Color, Handle, Light, Occluder, Scene, Sprite, Viewer,
    glam::{Vec2, Vec3, vec2, vec3},
};

use crate::{assert_near, dark_scene, even_lamp, ground, oracle::Oracle, random};

#[test]
fn light_matches_a_ray_cast() {
    let (mut dark, mut partly) = (0, 0);
    for seed in crate::seeds(240) {
        let (mut scene, mut rng) = random::scene(seed);
        let oracle = Oracle::new(&scene, 1, |_| true);
        let lamp = scene.add(even_lamp(400.0));
        for _ in 0..3 {
            let from = random::point(&mut rng);
            scene.edit(lamp, |lamp| lamp.position = from);
            // The first points are cast one by one, and the rest use the lamp's sweep.
            for to in (0..150).map(|_| random::point(&mut rng)) {
                let light = scene.world().light_at(to);
                assert!(oracle.allows(from, to, light), "seed {seed}: {light} from {from} to {to}");
                dark += usize::from(light == Vec3::ZERO);
                partly += usize::from(light.z > 0.0 && light.z < 1.0);
            }
        }
    }
    assert!((45_000..120_000).contains(&dark) && partly > 5_000, "{dark} dark, {partly} partly");
}

#[test]
fn sight_matches_a_ray_cast_that_leaves_out_glass() {
    for seed in crate::seeds(90) {
        let (mut scene, mut rng) = random::scene(seed);
        let mask = rng.u32(1..3);

        let occluders: Vec<_> = scene.iter::<Occluder>().map(|(handle, _)| handle).collect();
        occluders.into_iter().for_each(|handle| scene.edit(handle, |it| it.penetration = 0.0));
        let oracle = Oracle::new(&scene, mask, |occluder| occluder.color == Color::BLACK);
        for _ in 0..200 {
            let [from, to] = [0; 2].map(|_| random::point(&mut rng));
            let seen = Vec3::splat(scene.world().line_of_sight_masked(from, to, mask).into());
            assert!(oracle.allows(from, to, seen), "seed {seed}: from {from} to {to}");
        }
    }
}

#[test]
fn penumbrae_match_many_samples() {
    let mut errors = Vec::new();
    for seed in crate::seeds(45) {
        let (mut scene, mut rng) = random::scene(seed);
        let (oracle, from) = (Oracle::new(&scene, 1, |_| true), random::point(&mut rng));
        let radius = 2.0 + rng.f32() * 8.0;
        scene.add(Light { position: from, ..even_lamp(400.0) }.source_radius(radius));
        for to in (0..16).map(|_| random::point(&mut rng)) {
            let expected = oracle.soft_visibility(from, to, radius).x;
            let error = (scene.world().light_at(to).x - expected).abs();
            assert!(error < 0.1, "seed {seed}: off by {error} from {from} to {to}");
            errors.extend((expected > 0.0 && expected < 1.0).then_some(error));
        }
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(errors.len() > 100 && mean < 0.015, "off by {mean} at {} points", errors.len());
}

/// Round numbers put lamps and points on corners, sides and seams, where a sweep could slip.
#[test]
fn asking_often_changes_no_answer() {
    for seed in crate::seeds(150) {
        let (mut scene, mut rng) = random::scene(seed);
        let mut round = || (random::point(&mut rng) / 6.0).round() * 6.0;
        let often = scene.add(Light { position: round(), ..even_lamp(400.0) });
        // The light on a sprite is always cast line by line.
        let carrier = scene.add(Sprite::default());
        for to in (0..400).map(|_| round()) {
            scene.edit(carrier, |carrier| carrier.position = to);
            let world = scene.world();
            assert_eq!(
                world.light_from(often, to),
                world.light_on(carrier).unwrap(),
                "seed {seed} at {to}"
            );
        }
    }
}

#[test]
fn far_from_the_origin_is_the_same() {
    let (far, snap) = (vec3(1e6, -1e6, 0.0), |point: Vec3| (point * 4.0).round() / 4.0);
    for seed in crate::seeds(30) {
        let (source, mut rng) = random::scene(seed);
        let lamp = snap(random::point(&mut rng));
        let [here, there] = [Vec3::ZERO, far].map(|shift| {
            let mut scene = dark_scene();
            for (_, occluder) in source.iter::<Occluder>() {
                scene.add(Occluder {
                    position: snap(occluder.position) + shift,
                    ..occluder.clone()
                });
            }
            scene.add(
                Light { position: lamp + shift, ..Light::point(300.0) }
                    .source_radius((seed % 2 * 4) as f32),
            );
            scene
        });
        for to in (0..200).map(|_| snap(random::point(&mut rng))) {
            assert_near(there.world().light_at(to + far), here.world().light_at(to));
        }
    }
}

fn lit_by(lamp: Vec3, occluders: impl IntoIterator<Item = Occluder>) -> Scene {
    let mut scene = dark_scene();
    scene.add(Light { position: lamp, ..even_lamp(400.0) });
    for occluder in occluders {
        scene.add(occluder);
    }
    scene
}

fn red(scene: &Scene, point: Vec3) -> f32 {
    scene.world().light_at(point).x
}

#[test]
fn no_seam_or_corner_leaks_or_shades() {
    for gap in [0.0, 0.008] {
        let tile =
            |index: i32| Occluder::rectangle(16.0 - gap, 16.0).at(index as f32 * 16.0 + 8.0, 8.0);
        for lamp in [ground(0.0, -40.0), ground(-16.0, -16.0), ground(8.0, -8.0)] {
            let scene = lit_by(lamp, (-20..20).map(tile));
            for (x, y) in (-48..48).flat_map(|x| (0..40).map(move |y| (x as f32, y as f32))) {
                assert_eq!(red(&scene, ground(x, y)), f32::from(y <= 16.0), "{lamp} at {x}, {y}");
            }
        }
    }
    let checkers =
        [(8.0, -8.0), (-8.0, 8.0)].map(|(x, y)| Occluder::rectangle(16.0, 16.0).at(x, y));
    assert_eq!(red(&lit_by(ground(-30.0, -30.0), checkers), ground(30.0, 30.0)), 0.0);
    let roofs = [-8.0, 8.0].map(|x| Occluder::rectangle(16.0, 64.0).at(x, 0.0).height(10.0));
    assert_eq!(red(&lit_by(ground(0.0, -40.0), roofs), vec3(0.0, 0.0, 20.0)), 0.0);
    let panes =
        [-8.0, 8.0].map(|x| Occluder::rectangle(16.0, 4.0).at(x, 0.0).color(Color::hex(0xbcbcbc)));
    assert!((red(&lit_by(ground(0.0, -40.0), panes), ground(0.0, 40.0)) - 0.5).abs() < 0.01);
}

#[test]
fn a_lamp_in_or_on_a_solid_shines_out_and_the_next_still_casts() {
    for (shape, x) in [Occluder::rectangle(12.0, 12.0), Occluder::cylinder(6.0)]
        .iter()
        .flat_map(|shape| [(shape, 0.0), (shape, 6.0)])
    {
        let scene = lit_by(ground(x, 0.0), [shape.clone(), shape.clone().at(60.0, 0.0)]);
        let seen = [-30.0, 30.0, 66.0, 67.0].map(|x| red(&scene, ground(x, 0.0)));
        assert_eq!(seen, [f32::from(x == 0.0), 1.0, 1.0, 0.0]);
        let scene = lit_by(ground(x, 0.0), [shape.clone().self_shadow(true).penetration(8.0)]);
        assert_near(
            vec3(red(&scene, ground(30.0, 0.0)), red(&scene, ground(2.0, 0.0)), 0.0),
            vec3(x / 6.0, x / 12.0, 0.0),
        );
    }
}

#[test]
fn low_shadows_end_and_light_passes_under_a_bridge() {
    let wall = Occluder::rectangle(10.0, 100.0).at(45.0, 0.0).height(10.0);
    let scene = lit_by(vec3(0.0, 0.0, 20.0), [wall.clone()]);
    assert_eq!([99.0, 101.0].map(|x| red(&scene, ground(x, 0.0))), [0.0, 1.0]);
    assert_eq!(red(&scene, vec3(45.0, 0.0, 10.0)), 1.0);
    let scene = lit_by(Vec3::ZERO, [wall.z(5.0)]);
    assert_eq!([0.0, 20.0, 40.0].map(|z| red(&scene, vec3(100.0, 0.0, z))), [1.0, 0.0, 1.0]);
}

#[test]
fn degenerate_shapes_block_as_lines_or_not_at_all() {
    let (a, b) = (vec2(50.0, -20.0), vec2(50.0, 20.0));
    let lines = [
        Occluder::rectangle(0.0, 40.0).at(50.0, 0.0),
        Occluder::polygon([a, b, a.midpoint(b)]),
        Occluder::chain([a, a, b, b]),
        Occluder::polygon([a, a, b, b + 5.0, b + 5.0, a]),
    ];
    let nothings = [
        Occluder::rectangle(0.0, 0.0),
        Occluder::polygon([a, a, a]),
        Occluder::polygon([]),
        Occluder::chain([a, a]),
        Occluder::chain([a, Vec2::NAN, b]),
        Occluder::cylinder(f32::INFINITY),
        Occluder::rectangle(1e9, 1e9),
    ];
    for (occluders, behind) in [(&lines[..], 0.0), (&nothings[..], 1.0)] {
        for occluder in occluders {
            let scene = lit_by(Vec3::ZERO, [occluder.clone()]);
            for _ in 0..20 {
                assert_eq!(
                    [40.0, 70.0].map(|x| red(&scene, ground(x, 1.0))),
                    [1.0, behind],
                    "{occluder:?}"
                );
            }
        }
    }
}

#[test]
fn a_sprite_is_shaded_by_neither_its_own_occluders_nor_a_lamp_by_its_carriers() {
    let mut scene = dark_scene();
    let lamp = scene.add(even_lamp(400.0));
    let hero = scene.add(Sprite::default().at(100.0, 0.0));
    scene.add(Occluder::cylinder(4.0).at(-10.0, 0.0).attach(hero));
    assert_eq!(
        (red(&scene, ground(100.0, 0.0)), scene.world().light_on(hero)),
        (0.0, Some(Vec3::ONE))
    );
    let viewer = Viewer::new(300.0).at(100.0, 0.0);
    assert!(
        !scene.world().sees(&viewer, Vec3::ZERO)
            && scene.world().sees(&viewer.carrier(hero), Vec3::ZERO)
    );
    scene.edit(lamp, |lamp| lamp.attach = Some(hero));
    assert_eq!(red(&scene, Vec3::ZERO), 1.0);
    scene.edit(lamp, |lamp| lamp.ignore_carrier = false);
    assert_eq!(red(&scene, Vec3::ZERO), 0.0);
}

#[test]
fn stale_handles_and_bad_numbers_are_in_the_dark() {
    let (mut scene, _) = random::scene(2);
    let [gone, lamp] = [0; 2].map(|_| scene.add(even_lamp(400.0).shadows(false)));
    assert!(scene.world().reaches(gone, Vec3::X));
    scene.remove(gone);
    scene.add(even_lamp(400.0).source_radius(3.0));
    let world = scene.world();
    for stale in [gone, Handle::default()] {
        assert!(!world.reaches(stale, Vec3::X) && world.lit_area(stale, 0.0).parts.is_empty());
    }
    assert_eq!(world.light_on(Handle::<Sprite>::default()), None);
    for bad in [f32::NAN, f32::INFINITY, -f32::MAX] {
        for point in [vec3(bad, 0.0, 0.0), vec3(0.0, bad, 0.0), vec3(0.0, 0.0, bad)] {
            assert_eq!(
                (world.light_at(point), world.lamps_reaching(point)),
                (Vec3::ZERO, Vec::new())
            );
            assert!(
                !world.reaches(lamp, point)
                    && !world.line_of_sight(point, Vec3::X)
                    && !world.line_of_sight(Vec3::X, point)
            );
            assert_eq!(
                world
                    .visible_area(&Viewer { position: point, ..Viewer::new(99.0) }, 0.0)
                    .parts
                    .len(),
                0
            );
        }
        assert_eq!(world.lit_area(lamp, bad).parts.len(), 0);
    }
    for viewer in [
        Viewer::new(f32::NAN),
        Viewer::new(9.0).angle(f32::NAN),
        Viewer::new(9.0).direction(f32::NAN),
    ] {
        assert!(!world.sees(&viewer, Vec3::X) && world.visible_area(&viewer, 0.0).parts.is_empty());
    }
    assert!(world.line_of_sight(vec3(-1e9, 1e9, 0.0), vec3(1e9, 1e9, 0.0)));
}
