//! The event loop: when to update, and when to draw.

use std::{sync::Arc, time::Duration};

use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    error::EventLoopError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

use super::{
    Frame, Lasting, WindowError, events, frame::Next, keeper::Keeper, platform, viewport::Viewport,
};
use crate::glam::uvec2;

/// How often a window that rests, or cannot be seen, is still updated.
const LONGEST_REST: Duration = Duration::from_millis(100);

impl Frame {
    /// As [`run`](super::run), for a frame that has been set up.
    pub fn run(self, update: impl FnMut(&mut Self) + Lasting) -> Result<(), WindowError> {
        platform::check_display()?;
        let events = EventLoop::new().map_err(|error| match error {
            EventLoopError::Os(_) => WindowError::NoDisplay("the display does not answer".into()),
            other => WindowError::refused(other),
        })?;
        self.run_on(events, update)
    }

    /// As [`Self::run`], on an event loop that the program has built, as it must on Android.
    pub fn run_on(
        self,
        events: EventLoop<()>,
        update: impl FnMut(&mut Self) + Lasting,
    ) -> Result<(), WindowError> {
        let update = Box::new(update);
        platform::run(events, Runner { frame: self, update, open: None, failure: None })
    }
}

pub(super) struct Runner<'a> {
    frame: Frame,
    /// Boxed, so that a game's every rebuild does not compile the event loop again.
    update: Box<dyn FnMut(&mut Frame) + 'a>,
    open: Option<Open>,
    pub failure: Option<WindowError>,
}

struct Open {
    keeper: Keeper,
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
    fn new(events: &ActiveEventLoop, frame: &mut Frame) -> Result<Self, WindowError> {
        let attributes = platform::attributes(events, frame.camera.size).with_title(&frame.title);
        let window = Arc::new(events.create_window(attributes).map_err(WindowError::refused)?);
        let PhysicalSize { width, height } = window.inner_size();
        let mut keeper = Keeper::new(window.clone(), events.owned_display_handle());
        keeper.tend(frame)?;
        Ok(Self {
            keeper,
            viewport: Viewport { size: uvec2(width, height), scale: window.scale_factor() as f32 },
            window,
            title: frame.title.clone(),
            updated_at: Instant::now(),
            damaged: true,
            drawing: true,
            hidden: false,
        })
    }

    fn draw(&mut self, frame: &mut Frame) -> Result<(), WindowError> {
        self.drawing = false;
        if self.hidden || self.viewport.is_empty() {
            return Ok(());
        }
        if !self.damaged {
            self.keeper.check();
        }
        self.damaged |= self.keeper.tend(frame)?;
        if self.damaged && frame.error.is_none() {
            match self.keeper.draw(frame, self.viewport) {
                Ok(drawn) => (self.drawing, self.damaged) = (drawn, !drawn),
                Err(WindowError::Render(error)) => frame.error = Some(error),
                Err(error) => return Err(error),
            }
        }
        frame.pictures += u64::from(self.drawing);
        Ok(())
    }
}

impl Runner<'_> {
    fn step(&mut self, events: &ActiveEventLoop) {
        let (Some(open), frame) = (&mut self.open, &mut self.frame) else { return };
        let before = std::mem::replace(&mut open.updated_at, Instant::now());
        if !open.viewport.is_empty() {
            frame.camera.size = open.viewport.logical_size();
        }
        frame.advance((open.updated_at - before).as_secs_f32(), &mut self.update);
        match frame.next {
            Next::Draw => open.damaged = true,
            Next::Rest(_) => {}
            Next::Close => {
                let failure = frame.error.take().map(WindowError::from);
                return self.close(events, failure);
            }
        }
        if let Err(error) = open.draw(frame) {
            return self.close(events, Some(error));
        }
        if open.title != frame.title {
            open.title.clone_from(&frame.title);
            open.window.set_title(&open.title);
        }
    }

    fn close(&mut self, events: &ActiveEventLoop, failure: Option<WindowError>) {
        failure.iter().for_each(platform::report);
        // The surface must go while the display is still connected.
        (self.open, self.frame.gpu, self.failure) = (None, None, failure);
        events.exit();
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match &mut self.open {
            Some(open) => (open.hidden, open.damaged) = (false, true),
            None => match Open::new(events, &mut self.frame) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.close(events, Some(error)),
            },
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some(open) = &mut self.open {
            open.hidden = true;
            open.keeper.suspend();
            self.frame.gpu = None;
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
            input => events::deliver(&input, open.viewport, &mut self.frame.input),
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
        (self.open, self.frame.gpu) = (None, None);
    }
}
