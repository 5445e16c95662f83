//! Where a tile's pixels are drawn, and which of them are opaque.

use glam::{Affine2, IVec2, Mat2, Vec2, vec2};
use gloaming_scene::{Art, Bounds, Cell, Grid, Image, Region, Scene, Tile, TileLayer, turn};

/// The unit square, in which (0, 0) is an image's bottom-left corner.
pub const UNIT: Bounds = Bounds { min: Vec2::ZERO, max: Vec2::ONE };

/// Maps the unit square to itself as a cell's flips do.
pub fn flipping(cell: Cell) -> Affine2 {
    let sign = |flip| if flip { -1.0 } else { 1.0 };
    let diagonal =
        if cell.flip_diagonal { Mat2::from_cols(Vec2::NEG_Y, Vec2::NEG_X) } else { Mat2::IDENTITY };
    about(
        Vec2::splat(0.5),
        Mat2::from_diagonal(vec2(sign(cell.flip_x), sign(cell.flip_y))) * diagonal,
    )
}

fn about(center: Vec2, axes: Mat2) -> Affine2 {
    Affine2::from_mat2_translation(axes, center - axes * center)
}

/// Maps a tile's image, as the unit square, to the picture, measured from the grid's origin.
pub fn placing(grid: Grid, at: IVec2, cell: Cell, tile: &Tile) -> Affine2 {
    let size = if cell.flip_diagonal { vec2(tile.size.y, tile.size.x) } else { tile.size };
    let right = turn(-60.0 * f32::from(cell.sixths));
    Affine2::from_translation(grid.corner(at) + tile.offset)
        * about(size / 2.0, Mat2::from_cols(right, right.perp()))
        * Affine2::from_scale(size)
        * flipping(cell)
}

/// Where a part of the unit square goes.
pub fn span_of(part: Bounds, placing: Affine2) -> Bounds {
    Bounds::of(part.corners().map(|corner| placing.transform_point2(corner)))
}

/// Where the unit square goes.
pub fn span(placing: Affine2) -> Bounds {
    span_of(UNIT, placing)
}

/// How far any of the tiles may be drawn from its cell's bottom-left corner.
pub fn reach(tiles: &[Tile]) -> Bounds {
    let reach = |tile: &Tile| [tile.offset, tile.offset + tile.size.max_element()];
    Bounds::of(tiles.iter().flat_map(reach).chain([Vec2::ZERO]))
}

/// The tiles whose rectangles touch an area, which is measured from the grid's origin.
pub fn drawn_over<'a>(
    layer: &'a TileLayer,
    tiles: &'a [Tile],
    reach: Bounds,
    area: Bounds,
) -> impl Iterator<Item = (IVec2, &'a Tile, Affine2)> {
    let (first, last) = layer
        .grid
        .cells_touching(Bounds { min: area.min - reach.max, max: area.max - reach.min + 1.0 });
    layer.cells_within(first, last).filter_map(move |(at, cell)| {
        let tile = tiles.get(cell.tile as usize)?;
        let placing = placing(layer.grid, at, cell, tile);
        span(placing).touches(area).then_some((at, tile, placing))
    })
}

/// The pixels of a piece of art, without its animation.
#[derive(Clone, Copy)]
pub struct Pixels<'a> {
    image: &'a Image,
    region: Region,
}

impl<'a> Pixels<'a> {
    pub fn of(art: &Art, scene: &'a Scene) -> Option<Self> {
        let image = scene.get(art.image?)?;
        Some(Self { image, region: art.region.unwrap_or(image.whole()) })
    }

    /// The colour at a point of the unit square, if the art is more opaque than not there.
    pub fn color(self, unit: Vec2) -> Option<[u8; 3]> {
        let pixel = (vec2(unit.x, 1.0 - unit.y) * self.region.size.as_vec2()).as_uvec2();
        let at = self.region.corner + pixel.min(self.region.size - 1);
        let [color @ .., alpha] = self.image.pixel(at.x, at.y);
        (UNIT.contains(unit) && alpha >= 128).then_some(color)
    }

    pub fn is_solid(self, unit: Vec2) -> bool {
        self.color(unit).is_some()
    }

    /// The part of the unit square that holds all that is solid.
    pub fn solid_part(self) -> Bounds {
        let (size, pixel) = (self.region.size, 1.0 / self.region.size.as_vec2());
        let corners =
            (0..size.y).flat_map(|y| (0..size.x).map(move |x| vec2(x as f32, y as f32) * pixel));
        let solid = Bounds::of(corners.filter(|&corner| self.is_solid(corner + pixel / 2.0)));
        Bounds { max: solid.max + pixel, ..solid }
    }
}
