//! Light, shadow and effects for 2D and 2.5D games, on wgpu.
//!
//! Fill a [`Scene`] with sprites, lamps and occluders, and draw it through a [`Camera`]: to an
//! image with [`Headless`], or into your own wgpu target with a [`Renderer`].
//!
//! ```
//! use gloaming::prelude::*;
//!
//! let mut scene = Scene::new();
//! scene.sky.ambient = Some(Color::BLACK);
//! scene.add(Sprite::rectangle(200.0, 100.0));
//! scene.add(Light::point(200.0));
//! scene.add(Occluder::cylinder(10.0).at(40.0, 0.0));
//!
//! let picture = Headless::new()?.render(&scene, &Camera::new(200, 100))?;
//! assert!(picture.pixel(20, 50)[0] > 200, "in the light");
//! assert_eq!(picture.pixel(180, 50), [0, 0, 0, 255], "behind the cylinder");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! One unit is one pixel of art. x is east, y is north and z is up. Angles are degrees,
//! counter-clockwise from east.
//!
//! | Feature | Adds the module | For |
//! |---|---|---|
//! | `vulkan`, `gles` (default) | | Vulkan and OpenGL on a desktop. Linux needs one of them. |
//! | `wayland` (default) | | Windows without X11 |
//! | `bake` (default) | `bake` | Normal maps and occluders from images, and terrain |
//! | `formats` (default) | `formats` | Scene files, Tiled maps and PNGs |
//! | `window` | `window` | A window with a game loop, on winit |
//! | `hud` | `hud` | Text and panels over the picture |
//! | `paint` | `paint` | Art painted by code, with its normal maps |
//! | `rapier` | `rapier` | Occluders that follow a rapier2d world |

mod fit;
#[cfg(feature = "hud")]
pub mod hud;
mod pool;
#[cfg(feature = "window")]
pub mod window;

pub use fit::Fit;
#[cfg(feature = "bake")]
pub use gloaming_bake as bake;
#[cfg(feature = "formats")]
pub use gloaming_formats as formats;
#[cfg(feature = "paint")]
pub use gloaming_paint as paint;
#[cfg(feature = "rapier")]
pub use gloaming_rapier as rapier;
pub use gloaming_render::*;
pub use gloaming_scene::*;
pub use pool::Pool;

/// The names that most programs use.
pub mod prelude {
    #[cfg(not(target_family = "wasm"))]
    pub use crate::Headless;
    pub use crate::{
        AmbientOcclusion, Animation, Blend, BlendMode, Bloom, Bounds, Building, Camera, Cell,
        Color, Debris, Emitter, Falloff, Filter, Flicker, Fluid, Gpu, Grid, Handle, Image, Light,
        Lut, Mesh, MeshMaterial, Model, Occluder, Orbit, Playback, Projection, Quality, Region,
        Renderer, Scene, Spin, Sprite, Sun, Surface, Target, TileLayer, Tileset, Tonemap, Zone,
        glam::{IVec2, UVec2, Vec2, Vec3, ivec2, uvec2, vec2, vec3},
    };
}
