//! Solid cells, merged into blocks.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2, Mat2, Vec2, ivec2, vec2};
use gloaming_scene::{Bounds, Grid, Layout, Shape};

use crate::tiled::Outline;

/// A run of cells in a row: its first and last column, and which substance it is.
type Run = (i32, i32, usize);

/// Merges solid cells, row by row, into few rectangles. The scene welds those that touch.
#[derive(Default)]
pub struct Blocks {
    row: Vec<Run>,
    /// The row in which each run of the last row began.
    open: BTreeMap<Run, i32>,
}

fn merges(grid: Grid) -> bool {
    !matches!(grid.layout, Layout::Staggered { .. })
}

impl Blocks {
    pub fn fill(&mut self, x: i32, substance: usize, grid: Grid) {
        match self.row.last_mut() {
            Some(run) if run.1 + 1 == x && run.2 == substance && merges(grid) => run.1 = x,
            _ => self.row.push((x, x, substance)),
        }
    }

    /// Gives the first and last cell of each block that ended before row `y`.
    pub fn end_row(
        &mut self,
        y: i32,
        grid: Grid,
    ) -> impl Iterator<Item = (IVec2, IVec2, usize)> + use<> {
        let top = |run| (run, merges(grid).then(|| self.open.remove(&run)).flatten().unwrap_or(y));
        let open = self.row.drain(..).map(top).collect();
        let ended = std::mem::replace(&mut self.open, open).into_iter();
        ended.map(move |((left, right, substance), top)| {
            (ivec2(left, top), ivec2(right, y - 1), substance)
        })
    }
}

/// The outline of a block of cells, measured from the grid's origin.
pub fn block_outline(grid: Grid, first: IVec2, last: IVec2) -> Outline {
    let half = grid.cell_size / 2.0;
    let middle = grid.corner(first).midpoint(grid.corner(last)) + half;
    let size = (last - first + 1).as_vec2();
    let (shape, axes) = match grid.layout {
        Layout::Orthogonal { .. } => (Shape::Box { size }, Mat2::from_diagonal(grid.cell_size)),
        Layout::Isometric => {
            let corners = Bounds { min: -size / 2.0, max: size / 2.0 }.corners().into();
            (
                Shape::Polygon { points: corners, holes: Vec::new() },
                Mat2::from_cols(half * vec2(1.0, -1.0), -half),
            )
        }
        Layout::Staggered { columns, side, .. } => {
            let (half, axes) = match columns {
                true => (vec2(half.y, half.x), Mat2::from_cols(Vec2::Y, Vec2::X)),
                false => (half, Mat2::IDENTITY),
            };
            let right = [vec2(half.x, -side / 2.0), vec2(half.x, side / 2.0), vec2(0.0, half.y)];
            let mut points = [right, right.map(|point| -point)].concat();
            points.dedup();
            (Shape::Polygon { points, holes: Vec::new() }, axes)
        }
    };
    Outline { shape, placing: Affine2::from_mat2_translation(axes, middle) }
}
