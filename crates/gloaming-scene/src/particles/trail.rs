//! Where an emitter has been.

use std::collections::VecDeque;

use glam::{Affine3A, Mat3, Vec3};

/// An emitter at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EmitterPose {
    /// Where it is in the world.
    pub position: Vec3,
    /// How it is turned or mirrored. What carries it does not scale it.
    pub axes: Mat3,
    /// Whether particles are born.
    pub emits: bool,
}

impl EmitterPose {
    pub(crate) fn new(frame: Affine3A, emits: bool) -> Option<Self> {
        let unit = |axis: usize| Vec3::from(frame.matrix3.col(axis)).normalize_or(Vec3::AXES[axis]);
        let axes = Mat3::from_cols(unit(0), unit(1), unit(2));
        let is_sound = frame.is_finite() && frame.translation.abs().max_element() < 1e12;
        is_sound.then_some(Self { position: frame.translation.into(), axes, emits })
    }

    /// A share of the way to another. Whether it emits does not change on the way.
    pub fn lerp(self, to: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(to.position, share),
            axes: self.axes + (to.axes - self.axes) * share,
            ..self
        }
    }
}

/// The poses that a game has given an emitter, with their times. It is never empty.
pub(crate) struct Trail(VecDeque<(f64, EmitterPose)>);

impl Trail {
    /// Four seconds at a thousand frames each.
    const LONGEST: usize = 4096;

    pub fn new(time: f64, pose: EmitterPose) -> Self {
        Self([(time, pose)].into())
    }

    pub fn latest(&self) -> EmitterPose {
        self.0[self.0.len() - 1].1
    }

    /// Notes the pose at `time`, and forgets what is more than `life` before. `drawn` is the time of
    /// the last frame. Unless the clock has run on since that, all of the past moves too, as it
    /// should when an emitter is dragged in a paused editor.
    pub fn record(&mut self, drawn: f64, time: f64, pose: EmitterPose, life: f32) {
        let (before, newest) = (self.latest(), self.0[self.0.len() - 1].0);
        if pose == before && time >= newest {
            return;
        }
        if !(drawn < time && newest <= time) {
            return *self = Self::new(time, pose);
        }
        if newest < drawn {
            self.0.push_back((drawn, before));
        } else if newest == time {
            self.0.pop_back();
        }
        self.0.push_back((time, pose));
        let is_spent = |next: &(f64, EmitterPose)| next.0 < time - f64::from(life);
        while self.0.len() > Self::LONGEST || self.0.get(1).is_some_and(is_spent) {
            self.0.pop_front();
        }
    }

    pub fn at(&self, time: f64) -> EmitterPose {
        let next = self.0.partition_point(|entry| entry.0 <= time);
        match (self.0[next.saturating_sub(1)], self.0.get(next)) {
            ((from, pose), Some(&(to, next))) if from < to => {
                pose.lerp(next, ((time - from) / (to - from)) as f32)
            }
            ((_, pose), _) => pose,
        }
    }

    /// Whether it holds a change that was made after a time.
    pub fn changes_after(&self, time: f64) -> bool {
        self.0.len() > 1 && self.0[self.0.len() - 1].0 > time
    }

    pub fn poses(&self) -> impl Iterator<Item = EmitterPose> {
        self.0.iter().map(|entry| entry.1)
    }
}
