//! Small tools for making polygons.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use gloaming_scene::{Bounds, Roof, Shape, world::Edge};
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};

/// The most that a polygon strays from the curve that it stands for, up to a radius of 2,600.
const SAG: f32 = 0.05;
const FEWEST_SIDES: f32 = 16.0;
const MOST_SIDES: f32 = 512.0;

/// The outline of all that is within `radius` of a convex, counter-clockwise ring. One point makes
/// a disc, and two make a capsule.
pub fn rounded(convex: &[Vec2], radius: f32) -> Vec<Vec2> {
    let step = (8.0 * SAG / radius).sqrt().clamp(TAU / MOST_SIDES, TAU / FEWEST_SIDES);
    let arc = move |center: Vec2, from: Vec2, angle: f32| {
        let steps = (angle / step).ceil().max(1.0);
        let turns =
            (0..=steps as u32).map(move |index| Vec2::from_angle(angle * index as f32 / steps));
        turns.map(move |turn| center + turn.rotate(from) * radius)
    };
    let outwards = |edge: Edge| Some((edge.b, (edge.a - edge.b).try_normalize()?.perp()));
    let sides: Vec<_> = Edge::ring(convex).filter_map(outwards).collect();
    if sides.is_empty() {
        let mut disc: Vec<_> =
            convex.iter().take(1).flat_map(|&at| arc(at, Vec2::X, TAU)).collect();
        disc.pop();
        return disc;
    }
    let corners = sides.iter().zip(sides.iter().cycle().skip(1));
    corners.flat_map(|(&(at, from), &(_, to))| arc(at, from, from.angle_to(to).abs())).collect()
}

/// The polygons, with holes, that counter-clockwise rings cover between them. A clockwise ring
/// takes away what one of them covers.
pub fn union(rings: impl IntoIterator<Item = Vec<Vec2>>) -> Vec<Shape> {
    let wide = |ring: Vec<Vec2>| ring.iter().map(|point| point.as_dvec2().to_array()).collect();
    let is_finite = |ring: &Vec<Vec2>| ring.iter().all(|point| point.is_finite());
    let rings: Vec<Vec<[f64; 2]>> = rings.into_iter().filter(is_finite).map(wide).collect();
    let narrow =
        |ring: Vec<[f64; 2]>| ring.iter().map(|&[x, y]| vec2(x as f32, y as f32)).collect();
    let parts = rings.simplify_shape(FillRule::Positive).into_iter();
    parts.filter_map(|part| polygon(part.into_iter().map(narrow))).collect()
}

/// A shape with each of its points moved. A box, a roof or a cylinder becomes a polygon.
pub fn mapped(shape: &Shape, place: impl Fn(Vec2) -> Vec2) -> Shape {
    let all = |points: &[Vec2]| points.iter().copied().map(&place).collect::<Vec<_>>();
    let plain = |points: &[Vec2]| Shape::Polygon { points: all(points), holes: Vec::new() };
    match shape {
        Shape::Box { size } | Shape::Roof(Roof { size, .. }) => {
            plain(&Bounds { min: -size / 2.0, max: size / 2.0 }.corners())
        }
        Shape::Cylinder { radius } => plain(&rounded(&[Vec2::ZERO], *radius)),
        Shape::Polygon { points, holes } => Shape::Polygon {
            points: all(points),
            holes: holes.iter().map(|hole| all(hole)).collect(),
        },
        Shape::Chain { points } => Shape::Chain { points: all(points) },
    }
}

/// The polygon of an outline that is followed by its holes.
pub(crate) fn polygon(mut rings: impl Iterator<Item = Vec<Vec2>>) -> Option<Shape> {
    Some(Shape::Polygon { points: rings.next()?, holes: rings.collect() })
}
