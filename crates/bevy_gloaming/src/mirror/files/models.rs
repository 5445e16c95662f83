use bevy::prelude::*;
use gloaming_scene as gs;

use crate::{
    Model, SceneAsset,
    components::Convert,
    mirror::{
        Stage,
        changes::{Changes, Found},
    },
};

fn placed(
    stage: &mut Stage,
    found: Found<Model>,
    assets: &Assets<SceneAsset>,
) -> Option<gs::Model> {
    let (model, rule) = (found.component, ("Model", &[".gltf", ".glb"][..]));
    let original =
        super::original(stage, |files| &mut files.models, (model.file.id(), assets), rule)?;
    let gs::Body::Prefab(prefab) = original.body else { return None };
    let clip = match &model.animation {
        Some(name) => stage.scene.get(prefab)?.clip(name).or_else(|| {
            if !found.is_same {
                warn!(
                    "{}: the model has no animation {name:?}",
                    assets.get(&model.file)?.path.display()
                );
            }
            None
        }),
        None => original.animation.map(|playback| playback.clip),
    };
    let &Model { animation_speed: speed, start, looping, mask, lit, shadow, .. } = model;
    let (scale, rotation, translation) = found.transform.to_scale_rotation_translation();
    let mut placed = gs::Model {
        position: stage
            .projection
            .ground_from_picture(translation.truncate())
            .extend(model.elevation),
        animation: clip.map(|clip| gs::Playback { clip, speed, start, looping }),
        color: model.color.convert(),
        visible: found.visible && rotation.is_finite(),
        scale,
        mask,
        lit,
        shadow,
        ..gs::Model::prefab(prefab)
    };
    if placed.visible {
        placed.orient(rotation);
    }
    Some(placed)
}

pub(super) fn mirror(mut changes: Changes<Model>, assets: Option<Res<Assets<SceneAsset>>>) {
    changes.each(
        |model, _, changed| changed.contains(&model.file.id().untyped()),
        |stage, entity, found| {
            let model = found.and_then(|found| placed(stage, found, assets.as_ref()?));
            stage.models.put(&mut stage.scene, entity, model);
        },
    );
}
