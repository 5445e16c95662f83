//! What is over particles, and over what stands.

use crate::*;

const RED: Color = Color::srgb(1.0, 0.0, 0.0);

/// Opaque blue particles over the middle of the view.
fn fog(rig: &mut Rig) {
    rig.insert_resource(Sky::default().ambient(Color::WHITE));
    let blue = Emitter::default().color([Color::srgb(0.0, 0.0, 1.0)]).size([140.0]).speed(0.0);
    rig.spawn((blue.look(gs::ParticleLook::Disc).softness(0.0).elevation(1.0), at(0.0, 0.0, 2.0)));
}

#[test]
fn art_whose_z_is_above_every_emitters_is_over_their_particles() {
    test(|rig| {
        let camera = rig.camera(());
        fog(rig);
        let world = rig.world_mut();
        let mesh = Mesh2d(world.add_asset(Rectangle::new(10.0, 10.0)));
        let paint = MeshMaterial2d(world.add_asset::<ColorMaterial>(RED));
        let sprite = Sprite::from_color(RED, vec2(10.0, 10.0));
        let columns = [(-20, 1.0), (0, 2.0), (20, 3.0)];
        for (x, z) in columns.map(|(x, z)| (x as f32, z)) {
            rig.spawn((sprite.clone(), at(x, -20.0, z)));
            rig.spawn((mesh.clone(), paint.clone(), at(x, 0.0, z)));
            rig.spawn((sprite.clone(), SpriteLighting::default(), at(x, 20.0, z)));
        }
        for msaa in [Msaa::Off, Msaa::Sample4] {
            rig.entity(camera).insert(msaa);
            let picture = rig.draw();
            for y in [-20, 0, 20] {
                let (blue, red) = ([0, 0, 255, 255], [255, 0, 0, 255]);
                assert_eq!(columns.map(|it| shown(&picture, it.0, y)), [blue, blue, red], "{y}");
            }
        }
    });
}

#[test]
fn sprites_that_are_moved_are_as_if_they_had_been_spawned_there() {
    test(|rig| {
        let (mut random, image) = (fastrand::Rng::with_seed(3), rig.image(&noise(30, 40, 1)));
        let mut place =
            move || at(random.i32(-20..20) as f32, random.i32(-20..20) as f32, random.f32());
        let spawn = |rig: &mut Rig, places: &[Transform]| -> Vec<_> {
            rig.camera(());
            rig.spawn((Light::point(200.0), at(0.0, -60.0, 0.0)));
            let stances = [Stance::Flat, Stance::Upright].into_iter().cycle();
            let all = places.iter().zip(stances).map(|(&place, stance)| {
                let lighting = SpriteLighting::default().stance(stance).foot(3.0);
                (Sprite::from_image(image.clone()), lighting, place)
            });
            all.map(|bundle| rig.spawn(bundle)).collect()
        };
        let mut entities = spawn(rig, &[(); 6].map(|()| place()));
        for _ in 0..6 {
            rig.draw();
            let places = [(); 6].map(|()| place());
            entities.iter().zip(places).for_each(|(&it, place)| _ = rig.entity(it).insert(place));
            let moved = rig.next().unwrap();
            rig.reset();
            entities = spawn(rig, &places);
            assert_alike(&moved, &rig.draw());
        }
    });
}

#[test]
fn art_that_is_over_all_of_bevys_looks_as_it_does_when_it_is_cut_out() {
    test(|rig| {
        let camera = rig.camera(());
        lamp_and_post(rig, &mut gs::Scene::new());
        let [floor, art] = [noise(150, 110, 1), blob(30, 40, 2)].map(|image| rig.image(&image));
        rig.spawn((Sprite::from_image(floor), at(0.0, 0.0, -1.0)));
        let mut random = fastrand::Rng::with_seed(1);
        for stance in [Stance::Flat, Stance::Upright].repeat(6) {
            let color = Color::WHITE.with_alpha(random.choice([0.3, 0.7, 1.0]).unwrap());
            let place = at(random.i32(-50..50) as f32, random.i32(-30..30) as f32, random.f32());
            let sprite = Sprite { color, ..Sprite::from_image(art.clone()) };
            rig.spawn((sprite, SpriteLighting::default().stance(stance), place));
        }
        for quality in [Quality::Full, Quality::Half] {
            rig.entity(camera).insert(Lighting { quality, ..default() });
            let over = rig.draw();
            let pane = rig.spawn((Sprite::from_color(Color::NONE, Vec2::ONE), at(0.0, 0.0, 9.0)));
            assert_alike(&rig.draw(), &over);
            rig.entity(pane).despawn();
        }
    });
}

#[test]
fn art_that_is_over_all_of_bevys_has_the_librarys_edges_whatever_the_samples() {
    test(|rig| {
        rig.camera(Msaa::Sample4);
        let mut scene = dark_floor();
        lamp_and_post(rig, &mut scene);
        let turned = at(0.3, 0.4, 0.0).with_rotation(Quat::from_rotation_z(17f32.to_radians()));
        rig.spawn((Sprite::from_color(RED, vec2(40.0, 40.0)), SpriteLighting::default(), turned));
        let square = gs::Sprite::rectangle(40.0, 40.0).color(gs::Color::hex(0xff0000));
        scene.add(square.rotation(17.0).at(0.3, 0.4));
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
    });
}

#[test]
fn a_sprite_that_slides_past_bevys_art_or_out_of_the_cameras_depth_is_hidden_at_once() {
    test(|rig| {
        rig.camera(());
        rig.insert_resource(Sky::default().ambient(Color::WHITE));
        let square = |color| Sprite::from_color(color, vec2(10.0, 10.0));
        rig.spawn((square(RED), at(0.0, 0.0, 5.0)));
        rig.spawn((square(RED), SpriteLighting::upright(), at(40.0, 0.0, 6.0)));
        let mover = rig.spawn((square(Color::BLACK), SpriteLighting::upright()));
        rig.draw();
        let red = [255, 0, 0, 255];
        for (z, expected) in [(7.0, BLACK), (4.0, red), (5.0, BLACK), (2000.0, red), (9.0, BLACK)] {
            rig.entity(mover).insert(at(0.0, 0.0, z));
            assert_eq!(shown(&rig.next().unwrap(), 0, 0), expected, "{z}");
        }
    });
}
