//! Sprites, occluders, platforms and zones from objects, and sprites from image layers.

use glam::{Affine2, BVec2, Mat2, Vec2, vec2};
use gloaming_scene::{
    Art, Bounds, Cell, Color, Handle, Image, Occluder, Platform, Roof, Shape, Sorting, Sprite,
    Stance, turn,
};

use super::{
    Site,
    blocking::{self, Body},
    plan::Plan,
    settings::{Role, read_stance},
    tiles::{self, Pixels},
};
use crate::{
    keys::{Keys, set_fields},
    stage::Stage,
    things::{art, occluder, platform, zone},
    tiled::{Figure, Header, Map, Object, Orientation, Outline},
};

const NUDGE: f32 = 1.0 / 128.0;

/// Maps the unit square to a tile object's rectangle in its layer. Flips are not included.
pub fn placing(map: &Map, object: &Object) -> Option<Affine2> {
    let Figure::Tile { cell, size } = object.figure else { return None };
    let kind = map.tiles.kind(cell.tile)?;
    let (set, room) =
        (map.tiles.set_of(kind), Vec2::select(size.cmpgt(Vec2::ZERO), size, kind.size));
    let by_default = vec2(if map.orientation == Orientation::Isometric { 0.5 } else { 0.0 }, 0.0);
    let (size, offset) = set.fit(kind.size, room);
    let right = turn(object.rotation);
    let turning =
        Affine2::from_mat2_translation(Mat2::from_cols(right, right.perp()), object.position);
    let corner = offset - set.alignment.unwrap_or(by_default) * room;
    let size = if cell.flip_diagonal { vec2(size.y, size.x) } else { size };
    Some(turning * Affine2::from_mat2_translation(Mat2::from_diagonal(size), corner))
}

/// Adds what an object stands for, but for a light. It gives a flat sprite that should stand up
/// if it turns out to cover an occluder.
pub fn add(site: &Site, object: &Object, plan: &Plan, stage: &mut Stage) -> Option<Handle<Sprite>> {
    let keys = object.keys(stage.reader);
    let is = |class| object.class.eq_ignore_ascii_case(class);
    // In a platform game the class is a common one, so it also needs a height.
    if is("platform") && ["z", "rise"].iter().any(|key| keys.has(key)) {
        add_platform(site, object, &keys, plan, stage);
    }
    match &object.figure {
        Figure::Tile { .. } => return add_tile(site, object, &keys, plan, stage),
        Figure::Shape(outline) if is("zone") => add_zone(site, object, outline, plan, stage),
        Figure::Shape(_) | Figure::Point if !is("light") => add_occluder(site, object, plan, stage),
        _ => {}
    }
    None
}

fn add_occluder(site: &Site, object: &Object, plan: &Plan, stage: &mut Stage) {
    let keys = object.keys(stage.reader);
    let by_class = object.class.eq_ignore_ascii_case("occluder");
    if !blocking::is_asked_to_block(&keys, &object.class, plan).unwrap_or(by_class) {
        return;
    }
    let mut substance = plan.substance.clone();
    substance.enabled = plan.picks(&object.class) || plan.look.visible && object.visible;
    blocking::read_substance(&keys, &object.class, &mut substance);
    let to_ground = site.ground_from(plan.offset);
    let has_own_size = by_class && ["size", "radius", "points"].iter().any(|key| keys.has(key));
    let is_roof = by_class && keys.get("shape") == Some(occluder::Kind::Roof);
    let occluders = match &object.figure {
        Figure::Shape(_) if is_roof && !has_own_size => {
            Vec::from_iter(rectangle(object, to_ground, &keys).map(|(middle, size, rotation)| {
                let shape = occluder::read_roof(&keys, size);
                Occluder { shape, ..substance.at(middle.x, middle.y).rotation(rotation) }
            }))
        }
        Figure::Shape(outline) if !has_own_size => {
            vec![blocking::place(&outline.shape, to_ground * outline.placing, &substance)]
        }
        _ if by_class => {
            let middle = to_ground.transform_point2(object.middle());
            let model = substance.at(middle.x, middle.y).rotation(object.rotation);
            occluder::read_shape(&keys, stage.scene, &model, site.settings.projection)
        }
        _ => Vec::new(),
    };
    for occluder in occluders {
        keys.check(occluder.validate());
        site.add_occluder(stage, &object.name, occluder);
    }
    if by_class {
        keys.refuse_slips();
    }
}

/// The centre, size and rotation on the ground of an object that must be a rectangle.
fn rectangle(object: &Object, to_ground: Affine2, keys: &Keys) -> Option<(Vec2, Vec2, f32)> {
    let Figure::Shape(Outline { shape: Shape::Box { size }, placing }) = &object.figure else {
        keys.report("a roof or a platform must be drawn as a rectangle");
        return None;
    };
    let Affine2 { matrix2: axes, translation } = to_ground * *placing;
    let scale = vec2(axes.x_axis.length(), axes.y_axis.length());
    Some((translation, *size * scale, axes.x_axis.to_angle().to_degrees()))
}

fn add_platform(site: &Site, object: &Object, keys: &Keys, plan: &Plan, stage: &mut Stage) {
    let Some((middle, size, rotation)) = rectangle(object, site.ground_from(plan.offset), keys)
    else {
        return;
    };
    let top = keys.get("z").or_else(|| keys.get::<f32>("rise").map(f32::abs)).unwrap_or_default();
    let mut platform =
        Platform::rectangle(size.x, size.y).at(middle.x, middle.y).z(top).rotation(rotation);
    platform::read_top(keys, &mut platform);
    stage.add(&object.name, platform);
}

fn add_zone(site: &Site, object: &Object, outline: &Outline, plan: &Plan, stage: &mut Stage) {
    let keys = object.keys(stage.reader);
    // Games have zones of their own, for triggers and music.
    if !keys.has("ambient") {
        return;
    }
    let points = match &outline.shape {
        Shape::Box { size } | Shape::Roof(Roof { size, .. }) => {
            Bounds { min: -size / 2.0, max: size / 2.0 }.corners().into()
        }
        Shape::Cylinder { radius } => blocking::circle(*radius),
        Shape::Polygon { points, .. } | Shape::Chain { points } => points.clone(),
    };
    let placing = site.ground_from(plan.offset) * outline.placing;
    let points = points.into_iter().map(|point| placing.matrix2 * point).collect();
    if let Some(mut zone) = zone::read(&keys, Some(points)) {
        zone.enabled &= plan.look.visible && object.visible;
        stage.add(&object.name, zone.position(placing.translation));
    }
    keys.refuse_slips();
}

fn add_tile(
    site: &Site,
    object: &Object,
    keys: &Keys,
    plan: &Plan,
    stage: &mut Stage,
) -> Option<Handle<Sprite>> {
    let Figure::Tile { cell, .. } = object.figure else { return None };
    let (map, projection) = (site.map, site.settings.projection);
    let placing = Affine2::from_translation(plan.offset) * placing(map, object)?;
    // Art that starts half way across a pixel moves right and down, as in the editor.
    let is_tie = tiles::span(placing).min.fract_gl().cmpeq(Vec2::splat(0.5));
    let placing =
        Affine2::from_translation(Vec2::select(is_tie, vec2(NUDGE, -NUDGE), Vec2::ZERO)) * placing;
    // A sprite has no diagonal flip, but that is a quarter turn and a mirror.
    let (placing, cell, rotation) = match cell.flip_diagonal {
        true => (
            placing * Affine2::from_cols(Vec2::Y, Vec2::NEG_X, Vec2::X),
            Cell { flip_diagonal: false, flip_x: !cell.flip_y, flip_y: cell.flip_x, ..cell },
            object.rotation + 90.0,
        ),
        false => (placing, cell, object.rotation),
    };
    let span = tiles::span(placing);
    let foot = vec2(span.center().x, span.min.y);
    let shapes = map.tiles.markup(cell.tile).map_or(&[][..], |markup| &markup.objects);
    let body = Body::of(keys, &object.class, shapes, map.tiles.kind(cell.tile)?.size, plan);

    let asked = read_stance(keys);
    let stance = asked.filter(|&role| role != Role::Overhead).or(plan.stance);
    let stands = stance
        .map_or(span.size().y > map.grid.cell_size.y + 0.01 || body.is_some(), |role| {
            role == Role::Upright
        });
    let mut sprite = Sprite {
        art: map.tiles.drawn[cell.tile as usize].art.clone(),
        size: Some(vec2(placing.matrix2.x_axis.length(), placing.matrix2.y_axis.length())),
        position: site.ground(foot).extend(0.0),
        pivot: Some(if rotation == 0.0 {
            vec2(0.5, 0.0)
        } else {
            placing.inverse().transform_point2(foot)
        }),
        stance: if stands && projection.shows_height() { Stance::Upright } else { Stance::Flat },
        rotation,
        flip_x: cell.flip_x,
        flip_y: cell.flip_y,
        color: plan.look.color * Color::WHITE.alpha(object.opacity),
        visible: plan.look.visible && object.visible,
        sorting: if asked == Some(Role::Overhead) { Sorting::Overhead } else { plan.look.sorting },
        ..plan.look.clone()
    };
    set_fields!(keys, sprite; thickness, lit, shadow, on_platforms);
    art::read_surface(keys, stage, &mut sprite.art);
    stage.claim_normals(&mut sprite.art, |_| {});
    keys.check(sprite.validate());
    let handle = stage.add(&object.name, sprite.clone());

    let picture_from_image = placing * tiles::flipping(cell);
    let mut ground_from_picture = site.ground_from(Vec2::ZERO);
    // Only what is attached to a sprite is sure never to shade it.
    let attach = Some(handle).filter(|_| sprite.stance == Stance::Upright && sprite.visible);
    if attach.is_some() {
        let carrying =
            Affine2::from_mat2_translation(sprite.carrying(), sprite.position.truncate());
        ground_from_picture = carrying.inverse() * ground_from_picture;
    }
    let parts = match body.filter(|_| object.visible) {
        Some(Body::Shapes(parts)) => parts
            .into_iter()
            .map(|(outline, substance)| {
                (outline.shape, picture_from_image * outline.placing, substance)
            })
            .collect(),
        Some(Body::Whole(substance)) if let Some(Outline { shape, placing }) = &object.cell => {
            vec![(shape.clone(), Affine2::from_translation(plan.offset) * *placing, substance)]
        }
        Some(Body::Whole(substance)) => {
            let solid = Pixels::of(&sprite.art, stage.scene)?.solid_part();
            let solid = if solid.is_empty() { tiles::UNIT } else { solid };
            let (mut part, mut placing) = (solid, picture_from_image);
            if sprite.stance == Stance::Upright {
                (part, placing) = (tiles::span_of(solid, placing), Affine2::IDENTITY);
                part.max.y = part.max.y.min(part.min.y + map.grid.cell_size.y);
            }
            vec![(
                Shape::Box { size: part.size() },
                placing * Affine2::from_translation(part.center()),
                substance,
            )]
        }
        None => Vec::new(),
    };
    for (shape, placing, substance) in parts {
        let occluder = blocking::place(
            &shape,
            ground_from_picture * placing,
            &Occluder { attach, ..substance },
        );
        site.add_occluder(stage, &object.name, occluder);
    }
    (stance.is_none() && !stands).then_some(handle)
}

/// Adds an image layer.
pub fn add_image(
    site: &Site,
    header: &Header,
    image: Handle<Image>,
    repeat: BVec2,
    plan: &Plan,
    stage: &mut Stage,
) {
    let height = stage.scene.get(image).map_or(0.0, |image| image.size().y as f32);
    let mut sprite = Sprite {
        art: Art::new(image),
        position: site.ground(plan.offset - vec2(0.0, height)).extend(0.0),
        pivot: Some(Vec2::ZERO),
        stance: if plan.stance == Some(Role::Upright) { Stance::Upright } else { Stance::Flat },
        repeat,
        ..plan.look.clone()
    };
    let keys = header.keys(stage.reader);
    art::read_surface(&keys, stage, &mut sprite.art);
    sprite.art.material.normal_map = sprite
        .art
        .material
        .normal_map
        .or_else(|| site.settings.normal_map.clone().map(|it| stage.auto_normals(it)));
    stage.claim_normals(&mut sprite.art, |recipe| art::adapt_to_repeat(recipe, repeat));
    keys.check(sprite.validate());
    stage.add(header.name(), sprite);
}
