//! The village's art, at one pixel a unit, in plain daylight: the renderer adds sun and shadows.

mod fittings;
pub mod folk;
pub mod ground;
pub mod houses;
mod roofs;
mod site;
pub mod temple;
mod walls;
pub mod yard;

pub use self::site::Design;
