//! Occluders made from the alpha of images. No GPU, no files.

mod outline;
mod silhouette;

pub use outline::outline;
pub use silhouette::Silhouette;
