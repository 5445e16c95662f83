//! `gloaming schema`.

use clap::ValueEnum;
use gloaming::formats::schema;

/// A description of the keys, for some other editor.
#[derive(Clone, Copy, ValueEnum)]
pub enum Schema {
    /// The JSON Schema of scene files
    Scene,
    /// The JSON Schema of .building.toml files
    Building,
    /// Custom types to import in Tiled
    Tiled,
    /// Every key's forms, default and help, as JSON
    Keys,
}

impl Schema {
    pub fn text(self) -> &'static str {
        match self {
            Self::Scene => schema::SCENE_SCHEMA,
            Self::Building => schema::BUILDING_SCHEMA,
            Self::Tiled => schema::TILED_TYPES,
            Self::Keys => schema::KEYS,
        }
    }
}
