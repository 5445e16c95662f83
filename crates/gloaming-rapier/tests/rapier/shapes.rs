use fastrand::Rng;
use glam::vec2;
use gloaming_rapier::rapier2d::{math::IVector, prelude::*};
use gloaming_scene::{Area, Bounds, Occluder, Sprite};

use crate::{Game, SCALE, metres};

fn at(x: f32, y: f32) -> Vector {
    Vector::new(x, y)
}

/// Each shape, and whether it has an inside.
fn every_shape() -> Vec<(SharedShape, bool)> {
    let (a, b, c, d) = (at(-1.0, -0.5), at(0.2, 1.1), at(1.3, -0.2), at(0.4, -1.2));
    let cells = [(0, 0), (1, 0), (-1, 0), (-1, 1), (-1, -2)].map(|(x, y)| IVector::new(x, y));
    let parts = vec![
        (Pose::new(at(0.5, 0.0), 0.4), SharedShape::cuboid(0.8, 0.2)),
        (Pose::new(at(-0.4, 0.0), 0.0), SharedShape::ball(0.6)),
        (Pose::new(at(0.0, 1.2), 1.0), SharedShape::capsule_x(0.3, 0.1)),
    ];
    let mut field = HeightField::new(vec![0.0, 1.0, -0.5, 0.3, 0.0], at(3.0, 1.0));
    field.set_segment_removed(1, true);
    let solid = [
        SharedShape::ball(0.9),
        SharedShape::cuboid(1.0, 0.4),
        SharedShape::capsule(a, c, 0.4),
        SharedShape::capsule(a, a, 0.4),
        SharedShape::triangle(a, b, c),
        SharedShape::convex_hull(&[a, b, c, d]).unwrap(),
        SharedShape::round_cuboid(0.8, 0.3, 0.3),
        SharedShape::round_triangle(a, b, c, 0.3),
        SharedShape::round_convex_hull(&[a, b, c, d], 0.3).unwrap(),
        SharedShape::trimesh(vec![a, b, c, d], vec![[0, 1, 2], [0, 3, 2]]).unwrap(),
        SharedShape::voxels(at(0.7, 0.5), &cells),
        SharedShape::compound(parts),
        SharedShape::halfspace(at(0.6, 0.8)),
    ];
    let thin = [
        SharedShape::segment(a, c),
        SharedShape::polyline(vec![a, b, c, d], None),
        SharedShape::polyline(vec![a, b, c, d], Some(vec![[0, 1], [3, 2]])),
        SharedShape::new(field),
    ];
    solid.map(|shape| (shape, true)).into_iter().chain(thin.map(|shape| (shape, false))).collect()
}

#[test]
fn every_shape_blocks_as_rapier_says_on_any_body_or_sprite() {
    let mut rng = Rng::with_seed(1);
    let sprites = [
        Sprite::default().scale(vec2(2.0, 0.5)).flip_x(true),
        Sprite::default().upright().scale(vec2(3.0, 2.0)).flip_x(true),
    ];
    for ((shape, has_inside), mount) in
        every_shape().into_iter().flat_map(|shape| (0..5).map(move |mount| (shape.clone(), mount)))
    {
        let mut game = Game::new();
        let collider = ColliderBuilder::new(shape.clone()).position(Pose::new(at(0.3, -0.2), 0.7));
        let body = if mount == 1 {
            RigidBodyBuilder::fixed()
        } else {
            RigidBodyBuilder::kinematic_velocity_based().angvel(20.0)
        };
        let body = game.physics.insert_body(body.translation(at(0.2, 0.1)).rotation(2.0));
        let collider = game.physics.insert_collider(collider, (mount > 0).then_some(body));
        game.frame();
        if mount > 2 {
            let sprite = game.scene.add(sprites[mount - 3].clone());
            game.mirror.bind(&mut game.scene, body, sprite);
        }
        game.frame();
        game.frame();
        let (pose, mut blocked) = (*game.physics.colliders[collider].position(), 0);
        for _ in 0..300 {
            let [from, to] = [0; 2].map(|_| at(rng.f32() - 0.5, rng.f32() - 0.5) * 6.0);
            let nudges =
                [at(0.0, 0.0), at(0.01, 0.0), at(-0.01, 0.0), at(0.0, 0.01), at(0.0, -0.01)];
            let holds = |point| has_inside && shape.contains_point(&pose, point);
            let solid = game.is_solid(from.x, from.y);
            assert!(
                nudges.iter().any(|&by| holds(from + by) == solid),
                "{shape:?} on {mount} at {from}"
            );
            if nudges.iter().all(|&by| !holds(from + by) && !holds(to + by)) {
                let seen =
                    game.scene.world().line_of_sight(metres(from.x, from.y), metres(to.x, to.y));
                // A height field reports hits past the limit that it is given.
                let hit = |by| shape.cast_ray(&pose, &Ray::new(from + by, to - from), 1.0, true);
                let hits = |by| hit(by).is_some_and(|share| share <= 1.0);
                assert!(
                    nudges.into_iter().any(|by| hits(by) != seen),
                    "{shape:?} on {mount} from {from} to {to}"
                );
                blocked += usize::from(!seen);
            }
        }
        assert!(blocked > 5 || shape.as_halfspace().is_some(), "{shape:?} on {mount}");
    }
}

#[test]
fn nothing_is_seen_under_a_half_space() {
    let mut game = Game::new();
    game.physics.insert_collider(ColliderBuilder::new(SharedShape::halfspace(at(0.0, 1.0))), None);
    game.frame();
    let sees = |y| game.scene.world().line_of_sight(metres(0.0, 2.0), metres(3.0, y));
    assert!(sees(0.1) && !sees(-0.1));
}

#[test]
fn abutting_fixed_colliders_and_the_parts_of_a_compound_are_one_solid() {
    let along = at(0.3f32.cos(), 0.3f32.sin());
    let poses = (0..10).map(|index| Pose::new(along * (index as f32 * 0.7), 0.3));
    let tiles: Vec<_> = poses.map(|pose| (pose, SharedShape::cuboid(0.35, 0.35))).collect();
    let [mut loose, mut compound] = [Game::new(), Game::new()];
    for (pose, tile) in tiles.clone() {
        let (body, _) =
            loose.physics.insert(RigidBodyBuilder::fixed().pose(pose), ColliderBuilder::new(tile));
        loose.mirror.carrier(&mut loose.scene, body);
    }
    compound.physics.insert_collider(ColliderBuilder::compound(tiles), None);
    for (mut game, occluders) in [(loose, 10), (compound, 1)] {
        game.frame();
        let (world, mut groups) = (game.scene.world(), std::collections::HashSet::new());
        world.solids_over(Bounds::EVERYWHERE, |solid| _ = groups.insert(solid.group));
        assert_eq!((groups.len(), game.scene.count::<Occluder>()), (1, occluders));
        assert!(
            world.line_of_sight(metres(-along.x, -along.y), metres(along.x * 6.0, along.y * 6.0))
        );
    }
}

#[test]
fn balls_rest_on_an_area_and_in_its_hole() {
    let square = |radius| Bounds::around(vec2(0.0, 0.0), radius * SCALE).corners().to_vec();
    let hole = square(1.0).into_iter().rev().collect();
    let area = Area { parts: vec![vec![square(2.0), hole]] };
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(gloaming_rapier::area_collider(&area, SCALE).unwrap(), None);
    let balls = [3.0, 0.0].map(|y| {
        let body = RigidBodyBuilder::dynamic().translation(Vector::Y * y);
        physics.insert(body, ColliderBuilder::ball(0.25)).0
    });
    (0..90).for_each(|_| physics.step());
    for (ball, rest) in balls.into_iter().zip([2.25, -0.75]) {
        assert!((physics.bodies[ball].translation().y - rest).abs() < 0.02);
    }
    assert!(gloaming_rapier::area_collider(&Area::default(), 1.0).is_none());
}
