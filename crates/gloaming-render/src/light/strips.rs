//! The horizon of a soft lamp among small casters, which hide its source together and not alone.
//!
//! A line from the source is known by how far it passes beside the source's middle, and by its
//! bearing at a chosen distance. The lines are parted into strips by the first, each strip gets a
//! horizon over the second, and whatever is past all of those is dark.

use gloaming_scene::glam::{Vec2, Vec4};

use super::{
    bearing::{Arc, bearing},
    casters::{Run, Source},
    depths::Depths,
};

const STRIPS: usize = 7;
/// With fewer runs than this, those that hide the source alone are most of the matter.
const CROWD: usize = 24;
/// Bearings are taken this far out, as a share of the reach: the middle of what is mostly dark.
const FOCUS: f32 = 0.75;

#[derive(Default)]
pub(super) struct Strips {
    /// Whether they are worth building. If not, they take nothing and hide nothing.
    are_used: bool,
    strips: [Depths; STRIPS],
    /// The furthest of them in each direction.
    all: Depths,
    /// The source's radius, and the sine of the angle that it spans from the chosen distance.
    radius: f32,
    sine: f32,
}

impl Strips {
    /// Starts afresh.
    pub fn begin(&mut self, source: &Source, runs: usize) {
        (self.radius, self.sine) = (source.radius, source.radius / (FOCUS * source.reach));
        self.are_used = source.radius > 0.0 && runs >= CROWD && self.sine < 0.5;
        if self.are_used {
            self.strips.iter_mut().for_each(Depths::clear);
        }
    }

    /// Whether a run may be added.
    #[inline]
    pub fn takes(&self, run: &Run, source: &Source) -> bool {
        self.are_used && run.near > source.clearance()
    }

    /// Adds an opaque run, past which lines are dark from `depth` on.
    #[inline]
    pub fn add(&mut self, run: &Run, depth: f32) {
        let [from, to] = [run.chord.a, run.chord.b].map(|corner| self.bearings(corner));
        for (strip, depths) in self.strips.iter_mut().enumerate() {
            // A bearing moves steadily across a strip, so its two borders hold it.
            let [one, other] = [strip, strip + 1].map(|border| (from[border], to[border]));
            Arc::within_both(one, other).inspect(|&arc| depths.lower(arc, depth));
        }
    }

    pub fn finish(&mut self) {
        if self.are_used {
            self.strips.iter_mut().for_each(Depths::finish);
            self.all.be_furthest_of(&self.strips);
        }
    }

    /// Whether every line that gets to an arc, between two distances, is dark by then.
    #[inline]
    pub fn hides(&self, arc: Arc, near: f32, far: f32) -> bool {
        if !self.are_used {
            return false;
        }
        let (most, least) = (self.radius / near, self.radius / far);
        // Up to 30°, an angle grows no faster than this times its sine.
        let swing = 1.16 * (most - self.sine).max(self.sine - least);
        most < 0.5 && self.all.hide(arc.grown(swing), near)
    }

    /// The bearings of the lines through a corner that border the strips.
    #[inline]
    fn bearings(&self, corner: Vec2) -> [u16; STRIPS + 1] {
        let cosine = |sine: Vec4| (1.0 - sine * sine).sqrt();
        let near = self.radius / corner.length();
        let aside = Vec4::new(1.0, 3.0, 5.0, 7.0) / STRIPS as f32;
        let (here, there) = (aside * near, aside * self.sine);
        let (ahead, beside) = (
            cosine(there) * cosine(here) + there * here,
            there * cosine(here) - cosine(there) * here,
        );
        std::array::from_fn(|border| {
            let turn = match border.checked_sub(4) {
                Some(left) => Vec2::new(ahead[left], beside[left]),
                None => Vec2::new(ahead[3 - border], -beside[3 - border]),
            };
            bearing(turn.rotate(corner))
        })
    }
}

#[cfg(test)]
mod tests {
    use gloaming_scene::{
        Bounds,
        glam::{Vec3, vec2},
        turn,
        world::Edge,
    };

    use super::*;
    use crate::light::{
        casters::Casters,
        face::{Counts, Face},
    };

    fn crosses(one: Edge, other: Edge) -> bool {
        let parts = |by: Edge, it: Edge| {
            (by.b - by.a).perp_dot(it.a - by.a) * (by.b - by.a).perp_dot(it.b - by.a) <= 0.0
        };
        parts(one, other) && parts(other, one)
    }

    #[test]
    fn what_they_hide_gets_no_light_from_any_of_the_source() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut within = |radius: f32| turn(random.f32() * 360.0) * radius * random.f32().sqrt();
        let mut hidden = 0;
        for radius in [1.0, 4.0, 8.0, 16.0] {
            let (anchor, offset, lowest, highest) = (Vec3::ZERO, Vec2::ZERO, 0.0, 0.0);
            let source =
                Source { anchor, offset, radius, reach: 150.0, lowest, highest, pixel: 1.0 };
            let (top, bottom, penetration, counts) = (1.0, 0.0, 0.0, Counts::Always);
            let face =
                Face { top, bottom, owner: 0, penetration, glass: 0, counts, meets_lid: false };
            let mut casters = Casters::default();
            for _ in 0..250 {
                let (middle, half) = (within(150.0), within(1.0).normalize() * 7.0);
                let corners = [half, half.perp(), -half, -half.perp()].map(|it| middle + it);
                casters.add_runs(&source, Edge::ring(&corners), face);
            }
            let mut strips = Strips::default();
            strips.begin(&source, casters.runs.len());
            assert!(strips.are_used);
            for run in &casters.runs {
                if strips.takes(run, &source) {
                    strips.add(run, run.far);
                }
            }
            strips.finish();

            for _ in 0..500 {
                let area = Bounds::around(within(150.0), 1.0);
                let near = area.distance_squared(Vec2::ZERO).sqrt();
                if strips.hides(Arc::of(area), near, near + vec2(2.0, 2.0).length()) {
                    hidden += 1;
                    for _ in 0..40 {
                        let line = Edge { a: within(radius), b: area.center() + within(1.0) };
                        assert!(casters.edges.iter().any(|&edge| crosses(edge, line)), "{line:?}");
                    }
                }
            }
        }
        assert!(hidden > 500, "only {hidden} places were hidden");
    }
}
