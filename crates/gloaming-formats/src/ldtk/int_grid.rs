//! The cells of an IntGrid layer, as tiles whose classes are their values.

use glam::{IVec2, UVec2, ivec2};
use gloaming_scene::{Art, Cell, Image, Region, Tile};
use rustc_hash::FxHashMap;

use super::{Builder, Source};
use crate::{
    tiled::{Cells, Content, Header, Layer, MAX_SIDE, Markup, Part, reserve_block},
    tree::Table,
};

impl Builder<'_, '_> {
    /// They show as their colours, unless the layer has tiles to show.
    pub(super) fn add_int_grid(&mut self, source: &Source) -> Result<(), String> {
        let Source { layer, kind, .. } = source;
        let (size @ UVec2 { x: columns, y: rows }, count) =
            (UVec2::new(layer.columns, layer.rows), layer.int_grid_csv.len());
        if size.max_element() > MAX_SIDE {
            return Err(format!("it is more than {MAX_SIDE} cells wide or high"));
        } else if count != size.element_product() as usize {
            return Err(format!("its `intGridCsv` has {count} values for {columns}×{rows} cells"));
        }
        reserve_block(self.stage.reader, IVec2::ZERO, size).ok_or("it is too large")?;
        let mut tiles = FxHashMap::default();
        for value in &kind.int_grid_values {
            let label = format!("value {} of layer {:?}", value.value, layer.identifier);
            let color = self.color(&label, &value.color).unwrap_or(gloaming_scene::Color::BLACK);
            let image = self.stage.add("", Image::from_fn(1, 1, |_, _| color.to_bytes()));
            let art = Art { region: Some(Region::new(0, 0, 1, 1)), ..Art::new(image) };
            let group =
                kind.int_grid_values_groups.iter().find(|it| Some(it.uid) == value.group_uid);
            let names = [
                value.identifier.clone(),
                Some(value.value.to_string()),
                group.and_then(|it| it.identifier.clone()),
            ];
            let markup = self.markup(label, names.into_iter().flatten().collect(), Table::new());
            tiles.insert(
                value.value,
                self.tiles.push(Tile::new(art, source.grid().cell_size), Some(markup))?,
            );
        }
        let mut cells = Cells::new(source.grid());
        // The editor shows nothing for a value that has been deleted.
        for (at, value) in (0..).zip(&layer.int_grid_csv).filter(|cell| *cell.1 != 0) {
            if let Some(&tile) = tiles.get(value) {
                cells.set(ivec2(at % columns as i32, at / columns as i32), Cell::new(tile));
            }
        }
        let part = if layer.tileset.is_some() { Part::Marks } else { Part::All };
        let header = Header { part, ..source.header.clone() };
        self.layers.push(Layer { header, content: Content::Tiles(cells.into()) });
        Ok(())
    }

    /// For a tile that answers to several names.
    pub(super) fn markup(&self, label: String, tags: Vec<String>, properties: Table) -> Markup {
        let class = super::fields::class(&tags).or(tags.first()).cloned().unwrap_or_default();
        Markup { spot: self.home, label, class, tags, properties, objects: Vec::new() }
    }
}
