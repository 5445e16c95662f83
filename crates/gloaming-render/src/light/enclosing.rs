//! A lamp inside a solid shines out of it, but not through another arm of it.

use gloaming_scene::{
    glam::Vec2,
    world::{Edge, rank_of, sort_by_rank},
};

/// Shares of an edge that are nearer than this join.
const JOIN: f32 = 1e-4;

/// The parts of an outline round the lamp where a line leaves for the second time or later: those
/// that are turned away from the lamp, behind a side that is turned towards it.
pub(super) fn later_exits(outline: &[Edge]) -> Vec<Edge> {
    let entries: Vec<Edge> = outline
        .iter()
        .map(|edge| edge.reversed())
        .filter(|edge| edge.a.perp_dot(edge.b) > 0.0)
        .collect();
    let (mut parts, mut behind) = (Vec::new(), Vec::new());
    for &exit in outline.iter().filter(|edge| edge.a.perp_dot(edge.b) > 0.0) {
        behind.clear();
        behind.extend(entries.iter().filter_map(|&entry| part_behind(exit, entry)));
        sort_by_rank(&mut behind, |span: &(f32, f32)| rank_of(span.0));
        behind.dedup_by(|later, earlier| {
            let joins = later.0 <= earlier.1 + JOIN;
            earlier.1 = if joins { earlier.1.max(later.1) } else { earlier.1 };
            joins
        });
        let point = |share: f32| {
            if share < JOIN {
                exit.a
            } else if share > 1.0 - JOIN {
                exit.b
            } else {
                exit.a.lerp(exit.b, share)
            }
        };
        parts.extend(behind.iter().map(|&(from, to)| Edge { a: point(from), b: point(to) }));
    }
    parts
}

/// From where to where along `edge` it is in the wedge behind `cover`.
fn part_behind(edge: Edge, cover: Edge) -> Option<(f32, f32)> {
    let within = |point: Vec2| {
        [
            cover.a.perp_dot(point),
            point.perp_dot(cover.b),
            (point - cover.a).perp_dot(cover.b - cover.a),
        ]
    };
    let (mut from, mut to) = (0.0f32, 1.0f32);
    for (start, end) in within(edge.a).into_iter().zip(within(edge.b)) {
        match (start >= 0.0, end >= 0.0) {
            (true, true) => {}
            (true, false) => to = to.min(start / (start - end)),
            (false, true) => from = from.max(start / (start - end)),
            (false, false) => return None,
        }
    }
    (to - from > JOIN).then_some((from, to))
}
