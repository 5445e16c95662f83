//! Tile layers. Only the cells in view are read, so a map's size costs nothing.

use gloaming_scene::{
    Bounds, Cell, Handle, Layout, Projection, Stand, TileLayer, Tileset,
    glam::{IVec2, Vec2, vec2},
    turn,
    world::{rank_of_pair, sort_by_rank},
};
use rustc_hash::FxHashMap;

use super::{
    Gathering,
    list::Stage,
    quad::{Flags, Quad},
};
use crate::features::Features;

/// The block of cells that is kept is rounded out to this many, so that it outlasts a slow pan.
const BLOCK: i32 = 8;

/// What is worked out from each layer in view, for as long as it holds.
#[derive(Default)]
pub(super) struct Layers {
    /// By the tileset's revision: how far from its cell a tile can reach, if the tileset is valid.
    reaches: FxHashMap<u64, Kept<Option<f32>>>,
    blocks: FxHashMap<Handle<TileLayer>, Kept<Block>>,
}

struct Kept<T> {
    value: T,
    idle_frames: u32,
}

#[derive(Default)]
struct Block {
    /// The layer's and the tileset's revisions, and the first and last cell.
    key: (u64, u64, IVec2, IVec2),
    /// In painting order.
    cells: Vec<(IVec2, Cell, Stand)>,
}

impl Layers {
    pub fn begin_frame(&mut self) {
        fn is_recent<T>(kept: &mut Kept<T>) -> bool {
            kept.idle_frames += 1;
            kept.idle_frames < 16
        }
        self.reaches.retain(|_, kept| is_recent(kept));
        self.blocks.retain(|_, kept| is_recent(kept));
    }
}

fn keep<K: std::hash::Hash + Eq, T>(
    all: &mut FxHashMap<K, Kept<T>>,
    key: K,
    make: impl FnOnce() -> T,
) -> &mut T {
    let kept = all.entry(key).or_insert_with(|| Kept { value: make(), idle_frames: 0 });
    kept.idle_frames = 0;
    &mut kept.value
}

fn reach(tileset: &Tileset) -> Option<f32> {
    tileset.validate().ok()?;
    let reaches =
        tileset.tiles.iter().map(|tile| tile.size.length() + tile.offset.abs().max_element());
    Some(reaches.fold(0.0, f32::max))
}

impl Block {
    fn fill(&mut self, layer: &TileLayer, tileset: &Tileset) {
        self.cells.clear();
        self.cells.extend(layer.cells_within(self.key.2, self.key.3).filter_map(|(at, cell)| {
            Some((at, cell, layer.stand_at(at, tileset.tiles.get(cell.tile as usize)?)))
        }));
        sort_by_rank(&mut self.cells, |cell| rank_of_pair(layer.grid.paint_key(cell.0)));
    }
}

/// Where a tile's image starts within its box, and its two axes.
#[inline]
pub(crate) fn orient(cell: Cell, size: Vec2) -> (Vec2, Vec2, Vec2) {
    let (mut right, mut up, center) = match cell.flip_diagonal {
        false => (vec2(size.x, 0.0), vec2(0.0, size.y), size / 2.0),
        true => (vec2(0.0, -size.x), vec2(-size.y, 0.0), vec2(size.y, size.x) / 2.0),
    };
    let sign = |flip: bool| if flip { -1.0 } else { 1.0 };
    let (mirror, turned) =
        (vec2(sign(cell.flip_x), sign(cell.flip_y)), turn(f32::from(cell.sixths) * -60.0));
    (right, up) = (turned.rotate(right * mirror), turned.rotate(up * mirror));
    (center - (right + up) / 2.0, right, up)
}

impl Gathering<'_> {
    pub(super) fn add_layer(
        &mut self,
        layers: &mut Layers,
        handle: Handle<TileLayer>,
        stage: Stage,
    ) -> Option<()> {
        let (view, scene) = (self.view, self.world.scene());
        let layer = scene.get(handle)?;
        let (tileset, tileset_revision) =
            (scene.get(layer.tileset)?, scene.revision(layer.tileset)?);
        let reach = (*keep(&mut layers.reaches, tileset_revision, || reach(tileset)))?;
        let origin = view.picture(layer.position + layer.parallax.shift(&view.camera));
        let area = Bounds { min: view.area.min - reach, max: view.area.max + reach / 2.0 };
        let (first, last) = layer.grid.cells_touching(area.moved(-origin));
        let key = (scene.revision(handle)?, tileset_revision, first & -BLOCK, last | (BLOCK - 1));
        let block = keep(&mut layers.blocks, handle, Block::default);
        if std::mem::replace(&mut block.key, key) != key {
            block.fill(layer, tileset);
        }

        // Measured from a cell in view, a large map's far end keeps its precision.
        let anchor = layer.grid.corner(block.cells.get(block.cells.len() / 2)?.0);
        let all_flat = view.camera.projection == Projection::Side;
        let centres = view.area.grown(-0.25 / view.camera.zoom);
        let (first, last) = layer.grid.cells_touching(centres.moved(-origin));
        let mut unfilled = (last.as_dvec2() - first.as_dvec2() + 1.0).element_product();
        for &(at, cell, stand) in &block.cells {
            let tile = &tileset.tiles[cell.tile as usize];
            let bottom_left = layer.grid.corner(at) - anchor;
            let middle = bottom_left + tile.offset + origin + anchor;
            if !view.area.touches(Bounds::around(middle, 1.25 * tile.size.max_element())) {
                continue;
            }
            let Some(shown) = self.looks.show(scene, self.atlas, &tile.art) else { continue };
            let (start, right, up) = orient(cell, tile.size);
            let fills_cell = shown.is_opaque()
                && tile.offset == Vec2::ZERO
                && cell.sixths == 0
                && right.abs() + up.abs() == layer.grid.cell_size;
            unfilled -= f64::from(fills_cell && at.max(first).min(last) == at);
            let height = if all_flat { 0.0 } else { stand.height };
            let mut flags = Flags::empty();
            flags.set(Flags::STANDS, height > 0.0);
            flags.set(Flags::SELF_LIT, !layer.lit);
            let slants = height > 0.0 && stand.foot != [stand.foot[0]; 3];
            let quad = Quad {
                shown,
                corner: bottom_left + tile.offset + start,
                right,
                up,
                origin: origin + anchor,
                z: layer.position.z,
                foot: stand.foot.map(|foot| bottom_left.y + foot),
                height,
                tint: layer.color,
                blend: layer.blend,
                thickness: layer.thickness,
                mask: layer.mask,
                owner: stand
                    .occluder
                    .and_then(|occluder| self.world.solid(occluder))
                    .map_or(0, |solid| solid.owner()),
                flags,
                effects: Features::FACINGS.when(slants && view.camera.projection.shows_height()),
                extras: 0,
                fading: false,
                core: None,
            };
            self.list.push(view, self.receivers, quad, stage, false);
        }
        let is_floor = matches!(layer.grid.layout, Layout::Orthogonal { .. })
            && layer.color.a >= 1.0
            && layer.blend.is_normal();
        self.list.features |= Features::OPAQUE_ART.when(is_floor && unfilled == 0.0);
        Some(())
    }
}
