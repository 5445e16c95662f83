use gloaming_scene::world::{rank_of_pair, sort_by_rank};
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Things that are made once, and freed when they go unused.
pub(crate) struct Kept<K, V> {
    entries: FxHashMap<K, Entry<V>>,
}

struct Entry<V> {
    value: V,
    uses: u32,
    idle_frames: u32,
}

/// What is changed on every frame leaves a copy behind each time, so only what has lasted is kept
/// for long.
const TRIAL_FRAMES: u32 = 8;
const IDLE_FRAMES: u32 = 600;
/// The most bytes that are kept for things that are out of use.
const IDLE_BYTES: u64 = 128 << 20;

impl<K, V> Default for Kept<K, V> {
    fn default() -> Self {
        Self { entries: FxHashMap::default() }
    }
}

impl<K: Hash + Eq, V> Kept<K, V> {
    pub fn begin_frame(&mut self) {
        self.entries.retain(|_, entry| {
            entry.uses += u32::from(entry.idle_frames == 0 && entry.uses < 2);
            entry.idle_frames += 1;
            entry.idle_frames <= if entry.uses < 2 { TRIAL_FRAMES } else { IDLE_FRAMES }
        });
    }

    /// Frees what has been idle longest, until the rest is little. Says whether it freed any.
    pub fn trim(&mut self, bytes: impl Fn(&V) -> u64) -> bool {
        let idle = self.entries.values().filter(|entry| entry.idle_frames > TRIAL_FRAMES);
        let mut idle: Vec<_> = idle.map(|entry| (entry.idle_frames, bytes(&entry.value))).collect();
        sort_by_rank(&mut idle, |&(frames, bytes)| rank_of_pair((frames, bytes as i64)));
        let mut sum = 0;
        let first_over = idle.into_iter().find(|(_, bytes)| {
            sum += bytes;
            sum > IDLE_BYTES
        });
        first_over.inspect(|over| self.entries.retain(|_, it| it.idle_frames < over.0)).is_some()
    }

    #[inline]
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let make = || Entry { value: make(), uses: 0, idle_frames: 0 };
        let entry = self.entries.entry(key).or_insert_with(make);
        entry.idle_frames = 0;
        &mut entry.value
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }
}
