//! What a Gloaming scene is, and all of its geometry. No GPU, no files.
//!
//! One unit is one pixel of art. x is east, y is north and z is up. Angles are degrees,
//! counter-clockwise from east.
//!
//! ```
//! use gloaming_scene::{Light, Occluder, Scene};
//!
//! let mut scene = Scene::new();
//! let lamp = scene.add(Light::point(200.0).at(0.0, 0.0));
//! scene.add(Occluder::cylinder(8.0).height(40.0).at(50.0, 0.0));
//! if let Some(lamp) = scene.get_mut(lamp) {
//!     lamp.position.x += 5.0;
//! }
//! ```

mod bounds;
mod builders;
mod building;
mod camera;
mod color;
mod handle;
mod invalid;
mod items;
mod material;
mod math;
mod mesh;
mod model;
mod motion;
mod particles;
mod post;
mod projection;
mod query;
mod relief;
mod scene;
mod sky;
pub mod world;

pub use bounds::{Bounds, Bounds3};
pub use builders::Position;
pub use building::Blueprint;
pub use camera::Camera;
pub use color::{BadColor, Color};
pub use glam;
pub use handle::Handle;
pub use invalid::{Invalid, MAX_NUMBER};
pub use items::*;
pub use material::*;
pub use math::turn;
pub use mesh::{HeightField, Hull, Mesh, MeshData, Morph};
pub use model::{
    Body, Clip, Interpolation, Model, Node, Playback, Pose, Prefab, Primitive, Property, Skin,
    Track, Transform,
};
pub use motion::{Motion, Orbit, Parent, Path, Repeat, Spin};
pub use particles::{
    Debris, Emitter, EmitterPose, EmitterShape, Fluid, MAX_PARTICLES, ParticleLook, ParticleStyle,
    Piece, Preset, Volley,
};
pub use post::{AmbientOcclusion, Bloom, Post, Tonemap};
pub use projection::Projection;
pub use query::{Area, Viewer};
pub use relief::{Relief, ReliefPoint};
pub use scene::{Item, PixelArt, Scene};
pub use sky::{
    CloudWaves, Clouds, Day, Daylight, Grade, KeyFrame, Landscape, Sky, SkyBox, SkyPicture, Sun,
    Sunlight,
};
