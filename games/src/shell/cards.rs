//! What the shell writes on the screen.

use gloaming::{
    hud::{Anchor, Panel},
    prelude::*,
    window::Frame,
};

use super::{
    Entry,
    ui::{self, FAINT, INK, MARGIN, SHADE},
};

type Controls<'a> = &'a [(&'a str, &'a str)];

/// The height of a row in the table of controls.
const ROW: f32 = 22.0;

pub fn title(frame: &mut Frame, entry: &Entry, controls: Controls) {
    let pulse = 0.75 + 0.25 * (frame.time * 3.0).sin() as f32;
    let prompt =
        if frame.input.is_touched() { "Tap to play" } else { "Press any key or tap to play" };
    let mut card = Card::open(frame, 160.0 + controls.len() as f32 * ROW, 1.0);
    card.line(entry.title, 56.0, entry.accent);
    card.line(entry.aim, 17.0, INK);
    card.table(controls, entry.accent);
    card.line(prompt, 17.0, INK.alpha(pulse));
}

pub fn pause(frame: &mut Frame, entry: &Entry, controls: Controls) {
    let mut card = Card::open(frame, 100.0 + controls.len() as f32 * ROW, 1.0);
    card.line("Paused", 40.0, entry.accent);
    card.table(controls, entry.accent);
    card.line("Press P to go on", 17.0, INK);
}

/// The card fades in as `shown` goes from 0 to 1.
pub fn over(frame: &mut Frame, entry: &Entry, ending: &str, (score, best): (u32, u32), shown: f32) {
    let prompt =
        if frame.input.is_touched() { "Tap to play again" } else { "Press R or tap to play again" };
    let mut card = Card::open(frame, 180.0, shown);
    card.line(ending, 36.0, entry.accent);
    card.line(&format!("Score {score}"), 26.0, INK);
    card.line(&format!("Best {best}"), 15.0, FAINT);
    card.line(prompt, 17.0, INK);
}

pub fn score(frame: &mut Frame, entry: &Entry, score: u32) {
    let title = ui::text(frame, entry.title, 13.0, Anchor::TOP_LEFT, vec2(MARGIN, 12.0));
    let score = ui::text(frame, score.to_string(), 30.0, Anchor::TOP_LEFT, vec2(MARGIN, 25.0));
    frame.hud.add(title.color(entry.accent));
    frame.hud.add(score);
}

pub fn footer(frame: &mut Frame, controls: Controls) {
    let shell: Controls =
        if frame.input.is_touched() { &[] } else { &[("P", "pause"), ("R", "restart")] };
    // Lines break only between controls.
    let pair = |(key, deed): &(&str, &str)| format!("{key}: {deed}").replace(' ', "\u{a0}");
    let pairs: Vec<_> = controls.iter().chain(shell).map(pair).collect();
    let text = ui::text(frame, pairs.join("     "), 13.0, Anchor::BOTTOM, vec2(0.0, -7.0));
    frame.hud.add(text.color(FAINT));
}

/// Centred lines, one under another, over a dimmed picture.
struct Card<'a> {
    frame: &'a mut Frame,
    y: f32,
    opacity: f32,
}

impl<'a> Card<'a> {
    fn open(frame: &'a mut Frame, height: f32, opacity: f32) -> Self {
        let screen = frame.camera.size.as_vec2();
        frame.hud.add(Panel::new(screen.x, screen.y).color(SHADE.alpha(0.55 * opacity)));
        Self { frame, y: -height / 2.0, opacity }
    }

    fn line(&mut self, words: &str, size: f32, color: Color) {
        let text = ui::text(self.frame, words, size, Anchor::CENTER, vec2(0.0, self.y));
        self.y += text.extent().y / ui::scale(self.frame) + 10.0;
        self.frame.hud.add(text.pivot(Anchor::TOP).color(color.alpha(color.a * self.opacity)));
    }

    fn table(&mut self, controls: Controls, accent: Color) {
        self.y += 6.0;
        for &(key, deed) in controls {
            let cell =
                |words, x| ui::text(self.frame, words, 15.0, Anchor::CENTER, vec2(x, self.y));
            let (key, deed) = (cell(key, -8.0), cell(deed, 8.0));
            self.frame.hud.add(key.pivot(Anchor::TOP_RIGHT).color(accent));
            self.frame.hud.add(deed.pivot(Anchor::TOP_LEFT).color(FAINT));
            self.y += ROW;
        }
        self.y += 14.0;
    }
}
