//! The answer for a line and a box, where it is beyond doubt. Most are, and this takes no branch.

use std::ops::ControlFlow::{self, Break, Continue};

use glam::{Mat4, Vec2, Vec4};

use crate::world::{Edge, Solid, TOUCH};

/// What a solid does to a line that stays within its heights. `start` is measured from its origin.
#[inline(always)]
pub(super) fn settle(solid: &Solid, start: Vec2, step: Vec2) -> Option<ControlFlow<()>> {
    let sides = solid.box_sides()?;
    let ends = sides.map(|Edge { a, b }| Vec4::new(a.x, a.y, b.x, b.y));
    let Mat4 { x_axis: ax, y_axis: ay, z_axis: bx, w_axis: by } =
        Mat4::from_cols(ends[0], ends[1], ends[2], ends[3]).transpose();
    let (east, north, x, y) = (bx - ax, by - ay, ax - start.x, ay - start.y);

    // For each side, how far outside it the line's ends are, and how far left of the line it starts.
    let start_outside = east * y - north * x;
    let end_outside = start_outside + north * step.x - east * step.y;
    let left = y * step.x - x * step.y;
    let length = step.abs().element_sum();
    let doubt = 4.0 * TOUCH + (length + start.abs().element_sum()) * 1e-5;
    let (deep, aside) = ((east.abs() + north.abs()) * doubt, Vec4::splat(length * doubt));

    let (lefts, rights) = (left.cmpgt(aside), left.cmplt(-aside));
    let both_outside = start_outside.min(end_outside);
    let misses = both_outside.cmpgt(deep).any() | lefts.all() | rights.all();
    let has_an_end_inside = start_outside.cmplt(-deep).all() | end_outside.cmplt(-deep).all();
    let crosses = lefts.any() & rights.any() & both_outside.cmplt(-deep).all();
    let passes_through = crosses & start_outside.cmpgt(deep).any() & end_outside.cmpgt(deep).any();
    let is_plain = solid.is_opaque() & !solid.is_welded();
    let (stops, spares) =
        (is_plain & passes_through, is_plain & has_an_end_inside & !solid.self_shadow);
    (misses | spares | stops).then_some(if stops { Break(()) } else { Continue(()) })
}
