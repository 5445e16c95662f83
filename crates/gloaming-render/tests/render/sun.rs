//! The sun, held to a ray cast and to the format's formulas.

use gloaming_scene::{
    Animation, Camera, Cell, Clouds, Color, Grid, Image, Light, Occluder, Projection, Region, Roof,
    Scene, Shape, Sprite, Sun, TileLayer, Tileset, Zone,
    glam::{DVec2, DVec3, Vec2, Vec3, dvec3, ivec2, uvec2, vec2, vec3},
};

use crate::{assert_alike, assert_light, crop, dark_floor, dome, pixels, rig, shown, under};

fn sunny(sun: Sun) -> Scene {
    let mut scene = dark_floor();
    scene.sun = Some(sun);
    scene
}

fn hard(azimuth: f32, elevation: f32) -> Sun {
    Sun::new(azimuth, elevation).softness(0.0)
}

/// Whether the ray from a point both enters and leaves a box, a gable or a cylinder.
fn blocks(occluder: &Occluder, point: Vec3, sun: &Sun) -> bool {
    let [azimuth, elevation] =
        [sun.azimuth, sun.elevation].map(|angle| f64::from(angle.unwrap()).to_radians());
    let unturn = DVec2::from_angle(-f64::from(occluder.rotation).to_radians());
    let local = |vector: DVec3| unturn.rotate(vector.truncate()).extend(vector.z);
    let start = local((point - occluder.position).as_dvec3());
    let step = local(dvec3(azimuth.sin(), azimuth.cos(), elevation.tan()));
    let height = f64::from(occluder.height.unwrap());
    let underside = if occluder.position.z > 0.0 { 0.0 } else { 1e9 };
    let mut planes = vec![(DVec3::Z, height), (-DVec3::Z, underside)];
    let (mut enters, mut leaves) = (f64::NEG_INFINITY, f64::INFINITY);
    match &occluder.shape {
        Shape::Cylinder { radius } => {
            let (along, aside) = (-start.truncate().dot(step.truncate()), start.cross(step).z);
            let half = (f64::from(*radius).powi(2) - aside * aside).max(0.0).sqrt();
            (enters, leaves) = (along - half, along + half);
        }
        Shape::Box { size } | Shape::Roof(Roof { size, .. }) => {
            let half = size.as_dvec2() / 2.0;
            for sign in [1.0, -1.0] {
                planes.extend([(DVec3::X * sign, half.x), (DVec3::Y * sign, half.y)]);
                if matches!(occluder.shape, Shape::Roof(_)) {
                    planes.push((dvec3(0.0, sign * height / half.y, 1.0), height));
                }
            }
        }
        _ => unreachable!(),
    }
    for (normal, distance) in planes {
        let crossing = (distance - normal.dot(start)) / normal.dot(step);
        match normal.dot(step).is_sign_positive() {
            true => leaves = leaves.min(crossing),
            false => enters = enters.max(crossing),
        }
    }
    0.0 < enters && enters < leaves
}

fn volumes() -> [Occluder; 5] {
    [
        Occluder::rectangle(50.0, 30.0).at(-60.0, 20.0).height(30.0).rotation(25.0),
        Occluder::roof(Roof::new(60.0, 40.0), 20.0).at(-60.0, 20.0).z(30.0).rotation(25.0),
        Occluder::cylinder(14.0).at(50.0, -30.0).height(45.0),
        Occluder::roof(Roof::new(40.0, 30.0), 25.0).at(60.0, 50.0).rotation(90.0),
        Occluder::rectangle(30.0, 20.0).at(-20.0, -60.0).z(25.0).height(6.0),
    ]
}

fn with_volumes(sun: Sun) -> Scene {
    let mut scene = sunny(sun);
    for occluder in volumes() {
        scene.add(occluder);
    }
    scene
}

#[test]
fn hard_shadows_of_all_three_volumes_match_a_ray_cast() {
    let mut random = fastrand::Rng::with_seed(4);
    for (round, elevation) in
        [10.0, 10.0, 17.0, 30.0, 45.0, 45.0, 62.0, 80.0, 90.0].into_iter().enumerate()
    {
        let azimuth = if round % 3 == 1 { 90.0 * round as f32 } else { random.f32() * 360.0 };
        let sun = hard(azimuth, elevation);
        let projection = [Projection::Oblique, Projection::Isometric][round % 2];
        let camera = Camera::new(320, 240).at(random.f32(), random.f32()).projection(projection);
        let light = rig::light(&with_volumes(sun), &camera);
        let wrong = pixels(camera.size).zip(light).filter(|&(at, light)| {
            let is_dark = volumes().iter().any(|it| blocks(it, under(&camera, at, 0.0), &sun));
            is_dark != (light.x < 0.5)
        });
        let share = wrong.count() as f32 / camera.size.element_product() as f32;
        assert!(share < 0.004, "{share} is wrong at {azimuth}, {elevation}");
    }
}

#[test]
fn shadows_climb_walls_and_lie_on_raised_art() {
    for (azimuth, elevation) in [(180.0, 30.0), (140.0, 20.0), (255.0, 35.0), (90.0, 25.0)] {
        let (sun, camera) = (hard(azimuth, elevation), Camera::new(200, 60).at(0.0, 96.0));
        let wall = Sprite::rectangle(200.0, 60.0).upright().at(0.0, 66.0);
        let deck = Sprite::rectangle(200.0, 60.0).at(0.0, 84.0).z(12.0);
        for art in [wall, deck] {
            let mut scene = with_volumes(sun);
            let is_wall = art.position.z == 0.0;
            scene.add(art);
            let wrong =
                pixels(camera.size).zip(rig::light(&scene, &camera)).filter(|&(at, light)| {
                    let point = under(&camera, at, if is_wall { 59.5 - at.y as f32 } else { 12.0 });
                    volumes().iter().any(|it| blocks(it, point, &sun)) != (light.x < 0.5)
                });
            let wrong = wrong.count();
            assert!(wrong < 120, "{wrong} pixels at {azimuth}, on a wall: {is_wall}");
        }
    }
}

#[test]
fn a_solid_leaves_no_acne_on_its_own_top_or_front() {
    for azimuth in [91.0, 100.0, 137.0, 180.0, 262.0] {
        for (elevation, softness) in [(10.0, 0.0), (40.0, 2.0), (85.0, 0.0)] {
            let mut scene = sunny(Sun::new(azimuth, elevation).softness(softness));
            scene.add(Occluder::rectangle(80.0, 40.0).height(30.0));
            scene.add(Sprite::rectangle(80.0, 30.0).upright().at(0.0, -20.0));
            scene.add(Sprite::rectangle(80.0, 40.0).z(30.0));
            let light = rig::light(&scene, &Camera::new(114, 99).at(0.1, 15.2).zoom(1.5));
            let darkest = light.iter().map(|light| light.x).fold(1.0, f32::min);
            assert!(darkest > 0.99, "{darkest} at {azimuth}, {elevation}");
        }
    }
}

#[test]
fn overlapping_shadows_are_no_darker_than_one() {
    let (mut scene, camera) = (sunny(Sun::default().shadow_strength(0.5)), Camera::new(160, 160));
    for x in [-10.0, 10.0] {
        scene.add(Occluder::rectangle(40.0, 20.0).at(x, x / 4.0).height(50.0 + x));
    }
    let picture = rig::draw(&scene, &camera);
    (-25..25).for_each(|x| assert_light(shown(&picture, &camera, x as f32, 30.0), 0.5));
}

#[test]
fn a_tower_far_out_of_view_casts_in_and_any_view_is_a_crop() {
    for tower in [Occluder::cylinder(20.0).height(120.0), Occluder::rectangle(30.0, 40.0)] {
        let mut scene = sunny(Sun::new(270.0, 10.0));
        scene.add(tower.at(-480.0, 0.0));
        let camera = Camera::new(160, 120);
        let small = rig::draw(&scene, &camera);
        assert_light(shown(&small, &camera, 70.0, 0.0), 0.0);
        assert_light(shown(&small, &camera, 70.0, 40.0), 1.0);
        let large = rig::draw(&scene, &Camera::new(1100, 200));
        assert_alike(&small, &crop(&large, uvec2(470, 40), camera.size), 1);
    }
}

#[test]
fn edges_stay_put_as_the_camera_pans() {
    for (zoom, softness) in [(1.0, 0.0), (2.5, 0.0), (3.0, 2.0)] {
        let mut scene = sunny(Sun::new(200.0, 30.0).softness(softness));
        scene.add(Occluder::cylinder(6.0).at(-4.0, -8.0).height(8.0));
        // The middle of the shadow's darkness, in the world.
        let middles = (0..10).map(|step| {
            let pan = step as f32 * 0.1 / zoom;
            let camera = Camera::new(128, 128).zoom(zoom).at(pan, pan * 0.7);
            let dark = pixels(camera.size).zip(rig::light(&scene, &camera));
            let sum: Vec3 =
                dark.map(|(at, it)| under(&camera, at, 0.0).with_z(1.0) * (1.0 - it.x)).sum();
            sum.truncate() / sum.z
        });
        let middles: Vec<Vec2> = middles.collect();
        let strays = middles.iter().map(|it| it.distance(middles[0]) * zoom).fold(0.0, f32::max);
        assert!(strays < 0.05, "{strays} pixels at zoom {zoom}");
    }
}

#[test]
fn far_from_home_the_picture_is_the_same() {
    let [home, far] = [0.0, 1e6].map(|far| {
        let mut scene = Scene::new();
        scene.sun = Some(Sun::new(130.0, 25.0).intensity(0.8));
        scene.add(Sprite::rectangle(400.0, 400.0).at(far, far));
        scene.add(Sprite::rectangle(10.0, 30.0).upright().shadow(true).at(far + 20.0, far));
        for mut occluder in volumes() {
            occluder.position += vec3(far, far, 0.0);
            scene.add(occluder);
        }
        rig::draw(&scene, &Camera::new(240, 160).at(far, far))
    });
    assert_alike(&home, &far, 1);
}

#[test]
fn pictures_agree_with_queries() {
    for (softness, projection) in [(0.0, Projection::Side), (8.0, Projection::TopDown)] {
        let mut scene = sunny(Sun::new(120.0, 35.0).softness(softness).shadow_strength(0.8));
        scene.sky.clouds = Some(Clouds::default().size(90.0));
        scene.time = 12.0;
        scene.add(Occluder::rectangle(40.0, 30.0).at(30.0, -10.0).height(40.0));
        scene.add(
            Occluder::rectangle(4.0, 30.0).at(40.0, 40.0).height(30.0).color(Color::hex(0xff8040)),
        );
        scene.add(
            Occluder::rectangle(30.0, 30.0).at(-20.0, -40.0).self_shadow(true).penetration(8.0),
        );
        let cave = [vec2(-90.0, 20.0), vec2(-30.0, 20.0), vec2(-30.0, 70.0), vec2(-90.0, 70.0)];
        scene.add(Zone::new(cave, Color::hex(0x203040)).softness(6.0));
        scene.add(Light::point(60.0).at(-60.0, 40.0));
        let camera = Camera::new(160, 120).projection(projection);
        let (light, world) = (rig::light(&scene, &camera), scene.world().under(projection));
        let wrong = pixels(camera.size).zip(light).filter(|&(at, light)| {
            !world.light_at(under(&camera, at, 0.0)).abs_diff_eq(light, 0.15)
        });
        let wrong = wrong.count();
        assert!(wrong < 400, "{wrong} pixels under {projection:?}");
    }
}

#[test]
fn a_front_loses_the_sun_over_fifteen_degrees() {
    for (sun, light) in [
        (Sun::new(90.0, 30.0), 1.0),
        (Sun::new(74.9, 30.0), 0.0),
        (Sun::new(285.1, 60.0), 0.0),
        (Sun::new(0.0, 30.0).shading_azimuth(200.0), 1.0),
    ] {
        let (mut scene, camera) = (sunny(sun), Camera::new(32, 32));
        scene.add(Sprite::rectangle(20.0, 10.0).upright());
        let picture = rig::draw(&scene, &camera);
        assert_light(shown(&picture, &camera, 0.0, 5.0), light);
        assert_light(shown(&picture, &camera, 0.0, -5.0), 1.0);
    }
}

#[test]
fn a_normal_map_follows_the_sun() {
    let (mut scene, camera) = (sunny(Sun::new(270.0, 30.0).intensity(0.4)), Camera::new(32, 32));
    let map = scene.add(dome(32));
    scene.add(Sprite::rectangle(32.0, 32.0).normal_map(map));
    let picture = rig::draw(&scene, &camera);
    for x in [-8.5, 8.5] {
        let normal = vec3(x / 16.0, 0.0, (1.0 - (x / 16.0).powi(2)).sqrt());
        let light = 0.4 * (1.0 + (normal - Vec3::Z).dot(vec3(-0.866, 0.0, 0.5)));
        assert_light(shown(&picture, &camera, x, 0.5), light);
    }
}

#[test]
fn an_attached_occluder_never_shades_its_sprite() {
    let (mut scene, camera) = (sunny(Sun::default()), Camera::new(100, 100));
    let rug = scene.add(Sprite::rectangle(60.0, 40.0));
    scene.add(Occluder::rectangle(20.0, 10.0).height(40.0).attach(rug));
    let picture = rig::draw(&scene, &camera);
    assert_light(shown(&picture, &camera, 0.0, 15.0), 1.0);
    assert_light(shown(&picture, &camera, 0.0, 25.0), 0.0);
}

#[test]
fn a_silhouette_is_cast_only_when_asked_and_follows_the_animation() {
    let (mut scene, camera) = (sunny(hard(90.0, 45.0)), Camera::new(100, 100));
    // The first frame is its lower half, and the second its upper.
    let sheet = scene
        .add(Image::from_fn(20, 40, |x, y| [255, 255, 255, 255 * u8::from((x < 10) == (y >= 20))]));
    let frames = Animation::strip(Region::new(0, 0, 10, 40), 2, 1.0);
    let figure = scene.add(Sprite::new(sheet).upright().animation(frames));
    assert_light(shown(&rig::draw(&scene, &camera), &camera, -10.0, -2.0), 1.0);
    scene.edit(figure, |figure| figure.shadow = true);
    for (time, near, far) in [(0.0, 0.0, 1.0), (1.0, 1.0, 0.0)] {
        scene.time = time;
        let picture = rig::draw(&scene, &camera);
        assert_light(shown(&picture, &camera, -10.0, -2.0), near);
        assert_light(shown(&picture, &camera, -30.0, -2.0), far);
        for z in [3.0, 15.0, 35.0] {
            (-4..5)
                .for_each(|x| assert_light(shown(&picture, &camera, x as f32 - 0.5, z + 3.0), 1.0));
        }
    }
}

#[test]
fn a_tall_tile_casts_from_out_of_view() {
    let (mut scene, camera) = (sunny(hard(180.0, 10.0)), Camera::new(64, 64).at(8.0, 200.0));
    let image = scene.add(Image::from_fn(16, 64, |_, _| [255; 4]));
    let tileset = scene.add(Tileset::sheet(image, uvec2(16, 64), uvec2(1, 1)));
    let mut layer = TileLayer::new(tileset, Grid::orthogonal(16.0, 16.0)).shadow(true);
    layer.set(ivec2(0, 0), Cell::new(0));
    scene.add(layer);
    let picture = rig::draw(&scene, &camera);
    assert_light(shown(&picture, &camera, 8.0, 200.0), 0.0);
    assert_light(shown(&picture, &camera, 20.0, 200.0), 1.0);
}
