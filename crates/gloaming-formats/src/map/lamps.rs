//! Lights from objects and tiles. Each stays where it is drawn.

use glam::{Affine2, Vec2, Vec3};
use gloaming_scene::{Bounds, Handle, Light, Scene, Shape, Sprite, Stance, Stand, TileLayer, turn};
use rustc_hash::FxHashMap;

use super::{
    Site, objects,
    plan::Plan,
    tiles::{self, Pixels},
};
use crate::{
    keys::Keys,
    limits,
    stage::Stage,
    things::light::{self, Drawn},
    tiled::{Cells, Figure, Layer, Markup, Object, upwards},
};

/// How far a lamp is kept from the wall or roof that it is drawn on.
const CLEARANCE: f32 = 2.0;

/// A light that waits for the art to be in place.
#[derive(Clone)]
pub struct Lamp {
    name: String,
    light: Light,
    /// Where it is drawn, from the editor's pixel (0, 0).
    point: Vec2,
    /// Its height, if that is given.
    z: Option<f32>,
    has_seed: bool,
}

impl Lamp {
    /// The default light, at a pixel of the editor.
    pub fn plain(pixel: Vec2) -> Self {
        Self {
            name: String::new(),
            light: Light::default(),
            point: upwards(pixel),
            z: None,
            has_seed: false,
        }
    }

    fn read(keys: &Keys, stage: &mut Stage, drawn: Drawn, point: Vec2) -> Option<Self> {
        let light = light::read(keys, stage, drawn);
        let z = keys.get("z").or(keys.get("height"));
        keys.refuse(&["position"], "comes from where the object is drawn: use `z` for its height");
        keys.skip(&["thickness", "stance", "occluder", "occluder_height", "lit"]);
        keys.refuse_slips();
        Some(Self {
            name: String::new(),
            light: light?,
            point,
            z,
            has_seed: keys.has("flicker_seed"),
        })
    }
}

fn is_light(class: &str) -> bool {
    class.eq_ignore_ascii_case("light")
}

/// The lamps of a tile, or of an object that shows it, in the unit square of its image. They are
/// its collision objects of class `light`, or else the tile itself.
fn of_tile(site: &Site, tile: u32, keys: &Keys, class: &str, stage: &mut Stage) -> Vec<Lamp> {
    let tiles = &site.map.tiles;
    let size = tiles.kind(tile).map_or(Vec2::ONE, |kind| kind.size);
    let marks = tiles.markup(tile).into_iter().flat_map(|markup| &markup.objects);
    let marks: Vec<_> = marks.filter(|mark| is_light(&mark.class)).collect();
    if marks.is_empty() && is_light(class) {
        return Vec::from_iter(Lamp::read(keys, stage, Drawn::default(), Vec2::splat(0.5)));
    }
    let lamp = |mark: &Object| {
        let inherited = if is_light(class) { keys.entries } else { &[] };
        let properties = [inherited, &mark.properties].concat();
        Lamp::read(
            &mark.keys(keys.reader).with(&properties),
            stage,
            Drawn::default(),
            mark.middle() / size,
        )
    };
    marks.into_iter().filter_map(lamp).collect()
}

pub fn of_object(site: &Site, object: &Object, plan: &Plan, stage: &mut Stage) -> Vec<Lamp> {
    let keys = object.keys(stage.reader);
    let to_ground = site.ground_from(Vec2::ZERO).matrix2;
    let mut lamps = match (&object.figure, objects::placing(site.map, object)) {
        (&Figure::Tile { cell, .. }, Some(placing)) => {
            let placing = placing * tiles::flipping(cell);
            let lamps = of_tile(site, cell.tile, &keys, &object.class, stage);
            lamps.into_iter().map(|lamp| carried(lamp, placing)).collect()
        }
        (figure, _) if is_light(&object.class) => {
            let mut drawn = Drawn {
                direction: (to_ground * turn(object.rotation)).to_angle().to_degrees(),
                points: None,
            };
            if let Figure::Shape(outline) = figure {
                let mapped = |points: &[Vec2]| {
                    points
                        .iter()
                        .map(|&point| to_ground * outline.placing.matrix2 * point)
                        .collect()
                };
                drawn.points = match &outline.shape {
                    Shape::Chain { points } => Some(mapped(points)),
                    Shape::Polygon { points, .. } => {
                        Some(mapped(&[points, &points[..points.len().min(1)]].concat()))
                    }
                    _ => None,
                };
            }
            Vec::from_iter(Lamp::read(&keys, stage, drawn, object.middle()))
        }
        _ => Vec::new(),
    };
    for lamp in &mut lamps {
        stage.reader.spend(size_of::<Lamp>() as u64 + limits::of_light(&lamp.light), "this light");
        lamp.name.clone_from(&object.name);
        lamp.point += plan.offset;
        lamp.light.enabled &= plan.look.visible && object.visible;
    }
    lamps
}

/// A tile's lamp, moved and turned with the tile's image.
fn carried(mut lamp: Lamp, placing: Affine2) -> Lamp {
    use gloaming_scene::LightKind::{Cone, Image};
    lamp.point = placing.transform_point2(lamp.point);
    if let Cone { direction, .. } | Image { direction, .. } = &mut lamp.light.kind {
        let (axes, facing) = (placing.matrix2, turn(*direction));
        let facing = axes.x_axis.normalize() * facing.x + axes.y_axis.normalize() * facing.y;
        *direction = facing.to_angle().to_degrees();
    }
    lamp
}

pub fn of_cells(
    site: &Site,
    layer: &Layer,
    cells: &Cells,
    plan: &Plan,
    stage: &mut Stage,
) -> Vec<Lamp> {
    let (map, reader) = (site.map, stage.reader);
    let lit = |(tile, markup): (u32, &Markup)| {
        let lamps = of_tile(site, tile, &markup.keys(reader), &markup.class, stage);
        (!lamps.is_empty()).then_some((tile, lamps))
    };
    let kinds: FxHashMap<_, _> = map.tiles.marked().filter_map(lit).collect();
    if kinds.is_empty() || !plan.look.visible {
        return Vec::new();
    }
    let mut uses: Vec<_> = cells
        .layer
        .cells()
        .filter(|(_, cell)| kinds.contains_key(&cell.tile))
        .take(super::MAX_ITEMS + 1)
        .collect();
    let each = || uses.iter().flat_map(|(_, cell)| &kinds[&cell.tile]);
    if !site.has_room(reader, each().take(super::MAX_ITEMS + 1).count(), "lights")
        || reader
            .spend(each().map(|it| limits::of_light(&it.light)).sum(), "these lights")
            .is_none()
    {
        return Vec::new();
    }
    uses.sort_unstable_by_key(|(at, _)| (at.y, at.x));
    let from_grid = Affine2::from_translation(map.origin + layer.header.offset);
    let lamps = uses.into_iter().flat_map(|(at, cell)| {
        let placing = from_grid
            * tiles::placing(cells.layer.grid, at, cell, &map.tiles.drawn[cell.tile as usize]);
        kinds[&cell.tile].iter().map(move |lamp| carried(lamp.clone(), placing))
    });
    lamps.collect()
}

/// Adds lamps to a scene that has all of the map's art.
pub fn add(site: &Site, lamps: Vec<Lamp>, layers: &[Handle<TileLayer>], stage: &mut Stage) {
    let reach = tiles::reach(&site.map.tiles.drawn);
    let places: Vec<_> = lamps
        .iter()
        .map(|lamp| Finder { site, scene: stage.scene, layers, reach }.place(lamp))
        .collect();
    for (Lamp { name, mut light, has_seed, .. }, position) in lamps.into_iter().zip(places) {
        if !has_seed {
            light.flicker.seed = stage.next_seed();
        }
        light.position = position;
        site.check(stage.reader, "a light", light.validate());
        stage.add(&name, light);
    }
}

struct Finder<'a> {
    site: &'a Site<'a>,
    scene: &'a Scene,
    layers: &'a [Handle<TileLayer>],
    reach: Bounds,
}

impl Finder<'_> {
    fn place(&self, lamp: &Lamp) -> Vec3 {
        let projection = self.site.settings.projection;
        let ground = self.site.ground(lamp.point);
        let raised = |z: f32| {
            (ground - projection.ground_from_picture(projection.picture_from_world(Vec3::Z * z)))
                .extend(z)
        };
        if let Some(z) = lamp.z {
            return raised(z);
        }
        let point = projection.picture_from_world(ground.extend(0.0));
        let Some((foot, height)) = projection.shows_height().then(|| self.wall_at(point)).flatten()
        else {
            return raised(0.0);
        };
        // Raising a lamp moves it towards the viewer, and keeps it on its pixel.
        let z = (point.y - foot).min(height) + CLEARANCE;
        let world = self.scene.world();
        let mut steps = (0..=self.site.map.grid.cell_size.y.min(256.0) as u32)
            .map(|step| raised(z + step as f32));
        steps.find(|&place| world.groups_around(place).is_empty()).unwrap_or(raised(z))
    }

    /// The foot and the height of the topmost standing art at a point of the picture.
    fn wall_at(&self, point: Vec2) -> Option<(f32, f32)> {
        let projection = self.site.settings.projection;
        // A flame is often drawn just clear of its torch's own pixels.
        let shows = |pixels: Option<Pixels>, placing: Affine2, point: Vec2| {
            let (unit_from_picture, near) =
                (placing.inverse(), [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y]);
            pixels.is_some_and(|pixels| {
                near.iter()
                    .any(|&step| pixels.is_solid(unit_from_picture.transform_point2(point + step)))
            })
        };
        let mut walls = Vec::new();
        for layer in self.layers.iter().filter_map(|&layer| self.scene.get(layer)) {
            if !layer.visible || layer.stand.is_some_and(|stand| stand.is_flat()) {
                continue;
            }
            let origin = projection.picture_from_world(layer.position);
            let area = Bounds::around(point - origin, 0.0);
            for (at, tile, placing) in
                tiles::drawn_over(layer, &self.site.map.tiles.drawn, self.reach, area)
            {
                let stand = layer.stand_at(at, tile);
                if !stand.is_flat() && shows(Pixels::of(&tile.art, self.scene), placing, area.min) {
                    let span = tiles::span(placing);
                    let foot = foot_at(stand, (area.min.x - span.min.x) / span.size().x);
                    let foot = origin.y + layer.grid.corner(at).y + foot;
                    walls.push(((layer.order, layer.grid.paint_key(at)), foot, stand.height));
                }
            }
        }
        let under = Bounds::around(projection.ground_from_picture(point), 0.0);
        self.scene.world().sprites_over(under, |handle, sprite: &Sprite| {
            let origin = projection.picture_from_world(sprite.position);
            let flips = gloaming_scene::Cell {
                flip_x: sprite.flip_x,
                flip_y: sprite.flip_y,
                ..Default::default()
            };
            let placing = sprite.picture_from_unit(Vec2::ZERO) * tiles::flipping(flips);
            let is_scenery =
                sprite.sorting != gloaming_scene::Sorting::Depth && sprite.size.is_some();
            if is_scenery
                && sprite.stance == Stance::Upright
                && shows(Pixels::of(&sprite.art, self.scene), placing, point - origin)
            {
                let sequence = self.scene.sequence(handle).unwrap_or_default() as i64;
                walls.push((
                    (sprite.order, (sequence, 0)),
                    origin.y - sprite.position.z,
                    f32::INFINITY,
                ));
            }
        });
        let (_, foot, height) = walls.into_iter().max_by_key(|wall| wall.0)?;
        (point.y >= foot).then_some((foot, height))
    }
}

/// A stand's foot, a share of the way across its tile.
fn foot_at(stand: Stand, across: f32) -> f32 {
    let [left, middle, right] = stand.foot;
    let side = if across < 0.5 { left } else { right };
    middle + (side - middle) * (across * 2.0 - 1.0).abs()
}
