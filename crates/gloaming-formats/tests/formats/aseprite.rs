//! Aseprite files, written here from the format's specification.

use std::path::Path;

use gloaming_formats::load_image;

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

#[test]
fn a_tilemap_layer_is_refused_by_name() {
    let files = Files::new().with("a.ase", file(&[&[layer(1, 2, 0, 0)]]));
    let problem = load_image(&files.0, Path::new("a.ase")).unwrap_err().to_string();
    assert!(problem.starts_with("a.ase: its layer \"ab\" is a tilemap"), "{problem}");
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
