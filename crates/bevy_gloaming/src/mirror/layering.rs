//! Which art is over all that sorts by depth, because its z is higher.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use gloaming_scene::{self as gs, Sorting, Stance};

use super::{Mirror, order_of};
use crate::Emitter;

#[cfg(feature = "formats")]
type MayBeSolid =
    Or<(With<Emitter>, With<crate::Model>, With<crate::Building>, With<crate::SceneFile>)>;
#[cfg(not(feature = "formats"))]
type MayBeSolid = With<Emitter>;

pub(super) fn sorting(sprite: &gs::Sprite, overhead_above: Option<i32>) -> Sorting {
    match sprite.stance == Stance::Flat && overhead_above.is_some_and(|top| sprite.order > top) {
        true => Sorting::Overhead,
        false => Sorting::Depth,
    }
}

/// Finds the highest z that particles or models may come from.
pub(super) fn find_top(
    mut mirror: ResMut<Mirror>,
    sources: Query<(&GlobalTransform, Option<&RenderLayers>), MayBeSolid>,
) {
    for stage in mirror.stages() {
        let scene = &stage.scene;
        let counts = [
            scene.count::<gs::Emitter>(),
            scene.count::<gs::Model>(),
            scene.count::<gs::Debris>(),
            scene.count::<gs::Fluid>(),
        ];
        let seen = sources.iter().filter(|it| it.1.unwrap_or_default().intersects(&stage.layers));
        let orders = seen.map(|it| order_of(it.0.translation().z));
        stage.covered_above = if counts == [0; 4] { None } else { orders.max() };
    }
}

/// Keeps the flat sprites whose z is above that of all that stands over it.
pub(super) fn raise_overhead(mut mirror: ResMut<Mirror>) {
    for stage in mirror.stages() {
        let top = stage.orders.settle().or(stage.covered_above);
        let before = std::mem::replace(&mut stage.overhead_above, top);
        // A game that sets z from y moves the top on most frames, and seldom past a flat sprite.
        let [one, other] = [before, top].map(|order| order.unwrap_or(i32::MAX));
        let passed = one.min(other)..=one.max(other);
        if before == top || stage.orders.all().all(|it| it.stands || !passed.contains(&it.order)) {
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
