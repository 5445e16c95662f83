//! Paints art by code: its colours, and the normal, specular and emissive maps that fit them.
//!
//! ```
//! use gloaming_paint::{Canvas, palette::{GOLD, RED}, shape::disc};
//! use gloaming_scene::Scene;
//!
//! let mut canvas = Canvas::centered(64, 64);
//! canvas.paint(disc((0.0, 0.0), 28.0), GOLD.ink(0.6).round(6.0).outlined());
//! canvas.paint("M0 -14L12 0L0 14L-12 0Z", RED.ink(0.7).round(4.0).emits(0.5));
//!
//! let mut scene = Scene::new();
//! let brooch = canvas.finish().sprite(&mut scene);
//! scene.add(brooch.at(40.0, 0.0));
//! ```

mod canvas;
mod chance;
mod ink;
mod painting;
pub mod palette;
pub mod shape;
mod stencil;

pub use self::{
    canvas::Canvas,
    chance::{Dice, noise},
    ink::Ink,
    painting::{Painting, TILE, average},
};
