//! Draws a map's tiles at another size.

use gloaming_formats::Items;
use gloaming_scene::{Layout, Scene, Stand, TileLayer, Tileset};

use super::contents::Originals;

/// A copy of a map's tiles at their own size, so that scaling them often adds no error.
pub(super) struct Tiles {
    sets: Originals<Tileset>,
    layers: Originals<TileLayer>,
}

fn scaled(stand: Stand, scale: f32) -> Stand {
    Stand { foot: stand.foot.map(|foot| foot * scale), height: stand.height * scale, ..stand }
}

impl Tiles {
    pub fn new(scene: &Scene, items: &Items) -> Self {
        Self { sets: Originals::new(scene, items), layers: Originals::new(scene, items) }
    }

    pub fn scale(&self, scene: &mut Scene, scale: f32) {
        self.sets.place(scene, |mut set| {
            for tile in &mut set.tiles {
                (tile.size, tile.offset) = (tile.size * scale, tile.offset * scale);
                tile.stand = tile.stand.map(|stand| scaled(stand, scale));
            }
            set
        });
        for (handle, original) in self.layers.iter() {
            let mut layer = original.clone();
            layer.grid.cell_size *= scale;
            if let Layout::Staggered { side, .. } = &mut layer.grid.layout {
                *side *= scale;
            }
            layer.thickness *= scale;
            layer.stand = layer.stand.map(|stand| scaled(stand, scale));
            let before = self.sets.iter().find(|set| set.0 == layer.tileset).map(|set| &set.1);
            if let Some((before, after)) = before.zip(scene.get(layer.tileset)) {
                scale_cells((original, before), (&mut layer, after), scale);
            }
            scene.edit(*handle, |it| *it = layer);
        }
    }
}

/// Some cells have stands of their own.
fn scale_cells(before: (&TileLayer, &Tileset), after: (&mut TileLayer, &Tileset), scale: f32) {
    for (at, cell) in before.0.cells() {
        let tiles = [before.1, after.1].map(|set| set.tiles.get(cell.tile as usize));
        let [Some(small), Some(large)] = tiles else { continue };
        let wanted = scaled(before.0.stand_at(at, small), scale);
        if after.0.stand_at(at, large) != wanted {
            after.0.set_stand(at, wanted);
        }
    }
}
