//! A line that is travelled at a steady speed.

use std::sync::Arc;

use glam::Vec3;

use crate::{
    builders::setters,
    invalid::{self, Checked},
};

/// How many straight pieces stand for the curve between two points.
const PIECES: usize = 24;

/// A line to travel along. Repeat its first point to close it.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Units a second. Below 0 it goes backwards.
    pub speed: f32,
    /// The distance along it at time 0.
    pub start: f32,
    /// What happens at its end.
    pub repeat: Repeat,
    /// Whether the thing turns to face the way that it is going.
    pub face: bool,
    pieces: Arc<[Piece]>,
    /// What is wrong with its points.
    fault: Checked,
}

/// What happens at the end of a [`Path`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeat {
    /// It starts again.
    #[default]
    Loop,
    /// It turns back.
    Bounce,
    /// It stops.
    Once,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Piece {
    /// The place and the direction at each end.
    ends: [(Vec3, Vec3); 2],
    /// The distance along the path at each end.
    distances: [f64; 2],
}

impl Path {
    /// The most points that it may have.
    pub const MOST_POINTS: usize = 1 << 16;

    /// Straight lines from point to point.
    pub fn straight(points: impl IntoIterator<Item = Vec3>, speed: f32) -> Self {
        let points = distinct(points);
        let lines = points.windows(2).map(|it| [it[0], it[1]].map(|at| (at, it[1] - it[0])));
        Self::new(&points, lines, speed)
    }

    /// A smooth curve through the points.
    pub fn smooth(points: impl IntoIterator<Item = Vec3>, speed: f32) -> Self {
        let points = distinct(points);
        let last = points.len().saturating_sub(1);
        let is_closed = last > 2 && points[0] == points[last];
        let heading = |at: usize| {
            let before = if at == 0 && is_closed { last - 1 } else { at.saturating_sub(1) };
            let after = if at == last && is_closed { 1 } else { (at + 1).min(last) };
            let [from, to] = [points[at] - points[before], points[after] - points[at]];
            (from.normalize_or_zero() + to.normalize_or_zero()).normalize_or_zero()
        };
        // Handles of a third of each span, so that uneven points make no loops or overshoots.
        let curve = |at: usize, piece: usize| {
            let (a, d) = (points[at], points[at + 1]);
            let reach = a.distance(d) / 3.0;
            let (b, c) = (a + heading(at) * reach, d - heading(at + 1) * reach);
            let t = piece as f32 / PIECES as f32;
            let [ab, bc, cd] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
            let (from, to) = (ab.lerp(bc, t), bc.lerp(cd, t));
            (from.lerp(to, t), (to - from).normalize_or(d - a))
        };
        let pieces = (0..last).flat_map(|at| (0..PIECES).map(move |piece| (at, piece)));
        Self::new(&points, pieces.map(|(at, it)| [curve(at, it), curve(at, it + 1)]), speed)
    }

    fn new(points: &[Vec3], lines: impl Iterator<Item = [(Vec3, Vec3); 2]>, speed: f32) -> Self {
        let mut distance = 0.0;
        let pieces = lines.map(|ends| {
            let start = distance;
            distance += f64::from(ends[0].0.distance(ends[1].0));
            Piece { ends, distances: [start, distance] }
        });
        let fault =
            invalid::require(points.len() <= Self::MOST_POINTS, "points", "may be at most 65536")
                .and(invalid::finite("points", points.iter().flat_map(Vec3::to_array)));
        let pieces = if fault.is_ok() { pieces.collect() } else { Arc::default() };
        Self { speed, start: 0.0, repeat: Repeat::Loop, face: true, pieces, fault }
    }

    setters! { start: f32, repeat: Repeat, face: bool }

    /// Its length from end to end.
    pub fn length(&self) -> f64 {
        self.pieces.last().map_or(0.0, |piece| piece.distances[1])
    }

    /// The place on it at a time, and the unit direction of travel there.
    pub fn at(&self, time: f64) -> (Vec3, Vec3) {
        let (length, gone) = (self.length(), f64::from(self.start) + f64::from(self.speed) * time);
        let (distance, is_returning) = match (self.repeat, gone.rem_euclid(2.0 * length)) {
            (Repeat::Loop, _) => (gone.rem_euclid(length), false),
            (Repeat::Bounce, lap) => (lap.min(2.0 * length - lap), lap > length),
            (Repeat::Once, _) => (gone.max(0.0).min(length), false),
        };
        let passed = self.pieces.partition_point(|piece| piece.distances[1] <= distance);
        let Some(piece) = self.pieces.get(passed).or(self.pieces.last()) else {
            return (Vec3::ZERO, Vec3::X);
        };
        let Piece { ends: [from, to], distances: [start, end] } = *piece;
        let t = if end > start { ((distance - start) / (end - start)) as f32 } else { 0.0 };
        let ahead = from.1.lerp(to.1, t).normalize_or(Vec3::X);
        (from.0.lerp(to.0, t), if is_returning == (self.speed < 0.0) { ahead } else { -ahead })
    }

    pub(super) fn validate(&self) -> Checked {
        self.fault.clone()?;
        invalid::require(self.length() > 0.0, "points", "needs two different points")?;
        invalid::finite("speed", [self.speed])?;
        invalid::finite("start", [self.start])
    }
}

fn distinct(points: impl IntoIterator<Item = Vec3>) -> Vec<Vec3> {
    let mut points: Vec<Vec3> = points.into_iter().collect();
    points.dedup();
    points
}
