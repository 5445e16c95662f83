//! Holds normal maps, outlines, silhouettes and terrain to the pixels and shapes that they were made from.

mod normals;
mod odd_values;
mod outline;
mod ptm;
mod silhouette;
mod terrain;

use fastrand::Rng;
use glam::{Vec2, vec2};
use gloaming_scene::{Image, Shape, world::Edge};

/// Discs of paint and of eraser, with some stray pixels.
fn blots(rng: &mut Rng, width: u32, height: u32) -> Image {
    let size = vec2(width as f32, height as f32);
    let discs: Vec<_> = (0..12)
        .map(|index| (vec2(rng.f32(), rng.f32()) * size, rng.f32() * size.x / 4.0, index % 3 != 2))
        .collect();
    Image::from_fn(width, height, |x, y| {
        let at = vec2(x as f32, y as f32);
        let solid =
            discs.iter().rfind(|disc| disc.0.distance(at) < disc.1).is_some_and(|disc| disc.2);
        [9, 9, 9, if solid != (rng.u8(..) < 8) { rng.u8(128..) } else { rng.u8(..128) }]
    })
}

fn edges(shape: &Shape) -> impl Iterator<Item = Edge> {
    let Shape::Polygon { points, holes } = shape else { panic!("{shape:?} is not a polygon") };
    holes.iter().chain([points]).flat_map(|ring| Edge::ring(ring))
}

fn covering(shapes: &[Shape], point: Vec2) -> usize {
    shapes.iter().filter(|shape| Edge::enclose(edges(shape), point)).count()
}
