//! Loads a made-up scene file, and records what is asked of one of its tables.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use gloaming_scene::{Image, Scene};

use super::Form;
use crate::{
    Options, encode_png,
    reader::{Reader, Spot},
    scene_file,
    stage::Stage,
    tree::Node,
};

const SCENE: &str = "scene.toml";
pub const IMAGE: &str = "a.png";
/// One of each kind of file that a table may need before its other keys are read.
pub const FILES: [(&str, &str); 3] = [
    (
        "a.tmj",
        r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}"#,
    ),
    ("a.gltf", r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}"#),
    ("a.toml", "image = 'a.png'"),
];

/// Whether a value is of some type, or else the rule that it breaks.
pub type Parse = fn(&Node) -> Result<(), String>;

/// Something that a reader did with a key.
pub(crate) struct Ask {
    /// Where its table is.
    pub table: Spot,
    /// Whether that table has no keys.
    pub is_blank: bool,
    pub key: &'static str,
    pub how: How,
}

pub(crate) enum How {
    /// Looked whether it is there.
    Has,
    /// Let it pass unread.
    Skip,
    /// Looked at its value as it stands.
    Node,
    Parse(Parse),
    Form(Form),
    Need,
    /// Would have left a field at this value.
    Default(String),
}

impl How {
    pub fn is_reading(&self) -> bool {
        !matches!(self, Self::Has | Self::Skip)
    }
}

/// Keys, and their values as TOML.
pub type Values = Vec<(&'static str, String)>;

/// A scene file's text up to the header of the table that is tried.
#[derive(Clone, Default)]
pub struct Lead {
    text: String,
    pub path: Vec<&'static str>,
}

impl Lead {
    /// Leads on into a table, or one of a list, within this one.
    pub fn enter(&self, values: &Values, key: &'static str, is_list: bool) -> Self {
        let path = [&self.path[..], &[key]].concat();
        let (open, close) = if is_list { ("[[", "]]") } else { ("[", "]") };
        Self { text: format!("{}{open}{}{close}\n", self.with(values), path.join(".")), path }
    }

    fn with(&self, values: &Values) -> String {
        values
            .iter()
            .fold(self.text.clone(), |text, (key, value)| format!("{text}{key} = {value}\n"))
    }
}

pub struct Outcome {
    pub asks: Vec<(&'static str, How)>,
    /// Whether the first value was read as a table.
    pub is_table: bool,
    /// What was wrong with the first value.
    pub faults: Vec<String>,
    /// Whether nothing was wrong with the table.
    pub is_sound: bool,
}

impl Outcome {
    pub fn reads(&self, key: &str) -> bool {
        self.asks.iter().any(|ask| ask.0 == key && ask.1.is_reading())
    }
}

pub struct Trials {
    files: HashMap<PathBuf, Vec<u8>>,
}

impl Trials {
    pub fn new() -> Self {
        let image = (IMAGE.into(), encode_png(&Image::from_fn(16, 16, |_, _| [255; 4])));
        let files = FILES.map(|(name, text)| (name.into(), text.into()));
        Self { files: files.into_iter().chain([image]).collect() }
    }

    pub fn run(&mut self, lead: &Lead, values: &Values) -> Outcome {
        self.files.insert(SCENE.into(), lead.with(values).into());
        let (mut reader, mut scene) = (Reader::new(&self.files), Scene::new());
        reader.asks = Some(Default::default());
        let (path, header) = (Path::new(SCENE), lead.text.lines().count());
        scene_file::read(&mut Stage::new(&reader, &mut scene), path, &Options::default());

        let [table, first] = [header, header + 1].map(|line| reader.whole(path).on_line(line));
        let asks = reader.asks.take().unwrap_or_default().into_inner();
        let is_table = asks.iter().any(|ask| ask.table == first);
        // A table that is left out is read as a blank one in its holder's place.
        let is_blank = values.is_empty() && header > 0;
        let own = asks.into_iter().filter(|ask| ask.table == table && ask.is_blank == is_blank);
        let mut problems = reader.finish(Some(())).err().map_or(Vec::new(), |all| all.list);
        problems.retain(|it| it.file == path && it.line >= Some(table.line));
        let is_sound = problems.is_empty();
        let faults = problems.into_iter().filter(|it| it.line == Some(first.line));
        Outcome {
            asks: own.map(|ask| (ask.key, ask.how)).collect(),
            is_table,
            is_sound,
            faults: faults.map(|problem| problem.message).collect(),
        }
    }
}
