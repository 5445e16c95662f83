//! The rule of visibility, for one straight line.

mod boxes;
mod facets;

use std::ops::ControlFlow::{self, Break, Continue};

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::eye::Eye;
use crate::world::{Edge, Form, Solid, TOUCH};

/// A point this near to a surface is on it.
pub(super) const ON: f32 = 1e-3;

/// A line that misses a solid by less than this touches it, so that no seam or corner leaks.
#[inline]
pub(super) fn slack(solid: &Solid) -> f32 {
    if solid.is_welded() { TOUCH / 2.0 } else { ON / 4.0 }
}

/// A line from an eye, and what it has met. Its x and y are measured from the eye's `base`.
pub(super) struct Cast<'a> {
    eye: &'a Eye<'a>,
    start: Vec3,
    end: Vec3,
    /// Its direction and length on the ground.
    forwards: Vec2,
    length: f32,
    events: SmallVec<[Event<'a>; 8]>,
}

/// Where the line passes into or out of a solid that does not simply stop it.
#[derive(Clone, Copy)]
struct Event<'a> {
    solid: &'a Solid,
    /// How far along the line, from 0 to 1.
    share: f32,
    step: Step,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    EntersBySide,
    /// Through the top or the bottom, or by starting there.
    Enters,
    Leaves,
    /// It ends in or on a solid that shades itself.
    Rests,
}

impl<'a> Cast<'a> {
    #[inline]
    pub fn new(eye: &'a Eye<'a>, start: Vec3, end: Vec3) -> Self {
        let step = (end - start).truncate();
        let length = step.length();
        let forwards = step / length.max(f32::MIN_POSITIVE);
        Self { eye, start, end, forwards, length, events: SmallVec::new() }
    }

    /// The share of each channel that gets past all the solids.
    #[inline]
    pub fn through(mut self, solids: impl IntoIterator<Item = &'a Solid>) -> Vec3 {
        let flow = solids.into_iter().try_for_each(|solid| self.meet(solid));
        self.finish(flow)
    }

    /// Takes one solid into account, and breaks if that settles that no light arrives.
    #[inline(always)]
    pub fn meet(&mut self, solid: &'a Solid) -> ControlFlow<()> {
        let start = self.eye.base - solid.origin + self.start.truncate();
        let step = (self.end - self.start).truncate();
        if spans(solid, self.start.z) & spans(solid, self.end.z)
            && let Some(flow) = boxes::settle(solid, start, step)
            // All of a soft source counts as being where its middle is.
            && (self.start == self.eye.at || solid.extent.distance_squared(start) > self.start.distance_squared(self.eye.at))
        {
            return flow;
        }
        self.meet_closely(solid, start)
    }

    /// `start` is the line's, measured from the solid's origin.
    #[inline(never)]
    fn meet_closely(&mut self, solid: &'a Solid, start: Vec2) -> ControlFlow<()> {
        let (low, high) = (self.start.z.min(self.end.z), self.start.z.max(self.end.z));
        if high < solid.bottom - ON || low > solid.top + ON {
            return Continue(());
        }
        match solid.form {
            _ if solid.hollow => return self.meet_shell(solid, start.extend(self.start.z)),
            Form::Roof => return self.meet_roof(solid, start.extend(self.start.z)),
            Form::Disc { radius } => self.meet_disc(solid, start, radius)?,
            _ => self.meet_sides(solid, start)?,
        }
        if solid.form == Form::Chain {
            return Continue(());
        }
        let rise = self.end.z - self.start.z;
        let covers = |cast: &Self, share| {
            solid.covers(start + cast.forwards * cast.length * share, slack(solid))
        };
        for (cap, leaves) in [(solid.top, rise > 0.0), (solid.bottom, rise < 0.0)] {
            let share = (cap - self.start.z) / rise;
            if low < cap && cap < high && covers(self, share) {
                match leaves {
                    false => self.record(solid, share - 1e-5, Step::Enters)?,
                    true if (self.end.z - cap).abs() > ON => {
                        self.record(solid, share, Step::Leaves)?
                    }
                    true => {}
                }
            }
        }
        if solid.self_shadow && self.eye.is_inside(solid) {
            self.record(solid, -1.0, Step::Enters)?;
        }
        if solid.self_shadow && spans(solid, self.end.z) && covers(self, 1.0) {
            self.record(solid, 2.0, Step::Rests)?;
        }
        Continue(())
    }

    #[inline]
    fn meet_sides(&mut self, solid: &'a Solid, start: Vec2) -> ControlFlow<()> {
        let (forwards, slack) = (self.forwards, slack(solid));
        for edge in solid.edges.iter().map(|edge| edge.moved(-start)) {
            let (left_a, left_b) = (forwards.perp_dot(edge.a), forwards.perp_dot(edge.b));
            let crosses = if solid.form == Form::Chain && !solid.is_opaque() {
                // A pane must count once where two of its pieces meet.
                (left_a > 0.0) != (left_b > 0.0)
            } else {
                let (least, most) = (left_a.min(left_b), left_a.max(left_b));
                (least <= slack) & (most >= -slack) & ((least < -slack) | (most > slack))
            };
            if !crosses || left_a == left_b {
                continue;
            }
            let across = (left_a / (left_a - left_b)).clamp(0.0, 1.0);
            let along = forwards.dot(edge.a + (edge.b - edge.a) * across);
            if along <= 0.0
                || along >= self.length
                || edge.distance_squared(Vec2::ZERO) < TOUCH * TOUCH
            {
                continue;
            }
            if left_b < left_a && solid.form != Form::Chain {
                self.cross_side(solid, along, Step::EntersBySide)?;
            } else if edge.distance_squared(forwards * self.length) > ON.max(slack).powi(2) {
                self.cross_side(solid, along, Step::Leaves)?;
            }
        }
        Continue(())
    }

    fn meet_disc(&mut self, solid: &'a Solid, start: Vec2, radius: f32) -> ControlFlow<()> {
        let (middle, aside) = (-self.forwards.dot(start), self.forwards.perp_dot(start).abs());
        if aside > radius + slack(solid) || self.length == 0.0 {
            return Continue(());
        }
        let half = ((radius - aside) * (radius + aside)).max(0.0).sqrt();
        let from_rim = |point: Vec2| point.length() - radius;
        if middle > half && middle - half < self.length {
            self.cross_side(solid, middle - half, Step::EntersBySide)?;
        }
        let shines_outwards = middle <= 0.0 && from_rim(start) > -TOUCH;
        let ends_beyond =
            middle < self.length && from_rim(start + self.forwards * self.length) > ON;
        if ends_beyond && !shines_outwards {
            self.cross_side(solid, middle + half, Step::Leaves)?;
        }
        Continue(())
    }

    #[inline]
    fn cross_side(&mut self, solid: &'a Solid, along: f32, step: Step) -> ControlFlow<()> {
        let share = along / self.length;
        if !spans(solid, self.start.z + (self.end.z - self.start.z) * share) {
            return Continue(());
        }
        // A line that grazes a corner enters there before it leaves.
        let sooner = if step == Step::Leaves { 0.0 } else { ON / self.length + 1e-6 };
        self.record(solid, share - sooner, step)
    }

    #[inline]
    fn record(&mut self, solid: &'a Solid, share: f32, step: Step) -> ControlFlow<()> {
        let stops = match step {
            Step::Leaves => solid.self_shadow || !self.eye.is_inside(solid),
            Step::Enters => solid.self_shadow,
            Step::EntersBySide | Step::Rests => solid.self_shadow && solid.penetration == 0.0,
        };
        if stops && solid.is_opaque() {
            return Break(());
        }
        self.events.push(Event { solid, share, step });
        Continue(())
    }

    /// The share of each channel that arrives, given how the meetings ended.
    #[inline]
    pub fn finish(&mut self, flow: ControlFlow<()>) -> Vec3 {
        match flow {
            Break(()) => Vec3::ZERO,
            Continue(()) if self.events.is_empty() => Vec3::ONE,
            Continue(()) => self.through_groups(),
        }
    }

    fn through_groups(&mut self) -> Vec3 {
        self.events.sort_unstable_by(|one, other| {
            one.solid.group.cmp(&other.solid.group).then(one.share.total_cmp(&other.share))
        });
        let groups = self.events.chunk_by(|one, other| one.solid.group == other.solid.group);
        groups.map(|events| self.through_group(events)).product()
    }

    /// A seam or a corner may report one crossing twice, so only changes of state count.
    fn through_group(&self, events: &[Event<'_>]) -> Vec3 {
        let solid = events[0].solid;
        let mut forgiven = !solid.self_shadow && self.eye.is_inside(solid);
        let (mut light, mut entry, mut has_left) = (Vec3::ONE, None, false);
        for event in events {
            match event.step {
                Step::Leaves if has_left && !solid.is_thin() => {}
                Step::Leaves => {
                    if !std::mem::take(&mut forgiven) {
                        light *= solid.transmits;
                    }
                    (entry, has_left) = (None, true);
                }
                Step::Enters | Step::EntersBySide => {
                    (entry, has_left) = (entry.or(Some(event)), false)
                }
                Step::Rests => {
                    let depth = match entry {
                        Some(entry) if entry.step == Step::Enters => f32::INFINITY,
                        Some(entry) => (1.0 - entry.share) * self.length,
                        // It started on the surface, or ends there.
                        None if has_left || !self.eye.is_beside(solid) => 0.0,
                        None => self.length,
                    };
                    let shade =
                        if depth < solid.penetration { depth / solid.penetration } else { 1.0 };
                    return light * Vec3::ONE.lerp(solid.transmits, shade);
                }
            }
        }
        light
    }
}

/// Whether a solid's heights include `z`.
#[inline]
fn spans(solid: &Solid, z: f32) -> bool {
    z >= solid.bottom - ON / 4.0 && z <= solid.top + ON / 4.0
}

impl Eye<'_> {
    /// Whether it is on a side of the solid's group.
    fn is_beside(&self, solid: &Solid) -> bool {
        let (mut found, at) = (false, self.position().truncate());
        let _ = self.world.solids_along(Edge { a: at, b: at }, TOUCH, |other| {
            found |= other.group == solid.group && other.covers(-self.offset_to(other), TOUCH);
            Continue(())
        });
        found
    }
}
