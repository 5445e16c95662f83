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
