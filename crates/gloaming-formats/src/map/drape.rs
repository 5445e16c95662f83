//! Stands tiles on the occluders that they cover, so that a house of small tiles has a front and
//! a roof.
//!
//! Collision shapes alone cannot say where a thing's foot is: a door is a notch in them, and a wood
//! is one rectangle. So rows are swept from south to north, and a tile takes the wall of the tile
//! that its art continues. Only one that continues none starts a wall of its own.

use std::{ops::Range, rc::Rc};

use glam::{IVec2, Vec2, ivec2, vec2};
use gloaming_scene::{Bounds, Cell, Layout, Stand, Tile, TileLayer};
use rustc_hash::FxHashMap;

use super::{
    cover::{Footprints, Wall},
    look::{Look, Way},
    tiles::{self, Pixels},
};

/// How many cells a thing may reach sideways from its occluder, as a tree's crown does.
const OVERHANG: usize = 3;
/// A tile that repeats northwards for more cells than this, with no occluder, is a floor.
const LONGEST_REPEAT: i32 = 4;

/// A layer whose tiles may stand.
pub struct Sheet<'a> {
    pub layer: &'a mut TileLayer,
    /// Where its grid's origin is in the picture.
    pub origin: Vec2,
    pub used: (IVec2, IVec2),
    /// Whether all of its tiles stand, with or without an occluder.
    pub upright: bool,
}

/// `floors` says which tiles the ground layer uses.
pub fn drape(sheets: &mut [Sheet], tiles: &[Tile], floors: &[bool], footprints: &Footprints) {
    let Some(first) = sheets.first() else { return };
    let (grid, origin) = (first.layer.grid, first.origin);
    if !matches!(grid.layout, Layout::Orthogonal { .. }) {
        return sheets.iter_mut().for_each(|sheet| stand_blocks(sheet, tiles, footprints));
    }
    let shift = |sheet: &Sheet| {
        ((sheet.origin - origin) / grid.cell_size * vec2(1.0, -1.0))
            .round()
            .clamp(Vec2::splat(-65536.0), Vec2::splat(65536.0))
            .as_ivec2()
    };
    let shifts: Vec<_> = sheets.iter().map(shift).collect();
    let rows = || {
        sheets
            .iter()
            .zip(&shifts)
            .flat_map(|(sheet, shift)| [sheet.used.0.y + shift.y, sheet.used.1.y + shift.y])
    };
    let rows = rows().min().unwrap_or(0)..=rows().max().unwrap_or(0);
    let mut sweep = Sweep {
        sheets,
        shifts,
        tiles,
        floors,
        footprints,
        origin,
        cell_size: grid.cell_size,
        looks: FxHashMap::default(),
        y: 0,
        row: Vec::new(),
        below: Vec::new(),
    };
    rows.rev().for_each(|y| sweep.step(y));
}

/// On diamonds and hexagons each tile is a thing of its own. One that fills the width of its cell
/// is a block, with two faces and a top.
fn stand_blocks(sheet: &mut Sheet, tiles: &[Tile], footprints: &Footprints) {
    let (grid, mut solid_parts) = (sheet.layer.grid, FxHashMap::default());
    let (first, last) = sheet.used;
    let corner_rise = match grid.layout {
        Layout::Staggered { columns: false, side, .. } => (grid.cell_size.y - side) / 2.0,
        _ => grid.cell_size.y / 2.0,
    };
    for y in first.y..=last.y {
        let row: Vec<_> = sheet.layer.cells_within(first.with_y(y), last.with_y(y)).collect();
        for (at, cell) in row {
            let (tile, corner) = (&tiles[cell.tile as usize], grid.corner(at));
            if tile.stand.is_some_and(|stand| stand.is_flat()) {
                continue;
            }
            let middle = sheet.origin + corner + grid.cell_size / 2.0;
            let wall =
                footprints.wall_under(Bounds::around(middle, grid.cell_size.min_element() / 4.0));
            if wall.is_none() && !sheet.upright && tile.size.y <= grid.cell_size.y {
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
                // A floor's image is often taller than the grid, for its thickness or a few blades.
                None if !sheet.upright
                    && tile.stand.is_none()
                    && rise <= grid.cell_size.y / 4.0 =>
                {
                    Stand::FLAT
                }
                _ => upright,
            };
            if stand != sheet.layer.stand_at(at, tile) {
                sheet.layer.set_stand(at, stand);
            }
        }
    }
}

/// A tile in the sweep.
struct Piece {
    x: i32,
    sheet: usize,
    tile: u32,
    look: Rc<Look>,
    /// The wall that it would start, from the occluder that it covers.
    own: Option<Wall>,
    wall: Option<Wall>,
}

/// The pieces of a row that are in one column.
fn column(row: &[Piece], x: i32) -> Range<usize> {
    let start = row.partition_point(|piece| piece.x < x);
    start..start + row[start..].iter().take_while(|piece| piece.x == x).count()
}

struct Sweep<'a, 'b> {
    sheets: &'a mut [Sheet<'b>],
    /// How many cells each sheet is moved from the first.
    shifts: Vec<IVec2>,
    tiles: &'a [Tile],
    floors: &'a [bool],
    footprints: &'a Footprints<'a>,
    origin: Vec2,
    cell_size: Vec2,
    looks: FxHashMap<Cell, Rc<Look>>,
    y: i32,
    /// By column, then from the lowest layer up.
    row: Vec<Piece>,
    below: Vec<Piece>,
}

impl Sweep<'_, '_> {
    fn step(&mut self, y: i32) {
        std::mem::swap(&mut self.row, &mut self.below);
        self.y = y;
        self.gather();
        self.settle(Self::wall_from_below);
        self.spread();
        self.settle(|sweep, index| sweep.wall_beneath(index).or(sweep.row[index].own));
        self.spread();
        self.settle(Self::wall_beneath);
        for piece in &self.row {
            let Some(Wall { foot, height, occluder }) = piece.wall else { continue };
            let (sheet, at) =
                (&mut self.sheets[piece.sheet], ivec2(piece.x, y) - self.shifts[piece.sheet]);
            let foot = foot - sheet.origin.y - sheet.layer.grid.corner(at).y;
            sheet.layer.set_stand(at, Stand { foot: [foot; 3], height, occluder });
        }
    }

    fn cell_area(&self, x: i32, y: i32) -> Bounds {
        let min = self.origin + vec2(x as f32, -y as f32 - 1.0) * self.cell_size;
        Bounds { min, max: min + self.cell_size }
    }

    fn cell(&self, sheet: usize, x: i32, y: i32) -> Option<Cell> {
        self.sheets[sheet].layer.get(ivec2(x, y) - self.shifts[sheet])
    }

    /// Fills `row`, unless nothing in it can stand.
    fn gather(&mut self) {
        self.row.clear();
        let mut strip = self.cell_area(0, self.y);
        (strip.min.x, strip.max.x) = (f32::NEG_INFINITY, f32::INFINITY);
        let mut matters = self.below.iter().any(|piece| piece.wall.is_some())
            || self.sheets.iter().any(|sheet| sheet.upright);
        self.footprints.over(strip, |_, _| matters = true);
        if !matters {
            return;
        }
        let scene = self.footprints.world.scene();
        for (index, (sheet, shift)) in self.sheets.iter().zip(&self.shifts).enumerate() {
            let (y, (first, last)) = (self.y - shift.y, sheet.used);
            for (at, cell) in sheet.layer.cells_within(first.with_y(y), last.with_y(y)) {
                let tile = &self.tiles[cell.tile as usize];
                if !tile.stand.is_some_and(|stand| stand.is_flat()) {
                    let look = self
                        .looks
                        .entry(cell)
                        .or_insert_with(|| Look::new(cell, tile, self.cell_size, scene).into())
                        .clone();
                    self.row.push(Piece {
                        x: at.x + shift.x,
                        sheet: index,
                        tile: cell.tile,
                        look,
                        own: None,
                        wall: None,
                    });
                }
            }
        }
        self.row.sort_by_key(|piece| piece.x);
        let mut row = std::mem::take(&mut self.row);
        self.footprints.over(strip, |solid, bounds| {
            let [left, right] = [bounds.min.x, bounds.max.x]
                .map(|x| ((x - self.origin.x) / self.cell_size.x).floor() as i32);
            let start = row.partition_point(|piece| piece.x < left);
            for piece in row[start..].iter_mut().take_while(|piece| piece.x <= right) {
                self.footprints.cover(
                    solid,
                    bounds,
                    self.cell_area(piece.x, self.y),
                    &mut piece.own,
                );
            }
        });
        for piece in &mut row {
            let (sheet, tile) = (&self.sheets[piece.sheet], &self.tiles[piece.tile as usize]);
            let is_tall = tile.size.y > self.cell_size.y;
            if sheet.upright || tile.stand.is_some() || is_tall && piece.own.is_some() {
                let at = ivec2(piece.x, self.y) - self.shifts[piece.sheet];
                let foot = sheet.origin.y + sheet.layer.grid.corner(at).y;
                let own = piece.own.unwrap_or(Wall { foot, height: 0.0, occluder: None });
                piece.own = Some(Wall { height: f32::INFINITY, ..own });
            }
        }
        self.row = row;
    }

    /// Gives each piece that has no wall yet the one that `rule` finds.
    fn settle(&mut self, rule: impl Fn(&Self, usize) -> Option<Wall>) {
        for index in 0..self.row.len() {
            if self.row[index].wall.is_none() {
                self.row[index].wall = rule(self, index);
            }
        }
    }

    /// A tile that is taller than the grid is a whole thing, and continues no other.
    fn is_tall(&self, piece: &Piece) -> bool {
        self.tiles[piece.tile as usize].size.y > self.cell_size.y
    }

    fn wall_from_below(&self, index: usize) -> Option<Wall> {
        let piece = &self.row[index];
        if self.is_tall(piece) {
            return None;
        }
        let below = || {
            self.below[column(&self.below, piece.x)]
                .iter()
                .rev()
                .filter(|below| !self.is_tall(below))
        };
        if let Some(below) =
            below().find(|below| below.look.was_drawn_with(Way::North, &piece.look))
        {
            return below.wall;
        }
        let continues = |below: &&Piece| {
            let fits = match piece.own.and_then(|own| own.occluder) {
                // Fence posts and trees in a line touch too, but only narrowly.
                Some(_) => below.look.contact(Way::North, &piece.look) >= 0.5,
                None => {
                    below.look.matches(Way::North, &piece.look)
                        && (piece.own.is_some()
                            || piece.sheet >= below.sheet && !self.is_floor(piece))
                }
            };
            let mut rivals = self.row[column(&self.row, piece.x)].iter();
            fits && !rivals.any(|rival| below.look.was_drawn_with(Way::North, &rival.look))
        };
        below().filter(|below| below.wall.is_some()).find(continues)?.wall
    }

    /// Whether a piece is a path or a lawn that only passes by: its tile is one of the ground's,
    /// or goes on too far.
    fn is_floor(&self, piece: &Piece) -> bool {
        let repeats =
            |x, y| self.cell(piece.sheet, x, y).is_some_and(|cell| cell.tile == piece.tile);
        let is_held =
            |x| self.below[column(&self.below, x)].iter().any(|below| below.wall.is_some());
        let passes_by = |step: i32| {
            let run =
                (1..=64).map(|count| piece.x + step * count).take_while(|&x| repeats(x, self.y));
            run.filter(|&x| !is_held(x)).nth(1).is_some()
        };
        let is_wide = piece.look.contact(Way::North, &piece.look) >= 0.5;
        self.floors[piece.tile as usize]
            || passes_by(-1)
            || passes_by(1)
            || is_wide && (1..=LONGEST_REPEAT).all(|count| repeats(piece.x, self.y - count))
    }

    /// A door or a window takes the wall that it is painted on.
    fn wall_beneath(&self, index: usize) -> Option<Wall> {
        let piece = &self.row[index];
        let beneath = self.row[..index].iter().rev().take_while(|other| other.x == piece.x);
        beneath
            .filter(|other| !self.is_tall(piece) && piece.look.lies_on(&other.look))
            .find_map(|other| other.wall)
    }

    /// Carries walls sideways, to overhangs and over doorways.
    fn spread(&mut self) {
        for _ in 0..OVERHANG {
            let bare = (0..self.row.len()).filter(|&index| self.row[index].wall.is_none());
            let found: Vec<_> = bare
                .filter_map(|index| Some((index, self.wall_from_beside(&self.row[index])?)))
                .collect();
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(|(index, wall)| self.row[index].wall = Some(wall));
        }
    }

    fn wall_from_beside(&self, piece: &Piece) -> Option<Wall> {
        let standing = |x| {
            self.row[column(&self.row, x)]
                .iter()
                .rev()
                .filter(|other| other.wall.is_some() && !self.is_tall(other))
        };
        let sides = [(Way::West, -1), (Way::East, 1)];
        if self.is_tall(piece)
            || sides.iter().all(|(_, step)| standing(piece.x + step).next().is_none())
        {
            return None;
        }
        let is_doorway = || {
            let under_art =
                (0..self.sheets.len()).any(|sheet| self.cell(sheet, piece.x, self.y - 1).is_some());
            under_art && self.footprints.wall_under(self.cell_area(piece.x, self.y - 1)).is_some()
        };
        sides.into_iter().find_map(|(way, step)| {
            let joins = |other: &&Piece| {
                if piece.look.was_drawn_with(way, &other.look) {
                    return piece.own.is_some() || !piece.look.is_opaque() || is_doorway();
                }
                if piece.look.contact(way, &other.look) < 0.75 {
                    return false;
                }
                // The same wall must go on at the far side, or this is the house next door.
                let foot = other.wall.map(|wall| wall.foot);
                let is_gap = (1..=OVERHANG as i32).any(|count| {
                    standing(piece.x - step * count)
                        .any(|far| far.wall.map(|wall| wall.foot) == foot)
                });
                match piece.own {
                    Some(_) => is_gap,
                    None => {
                        (is_gap
                            || other.own.is_some()
                                && other.sheet == piece.sheet
                                && !self.is_floor(piece))
                            && is_doorway()
                    }
                }
            };
            standing(piece.x + step).find(joins)?.wall
        })
    }
}
