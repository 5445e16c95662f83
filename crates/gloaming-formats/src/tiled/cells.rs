//! A tile layer's data, in any encoding, straight into the scene's chunks.

use std::io::Read;

use glam::{IVec2, UVec2, ivec2, uvec2};
use gloaming_scene::{Cell, Grid, Handle, TileLayer};

use super::Tiles;
use crate::{
    encoded,
    keys::Keys,
    limits::{self, CHUNK_SIDE},
    reader::Reader,
    tree::{Node, Value},
};

/// The most cells along a side of a map, and from the origin of an infinite one.
pub const MAX_SIDE: u32 = 32_768;
/// The most cells in all of a map's layers together: 1 GiB of them.
const MAX_CELLS: u64 = 1 << 28;

/// A layer's tiles, and how they are spread.
pub struct Cells {
    pub layer: TileLayer,
    pub count: usize,
    /// The first and last column and row that have a tile.
    pub used: Option<(IVec2, IVec2)>,
}

impl Cells {
    pub fn new(grid: Grid) -> Self {
        Self { layer: TileLayer::new(Handle::default(), grid), count: 0, used: None }
    }

    /// Fills an empty cell.
    #[inline]
    pub fn set(&mut self, at: IVec2, cell: Cell) {
        self.layer.set(at, cell);
        self.count += 1;
        let (first, last) = self.used.get_or_insert((at, at));
        (*first, *last) = (first.min(at), last.max(at));
    }
}

/// A global tile id's tile and orientation.
pub fn cell(gid: u32, hexagonal: bool) -> Option<Cell> {
    let bit = |index: u32| gid >> index & 1 == 1;
    Some(Cell {
        tile: (gid & 0x0fff_ffff).checked_sub(1)?,
        flip_x: bit(31),
        flip_y: bit(30),
        flip_diagonal: bit(29) && !hexagonal,
        sixths: u8::from(hexagonal) * (u8::from(bit(29)) + 2 * u8::from(bit(28))),
    })
}

/// A layer's cells, or one chunk of them.
struct Block<'a> {
    data: &'a Node,
    corner: IVec2,
    size: UVec2,
}

impl<'a> Block<'a> {
    /// Gives `None` where there is nothing to read.
    fn of(layer: &Keys, keys: &Keys<'a>, infinite: bool) -> Option<Self> {
        let is_blank =
            |data: &&Node| infinite && data.text().is_some_and(|it| it.trim().is_empty());
        let data = keys.node("data").filter(|data| !is_blank(data))?;
        let (width, height) = (keys.need("width"), keys.need("height"));
        let size = uvec2(width?, height?);
        let corner = ivec2(keys.get("x").unwrap_or(0), keys.get("y").unwrap_or(0));
        let ends = [corner.as_i64vec2(), corner.as_i64vec2() + size.as_i64vec2()];
        if ends.iter().any(|end| end.abs().max_element() > MAX_SIDE.into()) {
            let cause = format!("it reaches more than {MAX_SIDE} cells from the map's origin");
            layer.report_at(keys.spot, cause);
            return None;
        }
        Some(Self { data, corner, size })
    }

    /// Visits those of a layer, with their keys, until `visit` gives `None`.
    fn each(
        layer: &Keys,
        infinite: bool,
        mut visit: impl FnMut(&Keys, Block) -> Option<()>,
    ) -> Option<()> {
        let mut visit =
            |keys: &Keys| Block::of(layer, keys, infinite).map_or(Some(()), |it| visit(keys, it));
        match layer.has("chunks") {
            true => layer.tables("chunks", "chunk").try_for_each(|chunk| visit(&chunk)),
            false => visit(layer),
        }
    }
}

/// Makes room for the cells of a map or a group before any are unpacked, and adds them to `count`.
pub fn reserve(holder: &Keys, infinite: bool, count: &mut u64) -> Option<()> {
    holder.tables("layers", "layer").try_for_each(|layer| {
        Block::each(&layer, infinite, |keys, Block { corner, size, .. }| {
            *count += size.as_u64vec2().element_product();
            if *count > MAX_CELLS {
                let cause = format!("the map has more than {MAX_CELLS} cells in all");
                return keys.reader.stop(keys.spot, format!("{}: {cause}", layer.label));
            }
            reserve_block(keys.reader, corner, size)
        })?;
        reserve(&layer, infinite, count)
    })
}

/// Makes room for the chunks that a block of cells touches.
pub fn reserve_block(reader: &Reader, corner: IVec2, size: UVec2) -> Option<()> {
    let within = corner.rem_euclid(IVec2::splat(CHUNK_SIDE)).as_uvec2();
    let chunks = (within + size).map(|end| end.div_ceil(CHUNK_SIDE as u32)).element_product();
    reader.spend(limits::times(chunks as usize, limits::CHUNK), "these cells")
}

pub struct Decoder<'a> {
    pub tiles: &'a Tiles,
    pub grid: Grid,
    pub hexagonal: bool,
    pub infinite: bool,
}

impl Decoder<'_> {
    pub fn read(&self, layer: &Keys) -> Cells {
        let mut cells = Cells::new(self.grid);
        Block::each(layer, self.infinite, |keys, block| {
            let result = self.read_block(layer, block, &mut cells);
            result.map_err(|cause| layer.report_at(keys.spot, cause)).ok()
        });
        cells
    }

    fn read_block(&self, layer: &Keys, block: Block, cells: &mut Cells) -> Result<(), String> {
        let Block { data, corner, size } = block;
        let mut filler = Filler { decoder: self, cells, corner, size, at: UVec2::ZERO };
        let encoding: String = layer.get("encoding").unwrap_or_default();
        match (&data.value, encoding.as_str()) {
            (Value::Cells(gids), _) => gids.iter().try_for_each(|&gid| filler.push(gid))?,
            (Value::Loose(text), _) if text.trim().is_empty() => {}
            (Value::Loose(text), "csv") => filler.read_csv(text)?,
            (Value::Loose(text), "base64") => {
                filler
                    .read_base64(text, &layer.get::<String>("compression").unwrap_or_default())?;
            }
            _ => {
                return Err(format!("its data's encoding must be csv or base64, not {encoding:?}"));
            }
        }
        filler.finish()
    }
}

/// Fills a block of cells row by row.
struct Filler<'a> {
    decoder: &'a Decoder<'a>,
    cells: &'a mut Cells,
    corner: IVec2,
    size: UVec2,
    at: UVec2,
}

impl Filler<'_> {
    #[inline]
    fn push(&mut self, gid: u32) -> Result<(), String> {
        if self.at.cmpge(self.size).any() {
            return Err(format!(
                "its data has more than its {}×{} cells",
                self.size.x, self.size.y
            ));
        }
        if let Some(cell) = cell(gid, self.decoder.hexagonal) {
            let at = self.corner + self.at.as_ivec2();
            if !self.decoder.tiles.knows(cell.tile) {
                return Err(format!(
                    "tile {} at column {}, row {} is in no tileset",
                    cell.tile + 1,
                    at.x,
                    at.y
                ));
            }
            self.cells.set(at, cell);
        }
        self.at.x += 1;
        if self.at.x == self.size.x {
            self.at = uvec2(0, self.at.y + 1);
        }
        Ok(())
    }

    fn finish(self) -> Result<(), String> {
        let (found, UVec2 { x, y }) = (self.at.y * self.size.x + self.at.x, self.size);
        if found == x * y {
            Ok(())
        } else {
            Err(format!("its data is cut off: it has {found} of {x}×{y} cells"))
        }
    }

    fn read_csv(&mut self, text: &str) -> Result<(), String> {
        let mut rest = text.trim_ascii().trim_end_matches(',');
        // `split` searches with memchr, which is slow on fields of a digit or two.
        loop {
            let end = rest.bytes().position(|byte| byte == b',').unwrap_or(rest.len());
            let field = rest[..end].trim_ascii();
            self.push(
                field
                    .parse()
                    .map_err(|_| format!("\"{field:.20}\" in its data is not a tile's number"))?,
            )?;
            let Some(after) = rest.get(end + 1..) else { return Ok(()) };
            rest = after;
        }
    }

    fn read_base64(&mut self, text: &str, compression: &str) -> Result<(), String> {
        let damaged =
            |error: &dyn std::fmt::Display| format!("its data is damaged or cut off ({error})");
        let packed = encoded::base64(text).map_err(|error| damaged(&error))?;
        let packed = packed.as_slice();
        let mut bytes: Box<dyn Read> = match compression {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
            ),
            other => {
                return Err(format!("its compression must be zlib, gzip or zstd, not {other:?}"));
            }
        };
        // A little at a time, so that data which unpacks to too much is refused at once.
        let mut piece = Vec::new();
        while (&mut bytes).take(1 << 16).read_to_end(&mut piece).map_err(|error| damaged(&error))?
            > 0
        {
            piece.as_chunks().0.iter().try_for_each(|&gid| self.push(u32::from_le_bytes(gid)))?;
            piece.clear();
        }
        Ok(())
    }
}
