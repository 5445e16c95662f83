//! Art with a blend mode *mixes* with the pixels under it, which a pass cannot read as it draws.
//! So it is drawn in *waves* of quads that do not overlap, each after a copy of what it covers.

use std::ops::Range;

use gloaming_scene::Bounds;
use wgpu::{CommandEncoder, Texture};

use super::{Art, PROGRAM, list::Run, patches::covering};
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

impl Art {
    /// Parts some of a run's quads, in order.
    pub(super) fn waves(&self, view: &View, run: &Run, quads: Range<u32>) -> Vec<Wave> {
        let mut waves = Vec::<Wave>::new();
        for quad in quads {
            let index = run.quads[quad as usize] as usize / 5 - self.looks.records.len();
            let bounds = self.list.records[index].bounds().intersection(view.area);
            if !waves.last_mut().is_some_and(|wave| wave.take(bounds, SEAM / view.camera.zoom)) {
                waves.push(Wave::new(quad, bounds));
            }
        }
        waves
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
