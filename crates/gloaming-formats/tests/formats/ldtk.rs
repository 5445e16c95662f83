//! LDtk projects.

use std::path::Path;

use gloaming_formats::{Loaded, Options};
use gloaming_scene::{
    Color, Light, LightKind, Occluder, Shape, Sprite, Stance, TileLayer, Zone,
    glam::{ivec2, vec2, vec3},
};
use serde_json::{Value, json};

use crate::{
    kit::*,
    ldtk_samples::{differences, paint},
};

/// Its layers are listed from the topmost down.
pub fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "pxWid": 64, "pxHei": 48, "__bgColor": "#204060", "layerInstances": layers})
}

pub fn project(levels: &[Value]) -> Value {
    let value = |value, name, color, group| json!({"value": value, "identifier": name, "color": color, "groupUid": group});
    json!({"defaultGridSize": 16, "levels": levels, "defs": {
        "layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "solid"}], "intGridValues": [
            value(1, "dirt", "#804000", 1), value(2, "ladder", "#FFFF00", 0), value(3, "stone", "#808080", 1),
        ]}],
        "tilesets": [
            {"uid": 7, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 16,
             "enumTags": [{"enumValueId": "Wall", "tileIds": [5]}, {"enumValueId": "Light", "tileIds": [6]}],
             "customData": [{"tileId": 6, "data": "range = 33"}, {"tileId": 5, "data": "the game's own"}]},
            {"uid": 8, "identifier": "Icons", "relPath": null, "tileGridSize": 16},
        ],
        "entities": [
            {"uid": 1, "renderMode": "Rectangle", "tileRenderMode": "FitInside",
             "fieldDefs": [{"identifier": "Radius", "editorDisplayMode": "RadiusGrid"}]},
            {"uid": 2, "renderMode": "Ellipse"},
            {"uid": 3, "renderMode": "Tile", "tileRenderMode": "NineSlice", "nineSliceBorders": [2, 3, 4, 5]},
        ],
    }})
}

fn layer(name: &str, kind: &str, more: Value) -> Value {
    let mut layer = json!({
        "__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 3, "__gridSize": 16, "__opacity": 1,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "layerDefUid": 1,
    });
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

pub fn tile(id: u32, x: i32, y: i32) -> Value {
    json!({"px": [x, y], "src": [id % 4 * 16, id / 4 * 16], "f": 0, "t": id, "a": 1})
}

pub fn tiles(name: &str, tiles: &[Value]) -> Value {
    layer(name, "Tiles", json!({"__tilesetDefUid": 7, "gridTiles": tiles}))
}

fn entity(
    name: &str,
    kind: u32,
    [x, y, width, height]: [i32; 4],
    fields: &[(&str, &str, Value)],
) -> Value {
    let fields: Vec<_> = fields
        .iter()
        .map(|it| json!({"__identifier": it.0, "__type": it.1, "__value": it.2}))
        .collect();
    json!({"__identifier": name, "defUid": kind, "px": [x, y], "__pivot": [0, 0], "width": width, "height": height, "fieldInstances": fields})
}

fn entities(all: &[Value]) -> Value {
    layer("Entities", "Entities", json!({"entityInstances": all}))
}

fn files(project: &Value) -> Files {
    Files::new().with("a.ldtk", project.to_string())
}

#[track_caller]
fn load(layers: &[Value], options: &Options) -> Loaded {
    files(&project(&[level("A", layers)])).try_load("a.ldtk", options).unwrap()
}

#[test]
fn tiles_that_pile_up_stray_and_fade_keep_their_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..12 {
        let mut any_tile = || {
            let step = rng.choice([1, 8, 16, 16]).unwrap();
            let mut tile =
                tile(rng.u32(..6), rng.i32(-8..64) / step * step, rng.i32(-8..48) / step * step);
            (tile["f"], tile["a"]) = (rng.u8(..4).into(), rng.choice([1.0, 1.0, 0.5]).into());
            tile
        };
        let laid: Vec<_> = (0..40).map(|_| any_tile()).collect();
        let cells: Vec<_> = (0..48).map(|_| rng.u8(..12)).collect();
        let side = [16, 8, 32][round % 3];
        let project = project(&[level(
            "A",
            &[
                layer(
                    "Marks",
                    "IntGrid",
                    json!({"__gridSize": 8, "__cWid": 8, "__cHei": 6, "__opacity": 0.5, "intGridCsv": cells}),
                ),
                layer(
                    "Hidden",
                    "Tiles",
                    json!({"__tilesetDefUid": 7, "gridTiles": [tile(0, 0, 0)], "visible": false}),
                ),
                layer(
                    "Rules",
                    "AutoLayer",
                    json!({"__tilesetDefUid": 7, "__gridSize": side, "__pxTotalOffsetY": -3, "autoLayerTiles": laid}),
                ),
            ],
        )]);
        let files = files(&project);
        let theirs = [paint(&files.0, Path::new(""), &project, &project["levels"][0], 0.0)];
        for options in [Options::default(), blocked_by("Marks")] {
            let ours = picture(&files.try_load("a.ldtk", &options).unwrap());
            assert_eq!(differences(&ours, &theirs), 0, "round {round}");
        }
    }
}

#[test]
fn cells_block_light_by_name_number_or_group_and_their_tiles_do_not() {
    let rules = json!({"intGridCsv": [1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0], "__tilesetDefUid": 7, "autoLayerTiles": [tile(0, 48, 0)]});
    for (picked, solid) in [
        ("Collisions", [true, true, true, false]),
        ("Collisions:dirt,stone", [true, false, true, false]),
        ("Collisions:solid", [true, false, true, false]),
        ("Collisions:2", [false, true, false, false]),
    ] {
        let loaded = load(&[layer("Collisions", "IntGrid", rules.clone())], &blocked_by(picked));
        assert_eq!(
            [8.0, 24.0, 40.0, 56.0].map(|x| is_solid(&loaded, vec2(x, 8.0))),
            solid,
            "{picked}"
        );
    }
    let fine = layer(
        "Fine",
        "IntGrid",
        json!({"__gridSize": 8, "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 1]}),
    );
    let loaded = load(&[fine], &blocked_by("Fine"));
    assert_eq!(
        [vec2(12.0, 4.0), vec2(20.0, 4.0), vec2(12.0, 12.0)].map(|at| is_solid(&loaded, at)),
        [true, false, false]
    );
}

#[test]
fn tiles_stand_on_the_cells_that_they_cover() {
    let cells = layer(
        "Walls",
        "IntGrid",
        json!({"visible": false, "intGridCsv": [0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]}),
    );
    let loaded =
        load(&[tiles("House", &[tile(0, 16, 0), tile(4, 16, 16)]), cells], &blocked_by("Walls"));
    let house: &TileLayer = named(&loaded, "House");
    let any = &loaded.scene.get(house.tileset).unwrap().tiles[0];
    let stands = [1, 0].map(|row| house.stand_at(ivec2(1, row), any));
    assert_eq!(stands.map(|it| (it.foot[1], it.occluder.is_some())), [(0.0, true), (-16.0, true)]);
}

#[test]
fn what_is_painted_beneath_cells_with_their_own_tiles_is_floor() {
    let cells = [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
    let walls =
        json!({"intGridCsv": cells, "__tilesetDefUid": 7, "autoLayerTiles": [tile(4, 16, 16)]});
    let layers = [layer("Walls", "IntGrid", walls), tiles("Water", &[tile(0, 16, 0)])];
    let loaded = load(&layers, &blocked_by("Walls"));
    let stands = [("Walls", 1), ("Water", 0)].map(|(name, row)| {
        let layer: &TileLayer = named(&loaded, name);
        !layer.stand_at(ivec2(1, row), &loaded.scene.get(layer.tileset).unwrap().tiles[0]).is_flat()
    });
    assert_eq!(stands, [true, false]);
}

#[test]
fn a_tiles_tags_are_its_classes_and_its_data_its_properties() {
    let loaded = load(
        &[tiles("Things", &[tile(5, 0, 0), tile(6, 32, 32), tile(0, 16, 0)])],
        &blocked_by("Things:Wall"),
    );
    assert!(is_solid(&loaded, vec2(8.0, 8.0)) && !is_solid(&loaded, vec2(24.0, 8.0)));
    let [light] = all::<Light>(&loaded)[..] else { panic!() };
    assert_eq!((light.range, light.position), (33.0, vec3(40.0, -40.0, 0.0)));
}

#[test]
fn entities_are_lights_occluders_and_zones() {
    let mut torch = entity(
        "Torch",
        1,
        [8, 8, 16, 16],
        &[
            ("Radius", "Float", json!(2.5)),
            ("Color", "Color", json!("#FF8000")),
            ("Kind", "LocalEnum.Kind", json!("Cone")),
            ("SourceRadius", "Int", json!(3)),
            ("intensity", "Float", Value::Null),
            ("Loot", "Array<Int>", json!([1, null])),
        ],
    );
    (torch["__tags"], torch["__pivot"]) = (json!(["light"]), json!([0.5, 1]));
    let path = json!([{"cx": 2, "cy": 0}, {"cx": 2, "cy": 1}]);
    let loaded = load(
        &[entities(&[
            torch,
            entity(
                "Light",
                1,
                [0, 0, 16, 16],
                &[("points", "Array<Point>", path), ("name", "String", json!("strip"))],
            ),
            entity("Occluder", 1, [32, 16, 32, 8], &[("Height", "Int", json!(12))]),
            entity("occluder", 2, [0, 32, 16, 16], &[]),
            entity("Zone", 1, [0, 0, 16, 32], &[("Ambient", "Color", json!("#000010"))]),
            entity("Player", 1, [16, 32, 16, 16], &[("range", "String", json!("far"))]),
        ])],
        &Options::default(),
    );
    let torch: &Light = named(&loaded, "Torch");
    assert_eq!(
        (torch.position, torch.range, torch.source_radius),
        (vec3(8.0, 0.0, 0.0), 40.0, 3.0)
    );
    assert!(torch.color == Color::hex(0xff8000) && matches!(torch.kind, LightKind::Cone { .. }));
    let LightKind::Chain { points, .. } = &named::<Light>(&loaded, "strip").kind else { panic!() };
    assert_eq!(points, &[vec2(0.0, 0.0), vec2(32.0, 0.0), vec2(32.0, -16.0)]);
    let [wall, post] = all::<Occluder>(&loaded)[..] else { panic!() };
    assert_eq!(
        (&wall.shape, wall.position, wall.height),
        (&Shape::Box { size: vec2(32.0, 8.0) }, vec3(48.0, -20.0, 0.0), Some(12.0))
    );
    assert_eq!(
        (&post.shape, post.position),
        (&Shape::Cylinder { radius: 8.0 }, vec3(8.0, -40.0, 0.0))
    );
    assert_eq!(all::<Zone>(&loaded).len(), 1);
}

#[test]
fn a_project_may_be_from_before_version_1_or_lack_what_only_the_editor_needs() {
    let drawn = |tile: Value, has_grid_size: bool| {
        let mut chest = entity("Chest", 1, [32, 0, 16, 16], &[]);
        chest["__tile"] = tile;
        let mut project = project(&[level("A", &[entities(&[chest])])]);
        project.as_object_mut().unwrap().retain(|key, _| has_grid_size || key != "defaultGridSize");
        let loaded = files(&project).load("a.ldtk");
        (picture(&loaded).pixel(33, 2), named::<Sprite>(&loaded, "Chest").stance)
    };
    let new = json!({"tilesetUid": 7, "x": 16, "y": 0, "w": 16, "h": 16});
    let old = json!({"tilesetUid": 7, "srcRect": [16, 0, 16, 16]});
    assert_eq!([drawn(old, true), drawn(new, false)], [(sheet_pixel(17, 2), Stance::Flat); 2]);
}

#[test]
fn an_entity_shows_its_tile_but_not_the_editors_icon() {
    let showing = |mut entity: Value, tileset: u32| {
        entity["__tile"] = json!({"tilesetUid": tileset, "x": 16, "y": 0, "w": 16, "h": 16});
        entity
    };
    let loaded = load(
        &[entities(&[
            showing(entity("Door", 3, [0, 0, 30, 40], &[]), 7),
            showing(entity("Chest", 1, [32, 0, 32, 16], &[]), 7),
            showing(entity("Icon", 1, [32, 32, 16, 16], &[]), 8),
        ])],
        &Options::default(),
    );
    assert_eq!(named::<Sprite>(&loaded, "Door").stance, Stance::Upright);
    let picture = picture(&loaded);
    for ([x, y], [column, row]) in
        [([4, 1], [20, 1]), ([13, 12], [21, 2]), ([29, 39], [31, 15]), ([47, 3], [31, 3])]
    {
        assert_eq!(picture.pixel(x, y), sheet_pixel(column, row), "{x}, {y}");
    }
    assert_eq!([picture.pixel(48, 3), picture.pixel(40, 40)], [[0x20, 0x40, 0x60, 255]; 2]);
}

#[test]
fn a_background_is_cropped_and_scaled_or_repeats() {
    let mut level = level("A", &[]);
    level["bgRelPath"] = "sheet.png".into();
    level["__bgPos"] = json!({"topLeftPx": [4, 0], "scale": [2, 3], "cropRect": [8, 4, 24, 16]});
    let cropped = project(&[level.clone()]);
    let theirs = [paint(&files(&cropped).0, Path::new(""), &cropped, &level, 0.0)];
    assert_eq!(differences(&picture(&files(&cropped).load("a.ldtk")), &theirs), 0);
    level["bgPos"] = "Repeat".into();
    let repeated = picture(&files(&project(&[level])).load("a.ldtk"));
    assert_eq!([7, 8, 40].map(|y| repeated.pixel(5, y)), [31, 0, 0].map(|y| sheet_pixel(5, y)));
}

#[test]
fn a_level_is_chosen_by_name_world_or_place_and_may_have_its_own_file() {
    let wide = |name, width: u32| {
        let mut level = level(name, &[tiles("Ground", &[tile(0, 0, 0)])]);
        level["pxWid"] = width.into();
        level
    };
    let mut stub = wide("Cave", 1);
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, "a/Cave.ldtkl".into());
    let mut project = project(&[]);
    project["worlds"] = json!([
        {"identifier": "Over", "levels": [wide("Start", 10), wide("Wood", 20)]},
        {"identifier": "Under", "levels": [wide("Start", 30), stub]},
    ]);
    let files = files(&project)
        .with("a/Cave.ldtkl", wide("Cave", 40).to_string())
        .with("a.toml", "[[map]]\nfile = 'a.ldtk'\nlevel = 1");
    let choose = |file, level: &str| {
        files.try_load(file, &Options { level: Some(level.into()), ..Options::default() })
    };
    for (level, width) in
        [("Wood", 20), ("Under/Start", 30), ("Under", 30), ("Cave", 40), ("2", 30)]
    {
        assert_eq!(
            ["a.ldtk", "a.toml"].map(|file| choose(file, level).unwrap().camera.size.x),
            [width; 2]
        );
    }
    assert_eq!(["a.ldtk", "a.toml"].map(|file| files.load(file).camera.size.x), [10, 20]);
    assert!(choose("a.ldtk", "Cave").unwrap().files.contains(&"a/Cave.ldtkl".into()));
    for (level, problem) in
        [("Wod", "did you mean \"Wood\"?"), ("Start", "write \"Over/Start\" or \"Under/Start\"")]
    {
        assert!(choose("a.ldtk", level).err().unwrap().to_string().contains(problem));
    }
}

#[test]
fn a_levels_fields_are_the_maps_properties() {
    let mut level = level("A", &[layer("Rock", "IntGrid", json!({"intGridCsv": vec![1; 12]}))]);
    level["fieldInstances"] = json!([
        {"__identifier": "Projection", "__type": "LocalEnum.View", "__value": "Top_down"},
        {"__identifier": "Occluders", "__type": "String", "__value": "Rock"},
        {"__identifier": "Ambient", "__type": "Color", "__value": "#102030"},
    ]);
    let loaded = files(&project(&[level])).load("a.ldtk");
    assert_eq!(loaded.scene.sky.ambient, Some(Color::hex(0x102030)));
    assert_eq!(all::<Occluder>(&loaded)[0].height, None);
}

#[test]
fn a_bad_project_says_what_is_wrong() {
    let with = |layer| project(&[level("A", &[layer])]).to_string();
    for (text, problem) in [
        (
            with(tiles("T", &[tile(40, 0, 0)])),
            "layer \"T\": the tile at 0, 160 of tileset \"Sheet\" is not within its 64×32 image",
        ),
        (with(tiles("T", &[tile(0, 1 << 30, 0)])), "more than 32768 cells"),
        (with(tiles("T", &vec![tile(0, 0, 0); 600])), "pile up more than 512 deep"),
        (with(layer("G", "IntGrid", json!({"intGridCsv": [1]}))), "has 1 values for 4×3 cells"),
        (with(layer("G", "Tiles", json!({"__gridSize": 0}))), "grid size must be above 0"),
        (
            with(entities(&[entity("Light", 1, [3, 4, 8, 8], &[("Range", "Int", json!(-1))])])),
            "entity \"Light\" at 3, 4: `range` must be above 0",
        ),
        (
            with(tiles("T", &[tile(0, 0, 0)])).replace("sheet.png", "lost.png"),
            "cannot read lost.png",
        ),
        (with(tiles("T", &[]))[..200].into(), "a.ldtk:1: the file is cut off"),
        (project(&[]).to_string(), "the project has no levels"),
        ("{}".into(), "missing field `defs`"),
    ] {
        let found = Files::new().with("a.ldtk", text).problems("a.ldtk");
        assert!(found.contains(problem), "{found}");
    }
}

#[test]
fn no_number_in_a_project_can_cause_a_panic() {
    let mut door = entity("Occluder", 3, [0, 0, 30, 40], &[]);
    door["__tile"] = json!({"tilesetUid": 7, "x": 16, "y": 0, "w": 16, "h": 16});
    let cells = layer("G", "IntGrid", json!({"intGridCsv": vec![1; 12]}));
    let mut level =
        level("A", &[entities(&[door]), tiles("T", &[tile(6, 0, 0), tile(5, 3, 3)]), cells]);
    level["bgRelPath"] = "sheet.png".into();
    level["__bgPos"] = json!({"topLeftPx": [4, 0], "scale": [2, 3], "cropRect": [8, 4, 24, 16]});
    let (text, base) = (project(&[level]).to_string(), Files::new());
    let is_number = |at: usize| text.as_bytes()[at].is_ascii_digit();
    for start in (1..text.len()).filter(|&at| is_number(at) && ":,[".contains(&text[at - 1..at])) {
        let end = (start..).find(|&at| !is_number(at)).unwrap();
        for number in ["0", "-1", "65535", "2147483647", "1e38"] {
            let files =
                base.clone().with("a.ldtk", [&text[..start], number, &text[end..]].concat());
            if let Err(problems) = files.try_load("a.ldtk", &blocked_by("G")) {
                assert!(problems.to_string().starts_with("a.ldtk"), "{problems}");
            }
        }
    }
}

#[test]
fn a_project_may_end_in_json() {
    let text = project(&[level("A", &[]), level("B", &[tiles("T", &[tile(1, 0, 0)])])]).to_string();
    let files = Files::new().with("a.json", text.replacen('{', "{\"jsonVersion\": \"1.5.3\",", 1));
    let second = Options { level: Some("B".into()), ..Options::default() };
    assert_eq!(
        picture(&files.try_load("a.json", &second).unwrap()).pixel(3, 4),
        sheet_pixel(19, 4)
    );
}
