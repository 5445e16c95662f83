//! Shares a large picture among pieces of one size, so that they all use the same textures.

use std::ops::Range;

use crate::view::TILE;

/// The columns, or the rows, of one piece.
pub(super) struct Cut {
    pub drawn: Range<u32>,
    pub kept: Range<u32>,
}

/// Each is at most `longest`, starts on a tile's border, and keeps nothing within `margin` of its
/// ends, unless those are the picture's.
pub(super) fn cuts(side: u32, longest: u32, margin: u32) -> Vec<Cut> {
    if side <= longest {
        return vec![Cut { drawn: 0..side, kept: 0..side }];
    }
    let (tiles, margin_tiles) = (side / TILE, margin / TILE);
    let inner = tiles - 2 * margin_tiles;
    let count = inner.div_ceil(longest / TILE - 1 - 2 * margin_tiles);
    let stride = inner.div_ceil(count) * TILE;
    let length = stride + 2 * margin + side % TILE;
    let border = |index| if index == 0 { 0 } else { index * stride + margin };
    let cut = |index: u32| {
        let start = (index * stride).min(side - length);
        let end = if index + 1 == count { side } else { border(index + 1) };
        Cut { drawn: start..start + length, kept: border(index)..end }
    };
    (0..count).map(cut).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_are_alike_and_keep_each_pixel_once_clear_of_their_margins() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let (side, longest) = (random.u32(1..=16384), 512 << random.u32(..3));
            let margin = random.u32(..longest / 2 / TILE - 1) * TILE;
            let (all, mut next) = (cuts(side, longest, margin), 0);
            for Cut { drawn, kept } in &all {
                assert_eq!((drawn.len(), drawn.start % TILE), (all[0].drawn.len(), 0));
                assert!(drawn.len() <= longest as usize && drawn.end <= side && !kept.is_empty());
                assert!(kept.start == 0 || kept.start >= drawn.start + margin);
                assert!(kept.end == side && drawn.end == side || kept.end + margin <= drawn.end);
                assert_eq!(std::mem::replace(&mut next, kept.end), kept.start);
            }
            assert_eq!(next, side);
        }
    }
}
