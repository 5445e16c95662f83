//! Normal, specular and emissive maps, masks, and pixel art.

use gloaming_scene::{
    Camera, Cell, Color, Grid, Image, Light, NormalY, Occluder, PixelArt, Scene, Sprite, TileLayer,
    Tileset,
    glam::{IVec2, UVec2, Vec3, uvec2, vec2, vec3},
};

use crate::{
    rig::{draw, light},
    *,
};

fn view() -> Camera {
    Camera::new(64, 64)
}

fn plain(color: [u8; 4]) -> Image {
    Image::from_fn(3, 5, |_, _| color)
}

#[track_caller]
fn assert_bright_on_the_left(mut scene: Scene) {
    scene.add(Light::point(2000.0).at(-200.0, 0.0).intensity(0.4));
    let picture = draw(&scene, &view());
    let [left, right, top, bottom] =
        [(10, 32), (53, 32), (32, 10), (32, 53)].map(|(x, y)| picture.pixel(x, y)[0]);
    assert!(
        left > top + 20 && top > right + 20 && top.abs_diff(bottom) <= 2,
        "{left} {right} {top} {bottom}"
    );
}

#[test]
fn normals_follow_flips_and_rotation() {
    for bits in 0..8 {
        let (diagonal, flip_x, flip_y) = (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        let mut scene = dark_scene();
        let sprite = Sprite::rectangle(64.0, 64.0).normal_map(scene.add(dome(128)));
        scene.add(sprite.flip_x(flip_x).flip_y(flip_y).rotation(if diagonal { 50.0 } else { 0.0 }));
        assert_bright_on_the_left(scene);

        // The second tile of a sheet whose map is a quarter of its size.
        let (mut scene, small) = (dark_scene(), dome(32));
        let mut tileset = Tileset::sheet(
            scene.add(Image::from_fn(128, 64, |_, _| [255; 4])),
            UVec2::splat(64),
            uvec2(2, 1),
        );
        let map = Image::from_fn(64, 32, |x, y| {
            if x < 32 { [0, 128, 128, 255] } else { small.pixel(x - 32, y) }
        });
        tileset.tiles[1].art.material.normal_map = Some(scene.add(map));
        let mut layer =
            TileLayer::new(scene.add(tileset), Grid::orthogonal(64.0, 64.0)).at(-32.0, 32.0);
        layer.set(IVec2::ZERO, Cell { flip_diagonal: diagonal, flip_x, flip_y, ..Cell::new(1) });
        scene.add(layer);
        assert_bright_on_the_left(scene);
    }
}

#[test]
fn a_neutral_map_changes_nothing() {
    for upright in [false, true] {
        let [mapped, unmapped] = [true, false].map(|mapped| {
            let mut scene = dark_scene();
            let mut sprite = Sprite::rectangle(64.0, 64.0).pivot(vec2(0.5, 0.0)).at(0.0, -32.0);
            sprite.art.material.normal_map = mapped.then(|| scene.add(plain([128, 128, 255, 255])));
            scene.add(if upright { sprite.upright() } else { sprite });
            scene.add(Light::point(200.0).at(20.0, -50.0).z(10.0));
            draw(&scene, &view())
        });
        assert_alike(&mapped, &unmapped, 1);
    }
}

#[test]
fn a_normal_map_follows_the_formula() {
    let tilt = vec3(0.36, 0.48, 0.8);
    for (upright, normal_y, strength, alpha) in [
        (false, NormalY::Up, 1.0, 255),
        (true, NormalY::Up, 0.5, 255),
        (false, NormalY::Down, 2.0, 51),
        (true, NormalY::Down, 1.0, 255),
    ] {
        let mut scene = dark_scene();
        let [r, g, b] = (tilt * 127.0 + 128.5).as_u8vec3().to_array();
        let mut sprite = Sprite::rectangle(64.0, 64.0)
            .pivot(vec2(0.5, 0.0))
            .at(0.0, -32.0)
            .normal_map(scene.add(plain([r, g, b, alpha])));
        (sprite.art.material.normal_y, sprite.art.material.normal_strength) = (normal_y, strength);
        scene.add(if upright { sprite.upright() } else { sprite });
        let lamp = vec3(25.0, -50.0, 30.0);
        scene.add(Light { position: lamp, ..Light::point(200.0) });
        let in_world = |image: Vec3| if upright { vec3(image.x, -image.z, image.y) } else { image };
        let bump = in_world(
            tilt * vec3(1.0, if normal_y == NormalY::Up { 1.0 } else { -1.0 }, 1.0) - Vec3::Z,
        );
        for (pixel, found) in pixels(view().size).zip(light(&scene, &view())) {
            let point = in_world(under(&view(), pixel, 0.0) + Vec3::Y * 32.0) - Vec3::Y * 32.0;
            let factor = (1.0
                + strength * f32::from(alpha) / 255.0 * bump.dot((lamp - point).normalize()))
            .max(0.0);
            assert!(
                (found.x - factor * falloff(lamp.distance(point), 200.0)).abs() < 0.012,
                "{found} at {pixel}"
            );
        }
    }
}

#[test]
fn plain_art_hides_the_normals_beneath_it() {
    let mut scene = dark_scene();
    let map = scene.add(dome(64));
    scene.add(Sprite::rectangle(64.0, 64.0).normal_map(map));
    scene.add(Sprite::rectangle(20.0, 20.0).at(-20.0, 0.0));
    scene.add(Light::point(200.0).at(-100.5, 0.5));
    assert_light(shown(&draw(&scene, &view()), &view(), -20.5, 0.5), falloff(80.0, 200.0));
}

#[test]
fn highlights_show_over_black_art_where_the_specular_map_allows() {
    let mut scene = dark_scene();
    let mut sprite = Sprite::rectangle(64.0, 64.0).color(Color::BLACK);
    sprite.art.material.specular_map = Some(
        scene.add(Image::from_fn(2, 1, |x, _| [x as u8 * 153, x as u8 * 153, x as u8 * 153, 255])),
    );
    scene.add(sprite);
    let lamp = vec3(0.0, 0.0, 20.0);
    scene.add(Light { position: lamp, ..Light::point(200.0) });
    for (pixel, &found) in pixels(view().size).zip(draw(&scene, &view()).pixels()) {
        let point = under(&view(), pixel, 0.0);
        let highlight = ((lamp - point).normalize() + Vec3::Z).normalize().z.powf(16.0);
        assert_light(
            found,
            f32::from(point.x > 0.0) * 0.6 * highlight * falloff(lamp.distance(point), 200.0),
        );
    }
}

#[test]
fn emissive_and_unlit_art_shows_in_the_dark_unless_it_is_covered() {
    let mut scene = dark_floor();
    let glow = scene.add(plain([100, 100, 100, 255]));
    scene.add(Sprite::rectangle(20.0, 64.0).at(-20.0, 0.0).emissive_map(glow));
    scene.add(Sprite::rectangle(20.0, 64.0).at(20.0, 0.0).color(Color::hex(0x123456)).lit(false));
    scene.add(Sprite::rectangle(64.0, 10.0).at(0.0, 20.0));
    let picture = draw(&scene, &view());
    assert_eq!(
        [(12, 32), (52, 32), (12, 12), (52, 12)].map(|(x, y)| picture.pixel(x, y)),
        [[100, 100, 100, 255], [0x12, 0x34, 0x56, 255], [0, 0, 0, 255], [0, 0, 0, 255]]
    );
    scene.add(Light::point(1e5).intensity(0.3));
    let picture = draw(&scene, &view());
    assert_light(picture.pixel(12, 32), 0.3 + Color::hex(0x646464).to_linear().x);
    assert_eq!(picture.pixel(52, 32), [0x12, 0x34, 0x56, 255]);
}

#[test]
fn masks_choose_which_lamps_light_a_sprite_and_which_an_occluder_blocks() {
    let mut scene = dark_floor();
    scene.add(Sprite::rectangle(10.0, 10.0).at(-20.0, 0.0).mask(1 << 31));
    scene.add(Occluder::rectangle(4.0, 40.0).at(10.0, 0.0).mask(1 << 31));
    scene.add(Light::point(1e5).color(Color::hex(0xff0000)));
    scene.add(Light::point(1e5).color(Color::hex(0x00ff00)).mask(1 << 31));
    let picture = draw(&scene, &view());
    assert_eq!(
        [12, 32, 52].map(|x| picture.pixel(x, 32)),
        [[0, 255, 0, 255], [255, 255, 0, 255], [255, 0, 0, 255]]
    );
}

fn pixel_scene(pixel_art: PixelArt) -> Scene {
    let mut scene = dark_floor();
    scene.pixel_art = pixel_art;
    scene.add(Light::point(40.0).at(-3.3, -6.2));
    scene.add(Occluder::cylinder(3.0).at(6.0, 2.0));
    scene.add(Sprite::rectangle(6.0, 12.0).upright().at(-12.0, 0.0));
    scene
}

#[test]
fn snapped_light_falls_on_the_arts_own_grid() {
    let scene = pixel_scene(PixelArt { snap: true, ..PixelArt::default() });
    let small = draw(&scene, &Camera::new(64, 64));
    assert!(small.pixels().iter().any(|pixel| (50..200).contains(&pixel[0])));
    for pan in [0, 1, 3] {
        let large = draw(&scene, &Camera::new(200, 200).zoom(4.0).at(pan as f32 / 4.0, 0.0));
        assert_alike(
            &large,
            &Image::from_fn(200, 200, |x, y| small.pixel((x + 28 + pan) / 4, (y + 28) / 4)),
            0,
        );
    }
}

#[test]
fn bands_leave_few_levels_and_dither_mixes_them() {
    let camera = Camera::new(128, 128).zoom(2.0);
    let [smooth, banded, dithered] = [(0, 0.0), (4, 0.0), (4, 1.0)]
        .map(|(bands, dither)| draw(&pixel_scene(PixelArt { snap: true, bands, dither }), &camera));
    for picture in [&banded, &dithered] {
        let levels: std::collections::BTreeSet<_> =
            picture.pixels().iter().map(|pixel| pixel[0]).collect();
        assert_eq!(levels.len(), 5, "{levels:?}");
    }
    let mean = |picture: &Image, corner| {
        crop(picture, corner, UVec2::splat(8))
            .pixels()
            .iter()
            .map(|pixel| f32::from(pixel[0]) / 64.0)
            .sum::<f32>()
    };
    let error = |picture| {
        pixels(UVec2::splat(16))
            .map(|block| (mean(picture, block * 8) - mean(&smooth, block * 8)).abs())
            .sum::<f32>()
    };
    assert!(error(&dithered) < error(&banded) / 2.0);
}
