use gloaming_rapier::{Mirror, rapier2d::prelude::*};
use gloaming_scene::{Light, Occluder, Sprite, glam::Vec2};

use crate::{Game, SCALE, metres};

#[test]
fn changes_to_a_collider_show_on_the_next_frame() {
    let mut game = Game::new();
    let (body, collider) =
        game.physics.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(1.0));
    let mut after = |change: &dyn Fn(&mut PhysicsWorld), expected: [bool; 2]| {
        change(&mut game.physics);
        game.frame();
        assert_eq!([game.is_solid(0.0, 0.0), game.is_solid(2.5, 0.0)], expected);
    };
    after(&|_| {}, [true, false]);
    after(
        &|world| world.colliders[collider].shape_mut().as_ball_mut().unwrap().radius = 3.0,
        [true, true],
    );
    after(
        &|world| world.colliders[collider].set_shape(SharedShape::cuboid(1.0, 1.0)),
        [true, false],
    );
    after(&|world| world.colliders[collider].set_sensor(true), [false, false]);
    after(&|world| world.colliders[collider].set_sensor(false), [true, false]);
    after(&|world| world.colliders[collider].set_enabled(false), [false, false]);
    after(&|world| world.colliders[collider].set_enabled(true), [true, false]);
    after(&|world| world.bodies[body].set_enabled(false), [false, false]);
    after(&|world| world.bodies[body].set_enabled(true), [true, false]);
    after(&|world| world.bodies[body].set_translation(Vector::X * 2.0, true), [false, true]);
    after(&|world| world.bodies[body].set_body_type(RigidBodyType::Fixed, true), [false, true]);
    after(
        &|world| world.colliders[collider].set_translation_wrt_parent(Vector::X * -2.0),
        [true, false],
    );
    // The new collider takes the old one's place in the set.
    let replace = |world: &mut PhysicsWorld| {
        world.remove_body(body);
        world.insert_collider(ColliderBuilder::ball(1.0).translation(Vector::X * 2.0), None);
    };
    after(&replace, [false, true]);
    assert_eq!((game.scene.count::<Occluder>(), game.scene.count::<Sprite>()), (1, 0));
    game.mirror.clear(&mut game.scene);
    assert_eq!(game.scene.count::<Occluder>(), 0);
}

#[test]
fn groups_are_masks_and_the_template_and_hook_dress_occluders() {
    let mut game = Game::new();
    game.mirror = Mirror::with(SCALE, Occluder::cylinder(1.0).height(20.0).mask(0b0111));
    let groups = |bits| InteractionGroups::all().with_memberships(Group::from_bits_retain(bits));
    let ball = ColliderBuilder::ball(1.0).collision_groups(groups(0b1010)).user_data(5);
    let (body, collider) = game.physics.insert(RigidBodyBuilder::dynamic(), ball);
    let sprite = game.scene.add(Sprite::default().upright().scale(Vec2::splat(2.0)));
    game.mirror.bind(&mut game.scene, body, sprite);
    for (bits, mask) in [(0b1010, 0b0011), (0b0001, 0b0001)] {
        game.physics.colliders[collider].set_collision_groups(groups(bits));
        let PhysicsWorld { bodies, colliders, .. } = &game.physics;
        game.mirror.sync_with(&mut game.scene, bodies, colliders, |_, collider, occluder| {
            occluder.position.z = collider.user_data as f32;
        });
        let world = game.scene.world();
        let solid = world.solid(game.mirror.occluders(collider).next().unwrap()).unwrap();
        assert_eq!((solid.mask, solid.bottom, solid.top), (mask, 5.0, 25.0));
    }
}

#[test]
fn a_lamp_rides_on_a_body_shines_through_it_and_goes_with_it() {
    let mut game = Game::new();
    let cart =
        RigidBodyBuilder::dynamic().linvel(Vector::X * 60.0).rotation(std::f32::consts::FRAC_PI_2);
    let (body, _) = game.physics.insert(cart, ColliderBuilder::cuboid(0.5, 0.5));
    let carrier = game.mirror.carrier(&mut game.scene, body);
    let lamp = game.scene.add(Light::cone(300.0, 0.0, 40.0).at(-SCALE, 0.0).attach(carrier));
    game.frame();
    let reaches = |game: &Game, x| game.scene.world().reaches(lamp, metres(x, 1.0));
    assert!(reaches(&game, 1.0) && !reaches(&game, 2.0));

    let sprite = game.scene.add(Sprite::rectangle(64.0, 64.0));
    game.mirror.bind(&mut game.scene, body, sprite);
    game.frame();
    assert!(reaches(&game, 2.0) && game.scene.count::<Sprite>() == 1);
    game.scene.edit(lamp, |lamp| lamp.ignore_carrier = false);
    assert!(!reaches(&game, 2.0));

    game.scene.remove(sprite);
    game.frame();
    assert!(game.is_solid(3.0, 0.0));
    let carrier = game.mirror.carrier(&mut game.scene, body);
    game.scene.add(Light::point(9.0).attach(carrier));
    game.physics.remove_body(body);
    game.frame();
    assert_eq!(
        [game.scene.count::<Light>(), game.scene.count::<Sprite>(), game.scene.count::<Occluder>()],
        [0; 3]
    );
}

#[test]
fn still_and_sleeping_bodies_touch_nothing() {
    let mut game = Game::new();
    game.physics.gravity = Vector::Y * -9.8;
    game.physics.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(9.0, 0.5));
    let (body, _) = game.physics.insert(
        RigidBodyBuilder::dynamic().translation(Vector::Y * 2.0),
        ColliderBuilder::cuboid(0.5, 0.5),
    );
    (0..400).for_each(|_| game.frame());
    assert!(
        game.physics.bodies[body].is_sleeping()
            && game.is_solid(0.0, 1.0)
            && !game.is_solid(0.0, 2.0)
    );
    let revisions = |game: &Game| {
        (game.scene.kind_revision::<Occluder>(), game.scene.kind_revision::<Sprite>())
    };
    let before = revisions(&game);
    game.frame();
    assert_eq!(revisions(&game), before);
}

#[test]
fn a_collider_that_is_skipped_blocks_nothing_until_it_is_included() {
    let mut game = Game::new();
    let [wall, _] = [0.0, 5.0].map(|x| {
        let collider = ColliderBuilder::cuboid(1.0, 1.0).translation(Vector::new(x, 0.0));
        game.physics.insert_collider(collider, None)
    });
    for is_skipped in [true, false, true] {
        match is_skipped {
            true => game.mirror.skip(wall),
            false => game.mirror.include(wall),
        }
        game.frame();
        assert_eq!([game.is_solid(0.0, 0.0), game.is_solid(5.0, 0.0)], [!is_skipped, true]);
    }
}
