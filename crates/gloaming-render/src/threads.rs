//! Sharing work among the cores.

use std::sync::{Mutex, PoisonError};

/// Each thread takes about this many helpings, so that none waits long for the last.
const HELPINGS: usize = 16;

/// Calls `work` with each item and its index. This thread does not sleep meanwhile, but takes its
/// share, since a frame's jobs are hardly longer than it takes to wake another.
pub(crate) fn share<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    let threads = rayon_core::current_num_threads().min(items.len()).max(1);
    let size = items.len().div_ceil(threads * HELPINGS).max(1);
    let helpings = Mutex::new(items.chunks_mut(size).enumerate());
    let next = || helpings.lock().unwrap_or_else(PoisonError::into_inner).next();
    let take_part = || {
        while let Some((helping, items)) = next() {
            (helping * size..).zip(items).for_each(|(index, item)| work(index, item));
        }
    };
    rayon_core::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| take_part()));
        take_part();
    });
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_item_is_given_once_with_its_index() {
        for count in [0, 1, 2, 31, 32, 33, 1000] {
            let mut items = vec![0; count];
            super::share(&mut items, |index, item| *item += index + 1);
            assert!(items.into_iter().eq(1..=count));
        }
    }
}
