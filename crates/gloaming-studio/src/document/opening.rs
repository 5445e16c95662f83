//! What there is to edit, for each kind of file.

use std::{
    io,
    path::{Path, PathBuf},
};

use gloaming_formats::{Disk, Source, add_model, load_image, resolve};
use gloaming_scene::{Model, Scene};
use toml_edit::Value;

use super::{
    Address, Document, Markup, State,
    paths::naming,
    values::{number, table},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scene,
    Building,
    Map,
    Model,
    /// Anything else, which is an image if it can be read as one.
    Image,
}

impl Kind {
    pub fn of(path: &Path) -> Self {
        let name = path.to_string_lossy().to_lowercase();
        match name.rsplit('.').next().unwrap_or_default() {
            _ if name.ends_with(".building.toml") => Self::Building,
            "toml" => Self::Scene,
            "tmx" | "tmj" | "json" | "ldtk" => Self::Map,
            "gltf" | "glb" => Self::Model,
            _ => Self::Image,
        }
    }
}

/// A file's name, less `.png`, `.toml` or `.building.toml`.
pub fn stem(file: &Path) -> String {
    let stem = Path::new(file.file_stem().unwrap_or_default());
    let is_double = Kind::of(file) == Kind::Building;
    stem.file_stem().filter(|_| is_double).unwrap_or(stem.as_os_str()).display().to_string()
}

/// `inn_n.png`, `inn-2_n.png` and so on, beside a file.
pub fn names(beside: &Path, ending: &str) -> impl Iterator<Item = PathBuf> {
    let count = |count| if count == 1 { String::new() } else { format!("-{count}") };
    (1..).map(move |next| beside.with_file_name(format!("{}{}{ending}", stem(beside), count(next))))
}

/// What brings a model that is in metres to about the size of a sprite.
pub fn model_scale(file: &Path) -> Option<(&'static str, Value)> {
    const SIZE: f32 = 100.0;
    let mut scene = (Kind::of(file) == Kind::Model).then(Scene::new)?;
    let prefab = add_model(&mut scene, &Disk, file).ok()?.prefab;
    scene.add(Model::prefab(prefab));
    let scale = SIZE / scene.world().models_bounds().size().max_element();
    (4.0..1e6).contains(&scale).then(|| ("scale", number(scale.round())))
}

impl Document {
    /// Opens a scene or a building, which need not exist yet. For any other file it opens the one
    /// beside it that refers to it, or starts one.
    pub fn open(file: &Path) -> Result<Self, String> {
        let failed = |error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
        let file = &std::path::absolute(file).map_err(|error| failed(&error))?;
        let (ending, list, key) = match Kind::of(file) {
            Kind::Scene | Kind::Building => {
                return Self::read(file).map_err(|error| failed(&error));
            }
            Kind::Map => (".toml", Some("map"), "file"),
            Kind::Model => (".toml", Some("model"), "file"),
            Kind::Image => (".building.toml", None, "image"),
        };
        match list {
            Some(_) => drop(Disk.read(file).map_err(|error| failed(&error))?),
            None => drop(load_image(&Disk, file).map_err(|problems| problems.to_string())?),
        }
        let holder = list.map_or(Address::ROOT, |list| Address::ROOT.item(list, 0));
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let wanted = resolve(file, &name);
        let mut free = PathBuf::new();
        for path in names(file, ending) {
            if !path.exists() {
                free = path;
                break;
            }
            match Self::read(&path) {
                Ok(found) if found.file(&holder, key).as_ref() != Some(&wanted) => {}
                found => return found.map_err(|error| format!("{}: {error}", path.display())),
            }
        }
        let mut markup = Markup::default();
        let mut keys = vec![(key, naming(&free, &wanted))];
        if let Some(list) = list {
            keys.extend(model_scale(file));
            markup.add(&Address::ROOT, list, table(keys));
        } else {
            let normals = names(&wanted, "_n.png").next().filter(|normals| normals.is_file());
            keys.extend(normals.map(|normals| ("normal_map", naming(&free, &normals))));
            markup.set_all(&holder, keys);
        }
        Ok(Self::new(free, &markup.text_like(""), markup, None))
    }

    /// An empty scene that asks for a name when it is saved.
    pub fn untitled(folder: &Path) -> Self {
        let beside = std::path::absolute(folder.join("untitled.toml")).unwrap_or_default();
        let path = names(&beside, ".toml").find(|path| !path.exists()).unwrap_or_default();
        Self { is_named: false, ..Self::new(path, "", Markup::default(), None) }
    }

    fn read(path: &Path) -> io::Result<Self> {
        path.parent().unwrap_or(path).metadata()?;
        let bytes = super::disk::read_if_there(path)?;
        let text = super::disk::as_text(bytes.as_deref().unwrap_or_default())?.to_owned();
        let markup = Markup::parse(&text).map_err(io::Error::other)?;
        Ok(Self::new(path.into(), &text, markup, bytes))
    }

    fn new(path: PathBuf, text: &str, mut markup: Markup, known_text: Option<Vec<u8>>) -> Self {
        markup.settle(text);
        let now = State { text: text.into(), path, images: Default::default() };
        Self {
            clean: Some(now.text.clone()),
            settled: now.clone(),
            now,
            markup,
            draft: None,
            history: Default::default(),
            known_text,
            known_images: Default::default(),
            made: Default::default(),
            shelf: Default::default(),
            is_named: true,
            has_changes: false,
            is_settled: true,
            revision: 0,
            strokes: 0,
        }
    }
}
