//! Occluders from avian2d's colliders.

use avian2d::prelude::{Collider, ColliderDisabled, CollisionLayers, Sensor};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use gloaming_scene as gs;

use super::{
    Mirroring, Step,
    changes::{Changes, Found, touch},
    frame::{Frame, Framed},
};
use crate::{ColliderShadows, Occluder, Shape};

gloaming_bake::footprints_of_parry!(avian2d::parry);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ColliderShadows>().add_systems(Mirroring, mirror.in_set(Step::Riders));
    app.add_observer(touch::<Remove, Collider>).add_observer(touch::<Remove, CollisionLayers>);
    app.add_observer(touch::<Remove, Sensor>).add_observer(touch::<Remove, ColliderDisabled>);
}

type Changing = Or<(
    Changed<Collider>,
    Changed<Occluder>,
    Changed<CollisionLayers>,
    Changed<ChildOf>,
    Added<Sensor>,
    Added<ColliderDisabled>,
)>;

fn mirror(
    mut changes: Changes<Collider, Changing>,
    solid: Query<
        (Entity, Option<&Occluder>, Option<&CollisionLayers>),
        (With<Collider>, Without<Sensor>, Without<ColliderDisabled>),
    >,
    parents: Query<&ChildOf>,
    shadows: Res<ColliderShadows>,
    mut shapes: Local<EntityHashMap<Vec<gs::Shape>>>,
) {
    if shadows.is_changed() {
        changes.notes.touched.extend(solid.iter().map(|row| row.0));
    }
    changes.each(
        |_, _, _| false,
        |stage, entity, found| {
            let dressed = solid.get(entity).ok().map(|(_, own, layers)| (own, layers));
            let dressed =
                dressed.filter(|(own, _)| own.is_none_or(|own| own.shape == Shape::Collider));
            let Some((found, (own, layers))) = found.zip(dressed) else {
                shapes.remove(&entity);
                return stage.colliders.put(&mut stage.scene, entity, None);
            };
            let Found { component: collider, transform, visible, is_same, .. } = found;
            if !is_same {
                shapes.remove(&entity);
            }
            let mut frame = Frame::of(transform, stage.projection, visible);
            // Physics takes place in the picture.
            frame.axes =
                Mat2::from_diagonal(stage.projection.ground_from_picture(Vec2::ONE)) * frame.axes;
            let frame = frame.riding(stage, entity, &parents);
            let (template, shape) = (own.unwrap_or(&shadows.0), &*collider.shape().0);
            let memberships = layers.map_or(1, |layers| layers.memberships.0 | 1);
            let shapes = shapes.entry(entity).or_insert_with(|| footprints(shape, 1.0));
            let occluders = shapes.iter().filter(|_| template.enabled).map(|footprint| {
                let mut occluder = template.with_footprint(footprint.clone());
                occluder.mask &= memberships;
                occluder.self_shadow |= is_endless(shape);
                occluder.framed(&frame)
            });
            stage.colliders.put(&mut stage.scene, entity, occluders);
        },
    );
}
