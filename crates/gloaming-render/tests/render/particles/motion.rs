//! Where particles are.

use std::f32::consts::PI;

use gloaming_scene::{Debris, EmitterShape, Orbit, Piece, Sprite, glam::*};

use super::*;
use crate::{assert_alike, crop, rig::*};

#[test]
fn a_particle_flies_as_small_steps_of_its_forces_take_it_under_every_camera() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (camera, drag) in
        every_camera().into_iter().flat_map(|it| [(it, 0.0), (it, 0.03), (it, 1.5)])
    {
        let mut any = |most: f32| (vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * most;
        let (start, velocity, gravity, wind) =
            (any(8.0) + Vec3::Z * 30.0, any(12.0), any(8.0), any(4.0));
        let emitter = Emitter { position: start, gravity, wind, drag, ..dot(8.0) };
        let mut scene = Scene::new();
        scene.add(emitter.direction(velocity).speed(velocity.length()));
        scene.time = 1.5;

        let (mut gone, mut velocity) = (Vec3::ZERO, velocity + wind);
        for _ in 0..1500 {
            velocity += (gravity - (velocity - wind) * drag) * 1e-3;
            gone += velocity * 1e-3;
        }
        if camera.projection == Projection::Side {
            gone = vec3(gone.x, gone.y + gone.z, 0.0);
        }
        assert_at(
            Blot::of(&draw(&scene, &camera)).middle,
            camera.screen_from_world(start + gone),
            0.2,
        );
    }
}

/// Faint specks that add up.
fn mist() -> Emitter {
    dot(2.0).count(20_000).color([Color::WHITE.alpha(0.02)]).additive(1.0).z(80.0)
}

#[test]
fn births_fill_their_shape_and_throws_their_cone_evenly() {
    let camera = camera().projection(Projection::TopDown);
    let size = vec3(160.0, 120.0, 40.0);
    let shaped = |shape| mist().shape(shape).extent(size);
    // The mean square of one axis over a cap of the unit sphere about another.
    let cap = |degrees: f32| {
        let cosine = (degrees.to_radians() / 2.0).cos();
        Vec2::splat(70.0 * ((2.0 - cosine - cosine * cosine) / 6.0).sqrt())
    };
    for (emitter, deviation) in [
        (shaped(EmitterShape::Box), size.xy() / 12f32.sqrt()),
        (shaped(EmitterShape::Disc), size.xy() / 4.0),
        (shaped(EmitterShape::Ball), size.xy() / 20f32.sqrt()),
        (shaped(EmitterShape::Box).life(4.0).narrow(1.0), size.xy() * 0.75 / 12f32.sqrt()),
        (mist().speed(70.0).spread(360.0), cap(360.0)),
        (mist().speed(70.0).spread(100.0), cap(100.0)),
    ] {
        let mut scene = Scene::new();
        scene.add(emitter);
        scene.time = 1.0;
        let blot = Blot::of(&draw(&scene, &camera));
        assert_at(blot.middle, vec2(100.0, 80.0), 1.0);
        assert_at(blot.width, deviation, 0.9);
    }
}

#[test]
fn size_and_colour_follow_their_steps_and_a_particle_ends_with_its_life() {
    let mut scene = Scene::new();
    let colors = [0xff0000, 0x00ff00].map(Color::hex);
    scene.add(dot(0.0).size([10.0, 50.0, 30.0]).color(colors).scale(2.0).start(1.0));
    for (time, width, green) in [(1.0, 20.0, 0), (3.5, 60.0, 64), (8.5, 80.0, 191)] {
        scene.time = time;
        let picture = draw(&scene, &camera());
        let [red, found, ..] = picture.pixel(100, 80);
        assert!(found.abs_diff(green) <= 1 && red.abs_diff(255 - green) <= 1, "{red} {found}");
        assert_close(
            Blot::of(&picture).color.element_sum(),
            PI * (width / 2.0 - 0.5f32).powi(2),
            0.02,
        );
    }
    for time in [0.99, 11.01] {
        scene.time = time;
        assert_eq!(Blot::of(&draw(&scene, &camera())).mass, 0.0);
    }
}

/// A disc every half of a second, for two seconds.
fn beads() -> Emitter {
    dot(6.0).burst(false).count(4).life(2.0)
}

#[track_caller]
fn assert_beads(picture: &Image, places: impl IntoIterator<Item = Vec3>) {
    let mut mass = 0.0;
    for at in places.into_iter().map(|place| camera().screen_from_world(place)) {
        let bead = Blot::within(picture, |pixel| pixel.distance(at) < 7.0);
        assert_at(bead.middle, at, 0.4);
        mass += bead.mass;
    }
    assert_close(Blot::of(picture).mass, mass, 1e-3);
}

#[test]
fn particles_are_left_where_a_parent_was_at_their_birth() {
    let mut scene = Scene::new();
    let carrier = scene.add(Sprite::default().orbit(Orbit::new(50.0, 90.0).face(true)));
    // It throws to the left of the way that its parent faces, which is inwards.
    let emitter = scene.add(beads().parent(carrier).direction(Vec3::Y).speed(8.0));
    scene.time = 7.2;
    let born = [7.0f32, 6.5, 6.0, 5.5];
    let place =
        |at: f32, age: f32| (Vec2::from_angle(at * PI / 2.0) * (50.0 - 8.0 * age)).extend(0.0);
    assert_beads(&draw(&scene, &camera()), born.map(|at| place(at, 7.2 - at)));

    scene.edit(emitter, |emitter| (emitter.follow, emitter.speed) = (1.0, 32.0));
    assert_beads(&draw(&scene, &camera()), born.map(|at| place(7.2, 4.0 * (7.2 - at))));
}

#[test]
fn an_emitter_that_the_game_moves_leaves_them_too_and_they_outlive_its_going_off() {
    let mut scene = Scene::new();
    let emitter = scene.add(beads());
    let way = |time: f32| vec3(40.0 * time - 80.0, 8.0 * time * time - 50.0, 0.0);
    let mut play = |frames: std::ops::RangeInclusive<u16>, enabled| {
        let step = |frame: u16| {
            scene.time = f64::from(frame) / 10.0;
            let position = way(f32::from(frame) / 10.0);
            scene.edit(emitter, |it| (it.position, it.enabled) = (position, enabled));
            draw(&scene, &camera())
        };
        frames.map(step).collect::<Vec<_>>().pop().unwrap()
    };
    assert_beads(&play(0..=27, true), [1.0, 1.5, 2.0, 2.5].map(way));
    assert_beads(&play(28..=37, false), [2.0, 2.5].map(way));
}

#[test]
fn a_moment_is_the_same_however_late_far_from_home_or_cropped() {
    let scene_at = |home: Vec2, start: f64| {
        let mut scene = white_sky();
        let still_air = |it: Emitter| Emitter { light: None, ..it }.wander(0.0).start(start);
        for emitter in [Emitter::smoke(), Emitter::sparks(), Emitter::explosion().period(5.0)] {
            scene.add(still_air(emitter).at(home.x, home.y - 40.0));
        }
        scene.time = start + 5.75;
        scene
    };
    let (near, far) = (scene_at(Vec2::ZERO, 0.0), scene_at(Vec2::splat(1e6), 1e8));
    let whole = draw(&near, &camera());
    assert!(Blot::of(&whole).mass > 1000.0);
    assert_alike(&draw(&far, &camera().at(1e6, 1e6)), &whole, 1);
    let part = Camera { size: uvec2(60, 50), ..camera() }.at(70.0, 55.0);
    assert_alike(&draw(&near, &part), &crop(&whole, uvec2(140, 0), part.size), 1);
}

#[test]
fn debris_is_where_the_game_puts_it_on_each_frame() {
    let mut scene = white_sky();
    let pieces = [Vec3::NAN, Vec3::ZERO].map(|at| Piece::new(at, 9.0));
    let debris = scene.add(Debris::new(pieces).look(ParticleLook::Disc).roundness(0.0));
    for (camera, step) in every_camera().into_iter().zip(1u8..) {
        let position = vec3(9.0, -7.0, 5.0) * f32::from(step);
        scene.edit(debris, |debris| debris.pieces[1].position = position);
        assert_at(Blot::of(&draw(&scene, &camera)).middle, camera.screen_from_world(position), 0.2);
    }
    scene.remove(debris);
    assert_eq!(Blot::of(&draw(&scene, &camera())).mass, 0.0);
}
