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

/// A list of tiles for each square. Neighbours share a block, since a list and an entry in a hash
/// table for each would miss the cache at every tile of a large level.
#[derive(Default)]
struct Squares {
    /// For each square, how long `all` was once its latest tile had been added.
    blocks: FxHashMap<IVec2, [u32; 64]>,
    /// Each with the same for the one before it in its square.
    all: Vec<(Placed, u32)>,
}

impl Squares {
    fn locate(square: IVec2) -> (IVec2, usize) {
        (square >> 3, ((square.y & 7) * 8 + (square.x & 7)) as usize)
    }

    fn get(&self, square: IVec2) -> impl Iterator<Item = &Placed> {
        let (block, index) = Self::locate(square);
        let entry = |end: u32| self.all.get(end.checked_sub(1)? as usize);
        let latest = self.blocks.get(&block).and_then(|ends| entry(ends[index]));
        std::iter::successors(latest, move |it| entry(it.1)).map(|it| &it.0)
    }

    fn add(&mut self, square: IVec2, placed: Placed) {
        let (block, index) = Self::locate(square);
        let end = &mut self.blocks.entry(block).or_insert([0; 64])[index];
        self.all.push((placed, *end));
        *end = self.all.len() as u32;
    }
}

pub struct Stack<'a> {
    reader: &'a Reader<'a>,
    grid: Grid,
    /// The side of every tile.
    side: f32,
    /// From the lowest, each with the opacity of its tiles.
    pub sheets: Vec<(Cells, f32)>,
    /// By the squares of a tile's size that they touch.
    placed: Squares,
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
        let near = squares().flat_map(|square| self.placed.get(square));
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
        squares().for_each(|square| self.placed.add(square, Placed { corner, at, sheet }));
        Ok(())
    }
}
