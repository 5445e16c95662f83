//! One row of cells through all of a map's layers, with the occluders that its tiles cover.

use std::{ops::RangeInclusive, rc::Rc};

use glam::{IVec2, Vec2, ivec2, vec2};
use gloaming_scene::{Bounds, Cell, Tile, TileLayer};
use rustc_hash::FxHashMap;

use super::{Sheet, look::Look};
use crate::map::cover::{Footprints, Wall};

/// A tile in a row.
pub struct Piece {
    pub x: i32,
    pub sheet: usize,
    pub tile: u32,
    pub look: Rc<Look>,
    /// A tile that is taller than the grid is a whole thing, and continues no other.
    pub is_tall: bool,
    /// Whether it is largely a picture of the ground beneath it.
    pub is_ground: bool,
    /// The wall that it starts if it continues none.
    pub own: Option<Wall>,
    pub wall: Option<Wall>,
    /// Whether its wall rose past the end of the occluder to reach it.
    pub overhangs: bool,
}

impl Piece {
    pub fn covers_occluder(&self) -> bool {
        self.own.is_some_and(|own| own.occluder.is_some())
    }
}

/// By column, then from the lowest layer up.
#[derive(Default)]
pub struct Row {
    pub pieces: Vec<Piece>,
}

impl Row {
    /// The small tiles in one column, from the topmost down.
    pub fn column(&self, x: i32) -> impl Iterator<Item = &Piece> {
        let end = self.pieces.partition_point(|piece| piece.x <= x);
        self.pieces[..end]
            .iter()
            .rev()
            .take_while(move |piece| piece.x == x)
            .filter(|piece| !piece.is_tall)
    }

    /// Those of them that have a wall.
    pub fn standing(&self, x: i32) -> impl Iterator<Item = &Piece> {
        self.column(x).filter(|piece| piece.wall.is_some())
    }
}

/// The layers on one grid: the first one's, to which the others' offsets are rounded.
pub struct Rows<'a, 'b> {
    sheets: &'a mut [Sheet<'b>],
    shifts: Vec<IVec2>,
    ground: Option<&'a TileLayer>,
    tiles: &'a [Tile],
    footprints: &'a Footprints<'a>,
    origin: Vec2,
    cell_size: Vec2,
    looks: FxHashMap<Cell, Rc<Look>>,
    like_ground: FxHashMap<(Cell, Cell), bool>,
    /// Whether some tiles need no occluder to stand.
    stands_unaided: bool,
}

impl<'a, 'b> Rows<'a, 'b> {
    pub fn new(
        sheets: &'a mut [Sheet<'b>],
        ground: Option<&'a TileLayer>,
        tiles: &'a [Tile],
        footprints: &'a Footprints,
    ) -> Self {
        let (origin, cell_size) = (sheets[0].origin, sheets[0].layer.grid.cell_size);
        let shift = |sheet: &Sheet| {
            let cells = (sheet.origin - origin) / cell_size * vec2(1.0, -1.0);
            cells.round().map(|count| count.clamp(-65_536.0, 65_536.0)).as_ivec2()
        };
        let stands_unaided = sheets.iter().any(|sheet| sheet.upright)
            || tiles.iter().any(|tile| tile.stand.is_some_and(|stand| !stand.is_flat()));
        let (shifts, looks, like_ground) =
            (sheets.iter().map(shift).collect(), FxHashMap::default(), FxHashMap::default());
        Self {
            sheets,
            shifts,
            ground,
            tiles,
            footprints,
            origin,
            cell_size,
            looks,
            like_ground,
            stands_unaided,
        }
    }

    /// The rows that have tiles.
    pub fn span(&self) -> RangeInclusive<i32> {
        let sheets = || self.sheets.iter().zip(&self.shifts);
        let ends = || {
            sheets().flat_map(|(sheet, shift)| [sheet.used.0.y + shift.y, sheet.used.1.y + shift.y])
        };
        ends().min().unwrap_or(0)..=ends().max().unwrap_or(0)
    }

    /// A piece's layer, and its cell there.
    pub fn locate(&mut self, piece: &Piece, y: i32) -> (&mut Sheet<'b>, IVec2) {
        (&mut self.sheets[piece.sheet], ivec2(piece.x, y) - self.shifts[piece.sheet])
    }

    /// Whether a piece's layer has the same tile in another cell.
    pub fn repeats(&self, piece: &Piece, x: i32, y: i32) -> bool {
        let cell = self.sheets[piece.sheet].layer.get(ivec2(x, y) - self.shifts[piece.sheet]);
        cell.is_some_and(|cell| cell.tile == piece.tile)
    }

    pub fn cell_area(&self, x: i32, y: i32) -> Bounds {
        let min = self.origin + vec2(x as f32, -y as f32 - 1.0) * self.cell_size;
        Bounds { min, max: min + self.cell_size }
    }

    /// Whether a wall may start in a row.
    pub fn may_start_walls(&self, y: i32) -> bool {
        let mut strip = self.cell_area(0, y).union(self.cell_area(0, y - 1));
        (strip.min.x, strip.max.x) = (f32::NEG_INFINITY, f32::INFINITY);
        self.stands_unaided || self.footprints.any_over(strip)
    }

    pub fn gather(&mut self, y: i32) -> Row {
        let mut pieces = Vec::new();
        for sheet in 0..self.sheets.len() {
            let (Sheet { layer, used: (first, last), .. }, shift) =
                (&self.sheets[sheet], self.shifts[sheet]);
            let cells: Vec<_> =
                layer.cells_within(first.with_y(y - shift.y), last.with_y(y - shift.y)).collect();
            pieces.extend(cells.into_iter().filter_map(|(at, cell)| self.piece(sheet, at, cell)));
        }
        pieces.sort_by_key(|piece| piece.x);
        if let (Some(first), Some(last)) = (pieces.first(), pieces.last()) {
            let strip = self.cell_area(first.x, y).union(self.cell_area(last.x, y));
            self.footprints.over(strip, |solid, bounds| {
                let [left, right] = [bounds.min.x, bounds.max.x]
                    .map(|x| ((x - self.origin.x) / self.cell_size.x).floor() as i32);
                let start = pieces.partition_point(|piece| piece.x < left);
                for piece in pieces[start..].iter_mut().take_while(|piece| piece.x <= right) {
                    self.footprints.cover(
                        solid,
                        bounds,
                        self.cell_area(piece.x, y),
                        &mut piece.own,
                    );
                }
            });
        }
        pieces.iter_mut().for_each(|piece| self.apply_stance(piece, y));
        Row { pieces }
    }

    fn piece(&mut self, sheet: usize, at: IVec2, cell: Cell) -> Option<Piece> {
        let tile = &self.tiles[cell.tile as usize];
        if tile.stand.is_some_and(|stand| stand.is_flat()) {
            return None;
        }
        let (look, is_tall) = (self.look(cell), tile.size.y > self.cell_size.y);
        let is_ground = self.ground.and_then(|ground| ground.get(at)).is_some_and(|ground| {
            self.like_ground.get(&(cell, ground)).copied().unwrap_or_else(|| {
                let repeats = !is_tall && look.repeats(&self.look(ground));
                *self.like_ground.entry((cell, ground)).or_insert(repeats)
            })
        });
        let x = at.x + self.shifts[sheet].x;
        Some(Piece {
            x,
            sheet,
            tile: cell.tile,
            look,
            is_tall,
            is_ground,
            own: None,
            wall: None,
            overhangs: false,
        })
    }

    fn look(&mut self, cell: Cell) -> Rc<Look> {
        let look = || {
            Look::new(
                cell,
                &self.tiles[cell.tile as usize],
                self.cell_size,
                self.footprints.world.scene(),
            )
            .into()
        };
        self.looks.entry(cell).or_insert_with(look).clone()
    }

    /// A tile that is told to stand, or is tall, needs no occluder for it and has no roof.
    fn apply_stance(&mut self, piece: &mut Piece, y: i32) {
        let tile = &self.tiles[piece.tile as usize];
        let asked = tile.stand.is_some();
        if piece.is_tall && piece.own.is_none() {
            // The trunk of a wide tree is not in the cell that holds its tile.
            let Bounds { min, max } = self.cell_area(piece.x, y).moved(tile.offset.with_y(0.0));
            let base = Bounds { min, max: max.with_x(min.x + tile.size.x) };
            piece.own = self.footprints.wall_under(base);
        }
        let (sheet, at) = self.locate(piece, y);
        if sheet.upright || asked || piece.is_tall && piece.own.is_some() {
            let foot = sheet.origin.y + sheet.layer.grid.corner(at).y;
            let own = piece.own.unwrap_or(Wall { foot, height: 0.0, occluder: None });
            (piece.own, piece.is_ground) = (Some(Wall { height: f32::INFINITY, ..own }), false);
        }
    }
}
