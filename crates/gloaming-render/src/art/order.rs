//! The order in which art is painted.

use super::list::Stage;

/// Its stage, depth there, order, and the sequence in which it was added.
pub(super) type PaintKey = (Stage, i32, i32, u64);

/// What three bits of stage and 32 of depth leave.
const INDEX_BITS: u32 = 29;

/// A list's indices by its keys. Each is in one word with its stage and depth, which mostly
/// settle the matter, so that a crowd is sorted in little memory.
#[derive(Default)]
pub(super) struct Order(Vec<u64>);

impl Order {
    pub fn sort<T>(&mut self, list: &[T], key: impl Fn(&T) -> PaintKey) {
        let word = |(index, item)| {
            let (stage, depth, ..) = key(item);
            ((stage as u64) << 32 | u64::from((depth ^ i32::MIN) as u32)) << INDEX_BITS | index
        };
        self.0.clear();
        self.0.extend((0..).zip(list).map(word));
        self.0.sort_unstable();
        for level in self.0.chunk_by_mut(are_level) {
            level.sort_unstable_by_key(|&word| key(&list[index(word)]));
        }
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&word| index(word))
    }

    /// The indices, in runs of one stage and depth.
    pub fn levels(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.0.chunk_by(are_level).map(|level| level.iter().map(|&word| index(word)))
    }
}

fn are_level(one: &u64, other: &u64) -> bool {
    (one ^ other) >> INDEX_BITS == 0
}

fn index(word: u64) -> usize {
    (word & ((1 << INDEX_BITS) - 1)) as usize
}
