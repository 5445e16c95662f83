//! Making a 2048² normal map, beside decoding and encoding its PNG.

use std::{collections::HashMap, hint::black_box, path::Path};

use gloaming_bake::{Frames, Normals};
use gloaming_formats::{Disk, encode_png, load_image};
use gloaming_scene::{
    Image,
    glam::{UVec2, Vec2, uvec2},
};

use crate::{Fallible, timing::take_turns};

const SIDE: u32 = 2048;
const ROUNDS: usize = 7;

/// Lumps of `size` pixels, with shading and grain.
fn lumps(size: u32) -> Image {
    let mut random = fastrand::Rng::with_seed(1);
    Image::from_fn(SIDE, SIDE, |x, y| {
        let at = (uvec2(x, y) % size).as_vec2() / size as f32 * 2.0 - Vec2::ONE;
        let inside = (0.88 + 0.1 * (at.to_angle() * 5.0).sin() - at.length()) * size as f32 / 2.0;
        let level =
            (120.0 + 60.0 * (at.x * 19.0).sin() * (at.y * 13.0).cos()) as u8 + random.u8(..8);
        if inside > 0.0 { [level, level / 2 + 60, 70, (inside * 255.0) as u8] } else { [0; 4] }
    })
}

/// Images that are named are repeated to fill the square.
pub fn print(images: impl Iterator<Item = String>) -> Fallible {
    let plain = Normals::default;
    let bricks = Image::from_fn(SIDE, SIDE, |x, y| match (y % 8, (x + y / 8 * 8) % 16) {
        (0, _) | (_, 0) => [60, 50, 50, 255],
        _ => [150 + ((x / 16 * 7 + y / 8 * 3) % 4 * 20) as u8, 80, 60, 255],
    });
    let tiles = Normals { seamless: true, frames: Frames::grid(UVec2::splat(32)), ..plain() };
    let mut cases = vec![
        ("One painted shape".into(), lumps(SIDE), plain()),
        ("1,024 painted sprites".into(), lumps(64), plain()),
        ("An opaque wall of pixel art".into(), bricks.clone(), plain()),
        ("The same, as 4,096 seamless tiles".into(), bricks, tiles),
    ];
    for path in images {
        let image = load_image(&Disk, Path::new(&path))?;
        let UVec2 { x: width, y: height } = image.size();
        cases.push((
            path,
            Image::from_fn(SIDE, SIDE, |x, y| image.pixel(x % width, y % height)),
            plain(),
        ));
    }
    println!(
        "| Image | Decode and encode | Normal map | Ratio | All four maps |\n|---|---|---|---|---|"
    );
    for (name, art, recipe) in cases {
        let files = HashMap::from([("art.png".into(), encode_png(&art))]);
        let [png, one, all] = take_turns(ROUNDS, |case, _| {
            match case {
                0 => drop(black_box(encode_png(&load_image(&files, Path::new("art.png"))?))),
                1 => drop(black_box(recipe.normal_map(&art))),
                _ => drop(black_box(recipe.maps(&art))),
            }
            Ok(())
        })?;
        println!("| {name} | {png:.0} ms | {one:.0} ms | {:.2}× | {all:.0} ms |", one / png);
    }
    Ok(())
}
