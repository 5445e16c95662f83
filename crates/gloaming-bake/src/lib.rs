//! Normal maps and occluders made from images, and terrain that can be dug. No GPU, no files.

#[doc(hidden)]
pub mod colliders;
mod normals;
mod outline;
pub mod polygons;
mod ptm;
mod silhouette;
mod terrain;

pub use normals::{Frames, Maps, Normals, decode_normal, encode_normal, shrink_normals};
pub use outline::outline;
pub use ptm::{Photo, PtmFormat, fit_ptm, ptm_from_heights};
pub use silhouette::Silhouette;
pub use terrain::{Canvas, Paint, Terrain};
