//! Reading Tiled's files, and drawing them as it does.

use std::{io::Write, path::Path};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use gloaming_formats::{MapOptions, Options, add_map};
use gloaming_scene::{
    Color, Image, Light, Occluder, Projection, Scene, Sprite, TileLayer,
    glam::{ivec2, uvec2, vec2, vec3},
};

use crate::kit::*;

/// A layer's `<data>` in each of Tiled's encodings.
pub fn encodings(gids: &[u32]) -> Vec<String> {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let (mut zlib, mut gzip) = (
        ZlibEncoder::new(Vec::new(), Compression::fast()),
        GzEncoder::new(Vec::new(), Compression::fast()),
    );
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [
        ("", bytes),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ];
    let packed = packed.map(|(name, bytes)| {
        format!(
            "<data encoding='base64' compression='{name}'>\r\n  {}\r\n</data>",
            STANDARD.encode(bytes)
        )
    });
    let elements: String = gids
        .iter()
        .map(|&gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>") })
        .collect();
    [
        format!("<data encoding='csv'>\n{}\n</data>", csv(gids).replace(',', ",\n")),
        format!("<data>{elements}</data>"),
    ]
    .into_iter()
    .chain(packed)
    .collect()
}

#[test]
fn every_encoding_and_syntax_draws_every_flip() {
    let mut random = fastrand::Rng::with_seed(3);
    let gids: Vec<u32> = (0..24)
        .map(|at| if at % 5 == 4 { 0 } else { random.u32(1..=8) | (at % 8) << 29 })
        .collect();
    let expected = Image::from_fn(96, 64, |x, y| {
        let gid = gids[(y / 16 * 6 + x / 16) as usize];
        let flip = |at: u32, bit: u32| if gid >> bit & 1 == 1 { 15 - at % 16 } else { at % 16 };
        let (u, v) = if gid >> 29 & 1 == 1 {
            (flip(y, 30), flip(x, 31))
        } else {
            (flip(x, 31), flip(y, 30))
        };
        (gid & 0xff)
            .checked_sub(1)
            .map_or(CLEAR, |tile| sheet_pixel(tile % 4 * 16 + u, tile / 4 * 16 + v))
    });
    for data in encodings(&gids) {
        let text = tmx(6, 4, &format!("{}<layer width='6' height='4'>{data}</layer>", sheet("")));
        assert!(picture(&map(&text)) == expected, "{data}");
    }
    let json = format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": 6, "height": 4, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, "source": "..\\sets\\s.tsj"}}],
        "properties": [{{"name": "ours", "type": "class", "value": {{"data": [0.5]}}}}],
        "layers": [{{"type": "tilelayer", "width": 6, "height": 4, "data": [{}]}}]}}"#,
        csv(&gids)
    );
    let files = Files::new().with("maps/a.tmj", format!("\u{feff}{json}")).with(
        "sets/s.tsj",
        r#"{"type": "tileset", "tilewidth": 16, "tileheight": 16, "image": "../sheet.png"}"#,
    );
    let loaded = files.load("maps/a.tmj");
    assert!(picture(&loaded) == expected);
    assert_eq!(loaded.files, ["maps/a.tmj", "sets/s.tsj", "sheet.png"].map(Path::new));
}

#[test]
fn the_frame_is_the_editor_s() {
    let one = sheet("") + &layer("A", 3, &[1; 6]);
    for (shape, size, projection) in [
        ("orientation='orthogonal'", uvec2(96, 32), Projection::Oblique),
        ("orientation='isometric'", uvec2(80, 40), Projection::Isometric),
        ("orientation='staggered'", uvec2(112, 24), Projection::Isometric),
        (
            "orientation='hexagonal' hexsidelength='10' staggeraxis='x'",
            uvec2(74, 40),
            Projection::Oblique,
        ),
    ] {
        let camera =
            map(&shaped_tmx(&format!("{shape} tilewidth='32' tileheight='16'"), 3, 2, &one)).camera;
        assert_eq!(
            (camera.size, camera.projection, camera.parallax),
            (size, projection, false),
            "{shape}"
        );
        assert_eq!(camera.screen_from_world(vec3(0.0, 0.0, 0.0)), vec2(0.0, 0.0), "{shape}");
    }
    let moved = map(&tmx(
        3,
        2,
        &format!(
            "{one}<group offsetx='-4'><objectgroup offsetx='-2.5' offsety='3' visible='0'/></group>"
        ),
    ))
    .camera;
    assert_eq!(
        (moved.size, moved.screen_from_world(vec3(0.0, 0.0, 0.0))),
        (uvec2(55, 35), vec2(7.0, 0.0))
    );

    let chunks = "<layer><data encoding='csv'><chunk x='-20' y='4' width='2' height='1'>0,1</chunk><chunk x='64' y='0' width='1' height='1'>0</chunk></data></layer><layer width='3' height='2'><data encoding='csv'/></layer>";
    let endless = map(&tmx(3, 2, &(sheet("") + chunks))
        .replace("<map", "<map infinite='1' backgroundcolor='#80102030'"));
    assert_eq!(
        (endless.camera.size, endless.camera.center),
        (uvec2(256, 256), vec2(-384.0, -128.0))
    );
    assert_eq!(endless.camera.background.to_bytes(), [0x10, 0x20, 0x30, 0x80]);
    assert!(all::<TileLayer>(&endless)[0].get(ivec2(-19, 4)).is_some());
}

#[test]
fn size_crops_a_map_and_zoom_enlarges_it() {
    let files = Files::new().with("a.tmx", tmx(4, 2, &(sheet("") + &drawn("A", "1234 5678"))));
    let seen = |size, zoom| {
        picture(&files.try_load("a.tmx", &Options { size, zoom, ..Options::default() }).unwrap())
    };
    assert!(seen(None, Some(3.0)) == Image::from_fn(192, 96, |x, y| sheet_pixel(x / 3, y / 3)));
    assert!(
        seen(Some(uvec2(21, 10)), None)
            == Image::from_fn(21, 10, |x, y| sheet_pixel(x + 21, y + 11))
    );
}

#[test]
fn margins_offsets_colour_keys_and_render_order_place_the_pixels() {
    let tileset = "<tileset firstgid='5' tilewidth='20' tileheight='12' margin='1' spacing='3'><tileoffset x='2' y='-1'/><image source='sheet.png' trans='0404c8'/></tileset>";
    let text = tmx(2, 1, &(tileset.to_owned() + &drawn("A", "58")));
    let seen = picture(&map(&text));
    assert_eq!(
        [seen.pixel(2, 3), seen.pixel(3, 3), seen.pixel(18, 3)],
        [CLEAR, sheet_pixel(2, 1), sheet_pixel(24, 16)]
    );
    assert_eq!(
        picture(&map(&text.replace("<map", "<map renderorder='left-down'"))).pixel(18, 3),
        sheet_pixel(17, 1)
    );
}

#[test]
fn collections_fit_the_grid_and_animate() {
    let tileset = "<tileset firstgid='1' tilewidth='64' tileheight='32' tilerendersize='grid' fillmode='preserve-aspect-fit'>
        <tile id='0' x='8' y='4' width='8' height='4'><image source='sheet.png'/></tile>
        <tile id='6'><image source='white.png'/><animation><frame tileid='6' duration='100'/><frame tileid='0' duration='50'/></animation></tile></tileset>";
    let files = Files::new().with("a.tmx", tmx(2, 1, &(tileset.to_owned() + &drawn("A", "17"))));
    let at =
        |time| picture(&files.try_load("a.tmx", &Options { time, ..Options::default() }).unwrap());
    assert_eq!(
        [3, 4, 11, 12].map(|y| at(0.0).pixel(15, y)),
        [CLEAR, sheet_pixel(15, 4), sheet_pixel(15, 7), CLEAR]
    );
    assert_eq!(
        [0.0, 0.12, 0.16].map(|time| at(time).pixel(16, 0)),
        [WHITE, sheet_pixel(8, 4), WHITE]
    );
}

#[test]
fn tile_objects_are_aligned_turned_and_sorted() {
    let objects = "<objectgroup><object gid='2' x='32' y='33'/><object gid='1' x='32' y='32'/><object gid='1' x='16' y='8' rotation='90'/></objectgroup>";
    let text = tmx(4, 4, &(sheet("").replace("name='s'", "objectalignment='top'") + objects));
    let seen = picture(&map(&text));
    assert_eq!(
        [seen.pixel(24, 32), seen.pixel(24, 33), seen.pixel(15, 0)],
        [sheet_pixel(0, 0), sheet_pixel(16, 0), sheet_pixel(0, 0)]
    );
    assert_eq!(
        picture(&map(&text.replace("<objectgroup", "<objectgroup draworder='index'")))
            .pixel(24, 33),
        sheet_pixel(0, 1)
    );
}

#[test]
fn a_template_gives_what_its_object_does_not() {
    let template = format!(
        "<template><tileset firstgid='3' source='../s.tsx'/><object name='lamp' type='light' gid='4' width='8' height='8'>{}</object></template>",
        properties(&[("range", "30"), ("intensity", "2")])
    );
    let object = format!(
        "<objectgroup><object template='t/lamp.tx' x='16' y='16' width='16'>{}</object></objectgroup>",
        properties(&[("range", "40")])
    );
    let loaded = Files::new()
        .with("s.tsx", sheet(""))
        .with("t/lamp.tx", template)
        .with("a.tmx", tmx(2, 2, &object))
        .load("a.tmx");
    let (light, sprite): (&Light, &Sprite) = (named(&loaded, "lamp"), named(&loaded, "lamp"));
    assert_eq!((light.range, light.intensity, light.position), (40.0, 2.0, vec3(24.0, -12.0, 0.0)));
    assert_eq!(
        (sprite.size, sprite.art.region.unwrap().corner),
        (Some(vec2(16.0, 8.0)), uvec2(16, 0))
    );
}

#[test]
fn groups_pass_on_their_tint_opacity_and_parallax() {
    let body = "<group opacity='0.5' tintcolor='#ff8000' parallaxx='0.5'><imagelayer name='sky' opacity='0.5' parallaxx='0.5' repeatx='1' offsety='2'><image source='white.png'/></imagelayer></group><imagelayer name='blank'><image source=''/></imagelayer>";
    let loaded =
        map(&tmx(4, 2, body).replace("<map", "<map parallaxoriginx='7' parallaxoriginy='9'"));
    let sky: &Sprite = named(&loaded, "sky");
    assert_eq!(
        (sky.color, sky.parallax.factor, sky.parallax.origin),
        (Color::hex(0xff8000).alpha(0.25), vec2(0.25, 1.0), vec2(7.0, -9.0))
    );
    let seen = picture(&loaded);
    assert_eq!([1, 2, 17, 18].map(|y| seen.pixel(60, y)[3]), [0, 64, 64, 0]);
}

#[test]
fn maps_lie_in_file_order_under_a_file_s_sprites() {
    let text = "[[sprite]]\nsize = [4, 4]\nposition = [2, -2]\n[[map]]\nfile = 'a.tmx'\n[[map]]\nfile = 'a.tmx'\nposition = [8, 0]";
    let seen = picture(
        &Files::new()
            .with("a.tmx", tmx(1, 1, &(sheet("") + &drawn("A", "1"))))
            .with("a.toml", text)
            .load("a.toml"),
    );
    assert!(
        seen == Image::from_fn(24, 16, |x, y| if x.max(y) < 4 {
            WHITE
        } else {
            sheet_pixel(if x < 8 { x } else { x - 8 }, y)
        })
    );
}

#[test]
fn a_map_is_added_whole_or_not_at_all() {
    let files = Files::new().with("a.tmx", tmx(2, 1, &(sheet("") + &drawn("Rock", "1."))));
    let counts = |scene: &Scene| {
        [scene.count::<Image>(), scene.count::<TileLayer>(), scene.count::<Occluder>()]
    };
    let mut scene = Scene::new();
    let mut options = MapOptions {
        position: vec2(100.0, 50.0),
        occluders: vec!["Rock".into(), "Rok".into()],
        ..MapOptions::default()
    };
    assert!(add_map(&mut scene, &files.0, Path::new("a.tmx"), &options).is_err());
    assert_eq!(counts(&scene), [0; 3]);
    options.occluders.pop();
    let added = add_map(&mut scene, &files.0, Path::new("a.tmx"), &options).unwrap();
    assert_eq!(
        (counts(&scene), added.frame.min, added.frame.max),
        ([1; 3], vec2(100.0, 34.0), vec2(132.0, 50.0))
    );
    assert_eq!(scene.iter::<Occluder>().next().unwrap().1.position, vec3(108.0, 42.0, 0.0));
    added.items.remove_from(&mut scene);
    assert_eq!(counts(&scene), [0; 3]);
}
