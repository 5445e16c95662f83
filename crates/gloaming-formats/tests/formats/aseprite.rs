//! Aseprite files, written here from the format's specification.

use std::{io::Write, path::Path};

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use gloaming_formats::{Options, load_image};
use gloaming_scene::Image;

use crate::kit::*;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Its size comes first, and counts itself.
fn sized(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 4).to_le_bytes(), body].concat()
}

/// `kind` is 0 for pixels, 1 for a group and 2 for a tilemap.
fn layer(flags: u16, kind: u16, depth: u16, blend: u16) -> Vec<u8> {
    sized(&words(&[
        0x2004,
        flags,
        kind,
        depth,
        0,
        0,
        blend,
        255,
        0,
        2,
        u16::from_le_bytes(*b"ab"),
        0,
        0,
    ]))
}

fn cel(layer: u16, x: u16, opacity: u8, pixels: &[[u8; 4]]) -> Vec<u8> {
    let head = [words(&[0x2005, layer, x, 0]), vec![opacity], vec![0; 9]].concat();
    sized(&[head, words(&[pixels.len() as u16, 1]), pixels.concat()].concat())
}

/// Four pixels by one.
fn file(frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, 4, 1, 32, 1, 0, 100]);
    header.resize(124, 0);
    let frame = |chunks: &&[Vec<u8>]| {
        sized(&[words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()].concat())
    };
    sized(&[header, frames.iter().flat_map(frame).collect()].concat())
}

fn layered() -> Vec<u8> {
    let (red, blue) = ([200, 100, 0, 255], [0, 0, 255, 255]);
    let layers =
        [(1, 0, 0, 0), (1, 0, 0, 0), (1, 0, 0, 1), (0, 1, 0, 0), (1, 0, 1, 0), (65, 0, 0, 0)];
    let cels = [
        cel(0, 0, 255, &[red; 3]),
        cel(1, 1, 51, &[blue]),
        cel(2, 2, 255, &[[128, 255, 255, 255]]),
        cel(4, 0, 255, &[blue; 4]),
        cel(5, 0, 255, &[blue; 4]),
    ];
    let layers = layers.map(|(flags, kind, depth, blend)| layer(flags, kind, depth, blend));
    file(&[&[&layers[..], &cels].concat(), &[cel(0, 0, 255, &[blue; 4])]])
}

#[test]
fn the_first_frame_shows_its_visible_layers_blended() {
    let files = Files::new()
        .with("a.aseprite", layered())
        .with("a.toml", "[[sprite]]\nimage = 'a.aseprite'");
    let expected = [[200, 100, 0, 255], [160, 80, 51, 255], [100, 100, 0, 255], CLEAR];
    assert_eq!(picture(&files.load("a.toml")).pixels(), expected);
}

#[test]
fn soft_light_hue_saturation_colour_and_luminosity_follow_their_formulas() {
    // The colour at the back has a brightness of 126, and its channels lie 136 apart.
    for (mode, front, expected) in [
        (9, [0, 128, 255], [157, 100, 128]),
        (12, [0, 0, 50], [111, 111, 247]),
        (13, [68, 0, 0], [163, 113, 95]),
        (14, [0, 0, 255], [110, 110, 255]),
        (15, [146, 146, 146], [220, 120, 84]),
    ] {
        let opaque = |[r, g, b]: [u8; 3]| [r, g, b, 255];
        let chunks = [
            layer(1, 0, 0, 0),
            layer(1, 0, 0, mode),
            cel(0, 0, 255, &[opaque([200, 100, 64])]),
            cel(1, 0, 255, &[opaque(front); 2]),
        ];
        let image = load_image(&Files::new().with("a.ase", file(&[&chunks])).0, Path::new("a.ase"));
        assert_eq!(
            image.unwrap().pixels()[..3],
            [opaque(expected), opaque(front), CLEAR],
            "mode {mode}"
        );
    }
}

#[test]
fn a_palettes_transparent_entry_shows_only_in_a_background() {
    let palette = sized(&[words(&[0x0004, 1]), vec![0, 2, 10, 20, 30, 40, 50, 60]].concat());
    let indices = sized(
        &[words(&[0x2005, 0, 0, 0]), vec![255], vec![0; 9], words(&[4, 1]), vec![0, 1, 0, 0]]
            .concat(),
    );
    for (flags, first) in [(1, CLEAR), (9, [10, 20, 30, 255])] {
        let mut bytes = file(&[&[palette.clone(), layer(flags, 0, 0, 0), indices.clone()]]);
        bytes[12] = 8;
        let files = Files::new().with("a.ase", bytes).with("a.toml", "[[sprite]]\nimage = 'a.ase'");
        assert_eq!(picture(&files.load("a.toml")).pixels()[..2], [first, [40, 50, 60, 255]]);
    }
}

fn decoded(bytes: Vec<u8>) -> Image {
    load_image(&Files::new().with("a.ase", bytes).0, Path::new("a.ase")).unwrap()
}

#[test]
fn the_other_blend_modes_match_a_port_of_aseprite_s_own() {
    let mut rng = fastrand::Rng::with_seed(1);
    for mode in (0..=8).chain([10, 11, 16, 17, 18]).flat_map(|mode| [mode; 20]) {
        let mut pixels = |alpha| [(); 4].map(|()| [rng.u8(..), rng.u8(..), rng.u8(..), alpha]);
        let (back, front) = (cel(0, 0, 255, &pixels(255)), cel(1, 1, 255, &pixels(160)));
        let bytes = file(&[&[layer(1, 0, 0, 0), layer(1, 0, 0, mode), back, front]]);
        let mut theirs = [0; 16];
        let port = AsepriteFile::load(&bytes).unwrap();
        port.render_frame(0, &mut theirs, &LayerSelection::All).unwrap();
        let ours = decoded(bytes.clone());
        let is_near =
            ours.bytes().iter().zip(theirs).all(|(ours, theirs)| ours.abs_diff(theirs) <= 2);
        assert!(is_near, "mode {mode}: {:?} is not {theirs:?}", ours.bytes());
    }
}

#[test]
fn a_group_is_blended_as_one_where_the_file_says_so() {
    let mut group = layer(1, 1, 0, 0);
    group[18] = 51;
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    let cels = [cel(1, 0, 255, &[red; 2]), cel(2, 1, 255, &[blue])];
    let mut bytes = file(&[&[&[group, layer(1, 0, 1, 0), layer(1, 0, 1, 0)], &cels[..]].concat()]);
    assert_eq!(decoded(bytes.clone()).pixels()[..2], [red, blue]);
    bytes[14] = 3;
    assert_eq!(decoded(bytes).pixels()[..2], [[255, 0, 0, 51], [0, 0, 255, 51]]);
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

/// Four pixels by two: an empty cell, and then `cell`. Tile 1 has the greys 1 2 over 3 4.
fn tiled(cell: u32) -> Vec<u8> {
    let tiles =
        packed([[CLEAR; 4], [1, 2, 3, 4].map(|it| [it, it, it, 255])].concat().as_flattened());
    let head = [words(&[0x2023]), longs(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 16]].concat();
    let tileset = sized(&[head, longs(&[tiles.len() as u32]), tiles].concat());
    let head = [words(&[0x2005, 0, 0, 0]), vec![255], words(&[3]), vec![0; 7], words(&[2, 1, 32])];
    let masks = longs(&[(1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29]);
    let cells = sized(&[head.concat(), masks, vec![0; 10], packed(&longs(&[0, cell]))].concat());
    let mut bytes = file(&[&[tileset, layer(1, 2, 0, 0), cells]]);
    bytes[10] = 2;
    bytes
}

#[test]
fn a_tilemap_shows_its_tiles_with_their_flips() {
    for (flips, expected) in [
        (0b000, [1, 2, 3, 4]),
        (0b100, [2, 1, 4, 3]),
        (0b010, [3, 4, 1, 2]),
        (0b001, [1, 3, 2, 4]),
        (0b101, [3, 1, 4, 2]),
    ] {
        let image = decoded(tiled(1 | flips << 29));
        let greys = [(2, 0), (3, 0), (2, 1), (3, 1)].map(|(x, y)| image.pixel(x, y)[0]);
        assert_eq!((greys, image.pixel(1, 1)), (expected, CLEAR), "flips {flips:03b}");
    }
    assert_eq!(decoded(tiled(77)).pixels(), [CLEAR; 8]);
}

/// Five frames, whose reds are 0, 10, 20, 30 and 10 again. The fourth lasts for 0.3 seconds.
fn animated() -> Vec<u8> {
    let tag = |(name, from, to, direction, repeat): (&str, u16, u16, u8, u16)| {
        let numbers = [words(&[from, to]), vec![direction], words(&[repeat]), vec![0; 10]];
        [numbers.concat(), words(&[name.len() as u16]), name.into()].concat()
    };
    let tags =
        [("back", 0, 2, 1, 0), ("swing", 0, 2, 2, 0), ("twice", 1, 2, 0, 2), ("nod", 0, 2, 3, 2)];
    let tags = sized(&[words(&[0x2018, 4, 0, 0, 0, 0]), tags.map(tag).concat()].concat());
    let own = |red| cel(0, 0, 255, &[[red, 0, 0, 255], [red, 0, 0, 255], [red, 9, 0, 255], CLEAR]);
    let linked = sized(
        &[words(&[0x2005, 0, 0, 0]), vec![255], words(&[1]), vec![0; 7], words(&[1])].concat(),
    );
    let first = [layer(1, 0, 0, 0), tags, own(0)];
    let before = file(&[&first, &[own(10)], &[own(20)]]).len();
    let mut bytes = file(&[&first, &[own(10)], &[own(20)], &[own(30)], &[linked]]);
    bytes[before + 8..][..2].copy_from_slice(&words(&[300]));
    bytes
}

/// The first pixel in the middle of each tenth of a second.
fn played(files: &Files, keys: &str, tenths: u8) -> Vec<[u8; 4]> {
    let files = files.clone().with("a.toml", format!("[[sprite]]\n{keys}"));
    let at = |tenth| {
        let options = Options { time: f64::from(tenth) / 10.0 + 0.05, ..Options::default() };
        picture(&files.try_load("a.toml", &options).unwrap()).pixel(0, 0)
    };
    (0..tenths).map(at).collect()
}

#[test]
fn frames_play_as_their_tag_and_their_durations_say() {
    let files = Files::new().with("a.ase", animated());
    for (keys, reds) in [
        ("", [0; 8]),
        ("frames = 'all'", [0, 10, 20, 30, 30, 30, 10, 0]),
        ("frames = 'all'\nfps = 10\nlooping = false", [0, 10, 20, 30, 10, 10, 10, 10]),
        ("frames = 'back'", [20, 10, 0, 20, 10, 0, 20, 10]),
        ("frames = 'swing'", [0, 10, 20, 10, 0, 10, 20, 10]),
        ("frames = 'twice'", [10, 20, 10, 20, 20, 20, 20, 20]),
        ("frames = 'nod'", [20, 10, 0, 10, 20, 20, 20, 20]),
    ] {
        let expected = reds.map(|red| [red, 0, 0, 255]);
        assert_eq!(played(&files, &format!("image = 'a.ase'\n{keys}"), 8), expected, "{keys}");
    }
    let part = played(&files, "image = 'a.ase'\nframes = 'back'\nregion = [2, 0, 1, 1]", 2);
    assert_eq!(part, [[20, 9, 0, 255], [10, 9, 0, 255]]);
}

#[test]
fn the_maps_of_an_animation_follow_its_frames_or_stay_still() {
    let glow = Image::from_fn(8, 2, |x, _| [0, if x < 4 { 200 } else { 0 }, 0, 255]);
    let files = Files::new().with("a.ase", animated()).image("glow.png", &glow);
    let in_the_dark = |map| {
        let keys = format!("image = 'a.ase'\nframes = 'all'\nemissive_map = '{map}'");
        played(&files, &(keys + "\n[sky]\nambient = '#000000'"), 4)
    };
    assert_eq!(in_the_dark("a.ase"), [0, 10, 20, 30].map(|red| [red, 0, 0, 255]));
    assert_eq!(in_the_dark("glow.png"), [[0, 200, 0, 255]; 4]);
    for (keys, problem) in [
        (
            "frames = 'swin'",
            "a.toml:3: sprite: `frames` names no tag \"swin\" of the image: did you mean \"swing\"?",
        ),
        (
            "frames = 'all'\nnormal_map = 'b.ase'",
            "a.toml:4: cannot read b.ase: it has 2 frames, and its art 5",
        ),
    ] {
        let text = format!("[[sprite]]\nimage = 'a.ase'\n{keys}");
        let files = files.clone().with("b.ase", layered()).with("a.toml", text);
        assert_eq!(files.problems("a.toml"), problem);
    }
}

#[test]
fn a_gif_plays_too() {
    let frame = |(red, milliseconds)| {
        let pixels = image::RgbaImage::from_pixel(2, 2, [red, 0, 0, 255].into());
        image::Frame::from_parts(pixels, 0, 0, image::Delay::from_numer_denom_ms(milliseconds, 1))
    };
    let (mut gif, frames) = (Vec::new(), [(50, 200), (60, 0), (70, 100)].map(frame));
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    let seen = played(&Files::new().with("a.gif", gif), "image = 'a.gif'\nframes = 'all'", 5);
    assert_eq!(seen, [50, 50, 60, 70, 50].map(|red| [red, 0, 0, 255]));
}

#[test]
fn a_damaged_tilemap_or_animation_is_read_or_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (whole, tag) in [(tiled(1), "all"), (animated(), "nod")] {
        let scene = format!("[[sprite]]\nimage = 'a.ase'\nframes = '{tag}'");
        let (files, mut refused) = (Files::new().with("a.toml", scene), 0);
        for _ in 0..2000 {
            let mut bytes = whole.clone();
            bytes[rng.usize(12..whole.len())] = rng.choice([0, 1, 2, 3, 6, 255]).unwrap();
            let loaded = files.clone().with("a.ase", bytes).try_load("a.toml", &Options::default());
            refused += usize::from(loaded.is_err());
        }
        assert!((100..1900).contains(&refused), "{refused}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused() {
    let (whole, mut rng) = (layered(), fastrand::Rng::with_seed(1));
    let read = |bytes: Vec<u8>| {
        load_image(
            &[("a".into(), bytes)].into_iter().collect::<std::collections::HashMap<_, _>>(),
            Path::new("a"),
        )
    };
    for _ in 0..3000 {
        let mut bytes = whole.clone();
        bytes[rng.usize(12..whole.len())] = rng.choice([0, 1, 2, 3, 6, 255]).unwrap();
        assert!(
            read(bytes).map_or_else(|it| it.list().len() == 1, |it| it.size() == (4, 1).into())
        );
    }
    assert!(read(whole[..whole.len() - 3].into()).unwrap_err().to_string().contains("cut off"));
}
