//! Sorts tiles that pile up in a layer into sheets with one tile a cell, and keeps their order.

use glam::{IVec2, Vec2, ivec2};
use gloaming_scene::{Bounds, Cell, Grid};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    limits::{self, CHUNK_SIDE},
    reader::Reader,
    tiled::Cells,
};

const MAX_SHEETS: usize = 512;

/// A tile that has been placed.
#[derive(Clone, Copy)]
struct Placed {
    corner: Vec2,
    at: IVec2,
    sheet: usize,
}

pub struct Stack<'a> {
    reader: &'a Reader<'a>,
    grid: Grid,
    /// The side of every tile.
    side: f32,
    /// From the lowest, each with the opacity of its tiles.
    pub sheets: Vec<(Cells, f32)>,
    /// By the squares of a tile's size that they touch.
    placed: FxHashMap<IVec2, Vec<Placed>>,
    /// The chunks that each sheet has tiles in.
    chunks: FxHashSet<(usize, IVec2)>,
}

impl<'a> Stack<'a> {
    pub fn new(reader: &'a Reader<'a>, grid: Grid, side: f32) -> Self {
        let (sheets, placed, chunks) = Default::default();
        Self { reader, grid, side, sheets, placed, chunks }
    }

    /// Adds the tile of a cell, drawn from `corner`, over all that have been added.
    pub fn add(&mut self, at: IVec2, corner: Vec2, cell: Cell, opacity: f32) -> Result<(), String> {
        let area = Bounds { min: corner, max: corner + self.side }.grown(-0.25);
        let [first, last] = [area.min, area.max].map(|end| (end / self.side).floor().as_ivec2());
        let squares =
            || (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        let near = squares().filter_map(|square| self.placed.get(&square)).flatten();
        let beneath = near.filter(|it| (it.corner - corner).abs().max_element() < self.side);
        // A sheet is painted row by row, so it may hold both if this one comes later.
        let lowest =
            beneath.map(|it| it.sheet + usize::from((it.at.y, it.at.x) >= (at.y, at.x))).max();
        let has_room = |&index: &usize| {
            let (cells, own) = &self.sheets[index];
            *own == opacity && cells.layer.get(at).is_none()
        };
        let sheet =
            (lowest.unwrap_or(0)..self.sheets.len()).find(has_room).unwrap_or(self.sheets.len());
        if sheet == MAX_SHEETS {
            return Err(format!("its tiles pile up more than {MAX_SHEETS} deep"));
        } else if sheet == self.sheets.len() {
            self.sheets.push((Cells::new(self.grid), opacity));
        }
        if self.chunks.insert((sheet, at.div_euclid(IVec2::splat(CHUNK_SIDE)))) {
            self.reader.spend(limits::CHUNK, "these cells").ok_or("it is too large")?;
        }
        self.sheets[sheet].0.set(at, cell);
        squares().for_each(|square| {
            self.placed.entry(square).or_default().push(Placed { corner, at, sheet })
        });
        Ok(())
    }
}
