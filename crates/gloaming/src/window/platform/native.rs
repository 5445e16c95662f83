//! A window on a desktop or a phone.

use winit::{
    dpi::LogicalSize,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowAttributes},
};

use super::{WindowError, runner::Runner};
use crate::{
    glam::{UVec2, uvec2},
    wgpu,
};

/// What an update must be besides a function: nothing here, and `'static` in a browser.
pub trait Lasting {}

impl<T> Lasting for T {}

pub(super) fn run(events: EventLoop<()>, mut runner: Runner<'_>) -> Result<(), WindowError> {
    let ended = events.run_app(&mut runner);
    runner.failure.map_or(ended.map_err(WindowError::refused), Err)
}

/// The failure is returned, so there is no more to do.
pub(super) fn report(_: &WindowError) {}

pub(super) fn spawn(task: impl Future<Output = ()>) {
    pollster::block_on(task);
}

pub(super) async fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    wgpu::Instance::new(descriptor)
}

pub(super) fn attributes(events: &ActiveEventLoop, size: UVec2) -> WindowAttributes {
    let size = size.clamp(UVec2::ONE, room(events));
    Window::default_attributes().with_inner_size(LogicalSize::new(size.x, size.y))
}

/// Only a browser takes a context away behind wgpu's back.
pub(super) struct Context;

impl Context {
    pub fn watch(_: &Window) -> Self {
        Self
    }

    pub fn started(&mut self, _: wgpu::Backend) {}

    pub fn was_lost(&self) -> bool {
        false
    }

    pub fn is_away(&self) -> bool {
        false
    }
}

/// The largest window that is worth opening, in logical pixels.
fn room(events: &ActiveEventLoop) -> UVec2 {
    let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    let size = monitor.map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()));
    // A tenth is left for the window's frame and the desktop's bars.
    size.map(|size| uvec2(size.width, size.height) * 9 / 10)
        .filter(|size| size.min_element() > 0)
        .unwrap_or(uvec2(1280, 720))
}

/// Says why no window could be opened, where that can be known beforehand.
pub fn check_display() -> Result<(), WindowError> {
    #[cfg(target_os = "linux")]
    check_x11()?;
    Ok(())
}

/// Finds what winit would name by a line of its own source, or panic over.
#[cfg(target_os = "linux")]
fn check_x11() -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let cause = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        return Ok(());
    } else if !is_set("DISPLAY") {
        "there is no display"
    } else if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        "libxkbcommon-x11 is missing (on Debian, install libxkbcommon-x11-0)"
    } else {
        return Ok(());
    };
    Err(WindowError::NoDisplay(cause.into()))
}
