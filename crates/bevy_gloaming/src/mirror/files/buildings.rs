use bevy::prelude::*;
use gloaming_scene as gs;

use crate::{
    Building, SceneAsset,
    components::Convert,
    mirror::{
        Stage,
        changes::{Changes, Found},
        frame::{axes_of, decompose},
        order_of,
        riders::Riders,
    },
};

fn placed(
    stage: &mut Stage,
    found: Found<Building>,
    assets: &Assets<SceneAsset>,
) -> Option<gs::Sprite> {
    let (building, rule) = (found.component, ("Building", &[".building.toml"][..]));
    let mut sprite =
        super::original(stage, |files| &mut files.buildings, (building.file.id(), assets), rule)?;
    let (translation, (_, scale)) =
        (found.transform.translation(), decompose(axes_of(found.transform)));
    let tint: gs::Color = building.color.convert();
    sprite.position =
        stage.projection.ground_from_picture(translation.truncate()).extend(building.elevation);
    sprite.order = order_of(translation.z);
    sprite.scale *= scale.abs();
    sprite.flip_x ^= building.flip_x ^ (scale.x < 0.0);
    sprite.color = sprite.color * tint;
    sprite.visible &= found.visible;
    sprite.open = building.open.or(sprite.open);
    sprite.dissolve.amount = sprite.dissolve.amount.max(building.dissolve);
    Some(sprite)
}

pub(super) fn mirror(
    mut changes: Changes<Building>,
    riders: Riders,
    assets: Option<Res<Assets<SceneAsset>>>,
) {
    let mut carriers = Vec::new();
    changes.each(
        |building, _, changed| changed.contains(&building.file.id().untyped()),
        |stage, entity, found| {
            let sprite = found.and_then(|found| placed(stage, found, assets.as_ref()?));
            let before = stage.buildings.first(entity).and_then(|it| stage.scene.get(it));
            if before == sprite.as_ref() {
                return;
            }
            carriers.push(entity);
            let blueprint = sprite.as_ref().and_then(|sprite| sprite.building.as_ref());
            let is_new = before.and_then(|before| before.building.as_ref()) != blueprint;
            let rank = sprite.as_ref().map(|sprite| stage.rank(sprite.order, true));
            if let Some(before) = stage.buildings.first(entity) {
                stage.orders.set_sprite(before, None);
            }
            if is_new {
                stage.buildings.put(&mut stage.scene, entity, None);
                if let Some(blueprint) = blueprint {
                    stage.buildings.adopt(entity, stage.scene.place(blueprint, Vec3::ZERO));
                }
            }
            stage.buildings.put(&mut stage.scene, entity, sprite);
            if let Some(after) = stage.buildings.first(entity) {
                stage.orders.set_sprite(after, rank);
            }
        },
    );
    riders.touch(carriers, &mut changes.notes);
}
