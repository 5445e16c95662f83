//! Normal maps and occluders made from images, and terrain that can be dug. No GPU, no files.
//!
//! ```
//! use gloaming_bake::{Normals, Silhouette};
//! use gloaming_scene::{Image, Scene, Sprite};
//!
//! let is_inside = |x: u32, y: u32| (4..28).contains(&x) && (4..28).contains(&y);
//! let art = Image::from_fn(32, 32, |x, y| [200, 150, 90, if is_inside(x, y) { 255 } else { 0 }]);
//! let normals = Normals::default().normal_map(&art);
//! assert!(normals.pixel(4, 16)[0] < 128, "its left edge faces left");
//!
//! let mut scene = Scene::new();
//! let (art, normals) = (scene.add(art), scene.add(normals));
//! let sprite = scene.add(Sprite::new(art).normal_map(normals));
//! assert_eq!(Silhouette::default().attach(&mut scene, sprite).len(), 1);
//! ```

#[doc(hidden)]
pub mod colliders;
mod heights;
mod normals;
mod outline;
pub mod polygons;
mod ptm;
mod silhouette;
mod terrain;

pub use heights::Heights;
pub use normals::{Frames, Maps, Normals, decode_normal, encode_normal, shrink_normals};
pub use outline::outline;
pub use ptm::{Photo, PtmFormat, fit_ptm, ptm_from_heights};
pub use silhouette::Silhouette;
pub use terrain::{Canvas, Paint, Terrain};
