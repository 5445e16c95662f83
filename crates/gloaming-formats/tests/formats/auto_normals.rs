//! `normal_map = "auto"`.

use gloaming_bake::{Frames, Normals};
use gloaming_scene::{Art, Image, Sprite, Tileset, glam::uvec2};

use crate::kit::*;

fn map_of<'a>(loaded: &'a gloaming_formats::Loaded, art: &Art) -> &'a Image {
    loaded.scene.get(art.material.normal_map.unwrap()).unwrap()
}

fn sheet_image() -> Image {
    Image::from_fn(64, 32, sheet_pixel)
}

#[test]
fn a_sprite_gets_a_map_for_each_frame_and_shares_it() {
    let sprite = "[[sprite]]\nimage = 'sheet.png'\nframes = 4\nnormal_map =";
    let loaded =
        scene(&format!("{sprite} 'auto'\n{sprite} 'auto'\n{sprite} {{ bevel = 6, detail = 0 }}"));
    let [first, second, third] = all::<Sprite>(&loaded)[..] else { panic!() };
    assert_eq!(first.art.material.normal_map, second.art.material.normal_map);
    let plain = Normals { frames: Frames::grid(uvec2(16, 32)), ..Normals::default() };
    assert_eq!(map_of(&loaded, &first.art), &plain.normal_map(&sheet_image()));
    let own = Normals { bevel: Some(6.0), detail: 0.0, ..plain };
    assert_eq!(map_of(&loaded, &third.art), &own.normal_map(&sheet_image()));
}

#[test]
fn the_side_of_a_sprite_or_a_building_that_faces_a_lamp_is_the_brighter() {
    for table in ["sprite", "building"] {
        let side = |map: &str| {
            let picture = picture(&scene(&format!(
                "[sky]\nambient = '#000000'\n[[{table}]]\nimage = 'white.png'\n{map}\n\
                 [[light]]\nposition = [-80, -20, 10]\nrange = 400\nintensity = 0.3"
            )));
            [0, 15].map(|x| picture.pixel(x, 8)[0])
        };
        let (plain, bevelled) = (side(""), side("normal_map = 'auto'"));
        assert!(
            bevelled[0] > plain[0] + 15 && bevelled[1] + 15 < plain[1],
            "{plain:?} {bevelled:?}"
        );
    }
}

#[test]
fn tiles_get_no_bevel_at_their_sides() {
    let (auto, cells) = (properties(&[("normal_map", "auto")]), drawn("Ground", "12"));
    let files = Files::new()
        .with("set.tmx", tmx(2, 1, &(sheet(&auto) + &cells)))
        .with("plain.tmx", tmx(2, 1, &(sheet("") + &cells)))
        .with("a.toml", "[[map]]\nfile = 'plain.tmx'\nnormal_map = 'auto'");
    let recipe =
        Normals { open_edges: true, frames: Frames::grid(uvec2(16, 16)), ..Normals::default() };
    for loaded in ["set.tmx", "a.toml"].map(|name| files.load(name)) {
        let tile = &all::<Tileset>(&loaded)[0].tiles[1];
        assert_eq!(map_of(&loaded, &tile.art), &recipe.normal_map(&sheet_image()));
    }
}

#[test]
fn a_bad_recipe_is_named() {
    for (keys, problem) in [
        ("size = [4, 4]\nnormal_map = 'auto'", "a.toml:3: sprite: `normal_map` needs an `image`"),
        ("image = 'white.png'\nnormal_map = { bevel = -1 }", "`bevel` must be from 0 to 500"),
        ("image = 'white.png'\nnormal_map = { bevl = 1 }", "did you mean `bevel`?"),
    ] {
        let found = Files::new().with("a.toml", format!("[[sprite]]\n{keys}")).problems("a.toml");
        assert!(found.contains(problem), "{found}");
    }
}
