//! Who must be placed again when a parent, the time or the ground changes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, World};
use crate::{Motion, Parent};

#[derive(Default)]
pub(super) struct Family {
    parents: FxHashMap<Change, Change>,
    children: FxHashMap<Change, FxHashSet<Change>>,
    /// What moves or is animated by itself.
    pub timed: FxHashSet<Change>,
    pub on_ground: FxHashSet<Change>,
    /// The parents whose children have been listed since [`Self::rest`].
    spread: FxHashSet<Change>,
}

impl Family {
    /// Records what an item depends on.
    #[inline]
    pub fn enrol(&mut self, item: Change, motion: Option<&Motion>, is_animated: bool) {
        let keep = |set: &mut FxHashSet<Change>, is_in: bool| match is_in {
            true => set.insert(item),
            false => !set.is_empty() && set.remove(&item),
        };
        keep(&mut self.timed, is_animated || motion.is_some_and(Motion::is_timed));
        keep(&mut self.on_ground, motion.is_some_and(|motion| motion.on_ground));
        let parent = motion.and_then(|motion| motion.parent).map(|parent| match parent {
            Parent::Model(model) | Parent::Node(model, _) => Change::Model(model),
            Parent::Sprite(sprite) => Change::Sprite(sprite),
        });
        let before = match parent {
            Some(parent) => self.parents.insert(item, parent),
            None if self.parents.is_empty() => None,
            None => self.parents.remove(&item),
        };
        if before == parent {
            return;
        }
        if let Some(before) = before
            && let Some(children) = self.children.get_mut(&before)
        {
            children.remove(&item);
            if children.is_empty() {
                self.children.remove(&before);
            }
        }
        if let Some(parent) = parent {
            self.children.entry(parent).or_default().insert(item);
        }
    }

    /// The things whose parent an item is.
    pub fn children(&self, parent: Change) -> impl Iterator<Item = Change> {
        self.children.get(&parent).into_iter().flatten().copied()
    }

    /// Lists a parent's children. For one that is not shown that happens once only, so that a
    /// loop of parents, which never is, comes to an end.
    #[inline]
    pub fn spread(
        &mut self,
        parent: Change,
        is_shown: impl FnOnce() -> bool,
        changes: &mut Vec<Change>,
    ) {
        if self.children.contains_key(&parent) && (self.spread.insert(parent) || is_shown()) {
            changes.extend(self.children(parent));
        }
    }

    /// Marks the end of one round of changes.
    pub fn rest(&mut self) {
        self.spread.clear();
    }
}

impl World<'_> {
    /// Everything that rides on an item or descends from it.
    pub(crate) fn dependants(&self, item: Change) -> Vec<Change> {
        let (mut found, mut next) = (vec![item], 0);
        while let Some(&parent) = found.get(next) {
            next += 1;
            // Each thing has one parent, so only a loop through the first can come round again.
            found.extend(self.derived.family.children(parent).filter(|&child| child != item));
            if let Change::Sprite(sprite) = parent {
                found.extend(self.riders(sprite));
            }
        }
        found.swap_remove(0);
        found
    }
}
