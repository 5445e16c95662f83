//! Seeded scenes of every kind of occluder, against a brute-force ray cast in 3D.

use fastrand::Rng;
use gloaming_scene::{
    Camera, Color, Light, Occluder, Projection, Scene, Shape, Sprite,
    glam::{UVec2, Vec3, vec2, vec3},
    turn,
};

use crate::{oracle::Oracle, rig::light, *};

/// What the pixels are: the ground, a level sheet above it, or a wall that stands at some y.
#[derive(Clone, Copy, Debug)]
enum Receiver {
    Ground,
    Sheet(f32),
    Wall(f32),
}

impl Receiver {
    fn add(seed: u64, rng: &mut Rng, scene: &mut Scene) -> Self {
        let all = Sprite::rectangle(4000.0, 4000.0);
        let (receiver, sprite) = match (seed / 3 % 4, rng.f32() * 50.0) {
            (0 | 1, _) => return Self::Ground,
            (2, z) => (Self::Sheet(z), all.z(z)),
            (_, y) => (Self::Wall(y), all.upright().at(0.0, y).thickness(20.0)),
        };
        scene.add(sprite);
        receiver
    }

    /// The point that is drawn a fraction of a pixel from a pixel's centre.
    fn point(self, camera: &Camera, pixel: UVec2, nudge: (f32, f32)) -> Vec3 {
        let at = |z| camera.world_from_screen(pixel.as_vec2() + 0.5 + vec2(nudge.0, nudge.1), z);
        match (self, at(0.0)) {
            (Self::Sheet(z), _) => at(z),
            (Self::Wall(y), ground) if ground.y > y => {
                vec3(ground.x, y, (ground.y - y) * camera.projection.up_per_north())
            }
            (_, ground) => ground,
        }
    }

    fn takes(self, point: Vec3, lamp: Vec3) -> f32 {
        let north = if matches!(self, Self::Wall(_)) && point.z > 0.0 {
            ((lamp.y - point.y) / 20.0).clamp(0.0, 1.0)
        } else {
            0.0
        };
        1.0 - north * north * (3.0 - 2.0 * north)
    }
}

fn any_camera(rng: &mut Rng) -> Camera {
    let projection =
        [Projection::Oblique, Projection::Isometric, Projection::TopDown][rng.usize(..3)];
    let rotation = if rng.bool() { 0.0 } else { rng.f32() * 360.0 };
    let zoom = [1.0, 1.0, 2.5, 0.7, 12.0][rng.usize(..5)];
    let center = random::point(rng) * 0.4;
    Camera::new(200, 150)
        .at(center.x, center.y)
        .projection(projection)
        .rotation(rotation)
        .zoom(zoom)
}

#[test]
fn hard_shadows_of_many_lamps_equal_a_ray_cast() {
    judge_hard_shadows(0..120);
}

#[test]
fn hard_shadows_of_roofs_and_shells_equal_a_ray_cast() {
    judge_hard_shadows(random::VOLUMES..random::VOLUMES + 24);
}

fn judge_hard_shadows(seeds: std::ops::Range<u64>) {
    let (mut judged, mut shadowed, mut all_wrong) = (0, 0, 0);
    for seed in seeds {
        let (mut scene, mut rng) = random::scene(seed);
        let (camera, receiver) = (any_camera(&mut rng), Receiver::add(seed, &mut rng, &mut scene));
        let lamps: Vec<_> = (0..rng.usize(1..9))
            .map(|_| {
                let color = Color::from_bytes([rng.u8(100..), rng.u8(100..), rng.u8(100..), 255]);
                Light {
                    position: random::point(&mut rng),
                    ..Light::point(80.0 + rng.f32() * 200.0).color(color)
                }
            })
            .collect();
        lamps.iter().for_each(|lamp| _ = scene.add(lamp.clone()));
        let (oracle, open, picture) = (
            Oracle::new(&scene, 1, |_| true),
            Oracle::new(&scene, 0, |_| true),
            light(&scene, &camera),
        );
        let expected = |oracle: &Oracle, point: Vec3| -> Vec3 {
            let strength = |lamp: &Light| {
                falloff(point.distance(lamp.position), lamp.range)
                    * receiver.takes(point, lamp.position)
            };
            lamps
                .iter()
                .map(|lamp| {
                    lamp.color.to_linear()
                        * strength(lamp)
                        * oracle.visibility(lamp.position, point)
                })
                .sum()
        };
        let mut wrong = Vec::new();
        for (pixel, &found) in
            pixels(camera.size).zip(&picture).skip(seed as usize % 13).step_by(13)
        {
            let point = receiver.point(&camera, pixel, (0.0, 0.0));
            let exact = expected(&oracle, point);
            judged += 1;
            shadowed += usize::from(exact != expected(&open, point));
            if found.abs_diff_eq(exact, 0.01) {
                continue;
            }
            // An edge is smoothed over one pixel, so each lamp may give anything that it gives there.
            let nudges =
                (0..49).map(|at| ((at % 7) as f32 / 4.0 - 0.75, (at / 7) as f32 / 4.0 - 0.75));
            let near: Vec<_> = nudges.map(|nudge| receiver.point(&camera, pixel, nudge)).collect();
            let on_edge = lamps.iter().any(|lamp| {
                near.iter().any(|&other| {
                    !oracle
                        .visibility(lamp.position, other)
                        .abs_diff_eq(oracle.visibility(lamp.position, point), 0.005)
                })
            });
            if !on_edge && !near.iter().any(|other| (other.z > 0.0) != (point.z > 0.0)) {
                wrong.push((pixel, found, exact));
            }
        }
        // What is left is slivers thinner than the nudges, and faint seams in several layers of glass.
        assert!(
            wrong.len() * 100 < picture.len() / 13,
            "seed {seed}, {receiver:?}: such as {:?}",
            &wrong[..4]
        );
        all_wrong += wrong.len();
    }
    println!("{all_wrong} of {judged} pixels are out by more than 0.01");
    assert!(all_wrong * 1000 < judged);
    assert!(shadowed * 3 > judged, "only {shadowed} of {judged} pixels are in any shadow");
}

/// The mean error in visibility over the penumbrae alone, and the worst elsewhere.
fn soft_errors(
    seeds: std::ops::Range<u64>,
    dress: impl Fn(Occluder) -> Occluder,
    raised: bool,
) -> (f32, f32) {
    let (mut errors, mut elsewhere) = (Vec::new(), Vec::new());
    for seed in seeds {
        let (source, mut rng) = random::scene(seed);
        let mut scene = dark_scene();
        source.iter::<Occluder>().for_each(|(_, occluder)| _ = scene.add(dress(occluder.clone())));
        let receiver =
            if raised { Receiver::add(seed, &mut rng, &mut scene) } else { Receiver::Ground };
        let (position, radius) =
            (random::point(&mut rng) * vec3(1.0, 1.0, f32::from(raised)), 2.0 + rng.f32() * 8.0);
        scene.add(Light { position, ..Light::point(1e4).source_radius(radius) });
        let camera = Camera::new(200, 200);
        let (oracle, picture) = (Oracle::new(&scene, 1, |_| true), light(&scene, &camera));
        for (pixel, &found) in
            pixels(camera.size).zip(&picture).skip(seed as usize % 397).step_by(397)
        {
            let point = receiver.point(&camera, pixel, (0.0, 0.0));
            let strength = falloff(point.distance(position), 1e4) * receiver.takes(point, position);
            let exact = oracle.soft_visibility(position, point, radius).z;
            if strength > 0.5 {
                let error = (found.z / strength - exact).abs();
                if (0.005..0.995).contains(&exact) { &mut errors } else { &mut elsewhere }
                    .push(error);
            }
        }
    }
    assert!(errors.len() > 300);
    let mean = |errors: &[f32]| errors.iter().sum::<f32>() / errors.len() as f32;
    (mean(&errors), mean(&elsewhere))
}

#[test]
fn penumbrae_equal_a_many_sample_reference() {
    let plain =
        |occluder| Occluder { height: None, self_shadow: false, color: Color::BLACK, ..occluder };
    let (within, elsewhere) = soft_errors(0..24, plain, false);
    println!("mean error: {within} in penumbrae, {elsewhere} elsewhere");
    assert!(within < 0.03 && elsewhere < 0.005);
}

#[test]
fn penumbrae_with_heights_and_glass_equal_a_many_sample_reference() {
    let (within, elsewhere) = soft_errors(24..60, |occluder| occluder, true);
    println!("mean error: {within} in penumbrae, {elsewhere} elsewhere");
    assert!(within < 0.03 && elsewhere < 0.005);
}

#[test]
fn penumbrae_of_heaps_of_roofs_and_shells_are_near_a_many_sample_reference() {
    let seeds = random::VOLUMES..random::VOLUMES + 36;
    let (within, elsewhere) = soft_errors(seeds, |occluder| occluder, true);
    println!("mean error: {within} in penumbrae, {elsewhere} elsewhere");
    assert!(within < 0.11 && elsewhere < 0.005);
}

/// The corners of a solid that are turned from the lamp lie within its shadow.
#[test]
fn no_speck_of_light_is_left_where_faces_meet() {
    let (mut judged, mut specks) = (0, Vec::new());
    for seed in 0..64 {
        let (mut scene, mut rng) = (dark_scene(), Rng::with_seed(seed));
        let size = vec2(30.0 + rng.f32() * 30.0, 30.0 + rng.f32() * 30.0);
        let star = (0..7).map(|at| turn(at as f32 * 51.0) * (18.0 + rng.f32() * 18.0)).collect();
        let shape = match seed % 4 {
            0 => Shape::Box { size },
            1 => Shape::Polygon { points: star, holes: Vec::new() },
            2 => Shape::Cylinder { radius: size.x / 2.0 },
            _ => Shape::Roof(random::roof(&mut rng, size)),
        };
        let solid = Occluder::new(shape).z(30.0).height(20.0).rotation(rng.f32() * 360.0);
        // From above, from below, from inside a shell, and onto the faces turned to the lamp.
        let (solid, z, spread, receiver) = match seed / 4 % 4 {
            0 => (solid, 110.0, 0.6, Receiver::Ground),
            1 => (solid, 0.0, 0.4, Receiver::Sheet(80.0)),
            2 => (solid.hollow(true), 36.0, 0.02, Receiver::Sheet(60.0)),
            _ => (solid.self_shadow(true), 110.0, 0.6, Receiver::Ground),
        };
        scene.add(solid);
        if let Receiver::Sheet(z) = receiver {
            scene.add(Sprite::rectangle(4000.0, 4000.0).z(z));
        }
        let position = (random::point(&mut rng) * spread).with_z(z);
        let radius = if seed / 16 % 2 == 0 { 0.0 } else { 1.0 + rng.f32() * 3.0 };
        scene.add(Light { position, ..Light::point(1e4).source_radius(radius) });
        let camera = Camera::new(200, 200).projection(Projection::TopDown);
        let (oracle, picture) = (Oracle::new(&scene, 1, |_| true), light(&scene, &camera));
        let is_umbra = |point: Vec3| {
            (0..24).all(|at| {
                let out = turn(at as f32 * 15.0).extend([0.0, 1.0, -1.0][at % 3]);
                let from = |side: f32| position + out * radius * side;
                let to = point + out.with_z(0.0) * 1.5;
                [1.0, -1.0].iter().all(|&side| oracle.visibility(from(side), to) == Vec3::ZERO)
            })
        };
        for (pixel, found) in pixels(camera.size).zip(picture) {
            judged += usize::from(found == Vec3::ZERO);
            if (0.01..0.9).contains(&found.x)
                && is_umbra(receiver.point(&camera, pixel, (0.0, 0.0)))
            {
                specks.push((seed, pixel, found.x));
            }
        }
    }
    specks.sort_by(|one, other| other.2.total_cmp(&one.2));
    assert!(specks.is_empty(), "{} specks: {:?}", specks.len(), &specks[..specks.len().min(40)]);
    assert!(judged > 300_000, "only {judged} pixels are dark");
}
