//! Each preset does what its name says.

use gloaming_scene::{Light, Mesh, Model, Path, Sprite, glam::*};

use super::*;
use crate::{dark_scene, rig::*};

/// Looks at an emitter that stands 150 pixels down.
fn view() -> Camera {
    camera().at(0.0, 70.0)
}

fn picture(emitter: Emitter, time: f64) -> Image {
    let mut scene = white_sky();
    scene.add(emitter);
    scene.time = time;
    draw(&scene, &view())
}

/// What is drawn between two heights.
fn band(picture: &Image, low: f32, high: f32) -> Blot {
    Blot::within(picture, |at| (low..high).contains(&(150.0 - at.y)))
}

#[test]
fn meshes_shade_each_emitters_lamp_as_they_would_a_lamp_of_its_own() {
    let lit = |add: fn(&mut Scene, Light, Vec3)| {
        let mut scene = crate::dark_floor();
        let mesh = scene.add(Mesh::cuboid(Vec3::splat(14.0)).unwrap());
        scene.add(Model::mesh(mesh));
        for place in [vec3(-40.0, 10.0, 0.0), vec3(30.0, -30.0, 0.0), vec3(20.0, 40.0, 0.0)] {
            add(&mut scene, Light::point(120.0).intensity(0.5).z(25.0), place);
        }
        draw(&scene, &camera())
    };
    let lamps = lit(|scene, lamp, place| _ = scene.add(lamp.at(place.x, place.y)));
    let emitters = lit(|scene, lamp, place| {
        scene.add(Emitter::default().color([Color::TRANSPARENT]).light(lamp).position(place));
    });
    crate::assert_alike(&emitters, &lamps, 1);
}

/// How green it is for its red.
fn heat(blot: Blot) -> f32 {
    blot.color.y / blot.color.x
}

/// The light that an emitter shows by itself, and under a lamp.
fn dark_and_lit(emitter: Emitter) -> [f32; 2] {
    let mut scene = dark_scene();
    scene.add(emitter);
    let dark = Blot::of(&draw(&scene, &view())).mass;
    scene.add(Light::point(1e5).z(500.0));
    [dark, Blot::of(&draw(&scene, &view())).mass]
}

/// The step in pixels by which a picture is most like one that was taken a little later.
fn drift(emitter: Emitter, seconds: f64) -> IVec2 {
    let [before, after] = [0.0, seconds].map(|time| picture(emitter.clone(), time));
    let likeness = |step: &IVec2| {
        let inner = pixels(uvec2(160, 120)).map(|at| at + 20);
        let pair = |at: UVec2| {
            let to = at.wrapping_add_signed(*step);
            u64::from(before.pixel(at.x, at.y)[2]) * u64::from(after.pixel(to.x, to.y)[2])
        };
        inner.filter(|at| before.pixel(at.x, at.y)[2] > 40).map(pair).sum::<u64>()
    };
    pixels(uvec2(17, 37)).map(|at| at.as_ivec2() - ivec2(8, 18)).max_by_key(likeness).unwrap()
}

#[test]
fn fire_rises_narrows_cools_and_lights_the_ground() {
    let fire = picture(Emitter::fire(), 3.0);
    let (base, tip) = (band(&fire, 0.0, 16.0), band(&fire, 30.0, 70.0));
    assert!(tip.mass > 5.0 && tip.width.x < 0.8 * base.width.x, "{base:?} {tip:?}");
    assert!(heat(tip) < 0.8 * heat(base), "{base:?} {tip:?}");
    let mut scene = dark_scene();
    scene.add(Emitter::fire());
    let light = [0.0, 0.3].map(|time| {
        scene.time = time;
        scene.world().light_at(Vec3::X * 60.0).x
    });
    assert!(light[0] > 0.5 && light[1] > 0.5 && light[0] != light[1], "{light:?}");
}

#[test]
fn smoke_rises_spreads_drifts_and_takes_light() {
    let smoke = picture(Emitter::smoke(), 3.0);
    let (base, top) = (band(&smoke, 0.0, 30.0), band(&smoke, 80.0, 150.0));
    assert!(top.width.x > 1.5 * base.width.x && top.middle.x > base.middle.x + 12.0, "{top:?}");
    let [dark, lit] = dark_and_lit(Emitter::smoke());
    assert!(dark == 0.0 && lit > 500.0, "{dark} {lit}");
}

#[test]
fn an_explosion_bursts_over_a_hemisphere_falls_and_comes_again() {
    // Specks show its form, which its puffs would blur.
    let specks =
        Emitter::explosion().size([2.0]).color([Color::WHITE]).count(1500).life_variety(0.0);
    let height = |time| {
        let mut scene = white_sky();
        scene.add(specks.clone().z(40.0));
        scene.time = time;
        let level = camera().looking(vec3(0.0, -4000.0, 70.0), Vec3::Z * 70.0).zoom(20.0);
        let ground = level.screen_from_world(Vec3::Z * 33.0).y;
        let picture = draw(&scene, &level);
        (ground - Blot::of(&picture).middle.y, Blot::within(&picture, |at| at.y > ground).mass)
    };
    let [early, late, last] = [0.1, 0.9, 2.1].map(height);
    assert!(early.1 == 0.0 && late.0 > early.0 + 5.0 && last.0 < late.0 - 8.0, "{late:?} {last:?}");

    let again = Emitter::explosion().period(4.0);
    let [before, young, old, over, next] =
        [-0.1, 0.3, 1.4, 3.0, 4.3].map(|time| Blot::of(&picture(again.clone(), time)));
    assert_eq!([before.mass, over.mass], [0.0; 2]);
    assert!(
        young.color.x > 1.3 * young.color.z && young.mass > 2.0 * old.mass,
        "{young:?} {old:?}"
    );
    assert_close(next.mass, young.mass, 0.25);
    assert_eq!(Blot::of(&picture(Emitter::explosion(), 4.3)).mass, 0.0);
}

/// Carries an emitter east, through the origin at 5 seconds.
fn carried(emitter: Emitter, speed: f32) -> Image {
    let mut scene = white_sky();
    let way = Path::straight([Vec3::X * speed * -5.0, Vec3::X * speed * 9.0], speed);
    let carrier = scene.add(Sprite::default().path(way));
    scene.add(emitter.parent(carrier));
    scene.time = 5.0;
    draw(&scene, &view())
}

#[test]
fn a_jet_is_a_tongue_behind_its_parent_at_any_speed() {
    let [slow, fast] = [1.0, 900.0].map(|speed| Blot::of(&carried(Emitter::jet().z(60.0), speed)));
    assert!((65.0..90.0).contains(&slow.middle.x) && slow.width.x > 3.0 * slow.width.y, "{slow:?}");
    assert_at(fast.middle, slow.middle, 0.5);
}

#[test]
fn dust_lies_behind_its_parent_and_fades_with_height() {
    let dust = carried(Emitter::dust(), 45.0);
    assert!(Blot::of(&dust).middle.x < 80.0);
    let masses = [5.0, 15.0, 25.0, 35.0].map(|low| band(&dust, low, low + 10.0).mass);
    assert!(masses.is_sorted_by(|lower, higher| lower > higher), "{masses:?}");
}

#[test]
fn sparks_fly_out_and_cool_by_their_own_light() {
    let sparks = picture(Emitter::sparks(), 2.0);
    let near = |at: Vec2| at.distance(vec2(100.0, 150.0)) < 30.0;
    let (young, old) = (Blot::within(&sparks, near), Blot::within(&sparks, |at| !near(at)));
    assert!(old.mass > 50.0 && heat(old) < 0.93 * heat(young), "{young:?} {old:?}");
    let [dark, lit] = dark_and_lit(Emitter::sparks());
    assert_eq!(dark, lit);
}

#[test]
fn rain_falls_fast_and_aslant_and_shows_only_in_light() {
    // Drops of one speed keep their pattern: 460 down and 70 west a second.
    let step = drift(Emitter::rain().speed_variety(0.0).spread(0.0), 0.03);
    assert!((step - ivec2(-2, 14)).abs().max_element() <= 1, "{step}");
    let [dark, lit] = dark_and_lit(Emitter::rain());
    assert!(dark == 0.0 && lit > 100.0, "{dark} {lit}");
}

#[test]
fn snow_sinks_slowly_and_shows_only_in_light() {
    let step = drift(Emitter::snow(), 0.2);
    assert!((3..=7).contains(&step.y) && step.x.abs() <= 4, "{step}");
    let [dark, lit] = dark_and_lit(Emitter::snow());
    assert!(dark == 0.0 && lit > 100.0, "{dark} {lit}");
}

#[test]
fn a_firefly_wanders_near_home_and_blinks() {
    let one = Emitter::fireflies().extent(Vec3::ZERO).count(1).z(60.0);
    let seen = (0..20).map(|step| Blot::of(&picture(one.clone(), 3.0 + f64::from(step) * 0.15)));
    let seen: Vec<_> = seen.collect();
    assert!(seen.iter().all(|it| it.middle.distance(vec2(100.0, 90.0)) < 50.0));
    assert!(seen.iter().any(|it| it.middle.distance(seen[0].middle) > 4.0));
    let masses = || seen.iter().map(|it| it.mass);
    assert!(masses().fold(0.0, f32::max) > 4.0 * masses().fold(f32::MAX, f32::min));
}
