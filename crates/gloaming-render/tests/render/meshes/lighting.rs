//! What a mesh takes of the light.

use gloaming_scene::{Blend, Clouds, Falloff, Light, Occluder, Sun, Zone};

use super::*;

/// The gameplay query is the light on flat art, which a mesh takes times each light's cosine.
#[test]
fn a_mesh_takes_the_same_lamps_zones_sun_and_clouds_as_art() {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::hex(0x303040));
    scene.sky.clouds = Some(Clouds::default());
    scene.sun = Some(Sun::new(100.0, 60.0).intensity(0.3));
    let floor = plane(&mut scene, 4000.0, MeshMaterial::default());
    scene.add(floor);
    scene.add(Occluder::cylinder(6.0).at(25.0, 10.0).height(25.0));
    scene.add(Occluder::rectangle(30.0, 4.0).at(-20.0, 30.0).height(15.0));
    let room = [vec2(-70.0, -60.0), vec2(-20.0, -60.0), vec2(-20.0, -10.0), vec2(-70.0, -10.0)];
    scene.add(Zone::new(room, Color::hex(0x602010)));
    let lamps = [
        Light::point(120.0).z(30.0).color(Color::hex(0xffa040)).intensity(0.6),
        Light::cone(150.0, 140.0, 50.0)
            .at(60.0, -40.0)
            .z(50.0)
            .tilt(35.0)
            .color(Color::hex(0x4080ff)),
        Light::point(70.0).at(-40.0, 55.0).z(25.0).falloff(Falloff::Linear).intensity(0.5),
    ];
    let lamps = lamps.map(|lamp| (lamp.position, scene.add(lamp)));
    let mut sunless = Scene::new();
    sunless.sky = scene.sky;
    sunless.add(Zone::new(room, Color::hex(0x602010)));
    let (world, sunless) = (scene.world(), sunless.world());
    for camera in [Camera::new(160, 120), from_the_south_west()] {
        assert_picture(&draw(&scene, &camera), 3.0, 2.5, |screen| {
            let at = camera.world_from_screen(screen, 0.0);
            let each =
                lamps.map(|(from, lamp)| (world.light_from(lamp, at), (from - at).normalize().z));
            let ambient = sunless.light_at(at);
            let sun = world.light_at(at) - ambient - each.iter().map(|it| it.0).sum::<Vec3>();
            ambient
                + sun * 60f32.to_radians().sin()
                + each.iter().map(|it| it.0 * it.1).sum::<Vec3>()
        });
    }
}

#[test]
fn lamps_blend_and_are_masked_as_on_art() {
    let (mut scene, camera) = (Scene::new(), Camera::new(8, 8));
    scene.sky.ambient = Some(Color::from_linear(Vec3::splat(0.1)));
    let floor = plane(&mut scene, 40.0, MeshMaterial::default());
    scene.add(floor.mask(1));
    let lamp = |blend, intensity| Light::point(1e5).z(500.0).blend(blend).intensity(intensity);
    for (blend, intensity) in
        [(Blend::Subtract, 0.2), (Blend::Screen, 0.5), (Blend::Max, 0.4), (Blend::Sum, 0.2)]
    {
        scene.add(lamp(blend, intensity));
    }
    scene.add(lamp(Blend::Sum, 1.0).mask(2));
    assert_light(draw(&scene, &camera).pixel(4, 4), 0.4 + 0.6 * 0.5 - 0.2);
}

#[test]
fn the_highlight_sits_at_the_mirror_angle() {
    let (mut scene, camera) = (dark_scene(), from_the_south_west().antialias(false));
    let shiny = MeshMaterial::new(Color::BLACK).specular(0.8).shininess(256.0);
    let floor = plane(&mut scene, 400.0, shiny);
    scene.add(floor);
    let lamp = scene.add(Light::point(1e5));
    for at in [vec3(40.0, 70.0, 60.0), vec3(-20.0, 40.0, 25.0), vec3(60.0, 30.0, 45.0)] {
        scene.edit(lamp, |lamp| lamp.position = at);
        let picture = draw(&scene, &camera);
        // The line from the eye to the lamp's mirror image crosses the floor here.
        let spot = camera.eye.lerp(at.with_z(-at.z), camera.eye.z / (camera.eye.z + at.z));
        let bright = pixels(camera.size).filter(|at| picture.pixel(at.x, at.y)[0] > 215);
        let bright: Vec<_> = bright.map(|at| at.as_vec2() + 0.5).collect();
        let middle = bright.iter().sum::<Vec2>() / bright.len() as f32;
        assert!(middle.distance(camera.screen_from_world(spot)) < 0.7, "{middle}");
        assert!((f32::from(seen(&picture, &camera, spot)[0]) - level(0.8)).abs() < 4.0);
    }
}

#[test]
fn maps_give_colour_normals_and_emission() {
    let (mut scene, camera) = (dark_scene(), Camera::new(64, 64).projection(Projection::TopDown));
    let mut halves = |left: [u8; 4], right| {
        scene.add(Image::from_fn(8, 8, |x, _| if x < 4 { left } else { right }))
    };
    let image = halves([255, 255, 0, 255], [255, 128, 0, 255]);
    // The left half leans to the image's right, and the right half to its top.
    let normals = halves([204, 128, 230, 255], [128, 204, 230, 255]);
    let glow = halves([0, 0, 0, 255], [0, 0, 200, 255]);
    let material = MeshMaterial::default().image(image).normal_map(normals).emissive_map(glow);
    let floor = plane(&mut scene, 60.0, material);
    let floor = scene.add(floor);
    scene.sun = Some(Sun::new(60.0, 40.0));
    let toward = scene.daylight().sun.unwrap().shading_direction(camera.projection);
    for (rotation, mirror) in [(0.0, 1.0), (100.0, 1.0), (30.0, -1.0)] {
        scene.edit(floor, |floor| (floor.rotation, floor.scale.x) = (rotation, mirror));
        let place = |at: Vec3| {
            Quat::from_rotation_z(f32::to_radians(rotation)) * (at * vec3(mirror, 1.0, 1.0))
        };
        let picture = draw(&scene, &camera);
        let halves =
            [(-15.0, vec3(76.0, 0.0, 102.0), 1.0, 0), (15.0, vec3(0.0, 76.0, 102.0), 0.216, 200)];
        for (x, normal, green, blue) in halves {
            let (found, taken) = (
                seen(&picture, &camera, place(Vec3::X * x)),
                place(normal.normalize()).dot(toward),
            );
            assert_light([found[0]; 4], taken);
            assert_light([found[1]; 4], taken * green);
            assert!(found[2].abs_diff(blue) <= 1);
        }
    }
}

#[test]
fn bands_step_a_meshs_light_as_they_do_arts() {
    let (mut scene, camera) = (dark_scene(), Camera::new(60, 60));
    scene.pixel_art.bands = 3;
    let ball = scene.add(Mesh::sphere(18.0, 32).unwrap());
    scene.add(Model::mesh(ball));
    scene.sun = Some(Sun::new(140.0, 40.0).shadow_strength(0.0));
    let picture = draw(&scene, &camera.antialias(false));
    let levels: std::collections::BTreeSet<_> = picture.pixels().iter().map(|it| it[0]).collect();
    let is_step = |found: u8| {
        (0..4).any(|step| (level((step as f32 / 3.0).powi(2)) - f32::from(found)).abs() < 1.0)
    };
    assert!(levels.len() >= 4 && levels.iter().copied().all(is_step), "{levels:?}");
}

/// From above, the perspective camera's pixels straddle the tiles of the lamps' lists.
#[test]
fn many_lamps_and_their_shadows_light_a_floor_in_perspective_as_from_straight_above() {
    let (mut scene, mut random) = (dark_floor(), fastrand::Rng::with_seed(6));
    let mut place = || vec2(random.f32() * 160.0 - 80.0, random.f32() * 120.0 - 60.0);
    for index in 0..14 {
        let (lamp, post) = (place(), place());
        let radius = (index % 2 * 3) as f32;
        scene.add(Light::point(70.0).at(lamp.x, lamp.y).intensity(0.25).source_radius(radius));
        scene.add(Occluder::rectangle(7.0, 5.0).at(post.x, post.y).rotation(post.x * 9.0));
    }
    let flat = Camera::new(160, 120).rotation(25.0).projection(Projection::TopDown);
    let above = flat.looking(Vec3::Z * flat.focal_length(), Vec3::ZERO).antialias(false);
    let (found, expected) = (draw(&scene, &above), draw(&scene, &flat));
    let gaps = found.pixels().iter().zip(expected.pixels()).map(|(a, b)| a[0].abs_diff(b[0]));
    // Edges are smoothed across the borders of different tiles.
    let (wrong, worst) = (gaps.clone().filter(|&gap| gap > 3).count(), gaps.max());
    assert!(wrong < 40, "{wrong} pixels differ, by up to {worst:?}");
}
