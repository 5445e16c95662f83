//! Post effects, against their formulas.

mod bloom;
mod blur;
mod grade;
mod occlusion;

use gloaming_render::{Quality, Target, wgpu::TextureFormat};
use gloaming_scene::{AmbientOcclusion, Bloom, Light, Lut, Post, Tonemap};

use crate::{rig::*, *};

type Formula<T> = fn(T) -> T;

fn rgb(pixel: [u8; 4]) -> Vec3 {
    Color::from_bytes(pixel).to_vec4().truncate()
}

fn bytes(color: Vec3) -> [u8; 4] {
    Color { r: color.x, g: color.y, b: color.z, a: 1.0 }.to_bytes()
}

fn linear(pixel: [u8; 4]) -> Vec3 {
    Color::from_bytes(pixel).to_linear()
}

fn mapped(image: &Image, change: impl Fn([u8; 4]) -> [u8; 4]) -> Image {
    Image::from_fn(image.size().x, image.size().y, |x, y| change(image.pixel(x, y)))
}

/// A scene that shows just an image, and a camera that fits it.
fn showing(image: &Image) -> (Scene, Camera) {
    let mut scene = Scene::new();
    let handle = scene.add(image.clone());
    scene.add(Sprite::new(handle));
    (scene, Camera::new(image.size().x, image.size().y))
}

/// A grey yard with posts and fierce lamps round `x`, and every effect.
fn yard(x: f32) -> Scene {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(9000.0, 400.0).color(Color::hex(0x909090)));
    for step in -8..8 {
        let x = x + step as f32 * 37.0;
        scene.add(Sprite::rectangle(20.0, 24.0).upright().at(x, -8.0));
        scene.add(Light::point(14.0).intensity(6.0).at(x + 15.0, -14.0));
    }
    scene.post = Post {
        ambient_occlusion: Some(AmbientOcclusion::default()),
        bloom: Some(Bloom::default()),
        tonemap: Tonemap::Neutral,
        lut: Some(scene.add(Lut::from_fn(9, |color| color * vec3(1.0, 0.9, 0.7)))),
        ..Post::default()
    };
    scene
}

#[test]
fn tone_maps_follow_their_formulas() {
    let art = noise(64, 32, 3);
    let (mut scene, camera) = showing(&art);
    scene.post.exposure = 3.0;
    let formulas: [(_, Formula<f32>); 3] = [
        (Tonemap::None, |c| c),
        (Tonemap::Reinhard, |c| c / (1.0 + c)),
        (Tonemap::Aces, |c| c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14)),
    ];
    for (tonemap, formula) in formulas {
        scene.post.tonemap = tonemap;
        let toned = |pixel| Color::from_linear((linear(pixel) * 3.0).map(formula)).to_bytes();
        assert_alike(&draw(&scene, &camera), &mapped(&art, toned), 1);
    }
}

#[test]
fn the_neutral_tone_map_keeps_dim_art_and_tells_bright_lamps_apart() {
    let art = mapped(&noise(64, 32, 3), |pixel| bytes(rgb(pixel) * 0.85));
    let (mut scene, camera) = showing(&art);
    scene.post.tonemap = Tonemap::Neutral;
    assert_alike(&draw(&scene, &camera), &art, 0);

    let levels = [1.0, 1.5, 3.0].map(|intensity| {
        let mut lit = dark_floor();
        lit.post = scene.post;
        lit.add(Light::point(2000.0).intensity(intensity));
        draw(&lit, &camera).pixel(32, 16)[0]
    });
    assert!(
        levels[0] + 2 < levels[1] && levels[1] + 2 < levels[2] && levels[2] < 255,
        "{levels:?}"
    );
}

#[test]
fn a_background_that_is_covered_makes_no_difference() {
    let (scene, camera) = (yard(0.0), Camera::new(120, 70));
    assert_alike(&draw(&scene, &camera.background(Color::WHITE)), &draw(&scene, &camera), 1);
}

#[test]
fn pieces_leave_no_joins() {
    let whole = Camera::new(4200, 64);
    for (x, quality) in [(-100.0, Quality::Full), (1800.0, Quality::Quarter)] {
        let (scene, part) = (yard(x), Camera::new(1000, 64).at(x.min(1600.0), 0.0));
        let mut headless = headless();
        headless.renderer.quality = quality;
        let [whole, alone] = [whole, part].map(|camera| headless.render(&scene, &camera).unwrap());
        headless.renderer.quality = Quality::Full;
        let (left, size) = ((part.center.x + 1600.0) as u32, uvec2(700, 64));
        let expected = crop(&alone, uvec2(200, 0), size);
        assert_alike(&crop(&whole, uvec2(left + 200, 0), size), &expected, 1);
    }
}

#[test]
fn nothing_crawls_as_the_camera_pans() {
    let (scene, size) = (yard(0.0), uvec2(200, 60));
    let still = crop(&draw(&scene, &Camera::new(500, 300)), uvec2(150, 120), size);
    for (x, y) in [(1, 0), (3, 2), (7, 13)] {
        let moved = draw(&scene, &Camera::new(500, 300).at(x as f32, y as f32));
        assert_alike(&crop(&moved, uvec2(150 - x, 120 + y), size), &still, 1);
    }
}

#[test]
fn effects_keep_to_the_viewport_and_apply_to_an_overlay() {
    let (mut scene, camera, at) = (yard(0.0), Camera::new(120, 70), uvec2(9, 5));
    let (alone, before) = (draw(&scene, &camera), noise(150, 90, 2));
    let framed = |inner: &Image| {
        Image::from_fn(150, 90, |x, y| match uvec2(x, y).wrapping_sub(at) {
            pixel if pixel.cmplt(camera.size).all() => inner.pixel(pixel.x, pixel.y),
            _ => before.pixel(x, y),
        })
    };
    let view = upload(&before, TextureFormat::Rgba8Unorm);
    let target = Target::new(&view).at(at.x, at.y);
    record(|renderer, encoder| renderer.render(&scene, &camera, encoder, target)).unwrap();
    assert_alike(&read(&view), &framed(&alone), 0);

    let mut unlit = yard(0.0);
    let lamps: Vec<_> = unlit.iter::<Light>().map(|(lamp, _)| lamp).collect();
    lamps.into_iter().for_each(|lamp| drop(unlit.remove(lamp)));
    unlit.post = Post::default();
    let view = upload(&framed(&draw(&unlit, &camera)), TextureFormat::Rgba8Unorm);
    let target = Target::new(&view).at(at.x, at.y);
    record(|renderer, encoder| renderer.overlay(&scene, &camera, encoder, target)).unwrap();
    assert_alike(&read(&view), &framed(&alone), 1);

    // Effects that are turned down to nothing are not there at all.
    scene.post.bloom = Some(Bloom::default().intensity(0.0));
    scene.post.ambient_occlusion = Some(AmbientOcclusion::default().strength(0.0));
    (scene.post.lut_strength, scene.post.tonemap) = (0.0, Tonemap::None);
    let turned_down = draw(&scene, &camera);
    scene.post = Post::default();
    assert_alike(&turned_down, &draw(&scene, &camera), 0);
}

/// A floor with no gap takes a shorter way through the last pass.
#[test]
fn a_floor_of_tiles_shows_the_background_only_through_its_gaps() {
    use gloaming_scene::{
        Cell, Grid, TileLayer, Tileset,
        glam::{ivec2, uvec2},
    };
    let mut scene = Scene::new();
    scene.add(Light::point(60.0).intensity(3.0));
    scene.post.tonemap = Tonemap::Neutral;
    let sheet = scene.add(mapped(&noise(16, 16, 3), |[r, g, b, _]| [r, g, b, 255]));
    let tileset = scene.add(Tileset::sheet(sheet, uvec2(16, 16), uvec2(1, 1)));
    let mut floor = TileLayer::new(tileset, Grid::orthogonal(16.0, 16.0)).at(-32.0, 32.0);
    (0..16).for_each(|at| floor.set(ivec2(at % 4, at / 4), Cell::new(0)));
    let floor = scene.add(floor);
    let camera = Camera::new(64, 64).background(Color::hex(0x204060));
    let whole = draw(&scene, &camera);
    scene.edit(floor, |floor| floor.set(ivec2(3, 3), None));
    let with_gap =
        |x, y| if x >= 48 && y >= 48 { [0x20, 0x40, 0x60, 255] } else { whole.pixel(x, y) };
    assert_alike(&draw(&scene, &camera), &Image::from_fn(64, 64, with_gap), 1);
}
