//! Lights from objects and tiles. Each stays where it is drawn.

use glam::{Affine2, Vec2};
use gloaming_scene::{Handle, Light, Shape, TileLayer, turn};
use rustc_hash::FxHashMap;

use super::{Site, lamp_places::Finder, objects, plan::Plan, tiles};
use crate::{
    keys::Keys,
    limits,
    stage::Stage,
    things::light::{self, Drawn},
    tiled::{Cells, Figure, Layer, Markup, Object, upwards},
};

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
        .map(|lamp| Finder { site, scene: stage.scene, layers, reach }.place(lamp.point, lamp.z))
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
