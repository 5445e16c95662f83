//! From outlines to the pixels that they cover.

use glam::{Affine2, Vec2, vec2};
use gloaming_scene::{Area, Bounds, Image};

/// How many lines across each row of pixels measure its coverage.
const LINES: u32 = 4;

/// The stretches of the middle lines of some rows that lie in an area, in reading order. Each is a
/// row, and where it starts and ends in pixels.
pub(super) fn spans(area: &Area, pixel_from_ground: Affine2, rows: u32) -> Vec<(u32, f32, f32)> {
    let mut crossings = Vec::new();
    for edge in area.edges() {
        let [a, b] = [edge.a, edge.b].map(|end| pixel_from_ground.transform_point2(end));
        for row in first_past(a.y.min(b.y), rows)..first_past(a.y.max(b.y), rows) {
            crossings.push((row, a.x + (b.x - a.x) * (row as f32 + 0.5 - a.y) / (b.y - a.y)));
        }
    }
    crossings.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    crossings.as_chunks().0.iter().map(|&[(row, from), (_, to)]| (row, from, to)).collect()
}

/// The first pixel whose middle is past a place.
pub(super) fn first_past(place: f32, most: u32) -> u32 {
    ((place - 0.5).ceil() as u32).min(most)
}

/// A picture of a square, in which an area has smooth edges and the rest is clear. The area is
/// measured from the square's least corner.
pub(super) fn picture(
    area: &Area,
    square: Bounds,
    side: u32,
    mut paint: impl FnMut(Vec2) -> [u8; 4],
) -> Image {
    let (width, step) = (square.size().x, square.size().x / side as f32);
    let line_from_ground = Affine2::from_scale(vec2(1.0, -(LINES as f32)) / step)
        * Affine2::from_translation(vec2(0.0, -width));
    let mut coverage = vec![0.0; side as usize * side as usize];
    for (line, from, to) in spans(area, line_from_ground, side * LINES) {
        let row = &mut coverage[(line / LINES * side) as usize..][..side as usize];
        for column in from as usize..(to.ceil() as usize).min(row.len()) {
            let left = column as f32;
            row[column] += (to.min(left + 1.0) - from.max(left)) / LINES as f32;
        }
    }
    let corner = vec2(square.min.x, square.max.y);
    Image::from_fn(side, side, |x, y| match coverage[(y * side + x) as usize] {
        0.0 => [0; 4],
        share => {
            let [r, g, b, a] = paint(corner + vec2(x as f32 + 0.5, -0.5 - y as f32) * step);
            [r, g, b, (f32::from(a) * share + 0.5) as u8]
        }
    })
}
