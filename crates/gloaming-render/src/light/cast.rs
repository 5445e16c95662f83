//! Sorts the tiles that a lamp reaches into dark ones, clear ones, and ones with a few faces.

use gloaming_scene::{
    glam::{Vec2, Vec3},
    world::Edge,
};

use super::{
    bearing::Arc,
    casters::{Casters, Source},
    face::{Hides, Target},
    horizon::Horizon,
    lid::Lid,
    picking::{Picking, Picks},
    receivers::Volume,
    wedge::Wedge,
};
use crate::{
    features::Features,
    resources::{Record, floats},
};

/// A shadowed tile's faces are the picks from `first`: `wedges`, of which some are `far`, then `lids`.
#[derive(Clone, Copy)]
pub(super) struct Shadowed {
    pub tile: u32,
    pub first: u32,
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

/// What a lamp's tiles are sorted by.
#[derive(Default)]
pub(super) struct Sorter {
    pub casters: Casters,
    horizon: Horizon,
    /// Those of each run's edges, and then of its chord. Once they are made, runs index these.
    wedges: Vec<Wedge>,
    picks: [Picks; 2],
}

/// Where the light from one point goes.
#[derive(Default)]
pub(super) struct Cast {
    pub clear: Vec<Stretch>,
    pub shadowed: Vec<Shadowed>,
    /// Kept only for a lamp whose shadows are not black.
    pub dark: Vec<Stretch>,
    /// Indices of wedges and lids.
    pub picks: Vec<u32>,
    /// Each wedge's corners, and apart from those its face, which most rounds do not read.
    pub wedges: Vec<Record>,
    pub faces: Vec<Record>,
    pub lids: Vec<[Record; 3]>,
    /// What the shader needs for these faces.
    pub needs: Features,
}

impl Cast {
    pub fn reset(&mut self) {
        self.clear.clear();
        self.shadowed.clear();
        self.dark.clear();
        self.picks.clear();
        self.wedges.clear();
        self.faces.clear();
        self.lids.clear();
        self.needs = Features::empty();
    }

    #[inline]
    pub fn add_clear(&mut self, tile: u32) {
        extend_stretch(&mut self.clear, tile);
    }

    pub fn add_dark(&mut self, tile: u32) {
        extend_stretch(&mut self.dark, tile);
    }

    /// Starts afresh with every face that matters: each run's edges and chord, a wedge that hides
    /// nothing, and the lids. `owned` says whether any pixel in reach has an owner.
    pub fn begin(&mut self, sorter: &mut Sorter, source: &Source, owned: bool) {
        let Sorter { casters: Casters { edges, runs, lids, .. }, horizon, wedges, picks } = sorter;
        horizon.build(runs, source, owned);
        self.reset();
        wedges.clear();
        for run in runs {
            let own = &edges[run.edges.start as usize..run.edges.end as usize];
            run.edges = wedges.len() as u32..(wedges.len() + own.len()) as u32;
            wedges.extend(own.iter().map(|&edge| Wedge::new(edge, source.radius)));
            self.faces.resize(wedges.len(), run.face.record());
            wedges.push(Wedge::new(run.chord, source.radius));
            self.faces.push(run.face.endless().record());
        }
        picks.iter_mut().for_each(|picks| picks.make_room(wedges.len()));

        let record = |Edge { a, b }: Edge| floats([a.x, a.y, b.x, b.y]);
        self.wedges.extend(wedges.iter().map(|wedge| record(wedge.edge)));
        self.wedges.push(record(Edge { a: Vec2::X * 1e9, b: Vec2::X * 1e9 }));
        self.faces.push(Record::default());
        self.lids.extend(lids.iter().map(Lid::records));
    }

    /// The wedge that has no width. A shadowed tile needs at least one.
    #[inline]
    pub fn nothing(&self) -> u32 {
        self.wedges.len() as u32 - 1
    }

    /// Adds a tile and says so, unless it is dark.
    #[inline]
    pub fn add_tile(
        &mut self,
        index: u32,
        volume: &Volume,
        lamp: Vec3,
        source: &Source,
        Sorter { casters, horizon, wedges, picks }: &mut Sorter,
    ) -> bool {
        let tile = Target::new(volume, lamp, source.radius);
        let arc = Arc::of(tile.ground());
        let distance = tile.ground().distance_squared(Vec2::ZERO).sqrt();
        let low = horizon.holds_for(&tile);
        let furthest = (tile.center.abs() + tile.half).length();
        if low && horizon.hides(arc, distance, furthest) {
            return false;
        }
        let mut picking =
            Picking { tile, distance, source, wedges, picks, needs: Features::empty() };
        let lit = horizon.all_runs(arc, furthest, low, |run| picking.pick(&casters.runs[run]));
        let (mut needs, [far, near]) = (picking.needs, picks.each_mut().map(Picks::take));
        if !lit {
            return false;
        }
        let first = self.picks.len();
        self.picks.extend_from_slice(far);
        self.picks.extend_from_slice(near);
        self.picks.extend((self.picks.len() == first).then_some(self.nothing()));
        let wedges = self.picks.len() - first;
        let lit = self.pick_lids(casters, &tile, &mut needs);
        let lids = self.picks.len() - first - wedges;
        if !lit || far.len() + near.len() + lids == 0 {
            self.picks.truncate(first);
            if lit {
                self.add_clear(index);
            }
            return lit;
        }
        let [first, wedges, far, lids] = [first, wedges, far.len(), lids].map(|it| it as u32);
        self.shadowed.push(Shadowed { tile: index, first, wedges, far, lids });
        self.needs |= needs;
        true
    }

    /// Says whether any light is left.
    #[inline]
    fn pick_lids(&mut self, casters: &Casters, tile: &Target, needs: &mut Features) -> bool {
        for (index, lid) in (0..).zip(&casters.lids) {
            match lid.hides(tile) {
                Hides::All if lid.face.needs(tile).is_empty() => return false,
                Hides::Nothing => {}
                _ => {
                    self.picks.push(index);
                    *needs |= lid.face.needs(tile) | Features::LIDS | Features::HEIGHTS;
                }
            }
        }
        true
    }
}
