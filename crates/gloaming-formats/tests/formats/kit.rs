//! Files in memory, and ways to write small maps.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{LazyLock, Mutex, PoisonError},
};

use gloaming_formats::{Loaded, Options, Problems, encode_png, load};
use gloaming_render::Headless;
use gloaming_scene::{Bounds, Image, Item, glam::Vec2};

pub const CLEAR: [u8; 4] = [0; 4];
pub const WHITE: [u8; 4] = [255; 4];

#[derive(Clone)]
pub struct Files(pub HashMap<PathBuf, Vec<u8>>);

/// A pixel of `sheet.png`, whose colour says where it is.
pub fn sheet_pixel(x: u32, y: u32) -> [u8; 4] {
    [x as u8 * 4, y as u8 * 4, 200, 255]
}

impl Files {
    /// `sheet.png` is 64×32, and `white.png` 16×16.
    pub fn new() -> Self {
        Self(HashMap::new())
            .image("sheet.png", &Image::from_fn(64, 32, sheet_pixel))
            .image("white.png", &Image::from_fn(16, 16, |_, _| WHITE))
    }

    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    pub fn image(self, path: &str, image: &Image) -> Self {
        self.with(path, encode_png(image))
    }

    pub fn try_load(&self, path: &str, options: &Options) -> Result<Loaded, Problems> {
        load(&self.0, Path::new(path), options)
    }

    #[track_caller]
    pub fn load(&self, path: &str) -> Loaded {
        self.try_load(path, &Options::default()).unwrap()
    }

    #[track_caller]
    pub fn problems(&self, path: &str) -> String {
        self.try_load(path, &Options::default()).err().expect("it should not load").to_string()
    }
}

#[track_caller]
pub fn scene(text: &str) -> Loaded {
    Files::new().with("a.toml", text).load("a.toml")
}

/// Eight 16×16 tiles from `sheet.png`, with the markup of some.
pub fn sheet(markup: &str) -> String {
    format!(
        "<tileset firstgid='1' name='s' tilewidth='16' tileheight='16'><image source='sheet.png'/>{markup}</tileset>\n"
    )
}

/// A map of 16×16 cells.
pub fn tmx(width: usize, height: usize, body: &str) -> String {
    shaped_tmx("orientation='orthogonal' tilewidth='16' tileheight='16'", width, height, body)
}

pub fn shaped_tmx(shape: &str, width: usize, height: usize, body: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<map {shape} width='{width}' height='{height}'>\n{body}</map>\n"
    )
}

#[track_caller]
pub fn map(text: &str) -> Loaded {
    Files::new().with("a.tmx", text).load("a.tmx")
}

pub fn csv(gids: &[u32]) -> String {
    gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

pub fn layer(name: &str, width: usize, gids: &[u32]) -> String {
    let (height, data) = (gids.len() / width, csv(gids));
    format!(
        "<layer name='{name}' width='{width}' height='{height}'><data encoding='csv'>{data}</data></layer>\n"
    )
}

/// A layer from rows that are set apart by spaces. A tile is a base-36 digit, and `.` is none.
pub fn drawn(name: &str, rows: &str) -> String {
    let gids: Vec<_> = rows
        .split_whitespace()
        .flat_map(str::chars)
        .map(|cell| cell.to_digit(36).unwrap_or(0))
        .collect();
    layer(name, rows.split_whitespace().next().unwrap().len(), &gids)
}

pub fn properties(list: &[(&str, &str)]) -> String {
    let list: String = list
        .iter()
        .map(|(name, value)| format!("<property name='{name}' value='{value}'/>"))
        .collect();
    format!("<properties>{list}</properties>")
}

pub fn blocked_by(layer: &str) -> Options {
    Options { occluders: vec![layer.into()], ..Options::default() }
}

#[track_caller]
pub fn named<'a, T: Item>(loaded: &'a Loaded, name: &str) -> &'a T {
    loaded.scene.get(loaded.find(name).expect("no such name")).unwrap()
}

pub fn all<T: Item>(loaded: &Loaded) -> Vec<&T> {
    loaded.items.all().iter().map(|&item| loaded.scene.get(item).unwrap()).collect()
}

/// Whether any occluder stands on the ground that is drawn at a pixel of the editor.
pub fn is_solid(loaded: &Loaded, pixel: Vec2) -> bool {
    let (ground, mut found) =
        (loaded.camera.projection.ground_from_picture(pixel.with_y(-pixel.y)), false);
    loaded.scene.world().solids_over(Bounds::around(ground, 0.0), |solid| {
        found |= solid.holds(ground - solid.origin)
    });
    found
}

pub fn picture(loaded: &Loaded) -> Image {
    static RENDERER: LazyLock<Mutex<Headless>> =
        LazyLock::new(|| Mutex::new(Headless::new().unwrap()));
    let mut renderer = RENDERER.lock().unwrap_or_else(PoisonError::into_inner);
    renderer.render(&loaded.scene, &loaded.camera).unwrap()
}

/// One of the folders of other people's files, if `GLOAMING_SAMPLES` says where they are.
pub fn samples(kind: &str) -> Option<PathBuf> {
    let samples = std::env::var_os("GLOAMING_SAMPLES")?;
    Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(samples).join(kind))
}

/// The files with one of these extensions, at any depth.
pub fn files_in(folder: &Path, ends: &[&str]) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_wanted =
        |path: &PathBuf| path.extension().is_some_and(|it| ends.iter().any(|end| it == *end));
    let within = |path: PathBuf| match path.is_dir() {
        true => files_in(&path, ends),
        false => Vec::from_iter(Some(path).filter(is_wanted)),
    };
    entries.flat_map(within).collect()
}
