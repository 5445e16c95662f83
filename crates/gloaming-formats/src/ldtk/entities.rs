//! Entities, as objects.

use glam::{Affine2, IVec2, UVec2, Vec2, uvec2, vec2};
use gloaming_scene::{Art, Cell, Handle, Image, Region, Shape, Tile};
use rustc_hash::FxHashMap;

use super::{
    Builder, Source, fields,
    file::{Entity, EntityKind},
    fit::{self, Repeat},
};
use crate::{
    things::art,
    tiled::{Content, Figure, Layer, Object, Outline, upwards},
    tree::{Table, Value},
};

/// Entities of one look and size share a picture.
type Repeats = FxHashMap<(Handle<Image>, Repeat), Handle<Image>>;

impl Builder<'_, '_> {
    pub(super) fn add_entities(&mut self, source: &Source) -> Result<(), String> {
        let mut repeats = Repeats::default();
        let read = |entity| self.entity(entity, source, &mut repeats);
        let objects = source.layer.entity_instances.iter().map(read).collect::<Result<_, _>>()?;
        self.layers
            .push(Layer { header: source.header.clone(), content: Content::Objects(objects) });
        Ok(())
    }

    fn entity(
        &mut self,
        entity: &Entity,
        source: &Source,
        repeats: &mut Repeats,
    ) -> Result<Object, String> {
        let label = format!("entity {:?} at {}, {}", entity.identifier, entity.px[0], entity.px[1]);
        let kind = self.defs.entities.iter().find(|kind| kind.uid == entity.def_uid);
        let kind = kind.ok_or_else(|| format!("the project does not define {label}"))?;
        let class = fields::class([&entity.identifier].into_iter().chain(&entity.tags));
        let role = class.map(|class| class.to_lowercase()).unwrap_or_default();
        let mut properties = fields::properties(&entity.field_instances, self.home, self.spot);
        let side = f32::from(source.layer.grid_size);
        settle_radii(&mut properties, kind, side, role == "light");
        let word = |key: &str| properties.iter().find(|it| it.0 == key).and_then(|it| it.1.text());

        let (anchor, pivot) = (IVec2::from(entity.px).as_vec2(), Vec2::from(entity.pivot));
        let size = uvec2(entity.width, entity.height).as_vec2();
        let (middle, mut opacity) = (anchor + (0.5 - pivot) * size, 1.0);
        let to_picture = Affine2::from_scale(upwards(Vec2::splat(source.scale)));
        let outline = |shape, size| {
            let placing = to_picture * Affine2::from_scale_angle_translation(size, 0.0, middle);
            (middle, Figure::Shape(Outline { shape, placing }))
        };
        let path = path(entity, side).filter(|_| class.is_some());
        let (position, figure) = if let Some(path) = path {
            let points = [middle].into_iter().chain(path).map(|point| point - middle).collect();
            let is_loop = role == "zone"
                || word("shape") == Some("polygon")
                || shows(kind, "points", "PointPathLoop");
            let shape = if is_loop {
                Shape::Polygon { points, holes: Vec::new() }
            } else {
                Shape::Chain { points }
            };
            outline(shape, Vec2::ONE)
        } else if let Some((art, region, size)) = self.picture(entity, kind, source, repeats)? {
            opacity = kind.tile_opacity.unwrap_or(1.0).clamp(0.0, 1.0);
            (anchor + (Vec2::Y - pivot) * size, self.figure(art, region, size * source.scale)?)
        } else if kind.render_mode == "Ellipse" || word("shape") == Some("cylinder") {
            outline(Shape::Cylinder { radius: 1.0 }, size / 2.0)
        } else {
            // A box is not mirrored with the picture's y, so that it keeps its north.
            outline(Shape::Box { size }, vec2(1.0, -1.0))
        };
        let rotation = properties.iter().find(|it| it.0 == "rotation").and_then(|it| it.1.number());
        let mut object = Object {
            name: word("name").unwrap_or(&entity.identifier).into(),
            class: class.unwrap_or(&entity.identifier).clone(),
            opacity,
            ..Object::plain(self.spot, label, to_picture.transform_point2(position), figure)
        };
        if let (Figure::Shape(outline), Some(degrees), Some(_)) =
            (&mut object.figure, rotation, class)
        {
            object.rotation = degrees as f32;
            outline.placing.matrix2 =
                glam::Mat2::from_angle(object.rotation.to_radians()) * outline.placing.matrix2;
        }
        properties.retain(|it| !["name", "rotation"].contains(&it.0.as_str()));
        object.properties = properties;
        Ok(object)
    }

    /// What an entity shows, and how large. The editor's own icons are not a part of the game.
    fn picture(
        &mut self,
        entity: &Entity,
        kind: &EntityKind,
        source: &Source,
        repeats: &mut Repeats,
    ) -> Result<Option<(Art, Region, Vec2)>, String> {
        let Some(cutting) = entity.tile.filter(|it| it.region().size.x > 0) else {
            return Ok(None);
        };
        let (tileset, region) = (self.tileset(cutting.tileset_uid)?, cutting.region());
        let Some(image) = self.image(tileset.rel_path.as_deref()) else { return Ok(None) };
        self.check_fit(region, image, tileset)?;
        let mut art = Art::new(image);
        art::read_surface(&source.header.keys(self.stage.reader), self.stage, &mut art);
        let (whole, pivot) =
            (uvec2(entity.width, entity.height).max(UVec2::ONE), entity.pivot.into());
        let (room, own) = (whole.as_vec2(), region.size.as_vec2());
        let borders = match (kind.tile_render_mode.as_str(), &kind.nine_slice_borders[..]) {
            ("NineSlice", &[top, right, bottom, left]) if room != own => {
                [uvec2(left, top), uvec2(right, bottom)]
            }
            ("Repeat", _) if room != own => [UVec2::ZERO; 2],
            (mode, _) => {
                let (region, size) = match mode {
                    "FitInside" => (region, own * (room / own).min_element()),
                    "Cover" => (fit::crop(region, room / (room / own).max_element(), pivot), room),
                    "FullSizeCropped" => (fit::crop(region, room, pivot), room.min(own)),
                    "FullSizeUncropped" => (region, own),
                    _ => (region, room),
                };
                return Ok(Some((art, region, size)));
            }
        };
        // Its maps for the light are laid out in the same way.
        let repeat = Repeat { region, size: whole, borders, phase: UVec2::ZERO };
        let sheet = self.stage.scene.get(image).map(Image::size);
        let material = &mut art.material;
        for map in [
            &mut art.image,
            &mut material.normal_map,
            &mut material.specular_map,
            &mut material.emissive_map,
        ] {
            let Some(handle) = map.filter(|&it| !self.stage.normals.is_pending(it)) else {
                continue;
            };
            *map = repeats.get(&(handle, repeat)).copied();
            if let Some(pixels) =
                self.stage.scene.get(handle).filter(|it| map.is_none() && Some(it.size()) == sheet)
            {
                *map = Some(self.stage.add("", repeat.paint(self.stage.reader, pixels)?));
                repeats.extend(map.map(|painted| ((handle, repeat), painted)));
            }
        }
        Ok(Some((art, Region { corner: UVec2::ZERO, size: whole }, room)))
    }

    /// A tile object's figure, for a part of an image.
    pub(super) fn figure(
        &mut self,
        art: Art,
        region: Region,
        size: Vec2,
    ) -> Result<Figure, String> {
        let tile = Tile::new(Art { region: Some(region), ..art }, region.size.as_vec2());
        Ok(Figure::Tile { cell: Cell::new(self.tiles.push(tile, None)?), size })
    }
}

/// The middles of the cells in a `points` field.
fn path(entity: &Entity, side: f32) -> Option<Vec<Vec2>> {
    let field = entity.field_instances.iter().find(|it| fields::key(&it.identifier) == "points")?;
    let middle = |cell: &serde_json::Value| {
        Some((vec2(cell["cx"].as_f64()? as f32, cell["cy"].as_f64()? as f32) + 0.5) * side)
    };
    Some(field.value.as_array()?.iter().filter_map(middle).collect())
        .filter(|it: &Vec<_>| !it.is_empty())
}

fn shows(kind: &EntityKind, key: &str, mode: &str) -> bool {
    kind.field_defs
        .iter()
        .any(|it| it.editor_display_mode == mode && fields::key(&it.identifier) == key)
}

/// Makes the circles that the editor draws round an entity the sizes that it has in the scene.
fn settle_radii(properties: &mut Table, kind: &EntityKind, side: f32, is_light: bool) {
    let has_range = properties.iter().any(|it| it.0 == "range");
    for (key, node) in properties {
        if let Value::Number(cells) = &mut node.value
            && shows(kind, key, "RadiusGrid")
        {
            *cells *= f64::from(side);
        }
        if is_light && !has_range && key == "radius" {
            *key = "range".into();
        }
    }
}
