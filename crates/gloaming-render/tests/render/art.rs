//! Unlit sprites and tiles come out as they went in.

use gloaming_render::Tier;
use gloaming_scene::{
    Animation, Art, Camera, Cell, Color, Filter, Grid, Image, Light, Parallax, Region, Scene,
    Sprite, Tile, TileLayer, Tileset,
    glam::{BVec2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2},
};

use crate::{rig::draw, *};

fn alone(image: &Image, dress: impl Fn(Sprite) -> Sprite, camera: Camera) -> Image {
    let mut scene = Scene::new();
    let image = scene.add(image.clone());
    scene.add(dress(Sprite::new(image)));
    draw(&scene, &camera)
}

fn multiplied(image: &Image) -> Image {
    Image::from_fn(image.size().x, image.size().y, |x, y| {
        let [red, green, blue, alpha] = image.pixel(x, y);
        let times = |part: u8| (f32::from(part) * f32::from(alpha) / 255.0).round() as u8;
        [times(red), times(green), times(blue), alpha]
    })
}

#[test]
fn white_light_gives_the_art_back_byte_for_byte() {
    let art =
        Image::from_fn(256, 255, |x, y| [x as u8, (x * 7 + y) as u8, 255 - x as u8, 255 - y as u8]);
    for lamp in [false, true] {
        let mut scene = Scene::new();
        scene.sky.ambient = Some(Color::WHITE);
        let image = scene.add(art.clone());
        scene.add(Sprite::new(image));
        scene.add(Light::point(300.0).intensity(1e-7).enabled(lamp));
        let picture = draw(&scene, &Camera::new(256, 255));
        match rig::tier() {
            Tier::Float => assert_alike(&picture, &art, 0),
            // Eight bits hold a translucent colour only once it is multiplied by its alpha.
            Tier::Baseline => assert_alike(&multiplied(&picture), &multiplied(&art), 1),
        }
    }
}

#[test]
fn layers_blend_on_srgb_values_over_an_unlit_background() {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::WHITE);
    scene.add(Sprite::rectangle(10.0, 20.0).at(-5.0, 0.0).color(Color::hex(0x0000c8)));
    scene.add(Sprite::rectangle(20.0, 10.0).at(0.0, 5.0).color(Color::from_bytes([200, 0, 0, 51])));
    let camera = Camera::new(20, 20).background(Color::hex(0x006400));
    let picture = draw(&scene, &camera);
    assert_eq!([picture.pixel(0, 0), picture.pixel(19, 0)], [[40, 0, 160, 255], [40, 80, 0, 255]]);
    scene.sky.ambient = Some(Color::BLACK);
    assert_eq!(draw(&scene, &camera).pixel(19, 19), [0, 100, 0, 255]);
}

#[test]
fn a_tint_above_white_brightens_art_as_far_as_white() {
    let art = Image::from_fn(64, 2, |x, y| [x as u8 * 4, 255 - x as u8, 9, [255, 128][y as usize]]);
    // So many upright ones are drawn in a way of their own.
    for (tint, upright_copies) in [([3.0, 0.5, 16.0], 0), ([1.05, 1.0, 0.0], 1), ([2.3; 3], 300)] {
        let [r, g, b] = tint;
        let mut scene = Scene::new();
        scene.sky.ambient = Some(Color::WHITE);
        scene.add(Light::point(300.0).intensity(1e-7));
        let flat = Sprite::new(scene.add(art.clone())).color(Color { r, g, b, a: 1.0 });
        let upright = |copy: u32| flat.clone().upright().at(0.0, 2.0 * copy as f32 - 1.0);
        match upright_copies {
            0 => _ = scene.add(flat.clone()),
            copies => (0..copies).for_each(|copy| _ = scene.add(upright(copy))),
        }
        let expected = Image::from_fn(64, 2, |x, y| {
            let texel = art.pixel(x, y).map(f32::from);
            let part = |at: usize| (texel[at] * tint[at]).min(255.0) * texel[3] / 255.0;
            [part(0), part(1), part(2), 255.0].map(|it| it.round() as u8)
        });
        let picture = draw(&scene, &Camera::new(64, 1200).background(Color::BLACK));
        assert_alike(&picture.crop(Region::new(0, 599, 64, 2)), &expected, 2);
    }
}

#[test]
fn sprites_flip_turn_scale_and_pivot() {
    let (art, camera) = (noise(8, 8, 2), Camera::new(8, 8));
    let mapped = |from: fn(u32, u32) -> (u32, u32)| {
        Image::from_fn(8, 8, |x, y| art.pixel(from(x, y).0, from(x, y).1))
    };
    assert_alike(&alone(&art, |sprite| sprite.flip_x(true), camera), &mapped(|x, y| (7 - x, y)), 0);
    assert_alike(&alone(&art, |sprite| sprite.flip_y(true), camera), &mapped(|x, y| (x, 7 - y)), 0);
    assert_alike(
        &alone(&art, |sprite| sprite.rotation(90.0), camera),
        &mapped(|x, y| (7 - y, x)),
        0,
    );
    assert_alike(
        &alone(&art, |sprite| sprite, camera.rotation(90.0)),
        &mapped(|x, y| (y, 7 - x)),
        0,
    );
    assert_alike(
        &alone(&art, |sprite| sprite.scale(Vec2::splat(2.0)), camera),
        &mapped(|x, y| (2 + x / 2, 2 + y / 2)),
        0,
    );
    assert_alike(&alone(&art, |sprite| sprite.pivot(Vec2::ZERO), camera.at(4.0, 4.0)), &art, 0);
    assert_alike(&alone(&art, Sprite::upright, camera.at(0.0, 4.0)), &art, 0);
    // Every pixel's centre falls exactly between two texels.
    assert_alike(&alone(&art, |sprite| sprite, camera.at(0.5, -0.5)), &art, 0);
}

#[test]
fn linear_filtering_blends_neighbours_with_no_dark_fringe() {
    let art =
        Image::from_fn(3, 1, |x, _| [[0, 200, 0, 255], [200, 200, 0, 255], [0; 4]][x as usize]);
    let picture = alone(&art, |sprite| sprite.filter(Filter::Linear), Camera::new(6, 2).zoom(2.0));
    let expected = [
        [0, 200, 0, 255],
        [50, 200, 0, 255],
        [150, 200, 0, 255],
        [200, 200, 0, 191],
        [200, 200, 0, 64],
        [0; 4],
    ];
    assert_alike(&picture, &Image::from_fn(6, 2, |x, _| expected[x as usize]), 1);
}

#[test]
fn frames_follow_the_time() {
    let (mut scene, sheet) = (Scene::new(), noise(12, 4, 3));
    let image = scene.add(sheet.clone());
    let animation = Animation::strip(Region::new(0, 0, 4, 4), 3, 10.0);
    scene.add(Sprite::new(image).animation(animation.clone()).at(-2.0, 0.0));
    let tile = Tile::new(Art { animation: Some(animation), ..Art::new(image) }, Vec2::splat(4.0));
    let mut layer =
        TileLayer::new(scene.add(Tileset { tiles: vec![tile] }), Grid::orthogonal(4.0, 4.0))
            .at(0.0, 2.0);
    layer.set(IVec2::ZERO, Cell::new(0));
    scene.add(layer);
    for (time, frame) in [(0.0, 0), (0.1, 1), (0.29, 2), (0.3, 0), (-0.05, 2)] {
        scene.time = time;
        assert_alike(
            &draw(&scene, &Camera::new(8, 4)),
            &Image::from_fn(8, 4, |x, y| sheet.pixel(frame * 4 + x % 4, y)),
            0,
        );
    }
}

#[test]
fn tiles_have_eight_orientations() {
    let art = noise(8, 8, 4);
    for bits in 0..8 {
        let cell = Cell {
            flip_diagonal: bits & 1 != 0,
            flip_x: bits & 2 != 0,
            flip_y: bits & 4 != 0,
            ..Cell::new(0)
        };
        let expected = Image::from_fn(8, 8, |x, y| {
            let (x, y) = (if cell.flip_x { 7 - x } else { x }, if cell.flip_y { 7 - y } else { y });
            if cell.flip_diagonal { art.pixel(y, x) } else { art.pixel(x, y) }
        });
        let mut scene = Scene::new();
        let image = scene.add(art.clone());
        let tileset = scene.add(Tileset::sheet(image, UVec2::splat(8), UVec2::ONE));
        let layer = scene.add(TileLayer::new(tileset, Grid::orthogonal(8.0, 8.0)));
        scene.edit(layer, |layer| layer.set(ivec2(4000, -3), cell));
        assert_alike(&draw(&scene, &Camera::new(8, 8).at(32_004.0, 20.0)), &expected, 0);
        scene.edit(layer, |layer| layer.set(ivec2(4000, -3), None));
        assert_eq!(draw(&scene, &Camera::new(8, 8).at(32_004.0, 20.0)).pixel(4, 4), [0; 4]);
    }
}

#[test]
fn an_image_larger_than_a_texture_is_whole_beside_small_ones() {
    let (large, small) = (noise(4200, 2100, 5), noise(64, 64, 6));
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut scene = Scene::new();
        let images = [scene.add(large.clone()), scene.add(small.clone())];
        scene.add(Sprite::new(images[0]).pivot(Vec2::Y).filter(filter));
        scene.add(Sprite::new(images[1]).at(-100.0, 0.0));
        for corner in [uvec2(0, 0), uvec2(2016, 2016), uvec2(4060, 0), uvec2(4136, 2036)] {
            let camera = Camera::new(64, 64).at(corner.x as f32 + 32.0, -32.0 - corner.y as f32);
            assert_alike(&draw(&scene, &camera), &crop(&large, corner, camera.size), 1);
            assert_alike(&draw(&scene, &camera.at(-100.0, 0.0)), &small, 0);
        }
    }
}

#[test]
fn the_atlas_keeps_up_with_images_that_come_change_and_go() {
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(7));
    let mut fresh = rig::fresh();
    let mut shown: Vec<_> = (0..6)
        .map(|index| {
            scene.add(
                Sprite::default()
                    .pivot(Vec2::Y)
                    .region(Region::new(0, 0, 8, 8))
                    .at(index as f32 * 8.0, 0.0),
            )
        })
        .collect();
    for step in 0..150 {
        shown.rotate_left(1);
        let (art, before) =
            (noise(rng.u32(8..300), rng.u32(8..300), step), scene.get(shown[0]).unwrap().art.image);
        match before.filter(|_| rng.bool()) {
            Some(image) if step % 2 == 0 => scene.edit(image, |image| *image = art),
            Some(image) => scene.edit(image, |image| image.pixels_mut()[0][0] ^= 255),
            None => {
                before.map(|image| scene.remove(image));
                let image = scene.add(art);
                scene.edit(shown[0], |sprite| sprite.art.image = Some(image));
            }
        }
        let picture = fresh.render(&scene, &Camera::new(48, 8).at(24.0, -4.0)).unwrap();
        for (sprite, image) in scene
            .iter::<Sprite>()
            .filter_map(|(_, sprite)| Some((sprite, scene.get(sprite.art.image?)?)))
        {
            assert_alike(
                &crop(&picture, uvec2(sprite.position.x as u32, 0), UVec2::splat(8)),
                &crop(image, UVec2::ZERO, UVec2::splat(8)),
                0,
            );
        }
    }
}

#[test]
fn far_art_scrolls_slowly_and_repeats() {
    let art = noise(8, 8, 8);
    let parallax = Parallax { factor: vec2(0.5, 1.0), origin: Vec2::ZERO };
    let dress = |sprite| Sprite { parallax, repeat: BVec2::new(true, false), ..sprite };
    let picture = alone(&art, dress, Camera::new(24, 10).at(1606.0, 0.0));
    assert_alike(
        &picture,
        &Image::from_fn(
            24,
            10,
            |x, y| if y % 9 == 0 { [0; 4] } else { art.pixel((x + 3) % 8, y - 1) },
        ),
        0,
    );
}
