//! Turns lists of tiles by lamp into lists of lamps by tile.
//!
//! A round is one light pass. A frame has one for each kind of lamp in it, and more where its
//! lists would outgrow a texture or keep a GPU too long, so there is no cap on lamps.
//!
//! Its records are: one for each tile, with where its lamps start and where the clear, the hard
//! and the soft lamps in it end; the lamps' own records; and the lists.

use gloaming_scene::{Blend, Handle, Light, LightKind, glam::Vec3, world::Lamp};

use super::{
    cast::{Cast, NOTHING, Shadowed, Stretch},
    lamp_records::Shining,
    reach::Emitter,
};
use crate::{features::Features, resources::Record};

/// What the smallest texture that WebGL2 allows can hold.
const MOST_RECORDS: usize = 2048 * 2048;
/// Mesa's software rasteriser leaves a shader's loops after 65,535 turns.
const LONGEST_LIST: usize = 30_000;

/// A lamp's light from one emitter, on the tiles that it lights or on those in its faint shadows.
pub(super) struct Beam<'a> {
    pub shining: &'a Shining<'a>,
    pub emitter: &'a Emitter,
    /// Multiplies its power.
    share: Vec3,
    clear: &'a [Stretch],
    shadowed: &'a [Shadowed],
}

impl<'a> Beam<'a> {
    /// Those that reach the view.
    pub fn all(shining: &'a Shining<'a>, emitter: &'a Emitter) -> impl Iterator<Item = Self> {
        let Cast { clear, shadowed, dark, .. } = &emitter.cast;
        let share = |seen: Vec3| Vec3::ONE.lerp(seen, shining.lamp.light.shadow_strength);
        let lit = Self { shining, emitter, share: share(emitter.escapes), clear, shadowed };
        let faint = Self { share: share(Vec3::ZERO), clear: dark, shadowed: &[], ..lit };
        [lit, faint].into_iter().filter(|beam| !(beam.clear.is_empty() && beam.shadowed.is_empty()))
    }

    pub fn needs(&self) -> Features {
        let shadows = if self.is_soft() { Features::SOFT_SHADOWS } else { Features::HARD_SHADOWS };
        let faint = Features::FAINT_SHADOWS.when(self.shining.lamp.light.shadow_strength < 1.0);
        self.shining.needs
            | Features::CLEAR_LAMPS.when(!self.clear.is_empty())
            | (shadows | faint | self.emitter.cast.needs).when(!self.shadowed.is_empty())
    }

    fn is_soft(&self) -> bool {
        self.shining.lamp.light.source_radius > 0.0
    }

    /// Which end of a tile's list its shadowed entries move, and whether far wedges come first there.
    fn section(&self, features: Features) -> (usize, bool) {
        match self.is_soft() {
            false => (2, false),
            true => (3, features.contains(Features::FAR_WEDGES)),
        }
    }

    /// At most how many records it adds in all, and to one tile.
    fn cost(&self) -> (usize, usize) {
        let (Self { clear, shadowed, .. }, picks) = (self, &self.emitter.cast.picks);
        let tiles = clear.iter().map(|stretch| stretch.1 as usize).sum::<usize>() + shadowed.len();
        let faces = shadowed.iter().map(|tile| tile.wedges + tile.lids).max().unwrap_or(0);
        let own = self.shining.record_count();
        (own + 2 * tiles + 3 * picks.len(), own - 6 + faces as usize)
    }
}

#[derive(Default)]
pub(super) struct Round {
    pub records: Vec<Record>,
    pub features: Features,
    /// How many tiles are of each of [`super::pass::CLASSES`].
    pub classes: [u32; 4],
}

/// Rounds hold lamps of one kind, in this order. Images, chains and lamps that meshes shade are kept apart because their
/// code would slow every other lamp. A chain's nodes must be summed before they are blended, so
/// where that matters each chain is a kind of its own.
pub(super) fn kind(lamp: &Lamp, needs: Features) -> (Blend, bool, bool, Option<Handle<Light>>) {
    let Light { blend, kind, .. } = &lamp.light;
    let alone = lamp.path.is_some() && matches!(blend, Blend::Max | Blend::Screen);
    (
        *blend,
        lamp.path.is_some() || matches!(kind, LightKind::Image { .. }),
        needs.contains(Features::MESH_SHADOWS),
        alone.then_some(lamp.handle),
    )
}

/// How many of the beams go in the next round: at least one, if there is any.
pub(super) fn fitting(beams: &[Beam<'_>], reserved: usize) -> usize {
    let (mut records, mut longest) = (reserved, 0);
    let kind = |beam: &Beam<'_>| kind(beam.shining.lamp, beam.shining.needs);
    let fits = beams.iter().take_while(|beam| {
        let cost = beam.cost();
        (records, longest) = (records + cost.0, longest + cost.1);
        records <= MOST_RECORDS && longest <= LONGEST_LIST && kind(beam) == kind(&beams[0])
    });
    fits.count().max(1).min(beams.len())
}

/// A far wedge costs about half of another, but their loop takes a turn for every shadowed entry.
pub(super) fn far_loop(beams: &[Beam<'_>]) -> Features {
    let tiles = beams.iter().filter(|beam| beam.is_soft()).flat_map(|beam| beam.shadowed);
    Features::FAR_WEDGES.when(tiles.map(|tile| i64::from(tile.far) - 1).sum::<i64>() > 0)
}

impl Round {
    /// `zones` is empty, or holds the start of every tile's list.
    pub fn fill(
        &mut self,
        tile_count: usize,
        beams: &[Beam<'_>],
        zones: &[Vec<Record>],
        features: Features,
    ) {
        let wedge_length = 1 + u32::from(features.intersects(Features::FACES));
        let records = &mut self.records;
        records.clear();
        records.resize(tile_count, Record::default());
        let entries: Vec<Record> = beams
            .iter()
            .map(|beam| match features.contains(Features::COMPACT) {
                true => beam.shining.compact(beam.emitter, beam.share),
                false => beam.shining.write(beam.emitter, beam.share, records),
            })
            .collect();

        // Each tile's record first counts its lists, then points at where each is being filled.
        let headers = &mut records[..tile_count];
        for beam in beams {
            for &(first, length) in beam.clear {
                headers[first as usize..][..length as usize]
                    .iter_mut()
                    .for_each(|header| header[1] += 1);
            }
            let (kind, far_first) = beam.section(features);
            for tile in beam.shadowed {
                let (far, far_length) =
                    if far_first { (tile.far, tile.far.max(1)) } else { (0, 0) };
                headers[tile.tile as usize][kind] +=
                    1 + far_length + (tile.wedges - far) * wedge_length + tile.lids * 3;
            }
        }
        let mut end = records.len() as u32;
        for (tile, header) in records[..tile_count].iter_mut().enumerate() {
            header[0] = zones.get(tile).map_or(0, |list| list.len() as u32 + 1);
            for length in header {
                end += std::mem::replace(length, end);
            }
        }
        records.resize(end as usize, Record::default());

        for (tile, list) in zones.iter().enumerate() {
            let start = records[tile][0] as usize;
            records[start..][..list.len()].copy_from_slice(list);
            records[start + list.len()][0] = start as u32;
            records[tile][0] = records[tile][1];
        }
        for (beam, entry) in beams.iter().zip(entries) {
            add_beam(records, beam, entry, wedge_length as usize, features);
        }
        self.features = features;
        self.classes = [0; 4];
        for &[start, clear, hard, soft] in &records[..tile_count] {
            self.classes[[true, clear > start, hard > clear, soft > hard]
                .iter()
                .rposition(|&has| has)
                .unwrap_or(0)] += 1;
        }
    }
}

fn add_beam(
    records: &mut [Record],
    beam: &Beam<'_>,
    entry: Record,
    wedge_length: usize,
    features: Features,
) {
    for tile in beam.clear.iter().flat_map(|&(first, length)| first..first + length) {
        let at = records[tile as usize][1];
        records[tile as usize][1] = at + 1;
        records[at as usize] = entry;
    }
    let ((kind, far_first), Cast { picks, faces, .. }) =
        (beam.section(features), &beam.emitter.cast);
    let mut picks = &picks[..];
    for tile in beam.shadowed {
        let mut take = |count: u32| picks.split_off(..count as usize).unwrap_or_default();
        let far = take(if far_first { tile.far } else { 0 });
        let (near, lids) = (take(tile.wedges - far.len() as u32), take(tile.lids));
        let start = records[tile.tile as usize][kind] as usize;
        let mut at = start + 1;
        // The marks in the lowest bits are those that `add_shadowed_lamp` reads.
        let mut add_wedges = |wedges: &[u32], length: usize, nothing_follows: bool| {
            for (left, &pick) in (0..wedges.len()).rev().zip(wedges) {
                let [x, y, z, w] = faces[pick as usize];
                records[at] = [
                    x & !1 | u32::from(left == 0),
                    y & !1 | u32::from(nothing_follows),
                    z & !1,
                    w & !1,
                ];
                if length == 2 {
                    records[at + 1] = faces[pick as usize + 1];
                }
                at += length;
            }
        };
        if far_first {
            add_wedges(if far.is_empty() { &[NOTHING] } else { far }, 1, near.is_empty());
        }
        add_wedges(near, wedge_length, true);
        for &lid in lids {
            records[at..at + 3].copy_from_slice(&faces[lid as usize..][..3]);
            at += 3;
        }
        records[start] = entry;
        if !features.contains(Features::COMPACT) {
            records[start][3] = ((at - start - 1) as u32) << 1 | u32::from(tile.lids > 0);
        }
        records[tile.tile as usize][kind] = at as u32;
    }
}
