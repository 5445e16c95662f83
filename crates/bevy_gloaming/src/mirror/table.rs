//! A value for each of very many entities.

use bevy::prelude::*;

/// It is found with no hashing, and a query meets its rows nearly in order. An entity that takes
/// over a dead one's index takes its row.
pub(super) struct Table<T>(Vec<Option<(Entity, T)>>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    pub fn get(&self, entity: Entity) -> Option<&T> {
        let (owner, value) = self.0.get(entity.index_u32() as usize)?.as_ref()?;
        (*owner == entity).then_some(value)
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let (owner, value) = self.0.get_mut(entity.index_u32() as usize)?.as_mut()?;
        (*owner == entity).then_some(value)
    }

    pub fn set(&mut self, entity: Entity, value: Option<T>) {
        if value.is_some() || self.get(entity).is_some() {
            *row(&mut self.0, entity.index_u32() as usize) = value.map(|value| (entity, value));
        }
    }
}

/// A row of a list, which grows to hold it.
pub(super) fn row<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
