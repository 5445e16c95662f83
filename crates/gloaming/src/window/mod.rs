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

mod input;
mod runner;
mod screen;
mod viewport;

use std::time::Duration;

pub use winit::{event::MouseButton as Button, keyboard::KeyCode as Key};

pub use self::{input::Input, runner::check_display};
use crate::{Camera, GpuError, Quality, RenderError, Scene, glam::Vec3};

/// Shows a scene until its window is closed, and calls `update` before each frame.
///
/// The window opens at the camera's size, or as large as fits the monitor. Call this once in a
/// program, on the main thread.
pub fn run(
    title: &str,
    scene: Scene,
    camera: Camera,
    update: impl FnMut(&mut Frame),
) -> Result<(), WindowError> {
    let frame = Frame {
        scene,
        camera,
        quality: Quality::default(),
        title: title.into(),
        time: 0.0,
        delta: 0.0,
        input: Input::default(),
        next: Next::Draw,
    };
    runner::run(frame, update)
}

/// What a game reads and changes before each frame. Changes last.
pub struct Frame {
    /// What is drawn. Its `time` has already been advanced by `delta`.
    pub scene: Scene,
    /// How it is seen. Its `size` follows the window.
    pub camera: Camera,
    /// The resolution of the light.
    pub quality: Quality,
    /// The window's title.
    pub title: String,
    /// The sum of every `delta` so far.
    pub time: f64,
    /// The seconds since the frame before. After a stall it is only [`Self::LONGEST_DELTA`].
    pub delta: f32,
    /// The keys, the pointer and the wheel.
    pub input: Input,
    next: Next,
}

/// What follows an update.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Draw,
    Rest(Duration),
    Close,
}

impl Frame {
    /// The most seconds that pass in one frame, so that a stall throws nothing through a wall.
    pub const LONGEST_DELTA: f32 = 0.25;

    /// The point at height `z` that is drawn under the pointer, while that is in the window.
    pub fn pointer_at(&self, z: f32) -> Option<Vec3> {
        Some(self.camera.world_from_screen(self.input.pointer()?, z))
    }

    /// Says that the picture has not changed, so that nothing is drawn. The next update comes
    /// with the next input, or after `longest`, or after a tenth of a second if that is sooner.
    pub fn rest(&mut self, longest: Duration) {
        if self.next == Next::Draw {
            self.next = Next::Rest(longest);
        }
    }

    /// Closes the window, so that [`run`] returns.
    pub fn close(&mut self) {
        self.next = Next::Close;
    }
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
