//! A loose grid on several levels. Moving an item costs the same however many there are.

use std::ops::ControlFlow;

use glam::{BVec4A, IVec2, Vec2, Vec4, ivec2};
use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SecondaryMap};

use super::{
    Edge,
    cell::{Cell, Four},
};
use crate::{Bounds, Handle};

/// Finding a cell costs as much as testing dozens of items, so cells are large.
const SMALLEST_CELL: f32 = 256.0;
/// Each level's cells are twice as wide. The last level is for what fits no other.
const LAST_LEVEL: u32 = 29;
/// One in this many of all the items is a crowd.
const CROWD_SHARE: usize = 16;

pub(super) struct Index<T> {
    /// The levels that have been used.
    levels: Vec<Level<T>>,
    homes: SecondaryMap<DefaultKey, Home>,
}

struct Level<T> {
    side: f32,
    per_side: f32,
    /// No item reaches further than this from its centre.
    overhang: f32,
    cells: FxHashMap<IVec2, Cell<T>>,
}

#[derive(Clone, Copy)]
struct Home {
    cell: (usize, IVec2),
    slot: usize,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { levels: Vec::new(), homes: SecondaryMap::new() }
    }
}

impl<T> Index<T> {
    /// An item lives in the cell of its centre, on the first level whose cells are as wide as it is.
    fn make_room(&mut self, bounds: Bounds) -> (usize, IVec2) {
        let width = bounds.size().max_element();
        let side_of = |level: u32| SMALLEST_CELL * (1u32 << level) as f32;
        let side = (0..LAST_LEVEL).map(side_of).find(|&side| width <= side);
        let side = side.unwrap_or(side_of(LAST_LEVEL));
        let found = self.levels.iter().position(|level| level.side == side).unwrap_or_else(|| {
            self.levels.push(Level {
                side,
                per_side: side.recip(),
                overhang: 0.0,
                cells: FxHashMap::default(),
            });
            self.levels.len() - 1
        });
        let level = &mut self.levels[found];
        level.overhang = level.overhang.max(width / 2.0 + rounding(bounds));
        (found, level.cell(bounds.center()))
    }

    /// Adds or moves an item, or with `None` removes it.
    pub fn set(&mut self, handle: Handle<T>, bounds: Option<Bounds>) {
        let wanted = bounds.map(|bounds| (bounds, self.make_room(bounds)));
        if let Some(&Home { cell, slot }) = self.homes.get(handle.0)
            && let Some(entries) = self.levels[cell.0].cells.get_mut(&cell.1)
        {
            if let Some((bounds, _)) = wanted.filter(|wanted| wanted.1 == cell) {
                return entries.set(slot, bounds);
            }
            if let Some(moved) = entries.swap_remove(slot) {
                self.homes[moved.0].slot = slot;
            } else if entries.is_empty() {
                self.levels[cell.0].cells.remove(&cell.1);
            }
            self.homes.remove(handle.0);
        }
        if let Some((bounds, cell)) = wanted {
            let entries = self.levels[cell.0].cells.entry(cell.1).or_default();
            self.homes.insert(handle.0, Home { cell, slot: entries.push(handle, bounds) });
        }
    }

    /// Visits each item whose bounds touch `area`.
    #[inline]
    pub fn visit(&self, area: Bounds, mut visit: impl FnMut(Handle<T>)) {
        let _ = self.search(
            area,
            |_, _| (area.min.x, area.max.x),
            |four| four.touch(area),
            |handle| {
                visit(handle);
                ControlFlow::Continue(())
            },
        );
    }

    /// As [`Self::visit`], for items that are large in memory: a crowd is far quicker to read in order.
    #[inline]
    pub fn visit_in_memory_order(&self, area: Bounds, mut visit: impl FnMut(Handle<T>)) {
        let mut found = Vec::new();
        self.visit(area, |handle| found.push(handle));
        if found.len() * CROWD_SHARE > self.homes.capacity() {
            let mut is_found = vec![false; self.homes.capacity() + 1];
            found.drain(..).for_each(|handle| is_found[handle.index()] = true);
            found.extend(self.homes.keys().map(Handle::new).filter(|it| is_found[it.index()]));
        }
        found.into_iter().for_each(&mut visit);
    }

    /// Visits each item whose bounds come within `margin` of a line, until told to stop.
    #[inline]
    pub fn visit_along(
        &self,
        line: Edge,
        margin: f32,
        visit: impl FnMut(Handle<T>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let margin = margin + 4.0 * rounding(line.bounds());
        let (area, step) = (line.bounds().grown(margin), line.b - line.a);
        let per_north = || (1.0 / step.y).clamp(-1e20, 1e20);
        let x_at = |y: f32| line.a.x + step.x * ((y - line.a.y) * per_north()).clamp(0.0, 1.0);
        let across = step.perp();
        let (middle, width) = (across.dot(line.a), across.abs().element_sum() * margin);
        // Which of a rectangle's sides make the corner that is furthest to the line's left.
        let (x, y) = (usize::from(across.x > 0.0), usize::from(across.y > 0.0));
        self.search(
            area,
            |south, north| {
                let (one, other) = (x_at(south - margin), x_at(north + margin));
                (one.min(other) - margin, one.max(other) + margin)
            },
            |four| {
                let left = |x: usize, y: usize| four.x[x] * across.x + four.y[y] * across.y;
                four.touch(area)
                    & left(x, y).cmpge(Vec4::splat(middle - width))
                    & left(1 - x, 1 - y).cmple(Vec4::splat(middle + width))
            },
            visit,
        )
    }

    /// Searches an area whose west and east ends, between two values of y, are given by `ends`.
    /// Its loops are plain, since each caller would compile every adapter again.
    #[inline]
    fn search(
        &self,
        area: Bounds,
        ends: impl Fn(f32, f32) -> (f32, f32),
        are_wanted: impl Fn(&Four) -> BVec4A,
        mut visit: impl FnMut(Handle<T>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for level in &self.levels {
            if level.cells.is_empty() {
                continue;
            }
            let reach = area.grown(level.overhang);
            let (first, last) = (level.cell(reach.min), level.cell(reach.max));
            let span = last.as_vec2() - first.as_vec2() + 1.0;
            let is_small = span.element_product() <= 9.0;
            let row = |y: i32| {
                if is_small {
                    return first.x..=last.x;
                }
                let south = y as f32 * level.side;
                let (west, east) =
                    ends(south - level.overhang, south + level.side + level.overhang);
                let cells = level.cell(Vec2::new(west - level.overhang, east + level.overhang));
                cells.x..=cells.y
            };
            let is_exact = first.min_element() > -(1 << 22) && last.max_element() < 1 << 22;
            let lookups = || row(first.y.midpoint(last.y)).size_hint().0 as f32 * span.y;
            let most = 2.0 * level.cells.len() as f32 + 4.0;
            if is_exact && (span.element_product() < most || lookups() < most) {
                for y in first.y..last.y + 1 {
                    let (west, east) = row(y).into_inner();
                    for x in west..east + 1 {
                        let Some(cell) = level.cells.get(&ivec2(x, y)) else { continue };
                        cell.search(&are_wanted, &mut visit)?;
                    }
                }
            } else {
                for (key, cell) in &level.cells {
                    if (key.cmpge(first) & key.cmple(last)).all() {
                        cell.search(&are_wanted, &mut visit)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl<T> Level<T> {
    /// Rounds down without `floor`, which is a call into a library on older processors.
    #[inline]
    fn cell(&self, point: Vec2) -> IVec2 {
        let cells = point * self.per_side;
        let whole = cells.as_ivec2();
        whole.saturating_sub(cells.cmplt(whole.as_vec2()).into())
    }
}

/// How far rounding may move a point that is worked out from these bounds.
#[inline]
fn rounding(bounds: Bounds) -> f32 {
    bounds.min.abs().max(bounds.max.abs()).max_element() * f32::EPSILON
}
