//! Drawing into someone else's encoder and target.

use gloaming_render::{Headless, Quality, RenderError, Renderer, Target, wgpu::TextureFormat};
use gloaming_scene::{
    Camera, Color, Image, Light, Occluder, Sprite,
    glam::{UVec2, Vec2, uvec2},
};

use crate::{pitfalls::busy_scene, rig::*, *};

#[test]
fn every_kind_of_target_gets_the_same_picture() {
    use TextureFormat::*;
    let (scene, camera) = (busy_scene(Vec2::ZERO), Camera::new(150, 100));
    let expected = draw(&scene, &camera);
    for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float] {
        let (view, multisampled) =
            (texture(camera.size, format, 1), texture(camera.size, format, 4));
        for target in [Target::new(&view), Target::new(&multisampled).resolve(&view)] {
            record(|renderer, encoder| renderer.render(&scene, &camera, encoder, target)).unwrap();
            assert_alike(&read(&view), &expected, u8::from(format == Rgba16Float));
        }
    }
}

#[test]
fn a_device_with_all_its_limits_draws_what_the_lowest_tier_does() {
    let (mut scene, camera) = (busy_scene(Vec2::ZERO), Camera::new(150, 100));
    scene.sky.hour = Some(18.0);
    let found = Headless::new().unwrap().render(&scene, &camera).unwrap();
    assert_alike(&found, &draw(&scene, &camera), 0);
}

#[test]
fn two_cameras_share_one_encoder_and_touch_nothing_else() {
    let (scene, before) = (busy_scene(Vec2::ZERO), noise(220, 100, 9));
    let view = upload(&before, TextureFormat::Rgba8Unorm);
    let halves = [
        (uvec2(3, 5), Camera::new(100, 90).at(-90.0, 0.0)),
        (uvec2(111, 5), Camera::new(100, 90).at(80.0, 30.0).zoom(2.0)),
    ];
    record(|renderer, encoder| {
        halves.map(|(at, camera)| {
            renderer.render(&scene, &camera, encoder, Target::new(&view).at(at.x, at.y)).unwrap()
        })
    });
    let alone = halves.map(|(at, camera)| (at, draw(&scene, &camera)));
    let expected = Image::from_fn(220, 100, |x, y| {
        let within =
            alone.iter().find(|(at, half)| uvec2(x, y).wrapping_sub(*at).cmplt(half.size()).all());
        within.map_or(before.pixel(x, y), |(at, half)| half.pixel(x - at.x, y - at.y))
    });
    assert_alike(&read(&view), &expected, 0);
}

#[test]
fn a_hosts_picture_is_lit_as_our_own_would_be() {
    let (art, camera) = (noise(120, 80, 10), Camera::new(120, 80));
    let mut scene = gloaming_scene::Scene::new();
    let (image, normals) = (scene.add(art.clone()), scene.add(dome(64)));
    scene.add(Sprite::new(image).normal_map(normals));
    scene.add(Light::point(90.0).intensity(2.0).glow(0.05));
    scene.add(Occluder::cylinder(6.0).at(20.0, 0.0));
    let expected = draw(&scene, &camera);
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let (picture, other) =
            (upload(&art, format), texture(camera.size, TextureFormat::Bgra8Unorm, 1));
        record(|renderer, encoder| {
            renderer
                .overlay_from(&scene, &camera, encoder, Target::new(&picture), Target::new(&other))
                .unwrap();
            renderer.overlay(&scene, &camera, encoder, Target::new(&picture)).unwrap();
        });
        assert_alike(&read(&picture), &expected, 1);
        assert_alike(&read(&other), &expected, 1);
    }
}

#[test]
fn reduced_quality_blurs_the_light_and_leaves_the_art_sharp() {
    let mut scene = dark_scene();
    let image = scene.add(noise(201, 151, 11));
    scene.add(Sprite::new(image));
    scene.add(Light::point(200.0).at(30.0, 10.0).glow(0.1));
    scene.add(Occluder::rectangle(10.0, 400.0).at(-45.0, 0.0));
    let (camera, mut headless) = (Camera::new(201, 151), fresh());
    let full = draw(&scene, &camera);
    for quality in [Quality::Half, Quality::Quarter] {
        headless.renderer.quality = quality;
        let reduced = headless.render(&scene, &camera).unwrap();
        for (corner, size) in [(uvec2(62, 0), uvec2(139, 151)), (UVec2::ZERO, uvec2(40, 151))] {
            assert_alike(&crop(&reduced, corner, size), &crop(&full, corner, size), 4);
        }
        assert!(full.pixel(49, 75)[0] == 0 && reduced.pixel(49, 75)[0] > 0);
    }
}

#[test]
fn a_warm_frame_creates_nothing_and_recasts_only_what_changed() {
    let (mut scene, camera) = (busy_scene(Vec2::ZERO), Camera::new(500, 400));
    let block = scene.add(Occluder::cylinder(4.0).at(-240.0, 190.0));
    scene.add(Light::point(50.0).at(-230.0, 170.0));
    let mut headless = fresh();
    let mut step = |scene: &_| {
        headless.render(scene, &camera).unwrap();
        headless.renderer.stats()
    };
    let first = step(&scene);
    assert!(first.lamps_recast == first.lamps && first.resources_created > 0);
    assert_eq!(step(&scene).lamps_recast, 0);
    for _ in 0..5 {
        scene.edit(block, |block| block.position.x += 1.0);
        let stats = step(&scene);
        assert!(
            stats.resources_created == 0 && (1..stats.lamps).contains(&stats.lamps_recast),
            "{stats:?}"
        );
    }
}

#[test]
fn what_cannot_be_drawn_is_an_error_and_no_size_draws_nothing() {
    let (mut scene, view) = (dark_floor(), texture(uvec2(64, 64), TextureFormat::Rgba8Unorm, 1));
    let attempt = |scene: &_, camera: Camera, target| {
        record(|renderer: &mut Renderer, encoder| renderer.render(scene, &camera, encoder, target))
    };
    let (camera, target) = (Camera::new(64, 64), Target::new(&view));
    attempt(&scene, Camera::new(0, 0), target).unwrap();
    assert!(matches!(attempt(&scene, camera, target.at(1, 0)), Err(RenderError::Viewport { .. })));
    assert_eq!(
        attempt(&scene, camera.zoom(0.0), target).unwrap_err().to_string(),
        "the camera's `zoom` must be above 0"
    );
    assert!(
        attempt(&scene, camera.at(f32::NAN, 0.0), target)
            .unwrap_err()
            .to_string()
            .contains("`center`")
    );
    let integers = texture(uvec2(64, 64), TextureFormat::Rgba8Uint, 1);
    assert!(matches!(
        attempt(&scene, camera, Target::new(&integers)),
        Err(RenderError::Texture(_))
    ));
    scene.sky.ambient = Some(Color::WHITE.alpha(f32::NAN));
    assert!(attempt(&scene, camera, target).unwrap_err().to_string().contains("`ambient`"));
}
