//! The window: its panels, and what they are showing.

mod bars;
mod commands;
mod files;
mod questions;
mod watcher;

use std::path::{Path, PathBuf};

use eframe::{
    egui::{self, CentralPanel, Frame, Panel, Pos2, Ui, ViewportCommand},
    egui_wgpu::RenderState,
};
use egui_file_dialog::FileDialog;
use glam::{Vec2, Vec3};

use self::{files::Next, questions::Question, watcher::Watcher};
use crate::{
    Opened, Tally,
    document::{Document, Leftover, Recovery},
    easel::{Easel, MapKind, Sheet},
    layout::Layout,
    lens::Viewpoint,
    panels::{inspector::Inspector, outline},
    screen::Screen,
    theme::{self, icons},
    work::{Purpose, Work},
};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Scene,
    Building,
    Normals,
    Windows,
}

impl Mode {
    /// The map that is painted in it.
    fn map(self) -> Option<MapKind> {
        match self {
            Self::Normals => Some(MapKind::Normals),
            Self::Windows => Some(MapKind::Windows),
            _ => None,
        }
    }
}

/// The editor. [`run`](crate::run) gives it a window.
pub struct Studio {
    context: egui::Context,
    work: Work,
    mode: Mode,
    layout: Layout,
    normals: Easel,
    windows: Easel,
    inspector: Inspector,
    screen: Screen,
    is_playing: bool,
    title: String,

    watcher: Watcher,
    recovery: Recovery,
    /// The state of the document that the recovery copy is of.
    recovered: (u64, u64, bool),
    leftovers: Vec<Leftover>,
    question: Option<Question>,
    dialog: Option<(FileDialog, Purpose)>,
    after_save: Option<Next>,
    /// The scene that this building was opened from.
    way_back: Option<PathBuf>,
    is_closing: bool,
}

impl Studio {
    /// Copies of unsaved work are kept in the folder `recovery`, and those that it finds there are
    /// offered.
    pub fn new(
        context: &egui::Context,
        gpu: &RenderState,
        Opened(document): Opened,
        recovery: &Path,
    ) -> Self {
        theme::apply(context);
        let (watcher, leftovers) =
            (Watcher::new(context, document.path()), Leftover::all(recovery, document.path()));
        let work = Work::new(document);
        Self {
            context: context.clone(),
            mode: Mode::Scene,
            layout: Layout::new(&work),
            work,
            normals: Easel::new(MapKind::Normals),
            windows: Easel::new(MapKind::Windows),
            inspector: Inspector::default(),
            screen: Screen::new(gpu),
            is_playing: false,
            title: String::new(),
            watcher,
            recovery: Recovery::new(recovery),
            recovered: Default::default(),
            leftovers,
            question: None,
            dialog: None,
            after_save: None,
            way_back: None,
            is_closing: false,
        }
    }

    fn take_up(&mut self, document: Document) {
        self.recovery.keep(Some(&document));
        self.watcher = Watcher::new(&self.context, document.path());
        self.work = Work::new(document);
        (self.layout, self.inspector) = (Layout::new(&self.work), Inspector::default());
        (self.mode, self.way_back) = (Mode::Scene, None);
        self.normals.generator = Default::default();
        self.screen.forget();
        self.context.request_repaint();
    }

    /// The file's text, as saving would write it.
    pub fn text(&self) -> &str {
        self.work.document.text()
    }

    /// Where a point is in the window. While a map is painted, the art's middle is the origin.
    pub fn locate(&self, point: Vec3) -> Option<Pos2> {
        let lens = match self.mode {
            Mode::Normals => self.normals.lens,
            Mode::Windows => self.windows.lens,
            _ => self.layout.lens,
        };
        Some(lens?.show(point))
    }

    /// What it has asked of the renderer so far.
    pub fn tally(&self) -> Tally {
        self.screen.tally
    }

    fn viewpoint(&mut self) -> &mut Viewpoint {
        match self.mode {
            Mode::Normals => &mut self.normals.viewpoint,
            Mode::Windows => &mut self.windows.viewpoint,
            _ => &mut self.layout.viewpoint,
        }
    }

    fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.question.is_some() || !self.leftovers.is_empty()
    }

    fn allows(&self, mode: Mode) -> bool {
        match (mode, mode.map()) {
            (_, Some(kind)) => Sheet::of(&self.work, kind).is_some(),
            (Mode::Scene, _) => !self.work.document.is_building(),
            _ => self.work.building().is_some(),
        }
    }

    /// Shows one frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.work.notice.clear();
        }
        let before = (self.work.document.revision, self.work.selection.clone(), self.mode);
        self.work.preview.is_held = is_busy(ui);
        self.follow_keys();
        self.follow_files();
        self.catch_up();
        if self.is_playing {
            let seconds = ui.input(|input| input.stable_dt).min(0.25);
            match self.mode {
                Mode::Normals => {
                    self.normals.lamp = Vec2::from_angle(1.6 * seconds).rotate(self.normals.lamp)
                }
                _ => self.layout.time += f64::from(seconds),
            }
            ui.ctx().request_repaint();
        }
        self.panels(ui);
        self.ask();

        let document = &mut self.work.document;
        let has_ended = !is_busy(ui) && !document.is_settled();
        has_ended.then(|| document.settle());
        // Panels that came before the change have yet to show it.
        if has_ended
            || self.work.request.is_some()
            || (before.0, &before.1, before.2)
                != (document.revision, &self.work.selection, self.mode)
        {
            ui.ctx().request_repaint();
        }
        let state = (document.revision, document.strokes, document.has_changes());
        if !ui.input(|input| input.pointer.primary_down())
            && !self.is_closing
            && std::mem::replace(&mut self.recovered, state) != state
        {
            self.recovery.keep(Some(document));
        }
        let title = format!("{}{} - Gloaming", document.name(), if state.2 { " *" } else { "" });
        if std::mem::replace(&mut self.title, title.clone()) != title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Drops a selection, or a mode, that an edit has left nothing for.
    fn catch_up(&mut self) {
        let Work { document, selection, preview, .. } = &mut self.work;
        let subject = selection.first().map(|it| it.top());
        selection.retain(|it| document.markup().get(it).exists());
        if selection.is_empty() && self.mode != Mode::Scene && !document.is_building() {
            selection.extend(subject.filter(|it| document.markup().get(it).exists()));
        }
        preview.refresh(document, self.mode.map().is_none());
        if !self.allows(self.mode) {
            self.mode = if self.allows(Mode::Scene) { Mode::Scene } else { Mode::Building };
        }
        self.layout.enter(self.mode == Mode::Building || self.work.document.is_building());
        self.is_playing &= self.mode != Mode::Windows;
    }

    fn panels(&mut self, ui: &mut Ui) {
        Panel::top("top").frame(theme::panel()).show(ui, |ui| self.top_bar(ui));
        self.catch_up();
        let sheet = self.mode.map().and_then(|kind| Sheet::of(&self.work, kind));
        Panel::bottom("status").frame(theme::panel()).show(ui, |ui| self.status_bar(ui));
        Panel::left("tools")
            .frame(theme::panel())
            .default_size(216.0)
            .size_range(216.0..=400.0)
            .show(ui, |ui| match self.mode {
                Mode::Normals => self.normals.toolbox(ui),
                Mode::Windows => self.windows.toolbox(ui),
                _ => self.layout_tools(ui),
            });
        Panel::right("keys")
            .frame(theme::panel())
            .default_size(320.0)
            .size_range(300.0..=560.0)
            .show(ui, |ui| match &sheet {
                Some(sheet) => self.map_panel(ui, sheet),
                None => self.inspector.show(ui, &mut self.work, self.layout.middle()),
            });
        Panel::top("view")
            .frame(theme::panel())
            .show(ui, |ui| ui.horizontal(|ui| self.view_bar(ui)));
        if self.mode != Mode::Windows {
            Panel::bottom("time")
                .frame(theme::panel())
                .exact_size(52.0)
                .show(ui, |ui| ui.horizontal_centered(|ui| self.time_bar(ui)));
        }
        CentralPanel::no_frame().frame(Frame::new().fill(theme::BACKDROP)).show(ui, |ui| {
            let (work, screen, rect) = (&mut self.work, &mut self.screen, ui.max_rect());
            match &sheet {
                Some(sheet) if sheet.kind == MapKind::Normals => {
                    self.normals.picture(ui, work, screen, sheet)
                }
                Some(sheet) => self.windows.picture(ui, work, screen, sheet),
                None => self.layout.picture(ui, work, screen),
            }
            self.problems(ui, rect);
        });
    }

    fn layout_tools(&mut self, ui: &mut Ui) {
        self.layout.toolbox(ui, &mut self.work);
        theme::section(ui, "Try it with");
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            self.layout.props(ui);
            if self.work.document.is_building() {
                let help = "A lawn and the hour's light. They are not saved.";
                theme::toggle(ui, &mut self.layout.rehearsal.is_outdoors, icons::SUN, "Day")
                    .on_hover_text(help);
            }
        });
        theme::section(ui, "Contents");
        outline::show(ui, &mut self.work, &self.layout);
    }

    fn map_panel(&mut self, ui: &mut Ui, sheet: &Sheet) {
        ui.heading(theme::titled(sheet.kind.key()));
        ui.weak(
            self.work
                .markup()
                .get(&sheet.table)
                .text(sheet.kind.key())
                .unwrap_or("It is made once you paint."),
        );
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let prefix = match sheet.kind {
                MapKind::Normals => {
                    self.normals.generator.panel(ui, &mut self.work, sheet);
                    "normal_"
                }
                MapKind::Windows => {
                    ui.label("Fill or paint each pane. They light up from dusk, and shine on the ground outside.");
                    "window_"
                }
            };
            theme::section(ui, "In the scene");
            self.inspector.some_keys(ui, &mut self.work, &sheet.table, prefix);
        });
    }
}

/// Whether a drag or some typing is under way.
fn is_busy(ui: &Ui) -> bool {
    ui.input(|input| input.pointer.primary_down()) || ui.ctx().text_edit_focused()
}
