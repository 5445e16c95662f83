//! Areas with whole-number corners, so that no amount of cutting makes them drift.

use glam::{DVec2, I64Vec2, IVec2, Vec2};
use gloaming_scene::{Shape, world::Edge};
use i_overlay::{
    core::{fill_rule::FillRule, overlay::Overlay, overlay_rule::OverlayRule},
    i_float::int::point::IntPoint,
};

use crate::polygons::{mapped, rounded};

/// Corners lie on a grid with this many steps to a unit.
const STEPS: i64 = 1024;

type Ring = Vec<IntPoint<i64>>;

/// Separate parts, each a counter-clockwise outline followed by its clockwise holes.
#[derive(Clone, Debug, Default)]
pub(super) struct Patch(Vec<Vec<Ring>>);

fn rectangle(min: I64Vec2, max: I64Vec2) -> Patch {
    let corners = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)];
    Patch(vec![vec![corners.map(|(x, y)| IntPoint::new(x, y)).to_vec()]])
}

impl Patch {
    /// What shapes cover between them, once each point has been placed in the world.
    pub fn of(shapes: &[Shape], chain_width: f32, place: impl Fn(DVec2) -> DVec2 + Copy) -> Self {
        let within = |points: &[Vec2]| {
            let steps = points.iter().map(|point| (place(point.as_dvec2()) * STEPS as f64).round());
            let ring = steps.map(|point| IntPoint::new(point.x as i64, point.y as i64)).collect();
            Self(vec![vec![ring]]).combine(
                OverlayRule::Subject,
                &Self::default(),
                FillRule::EvenOdd,
            )
        };
        let patches = shapes.iter().map(|shape| match mapped(shape, |point| point) {
            Shape::Polygon { points, holes } if holes.is_empty() => within(&points),
            Shape::Polygon { points, holes } => within(&points)
                .with(OverlayRule::Difference, &Self::all(holes.iter().map(|hole| within(hole)))),
            Shape::Chain { points } => {
                let strokes = Edge::ring(&points).take(points.len() - 1);
                Self::all(
                    strokes.map(|edge| within(&rounded(&[edge.a, edge.b], chain_width / 2.0))),
                )
            }
            Shape::Box { .. } | Shape::Roof(_) | Shape::Cylinder { .. } => {
                unreachable!("these were made polygons")
            }
        });
        Self::all(patches)
    }

    fn all(patches: impl Iterator<Item = Self>) -> Self {
        Self(patches.flat_map(|patch| patch.0).collect())
            .with(OverlayRule::Subject, &Self::default())
    }

    pub fn with(&self, rule: OverlayRule, other: &Self) -> Self {
        self.combine(rule, other, FillRule::NonZero)
    }

    fn combine(&self, rule: OverlayRule, other: &Self, fill: FillRule) -> Self {
        Self(Overlay::from_subj_and_clip(&self.0, &other.0).overlay(rule, fill))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Twice its area, exactly.
    pub fn measure(&self) -> i128 {
        let sides =
            self.0.iter().flatten().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        sides
            .map(|(a, b)| i128::from(a.x) * i128::from(b.y) - i128::from(b.x) * i128::from(a.y))
            .sum()
    }

    /// Its parts, measured from `origin`.
    pub fn parts(&self, origin: DVec2) -> Vec<Vec<Vec<Vec2>>> {
        let place = |point: &IntPoint<i64>| {
            (I64Vec2::new(point.x, point.y).as_dvec2() / STEPS as f64 - origin).as_vec2()
        };
        let part =
            |part: &Vec<Ring>| part.iter().map(|ring| ring.iter().map(place).collect()).collect();
        self.0.iter().map(part).collect()
    }

    /// The first and the last column and row of the chunks that it may reach.
    pub fn chunk_range(&self, chunk_size: u32) -> Option<[IVec2; 2]> {
        let corners = self.0.iter().flatten().flatten().map(|point| I64Vec2::new(point.x, point.y));
        let (min, max) = (corners.clone().reduce(I64Vec2::min)?, corners.reduce(I64Vec2::max)?);
        let side = I64Vec2::splat(i64::from(chunk_size) * STEPS);
        Some([min, max - 1].map(|corner| corner.div_euclid(side).as_ivec2()))
    }

    /// The part of it that is in a block of chunks.
    pub fn within(&self, [first, last]: [IVec2; 2], chunk_size: u32) -> Self {
        let side = i64::from(chunk_size) * STEPS;
        let block = rectangle(first.as_i64vec2() * side, (last.as_i64vec2() + 1) * side);
        self.with(OverlayRule::Intersect, &block)
    }

    /// Visits its piece of each chunk in a block that holds it. Halving spares a large patch from
    /// being clipped whole once for every chunk.
    pub fn split(self, block: [IVec2; 2], chunk_size: u32, visit: &mut impl FnMut(IVec2, Self)) {
        let [first, last] = block;
        if self.is_empty() {
        } else if first == last {
            visit(first, self);
        } else {
            let axis = (last - first).max_position();
            let (mut below, mut above) = (last, first);
            below[axis] = first[axis] + (last[axis] - first[axis]) / 2;
            above[axis] = below[axis] + 1;
            for half in [[first, below], [above, last]] {
                self.within(half, chunk_size).split(half, chunk_size, visit);
            }
        }
    }
}
