//! The event loop: when to update, and when to draw.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize},
    error::EventLoopError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

use super::{Frame, Next, WindowError, screen::Screen, viewport::Viewport};
use crate::glam::{UVec2, uvec2};

/// How often a window that rests, or cannot be seen, is still updated.
const LONGEST_REST: Duration = Duration::from_millis(100);

pub fn run(frame: Frame, update: impl FnMut(&mut Frame)) -> Result<(), WindowError> {
    check_display()?;
    let events = EventLoop::new().map_err(|error| match error {
        EventLoopError::Os(_) => WindowError::NoDisplay("the display does not answer".into()),
        other => WindowError::refused(other),
    })?;
    let mut runner = Runner { frame, update, open: None, failure: None };
    let ended = events.run_app(&mut runner);
    runner.failure.map_or(ended.map_err(WindowError::refused), Err)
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

struct Runner<F> {
    frame: Frame,
    update: F,
    open: Option<Open>,
    failure: Option<WindowError>,
}

struct Open {
    screen: Screen,
    window: Arc<Window>,
    viewport: Viewport,
    title: String,
    updated_at: Instant,
    /// Whether the window lacks its picture, even if the game has changed nothing.
    damaged: bool,
    /// Whether the last update ended in a picture. If so, the display sets the pace.
    drawing: bool,
    hidden: bool,
}

impl Open {
    fn new(events: &ActiveEventLoop, frame: &Frame) -> Result<Self, WindowError> {
        let size = frame.camera.size.clamp(UVec2::ONE, room(events));
        let attributes = Window::default_attributes()
            .with_title(&frame.title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let window = Arc::new(events.create_window(attributes).map_err(WindowError::refused)?);
        let PhysicalSize { width, height } = window.inner_size();
        Ok(Self {
            screen: Screen::new(window.clone(), events.owned_display_handle())?,
            viewport: Viewport { size: uvec2(width, height), scale: window.scale_factor() as f32 },
            window,
            title: frame.title.clone(),
            updated_at: Instant::now(),
            damaged: true,
            drawing: true,
            hidden: false,
        })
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

impl<F: FnMut(&mut Frame)> Runner<F> {
    fn step(&mut self, events: &ActiveEventLoop) {
        let (Some(open), frame) = (&mut self.open, &mut self.frame) else { return };
        let before = std::mem::replace(&mut open.updated_at, Instant::now());
        frame.delta = (open.updated_at - before).as_secs_f32().min(Frame::LONGEST_DELTA);
        frame.time += f64::from(frame.delta);
        frame.scene.time += f64::from(frame.delta);
        if !open.viewport.is_empty() {
            frame.camera.size = open.viewport.logical_size();
        }
        frame.next = Next::Draw;
        (self.update)(frame);
        frame.input.end_frame();

        match frame.next {
            Next::Draw => open.damaged = true,
            Next::Rest(_) => {}
            Next::Close => return self.close(events, None),
        }
        open.drawing = false;
        if open.damaged && !open.hidden && !open.viewport.is_empty() {
            match open.screen.draw(frame, open.viewport) {
                Ok(drawn) => (open.drawing, open.damaged) = (drawn, !drawn),
                Err(error) => return self.close(events, Some(error)),
            }
        }
        if open.title != frame.title {
            open.title.clone_from(&frame.title);
            open.window.set_title(&open.title);
        }
    }

    fn close(&mut self, events: &ActiveEventLoop, failure: Option<WindowError>) {
        // The surface must go while the display is still connected.
        (self.open, self.failure) = (None, failure);
        events.exit();
    }
}

impl<F: FnMut(&mut Frame)> ApplicationHandler for Runner<F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match &mut self.open {
            Some(open) => (open.hidden, open.damaged) = (false, true),
            None => match Open::new(events, &self.frame) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.close(events, Some(error)),
            },
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some(open) = &mut self.open {
            open.hidden = true;
            open.screen.suspend();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.close(events, None),
            WindowEvent::Resized(PhysicalSize { width, height }) => {
                (open.viewport.size, open.damaged) = (uvec2(width, height), true);
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                (open.viewport.scale, open.damaged) = (scale_factor as f32, true);
            }
            WindowEvent::Occluded(hidden) => (open.hidden, open.damaged) = (hidden, true),
            WindowEvent::RedrawRequested => {
                // Unless we asked for it, the system has thrown some of the picture away.
                open.damaged |= !open.drawing;
                self.step(events);
            }
            input => self.frame.input.take(&input, open.viewport),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.open.as_ref().is_some_and(|open| !open.drawing) {
            self.step(events);
        }
        let Some(open) = &self.open else { return };
        if open.drawing {
            open.window.request_redraw();
        }
        let rest = match self.frame.next {
            Next::Rest(longest) => longest.min(LONGEST_REST),
            _ => LONGEST_REST,
        };
        events.set_control_flow(match open.drawing {
            true => ControlFlow::Wait,
            false => ControlFlow::WaitUntil(open.updated_at + rest),
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
