//! Rounds art towards its outline.
//!
//! A pixel's distance says how steep it is. The way that it faces is the slope of the distances in
//! a square that grows with its own, so the rim stays sharp while the steps of the outline and the
//! creases from its corners fade inwards.

use std::ops::Range;

use super::{
    distance::{Distances, FARTHEST, PARTS, Run},
    frames::{Edges, View},
    sums::{MAX_REACH, Sums, lean_of_unit_slope},
};

/// The sine of the rim's tilt.
const RIM: f32 = 0.8;
/// Unless told, a bevel takes this share of the way to its shape's middle, within these widths.
const SHARE: f32 = 0.7;
const WIDTHS: (f32, f32) = (1.5, 160.0);
/// A rectangle or a tile is a slab, and gets this share of its shorter side, up to this width.
const SLAB: (f32, f32) = (1.0 / 6.0, 32.0);
/// How many eighths of a pixel's distance its square reaches.
const BLEND: usize = 5;
/// The pixels whose slopes are found together.
const BATCH: usize = 32;

pub struct Bevel {
    distances: Distances,
    sums: Sums,
    pad: usize,
    width: Option<f32>,
    least_reach: usize,
}

impl Bevel {
    /// Gives none for a frame that has no outline.
    pub fn new(art: View<[u8; 4]>, width: Option<f32>, smoothness: f32) -> Option<Self> {
        let bytes = (0..art.height).map(|y| art.row(y).as_flattened());
        let (least, most) =
            bytes.map(alpha_range).fold((255, 0), |all, row| (row.0.min(all.0), row.1.max(all.1)));
        let (solid, is_closed) = (most.div_ceil(2), art.edges == Edges::Outline);
        if most == 0 || least >= solid && !is_closed {
            return None;
        }
        let slab = (art.width.min(art.height) as f32 * SLAB.0).clamp(WIDTHS.0, SLAB.1);
        let mut width = width.or((least >= solid || !is_closed).then_some(slab));
        let least_reach = 1 + smoothness.round() as usize;
        let mut pad = least_reach + 1;
        if let Some(width) = width.as_mut().filter(|_| !is_closed) {
            *width = width.min(art.width.max(art.height) as f32);
            pad += 3 * width.ceil() as usize;
        }
        let limit = (2 * width.unwrap_or(WIDTHS.1).ceil() as u16 + 1).min(FARTHEST);
        let distances = Distances::new(art, solid, pad, limit);
        let sums = Sums::new(&distances.values, distances.width);
        Some(Self { distances, sums, pad, width, least_reach })
    }

    /// A row's distances, and the columns and the bevel's width of each of its runs.
    fn row(&self, y: usize) -> (&[u16], impl Iterator<Item = (Range<usize>, f32)>) {
        let Distances { values, width: stride, runs } = &self.distances;
        let row = &values[(y + self.pad) * stride..][self.pad..stride - self.pad];
        let column = |x: usize| x.saturating_sub(self.pad).min(row.len());
        let runs = runs[y + self.pad].iter().map(move |Run { columns, girth }| {
            let width = self.width.unwrap_or((girth * SHARE).clamp(WIDTHS.0, WIDTHS.1));
            (column(columns.start)..column(columns.end), width)
        });
        (row, runs)
    }

    /// Adds to how much a row of art gains a pixel, rightwards and downwards.
    pub fn add_slopes(&self, y: usize, art: &[[u8; 4]], right: &mut [f32], down: &mut [f32]) {
        let (distances, runs) = self.row(y);
        let mut add = |columns: Range<usize>, width: f32| {
            for start in columns.clone().step_by(BATCH) {
                let part = start..columns.end.min(start + BATCH);
                let (distances, out) =
                    (&distances[part.clone()], [&mut right[part.clone()], &mut down[part]]);
                if f32::from(distances.iter().copied().fold(u16::MAX, u16::min)) < width * PARTS {
                    self.add_batch(start, y, distances, width, out);
                }
            }
        };
        let mut next = 0;
        for (columns, width) in runs.chain([(art.len()..art.len(), 0.0)]) {
            // The soft fringe of the outline.
            (next..columns.start).filter(|&x| art[x][3] > 0).for_each(|x| add(x..x + 1, 1.0));
            next = columns.end;
            add(columns, width);
        }
    }

    /// The sums are fetched one by one, so that the rest can be done for several pixels at once.
    fn add_batch(
        &self,
        x: usize,
        y: usize,
        distances: &[u16],
        width: f32,
        [right, down]: [&mut [f32]; 2],
    ) {
        let (mut reaches, mut leans) = ([1; BATCH], [[0; BATCH]; 2]);
        for (at, &distance) in distances.iter().enumerate().take(BATCH) {
            let reach = (self.least_reach + usize::from(distance) * BLEND / (8 * PARTS as usize))
                .min(MAX_REACH);
            [leans[0][at], leans[1][at]] = self.sums.leans(x + at + self.pad, y + self.pad, reach);
            reaches[at] = reach as i32;
        }
        let per_part = RIM / (width * PARTS);
        let (outs, leans) = (right.iter_mut().zip(down), leans[0].iter().zip(&leans[1]));
        for ((out, lean), (&distance, &reach)) in
            outs.zip(leans).zip(distances.iter().zip(&reaches))
        {
            let (tilt, reach) = ((RIM - f32::from(distance) * per_part).max(0.0), reach as f32);
            let steepness = tilt / ((1.0 - tilt * tilt).sqrt() * PARTS * lean_of_unit_slope(reach));
            *out.0 += *lean.0 as f32 * steepness;
            *out.1 += *lean.1 as f32 * steepness;
        }
    }

    /// Adds to a row's heights, which lie on an arc of a circle.
    pub fn add_heights(&self, y: usize, heights: &mut [f32]) {
        let (cosine, (distances, runs)) = (|sine: f32| (1.0 - sine * sine).sqrt(), self.row(y));
        for (columns, width) in runs {
            for x in columns {
                let distance = (f32::from(distances[x]) / PARTS).min(width);
                let reach = (distance * BLEND as f32 / 16.0).min(MAX_REACH as f32 - 1.0);
                let whole = reach as u8;
                let mean =
                    |more| self.sums.mean(x + self.pad, y + self.pad, usize::from(whole) + more);
                let mean = (mean(0) + (mean(1) - mean(0)) * (reach - f32::from(whole))) / PARTS;
                let tilt = RIM * (1.0 - mean / width).max(0.0);
                heights[x] += width / RIM * (cosine(tilt) - cosine(RIM));
            }
        }
    }
}

/// The least and the greatest alpha. All four channels are compared, which is the quicker.
fn alpha_range(pixels: &[u8]) -> (u8, u8) {
    let (mut least, mut most) = ([255; 16], [0; 16]);
    let mut widen = |bytes: &[u8]| {
        for ((least, most), &byte) in least.iter_mut().zip(&mut most).zip(bytes) {
            (*least, *most) = (byte.min(*least), byte.max(*most));
        }
    };
    let (fours, rest) = pixels.as_chunks::<16>();
    fours.iter().for_each(|four| widen(four));
    widen(rest);
    let alphas = [3, 7, 11, 15].into_iter();
    alphas.fold((255, 0), |all, at| (least[at].min(all.0), most[at].max(all.1)))
}
