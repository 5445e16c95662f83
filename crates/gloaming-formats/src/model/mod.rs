//! glTF models (`.gltf` and `.glb`). glTF's +Y becomes up, and its +Z south.
//!
//! Only the `gltf` crate's JSON types are used: its own readers panic on damaged files.

mod accessors;
mod conform;
mod file;
mod materials;
mod meshes;
mod nodes;
pub(crate) mod showcase;

use std::path::Path;

use glam::{Vec3, vec3};
use gloaming_scene::{Handle, MeshMaterial, Prefab, Scene};

use self::file::File;
use crate::{Items, Problems, Source, reader::Link, source::extension, stage::Stage};

/// The way that glTF models face: south.
const FRONT: f32 = 270.0;

/// A model file that [`add_model`] has put into a scene.
pub struct AddedModel {
    /// What [`Model::prefab`](gloaming_scene::Model::prefab) makes copies of.
    pub prefab: Handle<Prefab>,
    /// Its materials, with the names that the file gives them.
    pub materials: Vec<(String, Handle<MeshMaterial>)>,
    /// All that it added, to remove again.
    pub items: Items,
    /// Every file that was read.
    pub files: Vec<std::path::PathBuf>,
}

/// Adds the meshes, materials and images of a glTF file to a scene, as a prefab. Nothing shows
/// until a model of it is added. If there is any problem, the scene keeps none of it.
pub fn add_model(
    scene: &mut Scene,
    source: &dyn Source,
    path: &Path,
) -> Result<AddedModel, Problems> {
    let (Asset { prefab, materials }, items, files) =
        Stage::fill(scene, source, |stage| read(stage, &Link::given(path)))?;
    Ok(AddedModel { prefab, materials, items, files })
}

pub(crate) struct Asset {
    pub prefab: Handle<Prefab>,
    pub materials: Vec<(String, Handle<MeshMaterial>)>,
}

pub(crate) fn read(stage: &mut Stage, link: &Link) -> Option<Asset> {
    let file = File::open(stage.reader, link)?;
    let finishes = materials::read_all(&file, stage)?;
    let meshes = meshes::read_all(&file, &finishes, stage)?;
    let mut prefab = nodes::read(&file, &meshes)?;
    prefab.front = FRONT;
    let names = file.root.materials.iter().map(|it| it.name.clone().unwrap_or_default());
    let materials = names.zip(finishes.iter().map(|finish| finish.material)).collect();
    Some(Asset { prefab: stage.add("", prefab), materials })
}

pub(crate) fn is_model(path: &Path) -> bool {
    matches!(extension(path).as_str(), "gltf" | "glb")
}

/// Turns one of glTF's vectors into ours.
fn upright([x, y, z]: [f32; 3]) -> Vec3 {
    vec3(x, -z, y)
}
