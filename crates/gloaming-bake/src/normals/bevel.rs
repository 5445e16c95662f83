//! Rounds art towards its outline.
//!
//! A pixel's distance says how steep it is. The way that it faces is the slope of the distances in
//! a square that grows with its own, so the rim stays sharp while the steps of the outline and the
//! creases from its corners fade inwards.

use super::{
    distance::{Distances, FARTHEST, PARTS},
    frames::{Edges, View},
    sums::{MAX_REACH, Sums},
};

/// The sine of the rim's tilt.
const RIM: f32 = 0.8;
/// Unless told, a bevel takes this share of the way to its shape's middle, within these widths.
const SHARE: f32 = 0.7;
const WIDTHS: (f32, f32) = (1.5, 160.0);
/// A rectangle or a tile is a slab, and gets this share of its shorter side, up to this width.
const SLAB: (f32, f32) = (1.0 / 6.0, 32.0);
/// The share of a pixel's distance that its square reaches.
const BLEND: f32 = 0.625;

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
        let alphas =
            (0..art.height).flat_map(|y| art.row(y)).map(|&it| u32::from_le_bytes(it) >> 24);
        let (least, most) =
            alphas.fold((255, 0), |(least, most), it| (it.min(least), it.max(most)));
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
        let distances = Distances::new(art, solid as u8, pad, limit);
        let sums = Sums::new(&distances.values, distances.width);
        Some(Self { distances, sums, pad, width, least_reach })
    }

    /// Visits each pixel of a row with its distance and its bevel's width, which is 0 if it is
    /// outside the outline.
    #[inline]
    fn visit(&self, y: usize, mut visit: impl FnMut(usize, f32, f32)) {
        let Distances { values, width: stride, runs } = &self.distances;
        let (row, end) = (&values[(y + self.pad) * stride..][..*stride], stride - self.pad);
        let mut next = self.pad;
        for run in &runs[y + self.pad] {
            let width = self.width.unwrap_or((run.girth * SHARE).clamp(WIDTHS.0, WIDTHS.1));
            let columns =
                run.columns.start.clamp(self.pad, end)..run.columns.end.clamp(self.pad, end);
            (next..columns.start).for_each(|x| visit(x - self.pad, 0.0, 0.0));
            next = columns.end;
            columns.for_each(|x| visit(x - self.pad, f32::from(row[x]) / PARTS, width));
        }
        (next..end).for_each(|x| visit(x - self.pad, 0.0, 0.0));
    }

    #[inline]
    fn reach(&self, distance: f32) -> usize {
        (self.least_reach + (distance * BLEND) as u32 as usize).min(MAX_REACH)
    }

    /// Adds to how much a row of art gains a pixel, rightwards and downwards.
    pub fn add_slopes(&self, y: usize, art: &[[u8; 4]], right: &mut [f32], down: &mut [f32]) {
        self.visit(y, |x, distance, width| {
            let tilt = match width {
                _ if distance < width => RIM * (1.0 - distance / width),
                // The soft fringe of the outline.
                0.0 if art[x][3] > 0 => RIM,
                _ => return,
            };
            let steepness = tilt / (1.0 - tilt * tilt).sqrt() / PARTS;
            let slope = self.sums.slope(x + self.pad, y + self.pad, self.reach(distance));
            right[x] += slope[0] * steepness;
            down[x] += slope[1] * steepness;
        });
    }

    /// Adds to a row's heights, which lie on an arc of a circle.
    pub fn add_heights(&self, y: usize, heights: &mut [f32]) {
        let cosine = |sine: f32| (1.0 - sine * sine).sqrt();
        self.visit(y, |x, distance, width| {
            if width > 0.0 {
                let reach = (distance.min(width) * BLEND / 2.0).min(MAX_REACH as f32 - 1.0);
                let mean = |more| self.sums.mean(x + self.pad, y + self.pad, reach as usize + more);
                let mean = (mean(0) + (mean(1) - mean(0)) * reach.fract()) / PARTS;
                let tilt = RIM * (1.0 - mean / width).max(0.0);
                heights[x] += width / RIM * (cosine(tilt) - cosine(RIM));
            }
        });
    }
}
