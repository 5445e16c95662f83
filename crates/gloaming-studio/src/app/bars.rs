//! The bars above and below the picture.

use eframe::egui::{self, Align, ComboBox, Layout, RichText, Ui};
use gloaming_scene::Projection;

use super::{Mode, Studio, commands::Command, files::Next};
use crate::{
    lens::Zoom,
    panels::clock,
    screen::Showing,
    theme::{self, icons},
    work::Request,
};

const VIEWS: [(Showing, &str, &str); 5] = [
    (Showing::Lit, "Lit", "The picture."),
    (Showing::Normals, "Normals", "The way that each pixel faces."),
    (Showing::Heights, "Heights", "How high each pixel is."),
    (Showing::Light, "Light", "The light alone, without the art."),
    (Showing::Volumes, "Volumes", "All that casts a shadow."),
];

const PROJECTIONS: [(Projection, &str); 4] = [
    (Projection::Oblique, "3/4 view"),
    (Projection::Isometric, "Isometric"),
    (Projection::TopDown, "Top-down"),
    (Projection::Side, "Side"),
];

impl Studio {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let whole = ui.max_rect();
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 5.0);
            self.menus(ui);
            if let Some(scene) = self.way_back.clone() {
                let name = format!("Back to {}", scene.file_name().unwrap_or_default().display());
                theme::button(ui, icons::ARROW_LEFT, &name)
                    .clicked()
                    .then(|| self.leave_for(Next::Open(scene)));
            }
            ui.add_space((whole.center().x - 200.0 - ui.cursor().left()).max(0.0));
            self.tabs(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let has_changes = self.work.document.has_changes();
                let (ink, fill) = if has_changes {
                    (theme::BACKDROP, theme::ACCENT)
                } else {
                    (theme::FAINT, theme::RAISED)
                };
                let save = ui.add(
                    egui::Button::new(
                        RichText::new(format!("{}  Save", icons::FLOPPY_DISK)).color(ink),
                    )
                    .fill(fill),
                );
                theme::named(save, "Save now").clicked().then(|| self.obey(Command::Save));
                for (icon, name, command) in [
                    (icons::ARROW_U_UP_RIGHT, "Redo a step", Command::Redo),
                    (icons::ARROW_U_UP_LEFT, "Undo a step", Command::Undo),
                ] {
                    if ui
                        .add_enabled_ui(self.can(command), |ui| {
                            theme::icon_button(ui, icon, name).clicked()
                        })
                        .inner
                    {
                        self.obey(command);
                    }
                }
            });
        });
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let tabs = [
            (Mode::Scene, icons::MAP_TRIFOLD, "Scene", ""),
            (Mode::Building, icons::HOUSE, "Mark up", "Select a building first."),
            (
                Mode::Normals,
                icons::SPHERE,
                "Normal map",
                "Select a sprite or a building that has an image first.",
            ),
            (Mode::Windows, icons::SQUARES_FOUR, "Windows", "Select a building first."),
        ];
        for (mode, icon, name, why_not) in
            tabs.into_iter().skip(self.work.document.is_building().into())
        {
            let file = self
                .work
                .building()
                .and_then(|it| self.work.document.file(&it, "file"))
                .filter(|_| mode != Mode::Scene);
            let tab = egui::Button::selectable(self.mode == mode, format!("{icon}  {name}"));
            let tab = ui
                .add_enabled(file.is_some() || self.allows(mode), tab)
                .on_disabled_hover_text(why_not);
            match (theme::named(tab, name).clicked(), file) {
                (true, Some(file)) => self.work.request = Some(Request::Visit(file)),
                (true, None) => self.mode = mode,
                _ => {}
            }
        }
    }

    pub(super) fn view_bar(&mut self, ui: &mut Ui) {
        let (showing, views) = match self.mode {
            Mode::Normals => (&mut self.normals.showing, &VIEWS[..2]),
            Mode::Windows => (&mut self.windows.showing, &VIEWS[..0]),
            _ => (&mut self.layout.showing, &VIEWS[..]),
        };
        for &(view, name, help) in views {
            theme::named(
                ui.selectable_value(showing, view, name),
                &format!("Show {}", name.to_lowercase()),
            )
            .on_hover_text(help);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let zoom = ui.add(
                egui::Button::new(format!("{:.0}%", self.viewpoint().zoom() * 100.0))
                    .frame_when_inactive(false),
            );
            zoom.on_hover_text("Fit the picture in the view")
                .clicked()
                .then(|| self.obey(Command::Zoom(Zoom::Fit)));
            if self.mode.map().is_some() {
                return;
            }
            let name = |grid: f32| {
                if grid == 0.0 { "No snapping".into() } else { format!("Snap to {grid}") }
            };
            ComboBox::from_id_salt("grid")
                .width(60.0)
                .selected_text(name(self.layout.grid))
                .show_ui(ui, |ui| {
                    for grid in [0.0, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0] {
                        ui.selectable_value(&mut self.layout.grid, grid, name(grid));
                    }
                });
            if self.work.document.is_building() {
                let now = PROJECTIONS
                    .iter()
                    .find(|it| it.0 == self.work.preview.camera.projection)
                    .map_or("", |it| it.1);
                ComboBox::from_id_salt("projection").width(60.0).selected_text(now).show_ui(
                    ui,
                    |ui| {
                        for (projection, name) in PROJECTIONS {
                            ui.selectable_value(
                                &mut self.work.preview.projection,
                                Some(projection),
                                name,
                            );
                        }
                    },
                );
            }
        });
    }

    pub(super) fn time_bar(&mut self, ui: &mut Ui) {
        let what = if self.mode == Mode::Normals { "Circle the lamp" } else { "Play" };
        let (icon, name) =
            if self.is_playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, what) };
        match self.mode {
            Mode::Windows => {}
            Mode::Normals => self.is_playing ^= theme::button(ui, icon, name).clicked(),
            _ => {
                self.is_playing ^= theme::icon_button(ui, icon, name).clicked();
                if !self.is_playing
                    && self.layout.time != 0.0
                    && theme::icon_button(ui, icons::SKIP_BACK, "Back to the start").clicked()
                {
                    self.layout.time = 0.0;
                }
                clock::show(ui, &mut self.work, &mut self.layout);
            }
        }
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        let hint = match self.mode {
            Mode::Normals => self.normals.hint(),
            Mode::Windows => self.windows.hint(),
            _ if self.work.document.text().is_empty() => {
                "Drop a map, an image or a scene on the window, or open one from the File menu."
            }
            _ => self.layout.hint(&self.work),
        };
        let text = match self.work.notice.as_str() {
            "" => RichText::new(hint).color(theme::FAINT),
            notice => RichText::new(notice).color(theme::ACCENT),
        };
        ui.add(egui::Label::new(text).truncate());
    }

    /// What is wrong with the file, over the last picture that was sound.
    pub(super) fn problems(&self, ui: &Ui, over: egui::Rect) {
        let drawing = self.screen.error.as_ref().map(ToString::to_string);
        let all: Vec<_> = self.work.preview.problems.iter().chain(&drawing).collect();
        if all.is_empty() {
            return;
        }
        let area =
            egui::Area::new("problems".into()).interactable(false).pivot(egui::Align2::LEFT_BOTTOM);
        area.fixed_pos(over.left_bottom() + egui::vec2(10.0, -10.0)).show(ui.ctx(), |ui| {
            theme::panel().corner_radius(6.0).show(ui, |ui| {
                ui.set_width((over.width() - 40.0).max(100.0));
                all.iter().take(4).for_each(|it| {
                    drop(ui.colored_label(theme::WARNING, format!("{}  {it}", icons::WARNING)))
                });
                (all.len() > 4).then(|| ui.weak(format!("and {} more", all.len() - 4)));
            });
        });
    }
}
