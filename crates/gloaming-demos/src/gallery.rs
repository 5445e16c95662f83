//! The images that the manual's scenes use: the demos' art, mostly at half size.

use gloaming_scene::{
    Image,
    glam::{uvec2, vec2},
};

use crate::art::{
    Painting, average, camp, fire, furniture, masonry,
    palette::{LIME, SLATE, WISP},
    people, plants, trees,
    village::houses,
};

/// The battlefield's files that the manual's materials use.
pub const DESERT: [&str; 12] = [
    "brick_heights.png",
    "bricks.png",
    "chessboard.png",
    "desert.png",
    "drum.png",
    "drum_glow.png",
    "drum_normals.png",
    "flag.png",
    "girders.png",
    "tablet_heights.png",
    "tablet_mask.png",
    "tank.glb",
];

/// Each image, with the name of its file less `.png`.
pub fn images() -> Vec<(&'static str, Image)> {
    let (wall, treasure) = (masonry::wall(), furniture::treasure());
    let (arch, glowcaps, hero) = (camp::arch(), plants::mushrooms(&WISP, 0.9), people::hero(true));
    let images = [
        ("paving", Some(masonry::paving().color)),
        ("wall", Some(wall.color.clone())),
        ("arch", Some(arch.color)),
        ("arch_emissive", arch.emissive_map),
        ("glowcaps", Some(glowcaps.color)),
        ("glowcaps_emissive", glowcaps.emissive_map),
        ("hero", Some(frame(&hero, &hero.color))),
        ("hero_emissive", hero.emissive_map.as_ref().map(|map| frame(&hero, map))),
        ("guard", Some(still(people::guard()))),
        ("flame", Some(still(fire::flame()))),
        ("birch", Some(trees::birch(2).color)),
        ("barrel", Some(furniture::barrel().color)),
        ("pier", Some(camp::stump(3).color)),
        ("stones", Some(masonry::stone_ring().color)),
        ("planks", Some(furniture::crate_face(64, 64, false).color)),
        ("rocket", Some(fire::rocket().color)),
        ("dapple", Some(fire::dapple())),
    ];
    let bricks = |wall: &Image| Image::from_fn(176, 180, |x, y| wall.pixel(x, y));
    let close_ups = [
        ("bricks", Some(bricks(&wall.color))),
        ("bricks_normal", wall.normal_map.as_ref().map(bricks)),
        ("puddle", Some(puddle())),
        ("house", Some(houses::house(&SLATE, &LIME, 3).painting.color)),
        ("hearth", Some(camp::hearth().color)),
        ("treasure", Some(treasure.color)),
        ("treasure_normal", treasure.normal_map),
        ("treasure_specular", treasure.specular_map),
    ];
    let small = images.map(|(name, image)| (name, image.as_ref().map(halved)));
    small.into_iter().chain(close_ups).filter_map(|(name, image)| Some((name, image?))).collect()
}

/// White, with a soft and wavy outline.
fn puddle() -> Image {
    Image::from_fn(300, 180, |x, y| {
        let at = (uvec2(x, y).as_vec2() - vec2(150.0, 90.0)) / vec2(132.0, 74.0);
        let edge =
            1.0 + 0.08 * (3.0 * at.to_angle() + 1.0).sin() + 0.05 * (5.0 * at.to_angle()).sin();
        [255, 255, 255, ((edge - at.length()) * 14.0 * 255.0) as u8]
    })
}

fn still(painting: Painting) -> Image {
    frame(&painting, &painting.color)
}

/// The first frame of one of a painting's images.
fn frame(painting: &Painting, sheet: &Image) -> Image {
    let size = sheet.size() / uvec2(painting.frames, 1);
    Image::from_fn(size.x, size.y, |x, y| sheet.pixel(x, y))
}

fn halved(image: &Image) -> Image {
    let size = image.size() / 2;
    Image::from_fn(size.x, size.y, |x, y| average(image, uvec2(x, y) * 2, uvec2(2, 2)))
}
