//! The scene follows the entities.

use bevy::ecs::entity_disabling::Disabled;

use crate::*;

#[test]
fn a_shadow_follows_its_occluder_on_the_very_next_frame() {
    test(|rig| {
        rig.camera(());
        rig.spawn(Light::point(200.0));
        let parent = rig.spawn((Transform::default(), Visibility::default()));
        let wall = rig.spawn((Occluder::rectangle(4.0, 20.0), at(20.0, 0.0, 0.0), ChildOf(parent)));
        rig.draw();
        let mut check = |entity, is_dark, change: &dyn Fn(&mut EntityWorldMut)| {
            change(&mut rig.entity(entity));
            assert_eq!(shown(&rig.next().unwrap(), 50, 0) == BLACK, is_dark);
        };
        check(wall, true, &|_| {});
        check(parent, false, &|it| _ = it.insert(at(0.0, 40.0, 0.0)));
        check(parent, true, &|it| _ = it.insert(Transform::default()));
        check(parent, false, &|it| _ = it.insert(Visibility::Hidden));
        check(parent, true, &|it| _ = it.insert(Visibility::Inherited));
        check(wall, false, &|it| _ = it.insert(Disabled));
        check(wall, true, &|it| _ = it.remove::<Disabled>());
        check(wall, false, &|it| it.get_mut::<Occluder>().unwrap().enabled = false);
        check(wall, true, &|it| _ = it.remove::<Occluder>().insert(Occluder::cylinder(4.0)));
        check(wall, false, &|it| _ = it.remove::<Occluder>());
    });
}

#[test]
fn despawning_leaves_nothing_behind() {
    test(|rig| {
        rig.camera(());
        crate::sprites::busy_scene(rig);
        rig.spawn((
            Emitter::fire(),
            Platform::default(),
            Zone::new([Vec2::ZERO, Vec2::X, Vec2::Y], Color::WHITE),
        ));
        rig.draw();
        let world = rig.world_mut();
        let mut things = world.query_filtered::<Entity, (With<Transform>, Without<Camera>)>();
        things
            .iter(world)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|entity| _ = world.despawn(entity));
        world.remove_resource::<Sun>();
        assert_alike(
            &rig.next().unwrap(),
            &gs::Image::from_fn(SIZE.x, SIZE.y, |_, _| [40, 40, 60, 255]),
        );
        rig.draw();
        rig.ask(|query| {
            let scene = query.lights().world().scene();
            let art = scene.count::<gs::Sprite>()
                + scene.count::<gs::Image>()
                + scene.count::<gs::Emitter>();
            let rest = scene.count::<gs::Light>() + scene.count::<gs::Occluder>();
            // Bevy's own white pixel may stay.
            assert!(
                art <= 1 && rest + scene.count::<gs::Platform>() + scene.count::<gs::Zone>() == 0
            );
        });
    });
}

#[test]
fn transforms_aim_turn_and_scale() {
    test(|rig| {
        rig.camera(());
        let turned = |degrees: f32| Quat::from_rotation_z(degrees.to_radians());
        let parent = rig.spawn((
            at(-20.0, 0.0, 0.0).with_rotation(turned(30.0)).with_scale(Vec3::splat(2.0)),
            Visibility::default(),
        ));
        rig.spawn((
            Light::cone(200.0, -20.0, 120.0).elevation(15.0),
            at(-10.0, 0.0, 0.0),
            ChildOf(parent),
        ));
        rig.spawn((
            Occluder::rectangle(2.0, 8.0).height(10.0).rotation(15.0),
            at(10.0, 0.0, 0.0),
            ChildOf(parent),
        ));
        rig.spawn((
            Occluder::polygon([vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 4.0)]),
            at(30.0, -30.0, 0.0).with_scale(vec3(-3.0, 2.0, 0.0)),
        ));

        let mut scene = dark_floor();
        let [lamp, block] = [-20.0, 20.0].map(|along| vec2(-20.0, 0.0) + gs::turn(30.0) * along);
        scene.add(gs::Light::cone(200.0, 10.0, 120.0).z(30.0).at(lamp.x, lamp.y));
        scene.add(
            gs::Occluder::rectangle(4.0, 16.0).height(20.0).rotation(45.0).at(block.x, block.y),
        );
        scene.add(gs::Occluder::polygon([vec2(30.0, -30.0), vec2(18.0, -30.0), vec2(30.0, -22.0)]));
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
    });
}

#[test]
fn children_stay_where_their_transforms_say_on_a_sprite_that_comes_flips_and_goes() {
    test(|rig| {
        rig.camera(());
        let hero = rig.spawn((
            Sprite::from_color(Color::WHITE, vec2(10.0, 20.0)),
            at(10.0, 0.0, 0.0).with_scale(vec3(2.0, 3.0, 1.0)),
        ));
        let lamp = rig.spawn((Light::point(10.0).elevation(4.0), at(5.0, 2.0, 0.0), ChildOf(hero)));
        let changes: [&dyn Fn(&mut EntityWorldMut); 4] = [
            &|it| _ = it.insert(SpriteLighting::upright()),
            &|it| it.get_mut::<Sprite>().unwrap().flip_x = true,
            &|it| it.get_mut::<SpriteLighting>().unwrap().foot = 3.0,
            &|it| _ = it.remove::<SpriteLighting>(),
        ];
        for change in changes {
            change(&mut rig.entity(hero));
            rig.next();
            let light = rig.ask(|query| query.lights().light_from(lamp, vec3(20.0, 6.0, 4.0)));
            assert!(light.red > 0.999, "{light:?}");
        }
    });
}

#[test]
fn under_the_isometric_projection_a_transform_is_where_a_thing_is_drawn() {
    test(|rig| {
        rig.camera(at(0.0, 10.0, 0.0));
        rig.insert_resource(SceneProjection::Isometric);
        rig.spawn((Light::point(90.0), at(10.0, 20.0, 0.0)));
        rig.spawn((
            Sprite::from_color(Color::WHITE, vec2(10.0, 20.0)),
            SpriteLighting::upright(),
            at(30.0, 40.0, 0.0),
        ));
        let mut scene = dark_floor();
        scene.add(gs::Light::point(90.0).at(10.0, 40.0));
        scene.add(gs::Sprite::rectangle(10.0, 20.0).upright().at(30.0, 60.0));
        assert_alike(
            &rig.draw(),
            &rig.expect(&scene, &view().at(0.0, 20.0).projection(gs::Projection::Isometric)),
        );
        assert_eq!(
            rig.ask(|query| query.lights().light_at(vec3(10.0, 20.0, 0.0))),
            LinearRgba::WHITE
        );
    });
}

#[test]
fn an_emitter_gives_the_librarys_particles_and_hides_with_its_entity() {
    test(|rig| {
        rig.camera(());
        let fire = rig.spawn((Emitter::fire().seed(1), at(10.0, -30.0, 0.0)));
        let mut scene = dark_floor();
        scene.add(gs::Emitter::fire().seed(1).at(10.0, -30.0));
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
        rig.entity(fire).insert(Visibility::Hidden);
        assert_alike(&rig.next().unwrap(), &rig.expect(&dark_floor(), &view()));
    });
}

#[test]
fn a_still_world_changes_nothing_in_the_scene() {
    test(|rig| {
        rig.camera(());
        crate::sprites::busy_scene(rig);
        let revisions = |rig: &mut Rig| {
            rig.draw();
            rig.ask(|query| {
                let lights = query.lights();
                (
                    lights.world().light_revision(),
                    lights.world().scene().kind_revision::<gs::Sprite>(),
                )
            })
        };
        assert_eq!(revisions(rig), revisions(rig));
    });
}

#[test]
fn a_bad_value_is_logged_once_and_the_rest_is_lit() {
    test(|rig| {
        rig.camera(());
        rig.spawn(Light::point(1e6));
        let bad = rig.spawn(Light::point(-1.0));
        for x in [1.0, 2.0, f32::NAN] {
            rig.entity(bad).insert(at(x, 0.0, 0.0));
            assert_eq!(shown(&rig.draw(), 0, 0), WHITE);
        }
        let log = rig.log();
        assert!(
            log.lines().count() == 1
                && log.contains(&format!("Light of entity {bad} is left out: its `range`")),
            "{log}"
        );
    });
}

#[test]
fn components_can_be_edited_by_reflection_under_the_formats_names() {
    test(|rig| {
        let lamp = rig.spawn(Light::point(100.0));
        let registry = rig.world().resource::<AppTypeRegistry>().clone();
        let registry = registry.read();
        let component =
            registry.get_with_short_type_path("Light").unwrap().data::<ReflectComponent>().unwrap();
        *component.reflect_mut(rig.entity(lamp)).unwrap().path_mut("flicker.speed").unwrap() =
            3.0f32;
        *component.reflect_mut(rig.entity(lamp)).unwrap().path_mut("intensity").unwrap() = 0.25f32;
        drop(registry);
        rig.next();
        assert_eq!(rig.ask(|query| query.lights().light_at(Vec3::ZERO).red), 0.25);
    });
}

#[test]
fn sprites_may_replace_each_other_within_a_frame() {
    test(|rig| {
        rig.camera(());
        rig.insert_resource(Sky::default().ambient(Color::WHITE));
        let ghost = Sprite::from_color(Color::BLACK.with_alpha(0.5), vec2(1.0, 1.0));
        let (mut crowd, mut pictures) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            crowd.drain(..).for_each(|entity| rig.entity(entity).despawn());
            // With so many, some take over the index of one that has just gone.
            let places = (0..400).map(|it| at((it % 20) as f32 + 0.5, (it / 20) as f32 + 0.5, 0.0));
            crowd
                .extend(places.map(|it| rig.spawn((ghost.clone(), SpriteLighting::default(), it))));
            pictures.push(rig.draw());
        }
        // One that Bevy drew as well, or that was left behind, would be darker.
        let grey = Srgba::from(LinearRgba::gray(0.0).mix(&LinearRgba::WHITE, 0.5)).to_u8_array();
        for picture in &pictures {
            (0..400).for_each(|it| assert_near(shown(picture, it % 20, it / 20), grey));
        }
    });
}

#[test]
fn the_plugin_may_be_added_before_bevys_own() {
    test(|_| {
        let mut rig = Rig::new(true);
        rig.reset();
        rig.camera(Lighting { gizmos: true, ..default() });
        rig.save("red.toml", "[[light]]\nrange = 1e6\ncolor = '#ff0000'");
        rig.spawn(SceneFile::new(rig.load("red.toml")));
        rig.spawn((Light::point(1e6), Visibility::Hidden));
        rig.spawn((Platform::rectangle(40.0, 40.0), at(40.0, 30.0, 0.0)));
        rig.until(|_, picture| shown(picture, -30, -30) == [255, 0, 0, 255]);
        let outline = bevy_gloaming::LightingGizmos::default().platforms.to_srgba().to_u8_array();
        assert_near(shown(&rig.draw(), 20, 30), outline);
    });
}
