//! Plays a game without its shell.

use gloaming::{
    prelude::*,
    window::{Event, Frame},
};
use gloaming_games::{Game, TICK};

pub struct Table<G> {
    pub game: G,
    pub frame: Frame,
}

impl<G: Game> Table<G> {
    pub fn new(width: u32, height: u32, start: impl FnOnce(&mut Frame) -> G) -> Self {
        let mut frame = Frame::new("", Scene::new(), Camera::new(width, height));
        Self { game: start(&mut frame), frame }
    }

    /// Feeds some events, and lets one tick pass.
    pub fn act(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.frame.input.feed(event));
        self.frame.advance(TICK, |frame| self.game.update(frame));
    }

    pub fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.act([]));
    }

    /// Lets the game's own pilot play some ticks.
    pub fn autoplay(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let events = self.game.pilot(&self.frame);
            self.act(events);
        }
    }

    /// Waits until something holds, which it must within so many ticks.
    #[track_caller]
    pub fn wait_until(&mut self, most: u32, holds: impl Fn(&G) -> bool) {
        let held = (0..most).any(|_| {
            self.act([]);
            holds(&self.game)
        });
        assert!(held, "it did not happen in {most} ticks");
    }

    /// Where a point on the ground is on the screen.
    pub fn screen(&self, at: Vec2) -> Vec2 {
        self.frame.camera.screen_from_world(at.extend(0.0))
    }
}
