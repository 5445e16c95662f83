//! What is drawn over the picture: outlines, markers and handles.

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2,
};
use glam::{Vec2, Vec3};
use gloaming_scene::{Bounds, Camera, Projection, Scene, turn};

use super::{
    grips::Grip,
    thing::{Body, Thing, circle},
};
use crate::{
    lens::Lens,
    theme::{self, icons},
};

/// How near the pointer must be to a marker or a handle.
pub const REACH: f32 = 10.0;
const SHADE: Color32 = Color32::from_black_alpha(150);

#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    Plain,
    Hovered,
    Selected,
}

pub struct Overlay<'a> {
    pub painter: &'a Painter,
    pub lens: &'a Lens,
}

impl Overlay<'_> {
    /// A line with a dark edge, which shows on any art.
    pub fn line(&self, points: Vec<Pos2>, is_closed: bool, stroke: Stroke) {
        let shape = if is_closed { Shape::closed_line } else { Shape::line };
        let edge = Stroke::new(stroke.width + 1.5, Color32::from_black_alpha(stroke.color.a() / 3));
        self.painter.extend([shape(points.clone(), edge), shape(points, stroke)]);
    }

    fn shown(&self, points: impl IntoIterator<Item = Vec3>) -> Vec<Pos2> {
        points.into_iter().map(|point| self.lens.show(point)).collect()
    }

    pub fn marker(&self, at: Pos2, icon: &str, color: Color32, emphasis: Emphasis) {
        let (fill, ink) =
            if emphasis == Emphasis::Selected { (color, theme::BACKDROP) } else { (SHADE, color) };
        let rim = Stroke::new(
            1.0,
            if emphasis == Emphasis::Plain { Color32::TRANSPARENT } else { color },
        );
        self.painter.circle(at, REACH, fill, rim);
        self.painter.text(at, Align2::CENTER_CENTER, icon, FontId::proportional(13.0), ink);
    }

    pub fn thing(&self, thing: &Thing, icon: &str, color: Color32, emphasis: Emphasis) {
        let stroke = match emphasis {
            Emphasis::Plain => Stroke::new(1.0, color),
            _ => Stroke::new(2.0, color),
        };
        let [low, high] = thing.rings().map(|ring| self.shown(ring));
        let is_picture = matches!(thing.body, Body::Picture { .. });
        if low.is_empty() {
            let (anchor, at) = (thing.anchor(), self.lens.show(thing.anchor()));
            if emphasis != Emphasis::Plain {
                self.reach(thing, Stroke::new(1.0, color.gamma_multiply(0.7)));
                self.stalk(anchor, color);
            }
            self.lens
                .rect
                .expand(REACH)
                .contains(at)
                .then(|| self.marker(at, icon, color, emphasis));
        } else if !(is_picture && emphasis == Emphasis::Plain) && self.is_in_view(&low, &high) {
            self.solid(thing, [low, high], stroke);
        }
    }

    /// Edges that are turned away are faint.
    fn solid(&self, thing: &Thing, [low, high]: [Vec<Pos2>; 2], stroke: Stroke) {
        if high.is_empty() || !thing.is_closed() {
            low.iter()
                .zip(&high)
                .for_each(|(low, high)| self.line(vec![*low, *high], false, stroke));
            return [low, high].into_iter().for_each(|it| self.line(it, thing.is_closed(), stroke));
        }
        let winding = |ring: &[Pos2]| {
            let sides = ring.iter().zip(ring.iter().cycle().skip(1));
            sides.map(|(a, b)| (b.x - a.x) * (a.y + b.y - 2.0 * ring[0].y)).sum::<f32>()
        };
        let (count, upwards) = (low.len(), winding(&low).signum());
        let side =
            |one: usize| [low[one], low[(one + 1) % count], high[(one + 1) % count], high[one]];
        let shows: Vec<_> = (0..count).map(|one| winding(&side(one)) * upwards > 1.0).collect();
        let faint = Stroke::new(1.0, stroke.color.gamma_multiply(0.3));
        for one in 0..count {
            let ([start, end, _, top], before) = (side(one), shows[(one + count - 1) % count]);
            self.line(vec![start, end], false, if shows[one] { stroke } else { faint });
            if !matches!(thing.body, Body::Disc { .. }) || before != shows[one] {
                self.line(
                    vec![start, top],
                    false,
                    if shows[one] || before { stroke } else { faint },
                );
            }
        }
        self.line(high, true, stroke);
    }

    /// A line down to the ground, which shows how high a point is.
    pub fn stalk(&self, point: Vec3, color: Color32) {
        let ends = [point, point.with_z(0.0)].map(|it| self.lens.show(it));
        // Under the perspective camera a line can be all but endless.
        if self.is_in_view(&ends, &ends) && ends[0].distance(ends[1]) < 1e5 {
            self.painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, color), 3.0, 3.0));
            self.painter.circle_filled(ends[1], 2.0, color);
        }
    }

    fn is_in_view(&self, low: &[Pos2], high: &[Pos2]) -> bool {
        Rect::from_points(low).union(Rect::from_points(high)).intersects(self.lens.rect)
    }

    /// How far a lamp shines.
    fn reach(&self, thing: &Thing, stroke: Stroke) {
        let Body::Lamp { range, direction, angle } = thing.body else { return };
        let square =
            Bounds::around(Vec2::ZERO, range).corners().map(|it| self.lens.show(thing.at(it, 0.0)));
        if !self.is_in_view(&square, &square) {
            return;
        }
        let outline = angle.map_or(circle(range), |angle| {
            let along =
                |step: u8| turn(direction.unwrap_or(0.0) + angle * (f32::from(step) / 24.0 - 0.5));
            (0..=24).map(|step| along(step) * range).chain([Vec2::ZERO]).collect()
        });
        self.line(self.shown(outline.into_iter().map(|point| thing.at(point, 0.0))), true, stroke);
    }

    pub fn grip(&self, grip: Grip, at: Pos2, is_hovered: bool) {
        let fill = if is_hovered { theme::ACCENT } else { Color32::WHITE };
        let rim = Stroke::new(1.0, theme::BACKDROP);
        let disc = |radius, fill| self.painter.circle(at, radius, fill, rim);
        let badge = |icon| {
            disc(8.0, fill);
            let font = FontId::proportional(11.0);
            self.painter.text(at, Align2::CENTER_CENTER, icon, font, theme::BACKDROP);
        };
        match grip {
            Grip::Height => badge(icons::ARROWS_VERTICAL),
            Grip::Lift => badge(icons::ARROW_LINE_UP),
            Grip::Turn => badge(icons::ARROW_CLOCKWISE),
            Grip::Side(_) => _ = disc(3.0, fill.gamma_multiply(0.7)),
            Grip::Radius | Grip::Spread => _ = disc(5.0, fill),
            Grip::Corner(_) | Grip::Point(_) => {
                let square = Rect::from_center_size(at, vec2(8.0, 8.0));
                self.painter.rect(square, 1.5, fill, rim, StrokeKind::Outside);
            }
        }
    }

    /// An outline that goes on to the pointer.
    pub fn unfinished(&self, points: Vec<Pos2>, pointer: Option<Pos2>) {
        self.line(
            points.iter().copied().chain(pointer).collect(),
            false,
            Stroke::new(1.5, theme::ACCENT),
        );
        points.into_iter().for_each(|at| self.grip(Grip::Point(0), at, false));
    }

    /// The part of the world that the file's camera shows.
    pub fn frame(&self, camera: &Camera) {
        if camera.projection != Projection::Perspective {
            let corners = Bounds { min: Vec2::ZERO, max: camera.size.as_vec2() }.corners();
            let outline =
                self.shown([0, 1, 2, 3, 0].map(|it| camera.world_from_screen(corners[it], 0.0)));
            self.painter.add(Shape::line(outline, Stroke::new(1.0, Color32::from_white_alpha(50))));
        }
    }

    /// Every occluder in view as a solid, those of maps and buildings too.
    pub fn volumes(&self, scene: &Scene) {
        /// How high an occluder that has no height is drawn.
        const TALL: f32 = 96.0;
        let (lens, mut faces) = (self.lens, Vec::new());
        let corners = [
            lens.rect.left_top(),
            lens.rect.right_top(),
            lens.rect.left_bottom(),
            lens.rect.right_bottom(),
        ];
        let ground = Bounds::of(corners.map(|at| lens.under(at, 0.0).truncate())).grown(4.0 * TALL);
        scene.world().solids_over(ground, |solid| {
            solid.faces(0.0..=TALL, 0.25, |face| {
                let face = face.map(|corner| corner + solid.origin.extend(0.0));
                let [a, b, c, d] = face.map(|corner| lens.show(corner));
                let is_facing = (c - a).x * (d - b).y < (c - a).y * (d - b).x;
                if is_facing && self.is_in_view(&[a, b], &[c, d]) {
                    let normal = (face[2] - face[0]).cross(face[3] - face[1]).normalize_or_zero();
                    let middle = face.into_iter().sum::<Vec3>() / 4.0;
                    faces.push((middle.z - middle.y, normal, [a, b, c, d]));
                }
            });
        });
        faces.sort_by(|one, other| one.0.total_cmp(&other.0));
        self.painter.rect_filled(lens.rect, 0.0, SHADE);
        let mut mesh = Mesh::default();
        for (_, normal, corners) in faces {
            let light = 0.55 + 0.45 * normal.dot(Vec3::new(-0.45, -0.3, 0.84));
            let [r, g, b] = [130.0, 205.0, 255.0].map(|part| (part * light) as u8);
            let first = mesh.vertices.len() as u32;
            corners.into_iter().for_each(|at| {
                mesh.colored_vertex(at, Color32::from_rgba_unmultiplied(r, g, b, 215))
            });
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
        self.painter.add(mesh);
    }
}
