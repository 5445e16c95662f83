//! The menus, and the keys that do the same.

use eframe::egui::{self, Event, Key, KeyboardShortcut, Modifiers, Ui};
use glam::Vec2;

use super::{Mode, Studio, files::Next};
use crate::{
    lens::Zoom,
    theme,
    work::{ASIDE, Purpose},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Turn(f32),
    Nudge(Vec2),
    Zoom(Zoom),
    Guides,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// Each command's menu, name and keys. Those with no menu are only keys.
const ALL: &[(&str, &str, Modifiers, Key, Command)] = &[
    ("File", "New scene", CTRL, Key::N, Command::New),
    ("File", "Open…", CTRL, Key::O, Command::Open),
    ("File", "Save", CTRL, Key::S, Command::Save),
    ("File", "Save as…", CTRL_SHIFT, Key::S, Command::SaveAs),
    ("File", "Quit", CTRL, Key::Q, Command::Quit),
    ("Edit", "Undo", CTRL, Key::Z, Command::Undo),
    ("Edit", "Redo", CTRL_SHIFT, Key::Z, Command::Redo),
    ("Edit", "Cut", CTRL, Key::X, Command::Cut),
    ("Edit", "Copy", CTRL, Key::C, Command::Copy),
    ("Edit", "Paste", CTRL, Key::V, Command::Paste),
    ("Edit", "Duplicate", CTRL, Key::D, Command::Duplicate),
    ("Edit", "Delete", PLAIN, Key::Delete, Command::Delete),
    ("Edit", "Select all", CTRL, Key::A, Command::SelectAll),
    ("Edit", "Turn left", PLAIN, Key::Q, Command::Turn(15.0)),
    ("Edit", "Turn right", PLAIN, Key::E, Command::Turn(-15.0)),
    ("View", "Fit", CTRL, Key::Num0, Command::Zoom(Zoom::Fit)),
    ("View", "Actual size", CTRL, Key::Num1, Command::Zoom(Zoom::Actual)),
    ("View", "Zoom in", CTRL, Key::Plus, Command::Zoom(Zoom::By(2.0))),
    ("View", "Zoom out", CTRL, Key::Minus, Command::Zoom(Zoom::By(0.5))),
    ("View", "Outlines and handles", CTRL, Key::H, Command::Guides),
    ("", "", CTRL, Key::Y, Command::Redo),
    ("", "", CTRL, Key::W, Command::Quit),
    ("", "", CTRL, Key::Equals, Command::Zoom(Zoom::By(2.0))),
    ("", "", PLAIN, Key::Backspace, Command::Delete),
    ("", "", PLAIN, Key::ArrowLeft, Command::Nudge(Vec2::NEG_X)),
    ("", "", PLAIN, Key::ArrowRight, Command::Nudge(Vec2::X)),
    ("", "", PLAIN, Key::ArrowUp, Command::Nudge(Vec2::Y)),
    ("", "", PLAIN, Key::ArrowDown, Command::Nudge(Vec2::NEG_Y)),
];

impl Studio {
    pub(super) fn menus(&mut self, ui: &mut Ui) {
        for menu in ["File", "Edit", "View"] {
            ui.menu_button(menu, |ui| {
                ui.set_min_width(210.0);
                for &(_, name, modifiers, key, command) in ALL.iter().filter(|it| it.0 == menu) {
                    let keys = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
                    let button = egui::Button::new(name).shortcut_text(keys);
                    if theme::named(ui.add_enabled(self.can(command), button), name).clicked() {
                        self.obey(command);
                    }
                }
            });
        }
    }

    pub(super) fn follow_keys(&mut self) {
        let context = self.context.clone();
        // A drag ends before anything else is done.
        if self.is_asking() || context.input(|input| input.pointer.primary_down()) {
            return;
        }
        let is_typing = context.text_edit_focused();
        for event in context.input(|input| input.events.clone()) {
            let command = match event {
                Event::Key { key, pressed: true, modifiers, .. } => {
                    // Those that need Shift come first, since the others do not mind it.
                    let is_it = |it: &&(_, _, Modifiers, _, _)| {
                        it.3 == key && modifiers.matches_logically(it.2)
                    };
                    let found = ALL.iter().filter(is_it).max_by_key(|it| it.2.shift);
                    match found.filter(|it| !is_typing || it.0 == "File").map(|it| it.4) {
                        Some(Command::Nudge(step)) if modifiers.shift => Command::Nudge(step * 8.0),
                        Some(command) => command,
                        None => continue,
                    }
                }
                Event::Cut if !is_typing => Command::Cut,
                Event::Copy if !is_typing => Command::Copy,
                Event::Paste(text) if !is_typing && self.can(Command::Paste) => {
                    let within = self.work.building().filter(|_| self.mode == Mode::Building);
                    self.work.paste(&text, &within.unwrap_or_default(), ASIDE);
                    continue;
                }
                _ => continue,
            };
            self.can(command).then(|| self.obey(command));
        }
    }

    pub(super) fn can(&self, command: Command) -> bool {
        let lays_out = self.mode.map().is_none();
        match command {
            Command::Undo => self.work.document.can_undo(),
            Command::Redo => self.work.document.can_redo(),
            Command::Paste | Command::SelectAll | Command::Guides => lays_out,
            Command::Cut
            | Command::Copy
            | Command::Duplicate
            | Command::Delete
            | Command::Turn(_)
            | Command::Nudge(_) => {
                // Within a building, only its parts are at stake.
                let is_part = |it: &crate::document::Address| {
                    self.mode == Mode::Scene || Some(it) != self.work.building().as_ref()
                };
                lays_out
                    && !self.work.selection.is_empty()
                    && self.work.selection.iter().all(is_part)
            }
            _ => true,
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        let work = &mut self.work;
        match command {
            Command::New => self.leave_for(Next::New),
            Command::Open => self.browse(Purpose::Open),
            Command::Save => self.save(),
            Command::SaveAs => self.browse(Purpose::SaveAs),
            Command::Quit => self.leave_for(Next::Nothing),
            Command::Undo => work.document.undo(),
            Command::Redo => work.document.redo(),
            Command::Copy | Command::Cut => {
                self.context.copy_text(work.copy());
                (command == Command::Cut).then(|| work.delete());
            }
            Command::Paste => self.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Duplicate => work.duplicate(ASIDE),
            Command::Delete => work.delete(),
            Command::SelectAll => self.layout.select_all(work),
            Command::Turn(degrees) => self.layout.turn(work, degrees),
            Command::Nudge(step) => self.layout.nudge(work, step),
            Command::Zoom(zoom) => self.viewpoint().wanted = Some(zoom),
            Command::Guides => self.layout.shows_guides ^= true,
        }
    }
}
