//! Nested boxes round a mesh's triangles, so that a line meets few of them.

use std::{ops::ControlFlow, sync::Arc};

use glam::Vec3;

use crate::Bounds3;

/// The most triangles in one of the smallest boxes.
const LEAF: usize = 8;

type Triangle = [u32; 3];

/// Box 1 holds all the triangles, and boxes 2n and 2n + 1 hold the two halves of those in box n.
pub(crate) struct Tree {
    triangles: Arc<[Triangle]>,
    boxes: Vec<Bounds3>,
}

impl Tree {
    pub fn new(positions: &[Vec3], indices: &[u32]) -> Self {
        let middle = |it: &Triangle| it.iter().map(|&at| positions[at as usize]).sum();
        let triangles = indices.as_chunks::<3>().0.iter();
        let mut triangles: Vec<_> = triangles.map(|it| (middle(it), *it)).collect();
        halve(&mut triangles);
        Self::fit(triangles.into_iter().map(|it| it.1).collect(), positions)
    }

    /// The same tree, round vertices that have moved.
    pub fn refitted(&self, positions: &[Vec3]) -> Self {
        Self::fit(self.triangles.clone(), positions)
    }

    fn fit(triangles: Arc<[Triangle]>, positions: &[Vec3]) -> Self {
        let mut boxes =
            vec![Bounds3::EMPTY; 2 * triangles.len().div_ceil(LEAF).next_power_of_two()];
        enclose(&mut boxes, 1, &triangles, positions);
        Self { triangles, boxes }
    }

    /// Visits the triangles in the boxes that are wanted, neighbours together, until told to stop.
    pub fn search(
        &self,
        is_wanted: impl Fn(Bounds3) -> bool,
        mut visit: impl FnMut(Triangle) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.descend(1, &self.triangles, &is_wanted, &mut visit)
    }

    fn descend(
        &self,
        at: usize,
        triangles: &[Triangle],
        is_wanted: &impl Fn(Bounds3) -> bool,
        visit: &mut impl FnMut(Triangle) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !is_wanted(self.boxes[at]) {
            return ControlFlow::Continue(());
        }
        if triangles.len() <= LEAF {
            return triangles.iter().copied().try_for_each(visit);
        }
        let (near, far) = triangles.split_at(triangles.len() / 2);
        self.descend(2 * at, near, is_wanted, visit)?;
        self.descend(2 * at + 1, far, is_wanted, visit)
    }
}

/// Parts triangles across the longest side of their middles, again and again.
fn halve(triangles: &mut [(Vec3, Triangle)]) {
    if triangles.len() > LEAF {
        let axis = Bounds3::of(triangles.iter().map(|it| it.0)).size().max_position();
        let half = triangles.len() / 2;
        triangles.select_nth_unstable_by(half, |one, other| one.0[axis].total_cmp(&other.0[axis]));
        let (near, far) = triangles.split_at_mut(half);
        halve(near);
        halve(far);
    }
}

fn enclose(boxes: &mut [Bounds3], at: usize, triangles: &[Triangle], positions: &[Vec3]) {
    boxes[at] = if triangles.len() <= LEAF {
        Bounds3::of(triangles.as_flattened().iter().map(|&vertex| positions[vertex as usize]))
    } else {
        let (near, far) = triangles.split_at(triangles.len() / 2);
        enclose(boxes, 2 * at, near, positions);
        enclose(boxes, 2 * at + 1, far, positions);
        boxes[2 * at].union(boxes[2 * at + 1])
    };
}
