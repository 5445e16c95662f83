//! The items in one cell of an index, laid out so that four are tested at once.

use std::ops::ControlFlow;

use glam::{BVec4A, Vec4};

use crate::{Bounds, Handle};

/// The sides of four rectangles. Each array holds the least and then the most.
#[derive(Clone, Copy)]
pub(super) struct Four {
    pub x: [Vec4; 2],
    pub y: [Vec4; 2],
}

impl Four {
    /// These fail every test.
    const NONE: Self = Self { x: [Vec4::NAN; 2], y: [Vec4::NAN; 2] };

    #[inline(always)]
    pub fn touch(&self, area: Bounds) -> BVec4A {
        let overlap = |[least, most]: [Vec4; 2], from: f32, to: f32| {
            least.cmple(Vec4::splat(to)) & most.cmpge(Vec4::splat(from))
        };
        overlap(self.x, area.min.x, area.max.x) & overlap(self.y, area.min.y, area.max.y)
    }

    fn get(&self, lane: usize) -> Bounds {
        let corner = |end: usize| glam::vec2(self.x[end][lane], self.y[end][lane]);
        Bounds { min: corner(0), max: corner(1) }
    }

    fn set(&mut self, lane: usize, bounds: Bounds) {
        for (end, corner) in [bounds.min, bounds.max].into_iter().enumerate() {
            (self.x[end][lane], self.y[end][lane]) = corner.into();
        }
    }
}

pub(super) struct Cell<T> {
    bounds: Vec<Four>,
    handles: Vec<Handle<T>>,
}

impl<T> Default for Cell<T> {
    fn default() -> Self {
        Self { bounds: Vec::new(), handles: Vec::new() }
    }
}

impl<T> Cell<T> {
    pub fn is_empty(&self) -> bool {
        self.handles.is_empty()
    }

    /// Gives its slot.
    pub fn push(&mut self, handle: Handle<T>, bounds: Bounds) -> usize {
        let slot = self.handles.len();
        self.handles.push(handle);
        self.bounds.resize(slot / 4 + 1, Four::NONE);
        self.set(slot, bounds);
        slot
    }

    pub fn set(&mut self, slot: usize, bounds: Bounds) {
        self.bounds[slot / 4].set(slot % 4, bounds);
    }

    /// Gives the item that has moved into the slot.
    pub fn swap_remove(&mut self, slot: usize) -> Option<Handle<T>> {
        self.handles.swap_remove(slot);
        let last = self.handles.len();
        self.set(slot, self.bounds[last / 4].get(last % 4));
        self.set(last, Four::NONE.get(0));
        self.bounds.truncate(last.div_ceil(4));
        self.handles.get(slot).copied()
    }

    #[inline(always)]
    pub fn search(
        &self,
        are_wanted: impl Fn(&Four) -> BVec4A,
        mut visit: impl FnMut(Handle<T>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Testing a batch before visiting any of it spares a branch that is hard to predict.
        for (batch, handles) in self.bounds.chunks(16).zip(self.handles.chunks(64)) {
            let mut wanted = 0u64;
            for four in batch.iter().rev() {
                wanted = wanted << 4 | u64::from(are_wanted(four).bitmask());
            }
            while wanted != 0 {
                visit(handles[wanted.trailing_zeros() as usize])?;
                wanted &= wanted - 1;
            }
        }
        ControlFlow::Continue(())
    }
}
