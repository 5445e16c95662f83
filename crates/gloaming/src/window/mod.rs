//! A window with a game loop, for programs that have no engine of their own.
//!
//! ```no_run
//! use gloaming::{prelude::*, window};
//!
//! let mut scene = Scene::new();
//! scene.add(Sprite::rectangle(640.0, 360.0));
//! let lamp = scene.add(Light::point(200.0));
//! window::run("A lamp", scene, Camera::new(640, 360), |frame| {
//!     if let Some(position) = frame.pointer_at(0.0) {
//!         frame.scene.edit(lamp, |lamp| lamp.position = position);
//!     }
//! })?;
//! # Ok::<(), window::WindowError>(())
//! ```
//!
//! The camera and the pointer are in logical pixels. The picture is drawn at the display's full
//! resolution, and shows the same part of the world at any scale factor.
//!
//! The same program runs in a browser, on the page's `<canvas id="gloaming">` or else on a new one.
//! There the closure must own what it uses: write `move`.

mod events;
mod frame;
mod input;
mod keeper;
mod perch;
#[cfg_attr(target_family = "wasm", path = "platform/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "platform/native.rs")]
mod platform;
mod runner;
mod screen;
mod viewport;

pub use winit::{self, event::MouseButton as Button, keyboard::KeyCode as Key};

pub use self::{
    events::Event,
    frame::Frame,
    input::{Input, Press},
    perch::Perch,
    platform::{Lasting, check_display},
};
use crate::{Camera, GpuError, RenderError, Scene};

/// Shows a scene until its window is closed, and calls `update` before each frame.
///
/// The window opens at the camera's size, or as large as fits the monitor. Call this once in a
/// program, on the main thread. In a browser it returns at once, and a later failure is written
/// in the canvas's place.
pub fn run(
    title: &str,
    scene: Scene,
    camera: Camera,
    update: impl FnMut(&mut Frame) + Lasting,
) -> Result<(), WindowError> {
    Frame::new(title, scene, camera).run(update)
}

/// Why a window could not be opened, or had to close.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is nowhere to open it.
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    /// The system would not make it, or let it be drawn in.
    #[error("cannot draw in a window: {0}")]
    Refused(String),
    /// There is no usable GPU.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// A frame could not be drawn.
    #[error(transparent)]
    Render(#[from] RenderError),
}

impl WindowError {
    fn refused(cause: impl ToString) -> Self {
        Self::Refused(cause.to_string())
    }
}
