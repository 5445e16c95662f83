//! A line against the solids that are made of facets: roofs and shells.

use std::ops::ControlFlow::{self, Continue};

use glam::Vec3;

use super::{Cast, ON, Step, slack};
use crate::world::{Facet, Solid, TOUCH};

impl<'a> Cast<'a> {
    /// A roof is convex, so the line is in it for one stretch at most. `start` is measured from
    /// the solid's origin.
    pub(super) fn meet_roof(&mut self, solid: &'a Solid, start: Vec3) -> ControlFlow<()> {
        if solid.self_shadow && self.eye.is_inside(solid) {
            self.record(solid, -1.0, Step::Enters)?;
            self.record(solid, 2.0, Step::Rests)?;
            return Continue(());
        }
        let (mut enters, mut leaves, slack) = (0.0f32, 1.0f32, slack(solid));
        let (mut ends_outside, mut shines_outwards, mut starts_outside) = (false, false, false);
        for facet in &solid.facets {
            let (from, to) = self.heights_over(facet, start);
            match (from > slack, to > slack) {
                (true, true) => return Continue(()),
                (true, false) => enters = enters.max((from - slack) / (from - to)),
                (false, true) => leaves = leaves.min((slack - from) / (to - from)),
                (false, false) => {}
            }
            ends_outside |= to > ON;
            starts_outside |= from > TOUCH;
            shines_outwards |= to > slack && from > -TOUCH;
        }
        if enters > leaves || shines_outwards && !starts_outside {
            return Continue(());
        }
        self.record(solid, enters - 1e-5, Step::Enters)?;
        match ends_outside {
            true => self.record(solid, leaves, Step::Leaves),
            false if solid.self_shadow => self.record(solid, 2.0, Step::Rests),
            false => Continue(()),
        }
    }

    /// Every crossing of a shell counts. A line that starts or ends on it does not cross it there.
    pub(super) fn meet_shell(&mut self, solid: &'a Solid, start: Vec3) -> ControlFlow<()> {
        let (low, high) = (self.start.z.min(self.end.z), self.start.z.max(self.end.z));
        let earlier = self.events.len();
        for facet in solid.facets.iter().filter(|it| it.top >= low - ON && it.bottom <= high + ON) {
            let (from, to) = self.heights_over(facet, start);
            if from * to >= 0.0 || to.abs() <= ON {
                continue;
            }
            let share = from / (from - to);
            let way = (self.end - self.start) * share;
            let seam = ON / self.end.distance(self.start);
            let is_seam = self.events[earlier..].iter().any(|it| (it.share - share).abs() < seam);
            if way.length() > TOUCH && !is_seam && facet.holds(start + way, slack(solid)) {
                self.record(solid, share, Step::Leaves)?;
            }
        }
        Continue(())
    }

    /// How far outside a facet's plane the line starts and ends.
    #[inline]
    fn heights_over(&self, facet: &Facet, start: Vec3) -> (f32, f32) {
        let (normal, start) = (facet.normal(), start - facet.anchor());
        (normal.dot(start), normal.dot(start + (self.end - self.start)))
    }
}
