//! The keys of `[[model]]`, `[[mesh]]` and `[[group]]`.

use std::path::PathBuf;

use glam::Vec3;
use gloaming_scene::{Body, Handle, MeshMaterial, Model, Playback, Prefab};
use rustc_hash::FxHashMap;

use super::{items::name, material, mesh::Meshes};
use crate::{
    keys::{Keys, set_fields},
    limits,
    model::{self, Asset},
    problems::hint,
    stage::Stage,
    tree::{Node, Value},
    values::{FromNode, items},
};

/// What a model plays unless it is told, if it has a clip of such a name. Else it plays its first.
const USUAL_CLIPS: [&str; 2] = ["idle", "walk"];

/// What each node takes in each model, which may have a pose of its own.
const POSED_NODE: u64 = 128;

/// One factor, or one for each axis.
struct Scale(Vec3);

impl FromNode for Scale {
    fn from_node(node: &Node) -> Result<Self, String> {
        match items(node).map(|items| items.len()) {
            None => f32::from_node(node).map(Vec3::splat),
            Some(3) => Vec3::from_node(node),
            Some(_) => Err("must be one number, or three as [x, y, z]".into()),
        }
        .map(Self)
    }
}

/// The file's own materials, and those that take their places.
type Swaps = Vec<(Handle<MeshMaterial>, Handle<MeshMaterial>)>;

/// Reads each file once, and gives models that are alike one prefab.
#[derive(Default)]
struct Prefabs {
    files: FxHashMap<PathBuf, Option<Asset>>,
    repainted: FxHashMap<(Handle<Prefab>, Swaps), Handle<Prefab>>,
}

/// Adds them all without their motion, and gives the keys of each.
pub fn read_all<'a>(file: &Keys<'a>, stage: &mut Stage) -> Vec<(Handle<Model>, Keys<'a>)> {
    let (mut prefabs, mut meshes, mut added) = (Prefabs::default(), Meshes::default(), Vec::new());
    for kind in ["group", "mesh", "model"] {
        for keys in file.tables(kind, kind) {
            let mut model = Model::group();
            match kind {
                "mesh" => model.body = Body::Mesh(meshes.read(&keys, stage).unwrap_or_default()),
                "model" => {
                    let prefab = prefabs.read(&keys, stage).unwrap_or_default();
                    model.body = Body::Prefab(prefab);
                    let nodes = stage.scene.get(prefab).map_or(0, |it| it.nodes().len());
                    stage.reader.spend(limits::times(nodes, POSED_NODE), "this model's nodes");
                    model.animation = read_playback(&keys, stage.scene.get(prefab));
                }
                _ => {}
            }
            if model.body != Body::Group {
                model.material = material::of(&keys, stage);
                set_fields!(keys, model; color, mask, lit, shadow);
            }
            set_fields!(keys, model; position, rotation, pitch, roll, visible);
            model.scale = keys.get("scale").map_or(Vec3::ONE, |Scale(scale)| scale);
            keys.check(model.validate());
            added.push((stage.add(&name::<Model>(&keys, stage), model), keys));
        }
    }
    added
}

impl Prefabs {
    fn read(&mut self, keys: &Keys, stage: &mut Stage) -> Option<Handle<Prefab>> {
        let table = keys.table("materials");
        let link = keys.need_link("file")?;
        if !model::is_model(&link.path) {
            stage.reader.refuse(&link, "a model's name must end in .gltf or .glb");
            return None;
        }
        let asset =
            self.files.entry(link.path.clone()).or_insert_with(|| model::read(stage, &link));
        let asset = asset.as_ref()?;
        let Some(table) = table else { return Some(asset.prefab) };
        let key = (asset.prefab, read_swaps(&table, asset, stage));
        if let Some(&known) = self.repainted.get(&key) {
            return Some(known);
        }
        let prefab = stage.scene.get(asset.prefab)?.with_primitives(|primitive| {
            let swap = key.1.iter().find(|swap| Some(swap.0) == primitive.material);
            primitive.material = swap.map(|swap| swap.1).or(primitive.material);
        });
        Some(*self.repainted.entry(key).or_insert(stage.add("", prefab)))
    }
}

fn read_swaps(table: &Keys, asset: &Asset, stage: &mut Stage) -> Swaps {
    let mut swaps = Swaps::new();
    for (name, node) in table.entries {
        let own: Vec<_> = asset.materials.iter().filter(|own| own.0 == *name).collect();
        if own.is_empty() {
            let hint = hint(name, asset.materials.iter().map(|own| own.0.as_str()));
            table.fault(name, format!("is not one of the file's materials{hint}"));
        }
        let entry = [("material".into(), node.clone())];
        if let Some(other) = material::of(&table.with(&entry), stage) {
            swaps.extend(own.iter().map(|own| (own.1, other)));
        }
    }
    swaps
}

fn read_playback(keys: &Keys, prefab: Option<&Prefab>) -> Option<Playback> {
    let (mut playback, wish) = (Playback::new(0), keys.node("animation"));
    keys.set("animation_speed", &mut playback.speed);
    set_fields!(keys, playback; start, looping);
    let clip = match wish.map(|node| &node.value) {
        Some(Value::Bool(false)) => return None,
        None | Some(Value::Bool(true)) => Ok(usual_clip(prefab?)?),
        Some(Value::Number(_)) => find_clip(prefab?, &keys.get::<u32>("animation")?.to_string()),
        Some(_) => find_clip(prefab?, &keys.get::<String>("animation")?),
    };
    Some(playback.clip(clip.map_err(|rule| keys.fault("animation", rule)).ok()?))
}

pub fn usual_clip(prefab: &Prefab) -> Option<usize> {
    let clips = prefab.clips();
    let find = |usual: &&str| clips.iter().position(|clip| clip.name.eq_ignore_ascii_case(usual));
    USUAL_CLIPS.iter().find_map(find).or((!clips.is_empty()).then_some(0))
}

/// The clip with a name or a number. The error is the rule that was broken.
pub fn find_clip(prefab: &Prefab, wish: &str) -> Result<usize, String> {
    let count = prefab.clips().len();
    prefab.clip(wish).or(wish.parse().ok().filter(|&index| index < count)).ok_or_else(|| {
        let hint = hint(wish, prefab.clips().iter().map(|clip| clip.name.as_str()));
        format!("names no animation {wish:?} among the model's {count}{hint}")
    })
}
