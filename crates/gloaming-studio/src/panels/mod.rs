//! The panels round the picture.

pub mod clock;
mod fields;
pub mod inspector;
mod layers;
pub mod outline;
