//! Files as people save them give the same picture as clean ones.

use std::{
    io::{Cursor, Write},
    path::Path,
};

use flate2::{Compression, Crc, write::ZlibEncoder};
use gloaming_formats::{load_image, load_lut};
use gloaming_scene::{Image, glam::vec3};
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage, codecs::jpeg::JpegEncoder};

use crate::{gltf::Gltf, kit::*, ldtk};

const SCENE: &str = "[camera]\nsize = [192, 96]\ncenter = [96, -48]\n[post]\nlut = '@warm.cube@'
[[map]]\nfile = '@town.tmx@'
[[map]]\nfile = '@field.tmj@'\nposition = [32, 0]
[[map]]\nfile = '@cave.ldtk@'\nposition = [64, 0]
[[building]]\nfile = '@inn.building.toml@'\nposition = [32, -90]
[[model]]\nfile = '@flag.gltf@'\nposition = [70, -90]\nscale = 30\ncolor = '#ffa0c0'
[[sprite]]\nsize = [20, 20]\nposition = [120, -70]\neffect = { kind = 'ptm', file = '@coin.ptm@' }
[[sprite]]\nimage = '@sheet.png@'\nposition = [160, -70]\neffect = { kind = 'custom', file = '@glow.wgsl@' }
";
const TMX: &str = "<?xml version='1.0' encoding='UTF-8'?>
<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16' backgroundcolor='#a0b0c0'>
<properties><property name='ambient' type='color' value='#ffc0c0d0'/>
<property name='occluders'>Walls\nThings</property></properties>
<tileset firstgid='1' source='@tiles.tsx@'/>
<layer name='Walls' width='2' height='2' tintcolor='#ffe0d0'><data encoding='csv'>\n1,2,\n0,6\n</data></layer>
<objectgroup name='Things'><object template='@lamp.tx@' x='90' y='60'/></objectgroup>\n</map>\n";
const TSX: &str = "<tileset tilewidth='16' tileheight='16'>\n<image source='@sheet.png@' trans='#0000c8'/>\n</tileset>\n";
const TX: &str = "<template>\n<object type='light'><properties>
<property name='color' type='color' value='#ffffc8a0'/></properties></object>\n</template>\n";
const TMJ: &str = r##"{"type": "map", "orientation": "orthogonal", "width": 2, "height": 1,
"tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "@tiles.tsj@"}],
"layers": [{"type": "tilelayer", "tintcolor": "#d0ffe0", "width": 2, "height": 1, "data": [3, 4]}]}"##;
const TSJ: &str =
    "{\"type\": \"tileset\", \"tilewidth\": 16,\n\"tileheight\": 16, \"image\": \"@sheet.png@\"}\n";
const BUILDING: &str =
    "image = '@sheet.png@'\ncolor = '#e0d0ff'\n[[occluder]]\nsize = [64, 16]\nheight = 16\n";
const CUBE: &str = "TITLE \"Warm\"\nLUT_1D_SIZE 2\n0.1 0 0\n1 0.9 0.8\n";
const WGSL: &str =
    "// As it is.\nfn surface(in: SurfaceInput) -> Surface {\n    return textured(in);\n}\n";

/// One way of saving things.
#[derive(Clone, Copy)]
struct Habit {
    name: fn(&str) -> String,
    separator: &'static str,
    text: fn(&str) -> String,
}

const CLEAN: Habit = Habit { name: str::to_owned, separator: "/", text: str::to_owned };

/// A scene that uses every reader. Between `@`s are the names of other files.
fn project(habit: Habit) -> Image {
    let model = Gltf::puppet();
    let cave = ldtk::project(&[ldtk::level("A", &[ldtk::tiles("T", &[ldtk::tile(5, 0, 0)])])]);
    let texts = [
        ("scene.toml", SCENE),
        ("town.tmx", TMX),
        ("tiles.tsx", TSX),
        ("lamp.tx", TX),
        ("field.tmj", TMJ),
        ("tiles.tsj", TSJ),
        ("cave.ldtk", &format!("{cave:#}").replace("sheet.png", "@sheet.png@")),
        ("flag.gltf", &model.text("@flag.bin@").replace("sh%65et.png", "@sheet.png@")),
        ("inn.building.toml", BUILDING),
        ("warm.cube", CUBE),
        ("glow.wgsl", WGSL),
    ];
    let folder = (habit.name)("art");
    let stored = |name: &str| format!("{folder}/{}", (habit.name)(name));
    let header = (habit.text)("PTM_1.2\nPTM_FORMAT_LRGB\n1\n1\n1 1 1 1 1 1\n0 0 0 0 0 0\n");
    let mut files = Files::new()
        .image(&stored("sheet.png"), &Image::from_fn(64, 32, sheet_pixel))
        .with(&stored("flag.bin"), model.bytes)
        .with(
            &stored("coin.ptm"),
            [header.as_bytes(), &[0, 0, 0, 0, 0, 200, 250, 200, 10]].concat(),
        );
    for (name, text) in texts {
        let escapes = if text.starts_with('{') && habit.separator == "\\" { 2 } else { 1 };
        let written =
            |name| ["..", &folder, &(habit.name)(name)].join(&habit.separator.repeat(escapes));
        let parts = text.split('@').zip([false, true].into_iter().cycle());
        let text: String =
            parts.map(|(it, is_name)| if is_name { written(it) } else { it.into() }).collect();
        files = files.with(&stored(name), (habit.text)(&text));
    }
    let loaded = files.load(&stored("scene.toml"));
    assert_eq!(loaded.files.len(), 14);
    picture(&loaded)
}

fn upper_colours(text: &str) -> String {
    let mut is_colour = false;
    let change = |letter: char| {
        is_colour = letter == '#' || is_colour && letter.is_ascii_hexdigit();
        if is_colour { letter.to_ascii_uppercase() } else { letter }
    };
    text.chars().map(change).collect()
}

#[test]
fn every_reader_takes_every_habit() {
    let clean = project(CLEAN);
    for (what, habit) in [
        ("a BOM", Habit { text: |text| format!("\u{feff}{text}"), ..CLEAN }),
        ("CRLF", Habit { text: |text| text.replace('\n', "\r\n"), ..CLEAN }),
        ("upper-case colours", Habit { text: upper_colours, ..CLEAN }),
        ("upper-case names", Habit { name: str::to_uppercase, ..CLEAN }),
        ("spaces and accents", Habit { name: |name| format!("Zoë 的 (cópia 2) {name}"), ..CLEAN }),
        ("backslashes", Habit { separator: "\\", ..CLEAN }),
    ] {
        assert!(project(habit) == clean, "with {what}");
    }
}

/// A PNG of any kind, from its rows.
fn png(width: u32, depth: u8, kind: u8, rows: &[Vec<u8>], more: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let size = [width, rows.len() as u32].map(u32::to_be_bytes).concat();
    let header = [size, vec![depth, kind, 0, 0, 0]].concat();
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    rows.iter().for_each(|row| packer.write_all(&[&[0], &row[..]].concat()).unwrap());
    let (packed, mut file) = (packer.finish().unwrap(), b"\x89PNG\r\n\x1a\n".to_vec());
    for (name, body) in
        [&[(b"IHDR", &header[..])], more, &[(b"IDAT", &packed), (b"IEND", &[])]].concat()
    {
        let (named, mut sum) = ([name, body].concat(), Crc::new());
        sum.update(&named);
        file.extend(
            [&(body.len() as u32).to_be_bytes()[..], &named, &sum.sum().to_be_bytes()].concat(),
        );
    }
    file
}

fn read(name: &str, bytes: Vec<u8>) -> Image {
    load_image(&Files::new().with(name, bytes).0, Path::new(name)).unwrap()
}

#[test]
fn every_kind_of_png_gives_its_pixels() {
    let grey = |level, alpha| [level, level, level, alpha];
    let palette: [(_, &[u8]); 2] = [(b"PLTE", &[10, 20, 30, 40, 50, 60]), (b"tRNS", &[128])];
    let coloured = [[10, 20, 30, 128], [40, 50, 60, 255]];
    let opaque = [[10, 20, 30, 255], [40, 50, 60, 255]];
    let twice = |bytes: &[u8]| bytes.iter().flat_map(|&byte| [byte; 2]).collect();
    for (depth, kind, row, more, expected) in [
        (8, 3, vec![0, 1], &palette[..], coloured),
        (4, 3, vec![0x01], &palette, coloured),
        (1, 3, vec![0x40], &palette[..1], opaque),
        (1, 0, vec![0x40], &[], [grey(0, 255), grey(255, 255)]),
        (4, 0, vec![0x3c], &[], [grey(0x33, 255), grey(0xcc, 255)]),
        (8, 0, vec![7, 90], &[(b"tRNS", &[0, 7][..])], [grey(7, 0), grey(90, 255)]),
        (8, 4, vec![7, 100, 90, 200], &[], [grey(7, 100), grey(90, 200)]),
        (16, 0, twice(&[7, 90]), &[], [grey(7, 255), grey(90, 255)]),
        (16, 4, twice(&[7, 100, 90, 200]), &[], [grey(7, 100), grey(90, 200)]),
        (16, 2, twice(&[10, 20, 30, 40, 50, 60]), &[], opaque),
        (16, 6, twice(coloured.as_flattened()), &[], coloured),
    ] {
        let image = read("a.PNG", png(2, depth, kind, &[row], more));
        assert_eq!(image.pixels(), expected, "{depth} bits of kind {kind}");
    }
}

fn saved(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn gradient() -> RgbImage {
    RgbImage::from_fn(64, 32, |x, y| [x as u8 * 4, y as u8 * 4, 200].into())
}

/// How far any level is from that of the expected pixel.
fn error(image: &Image, expected: impl Fn(u32, u32) -> [u8; 4]) -> u8 {
    let expected = Image::from_fn(image.size().x, image.size().y, expected);
    image.bytes().iter().zip(expected.bytes()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn jpeg_webp_and_bmp_give_their_pixels_whatever_they_are_called() {
    let (rgb, with_alpha) = (gradient().into(), DynamicImage::from(gradient()).to_rgba8().into());
    for (image, format, most) in [
        (&rgb, ImageFormat::Jpeg, 6),
        (&rgb, ImageFormat::WebP, 0),
        (&with_alpha, ImageFormat::WebP, 0),
        (&rgb, ImageFormat::Bmp, 0),
        (&with_alpha, ImageFormat::Bmp, 0),
    ] {
        for name in ["a.png".into(), format!("A.{}", format.extensions_str()[0].to_uppercase())] {
            let found = read(&name, saved(image, format));
            assert!(
                found.size() == (64, 32).into() && error(&found, sheet_pixel) <= most,
                "{name}"
            );
        }
    }
}

#[test]
fn a_photograph_is_turned_as_its_camera_was_held_but_not_in_a_map() {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    let quarter_turn = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(quarter_turn.into()).unwrap();
    gradient().write_with_encoder(encoder).unwrap();
    let files = Files::new()
        .with("a.jpg", file)
        .with("a.toml", "[[sprite]]\nimage = 'a.jpg'")
        .with("a.tmx", tmx(4, 2, "<imagelayer><image source='a.jpg'/></imagelayer>"));
    let [turned, stored] = ["a.toml", "a.tmx"].map(|name| picture(&files.load(name)));
    assert_eq!(turned.size(), (32, 64).into());
    assert!(error(&turned, |x, y| sheet_pixel(y, 31 - x)) <= 6 && error(&stored, sheet_pixel) <= 6);
}

#[test]
fn a_lut_may_be_any_kind_of_image() {
    // A strip of two slices that takes (r, g, b) to (g, b, r).
    let strip = RgbImage::from_fn(4, 2, |x, y| [y, x / 2, x % 2].map(|it| it as u8 * 255).into());
    let indexed = png(4, 8, 3, &[vec![0, 1, 2, 3], vec![4, 5, 6, 7]], &[(b"PLTE", &strip)]);
    let strip = DynamicImage::from(strip);
    for file in [
        indexed,
        saved(&strip.to_rgba16().into(), ImageFormat::Png),
        saved(&strip, ImageFormat::WebP),
        saved(&strip, ImageFormat::Bmp),
    ] {
        let lut =
            load_lut(&Files::new().with("Mein Film.PNG", file).0, "Mein Film.PNG".as_ref(), None);
        assert!(lut.unwrap().apply(vec3(0.2, 0.5, 0.9)).abs_diff_eq(vec3(0.5, 0.9, 0.2), 1e-5));
    }
}
