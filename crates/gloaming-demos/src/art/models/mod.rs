//! The demos' 3D props, modelled at start-up. A game would load files from a modelling program.

pub mod aircraft;
pub mod arms;
pub mod chess;
pub mod desert;
mod glb;
mod kit;
pub mod textures;
pub mod windmill;
pub mod works;

pub use self::kit::Kit;
