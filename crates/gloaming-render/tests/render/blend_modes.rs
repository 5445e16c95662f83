//! Blend modes, held to the premultiplied formulas of SVG's compositing and of QPainter.

use gloaming_render::{Target, wgpu};
use gloaming_scene::{
    BlendMode::{self, *},
    Cell, Grid, Light, Sorting, Sun, TileLayer, Tileset,
    glam::{DVec4, ivec2},
};

use crate::{rig::*, *};

const MODES: [BlendMode; 13] = [
    Normal, Add, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
    SoftLight, Difference, Exclusion,
];

/// One channel, from the source's and the destination's premultiplied values and alphas.
fn channel(mode: BlendMode, [s, sa]: [f64; 2], [d, da]: [f64; 2]) -> f64 {
    let hard = |is_dark| if is_dark { 2.0 * s * d } else { sa * da - 2.0 * (da - d) * (sa - s) };
    let m = if da > 0.0 { d / da } else { 0.0 };
    let both = match mode {
        Add => return (s + d).min(1.0),
        Normal => s * da,
        Multiply => s * d,
        Screen => s * da + d * sa - s * d,
        Overlay => hard(2.0 * d <= da),
        HardLight => hard(2.0 * s <= sa),
        Darken => (s * da).min(d * sa),
        Lighten => (s * da).max(d * sa),
        ColorDodge if d == 0.0 => 0.0,
        ColorDodge if s * da + d * sa >= sa * da => sa * da,
        ColorDodge => d * sa / (1.0 - s / sa),
        ColorBurn if d == da => sa * da,
        ColorBurn if s * da + d * sa <= sa * da => 0.0,
        ColorBurn => sa * (s * da + d * sa - sa * da) / s,
        SoftLight if 2.0 * s <= sa => d * (sa + (2.0 * s - sa) * (1.0 - m)),
        SoftLight if m <= 0.25 => d * sa + d * (2.0 * s - sa) * (16.0 * m * m - 12.0 * m + 3.0),
        SoftLight => d * sa + da * (2.0 * s - sa) * (m.sqrt() - m),
        Difference => (s * da - d * sa).abs(),
        Exclusion => s * da + d * sa - 2.0 * s * d,
    };
    both + s * (1.0 - da) + d * (1.0 - sa)
}

fn shares(pixel: [u8; 4]) -> DVec4 {
    DVec4::from_array(pixel.map(f64::from)) / 255.0
}

fn premultiplied(color: DVec4) -> DVec4 {
    color.with_w(1.0) * color.w
}

/// Paints a tinted texel on a premultiplied pixel. The tint's alpha is the painter's opacity.
fn painted(mode: BlendMode, under: DVec4, texel: [u8; 4], tint: Color) -> DVec4 {
    let tint = shares(tint.to_bytes());
    let over = premultiplied(shares(texel) * tint.with_w(1.0));
    let [r, g, b] = [0, 1, 2].map(|at| channel(mode, [over[at], over.w], [under[at], under.w]));
    let alpha = over.w + under.w - if mode == Add { 0.0 } else { over.w * under.w };
    under.lerp(DVec4::new(r, g, b, alpha.min(1.0)), tint.w)
}

/// Noise with much black and white, and with some of these alphas.
fn art(side: u32, seed: u64, alphas: &[u8]) -> Image {
    let mut rng = fastrand::Rng::with_seed(seed);
    Image::from_fn(side, side, |_, _| {
        let [r, g, b] = [0; 3].map(|_| rng.i32(-40..296).clamp(0, 255) as u8);
        [r, g, b, alphas[rng.usize(..alphas.len())]]
    })
}

/// `expected` is premultiplied.
#[track_caller]
fn assert_shows(picture: &Image, levels: f64, mode: BlendMode, expected: impl Fn(UVec2) -> DVec4) {
    for at in pixels(picture.size()) {
        let found = premultiplied(shares(picture.pixel(at.x, at.y))) * 255.0;
        let expected = expected(at) * 255.0;
        assert!(found.abs_diff_eq(expected, levels), "{mode:?} at {at}: {found}, not {expected}");
    }
}

fn grey(level: u8) -> Color {
    Color::from_bytes([level, level, level, 255])
}

#[test]
fn each_mode_follows_its_formula_over_art_the_background_and_nothing() {
    let (back, front) = (art(32, 1, &[0, 102, 255, 255]), art(32, 2, &[0, 70, 200, 255, 255]));
    // Some modes are steep, so what is under them is to be exact in eight bits.
    let back = Image::from_fn(32, 32, |x, y| match back.pixel(x, y) {
        [r, g, b, 102] => [r / 5 * 5, g / 5 * 5, b / 5 * 5, 102],
        other => other,
    });
    let looks = [
        (Color::WHITE, Color::TRANSPARENT),
        (Color::hex(0xffc080).alpha(0.6), Color::TRANSPARENT),
        (Color::WHITE.alpha(0.8), Color::hex(0x3264c8)),
    ];
    for (mode, (tint, background)) in MODES.into_iter().flat_map(|it| looks.map(|look| (it, look)))
    {
        let mut scene = Scene::new();
        let [under, over] = [&back, &front].map(|it| Sprite::new(scene.add(it.clone())));
        scene.add(under);
        scene.add(over.color(tint).blend(mode));
        let picture = draw(&scene, &Camera::new(32, 32).background(background));
        assert_shows(&picture, 2.0, mode, |UVec2 { x, y }| {
            let under = premultiplied(shares(background.to_bytes()));
            let under = painted(Normal, under, back.pixel(x, y), Color::WHITE);
            painted(mode, under, front.pixel(x, y), tint)
        });
    }
}

#[test]
fn art_mixes_with_all_that_is_before_it_and_is_covered_by_what_follows() {
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(3));
    let (floor, blot) = (noise(200, 160, 1), art(12, 2, &[0, 128, 255]));
    let [floor_image, blot_image] = [&floor, &blot].map(|it| scene.add(it.clone()));
    scene.add(Sprite::new(floor_image));
    let mut expected = Vec::from_iter(floor.pixels().iter().map(|&it| shares(it)));
    for _ in 0..400 {
        let mode = [Normal, Add, Multiply, Screen, Darken, Difference][rng.usize(..6)];
        let corner = uvec2(rng.u32(..188), rng.u32(..12) * 12);
        let (x, y) = (corner.x as f32 - 94.0, 74.0 - corner.y as f32);
        scene.add(Sprite::new(blot_image).at(x, y).blend(mode));
        for at in pixels(blot.size()) {
            let pixel = &mut expected[((corner.y + at.y) * 200 + corner.x + at.x) as usize];
            *pixel = painted(mode, *pixel, blot.pixel(at.x, at.y), Color::WHITE);
        }
    }
    let picture = draw(&scene, &Camera::new(200, 160));
    assert_shows(&picture, 3.0, Normal, |at| expected[(at.y * 200 + at.x) as usize]);
}

#[test]
fn a_crowd_with_glows_among_it_is_drawn_as_if_one_by_one() {
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(4));
    let mut expected = vec![shares([40, 40, 40, 255]); 400 * 300];
    scene.add(Sprite::rectangle(400.0, 300.0).color(grey(40)));
    // Each of these would take a pass if it waited its turn, which is more than a view may have.
    for index in 0..12_000 {
        let (mode, color) = ([Normal, Add][index % 2], Color::hex(rng.u32(..) & 0x7f7f7f));
        let corner = uvec2(rng.u32(..396), index as u32 * 296 / 12_000);
        let (x, y) = (corner.x as f32 - 198.0, 146.0 - corner.y as f32);
        let sprite = Sprite::rectangle(4.0, 4.0).upright().at(x, y).color(color).blend(mode);
        scene.add(sprite);
        for at in pixels(uvec2(4, 4)).map(|at| at + corner) {
            let pixel = &mut expected[(at.y * 400 + at.x) as usize];
            *pixel = painted(mode, *pixel, [255; 4], color);
        }
    }
    let picture = draw(&scene, &Camera::new(400, 300));
    assert_shows(&picture, 1.0, Add, |at| expected[(at.y * 400 + at.x) as usize]);
}

#[test]
fn a_layers_tiles_mix_once_each_however_the_camera_lies() {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(400.0, 400.0).color(grey(200)));
    let white = scene.add(Image::from_fn(8, 8, |_, _| [255; 4]));
    let tileset = scene.add(Tileset::sheet(white, uvec2(8, 8), UVec2::ONE));
    let mut layer = TileLayer::new(tileset, Grid::orthogonal(8.0, 8.0)).at(-160.0, 160.0);
    pixels(uvec2(40, 40)).for_each(|at| layer.set(ivec2(at.x as i32, at.y as i32), Cell::new(0)));
    scene.add(layer.color(grey(102)).blend(Multiply));
    let camera = Camera::new(90, 70);
    for camera in [camera, camera.at(0.3, 0.5).zoom(1.37), camera.rotation(31.0)] {
        assert_shows(&draw(&scene, &camera), 0.5, Multiply, |_| shares([80, 80, 80, 255]));
    }
}

/// A bumpy floor with a post and a raised tray on it, under a lamp and the sun.
fn yard(colors: impl Fn(u8) -> Color) -> Scene {
    let mut scene = dark_scene();
    let normals = scene.add(dome(32));
    scene.add(Sprite::rectangle(80.0, 60.0).normal_map(normals).color(colors(200)));
    scene.add(Sprite::rectangle(10.0, 24.0).upright().color(colors(250)).at(-10.0, -10.0));
    scene.add(Sprite::rectangle(12.0, 8.0).color(colors(150)).at(20.0, -20.0).z(9.0));
    scene
        .add(Sprite::rectangle(14.0, 20.0).upright().color(colors(100).alpha(0.6)).at(-4.0, -14.0));
    scene.add(Light::point(70.0).at(5.0, 6.0).z(12.0));
    scene.sun = Some(Sun { intensity: Some(0.2), ..Sun::default() });
    scene
}

#[test]
fn the_mixed_colour_is_lit_where_the_art_under_it_is() {
    let (camera, sheet) = (Camera::new(80, 60), Sprite::rectangle(200.0, 200.0).color(grey(102)));
    let expected = draw(&yard(|level| grey(level / 5 * 2)), &camera);
    let sheets = [
        sheet.clone().sorting(Sorting::Overhead).mask(0),
        sheet.clone().sorting(Sorting::Overhead).lit(false),
        sheet.clone().upright().shadow(true).at(0.0, -60.0),
        sheet.at(0.0, -50.0).z(50.0),
    ];
    for sheet in sheets {
        let mut scene = yard(grey);
        let normals = scene.add(noise(8, 8, 1));
        scene.add(sheet.normal_map(normals).blend(Multiply));
        assert_alike(&draw(&scene, &camera), &expected, 2);
    }
}

#[test]
fn what_stands_in_front_is_left_alone() {
    for opacity in [1.0, 0.6] {
        let mut scene = Scene::new();
        scene.add(Light::point(1.0).at(0.0, 28.0));
        scene.sky.ambient = Some(Color::WHITE);
        scene.add(Sprite::rectangle(80.0, 60.0).color(grey(200)));
        let post = Sprite::rectangle(10.0, 30.0).upright().color(grey(100).alpha(opacity));
        scene.add(post.clone().at(-20.0, -5.0));
        scene.add(post.at(20.0, -15.0));
        scene
            .add(Sprite::rectangle(80.0, 30.0).upright().at(0.0, -10.0).color(grey(51)).blend(Add));
        let camera = Camera::new(80, 60);
        let picture = draw(&scene, &camera);
        let found = [-20.0, 0.0, 20.0].map(|x| f32::from(shown(&picture, &camera, x, 5.0)[0]));
        let expected = [251.0 - 100.0 * opacity, 251.0, 251.0 - 151.0 * opacity];
        assert!(Vec3::from(found).abs_diff_eq(expected.into(), 1.0), "{found:?}");
    }
}

#[test]
fn what_needs_no_light_still_shows_in_the_dark() {
    let square = |level| Sprite::rectangle(8.0, 8.0).color(grey(level));
    let seen = |under: Option<Sprite>, glows: bool, over: Sprite| {
        let mut scene = dark_scene();
        let glow = glows.then(|| scene.add(Image::from_fn(1, 1, |_, _| [90, 90, 90, 255])));
        if let Some(mut under) = under {
            under.art.material.emissive_map = glow;
            scene.add(under);
        }
        scene.add(over);
        draw(&scene, &Camera::new(8, 8).background(grey(50))).pixel(4, 4)[0]
    };
    let (shade, glow) = (square(102).blend(Multiply), square(60).blend(Screen));
    assert_eq!(seen(Some(square(200)), false, glow.clone()), 0);
    assert_eq!(seen(Some(square(200)), false, glow.lit(false)), 60);
    assert_eq!(seen(Some(square(200)), false, shade.clone().lit(false)), 0);
    assert_eq!(seen(Some(square(200).lit(false)), false, shade.clone()), 80);
    assert_eq!(seen(Some(square(200)), true, shade.clone()), 90, "emissive light is left alone");
    assert_eq!(seen(None, false, shade), 20, "the background is not lit");
}

#[test]
fn over_a_hosts_picture_it_mixes_with_the_scenes_art_alone() {
    let (mut scene, camera, floor) = (Scene::new(), Camera::new(20, 10), noise(20, 10, 1));
    scene.add(Sprite::rectangle(10.0, 10.0).at(-5.0, 0.0).color(grey(200)));
    scene.add(Sprite::rectangle(20.0, 10.0).color(grey(102)).blend(Multiply));
    let expected = |x, y| if x < 10 { [80, 80, 80, 255] } else { floor.pixel(x, y) };
    for cuts in [false, true] {
        let view = upload(&floor, wgpu::TextureFormat::Rgba8UnormSrgb);
        let (target, mut own) = (Target::new(&view), fresh().renderer);
        if cuts {
            let stencil = record(|_, encoder| own.stencil(&scene, &camera, encoder, target, None));
            interleave::cut(&view, &stencil.unwrap().unwrap(), ..);
            record(|_, encoder| own.interleave(&scene, &camera, encoder, target, target)).unwrap();
        } else {
            record(|_, encoder| own.render_over(&scene, &camera, encoder, target, target)).unwrap();
        }
        assert_alike(&read(&view), &Image::from_fn(20, 10, expected), 1);
    }
}

#[test]
fn in_perspective_it_is_left_out() {
    let (mut scene, camera) = (Scene::new(), Camera::new(40, 30).in_perspective());
    scene.add(Sprite::rectangle(60.0, 60.0).color(grey(200)));
    let bare = draw(&scene, &camera);
    scene.add(Sprite::rectangle(30.0, 30.0).blend(Multiply));
    assert_alike(&draw(&scene, &camera), &bare, 0);
}
