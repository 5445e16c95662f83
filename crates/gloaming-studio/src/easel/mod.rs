//! Painting a normal map or a window map, on the art laid flat under a lamp.

mod generator;
mod paint;
mod sheet;
mod stand;
mod tools;
mod trackball;

use eframe::egui::{self, Color32, CursorIcon, Key, Pos2, Slider, Ui, pos2};
use glam::{Vec2, Vec3};

pub use self::sheet::{MapKind, Sheet};
use self::{
    generator::Generator,
    paint::{Brush, Flood, Ink, Stroke},
    stand::Stand,
    tools::{Kind, TOOLS},
};
use crate::{
    layout::{Emphasis, Overlay, REACH},
    lens::{Lens, Touch, Viewpoint, Zoom, is_panning, touches},
    screen::{Screen, Showing},
    theme::{self, icons},
    work::Work,
};

enum Gesture {
    Paint(Stroke),
    Fill(Flood),
    Carry,
    Pick,
    /// A press that has done all that it will.
    Spent,
}

pub struct Easel {
    pub viewpoint: Viewpoint,
    pub showing: Showing,
    pub generator: Generator,
    /// As the picture was last shown.
    pub lens: Option<Lens>,
    /// Where the lamp is, in halves of the art's size from its middle.
    pub lamp: Vec2,
    kind: MapKind,
    tool: Kind,
    brush: Brush,
    direction: Vec3,
    tolerance: u8,
    gesture: Option<Gesture>,
    corners: Vec<Pos2>,
    stand: Stand,
}

impl Easel {
    pub fn new(kind: MapKind) -> Self {
        let paints_normals = kind == MapKind::Normals;
        Self {
            viewpoint: Viewpoint::default(),
            showing: Showing::Lit,
            generator: Generator::default(),
            lens: None,
            lamp: Vec2::new(-0.9, 0.8),
            kind,
            tool: if paints_normals { Kind::Brush } else { Kind::Fill },
            brush: Brush {
                size: if paints_normals { 10.0 } else { 3.0 },
                hardness: if paints_normals { 0.7 } else { 1.0 },
                opacity: 1.0,
            },
            direction: Vec3::new(-0.5, 0.5, 0.5_f32.sqrt()),
            tolerance: 32,
            gesture: None,
            corners: Vec::new(),
            stand: Stand::default(),
        }
    }

    pub fn hint(&self) -> &'static str {
        TOOLS[self.tool as usize].hint
    }

    pub fn toolbox(&mut self, ui: &mut Ui) {
        let tools = &TOOLS[..if self.kind == MapKind::Normals { 6 } else { 4 }];
        if theme::toolbox(ui, tools, &mut self.tool) {
            self.corners.clear();
        }
        if self.kind == MapKind::Normals {
            theme::section(ui, "Direction");
            ui.vertical_centered(|ui| trackball::trackball(ui, &mut self.direction));
        }
        let mut slider = |name: &str, slider: Slider| {
            theme::section(ui, name);
            ui.spacing_mut().slider_width = ui.available_width() - 56.0;
            theme::slider(ui, name, slider);
        };
        match self.tool {
            Kind::Fill => slider("Tolerance", Slider::new(&mut self.tolerance, 0..=128)),
            Kind::Polygon | Kind::Pick => {}
            _ => {
                slider(
                    "Size",
                    Slider::new(&mut self.brush.size, 1.0..=400.0).logarithmic(true).integer(),
                );
                slider(
                    "Hardness",
                    Slider::new(&mut self.brush.hardness, 0.0..=1.0).fixed_decimals(2),
                );
                slider(
                    "Opacity",
                    Slider::new(&mut self.brush.opacity, 0.05..=1.0).fixed_decimals(2),
                );
            }
        }
    }

    pub fn picture(&mut self, ui: &mut Ui, work: &mut Work, screen: &mut Screen, sheet: &Sheet) {
        if self.stand.takes(&sheet.art) {
            self.viewpoint.wanted = Some(Zoom::Fit);
        }
        let (lens, response) = self.viewpoint.steer(ui, &Stand::camera(sheet), 0.86);
        self.lens = Some(lens);
        let half = sheet.art.size().as_vec2() / 2.0;
        let lamp =
            (self.kind == MapKind::Normals).then(|| lens.show((self.lamp * half).extend(0.0)));
        self.follow_keys(ui, work, sheet);
        self.follow_pointer(ui, work, sheet, &lens, lamp);

        let map = sheet.map(work);
        let versions =
            (sheet.art.version(), map.as_ref().map(|map| map.version()), sheet.is_green_down);
        if screen.is_behind((versions, lens.camera, self.showing, self.lamp)) {
            self.stand.lit(sheet, map, self.lamp * half, |scene| {
                screen.draw(scene, &lens.camera, self.showing)
            });
        }
        let painter = ui.painter_at(lens.rect);
        screen.paint(&painter, &lens);
        let overlay = Overlay { painter: &painter, lens: &lens };
        overlay.frame(&Stand::camera(sheet));
        lamp.into_iter().for_each(|at| {
            overlay.marker(at, icons::LAMP_PENDANT, theme::ACCENT, Emphasis::Hovered)
        });
        let pointer = response.hover_pos();
        if !self.corners.is_empty() {
            let shown = |at: &Pos2| lens.show(Vec3::new(at.x - half.x, half.y - at.y, 0.0));
            overlay.unfinished(self.corners.iter().map(shown).collect(), pointer);
        }
        let Some(at) = pointer.filter(|_| !is_panning(ui)) else { return };
        if lamp.is_some_and(|lamp| lamp.distance(at) <= REACH) {
            return ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        if matches!(self.tool, Kind::Brush | Kind::Eraser | Kind::Smooth) {
            let radius = self.brush.size / 2.0 * lens.unit();
            painter.circle_stroke(
                at,
                radius,
                egui::Stroke::new(3.0, Color32::from_black_alpha(110)),
            );
            painter.circle_stroke(at, radius, egui::Stroke::new(1.0, Color32::WHITE));
        }
    }

    fn follow_keys(&mut self, ui: &Ui, work: &mut Work, sheet: &Sheet) {
        let is_pressed = |key| theme::takes_keys(ui) && ui.input(|input| input.key_pressed(key));
        let size = &mut self.brush.size;
        if is_pressed(Key::OpenBracket) {
            *size = (*size / 1.2).floor().max(1.0);
        } else if is_pressed(Key::CloseBracket) {
            *size = (*size * 1.2).ceil().min(400.0);
        } else if is_pressed(Key::Enter) {
            self.close_polygon(work, sheet);
        } else if is_pressed(Key::Escape) {
            self.corners.clear();
            if let Some(gesture) = &mut self.gesture {
                *gesture = Gesture::Spent;
                work.document.cancel();
            }
        }
    }

    fn color(&self, sheet: &Sheet) -> [u8; 4] {
        match self.kind {
            _ if self.tool == Kind::Eraser => self.kind.blank(),
            MapKind::Normals => sheet.encode(self.direction),
            MapKind::Windows => [255; 4],
        }
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        work: &mut Work,
        sheet: &Sheet,
        lens: &Lens,
        lamp: Option<Pos2>,
    ) {
        let half = sheet.art.size().as_vec2() / 2.0;
        let on_art =
            |at: Pos2| pos2(lens.under(at, 0.0).x + half.x, half.y - lens.under(at, 0.0).y);
        for touch in touches(ui, lens) {
            let at = match touch {
                Touch::Move(at) => at,
                Touch::Up(..) => {
                    self.gesture = None;
                    continue;
                }
                Touch::Down(at, modifiers) => {
                    self.gesture = Some(match lamp {
                        Some(lamp) if lamp.distance(at) <= REACH => Gesture::Carry,
                        Some(_) if modifiers.alt => Gesture::Pick,
                        _ => self.press(
                            work,
                            sheet,
                            on_art(at),
                            modifiers.shift,
                            REACH / lens.unit(),
                        ),
                    });
                    at
                }
            };
            let color = self.color(sheet);
            let ink = if self.tool == Kind::Smooth { Ink::Smooth } else { Ink::Color(color) };
            match &mut self.gesture {
                Some(Gesture::Paint(stroke)) => {
                    stroke.go_to(on_art(at), sheet.paint(work), sheet, self.brush, ink)
                }
                Some(Gesture::Fill(flood)) => {
                    flood.go_to(on_art(at), sheet.paint(work), sheet, color)
                }
                Some(Gesture::Carry) => self.lamp = lens.under(at, 0.0).truncate() / half,
                Some(Gesture::Pick) => {
                    self.direction = sheet.map(work).map_or(Vec3::Z, |map| {
                        let at = paint::pixel_at(on_art(at), sheet, map.size());
                        sheet.decode(map.pixel(at.x, at.y))
                    });
                    ui.ctx().request_repaint();
                }
                _ => {}
            }
        }
    }

    fn press(
        &mut self,
        work: &mut Work,
        sheet: &Sheet,
        at: Pos2,
        shift: bool,
        reach: f32,
    ) -> Gesture {
        let size = sheet.art.size().as_vec2();
        let art = egui::Rect::from_min_max(Pos2::ZERO, pos2(size.x, size.y));
        match self.tool {
            Kind::Brush | Kind::Eraser | Kind::Smooth => {
                return Gesture::Paint(Stroke::new(sheet.paint(work), at));
            }
            Kind::Pick => return Gesture::Pick,
            Kind::Fill if !art.contains(at) => {}
            Kind::Fill => {
                let flood = Flood::new(sheet, at, self.tolerance);
                if !shift {
                    return Gesture::Fill(flood);
                }
                flood.everywhere(sheet.paint(work), sheet, self.color(sheet));
            }
            Kind::Polygon => match [self.corners.first(), self.corners.last()]
                .iter()
                .flatten()
                .any(|it| it.distance(at) < reach)
            {
                true => self.close_polygon(work, sheet),
                false => self.corners.push(at.round()),
            },
        }
        Gesture::Spent
    }

    fn close_polygon(&mut self, work: &mut Work, sheet: &Sheet) {
        if self.corners.len() >= 3 {
            let corners = std::mem::take(&mut self.corners);
            paint::fill_polygon(sheet.paint(work), sheet, &corners, self.color(sheet));
        }
    }
}
