//! `LightQuery`, in an app with no renderer.

use bevy::ecs::system::RunSystemOnce;

use crate::*;

#[test]
fn a_server_gets_the_formats_answers() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, GloamingPlugin));
    app.insert_resource(Sky::default().ambient(Color::BLACK));
    let world = app.world_mut();
    let lamp = world.spawn((Light::point(200.0), at(0.0, 0.0, 99.0))).id();
    let dim = world.spawn((Light::point(50.0).intensity(0.1).mask(2), at(-100.0, 0.0, 0.0))).id();
    world.spawn((Occluder::rectangle(10.0, 40.0).height(20.0), at(50.0, 0.0, 0.0)));
    world.spawn((Platform::rectangle(10.0, 10.0).elevation(6.0), at(0.0, 70.0, 0.0)));
    app.update();
    let ask = move |query: LightQuery| {
        let (lights, west, east) = (query.lights(), vec3(-100.0, 0.0, 0.0), vec3(100.0, 0.0, 0.0));
        assert_eq!(lights.light_at_masked(west, 1).red, 0.5625);
        assert_eq!(lights.light_at(east), LinearRgba::BLACK);
        assert!(lights.reaches(lamp, west) && !lights.reaches(dim, Vec3::ZERO));
        assert_eq!(
            lights.lamps_reaching(west).iter().map(|it| it.0).collect::<Vec<_>>(),
            [lamp, dim]
        );
        assert!(
            !lights.line_of_sight(west, east)
                && lights.line_of_sight(west.with_z(30.0), east.with_z(30.0))
        );
        assert!(lights.sees(&Viewer::new(150.0), west) && !lights.sees(&Viewer::new(150.0), east));
        for area in [lights.lit_area(lamp, 0.0), lights.visible_area(&Viewer::new(150.0), 0.0)] {
            assert!(area.contains(west.xy()) && !area.contains(east.xy()));
        }
        assert_eq!(lights.elevation(vec2(0.0, 70.0)), 6.0);
        assert!(query.seen_by(lamp).is_none());
    };
    app.world_mut().run_system_once(ask).unwrap();
}

#[test]
fn sight_goes_by_masks_and_past_the_viewers_own_body() {
    test(|rig| {
        let body = (Sprite::sized(vec2(4.0, 8.0)), SpriteLighting::upright(), at(0.0, 4.0, 0.0));
        let guard = rig.spawn((body, Occluder::rectangle(2.0, 8.0).position(vec2(6.0, 0.0))));
        rig.spawn((Occluder::rectangle(2.0, 8.0).mask(2), at(-6.0, 0.0, 0.0)));
        rig.next();
        rig.ask(|query| {
            let (lights, east) = (query.lights(), Vec3::X * 20.0);
            let is_clear = |mask| lights.line_of_sight_masked(Vec3::ZERO, -east, mask);
            assert_eq!([1, 2].map(is_clear), [true, false]);
            let viewers = [Viewer::new(50.0), lights.eyes_of(guard, Viewer::new(50.0))];
            assert_eq!(viewers.map(|viewer| lights.sees(&viewer, east)), [false, true]);
        });
    });
}

#[test]
fn under_the_isometric_projection_a_viewer_sees_what_a_cone_of_its_direction_lights() {
    test(|rig| {
        rig.insert_resource(SceneProjection::Isometric);
        let torch = rig.spawn((Light::cone(90.0, 45.0, 20.0), at(10.0, 10.0, 0.0)));
        rig.next();
        rig.ask(|query| {
            let viewer = Viewer::new(90.0).direction(45.0).angle(20.0).at(10.0, 10.0);
            let (lights, points) = (query.lights(), [vec3(40.0, 25.0, 0.0), vec3(30.0, 30.0, 0.0)]);
            assert_eq!(points.map(|point| lights.reaches(torch, point)), [true, false]);
            assert_eq!(points.map(|point| lights.sees(&viewer, point)), [true, false]);
        });
    });
}
