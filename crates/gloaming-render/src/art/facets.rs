//! A relief as rectangles of its picture that each lie in one plane, for the perspective camera.

use gloaming_scene::{
    Bounds, Relief, ReliefPoint,
    glam::{UVec2, Vec2, Vec3, uvec2, vec2},
};

/// A point further than this from a plane, in points, is not on it.
const TOLERANCE: f32 = 1.5;
/// The most that a height differs from one point to the next, in points.
const STEEPEST: f32 = 6.0;

pub(super) struct Facet {
    /// Where it is drawn, in a square from the art's bottom-left corner to its top right.
    pub unit: Bounds,
    /// Gives the height of a place in that square, with a third part of 1.
    pub plane: Vec3,
    pub normal: Vec3,
    pub fades: bool,
    pub spared: bool,
}

/// Points from `first` to just before `end`, which lie in the plane of the first.
struct Block {
    first: UVec2,
    end: UVec2,
    point: ReliefPoint,
    /// The height that a point right and a point down add.
    slope: Vec2,
}

pub(super) fn of(relief: &Relief) -> Vec<Facet> {
    let side = relief.area.size() / relief.size.as_vec2();
    let holds = |block: &Block, at: UVec2| {
        let point = relief.point(at);
        let z = block.point.z + block.slope.dot(at.as_vec2() - block.first.as_vec2());
        ReliefPoint { z: block.point.z, ..point } == block.point
            && (point.z - z).abs() <= TOLERANCE * side.y
    };
    let (mut blocks, mut open) = (Vec::<Block>::new(), Vec::<usize>::new());
    for y in 0..relief.size.y {
        let (above, mut x) = (std::mem::take(&mut open), 0);
        while x < relief.size.x {
            // A block goes on down while all of its next row lies in its plane.
            let goes_on = above.iter().copied().find(|&index| {
                let block = &blocks[index];
                block.first.x == x && (x..block.end.x).all(|x| holds(block, uvec2(x, y)))
            });
            let index = goes_on.unwrap_or_else(|| {
                let (first, point) = (uvec2(x, y), relief.point(uvec2(x, y)));
                let climb = point.normal.truncate() / (point.normal.y - point.normal.z).min(-1e-3);
                let slope = climb.clamp_length_max(STEEPEST) * side * vec2(1.0, -1.0);
                let mut block = Block { first, end: first + 1, point, slope };
                while block.end.x < relief.size.x && holds(&block, uvec2(block.end.x, y)) {
                    block.end.x += 1;
                }
                blocks.push(block);
                blocks.len() - 1
            });
            (blocks[index].end.y, x) = (y + 1, blocks[index].end.x);
            open.push(index);
        }
    }
    let size = relief.size.as_vec2();
    let unit = |at: Vec2| vec2(at.x, size.y - at.y) / size;
    let facet = |Block { first, end, point, slope }: Block| {
        let (per_unit, middle) = (slope * size * vec2(1.0, -1.0), unit(first.as_vec2() + 0.5));
        // Neighbours overlap a little, so that no crack opens along a crease.
        let corners =
            [first.as_vec2() - 0.6, end.as_vec2() + 0.6].map(|at| unit(at.clamp(Vec2::ZERO, size)));
        let ReliefPoint { normal, fades, spared, z } = point;
        Facet {
            unit: Bounds::of(corners),
            plane: per_unit.extend(z - per_unit.dot(middle)),
            normal,
            fades,
            spared,
        }
    };
    blocks.into_iter().map(facet).collect()
}
