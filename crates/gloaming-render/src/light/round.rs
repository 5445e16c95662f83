//! Turns lists of tiles by lamp into lists of lamps by tile.
//!
//! A round is one light pass. A frame has one for each blend that it uses, and more where its
//! lists would outgrow a texture or keep a GPU too long, so there is no cap on lamps.
//!
//! Its records are: one for each tile, with where its list starts and where the clear, the hard
//! and the soft lamps in it end; the lamps' own records; and the lists.

use gloaming_scene::glam::Vec3;

use super::{
    cast::{Cast, Shadowed, Stretch},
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

    /// At most how many records it adds in all, and to one tile.
    fn cost(&self) -> (usize, usize) {
        let (Self { clear, shadowed, .. }, picks) = (self, &self.emitter.cast.picks);
        let tiles = clear.iter().map(|stretch| stretch.1 as usize).sum::<usize>() + shadowed.len();
        let faces = shadowed.iter().map(|tile| tile.wedges + tile.lids).max().unwrap_or(0);
        let own = self.shining.record_count();
        (own + tiles + 3 * picks.len(), own - 5 + faces as usize)
    }
}

#[derive(Default)]
pub(super) struct Round {
    pub records: Vec<Record>,
    pub features: Features,
}

/// How many of the beams go in the next round: at least one, if there is any.
pub(super) fn fitting(beams: &[Beam<'_>], reserved: usize) -> usize {
    let (mut records, mut longest) = (reserved, 0);
    let blend = |beam: &Beam<'_>| beam.shining.lamp.light.blend;
    let fits = beams.iter().take_while(|beam| {
        let cost = beam.cost();
        (records, longest) = (records + cost.0, longest + cost.1);
        records <= MOST_RECORDS && longest <= LONGEST_LIST && blend(beam) == blend(&beams[0])
    });
    fits.count().max(1).min(beams.len())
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
        let detailed =
            Features::HEIGHTS | Features::OWNERS | Features::GLASS | Features::PENETRATION;
        let wedge_length = 1 + u32::from(features.intersects(detailed));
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
            let kind = 2 + usize::from(beam.is_soft());
            for tile in beam.shadowed {
                headers[tile.tile as usize][kind] += 1 + tile.wedges * wedge_length + tile.lids * 3;
            }
        }
        let mut end = records.len() as u32;
        for (tile, header) in records[..tile_count].iter_mut().enumerate() {
            header[0] = zones.get(tile).map_or(0, Vec::len) as u32;
            for length in header {
                end += std::mem::replace(length, end);
            }
        }
        records.resize(end as usize, Record::default());

        for (tile, list) in zones.iter().enumerate() {
            let start = records[tile][0] as usize;
            records[start..][..list.len()].copy_from_slice(list);
        }
        for (beam, entry) in beams.iter().zip(entries) {
            add_beam(records, beam, entry, wedge_length as usize);
        }
        self.features = features;
    }
}

fn add_beam(records: &mut [Record], beam: &Beam<'_>, entry: Record, wedge_length: usize) {
    let (&Beam { clear, shadowed, .. }, Cast { picks, faces, .. }) = (beam, &beam.emitter.cast);
    for tile in clear.iter().flat_map(|&(first, length)| first..first + length) {
        let at = records[tile as usize][1];
        records[tile as usize][1] = at + 1;
        records[at as usize] = entry;
    }
    let (kind, mut picks) =
        (2 + usize::from(beam.is_soft()), picks.iter().map(|&pick| pick as usize));
    for tile in shadowed {
        let mut at = records[tile.tile as usize][kind] as usize;
        records[at] = entry;
        records[at][3] += tile.lids;
        at += 1;
        for (pick, left) in picks.by_ref().take(tile.wedges as usize).zip((0..tile.wedges).rev()) {
            // The lowest bit of a wedge marks the last one.
            let [x, rest @ ..] = faces[pick];
            records[at] = [x & !1 | u32::from(left == 0), rest[0], rest[1], rest[2]];
            if wedge_length == 2 {
                records[at + 1] = faces[pick + 1];
            }
            at += wedge_length;
        }
        for pick in picks.by_ref().take(tile.lids as usize) {
            records[at..at + 3].copy_from_slice(&faces[pick..pick + 3]);
            at += 3;
        }
        records[tile.tile as usize][kind] = at as u32;
    }
}
