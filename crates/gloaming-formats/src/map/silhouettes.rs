//! Finds the occluders whose art is nothing like a block. A wood or a fence is marked by a plain
//! rectangle, but under the sun it should cast the shapes of its trees or posts.

use glam::{IVec2, vec2};
use gloaming_scene::{Color, Handle, Layout, Occluder, Scene, Tile, TileLayer};
use rustc_hash::FxHashMap;

use super::tiles::Pixels;

/// Art that fills at least this much of its cells is a building or a wall.
const FILLED: f32 = 0.78;
const SAMPLES: u8 = 8;

/// Sets [`Occluder::silhouette`] on them.
pub fn mark(layers: &[Handle<TileLayer>], tiles: &[Tile], scene: &mut Scene) {
    let mut fills = FxHashMap::default();
    // The fullest tile in each cell that is draped over each occluder. Infinity keeps the block.
    let mut draped = FxHashMap::<Handle<Occluder>, FxHashMap<IVec2, f32>>::default();
    let layers = layers.iter().filter_map(|&layer| scene.get(layer));
    for layer in layers.filter(|layer| {
        layer.stand.is_none() && matches!(layer.grid.layout, Layout::Orthogonal { .. })
    }) {
        for (at, cell) in layer.cells() {
            let Some(tile) = tiles.get(cell.tile as usize) else { continue };
            let stand = layer.stand_at(at, tile);
            let Some(occluder) = stand.occluder else { continue };
            let fill = match layer.shadow {
                true => *fills.entry(cell.tile).or_insert_with(|| fill(tile, scene)),
                false => f32::INFINITY,
            };
            let fullest = draped.entry(occluder).or_default().entry(at).or_default();
            *fullest = fullest.max(fill);
        }
    }
    for (occluder, cells) in draped {
        if cells.values().sum::<f32>() < FILLED * cells.len() as f32 {
            // Glass keeps its colour.
            scene.edit(occluder, |it| it.silhouette = it.color == Color::BLACK);
        }
    }
}

/// The share of a tile that is opaque.
fn fill(tile: &Tile, scene: &Scene) -> f32 {
    let Some(pixels) = Pixels::of(&tile.art, scene) else { return 1.0 };
    let sample =
        |at: u8| (vec2((at % SAMPLES).into(), (at / SAMPLES).into()) + 0.5) / f32::from(SAMPLES);
    let solid = (0..SAMPLES * SAMPLES).filter(|&at| pixels.is_solid(sample(at))).count();
    solid as f32 / f32::from(SAMPLES * SAMPLES)
}
