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
    orders::Rank,
    pieces::{Piece, pieces},
    riders::Riders,
};
use crate::{SpriteLighting, components::Convert};

/// All that is needed to move an entity's sprites.
pub(super) struct Pose {
    /// What of its transform they were made for.
    axes: [f32; 4],
    visible: bool,
    translation: Vec3,
    /// How far their foot is from the entity.
    drop: Vec2,
    first: gs::Handle<gs::Sprite>,
    has_more: bool,
    stands: bool,
}

/// What Bevy would draw.
type Art<'a> = Option<(Ref<'a, Sprite>, Option<Ref<'a, Anchor>>)>;
type Redrawn = Or<(Changed<SpriteLighting>, Changed<Sprite>, Changed<Anchor>)>;

pub(super) fn mirror(
    mut changes: Changes<SpriteLighting, Redrawn, Art<'static>>,
    riders: Riders,
    images: Images,
    layouts: Option<Res<Assets<TextureAtlasLayout>>>,
) {
    let mut carriers = Vec::new();
    changes.each(
        |lighting, art, assets| {
            let Some((sprite, _)) = art else { return false };
            let maps = [&lighting.normal_map, &lighting.emissive_map, &lighting.specular_map];
            let mut images = maps.into_iter().flatten().chain([&sprite.image]);
            images.any(|image| assets.contains(&image.id().untyped()))
                || sprite
                    .texture_atlas
                    .as_ref()
                    .is_some_and(|it| assets.contains(&it.layout.id().untyped()))
        },
        |stage, entity, found| {
            if found.as_ref().and_then(|found| slide(stage, entity, found)).is_some() {
                return;
            }
            let found = found.as_ref();
            let made = found.and_then(|it| drawn(stage, entity, it, &images, layouts.as_deref()));
            let is_unlit = found.is_some_and(|it| !it.component.lit) && made.is_none();
            match is_unlit {
                true => stage.unlit.insert(entity),
                false => stage.unlit.remove(&entity),
            };
            let (pieces, drop) = made.unwrap_or_default();
            let before = stage.sprites.first(entity);
            if found.is_some_and(|found| !found.is_same)
                || riders_notice(before.and_then(|it| stage.scene.get(it)), pieces.first())
            {
                carriers.push(entity);
            }
            let rank = pieces.first().map(|it| stage.rank(it.order, it.stance == Stance::Upright));
            let has_more = pieces.len() > 1;
            stage.sprites.put(&mut stage.scene, entity, pieces);
            let first = before.or_else(|| stage.sprites.first(entity));
            first.into_iter().for_each(|first| stage.orders.set_sprite(first, rank));
            let pose = found.zip(first).zip(rank).map(|((found, first), rank)| Pose {
                axes: axes_of(found.transform).to_cols_array(),
                visible: found.visible,
                translation: found.transform.translation(),
                drop,
                first,
                has_more,
                stands: rank.stands,
            });
            stage.poses.set(entity, pose);
        },
    );
    riders.touch(carriers, &mut changes.notes);
}

/// Moves an entity's sprites, if nothing but its translation has changed. Most changes are such.
fn slide(stage: &mut Stage, entity: Entity, found: &Found<SpriteLighting, Art>) -> Option<()> {
    let ((sprite, anchor), pose) = (found.more.as_ref()?, stage.poses.get_mut(entity)?);
    let translation = found.transform.translation();
    let only_slid = found.is_same
        && !(sprite.is_changed() || anchor.as_ref().is_some_and(|it| it.is_changed()))
        && (pose.axes, pose.visible) == (axes_of(found.transform).to_cols_array(), found.visible)
        && translation.abs().cmplt(Vec3::splat(gs::MAX_NUMBER / 4.0)).all();
    only_slid.then_some(())?;
    if std::mem::replace(&mut pose.translation, translation) != translation {
        let ground = stage.projection.ground_from_picture(translation.truncate() + pose.drop);
        let (position, order) = (ground.extend(found.component.elevation), order_of(translation.z));
        let first = [pose.first];
        for &piece in if pose.has_more { stage.sprites.of(entity) } else { &first[..] } {
            stage.scene.edit(piece, |sprite| {
                (sprite.position, sprite.order) = (position, order);
                sprite.sorting = sorting(sprite, stage.overhead_above);
            });
        }
        stage.orders.set_sprite(pose.first, Some(Rank { order, stands: pose.stands }));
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

/// An entity's sprites, and how far their foot is from it. `None` leaves the drawing to Bevy.
fn drawn(
    stage: &mut Stage,
    entity: Entity,
    found: &Found<SpriteLighting, Art>,
    images: &Images,
    layouts: Option<&Assets<TextureAtlasLayout>>,
) -> Option<(SmallVec<[gs::Sprite; 1]>, Vec2)> {
    let (sprite, anchor) = found.more.as_ref()?;
    let anchor = anchor.as_ref().map_or(Vec2::ZERO, |anchor| anchor.as_vec());
    let (lighting, color): (_, gs::Color) = (found.component, sprite.color.convert());
    // The library's art ends at white, and such a sprite is there to bloom.
    if !lighting.lit && color.to_vec4().max_element() > 1.001 {
        return None;
    }
    let image = images.copy(stage, entity, Some(&sprite.image), Content::Colors)?;
    let whole = Rect { min: Vec2::ZERO, max: stage.scene.get(image)?.size().as_vec2() };
    let cell = sprite.texture_atlas.as_ref().and_then(|atlas| atlas.texture_rect(layouts?));
    let pieces = pieces(sprite, anchor, cell.map_or(whole, |cell| cell.as_rect()));

    let mut model = lighting.shared();
    (model.art.image, model.art.filter) = (Some(image), images.filter(&sprite.image));
    let material = &mut model.art.material;
    let mut copy = |map: &Option<_>, content| images.copy(stage, entity, map.as_ref(), content);
    material.normal_map = copy(&lighting.normal_map, Content::Data);
    material.specular_map = copy(&lighting.specular_map, Content::Data);
    material.emissive_map = copy(&lighting.emissive_map, Content::Colors);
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
    Some((pieces.into_iter().map(placed).collect(), drop))
}
