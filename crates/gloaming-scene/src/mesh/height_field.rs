use std::sync::Arc;

use glam::{FloatExt, UVec2, Vec2, uvec2, vec2};

use crate::invalid::{self, Invalid};

/// Heights on a grid over a rectangle about the origin. Clones share their heights.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightField {
    size: Vec2,
    cells: UVec2,
    heights: Arc<[f32]>,
}

impl HeightField {
    /// The most cells along one side.
    pub const MOST_CELLS: u32 = 1024;

    /// From rows of `columns` heights each, running from north to south as an image's do.
    pub fn new(size: Vec2, columns: usize, heights: Vec<f32>) -> Result<Self, Invalid> {
        let rows = heights.len() / columns.max(1);
        let is_grid = columns >= 2 && rows >= 2 && rows * columns == heights.len();
        invalid::require(is_grid, "heights", "needs two or more equal rows of two or more")?;
        let few = columns.max(rows) <= Self::MOST_CELLS as usize + 1;
        invalid::require(few, "heights", "may have at most 1025 rows and columns")?;
        invalid::each("size", size.to_array(), invalid::positive)?;
        invalid::finite("heights", heights.iter().copied())?;
        Ok(Self { size, cells: uvec2(columns as u32, rows as u32) - 1, heights: heights.into() })
    }

    /// Asks `height` for the place of each corner of `cells` columns and rows.
    pub fn from_fn(
        size: Vec2,
        cells: UVec2,
        height: impl FnMut(Vec2) -> f32,
    ) -> Result<Self, Invalid> {
        check_cells(cells)?;
        let heights = grid_uvs(cells).map(|uv| place(size, uv)).map(height).collect();
        Self::new(size, cells.x as usize + 1, heights)
    }

    /// Stretches a grid of `samples` columns and rows, such as an image's pixels, over `cells`.
    /// `height` is asked for a column and a row, and rows run from north to south.
    pub fn resampled(
        size: Vec2,
        cells: UVec2,
        samples: UVec2,
        height: impl Fn(UVec2) -> f32,
    ) -> Result<Self, Invalid> {
        check_cells(cells)?;
        let last = samples.saturating_sub(UVec2::ONE);
        let heights = grid_uvs(cells).map(|uv| {
            let at = uv * last.as_vec2();
            let corner = |x, y| height((at.as_uvec2() + uvec2(x, y)).min(last));
            let row = |y| corner(0, y).lerp(corner(1, y), at.x.fract());
            row(0).lerp(row(1), at.y.fract())
        });
        Self::new(size, cells.x as usize + 1, heights.collect())
    }

    /// Its width and depth.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How many columns and rows of cells it has.
    pub fn cells(&self) -> UVec2 {
        self.cells
    }

    /// The height at each corner of a cell, row by row from the north.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// The height of its mesh's triangles at a place, or none beyond its edge.
    pub fn height(&self, x: f32, y: f32) -> Option<f32> {
        let uv = vec2(x, -y) / self.size + 0.5;
        if !(uv - 0.5).abs().cmple(Vec2::splat(0.500_001)).all() {
            return None;
        }
        let at = uv * self.cells.as_vec2();
        let cell = at.as_uvec2().min(self.cells - 1);
        let along = at - cell.as_vec2();
        let corner = |x, y| self.heights[((cell.y + y) * (self.cells.x + 1) + cell.x + x) as usize];
        // Each cell is cut from its north-west corner to its south-east one.
        let third = if along.x > along.y { corner(1, 0) } else { corner(0, 1) };
        let (most, least) = (along.max_element(), along.min_element());
        Some(corner(0, 0) * (1.0 - most) + third * (most - least) + corner(1, 1) * least)
    }
}

pub(super) fn check_cells(cells: UVec2) -> invalid::Checked {
    let fits = cells.min_element() >= 1 && cells.max_element() <= HeightField::MOST_CELLS;
    invalid::require(fits, "cells", "must be from 1 to 1024")
}

/// The texture coordinates of a grid's corners, row by row.
pub(super) fn grid_uvs(cells: UVec2) -> impl Iterator<Item = Vec2> {
    let row = move |y| (0..=cells.x).map(move |x| uvec2(x, y).as_vec2() / cells.as_vec2());
    (0..=cells.y).flat_map(row)
}

/// Where a point of an image lies on a rectangle about the origin.
pub(super) fn place(size: Vec2, uv: Vec2) -> Vec2 {
    vec2(uv.x - 0.5, 0.5 - uv.y) * size
}
