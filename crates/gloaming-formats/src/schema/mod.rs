//! A description of every key of scene files and buildings, for editors.
//!
//! It is recorded from the readers themselves by [`survey`], and shipped with the manual's help.
//!
//! ```
//! use gloaming_formats::schema::{self, Form};
//!
//! let range = schema::scene().at(&["sprite", "light"]).and_then(|light| light.key("range"));
//! assert_eq!(range.unwrap().forms, [Form::Number]);
//! assert_eq!(range.unwrap().default.as_deref(), Some("200"));
//! ```

mod found;
mod probe;
mod survey;
mod trial;

use std::sync::LazyLock;

use serde_derive::{Deserialize, Serialize};

pub use self::survey::survey;
pub(crate) use self::trial::{Ask, How};

/// [`scene`] as JSON.
pub const KEYS: &str = include_str!("../../schema/keys.json");
/// The JSON Schema of scene files.
pub const SCENE_SCHEMA: &str = include_str!("../../schema/scene.schema.json");
/// The JSON Schema of `.building.toml` files.
pub const BUILDING_SCHEMA: &str = include_str!("../../schema/building.schema.json");
/// Classes and enums to import in Tiled's Custom Types Editor.
pub const TILED_TYPES: &str = include_str!("../../schema/tiled-types.json");

/// The keys of a scene file.
pub fn scene() -> &'static Table {
    static SCENE: LazyLock<Table> =
        LazyLock::new(|| serde_json::from_str(KEYS).expect("keys.json was written from a `Table`"));
    &SCENE
}

/// The keys of a `.building.toml` file.
pub fn building() -> &'static Table {
    static BUILDING: LazyLock<Table> = LazyLock::new(|| scene().building_file());
    &BUILDING
}

/// The keys that a table may hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Those that say what and where it is come first, and the tables within it last.
    pub keys: Vec<Key>,
}

impl Table {
    /// The key with this name.
    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// The table that a path of keys leads to, such as `["sprite", "light"]`.
    pub fn at(&self, path: &[&str]) -> Option<&Table> {
        path.iter().try_fold(self, |table, name| table.key(name)?.table())
    }

    /// From the keys of a scene file, those of a building's own file.
    pub fn building_file(&self) -> Table {
        let placed = self.at(&["building"]).into_iter().flat_map(|building| &building.keys);
        let own = placed.filter(|key| key.name != "file").chain(self.key("version"));
        Table { keys: own.cloned().collect() }
    }
}

/// One key of a [`Table`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Key {
    /// As it is written.
    pub name: String,
    /// A line about it.
    pub help: String,
    /// What leaving it out stands for, as TOML, if that is one fixed value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<String>,
    /// Whether it must be there wherever it [applies](Self::applies).
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub needed: bool,
    /// No number below this is valid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// No number above this is valid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// What it depends on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<When>,
    /// The ways to write its value, the plainest first.
    pub forms: Vec<Form>,
}

impl Key {
    /// The keys of its table, or of each of its tables.
    pub fn table(&self) -> Option<&Table> {
        self.forms.iter().find_map(|form| match form {
            Form::Table(table) | Form::Tables(table) => Some(table),
            _ => None,
        })
    }

    /// Whether it has a meaning beside its table's other keys. `value_of` gives the word that one
    /// of those is set to, or any text if it is set to something else.
    pub fn applies(&self, value_of: impl FnOnce(&str) -> Option<String>) -> bool {
        self.when.as_ref().is_none_or(|when| match value_of(&when.key) {
            Some(word) => when.words.is_empty() || when.words.contains(&word),
            None => when.or_absent,
        })
    }

    /// A value to start from, as TOML: its default, if it has one.
    pub fn sample(&self) -> String {
        let plainest = || self.forms.first().unwrap_or(&Form::Any).sample();
        self.default.clone().unwrap_or_else(plainest)
    }
}

/// The other key of its table that a [`Key`] depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct When {
    /// That key's name.
    pub key: String,
    /// The words that it may be set to. With none, it must just be there.
    pub words: Vec<String>,
    /// Whether it may be left out too.
    pub or_absent: bool,
}

/// A way to write a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Whole,
    /// Any number.
    Number,
    /// Text in quotes.
    Text,
    /// `"#rrggbb"` or `"#rrggbbaa"`.
    Color,
    /// The path of an image.
    Image,
    /// The path of another kind of file.
    File,
    /// One of these words.
    Choice(Vec<String>),
    /// Just this many numbers, such as a position.
    Numbers(usize),
    /// Just this many whole numbers, such as a region.
    Wholes(usize),
    /// A list of values.
    List(Box<Form>),
    /// A table, as `[name]` makes.
    Table(Table),
    /// A list of tables, as `[[name]]` makes.
    Tables(Table),
    /// Something else.
    Any,
}

impl Form {
    /// A value of this form, as TOML.
    pub fn sample(&self) -> String {
        match self {
            Self::Bool => "true".into(),
            Self::Whole | Self::Number => "1".into(),
            Self::Text | Self::Image | Self::File | Self::Any => "\"\"".into(),
            Self::Color => "\"#ffffff\"".into(),
            Self::Choice(words) => format!("{:?}", words.first().map_or("", String::as_str)),
            Self::Wholes(4) => "[0, 0, 16, 16]".into(),
            Self::Numbers(count) | Self::Wholes(count) => format!("{:?}", vec![16; *count]),
            Self::List(item) if matches!(**item, Self::Numbers(_)) => {
                "[[0, 0], [32, 0], [0, 32]]".into()
            }
            Self::List(item) if matches!(**item, Self::Text | Self::Any) => "[]".into(),
            Self::List(item) => format!("[{}]", item.sample()),
            Self::Table(_) => "{}".into(),
            Self::Tables(_) => "[{}]".into(),
        }
    }
}
