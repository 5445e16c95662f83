//! Sprites that the library draws in Bevy's place, so that they sort and take light by its rules.

use bevy::{prelude::*, sprite::Anchor};
use gloaming_scene::{self as gs, Sorting, Stance, turn};
use smallvec::SmallVec;

use super::{
    Mirror, Stage,
    changes::{Changes, Found},
    frame::{axes_of, decompose},
    images::{Content, Images},
    order_of,
    pieces::{Piece, pieces},
};
use crate::{SpriteLighting, components::Convert};

pub(super) fn mirror(
    mut changes: Changes<
        SpriteLighting,
        Or<(Changed<SpriteLighting>, Changed<Sprite>, Changed<Anchor>)>,
    >,
    sprites: Query<(&Sprite, Option<&Anchor>)>,
    children: Query<&Children>,
    images: Images,
    layouts: Option<Res<Assets<TextureAtlasLayout>>>,
) {
    let mut carriers = Vec::new();
    changes.each(
        |entity, lighting, assets| {
            let Ok((sprite, _)) = sprites.get(entity) else { return false };
            let maps = [&lighting.normal_map, &lighting.emissive_map, &lighting.specular_map];
            let mut images = maps.into_iter().flatten().chain([&sprite.image]);
            images.any(|image| assets.contains(&image.id().untyped()))
                || sprite
                    .texture_atlas
                    .as_ref()
                    .is_some_and(|it| assets.contains(&it.layout.id().untyped()))
        },
        |stage, entity, found| {
            let drawn = found.as_ref().zip(sprites.get(entity).ok()).and_then(
                |(found, (sprite, anchor))| {
                    let anchor = anchor.map_or(Vec2::ZERO, |anchor| anchor.as_vec());
                    drawn(stage, found, sprite, anchor, &images, layouts.as_deref())
                },
            );
            match found.as_ref().is_some_and(|it| !it.component.lit) && drawn.is_none() {
                true => stage.unlit.insert(entity),
                false => stage.unlit.remove(&entity),
            };
            let drawn = drawn.unwrap_or_default();
            let before = stage.sprites.first(entity).and_then(|it| stage.scene.get(it));
            let is_same = found.is_none_or(|found| found.is_same);
            if !is_same || riders_notice(before, drawn.first()) {
                carriers.push(entity);
            }
            let rank = |sprite: &gs::Sprite| (sprite.order, sprite.stance == Stance::Upright);
            stage.reorder(before.map(rank), drawn.first().map(rank));
            stage.sprites.put(&mut stage.scene, entity, drawn);
        },
    );
    changes.touch_riders(carriers, &children);
}

/// Whether a sprite has changed in a way that its riders' own transforms do not show.
fn riders_notice(before: Option<&gs::Sprite>, after: Option<&gs::Sprite>) -> bool {
    let form = |it: &gs::Sprite| {
        (it.art.image, it.art.region, it.size, it.pivot, it.flip_x, it.flip_y, it.visible)
    };
    before.map(form) != after.map(form)
}

/// `None` leaves the sprite to Bevy.
fn drawn(
    stage: &mut Stage,
    found: &Found<SpriteLighting>,
    sprite: &Sprite,
    anchor: Vec2,
    images: &Images,
    layouts: Option<&Assets<TextureAtlasLayout>>,
) -> Option<SmallVec<[gs::Sprite; 1]>> {
    let (lighting, color): (_, gs::Color) = (found.component, sprite.color.convert());
    // The library's tints end at white, and such a sprite is there to bloom.
    if !lighting.lit && color.to_vec4().max_element() > 1.001 {
        return None;
    }
    let image = images.copy(stage, Some(&sprite.image), Content::Colors)?;
    let whole = Rect { min: Vec2::ZERO, max: stage.scene.get(image)?.size().as_vec2() };
    let cell = sprite.texture_atlas.as_ref().and_then(|atlas| atlas.texture_rect(layouts?));
    let pieces = pieces(sprite, anchor, cell.map_or(whole, |cell| cell.as_rect()));

    let mut model = lighting.shared();
    (model.art.image, model.art.filter) = (Some(image), images.filter(&sprite.image));
    let material = &mut model.art.material;
    material.normal_map = images.copy(stage, lighting.normal_map.as_ref(), Content::Data);
    material.specular_map = images.copy(stage, lighting.specular_map.as_ref(), Content::Data);
    material.emissive_map = images.copy(stage, lighting.emissive_map.as_ref(), Content::Colors);
    (model.color, model.flip_x, model.flip_y) = (color, sprite.flip_x, sprite.flip_y);
    (model.rotation, model.scale) = decompose(axes_of(found.transform));
    (model.visible, model.dissolve.amount) = (found.visible, lighting.dissolve);
    let translation = found.transform.translation();
    model.order = order_of(translation.z);
    model.sorting = sorting(&model, stage.overhead_above);

    // The foot stays under the entity while the sprite sways.
    let edges = pieces.iter().flat_map(|piece| [piece.area.min.y, piece.area.max.y]);
    let bottom = edges.map(|edge| edge * model.scale.y).reduce(f32::min)?;
    let drop = match model.stance {
        Stance::Upright => Vec2::Y * (bottom + lighting.foot * model.scale.y.abs()),
        Stance::Flat => Vec2::ZERO,
    };
    let ground = stage.projection.ground_from_picture(translation.truncate() + drop);
    model.position = ground.extend(lighting.elevation);
    let foot = turn(-model.rotation).rotate(drop) / model.scale;
    let placed = |Piece { region, area }| {
        let pivot = Some((foot - area.min) / area.size()).filter(|pivot| pivot.is_finite());
        // A size below zero mirrors a sprite.
        let (size, back) = (area.size().abs(), area.size().cmplt(Vec2::ZERO));
        let pivot = pivot.map(|pivot| Vec2::select(back, 1.0 - pivot, pivot));
        let (flip_x, flip_y) = (model.flip_x ^ back.x, model.flip_y ^ back.y);
        gs::Sprite { pivot, flip_x, flip_y, ..model.clone() }.region(region).size(size)
    };
    Some(pieces.into_iter().map(placed).collect())
}

fn sorting(sprite: &gs::Sprite, overhead_above: Option<i32>) -> Sorting {
    match sprite.stance == Stance::Flat && overhead_above.is_some_and(|top| sprite.order > top) {
        true => Sorting::Overhead,
        false => Sorting::Depth,
    }
}

/// Keeps the flat sprites whose z is above that of all that stands over it.
pub(super) fn raise_overhead(mut mirror: ResMut<Mirror>) {
    for stage in mirror.stages() {
        let top = stage.standing.keys().next_back().copied();
        if std::mem::replace(&mut stage.overhead_above, top) == top {
            continue;
        }
        for handle in stage.sprites.all() {
            let wanted =
                stage.scene.get(handle).map(|sprite| (sprite.sorting, sorting(sprite, top)));
            if let Some((_, wanted)) = wanted.filter(|(now, wanted)| now != wanted) {
                stage.scene.edit(handle, |sprite| sprite.sorting = wanted);
            }
        }
    }
}
