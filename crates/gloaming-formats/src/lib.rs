//! Reads Gloaming's scene files, Tiled maps and LDtk projects into a [`Scene`]. It needs no GPU, and with a
//! [`Source`] of your own, no file system.
//!
//! ```
//! use std::{collections::HashMap, path::Path};
//!
//! use gloaming_formats::{Options, load};
//! use gloaming_scene::Light;
//!
//! let text = "[[light]]\nname = 'torch'\nrange = 80";
//! let files = HashMap::from([("cave.toml".into(), text.into())]);
//! let mut loaded = load(&files, Path::new("cave.toml"), &Options::default())?;
//! let torch = loaded.find::<Light>("torch").unwrap();
//! loaded.scene.edit(torch, |torch| torch.position.x += 5.0);
//! # Ok::<(), gloaming_formats::Problems>(())
//! ```

mod aseprite;
mod auto_normals;
mod backlog;
#[cfg(not(target_family = "wasm"))]
mod draft;
mod encoded;
mod framing;
mod images;
mod items;
mod keys;
mod ldtk;
mod limits;
mod lut;
mod map;
mod model;
mod problems;
mod ptm;
mod reader;
mod reel;
mod scene_file;
pub mod schema;
mod source;
mod stage;
mod things;
mod tiled;
mod tree;
mod values;
mod watch;

use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2};
use gloaming_scene::{Bounds, Camera, Handle, Item, Projection, Scene};

#[cfg(not(target_family = "wasm"))]
pub use crate::draft::Draft;
pub use crate::{
    images::{encode_png, load_heights, load_image},
    items::Items,
    lut::{LutLayout, load_lut, lut_image},
    map::MapOptions,
    model::{AddedModel, add_model},
    problems::{Problem, Problems},
    ptm::load_ptm,
    source::{Disk, Source, resolve},
    things::sky::{BadHour, format_hour, parse_hour},
    values::{BadProjection, parse_projection},
    watch::Watch,
};
use crate::{reader::Link, stage::Stage};

/// Choices that win over a file's own.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The name of the camera to use, in a file that has several.
    pub camera: Option<String>,
    /// The name or number of the clip to play, where the file is a model.
    pub animation: Option<String>,
    /// The camera's width and height in pixels.
    pub size: Option<UVec2>,
    /// The camera's zoom. A camera that fits its content grows with it.
    pub zoom: Option<f32>,
    /// The camera's projection.
    pub projection: Option<Projection>,
    /// More layers of the (first) map that block light, each as `Layer` or `Layer:class,class`.
    pub occluders: Vec<String>,
    /// Lamps to add to the (first) map, in the editor's pixels.
    pub lights: Vec<Vec2>,
    /// The level of the (first) map, if that is an LDtk project.
    pub level: Option<String>,
    /// The scene's time in seconds.
    pub time: f64,
    /// The time of day.
    pub hour: Option<f32>,
}

/// A scene from a file.
pub struct Loaded {
    /// The scene.
    pub scene: Scene,
    /// The file's camera, or one that fits its content.
    pub camera: Camera,
    /// That one, and then the file's other cameras, each with its name.
    pub cameras: Vec<(String, Camera)>,
    /// Every file that was read, to watch for changes.
    pub files: Vec<PathBuf>,
    /// The scene's items, and their names.
    pub items: Items,
}

impl Loaded {
    /// The first sprite, light, occluder, zone or tile layer with this name.
    pub fn find<T: Item>(&self, name: &str) -> Option<Handle<T>> {
        self.items.find(name)
    }
}

/// Reads a scene file (`.toml`), a map (`.tmx`, `.tmj`, `.json` or `.ldtk`) or a model (`.gltf`
/// or `.glb`), and all that it names.
pub fn load(source: &dyn Source, path: &Path, options: &Options) -> Result<Loaded, Problems> {
    let mut scene = Scene::new();
    let (cameras, items, files) =
        Stage::fill(&mut scene, source, |stage| scene_file::read(stage, path, options))?;
    Ok(Loaded { scene, camera: cameras[0].1, cameras, files, items })
}

/// Adds the items of a scene file to a scene, and sets the settings that it gives. If there is any
/// problem, the scene keeps none of the items.
pub fn add_scene(
    scene: &mut Scene,
    source: &dyn Source,
    path: &Path,
    options: &Options,
) -> Result<Items, Problems> {
    Ok(Stage::fill(scene, source, |stage| scene_file::read(stage, path, options))?.1)
}

/// A map that [`add_map`] has put into a scene.
pub struct AddedMap {
    /// All that it added, to find by name or to remove again.
    pub items: Items,
    /// The part of the picture that it spans.
    pub frame: Bounds,
    /// The projection that it was placed for.
    pub projection: Projection,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// Adds a Tiled map or an LDtk level to a scene. If there is any problem, the scene keeps none of it.
pub fn add_map(
    scene: &mut Scene,
    source: &dyn Source,
    path: &Path,
    options: &MapOptions,
) -> Result<AddedMap, Problems> {
    let ((frame, projection), items, files) = Stage::fill(scene, source, |stage| {
        let map = map::open(stage, &Link::given(path), options.level.as_deref())?;
        let projection = options.projection.unwrap_or_else(|| map::projection(&map, stage.reader));
        let mut settings = map::Settings::new(&map, stage.reader, projection);
        settings.apply(options, map.spot);
        Some((map::place(map, &mut settings, stage), projection))
    })?;
    Ok(AddedMap { items, frame, projection, files })
}

/// The names of the layers of a map, or of one level of it, from the lowest.
pub fn map_layers(
    source: &dyn Source,
    path: &Path,
    level: Option<&str>,
) -> Result<Vec<String>, Problems> {
    let open = |stage: &mut Stage| map::open(stage, &Link::given(path), level);
    let (map, ..) = Stage::fill(&mut Scene::new(), source, open)?;
    Ok(map.layers.iter().map(|layer| layer.header.name().into()).collect())
}
