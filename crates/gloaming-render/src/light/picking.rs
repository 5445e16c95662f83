//! Picks the wedges that one tile must test.

use gloaming_scene::glam::Vec2;

use super::{
    casters::{Run, Source},
    face::{self, Hides, Target},
    wedge::Wedge,
};
use crate::features::Features;

/// A list that is added to without a branch. It has room for every wedge.
#[derive(Default)]
pub(super) struct Picks {
    room: Vec<u32>,
    count: usize,
}

impl Picks {
    pub fn make_room(&mut self, wedges: usize) {
        self.room.resize(wedges + 1, 0);
    }

    #[inline]
    fn add(&mut self, wedge: usize, is_wanted: bool) {
        self.room[self.count] = wedge as u32;
        self.count += usize::from(is_wanted);
    }

    #[inline]
    pub fn take(&mut self) -> &[u32] {
        &self.room[..std::mem::take(&mut self.count)]
    }
}

pub(super) struct Picking<'a> {
    pub tile: Target,
    /// Its least distance from the lamp.
    pub distance: f32,
    pub source: &'a Source,
    /// Those of each run's edges, and then of its chord.
    pub wedges: &'a [Wedge],
    /// Under a soft lamp, those of which only the sides matter. Then the rest.
    pub picks: &'a mut [Picks; 2],
    pub needs: Features,
}

impl Picking<'_> {
    /// Says whether any light is left.
    #[inline]
    pub fn pick(&mut self, run: &Run) -> bool {
        let (tile, face) = (&self.tile, &run.face);
        let (counts, counts_for_all) = face.counts_for(tile);
        if !counts {
            return true;
        }
        let (extras, spans) = (face.needs(tile), face.spans(tile));
        let edges = run.edges.start as usize..run.edges.end as usize;
        let chord = edges.end;
        let wedges = &self.wedges[edges.clone()];
        let is_behind = |wedge: &Wedge| tile.past(wedge.edge).0 > 0.0;
        let has_chord = ((self.distance > run.far) | (edges.len() == 1)
            || is_behind(&self.wedges[chord]) && wedges.iter().all(is_behind))
            && face.penetration == 0.0
            && !tile.has_roof_over(face.top);
        let upwards = |wedge: &Wedge| face::heights_hide(wedge.edge, face, tile);
        let at_every_height = counts_for_all
            && (spans
                || (wedges.iter())
                    .all(|it| it.hides(tile) == Hides::Nothing || upwards(it) == Hides::All));

        let darkens = extras.is_empty() & run.faces_source & counts_for_all;
        let may_be_far = tile.source_radius > 0.0 && extras.is_empty() && at_every_height;
        let (mut is_dark, mut has_any) = (false, false);
        let is_whole = at_every_height && has_chord;
        for at in if is_whole { chord..chord + 1 } else { edges } {
            let wedge = &self.wedges[at];
            let mut hides = wedge.hides(tile);
            if !(spans || at_every_height) && hides != Hides::Nothing {
                hides = hides.min(upwards(wedge));
            }
            let is_far = may_be_far && self.is_far(run, wedge);
            self.picks[usize::from(!is_far)].add(at, hides != Hides::Nothing);
            is_dark |= darkens & (hides == Hides::All);
            has_any |= hides != Hides::Nothing;
        }
        let heights = Features::HEIGHTS | Features::UNDERSIDES.when(face.is_raised());
        self.needs |= (extras | heights.when(!at_every_height)).when(has_any);
        !is_dark
    }

    #[inline]
    fn is_far(&self, run: &Run, Wedge { edge, .. }: &Wedge) -> bool {
        let tile = &self.tile;
        let is_ahead = |corner: Vec2| corner.dot(tile.center) > corner.abs().dot(tile.half);
        let is_beyond = self.distance > run.far + self.source.pixel;
        let is_clear = (run.near > self.source.clearance()) & is_ahead(edge.a) & is_ahead(edge.b);
        run.faces_source & (is_beyond | (tile.past(*edge).0 > 0.0)) | is_beyond & is_clear
    }
}
