//! The hour, on a strip of the day's colours, and the day's key frames.

use eframe::egui::{
    self, Align2, Color32, FontId, Mesh, Rect, Sense, Shape, Stroke, Ui, pos2, vec2,
};
use gloaming_formats::format_hour;
use gloaming_scene::{Color, Day, Grade, KeyFrame};

use crate::{
    document::{
        Address,
        values::{self, Changes, measure},
    },
    layout::Layout,
    theme::{self, icons},
    work::Work,
};

/// The hour moves in steps of this many minutes.
const STEP: f32 = 5.0;

pub fn show(ui: &mut Ui, work: &mut Work, layout: &mut Layout) {
    let is_trial = work.document.is_building();
    let sky = Address::ROOT.table("sky");
    let hour = match is_trial {
        true => layout.rehearsal.is_outdoors.then_some(layout.rehearsal.hour),
        false => work.preview.scene.sky.hour,
    };
    let time = hour.map_or("No hour".into(), format_hour);
    ui.add_sized(
        [54.0, 22.0],
        egui::Label::new(egui::RichText::new(time).color(if hour.is_some() {
            theme::TEXT
        } else {
            theme::FAINT
        })),
    );
    let width = ui.available_width() - if is_trial { 4.0 } else { 72.0 };
    let (whole, _) = ui.allocate_exact_size(vec2(width.max(48.0), 38.0), Sense::hover());
    let strip = Rect::from_min_max(whole.min + vec2(6.0, 13.0), whole.max - vec2(6.0, 12.0));
    let x_of = |hour: f32| strip.left() + strip.width() * hour / 24.0;
    // It stops short of midnight, which is at the strip's other end.
    let hour_at = |x: f32| {
        let minutes = (x - strip.left()) / strip.width() * 1440.0;
        ((minutes / STEP).round() * STEP).clamp(0.0, 1440.0 - STEP) / 60.0
    };
    paint_day(ui, strip, &work.preview.scene.day);

    let slider = ui.interact(
        whole.with_min_y(strip.top() - 1.0),
        ui.id().with("hour"),
        Sense::click_and_drag(),
    );
    slider.widget_info(|| egui::WidgetInfo::slider(true, hour.unwrap_or(0.0).into(), "Hour"));
    if let Some(picked) = slider.interact_pointer_pos().map(|at| hour_at(at.x)) {
        match is_trial {
            true => (layout.rehearsal.is_outdoors, layout.rehearsal.hour) = (true, picked),
            false => {
                work.document.edit(|markup| markup.set(&sky, "hour", format_hour(picked).into()))
            }
        }
    }
    if let Some(hour) = hour {
        let at =
            pos2(x_of(if hour == 24.0 { hour } else { hour.rem_euclid(24.0) }), strip.center().y);
        ui.painter().circle(at, 7.5, Color32::WHITE, Stroke::new(2.0, theme::PANEL));
    }
    if is_trial {
        return;
    }

    let own = work.markup().list(&Address::ROOT, "day");
    let hours: Vec<_> = work.preview.scene.day.frames.iter().map(|frame| frame.hour).collect();
    for (index, hour) in hours.into_iter().enumerate() {
        let (address, at) = (Address::ROOT.item("day", index), pos2(x_of(hour), whole.top() + 5.0));
        let handle = ui.interact(
            Rect::from_center_size(at, vec2(11.0, 13.0)),
            ui.id().with(index),
            Sense::click_and_drag(),
        );
        let color = match work.selection.contains(&address) {
            true => theme::ACCENT,
            false if handle.hovered() || !own.is_empty() => theme::TEXT,
            false => theme::HOVERED,
        };
        let corners = [vec2(0.0, -5.0), vec2(4.5, 0.0), vec2(0.0, 5.0), vec2(-4.5, 0.0)]
            .map(|corner| at + corner);
        ui.painter().add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
        let name = format!("Key frame at {}", format_hour(hour));
        let handle = theme::named(handle, &name)
            .on_hover_text(format!("{name}. Click to edit it, or drag to move it."));
        if handle.clicked() || handle.dragged() {
            write_out_the_day(work);
            work.selection = vec![address.clone()];
        }
        if let Some(to) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            work.document.edit(|markup| markup.set(&address, "hour", measure(hour_at(to.x))));
        }
    }
    if theme::icon_button(ui, icons::DIAMOND, "Add a key frame at this hour").clicked()
        && let Some(frame) = work.preview.scene.day.at(hour.unwrap_or(12.0))
    {
        write_out_the_day(work);
        work.add(&Address::ROOT, "day", keys_of(&frame));
    }
    ui.add_enabled_ui(work.markup().get(&sky).has("hour"), |ui| {
        if theme::icon_button(ui, icons::X, "Have no hour").clicked() {
            work.document.edit(|markup| markup.unset(&sky, "hour"));
        }
    });
}

/// A file's key frames replace all of the built-in ones, so it starts from a copy of those.
fn write_out_the_day(work: &mut Work) {
    if work.markup().list(&Address::ROOT, "day").is_empty() {
        Day::default()
            .frames
            .iter()
            .for_each(|frame| drop(work.add(&Address::ROOT, "day", keys_of(frame))));
        work.notice = "The day's key frames are now in this file.".into();
    }
}

fn keys_of(frame: &KeyFrame) -> Changes {
    let grade = match frame.grade {
        Grade::Golden => "golden",
        Grade::Moonlit => "moonlit",
        _ => "neutral",
    };
    vec![
        ("hour", measure(frame.hour)),
        ("ambient", values::color(frame.ambient)),
        ("color", values::color(frame.color)),
        ("intensity", measure(frame.intensity)),
        ("azimuth", measure(frame.azimuth)),
        ("elevation", measure(frame.elevation)),
        ("windows", measure(frame.windows)),
        ("lamps", measure(frame.lamps)),
        ("grade", grade.into()),
    ]
}

fn paint_day(ui: &Ui, strip: Rect, day: &Day) {
    let mut mesh = Mesh::default();
    for step in 0..=96 {
        let frame = day.at(step as f32 / 4.0).unwrap_or_default();
        let light = frame.ambient.to_linear() * 0.6
            + frame.color.to_linear() * frame.intensity * frame.intensity * 1.5;
        let [r, g, b, _] = Color::from_linear(light.min(glam::Vec3::ONE)).to_bytes();
        for y in [strip.top(), strip.bottom()] {
            mesh.colored_vertex(
                pos2(strip.left() + strip.width() * step as f32 / 96.0, y),
                Color32::from_rgb(r, g, b),
            );
        }
        mesh.indices.extend(
            [0, 1, 2, 1, 2, 3].map(|corner| 2 * step + corner).into_iter().filter(|_| step < 96),
        );
    }
    ui.painter().add(mesh);
    for hour in (0..=24).step_by(3) {
        let at = strip.left_bottom() + vec2(strip.width() * hour as f32 / 24.0, 2.0);
        ui.painter().text(at, Align2::CENTER_TOP, hour, FontId::proportional(10.0), theme::FAINT);
    }
}
