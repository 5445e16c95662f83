//! Scene files, and a map or a model as the scene that holds just it.

use std::path::Path;

use glam::Vec2;
use gloaming_scene::{Bounds, Camera, Handle, Item, MAX_PARTICLES, Parent, Projection, Sprite};

use crate::{
    Options,
    keys::{Keys, set_fields},
    ldtk::{self, Level},
    limits,
    map::{self, Role, Settings},
    problems::hint,
    reader::Link,
    source::extension,
    stage::Stage,
    things::{
        building::{self, Buildings},
        camera::{Cameras, Content},
        light, model, motion, occluder, particles, platform, post, sky, sprite, zone,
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
        let map = open_map(stage, &link, options.level.as_deref())?;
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
        let map = open_map(
            stage,
            &keys.need::<String>("file").and_then(|_| keys.link("file"))?,
            level.as_deref(),
        )?;
        Some((keys, map))
    });
    let maps = maps.collect();
    Some(fill(&file, Camera::default(), maps, stage, options))
}

pub fn open_map(stage: &mut Stage, link: &Link, level: Option<&str>) -> Option<Map> {
    let cause = match extension(&link.path).as_str() {
        end @ ("tmx" | "tmj" | "json" | "ldtk") => {
            if end == "ldtk" || stage.projects.contains_key(&link.path) {
                return ldtk::read(stage, link, None, level);
            }
            let bytes = stage.reader.bytes(link)?;
            match level {
                _ if end == "json" && ldtk::is_project(&bytes) => {
                    return ldtk::read(stage, link, Some(bytes), level);
                }
                Some(_) => "a Tiled map has no levels to choose from",
                None => return Map::read(stage, link, bytes),
            }
        }
        "ldtkl" => "it is one level's file: open its .ldtk project, and choose the level",
        "gltf" | "glb" => "it is a model and not a map: use [[model]]",
        _ if link.named_at.is_some() => "a map's name must end in .tmx, .tmj, .json or .ldtk",
        _ => {
            "its name must end in .toml for a scene, .tmx, .tmj, .json or .ldtk for a map, or .gltf or .glb for a model"
        }
    };
    stage.reader.refuse(link, cause);
    None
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
    read_items(file, stage, projection);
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
    crate::things::material::read_all(file, stage);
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

fn read_items(file: &Keys, stage: &mut Stage, projection: Projection) {
    // Every sprite comes first, so that `attach` can name any of them.
    let mut sprites = Vec::new();
    for keys in file.tables("sprite", "sprite") {
        if !["image", "size", "light", "emitter", "occluder", "platform", "name"]
            .iter()
            .any(|key| keys.has(key))
        {
            keys.report("needs an `image`, or a `size` for a plain rectangle");
        }
        let material = crate::things::material::of_sprite(&keys, stage);
        let sprite = Sprite { material, ..sprite::read(&keys, stage) };
        sprites.push((stage.add(&name::<Sprite>(&keys, stage), sprite), keys));
    }
    let mut buildings = Buildings::default();
    for keys in file.tables("building", "building") {
        let name = name::<Sprite>(&keys, stage);
        // One that is of no use keeps its name, so that `attach` does not report it again.
        let placed = buildings.place(&keys, stage, projection);
        stage.items.record(&name, placed.unwrap_or_default());
    }
    let models = model::read_all(file, stage);
    let things = models.iter().map(|(model, keys)| (Parent::Model(*model), keys));
    motion::connect(things.chain(sprites.iter().map(|it| (Parent::Sprite(it.0), &it.1))), stage);
    models.iter().for_each(|(_, keys)| keys.refuse_unknown());
    for (sprite, keys) in sprites {
        read_riders(&keys, stage, Some(sprite), projection);
        keys.refuse_unknown();
    }
    read_riders(file, stage, None, projection);
    for keys in file.tables("debris", "debris") {
        let debris = particles::read_debris(&keys, stage);
        stage.reader.count_particles(debris.pieces.len());
        add(&keys, stage, [debris]);
    }
    for keys in file.tables("fluid", "fluid") {
        let fluid = particles::read_fluid(&keys);
        stage.reader.count_particles(fluid.points.len());
        add(&keys, stage, [fluid]);
    }
    for keys in file.tables("zone", "zone") {
        let position = keys.get("position").unwrap_or(Vec2::ZERO);
        let zone = zone::read(&keys, keys.need("points"));
        add(&keys, stage, zone.map(|zone| zone.position(position)));
    }
}

/// Reads the lights, occluders, emitters and platforms of a sprite, or those of the file itself.
fn read_riders(
    holder: &Keys,
    stage: &mut Stage,
    sprite: Option<Handle<Sprite>>,
    projection: Projection,
) {
    for keys in holder.tables("light", "light") {
        let attach = sprite.or_else(|| carrier(&keys, stage));
        let (attach, motion) = motion::read_attached(&keys, stage, attach);
        let position = keys.get("position").unwrap_or_default();
        let light = light::read(&keys, stage, light::Drawn::default());
        add(
            &keys,
            stage,
            light.map(|light| gloaming_scene::Light { position, attach, motion, ..light }),
        );
    }
    for keys in holder.tables("occluder", "occluder") {
        let attach = sprite.or_else(|| carrier(&keys, stage));
        let (attach, motion) = motion::read_attached(&keys, stage, attach);
        let mut occluders = occluder::read(&keys, stage.scene, attach, projection);
        occluders.iter_mut().for_each(|occluder| occluder.motion.clone_from(&motion));
        let outlines = occluders.iter().map(|occluder| limits::of_shape(&occluder.shape));
        stage.reader.spend(outlines.sum(), "these outlines");
        add(&keys, stage, occluders);
    }
    for keys in holder.tables("emitter", "emitter") {
        let attach = sprite.or_else(|| carrier(&keys, stage));
        let (attach, motion) = motion::read_attached(&keys, stage, attach);
        let emitter = particles::read_emitter(&keys, stage);
        stage.reader.count_particles(emitter.count.min(MAX_PARTICLES) as usize);
        add(&keys, stage, [gloaming_scene::Emitter { attach, motion, ..emitter }]);
    }
    for keys in holder.tables("platform", "platform") {
        let attach = sprite.or_else(|| carrier(&keys, stage));
        add(
            &keys,
            stage,
            platform::read(&keys).map(|it| gloaming_scene::Platform { attach, ..it }),
        );
    }
}

/// Adds what a table stands for, once all of its other keys have been read.
fn add<T: Item>(keys: &Keys, stage: &mut Stage, items: impl IntoIterator<Item = T>) {
    let name = name::<T>(keys, stage);
    for item in items {
        stage.add(&name, item);
    }
    keys.refuse_unknown();
}

pub fn name<T: Item>(keys: &Keys, stage: &Stage) -> String {
    let name: String = keys.get("name").unwrap_or_default();
    if stage.items.find::<T>(&name).is_some() {
        keys.fault("name", "is already that of another of its kind");
    }
    name
}

fn carrier(keys: &Keys, stage: &Stage) -> Option<Handle<Sprite>> {
    let name: String = keys.get("attach")?;
    let found = stage.items.find(&name);
    if found.is_none() {
        let hint = hint(&name, stage.items.names::<Sprite>());
        keys.fault("attach", format!("names no sprite {name:?}{hint}"));
    }
    found
}
