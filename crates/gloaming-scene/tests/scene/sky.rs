//! The sun and the day.

use gloaming_scene::{
    Clouds, Color, Day, KeyFrame, Light, Occluder, Projection, Scene, Sun, Zone,
    glam::{Vec2, Vec3, vec2, vec3},
};

use crate::{assert_near, dark_scene, ground};

fn sunny(sun: Sun) -> Scene {
    let mut scene = dark_scene();
    scene.sun = Some(sun);
    scene
}

fn at_hour(hour: f32) -> Scene {
    let mut scene = Scene::new();
    scene.sky.hour = Some(hour);
    scene
}

#[test]
fn a_shadow_is_as_long_as_the_elevation_says() {
    let low = Sun::new(90.0, 20.0).softness(0.0);
    let natural = 30.0 / 20f32.to_radians().tan();
    for (sun, length) in [
        (low, natural),
        (low.shadow_length(0.5), natural / 2.0),
        (low.max_shadow_length(2.0), 60.0),
        (low.elevation(0.0), 3000.0),
    ] {
        let mut scene = sunny(sun);
        scene.add(Occluder::rectangle(20.0, 20.0).height(30.0));
        let world = scene.world();
        assert_near(world.light_at(ground(-10.0 - length + 0.5, 0.0)), Vec3::ZERO);
        assert_near(world.light_at(ground(-10.0 - length - 0.5, 0.0)), Vec3::ONE);
        for lit in [ground(11.0, 0.0), Vec3::ZERO, vec3(0.0, 0.0, 30.0), vec3(-20.0, 0.0, 30.5)] {
            assert_near(world.light_at(lit), Vec3::ONE);
        }
    }
}

#[test]
fn an_edge_is_as_wide_as_the_softness() {
    let mut scene = sunny(Sun::default().softness(12.0).shadow_strength(0.5));
    scene.add(Occluder::rectangle(40.0, 20.0).height(80.0));
    for (x, light) in [(13.5, 0.5), (20.0, 0.75), (26.5, 1.0)] {
        assert_near(scene.world().light_at(ground(x, 50.0)), Vec3::splat(light));
    }
}

#[test]
fn an_overhead_sun_is_blocked_only_from_above() {
    let mut scene = sunny(Sun::new(0.0, 90.0).softness(0.0));
    scene.add(Occluder::rectangle(20.0, 20.0).z(40.0).height(5.0));
    assert_near(scene.world().light_at(ground(9.0, 0.0)), Vec3::ZERO);
    assert_near(scene.world().light_at(ground(0.0, -11.0)), Vec3::ONE);
}

#[test]
fn shadows_have_no_end_without_a_height_or_from_the_side() {
    let mut scene = sunny(Sun::default());
    scene.add(Occluder::rectangle(20.0, 20.0));
    assert_near(scene.world().light_at(ground(0.0, 9000.0)), Vec3::ZERO);
    scene.add(Occluder::rectangle(20.0, 20.0).at(100.0, 0.0).height(4.0));
    let side = scene.world().under(Projection::Side);
    assert_near(side.light_at(ground(100.0, -9000.0)), Vec3::ZERO);
    assert_near(side.light_at(ground(100.0, 20.0)), Vec3::ONE);
}

#[test]
fn a_zone_shuts_the_sun_out() {
    let mut scene = at_hour(12.0);
    scene.add(Zone::new([vec2(-9.0, -9.0), vec2(9.0, -9.0), vec2(0.0, 9.0)], Color::BLACK));
    assert_near(scene.world().light_at(Vec3::ZERO), Vec3::ZERO);
}

#[test]
fn noon_keeps_the_colours_of_art_and_night_lights_the_windows() {
    let noon = at_hour(12.0);
    assert!(noon.world().light_at(Vec3::ZERO).abs_diff_eq(Vec3::ONE, 0.02));
    assert_eq!((noon.daylight().windows, at_hour(22.0).daylight().windows), (0.0, 1.0));
}

#[test]
fn the_day_has_no_jump() {
    let state = |minute: i32| {
        let now = at_hour(minute as f32 / 60.0).daylight();
        let (power, towards) = now.sun.map_or((Vec3::ZERO, Vec3::ZERO), |sun| {
            (sun.power, sun.shading_direction(Projection::Oblique) * sun.power.max_element())
        });
        [now.ambient.to_linear(), power, towards, vec3(now.windows, now.lamps, 0.0)]
    };
    for minute in -60..25 * 60 {
        for (now, next) in state(minute).into_iter().zip(state(minute + 1)) {
            assert!(now.abs_diff_eq(next, 0.015), "{now} to {next} at minute {minute}");
        }
    }
}

#[test]
fn what_is_given_wins_over_the_hour() {
    let mut scene = at_hour(8.0);
    let own = scene.daylight().sun.unwrap();
    scene.sky.ambient = Some(Color::BLACK);
    scene.sun = Some(Sun::default().elevation(70.0));
    let given = scene.daylight().sun.unwrap();
    assert_eq!((given.azimuth, given.elevation, given.power), (own.azimuth, 70.0, own.power));
    assert_eq!(scene.ambient(), Color::BLACK);
}

#[test]
fn key_frames_join_through_midnight() {
    let frame = |hour, azimuth| KeyFrame { hour, azimuth, ..KeyFrame::default() };
    let day = Day { frames: vec![frame(22.0, 350.0), frame(2.0, 30.0)] };
    assert_eq!(day.at(0.0).unwrap().azimuth.rem_euclid(360.0), 10.0);
    assert_eq!(day.at(22.0).unwrap().azimuth, 350.0);
}

#[test]
fn night_lamps_burn_only_at_night() {
    for (hour, light) in [(None, 1.0), (Some(12.0), 0.0), (Some(23.0), 1.0)] {
        let mut scene = Scene::new();
        scene.sky.hour = hour;
        let lamp = scene.add(Light::default().night(true));
        assert_near(scene.world().light_from(lamp, Vec3::ZERO), Vec3::splat(light));
    }
}

#[test]
fn clouds_cover_their_share_and_drift() {
    for cover in [0.0, 0.2, 0.5, 0.8, 1.0] {
        let waves = Clouds::default().cover(cover).strength(1.0).waves(Vec2::ZERO, 0.0, None);
        let places = (0..10_000).map(|index| vec2((index % 100) as f32, (index / 100) as f32));
        let shade = 1.0 - places.map(|place| waves.sunshine(place * 97.0)).sum::<f32>() / 1e4;
        assert!((shade - cover).abs() < 0.05, "{shade} for {cover}");
    }
    let clouds = Clouds::default().cover(0.5);
    for place in (0..50).map(|step| vec2(step as f32 * 31.0, 7.0)) {
        let later = clouds.waves(place + clouds.velocity * 5.0, 5.0, None).sunshine(Vec2::ZERO);
        assert!((clouds.waves(Vec2::ZERO, 0.0, None).sunshine(place) - later).abs() < 1e-3);
    }
}

#[test]
fn from_the_side_the_sun_crosses_from_right_to_left_and_is_on_top_at_noon() {
    let towards = |hour| at_hour(hour).daylight().sun.unwrap().rays(Projection::Side).0;
    assert!(towards(12.0).abs_diff_eq(Vec2::Y, 1e-5));
    assert!(towards(8.0).x > 0.5 && towards(17.0).x < -0.5);
}
