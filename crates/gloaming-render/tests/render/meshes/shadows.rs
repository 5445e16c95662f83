//! The shadows that meshes cast, on art and on each other.

use gloaming_scene::{AlphaMode, Filter, Light, Side, Sun};

use super::*;

/// A white floor of art, with blocks on it.
fn yard(blocks: &[Block]) -> Scene {
    let mut scene = dark_floor();
    for block in blocks {
        block.add(&mut scene);
    }
    scene
}

/// The place that a ray meets, and its normal unless it is the floor.
fn surface(blocks: &[Block], ray: (Vec3, Vec3)) -> (Vec3, Option<Vec3>) {
    let hit = first_hit(blocks, ray);
    let at = ray.0 + ray.1 * hit.as_ref().map_or(-ray.0.z / ray.1.z, |hit| hit.distance);
    (at, hit.map(|hit| hit.normal))
}

fn is_blocked(blocks: &[Block], at: Vec3, toward: Vec3, distance: f32) -> bool {
    let mut hits = blocks.iter().filter_map(|block| block.hit((at + Vec3::Z * 0.01, toward)));
    hits.any(|hit| (0.02..distance).contains(&hit.distance))
}

/// What a pixel shows of one light. `light` gives a place its direction, distance and brightness.
fn ray_cast(blocks: &[Block], ray: (Vec3, Vec3), light: impl Fn(Vec3) -> (Vec3, f32, f32)) -> Vec3 {
    let (at, normal) = surface(blocks, ray);
    let (toward, distance, brightness) = light(at);
    let taken = normal.map_or(1.0, |normal| normal.dot(toward).max(0.0));
    Vec3::splat(if is_blocked(blocks, at, toward, distance) { 0.0 } else { taken * brightness })
}

#[test]
fn sun_shadows_are_those_of_a_ray_cast() {
    for (seed, azimuth, elevation) in [(3, 120.0, 25.0), (4, 310.0, 55.0)] {
        let blocks = Block::scatter(seed);
        let mut scene = yard(&blocks);
        scene.sun = Some(Sun::new(azimuth, elevation).softness(0.0));
        let toward = scene.daylight().sun.unwrap().shading_direction(Projection::Oblique);
        // The last sees far enough to need several maps.
        let low = Camera::new(320, 100).looking(vec3(-20.0, -130.0, 70.0), Vec3::ZERO).fov(50.0);
        for camera in [Camera::new(160, 140), from_the_south_west(), low] {
            let expected = |at| ray_cast(&blocks, camera.ray(at), |_| (toward, 1e4, 1.0));
            assert_picture(&draw(&scene, &camera), 4.0, 2.0, expected);
        }
    }
}

#[test]
fn from_the_side_meshes_block_the_sun_at_every_height() {
    let mut blocks = Block::scatter(3);
    // This one is out of view.
    blocks.push(Block::new(vec3(300.0, 300.0, 90.0), Vec3::splat(14.0)));
    let flat: Vec<_> =
        blocks.iter().map(|it| Block { position: it.position.with_z(-1.0), ..*it }).collect();
    let (mut scene, camera) = (yard(&blocks), Camera::new(160, 140).projection(Projection::Side));
    for (azimuth, elevation, softness) in [(90.0, 45.0, 2.0), (270.0, 20.0, 0.0)] {
        scene.sun = Some(Sun::new(azimuth, elevation).softness(softness));
        let toward = scene.daylight().sun.unwrap().shading_direction(Projection::Side);
        let picture = draw(&scene, &camera);
        assert_picture(&picture, 4.0, 2.0, |screen| {
            let (at, normal) = surface(&blocks, camera.ray(screen));
            let taken = normal.map_or(1.0, |_| FRAC_PI_4.cos());
            Vec3::splat(if is_blocked(&flat, at.with_z(0.0), toward, 1e4) { 0.0 } else { taken })
        });
    }
}

#[test]
fn a_point_lamps_shadows_are_those_of_a_ray_cast() {
    let blocks = Block::scatter(5);
    let mut scene = yard(&blocks);
    let lamp = scene.add(Light::point(400.0));
    // Among them, on the very ground, and far enough off for one face to hold them all.
    for from in [vec3(2.0, -3.0, 28.0), vec3(-3.0, 4.0, 0.0), vec3(90.0, -60.0, 130.0)] {
        scene.edit(lamp, |lamp| lamp.position = from);
        let light = |at: Vec3| {
            ((from - at).normalize(), from.distance(at), falloff(from.distance(at), 400.0))
        };
        for camera in [Camera::new(160, 140), from_the_south_west()] {
            assert_picture(&draw(&scene, &camera), 4.0, 2.5, |at| {
                ray_cast(&blocks, camera.ray(at), light)
            });
        }
    }
}

#[test]
fn a_chain_lamps_shadows_are_those_of_ray_casts_from_its_nodes() {
    let blocks = Block::scatter(5);
    let mut scene = yard(&blocks);
    // Nodes are 12 apart, and those at its ends have no mesh in their way.
    let ends = [-120.0, 120.0].map(|x| vec2(x, 2.0));
    let lamp = scene.add(Light::chain(400.0, ends, Side::Both));
    for z in [28.0, 70.0] {
        scene.edit(lamp, |lamp| lamp.position.z = z);
        let light = |at: Vec3, normal: Option<Vec3>| {
            let x = at.x.clamp(-120.0, 120.0);
            let (to, before) = (vec3(x, 2.0, z) - at, (x / 12.0).floor());
            let [one, other] = [before, before + 1.0].map(|node| {
                let (toward, distance) = (vec3(node * 12.0, 2.0, z) - at).normalize_and_length();
                f32::from(!is_blocked(&blocks, at, toward, distance))
            });
            let taken = normal.map_or(1.0, |it| it.dot(to.normalize()).max(0.0));
            (one + (other - one) * (x / 12.0 - before)) * taken * falloff(to.length(), 400.0)
        };
        for camera in [Camera::new(260, 140), from_the_south_west().fov(30.0)] {
            let picture = draw(&scene, &camera);
            assert_picture(&picture, 4.0, 2.5, |screen| {
                let (at, normal) = surface(&blocks, camera.ray(screen));
                Vec3::splat(light(at, normal))
            });
        }
    }
}

#[test]
fn a_shadow_follows_its_mesh_at_once_and_a_lamp_shines_out_of_one() {
    let (mut scene, camera) = (dark_floor(), Camera::new(160, 120).projection(Projection::TopDown));
    scene.add(Light::point(1e4).z(10.0));
    Block::new(Vec3::ZERO, Vec3::splat(20.0)).add(&mut scene);
    let post = Block::new(Vec3::X * 30.0, vec3(10.0, 10.0, 30.0)).add(&mut scene);
    let sides = |scene: &Scene| {
        let picture = draw(scene, &camera);
        [-60.0, 60.0].map(|x| shown(&picture, &camera, x, 0.0)[0] / 250)
    };
    assert_eq!([sides(&scene), sides(&scene)], [[1, 0]; 2]);
    scene.edit(post, |post| post.position.x = -30.0);
    assert_eq!(sides(&scene), [0, 1]);
    scene.edit(post, |post| post.shadow = false);
    assert_eq!(sides(&scene), [1, 1]);
    scene.edit(post, |post| post.shadow = true);
    assert_eq!(sides(&scene), [0, 1]);
    scene.remove(post);
    assert_eq!(sides(&scene), [1, 1]);
}

#[test]
fn a_cut_outs_shadow_has_the_same_holes() {
    let (mut scene, camera) = (dark_floor(), Camera::new(160, 120).projection(Projection::TopDown));
    let image = scene.add(Image::from_fn(2, 2, |x, y| [255, 0, 0, if x == y { 255 } else { 0 }]));
    let mask = MeshMaterial::default().image(image).alpha(AlphaMode::Mask).filter(Filter::Nearest);
    let sheet = plane(&mut scene, 40.0, mask);
    scene.add(sheet.at(40.0, 0.0).z(70.0));
    let quarters = |scene: &Scene, x: f32| {
        let picture = draw(scene, &camera);
        [(-10.0, 10.0), (10.0, 10.0), (-10.0, -10.0), (10.0, -10.0)]
            .map(|(right, y)| shown(&picture, &camera, x + right, y)[1] / 240)
    };
    scene.sun = Some(Sun::new(90.0, 45.0));
    assert_eq!([quarters(&scene, 40.0), quarters(&scene, -30.0)], [[0, 1, 1, 0]; 2]);
    scene.sun = None;
    scene.add(Light::point(1e5).at(1040.0, 0.0).z(1070.0));
    assert_eq!(quarters(&scene, -30.0), [0, 1, 1, 0]);
}

#[test]
fn under_a_cone_shadows_are_soft_and_do_not_bleed() {
    let camera = Camera::new(400, 40).looking(Vec3::Z * 30.0, Vec3::ZERO).fov(19.0);
    let mut scene = dark_floor();
    let lamp = scene.add(Light::cone(2000.0, 0.0, 90.0).tilt(90.0).z(300.0));
    // The edge of the wide slab's shadow is at x = 0, and the high one's is well inside that.
    Block::new(vec3(-50.0, 0.0, 60.0), vec3(100.0, 100.0, 4.0)).add(&mut scene);
    Block::new(vec3(-18.0, 0.0, 180.0), vec3(12.0, 20.0, 4.0)).add(&mut scene);
    let row = |scene: &Scene| {
        let picture = draw(scene, &camera);
        (0..400).map(|x| Color::from_bytes(picture.pixel(x, 20)).to_linear().x).collect::<Vec<_>>()
    };
    let width = |row: &[f32]| row.iter().filter(|light| (0.1..0.85).contains(*light)).count();
    let (hard, full) = (row(&scene), falloff(300.0, 2000.0));
    assert!(hard[..150].iter().all(|&light| light < 0.002), "{hard:?}");
    assert!(hard[250..].iter().all(|&light| (light - full).abs() < 0.02));
    assert!(hard[150..250].windows(2).all(|pair| pair[1] > pair[0] - 0.01));
    assert!(((hard[199] + hard[200]) / full - 1.0).abs() < 0.25 && width(&hard) >= 6, "{hard:?}");
    scene.edit(lamp, |lamp| lamp.source_radius = 12.0);
    assert!(width(&row(&scene)) > width(&hard) * 3 / 2);
}

#[test]
fn a_round_mesh_does_not_speckle_itself() {
    let (mut scene, camera) =
        (dark_scene(), from_the_south_west().zoom(2.5).background(Color::BLACK));
    let ball = scene.add(Mesh::sphere(25.0, 96).unwrap());
    scene.add(Model::mesh(ball));
    let from = vec3(150.0, -120.0, 90.0);
    let check = |scene: &Scene, toward: &dyn Fn(Vec3) -> Vec3| {
        assert_picture(&draw(scene, &camera), 2.0, 4.0, |screen| {
            let (eye, along) = camera.ray(screen);
            let nearest = eye - along * eye.dot(along);
            let at = nearest - along * (625.0 - nearest.length_squared()).sqrt();
            Vec3::splat((at / 25.0).dot(toward(at)).max(0.0))
        });
    };
    for kind in [Light::point(1e4), Light::cone(1e4, 140.0, 60.0)] {
        let lamp = scene.add(Light { position: from, ..kind });
        check(&scene, &|at| (from - at).normalize());
        scene.remove(lamp);
    }
    scene.sun = Some(Sun::new(130.0, 30.0));
    let toward = scene.daylight().sun.unwrap().shading_direction(Projection::Oblique);
    check(&scene, &|_| toward);
}

#[test]
fn a_ramp_and_a_deck_over_a_pit_cast_though_they_touch_the_ground() {
    let (mut scene, camera) = (dark_scene(), Camera::new(160, 120).projection(Projection::TopDown));
    scene.sun = Some(Sun::new(180.0, 45.0));
    let pit = plane(&mut scene, 400.0, MeshMaterial::default());
    let sheet = plane(&mut scene, 30.0, MeshMaterial::default());
    scene.add(pit.z(-20.0));
    scene.add(sheet.clone().at(-40.0, 0.0));
    scene.add(sheet.at(40.0, 0.0).roll(20.0));
    let picture = draw(&scene, &camera);
    let row = [-40.0, 0.0, 40.0].map(|x| shown(&picture, &camera, x, 25.0)[0] / 200);
    assert_eq!(row, [0, 1, 0]);
}
