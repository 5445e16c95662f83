//! Where a table is in a file.

use std::sync::Arc;

use smallvec::SmallVec;
use toml_edit::{Item, Table};

/// The keys, and the places in lists, that lead from the top of a file to one of its tables.
///
/// Each frame makes one for every table, so those of an outermost list allocate nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(SmallVec<[(Arc<str>, Option<usize>); 1]>);

impl Address {
    /// The file itself.
    pub const ROOT: Self = Self(SmallVec::new_const());

    /// A table within this one, as `[key]` makes.
    pub fn table(&self, key: &str) -> Self {
        self.then(key.into(), None)
    }

    /// One of a list within this one, as `[[key]]` makes.
    pub fn item(&self, key: &str, index: usize) -> Self {
        self.then(key.into(), Some(index))
    }

    /// Each [`Self::item`] in turn.
    pub fn items(&self, key: &str) -> impl Iterator<Item = Self> {
        let key: Arc<str> = key.into();
        (0..).map(move |index| self.then(key.clone(), Some(index)))
    }

    fn then(&self, key: Arc<str>, index: Option<usize>) -> Self {
        Self(self.0.iter().cloned().chain([(key, index)]).collect())
    }

    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].into())
    }

    /// The outermost table that it is in, or itself.
    pub fn top(&self) -> Self {
        Self(self.0.iter().take(1).cloned().collect())
    }

    /// Its last key, such as `light`.
    pub fn kind(&self) -> &str {
        self.0.last().map_or("", |step| &step.0)
    }

    pub fn index(&self) -> Option<usize> {
        self.0.last()?.1
    }

    pub fn keys(&self) -> Vec<&str> {
        self.0.iter().map(|step| &*step.0).collect()
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// Whether it is the other, or within it.
    pub fn is_in(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }

    pub(super) fn find<'a>(&self, root: &'a Item) -> Option<&'a Item> {
        self.0.iter().try_fold(root, |item, (key, index)| {
            let item = item.get(&**key)?;
            index.map_or(Some(item), |index| item.get(index))
        })
    }

    /// Makes the plain tables that are missing on the way.
    pub(super) fn reach<'a>(&self, root: &'a mut Item) -> Option<&'a mut Item> {
        self.0.iter().try_fold(root, |item, (key, index)| {
            let table = item.as_table_like_mut()?;
            if index.is_none() && !table.get(key).is_some_and(Item::is_table_like) {
                table.remove(key);
                table.insert(key, Table::new().into());
            }
            let item = table.get_mut(key)?;
            match index {
                Some(index) => item.get_mut(*index),
                None => Some(item),
            }
        })
    }
}
