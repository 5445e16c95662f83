use gloaming_scene::{Bump, CutOut, ParallaxBump, Wrap, glam::vec2};

use super::*;

#[test]
fn a_bump_s_shading_turns_round_with_the_light() {
    // A pyramid whose sides rise by a half: 16 units over 32.
    let pyramid = Image::from_fn(64, 64, |x, y| grey(8 * x.min(y).min(63 - x).min(63 - y) as u8));
    for (azimuth, uv_rotation) in [(0.0, 0.0), (90.0, 0.0), (225.0, 0.0), (90.0, 90.0)] {
        let mut scene = sunlit(azimuth, 40.0);
        let bump = Bump { height_map: Some(scene.add(pyramid.clone())), depth: 0.25 };
        add(&mut scene, square(64.0), with(bump).uv_rotation(uv_rotation), Vec3::ZERO);
        let sun = scene.daylight().sun.unwrap().shading_direction(Projection::TopDown);
        let camera = from_above(64);
        let picture = draw(&scene, &camera);
        for side in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            let wanted = Vec3::splat((side * 0.5).extend(1.0).normalize().dot(sun));
            assert!(
                error(seen(&picture, &camera, (side * 16.0).extend(0.0)), wanted) <= 2,
                "{side}"
            );
        }
    }
}

#[test]
fn the_shift_of_parallax_is_zero_face_on_and_grows_with_the_angle() {
    let mut scene = Scene::new();
    let halves = scene.add(Image::from_fn(256, 256, |_, y| grey(if y < 128 { 255 } else { 0 })));
    // All of it lies 0.6 of the depth down, which is 6 units.
    let height_map = Some(scene.add(Image::from_fn(4, 4, |_, _| grey(102))));
    let sunken = with(ParallaxBump { height_map, depth: 0.1, ..ParallaxBump::default() });
    add(&mut scene, square(100.0), sunken.image(halves).wrap([Wrap::Clamp; 2]), Vec3::ZERO);
    for degrees in [0.01_f32, 20.0, 45.0, 65.0] {
        let eye = vec3(0.0, -degrees.to_radians().sin(), degrees.to_radians().cos()) * 2000.0;
        let camera = Camera { fov: 1.0, ..looking(128, eye, Vec3::ZERO) };
        let picture = draw(&scene, &camera);
        let edge = (0..128).map(|y| linear(picture.pixel(64, y)).x).sum::<f32>();
        let shift = -camera.world_from_screen(vec2(64.0, edge), 0.0).y;
        assert!((shift - 6.0 * degrees.to_radians().tan()).abs() < 0.4, "{shift} at {degrees}°");
    }
}

#[test]
fn a_cut_out_s_shadow_has_the_same_holes() {
    let levels = [[0, 255, 100, 0], [160, 0, 0, 255], [255, 255, 160, 0], [100, 0, 255, 160]];
    let mask = Image::from_fn(64, 64, |x, y| grey(levels[y as usize / 16][x as usize / 16]));
    for threshold in [0.5, 0.8] {
        let mut scene = sunlit(270.0, 45.0);
        add(&mut scene, square(400.0), MeshMaterial::default(), Vec3::ZERO);
        let cut_out = with(CutOut { mask: Some(scene.add(mask.clone())), threshold });
        add(&mut scene, square(48.0), cut_out.color(Color::hex(0xff0000)), vec3(-30.0, 0.0, 60.0));
        let camera = from_above(128);
        let picture = draw(&scene, &camera);
        for UVec2 { x, y } in pixels(UVec2::splat(4)) {
            let is_solid = f32::from(levels[y as usize][x as usize]) / 255.0 >= threshold;
            let at = vec2(x as f32 * 12.0 - 18.0, 18.0 - y as f32 * 12.0);
            assert_eq!(shown(&picture, &camera, at.x - 30.0, at.y)[1] == 0, is_solid);
            assert_light(
                shown(&picture, &camera, at.x + 30.0, at.y),
                if is_solid { 0.0 } else { 0.707 },
            );
        }
    }
}
