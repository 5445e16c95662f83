//! Meshes in the way of light and sight.

use fastrand::Rng;
use gloaming_scene::{
    AlphaMode, Color, CutOut, HeightField, Image, Light, Mesh, MeshData, MeshMaterial, Model,
    Morph, Node, Occluder, Playback, Prefab, Primitive, Projection, Scene, Sun, Viewer, Water,
    glam::{UVec2, Vec2, Vec3, vec2, vec3},
};

use crate::{areas::agrees, assert_near, dark_scene, even_lamp, ground, models::arm, random};

fn cuboid(scene: &mut Scene, size: Vec3) -> Model {
    Model::mesh(scene.add(Mesh::cuboid(size).unwrap()))
}

/// A sheet of 20 by 20 that stands on the origin and faces south.
fn screen(scene: &mut Scene) -> Model {
    Model::mesh(scene.add(Mesh::plane(Vec2::splat(20.0), UVec2::ONE).unwrap())).roll(90.0).z(10.0)
}

fn hills(scene: &mut Scene) {
    let height = |at: Vec2| 12.0 * ((at.x / 17.0).sin() + (at.y / 23.0).cos());
    let field = HeightField::from_fn(Vec2::splat(240.0), UVec2::splat(48), height).unwrap();
    let mesh = scene.add(Mesh::height_field(&field));
    scene.add(Model::mesh(mesh));
}

#[test]
fn boxes_block_as_occluders_of_their_size_do() {
    let (mut shaded, mut unlike) = (0, 0);
    for seed in 0..40 {
        let (mut rng, mut scenes) = (Rng::with_seed(seed), [dark_scene(), dark_scene()]);
        for _ in 0..6 {
            let size = vec3(rng.f32(), rng.f32(), rng.f32()) * 50.0 + 1.0;
            let (position, rotation) = (random::point(&mut rng), rng.f32() * 360.0);
            // Each is stretched from a cube, and some are mirrored.
            let scale = size * vec3(if rng.bool() { 1.0 } else { -1.0 }, 1.0, 1.0);
            let cube = cuboid(&mut scenes[0], Vec3::ONE);
            scenes[0].add(Model { scale, ..cube }.position(position).rotation(rotation));
            let occluder = Occluder::rectangle(size.x, size.y).height(size.z);
            scenes[1].add(occluder.position(position).rotation(rotation));
        }
        let radius = if seed % 4 == 0 { 3.0 } else { 0.0 };
        let lamp = even_lamp(900.0).position(random::point(&mut rng)).source_radius(radius);
        // An occluder that stands on the ground has no underside for a soft lamp to look beneath.
        let lamp = lamp.clone().z(lamp.position.z + radius);
        let sun = Sun::new(rng.f32() * 360.0, 10.0 + rng.f32() * 70.0).softness(0.0).intensity(2.0);
        for scene in &mut scenes {
            scene.add(lamp.clone());
            scene.sun = Some(sun);
        }
        let [meshes, occluders] = scenes.each_ref().map(Scene::world);
        for _ in 0..300 {
            let (point, eye) = (random::point(&mut rng), random::point(&mut rng));
            let expected = occluders.light_at(point);
            shaded += usize::from(expected.x < 2.5);
            let is_alike = meshes.light_at(point).abs_diff_eq(expected, 0.02)
                && meshes.line_of_sight(eye, point) == occluders.line_of_sight(eye, point);
            unlike += usize::from(!is_alike);
        }
    }
    // The two allow for rounding differently, within a hundredth of a unit of a face.
    assert!(shaded > 2000 && unlike <= 6, "{unlike} of 12000 differ, and {shaded} are shaded");
}

#[test]
fn a_ball_hides_the_lines_that_pass_within_its_radius() {
    let (mut scene, mut rng, far) = (Scene::new(), Rng::with_seed(1), vec3(3e4, -2e4, 0.0));
    let ball = scene.add(Mesh::sphere(1.0, 96).unwrap());
    let center = vec3(5.0, -8.0, 25.0);
    scene.add(Model::mesh(ball).scale(30.0).pitch(33.0).position(far + center));
    let (world, mut hidden) = (scene.world(), 0);
    for _ in 0..3000 {
        let [from, to] = [(); 2].map(|()| random::point(&mut rng));
        let share = ((center - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        let depths = [from, from.lerp(to, share), to].map(|at| 30.0 - at.distance(center));
        if depths.iter().all(|depth| depth.abs() > 0.1) {
            let passes_through = depths.map(|depth| depth > 0.0) == [false, true, false];
            assert_eq!(world.line_of_sight(far + from, far + to), !passes_through, "{from} {to}");
            hidden += usize::from(passes_through);
        }
    }
    assert!(hidden > 300);
}

#[test]
fn a_hill_hides_what_a_walk_along_the_line_finds_under_ground() {
    let (mut scene, mut rng) = (Scene::new(), Rng::with_seed(2));
    hills(&mut scene);
    let (world, mut counts) = (scene.world(), [0; 2]);
    let above = |at: Vec3| at.z - world.ground(at.x, at.y).unwrap();
    for _ in 0..600 {
        let [from, to] = [15.0, 0.0].map(|up| {
            let at = random::point(&mut rng);
            at + Vec3::Z * (up - above(at))
        });
        let steps = (0..2000).map(|step| step as f32 / 2000.0);
        // The line ends on the ground, so its height counts for more as it nears there.
        let least = steps.map(|t| above(from.lerp(to, t)) / (1.0 - t)).fold(f32::MAX, f32::min);
        if least.abs() > 1.0 {
            assert_eq!(world.line_of_sight(from, to), least > 0.0, "{from} {to}");
            counts[usize::from(least > 0.0)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn only_what_shades_the_picture_blocks() {
    let blocks = |dress: &dyn Fn(&mut Scene, Model) -> Model| {
        let mut scene = Scene::new();
        let model = screen(&mut scene);
        let model = dress(&mut scene, model);
        scene.add(model);
        let sees = |y: f32| scene.world().line_of_sight(vec3(2.0, y, 5.0), vec3(2.0, -y, 5.0));
        assert_eq!(sees(9.0), sees(-9.0));
        !sees(9.0)
    };
    let made_of = |material: MeshMaterial| {
        blocks(&|scene, model| model.material(scene.add(material.clone())))
    };
    assert!(blocks(&|_, model| model));
    assert!(blocks(&|_, model| Model { scale: vec3(1.0, 1.0, 0.0), ..model }));
    assert!(!blocks(&|_, model| model.shadow(false)));
    assert!(!blocks(&|_, model| model.visible(false)));
    assert!(!blocks(&|_, model| model.mask(2)));
    assert!(made_of(MeshMaterial::new(Color::TRANSPARENT)));
    assert!(!made_of(MeshMaterial::new(Color::TRANSPARENT).alpha(AlphaMode::Mask)));
    assert!(!made_of(MeshMaterial::default().alpha(AlphaMode::Blend)));
    assert!(!made_of(MeshMaterial::default().effect(Water::default())));
}

#[test]
fn light_passes_through_the_holes_of_a_cut_out() {
    for is_mask in [false, true] {
        let mut scene = Scene::new();
        // Its top left quarter is solid.
        let image = scene.add(Image::from_fn(2, 2, |x, y| [if x + y == 0 { 255 } else { 0 }; 4]));
        let material = match is_mask {
            true => MeshMaterial::default().effect(CutOut { mask: Some(image), threshold: 0.5 }),
            false => MeshMaterial::default().image(image).alpha(AlphaMode::Mask),
        };
        let material = scene.add(material.uv_scale(vec2(2.0, 1.0)));
        let model = screen(&mut scene).material(material);
        scene.add(model);
        let row = |z: f32| {
            [-7.5, -2.5, 2.5, 7.5]
                .map(|x| scene.world().line_of_sight(vec3(x, -9.0, z), vec3(x, 9.0, z)))
        };
        assert_eq!([row(15.0), row(5.0)], [[false, true, false, true], [true; 4]]);
    }
}

#[test]
fn a_skin_blocks_where_it_is_at_the_time() {
    let mut scene = Scene::new();
    let arm = arm(&mut scene);
    scene.add(Model::prefab(arm).animation(Playback::new(0).looping(false)));
    // Its one triangle's tip swings from (20, 0) to (10, 10).
    for (time, expected) in [(0.0, [false, true]), (1.0, [true, false])] {
        scene.time = time;
        let world = scene.world();
        let along = world.line_of_sight(vec3(15.0, -5.0, 0.2), vec3(15.0, 5.0, 0.2));
        let down = world.line_of_sight(vec3(8.0, 5.0, 9.0), vec3(8.0, 5.0, -9.0));
        assert_eq!([along, down], expected);
    }
}

#[test]
fn a_morph_blocks_and_is_bounded_at_any_weight() {
    for weight in [-2.0, 0.5, 3.0] {
        let mut scene = Scene::new();
        let positions = vec![vec3(-5.0, 0.0, 0.0), vec3(5.0, 0.0, 0.0), vec3(0.0, 0.0, 9.0)];
        let morphs = vec![Morph { positions: vec![Vec3::X * 40.0; 3], normals: Vec::new() }];
        let mesh =
            scene.add(Mesh::new(MeshData { positions, morphs, ..Default::default() }).unwrap());
        let primitives = vec![Primitive { mesh, material: None }];
        let node = Node { primitives, weights: vec![weight], ..Node::default() };
        let prefab = scene.add(Prefab::new(vec![node], vec![], vec![]).unwrap());
        let model = scene.add(Model::prefab(prefab));
        let (world, x) = (scene.world(), 40.0 * weight);
        let bounds = world.model(model).unwrap().bounds;
        assert!(bounds.min.x <= x - 5.0 && bounds.max.x >= x + 5.0, "{bounds:?} at {weight}");
        let sees = |x: f32| world.line_of_sight(vec3(x, -9.0, 2.0), vec3(x, 9.0, 2.0));
        assert!(sees(0.0) && !sees(x));
    }
}

#[test]
fn a_body_hides_neither_itself_nor_its_own_view() {
    let mut scene = dark_scene();
    scene.add(even_lamp(500.0).at(0.0, -100.0).z(10.0));
    let [guard, thief] = [-60.0, 0.0].map(|y| scene.add(Model::group().at(0.0, y)));
    for (body, y) in [(guard, 5.0), (thief, -5.0)] {
        let shield = screen(&mut scene).at(0.0, y).parent(body);
        scene.add(shield);
    }
    let (eyes, chest) = (Viewer::new(500.0).at(0.0, -60.0).z(9.0), Vec3::Z * 9.0);
    let world = scene.world();
    assert!(!world.sees(&eyes.body(guard), chest) && !world.sees_on(&eyes, thief, chest));
    assert!(world.sees_on(&eyes.body(guard), thief, chest));
    assert_eq!(world.light_on(thief), Some(Vec3::ZERO));
    drop(world);
    scene.remove(guard);
    assert_near(scene.world().light_at(Vec3::ZERO), Vec3::ZERO);
    assert_eq!([thief, guard].map(|it| scene.world().light_on(it)), [Some(Vec3::ONE), None]);
}

#[test]
fn a_mesh_hides_some_nodes_of_a_chain_lamp() {
    let mut scene = dark_scene();
    let wall = cuboid(&mut scene, vec3(100.0, 2.0, 40.0)).at(-50.0, 45.0).z(-1.0);
    scene.add(wall);
    // The wall ends between its two nodes.
    let tube = Light::chain(1e5, [-6.0, 6.0].map(|x| Vec2::X * x), Default::default());
    scene.add(tube.at(0.0, 50.0));
    for (x, light) in [(-9.0, 0.0), (-3.0, 0.25), (3.0, 0.75), (9.0, 1.0)] {
        assert_near(scene.world().light_at(ground(x, 0.0)), Vec3::splat(light));
    }
}

#[test]
fn from_the_side_a_ball_shades_the_band_behind_it_and_not_itself() {
    let (mut scene, mut rng, mut shaded) = (dark_scene(), Rng::with_seed(1), 0);
    scene.sun = Some(Sun::new(90.0, 30.0));
    let (ball, toward) = (scene.add(Mesh::sphere(1.0, 96).unwrap()), gloaming_scene::turn(30.0));
    let ball = scene.add(Model::mesh(ball).pitch(33.0).z(70.0));
    for (center, radius) in [(vec2(5.0, -8.0), 30.0), (vec2(3e4, 0.0), 30.0), (Vec2::ZERO, -45.0)] {
        scene.edit(ball, |it| (it.position, it.scale) = (center.extend(70.0), Vec3::splat(radius)));
        let (world, radius) = (scene.world().under(Projection::Side), radius.abs());
        for point in (0..1000).map(|_| random::point(&mut rng)) {
            let at = point.truncate();
            let gaps = [at.length() - radius, radius - toward.perp_dot(at).abs()];
            if gaps.iter().all(|gap| gap.abs() > 0.1) {
                let is_dark = gaps[0] > 0.0 && gaps[1] > 0.0 && at.dot(toward) < 0.0;
                let light = world.light_at(point + center.extend(0.0));
                assert_near(light, Vec3::splat(f32::from(!is_dark)));
                shaded += usize::from(is_dark);
            }
        }
    }
    assert!(shaded > 300);
}

#[test]
fn from_the_side_sheets_and_skins_block_the_sun_as_they_are_now() {
    let mut scene = dark_scene();
    scene.sun = Some(Sun::new(180.0, 90.0));
    let is_lit = |scene: &Scene, x: f32| {
        scene.world().under(Projection::Side).light_at(ground(x, -50.0)) != Vec3::ZERO
    };
    let edge_on = screen(&mut scene);
    let sheet = scene.add(edge_on);
    assert_eq!([-11.0, -9.0, 9.0, 11.0].map(|x| is_lit(&scene, x)), [true, false, false, true]);
    assert_eq!(scene.world().under(Projection::Side).light_on(sheet), Some(Vec3::ONE));
    let glass = scene.add(MeshMaterial::default().alpha(AlphaMode::Blend));
    scene.edit(sheet, |sheet| sheet.material = Some(glass));
    assert!(is_lit(&scene, 0.0));

    let arm = arm(&mut scene);
    scene.add(Model::prefab(arm).animation(Playback::new(0).looping(false)));
    for (time, expected) in [(0.0, [false, false]), (1.0, [false, true])] {
        scene.time = time;
        assert_eq!([5.0, 15.0].map(|x| is_lit(&scene, x)), expected);
    }
}

#[test]
fn areas_are_what_is_seen_among_meshes() {
    let mut counts = [0; 2];
    for seed in 0..36 {
        let (mut scene, mut rng) = (Scene::new(), Rng::with_seed(seed));
        let ball = Model::mesh(scene.add(Mesh::sphere(15.0, 24).unwrap()));
        let models = [ball, cuboid(&mut scene, vec3(40.0, 25.0, 30.0)), screen(&mut scene)];
        let mut eyes = random::point(&mut rng);
        for model in models.iter().cycle().take(9) {
            let scale = vec3(if rng.bool() { 1.0 } else { -1.0 }, 1.0, 1.0);
            let placed = model.clone().position(random::point(&mut rng));
            scene.add(Model { scale, ..placed }.rotation(rng.f32() * 360.0));
        }
        if seed % 6 == 0 {
            hills(&mut scene);
            eyes.z = 26.0;
        } else if seed % 6 == 1 {
            // The eyes are inside this ball.
            scene.add(models[0].clone().position(eyes + 3.0));
        }
        let viewer = Viewer::new(150.0).position(eyes);
        let z = if seed % 4 == 3 { eyes.z } else { random::point(&mut rng).z };
        let world = scene.world();
        let area = world.visible_area(&viewer, z);
        for point in (0..300).map(|_| random::point(&mut rng).with_z(z)) {
            let seen = world.sees(&viewer, point);
            assert!(agrees(&area, point, seen), "seed {seed}: {eyes} sees {point}: {seen}");
            counts[usize::from(seen)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
}
