//! A building's keys, in a scene or in a file of its own.

use std::{path::PathBuf, rc::Rc};

use glam::{UVec2, Vec3};
use gloaming_scene::{
    Art, Blueprint, Building, Chimney, Handle, Interior, Lie, Light, Projection, Region, Reveal,
    Sprite, Surface,
};
use rustc_hash::FxHashMap;

use super::{art, light, occluder, platform, sprite};
use crate::{
    keys::{Keys, set_fields},
    limits,
    stage::Stage,
    tree::{self, Node, Table, Value},
    values::words,
};

/// The end of the name of a file that holds one building.
pub const SUFFIX: &str = ".building.toml";
/// The width of the bevel in a normal map that is made for it.
const BEVEL: f32 = 2.0;
/// The lists that a placement adds to. Its other keys replace those of the file.
const PARTS: [&str; 5] = ["occluder", "surface", "platform", "light", "chimney"];

#[derive(Clone, Copy)]
enum Stance {
    Upright,
    Flat,
    Sloped,
}

words!(Stance { "upright" => Upright, "flat" => Flat, "sloped" => Sloped });
words!(Reveal { "fade" => Fade, "dissolve" => Dissolve });

/// Reads each file once, and gives buildings that are alike one blueprint.
#[derive(Default)]
pub struct Buildings {
    files: FxHashMap<PathBuf, Option<Rc<Table>>>,
    blueprints: FxHashMap<Option<Handle<gloaming_scene::Image>>, Vec<Blueprint>>,
}

impl Buildings {
    /// Places the building of a `[[building]]` table, whose `name` has been read.
    pub fn place(
        &mut self,
        table: &Keys,
        stage: &mut Stage,
        projection: Projection,
    ) -> Option<Handle<Sprite>> {
        let entries = self.with_file(table)?;
        let keys = table.with(&entries);
        // Each placement has parts of its own, which take more than their keys do.
        stage.reader.spend(4 * limits::of_table(&entries), "this building's parts")?;
        keys.skip(&["name", "file"]);
        let building = read(&keys, stage, projection);
        let mut placement = Sprite::default();
        sprite::read_placement(&keys, &mut placement);
        set_fields!(keys, placement; open);
        keys.check(placement.validate());
        keys.refuse(
            &["rotation"],
            "cannot turn a building's picture: turn its occluders, or use `flip_x`",
        );
        keys.refuse_unknown();

        let building = building.filter(|_| stage.reader.is_sound())?;
        let known = self.blueprints.entry(building.art.image).or_default();
        let blueprint = match known.iter().rev().take(64).find(|&known| **known == building) {
            Some(known) => known.clone(),
            None => {
                let blueprint =
                    stage.scene.define(building).map_err(|error| keys.check(Err(error))).ok()?;
                known.push(blueprint.clone());
                blueprint
            }
        };
        let handle = stage.scene.place(&blueprint, placement.position);
        let (art, building) = (blueprint.art.clone(), Some(blueprint));
        stage
            .scene
            .edit(handle, |sprite| *sprite = Sprite { art, building, ..placement }.upright());
        Some(handle)
    }

    /// The keys of the file that a table names, if any, and then its own.
    fn with_file(&mut self, table: &Keys) -> Option<Table> {
        if !table.has("file") {
            return Some(table.entries.to_vec());
        }
        let link = table.link("file")?;
        let file = self.files.entry(link.path.clone()).or_insert_with(|| {
            let tree = table.reader.tree(&link, &tree::toml::SYNTAX)?;
            let file = Keys::of(table.reader, "", &tree)?;
            let own_keys = "must not be in a building's file: write its keys with no header, and \
                            its parts as [[occluder]], [[surface]] and so on";
            file.refuse(&["building"], own_keys);
            file.refuse(&["file"], "must not be in a building's file");
            let is_its_own =
                |entry: &&(String, Node)| !["version", "name", "file"].contains(&entry.0.as_str());
            (file.is_current() && !file.has("building"))
                .then(|| Rc::new(file.entries.iter().filter(is_its_own).cloned().collect()))
        });
        let mut entries = Table::clone(file.as_ref()?);
        for (key, node) in table.entries {
            let earlier =
                entries.iter_mut().find(|entry| entry.0 == *key && PARTS.contains(&key.as_str()));
            match (earlier.map(|entry| &mut entry.1.value), &node.value) {
                (Some(Value::List(parts)), Value::List(more)) => parts.extend(more.iter().cloned()),
                _ => entries.push((key.clone(), node.clone())),
            }
        }
        Some(entries)
    }
}

/// The scene that holds just the building of a file.
pub fn as_scene(file: Node) -> Node {
    let node = |value| Node { spot: file.spot, value };
    let Value::Table(entries) = &file.value else { return file };
    let (mut scene, own): (Table, Table) =
        entries.iter().cloned().partition(|entry| entry.0 == "version");
    scene.push(("building".into(), node(Value::List(vec![node(Value::Table(own))]))));
    node(Value::Table(scene))
}

/// Reads each table of a list, and then refuses its unknown keys.
fn parts<T, I: IntoIterator<Item = T>>(
    keys: &Keys,
    key: &'static str,
    mut read: impl FnMut(&Keys) -> I,
) -> Vec<T> {
    let read_all = |part: Keys| {
        part.skip(&["name"]);
        let items = read(&part);
        part.refuse_unknown();
        items
    };
    keys.tables(key, key).flat_map(read_all).collect()
}

fn read(keys: &Keys, stage: &mut Stage, projection: Projection) -> Option<Building> {
    let (art, surfaces) = read_picture(keys, stage);
    let mut building = Building { art, surfaces, projection, ..Building::new(Handle::default()) };
    building.window_map = stage.image(keys, "window_map");
    set_fields!(keys, building; window_color, window_light, reveal);
    // Its parts are checked one by one, each at its own line.
    keys.check(Building { surfaces: Vec::new(), ..building.clone() }.validate());
    building.occluders = parts(keys, "occluder", |part| {
        let volumes = occluder::read(part, stage.scene, None, projection);
        if !part.has("height") {
            volumes.iter().for_each(|volume| part.check(Building::validate_volume(volume)));
        }
        volumes
    });
    building.platforms = parts(keys, "platform", platform::read);
    building.chimneys = parts(keys, "chimney", |part| [read_chimney(part)]);
    let mut seeds = 0..;
    building.lights = parts(keys, "light", |part| {
        let position = part.get("position").unwrap_or_default();
        let mut light = Light { position, ..light::read(part, stage, light::Drawn::default())? };
        light.flicker.seed = part.get("flicker_seed").or(seeds.next())?;
        Some(light)
    });
    building.interior = keys.table("interior").map(|inside| {
        let (mut art, surfaces) = read_picture(&inside, stage);
        art.filter = inside.get("filter").unwrap_or(building.art.filter);
        art.material.painterly = inside.get("painterly").unwrap_or(building.art.material.painterly);
        inside.refuse_unknown();
        Interior { art, surfaces }
    });
    building.art.image.and(Some(building))
}

fn read_picture(keys: &Keys, stage: &mut Stage) -> (Art, Vec<Surface>) {
    keys.need::<String>("image");
    // Its volumes give it its shape, so a bevel only softens its outline.
    let art = art::read(keys, stage, |recipe| _ = recipe.bevel.get_or_insert(BEVEL));
    let size = art.first_frame(stage.scene).map(|frame| frame.1.size);
    let surfaces = parts(keys, "surface", |part| read_surface(part, size));
    (art, surfaces)
}

fn read_surface(keys: &Keys, image_size: Option<UVec2>) -> Option<Surface> {
    let stance = match keys.get_or("stance", Stance::Upright) {
        Some(Stance::Upright) => Lie::Upright,
        Some(Stance::Flat) => Lie::Flat,
        Some(Stance::Sloped) => Lie::Sloped { rise: keys.need("rise").unwrap_or_default() },
        None => Lie::Sloped { rise: keys.get("rise").unwrap_or_default() },
    };
    keys.refuse(&["rise"], "is only for stance = \"sloped\"");
    let mut surface = Surface { stance, ..Surface::flat(Region::new(0, 0, 1, 1)) };
    set_fields!(keys, surface; elevation, fades);
    surface.rect = keys.need("rect")?;
    keys.check(surface.validate());
    let end = surface.rect.corner.saturating_add(surface.rect.size);
    if let Some(UVec2 { x, y }) = image_size.filter(|&size| end.cmpgt(size).any()) {
        keys.fault("rect", format!("must lie within the {x}×{y} image"));
    }
    Some(surface)
}

fn read_chimney(keys: &Keys) -> Chimney {
    let mut chimney = Chimney::from(keys.need::<Vec3>("position").unwrap_or_default());
    set_fields!(keys, chimney; color, size, drift, seconds);
    keys.check(chimney.validate());
    chimney
}
