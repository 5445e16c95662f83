//! The panel that generates a normal map, and sets its size.

use std::{ops::RangeInclusive, path::PathBuf};

use eframe::egui::{self, DragValue, Slider, Ui};
use glam::UVec2;
use gloaming_bake::{Frames, Normals, decode_normal, shrink_normals};
use gloaming_scene::Image;

use super::sheet::Sheet;
use crate::{
    theme::{self, icons},
    work::{Purpose, Request, Work},
};

#[derive(Default)]
pub struct Generator {
    settings: Normals,
    uses_volumes: bool,
    /// The size of a sheet's frames, in place of those that its sprite names.
    frame: Option<UVec2>,
    height_map: Option<PathBuf>,
    /// The version of the map that it last made. Until that is painted on, settings act at once.
    made: Option<u64>,
    is_stale: bool,
}

fn slider(ui: &mut Ui, name: &str, help: &str, value: &mut f32, range: RangeInclusive<f32>) {
    theme::row(ui, name.into(), help, |ui| {
        theme::slider(ui, name, Slider::new(value, range).max_decimals(2))
    });
}

/// A slider whose value is left to the generator until it is moved.
fn automatic(ui: &mut Ui, name: &str, help: &str, value: &mut Option<f32>, usual: f32, most: f32) {
    theme::row(ui, name.into(), help, |ui| {
        ui.spacing_mut().slider_width -= 32.0;
        let (mut number, is_set) = (value.unwrap_or(usual), value.is_some());
        let words =
            move |number: f64, _| if is_set { format!("{number:.1}") } else { "auto".into() };
        if theme::slider(ui, name, Slider::new(&mut number, 0.0..=most).custom_formatter(words))
            .changed()
        {
            *value = Some(number);
        }
        value.take_if(|_| {
            theme::icon_button(ui, icons::ARROW_COUNTER_CLOCKWISE, "Leave it to the generator")
                .clicked()
        });
    });
}

impl Generator {
    pub fn use_height_map(&mut self, file: PathBuf) {
        (self.height_map, self.is_stale) = (Some(file), true);
    }

    pub fn panel(&mut self, ui: &mut Ui, work: &mut Work, sheet: &Sheet) {
        theme::section(ui, "Generate");
        let before =
            (self.settings.clone(), self.uses_volumes, self.frame, self.height_map.clone());
        self.controls(ui, work, sheet);
        self.is_stale |= before
            != (self.settings.clone(), self.uses_volumes, self.frame, self.height_map.clone());

        let map = sheet.map(work);
        let (size, is_live) = (
            map.as_ref().map_or(sheet.art.size(), Image::size),
            map.as_ref().map(Image::version) == self.made,
        );
        ui.add_space(4.0);
        let help =
            "Replaces the normal map. Until you paint on it, it then follows these settings.";
        let is_asked =
            theme::wide_button(ui, icons::MAGIC_WAND, "Generate").on_hover_text(help).clicked();
        if std::mem::take(&mut self.is_stale) && is_live || is_asked {
            self.generate(work, sheet, size);
        }
        let help = "Makes them beside the art with these settings, and uses the specular map.";
        if theme::wide_button(ui, icons::STACK, "Height, specular and occlusion maps")
            .on_hover_text(help)
            .clicked()
        {
            self.other_maps(work, sheet);
        }

        theme::section(ui, "Saved size");
        ui.horizontal(|ui| {
            for (name, divisor) in [("Full", 1), ("Half", 2), ("Quarter", 4)] {
                let wanted = sheet.art.size().map(|side| side.div_ceil(divisor));
                if ui.selectable_label(size == wanted, name).clicked() && size != wanted {
                    match map.is_some() && is_live {
                        true => self.generate(work, sheet, wanted),
                        false => {
                            let map = sheet.paint(work);
                            *map = resized(map, wanted);
                        }
                    }
                }
            }
            ui.weak(format!("{} × {}", size.x, size.y));
        });
    }

    fn controls(&mut self, ui: &mut Ui, work: &mut Work, sheet: &Sheet) {
        let settings = &mut self.settings;
        slider(ui, "Strength", "How steep it all is.", &mut settings.strength, 0.0..=4.0);
        let widest = (sheet.art.size().min_element() as f32 / 2.0).clamp(4.0, 500.0);
        automatic(
            ui,
            "Bevel",
            "How far in from the outline the art is rounded.",
            &mut settings.bevel,
            widest / 4.0,
            widest,
        );
        match self.height_map {
            None => slider(
                ui,
                "Detail",
                "How far bright parts stand out. Below 0 they sink.",
                &mut settings.detail,
                -4.0..=4.0,
            ),
            Some(_) => slider(
                ui,
                "Depth",
                "How far white is above black.",
                &mut settings.depth,
                0.0..=128.0,
            ),
        }
        automatic(
            ui,
            "Smoothness",
            "Over how many pixels slopes are smoothed.",
            &mut settings.smoothness,
            2.0,
            16.0,
        );
        theme::row(ui, "Pixel art".into(), "Crisp keeps to a few directions.", |ui| {
            for (name, crisp) in [("Auto", None), ("Crisp", Some(true)), ("Soft", Some(false))] {
                ui.selectable_value(&mut settings.crisp, crisp, name);
            }
        });
        theme::row(
            ui,
            "Frames".into(),
            "The frames of a sheet are each worked out alone. An animation's are known.",
            |ui| {
                let mut is_grid = self.frame.is_some();
                ui.checkbox(&mut is_grid, "Grid");
                self.frame = is_grid.then(|| self.frame.unwrap_or(UVec2::splat(16)));
                for side in self.frame.iter_mut().flat_map(|frame| [&mut frame.x, &mut frame.y]) {
                    ui.add(DragValue::new(side).range(1..=4096));
                }
            },
        );
        theme::row(ui, "Tiles".into(), "Each frame's opposite sides meet.", |ui| {
            ui.checkbox(&mut settings.seamless, "Seamless")
        });
        theme::row(
            ui,
            "Height map".into(),
            "An image to take heights from, in place of the art's brightness.",
            |ui| {
                let name = self
                    .height_map
                    .as_ref()
                    .and_then(|file| file.file_name())
                    .map(|name| name.display().to_string());
                let button = egui::Button::new(name.unwrap_or("Choose…".into())).truncate();
                if ui.add_sized([ui.available_width() - 34.0, 22.0], button).clicked() {
                    work.request = Some(Request::Browse(Purpose::HeightMap));
                }
                self.height_map.take_if(|_| {
                    theme::icon_button(ui, icons::X, "Use the art's brightness").clicked()
                });
            },
        );
        if work.building().is_some() {
            let help =
                "For using the art as a plain sprite. A building is lit by its volumes already.";
            theme::row(ui, "Volumes".into(), help, |ui| {
                ui.checkbox(&mut self.uses_volumes, "Take their shape").on_hover_text(help)
            });
        }
    }

    fn recipe(&self, work: &Work, sheet: &Sheet) -> Normals {
        let animation = sheet.in_scene(work).and_then(|art| art.animation.as_ref());
        let frames = match (self.frame, animation) {
            (Some(size), _) => Frames::Grid { size, margin: 0, spacing: 0 },
            (None, Some(animation)) => {
                Frames::Regions(animation.frames.iter().map(|it| it.region).collect())
            }
            (None, None) => Frames::Whole,
        };
        let volumes = || {
            let blueprint = work.preview.sprite(&work.building()?)?.building.as_ref()?;
            let size = sheet.in_scene(work)?.first_frame(&work.preview.scene)?.1.size.as_vec2();
            Some(blueprint.relief(
                size,
                sheet.table.kind() == "interior",
                work.preview.camera.projection,
            ))
        };
        let heights = self.height_map.as_ref().and_then(|file| work.document.image(file));
        // Its volumes give a building its shape, so rounding its outline would only make it a pillow.
        let has_shape = work.building().is_some_and(|it| work.markup().get(&it).has("occluder"));
        Normals {
            bevel: self.settings.bevel.or(has_shape.then_some(0.0)),
            frames,
            heights: heights.as_ref().map(Into::into),
            volumes: self.uses_volumes.then(volumes).flatten(),
            ..self.settings.clone()
        }
    }

    fn generate(&mut self, work: &mut Work, sheet: &Sheet, size: UVec2) {
        let mut map = resized(&self.recipe(work, sheet).normal_map(&sheet.art), size);
        if sheet.is_green_down {
            map.pixels_mut()
                .iter_mut()
                .for_each(|pixel| *pixel = sheet.encode(decode_normal(*pixel)));
        }
        self.made = Some(map.version());
        *sheet.paint(work) = map;
    }

    fn other_maps(&self, work: &mut Work, sheet: &Sheet) {
        let (maps, mut names) = (self.recipe(work, sheet).maps(&sheet.art), Vec::new());
        for (ending, map) in
            [("_h.png", maps.height), ("_s.png", maps.specular), ("_o.png", maps.occlusion)]
        {
            let file = work.document.name_for(&sheet.art_file, ending, true);
            work.document.put_image(&file, map);
            names.push(file.file_name().unwrap_or_default().display().to_string());
            if ending == "_s.png" {
                let name = work.document.naming(&file);
                work.document.edit(|markup| markup.set(&sheet.table, "specular_map", name));
            }
        }
        work.notice = format!("Saving will write {}.", names.join(", "));
    }
}

fn resized(map: &Image, size: UVec2) -> Image {
    match map.size() {
        same if same == size => map.clone(),
        larger if larger.cmpge(size).all() => shrink_normals(map, size),
        smaller => Image::from_fn(size.x, size.y, |x, y| {
            map.pixel(x * smaller.x / size.x, y * smaller.y / size.y)
        }),
    }
}
