//! A ball to pick a direction on.

use std::f32::consts::{FRAC_PI_4, TAU};

use eframe::egui::{self, Color32, Mesh, Sense, Stroke, Ui, vec2};
use glam::{Vec2, Vec3};
use gloaming_bake::encode_normal;

use crate::theme;

const RADIUS: f32 = 62.0;
const RINGS: u32 = 10;
const SPOKES: u32 = 48;

fn on_ball(tilt: Vec2) -> Vec3 {
    tilt.extend((1.0 - tilt.length_squared()).max(0.0).sqrt())
}

fn color_of(normal: Vec3) -> Color32 {
    let [r, g, b, _] = encode_normal(normal);
    Color32::from_rgb(r, g, b)
}

pub fn trackball(ui: &mut Ui, normal: &mut Vec3) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(2.0, 2.0) * (RADIUS + 4.0), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Direction"));
    if let Some(at) = response.interact_pointer_pos() {
        let from_middle = (at - rect.center()) / RADIUS;
        let mut tilt = Vec2::new(from_middle.x, -from_middle.y).clamp_length_max(0.995);
        if ui.input(|input| input.modifiers.shift) {
            let nearest = |angle: f32, step: f32| (angle / step).round() * step;
            tilt = Vec2::from_angle(nearest(tilt.to_angle(), FRAC_PI_4))
                * nearest(tilt.length().asin(), FRAC_PI_4 / 2.0).sin();
        }
        *normal = on_ball(tilt);
    }
    response.on_hover_text("Pick the way that the surface faces. Shift snaps it.");

    let shown = |tilt: Vec2| rect.center() + vec2(tilt.x, -tilt.y) * RADIUS;
    let mut mesh = Mesh::default();
    for (ring, spoke) in (0..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let tilt = Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32)
            * (TAU / 4.0 * ring as f32 / RINGS as f32).sin();
        mesh.colored_vertex(shown(tilt), color_of(on_ball(tilt)));
        let (here, next) = (ring * SPOKES + spoke, ring * SPOKES + (spoke + 1) % SPOKES);
        if ring < RINGS {
            mesh.indices.extend([here, next, next + SPOKES, here, next + SPOKES, here + SPOKES]);
        }
    }
    let painter = ui.painter();
    painter.add(mesh);
    painter.circle_stroke(rect.center(), RADIUS - 0.5, Stroke::new(2.0, theme::PANEL));
    painter.circle_filled(rect.center(), 1.5, Color32::from_black_alpha(90));
    painter.circle_stroke(shown(normal.truncate()), 6.0, Stroke::new(4.0, theme::BACKDROP));
    painter.circle(
        shown(normal.truncate()),
        6.0,
        color_of(*normal),
        Stroke::new(2.0, Color32::WHITE),
    );
}
