//! The rules by which a tile takes the wall of another.

use super::{
    look::Way,
    row::{Piece, Row, Rows},
};
use crate::map::cover::Wall;

/// How many cells a thing may reach sideways from its occluder, as a tree's crown does.
const OVERHANG: i32 = 3;
/// A tile that repeats northwards for more cells than this, with no occluder, is a floor.
const LONGEST_REPEAT: i32 = 4;
const SIDES: [(Way, i32); 2] = [(Way::West, -1), (Way::East, 1)];

/// A row, between the settled one to its south and the one to come.
pub struct Window<'a, 'b, 'c> {
    pub rows: &'a Rows<'b, 'c>,
    pub y: i32,
    pub below: &'a Row,
    pub row: &'a mut Row,
    pub above: &'a Row,
}

impl Window<'_, '_, '_> {
    /// Gives a wall to each piece of the row that stands. A wall from further south wins.
    pub fn settle(&mut self) {
        self.apply(Self::wall_from_below);
        for piece in &mut self.row.pieces {
            piece.overhangs = piece.wall.is_some() && piece.own.is_none();
        }
        self.spread();
        self.apply(|window, piece| window.wall_beneath(piece).or_else(|| window.new_wall(piece)));
        self.spread();
        self.apply(Self::wall_beneath);
        for index in 0..self.row.pieces.len() {
            if self.is_slender(&self.row.pieces[index]) {
                let top = self.rows.cell_area(0, self.y).max.y;
                self.row.pieces[index]
                    .wall
                    .iter_mut()
                    .for_each(|wall| wall.height = top - wall.foot);
            }
        }
    }

    /// Gives each piece that has no wall yet the one that `rule` finds.
    fn apply(&mut self, rule: impl Fn(&Self, &Piece) -> Option<Wall>) {
        for index in 0..self.row.pieces.len() {
            let piece = &self.row.pieces[index];
            if piece.wall.is_none() {
                self.row.pieces[index].wall =
                    if piece.is_tall { piece.own } else { rule(self, piece) };
            }
        }
    }

    fn new_wall(&self, piece: &Piece) -> Option<Wall> {
        if piece.is_ground {
            return None;
        }
        // An occluder may cover a tree's crown and miss its trunk.
        piece.own.or_else(|| {
            let crown = self
                .above
                .column(piece.x)
                .filter(|above| above.covers_occluder())
                .find(|above| piece.look.was_drawn_with(Way::North, &above.look))?;
            let foot = self.rows.cell_area(0, self.y).min.y;
            crown
                .own
                .filter(|_| piece.look.reaches_down() && !piece.look.is_opaque())
                .map(|wall| Wall { foot, ..wall })
        })
    }

    fn wall_from_below(&self, piece: &Piece) -> Option<Wall> {
        let drawn_with =
            |below: &Piece, piece: &Piece| below.look.was_drawn_with(Way::North, &piece.look);
        self.below.standing(piece.x).next()?;
        if let Some(below) = self.below.column(piece.x).find(|below| drawn_with(below, piece)) {
            // Opaque tiles touch whatever lies next to them in their sheet.
            let is_floor = piece.own.is_none() && piece.look.is_opaque() && self.is_floor(piece);
            return below.wall.filter(|_| !(is_floor || piece.is_ground && below.is_ground));
        }
        let continues = |below: &&Piece| {
            let fits = if piece.covers_occluder() {
                // Posts in a line touch too, but narrowly. Past a roof's end is the next house.
                below.look.contact(Way::North, &piece.look) > 0.5 && !below.overhangs
            } else {
                below.look.matches(Way::North, &piece.look)
                    && (piece.own.is_some() || piece.sheet >= below.sheet && !self.is_floor(piece))
            };
            fits && !piece.is_ground
                && !self.row.column(piece.x).any(|rival| drawn_with(below, rival))
        };
        self.below.standing(piece.x).find(continues)?.wall
    }

    /// Whether a piece is a path or a lawn that only passes by: its tile goes on too far.
    fn is_floor(&self, piece: &Piece) -> bool {
        let passes_by = |(_, step): (Way, i32)| {
            let run = (1..=64)
                .map(|count| piece.x + step * count)
                .take_while(|&x| self.rows.repeats(piece, x, self.y));
            run.filter(|&x| self.below.standing(x).next().is_none()).nth(1).is_some()
        };
        let is_wide = piece.look.contact(Way::North, &piece.look) >= 0.5;
        SIDES.into_iter().any(passes_by)
            || is_wide
                && (1..=LONGEST_REPEAT)
                    .all(|count| self.rows.repeats(piece, piece.x, self.y - count))
    }

    /// A door or a window takes the wall that it is painted on.
    fn wall_beneath(&self, piece: &Piece) -> Option<Wall> {
        let mut beneath = self.row.standing(piece.x).filter(|other| other.sheet < piece.sheet);
        beneath.find(|other| piece.look.lies_on(&other.look))?.wall
    }

    /// Carries walls sideways, a cell at a time, to overhangs and across doorways.
    fn spread(&mut self) {
        for _ in 0..OVERHANG {
            let bare = self
                .row
                .pieces
                .iter()
                .enumerate()
                .filter(|(_, piece)| piece.wall.is_none() && !piece.is_tall);
            let found: Vec<_> = bare
                .filter_map(|(index, piece)| Some((index, self.wall_from_beside(piece)?)))
                .collect();
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(|(index, wall)| self.row.pieces[index].wall = Some(wall));
        }
    }

    fn wall_from_beside(&self, piece: &Piece) -> Option<Wall> {
        SIDES.into_iter().zip(SIDES.into_iter().rev()).find_map(|((way, step), away)| {
            self.row
                .standing(piece.x + step)
                .find(|other| self.joins(piece, way, other, away))?
                .wall
        })
    }

    /// Whether a piece belongs to the wall of the `other`, which lies `way` of it.
    fn joins(&self, piece: &Piece, way: Way, other: &Piece, away: (Way, i32)) -> bool {
        let foot = |piece: &Piece| piece.wall.map(|wall| wall.foot);
        let rests_on =
            |upper: &Piece, lower: &Piece| lower.look.contact(Way::North, &upper.look) > 0.5;
        // The same wall goes on at its far side or under it, so it is not the house next door.
        let is_gap = || {
            let far_side =
                (1..=OVERHANG).flat_map(|count| self.row.standing(piece.x + away.1 * count));
            let under = self
                .below
                .standing(piece.x)
                .filter(|below| piece.own.is_some() && rests_on(piece, below));
            far_side.chain(under).any(|third| foot(third) == foot(other))
        };
        let is_doorway = || {
            piece.own.is_none()
                && self
                    .above
                    .column(piece.x)
                    .any(|above| above.covers_occluder() && rests_on(above, piece))
        };
        if piece.look.was_drawn_with(way, &other.look) {
            let is_overhang = !piece.look.is_opaque()
                && (piece.own.is_some() || self.run(piece, away, OVERHANG).is_some());
            return !(piece.is_ground && other.is_ground)
                && (is_overhang || is_gap() || is_doorway());
        }
        if piece.is_ground || piece.look.contact(way, &other.look) < 0.75 {
            return false;
        }
        let ends_wall =
            || other.own.is_some() && other.sheet == piece.sheet && !self.is_floor(piece);
        if piece.own.is_some() { is_gap() } else { is_doorway() && (is_gap() || ends_wall()) }
    }

    /// How many more pieces of its layer a piece's art runs on through, if fewer than `limit`.
    fn run(&self, piece: &Piece, (way, step): (Way, i32), limit: i32) -> Option<i32> {
        let next = |last: &&Piece| {
            self.row.column(last.x + step).filter(|next| next.sheet == piece.sheet).find(|next| {
                let least = if next.tile == last.tile { 0.0 } else { 0.7 };
                last.look.contact(way, &next.look) > least
                    || last.look.was_drawn_with(way, &next.look)
            })
        };
        let more = std::iter::successors(Some(piece), next).skip(1).take(limit as usize).count();
        Some(more as i32).filter(|&more| more < limit)
    }

    /// Whether a piece is where a roof would begin on a tree or a post, which has none.
    fn is_slender(&self, piece: &Piece) -> bool {
        let (Some(wall), area) = (piece.wall, self.rows.cell_area(0, self.y)) else { return false };
        let roof_begins = (area.min.y..area.max.y).contains(&(wall.foot + wall.height));
        let width = || SIDES.into_iter().map(|side| self.run(piece, side, 2)).sum::<Option<i32>>();
        roof_begins
            && !piece.look.is_opaque()
            && (piece.overhangs || piece.look.ends(Way::North))
            && width().is_some_and(|others| others < 2)
    }
}
