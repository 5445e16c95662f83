//! What lies behind an upright face that has no top or bottom, and how much of a tile that is.

use gloaming_scene::{
    glam::{Vec2, Vec4},
    world::Edge,
};

use super::face::{Hides, Target};

#[derive(Clone, Copy)]
pub(super) struct Wedge {
    pub edge: Edge,
    /// Two lines through each corner, as `x * place.x + y * place.y + offset`. That is positive on
    /// the wedge's side.
    x: Vec4,
    y: Vec4,
    offset: Vec4,
}

/// Every line from the source through a corner lies between the two that graze the source.
#[inline]
fn grazing(corner: Vec2, radius: f32) -> [[f32; 3]; 2] {
    if radius == 0.0 {
        return [[-corner.y, corner.x, 0.0]; 2];
    }
    let tangent_squared = corner.length_squared() - radius * radius;
    if tangent_squared <= 0.0 {
        return [[0.0, 0.0, -1.0], [0.0, 0.0, 1.0]];
    }
    let (ahead, aside) = (corner * tangent_squared.sqrt(), corner.perp() * radius);
    let offset = corner.length_squared() * radius;
    let [left, right] = [ahead + aside, ahead - aside];
    [[-left.y, left.x, offset], [-right.y, right.x, -offset]]
}

impl Wedge {
    /// Under a source of a radius.
    #[inline]
    pub fn new(edge: Edge, radius: f32) -> Self {
        let (a, b) = (grazing(edge.a, radius), grazing(edge.b, radius));
        let [x, y, offset] =
            [0, 1, 2].map(|at| Vec4::new(a[0][at], a[1][at], -b[0][at], -b[1][at]));
        Self { edge, x, y, offset }
    }

    /// It has no branch, since no processor could guess the answer.
    #[inline]
    pub fn hides(&self, tile: &Target) -> Hides {
        let middle = self.x * tile.center.x + self.y * tile.center.y + self.offset;
        let spread = self.x.abs() * tile.half.x + self.y.abs() * tile.half.y;
        let (past, reached) = (tile.past(self.edge), middle.cmpge(-spread).bitmask());
        let some = (reached & 0b11 != 0) & (reached & 0b1100 != 0) & (past.1 >= 0.0);
        let all = middle.cmpge(spread).all() & (past.0 >= 0.0);
        [Hides::Nothing, Hides::Some, Hides::All][usize::from(some) + usize::from(all)]
    }
}
