//! What older and newer versions of Tiled write, and the corners of its formats.

use base64::{Engine, engine::general_purpose::STANDARD};
use gloaming_formats::{Options, encode_png};
use gloaming_scene::{
    Color, Image, Light,
    glam::{uvec2, vec2},
};
use serde_json::json;

use crate::kit::*;

#[test]
fn an_image_layer_s_old_place_counts_unless_it_has_an_offset() {
    for (place, size, corner) in
        [("x='5' y='7'", (37, 39), (5, 7)), ("x='5' offsetx='2'", (34, 32), (2, 0))]
    {
        let body = format!("<imagelayer {place}><image source='sheet.png'/></imagelayer>");
        let seen = picture(&map(&tmx(2, 2, &body)));
        assert_eq!((seen.size(), seen.pixel(corner.0, corner.1)), (size.into(), sheet_pixel(0, 0)));
    }
}

#[test]
fn an_image_may_be_embedded() {
    let png = STANDARD.encode(encode_png(&Image::from_fn(64, 32, sheet_pixel)));
    let (head, tail) = png.split_at(60);
    let image = format!(
        "<image format='png' trans='0000c8'><data encoding='base64'>\n {head}\n {tail}\n</data></image>"
    );
    let text =
        tmx(2, 1, &(sheet("").replace("<image source='sheet.png'/>", &image) + &drawn("A", "12")));
    let expected =
        Image::from_fn(32, 16, |x, y| if x + y == 0 { CLEAR } else { sheet_pixel(x, y) });
    assert!(picture(&map(&text)) == expected);
    let problem = Files::new().with("a.tmx", text.replace(tail, "")).problems("a.tmx");
    assert!(problem.contains("`image` cannot be read: the image is damaged"), "{problem}");
}

#[test]
fn a_sheet_ends_where_the_next_tileset_begins() {
    let next = "<tileset firstgid='3'><tile id='1'><image source='white.png'/></tile></tileset>";
    for sets in [sheet("") + next, next.to_owned() + &sheet("")] {
        let seen = picture(&map(&tmx(2, 1, &(sets.clone() + &drawn("A", "24")))));
        assert_eq!([seen.pixel(0, 0), seen.pixel(16, 0)], [sheet_pixel(16, 0), WHITE]);
        let gap = Files::new().with("a.tmx", tmx(1, 1, &(sets + &drawn("A", "3"))));
        assert!(gap.problems("a.tmx").contains("tile 3 at column 0, row 0 is in no tileset"));
    }
}

#[test]
fn a_frame_with_no_duration_stays() {
    let frames = "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='0'/><frame tileid='3' duration='100'/></animation></tile>";
    let files = Files::new().with("a.tmx", tmx(1, 1, &(sheet(frames) + &drawn("A", "1"))));
    for (time, left) in [(0.05, 16), (0.15, 32), (10.05, 32)] {
        let loaded = files.try_load("a.tmx", &Options { time, ..Options::default() }).unwrap();
        assert_eq!(picture(&loaded).pixel(0, 0), sheet_pixel(left, 0), "at {time}");
    }
}

#[test]
fn a_tile_object_is_flipped_as_a_cell_is() {
    let tall = sheet("").replace("tileheight='16'", "tileheight='32'");
    for flips in 0..8 {
        let gid = 2 | flips << 29;
        let object = format!("<objectgroup><object gid='{gid}' y='32' width='16'/></objectgroup>");
        let [as_object, as_cell] = [object, layer("A", 2, &[0, 0, gid, 0])]
            .map(|body| picture(&map(&tmx(2, 2, &(tall.clone() + &body)))));
        assert!(as_object == as_cell, "flips {flips:03b}");
    }
}

#[test]
fn a_tile_object_takes_each_missing_side_from_its_image() {
    let object = "<objectgroup><object gid='1' y='16' width='32'/></objectgroup>";
    let seen = picture(&map(&tmx(2, 1, &(sheet("") + object))));
    assert!(seen == Image::from_fn(32, 16, |x, y| sheet_pixel(x / 2, y)));
}

#[test]
fn a_capsule_has_round_ends() {
    let object = "<objectgroup><object type='occluder' x='10' y='10' width='60' height='20'><capsule/></object></objectgroup>";
    let loaded = map(&tmx(5, 3, object));
    for at in (0..80 * 40).map(|at| uvec2(at % 80, at / 80).as_vec2() + 0.5) {
        let distance = at.distance(vec2(at.x.clamp(20.0, 60.0), 20.0));
        assert!(
            (distance - 10.0).abs() < 0.1 || is_solid(&loaded, at) == (distance < 10.0),
            "{at}"
        );
    }
}

#[test]
fn json_from_before_version_1_2_has_its_tiles_and_colours() {
    let old = json!({
        "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
        "properties": { "ambient": "#ff102030" }, "propertytypes": { "ambient": "color" },
        "layers": [{ "type": "tilelayer", "width": 2, "height": 1, "data": [1, 12] }],
        "tilesets": [{
            "firstgid": 1,
            "tiles": { "0": { "image": "white.png" }, "11": { "image": "white.png", "type": "light" } },
            "tileproperties": { "11": { "color": "#ff804020", "range": 30, "data": "the game's" } },
            "tilepropertytypes": { "11": { "color": "color", "range": "int" } },
        }],
    });
    let loaded = Files::new().with("a.json", old.to_string()).load("a.json");
    let [light] = all::<Light>(&loaded)[..] else { panic!("it should have one light") };
    assert_eq!((light.color, light.range, light.position.x), (Color::hex(0x804020), 30.0, 24.0));
    assert_eq!(loaded.scene.sky.ambient, Some(Color::hex(0x102030)));
}

#[test]
fn a_class_property_is_a_table_in_xml_as_in_json() {
    let with = |key| {
        let members = properties(&[(key, "2")]);
        let recipe = format!(
            "<properties><property name='normal_map' type='class'>{members}</property></properties>"
        );
        Files::new().with("a.tmx", tmx(1, 1, &(recipe + &sheet("") + &drawn("A", "1"))))
    };
    let loaded = with("strength").load("a.tmx");
    assert!(all::<gloaming_scene::Tileset>(&loaded)[0].tiles[0].art.material.normal_map.is_some());
    assert!(with("strenth").problems("a.tmx").contains("did you mean `strength`?"));
}
