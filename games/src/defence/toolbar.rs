//! The row of tools, and the gauges.

use gloaming::{
    hud::Anchor,
    prelude::*,
    window::{Frame, Key},
};

use super::{
    Battle, Element, Mix, Plot,
    battle::{HEART, PEACE, WAVE},
};
use crate::ui::{self, FAINT, INK, SHADE};

const HEIGHT: f32 = 46.0;
/// Where the gold is shown: between the score and the gauges, on a phone too.
const PURSE: Anchor = Anchor(vec2(0.42, 0.0));

/// What a click on the field does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Build(Plot),
    Spell,
}

const fn tower(element: Element) -> Tool {
    Tool::Build(Plot::Tower(Mix(element, None)))
}

pub const TOOLS: [(Key, Tool); 7] = [
    (Key::Digit1, tower(Element::Fire)),
    (Key::Digit2, tower(Element::Air)),
    (Key::Digit3, tower(Element::Earth)),
    (Key::Digit4, tower(Element::Water)),
    (Key::Digit5, Tool::Build(Plot::Wall)),
    (Key::Digit6, Tool::Spell),
    (Key::Digit7, Tool::Build(Plot::Open)),
];

pub struct Toolbar {
    pub tool: Tool,
    /// The last two elements that were chosen.
    pub spell: Mix,
}

impl Toolbar {
    pub fn new() -> Self {
        Self { tool: TOOLS[0].1, spell: Mix(Element::Water, Some(Element::Fire)) }
    }

    /// How many pixels it and the footer take at the bottom of the screen.
    pub fn height(frame: &Frame) -> f32 {
        (ui::footer(frame) + HEIGHT + 4.0) * ui::scale(frame)
    }

    /// Shows the tools, and takes up the one whose key or button is pressed.
    pub fn update(&mut self, frame: &mut Frame, battle: &Battle) {
        let screen = frame.camera.size.as_vec2();
        let pitch = (screen.x / ui::scale(frame) / TOOLS.len() as f32).min(100.0);
        for (index, (key, tool)) in TOOLS.into_iter().enumerate() {
            let at = vec2((index as f32 - 3.0) * pitch, -ui::footer(frame));
            let face = ui::panel(frame, vec2(pitch - 4.0, HEIGHT), Anchor::BOTTOM, at);
            let mut taps = frame.input.presses().iter().filter(|press| press.is_new);
            if frame.input.pressed(key) || taps.any(|it| face.bounds(screen).contains(it.position))
            {
                self.tool = tool;
                if let Tool::Build(Plot::Tower(mix)) = tool {
                    self.spell = Mix(self.spell.ends()[1], Some(mix.0));
                }
            }
            let (name, note, color, is_ready) = self.label(tool, battle);
            let shade = if self.tool == tool { SHADE.mix(color, 0.4) } else { SHADE };
            let line = |words: &str, size, rise: f32| {
                ui::text(
                    frame,
                    words,
                    size * (pitch / 68.0).min(1.0),
                    Anchor::BOTTOM,
                    at - Vec2::Y * rise,
                )
            };
            let (name, note) = (line(name, 16.0, 21.0), line(&note, 11.5, 6.0));
            frame.hud.add(face.color(shade.alpha(0.85)));
            frame.hud.add(name.color(color.mix(INK, 0.4).alpha(if is_ready { 1.0 } else { 0.55 })));
            frame.hud.add(note.color(FAINT));
        }

        let (wave, leader) = battle.wave();
        let (news, waited) = match battle.clock {
            ..0.0 => {
                (format!("They come in {}", -battle.clock.floor()), 1.0 + battle.clock / PEACE)
            }
            _ => (format!("Wave {}: {}", wave + 1, leader.name()), battle.clock % WAVE / WAVE),
        };
        let heart = format!("Heart {}", battle.heart);
        ui::gauge(frame, 0, &heart, battle.heart as f32 / HEART as f32, Color::hex(0xffe0a0));
        ui::gauge(frame, 1, &news, waited, leader.light());
        let gold = format!("{} gold", battle.gold as u32);
        let gold = ui::text(frame, gold, 20.0, PURSE, vec2(0.0, 12.0));
        let [single, mixed] =
            [None, Some(leader)].map(|it| Battle::worth(Plot::Tower(Mix(leader, it))));
        let prices = format!("tower {single}, mix {}", mixed - single);
        let prices = ui::text(frame, prices, 11.5, PURSE, vec2(0.0, 38.0));
        frame.hud.add(gold.pivot(Anchor::TOP).color(Color::hex(0xffd870)));
        frame.hud.add(prices.pivot(Anchor::TOP).color(FAINT));
    }

    /// A tool's name, a note on it, its colour, and whether it can be used.
    fn label(&self, tool: Tool, battle: &Battle) -> (&'static str, String, Color, bool) {
        let Tool::Build(plot) = tool else {
            let [first, second] = self.spell.ends().map(Element::light);
            let note = format!("spell {:.0}%", battle.mana * 100.0);
            return (self.spell.name(), note, first.mix(second, 0.5), battle.mana >= 1.0);
        };
        let price = Battle::worth(plot);
        let (name, note, color) = match plot {
            Plot::Tower(Mix(it, _)) => {
                (it.name(), format!("beats {}", it.beats().name()), it.light())
            }
            Plot::Wall => ("Wall", format!("{price} gold"), FAINT),
            Plot::Open | Plot::Rock => ("Clear", "for gold".into(), FAINT),
        };
        (name, note, color, price <= battle.gold)
    }
}
