//! The editor's own camera, and how its picture lies in the window.

use eframe::egui::{
    self, Event, Key, Modifiers, PointerButton, Pos2, Rect, Response, Sense, emath::GuiRounding,
};
use glam::{Quat, UVec2, Vec2, Vec3, vec2};
use gloaming_scene::{Camera, Projection};

/// No device's textures are promised to be larger than this.
const MOST_PIXELS: f32 = 8192.0;

#[derive(Clone, Copy)]
pub struct Lens {
    pub camera: Camera,
    pub rect: Rect,
    pixels_per_point: f32,
}

impl Lens {
    /// Where a point of the world is in the window.
    pub fn show(&self, point: Vec3) -> Pos2 {
        let pixel = self.camera.screen_from_world(point) / self.pixels_per_point;
        self.rect.min + egui::vec2(pixel.x, pixel.y)
    }

    /// The point at height `z` under a place in the window.
    pub fn under(&self, at: Pos2, z: f32) -> Vec3 {
        let pixel = (at - self.rect.min) * self.pixels_per_point;
        self.camera.world_from_screen(vec2(pixel.x, pixel.y), z)
    }

    /// How long a unit is in the window, near the view's centre.
    pub fn unit(&self) -> f32 {
        let middle = self.under(self.rect.center(), 0.0);
        self.show(middle).distance(self.show(middle + Vec3::X))
    }

    pub fn shows_height(&self) -> bool {
        self.camera.projection.shows_height()
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Zoom {
    /// All of the subject, at a whole zoom where there is room.
    #[default]
    Fit,
    /// As the file's camera has it.
    Actual,
    By(f32),
}

/// Where the user is looking.
#[derive(Default)]
pub struct Viewpoint {
    own: Option<Camera>,
    pub wanted: Option<Zoom>,
}

impl Viewpoint {
    pub fn zoom(&self) -> f32 {
        self.own.map_or(1.0, |own| own.zoom)
    }

    /// Takes the rest of a `Ui` for a view of what a camera shows, and pans and zooms it. `room`
    /// is the share of the view that a fit fills.
    pub fn steer(&mut self, ui: &mut egui::Ui, subject: &Camera, room: f32) -> (Lens, Response) {
        let pixels_per_point = ui.pixels_per_point();
        let rect = ui.available_rect_before_wrap().round_to_pixels(pixels_per_point);
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Picture"));
        let size = (vec2(rect.width(), rect.height()) * pixels_per_point).round();
        let size = size.clamp(Vec2::ONE, Vec2::splat(MOST_PIXELS)).as_uvec2();

        self.own.take_if(|own| own.projection != subject.projection);
        let camera = match (self.own, self.wanted) {
            (_, Some(Zoom::Actual)) => framed(subject, size, 1.0),
            (None, _) | (_, Some(Zoom::Fit)) => {
                let most = (size.as_vec2() * room / subject.size.as_vec2()).min_element();
                framed(subject, size, if most >= 0.9 { most.floor().max(1.0) } else { most })
            }
            (Some(Camera { center, zoom, eye, target, .. }), _) => {
                Camera { size, center, zoom, eye, target, ..*subject }
            }
        };
        let mut lens = Lens { camera, rect, pixels_per_point };
        if let Some(Zoom::By(factor)) = self.wanted.take() {
            zoom_about(&mut lens, rect.center(), factor);
        }
        if let Some(at) = response.hover_pos() {
            let factor = ui
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 260.0).exp());
            (factor != 1.0).then(|| zoom_about(&mut lens, at, factor));
        }
        let step = response.drag_delta();
        if response.dragged_by(PointerButton::Secondary)
            && camera.projection == Projection::Perspective
        {
            let turn = Quat::from_rotation_z(-step.x / 200.0);
            lens.camera.eye = camera.target + turn * (camera.eye - camera.target);
        } else if response.dragged()
            && (is_panning(ui) || !response.dragged_by(PointerButton::Primary))
        {
            let shift = lens.under(rect.center() - step, 0.0) - lens.under(rect.center(), 0.0);
            slide(&mut lens.camera, shift);
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        self.own = Some(lens.camera);
        (lens, response)
    }
}

/// What the main button and the pointer have done in the picture.
#[derive(Clone, Copy)]
pub enum Touch {
    Down(Pos2, Modifiers),
    Move(Pos2),
    Up(Pos2, Modifiers),
}

/// All of this frame's, so that a quick drag or a curve is whole however slow a frame is.
pub fn touches(ui: &egui::Ui, lens: &Lens) -> Vec<Touch> {
    let is_free = !is_panning(ui)
        && !ui.ctx().any_popup_open()
        && ui.memory(|it| it.top_modal_layer().is_none());
    // The panels are resized by their edges.
    let room = lens.rect.shrink(ui.style().interaction.resize_grab_radius_side);
    let touch = |event| match event {
        Event::PointerMoved(at) => Some(Touch::Move(at)),
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } => {
            match pressed {
                true if is_free && room.contains(pos) => {
                    ui.memory_mut(|memory| memory.stop_text_input());
                    Some(Touch::Down(pos, modifiers))
                }
                true => None,
                false => Some(Touch::Up(pos, modifiers)),
            }
        }
        _ => None,
    };
    ui.input(|input| input.events.clone()).into_iter().filter_map(touch).collect()
}

/// Whether the main button moves the view, and not what is in it.
pub fn is_panning(ui: &egui::Ui) -> bool {
    ui.input(|input| input.key_down(Key::Space))
}

/// The subject's picture in the middle of a view, with its pixels on the view's.
fn framed(subject: &Camera, size: UVec2, scale: f32) -> Camera {
    if subject.projection == Projection::Perspective {
        return Camera { size, ..*subject };
    }
    let camera = Camera { size, zoom: (subject.zoom * scale).clamp(1e-3, 256.0), ..*subject };
    let margin = (size.as_vec2() - subject.size.as_vec2() * scale) / 2.0;
    let center = camera.world_from_screen(size.as_vec2() / 2.0 + margin - margin.floor(), 0.0);
    Camera { center: center.truncate(), ..camera }
}

fn zoom_about(lens: &mut Lens, at: Pos2, factor: f32) {
    let before = lens.under(at, 0.0);
    lens.camera.zoom = (lens.camera.zoom * factor).clamp(0.02, 256.0);
    let shift = before - lens.under(at, 0.0);
    slide(&mut lens.camera, shift);
}

fn slide(camera: &mut Camera, shift: Vec3) {
    if shift.is_finite() {
        camera.center += shift.truncate();
        (camera.eye, camera.target) = (camera.eye + shift, camera.target + shift);
    }
}
