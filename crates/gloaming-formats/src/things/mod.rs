//! The keys of each kind of item. Scene files and maps' properties share them.

pub mod art;
pub mod building;
pub mod camera;
pub mod effect;
pub mod frames;
pub mod items;
pub mod light;
pub mod material;
pub mod mesh;
pub mod model;
pub mod motion;
pub mod occluder;
pub mod particles;
pub mod platform;
pub mod post;
pub mod sky;
pub mod sky_box;
pub mod sprite;
pub mod zone;
