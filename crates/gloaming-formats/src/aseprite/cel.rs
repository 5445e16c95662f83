//! What one layer shows in one frame: pixels, or a map of tiles.

use aseprite_loader::{
    binary::{
        chunks::{cel::CelContent, tileset::TilesetChunk},
        color_depth::ColorDepth,
        palette::Palette,
    },
    loader::decompress,
};
use glam::{UVec2, uvec2};

use super::DAMAGED;
use crate::{images, reader::Reader};

const CLEAR: [u8; 4] = [0; 4];

/// Turns a file's pixels into RGBA.
pub struct Unpacker<'a> {
    pub reader: &'a Reader<'a>,
    pub depth: ColorDepth,
    pub palette: Palette,
}

pub struct Tileset {
    size: UVec2,
    /// Each tile lies below the last.
    pixels: Vec<[u8; 4]>,
}

pub enum Cel<'a> {
    Pixels { size: UVec2, pixels: Vec<[u8; 4]> },
    Tiles { size: UVec2, cells: Vec<u8>, masks: Masks, tileset: &'a Tileset },
}

/// The bits of a cell that hold each thing.
pub struct Masks {
    tile: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

impl Unpacker<'_> {
    pub fn tileset(&self, chunk: &TilesetChunk) -> Result<Tileset, String> {
        let Some(tiles) = &chunk.tiles else {
            return Err(format!("its tileset {:?} is in another file: embed it", chunk.name));
        };
        let size = uvec2(chunk.width.into(), chunk.height.into()).max(UVec2::ONE);
        let count = u64::from(size.element_product()) * u64::from(chunk.number_of_tiles);
        Ok(Tileset { size, pixels: self.pixels(tiles.data, true, count)? })
    }

    pub fn cel<'a>(
        &self,
        content: &CelContent,
        tileset: Option<&'a Tileset>,
    ) -> Result<Cel<'a>, String> {
        match (content, tileset) {
            (CelContent::Image(image), None) => {
                let size = uvec2(image.width.into(), image.height.into());
                let count = size.element_product().into();
                Ok(Cel::Pixels { size, pixels: self.pixels(image.data, image.compressed, count)? })
            }
            (
                &CelContent::CompressedTilemap {
                    width,
                    height,
                    bits_per_tile: 32,
                    bitmask_tile_id: tile @ 1..,
                    bitmask_x_flip: one,
                    bitmask_y_flip: other,
                    bitmask_diagonal_flip: flip_diagonal,
                    data,
                },
                Some(tileset),
            ) => {
                // The loader mixes these two up. Aseprite gives x the higher bit.
                let (flip_x, flip_y) = (one.max(other), one.min(other));
                let size = uvec2(width.into(), height.into());
                let cells = self.bytes(data, true, size.element_product().into(), 4)?;
                Ok(Cel::Tiles {
                    size,
                    cells,
                    masks: Masks { tile, flip_x, flip_y, flip_diagonal },
                    tileset,
                })
            }
            _ => Err(DAMAGED.into()),
        }
    }

    fn pixels(&self, data: &[u8], is_packed: bool, count: u64) -> Result<Vec<[u8; 4]>, String> {
        let bytes = |each| self.bytes(data, is_packed, count, each);
        let entry = |&index: &u8| {
            let color = self.palette.colors[usize::from(index)];
            [color.red, color.green, color.blue, color.alpha]
        };
        Ok(match self.depth {
            ColorDepth::Rgba => bytes(4)?.as_chunks().0.to_vec(),
            ColorDepth::Grayscale => {
                bytes(2)?.as_chunks().0.iter().map(|&[grey, a]| [grey, grey, grey, a]).collect()
            }
            ColorDepth::Indexed => bytes(1)?.iter().map(entry).collect(),
            ColorDepth::Unknown(_) => return Err(DAMAGED.into()),
        })
    }

    fn bytes(
        &self,
        data: &[u8],
        is_packed: bool,
        count: u64,
        each: usize,
    ) -> Result<Vec<u8>, String> {
        // They are held both as they are stored and as RGBA.
        images::spend_pixels(self.reader, count.saturating_mul(2))?;
        let length = count as usize * each;
        if !is_packed {
            return Ok(data.get(..length).ok_or(DAMAGED)?.into());
        }
        let mut bytes = vec![0; length];
        decompress(data, &mut bytes).map_err(|_| DAMAGED)?;
        Ok(bytes)
    }
}

impl Cel<'_> {
    /// In pixels.
    pub fn size(&self) -> UVec2 {
        match self {
            Self::Pixels { size, .. } => *size,
            Self::Tiles { size, tileset, .. } => size * tileset.size,
        }
    }

    pub fn pixel(&self, at: UVec2) -> [u8; 4] {
        let index = |at: UVec2, size: UVec2| (at.y * size.x + at.x) as usize;
        let (size, cells, masks, tileset) = match self {
            Self::Pixels { size, pixels } => return pixels[index(at, *size)],
            Self::Tiles { size, cells, masks, tileset } => (*size, cells, masks, tileset),
        };
        let cell = u32::from_le_bytes(cells.as_chunks().0[index(at / tileset.size, size)]);
        let (has, within) = (|mask: u32| cell & mask != 0, at % tileset.size);
        let flips = [masks.flip_x, masks.flip_y].map(has);
        let within = UVec2::select(flips.into(), tileset.size - 1 - within, within);
        let within = if has(masks.flip_diagonal) { uvec2(within.y, within.x) } else { within };
        let tile = (cell & masks.tile) >> masks.tile.trailing_zeros();
        let mut tiles = tileset.pixels.chunks_exact(tileset.size.element_product() as usize);
        let tile = tiles.nth(tile as usize).filter(|_| within.cmplt(tileset.size).all());
        tile.map_or(CLEAR, |tile| tile[index(within, tileset.size)])
    }
}
