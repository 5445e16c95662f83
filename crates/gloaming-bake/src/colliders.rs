//! From the shapes of parry2d's colliders to occluders' shapes. Each physics engine has its own
//! version of parry2d, so the part that names it is a macro.

pub use glam::{Vec2, vec2};
use gloaming_scene::world::Edge;
pub use gloaming_scene::{Bounds, Shape, turn};

use crate::polygons::union;

/// A half-space reaches this many units each way from its origin.
pub const HALF_SPACE_REACH: f32 = 100_000.0;
/// A convex shape of the game's own is felt out in this many directions.
pub const CUSTOM_SIDES: u16 = 64;
/// The parts of a compound grow by this, so that rounding leaves no crack between them.
const GLUE: f32 = 0.002;

/// Defines `footprints` and `is_endless` for the parry2d at a path.
#[doc(hidden)]
#[macro_export]
macro_rules! footprints_of_parry {
    ($($parry:ident)::+) => {
        /// The footprints of a shape, in the scene's units.
        pub(crate) fn footprints(shape: &dyn $($parry)::+::shape::Shape, scale: f32) -> Vec<$crate::colliders::Shape> {
            use $crate::{colliders::*, polygons::{mapped, rounded, union}};
            use $($parry)::+::{math::Vector, shape::{Segment, TypedShape}};

            let point = |vector: Vector| vec2(vector.x, vector.y) * scale;
            let ring = |corners: &[Vector]| counter_clockwise(corners.iter().copied().map(point).collect());
            let ends = |segment: Segment| [segment.a, segment.b].map(point);
            let polygon = |points| vec![Shape::Polygon { points, holes: Vec::new() }];
            let round = |corners: Vec<Vec2>, radius: f32| polygon(rounded(&corners, radius * scale));
            match shape.as_typed_shape() {
                TypedShape::Ball(ball) => vec![Shape::Cylinder { radius: ball.radius * scale }],
                TypedShape::Cuboid(cuboid) => vec![Shape::Box { size: point(cuboid.half_extents) * 2.0 }],
                TypedShape::Capsule(capsule) => {
                    round(ring(&[capsule.segment.a, capsule.segment.b]), capsule.radius)
                }
                TypedShape::Triangle(triangle) => polygon(ring(&triangle.vertices()[..])),
                TypedShape::ConvexPolygon(convex) => polygon(ring(convex.points())),
                TypedShape::RoundCuboid(cuboid) => {
                    let half = point(cuboid.inner_shape.half_extents);
                    round(Bounds { min: -half, max: half }.corners().to_vec(), cuboid.border_radius)
                }
                TypedShape::RoundTriangle(triangle) => {
                    round(ring(&triangle.inner_shape.vertices()[..]), triangle.border_radius)
                }
                TypedShape::RoundConvexPolygon(convex) => {
                    round(ring(convex.inner_shape.points()), convex.border_radius)
                }
                TypedShape::Segment(segment) => chains([ends(*segment)]),
                TypedShape::Polyline(polyline) => chains(polyline.segments().map(ends)),
                TypedShape::HeightField(field) => chains(field.segments().map(ends)),
                TypedShape::HalfSpace(half) => {
                    let down = -vec2(half.normal.x, half.normal.y).normalize_or_zero() * HALF_SPACE_REACH;
                    polygon(vec![-down.perp(), down - down.perp(), down + down.perp(), down.perp()])
                }
                TypedShape::TriMesh(mesh) => {
                    union(mesh.triangles().map(|triangle| ring(&triangle.vertices()[..])))
                }
                TypedShape::Voxels(voxels) => {
                    let filled = voxels.voxels().filter(|voxel| !voxel.state.is_empty());
                    union(filled.map(|voxel| {
                        let min = vec2(voxel.grid_coords.x as f32, voxel.grid_coords.y as f32);
                        let corners = Bounds { min, max: min + 1.0 }.corners();
                        corners.map(|corner| corner * point(voxels.voxel_size())).to_vec()
                    }))
                }
                TypedShape::Compound(compound) => {
                    merged(compound.shapes().iter().flat_map(|(pose, part)| {
                        let (right, at) =
                            (vec2(pose.rotation.re, pose.rotation.im), point(pose.translation));
                        let parts = footprints(&**part, scale).into_iter();
                        parts.map(move |part| mapped(&part, |corner| right.rotate(corner) + at))
                    }))
                }
                TypedShape::Custom(custom) => custom.as_support_map().map_or(Vec::new(), |convex| {
                    let directions = (0..CUSTOM_SIDES)
                        .map(|side| turn(f32::from(side) * 360.0 / f32::from(CUSTOM_SIDES)));
                    polygon(
                        directions
                            .map(|to| point(convex.local_support_point(Vector::new(to.x, to.y))))
                            .collect(),
                    )
                }),
            }
        }

        /// No line ever leaves a half-space, so it blocks nothing unless it shades itself.
        pub(crate) fn is_endless(shape: &dyn $($parry)::+::shape::Shape) -> bool {
            shape.as_halfspace().is_some()
        }
    };
}

/// A convex ring, turned round if need be.
pub fn counter_clockwise(mut convex: Vec<Vec2>) -> Vec<Vec2> {
    let turning = Edge::ring(&convex).map(|edge| (edge.a - convex[0]).perp_dot(edge.b - convex[0]));
    if turning.sum::<f32>() < 0.0 {
        convex.reverse();
    }
    convex
}

/// Joins segments that follow on from one another.
pub fn chains(segments: impl IntoIterator<Item = [Vec2; 2]>) -> Vec<Shape> {
    let mut lines: Vec<Vec<Vec2>> = Vec::new();
    for [a, b] in segments {
        match lines.last_mut() {
            Some(line) if line.last().is_some_and(|end| end.distance(a) < GLUE) => line.push(b),
            _ => lines.push(vec![a, b]),
        }
    }
    lines.into_iter().map(|points| Shape::Chain { points }).collect()
}

/// Makes one solid of the polygons that touch, so that none shades another.
pub fn merged(parts: impl Iterator<Item = Shape>) -> Vec<Shape> {
    let (mut rings, mut shapes) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Shape::Polygon { points, holes } => {
                rings.extend([points].into_iter().chain(holes).map(glued))
            }
            other => shapes.push(other),
        }
    }
    shapes.extend(union(rings));
    shapes
}

/// Moves each side of a ring a little to its right.
fn glued(mut ring: Vec<Vec2>) -> Vec<Vec2> {
    ring.dedup();
    let right = |edge: Edge| (edge.a - edge.b).normalize_or_zero().perp();
    let corners = Edge::ring(&ring).zip(Edge::ring(&ring).skip(1).chain(Edge::ring(&ring)));
    let moved = corners.map(|(before, after)| {
        let (one, other) = (right(before), right(after));
        after.a + (one + other) * GLUE / (1.0 + one.dot(other)).max(0.1)
    });
    moved.collect()
}
