//! The shapes of blocks, and how they are cut. Lengths are in cells.

use gloaming::{glam::Affine2, prelude::*};

/// The seven tetrominoes, each drawn with its own letter.
pub const TETROMINOES: [&[&str]; 7] = [
    &["IIII"],
    &["OO", "OO"],
    &["TTT", ".T."],
    &[".SS", "SS."],
    &["ZZ.", ".ZZ"],
    &["J..", "JJJ"],
    &["..L", "LLL"],
];
/// Their letters.
pub const LETTERS: &str = "IOTSZJL";

/// Corners that are closer than this are one.
const NEAR: f32 = 0.02;
/// What a cut leaves thinner than this crumbles.
const THINNEST: f32 = 0.14;

/// A square, or the convex part that is left of one. Its corners run counter-clockwise.
#[derive(Clone, Debug)]
pub struct Cell(pub Vec<Vec2>);

/// The column and row of each use of a letter in a drawing, from its bottom left.
pub fn squares(drawing: &[&str], letter: char) -> Vec<IVec2> {
    let rows = (0..).zip(drawing.iter().rev());
    rows.flat_map(|(y, row)| row.match_indices(letter).map(move |(x, _)| ivec2(x as i32, y)))
        .collect()
}

/// Cells for these squares about their own middle, and where that middle was.
pub fn centred(squares: &[IVec2]) -> (Vec<Cell>, Vec2) {
    let middle = Bounds::of(squares.iter().map(|at| at.as_vec2())).center();
    let cell = |at: &IVec2| Cell(Bounds::around(at.as_vec2() - middle, 0.5).corners().into());
    (squares.iter().map(cell).collect(), middle + 0.5)
}

impl Cell {
    pub fn moved(&self, pose: Affine2) -> Self {
        Self(self.0.iter().map(|&corner| pose.transform_point2(corner)).collect())
    }

    pub fn middle(&self) -> Vec2 {
        self.0.iter().sum::<Vec2>() / self.0.len() as f32
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.0.iter().copied())
    }

    pub fn area(&self) -> f32 {
        self.sides().map(|(from, to)| from.perp_dot(to)).sum::<f32>() / 2.0
    }

    /// The part above a level, or below it if `side` is -1.
    pub fn beyond(&self, level: f32, side: f32) -> Self {
        let mut corners = Vec::new();
        for (from, to) in self.sides() {
            let (before, after) = ((from.y - level) * side, (to.y - level) * side);
            corners.extend((before >= 0.0).then_some(from));
            corners
                .extend((before * after < 0.0).then(|| from.lerp(to, before / (before - after))));
        }
        corners.dedup_by(|one, other| one.distance(*other) < NEAR);
        if corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < NEAR {
            corners.pop();
        }
        Self(corners)
    }

    /// The part that lies in a row.
    pub fn in_row(&self, row: usize) -> Self {
        self.beyond(row as f32, 1.0).beyond(row as f32 + 1.0, -1.0)
    }

    pub fn is_sliver(&self) -> bool {
        let longest = self.sides().map(|(from, to)| from.distance(to)).fold(0.0, f32::max);
        self.area() <= THINNEST * longest.max(0.3)
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    fn shares_a_side(&self, other: &Self) -> bool {
        let is_shared = |one: &&Vec2| other.0.iter().any(|corner| corner.distance(**one) < NEAR);
        self.0.iter().filter(is_shared).count() >= 2
    }
}

/// Sorts cells into the groups that hold together.
pub fn groups(cells: impl IntoIterator<Item = Cell>) -> Vec<Vec<Cell>> {
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for cell in cells {
        let joined = groups.extract_if(.., |group| group.iter().any(|it| it.shares_a_side(&cell)));
        let mut group: Vec<_> = joined.flatten().collect();
        group.push(cell);
        groups.push(group);
    }
    groups
}
