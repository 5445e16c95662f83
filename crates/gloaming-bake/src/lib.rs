//! Occluders made from the alpha of images, and terrain that can be dug. No GPU, no files.

mod outline;
pub mod polygons;
mod silhouette;
mod terrain;

pub use outline::outline;
pub use silhouette::Silhouette;
pub use terrain::{Canvas, Paint, Terrain};
