use std::{cmp::Ordering, fmt, hash::Hash, marker::PhantomData};

use slotmap::{DefaultKey, Key};

/// Names one item in a [`Scene`](crate::Scene). Once the item is removed it names nothing, for
/// good, and using it is harmless. The default handle names nothing too.
pub struct Handle<T>(pub(crate) DefaultKey, PhantomData<fn() -> T>);

impl<T> Handle<T> {
    pub(crate) fn new(key: DefaultKey) -> Self {
        Self(key, PhantomData)
    }

    /// A small number that no other living item of this kind has. Later items may reuse it.
    #[inline]
    pub fn index(self) -> usize {
        self.0.data().as_ffi() as u32 as usize
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self::new(DefaultKey::null())
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({:?})", self.0.data())
    }
}
