//! Turns lists of tiles by lamp into lists of lamps by tile.
//!
//! A round's records are: one for each tile, with where its lamps start and where the clear, the
//! hard and the soft lamps in it end; the lamps' own records; and the lists.

use super::{cast::Shadowed, round::Beam};
use crate::{
    features::Features,
    resources::{Record, floats},
    threads,
};

/// About how many records are written by one core at a time, which keeps them in its cache.
const BAND_RECORDS: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Round {
    pub records: Vec<Record>,
    /// Those before the lists, while they are worked out.
    pub head: Vec<Record>,
    pub features: Features,
    /// How many tiles are of each of [`super::pass::CLASSES`].
    pub classes: [u32; 4],
}

/// How a round's lists are laid out.
#[derive(Clone, Copy)]
struct Layout {
    is_compact: bool,
    has_far_loop: bool,
    wedge_length: u32,
}

impl Layout {
    /// Which end of a tile's list a beam's shadowed entries move, how many records come before
    /// their faces, and whether far wedges are the first of those.
    #[inline]
    fn section(self, beam: &Beam<'_>) -> (usize, u32, bool) {
        match beam.is_soft() {
            false => (2, 1, false),
            true => (3, 1 + u32::from(self.is_compact), self.has_far_loop),
        }
    }
}

/// Some tiles that follow one another: their records, and their lists.
struct Band<'a> {
    first_tile: u32,
    headers: &'a mut [Record],
    /// The address of its lists.
    start: usize,
    lists: &'a mut [Record],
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
        let layout = Layout {
            is_compact: features.contains(Features::COMPACT),
            has_far_loop: features.contains(Features::FAR_WEDGES),
            wedge_length: 1 + u32::from(features.intersects(Features::FACES)),
        };
        let Self { records, head, .. } = self;
        head.clear();
        head.resize(tile_count, Record::default());
        let entries: Vec<Record> = beams
            .iter()
            .map(|beam| match layout.is_compact {
                true => beam.shining.compact(beam.emitter, beam.share),
                false => beam.shining.write(beam.emitter, beam.share, head),
            })
            .collect();

        // Each tile's record first counts its lists, then points at where each is being filled.
        let mut end = head.len() as u32;
        let headers = &mut head[..tile_count];
        beams.iter().for_each(|beam| count(headers, beam, layout));
        for (tile, header) in headers.iter_mut().enumerate() {
            header[0] = zones.get(tile).map_or(0, |list| list.len() as u32 + 1);
            for length in header {
                end += std::mem::replace(length, end);
            }
        }
        // What an earlier frame left is all written over.
        records.resize(end as usize, Record::default());
        records[..head.len()].copy_from_slice(head);

        for (tile, list) in zones.iter().enumerate() {
            let start = records[tile][0] as usize;
            records[start..][..list.len()].copy_from_slice(list);
            records[start + list.len()] = [start as u32, 0, 0, 0];
            records[tile][0] = records[tile][1];
        }
        threads::share(&mut Band::all(records, &head[..tile_count]), |_, band| {
            beams.iter().zip(&entries).for_each(|(beam, &entry)| band.add(beam, entry, layout));
        });
        self.features = features;
        self.classes = [0; 4];
        for &[start, clear, hard, soft] in &self.records[..tile_count] {
            self.classes[[true, clear > start, hard > clear, soft > hard]
                .iter()
                .rposition(|&has| has)
                .unwrap_or(0)] += 1;
        }
    }
}

/// Adds the lengths of a beam's entries to the tiles' records.
fn count(headers: &mut [Record], beam: &Beam<'_>, layout: Layout) {
    for &(first, length) in beam.clear {
        headers[first as usize..][..length as usize].iter_mut().for_each(|header| header[1] += 1);
    }
    let (kind, own, far_first) = layout.section(beam);
    for tile in beam.shadowed {
        let (far, far_length) = if far_first { (tile.far, tile.far.max(1)) } else { (0, 0) };
        headers[tile.tile as usize][kind] +=
            own + far_length + (tile.wedges - far) * layout.wedge_length + tile.lids * 3;
    }
}

impl<'a> Band<'a> {
    /// Parts the records by tile. `starts` says where each tile's lists begin.
    fn all(records: &'a mut [Record], starts: &[Record]) -> Vec<Self> {
        let (end, mut bands) = (records.len(), Vec::new());
        let start_of = |tile: usize| starts.get(tile).map_or(end, |header| header[0] as usize);
        let (headers, mut lists) = records.split_at_mut(start_of(0));
        let tiles = starts.len().div_ceil(lists.len().div_ceil(BAND_RECORDS).max(1)).max(1);
        for (first, headers) in (0..).step_by(tiles).zip(headers[..starts.len()].chunks_mut(tiles))
        {
            let start = start_of(first);
            let lists = lists.split_off_mut(..start_of(first + tiles) - start).unwrap_or_default();
            bands.push(Self { first_tile: first as u32, headers, start, lists });
        }
        bands
    }

    fn add(&mut self, beam: &Beam<'_>, entry: Record, layout: Layout) {
        let (first, end) = (self.first_tile, self.first_tile + self.headers.len() as u32);
        let clear = &beam.clear[beam.clear.partition_point(|it| it.0 + it.1 <= first)..];
        for &(from, length) in clear.iter().take_while(|it| it.0 < end) {
            let tiles =
                (from.max(first) - first) as usize..((from + length).min(end) - first) as usize;
            for header in &mut self.headers[tiles] {
                self.lists[header[1] as usize - self.start] = entry;
                header[1] += 1;
            }
        }
        let shadowed = &beam.shadowed[beam.shadowed.partition_point(|it| it.tile < first)..];
        for tile in shadowed.iter().take_while(|it| it.tile < end) {
            self.add_shadowed(beam, tile, entry, layout);
        }
    }

    #[inline]
    fn add_shadowed(&mut self, beam: &Beam<'_>, tile: &Shadowed, entry: Record, layout: Layout) {
        let ((kind, own, far_first), cast) = (layout.section(beam), &beam.emitter.cast);
        let (wedges, lids) = cast.picks[tile.first as usize..].split_at(tile.wedges as usize);
        let (far, near) = wedges.split_at(if far_first { tile.far as usize } else { 0 });
        let end = &mut self.headers[(tile.tile - self.first_tile) as usize][kind];
        let (records, mut at) = (&mut self.lists[*end as usize - self.start..], own as usize);
        records[at - 1] = floats([beam.shining.lamp.light.source_radius; 4]);
        records[0] = entry;
        // The marks in the lowest bits are those that `add_shadowed_lamp` reads.
        let mut add_wedges = |wedges: &[u32], length: u32, nothing_follows: bool| {
            for (left, &pick) in (0..wedges.len()).rev().zip(wedges) {
                let [x, y, z, w] = cast.wedges[pick as usize];
                records[at] = [
                    x & !1 | u32::from(left == 0),
                    y & !1 | u32::from(nothing_follows),
                    z & !1,
                    w & !1,
                ];
                if length == 2 {
                    records[at + 1] = cast.faces[pick as usize];
                }
                at += length as usize;
            }
        };
        if far_first {
            let nothing = &[cast.nothing()];
            add_wedges(if far.is_empty() { nothing } else { far }, 1, near.is_empty());
        }
        add_wedges(near, layout.wedge_length, true);
        for &lid in &lids[..tile.lids as usize] {
            records[at..at + 3].copy_from_slice(&cast.lids[lid as usize]);
            at += 3;
        }
        if !layout.is_compact {
            records[0][3] = (at as u32 - 1) << 1 | u32::from(tile.lids > 0);
        }
        *end += at as u32;
    }
}
