//! In each direction from a lamp, the distance past which there is no light.

use super::bearing::Arc;

const BITS: u32 = 9;
const BINS: usize = 1 << BITS;

/// It goes round twice, so that any arc is one slice.
pub(super) struct Depths([f32; 2 * BINS]);

impl Default for Depths {
    fn default() -> Self {
        Self([f32::INFINITY; 2 * BINS])
    }
}

/// `f32::min` and `max` mind NaN, which is slower.
#[inline]
fn keep(kept: &mut f32, other: f32, is_better: impl Fn(&f32, &f32) -> bool) {
    *kept = if is_better(&other, kept) { other } else { *kept };
}

impl Depths {
    pub fn clear(&mut self) {
        self.0.fill(f32::INFINITY);
    }

    /// It counts from when this is [finished](Self::finish).
    #[inline]
    pub fn lower(&mut self, arc: Arc, depth: f32) {
        let (first, end) = arc.whole_bins(BITS);
        self.0[first..end].iter_mut().for_each(|least| keep(least, depth, f32::lt));
    }

    pub fn finish(&mut self) {
        let (once, again) = self.0.split_at_mut(BINS);
        for (once, again) in once.iter_mut().zip(again) {
            keep(once, *again, f32::lt);
            *again = *once;
        }
    }

    pub fn be_furthest_of(&mut self, others: &[Self]) {
        self.0.fill(0.0);
        for other in others {
            self.0.iter_mut().zip(&other.0).for_each(|(most, &it)| keep(most, it, f32::gt));
        }
    }

    /// Whether everything in an arc, from a distance on, is past them.
    #[inline]
    pub fn hide(&self, arc: Arc, distance: f32) -> bool {
        let (first, end) = arc.bins(BITS);
        self.0[first..end].iter().all(|&depth| depth < distance)
    }
}
