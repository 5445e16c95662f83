//! Finds the runs that matter in a direction from a lamp, without looking at the others.

use smallvec::SmallVec;

use super::{
    bearing::Arc,
    casters::{Run, Source},
    face::{Counts, Target},
    receivers::Owners,
};

const HORIZON_BITS: u32 = 9;
const HORIZON_BINS: usize = 1 << HORIZON_BITS;
const SECTOR_BITS: u32 = 5;
const SECTORS: usize = 1 << SECTOR_BITS;

pub(super) struct Horizon {
    /// In each direction, the distance past which low pixels get no light. It goes round twice.
    depths: [f32; 2 * HORIZON_BINS],
    /// The height up to which a pixel is low.
    ceiling: f32,
    owners: SmallVec<[u16; 16]>,
    /// For each 64 runs, a bit for those that touch each sector.
    sectors: Vec<[u64; SECTORS]>,
    /// For each 64 runs, a bit for those that are not wholly past the horizon.
    exposed: Vec<u64>,
    /// Where each run may shade, and from how far out.
    shades: Vec<(Arc, f32)>,
}

impl Default for Horizon {
    fn default() -> Self {
        Self {
            depths: [0.0; 2 * HORIZON_BINS],
            ceiling: 0.0,
            owners: SmallVec::new(),
            sectors: Vec::new(),
            exposed: Vec::new(),
            shades: Vec::new(),
        }
    }
}

impl Horizon {
    /// `owned` says whether any pixel in reach has an owner.
    pub fn build(&mut self, runs: &[Run], source: &Source, owned: bool) {
        self.depths.fill(f32::INFINITY);
        self.owners.clear();
        self.ceiling = f32::INFINITY;
        let (floor, ground) =
            (source.lowest.min(-source.radius), (-source.anchor.z).max(source.radius));
        for run in runs {
            let face = &run.face;
            let seals = face.glass == 0
                && face.counts != Counts::Without
                && face.bottom <= floor
                && face.top >= ground;
            let Some(umbra) = run.umbra.filter(|_| seals) else { continue };
            let (first, end) = umbra.whole_bins(HORIZON_BITS);
            let depth = run.far + face.penetration + source.pixel;
            self.depths[first..end]
                .iter_mut()
                .for_each(|least| *least = if depth < *least { depth } else { *least });
            self.ceiling = self.ceiling.min(face.top);
            if owned {
                self.owners.push(face.owner);
            }
        }
        let (once, again) = self.depths.split_at_mut(HORIZON_BINS);
        for (once, again) in once.iter_mut().zip(again) {
            *once = if *again < *once { *again } else { *once };
            *again = *once;
        }

        self.shades.clear();
        self.shades.extend(runs.iter().map(|run| (run.shade, run.near - source.pixel)));
        let words = runs.len().div_ceil(64);
        self.sectors.clear();
        self.sectors.resize(words, [0; SECTORS]);
        self.exposed.clear();
        self.exposed.resize(words, 0);
        for (index, run) in runs.iter().enumerate() {
            let (word, bit) = (index / 64, 1 << (index % 64));
            let (first, end) = run.shade.bins(SECTOR_BITS);
            (first..end).for_each(|sector| self.sectors[word][sector % SECTORS] |= bit);
            // Smoothing spreads a shadow by half a pixel, which a bin's width covers only far out.
            let spread = (source.pixel / run.near * 16384.0).min(16384.0) as u16;
            let wider = Arc {
                start: run.shade.start.wrapping_sub(spread),
                length: run.shade.length.saturating_add(2 * spread),
            };
            if !self.hides(wider, run.near) {
                self.exposed[word] |= bit;
            }
        }
    }

    /// Whether the horizon holds for a tile's pixels.
    #[inline]
    pub fn holds_for(&self, tile: &Target) -> bool {
        tile.highest <= self.ceiling
            && (tile.owners == Owners::None
                || !tile.has_roof_over(self.ceiling)
                    && !self.owners.iter().any(|&owner| tile.owners.includes(owner)))
    }

    /// Whether everything in an arc, from a distance on, is past it.
    #[inline]
    pub fn hides(&self, arc: Arc, distance: f32) -> bool {
        let (first, end) = arc.bins(HORIZON_BITS);
        self.depths[first..end].iter().all(|&depth| depth < distance)
    }

    /// Visits the runs in an arc that are not past `far`, until `visit` says false. Says whether it never did.
    #[inline]
    pub fn all_runs(
        &self,
        arc: Arc,
        far: f32,
        only_exposed: bool,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        let (first, end) = arc.bins(SECTOR_BITS);
        for (word, (sectors, &exposed)) in self.sectors.iter().zip(&self.exposed).enumerate() {
            let mut bits = (first..end).fold(0, |bits, sector| bits | sectors[sector % SECTORS]);
            bits &= if only_exposed { exposed } else { u64::MAX };
            // Sifting them first, with no branch, is faster than deciding one by one.
            let mut left = bits;
            while left != 0 {
                let bit = left.trailing_zeros();
                let (shade, near) = self.shades[word * 64 + bit as usize];
                bits ^= u64::from(!(shade.overlaps(arc) & (near <= far))) << bit;
                left &= left - 1;
            }
            while bits != 0 {
                if !visit(word * 64 + bits.trailing_zeros() as usize) {
                    return false;
                }
                bits &= bits - 1;
            }
        }
        true
    }
}
