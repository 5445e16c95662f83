//! Finds the entities that have to be mirrored again.

use bevy::{
    asset::UntypedAssetId,
    camera::visibility::RenderLayers,
    ecs::{entity::EntityHashSet, query::QueryFilter, system::SystemParam},
    platform::collections::HashSet,
    prelude::*,
};

use super::{Mirror, Stage};

/// What has happened on this frame that change detection does not see.
#[derive(Resource, Default)]
pub(super) struct Notes {
    /// There is a new scene to fill.
    pub everything: bool,
    /// Those that lost a component, or whose carrier changed.
    pub touched: EntityHashSet,
    /// Those that arrived, changed or went.
    pub assets: HashSet<UntypedAssetId>,
}

#[derive(Resource)]
pub(super) struct CanHide;

pub(super) fn touch<E: EntityEvent, C: Component>(event: On<E, C>, mut notes: ResMut<Notes>) {
    notes.touched.insert(event.event().event_target());
}

pub(super) fn forget(mut notes: ResMut<Notes>) {
    notes.everything = false;
    notes.touched.clear();
    notes.assets.clear();
}

/// The asset that has arrived, changed or gone.
pub(super) fn changed_asset<A: Asset>(event: &AssetEvent<A>) -> Option<AssetId<A>> {
    match *event {
        AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id } => {
            Some(id)
        }
        _ => None,
    }
}

/// A component, and what its entity says about it.
pub(super) struct Found<'a, C> {
    pub component: &'a C,
    pub transform: &'a GlobalTransform,
    pub visible: bool,
    /// Whether the component itself, its carrier and its assets are as they were.
    pub is_same: bool,
}

/// The entities with a component, of which `F` says whether it has changed.
#[derive(SystemParam)]
pub(super) struct Changes<'w, 's, C: Component, F: QueryFilter + 'static = Changed<C>> {
    mirror: ResMut<'w, Mirror>,
    pub notes: ResMut<'w, Notes>,
    /// Without Bevy's visibility systems, as on a server, every entity would count as hidden.
    can_hide: Option<Res<'w, CanHide>>,
    changed: Query<
        'w,
        's,
        Entity,
        (
            With<C>,
            Or<(F, Changed<GlobalTransform>, Changed<InheritedVisibility>, Changed<RenderLayers>)>,
        ),
    >,
    all: Query<
        'w,
        's,
        (
            Entity,
            Ref<'static, C>,
            &'static GlobalTransform,
            Option<&'static InheritedVisibility>,
            Option<&'static RenderLayers>,
        ),
    >,
}

impl<C: Component, F: QueryFilter> Changes<'_, '_, C, F> {
    /// Gives each scene each entity that may have changed, with `None` if it is no longer in it.
    /// `is_stale` picks more of them, on a frame on which assets have changed.
    pub fn each(
        &mut self,
        is_stale: impl Fn(Entity, &C, &HashSet<UntypedAssetId>) -> bool,
        mut put: impl FnMut(&mut Stage, Entity, Option<Found<'_, C>>),
    ) {
        let Notes { everything, touched, assets } = &*self.notes;
        let mut stale = EntityHashSet::new();
        if *everything || !assets.is_empty() {
            let found = self.all.iter().filter(|it| *everything || is_stale(it.0, &it.1, assets));
            stale.extend(found.map(|it| it.0).filter(|entity| !touched.contains(entity)));
        }
        let changed = self.changed.iter().filter(|it| !touched.contains(it) && !stale.contains(it));
        let noted = touched.iter().chain(&stale).map(|&entity| (entity, true));
        let stages = self.mirror.stages();
        for (entity, is_noted) in changed.map(|entity| (entity, false)).chain(noted) {
            let row = self.all.get(entity).ok();
            for stage in &mut *stages {
                let row =
                    row.as_ref().filter(|row| row.4.unwrap_or_default().intersects(&stage.layers));
                let found = row.map(|(_, component, transform, visibility, _)| Found {
                    component: &**component,
                    transform,
                    visible: self.can_hide.is_none() || visibility.is_none_or(|it| it.get()),
                    is_same: !is_noted && !component.is_changed(),
                });
                put(stage, entity, found);
            }
        }
    }

    /// Has the riders of these entities mirrored again, and those of their descendants.
    pub fn touch_riders(&mut self, carriers: Vec<Entity>, children: &Query<&Children>) {
        for carrier in carriers {
            self.notes.touched.extend(children.iter_descendants(carrier).chain([carrier]));
        }
    }
}
