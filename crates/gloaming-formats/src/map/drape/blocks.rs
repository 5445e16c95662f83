//! How tiles stand on a grid of diamonds or hexagons.

use gloaming_scene::{Bounds, Layout, Stand, Tile};
use rustc_hash::FxHashMap;

use super::Sheet;
use crate::{
    limits,
    map::{
        cover::Footprints,
        tiles::{self, Pixels},
    },
    reader::Reader,
};

/// Each tile is a thing of its own. One that covers an occluder and fills the width of its cell is
/// a block, with two faces and a top.
pub fn stand(
    sheet: &mut Sheet,
    tiles: &[Tile],
    footprints: &Footprints,
    reader: &Reader,
) -> Option<()> {
    let (grid, mut solid_parts) = (sheet.layer.grid, FxHashMap::default());
    let (first, last) = sheet.used;
    let corner_rise = match grid.layout {
        Layout::Staggered { columns: false, side, .. } => (grid.cell_size.y - side) / 2.0,
        _ => grid.cell_size.y / 2.0,
    };
    for y in first.y..=last.y {
        let ends = Bounds::of([first, last].map(|end| sheet.origin + grid.corner(end.with_y(y))));
        if !sheet.upright && !footprints.any_over(ends.grown(grid.cell_size.max_element())) {
            continue;
        }
        let row: Vec<_> = sheet.layer.cells_within(first.with_y(y), last.with_y(y)).collect();
        for (at, cell) in row {
            let (tile, corner) = (&tiles[cell.tile as usize], grid.corner(at));
            if tile.stand.is_some_and(|stand| stand.is_flat()) && !sheet.upright {
                continue;
            }
            let middle = sheet.origin + corner + grid.cell_size / 2.0;
            let wall =
                footprints.wall_under(Bounds::around(middle, grid.cell_size.min_element() / 4.0));
            if wall.is_none() && !sheet.upright {
                continue;
            }
            let pixels = Pixels::of(&tile.art, footprints.world.scene());
            let solid = *solid_parts.entry(cell.tile).or_insert_with(|| {
                pixels
                    .map(Pixels::solid_part)
                    .filter(|part| !part.is_empty())
                    .unwrap_or(tiles::UNIT)
            });
            let art = tiles::span_of(solid, tiles::placing(grid, at, cell, tile)).moved(-corner);
            let rise = art.max.y - grid.cell_size.y;
            let upright = Stand {
                occluder: wall.and_then(|wall| wall.occluder),
                ..Stand::upright(grid.cell_size.y / 2.0)
            };
            let stand = match wall {
                Some(wall) if art.size().x >= 0.9 * grid.cell_size.x => {
                    let side = corner_rise * tile.size.x / grid.cell_size.x;
                    Stand {
                        foot: [side, 0.0, side],
                        height: rise.clamp(0.0, wall.height),
                        ..upright
                    }
                }
                _ => upright,
            };
            if stand != sheet.layer.stand_at(at, tile) {
                reader.spend(limits::STAND, "so many standing tiles")?;
                sheet.layer.set_stand(at, stand);
            }
        }
    }
    Some(())
}
