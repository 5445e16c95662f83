//! Objects, and the templates that they are made from.

use std::path::PathBuf;

use glam::{Affine2, Mat2, Vec2, vec2};
use gloaming_scene::{Cell, MAX_NUMBER, Shape, turn};
use rustc_hash::FxHashMap;

use super::{Tiles, cells, fields};
use crate::{
    keys::Keys,
    limits,
    reader::{Link, Reader, Spot},
    stage::Stage,
    tree::{Node, Table, Value},
};

/// Maps the numbers in an object's `x` and `y` to the picture.
pub type Space = Affine2;

/// The editor's pixels.
pub const FLAT_SPACE: Space = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::ZERO);

/// Along the two sides of a diamond from its top, where a cell's height stands for one cell.
pub fn isometric_space(cell: Vec2) -> Space {
    let across = cell.x / cell.y / 2.0;
    Affine2::from_cols(vec2(across, -0.5), vec2(-across, -0.5), Vec2::ZERO)
}

#[derive(Clone)]
pub struct Object {
    pub spot: Spot,
    pub label: String,
    pub name: String,
    pub class: String,
    pub properties: Table,
    pub visible: bool,
    pub opacity: f32,
    /// Where its origin is in the picture.
    pub position: Vec2,
    /// Degrees counter-clockwise about its origin.
    pub rotation: f32,
    pub figure: Figure,
    /// The cell that it fills, if it stands for a tile of a skewed layer.
    pub cell: Option<Outline>,
}

#[derive(Clone)]
pub enum Figure {
    Point,
    Text,
    Shape(Outline),
    /// A side that is not above 0 is that of its image.
    Tile {
        cell: Cell,
        size: Vec2,
    },
}

/// A shape, and where its points are in the picture.
#[derive(Clone)]
pub struct Outline {
    pub shape: Shape,
    pub placing: Affine2,
}

impl Object {
    /// One with no name, class or properties.
    pub fn plain(spot: Spot, label: String, position: Vec2, figure: Figure) -> Self {
        let (name, class, properties) = Default::default();
        Self {
            spot,
            label,
            name,
            class,
            properties,
            visible: true,
            opacity: 1.0,
            position,
            rotation: 0.0,
            figure,
            cell: None,
        }
    }

    pub fn read(keys: &Keys, space: Space, cell: Option<Cell>) -> Self {
        let position = space.transform_point2(fields::pair(keys, ["x", "y"], 0.0));
        let rotation = -keys.get("rotation").unwrap_or(0.0);
        let size = fields::pair(keys, ["width", "height"], 0.0);
        let right = turn(rotation);
        let axes = Mat2::from_cols(right, right.perp()) * space.matrix2;
        let outline = |shape, middle: Vec2| {
            Figure::Shape(Outline {
                shape,
                placing: Affine2::from_mat2_translation(axes, position + axes * middle),
            })
        };
        let points = |key| read_points(keys, key);
        let figure = match cell {
            Some(cell) => Figure::Tile { cell, size },
            None if keys.has("polygon") => {
                outline(Shape::Polygon { points: points("polygon"), holes: Vec::new() }, Vec2::ZERO)
            }
            None if keys.has("polyline") => {
                outline(Shape::Chain { points: points("polyline") }, Vec2::ZERO)
            }
            None if keys.has("text") => Figure::Text,
            None if size == Vec2::ZERO || keys.get("point") == Some(true) => Figure::Point,
            None if keys.get("ellipse") == Some(true) && size.x * size.y != 0.0 => {
                let stretched = axes * Mat2::from_diagonal(size / 2.0);
                let placing =
                    Affine2::from_mat2_translation(stretched, position + axes * size / 2.0);
                Figure::Shape(Outline { shape: Shape::Cylinder { radius: 1.0 }, placing })
            }
            None if keys.get("capsule") == Some(true) && size.x * size.y != 0.0 => outline(
                Shape::Polygon { points: capsule(size.abs()), holes: Vec::new() },
                size / 2.0,
            ),
            None => outline(Shape::Box { size: size.abs() }, size / 2.0),
        };
        Self {
            spot: keys.spot,
            label: keys.label.clone(),
            name: keys.get("name").unwrap_or_default(),
            class: fields::class(keys),
            properties: fields::properties(keys),
            visible: keys.get("visible").unwrap_or(true),
            opacity: keys.get("opacity").unwrap_or(1.0_f32).clamp(0.0, 1.0),
            position,
            rotation,
            figure,
            cell: None,
        }
    }

    /// The middle of a rectangle or an ellipse, and the origin of anything else.
    pub fn middle(&self) -> Vec2 {
        match &self.figure {
            Figure::Shape(outline) => outline.placing.translation,
            _ => self.position,
        }
    }

    /// Its properties.
    pub fn keys<'a>(&'a self, reader: &'a Reader<'a>) -> Keys<'a> {
        Keys::new(reader, self.spot, self.label.clone(), &self.properties)
    }
}

/// JSON has a list of tables, and XML has text such as `0,0 8,4`.
fn read_points(keys: &Keys, key: &'static str) -> Vec<Vec2> {
    let Some(text) = keys.node(key).and_then(Node::text) else {
        return keys.tables(key, "point").map(|it| fields::pair(&it, ["x", "y"], 0.0)).collect();
    };
    let number = |text: &str| text.parse().ok().filter(|it: &f32| it.abs() <= MAX_NUMBER);
    let point = |text: &str| {
        let point = text.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
        let rule = || format!("must have points of two finite numbers, not \"{text:.40}\"");
        point.ok_or_else(|| keys.fault(key, rule()))
    };
    text.split_whitespace().map(point).collect::<Result<_, _>>().unwrap_or_default()
}

/// The outline of a rectangle whose shorter sides are half circles, about its middle.
fn capsule(size: Vec2) -> Vec<Vec2> {
    const CORNERS: u8 = 32;
    let radius = size.min_element() / 2.0;
    let corner = |at: u8| {
        let way = turn((f32::from(at) + 0.5) * 360.0 / f32::from(CORNERS));
        way * radius + way.signum() * (size / 2.0 - radius)
    };
    (0..CORNERS).map(corner).collect()
}

/// Reads a map's objects. Each template is read once.
pub struct ObjectReader {
    pub space: Space,
    pub cell_size: Vec2,
    pub templates: FxHashMap<PathBuf, Option<Template>>,
}

pub struct Template {
    table: Table,
    class: String,
    properties: Table,
    cell: Option<Cell>,
}

impl ObjectReader {
    pub fn read(&mut self, own: &Keys, tiles: &mut Tiles, stage: &mut Stage) -> Option<Object> {
        let cell = own.get("gid").and_then(|gid| cells::cell(gid, false));
        let mut object = match own.link("template") {
            None => Object::read(own, self.space, cell),
            Some(link) => {
                let read = || read_template(&link, tiles, stage, self.cell_size);
                let template =
                    self.templates.entry(link.path.clone()).or_insert_with(read).as_ref()?;
                stage.reader.arrive(own.spot);
                let copied = [&template.table, &template.properties].map(|it| limits::of_table(it));
                stage.reader.spend(copied.iter().sum(), "this template")?;
                let merged = [&template.table, own.entries].concat();
                let mut object =
                    Object::read(&own.with(&merged), self.space, cell.or(template.cell));
                object.inherit(&template.class, &template.properties);
                object
            }
        };
        if let Figure::Tile { cell, .. } = object.figure {
            if !tiles.knows(cell.tile) {
                own.report(format!("its tile {} is in no tileset", cell.tile + 1));
            }
            tiles.kind(cell.tile)?;
        }
        object.inherit_tile(tiles, stage.reader).and(Some(object))
    }
}

impl Object {
    /// Takes the class and the properties of the tile that it shows, where it has none of its own.
    pub(super) fn inherit_tile(&mut self, tiles: &Tiles, reader: &Reader) -> Option<()> {
        if let Figure::Tile { cell, .. } = self.figure
            && let Some(tile) = tiles.markup(cell.tile)
        {
            reader.spend(limits::of_table(&tile.properties), "this tile's properties")?;
            self.inherit(&tile.class, &tile.properties);
        }
        Some(())
    }

    fn inherit(&mut self, class: &str, properties: &[(String, Node)]) {
        if self.class.is_empty() {
            self.class = class.into();
        }
        self.properties.splice(0..0, properties.iter().cloned());
    }
}

fn read_template(
    link: &Link,
    tiles: &mut Tiles,
    stage: &mut Stage,
    cell_size: Vec2,
) -> Option<Template> {
    let reader = stage.reader;
    let tree = fields::open(reader, link, "template")?;
    let file = Keys::of(reader, "template", &tree)?;
    let Some(Value::Table(table)) = file.node("object").map(|object| &object.value) else {
        file.fault("object", "is missing");
        return None;
    };
    let object = file.with(table);
    object.refuse(&["template"], "must not be in a template, which could then include itself");
    let mut cell = object.get("gid").and_then(|gid| cells::cell(gid, false));
    if let Some(cell) = &mut cell {
        let Some(tileset) = file.table("tileset") else {
            file.fault("tileset", "is missing");
            return None;
        };
        let id = (cell.tile + 1).saturating_sub(tileset.get("firstgid").unwrap_or(1));
        cell.tile = tiles.first_of(&tileset, stage, cell_size).saturating_add(id);
    }
    Some(Template {
        table: table.iter().filter(|entry| entry.0 != "properties").cloned().collect(),
        class: fields::class(&object),
        properties: fields::properties(&object),
        cell,
    })
}
