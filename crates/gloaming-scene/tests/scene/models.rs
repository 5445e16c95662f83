//! Prefabs' poses, and the index of models.

use gloaming_scene::{
    Bounds, Bounds3, Clip, Handle, Interpolation, Light, Mesh, MeshData, Model, Node, Parent,
    Playback, Prefab, Primitive, Property, Scene, Skin, Track, Transform,
    glam::{Affine3A, Quat, Vec3, Vec4, vec2, vec3},
};

fn cube(scene: &mut Scene, side: f32) -> Handle<Mesh> {
    scene.add(Mesh::cuboid(Vec3::splat(side)).unwrap())
}

fn over(scene: &Scene, ground: Bounds) -> Vec<Handle<Model>> {
    let mut found = Vec::new();
    scene.world().models_over(ground, |placed| found.push(placed.handle));
    found.sort();
    found
}

/// An arm along x whose elbow, 10 from the shoulder, bends to the north in a second.
pub fn arm(scene: &mut Scene) -> Handle<Prefab> {
    let positions = vec![Vec3::ZERO, vec3(20.0, 0.0, 0.0), vec3(10.0, 0.0, 1.0)];
    let (joints, weights) = (vec![[0; 4], [1, 0, 0, 0], [0; 4]], vec![Vec4::X; 3]);
    let mesh = scene
        .add(Mesh::new(MeshData { positions, joints, weights, ..MeshData::default() }).unwrap());
    let primitives = vec![Primitive { mesh, material: None }];
    let transform = Transform { translation: Vec3::X * 10.0, ..Transform::default() };
    let nodes = vec![
        Node { primitives, skin: Some(0), ..Node::default() },
        Node { name: "elbow".into(), parent: Some(0), transform, ..Node::default() },
    ];
    let binds = vec![(0, Affine3A::IDENTITY), (1, Affine3A::from_translation(Vec3::X * -10.0))];
    let bend = Track {
        node: 1,
        property: Property::Rotation,
        interpolation: Interpolation::Linear,
        times: vec![0.0, 1.0],
        values: [0.0, 90_f32].map(|it| Quat::from_rotation_z(it.to_radians()).to_array()).concat(),
    };
    let clips = vec![Clip { name: "bend".into(), tracks: vec![bend] }];
    scene.add(Prefab::new(nodes, vec![Skin { joints: binds }], clips).unwrap())
}

#[test]
fn a_skin_bends_within_its_bounds_and_carries_what_is_on_its_joint() {
    let mut scene = Scene::new();
    let arm = arm(&mut scene);
    let model = scene.add(Model::prefab(arm).at(100.0, 0.0).scale(2.0).animation(Playback::new(0)));
    let torch = scene.add(Light::point(9.0).at(10.0, 0.0).parent(Parent::Node(model, 1)));
    for time in [0.0, 0.25, 0.9, 7.5, -0.25] {
        scene.time = time;
        let angle = (time.rem_euclid(1.0) as f32 * 90.0).to_radians();
        let wanted = vec3(120.0 + 20.0 * angle.cos(), 20.0 * angle.sin(), 0.0);
        let (world, mut hands) = (scene.world(), Vec::new());
        let placed = world.model(model).unwrap();
        world.parts(placed, |it| {
            hands.push((it.world_from_mesh * it.joints[1]).transform_point3(Vec3::X * 20.0))
        });
        assert!(hands.len() == 1 && hands[0].abs_diff_eq(wanted, 1e-3), "{hands:?} at {time}");
        assert_eq!(placed.bounds.union(Bounds3::of(hands)), placed.bounds);
        assert!(world.lamp(torch).unwrap().light.position.abs_diff_eq(wanted, 1e-3));
    }
}

#[test]
fn keys_are_held_joined_or_curved() {
    let x_at = |interpolation, xs: &[f32], playback: Playback, time| {
        let values = xs.iter().flat_map(|&x| [x, 0.0, 0.0]).collect();
        let (property, times) = (Property::Translation, vec![1.0, 3.0]);
        let tracks = vec![Track { node: 0, property, interpolation, times, values }];
        let prefab =
            Prefab::new(vec![Node::default()], vec![], vec![Clip { name: "".into(), tracks }]);
        prefab.unwrap().pose(Some(&playback), time).nodes[0].translation.x
    };
    let (plain, once) = (Playback::new(0), Playback::new(0).looping(false));
    assert_eq!(x_at(Interpolation::Step, &[4.0, 8.0], plain, 2.9), 4.0);
    assert_eq!(x_at(Interpolation::Linear, &[4.0, 8.0], plain, 0.5), 4.0);
    assert_eq!(x_at(Interpolation::Linear, &[4.0, 8.0], plain, 4.5), 5.0);
    assert_eq!(x_at(Interpolation::Linear, &[4.0, 8.0], once, 4.5), 8.0);
    assert_eq!(x_at(Interpolation::Linear, &[4.0, 8.0], once.speed(-1.0).start(2.0), 2.5), 7.0);
    // A Hermite curve gives a cubic back exactly: here t³, whose rate is 3t².
    assert_eq!(x_at(Interpolation::Cubic, &[0.0, 1.0, 3.0, 27.0, 27.0, 0.0], plain, 1.5), 3.375);
}

#[test]
fn parts_that_do_not_fit_are_refused() {
    let orphan = vec![Node { parent: Some(0), ..Node::default() }];
    assert_eq!(Prefab::new(orphan, vec![], vec![]).unwrap_err().key, "parent");
    let skins = vec![Skin { joints: vec![(1, Affine3A::IDENTITY)] }];
    assert_eq!(Prefab::new(vec![Node::default()], skins, vec![]).unwrap_err().key, "joints");
}

#[test]
fn the_index_finds_what_a_search_of_all_does() {
    let (mut scene, mut dice) = (Scene::new(), fastrand::Rng::with_seed(3));
    let mesh = cube(&mut scene, 10.0);
    let mut place = || vec2(dice.f32(), dice.f32()) * 2000.0;
    let models: Vec<_> = (0..500)
        .map(|_| scene.add(Model { position: place().extend(0.0), ..Model::mesh(mesh) }))
        .collect();
    for (round, &model) in models.iter().take(30).enumerate() {
        match round % 3 {
            0 => drop(scene.remove(model)),
            1 => scene.edit(model, |it| it.visible = false),
            _ => scene.edit(model, |it| it.position = place().extend(0.0)),
        }
        let area = Bounds::around(place(), 600.0);
        let is_over =
            |it: &Model| it.visible && Bounds::around(it.position.truncate(), 5.0).touches(area);
        let wanted: Vec<_> = scene.iter().filter(|it| is_over(it.1)).map(|it| it.0).collect();
        assert_eq!(over(&scene, area), wanted);
    }
}

#[test]
fn models_follow_a_mesh_that_is_replaced_or_removed() {
    let mut scene = Scene::new();
    let mesh = cube(&mut scene, 10.0);
    let node = Node { primitives: vec![Primitive { mesh, material: None }], ..Node::default() };
    let prefab = scene.add(Prefab::new(vec![node], vec![], vec![]).unwrap());
    let both = [scene.add(Model::mesh(mesh)), scene.add(Model::prefab(prefab))];
    let aside = Bounds::around(vec2(40.0, 0.0), 1.0);
    assert_eq!(over(&scene, aside), []);
    scene.edit(mesh, |mesh| *mesh = Mesh::sphere(50.0, 8).unwrap());
    assert_eq!(over(&scene, aside), both);
    scene.remove(mesh);
    assert_eq!(over(&scene, Bounds::EVERYWHERE), []);
}

#[test]
fn pitch_raises_the_east_and_roll_the_north() {
    let turn = |model: Model, way| model.orientation() * way;
    assert!(turn(Model::group().pitch(90.0), Vec3::X).abs_diff_eq(Vec3::Z, 1e-6));
    assert!(turn(Model::group().roll(90.0), Vec3::Y).abs_diff_eq(Vec3::Z, 1e-6));
    let mut copy = Model::group();
    copy.orient(Model::group().rotation(30.0).pitch(20.0).roll(-70.0).orientation());
    assert!(vec3(copy.rotation, copy.pitch, copy.roll).abs_diff_eq(vec3(30.0, 20.0, -70.0), 1e-3));
}

#[test]
fn a_place_on_the_ground_keeps_the_height_and_a_point_sets_it() {
    let raised = Model::group().z(7.0);
    assert_eq!(raised.clone().position(vec2(1.0, 2.0)).position, vec3(1.0, 2.0, 7.0));
    assert_eq!(raised.position(vec3(1.0, 2.0, 3.0)).position, vec3(1.0, 2.0, 3.0));
}
