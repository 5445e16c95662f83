//! Finds the entities that have to be mirrored again.

use bevy::{
    asset::UntypedAssetId,
    camera::visibility::RenderLayers,
    ecs::{
        entity::EntityHashSet,
        query::{QueryFilter, ROQueryItem, ReadOnlyQueryData},
        system::SystemParam,
    },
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
pub(super) struct Found<'a, C, M = ()> {
    pub component: &'a C,
    pub more: &'a M,
    pub transform: &'a GlobalTransform,
    pub visible: bool,
    /// Whether the component itself, its carrier and its assets are as they were.
    pub is_same: bool,
}

type Row<C, M> = (
    Entity,
    Ref<'static, C>,
    M,
    &'static GlobalTransform,
    Option<&'static InheritedVisibility>,
    Option<&'static RenderLayers>,
);

/// The entities with a component, of which `F` says whether it has changed. `M` reads more of them.
#[derive(SystemParam)]
pub(super) struct Changes<
    'w,
    's,
    C: Component,
    F: QueryFilter + 'static = Changed<C>,
    M: ReadOnlyQueryData + 'static = (),
> {
    mirror: ResMut<'w, Mirror>,
    pub notes: ResMut<'w, Notes>,
    /// Without Bevy's visibility systems, as on a server, every entity would count as hidden.
    can_hide: Option<Res<'w, CanHide>>,
    changed: Query<
        'w,
        's,
        Row<C, M>,
        Or<(F, Changed<GlobalTransform>, Changed<InheritedVisibility>, Changed<RenderLayers>)>,
    >,
    all: Query<'w, 's, Row<C, M>>,
}

impl<'s, C: Component, F: QueryFilter, M: ReadOnlyQueryData> Changes<'_, 's, C, F, M> {
    /// Gives each scene each entity that may have changed, with `None` if it is no longer in it.
    /// `is_stale` picks more of them, on a frame on which assets have changed.
    pub fn each<'a>(
        &'a mut self,
        is_stale: impl Fn(&C, &ROQueryItem<'a, 's, M>, &HashSet<UntypedAssetId>) -> bool,
        mut put: impl FnMut(&mut Stage, Entity, Option<Found<'_, C, ROQueryItem<'a, 's, M>>>),
    ) {
        let Notes { everything, touched, assets } = &*self.notes;
        let (all, can_hide) = (&self.all, self.can_hide.is_some());
        let mut stale = EntityHashSet::new();
        if *everything || !assets.is_empty() {
            let found = all.iter().filter(|it| *everything || is_stale(&it.1, &it.2, assets));
            stale.extend(found.map(|it| it.0).filter(|entity| !touched.contains(entity)));
        }
        let changed = self.changed.iter().map(|row| (row.0, Some(row), false));
        let changed = changed.filter(|it| !touched.contains(&it.0) && !stale.contains(&it.0));
        let noted = touched.iter().chain(&stale).map(|&it| (it, all.get(it).ok(), true));
        let stages = self.mirror.stages();
        changed.chain(noted).for_each(|(entity, row, is_noted)| {
            for stage in &mut *stages {
                let row =
                    row.as_ref().filter(|row| row.5.unwrap_or_default().intersects(&stage.layers));
                let found = row.map(|(_, component, more, transform, visibility, _)| Found {
                    component: &**component,
                    more,
                    transform,
                    visible: !can_hide || visibility.is_none_or(|it| it.get()),
                    is_same: !is_noted && !component.is_changed(),
                });
                put(stage, entity, found);
            }
        });
    }
}
