//! Art with a blend mode *mixes* with the pixels under it, which a pass cannot read as it draws.
//! So it is drawn in *waves* of quads that do not overlap, each after a copy of what it covers.

use std::{mem::take, ops::Range};

use gloaming_scene::{Bounds, glam::Vec2, world::sort_by_rank};
use wgpu::{CommandEncoder, Texture};

use super::{
    Art, PROGRAM,
    list::{Batch, DrawList, Run},
    patches::covering,
};
use crate::{
    resources::{Binding, Patch, Program},
    view::View,
};

pub(crate) static MIXING: Program = Program {
    name: "mixing",
    sources: &{
        let mut sources = [include_str!("mixing.wgsl"); PROGRAM.sources.len() + 1];
        sources.split_at_mut(PROGRAM.sources.len()).0.copy_from_slice(PROGRAM.sources);
        sources
    },
    vertex: "mixing_quad",
    bindings: {
        use Binding::*;
        &[Frame, Records, FilterableLayers, Sampler, Colors, Colors, Colors]
    },
};

/// Each quad is tested against at most this many.
const MOST_STRIPS: usize = 256;
/// In pixels: neighbours' bounds may be rounded into each other by this much.
const SEAM: f32 = 1.0 / 64.0;
/// A run with more than this is worth untangling, on a grid of this many cells a side.
const FEW_WAVES: usize = 8;
const CELLS: usize = 256;

pub(super) struct Wave {
    pub quads: Range<u32>,
    /// These hold its quads: one for each row of tiles.
    strips: Vec<Bounds>,
    /// This holds all but the last of those.
    earlier: Bounds,
}

impl Wave {
    fn new(quad: u32, bounds: Bounds) -> Self {
        Self { quads: quad..quad + 1, strips: vec![bounds], earlier: Bounds::EMPTY }
    }

    /// Takes the next quad if it is clear of the others, and says whether it was.
    fn take(&mut self, bounds: Bounds, seam: f32) -> bool {
        let (last, earlier) = self.strips.split_last_mut().expect("a wave has a quad");
        let overlaps = |other: &Bounds| other.intersection(bounds).size().min_element() > seam;
        if overlaps(last) || overlaps(&self.earlier) && earlier.iter().any(overlaps) {
            return false;
        }
        if (last.min.y, last.max.y) == (bounds.min.y, bounds.max.y) {
            *last = last.union(bounds);
        } else if earlier.len() < MOST_STRIPS {
            self.earlier = self.earlier.union(*last);
            self.strips.push(bounds);
        } else {
            return false;
        }
        self.quads.end += 1;
        true
    }

    /// Copies at least the pixels that it covers, from the first of each pair to the second.
    pub fn copy_under(&self, encoder: &mut CommandEncoder, view: &View, pairs: &[[&Texture; 2]]) {
        let parts = self.strips.iter().map(|&strip| view.on_screen(strip).grown(1.0));
        for Patch { origin, size } in covering(view.size, parts) {
            let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: 0 };
            let size = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
            for pair in pairs {
                let [from, to] =
                    pair.map(|it| wgpu::TexelCopyTextureInfo { origin, ..it.as_image_copy() });
                encoder.copy_texture_to_texture(from, to, size);
            }
        }
    }
}

impl Run {
    /// `bounds` gives those of the quad at an address, within the view.
    fn find_waves(&mut self, seam: f32, bounds: impl Fn(u32) -> Bounds) {
        self.waves.clear();
        for batch in self.batches.iter().filter(|batch| batch.mixes) {
            for quad in batch.quads.clone() {
                let bounds = bounds(self.quads[quad as usize]);
                let open = self.waves.last_mut().filter(|_| quad > batch.quads.start);
                if !open.is_some_and(|wave| wave.take(bounds, seam)) {
                    self.waves.push(Wave::new(quad, bounds));
                }
            }
        }
    }

    /// Brings each quad forward to just after the last that it may overlap. That leaves the picture
    /// as it is, and puts side by side those that can share a wave.
    fn untangle(&mut self, area: Bounds, bounds: impl Fn(u32) -> Bounds) {
        let tangled = take(self);
        let (mut latest, mut turns) = (vec![[0_u32; CELLS]; CELLS], Vec::new());
        let cell = |at: Vec2| ((at - area.min) / area.size() * CELLS as f32).as_usizevec2();
        for batch in &tangled.batches {
            for &quad in tangled.of(batch) {
                let Bounds { min, max } = bounds(quad);
                let [first, last] = [min, max].map(|at| cell(at).map(|at| at.min(CELLS - 1)));
                let rows = latest[first.y..=last.y].iter();
                let under = rows.flat_map(|row| &row[first.x..=last.x]).fold(0, |a, &b| b.max(a));
                // Turns are even for quads that mix, and odd for the rest, which may overlap.
                let turn = (under | 1) + u32::from(batch.mixes);
                latest[first.y..=last.y]
                    .iter_mut()
                    .for_each(|row| row[first.x..=last.x].fill(turn));
                turns.push((turn, quad, batch));
            }
        }
        sort_by_rank(&mut turns, |it| it.0);
        turns.into_iter().for_each(|(_, quad, batch)| self.push(quad, batch));
    }

    pub(super) fn waves_of(&self, batch: &Batch) -> &[Wave] {
        let before = |quad| self.waves.partition_point(|wave| wave.quads.start < quad);
        &self.waves[before(batch.quads.start)..before(batch.quads.end)]
    }
}

impl Art {
    pub(super) fn find_waves(&mut self, view: &View) {
        let DrawList { records, ground, sorted, veiled, overhead, .. } = &mut self.list;
        let bounds =
            |address| records[self.looks.quad_at(address)].bounds().intersection(view.area);
        let seam = SEAM / view.camera.zoom;
        for run in [ground, sorted, veiled, overhead] {
            run.find_waves(seam, bounds);
            if run.waves.len() > FEW_WAVES {
                run.untangle(view.area, bounds);
                run.find_waves(seam, bounds);
            }
        }
    }

    /// How many passes its blend modes take.
    pub fn wave_count(&self) -> usize {
        self.list.runs().iter().map(|run| run.waves.len()).sum()
    }
}

#[cfg(test)]
mod tests {
    use gloaming_scene::glam::vec2;

    use super::*;

    #[test]
    fn a_grid_is_one_wave_that_takes_nothing_over_it() {
        let cell = |at: u32| Bounds::around(vec2((at % 90) as f32, (at / 90) as f32) * -0.7, 0.35);
        let mut wave = Wave::new(0, cell(0));
        assert!((1..9000).all(|at| wave.take(cell(at), SEAM)));
        assert!([0, 4000, 8999].iter().all(|&at| !wave.take(cell(at), SEAM)));
        assert_eq!((wave.quads, wave.strips.len()), (0..9000, 100));
    }
}
