//! The time of day in a window.

use gloaming::window::{Frame, Key};

/// An hour that the keys have chosen, in place of the scene's own.
#[derive(Default)]
pub struct Dial {
    chosen: Option<f32>,
    is_running: bool,
}

impl Dial {
    /// Sets the scene's hour, and says whether the picture must be drawn for it.
    pub fn update(&mut self, frame: &mut Frame) -> bool {
        let (before, own) = (self.chosen, frame.scene.sky.hour.unwrap_or(12.0));
        if self.is_running {
            self.chosen = Some(self.chosen.unwrap_or(own) + frame.delta);
        }
        for key in frame.input.strokes() {
            let quarters = match key {
                Key::BracketLeft => -1.0,
                Key::BracketRight => 1.0,
                _ => continue,
            };
            self.chosen = Some(((self.chosen.unwrap_or(own) * 4.0).round() + quarters) / 4.0);
            self.is_running = false;
        }
        self.is_running ^= frame.input.pressed(Key::KeyH);
        self.chosen = self.chosen.map(|hour| hour.rem_euclid(24.0));
        frame.scene.sky.hour = self.chosen.or(frame.scene.sky.hour);
        self.is_running || self.chosen != before
    }
}

/// A part of the title, as `--hour` would take it.
pub fn label(hour: f32) -> String {
    format!(" | {}", gloaming::formats::format_hour(hour))
}
