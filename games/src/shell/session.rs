//! From the title to the end of a run, and round again.

use gloaming::window::{Frame, Input, Key};

use super::{Entry, Game, TICK, cards};

/// The seconds after the end in which a tap is still taken to be meant for the game.
const GRACE: f32 = 0.8;

/// A game with its title, score and restarts.
pub struct Session {
    entry: &'static Entry,
    game: Box<dyn Game>,
    seed: u64,
    stage: Stage,
    score: u32,
    best: u32,
    /// What the game reads while the player is not in control.
    stand_in: Input,
}

#[derive(Clone, Copy)]
enum Stage {
    /// The pilot plays behind the title.
    Title,
    Playing,
    Paused,
    Over {
        ending: &'static str,
        seconds: f32,
    },
}

impl Session {
    /// Replaces the frame's scene, camera and tick with those of one of the [`NAMES`](crate::NAMES).
    pub fn start(name: &str, seed: u64, frame: &mut Frame) -> Option<Self> {
        let entry = crate::GAMES.iter().find(|entry| entry.name == name)?;
        Some(Self {
            entry,
            game: entry.begin(seed, frame),
            seed,
            stage: Stage::Title,
            score: 0,
            best: 0,
            stand_in: Input::default(),
        })
    }

    /// Plays one tick. Call it from the frame's update.
    pub fn update(&mut self, frame: &mut Frame) {
        self.entry.fit(&mut frame.camera);
        self.change_stage(frame);
        let controls = match frame.input.is_touched() {
            true => self.entry.touch_controls,
            false => self.entry.controls,
        };
        match &mut self.stage {
            Stage::Title => {
                self.update_unattended(frame);
                return cards::title(frame, self.entry, controls);
            }
            Stage::Playing => {
                self.game.update(frame);
                self.score = self.game.score();
                self.best = self.best.max(self.score);
                cards::footer(frame, controls);
            }
            Stage::Paused => {
                frame.scene.time -= f64::from(TICK);
                cards::pause(frame, self.entry, controls);
            }
            Stage::Over { ending, seconds } => {
                *seconds += TICK;
                let (ending, shown) = (*ending, (*seconds / GRACE).min(1.0));
                self.update_unattended(frame);
                let scores = (self.score, self.best);
                return cards::over(frame, self.entry, ending, scores, shown);
            }
        }
        cards::score(frame, self.entry, self.score);
    }

    /// Plays one tick with the game's pilot at the controls, past the title and up to the end.
    pub fn autoplay(&mut self, frame: &mut Frame) {
        let events = match self.stage {
            Stage::Title => super::pilot::tap(Key::Enter).into(),
            Stage::Playing => self.game.pilot(frame),
            Stage::Paused | Stage::Over { .. } => Vec::new(),
        };
        events.into_iter().for_each(|event| frame.input.feed(event));
        frame.advance(TICK, |frame| self.update(frame));
    }

    /// The points of this run.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// How this run ended, once it has.
    pub fn ending(&self) -> Option<&'static str> {
        match self.stage {
            Stage::Over { ending, .. } => Some(ending),
            _ => None,
        }
    }

    fn change_stage(&mut self, frame: &mut Frame) {
        let input = &frame.input;
        let is_tapped = input.presses().iter().any(|press| press.is_new);
        let (again, pause) = (input.pressed(Key::KeyR), input.pressed(Key::KeyP));
        match (self.stage, self.game.ending()) {
            (Stage::Title, _) if is_tapped || !input.strokes().is_empty() => {
                self.restart(self.seed, Stage::Playing, frame);
            }
            (Stage::Title, Some(_)) => self.restart(self.seed, Stage::Title, frame),
            (Stage::Over { seconds, .. }, _) if is_tapped && seconds >= GRACE => {
                self.restart(self.seed.wrapping_add(1), Stage::Playing, frame);
            }
            _ if again => self.restart(self.seed.wrapping_add(1), Stage::Playing, frame),
            (Stage::Playing, Some(ending)) => self.stage = Stage::Over { ending, seconds: 0.0 },
            (Stage::Playing, None) if pause => self.stage = Stage::Paused,
            (Stage::Paused, _) if pause || is_tapped => self.stage = Stage::Playing,
            _ => return,
        }
        // What was meant for the shell must not throw a bomb as well.
        frame.input.end_frame();
    }

    fn restart(&mut self, seed: u64, stage: Stage, frame: &mut Frame) {
        self.game = self.entry.begin(seed, frame);
        (self.seed, self.stage, self.score, self.stand_in) = (seed, stage, 0, Input::default());
    }

    /// Updates the game out of the player's reach, and hides its gauges.
    fn update_unattended(&mut self, frame: &mut Frame) {
        std::mem::swap(&mut frame.input, &mut self.stand_in);
        if matches!(self.stage, Stage::Title) {
            self.game.pilot(frame).into_iter().for_each(|event| frame.input.feed(event));
        }
        self.game.update(frame);
        frame.input.end_frame();
        std::mem::swap(&mut frame.input, &mut self.stand_in);
        frame.hud.clear();
    }
}
