use gloaming_scene::{
    BrushedMetal, Cloth, Glitter, Grain, Light, Mirror, Sprite, Water,
    glam::{uvec2, vec2},
};

use super::*;
use crate::{crop, noise};

#[test]
fn a_mirror_ball_shows_the_sky_s_colours_in_their_places() {
    for strength in [1.0, 0.4] {
        let mut scene = dark_scene();
        add_compass_sky(&mut scene);
        add(&mut scene, Mesh::sphere(20.0, 96).unwrap(), with(Mirror { strength }), Vec3::ZERO);
        let camera = looking(96, vec3(30.0, -50.0, 20.0), Vec3::ZERO);
        let picture = draw(&scene, &camera);
        let mut checked = 0;
        for at in pixels(camera.size) {
            let (eye, way) = camera.ray(at.as_vec2() + 0.5);
            let Some(far) = meet_sphere(eye, way, Vec3::ZERO, 20.0) else { continue };
            let normal = (eye + way * far) / 20.0;
            if normal.dot(way) < -0.4 {
                let wanted = compass(way.reflect(normal)).to_linear() * strength;
                assert!(error(picture.pixel(at.x, at.y), wanted) <= 4, "at {at}");
                checked += 1;
            }
        }
        assert!(checked > 3000);
    }
}

fn still_water(refraction: f32) -> Water {
    Water { color: Color::BLACK.alpha(0.3), waves: 0.0, refraction, ..Water::default() }
}

#[test]
fn water_shifts_its_bed_across_the_joins_of_a_large_picture() {
    let mut scene = Scene::new();
    let bed = scene.add(noise(3000, 48, 1));
    scene.add(Sprite::new(bed));
    let water = Water { waves: 0.6, size: 20.0, refraction: 30.0, ..still_water(0.0) };
    add(&mut scene, square(3000.0), with(water), Vec3::Z);
    let [whole, middle] = [3000, 1800].map(|width| draw(&scene, &Camera::new(width, 48)));
    let [whole, middle] =
        [(&whole, 700), (&middle, 100)].map(|(it, left)| crop(it, uvec2(left, 0), uvec2(1600, 48)));
    assert_alike(&whole, &middle, 2);
}

#[test]
fn water_is_clearer_from_above_than_at_a_glance() {
    for refraction in [0.0, 4.0] {
        let clearness = |degrees: f32| {
            let eye = vec3(0.0, -degrees.to_radians().sin(), degrees.to_radians().cos()) * 100.0;
            let over = |bed| {
                let mut scene = Scene::new();
                add(&mut scene, square(400.0), MeshMaterial::new(bed), Vec3::NEG_Z);
                add(&mut scene, square(400.0), with(still_water(refraction)), Vec3::ZERO);
                linear(draw(&scene, &looking(9, eye, Vec3::ZERO)).pixel(4, 4)).x
            };
            over(Color::WHITE) - over(Color::BLACK)
        };
        let (above, slanting, glancing) = (clearness(1.0), clearness(60.0), clearness(84.0));
        assert!(above > slanting && slanting > glancing + 0.1, "{above}, {slanting}, {glancing}");
        // Without refraction it is blended as other translucent things are, on sRGB values.
        let passed = 0.7 * (1.0 - reflectance(1.0, 1.33));
        assert!(refraction == 0.0 || (above - passed).abs() < 0.02, "{above}");
    }
}

#[test]
fn water_reflects_the_sky_by_fresnel_s_law() {
    let mut scene = dark_scene();
    add_compass_sky(&mut scene);
    add(&mut scene, square(9000.0), MeshMaterial::default(), Vec3::NEG_Z);
    add(&mut scene, square(9000.0), with(still_water(4.0)), Vec3::ZERO);
    let camera = looking(64, vec3(0.0, -100.0, 50.0), Vec3::ZERO);
    let picture = draw(&scene, &camera);
    for row in 4..64 {
        let way = camera.ray(vec2(32.5, row as f32 + 0.5)).1;
        let wanted = compass(way.reflect(Vec3::Z)).to_linear() * reflectance(-way.z, 1.33);
        assert!(error(picture.pixel(32, row), wanted) <= 3, "in row {row}");
    }
}

#[test]
fn a_shadow_falls_through_water_onto_the_bed() {
    let mut scene = sunlit(270.0, 45.0);
    add(&mut scene, square(200.0), MeshMaterial::default(), Vec3::ZERO);
    add(&mut scene, square(200.0), with(still_water(4.0)), vec3(0.0, 0.0, 20.0));
    add(
        &mut scene,
        Mesh::cuboid(vec3(10.0, 10.0, 1.0)).unwrap(),
        MeshMaterial::default(),
        vec3(-30.0, 0.0, 40.0),
    );
    let camera = from_above(96);
    let picture = draw(&scene, &camera);
    let bed = |x| linear(shown(&picture, &camera, x, 0.0)).x;
    assert!(bed(10.0) < 0.02, "{}", bed(10.0));
    assert!(bed(-10.0) > 0.45 && bed(30.0) > 0.45, "{}, {}", bed(-10.0), bed(30.0));
}

#[test]
fn water_on_a_flat_shape_keeps_to_it_and_its_waves_drift() {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(200.0, 200.0).color(Color::hex(0xc0a070)));
    let round = |x, y| vec2(x as f32 - 31.5, y as f32 - 31.5).length() < 24.0;
    let pond =
        scene.add(Image::from_fn(64, 64, |x, y| [255, 255, 255, 255 * u8::from(round(x, y))]));
    let water = scene.add(with(Water::default()));
    scene.add(Sprite::new(pond).material(water));
    let first = draw(&scene, &Camera::new(64, 64));
    scene.time = 1.0;
    let second = draw(&scene, &Camera::new(64, 64));
    let mut changed = 0;
    for UVec2 { x, y } in pixels(UVec2::splat(64)) {
        assert_eq!(first.pixel(x, y)[0] < 0xb8, round(x, y), "at {x}, {y}");
        changed += u32::from(first.pixel(x, y) != second.pixel(x, y));
    }
    assert!((1200..1900).contains(&changed), "{changed}");
}

#[test]
fn a_cloth_s_pinned_edge_is_still_and_its_shadow_waves() {
    let mut scene = sunlit(180.0, 45.0);
    scene.sky.ambient = Some(Color::hex(0x202020));
    add(&mut scene, square(400.0), MeshMaterial::default(), Vec3::ZERO);
    let sheet = Mesh::plane(vec2(80.0, 20.0), UVec2::new(40, 4)).unwrap();
    let cloth = with(Cloth { amplitude: 8.0, ..Cloth::default() }).color(Color::hex(0xff0000));
    add(&mut scene, sheet, cloth.specular(0.0), vec3(0.0, 0.0, 40.0));
    // From above it hides nothing of its shadow, and from the south its height shows.
    let mut south_edges = |camera: Camera, is_it: fn([u8; 4]) -> bool| {
        [0.0, 0.25, 0.5, 0.75].map(|time| {
            scene.time = time;
            let picture = draw(&scene, &camera);
            [10, 86].map(|x| (0..96).rfind(|&y| is_it(picture.pixel(x, y))).unwrap())
        })
    };
    let of_cloth =
        south_edges(Camera::new(96, 96).at(0.0, 40.0), |[r, g, ..]| r > g.saturating_add(30));
    let of_shadow = south_edges(from_above(96).at(0.0, 40.0), |[r, g, ..]| r == g && g < 100);
    for edges in [of_cloth, of_shadow] {
        let swing = |end: usize| {
            edges.iter().map(|it| it[end]).max().unwrap()
                - edges.iter().map(|it| it[end]).min().unwrap()
        };
        assert!(swing(0) <= 1 && swing(1) >= 7, "{edges:?}");
    }
}

#[test]
fn a_cloth_s_normals_match_its_waves() {
    let mut scene = sunlit(270.0, 60.0);
    let sheet = Mesh::plane(vec2(96.0, 96.0), UVec2::splat(96)).unwrap();
    let cloth = add(&mut scene, sheet, with(Cloth::default()).specular(0.0), Vec3::ZERO);
    scene.edit(cloth, |cloth| cloth.shadow = false);
    let lit = draw(&scene, &from_above(96));
    // The south edge's height in each column, from how much of the column it covers.
    let edge = draw(&scene, &Camera { zoom: 8.0, ..Camera::new(768, 64).at(0.0, -48.0) });
    let height =
        |x: u32| 4.0 - (0..64).map(|y| f32::from(edge.pixel(x, y)[3])).sum::<f32>() / 255.0 / 8.0;
    for x in (8..90).step_by(4) {
        let slope = (height(x * 8 + 20) - height(x * 8 - 12)) / 4.0;
        let wanted = vec3(-slope, 0.0, 1.0).normalize().dot(vec3(-0.5, 0.0, 0.866));
        assert!((linear(lit.pixel(x, 95)).x - wanted).abs() < 0.04, "in column {x}");
    }
}

#[test]
fn brushed_metal_s_highlight_runs_across_the_grain() {
    let camera = from_above(97);
    let picture = |grain, axis, lamp: Vec3| {
        let mut scene = dark_scene();
        let metal = with(BrushedMetal { grain, axis, scratches: 0.0, ..BrushedMetal::default() });
        add(&mut scene, square(200.0), metal.color(Color::BLACK), Vec3::ZERO);
        scene.add(Light::point(9000.0).at(lamp.x, lamp.y).z(lamp.z));
        draw(&scene, &camera)
    };
    let at = |picture: &Image, x, y| linear(shown(picture, &camera, x, y)).x;
    let lines = picture(Grain::Lines, Vec3::X, vec3(0.0, 0.0, 40.0));
    // Heidrich and Seidel's term is 1 all along x = 0, and is faded by the cosine.
    assert!((at(&lines, 0.0, 30.0) / at(&lines, 0.0, 0.0) - 0.8).abs() < 0.02);
    assert!(at(&lines, 30.0, 0.0) < 0.01 && at(&lines, 0.0, 0.0) > 0.3);
    // On a disc that was turned on a lathe it is a spoke, in line with the lamp.
    let rings = picture(Grain::Rings, Vec3::Z, vec3(300.0, 0.0, 300.0));
    assert!(
        at(&rings, 30.0, 0.0) > 0.2 && at(&rings, -30.0, 0.0) > 0.2 && at(&rings, 0.0, 30.0) < 0.01
    );
}

#[test]
fn glitter_moves_with_the_eye_gathers_round_the_highlight_and_vanishes_in_shadow() {
    let mut scene = sunlit(180.0, 90.0);
    let flakes = with(Glitter { size: 2.0, spread: 0.25, ..Glitter::default() });
    add(&mut scene, square(400.0), flakes.color(Color::BLACK).specular(0.0), Vec3::ZERO);
    let sparks = |scene: &Scene, eye: Vec3| -> Vec<UVec2> {
        let camera = Camera { fov: 90.0, ..looking(192, eye, eye.with_z(0.0) + Vec3::Y) };
        let picture = draw(scene, &camera);
        let flashes =
            |at: &UVec2| seen(&picture, &camera, (at.as_vec2() - 60.0).extend(0.0))[0] > 128;
        pixels(UVec2::splat(120)).filter(flashes).collect()
    };
    let (first, moved) =
        (sparks(&scene, vec3(0.0, 0.0, 96.0)), sparks(&scene, vec3(28.0, 0.0, 96.0)));
    assert!(first.iter().filter(|at| moved.contains(at)).count() * 2 < first.len());
    let near =
        |x: f32, y: f32| first.iter().filter(|at| at.as_vec2().distance(vec2(x, y)) < 20.0).count();
    let (middle, corners) =
        (near(60.0, 60.0), [20.0, 100.0].map(|x| near(x, 20.0) + near(x, 100.0)));
    let outer = corners[0] + corners[1];
    assert!(
        outer > 0 && middle > outer,
        "{middle} by the highlight, {outer} in four times the area"
    );
    add(
        &mut scene,
        Mesh::cuboid(vec3(400.0, 400.0, 1.0)).unwrap(),
        MeshMaterial::default(),
        Vec3::Z * 150.0,
    );
    assert_eq!(sparks(&scene, vec3(0.0, 0.0, 96.0)), []);
}
