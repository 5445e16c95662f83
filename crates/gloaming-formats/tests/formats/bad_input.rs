//! What is wrong gets named, and nothing panics.

use std::path::Path;

use gloaming_formats::{Options, encode_png};
use gloaming_scene::{Image, glam::vec2};

use crate::{kit::*, scene_files::EVERY_KEY, tiled::encodings};

#[track_caller]
fn assert_says(found: &str, expected: &str) {
    assert!(
        found.contains(expected) && found.lines().count() == 1,
        "expected {expected:?} alone, found:\n{found}"
    );
}

#[test]
fn every_problem_in_a_scene_is_listed_with_its_line() {
    let text = "[[sprite]]\nimage = 'art/gone.png'\n[[light]]\nname = 'torch'\nrnage = 3\nintensity = nan\n[[occluder]]\n[camra]";
    let problems =
        Files::new().with("a.toml", text).try_load("a.toml", &Options::default()).err().unwrap();
    assert_eq!(
        problems.to_string().lines().collect::<Vec<_>>(),
        [
            "a.toml:2: cannot read art/gone.png: entity not found",
            "a.toml:5: light \"torch\": unknown key `rnage`: did you mean `range`?",
            "a.toml:6: light \"torch\": `intensity` must be a finite number within ±1e9, not NaN",
            "a.toml:7: occluder: `size` is missing",
            "a.toml:8: unknown key `camra`: did you mean `camera`?",
        ]
    );
    assert_eq!(problems.files(), ["a.toml", "art/gone.png"].map(Path::new));
}

#[test]
fn a_scene_s_mistakes_are_named() {
    let png = encode_png(&Image::from_fn(64, 32, sheet_pixel));
    let files = Files::new().with("cut.png", &png[..png.len() / 2]).with("text.png", "hello");
    for (text, expected) in [
        ("[[light]]\nrange = 0", ":2: light: `range` must be above 0"),
        ("[[light]]\nposition = [0, inf]", "`position` must be a finite number"),
        ("[[light]]\nposition = [0]", "`position` must be [x, y] or [x, y, z]"),
        ("[[light]]\nradius = 9", "did you mean `range`?"),
        ("[[light]]\ncolor = 'red'", "`color` must be a colour"),
        ("[[light]]\nkind = 'con'\nangle = 3", "did you mean \"cone\"?"),
        ("[[light]]\nangle = 3", "`angle` is only for kind = \"cone\""),
        ("[[light]]\nkind = 'chain'", "`points` is missing"),
        ("[[light]]\nattach = 'her'\n[[sprite]]\nname = 'hero'", "did you mean \"hero\"?"),
        ("[[light]]\nname = 'a'\n[[light]]\nname = 'a'", ":4: light \"a\": `name` is already"),
        ("[light]", "as [[light]] makes"),
        ("[[light]]\nrange = ", "a.toml:2: "),
        ("[camera]\nzoom = -1", ":2: camera: `zoom` must be above 0"),
        ("[camera]\nsize = [0, 4]", "`size` must be above 0"),
        ("[pixel_art]\ndither = 2", ":2: pixel_art: `dither` must be from 0 to 1"),
        ("[[sprite]]", "needs an `image`, or a `size`"),
        ("[[sprite]]\nimage = 'cut.png'", "cut.png: the image is damaged or cut off"),
        ("[[sprite]]\nimage = 'text.png'", "text.png: it is not a PNG"),
        ("[[sprite]]\nimage = 'white.png'\nregion = [8, 8, 9, 1]", "within the 16×16 image"),
        ("[[sprite]]\nimage = 'white.png'\nframes = 3", "must divide the image's width"),
        ("[[occluder]]\nshape = 'alpha'", "needs a sprite"),
        ("[[occluder]]\nshape = 'polygon'\npoints = [[0, 0]]", "needs at least three points"),
        ("[[occluder]]\nshape = 'roof'\nsize = [1, 0]", "`size` must be above 0"),
        ("[sun]\nelevation = 91", "`elevation` must be from -90 to 90"),
        ("[sun]\nazimut = 9", "did you mean `azimuth`"),
        ("[[day]]\nlamps = 1", "`hour` is missing"),
        ("[sky]\nclouds = { cover = 2 }", "`cover` must be from 0 to 1"),
        ("[sky]\nhour = '19:75'", "`hour` must be from 0 to 24"),
        ("[[map]]\nfile = 'a.ldtkl'", "open its .ldtk project"),
        ("[[sprite]]\nimage = \"art\\tree.png\"", "\"art\\tree.png\": write a path with /"),
        ("[[sprite]]\nimage = \"art\\hero.png\"", "hero.png\"`: write a path with /"),
        ("[[sprite]]\nimage = \"C:\\Users\"", "Users\"`: write a path with /"),
        ("[[map]]", "`file` is missing"),
        ("version = 2", "needs a newer Gloaming"),
        ("\"a\\nb\\u001b\" = 1", "`a\\nb\\u{1b}`"),
    ] {
        assert_says(&files.clone().with("a.toml", text).problems("a.toml"), expected);
    }
    assert_says(
        &files.with("a.toml", *b"\n# caf\xe9").problems("a.toml"),
        "a.toml:2: this is not UTF-8",
    );
}

#[test]
fn an_image_with_no_pixels_is_refused_wherever_it_is_named() {
    // A GIF whose screen is 0 by 1, with one frame of one pixel.
    let gif =
        b"GIF87a\0\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";
    for text in [
        "[post]\nlut = 'a.gif'",
        "[[sprite]]\nimage = 'a.gif'",
        "[[mesh]]\nshape = 'height_field'\nsize = [1, 1]\nheight = 1\nheight_map = 'a.gif'",
    ] {
        let files = Files::new().with("a.gif", *gif).with("a.toml", text);
        assert_says(&files.problems("a.toml"), "a.gif: the image has no pixels");
    }
}

#[test]
fn a_map_s_mistakes_are_named() {
    let object = |keys| {
        format!(
            "<objectgroup><object id='4' type='light'>{}</object></objectgroup>",
            properties(keys)
        )
    };
    let tiles = sheet("");
    for (body, expected) in [
        (
            tiles.replace("sheet.png", "gone.png") + &drawn("A", "12"),
            "a.tmx:3: cannot read gone.png",
        ),
        (
            "<tileset firstgid='1' source='gone.tsx'/>".to_owned() + &drawn("A", "12"),
            "cannot read gone.tsx",
        ),
        ("<tileset firstgid='1' source='a.tmx'/>".into(), "a file cannot include itself"),
        (
            "<objectgroup><object><polygon points='0,0 1,x'/></object></objectgroup>".into(),
            "not \"1,x\"",
        ),
        ("<objectgroup><object template='gone.tx'/></objectgroup>".into(), "cannot read gone.tx"),
        (
            tiles.clone() + &drawn("A", "19"),
            "a.tmx:4: layer \"A\": tile 9 at column 1, row 0 is in no tileset",
        ),
        (tiles.clone() + &drawn("A", "12").replace("1,2", "1"), "cut off: it has 1 of 2×1 cells"),
        (tiles.clone() + &drawn("A", "12").replace("1,2", ""), "cut off: it has 0 of 2×1 cells"),
        (tiles.clone() + &drawn("A", "12").replace("1,2", "1,x"), "\"x\" in its data"),
        (tiles.clone() + &drawn("A", "12").replace("'2'", "'99999'"), "more than 32768 cells"),
        (drawn("A", ".").replace("'1'", "'30000'"), "more than 268435456 cells"),
        (tiles.replace("firstgid='1'", "firstgid='2000000'"), "must not pass 1048576"),
        (
            "<objectgroup><object id='4' x='NaN'/></objectgroup>".into(),
            "object 4: `x` must be a finite number",
        ),
        (object(&[("range", "nan")]), "object 4: `range` must be a finite number"),
        (object(&[("intensty", "2")]), "did you mean `intensity`?"),
        ("<group>".repeat(100) + &"</group>".repeat(100), "nest more than 60 deep"),
    ] {
        assert_says(&Files::new().with("a.tmx", tmx(2, 1, &body)).problems("a.tmx"), expected);
    }
    let files = Files::new()
        .with("a.tmx", tmx(2, 1, &(sheet("<tile id='0' type='stone'/>") + &drawn("Walls", "12"))));
    for (pick, expected) in [
        ("Wals", "no layer \"Wals\": did you mean \"Walls\"?"),
        ("Walls:ice", "no class \"ice\": it has [\"stone\"]"),
    ] {
        assert_says(
            &files.try_load("a.tmx", &blocked_by(pick)).err().unwrap().to_string(),
            expected,
        );
    }
    let nowhere = Options { lights: vec![vec2(f32::NAN, 0.0)], ..Options::default() };
    assert_says(
        &files.try_load("a.tmx", &nowhere).err().unwrap().to_string(),
        "must be a finite number",
    );
    assert_says(
        &files.with("package.json", "{\"name\": 1}").problems("package.json"),
        "not a Tiled map",
    );
}

#[test]
fn data_that_unpacks_to_too_much_is_refused() {
    for data in encodings(&[1; 40_000]) {
        let text = tmx(2, 1, &format!("{}<layer width='2' height='1'>{data}</layer>", sheet("")));
        assert_says(&Files::new().with("a.tmx", text).problems("a.tmx"), "more than its 2×1 cells");
    }
}

fn busy_map(shape: &str) -> String {
    let shapes = "<objectgroup><object x='1' y='2' width='9' height='9'><ellipse/></object><object x='1' y='1'><polygon points='0,0 5,0 0,5'/></object></objectgroup>";
    let markup = format!(
        "<tileoffset x='1' y='2'/><tile id='0'>{shapes}</tile><tile id='1' type='light'><animation><frame tileid='2' duration='9'/></animation></tile>"
    );
    let layers: String = encodings(&[1, 2, 5, 6])
        .iter()
        .map(|data| format!("<layer name='A' offsetx='3' width='2' height='2'>{data}</layer>"))
        .collect();
    let objects = "<objectgroup name='B' offsety='4' opacity='1'><object gid='1' x='3' y='30' width='20' height='20' rotation='5'/><object type='light' x='4' y='9'/><object type='occluder' x='0' y='0' width='9' height='30'/></objectgroup>";
    let body =
        properties(&[("occluders", "A"), ("overhead", "B")]) + &sheet(&markup) + objects + &layers;
    shaped_tmx(&format!("{shape} tilewidth='16' tileheight='16'"), 2, 2, &body)
}

const JSON_MAP: &str = r#"{"type":"map","orientation":"orthogonal","infinite":true,"width":2,"height":1,"tilewidth":16,"tileheight":16,
"tilesets":[{"firstgid":1,"image":"sheet.png","tilewidth":16,"tileheight":16,"margin":0,"spacing":0}],
"layers":[{"type":"tilelayer","class":"occluder","chunks":[{"x":0,"y":0,"width":2,"height":1,"data":[1,2]}]}]}"#;

#[test]
fn a_json_map_s_mistakes_are_named() {
    for (from, to, expected) in [
        ("\"x\":0", "\"x\":null", "`x` must be a whole number"),
        ("\"x\":0", "\"x\":NaN", "\"x\":NaN"),
        ("[1,2]", "[1.0,2.5]", "a.tmj:3: bad JSON: 2.5 is not a tile's number"),
        ("\"map\"", "\"tileset\"", "its type is \"tileset\""),
    ] {
        assert_says(
            &Files::new().with("a.tmj", JSON_MAP.replace(from, to)).problems("a.tmj"),
            expected,
        );
    }
}

#[test]
fn a_map_that_is_cut_off_anywhere_is_refused() {
    for (name, text) in
        [("a.tmx", busy_map("orientation='orthogonal'")), ("a.tmj", JSON_MAP.into())]
    {
        let files = Files::new();
        files.clone().with(name, text.clone()).load(name);
        for end in 0..text.trim_end().len() {
            assert!(files.clone().with(name, &text[..end]).problems(name).starts_with(name));
        }
    }
}

#[test]
fn no_change_to_a_value_causes_a_panic() {
    let values = [
        "0",
        "-1",
        "1",
        "0.5",
        "1e-30",
        "1e9",
        "-1e9",
        "1e39",
        "nan",
        "32768",
        "2147483647",
        "-2147483648",
        "4294967295",
        "",
        "é",
        "[]",
    ];
    let maps = [
        "orientation='orthogonal'",
        "orientation='isometric'",
        "orientation='hexagonal' hexsidelength='4'",
    ]
    .map(|shape| ("a.tmx", busy_map(shape)));
    let (files, mut random) = (Files::new(), fastrand::Rng::with_seed(11));
    for (name, text) in
        maps.into_iter().chain([("a.tmj", JSON_MAP.into()), ("a.toml", EVERY_KEY.into())])
    {
        let mut loads = 0;
        for _ in 0..600 {
            let mut text: String = text.clone();
            for _ in 0..random.u8(1..=2) {
                let digits: Vec<_> =
                    text.match_indices(|letter: char| letter.is_ascii_digit()).collect();
                let start = random.choice(digits).unwrap().0;
                let length = text[start..].bytes().take_while(u8::is_ascii_digit).count();
                text.replace_range(start..start + length, random.choice(values).unwrap());
            }
            match files.clone().with(name, text).try_load(name, &Options::default()) {
                Ok(_) => loads += 1,
                Err(problems) => assert!(!problems.list().is_empty()),
            }
        }
        assert!((1..600).contains(&loads), "{name}: {loads} loaded");
    }
}
