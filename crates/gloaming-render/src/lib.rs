//! Draws a Gloaming [`Scene`](gloaming_scene::Scene) on wgpu, within WebGL2's limits.
//!
//! A [`Renderer`] records into the host's encoder and target. [`Headless`] draws to an image.
//!
//! ```
//! use gloaming_render::Headless;
//! use gloaming_scene::{Camera, Light, Occluder, Scene, Sprite};
//!
//! let mut scene = Scene::new();
//! scene.add(Sprite::rectangle(320.0, 180.0));
//! scene.add(Light::point(150.0));
//! scene.add(Occluder::cylinder(8.0).at(40.0, 0.0));
//! let picture = Headless::new()?.render(&scene, &Camera::new(320, 180))?;
//! assert!(picture.pixel(240, 90)[0] < picture.pixel(80, 90)[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod channels;
mod composite;
mod error;
mod features;
mod frame;
mod gpu;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod light;
mod mesh;
mod particles;
mod post;
mod renderer;
mod repertoire;
mod resources;
#[cfg(test)]
mod shader_tests;
mod sun;
mod surface;
mod target;
mod target_checks;
mod threads;
mod tier;
mod view;
mod watchdog;

pub use art::Stencil;
pub use channels::Channel;
pub use error::{GpuError, RenderError};
pub use gpu::Gpu;
#[cfg(not(target_family = "wasm"))]
pub use headless::Headless;
pub use mesh::Antialiasing;
pub use post::Blur;
pub use renderer::{Quality, Renderer, Stats};
pub use repertoire::Repertoire;
pub use surface::{ShaderError, check_shaders, check_wgsl};
pub use target::Target;
pub use tier::Tier;
pub use watchdog::Watchdog;
pub use wgpu;
