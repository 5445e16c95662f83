//! Occluders made from the alpha of images, and terrain that can be dug. No GPU, no files.

mod outline;
pub mod polygons;
mod ptm;
mod silhouette;
mod terrain;

pub use outline::outline;
pub use ptm::{Photo, PtmFormat, fit_ptm, ptm_from_heights};
pub use silhouette::Silhouette;
pub use terrain::{Canvas, Paint, Terrain};
