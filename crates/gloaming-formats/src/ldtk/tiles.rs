//! The tiles of a layer, whether painted or laid by rules.

use glam::{IVec2, UVec2, Vec2, vec2};
use gloaming_scene::{Art, Cell, Color, Region, Tile};
use rustc_hash::FxHashMap;

use super::{Builder, Source, fields, file::Tileset, stack::Stack};
use crate::{
    things::art,
    tiled::{Content, Header, Layer, MAX_SIDE, Markup, Part, upwards},
};

impl Builder<'_, '_> {
    pub(super) fn add_tiles(&mut self, source: &Source) -> Result<(), String> {
        let Source { layer, kind, header, scale } = source;
        let all = || layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
        let Some(uid) = layer.tileset.filter(|_| all().next().is_some()) else { return Ok(()) };
        let tileset = self.tileset(uid)?;
        let Some(image) = self.image(tileset.rel_path.as_deref()) else { return Ok(()) };
        let mut surface = Art::new(image);
        art::read_surface(&header.keys(self.stage.reader), self.stage, &mut surface);

        let (cell_side, side) = (f32::from(layer.grid_size), f32::from(tileset.tile_grid_size));
        let pivot = vec2(kind.tile_pivot_x, kind.tile_pivot_y).clamp(Vec2::ZERO, Vec2::ONE);
        let pivot = if layer.kind == "Tiles" { pivot } else { Vec2::ZERO };
        let (mut stack, mut known) =
            (Stack::new(self.stage.reader, source.grid(), side), FxHashMap::default());
        for tile in all() {
            let corner = IVec2::from(tile.px).as_vec2() + pivot * (cell_side - side);
            // It belongs to the cell that its bottom-left corner is nearest to that of.
            let foot = corner + vec2(0.0, side - cell_side);
            let at = (foot / cell_side).round();
            if at.abs().max_element() > MAX_SIDE as f32 {
                return Err(format!(
                    "it reaches more than {MAX_SIDE} cells from the level's corner"
                ));
            }
            let offset = upwards(foot - at * cell_side) * *scale;
            let variant = (tile.src, offset.to_array().map(f32::to_bits));
            let index = match known.get(&variant) {
                Some(&index) => index,
                None => {
                    let region =
                        Region { corner: tile.src.into(), size: UVec2::splat(side as u32) };
                    self.check_fit(region, image, tileset)?;
                    let mut art = Art { region: Some(region), ..surface.clone() };
                    let markup = self.tile_markup(tileset, tile.id);
                    if let Some(markup) = &markup {
                        art::read_surface(&markup.keys(self.stage.reader), self.stage, &mut art);
                    }
                    let tile = Tile { offset, ..Tile::new(art, Vec2::splat(side * scale)) };
                    *known.entry(variant).or_insert(self.tiles.push(tile, markup)?)
                }
            };
            let cell = Cell {
                flip_x: tile.flips & 1 != 0,
                flip_y: tile.flips & 2 != 0,
                ..Cell::new(index)
            };
            stack.add(at.as_ivec2(), corner, cell, tile.alpha.unwrap_or(1.0).clamp(0.0, 1.0))?;
        }
        let part = if layer.kind == "IntGrid" { Part::Art } else { Part::All };
        self.layers.extend(stack.sheets.into_iter().map(|(cells, opacity)| Layer {
            header: Header {
                part,
                color: header.color * Color::WHITE.alpha(opacity),
                ..header.clone()
            },
            content: Content::Tiles(cells.into()),
        }));
        Ok(())
    }

    /// A tile's enum tags are its classes, and its custom data its properties.
    fn tile_markup(&self, tileset: &Tileset, id: u32) -> Option<Markup> {
        let tags = tileset.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&id));
        let mut tags: Vec<_> = tags.map(|tag| tag.enum_value_id.clone()).collect();
        let data = tileset.custom_data.iter().find(|data| data.tile_id == id);
        let mut properties = fields::written(data.map(|data| data.data.as_str()), self.home);
        let classes = properties.extract_if(.., |entry| entry.0 == "class");
        tags.extend(classes.filter_map(|entry| entry.1.text().map(Into::into)));
        let label = format!("tile {id} of tileset {:?}", tileset.identifier);
        (!tags.is_empty() || !properties.is_empty()).then(|| self.markup(label, tags, properties))
    }
}
