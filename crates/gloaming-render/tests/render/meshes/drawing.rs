//! What is drawn where, and at what cost.

use gloaming_render::{Antialiasing, Target, wgpu::TextureFormat};
use gloaming_scene::{
    AlphaMode, AmbientOcclusion, Bloom, Light, MeshData, Morph, Node, Prefab, Primitive, Skin,
    Sorting, Sun, Transform,
    glam::{Affine3A, vec4},
};

use super::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

#[test]
fn meshes_cover_the_pixels_whose_rays_hit_them_under_every_camera() {
    use Projection::*;
    let (mut scene, mut blocks) = (Scene::new(), Block::scatter(1));
    blocks.push(Block::new(vec3(0.0, -5.0, 4.0), vec3(90.0, 50.0, 9.0)));
    for (index, block) in (1..).zip(&mut blocks) {
        block.color = Color::from_bytes([index * 50, 250 - index * 40, index % 2 * 200, 255]);
        let mut model = block.model(&mut scene);
        model.scale.x *= if index % 2 == 0 { -1.0 } else { 1.0 };
        scene.add(model);
    }
    let flat = Camera::new(160, 120).at(3.0, 10.0).rotation(15.0).background(Color::BLACK);
    let cameras = [Oblique, TopDown, Side, Isometric].map(|it| flat.projection(it));
    let perspective = from_the_south_west().rotation(15.0).zoom(1.2).background(Color::BLACK);
    for camera in cameras.into_iter().chain([perspective, perspective.antialias(false)]) {
        let color = |at| first_hit(&blocks, camera.ray(at)).map_or(Color::BLACK, |hit| hit.color);
        assert_picture(&draw(&scene, &camera), 1.0, 0.6, |at| color(at).to_linear());
    }
}

#[test]
fn an_edge_is_as_opaque_as_its_pixel_is_covered() {
    let mut scene = Scene::new();
    Block::new(Vec3::ZERO, vec3(21.0, 20.0, 5.0)).add(&mut scene);
    let camera = Camera::new(40, 40).projection(Projection::TopDown);
    let row = |camera| [8, 9, 10].map(|x| draw(&scene, &camera).pixel(x, 20)[3] / 2);
    assert!(matches!(row(camera), [0, 63 | 64, 127]));
    assert!(matches!(row(camera.antialias(false)), [0, 0 | 127, 127]));
}

#[test]
fn both_kinds_of_antialiasing_bring_slanted_edges_nearer_to_their_cover() {
    let (mut scene, mut headless) = (Scene::new(), headless());
    let block = Block { rotation: 11.0, ..Block::new(Vec3::ZERO, vec3(90.0, 70.0, 1.0)) };
    block.add(&mut scene);
    let camera = from_the_south_west();
    let cover = |pixel: UVec2| {
        let samples =
            pixels(UVec2::splat(6)).map(|at| pixel.as_vec2() + (at.as_vec2() + 0.5) / 6.0);
        samples.filter(|&at| block.hit(camera.ray(at)).is_some()).count() as f32 / 36.0
    };
    let exact: Vec<_> = pixels(camera.size).map(cover).collect();
    let [none, filtered, sampled] =
        [None, Some(Antialiasing::Filter), Some(Antialiasing::Multisample)].map(|kind| {
            headless.renderer.antialiasing = kind;
            let picture = headless.render(&scene, &camera.antialias(kind.is_some())).unwrap();
            let errors = picture.pixels().iter().zip(&exact);
            errors.map(|(pixel, exact)| (f32::from(pixel[3]) / 255.0 - exact).powi(2)).sum::<f32>()
        });
    headless.renderer.antialiasing = None;
    assert!(filtered < none / 2.0 && sampled < none / 4.0, "{none} {filtered} {sampled}");
}

#[test]
fn meshes_and_art_hide_each_other_by_depth() {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(400.0, 400.0));
    let post = |x: f32, y: f32| {
        Sprite::rectangle(10.0, 60.0).upright().at(x, y).color(Color::hex(0x00ff00))
    };
    scene.add(post(-30.0, -20.0));
    scene.add(post(-15.0, 0.0));
    scene.add(post(0.0, 20.0));
    scene.add(post(15.0, -20.0).color(Color::hex(0x0000ff).alpha(0.5)));
    scene.add(post(30.0, 20.0).color(Color::hex(0x0000ff).alpha(0.5)));
    let red = |position, size| Block { color: Color::hex(0xff0000), ..Block::new(position, size) };
    red(Vec3::ZERO, vec3(80.0, 20.0, 20.0)).add(&mut scene);
    red(vec3(0.0, -45.0, -12.0), vec3(80.0, 10.0, 14.0)).add(&mut scene);
    let oblique = Camera::new(160, 160);
    for camera in [oblique, oblique.looking(vec3(0.0, -2000.0, 2000.0), Vec3::ZERO).fov(3.0)] {
        let picture = draw(&scene, &camera);
        let at = |x, y, z| seen(&picture, &camera, vec3(x, y, z));
        assert_eq!(
            [at(-30.0, -10.0, 10.0), at(0.0, 5.0, 20.0), at(0.0, 20.0, 30.0)],
            [GREEN, RED, GREEN]
        );
        // One post stands in the box, and comes out of its top.
        assert_eq!([at(-15.0, -3.0, 20.0), at(-15.0, 3.0, 20.0)], [RED, GREEN]);
        assert!(matches!(at(15.0, -10.0, 10.0), [127 | 128, 0, 127 | 128, 255]));
        assert_eq!(at(30.0, 5.0, 20.0), RED);
        // The ground hides what is sunk in it.
        assert_eq!([at(0.0, -45.0, 2.0), at(0.0, -50.0, -6.0)], [RED, [255; 4]]);
    }
    scene.add(Sprite::rectangle(8.0, 8.0).color(Color::hex(0x0000ff)).sorting(Sorting::Overhead));
    assert_eq!(shown(&draw(&scene, &oblique), &oblique, 0.0, 0.0), BLUE);
}

#[test]
fn translucent_meshes_blend_from_the_furthest_and_are_hidden_by_the_rest() {
    let mut scene = Scene::new();
    let glass = scene.add(MeshMaterial::new(Color::WHITE.alpha(0.5)).alpha(AlphaMode::Blend));
    for (z, color) in [(30.0, 0xff0000), (-10.0, 0xffffff), (10.0, 0x00ff00)] {
        let model = Block::new(Vec3::Z * z, vec3(40.0, 40.0, 2.0)).model(&mut scene);
        scene.add(model.material(glass).color(Color::hex(color)));
    }
    scene.add(Sprite::rectangle(100.0, 100.0).color(Color::BLACK));
    Block { color: Color::hex(0x0000ff), ..Block::new(Vec3::X * 10.0, vec3(8.0, 8.0, 20.0)) }
        .add(&mut scene);
    let flat = Camera::new(60, 60).projection(Projection::TopDown);
    for camera in [flat, flat.looking(Vec3::Z * 400.0, Vec3::ZERO).fov(9.0)] {
        let picture = draw(&scene, &camera);
        assert!(matches!(seen(&picture, &camera, Vec3::X * -10.0), [127 | 128, 63 | 64, 0, 255]));
        assert!(matches!(seen(&picture, &camera, Vec3::X * 10.0), [127 | 128, 0, 127 | 128, 255]));
    }
}

#[test]
fn ten_thousand_copies_take_a_handful_of_draws_and_the_unseen_cost_nothing() {
    let mut headless = crate::rig::fresh();
    let (mut scene, camera) = (Scene::new(), Camera::new(220, 220));
    scene.sun = Some(Sun::new(120.0, 50.0));
    scene.add(Sprite::rectangle(400.0, 400.0));
    let mut stats = |scene: &Scene| {
        headless.render(scene, &camera).unwrap();
        headless.renderer.stats()
    };
    let cube = scene.add(Mesh::cuboid(Vec3::ONE).unwrap());
    let unused = scene.add(MeshMaterial::default().specular(1.0).alpha(AlphaMode::Mask));
    scene.add(Model::mesh(cube).material(unused).at(5000.0, 0.0));
    assert_eq!(stats(&scene).mesh_pipelines, 0);

    for at in pixels(uvec2(100, 100)).map(|at| at.as_vec2() * 2.0 - 100.0) {
        scene.add(
            Model::mesh(cube).at(at.x, at.y).rotation(at.x).color(Color::hex(at.y.to_bits() >> 8)),
        );
    }
    let first = stats(&scene);
    // One for the sun's map, and one for the picture.
    assert_eq!((first.meshes, first.mesh_draws, first.mesh_pipelines), (10_000, 2, 2));
    stats(&scene);
    assert_eq!(stats(&scene).resources_created, 0);
}

#[test]
fn only_the_chunks_in_view_of_a_large_mesh_are_needed() {
    let mut scene = Scene::new();
    let mesh = scene.add(Mesh::plane(Vec2::splat(900.0), uvec2(90, 90)).unwrap());
    scene.add(Model::mesh(mesh).rotation(30.0));
    for at in [vec2(0.0, 0.0), vec2(-210.0, 170.0), vec2(250.0, 100.0)] {
        let picture = draw(&scene, &Camera::new(120, 120).at(at.x, at.y));
        assert!(picture.pixels().iter().all(|&pixel| pixel == [255; 4]));
    }
}

#[test]
fn joints_and_morphs_move_vertices_as_their_formulas_do() {
    let mut data = Mesh::cylinder(10.0, 40.0, 12).unwrap().data().clone();
    let plain = data.clone();
    let bend = Transform {
        rotation: Quat::from_rotation_y(0.6),
        translation: Vec3::Z * 20.0,
        scale: Vec3::ONE,
    };
    let share = |at: Vec3| 0.2 + at.z / 60.0;
    let swell = |at: Vec3| at.with_z(0.0) * at.z / 40.0;
    data.joints = vec![[0, 1, 0, 0]; data.positions.len()];
    data.weights =
        data.positions.iter().map(|&at| vec4(1.0 - share(at), share(at), 0.0, 0.0)).collect();
    let morph = |offset: &dyn Fn(Vec3) -> Vec3| Morph {
        positions: plain.positions.iter().map(|&at| offset(at)).collect(),
        normals: Vec::new(),
    };
    data.morphs = vec![morph(&|_| Vec3::X * 99.0), morph(&swell), morph(&|_| Vec3::NEG_X * 20.0)];
    data.colors = data.positions.iter().map(|at| (*at / 40.0).abs().extend(1.0)).collect();

    let moved = Affine3A::from_rotation_translation(bend.rotation, bend.translation)
        * Affine3A::from_translation(Vec3::Z * -20.0);
    let place = |&at: &Vec3| {
        let morphed = at + swell(at) * 0.5 + Vec3::NEG_X * 5.0;
        morphed.lerp(moved.transform_point3(morphed), share(at))
    };
    let positions = plain.positions.iter().map(place).collect();
    let baked = MeshData { positions, colors: data.colors.clone(), ..plain };
    let (mut expected, mut scene) = (Scene::new(), Scene::new());
    let baked = expected.add(Mesh::new(baked).unwrap());
    expected.add(Model::mesh(baked));

    let primitives = vec![Primitive { mesh: scene.add(Mesh::new(data).unwrap()), material: None }];
    let body = Node { primitives, skin: Some(0), weights: vec![0.0, 0.5, 0.25], ..Node::default() };
    let nodes = vec![body, Node { transform: bend, ..Node::default() }];
    let joints = vec![(0, Affine3A::IDENTITY), (1, Affine3A::from_translation(Vec3::Z * -20.0))];
    let prefab = scene.add(Prefab::new(nodes, vec![Skin { joints }], Vec::new()).unwrap());
    scene.add(Model::prefab(prefab));
    let camera = from_the_south_west().zoom(1.5);
    let (found, expected) = (draw(&scene, &camera), draw(&expected, &camera));
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..4).any(|part| a[part].abs_diff(b[part]) > 1);
    assert!(expected.pixels().iter().filter(|pixel| pixel[3] == 255).count() > 500);
    assert!(found.pixels().iter().zip(expected.pixels()).filter(differs).count() < 4);
}

#[test]
fn a_distant_chequer_is_half_as_bright_as_white() {
    let mut scene = Scene::new();
    let square = |x: u32, y: u32| if (x + y).is_multiple_of(2) { [255; 4] } else { [0, 0, 0, 255] };
    // Wider than the lowest tier's textures.
    let image = scene.add(Image::from_fn(2560, 64, square));
    let model = plane(&mut scene, 40.0, MeshMaterial::default().image(image));
    scene.add(model);
    let (camera, half) = (from_the_south_west(), level(0.5) as u8);
    let picture = draw(&scene, &camera);
    for at in [-12.0, -3.0, 5.0, 14.0] {
        assert!(seen(&picture, &camera, vec3(at, -at, 0.0))[0].abs_diff(half) <= 2);
    }
}

#[test]
fn edges_are_smoothed_across_the_joins_of_a_large_picture() {
    let mut scene = Scene::new();
    for north in [-30.0, 0.0, 30.0] {
        Block::new(vec3(0.0, north, 0.0), vec3(300.0, 9.0, 5.0)).add(&mut scene);
    }
    let [cut, whole] = [2176, 2048].map(|width| {
        let camera = Camera { size: uvec2(width, 120), ..from_the_south_west() };
        let picture = draw(&scene, &camera.background(Color::BLACK));
        crop(&picture, uvec2(width / 2 - 12, 0), uvec2(24, 120))
    });
    assert_alike(&cut, &whole, 2);
}

#[test]
fn a_large_picture_has_no_seams_and_a_far_one_loses_nothing() {
    let scene = |at: Vec3| {
        let mut scene = Scene::new();
        for block in Block::scatter(2) {
            Block { position: block.position.round() + at, ..block }.add(&mut scene);
        }
        scene
    };
    let wide =
        Camera { size: uvec2(2400, 24), ..from_the_south_west() }.fov(0.3).background(Color::BLACK);
    let wide = wide.looking(wide.eye, Vec3::Z * 25.0);
    let blocks =
        Block::scatter(2).into_iter().map(|it| Block { position: it.position.round(), ..it });
    let blocks: Vec<_> = blocks.collect();
    let hit = |at| Vec3::splat(f32::from(first_hit(&blocks, wide.ray(at)).is_some()));
    assert_picture(&draw(&scene(Vec3::ZERO), &wide), 1.0, 0.6, hit);

    let (near, far) = (from_the_south_west(), vec3(1e6, -1e6, 0.0));
    let there = draw(&scene(far), &near.looking(near.eye + far, far));
    assert_alike(&there, &draw(&scene(Vec3::ZERO), &near), 0);
}

#[test]
fn meshes_are_drawn_over_a_hosts_picture_and_shade_it() {
    let mut scene = dark_scene();
    scene.sun = Some(Sun::new(90.0, 45.0));
    Block { color: Color::hex(0xff0000), ..Block::new(Vec3::ZERO, Vec3::splat(24.0)) }
        .add(&mut scene);
    for camera in [Camera::new(160, 120), from_the_south_west()] {
        let view = upload(&Image::from_fn(160, 120, |_, _| GREEN), TextureFormat::Rgba8Unorm);
        record(|renderer, encoder| renderer.overlay(&scene, &camera, encoder, Target::new(&view)))
            .unwrap();
        let (picture, top) = (read(&view), level(0.5f32.sqrt()).round() as u8);
        let at = |x, z| seen(&picture, &camera, vec3(x, -6.0, z));
        assert_eq!([at(40.0, 0.0), at(-26.0, 0.0)], [GREEN, [0, 0, 0, 255]]);
        assert!(at(0.0, 24.0)[0].abs_diff(top) <= 1 && at(0.0, 24.0)[1] == 0);
        let map = light(&scene, &camera);
        let at = camera.screen_from_world(Vec3::Z * 24.0).as_uvec2();
        assert!(map[(at.y * 160 + at.x) as usize].abs_diff_eq(Vec3::splat(0.5f32.sqrt()), 0.01));
    }
}

#[test]
fn post_effects_take_in_meshes() {
    let (mut scene, camera) = (dark_scene(), from_the_south_west().background(Color::BLACK));
    let model = plane(&mut scene, 30.0, MeshMaterial::default());
    let model = scene.add(model);
    let lamp = scene.add(Light::point(1e4).z(100.0).intensity(3.0));
    scene.post.exposure = 0.25;
    let middle = seen(&draw(&scene, &camera), &camera, Vec3::ZERO);
    assert!((f32::from(middle[0]) - level(0.75)).abs() < 2.0, "{middle:?}");

    scene.remove(lamp);
    let glowing = scene.add(MeshMaterial::default().emissive(Color::hex(0x00c000)));
    scene.edit(model, |model| model.material = Some(glowing));
    (scene.post.exposure, scene.post.bloom) = (1.0, Some(Bloom::default()));
    let beside = seen(&draw(&scene, &camera), &camera, Vec3::X * 19.0);
    assert!(beside[1] > 20 && beside[0] == 0, "{beside:?}");

    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(400.0, 400.0));
    Block::new(Vec3::ZERO, Vec3::splat(40.0)).add(&mut scene);
    scene.post.ambient_occlusion = Some(AmbientOcclusion::default());
    for camera in [Camera::new(160, 120), camera] {
        let picture = draw(&scene, &camera);
        let [foot, open] = [-21.0, -52.0].map(|y| seen(&picture, &camera, Vec3::Y * y)[0]);
        assert!(foot < 245 && open > 252, "{foot} at its foot, and {open} in the open");
    }
}
