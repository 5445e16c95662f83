//! A thing's handles, and where they are.

use eframe::egui::{self, Pos2};
use glam::Vec2;
use gloaming_scene::{Bounds, turn};

use super::thing::{Body, Thing};
use crate::lens::Lens;

/// How far from a thing its handles for turning and lifting are, in the window.
const ARM: f32 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// Counter-clockwise from the south-west.
    Corner(usize),
    Height,
    Lift,
    Turn,
    Radius,
    Spread,
    Point(usize),
    /// The middle of the side that leads to a point.
    Side(usize),
}

impl Grip {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Corner(_) | Self::Radius => "Drag to resize it.",
            Self::Height => "Drag to change its height.",
            Self::Lift => "Drag to lift it off the ground.",
            Self::Turn => "Drag to turn it.",
            Self::Spread => "Drag to widen the beam.",
            Self::Point(_) => "Drag to move this point. Right-click to remove it.",
            Self::Side(_) => "Drag to add a point.",
        }
    }
}

impl Thing {
    /// A box's far corners are hidden in a picture of it, so they are held by its top.
    pub fn corner_height(&self, lens: &Lens, corner: usize) -> f32 {
        match self.body {
            Body::Box { .. } if corner > 1 && lens.shows_height() => self.height.unwrap_or(0.0),
            Body::Platform { rise, .. } if corner < 2 => -rise,
            _ => 0.0,
        }
    }

    pub fn grips(&self, lens: &Lens) -> Vec<(Grip, Pos2)> {
        let show = |offset, z| lens.show(self.at(offset, z));
        let (middle, [low, _]) = (lens.show(self.anchor()), self.rings());
        let mut grips = Vec::new();
        let mut top = Vec2::ZERO;
        match self.body {
            Body::Box { size } | Body::Roof { size, .. } | Body::Platform { size, .. } => {
                let corners =
                    Bounds { min: -size / 2.0, max: size / 2.0 }.corners().into_iter().enumerate();
                grips
                    .extend(corners.map(|(it, at)| {
                        (Grip::Corner(it), show(at, self.corner_height(lens, it)))
                    }));
                top.y = if let Body::Box { .. } = self.body { -size.y / 2.0 } else { 0.0 };
            }
            Body::Picture { .. } | Body::Surface { .. } | Body::Opening { .. } => {
                grips.extend(
                    low.iter().enumerate().map(|(it, &at)| (Grip::Corner(it), lens.show(at))),
                );
            }
            Body::Disc { radius } => grips.push((Grip::Radius, show(Vec2::X * radius, 0.0))),
            Body::Lamp { range, direction, angle } => {
                let towards =
                    |degrees: f32| show(turn(direction.unwrap_or(0.0) + degrees) * range, 0.0);
                grips.push((Grip::Radius, towards(0.0)));
                grips.extend(angle.map(|angle| (Grip::Spread, towards(angle / 2.0))));
            }
            Body::Outline { ref points, is_closed } => {
                grips.extend(
                    low.iter().enumerate().map(|(it, &at)| (Grip::Point(it), lens.show(at))),
                );
                let middle = |it| show(side_middle(points, it), 0.0);
                grips.extend(
                    (usize::from(!is_closed)..points.len()).map(|it| (Grip::Side(it), middle(it))),
                );
            }
            Body::Spray { aim } => {
                grips.push((Grip::Turn, middle + egui::Vec2::angled(-aim.to_radians()) * 1.5 * ARM))
            }
            Body::Point => {}
        }
        if self.rotation.is_some() && !matches!(self.body, Body::Disc { .. }) {
            let right = match self.body {
                Body::Picture { .. } => lens.show(low[1]) - lens.show(low[0]),
                _ => show(Vec2::X, 0.0) - middle,
            };
            let right = right.normalized();
            let far = low.iter().map(|&at| (lens.show(at) - middle).dot(right)).fold(0.0, f32::max);
            grips.push((Grip::Turn, middle + right * (far + ARM)));
        }
        let is_level = matches!(self.address.kind(), "surface" | "opening" | "zone" | "map");
        if lens.shows_height() && !is_level {
            grips.extend(self.height.map(|height| (Grip::Height, show(top, height))));
            let left = low.iter().map(|&at| lens.show(at).x).fold(middle.x, f32::min);
            grips.push((Grip::Lift, egui::pos2(left - ARM, middle.y)));
        }
        grips
    }
}

pub fn side_middle(points: &[Vec2], to: usize) -> Vec2 {
    points[to].midpoint(points[(to + points.len() - 1) % points.len()])
}
