//! Sorts the tiles that a lamp reaches into dark ones, clear ones, and ones with a few faces.

use gloaming_scene::{
    glam::{Vec2, Vec3},
    world::Edge,
};

use super::{
    bearing::Arc,
    casters::{Casters, Run, Source},
    face::{self, Hides, Target},
    horizon::Horizon,
    receivers::Volume,
};
use crate::{
    features::Features,
    resources::{Record, floats},
};

/// The first wedge, which has no width. A shadowed tile needs at least one.
pub(super) const NOTHING: u32 = 0;

/// A shadowed tile's faces are its next picks: `wedges`, of which the first are `far`, then `lids`.
#[derive(Clone, Copy)]
pub(super) struct Shadowed {
    pub tile: u32,
    pub wedges: u32,
    pub far: u32,
    pub lids: u32,
}

/// The first of some tiles that follow one another, and their number.
pub(super) type Stretch = (u32, u32);

#[inline]
fn extend_stretch(stretches: &mut Vec<Stretch>, tile: u32) {
    match stretches.last_mut() {
        Some((first, length)) if *first + *length == tile => *length += 1,
        _ => stretches.push((tile, 1)),
    }
}

/// A tile whose faces are being picked.
struct Picking {
    tile: Target,
    /// Its least distance from the lamp.
    near: f32,
    pixel: f32,
    /// Where the next far wedge goes among the picks.
    next_far: usize,
    needs: Features,
}

impl Picking {
    /// Whether only the sides of one of a run's wedges matter, under a soft lamp.
    #[inline]
    fn is_far(&self, run: &Run, edge: Edge) -> bool {
        let is_ahead =
            |corner: Vec2| corner.dot(self.tile.center) > corner.abs().dot(self.tile.half);
        let is_beyond = self.near > run.far + self.pixel;
        match run.faces_source {
            true => is_beyond || face::is_behind(edge, &self.tile),
            false => {
                is_beyond
                    && run.near > 1.5 * self.tile.source_radius
                    && is_ahead(edge.a)
                    && is_ahead(edge.b)
            }
        }
    }
}

/// Where the light from one point goes.
#[derive(Default)]
pub(super) struct Cast {
    pub clear: Vec<Stretch>,
    pub shadowed: Vec<Shadowed>,
    /// Kept only for a lamp whose shadows are not black.
    pub dark: Vec<Stretch>,
    /// Where each face starts in `faces`.
    pub picks: Vec<u32>,
    /// Two records for a wedge, and three for a lid.
    pub faces: Vec<Record>,
    /// What the shader needs for these faces.
    pub needs: Features,
}

impl Cast {
    pub fn reset(&mut self) {
        self.clear.clear();
        self.shadowed.clear();
        self.dark.clear();
        self.picks.clear();
        self.faces.clear();
        self.needs = Features::empty();
    }

    #[inline]
    pub fn add_clear(&mut self, tile: u32) {
        extend_stretch(&mut self.clear, tile);
    }

    pub fn add_dark(&mut self, tile: u32) {
        extend_stretch(&mut self.dark, tile);
    }

    /// Writes every face: a wedge that hides nothing, the edges, the runs' chords, and the lids.
    pub fn set_faces(&mut self, casters: &Casters) {
        let wedge = |Edge { a, b }: Edge, face: Record| [floats([a.x, a.y, b.x, b.y]), face];
        self.faces.extend(wedge(Edge { a: Vec2::X * 1e9, b: Vec2::X * 1e9 }, Record::default()));
        self.faces.resize(2 * (1 + casters.edges.len()), Record::default());
        for run in &casters.runs {
            let face = run.face.record();
            for index in run.edges.clone().map(|index| index as usize) {
                self.faces[2 + 2 * index..][..2]
                    .copy_from_slice(&wedge(casters.edges[index], face));
            }
        }
        self.faces.extend(
            casters.runs.iter().flat_map(|run| wedge(run.chord, run.face.endless().record())),
        );
        for lid in &casters.lids {
            self.faces.extend(lid.records());
        }
    }

    /// Adds a tile and says so, unless it is dark.
    #[inline]
    pub fn add_tile(
        &mut self,
        index: u32,
        volume: &Volume,
        lamp: Vec3,
        source: &Source,
        casters: &Casters,
        horizon: &Horizon,
    ) -> bool {
        let tile = Target::new(volume, lamp, source.radius);
        let arc = Arc::of(tile.ground());
        let near = tile.ground().distance_squared(Vec2::ZERO).sqrt();
        let low = horizon.holds_for(&tile);
        if low && horizon.hides(arc, near) {
            return false;
        }
        let far = (tile.center.abs() + tile.half).length();
        let start = self.picks.len();
        let mut picking =
            Picking { tile, near, pixel: source.pixel, next_far: start, needs: Features::empty() };
        let lit =
            horizon.all_runs(arc, far, low, |index| self.pick_run(casters, index, &mut picking));
        let mut wedges = self.picks.len() - start;
        if !lit || !casters.lids.is_empty() && !self.pick_lids(casters, &tile, &mut picking.needs) {
            self.picks.truncate(start);
            return false;
        }
        let lids = self.picks.len() - start - wedges;
        if wedges + lids == 0 {
            self.add_clear(index);
            return true;
        }
        if wedges == 0 {
            self.picks.insert(start, NOTHING);
            wedges = 1;
        }
        let far = (picking.next_far - start) as u32;
        self.shadowed.push(Shadowed { tile: index, wedges: wedges as u32, far, lids: lids as u32 });
        self.needs |= picking.needs;
        true
    }

    /// Says whether any light is left.
    #[inline]
    fn pick_run(&mut self, casters: &Casters, index: usize, picking: &mut Picking) -> bool {
        let (tile, near) = (&picking.tile, picking.near);
        let run @ Run { face, .. } = &casters.runs[index];
        let (counts, counts_for_all) = face.counts_for(tile);
        if !counts {
            return true;
        }
        let (start, extras, spans) = (self.picks.len(), face.needs(tile), face.spans(tile));
        let darkens = extras.is_empty() && run.faces_source;
        let mut at_every_height = counts_for_all;
        let edges = &casters.edges[run.edges.start as usize..run.edges.end as usize];
        let has_chord = edges.len() > 1
            && (near > run.far
                || edges.iter().chain([&run.chord]).all(|&edge| face::is_behind(edge, tile)))
            && face.penetration == 0.0
            && !tile.has_roof_over(face.top);
        if !(has_chord && spans && counts_for_all) {
            for (edge_index, &edge) in run.edges.clone().zip(edges) {
                let across = face::wedge_hides(edge, tile);
                if across == Hides::Nothing {
                    continue;
                }
                let upwards = if spans { Hides::All } else { face::heights_hide(edge, face, tile) };
                at_every_height &= upwards == Hides::All;
                match across.min(upwards) {
                    Hides::All if darkens && counts_for_all => return false,
                    Hides::Nothing => {}
                    _ => self.picks.push(2 + 2 * edge_index),
                }
            }
        }
        if has_chord && at_every_height {
            self.picks.truncate(start);
            match face::wedge_hides(run.chord, tile) {
                Hides::All if darkens => return false,
                Hides::Nothing => {}
                _ => self.picks.push(2 * (1 + casters.edges.len() + index) as u32),
            }
        }
        if self.picks.len() == start {
            return true;
        }
        picking.needs |= extras
            | (Features::HEIGHTS | Features::UNDERSIDES.when(face.is_raised()))
                .when(!at_every_height);
        if tile.source_radius > 0.0 && extras.is_empty() && at_every_height {
            for pick in start..self.picks.len() {
                let [a, b] = bytemuck::cast(self.faces[self.picks[pick] as usize]);
                if picking.is_far(run, Edge { a, b }) {
                    self.picks.swap(pick, picking.next_far);
                    picking.next_far += 1;
                }
            }
        }
        true
    }

    /// Says whether any light is left.
    fn pick_lids(&mut self, casters: &Casters, tile: &Target, needs: &mut Features) -> bool {
        let first = 2 * (1 + casters.edges.len() + casters.runs.len()) as u32;
        for (lid, address) in casters.lids.iter().zip((first..).step_by(3)) {
            match lid.hides(tile) {
                Hides::All if lid.face.needs(tile).is_empty() => return false,
                Hides::Nothing => {}
                _ => {
                    self.picks.push(address);
                    *needs |= lid.face.needs(tile) | Features::LIDS | Features::HEIGHTS;
                }
            }
        }
        true
    }
}
