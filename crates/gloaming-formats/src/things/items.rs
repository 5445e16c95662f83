//! A scene file's lists of items: the order in which they are read, their names and their carriers.

use glam::Vec2;
use gloaming_scene::{
    Emitter, Handle, Item, Light, MAX_PARTICLES, Parent, Platform, Projection, Sprite,
};

use super::{
    building::Buildings, light, model, motion, occluder, particles, platform, sprite, zone,
};
use crate::{keys::Keys, limits, problems::hint, stage::Stage};

pub fn read_all(file: &Keys, stage: &mut Stage, projection: Projection) {
    // Every sprite comes first, so that `attach` can name any of them.
    let mut sprites = Vec::new();
    for keys in file.tables("sprite", "sprite") {
        if !["image", "size", "light", "emitter", "occluder", "platform", "name"]
            .iter()
            .any(|key| keys.has(key))
        {
            keys.report("needs an `image`, or a `size` for a plain rectangle");
        }
        let sprite = sprite::read(&keys, stage);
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
        add(&keys, stage, light.map(|light| Light { position, attach, motion, ..light }));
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
        add(&keys, stage, [Emitter { attach, motion, ..emitter }]);
    }
    for keys in holder.tables("platform", "platform") {
        let attach = sprite.or_else(|| carrier(&keys, stage));
        add(&keys, stage, platform::read(&keys).map(|it| Platform { attach, ..it }));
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
