//! The things that a scene holds. Each is a plain struct with good defaults and a builder.

mod art;
mod blend_mode;
mod building;
mod effects;
mod flicker;
mod grid;
mod image;
mod light;
mod lut;
mod occluder;
mod platform;
mod region;
mod sprite;
mod tile;
mod tile_layer;
mod zone;

pub use self::{
    art::*, blend_mode::*, building::*, effects::*, flicker::*, grid::*, image::*, light::*,
    lut::*, occluder::*, platform::*, region::*, sprite::*, tile::*, tile_layer::*, zone::*,
};
