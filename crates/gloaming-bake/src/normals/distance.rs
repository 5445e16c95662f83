//! The exact distance from each solid pixel to the outline, and the shapes that they make.

use std::ops::Range;

use rayon::prelude::*;

use super::{codec::round, frames::View, pass::BAND};

/// Distances are kept in this many parts of a pixel.
pub const PARTS: f32 = 64.0;
/// The greatest that they can then be.
pub const FARTHEST: u16 = 1000;

/// Solid pixels that lie side by side.
pub struct Run {
    pub columns: Range<usize>,
    /// The greatest distance in the shape that it is a part of, in pixels.
    pub girth: f32,
}

pub struct Distances {
    /// Of the frame and its padding, row by row.
    pub values: Vec<u16>,
    pub width: usize,
    pub runs: Vec<Vec<Run>>,
}

impl Distances {
    /// Measures a frame and `pad` pixels round it, no further than `limit`.
    pub fn new(art: View<[u8; 4]>, least_alpha: u8, pad: usize, limit: u16) -> Self {
        let width = art.width + 2 * pad;
        let mut values = vec![0; width * (art.height + 2 * pad)];
        let solid =
            |pixel| u16::from(u32::from_le_bytes(pixel) >> 24 >= least_alpha.into()) * limit;
        let rows = values.par_chunks_exact_mut(width).with_min_len(BAND).enumerate();
        rows.for_each(|(y, row)| art.read(y as isize - pad as isize, row, solid));
        values.chunks_exact_mut(width).reduce(step_from);
        values.chunks_exact_mut(width).rev().reduce(step_from);
        let rows = values.par_chunks_exact_mut(width).with_min_len(BAND);
        let mut runs: Vec<_> =
            rows.map_init(Sweep::default, |sweep, row| sweep.row(row, limit)).collect();
        share_girths(&mut runs);
        Self { values, width, runs }
    }
}

/// No pixel is more than one further from the outline than its neighbour.
fn step_from<'a>(neighbours: &'a mut [u16], row: &'a mut [u16]) -> &'a mut [u16] {
    row.iter_mut().zip(neighbours).for_each(|(own, other)| *own = (*own).min(*other + 1));
    row
}

/// The first value from `start` on that is wanted, or else the end. It looks at many at once.
#[inline]
fn find(row: &[u16], start: usize, is_wanted: impl Fn(u16) -> bool) -> usize {
    let has_none =
        |some: &&[u16; 16]| !some.iter().fold(false, |any, &value| any | is_wanted(value));
    let start = start + 16 * row[start..].as_chunks().0.iter().take_while(has_none).count();
    row[start..].iter().position(|&value| is_wanted(value)).map_or(row.len(), |at| start + at)
}

/// Turns a row's distances up and down into straight ones. Each column offers a parabola of squared
/// distances, and the lowest are those on the lower convex hull of (x, x² + distance²).
#[derive(Default)]
struct Sweep {
    hull: Vec<(i64, i64)>,
    squares: Vec<i32>,
}

impl Sweep {
    fn row(&mut self, row: &mut [u16], limit: u16) -> Vec<Run> {
        let (mut runs, mut end) = (Vec::new(), 0);
        loop {
            let start = find(row, end, |value| value > 0);
            if start == row.len() {
                return runs;
            }
            end = find(row, start, |value| value == 0);
            self.build_hull(row, start.saturating_sub(1)..row.len().min(end + 1), limit);
            self.square(start..end, limit);
            let run = &mut row[start..end];
            for (value, &square) in run.iter_mut().zip(&self.squares) {
                *value = round(((square as f32).sqrt() - 0.5) * PARTS) as u16;
            }
            let girth = f32::from(run.iter().copied().fold(0, u16::max)) / PARTS;
            runs.push(Run { columns: start..end, girth });
        }
    }

    fn build_hull(&mut self, row: &[u16], columns: Range<usize>, limit: u16) {
        self.hull.clear();
        let (row, mut next) = (&row[..columns.end], columns.start);
        while let Some(&value) = row.get(next) {
            if value >= limit {
                next = find(row, next, |value| value < limit);
                continue;
            }
            let x = next as i64;
            let y = x * x + i64::from(value).pow(2);
            next += 1;
            while let [.., (x0, y0), (x1, y1)] = self.hull[..]
                && (y - y1) * (x1 - x0) <= (y1 - y0) * (x - x1)
            {
                self.hull.pop();
            }
            self.hull.push((x, y));
        }
    }

    fn square(&mut self, columns: Range<usize>, limit: u16) {
        let (most, mut hull) = (i64::from(limit).pow(2), &self.hull[..]);
        self.squares.clear();
        self.squares.extend(columns.map(|x| x as i64).map(|x| {
            let at = |(column, y): (i64, i64)| y + x * (x - 2 * column);
            while let [first, second, ..] = *hull
                && at(second) <= at(first)
            {
                hull = &hull[1..];
            }
            hull.first().map_or(most, |&nearest| at(nearest).min(most)) as i32
        }));
    }
}

/// Gives each run the greatest girth among those that it is joined to.
fn share_girths(rows: &mut [Vec<Run>]) {
    let mut girths: Vec<_> = rows.iter().flatten().map(|run| run.girth).collect();
    let mut parents: Vec<_> = (0..girths.len()).collect();
    let mut first = 0;
    for [above, below] in rows.array_windows() {
        let (mut upper, mut lower) = (0, 0);
        while let Some((one, other)) = above.get(upper).zip(below.get(lower)) {
            let (one, other) = (&one.columns, &other.columns);
            if one.start < other.end && other.start < one.end {
                let [kept, merged] =
                    [upper, above.len() + lower].map(|at| root(&mut parents, first + at));
                (parents[merged], girths[kept]) = (kept, girths[kept].max(girths[merged]));
            }
            if one.end < other.end { upper += 1 } else { lower += 1 }
        }
        first += above.len();
    }
    for (index, run) in rows.iter_mut().flatten().enumerate() {
        run.girth = girths[root(&mut parents, index)];
    }
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
