//! Cases that other 2D lighting gets wrong. Those on viewports and targets are in `host`, and
//! those on normal maps and pixel art in `surfaces`.

use gloaming_scene::{
    Camera, Cell, Color, Grid, Light, Occluder, Scene, Sprite, TileLayer, Tileset,
    glam::{UVec2, Vec2, ivec2, uvec2, vec2, vec3},
    turn,
};

use crate::{rig::draw, *};

fn view() -> Camera {
    Camera::new(320, 240)
}

/// Checks each pixel for which `seen` has an answer, under one lamp of range 200.
#[track_caller]
fn assert_visibility(
    scene: &Scene,
    camera: &Camera,
    lamp: Vec2,
    seen: impl Fn(Vec2) -> Option<bool>,
) {
    let (picture, mut judged) = (draw(scene, camera), 0);
    for (pixel, &found) in pixels(camera.size).zip(picture.pixels()) {
        let point = under(camera, pixel, 0.0).truncate();
        match seen(point) {
            Some(true) => assert_light(found, falloff(point.distance(lamp), 200.0)),
            Some(false) => assert_eq!(found, [0, 0, 0, 255], "at {point}"),
            None => continue,
        }
        judged += 1;
    }
    assert!(judged > 100);
}

#[test]
fn no_light_leaks_through_a_seam_and_a_wall_has_no_saw_teeth() {
    let in_line = [vec2(0.0, -40.0), vec2(16.0, -40.0), vec2(-24.0, -40.0), vec2(0.5, -39.5)];
    for (lamp, radius) in in_line.into_iter().flat_map(|lamp| [(lamp, 0.0), (lamp, 6.0)]) {
        for angle in [0.0, 30.0] {
            let mut scene = dark_floor();
            let placed = turn(angle).rotate(lamp);
            scene.add(Light::point(200.0).at(placed.x, placed.y).source_radius(radius));
            for center in
                (0..10).map(|index| turn(angle).rotate(vec2(index as f32 * 16.0 - 72.0, 8.0)))
            {
                scene.add(Occluder::rectangle(16.0, 16.0).at(center.x, center.y).rotation(angle));
            }
            let margin = if angle == 0.0 { 0.0 } else { 0.75 };
            assert_visibility(&scene, &view(), placed, |point| {
                let point = turn(-angle).rotate(point);
                (point.x.abs() < 76.0 && (point.y - 16.0).abs() > margin).then_some(point.y < 16.0)
            });
        }
    }
}

#[test]
fn no_light_leaks_between_occluders_that_only_touch() {
    for radius in [0.0, 8.0] {
        let mut scene = dark_floor();
        scene.add(Light::point(200.0).at(0.0, -60.0).source_radius(radius));
        // Unlike, so that they are not welded: a stack, a chain and a box that meet at corners.
        scene.add(Occluder::rectangle(200.0, 10.0).at(-100.0, 5.0).height(3.0));
        scene.add(Occluder::rectangle(200.0, 10.0).at(-100.0, 5.0).z(3.0).height(50.0));
        scene.add(Occluder::chain([vec2(0.0, 10.0), vec2(20.0, 0.0)]));
        scene.add(Occluder::rectangle(200.0, 10.0).at(120.0, -5.0));
        assert_visibility(&scene, &view(), vec2(0.0, -60.0), |point| {
            (point.y > 12.0).then_some(false)
        });
    }
}

#[test]
fn overlapping_boxes_are_as_dark_as_one() {
    let picture = |boxes: &[f32]| {
        let mut scene = dark_floor();
        scene.add(Light::point(200.0).shadow_strength(0.5));
        boxes
            .iter()
            .for_each(|&y| _ = scene.add(Occluder::rectangle(20.0, 20.0).at(50.0 + y / 2.0, y)));
        shown(&draw(&scene, &view()), &view(), 100.5, 10.5)
    };
    assert_eq!(picture(&[0.0]), picture(&[0.0, 10.0]));
    assert_light(picture(&[0.0]), 0.5 * falloff(vec2(100.5, 10.5).length(), 200.0));
}

#[test]
fn a_lamp_shines_out_of_a_solid() {
    let mut scene = dark_floor();
    scene.add(Light::point(200.0));
    scene.add(Occluder::rectangle(12.0, 12.0));
    scene.add(Occluder::rectangle(12.0, 12.0).at(60.0, 0.0));
    assert_visibility(&scene, &view(), Vec2::ZERO, |point| {
        (point.x < 53.0 || point.x > 66.0 && point.y.abs() < 6.0).then_some(point.x < 60.0)
    });
}

#[test]
fn a_crate_is_lit_and_the_floor_behind_it_is_dark() {
    let mut scene = dark_floor();
    scene.add(Light::point(200.0));
    scene.add(Sprite::rectangle(32.0, 32.0).at(60.0, 0.0));
    scene.add(Occluder::rectangle(32.0, 32.0).at(60.0, 0.0));
    assert_visibility(&scene, &view(), Vec2::ZERO, |point| {
        (point.y.abs() < 15.0).then_some(point.x < 76.0)
    });
}

#[test]
fn a_house_fades_as_a_lamp_walks_behind_it() {
    let mut scene = dark_floor();
    scene.add(Sprite::rectangle(64.0, 64.0).upright());
    let lamp = scene.add(Light::point(200.0));
    for north in (-40..=40).map(|north| north as f32) {
        scene.edit(lamp, |lamp| lamp.position = vec3(40.0, north, 0.0));
        let picture = draw(&scene, &view());
        let behind = (north / 8.0).clamp(0.0, 1.0);
        let facing = 1.0 - behind * behind * (3.0 - 2.0 * behind);
        let found = Color::from_bytes(shown(&picture, &view(), 0.5, 20.5)).to_linear().x;
        assert!(
            (found - facing * falloff(vec3(39.5, north, 20.5).length(), 200.0)).abs() < 0.012,
            "{found} at {north}"
        );
        assert_light(shown(&picture, &view(), 40.5, north + 0.5), 1.0);
    }
}

#[test]
fn every_lamp_counts() {
    for count in [16, 257, 1000, 5000, 70_000] {
        let mut scene = dark_floor();
        let places: Vec<_> =
            (0..count).map(|index| turn(index as f32 * 137.5) * (index % 40) as f32).collect();
        places.iter().for_each(|at| {
            _ = scene.add(Light::point(200.0).at(at.x, at.y).intensity(0.6 / count as f32))
        });
        let camera = Camera::new(48, 32);
        let sum: f64 =
            places.iter().map(|at| f64::from(falloff(at.distance(vec2(10.5, 3.5)), 200.0))).sum();
        assert_light(
            shown(&draw(&scene, &camera), &camera, 10.5, 3.5),
            sum as f32 * 0.6 / count as f32,
        );
    }
}

#[test]
fn every_occluder_counts() {
    for count in [16, 257, 1000, 5000] {
        let mut scene = dark_floor();
        scene.add(Light::point(200.0));
        // A ring of separate chains, each of which alone closes its part of the circle.
        let corner = |index: usize| turn(index as f32 * 360.0 / count as f32) * 80.0;
        (0..count).for_each(|index| {
            _ = scene.add(Occluder::chain([corner(index), corner((index + 1) % count)]))
        });
        assert_visibility(&scene, &view(), Vec2::ZERO, |point| {
            (!(77.0..81.0).contains(&point.length())).then_some(point.length() < 80.0)
        });
    }
}

/// Lamps of several kinds among sprites and occluders, about `center`.
pub fn busy_scene(center: Vec2) -> Scene {
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(5));
    scene.add(Sprite::rectangle(4000.0, 4000.0).at(center.x, center.y));
    let art = scene.add(noise(20, 30, 1));
    for index in 0..60 {
        let at = center + vec2(rng.i32(-260..260) as f32, rng.i32(-200..200) as f32) + 0.25;
        match index % 6 {
            0 => drop(
                scene.add(
                    Light::point(200.0)
                        .at(at.x, at.y)
                        .z(12.0)
                        .intensity(0.4)
                        .source_radius((index % 4) as f32 * 2.0),
                ),
            ),
            1 => drop(scene.add(Occluder::cylinder(9.0).at(at.x, at.y))),
            2 => drop(scene.add(Sprite::new(art).upright().at(at.x, at.y))),
            _ => drop(
                scene.add(
                    Occluder::rectangle(30.0, 8.0)
                        .at(at.x, at.y)
                        .rotation(rng.f32() * 180.0)
                        .height(rng.f32() * 30.0),
                ),
            ),
        }
    }
    scene
}

#[test]
fn what_is_out_of_view_still_shines_and_casts() {
    let mut scene = dark_floor();
    scene.add(Light::point(200.0).at(-210.0, 0.0));
    scene.add(Occluder::rectangle(10.0, 10.0).at(-180.0, 0.0));
    assert_visibility(&scene, &view(), vec2(-210.0, 0.0), |point| {
        (!(8.0..45.0).contains(&point.y.abs())).then_some(point.y.abs() > 8.0)
    });
}

#[test]
fn any_view_equals_the_same_crop_of_a_larger_one() {
    let scene = busy_scene(Vec2::ZERO);
    let whole = draw(&scene, &Camera::new(600, 400));
    for (corner, size) in [(uvec2(37, 51), uvec2(122, 90)), (uvec2(301, 7), uvec2(251, 333))] {
        let center =
            (corner.as_vec2() + size.as_vec2() / 2.0 - vec2(300.0, 200.0)) * vec2(1.0, -1.0);
        assert_alike(
            &draw(&scene, &Camera::new(size.x, size.y).at(center.x, center.y)),
            &crop(&whole, corner, size),
            1,
        );
    }
}

#[test]
fn a_picture_larger_than_a_texture_has_no_joins() {
    let scene = busy_scene(Vec2::ZERO);
    let wide = draw(&scene, &Camera::new(4200, 60));
    assert_alike(
        &crop(&wide, uvec2(1900, 0), uvec2(400, 60)),
        &draw(&scene, &Camera::new(400, 60)),
        1,
    );
}

#[test]
fn a_shadow_turns_with_its_box() {
    let mut scene = dark_floor();
    scene.add(Light::point(200.0).at(0.0, -60.0));
    scene.add(Occluder::rectangle(100.0, 4.0).rotation(30.0));
    let lamp = turn(-30.0).rotate(vec2(0.0, -60.0));
    assert_visibility(&scene, &view(), vec2(0.0, -60.0), |point| {
        let point = turn(-30.0).rotate(point);
        let crossing = lamp.lerp(point, lamp.y / (lamp.y - point.y)).x.abs();
        (point.y > 3.0 && !(46.0..54.0).contains(&crossing)).then_some(crossing > 50.0)
    });
}

#[test]
fn light_stays_on_the_same_art_at_any_scale_and_size() {
    let mut scene = dark_floor();
    scene.add(Light::point(200.0).at(20.0, 10.0));
    scene.add(Occluder::rectangle(20.0, 2000.0).at(60.0, 0.0));
    for (size, zoom) in [
        (uvec2(640, 360), 1.0),
        (uvec2(333, 777), 1.5),
        (uvec2(640, 360), 2.0),
        (uvec2(400, 40), 50.0),
    ] {
        let camera = Camera::new(size.x, size.y).zoom(zoom).at(70.0, 0.0);
        assert_visibility(&scene, &camera, vec2(20.0, 10.0), |point| {
            ((point.x - 70.0).abs() * zoom > 0.4).then_some(point.x < 70.0)
        });
    }
}

#[test]
fn nothing_is_left_of_what_was_removed() {
    let mut scene = dark_scene();
    let floor = scene.add(Sprite::rectangle(400.0, 400.0));
    let (lamp, block) =
        (scene.add(Light::point(200.0)), scene.add(Occluder::cylinder(10.0).at(40.0, 0.0)));
    draw(&scene, &view());
    scene.remove(block);
    assert_visibility(&scene, &view(), Vec2::ZERO, |_| Some(true));
    scene.remove(lamp);
    assert_visibility(&scene, &view(), Vec2::ZERO, |_| Some(false));
    scene.remove(floor);
    assert!(draw(&scene, &view()).bytes().iter().all(|&byte| byte == 0));

    let other = scene.add(Sprite::rectangle(400.0, 400.0));
    scene.edit(floor, |floor| floor.visible = false);
    assert!(scene.remove(floor).is_none() && scene.get(other).is_some());
    assert_visibility(&scene, &view(), Vec2::ZERO, |_| Some(false));
}

#[test]
fn a_shadow_follows_its_occluder_on_the_very_next_frame() {
    let mut scene = dark_floor();
    scene.add(Light::point(200.0));
    scene.add(Occluder::cylinder(5.0).at(0.0, 50.0));
    let block = scene.add(Occluder::cylinder(10.0).at(40.0, 0.0));
    let is_dark = |scene: &Scene, x| shown(&draw(scene, &view()), &view(), x, 0.0)[0] == 0;
    assert!(is_dark(&scene, 80.0) && !is_dark(&scene, -80.0));
    scene.edit(block, |block| block.position.x = -40.0);
    assert!(!is_dark(&scene, 80.0) && is_dark(&scene, -80.0));
    scene.edit(block, |block| block.enabled = false);
    assert!(!is_dark(&scene, -80.0));
    scene.edit(block, |block| block.enabled = true);
    assert!(is_dark(&scene, -80.0));
    scene.remove(block);
    assert!(!is_dark(&scene, -80.0));
}

#[test]
fn faint_light_has_no_rings_and_adds_up() {
    for (count, intensity) in [(1, 0.05), (200, 0.002)] {
        let mut scene = dark_floor();
        (0..count).for_each(|_| _ = scene.add(Light::point(600.0).intensity(intensity)));
        let camera = Camera::new(600, 48).at(300.0, 0.0);
        let picture = draw(&scene, &camera);
        // Rounding alone would be out by up to half a level in a whole column.
        for column in 0..600 {
            let exact = |row| {
                level(
                    count as f32
                        * intensity
                        * falloff(under(&camera, uvec2(column, row), 0.0).length(), 600.0),
                )
            };
            let bias = (0..48)
                .map(|row| f32::from(picture.pixel(column, row)[1]) - exact(row))
                .sum::<f32>()
                / 48.0;
            assert!(bias.abs() < 0.35, "{bias} in column {column}");
        }
    }
}

#[test]
fn a_slow_pan_opens_no_gaps_and_moves_shadows_smoothly() {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::hex(0x404040));
    // A magenta border round each white tile shows any bleeding.
    let sheet = scene.add(Image::from_fn(18, 18, |x, y| {
        if x % 17 == 0 || y % 17 == 0 { [255, 0, 255, 255] } else { [255; 4] }
    }));
    let mut tileset = Tileset::sheet(sheet, UVec2::splat(16), UVec2::ONE);
    tileset.tiles[0].art.region.as_mut().unwrap().corner = UVec2::ONE;
    let mut layer = TileLayer::new(scene.add(tileset), Grid::orthogonal(16.0, 16.0));
    (0..400).for_each(|index| layer.set(ivec2(index % 20, index / 20) - 10, Cell::new(0)));
    scene.add(layer);
    scene.add(Light::point(1e4).at(0.0, -100.0).intensity(0.8));
    scene.add(Occluder::rectangle(100.0, 10.0).at(50.0, -60.0));
    for zoom in [1.0, 2.5, 3.0] {
        for step in 0..12 {
            let camera = Camera::new(100, 60)
                .zoom(zoom)
                .at(step as f32 * 0.1 / zoom, step as f32 * 0.05 / zoom);
            let picture = draw(&scene, &camera);
            assert!(picture.pixels().iter().all(|&[r, g, _, a]| r == g && a == 255));
            // The lit width of a row says where the edge is, to a small part of a pixel.
            let light = |column| Color::from_bytes(picture.pixel(column, 30)).to_linear().x;
            let edge: f32 =
                (45..55).map(|column| (light(column) - light(99)) / 0.8).sum::<f32>() + 45.0;
            assert!((edge - (50.0 - step as f32 * 0.1)).abs() < 0.13, "{edge} on step {step}");
        }
    }
}

#[test]
fn a_scene_far_from_home_looks_the_same() {
    let camera = Camera::new(400, 300).zoom(2.0);
    assert_alike(
        &draw(&busy_scene(Vec2::ZERO), &camera),
        &draw(&busy_scene(Vec2::splat(1e6)), &camera.at(1e6, 1e6)),
        0,
    );
}

#[test]
fn smoothing_does_not_run_on_past_a_corner() {
    let mut scene = dark_floor();
    scene.add(Light::point(200.0));
    scene.add(Occluder::rectangle(20.0, 20.0).at(60.0, 0.0));
    // A row of pixels lies along the box's north side.
    assert_visibility(&scene, &Camera::new(401, 99).zoom(2.0), Vec2::ZERO, |point| {
        (point.y == 10.0 && !(49.6..70.4).contains(&point.x)).then_some(point.x < 60.0)
    });
}

#[test]
fn glass_between_walls_has_no_pale_rim() {
    for radius in [0.0, 10.0] {
        let mut scene = dark_floor();
        scene.add(Light::point(200.0).at(0.3, -60.0).source_radius(radius));
        scene.add(Occluder::rectangle(20.0, 4.0).color(Color::hex(0xff0000)));
        for x in [-210.0, 210.0] {
            scene.add(Occluder::rectangle(400.0, 4.0).at(x, 0.0));
        }
        let beyond = crop(&draw(&scene, &view()), UVec2::ZERO, uvec2(320, 117));
        assert!(beyond.pixels().iter().all(|pixel| pixel[1] <= 1));
        assert_light([beyond.pixel(160, 100)[0]; 4], falloff(79.5, 200.0));
    }
}
