//! Scene files, and a map or a model as the scene that holds just it.

use std::path::Path;

use gloaming_scene::{Bounds, Camera, Projection};

use crate::{
    Options,
    keys::{Keys, set_fields},
    ldtk::Level,
    map::{self, Role, Settings},
    reader::Link,
    source::extension,
    stage::Stage,
    things::{
        building,
        camera::{Cameras, Content},
        items, material, post, sky,
    },
    tiled::Map,
    tree,
};

/// Cameras with their names. The chosen one comes first. There are none if loading has stopped.
type Named = Vec<(String, Camera)>;

/// Fills the stage from a scene file, a map or a model, and gives its cameras.
pub fn read(stage: &mut Stage, path: &Path, options: &Options) -> Option<Named> {
    let (reader, link) = (stage.reader, Link::given(path));
    let blank = || Keys::new(reader, reader.whole(path), String::new(), &[]);
    if crate::model::is_model(path) {
        if !options.occluders.is_empty() || !options.lights.is_empty() {
            blank().report("a model has no map to add occluders or lights to");
        }
        if options.level.is_some() {
            blank().report("a model has no levels to choose from");
        }
        let camera = crate::model::showcase::read(stage, &link, options)?;
        return Some(fill(&blank(), camera, Vec::new(), stage, options));
    }
    if options.animation.is_some() {
        blank().report("only a model's own file has animations to choose from");
    }
    if extension(path) != "toml" {
        let map = map::open(stage, &link, options.level.as_deref())?;
        return Some(fill(&blank(), Camera::default(), vec![(blank(), map)], stage, options));
    }
    let mut tree = reader.tree(&link, &tree::toml::SYNTAX)?;
    if path.to_string_lossy().to_lowercase().ends_with(building::SUFFIX) {
        tree = building::as_scene(tree);
    }
    let file = Keys::of(reader, "", &tree)?;
    if !file.is_current() {
        return None;
    }
    if !file.has("map") && (!options.occluders.is_empty() || !options.lights.is_empty()) {
        file.report("this scene has no [[map]] to add occluders or lights to");
    }
    if !file.has("map") && options.level.is_some() {
        file.report("this scene has no [[map]] to choose a level of");
    }
    let mut chosen = options.level.clone();
    let maps = file.tables("map", "map").filter_map(|keys| {
        let level = chosen.take().or(keys.get("level").map(|Level(level)| level));
        let map = map::open(stage, &keys.need_link("file")?, level.as_deref())?;
        Some((keys, map))
    });
    let maps = maps.collect();
    Some(fill(&file, Camera::default(), maps, stage, options))
}

fn fill(
    file: &Keys,
    mut camera: Camera,
    maps: Vec<(Keys, Map)>,
    stage: &mut Stage,
    options: &Options,
) -> Named {
    if let Some((_, map)) = maps.first() {
        camera.projection = map::projection(map, stage.reader);
        camera.background = map.background.unwrap_or(camera.background);
        sky::read_light(&map.keys(stage.reader), &mut stage.scene.sky);
    }
    let cameras = Cameras::read(file, camera, options);
    let projection = cameras.projection();

    stage.scene.time = options.time;
    file.check(stage.scene.validate());
    read_settings(file, stage);
    stage.scene.sky.hour = options.hour.or(stage.scene.sky.hour);
    file.check(stage.scene.sky.validate());
    items::read_all(file, stage, projection);
    if stage.reader.is_stopped() {
        return Named::new();
    }
    // A map's objects may stick out of its frame, so the sprites are measured before it is added.
    let (has_map, sprites) = (!maps.is_empty(), stage.scene.art_bounds(projection));
    let art = sprites.union(place_maps(maps, stage, projection, options));
    file.refuse_unknown();
    if stage.reader.is_stopped() {
        return Named::new();
    }
    let art =
        &|other| if has_map || other == projection { art } else { stage.scene.art_bounds(other) };
    cameras.aim(&Content { scene: stage.scene, art, has_map }, options)
}

/// Gives the part of the picture that frames them all.
fn place_maps(
    maps: Vec<(Keys, Map)>,
    stage: &mut Stage,
    projection: Projection,
    options: &Options,
) -> Bounds {
    let (mut frame, mut order) = (Bounds::EMPTY, Settings::LOWEST_ORDER);
    for (index, (keys, map)) in maps.into_iter().enumerate() {
        let mut settings = Settings::new(&map, stage.reader, projection);
        settings.order = order;
        settings.read(&keys);
        set_fields!(keys, settings; position, order);
        keys.refuse_unknown();
        if index == 0 {
            settings.select(Role::Occluders, &options.occluders, map.spot);
            settings.lights.clone_from(&options.lights);
        }
        frame = frame.union(map::place(map, &mut settings, stage));
        order = settings.order;
    }
    frame
}

fn read_settings(file: &Keys, stage: &mut Stage) {
    sky::read(file, stage);
    material::read_all(file, stage);
    if let Some(keys) = file.table("post") {
        post::read(&keys, stage);
    }
    if let Some(keys) = file.table("painterly") {
        set_fields!(keys, stage.scene.painterly; shade, light);
        keys.refuse_unknown();
    }
    if let Some(keys) = file.table("pixel_art") {
        set_fields!(keys, stage.scene.pixel_art; snap, bands, dither);
        keys.check(stage.scene.validate());
        keys.refuse_unknown();
    }
}
