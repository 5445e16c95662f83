//! Cameras and targets.

use bevy::{
    camera::{
        CompositingSpace, Hdr, ImageRenderTarget, RenderTarget, ScalingMode, Viewport,
        visibility::RenderLayers,
    },
    core_pipeline::tonemapping::Tonemapping,
    post_process::bloom::Bloom,
};

use crate::{sprites::busy_scene, *};

fn orthographic(change: impl FnOnce(&mut OrthographicProjection)) -> Projection {
    let mut projection = OrthographicProjection::default_2d();
    change(&mut projection);
    projection.into()
}

fn viewport(order: isize, corner: UVec2, size: UVec2) -> Camera {
    let viewport = Some(Viewport { physical_position: corner, physical_size: size, ..default() });
    Camera { order, viewport, ..default() }
}

#[test]
fn every_kind_of_target_gets_the_same_picture() {
    test(|rig| {
        use TextureFormat::*;
        let scene = busy_scene(rig);
        let expected = rig.expect(&scene, &view());
        for (format, msaa, hdr, space) in [
            (Rgba8UnormSrgb, Msaa::Sample4, false, None),
            (Bgra8UnormSrgb, Msaa::Off, false, None),
            (Rgba8UnormSrgb, Msaa::Sample4, true, None),
            (Rgba16Float, Msaa::Off, false, None),
            (Rgba8UnormSrgb, Msaa::Off, false, Some(CompositingSpace::Srgb)),
        ] {
            rig.screen(SIZE, format);
            let camera = rig.camera(msaa);
            if hdr {
                rig.entity(camera).insert(Hdr);
            }
            if let Some(space) = space {
                rig.entity(camera).insert(space);
            }
            assert_eq!(
                difference(&rig.draw(), &expected),
                None,
                "{format:?} {msaa:?} {hdr} {space:?}"
            );
            rig.entity(camera).despawn();
        }
    });
}

#[test]
fn a_plain_eight_bit_target_holds_linear_light_as_bevy_has_it() {
    test(|rig| {
        rig.screen(SIZE, TextureFormat::Rgba8Unorm);
        rig.camera(());
        rig.insert_resource(Sky::default().ambient(Color::linear_rgb(0.5, 0.5, 0.5)));
        assert_near(shown(&rig.draw(), 0, 0), [188, 188, 188, 255]);
    });
}

#[test]
fn the_light_stays_on_the_art_at_any_scale_factor_and_size() {
    test(|rig| {
        let scene = busy_scene(rig);
        let camera = rig.camera(());
        for (size, scale_factor) in
            [(uvec2(320, 240), 2.0), (uvec2(333, 777), 3.0), (uvec2(64, 36), 1.0)]
        {
            // Bevy and the library may round a texel that is centred on a pixel's edge apart.
            let nudge = size.map(|side| side % 2).as_vec2() / 2.0 / scale_factor;
            let handle = rig.screen(size, TextureFormat::Rgba8UnormSrgb);
            rig.entity(camera).insert((
                RenderTarget::Image(ImageRenderTarget { handle, scale_factor }),
                at(nudge.x, nudge.y, 0.0),
            ));
            rig.entity(camera).get_mut::<Projection>().unwrap().set_changed();
            let view = gs::Camera::new(size.x, size.y).zoom(scale_factor).at(nudge.x, nudge.y);
            assert_alike(&rig.draw(), &rig.expect(&scene, &view));
        }
    });
}

#[test]
fn a_target_may_be_resized_and_a_viewport_may_shrink_to_nothing_and_come_back() {
    test(|rig| {
        let mut scene = dark_floor();
        lamp_and_post(rig, &mut scene);
        let handle = rig.screen(SIZE, TextureFormat::Rgba8UnormSrgb);
        let camera = rig.camera(RenderTarget::Image(ImageRenderTarget {
            handle: handle.clone(),
            scale_factor: 1.5,
        }));
        for size in [uvec2(640, 360), uvec2(333, 777), UVec2::ZERO, uvec2(640, 360)] {
            if size == UVec2::ZERO {
                rig.entity(camera).insert(viewport(0, size, size));
                rig.draw();
                rig.entity(camera).get_mut::<Camera>().unwrap().viewport = None;
                continue;
            }
            let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
            rig.world_mut()
                .resource_mut::<Assets<Image>>()
                .get_mut(&handle)
                .unwrap()
                .resize(extent);
            assert_alike(
                &rig.draw(),
                &rig.expect(&scene, &gs::Camera::new(size.x, size.y).zoom(1.5)),
            );
        }
    });
}

#[test]
fn a_camera_may_move_turn_zoom_and_stretch() {
    test(|rig| {
        let scene = busy_scene(rig);
        let turned = at(12.0, -7.0, 50.0).with_rotation(Quat::from_rotation_z(90f32.to_radians()));
        let camera = rig.camera((turned, orthographic(|it| it.scale = 0.5)));
        assert_alike(
            &rig.draw(),
            &rig.expect(&scene, &view().at(12.0, -7.0).rotation(90.0).zoom(2.0)),
        );

        rig.entity(camera)
            .insert((at(0.0, 0.0, 0.0), orthographic(|it| it.viewport_origin = vec2(0.25, 0.5))));
        assert_alike(&rig.draw(), &rig.expect(&scene, &view().at(40.0, 0.0)));

        rig.entity(camera).insert(orthographic(|it| {
            it.scaling_mode = ScalingMode::Fixed { width: 160.0, height: 40.0 }
        }));
        let (tall, plain) = (rig.draw(), rig.expect(&scene, &view()));
        // The middle one of each three rows is where a row of the plain picture is. Edges of shadows differ.
        let pixels = (0..40).flat_map(|y| (0..160).map(move |x| (x, y)));
        let apart = pixels
            .filter(|&(x, y)| tall.pixel(x, 3 * y + 1)[0].abs_diff(plain.pixel(x, y + 40)[0]) > 3);
        assert!(apart.count() < 160 * 40 / 50);
    });
}

#[test]
fn two_viewports_each_equal_their_camera_alone() {
    for msaa in [Msaa::Off, Msaa::Sample4] {
        test(move |rig| {
            let scene = busy_scene(rig);
            let (size, halves) = (uvec2(70, 100), [(uvec2(4, 10), -30.0), (uvec2(84, 10), 30.0)]);
            for (order, (corner, x)) in (0..).zip(halves) {
                rig.camera((viewport(order, corner, size), at(x, 0.0, 0.0), msaa));
            }
            let alone = halves.map(|(corner, x)| {
                (corner, rig.expect(&scene, &gs::Camera::new(70, 100).at(x, 0.0)))
            });
            let expected = gs::Image::from_fn(SIZE.x, SIZE.y, |x, y| {
                let within = alone
                    .iter()
                    .find(|(corner, _)| uvec2(x, y).wrapping_sub(*corner).cmplt(size).all());
                within.map_or(WHITE, |(corner, half)| half.pixel(x - corner.x, y - corner.y))
            });
            assert_alike(&rig.draw(), &expected);
        });
    }
}

#[test]
fn a_stacked_camera_lights_only_its_own_art_with_only_its_own_layers() {
    for msaa in [Msaa::Off, Msaa::Sample4] {
        test(move |rig| {
            let over = |order| Camera { order, clear_color: ClearColorConfig::None, ..default() };
            let [first, second] = [1, 2].map(RenderLayers::layer);
            rig.camera(msaa);
            rig.camera((over(1), first.clone(), msaa));
            let unlit = rig.camera((over(2), second.clone(), msaa));
            rig.entity(unlit).remove::<Lighting>();
            let lamp = |red, blue| Light::point(1e6).color(Color::srgb(red, 0.0, blue));
            rig.spawn(lamp(1.0, 0.0));
            let blue = rig.spawn((lamp(0.0, 1.0), first.clone()));
            let square = Sprite::from_color(Color::WHITE, vec2(10.0, 10.0));
            rig.spawn((square.clone(), first.clone(), at(20.0, 0.0, 0.0)));
            rig.spawn((
                square.clone(),
                first.clone(),
                SpriteLighting::default(),
                at(40.0, 0.0, 0.0),
            ));
            rig.spawn((square, second, SpriteLighting::default(), at(60.0, 0.0, 0.0)));
            // It is on no lit camera's layer.
            rig.spawn((Occluder::rectangle(2.0, 100.0), RenderLayers::layer(9), at(5.0, 0.0, 0.0)));
            let row = |picture: gs::Image| [10, 20, 40, 60].map(|x| shown(&picture, x, 0));
            let (red, pure_blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
            assert_eq!(row(rig.draw()), [red, pure_blue, pure_blue, WHITE]);
            rig.entity(blue).remove::<RenderLayers>();
            assert_eq!(row(rig.draw()), [[255, 0, 255, 255], BLACK, BLACK, WHITE]);
        });
    }
}

#[test]
fn light_above_white_reaches_bevys_tone_mapping_and_bloom() {
    test(|rig| {
        let camera = rig.camera((Hdr, Tonemapping::Reinhard));
        rig.spawn(Light::point(30.0).inner_radius(29.0).intensity(4.0));
        rig.spawn((
            Sprite::from_color(Color::WHITE, vec2(10.0, 10.0)),
            SpriteLighting::default(),
            at(15.0, 0.0, 0.0),
        ));
        let bright = Sprite::from_color(Color::linear_rgb(4.0, 4.0, 4.0), vec2(10.0, 10.0));
        rig.spawn((bright, SpriteLighting::unlit(), at(-60.0, 0.0, 0.0)));
        let picture = rig.draw();
        for x in [0, 15, -60] {
            assert_near(
                shown(&picture, x, 0),
                Srgba::from(LinearRgba::rgb(0.8, 0.8, 0.8)).to_u8_array(),
            );
        }
        assert_eq!(shown(&picture, 0, 36), BLACK);
        rig.entity(camera).insert(Bloom { max_mip_dimension: 64, ..Bloom::NATURAL });
        assert!(shown(&rig.draw(), 0, 36)[0] > 30);
    });
}

#[test]
fn a_lit_texture_can_be_shown_by_another_camera() {
    test(|rig| {
        let scene = busy_scene(rig);
        let texture =
            Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        let texture = rig.world_mut().add_asset(texture);
        rig.camera((RenderTarget::from(texture.clone()), Camera { order: -1, ..default() }));
        let shower = rig.camera(RenderLayers::layer(1));
        rig.entity(shower).remove::<Lighting>();
        rig.spawn((Sprite::from_image(texture), RenderLayers::layer(1)));
        assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
    });
}

#[test]
fn what_is_out_of_view_lights_and_shades_the_view_however_far_from_home() {
    test(|rig| {
        let mut scene = dark_floor();
        scene.add(gs::Light::point(300.0).at(-130.0, 0.0));
        scene.add(gs::Occluder::rectangle(6.0, 10.0).at(-100.0, 0.0));
        for home in [0.0, 1e6] {
            rig.reset();
            rig.camera(at(home, home, 0.0));
            rig.spawn((Light::point(300.0), at(home - 130.0, home, 0.0)));
            rig.spawn((Occluder::rectangle(6.0, 10.0), at(home - 100.0, home, 0.0)));
            assert_alike(&rig.draw(), &rig.expect(&scene, &view()));
        }
    });
}

#[test]
fn a_camera_that_cannot_be_lit_says_so_once_and_is_drawn_plain() {
    test(|rig| {
        rig.camera(Projection::Perspective(default()));
        assert_eq!(shown(&rig.draw(), 0, 0), WHITE);
        assert_eq!(rig.log().matches("needs an orthographic projection").count(), 1);
    });
}

#[test]
fn what_was_prepared_while_hidden_builds_no_pipeline_when_it_shows() {
    test(|rig| {
        // No other test has this mix, so nothing has built its pipelines.
        rig.camera(());
        rig.spawn(Light::point(100.0));
        let beam = Light::cone(100.0, 0.0, 40.0).blend(Blend::Screen).glow(0.1);
        let beam = rig.spawn((beam, at(-70.0, 50.0, 0.0), Visibility::Hidden));
        rig.insert_resource(PrepareLighting::default());
        let before = rig.draw();
        rig.insert_resource(PrepareLighting { gathers: false });
        rig.entity(beam).insert(Visibility::Visible);
        assert!(difference(&rig.next().unwrap(), &before).is_some());
        let stats = rig.world().resource::<bevy_gloaming::LightingStats>().get();
        assert_eq!((stats.lamps, stats.pipelines_built), (2, 0));
    });
}

#[test]
fn a_lit_and_a_plain_camera_each_draw_the_sprite_that_both_see_once() {
    test(|rig| {
        let size = uvec2(80, 120);
        rig.camera(viewport(0, UVec2::ZERO, size));
        let plain = rig.camera(viewport(1, uvec2(80, 0), size));
        rig.entity(plain).remove::<Lighting>();
        rig.insert_resource(Sky::default().ambient(Color::srgb(1.0, 0.0, 0.0)));
        let ghost = Sprite::from_color(Color::BLACK.with_alpha(0.5), vec2(10.0, 10.0));
        rig.spawn((ghost, SpriteLighting::upright()));
        let picture = rig.draw();
        assert_near(shown(&picture, -40, 0), [188, 0, 0, 255]);
        assert_near(shown(&picture, 40, 0), [188, 188, 188, 255]);
    });
}
