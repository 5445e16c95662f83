//! Colliders as occluders.

use avian2d::prelude::{Collider, ColliderDisabled, CollisionLayers, Sensor};

use crate::*;

#[test]
fn colliders_cast_the_shadows_of_their_shapes() {
    test(|rig| {
        rig.camera(());
        rig.spawn(Light::point(200.0).elevation(20.0));
        rig.spawn((Collider::circle(3.0), at(30.0, 0.0, 0.0).with_scale(Vec3::splat(2.0))));
        rig.spawn((
            Collider::rectangle(20.0, 4.0),
            at(-30.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(1.0)),
        ));
        rig.spawn((Collider::segment(vec2(-5.0, 0.0), vec2(5.0, 0.0)), at(0.0, 30.0, 0.0)));
        rig.spawn((
            Collider::rectangle(8.0, 8.0),
            Occluder::collider().height(6.0),
            at(0.0, -20.0, 0.0),
        ));
        let mut scene = dark_floor();
        scene.add(gs::Light::point(200.0).z(20.0));
        scene.add(gs::Occluder::cylinder(6.0).at(30.0, 0.0));
        scene.add(gs::Occluder::rectangle(20.0, 4.0).rotation(1f32.to_degrees()).at(-30.0, 0.0));
        scene.add(gs::Occluder::chain([vec2(-5.0, 30.0), vec2(5.0, 30.0)]));
        scene.add(gs::Occluder::rectangle(8.0, 8.0).height(6.0).at(0.0, -20.0));
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
    });
}

#[test]
fn a_collider_blocks_by_its_layers_while_it_is_solid() {
    test(|rig| {
        rig.spawn(Light::point(200.0).mask(4));
        let wall = rig.spawn((Collider::capsule(2.0, 20.0), at(20.0, 0.0, 0.0)));
        let mut check = |blocks, change: &dyn Fn(&mut EntityWorldMut)| {
            change(&mut rig.entity(wall));
            rig.next();
            assert_eq!(rig.ask(|query| query.lights().light_at(Vec3::X * 50.0).red == 0.0), blocks);
        };
        check(false, &|_| {});
        check(true, &|it| _ = it.insert(CollisionLayers::from_bits(4, 0)));
        check(false, &|it| _ = it.insert(Sensor));
        check(true, &|it| _ = it.remove::<Sensor>());
        check(false, &|it| _ = it.insert(ColliderDisabled));
        check(true, &|it| _ = it.remove::<ColliderDisabled>());
        check(false, &|it| _ = it.insert(Collider::segment(vec2(0.0, 5.0), vec2(0.0, 9.0))));
        check(true, &|it| _ = it.insert(Collider::ellipse(3.0, 9.0)));
        check(false, &|it| it.resource_mut::<ColliderShadows>().enabled = false);
        check(true, &|it| _ = it.insert(Occluder::collider()));
        check(false, &|it| _ = it.remove::<Collider>());
    });
}
