use std::ops::RangeInclusive;

use glam::Vec2;

use super::Edge;
use crate::Side;

/// Shadows of a chain lamp are cast from points about this far apart.
const NODE_SPACING: f32 = 12.0;
/// A longer chain has its nodes further apart.
const MOST_NODES: f32 = 4096.0;

/// The line of a chain lamp, measured from the lamp's position.
///
/// A place is lit from its nearest point on the line. Its visibility is blended between those of
/// the two evenly spaced *nodes* on either side of that point.
#[derive(Clone, Debug, PartialEq)]
pub struct ChainPath {
    /// Each corner, with its distance along the line. No two neighbours are the same.
    pub corners: Vec<(Vec2, f32)>,
    /// Which side is lit.
    pub side: Side,
}

/// The point of a [`ChainPath`] that is nearest to a place.
#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    /// Where it is.
    pub point: Vec2,
    /// How far along it is, counted in nodes.
    pub node: f32,
    /// Whether the place is on a side that is lit.
    pub lit: bool,
}

impl ChainPath {
    pub(super) fn new(points: impl Iterator<Item = Vec2>, side: Side) -> Option<Self> {
        let mut corners: Vec<(Vec2, f32)> = Vec::new();
        for point in points {
            match corners.last() {
                None => corners.push((point, 0.0)),
                Some(&(last, along)) if along + last.distance(point) > along => {
                    corners.push((point, along + last.distance(point)))
                }
                Some(_) => {}
            }
        }
        (corners.len() >= 2).then_some(Self { corners, side })
    }

    /// Its length.
    pub fn length(&self) -> f32 {
        self.corners.last().map_or(0.0, |corner| corner.1)
    }

    /// The number of the last node. The first is 0.
    pub fn last_node(&self) -> u32 {
        (self.length() / NODE_SPACING).ceil().clamp(1.0, MOST_NODES) as u32
    }

    /// The distance between nodes.
    pub fn spacing(&self) -> f32 {
        self.length() / self.last_node() as f32
    }

    /// Where a node is.
    pub fn node(&self, node: u32) -> Vec2 {
        let along = node as f32 * self.spacing();
        let end = self
            .corners
            .partition_point(|corner| corner.1 < along)
            .clamp(1, self.corners.len() - 1);
        let [(a, from), (b, to)] = [self.corners[end - 1], self.corners[end]];
        a.lerp(b, (along - from) / (to - from))
    }

    /// The nodes that may light some of a disc, if light goes no further than `reach`. A node may
    /// be in several of the ranges.
    #[inline]
    pub fn nodes_lighting(
        &self,
        center: Vec2,
        radius: f32,
        reach: f32,
    ) -> impl Iterator<Item = RangeInclusive<u32>> {
        let segments = self.corners.windows(2);
        let segments = segments.map(|it| (Edge { a: it[0].0, b: it[1].0 }, it[0].1, it[1].1));
        let distances = segments.clone().map(|(edge, ..)| edge.distance_squared(center));
        let nearest = distances.fold(f32::INFINITY, f32::min).sqrt();
        let limit = (nearest * 1.001 + 2.0 * radius).min(reach + radius);
        let near = segments.filter(move |it| it.0.distance_squared(center) <= limit * limit);
        near.map(move |(edge, from, to)| {
            let along = from + (center - edge.a).dot(edge.b - edge.a) / (to - from);
            let [first, last] = [along - radius, along + radius]
                .map(|along| along.clamp(from, to) / self.spacing());
            first as u32..=(last.ceil() as u32).min(self.last_node())
        })
    }

    /// The point that is nearest to `place`.
    pub fn nearest(&self, place: Vec2) -> Nearest {
        let mut best = (f32::INFINITY, Nearest { point: Vec2::ZERO, node: 0.0, lit: false });
        for pair in self.corners.windows(2) {
            let [(a, from), (b, to)] = [pair[0], pair[1]];
            let forwards = (b - a) / (to - from);
            let along = (place - a).dot(forwards).clamp(0.0, to - from);
            let (point, left) = (a + forwards * along, forwards.perp_dot(place - a));
            // At a corner two segments tie. The one that the place is more squarely beside wins.
            let score = place.distance_squared(point) - 1e-3 * left * left;
            if score < best.0 {
                let lit = self.side == Side::Both || (left >= 0.0) == (self.side == Side::Left);
                best = (score, Nearest { point, node: (from + along) / self.spacing(), lit });
            }
        }
        best.1
    }
}
