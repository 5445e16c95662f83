//! What moving a thing, or pulling one of its handles, does to its keys.

use eframe::egui::{self, Pos2};
use glam::{Vec2, vec2};
use gloaming_scene::{Bounds, Projection, turn};

use super::{
    grips::{Grip, side_middle},
    thing::{Body, Thing, on_picture},
};
use crate::{
    document::values::{self, Changes, measure, measures, place},
    lens::Lens,
};

/// A drag, and the grid that it ends on.
#[derive(Clone, Copy)]
pub struct Pull<'a> {
    pub lens: &'a Lens,
    pub from: Pos2,
    pub to: Pos2,
    /// With 0 nothing snaps.
    pub grid: f32,
}

impl Pull<'_> {
    pub fn snap(&self, length: f32) -> f32 {
        if self.grid > 0.0 { (length / self.grid).round() * self.grid } else { length }
    }

    pub fn snapped(&self, point: Vec2) -> Vec2 {
        point.map(|length| self.snap(length))
    }

    /// A length that is more than nothing.
    pub fn extent(&self, length: f32) -> f32 {
        self.snap(length).max(self.grid.max(0.5))
    }

    /// Degrees from -180 to 180, in steps of 5, or of 15 on a coarse grid.
    pub fn angle(&self, degrees: f32) -> f32 {
        let grid = if self.grid > 1.0 { 15.0 } else { self.grid * 5.0 };
        180.0 - (180.0 - Self { grid, ..*self }.snap(degrees)).rem_euclid(360.0)
    }
}

impl Thing {
    /// The point of its parent's axes that is under a place in the window, `z` above its position.
    fn under(&self, lens: &Lens, at: Pos2, z: f32) -> Vec2 {
        let point = lens.under(at, self.at(Vec2::ZERO, z).z);
        self.world_from_parent.inverse().transform_point3(point).truncate()
    }

    fn step(&self, pull: &Pull, z: f32) -> Vec2 {
        self.under(pull.lens, pull.to, z) - self.under(pull.lens, pull.from, z)
    }

    /// That step, in its own turned axes.
    fn own_step(&self, pull: &Pull, z: f32) -> Vec2 {
        turn(-self.rotation.unwrap_or(0.0)).rotate(self.step(pull, z))
    }

    fn climb(&self, pull: &Pull) -> f32 {
        let up =
            pull.lens.show(self.at(Vec2::ZERO, 1.0)) - pull.lens.show(self.at(Vec2::ZERO, 0.0));
        (pull.to - pull.from).dot(up) / up.length_sq().max(1e-9)
    }

    /// Moves it over the ground, so that its corner or its position is on the grid.
    pub fn moved(&self, pull: &Pull) -> Changes {
        let corner = match self.body {
            Body::Surface { area, .. } => {
                return self.resurfaced(area.moved(self.drawn_step(pull)), true);
            }
            Body::Opening { along, .. } => {
                let across = pull.snap(self.step(pull, 0.0).dot(along) * along.x);
                let lifted = pull.snap(self.position.z + self.climb(pull)).max(0.0);
                return vec![(
                    "position",
                    place((self.position + along.extend(0.0) * across).with_z(lifted)),
                )];
            }
            Body::Box { size } | Body::Roof { size, .. } | Body::Platform { size, .. }
                if self.rotation == Some(0.0) =>
            {
                size / 2.0
            }
            _ => Vec2::ZERO,
        };
        let moved = pull.snapped(self.position.truncate() + self.step(pull, 0.0) - corner) + corner;
        vec![("position", place(moved.extend(self.position.z)))]
    }

    pub fn turned(&self, degrees: f32, lens: &Lens) -> Changes {
        let by = |key, now: f32| (key, measure((now + degrees) % 360.0));
        match self.body {
            Body::Spray { aim } => aimed(aim.round() + degrees, lens),
            Body::Lamp { direction, .. } => {
                Vec::from_iter(direction.map(|now| by("direction", now)))
            }
            _ => Vec::from_iter(self.rotation.map(|now| by("rotation", now))),
        }
    }

    pub fn pulled(&self, grip: Grip, pull: &Pull) -> Changes {
        let pointer = || self.under(pull.lens, pull.to, 0.0) - self.position.truncate();
        match (grip, &self.body) {
            (Grip::Height, _) => vec![(
                "height",
                measure(pull.extent(self.height.unwrap_or(0.0) + self.climb(pull))),
            )],
            (Grip::Lift, _) => {
                let lifted =
                    pull.snap(self.position.z + self.climb(pull)).max(self.position.z.min(0.0));
                vec![("position", place(self.position.with_z(lifted)))]
            }
            (Grip::Turn, Body::Spray { .. }) => {
                let aim = -(pull.to - pull.lens.show(self.anchor())).angle();
                aimed(pull.angle(aim.to_degrees()), pull.lens)
            }
            (Grip::Turn, body) => {
                let middle = pull.lens.show(self.anchor());
                let bearing = |at: Pos2| match body {
                    Body::Picture { .. } => -(at - middle).angle(),
                    _ => (self.under(pull.lens, at, 0.0) - self.position.truncate()).to_angle(),
                };
                let turned = (bearing(pull.to) - bearing(pull.from)).to_degrees();
                vec![("rotation", measure(pull.angle(self.rotation.unwrap_or(0.0) + turned)))]
            }
            (Grip::Radius, Body::Lamp { direction, .. }) => {
                let aim = direction
                    .map(|_| ("direction", measure(pull.angle(pointer().to_angle().to_degrees()))));
                [("range", measure(pull.extent(pointer().length())))]
                    .into_iter()
                    .chain(aim)
                    .collect()
            }
            (Grip::Radius, _) => vec![("radius", measure(pull.extent(pointer().length())))],
            (Grip::Spread, Body::Lamp { direction, .. }) => {
                let half = turn(direction.unwrap_or(0.0)).angle_to(pointer()).abs().to_degrees();
                vec![("angle", measure((2.0 * pull.angle(half).abs()).max(2.0)))]
            }
            (Grip::Point(index) | Grip::Side(index), Body::Outline { points, .. }) => {
                let mut points = points.clone();
                if let Grip::Side(_) = grip {
                    points.insert(index, side_middle(&points, index));
                }
                points[index] = pull.snapped(points[index] + self.own_step(pull, 0.0));
                vec![("points", values::points(&points))]
            }
            (Grip::Corner(corner), _) => self.resized(corner, pull),
            _ => Vec::new(),
        }
    }

    fn resized(&self, corner: usize, pull: &Pull) -> Changes {
        let outwards = Bounds { min: -Vec2::ONE, max: Vec2::ONE }.corners()[corner];
        let grown = |size: Vec2, step: Vec2| (size + step * outwards).map(|side| pull.extent(side));
        match self.body {
            Body::Box { size } | Body::Roof { size, .. } | Body::Platform { size, .. } => {
                let new = grown(size, self.own_step(pull, self.corner_height(pull.lens, corner)));
                let shift =
                    turn(self.rotation.unwrap_or(0.0)).rotate((new - size) / 2.0 * outwards);
                vec![
                    ("position", place(self.position + shift.extend(0.0))),
                    ("size", measures(new.to_array())),
                ]
            }
            Body::Opening { size, along } => {
                let new = grown(size, vec2(self.step(pull, 0.0).x * along.x, self.climb(pull)));
                let more = new - size;
                let shift =
                    (along * more.x / 2.0 * outwards.x).extend(more.y * outwards.y.min(0.0));
                vec![("position", place(self.position + shift)), ("size", measures(new.to_array()))]
            }
            Body::Surface { area, .. } => {
                let corners = area.corners();
                self.resurfaced(
                    Bounds::of([
                        corners[corner] + self.drawn_step(pull),
                        corners[(corner + 2) % 4],
                    ]),
                    false,
                )
            }
            Body::Picture { key, value, corners } => {
                let middle = pull.lens.show(self.anchor());
                if key == "scale" {
                    let factor = pull.to.distance(middle) / pull.from.distance(middle).max(1.0);
                    let scale = value * factor;
                    let scale = if pull.grid > 0.0 { (scale * 20.0).round() / 20.0 } else { scale };
                    return vec![(
                        key,
                        if scale.x == scale.y {
                            measure(scale.x.max(0.05))
                        } else {
                            measures(scale.to_array())
                        },
                    )];
                }
                let stretched = |side: f32, end: usize| {
                    let axis = pull.lens.show(self.anchor() + corners[end] - corners[0]) - middle;
                    let held = (pull.from - middle).dot(axis.normalized());
                    if held.abs() < 8.0 {
                        side
                    } else {
                        pull.extent(side * (pull.to - middle).dot(axis.normalized()) / held)
                    }
                };
                vec![(key, measures([stretched(value.x, 1), stretched(value.y, 3)]))]
            }
            _ => Vec::new(),
        }
    }

    /// The drag, in the pixels of a building's image.
    fn drawn_step(&self, pull: &Pull) -> Vec2 {
        let show = |drawn| {
            let point = on_picture(drawn, pull.lens.shows_height());
            pull.lens.show(self.world_from_parent.transform_point3(point))
        };
        let along = |axis| {
            let axis: egui::Vec2 = show(axis) - show(Vec2::ZERO);
            (pull.to - pull.from).dot(axis) / axis.length_sq()
        };
        vec2(along(Vec2::X), along(Vec2::Y)).round()
    }

    fn resurfaced(&self, area: Bounds, keeps_size: bool) -> Changes {
        let Body::Surface { origin, .. } = self.body else { return Vec::new() };
        let image = origin * vec2(-2.0, 1.0);
        let inside = area.center().clamp(
            vec2(origin.x, 0.0) + area.size().min(image) / 2.0,
            vec2(-origin.x, origin.y) - area.size().min(image) / 2.0,
        );
        vec![(
            "rect",
            rect_within(if keeps_size { area.moved(inside - area.center()) } else { area }, image),
        )]
    }
}

/// Points an emitter some way in the picture.
fn aimed(degrees: f32, lens: &Lens) -> Changes {
    let is_upright = lens.camera.projection != Projection::TopDown;
    vec![("direction", measures(on_picture(turn(degrees), is_upright).to_array()))]
}

/// The `rect` of a part of a building's picture, cut to an image of this size.
pub fn rect_within(area: Bounds, image: Vec2) -> toml_edit::Value {
    let pixel = |x: f32, y: f32| vec2(x + image.x / 2.0, image.y - y).round();
    let start = pixel(area.min.x, area.max.y).clamp(Vec2::ZERO, image - 1.0);
    let size = pixel(area.max.x, area.min.y).clamp(start + 1.0, image) - start;
    measures([start.x, start.y, size.x, size.y])
}
