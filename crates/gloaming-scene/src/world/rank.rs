//! One sort for most lists. Each use of the standard ones compiles a whole sort of its own, and
//! together those would take a tenth of our code to build and to download.

/// The bits of a word that hold an item's index.
const INDEX_BITS: u32 = 32;

/// Sorts from the least rank, and leaves equals in their order. Ranks must lie within ±2⁹⁵.
#[inline]
pub fn sort_by_rank<T, R: Into<i128>>(items: &mut [T], rank: impl Fn(&T) -> R) {
    let swaps = swaps(items.len(), &|index| rank(&items[index]).into());
    for (at, &other) in swaps.iter().enumerate() {
        items.swap(at, other as usize);
    }
}

/// For each place in turn, the place to swap it with. A sorted list needs none, and no memory.
fn swaps(count: usize, rank: &dyn Fn(usize) -> i128) -> Vec<i128> {
    if count < 2 || (0..count).map(rank).is_sorted() {
        return Vec::new();
    }
    let mut words = Vec::from_iter((0..count).map(|at| rank(at) << INDEX_BITS | at as i128));
    words.sort_unstable();
    for at in 0..count {
        // An item that began before this place has been swapped on from there.
        let mut from = words[at] as u32 as usize;
        while from < at {
            from = words[from] as usize;
        }
        words[at] = from as i128;
    }
    words
}

/// An integer that sorts as the number does. The two zeros are equal.
#[inline]
pub fn rank_of(number: f32) -> i32 {
    let bits = (number + 0.0).to_bits() as i32;
    bits ^ (bits >> 31 & i32::MAX)
}

/// A rank that sorts as the pair does. Each must lie within ±2⁴⁶.
#[inline]
pub fn rank_of_pair((first, second): (impl Into<i64>, impl Into<i64>)) -> i128 {
    (i128::from(first.into()) << 48) + i128::from(second.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(3);
        for count in (0..40).chain([1000]) {
            let far = (1i64 << 46) - 1;
            let item = |index| {
                let number = rng.choice([f32::NEG_INFINITY, -2.5, -0.0, 0.0, 1e-40, 7.0]).unwrap();
                (number, rng.choice([-far, -1, 0, far]).unwrap(), index)
            };
            let mut found = Vec::from_iter((0..count).map(item));
            let mut expected = found.clone();
            expected.sort_by(|one, other| (one.0, one.1).partial_cmp(&(other.0, other.1)).unwrap());
            sort_by_rank(&mut found, |it| rank_of_pair((rank_of(it.0), it.1)));
            assert_eq!(found, expected);
        }
    }
}
