//! One scene, and which of its items stand for which entity.

use bevy::{
    camera::visibility::RenderLayers,
    ecs::entity::{EntityHashMap, EntityHashSet},
    platform::collections::HashMap,
    prelude::*,
};
use gloaming_scene::{self as gs, Item, Scene};
use smallvec::SmallVec;

use super::{
    images::Copies,
    orders::{Orders, Rank},
    settings::Settings,
    sprites::Pose,
    table::Table,
};

pub(crate) struct Stage {
    pub layers: RenderLayers,
    pub projection: gs::Projection,
    pub scene: Scene,
    pub lights: Held<gs::Light>,
    pub(super) occluders: Held<gs::Occluder>,
    pub(super) platforms: Held<gs::Platform>,
    pub(super) zones: Held<gs::Zone>,
    pub(super) emitters: Held<gs::Emitter>,
    /// The sprites that the library draws in Bevy's place.
    pub(super) sprites: Held<gs::Sprite>,
    pub(super) poses: Table<Pose>,
    pub(super) buildings: Held<gs::Sprite>,
    /// What Bevy draws after the light.
    pub unlit: EntityHashSet,
    pub orders: Orders,
    /// Flat sprites of a higher order than this are over all that stands.
    pub(super) overhead_above: Option<i32>,
    /// Bevy's art of a higher order than this is over all particles and models, if there are any.
    pub covered_above: Option<i32>,
    pub(super) images: Copies,
    pub(super) from_files: Settings,
    #[cfg(feature = "formats")]
    pub(super) files: super::files::Files,
    pub(super) models: Held<gs::Model>,
    #[cfg(feature = "avian")]
    pub(super) colliders: Held<gs::Occluder>,
}

impl Stage {
    pub(super) fn new(layers: RenderLayers, projection: gs::Projection) -> Self {
        Self {
            layers,
            projection,
            scene: default(),
            lights: default(),
            occluders: default(),
            platforms: default(),
            zones: default(),
            emitters: default(),
            sprites: default(),
            poses: default(),
            buildings: default(),
            unlit: default(),
            orders: default(),
            overhead_above: None,
            covered_above: None,
            images: default(),
            from_files: default(),
            #[cfg(feature = "formats")]
            files: default(),
            models: default(),
            #[cfg(feature = "avian")]
            colliders: default(),
        }
    }

    /// The entity's sprite or building.
    pub fn carrier(&self, entity: Entity) -> Option<gs::Handle<gs::Sprite>> {
        self.sprites.first(entity).or_else(|| self.buildings.first(entity))
    }

    pub fn model(&self, entity: Entity) -> Option<gs::Handle<gs::Model>> {
        self.models.first(entity)
    }

    /// The entity that a lamp came from.
    pub fn owner(&self, lamp: gs::Handle<gs::Light>) -> Option<Entity> {
        let owner = self.lights.owner(lamp);
        #[cfg(feature = "formats")]
        let owner = owner.or_else(|| self.files.owner(lamp));
        owner.or_else(|| self.buildings.owner(self.scene.get(lamp)?.attach?))
    }

    /// Whether the library draws an entity's `Sprite` in Bevy's place.
    pub fn draws(&self, entity: Entity) -> bool {
        self.poses.get(entity).is_some()
    }

    /// The rank of art that is upright or not. Nothing stands in a view from the side.
    pub(super) fn rank(&self, order: i32, is_upright: bool) -> Rank {
        Rank { order, stands: is_upright && self.projection != gs::Projection::Side }
    }
}

/// An item that can break a rule.
pub(crate) trait Checked: Item + PartialEq {
    fn check(&self) -> Result<(), gs::Invalid>;
}

macro_rules! checked {
    ($($type:ident),*) => {$(
        impl Checked for gs::$type {
            fn check(&self) -> Result<(), gs::Invalid> {
                self.validate()
            }
        }
    )*};
}

checked!(Light, Occluder, Platform, Zone, Emitter, Sprite, Model);

/// The items of one kind that each entity has.
pub(crate) struct Held<T> {
    handles: EntityHashMap<SmallVec<[gs::Handle<T>; 1]>>,
    owners: HashMap<gs::Handle<T>, Entity>,
}

impl<T> Default for Held<T> {
    fn default() -> Self {
        Self { handles: default(), owners: default() }
    }
}

impl<T: Checked> Held<T> {
    pub fn of(&self, entity: Entity) -> &[gs::Handle<T>] {
        self.handles.get(&entity).map_or(&[], |handles| handles)
    }

    pub fn first(&self, entity: Entity) -> Option<gs::Handle<T>> {
        self.of(entity).first().copied()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = gs::Handle<T>> {
        self.owners.keys().copied()
    }

    fn owner(&self, handle: gs::Handle<T>) -> Option<Entity> {
        self.owners.get(&handle).copied()
    }

    /// Makes an item that is in the scene already one of an entity's.
    #[cfg(feature = "formats")]
    pub(super) fn adopt(&mut self, entity: Entity, handle: gs::Handle<T>) {
        self.handles.entry(entity).or_default().push(handle);
        self.owners.insert(handle, entity);
    }

    /// Makes these the entity's items. Those that are as they were are not touched.
    pub(super) fn put(
        &mut self,
        scene: &mut Scene,
        entity: Entity,
        items: impl IntoIterator<Item = T>,
    ) {
        let mut items = items.into_iter().peekable();
        let handles = match items.peek() {
            Some(_) => self.handles.entry(entity).or_default(),
            None => &mut self.handles.remove(&entity).unwrap_or_default(),
        };
        let mut count = 0;
        for item in items {
            let known = handles.get(count).copied();
            // An item goes from the scene with the sprite that it rode on.
            let before = known.and_then(|handle| scene.get(handle));
            if before != Some(&item) {
                if let Err(error) = item.check()
                    && before.is_none_or(|before| before.check().is_ok())
                {
                    let kind = ShortName::of::<T>();
                    warn!("the {kind} of entity {entity} is left out: its {error}");
                }
                match known.and_then(|handle| scene.get_mut(handle)) {
                    Some(slot) => *slot = item,
                    None => {
                        let handle = scene.add(item);
                        self.owners.insert(handle, entity);
                        match known {
                            Some(gone) => {
                                self.owners.remove(&gone);
                                handles[count] = handle;
                            }
                            None => handles.push(handle),
                        }
                    }
                }
            }
            count += 1;
        }
        for handle in handles.drain(count..) {
            scene.remove(handle);
            self.owners.remove(&handle);
        }
    }
}
