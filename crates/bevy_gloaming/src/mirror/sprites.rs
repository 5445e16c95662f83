//! Sprites that the library draws in Bevy's place, so that they sort and take light by its rules.

use bevy::{prelude::*, sprite::Anchor};
use gloaming_scene::{self as gs, Stance, turn};
use smallvec::SmallVec;

use super::{
    Stage,
    changes::{Changes, Found},
    frame::{axes_of, decompose},
    images::{Content, Images},
    layering::sorting,
    order_of,
    pieces::{Piece, pieces},
};
use crate::{SpriteLighting, components::Convert};

/// What of an entity's transform its sprites were made for, and how far from it their foot then is.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    axes: Mat2,
    visible: bool,
    drop: Vec2,
}

pub(super) fn mirror(
    mut changes: Changes<
        SpriteLighting,
        Or<(Changed<SpriteLighting>, Changed<Sprite>, Changed<Anchor>)>,
    >,
    sprites: Query<(Ref<Sprite>, Option<Ref<Anchor>>)>,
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
            let row = found.as_ref().zip(sprites.get(entity).ok());
            if let Some((found, (sprite, anchor))) = &row
                && found.is_same
                && !(sprite.is_changed() || anchor.as_ref().is_some_and(|it| it.is_changed()))
                && slide(stage, entity, found).is_some()
            {
                return;
            }
            let made = row.and_then(|(found, (sprite, anchor))| {
                let anchor = anchor.map_or(Vec2::ZERO, |anchor| anchor.as_vec());
                drawn(stage, found, &sprite, anchor, &images, layouts.as_deref())
            });
            let (drawn, pose) = made.unzip();
            match pose {
                Some(pose) => stage.poses.insert(entity, pose),
                None => stage.poses.remove(&entity),
            };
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
            stage.reorder(before.map(rank), drawn.first().map(rank));
            stage.sprites.put(&mut stage.scene, entity, drawn);
        },
    );
    changes.touch_riders(carriers, &children);
}

fn rank(sprite: &gs::Sprite) -> (i32, bool) {
    (sprite.order, sprite.stance == Stance::Upright)
}

/// Moves an entity's sprites, if nothing but its translation has changed. Most changes are such.
fn slide(stage: &mut Stage, entity: Entity, found: &Found<SpriteLighting>) -> Option<()> {
    let (pose, translation) = (stage.poses.get(&entity)?, found.transform.translation());
    let is_plain = translation.abs().cmplt(Vec3::splat(gs::MAX_NUMBER / 4.0)).all();
    (is_plain && (pose.axes, pose.visible) == (axes_of(found.transform), found.visible))
        .then_some(())?;
    let ground = stage.projection.ground_from_picture(translation.truncate() + pose.drop);
    let (position, order) = (ground.extend(found.component.elevation), order_of(translation.z));
    let pieces = stage.sprites.of(entity);
    let first = stage.scene.get(*pieces.first()?)?;
    let before @ (_, stands) = rank(first);
    if (first.position, first.order) != (position, order) {
        for &piece in pieces {
            stage.scene.edit(piece, |sprite| {
                (sprite.position, sprite.order) = (position, order);
                sprite.sorting = sorting(sprite, stage.overhead_above);
            });
        }
        stage.reorder(Some(before), Some((order, stands)));
    }
    Some(())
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
) -> Option<(SmallVec<[gs::Sprite; 1]>, Pose)> {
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
    let pose = Pose { axes: axes_of(found.transform), visible: found.visible, drop };
    Some((pieces.into_iter().map(placed).collect(), pose))
}
