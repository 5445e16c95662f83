//! Key-frame animation of a prefab's nodes.

use glam::Quat;

use crate::{
    Node,
    builders::setters,
    invalid::{self, Checked},
    math::ease,
};

/// One animation of a [`Prefab`](crate::Prefab), such as a walk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// What it is called.
    pub name: String,
    /// What it changes.
    pub tracks: Vec<Track>,
}

/// The key frames of one property of one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The index of the node.
    pub node: usize,
    /// What it changes.
    pub property: Property,
    /// How it goes from key to key.
    pub interpolation: Interpolation,
    /// The second of each key, never falling.
    pub times: Vec<f32>,
    /// The numbers of each key in turn.
    pub values: Vec<f32>,
}

/// What a [`Track`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// Three numbers a key.
    Translation,
    /// A quaternion's x, y, z and w.
    Rotation,
    /// Three numbers a key.
    Scale,
    /// One number for each of the node's morph weights.
    Weights,
}

/// How a [`Track`] goes from key to key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// It holds each value until the next.
    Step,
    /// At a steady rate, and by the shorter way round.
    #[default]
    Linear,
    /// On a Hermite curve. Each key has three values: the rate coming in, its own, and the rate
    /// going out.
    Cubic,
}

/// Plays a [`Clip`] by [`Scene::time`](crate::Scene::time).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// The index of the clip, from [`Prefab::clip`](crate::Prefab::clip).
    pub clip: usize,
    /// Multiplies its pace. Below 0 it plays backwards.
    pub speed: f32,
    /// The time at which it begins.
    pub start: f64,
    /// Whether it starts again, or stays at its end.
    pub looping: bool,
}

impl Playback {
    /// Loops a clip from time 0.
    pub fn new(clip: usize) -> Self {
        Self { clip, speed: 1.0, start: 0.0, looping: true }
    }

    setters! { clip: usize, speed: f32, start: f64, looping: bool }

    /// How far into a clip of `seconds` it is at a time.
    pub fn moment(&self, time: f64, seconds: f32) -> f32 {
        let played = (time - self.start) * f64::from(self.speed);
        if self.looping && seconds > 0.0 {
            return played.rem_euclid(f64::from(seconds)) as f32;
        }
        played as f32 + if self.speed < 0.0 { seconds } else { 0.0 }
    }

    pub(super) fn validate(&self) -> Checked {
        invalid::finite("animation_speed", [self.speed])?;
        invalid::time("start", self.start)
    }
}

impl Clip {
    /// The time of its last key.
    pub fn seconds(&self) -> f32 {
        self.tracks.iter().filter_map(|it| it.times.last().copied()).fold(0.0, f32::max)
    }
}

impl Track {
    /// Names the first field that breaks a rule, for a prefab with these nodes.
    pub fn validate(&self, nodes: &[Node]) -> Checked {
        invalid::require(self.node < nodes.len(), "node", "must be one of the nodes")?;
        let width = match self.property {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::Weights => nodes[self.node].weights.len(),
        };
        invalid::finite("times", self.times.iter().copied())?;
        let rise = !self.times.is_empty() && self.times.is_sorted();
        invalid::require(rise, "times", "needs at least one key, and must never fall")?;
        invalid::finite("values", self.values.iter().copied())?;
        let each = if self.interpolation == Interpolation::Cubic { 3 * width } else { width };
        let fits = self.values.len() == self.times.len() * each;
        invalid::require(fits, "values", "must have one value for each key")
    }

    /// Writes its value at a moment. A rotation may come out not quite of unit length.
    pub(super) fn sample(&self, moment: f32, value: &mut [f32]) {
        let width = value.len();
        let nth = |at: usize| &self.values[at * width..][..width];
        let passed = self.times.partition_point(|&time| time <= moment);
        let (before, after) = (passed.saturating_sub(1), passed.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { (moment - self.times[before]) / span } else { 0.0 };
        let mut mix = |terms: &[(usize, f32)]| {
            for (at, number) in value.iter_mut().enumerate() {
                *number = terms.iter().map(|&(index, share)| nth(index)[at] * share).sum();
            }
        };
        match self.interpolation {
            Interpolation::Step => mix(&[(before, 1.0)]),
            Interpolation::Linear if self.property == Property::Rotation => {
                let [from, to] = [before, after].map(|at| Quat::from_slice(nth(at)));
                from.slerp(to, t).write_to_slice(value);
            }
            Interpolation::Linear => mix(&[(before, 1.0 - t), (after, t)]),
            Interpolation::Cubic => {
                let eased = ease(t);
                mix(&[
                    (3 * before + 1, 1.0 - eased),
                    (3 * before + 2, span * t * (1.0 - t) * (1.0 - t)),
                    (3 * after, span * t * t * (t - 1.0)),
                    (3 * after + 1, eased),
                ]);
            }
        }
    }
}
