//! The files that a scene on the page can name: those dropped, and the demos' own.

use std::{
    collections::{BTreeMap, HashMap},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use gloaming::formats::{Source, encode_png};
use gloaming_demos::{Files, gallery};

use crate::OWN;

/// What opens when several files come at once, best first. The rest are what it names.
const OPENED: [&str; 7] = ["toml", "ldtk", "tmx", "tmj", "glb", "gltf", "json"];

/// A scene file as it stands in the editor.
#[derive(Clone)]
pub struct Draft {
    pub path: PathBuf,
    pub text: String,
}

#[derive(Default)]
pub struct Shelf {
    /// By the choice that they belong to, so that looking at another loses nothing.
    drafts: HashMap<String, Draft>,
    dropped: BTreeMap<PathBuf, Vec<u8>>,
    /// The demos' files take a while to make.
    made: Mutex<HashMap<PathBuf, Vec<u8>>>,
}

impl Shelf {
    pub fn draft(&mut self, choice: &str) -> &mut Draft {
        self.drafts.entry(choice.into()).or_insert_with(|| {
            let path = PathBuf::from(format!("{choice}.toml"));
            let text = match Files.read(&path) {
                Ok(bytes) => String::from_utf8_lossy(&bytes).into(),
                Err(_) if choice == OWN => include_str!("../scenes/own.toml").into(),
                Err(_) => include_str!("../scenes/addition.toml").into(),
            };
            Draft { path, text }
        })
    }

    /// Keeps files, and gives the scene that shows the chief of them, unless all are images or such.
    pub fn stock(&mut self, files: Vec<(PathBuf, Vec<u8>)>) -> Option<Draft> {
        let rank = |path: &Path| {
            let extension = path.extension()?.to_ascii_lowercase();
            let is_part = path.to_string_lossy().to_lowercase().ends_with(".building.toml");
            let rank = OPENED.iter().position(|&known| extension == known)?;
            Some((is_part, rank, path.components().count(), path.to_owned()))
        };
        let chief = files.iter().filter_map(|file| rank(&file.0)).min();
        self.dropped.extend(files);
        let (_, rank, _, path) = chief?;
        // A JSON string is a TOML string too.
        let quoted = serde_json::Value::from(path.to_string_lossy()).to_string();
        let text = match OPENED[rank] {
            "toml" => {
                let text = String::from_utf8_lossy(&self.dropped[&path]).into();
                return Some(Draft { path, text });
            }
            "glb" | "gltf" => include_str!("../scenes/model.toml"),
            _ => include_str!("../scenes/map.toml"),
        };
        Some(Draft { path: format!("{OWN}.toml").into(), text: text.replace("\"FILE\"", &quoted) })
    }

    /// The shelf, with a draft in its file's place.
    pub fn with<'a>(&'a self, path: &'a Path, text: &'a str) -> impl Source {
        WithDraft { shelf: self, path, text }
    }

    /// Files that are dropped one by one have lost their folders, so a name alone may have to do.
    fn find_dropped(&self, path: &Path) -> io::Result<Option<&Vec<u8>>> {
        if let Some(bytes) = self.dropped.get(path) {
            return Ok(Some(bytes));
        }
        let name = path.file_name().unwrap_or_default();
        let is_alike =
            |other: &Path| other.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let mut alike = self.dropped.iter().filter(|(other, _)| is_alike(other));
        match (alike.next(), alike.next()) {
            (Some((one, _)), Some((other, _))) => Err(io::Error::other(format!(
                "it could be {} or {}",
                one.display(),
                other.display()
            ))),
            (found, _) => Ok(found.map(|found| found.1)),
        }
    }

    fn find_made(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let art = |name| Path::new("art").join(name).with_extension("png");
        if path.starts_with("art") && !made.keys().any(|known| known.starts_with("art")) {
            made.extend(gallery::images().iter().map(|it| (art(it.0), encode_png(&it.1))));
        }
        if !made.contains_key(path) {
            let missing = |_| io::Error::new(io::ErrorKind::NotFound, "drop it on the page too");
            made.insert(path.into(), Files.read(path).map_err(missing)?);
        }
        Ok(made[path].clone())
    }
}

struct WithDraft<'a> {
    shelf: &'a Shelf,
    path: &'a Path,
    text: &'a str,
}

impl Source for WithDraft<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.path {
            return Ok(self.text.into());
        }
        // A demo's own scene file keeps its own art, whatever has been dropped.
        let is_demos = |path: &Path| Files::names().any(|name| path == Path::new(name));
        let is_own = !self.shelf.dropped.contains_key(self.path) && is_demos(self.path);
        if is_own && is_demos(path) {
            return self.shelf.find_made(path);
        }
        self.shelf.find_dropped(path)?.cloned().map_or_else(|| self.shelf.find_made(path), Ok)
    }
}
