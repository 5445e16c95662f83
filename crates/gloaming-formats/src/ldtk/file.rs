//! The parts of LDtk's JSON that are read.

use gloaming_scene::Region;
use serde::de::DeserializeOwned;
use serde_derive::Deserialize;

use crate::{limits::Marks, reader::Syntax, tiled::json};

pub fn syntax<T: DeserializeOwned>() -> Syntax<T> {
    Syntax {
        parse: |text, file| serde_json::from_str(text).map_err(|it| json::faults(text, file, &it)),
        marks: Marks(&[(b'{', 128), (b',', 32)]),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub struct Project {
    pub defs: Definitions,
    /// Only the editor needs it, so other tools leave it out.
    pub default_grid_size: Option<u16>,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerKind>,
    pub tilesets: Vec<Tileset>,
    pub entities: Vec<EntityKind>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerKind {
    pub uid: i64,
    pub doc: Option<String>,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<Group>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GridValue {
    pub value: u32,
    pub identifier: Option<String>,
    pub color: String,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct Group {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: String,
    /// The editor's own icons have none.
    pub rel_path: Option<String>,
    pub tile_grid_size: u16,
    #[serde(default)]
    pub enum_tags: Vec<Tag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityKind {
    pub uid: i64,
    pub render_mode: String,
    pub tile_render_mode: String,
    pub tile_opacity: Option<f32>,
    /// Top, right, bottom and left.
    pub nine_slice_borders: Vec<u32>,
    pub field_defs: Vec<FieldKind>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FieldKind {
    pub identifier: String,
    pub editor_display_mode: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk level")]
pub struct Level {
    pub identifier: String,
    pub iid: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub bg_color: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    pub bg_pivot_x: Option<f32>,
    pub bg_pivot_y: Option<f32>,
    #[serde(rename = "__bgPos")]
    pub bg_placing: Option<Placing>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the topmost down.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Placing {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    pub src: [u32; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "t", default)]
    pub id: u32,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: [f32; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<Cutting>,
    pub def_uid: i64,
    pub px: [i32; 2],
    pub width: u32,
    pub height: u32,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

/// A rectangle of a tileset.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Cutting {
    pub tileset_uid: i64,
    x: u32,
    y: u32,
    w: u32,
    h: u32,
    /// All four, before version 1.0.
    src_rect: Option<[u32; 4]>,
}

impl Cutting {
    pub fn region(self) -> Region {
        let [x, y, w, h] = self.src_rect.unwrap_or([self.x, self.y, self.w, self.h]);
        Region::new(x, y, w, h)
    }
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", default)]
    pub value: serde_json::Value,
}
