//! The questions that keep work from being lost.

use std::path::PathBuf;

use eframe::egui::{self, Modal, RichText};
use egui_file_dialog::DialogState;

use super::{Studio, files::Next};
use crate::{document::Leftover, theme};

pub enum Question {
    Leave(Next),
    /// These files have changed both here and on the disk. It may hold up a save.
    Dispute {
        files: Vec<PathBuf>,
        is_saving: bool,
    },
    Failure(String),
}

impl Studio {
    pub(super) fn ask(&mut self) {
        if let Some((mut dialog, purpose)) = self.dialog.take() {
            match dialog.update(&self.context).state().clone() {
                DialogState::Open => self.dialog = Some((dialog, purpose)),
                DialogState::Picked(file) => self.picked(file, purpose),
                _ => self.after_save = None,
            }
        } else if let Some(question) = self.question.take() {
            self.put(question);
        } else if let Some(leftover) = self.leftovers.pop() {
            self.offer(leftover);
        } else {
            return;
        }
        if self.dialog.is_none() && self.question.is_none() && self.leftovers.is_empty() {
            self.context.request_repaint();
        }
    }

    fn put(&mut self, question: Question) {
        let name = self.work.document.name();
        let (title, text, answers): (_, _, &[_]) = match &question {
            Question::Leave(_) => (
                format!("Save the changes to {name}?"),
                "They will be lost if you do not.".into(),
                &["Save changes", "Don't save", "Cancel"],
            ),
            Question::Dispute { files, .. } => {
                let names: Vec<_> =
                    files.iter().filter_map(|it| Some(it.file_name()?.to_string_lossy())).collect();
                let text = "You have changed it here too. If you take the other version, Undo brings yours back.";
                (
                    format!("{} has changed on the disk", names.join(" and ")),
                    text.into(),
                    &["Keep mine", "Take the disk's"],
                )
            }
            Question::Failure(error) => ("That did not work".into(), error.clone(), &["OK"]),
        };
        let can_escape = !matches!(question, Question::Dispute { .. });
        match (choose(&self.context, &title, &text, answers, can_escape), question) {
            (None, question) => self.question = Some(question),
            (Some(0), Question::Leave(next)) => {
                self.after_save = Some(next);
                self.save();
            }
            (Some(1), Question::Leave(next)) => self.go_to(next),
            (Some(answer), Question::Dispute { is_saving, .. }) => {
                match self.work.document.catch_up(Some(answer == 0)) {
                    Ok(_) if is_saving && answer == 0 => self.save(),
                    Ok(_) => {}
                    Err(error) => self.question = Some(Question::Failure(error)),
                }
                self.after_save = None;
            }
            _ => {}
        }
    }

    fn offer(&mut self, leftover: Leftover) {
        let text =
            format!("The editor ended before it saved its changes to\n{}", leftover.file.display());
        match choose(
            &self.context,
            "Recover unsaved work?",
            &text,
            &["Recover", "Discard", "Not now"],
            true,
        ) {
            None => self.leftovers.push(leftover),
            Some(0) => match leftover.recover() {
                Ok(document) => {
                    self.take_up(document);
                    self.recovery.take_over(leftover, &self.work.document);
                    // The others wait for the next start.
                    self.leftovers.clear();
                }
                Err(error) => self.question = Some(Question::Failure(error)),
            },
            Some(1) => leftover.discard(),
            Some(_) => {}
        }
    }
}

/// Gives the number of the answer that is clicked. Escape may stand for the last.
fn choose(
    context: &egui::Context,
    title: &str,
    text: &str,
    answers: &[&str],
    can_escape: bool,
) -> Option<usize> {
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(20.0).corner_radius(10.0);
    let shown = Modal::new(egui::Id::new(title)).frame(frame).show(context, |ui| {
        ui.set_width(400.0);
        ui.heading(title);
        ui.add_space(4.0);
        ui.weak(text);
        ui.add_space(14.0);
        ui.spacing_mut().button_padding = egui::vec2(14.0, 6.0);
        let button = |(index, answer): (usize, &&str)| match index {
            0 => {
                egui::Button::new(RichText::new(*answer).color(theme::BACKDROP)).fill(theme::ACCENT)
            }
            _ => egui::Button::new(*answer),
        };
        let row = |ui: &mut egui::Ui| {
            answers
                .iter()
                .enumerate()
                .filter(|&it| ui.add(button(it)).clicked())
                .last()
                .map(|it| it.0)
        };
        ui.horizontal(row).inner
    });
    let answer = shown.inner.or((can_escape && shown.should_close()).then(|| answers.len() - 1));
    answer.inspect(|_| context.request_repaint())
}
