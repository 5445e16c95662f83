//! The demos' art, painted at start-up. A game would load image files instead.

pub mod camp;
pub mod cave;
pub mod fire;
pub mod furniture;
pub mod masonry;
pub mod models;
pub mod people;
pub mod plants;
pub mod pond;
pub mod trees;
pub mod village;

use gloaming_paint::{Canvas, Ink, shape};
pub use gloaming_paint::{Dice, Painting, TILE, average, noise, palette};

/// Paints on every core: `paint_all! { oak = trees::oak(1), fern = plants::fern(2) }`.
macro_rules! paint_all {
    ($($name:ident = $painting:expr),* $(,)?) => {
        let [$($name),*] = crate::art::in_parallel([$(&|| $painting),*]);
    };
}

pub(crate) use paint_all;

pub fn in_parallel<const N: usize>(jobs: [&(dyn Fn() -> Painting + Sync); N]) -> [Painting; N] {
    use rayon::prelude::*;
    let mut done = jobs.par_iter().with_max_len(1).map(|job| job()).collect::<Vec<_>>().into_iter();
    std::array::from_fn(|_| done.next().expect("there is a painting for each job"))
}
