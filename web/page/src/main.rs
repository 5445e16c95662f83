//! The web page: every demo and game on one canvas, beside a scene file to edit.

mod controls;
mod dom;
mod drops;
mod exhibit;
mod lamps;
mod pace;
mod shelf;

use std::time::Duration;

use gloaming::{
    prelude::*,
    window::{Frame, WindowError},
};
use gloaming_games::Session;
use web_time::Instant;

use crate::{
    controls::{Controls, Order},
    exhibit::Exhibit,
    pace::Pace,
    shelf::{Draft, Shelf},
};

/// The scene file is read once typing has paused for this long.
const TYPING_PAUSE: Duration = Duration::from_millis(300);
/// The choice that shows the visitor's own scene file.
const OWN: &str = "scene";

enum Showing {
    Nothing,
    Exhibit(Box<Exhibit>),
    Game(Box<Session>),
}

struct Page {
    controls: Controls,
    shelf: Shelf,
    choice: String,
    showing: Showing,
    edited_at: Option<Instant>,
    /// How many pictures there had been when what is shown last changed.
    changed_at: Option<u64>,
    pace: Pace,
}

fn main() -> Result<(), WindowError> {
    std::panic::set_hook(Box::new(|panic| dom::report_crash(&panic.to_string())));
    let mut page = Page {
        controls: Controls::new(),
        shelf: Shelf::default(),
        choice: String::new(),
        showing: Showing::Nothing,
        edited_at: None,
        changed_at: None,
        pace: Pace::default(),
    };
    Frame::new("Gloaming", Scene::new(), Camera::default()).run(move |frame| page.update(frame))
}

impl Page {
    fn update(&mut self, frame: &mut Frame) {
        let failure = frame.take_error();
        failure.iter().for_each(|error| self.controls.show_errors(&error.to_string()));
        let mut has_changed = false;
        for order in self.controls.take_orders() {
            self.obey(order, frame);
            has_changed = true;
        }
        if self.edited_at.take_if(|at| at.elapsed() >= TYPING_PAUSE).is_some() {
            self.read_text(frame);
            has_changed = true;
        }
        match &mut self.showing {
            Showing::Nothing => {}
            Showing::Game(session) => session.update(frame),
            Showing::Exhibit(exhibit) => {
                let is_playing = self.controls.is_playing();
                has_changed |= exhibit.update(frame, is_playing);
                self.controls.show_hour(frame.scene.sky.hour);
                if !is_playing && !has_changed {
                    frame.rest(Duration::MAX);
                }
            }
        }
        self.changed_at.take_if(|at| frame.pictures() > *at || failure.is_some());
        self.changed_at = has_changed.then_some(frame.pictures()).or(self.changed_at);
        self.controls.show_busy(self.changed_at.is_some() || self.edited_at.is_some());
        self.pace.update(frame);
    }

    fn obey(&mut self, order: Order, frame: &mut Frame) {
        match order {
            Order::Choose(name) => self.show(name, frame),
            Order::Reset => self.show(self.choice.clone(), frame),
            Order::Hour(hour) => {
                if let Showing::Exhibit(exhibit) = &mut self.showing {
                    exhibit.hour = Some(hour);
                }
            }
            Order::Edit => {
                self.shelf.draft(&self.choice).text = self.controls.text();
                self.edited_at = Some(Instant::now());
            }
            Order::Open(Ok(files)) => match self.shelf.stock(files) {
                Some(draft) => {
                    *self.shelf.draft(OWN) = draft;
                    self.show(OWN.into(), frame);
                }
                // They may be what the scene lacks.
                None => self.read_text(frame),
            },
            Order::Open(Err(cause)) => self.controls.show_errors(&cause),
        }
    }

    fn show(&mut self, name: String, frame: &mut Frame) {
        (frame.scene, frame.tick, frame.quality) = (Scene::new(), None, Quality::Full);
        self.showing = match Session::start(&name, dom::seed(), frame) {
            Some(session) => Showing::Game(session.into()),
            None => Showing::Exhibit(Exhibit::new(&name, frame).into()),
        };
        let is_game = matches!(self.showing, Showing::Game(_));
        self.controls.show_choice(&name, (!is_game).then(|| &*self.shelf.draft(&name).text));
        self.choice = name;
        self.read_text(frame);
    }

    fn read_text(&mut self, frame: &mut Frame) {
        self.edited_at = None;
        if let Showing::Exhibit(exhibit) = &mut self.showing {
            let Draft { path, text } = self.shelf.draft(&self.choice).clone();
            let read = exhibit.read(&self.shelf.with(&path, &text), &path, &mut frame.scene);
            self.controls.show_errors(&read.err().unwrap_or_default());
        }
    }
}
