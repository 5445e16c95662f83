use glam::{IVec2, Vec2, ivec2, vec2};

use crate::{
    Bounds,
    invalid::{self, Checked},
};

/// How a tile layer's cells are laid out in the picture. Columns count rightwards and rows
/// downwards, as in map editors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The width and height of the box round one cell.
    pub cell_size: Vec2,
    /// How the cells fit together.
    pub layout: Layout,
}

/// How cells fit together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Rectangles. Cell (0, 0) has its top-left corner at the origin.
    Orthogonal {
        /// Paints each row from right to left.
        leftwards: bool,
        /// Paints the rows from the bottom up.
        upwards: bool,
    },
    /// Diamonds: columns run down to the right, and rows down to the left. Cell (0, 0) has its
    /// top corner at the origin.
    Isometric,
    /// Hexagons or diamonds, with every other row or column moved by half a cell. The box round an
    /// unmoved cell (0, 0) has its top-left corner at the origin.
    Staggered {
        /// Whether columns are moved down. Otherwise rows are moved right.
        columns: bool,
        /// Whether the odd ones are moved. Otherwise the even ones are.
        odd: bool,
        /// The length of a hexagon's straight side. 0 makes diamonds.
        side: f32,
    },
}

impl Grid {
    /// Rectangles, painted like the lines of a page.
    pub fn orthogonal(width: f32, height: f32) -> Self {
        Self {
            cell_size: vec2(width, height),
            layout: Layout::Orthogonal { leftwards: false, upwards: false },
        }
    }

    /// The bottom-left corner of the box round a cell, right of and up from the origin.
    #[inline]
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        let half = self.cell_size / 2.0;
        let top_left = match self.layout {
            Layout::Orthogonal { .. } => cell.as_vec2() * self.cell_size,
            Layout::Isometric => {
                let cell = cell.as_vec2();
                vec2(cell.x - cell.y - 1.0, cell.x + cell.y) * half
            }
            Layout::Staggered { columns, odd, .. } => {
                let (line, shift) = if columns { (cell.x, Vec2::Y) } else { (cell.y, Vec2::X) };
                let moved = f32::from((line & 1 == 1) == odd);
                cell.as_vec2() * self.pitch() + shift * half * moved
            }
        };
        vec2(top_left.x, -top_left.y - self.cell_size.y)
    }

    /// The first and last column and row of a block that holds every cell whose box touches `area`.
    pub fn cells_touching(&self, area: Bounds) -> (IVec2, IVec2) {
        let downwards = area.corners().map(|at| vec2(at.x, -at.y));
        let (cells, spill) = match self.layout {
            Layout::Orthogonal { .. } => (downwards.map(|at| at / self.cell_size), 0.0),
            Layout::Isometric => (
                downwards.map(|at| at / self.cell_size).map(|at| vec2(at.y + at.x, at.y - at.x)),
                1.0,
            ),
            Layout::Staggered { .. } => (downwards.map(|at| at / self.pitch()), 2.0),
        };
        let cells = Bounds::of(cells).grown(spill);
        (cells.min.floor().as_ivec2(), cells.max.floor().as_ivec2())
    }

    /// Cells are painted in the order of this key.
    #[inline]
    pub fn paint_key(&self, cell: IVec2) -> (i64, i64) {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        match self.layout {
            Layout::Orthogonal { leftwards, upwards } => {
                (if upwards { -y } else { y }, if leftwards { -x } else { x })
            }
            Layout::Isometric => (x + y, x),
            Layout::Staggered { columns: true, odd, .. } => {
                (2 * y + i64::from((x & 1 == 1) == odd), x)
            }
            Layout::Staggered { columns: false, .. } => (y, x),
        }
    }

    /// The corners of a block of cells, and their neighbours: together they reach as far as any.
    pub(crate) fn extremes(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
        let second = first.saturating_add(IVec2::ONE).min(last);
        [first.x, second.x, last.x]
            .into_iter()
            .flat_map(move |x| [first.y, second.y, last.y].map(|y| ivec2(x, y)))
    }

    /// The step between neighbouring columns, and between rows, of a staggered grid.
    fn pitch(&self) -> Vec2 {
        let Vec2 { x: width, y: height } = self.cell_size;
        match self.layout {
            Layout::Staggered { columns: true, side, .. } => vec2((width + side) / 2.0, height),
            Layout::Staggered { side, .. } => vec2(width, (height + side) / 2.0),
            _ => self.cell_size,
        }
    }

    pub(crate) fn validate(&self) -> Checked {
        invalid::each("cell_size", self.cell_size.to_array(), invalid::positive)?;
        match self.layout {
            Layout::Staggered { side, .. } => invalid::not_negative("side", side),
            _ => Ok(()),
        }
    }
}
