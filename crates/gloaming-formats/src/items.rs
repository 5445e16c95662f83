//! A record of what a file added to a scene.

use std::any::{Any, TypeId};

use gloaming_scene::{Handle, Item, Scene};
use rustc_hash::FxHashMap;

/// The items that a file added to a scene, and their names.
#[derive(Default)]
pub struct Items {
    kinds: FxHashMap<TypeId, Box<dyn AnyKind>>,
}

struct Kind<T> {
    all: Vec<Handle<T>>,
    named: FxHashMap<String, Handle<T>>,
}

trait AnyKind: Any + Send + Sync {
    fn remove_from(&self, scene: &mut Scene);
}

impl<T: Item> AnyKind for Kind<T> {
    fn remove_from(&self, scene: &mut Scene) {
        self.all.iter().for_each(|&handle| drop(scene.remove(handle)));
    }
}

impl Items {
    /// The first sprite, light, occluder, platform, zone or tile layer with this name.
    pub fn find<T: Item>(&self, name: &str) -> Option<Handle<T>> {
        self.kind::<T>()?.named.get(name).copied()
    }

    /// Every item of one kind, in the order in which they were added.
    pub fn all<T: Item>(&self) -> &[Handle<T>] {
        self.kind::<T>().map_or(&[], |kind| &kind.all)
    }

    /// Takes them all out of the scene again.
    pub fn remove_from(self, scene: &mut Scene) {
        self.kinds.values().for_each(|kind| kind.remove_from(scene));
    }

    pub(crate) fn names<T: Item>(&self) -> impl Iterator<Item = &str> {
        self.kind::<T>().into_iter().flat_map(|kind| kind.named.keys().map(String::as_str))
    }

    /// An empty name is no name.
    pub(crate) fn record<T: Item>(&mut self, name: &str, handle: Handle<T>) {
        let empty = || Box::new(Kind::<T> { all: Vec::new(), named: FxHashMap::default() }) as _;
        let kind: &mut dyn Any = self.kinds.entry(TypeId::of::<T>()).or_insert_with(empty).as_mut();
        let kind: &mut Kind<T> = kind.downcast_mut().expect("kinds are filed by their type");
        kind.all.push(handle);
        if !name.is_empty() {
            kind.named.entry(name.into()).or_insert(handle);
        }
    }

    fn kind<T: Item>(&self) -> Option<&Kind<T>> {
        (self.kinds.get(&TypeId::of::<T>())?.as_ref() as &dyn Any).downcast_ref()
    }
}
