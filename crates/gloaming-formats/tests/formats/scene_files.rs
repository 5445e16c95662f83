//! The keys of scene files, and the camera that they give.

use gloaming_formats::{Options, encode_png, load_image, parse_projection};
use gloaming_scene::{
    glam::{BVec2, uvec2, vec2, vec3},
    *,
};

use crate::kit::*;

pub const EVERY_KEY: &str = r##"version = 1
[camera]
size = [100, 50]
center = [1, 2]
zoom = 2
rotation = 30
projection = "top-down"
background = "#10203040"
[sky]
ambient = "#112233"
[pixel_art]
snap = true
bands = 4
dither = 0.5
[[sprite]]
name = "hero"
image = "sheet.png"
region = [32, 0, 16, 16]
frames = 3
fps = 4
looping = false
start = 1.5
filter = "linear"
normal_map = "white.png"
normal_y = "down"
normal_strength = 2
specular = 0.5
specular_map = "white.png"
shininess = 32
emissive_map = ".\\white.png"
size = [8, 9]
color = "#ff0000"
position = [1, 2, 3]
stance = "upright"
thickness = 4
rotation = 10
scale = 2
pivot = [0.25, 0]
flip_x = true
flip_y = true
repeat = [true, false]
parallax = [0.5, 1]
parallax_origin = [3, 4]
sorting = "overhead"
order = -3
mask = 0b110
lit = false
visible = false
painterly = true
shadow = true
on_platforms = true
blend = "color-dodge"
drape = false
visitor = true
dissolve = 0.25
dissolve_color = "#00ffff"
dissolve_width = 0.5
dissolve_grain = 3
[[sprite.light]]
name = "torch"
kind = "cone"
direction = 45
angle = 30
softness = 0.5
position = [0, 0, 9]
range = 1_000
color = "#00ff00"
intensity = 2.5
inner_radius = 5
falloff = [1, 0.25]
flicker = 0.3
flicker_speed = 3
flicker_seed = 77
enabled = false
shadows = false
shadow_strength = 0.5
source_radius = 2
blend = "screen"
glow = 0.1
mask = 2
ignore_carrier = false
night = true
window = true
[[occluder]]
name = "shield"
attach = "hero"
shape = "polygon"
points = [[0, 0], [9, 0], [0, 9]]
holes = [[[1, 1], [2, 1], [1, 2]]]
position = [4, 5, 6]
rotation = 20
height = 7
self_shadow = true
penetration = 3
silhouette = true
merge = true
color = "#0000ff"
mask = 0xf
enabled = false
[[zone]]
name = "cave"
points = [[0, 0], [9, 0], [0, 9]]
position = [1, 1]
ambient = "#000000"
softness = 8
enabled = false
"##;

#[test]
fn every_field_has_a_key() {
    let loaded = scene(EVERY_KEY);
    let background = Color::from_bytes([16, 32, 48, 64]);
    assert_eq!(
        loaded.camera,
        Camera::new(100, 50)
            .at(1.0, 2.0)
            .zoom(2.0)
            .rotation(30.0)
            .projection(Projection::TopDown)
            .background(background)
    );
    assert_eq!(
        (loaded.scene.ambient(), loaded.scene.pixel_art),
        (Color::hex(0x112233), PixelArt { snap: true, bands: 4, dither: 0.5 })
    );

    let &[sheet, white] = loaded.items.all::<Image>() else { panic!("each image is read once") };
    let frames = [(32, 0), (48, 0), (0, 16)].map(|(x, y)| Frame {
        image: None,
        region: Region::new(x, y, 16, 16),
        seconds: 0.25,
    });
    let map = Some(white);
    let material = Material {
        normal_map: map,
        normal_y: NormalY::Down,
        normal_strength: 2.0,
        specular: 0.5,
        specular_map: map,
        shininess: 32.0,
        emissive_map: map,
        painterly: true,
    };
    let animation = Some(Animation { frames: frames.into(), start: 1.5, looping: false });
    assert_eq!(
        *named::<Sprite>(&loaded, "hero"),
        Sprite {
            art: Art {
                image: Some(sheet),
                region: Some(frames[0].region),
                animation,
                filter: Filter::Linear,
                material
            },
            size: Some(vec2(8.0, 9.0)),
            color: Color::hex(0xff0000),
            position: vec3(1.0, 2.0, 3.0),
            stance: Stance::Upright,
            thickness: 4.0,
            rotation: 10.0,
            scale: vec2(2.0, 2.0),
            pivot: Some(vec2(0.25, 0.0)),
            flip_x: true,
            flip_y: true,
            repeat: BVec2::new(true, false),
            parallax: Parallax { factor: vec2(0.5, 1.0), origin: vec2(3.0, 4.0) },
            sorting: Sorting::Overhead,
            order: -3,
            mask: 6,
            lit: false,
            visible: false,
            shadow: true,
            on_platforms: true,
            blend: gloaming_scene::BlendMode::ColorDodge,
            drape: Some(false),
            visitor: true,
            dissolve: gloaming_scene::Dissolve {
                amount: 0.25,
                color: Color::hex(0x00ffff),
                width: 0.5,
                grain: 3.0
            },
            building: None,
            open: None,
            material: None,
            motion: None,
        }
    );
    let attach = loaded.find("hero");
    assert_eq!(
        *named::<Light>(&loaded, "torch"),
        Light {
            tilt: Light::default().tilt,
            kind: LightKind::Cone { direction: 45.0, angle: 30.0, softness: 0.5 },
            position: vec3(0.0, 0.0, 9.0),
            range: 1000.0,
            color: Color::hex(0x00ff00),
            intensity: 2.5,
            inner_radius: 5.0,
            falloff: Falloff::Curve(vec![1.0, 0.25]),
            flicker: Flicker { amount: 0.3, speed: 3.0, seed: 77 },
            enabled: false,
            shadows: false,
            shadow_strength: 0.5,
            source_radius: 2.0,
            blend: Blend::Screen,
            glow: 0.1,
            mask: 2,
            attach,
            ignore_carrier: false,
            night: true,
            window: true,
            motion: None,
        }
    );
    let points = vec![vec2(0.0, 0.0), vec2(9.0, 0.0), vec2(0.0, 9.0)];
    assert_eq!(
        *named::<Occluder>(&loaded, "shield"),
        Occluder {
            shape: Shape::Polygon {
                points: points.clone(),
                holes: vec![vec![vec2(1.0, 1.0), vec2(2.0, 1.0), vec2(1.0, 2.0)]]
            },
            position: vec3(4.0, 5.0, 6.0),
            rotation: 20.0,
            height: Some(7.0),
            self_shadow: true,
            penetration: 3.0,
            silhouette: true,
            merge: true,
            hollow: false,
            openings: Vec::new(),
            color: Color::hex(0x0000ff),
            mask: 15,
            attach,
            enabled: false,
            motion: None,
        }
    );
    assert_eq!(
        *named::<Zone>(&loaded, "cave"),
        Zone {
            points,
            position: vec2(1.0, 1.0),
            ambient: Color::BLACK,
            softness: 8.0,
            enabled: false
        }
    );
}

#[test]
fn what_is_left_out_has_the_library_s_default() {
    let loaded = scene(
        "[[sprite]]\nsize = [2, 3]\n[[light]]\n[[light]]\nkind = 'image'\nimage = 'white.png'\n[[occluder]]\nsize = [4, 5]",
    );
    assert_eq!(all::<Sprite>(&loaded), [&Sprite::rectangle(2.0, 3.0)]);
    assert_eq!(all::<Occluder>(&loaded), [&Occluder::rectangle(4.0, 5.0)]);
    let shaped = Light::image(200.0, loaded.items.all()[0])
        .flicker(Flicker { seed: 1, ..Flicker::default() });
    assert_eq!(all::<Light>(&loaded), [&Light::default(), &shaped]);
}

#[test]
fn the_camera_fits_the_content_unless_it_is_placed() {
    let sprite = "[[sprite]]\nsize = [30, 10]\nposition = [100, 50]\n";
    for (text, size, center) in [
        (String::new(), uvec2(640, 360), vec2(0.0, 0.0)),
        (format!("{sprite}[[light]]"), uvec2(30, 10), vec2(100.0, 50.0)),
        (
            format!("{sprite}stance = 'upright'\n[camera]\nprojection = 'isometric'"),
            uvec2(30, 10),
            vec2(100.0, 60.0),
        ),
        (format!("{sprite}[camera]\nzoom = 2\nrotation = 90"), uvec2(20, 60), vec2(100.0, 50.0)),
        (format!("{sprite}[camera]\nsize = [8, 8]"), uvec2(8, 8), vec2(0.0, 0.0)),
        (format!("{sprite}[camera]\ncenter = [1, 1]"), uvec2(640, 360), vec2(1.0, 1.0)),
        ("[[light]]\nposition = [5, 5]\nrange = 40".into(), uvec2(80, 80), vec2(5.0, 5.0)),
    ] {
        let camera = scene(&text).camera;
        assert_eq!((camera.size, camera.center), (size, center), "{text}");
    }
    let image = scene("[[sprite]]\nimage = 'sheet.png'\nposition = [0.3, -7.7]");
    assert!(picture(&image) == Image::from_fn(64, 32, sheet_pixel));
}

#[test]
fn options_win_over_the_file() {
    let projection = parse_projection("side").ok();
    let options = Options {
        size: Some(uvec2(7, 9)),
        zoom: Some(3.0),
        projection,
        time: 2.0,
        ..Options::default()
    };
    let loaded = Files::new().with("a.toml", EVERY_KEY).try_load("a.toml", &options).unwrap();
    let Camera { size, zoom, projection, center, .. } = loaded.camera;
    assert_eq!(
        (size, zoom, projection, center, loaded.scene.time),
        (uvec2(7, 9), 3.0, Projection::Side, vec2(1.0, 2.0), 2.0)
    );
    assert!(
        parse_projection("topdown")
            .unwrap_err()
            .to_string()
            .ends_with("did you mean \"top-down\"?")
    );
}

#[test]
fn an_alpha_occluder_follows_its_sprite_s_pixels() {
    let ring = Image::from_fn(12, 12, |x, y| {
        if (2..6).contains(&x) && (2..6).contains(&y) { CLEAR } else { WHITE }
    });
    let text = "[[sprite]]\nimage = 'ring.png'\nposition = [6, -6]\nflip_x = true\n[[sprite.occluder]]\nshape = 'alpha'";
    let loaded = Files::new().image("ring.png", &ring).with("a.toml", text).load("a.toml");
    assert_eq!([4.0, 8.0, 13.0].map(|x| is_solid(&loaded, vec2(x, 4.0))), [true, false, false]);
}

#[test]
fn a_png_comes_back_as_it_went() {
    let mut random = fastrand::Rng::with_seed(1);
    let image = Image::from_fn(33, 7, |_, _| random.u32(..).to_le_bytes());
    assert!(
        load_image(&Files::new().with("a.png", encode_png(&image)).0, "a.png".as_ref()).unwrap()
            == image
    );
}
