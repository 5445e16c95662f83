//! Keeps a window supplied with a GPU: starts one, and another whenever that is lost.

use std::{cell::Cell, rc::Rc, sync::Arc};

use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::{Frame, WindowError, platform, screen::Screen, viewport::Viewport};
use crate::Watchdog;

/// A driver that has been reset takes a while to answer. These come a tenth of a second apart.
const RESTARTS: u32 = 100;

type Outcome = Rc<Cell<Option<Result<Screen, WindowError>>>>;

enum State {
    Absent,
    Starting(Outcome),
    Ready(Box<Screen>, Watchdog),
}

pub struct Keeper {
    state: State,
    restarts_left: u32,
    context: platform::Context,
    window: Arc<Window>,
    display: OwnedDisplayHandle,
}

impl Keeper {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Self {
        let context = platform::Context::watch(&window);
        Self { state: State::Absent, restarts_left: 0, context, window, display }
    }

    /// Gets on with starting a GPU if there is none, and says whether one has just started.
    pub fn tend(&mut self, frame: &mut Frame) -> Result<bool, WindowError> {
        if self.context.was_lost() {
            self.state = State::Absent;
        }
        frame.gpu.take_if(|_| matches!(self.state, State::Absent));
        if matches!(self.state, State::Absent) && !self.context.is_away() {
            let (outcome, window) = (Outcome::default(), self.window.clone());
            let screen = Screen::new(window.clone(), self.display.clone());
            self.state = State::Starting(outcome.clone());
            platform::spawn(async move {
                let screen = screen.await;
                screen.iter().for_each(|_| window.request_redraw());
                outcome.set(Some(screen));
            });
        }
        let State::Starting(outcome) = &self.state else { return Ok(false) };
        match outcome.take() {
            None => {}
            Some(Ok(screen)) => {
                self.context.started(screen.gpu.adapter.get_info().backend);
                frame.gpu = Some(screen.gpu.clone());
                let watchdog = Watchdog::new(&screen.gpu.device);
                (self.state, self.restarts_left) =
                    (State::Ready(screen.into(), watchdog), RESTARTS);
            }
            Some(Err(error)) => {
                self.restarts_left = self.restarts_left.checked_sub(1).ok_or(error)?;
                self.state = State::Absent;
            }
        }
        Ok(matches!(self.state, State::Ready(..)))
    }

    /// Draws a frame, and says whether there was anything to draw it on.
    pub fn draw(&mut self, frame: &Frame, viewport: Viewport) -> Result<bool, WindowError> {
        self.attempt(|screen| screen.draw(frame, viewport)).unwrap_or(Ok(false))
    }

    /// Notices a loss while nothing is being drawn.
    pub fn check(&mut self) {
        self.attempt(|_| ());
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Screen) -> T) -> Option<T> {
        let State::Ready(screen, watchdog) = &mut self.state else { return None };
        let outcome = watchdog.attempt(|| work(screen));
        if outcome.is_none() {
            self.state = State::Absent;
        }
        outcome
    }

    /// Lets go of the surface and the device, which a phone takes from a program in the background.
    pub fn suspend(&mut self) {
        self.state = State::Absent;
    }
}
