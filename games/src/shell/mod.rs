//! What every game has: a title, controls on screen, a score, an end and a restart.

mod cards;
pub mod physics;
pub mod pilot;
#[cfg(not(target_family = "wasm"))]
pub mod program;
mod session;
pub mod ui;

use gloaming::{
    Fit,
    prelude::*,
    window::{Event, Frame},
};

pub use self::session::Session;

/// The seconds from one update to the next.
pub const TICK: f32 = 1.0 / 60.0;

/// One run of a game. The same seed and the same input always give the same run.
pub trait Game {
    /// Plays one [`TICK`] from `frame.input`, and adds the game's own gauges to `frame.hud`.
    ///
    /// After the end it is still called, with no input, so that the dust settles. The shell keeps
    /// the keys R and P, the top-left corner and the [footer](ui::footer).
    fn update(&mut self, frame: &mut Frame);

    /// The points so far.
    fn score(&self) -> u32;

    /// How the run ended, as a short headline, once it has.
    fn ending(&self) -> Option<&'static str>;

    /// What a fair player would do before the next update.
    fn pilot(&mut self, frame: &Frame) -> Vec<Event>;
}

/// What the shell knows of a game before it is played.
pub struct Entry {
    /// The name of its binary.
    pub name: &'static str,
    /// Its name on the screen.
    pub title: &'static str,
    /// The aim, in a sentence.
    pub aim: &'static str,
    /// Pairs of a key or a button, and what it does.
    pub controls: &'static [(&'static str, &'static str)],
    /// What is shown instead once a finger has touched the screen.
    pub touch_controls: &'static [(&'static str, &'static str)],
    /// The colour of its title.
    pub accent: Color,
    /// The width and height of the world that must show. The camera's zoom is set from this before
    /// each update. Without it, that is left to the game.
    pub view: Option<Vec2>,
    /// Starts a run from a seed, in a frame whose scene is empty and whose camera is new.
    pub start: fn(u64, &mut Frame) -> Box<dyn Game>,
}

impl Entry {
    /// Empties the frame and starts a run in it, with no title or score on screen.
    pub fn begin(&self, seed: u64, frame: &mut Frame) -> Box<dyn Game> {
        frame.scene = Scene::new();
        frame.camera = Camera { size: frame.camera.size, ..Camera::default() };
        (frame.tick, frame.quality) = (Some(TICK), Quality::default());
        self.fit(&mut frame.camera);
        (self.start)(seed, frame)
    }

    fn fit(&self, camera: &mut Camera) {
        if let Some(view) = self.view {
            camera.zoom = Fit::Contain.scale(view, camera.size);
        }
    }
}
