//! Tiled's maps, in XML or JSON, read into the model that LDtk's levels share.
//! Everything in it is measured in the picture:
//! right of and up from the editor's pixel (0, 0).

mod cells;
mod fields;
pub mod json;
mod layer;
mod object;
mod oblique;
mod old_json;
mod tiles;
mod xml;

use glam::{Affine2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use gloaming_scene::{Bounds, Color, Grid, Layout};

pub use self::{
    cells::{Cells, MAX_SIDE, reserve_block},
    fields::upwards,
    layer::{Content, Header, Layer, Part},
    object::{Figure, Object, Outline},
    tiles::{Markup, Tiles},
};
use self::{layer::LayerReader, object::ObjectReader};
use crate::{
    keys::Keys,
    reader::{Link, Reader, Spot},
    stage::Stage,
    tree::Table,
    values::words,
};

/// The editor keeps an infinite map in square chunks of this many cells.
const EDITOR_CHUNK: i32 = 16;

pub struct Map {
    pub spot: Spot,
    pub orientation: Orientation,
    pub grid: Grid,
    /// Where the grid's origin is.
    pub origin: Vec2,
    /// What an export as an image would show.
    pub frame: Bounds,
    /// How many cells it has, or for an infinite map, the block round its tiles.
    pub area: usize,
    pub background: Option<Color>,
    pub parallax_origin: Vec2,
    pub properties: Table,
    pub tiles: Tiles,
    /// From the lowest to the topmost, without groups.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

words!(Orientation {
    "orthogonal" => Orthogonal, "isometric" => Isometric, "staggered" => Staggered, "hexagonal" => Hexagonal,
    "oblique" => Oblique,
});

impl Map {
    /// Reads a map and the files that it names. Only their images go into the scene.
    pub fn read(stage: &mut Stage, link: &Link, bytes: Vec<u8>) -> Option<Self> {
        let reader = stage.reader;
        let tree = fields::parse(reader, link, bytes, "map")?;
        let keys = Keys::of(reader, "map", &tree)?;
        let (orientation, size, cell_size) =
            (keys.need("orientation"), map_size(&keys), tile_size(&keys));
        let (orientation, size) = (orientation?, size?);
        let grid = read_grid(&keys, orientation, cell_size?);
        let shear = match orientation {
            Orientation::Oblique => oblique::shear(&keys, grid.cell_size),
            _ => Affine2::IDENTITY,
        };
        let (origin, space) = match orientation {
            Orientation::Isometric => (
                vec2(size.y as f32 * grid.cell_size.x / 2.0, 0.0),
                object::isometric_space(grid.cell_size),
            ),
            Orientation::Oblique => (Vec2::ZERO, shear * object::FLAT_SPACE),
            _ => (Vec2::ZERO, object::FLAT_SPACE),
        };
        let infinite = keys.get("infinite") == Some(true);
        cells::reserve(&keys, infinite, &mut 0)?;
        let (mut tiles, mut sets) =
            (Tiles::default(), Vec::from_iter(keys.tables("tilesets", "tileset")));
        sets.sort_by_cached_key(|entry| entry.get::<u32>("firstgid"));
        sets.iter().for_each(|entry| tiles.read(entry, stage, grid.cell_size));
        let space = Affine2::from_translation(origin) * space;
        let mut layers = LayerReader {
            tiles: &mut tiles,
            objects: ObjectReader {
                space,
                cell_size: grid.cell_size,
                templates: Default::default(),
            },
            grid,
            hexagonal: orientation == Orientation::Hexagonal,
            infinite,
            layers: Vec::new(),
        };
        layers.read(&keys, &Header::root(keys.spot), stage);
        stage.decode_backlog();
        let mut layers = layers.layers;

        let (mut first, mut last) = (IVec2::ZERO, size.as_ivec2().max(IVec2::ONE) - 1);
        let mut area = last + 1;
        if infinite {
            let used = layers.iter().filter_map(|layer| layer.cells()?.used);
            if let Some(used) = used.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1))) {
                (first, last) = (used.0 & !(EDITOR_CHUNK - 1), used.1 | (EDITOR_CHUNK - 1));
                area = used.1 - used.0 + 1;
            }
        }
        let offsets =
            Bounds::of(layers.iter().map(|layer| layer.header.offset).chain([Vec2::ZERO]));
        let mut block = block_bounds(grid, first, last).moved(origin);
        if shear != Affine2::IDENTITY {
            block = Bounds::of(block.corners().map(|corner| shear.transform_point2(corner)));
            layers.iter_mut().for_each(|layer| _ = oblique::lay_out(layer, shear, &tiles, reader));
        }
        // The editor rounds the tips of the last hexagons down.
        if let (Orientation::Hexagonal, Layout::Staggered { columns, .. }) =
            (orientation, grid.layout)
        {
            let odd = (keys.get("hexsidelength").unwrap_or(0_u32) % 2) as f32;
            if columns { block.max.x -= odd } else { block.min.y += odd }
        }
        Some(Self {
            spot: keys.spot.on_line(0),
            orientation,
            grid,
            origin,
            frame: Bounds {
                min: block.min + offsets.min.floor(),
                max: block.max + offsets.max.ceil(),
            },
            area: (area.x as usize).saturating_mul(area.y as usize),
            background: fields::color(&keys, "backgroundcolor"),
            parallax_origin: upwards(fields::pair(
                &keys,
                ["parallaxoriginx", "parallaxoriginy"],
                0.0,
            )),
            properties: fields::properties(&keys),
            tiles,
            layers,
        })
    }

    /// Whether its tiles are rectangles, rather than diamonds or hexagons.
    pub fn has_rectangles(&self) -> bool {
        matches!(self.grid.layout, Layout::Orthogonal { .. })
    }

    /// Its properties.
    pub fn keys<'a>(&'a self, reader: &'a Reader<'a>) -> Keys<'a> {
        Keys::new(reader, self.spot, "map".into(), &self.properties)
    }
}

impl Layer {
    pub fn cells(&self) -> Option<&Cells> {
        match &self.content {
            Content::Tiles(cells) => Some(cells),
            _ => None,
        }
    }

    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }
}

/// The part of the picture that a block of cells spans.
fn block_bounds(grid: Grid, first: IVec2, last: IVec2) -> Bounds {
    // In a staggered grid it may be the second row or column that reaches furthest.
    let second = (first + 1).min(last);
    let rows = |x| [first.y, second.y, last.y].map(|y| grid.corner(ivec2(x, y)));
    let corners = Bounds::of([first.x, second.x, last.x].into_iter().flat_map(rows));
    Bounds { max: corners.max + grid.cell_size, ..corners }
}

fn sides(keys: &Keys, names: [&'static str; 2], least: u32) -> Option<UVec2> {
    let [x, y] = names.map(|key| {
        let side = keys.need(key)?;
        let fits = (least..=MAX_SIDE).contains(&side);
        if !fits {
            keys.fault(key, format!("must be from {least} to {MAX_SIDE}"));
        }
        fits.then_some(side)
    });
    Some(uvec2(x?, y?))
}

fn map_size(keys: &Keys) -> Option<UVec2> {
    sides(keys, ["width", "height"], 0)
}

fn tile_size(keys: &Keys) -> Option<UVec2> {
    sides(keys, ["tilewidth", "tileheight"], 1)
}

fn read_grid(keys: &Keys, orientation: Orientation, cell_size: UVec2) -> Grid {
    let word = |key| keys.get::<String>(key).unwrap_or_default();
    let layout = match orientation {
        Orientation::Orthogonal | Orientation::Oblique => {
            let order = word("renderorder");
            Layout::Orthogonal {
                leftwards: order.starts_with("left"),
                upwards: order.ends_with("up"),
            }
        }
        Orientation::Isometric => Layout::Isometric,
        Orientation::Staggered | Orientation::Hexagonal => {
            // The editor keeps every step of these grids to whole pixels.
            let (cell_size, columns) =
                ((cell_size & !1).max(UVec2::splat(2)), word("staggeraxis") == "x");
            let side = keys.get("hexsidelength").filter(|_| orientation == Orientation::Hexagonal);
            let side = (side.unwrap_or(0_u32) & !1) as f32;
            let layout = Layout::Staggered { columns, odd: word("staggerindex") != "even", side };
            return Grid { cell_size: cell_size.as_vec2(), layout };
        }
    };
    Grid { cell_size: cell_size.as_vec2(), layout }
}
