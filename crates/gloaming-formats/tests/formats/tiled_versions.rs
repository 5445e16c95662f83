//! What older and newer versions of Tiled write, and the corners of its formats.

use base64::{Engine, engine::general_purpose::STANDARD};
use gloaming_formats::{Options, encode_png};
use gloaming_scene::{
    Color, Falloff, Image, Light, Sprite, Stance, TileLayer,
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

fn oblique([x, y]: [i32; 2], body: &str) -> String {
    let shape =
        format!("orientation='oblique' skewx='{x}' skewy='{y}' tilewidth='16' tileheight='16'");
    shaped_tmx(&shape, 3, 2, body)
}

#[test]
fn an_oblique_map_skews_its_grid_but_not_its_tiles() {
    for (skew @ [across, down], alignment) in
        [([0, 0], "center"), ([6, 0], "unspecified"), ([-5, 3], "top")]
    {
        let set = sheet("").replace("name=", &format!("objectalignment='{alignment}' name="));
        let loaded = map(&oblique(skew, &(set + &drawn("A", "123 5.7"))));
        let (left, top) = ((2 * across).min(0), (3 * down).min(0));
        let (width, height) = (48 + 2 * across.unsigned_abs(), 32 + 3 * down.unsigned_abs());
        // Each tile's bottom-left corner is on its cell's, and a later one covers an earlier.
        let expected = Image::from_fn(width, height, |x, y| {
            let mut cells = [(2, 1), (0, 1), (2, 0), (1, 0), (0, 0)].into_iter();
            let color = cells.find_map(|(column, row)| {
                let corner = [16 * column + across * (row + 1), 16 * row + down * column];
                let at = [x as i32 + left - corner[0], y as i32 + top - corner[1]];
                let color = || sheet_pixel((16 * column + at[0]) as u32, (16 * row + at[1]) as u32);
                at.iter().all(|at| (0..16).contains(at)).then(color)
            });
            color.unwrap_or(CLEAR)
        });
        assert!(picture(&loaded) == expected, "{skew:?}");
    }
}

#[test]
fn an_oblique_map_s_cells_and_shapes_block_light_as_parallelograms() {
    let shapes =
        "<objectgroup><object type='occluder' x='32' width='16' height='16'/></objectgroup>";
    let body = sheet("") + &drawn("Floor", "111 111") + &drawn("Walls", "... 2..") + shapes;
    let files = Files::new().with("a.tmx", oblique([8, 0], &body));
    let loaded = files.try_load("a.tmx", &blocked_by("Walls")).unwrap();
    for at in (0..64 * 32).map(|at| uvec2(at % 64, at / 64).as_vec2() + 0.5) {
        let cell = (vec2(at.x - at.y / 2.0, at.y) / 16.0).floor();
        assert_eq!(is_solid(&loaded, at), [vec2(0.0, 1.0), vec2(2.0, 0.0)].contains(&cell), "{at}");
    }
    let stances = Vec::from_iter(all::<Sprite>(&loaded).iter().map(|it| it.stance));
    assert_eq!(stances, [&[Stance::Flat; 6][..], &[Stance::Upright]].concat());
}

#[test]
fn every_kind_of_layer_has_its_own_blend_mode_and_not_its_group_s() {
    let tiles = |more| drawn("Shade", "1").replace("name=", &format!("{more} name="));
    let group = |more, layer| format!("<group {more}>{layer}</group>");
    let image = "<imagelayer mode='difference'><image source='sheet.png'/></imagelayer>";
    let object = "<object gid='1' y='16' width='16' height='16'/>";
    // The floor and each layer are (40, 20, 200) there.
    for (layer, expected) in [
        (tiles("mode='multiply'"), [6, 2, 157, 255]),
        (image.into(), [0, 0, 0, 255]),
        (format!("<objectgroup mode='add'>{object}{object}</objectgroup>"), [120, 60, 255, 255]),
        (group("opacity='0.4' tintcolor='#ff00ff'", tiles("mode='add'")), [56, 20, 222, 255]),
        (group("mode='multiply'", tiles("")), [40, 20, 200, 255]),
    ] {
        let loaded = map(&tmx(1, 1, &(sheet("") + &drawn("Floor", "1") + &layer)));
        assert_eq!(picture(&loaded).pixel(10, 5), expected, "{layer}");
    }
    let unknown = Files::new().with("a.tmx", tmx(1, 1, &(sheet("") + &tiles("mode='hue'"))));
    let problem = unknown.problems("a.tmx");
    assert!(problem.starts_with("a.tmx:4: ") && problem.contains("\"soft-light\""), "{problem}");
}

#[test]
fn a_blended_layer_lies_flat_and_its_tiles_shapes_block_nothing() {
    let crate_ = "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>";
    for (mode, is_thing) in [("normal", true), ("multiply", false)] {
        let layer = drawn("Shade", "1..").replace("name=", &format!("mode='{mode}' name="));
        let loaded = map(&tmx(3, 1, &(sheet(crate_) + &layer)));
        assert_eq!(is_solid(&loaded, vec2(8.0, 8.0)), is_thing);
        assert_eq!(named::<TileLayer>(&loaded, "Shade").stand.is_none(), is_thing);
    }
}

#[test]
fn a_list_property_is_a_list() {
    let items = "<item type='int' value='1'/><item type='float' value='0.5'/>";
    let list =
        format!("<properties><property name='falloff' type='list'>{items}</property></properties>");
    let xml =
        tmx(1, 1, &format!("<objectgroup><object type='light'>{list}</object></objectgroup>"));
    let items = json!([{ "type": "int", "value": 1 }, { "type": "float", "value": 0.5 }]);
    let light = json!({ "type": "light", "properties": [{ "name": "falloff", "type": "list", "value": items }] });
    let json = json!({
        "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
        "layers": [{ "type": "objectgroup", "objects": [light] }],
    });
    for (name, text) in [("a.tmx", xml), ("a.tmj", json.to_string())] {
        let loaded = Files::new().with(name, text).load(name);
        assert_eq!(all::<Light>(&loaded)[0].falloff, Falloff::Curve(vec![1.0, 0.5]), "{name}");
    }
}

#[test]
fn each_image_that_is_cut_off_is_reported_at_its_own_line() {
    let whole = encode_png(&Image::from_fn(64, 32, sheet_pixel));
    let layer = |name| format!("<imagelayer><image source='{name}.png'/></imagelayer>\n");
    let files = Files::new().with("a.tmx", tmx(1, 1, &["a", "sheet", "b"].map(layer).concat()));
    let files = files.with("a.png", &whole[..whole.len() / 2]).with("b.png", &whole[..100]);
    let problems = files.problems("a.tmx");
    let starts = Vec::from_iter(
        problems.lines().filter_map(|it| Some(it.split_once(": the image is damaged")?.0)),
    );
    assert_eq!(starts, ["a.tmx:3: cannot read a.png", "a.tmx:5: cannot read b.png"]);
}
