//! A loose grid on several levels. Moving an item costs the same however many there are.

use glam::IVec2;
use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SecondaryMap};

use crate::{Bounds, Handle};

const SMALLEST_CELL: f32 = 64.0;
/// Each level's cells are twice as wide. The last level has one cell, for what fits no other.
const LEVELS: usize = 20;

pub(super) struct Index<T> {
    levels: [FxHashMap<IVec2, Vec<Entry<T>>>; LEVELS],
    homes: SecondaryMap<DefaultKey, Home>,
}

struct Entry<T> {
    bounds: Bounds,
    handle: Handle<T>,
}

#[derive(Clone, Copy)]
struct Home {
    cell: (usize, IVec2),
    slot: usize,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { levels: Default::default(), homes: SecondaryMap::new() }
    }
}

fn cell_side(level: usize) -> f32 {
    SMALLEST_CELL * (1 << level) as f32
}

/// An item lives in the cell of its centre, on the first level whose cells are as wide as it is.
fn cell_of(bounds: Bounds) -> (usize, IVec2) {
    let side = bounds.size().max_element();
    match (0..LEVELS - 1).find(|&level| side <= cell_side(level)) {
        Some(level) => (level, (bounds.center() / cell_side(level)).floor().as_ivec2()),
        None => (LEVELS - 1, IVec2::ZERO),
    }
}

impl<T> Index<T> {
    /// Adds or moves an item, or with `None` removes it.
    pub fn set(&mut self, handle: Handle<T>, bounds: Option<Bounds>) {
        let wanted = bounds.map(|bounds| (bounds, cell_of(bounds)));
        if let Some(&Home { cell, slot }) = self.homes.get(handle.0)
            && let Some(entries) = self.levels[cell.0].get_mut(&cell.1)
        {
            if let Some((bounds, _)) = wanted.filter(|wanted| wanted.1 == cell) {
                entries[slot].bounds = bounds;
                return;
            }
            entries.swap_remove(slot);
            if let Some(moved) = entries.get(slot) {
                self.homes[moved.handle.0].slot = slot;
            } else if entries.is_empty() {
                self.levels[cell.0].remove(&cell.1);
            }
            self.homes.remove(handle.0);
        }
        if let Some((bounds, cell)) = wanted {
            let entries = self.levels[cell.0].entry(cell.1).or_default();
            self.homes.insert(handle.0, Home { cell, slot: entries.len() });
            entries.push(Entry { bounds, handle });
        }
    }

    /// Visits each item whose bounds touch `area`.
    #[inline]
    pub fn visit(&self, area: Bounds, mut visit: impl FnMut(Handle<T>, Bounds)) {
        let mut search = |entries: &Vec<Entry<T>>| {
            for entry in entries.iter().filter(|entry| entry.bounds.touches(area)) {
                visit(entry.handle, entry.bounds);
            }
        };
        for (level, cells) in self.levels.iter().enumerate().filter(|(_, cells)| !cells.is_empty())
        {
            let side = cell_side(level);
            let reach = area.grown(side / 2.0);
            let (first, last) = ((reach.min / side).floor(), (reach.max / side).floor());
            let few = (last - first + 1.0).element_product() < 2.0 * cells.len() as f32;
            let (first, last) = (first.as_ivec2(), last.as_ivec2());
            if level == LEVELS - 1 {
                cells.values().for_each(&mut search);
            } else if few {
                let keys = (first.y..=last.y)
                    .flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
                keys.filter_map(|key| cells.get(&key)).for_each(&mut search);
            } else {
                let near =
                    cells.iter().filter(|(key, _)| (key.cmpge(first) & key.cmple(last)).all());
                near.for_each(|(_, entries)| search(entries));
            }
        }
    }
}
