//! The limits on one load as a whole, and what each thing counts for against them. A small file can
//! ask for any amount, so each reader counts what it is about to make.

use gloaming_scene::{Light, LightKind, Shape};

use crate::tree::{Node, Value};

/// The most that the files and all that is made from them may take.
pub const MAX_BYTES: u64 = 2 << 30;
/// What an image may take beyond that until it has been converted to RGBA.
pub const SCRATCH_BYTES: u64 = 5 << 28;
/// The most particles in all emitters, debris and fluids.
pub const MAX_ALL_PARTICLES: u64 = 16_000_000;
/// Loading stops at this many problems.
pub const MAX_PROBLEMS: usize = 1000;

/// A sprite, light, occluder or other item, with its place in the scene's world.
pub const ITEM: u64 = 768;
/// A vertex, with its share of the triangles, and their copies for the renderer.
pub const VERTEX: u64 = 256;
/// A point of an outline, with the edge that it becomes.
pub const POINT: u64 = 64;
/// A cell that stands in a way of its own.
pub const STAND: u64 = 32;
/// A tile layer keeps its cells in square chunks of this side.
pub const CHUNK_SIDE: i32 = 32;
/// One of those chunks.
pub const CHUNK: u64 = 4200;

/// So many things of one size.
pub fn times(count: usize, each: u64) -> u64 {
    (count as u64).saturating_mul(each)
}

pub fn of_pixels(width: impl Into<u64>, height: impl Into<u64>) -> u64 {
    width.into().saturating_mul(height.into()).saturating_mul(4)
}

/// A copy of keys and their values.
pub fn of_table(table: &[(String, Node)]) -> u64 {
    fn of_node(node: &Node) -> u64 {
        64 + match &node.value {
            Value::Text(text) | Value::Loose(text) => text.len() as u64,
            Value::Cells(cells) => times(cells.len(), 4),
            Value::List(items) => items.iter().map(of_node).sum(),
            Value::Table(table) => of_table(table),
            Value::Null | Value::Bool(_) | Value::Number(_) => 0,
        }
    }
    table.iter().map(|(key, node)| key.len() as u64 + of_node(node)).sum()
}

pub fn of_shape(shape: &Shape) -> u64 {
    let points = match shape {
        Shape::Polygon { points, holes } => holes.iter().chain([points]).map(Vec::len).sum(),
        Shape::Chain { points } => points.len(),
        _ => 0,
    };
    times(points, POINT)
}

/// What a light takes beyond an [`ITEM`].
pub fn of_light(light: &Light) -> u64 {
    let curve = match &light.falloff {
        gloaming_scene::Falloff::Curve(levels) => times(levels.len(), 4),
        _ => 0,
    };
    match &light.kind {
        LightKind::Chain { points, .. } => curve + times(points.len(), POINT),
        _ => curve,
    }
}

/// What the marks of a syntax take while a text is parsed, which can be a hundred times its length.
pub struct Marks(pub &'static [(u8, u32)]);

impl Marks {
    /// Whether a text can be parsed within `room` bytes.
    pub fn fit(&self, text: &[u8], room: u64) -> bool {
        let mut costs = [0; 256];
        self.0.iter().for_each(|&(mark, cost)| costs[usize::from(mark)] = u64::from(cost));
        let dearest = self.0.iter().map(|mark| mark.1).max().unwrap_or(0);
        let mut sum = 0;
        times(text.len(), dearest.into()) <= room
            || text.chunks(1 << 16).all(|piece| {
                sum += piece.iter().map(|&byte| costs[usize::from(byte)]).sum::<u64>();
                sum <= room
            })
    }
}
