//! Finds the runs that matter in a direction from a lamp, without looking at the others.

use smallvec::SmallVec;

use super::{
    bearing::Arc,
    casters::{Run, Source},
    depths::Depths,
    face::{Counts, Target},
    receivers::Owners,
    strips::Strips,
};

const SECTOR_BITS: u32 = 5;
const SECTORS: usize = 1 << SECTOR_BITS;

#[derive(Default)]
pub(super) struct Horizon {
    /// Where low pixels get no light: behind one run, and behind several.
    depths: Depths,
    strips: Strips,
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

impl Horizon {
    /// Drops the runs that no pixel needs. `owned` says whether any pixel in reach has an owner.
    pub fn build(&mut self, runs: &mut Vec<Run>, source: &Source, owned: bool) {
        self.depths.clear();
        self.strips.begin(source, runs.len());
        self.owners.clear();
        self.ceiling = f32::INFINITY;
        let (floor, ground) =
            (source.lowest.min(-source.radius), (-source.anchor.z).max(source.radius));
        for run in &*runs {
            let face = &run.face;
            let seals = face.glass == 0
                && face.counts != Counts::Without
                && face.bottom <= floor
                && face.top >= ground;
            let depth = run.far + face.penetration + source.pixel;
            // What is further out has too little behind it to repay its cost.
            let joins = self.strips.takes(run, source) && depth < 0.85 * source.reach;
            if !seals || !joins && run.umbra.is_none() {
                continue;
            }
            run.umbra.inspect(|&umbra| self.depths.lower(umbra, depth));
            if joins {
                self.strips.add(run, depth);
            }
            self.ceiling = self.ceiling.min(face.top);
            if owned {
                self.owners.push(face.owner);
            }
        }
        self.depths.finish();
        self.strips.finish();

        let is_exposed = |run: &Run| {
            // Smoothing spreads a shadow by half a pixel, which a bin's width covers only far out.
            let spread = source.pixel / run.near;
            !(self.depths.hide(run.shade.grown(spread), run.near)
                || self.strips.hides(run.span().grown(spread), run.near, run.far))
        };
        let holds_for_all = !owned && source.highest <= self.ceiling;
        if holds_for_all {
            runs.retain(is_exposed);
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
            if holds_for_all || is_exposed(run) {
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

    /// Whether everything in an arc, between two distances, is past it.
    #[inline]
    pub fn hides(&self, arc: Arc, near: f32, far: f32) -> bool {
        self.depths.hide(arc, near) || self.strips.hides(arc, near, far)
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
