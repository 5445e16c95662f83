//! Stands tiles on the occluders that they cover, so that a house of small tiles has a front and
//! a roof.
//!
//! Collision shapes alone cannot say where a thing's foot is: a door is a notch in them, and a wood
//! is one rectangle. So rows are swept from south to north, and a tile takes the wall of the tile
//! that its art continues. Only one that continues none starts a wall of its own.

mod blocks;
mod joins;
mod look;
mod row;

use glam::{IVec2, Vec2};
use gloaming_scene::{Layout, Stand, Tile, TileLayer};

use self::{
    joins::Window,
    row::{Row, Rows},
};
use super::cover::{Footprints, Wall};
use crate::{limits, reader::Reader};

/// A layer whose tiles may stand.
pub struct Sheet<'a> {
    pub layer: &'a mut TileLayer,
    /// Where its grid's origin is in the picture.
    pub origin: Vec2,
    /// The first and last column and row that have a tile.
    pub used: (IVec2, IVec2),
    /// Whether all of its tiles stand, with or without an occluder.
    pub upright: bool,
}

pub fn drape(
    sheets: &mut [Sheet],
    ground: Option<&TileLayer>,
    tiles: &[Tile],
    footprints: &Footprints,
    reader: &Reader,
) -> Option<()> {
    if !matches!(sheets.first()?.layer.grid.layout, Layout::Orthogonal { .. }) {
        return sheets
            .iter_mut()
            .try_for_each(|sheet| blocks::stand(sheet, tiles, footprints, reader));
    }
    let mut rows = Rows::new(sheets, ground, tiles, footprints);
    let (mut below, mut ahead) = (Row::default(), None);
    for y in rows.span().rev() {
        if below.pieces.iter().all(|piece| piece.wall.is_none()) && !rows.may_start_walls(y) {
            (below, ahead) = (Row::default(), None);
            continue;
        }
        let (mut row, above) = (ahead.unwrap_or_else(|| rows.gather(y)), rows.gather(y - 1));
        Window { rows: &rows, y, below: &below, row: &mut row, above: &above }.settle();
        for piece in &row.pieces {
            let Some(Wall { foot, height, occluder }) = piece.wall else { continue };
            reader.spend(limits::STAND, "so many standing tiles")?;
            let (sheet, at) = rows.locate(piece, y);
            let foot = foot - sheet.origin.y - sheet.layer.grid.corner(at).y;
            sheet.layer.set_stand(at, Stand { foot: [foot; 3], height, occluder });
        }
        (below, ahead) = (row, Some(above));
    }
    Some(())
}
