//! Occluders from shapes and from cells.

use glam::{Affine2, Vec2, vec2};
use gloaming_scene::{Bounds, Grid, Layout, Occluder, Roof, Shape, turn};
use rustc_hash::FxHashMap;

use super::{
    Site,
    plan::Plan,
    runs::{Blocks, block_outline},
    settings::read_own_substance,
    tiles,
};
use crate::{
    keys::Keys,
    reader::Reader,
    stage::Stage,
    things::occluder,
    tiled::{Cells, Figure, Layer, Markup, Object, Outline},
};

const ELLIPSE_SIDES: u8 = 32;

/// An occluder of `substance` whose footprint is `shape`, mapped to the ground by `placing`.
pub fn place(shape: &Shape, placing: Affine2, substance: &Occluder) -> Occluder {
    let axes = placing.matrix2;
    let scale = vec2(axes.x_axis.length(), axes.y_axis.length());
    let square = axes.x_axis.dot(axes.y_axis).abs() <= 1e-6 * scale.element_product();
    let mapped = |points: &[Vec2]| points.iter().map(|&point| axes * point).collect();
    let polygon = |points: &[Vec2]| Shape::Polygon { points: mapped(points), holes: Vec::new() };
    let mut rotation = 0.0;
    let shape = match shape {
        Shape::Box { size }
            if axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0
                || axes.x_axis.x == 0.0 && axes.y_axis.y == 0.0 =>
        {
            Shape::Box { size: (axes * *size).abs() }
        }
        Shape::Box { size } if square => {
            rotation = axes.x_axis.to_angle().to_degrees();
            Shape::Box { size: size * scale }
        }
        Shape::Box { size } | Shape::Roof(Roof { size, .. }) => {
            polygon(&Bounds { min: -size / 2.0, max: size / 2.0 }.corners())
        }
        Shape::Cylinder { radius } if square && (scale.x - scale.y).abs() <= 1e-4 * scale.x => {
            Shape::Cylinder { radius: radius * scale.x }
        }
        Shape::Cylinder { radius } => polygon(&circle(*radius)),
        Shape::Polygon { points, .. } => polygon(points),
        Shape::Chain { points } => Shape::Chain { points: mapped(points) },
    };
    let position = placing.translation.extend(substance.position.z);
    Occluder { shape, position, rotation, ..substance.clone() }
}

pub fn circle(radius: f32) -> Vec<Vec2> {
    (0..ELLIPSE_SIDES)
        .map(|corner| turn(f32::from(corner) * 360.0 / f32::from(ELLIPSE_SIDES)) * radius)
        .collect()
}

/// Changes `substance` as the properties of a tile or object of this class ask.
pub fn read_substance(keys: &Keys, class: &str, substance: &mut Occluder) {
    if class.eq_ignore_ascii_case("occluder") {
        occluder::read_substance(keys, substance);
        keys.set("z", &mut substance.position.z);
    }
    read_own_substance(keys, substance);
}

/// Whether a tile or object blocks light, if it or its layer says so.
pub fn is_asked_to_block(keys: &Keys, class: &str, plan: &Plan) -> Option<bool> {
    let by_class = class.eq_ignore_ascii_case("occluder") && plan.look.visible;
    keys.get("occluder").or((by_class || plan.picks(class)).then_some(true))
}

/// How a tile blocks light.
pub enum Body {
    /// Collision shapes, in the unit square of its image.
    Shapes(Vec<(Outline, Occluder)>),
    /// It has none, but blocks anyway.
    Whole(Occluder),
}

impl Body {
    /// `keys` and `class` are the tile's, or those of an object that shows it.
    pub fn of(
        keys: &Keys,
        class: &str,
        shapes: &[Object],
        size: Vec2,
        plan: &Plan,
    ) -> Option<Self> {
        let asked = is_asked_to_block(keys, class, plan);
        let by_default = plan.tile_shapes && plan.blocks.is_none() && !shapes.is_empty();
        if !asked.unwrap_or(by_default) {
            return None;
        }
        let mut substance = plan.substance.clone();
        read_substance(keys, class, &mut substance);
        let part = |object: &Object| {
            let (Figure::Shape(outline), keys) = (&object.figure, object.keys(keys.reader)) else {
                return None;
            };
            let mut substance = substance.clone();
            read_substance(&keys, &object.class, &mut substance);
            let wanted =
                keys.get("occluder").unwrap_or(!object.class.eq_ignore_ascii_case("light"));
            wanted.then(|| (in_unit_square(outline, size), substance))
        };
        let parts: Vec<_> = shapes.iter().filter_map(part).collect();
        if parts.is_empty() {
            asked.map(|_| Self::Whole(substance))
        } else {
            Some(Self::Shapes(parts))
        }
    }
}

/// Shapes are drawn by hand, and one that stops just short of the tile's edge would leak.
fn in_unit_square(outline: &Outline, size: Vec2) -> Outline {
    let slack = (0.5 / size).max(Vec2::splat(0.01));
    let placing = Affine2::from_scale(1.0 / size) * outline.placing;
    let snap = |point: Vec2| {
        Vec2::select((point - point.round()).abs().cmplt(slack), point.round(), point)
    };
    let snapped = |points: &[Vec2]| {
        points.iter().map(|&point| snap(placing.transform_point2(point))).collect()
    };
    let shape = match &outline.shape {
        Shape::Box { size } if placing.matrix2.x_axis.y == 0.0 => {
            let part = Bounds::of(
                [-size / 2.0, size / 2.0].map(|corner| snap(placing.transform_point2(corner))),
            );
            let placing = Affine2::from_translation(part.center());
            return Outline { shape: Shape::Box { size: part.size() }, placing };
        }
        Shape::Polygon { points, .. } => {
            Shape::Polygon { points: snapped(points), holes: Vec::new() }
        }
        Shape::Chain { points } => Shape::Chain { points: snapped(points) },
        shape => return Outline { shape: shape.clone(), placing },
    };
    Outline { shape, placing: Affine2::IDENTITY }
}

/// Adds the occluders of a tile layer.
pub fn add_cells(
    site: &Site,
    layer: &Layer,
    cells: &Cells,
    plan: &Plan,
    stage: &mut Stage,
) -> Option<()> {
    let (map, grid, (first, last)) = (site.map, cells.layer.grid, cells.used?);
    let marked = |(_, markup): (u32, &Markup)| {
        body(site, Some(markup), Vec2::ONE, plan, stage.reader).is_some()
    };
    if plan.blocks.is_none() && !map.tiles.marked().any(marked) {
        return None;
    }
    let ground_from_grid = site.ground_from(map.origin + plan.offset);
    let (mut bodies, mut substances, mut blocks) =
        (FxHashMap::default(), Vec::new(), Blocks::default());
    let (reader, name) = (stage.reader, layer.header.name());
    let mut add = |outline: &Outline, placing: Affine2, substance: &Occluder| {
        site.add_occluder(
            stage,
            name,
            place(&outline.shape, ground_from_grid * placing * outline.placing, substance),
        )
        .map(|_| ())
    };
    let mut row = Vec::new();
    for y in first.y..=last.y + 1 {
        row.extend(cells.layer.cells_within(first.with_y(y), last.with_y(y)));
        row.sort_unstable_by_key(|(at, _)| at.x);
        for (at, cell) in row.drain(..) {
            let tile = &map.tiles.drawn[cell.tile as usize];
            let known = bodies.entry(cell.tile).or_insert_with(|| {
                let body = body(
                    site,
                    map.tiles.markup(cell.tile),
                    map.tiles.kind(cell.tile)?.size,
                    plan,
                    reader,
                )?;
                let filling =
                    filling(&body, tile.size == grid.cell_size && tile.offset == Vec2::ZERO, grid);
                let index = filling.map(|substance| {
                    substances.iter().position(|known| known == substance).unwrap_or_else(|| {
                        substances.push(substance.clone());
                        substances.len() - 1
                    })
                });
                Some((body, index))
            });
            match known {
                Some((_, Some(substance))) => blocks.fill(at.x, *substance, grid),
                Some((Body::Shapes(parts), _)) => {
                    let placing = tiles::placing(grid, at, cell, tile);
                    parts
                        .iter()
                        .try_for_each(|(outline, substance)| add(outline, placing, substance))?;
                }
                _ => {}
            }
        }
        for (first, last, substance) in blocks.end_row(y, grid) {
            add(&block_outline(grid, first, last), Affine2::IDENTITY, &substances[substance])?;
        }
    }
    Some(())
}

fn body(
    site: &Site,
    markup: Option<&Markup>,
    size: Vec2,
    plan: &Plan,
    reader: &Reader,
) -> Option<Body> {
    match markup {
        Some(markup) => {
            let is_picked = |class: &&str| !plan.picks(&markup.class) && plan.picks(class);
            let class = markup.classes().find(is_picked).unwrap_or(&markup.class);
            Body::of(&markup.keys(reader), class, &markup.objects, size, plan)
        }
        None => {
            Body::of(&Keys::new(reader, site.map.spot, String::new(), &[]), "", &[], size, plan)
        }
    }
}

/// What a body is made of, if it is just its cell.
fn filling(body: &Body, tile_is_cell: bool, grid: Grid) -> Option<&Occluder> {
    match body {
        Body::Whole(substance) => Some(substance),
        Body::Shapes(parts) => {
            let [(outline, substance)] = parts.as_slice() else { return None };
            let fills = outline.shape == Shape::Box { size: Vec2::ONE }
                && outline.placing.translation == Vec2::splat(0.5);
            (fills && tile_is_cell && matches!(grid.layout, Layout::Orthogonal { .. }))
                .then_some(substance)
        }
    }
}
