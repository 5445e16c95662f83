//! A summed-area table, which gives the mean and the lean of any square in a few reads.

use rayon::prelude::*;

use super::pass::BAND;

/// Its sums wrap round. Those of a square up to `MAX_REACH` come out exact all the same.
pub struct Sums {
    /// Of all that is above and left of each corner of a cell.
    sums: Vec<u32>,
    stride: usize,
}

/// How far a square may reach from its middle cell.
pub const MAX_REACH: usize = 96;

impl Sums {
    pub fn new(values: &[u16], width: usize) -> Self {
        let stride = width + 1;
        let mut sums = vec![0_u32; stride * (values.len() / width + 1)];
        let rows = sums[stride..].par_chunks_exact_mut(stride).zip(values.par_chunks_exact(width));
        rows.with_min_len(BAND).for_each(|(sums, row)| {
            let mut left = 0;
            for (sum, &value) in sums[1..].iter_mut().zip(row) {
                left += u32::from(value);
                *sum = left;
            }
        });
        sums.chunks_exact_mut(stride).reduce(|above, own| {
            own.iter_mut().zip(above).for_each(|(own, above)| *own = own.wrapping_add(*above));
            own
        });
        Self { sums, stride }
    }

    /// The corners in a row that bound a square and its middle column.
    #[inline]
    fn corners(&self, x: usize, y: usize, reach: usize) -> [u32; 4] {
        let row = &self.sums[y * self.stride + x - reach..][..2 * reach + 2];
        [row[0], row[reach], row[reach + 1], row[2 * reach + 1]]
    }

    /// The mean of the cells within `reach` of one.
    #[inline]
    pub fn mean(&self, x: usize, y: usize, reach: usize) -> f32 {
        let [top, bottom] = [y - reach, y + reach + 1].map(|y| across(self.corners(x, y, reach)));
        bottom.wrapping_sub(top) as f32 / ((2 * reach + 1) * (2 * reach + 1)) as f32
    }

    /// By how much the right half of a square outweighs its left, and its bottom its top.
    #[inline]
    pub fn leans(&self, x: usize, y: usize, reach: usize) -> [i32; 2] {
        let row = |y| self.corners(x, y, reach);
        let rows = [row(y - reach), row(y), row(y + 1), row(y + reach + 1)];
        let right = lean(rows[3]).wrapping_sub(lean(rows[0]));
        let down = lean([across(rows[0]), across(rows[1]), across(rows[2]), across(rows[3])]);
        [right as i32, down as i32]
    }
}

/// The lean of a square whose cells gain 1 each.
#[inline]
pub fn lean_of_unit_slope(reach: f32) -> f32 {
    (2.0 * reach + 1.0) * reach * (reach + 1.0)
}

#[inline]
fn across(sums: [u32; 4]) -> u32 {
    sums[3].wrapping_sub(sums[0])
}

/// What is after the middle, less what is before it.
#[inline]
fn lean(sums: [u32; 4]) -> u32 {
    sums[3].wrapping_sub(sums[2]).wrapping_sub(sums[1].wrapping_sub(sums[0]))
}
