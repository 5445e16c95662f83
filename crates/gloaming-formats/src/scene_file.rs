//! Scene files, and a map as the scene that holds just it.

use std::path::Path;

use glam::{UVec2, Vec2};
use gloaming_scene::{Bounds, Camera, Handle, Item, Projection, Sprite};

use crate::{
    Options, framing,
    keys::{Keys, set_fields},
    problems::nearest,
    reader::Link,
    source::extension,
    stage::Stage,
    things::{light, occluder, sprite, zone},
    tree,
    values::NOT_YET,
};

/// Fills the stage from a scene file, and gives its camera.
pub fn read(stage: &mut Stage, path: &Path, options: &Options) -> Option<Camera> {
    let reader = stage.reader;
    if extension(path) != "toml" {
        reader.refuse(&Link::given(path), format!("this kind of file {NOT_YET}"));
        return None;
    }
    let tree = reader.tree(&Link::given(path), tree::toml::parse)?;
    let file = Keys::of(reader, "", &tree)?;
    if file.get::<u32>("version").is_some_and(|version| version != 1) {
        file.fault("version", "must be 1: this file needs a newer Gloaming");
        return None;
    }
    let view = file.table("camera").unwrap_or(Keys::new(reader, file.spot, String::new(), &[]));
    let mut camera = Camera::default();
    set_fields!(view, camera; projection, background);
    camera.projection = options.projection.unwrap_or(camera.projection);

    read_settings(&file, stage);
    stage.scene.time = options.time;
    file.check(stage.scene.validate());
    read_items(&file, stage, camera.projection);
    let art = stage.scene.art_bounds(camera.projection);
    file.refuse(&["sun", "post", "building", "model", "map"], NOT_YET);
    file.refuse_unknown();
    let projection = camera.projection;
    aim(&view, &mut camera, options, false, || framing::content(stage.scene, art, projection));
    Some(camera)
}

fn read_settings(file: &Keys, stage: &mut Stage) {
    if let Some(sky) = file.table("sky") {
        set_fields!(sky, stage.scene.sky; ambient);
        sky.refuse(&["hour"], NOT_YET);
        sky.refuse_unknown();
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
        if !["image", "size", "light", "occluder", "name"].iter().any(|key| keys.has(key)) {
            keys.report("needs an `image`, or a `size` for a plain rectangle");
        }
        let sprite = sprite::read(&keys, stage);
        sprites.push((stage.add(&name::<Sprite>(&keys, stage), sprite), keys));
    }
    for (sprite, keys) in sprites {
        read_riders(&keys, stage, Some(sprite), projection);
        keys.refuse_unknown();
    }
    read_riders(file, stage, None, projection);
    for keys in file.tables("zone", "zone") {
        let position = keys.get("position").unwrap_or(Vec2::ZERO);
        let zone = zone::read(&keys, keys.need("points"));
        add(&keys, stage, zone.map(|zone| zone.position(position)));
    }
}

/// Reads the lights and occluders of a sprite, or those of the file itself.
fn read_riders(
    holder: &Keys,
    stage: &mut Stage,
    sprite: Option<Handle<Sprite>>,
    projection: Projection,
) {
    for keys in holder.tables("light", "light") {
        let attach = sprite.or_else(|| carrier(&keys, stage));
        let position = keys.get("position").unwrap_or_default();
        let light = light::read(&keys, stage, light::Drawn::default());
        add(&keys, stage, light.map(|light| gloaming_scene::Light { position, attach, ..light }));
    }
    for keys in holder.tables("occluder", "occluder") {
        let attach = sprite.or_else(|| carrier(&keys, stage));
        let occluders = occluder::read(&keys, stage.scene, attach, projection);
        add(&keys, stage, occluders);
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

fn name<T: Item>(keys: &Keys, stage: &Stage) -> String {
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
        let hint = nearest(&name, stage.items.names::<Sprite>())
            .map(|guess| format!(": did you mean {:?}?", guess.0));
        keys.fault("attach", format!("names no sprite {name:?}{}", hint.unwrap_or_default()));
    }
    found
}

/// Sets all but the camera's projection and background.
fn aim(
    view: &Keys,
    camera: &mut Camera,
    options: &Options,
    has_map: bool,
    content: impl FnOnce() -> Bounds,
) {
    set_fields!(view, camera; zoom, rotation, center);
    let own_size: Option<UVec2> = view.get("size");
    view.check(camera.validate());
    camera.zoom = options.zoom.unwrap_or(camera.zoom);
    view.check(camera.validate());
    let size = options.size.or(own_size);
    if [own_size, size].iter().flatten().any(|size| size.min_element() == 0) {
        view.fault("size", "must be above 0");
    }
    // A map lies to one side of the origin, which is no place to look at it from.
    if view.has("center") || own_size.is_some() && !has_map {
        camera.size = size.unwrap_or(camera.size);
    } else if camera.validate().is_ok() {
        framing::fit(camera, content(), size);
    }
    set_fields!(view, camera; parallax);
    view.refuse(&["eye", "target", "fov"], NOT_YET);
    view.refuse_unknown();
}
