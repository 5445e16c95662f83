//! Opening, saving and closing.

use std::path::{Path, PathBuf};

use eframe::egui::{self, ViewportCommand};
use egui_file_dialog::FileDialog;

use super::{
    Studio,
    questions::Question,
    watcher::{News, Watcher},
};
use crate::{
    document::{Document, Kind},
    work::{Purpose, Request},
};

const IMAGES: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "gif", "webp", "aseprite", "ase"];
const OTHERS: [&str; 7] = ["toml", "tmx", "tmj", "json", "ldtk", "gltf", "glb"];

/// What takes the document's place.
#[derive(Clone)]
pub enum Next {
    Nothing,
    New,
    Open(PathBuf),
    /// A building of this scene.
    Visit(PathBuf),
}

impl Studio {
    pub(super) fn leave_for(&mut self, next: Next) {
        self.work.document.settle();
        match self.work.document.has_changes() {
            true => self.question = Some(Question::Leave(next)),
            false => self.go_to(next),
        }
    }

    pub(super) fn go_to(&mut self, next: Next) {
        let here = self.work.document.path().to_owned();
        let opened = match &next {
            Next::Nothing => {
                self.recovery.keep(None);
                self.is_closing = true;
                return self.context.send_viewport_cmd(ViewportCommand::Close);
            }
            Next::New => Ok(Document::untitled(here.parent().unwrap_or(&here))),
            Next::Open(file) | Next::Visit(file) => Document::open(file),
        };
        match opened {
            Ok(document) => {
                self.take_up(document);
                self.way_back = matches!(next, Next::Visit(_)).then_some(here);
            }
            Err(error) => self.question = Some(Question::Failure(error)),
        }
    }

    pub(super) fn save(&mut self) {
        if !self.work.document.is_named {
            return self.browse(Purpose::SaveAs);
        }
        // A file that cannot be taken in is in dispute too.
        match self
            .work
            .document
            .catch_up(None)
            .unwrap_or_else(|_| vec![self.work.document.path().into()])
        {
            files if files.is_empty() => {
                let saved = self.work.document.save();
                self.after_saving(saved);
            }
            files => self.question = Some(Question::Dispute { files, is_saving: true }),
        }
    }

    fn after_saving(&mut self, saved: Result<(), String>) {
        let next = self.after_save.take();
        match saved {
            Ok(()) => {
                self.work.notice = format!("Saved {}.", self.work.document.name());
                next.into_iter().for_each(|next| self.go_to(next));
            }
            Err(error) => {
                self.question = Some(Question::Failure(format!(
                    "Nothing was saved, and your changes are still here.\n\n{error}"
                )));
            }
        }
    }

    /// A window that is minimised shows nothing, but may still be closed.
    pub(crate) fn follow_close_button(&mut self) {
        if !self.is_closing && self.context.input(|input| input.viewport().close_requested()) {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.dialog = None;
            self.leave_for(Next::Nothing);
        }
    }

    /// Follows the disk, drops on the window, and its close button.
    pub(super) fn follow_files(&mut self) {
        if let Some(files) = self.work.preview.files.take() {
            self.watcher.follow(files);
        }
        if self.work.document.is_settled()
            && self.question.is_none()
            && let Some(news) = self.watcher.news()
        {
            (news == News::Named).then(|| self.work.document.forget_files());
            match self.work.document.catch_up(None) {
                Ok(files) if files.is_empty() => {}
                Ok(files) => self.question = Some(Question::Dispute { files, is_saving: false }),
                Err(error) => {
                    self.work.notice = format!("Not reloaded: {}", error.replace('\n', " "))
                }
            }
        }
        if let Ok(error) = self.recovery.failures.try_recv() {
            self.work.notice = format!("There is no recovery copy: {error}");
        }
        self.follow_close_button();
        let dropped = self.context.input(|input| input.raw.dropped_files.clone());
        dropped.into_iter().filter_map(|file| file.path).for_each(|file| self.drop_in(&file));
        match self.work.request.take() {
            Some(Request::Browse(purpose)) => self.browse(purpose),
            Some(Request::Visit(file)) => self.leave_for(Next::Visit(file)),
            None => {}
        }
    }

    fn drop_in(&mut self, file: &Path) {
        let document = &self.work.document;
        let is_blank = !document.is_named && document.text().is_empty();
        if is_blank || document.is_building() || Kind::of(file) == Kind::Scene {
            return self.leave_for(Next::Open(file.into()));
        }
        let pointer = self.context.pointer_hover_pos();
        let under = self.layout.lens.zip(pointer).filter(|(lens, at)| lens.rect.contains(*at));
        self.work.place(
            file,
            false,
            under.map_or(self.layout.middle(), |(lens, at)| lens.under(at, 0.0).round()),
        );
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        let (title, endings) = match &purpose {
            Purpose::Open => ("Open", [&IMAGES[..], &OTHERS].concat()),
            Purpose::SaveAs => ("Save as", Vec::new()),
            Purpose::Place("sprite", _)
            | Purpose::HeightMap
            | Purpose::Key { is_image: true, .. } => ("Choose an image", IMAGES.into()),
            Purpose::Place(..) => ("Choose a file to place", [&IMAGES[..], &OTHERS].concat()),
            Purpose::Key { .. } => ("Choose a file", Vec::new()),
        };
        let path = self.work.document.path();
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(egui::Align2::CENTER_CENTER, [0.0; 2])
            .default_size([720.0, 420.0]);
        dialog = dialog
            .initial_directory(path.parent().unwrap_or(path).into())
            .default_file_name(&self.work.document.name());
        if !endings.is_empty() {
            dialog = dialog
                .add_file_filter_extensions("Suitable files", endings)
                .default_file_filter("Suitable files");
        }
        // A path through a link stays one, so that it can be written from this file's folder.
        dialog.config_mut().canonicalize_paths = false;
        if let Purpose::SaveAs = purpose {
            dialog.save_file()
        } else {
            dialog.pick_file()
        }
        self.dialog = Some((dialog, purpose));
    }

    pub(super) fn picked(&mut self, file: PathBuf, purpose: Purpose) {
        let work = &mut self.work;
        match purpose {
            Purpose::Open => self.leave_for(Next::Open(file)),
            Purpose::SaveAs => {
                let saved = work.document.save_as(&file);
                self.watcher = Watcher::new(&self.context, work.document.path());
                self.after_saving(saved);
            }
            Purpose::Place(list, position) => work.place(&file, list == "building", position),
            Purpose::Key { table, key, .. } => {
                let name = work.document.naming(&file);
                work.document.edit(|markup| markup.set(&table, &key, name));
            }
            Purpose::HeightMap if work.document.image(&file).is_none() => {
                self.question = Some(Question::Failure(format!(
                    "{} cannot be read as an image.",
                    file.display()
                )));
            }
            Purpose::HeightMap => self.normals.generator.use_height_map(file),
        }
    }
}
