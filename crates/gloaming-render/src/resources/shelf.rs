//! Keeps pipelines: a bounded number of those that frames have built, and all that were prepared.

use gloaming_scene::world::sort_by_rank;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::features::Features;

/// Past this many, those that have gone unused the longest are dropped.
const MOST_KEPT: usize = 256;

/// What a shelf must know of the frame that asks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment {
    pub frame: u64,
    /// Whether just what is asked for is built, to serve later frames too.
    pub prepares: bool,
}

/// `K` is all that a pipeline comes from, besides its features.
pub(crate) struct Shelf<K, V = wgpu::RenderPipeline> {
    /// Each with the frame that last used it.
    built: FxHashMap<(K, Features), (V, u64)>,
    prepared: FxHashMap<K, Vec<(Features, V)>>,
    /// How many it has ever built.
    pub builds: usize,
}

impl<K, V> Default for Shelf<K, V> {
    fn default() -> Self {
        Self { built: FxHashMap::default(), prepared: FxHashMap::default(), builds: 0 }
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Shelf<K, V> {
    /// One that has been built for these features, or else the leanest that was prepared and
    /// [serves](Features::serves) for them.
    pub fn find(&mut self, key: &(K, Features), now: Moment) -> Option<V> {
        if let Some((known, used)) = self.built.get_mut(key) {
            *used = now.frame;
            let known = known.clone();
            self.note(key, &known, now);
            return Some(known);
        }
        let serves = |have: Features| have == key.1 || !now.prepares && have.serves(key.1);
        let serving = self.prepared.get(&key.0)?.iter().filter(|it| serves(it.0));
        Some(serving.min_by_key(|it| (it.0 ^ key.1).bits().count_ones())?.1.clone())
    }

    pub fn add(&mut self, key: (K, Features), value: V, now: Moment) -> V {
        self.builds += 1;
        self.note(&key, &value, now);
        self.built.insert(key, (value.clone(), now.frame));
        if self.built.len() > MOST_KEPT {
            let mut uses: Vec<_> = self.built.values().map(|it| it.1).collect();
            sort_by_rank(&mut uses, |&frame| frame);
            let least = uses[self.built.len() - MOST_KEPT];
            self.built.retain(|_, (_, used)| *used >= least);
        }
        value
    }

    fn note(&mut self, (key, features): &(K, Features), value: &V, now: Moment) {
        if now.prepares {
            let alike = self.prepared.entry(key.clone()).or_default();
            if alike.iter().all(|it| it.0 != *features) {
                alike.push((*features, value.clone()));
            }
        }
    }

    pub fn forget_prepared(&mut self) {
        self.prepared.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_are_kept_besides_those_that_were_prepared() {
        let (mut shelf, none) = (Shelf::default(), Features::empty());
        let at = |frame| Moment { frame, prepares: false };
        shelf.add((0, Features::CONES), 0, Moment { frame: 0, prepares: true });
        shelf.add((1, none), 1, at(1));
        for frame in 2..5000 {
            shelf.add((frame, none), frame, at(frame));
            assert_eq!(shelf.find(&(1, none), at(frame)), Some(1));
            assert!(shelf.built.len() <= MOST_KEPT + 1);
        }
        assert_eq!(shelf.find(&(2, none), at(5000)), None);
        assert_eq!(shelf.find(&(0, none), at(5000)), Some(0));
        assert_eq!(shelf.find(&(0, Features::CHAINS), at(5000)), None);
    }
}
