//! Layers, with their groups' settings worked in.

use glam::{BVec2, Vec2};
use gloaming_scene::{BlendMode, Color, Grid, Handle, Image};

use super::{
    Object, Tiles,
    cells::{Cells, Decoder},
    fields::{self, upwards},
    object::ObjectReader,
};
use crate::{
    keys::Keys,
    limits,
    reader::{Reader, Spot},
    stage::Stage,
    tree::Table,
    values::words,
};

pub struct Layer {
    pub header: Header,
    pub content: Content,
}

pub enum Content {
    Tiles(Box<Cells>),
    /// In the order in which they are painted.
    Objects(Vec<Object>),
    Image {
        image: Option<Handle<Image>>,
        repeat: BVec2,
    },
}

#[derive(Clone)]
pub struct Header {
    pub spot: Spot,
    /// Its groups' names from the outermost, then its own.
    pub names: Vec<String>,
    pub class: String,
    pub properties: Table,
    pub visible: bool,
    /// How far it is moved right and up.
    pub offset: Vec2,
    /// Its tint and opacity.
    pub color: Color,
    /// Its own alone: Tiled does not hand a group's down.
    pub blend: BlendMode,
    pub parallax: Vec2,
    pub part: Part,
}

/// An LDtk layer may have cells that block light, and other tiles that are seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    All,
    /// It is not drawn.
    Marks,
    /// It does not block light when its layer is asked to.
    Art,
}

impl Header {
    pub fn root(spot: Spot) -> Self {
        Self {
            spot,
            names: Vec::new(),
            class: String::new(),
            properties: Table::new(),
            visible: true,
            offset: Vec2::ZERO,
            color: Color::WHITE,
            blend: BlendMode::Normal,
            parallax: Vec2::ONE,
            part: Part::All,
        }
    }

    fn child(&self, keys: &Keys) -> Self {
        let opacity = keys.get("opacity").unwrap_or(1.0_f32).clamp(0.0, 1.0);
        let tint = fields::color(keys, "tintcolor").unwrap_or(Color::WHITE);
        Self {
            spot: keys.spot,
            names: self
                .names
                .iter()
                .cloned()
                .chain([keys.get("name").unwrap_or_default()])
                .collect(),
            class: keys.get("class").unwrap_or_else(|| self.class.clone()),
            properties: [self.properties.clone(), fields::properties(keys)].concat(),
            visible: self.visible && keys.get("visible").unwrap_or(true),
            offset: self.offset + upwards(fields::pair(keys, ["offsetx", "offsety"], 0.0)),
            color: self.color * tint * Color::WHITE.alpha(opacity),
            blend: keys.get("mode").unwrap_or_default(),
            parallax: self.parallax * fields::pair(keys, ["parallaxx", "parallaxy"], 1.0),
            part: Part::All,
        }
    }

    pub fn name(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }

    /// Whether this is its name, a group's that it is in, or its path as `Group/Layer`.
    pub fn answers_to(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name) || self.names.join("/") == name
    }

    /// Its properties.
    pub fn keys<'a>(&'a self, reader: &'a Reader<'a>) -> Keys<'a> {
        Keys::new(reader, self.spot, format!("layer {:?}", self.name()), &self.properties)
    }
}

#[derive(Clone)]
enum Kind {
    Tiles,
    Objects,
    Image,
    Group,
}

words!(Kind { "tilelayer" => Tiles, "objectgroup" => Objects, "imagelayer" => Image, "group" => Group });

pub struct LayerReader<'a> {
    pub tiles: &'a mut Tiles,
    pub objects: ObjectReader,
    pub grid: Grid,
    pub hexagonal: bool,
    pub infinite: bool,
    pub layers: Vec<Layer>,
}

impl LayerReader<'_> {
    /// Reads the layers of a map or a group.
    pub fn read(&mut self, holder: &Keys, parent: &Header, stage: &mut Stage) {
        for keys in holder.tables("layers", "layer") {
            let mut header = parent.child(&keys);
            let names = header.names.iter().chain([&header.class]).map(|it| it.len() as u64);
            let bytes = limits::ITEM + limits::of_table(&header.properties) + names.sum::<u64>();
            stage.reader.spend(bytes, "this layer");
            let content = match keys.need("type") {
                Some(Kind::Tiles) => {
                    let Self { grid, hexagonal, infinite, .. } = *self;
                    let decoder = Decoder { tiles: self.tiles, grid, hexagonal, infinite };
                    Content::Tiles(decoder.read(&keys).into())
                }
                Some(Kind::Objects) => Content::Objects(self.read_objects(&keys, stage)),
                Some(Kind::Image) => {
                    // Before there were offsets, an image layer had a place.
                    if header.offset == parent.offset {
                        header.offset += upwards(fields::pair(&keys, ["x", "y"], 0.0));
                    }
                    let repeat = ["repeatx", "repeaty"].map(|key| keys.get(key).unwrap_or(false));
                    Content::Image { image: fields::image(&keys, stage), repeat: repeat.into() }
                }
                Some(Kind::Group) => {
                    self.read(&keys, &header, stage);
                    continue;
                }
                None => continue,
            };
            self.layers.push(Layer { header, content });
        }
    }

    fn read_objects(&mut self, layer: &Keys, stage: &mut Stage) -> Vec<Object> {
        let read = |keys: Keys| self.objects.read(&keys, self.tiles, stage);
        let mut objects: Vec<_> = layer.tables("objects", "object").filter_map(read).collect();
        if layer.get::<String>("draworder").is_none_or(|order| order != "index") {
            objects.sort_by(|one, other| other.position.y.total_cmp(&one.position.y));
        }
        objects
    }
}
