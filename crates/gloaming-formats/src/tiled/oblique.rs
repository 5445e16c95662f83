//! Oblique maps, whose rows and columns are skewed though their tiles are not. No grid of the scene
//! is like that, so each cell becomes a tile object.

use glam::{Affine2, Mat2, Vec2, vec2};
use gloaming_scene::Shape;

use super::{Content, Figure, Layer, Object, Outline, Tiles, fields};
use crate::{keys::Keys, limits, reader::Reader};

/// Takes the picture of the map without its skew to the picture with it.
pub fn shear(map: &Keys, cell_size: Vec2) -> Affine2 {
    let skew = fields::pair(map, ["skewx", "skewy"], 0.0);
    Affine2::from_mat2(Mat2::from_cols(
        vec2(1.0, -skew.y / cell_size.x),
        vec2(-skew.x / cell_size.y, 1.0),
    ))
}

/// Makes a layer of objects from one of tiles.
pub fn lay_out(layer: &mut Layer, shear: Affine2, tiles: &Tiles, reader: &Reader) -> Option<()> {
    let (cells, spot) = (layer.cells()?, layer.header.spot);
    reader.arrive(spot);
    reader.spend(limits::times(cells.count, limits::ITEM), "these skewed cells")?;
    let (grid, mut all) = (cells.layer.grid, Vec::from_iter(cells.layer.cells()));
    all.sort_unstable_by_key(|&(at, _)| grid.paint_key(at));
    let objects = all.into_iter().filter_map(|(at, cell)| {
        let (kind, tile) = (tiles.kind(cell.tile)?, &tiles.drawn[cell.tile as usize]);
        let (set, corner) = (tiles.set_of(kind), grid.corner(at));
        // This undoes what the tileset says of where its objects lie.
        let own = set.fit(kind.size, tile.size).1 - set.alignment.unwrap_or_default() * tile.size;
        let position = shear.transform_point2(corner) + tile.offset - own;
        let label = format!("the tile at column {}, row {}", at.x, at.y);
        let mut object =
            Object::plain(spot, label, position, Figure::Tile { cell, size: tile.size });
        object.cell = Some(Outline {
            shape: Shape::Box { size: grid.cell_size },
            placing: shear * Affine2::from_translation(corner + grid.cell_size / 2.0),
        });
        object.inherit_tile(tiles, reader).and(Some(object))
    });
    layer.content = Content::Objects(objects.collect());
    Some(())
}
