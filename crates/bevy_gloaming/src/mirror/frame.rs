//! Takes an item from its entity's space to the world's, or to that of the sprite that it rides on.

use bevy::prelude::*;
use gloaming_bake::polygons::mapped;
use gloaming_scene::{self as gs, Side, Stance, turn};

use super::{Stage, stage::Checked};

/// The angle of a vector in degrees. Quarter turns are exact, so that art stays on its pixels.
pub(crate) fn degrees(vector: Vec2) -> f32 {
    let angle = vector.to_angle().to_degrees();
    let quarter = (angle / 90.0).round() * 90.0;
    if (angle - quarter).abs() < 1e-4 { quarter } else { angle }
}

/// The rotation and the scale that come nearest to a matrix. What is mirrored stays the right way up.
pub(super) fn decompose(axes: Mat2) -> (f32, Vec2) {
    if axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0 {
        return (0.0, vec2(axes.x_axis.x, axes.y_axis.y));
    }
    let is_mirrored = axes.determinant() < 0.0 && axes.y_axis.y > 0.0;
    let rotation = degrees(if is_mirrored { -axes.x_axis } else { axes.x_axis });
    let right = turn(rotation);
    (rotation, vec2(right.dot(axes.x_axis), right.perp_dot(axes.y_axis)))
}

pub(super) fn axes_of(transform: &GlobalTransform) -> Mat2 {
    Mat2::from_mat3a(transform.affine().matrix3)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    origin: Vec3,
    pub axes: Mat2,
    /// Multiplies heights.
    pub lift: f32,
    attach: Option<gs::Handle<gs::Sprite>>,
    pub visible: bool,
}

impl Frame {
    /// An entity's own space.
    pub fn of(transform: &GlobalTransform, projection: gs::Projection, visible: bool) -> Self {
        let origin = projection.ground_from_picture(transform.translation().truncate());
        // 2D games often leave 0 for a scale's z.
        let lift = Some(transform.affine().matrix3.z_axis.length()).filter(|&lift| lift > 0.0);
        let (origin, axes, lift) = (origin.extend(0.0), axes_of(transform), lift.unwrap_or(1.0));
        Self { origin, axes, lift, attach: None, visible }
    }

    /// A sprite's own space.
    pub fn of_sprite(sprite: gs::Handle<gs::Sprite>, visible: bool) -> Self {
        Self { origin: Vec3::ZERO, axes: Mat2::IDENTITY, lift: 1.0, attach: Some(sprite), visible }
    }

    /// The same place, measured from the entity's sprite or from the nearest ancestor that stands.
    /// A flat ancestor carries nothing, or a floor's children could not shade it.
    pub fn riding(self, stage: &Stage, entity: Entity, parents: &Query<&ChildOf>) -> Self {
        let carrier =
            |entity| stage.carrier(entity).and_then(|it| Some((it, stage.scene.get(it)?)));
        let mut ancestors = parents.iter_ancestors(entity).filter_map(carrier);
        let found = carrier(entity).or_else(|| ancestors.find(|it| it.1.stance == Stance::Upright));
        let Some((handle, sprite)) =
            found.filter(|it| it.1.visible && it.1.scale.element_product() != 0.0)
        else {
            return self;
        };
        let undo = sprite.carrying().inverse();
        let origin = (undo * (self.origin - sprite.position).truncate()).extend(0.0);
        let (axes, lift) = (undo * self.axes, self.lift / sprite.stretch());
        Self { origin, axes, lift, attach: Some(handle), ..self }
    }

    pub fn point(&self, local: Vec3) -> Vec3 {
        self.origin + (self.axes * local.truncate()).extend(local.z * self.lift)
    }

    /// The axes of something that is turned within it.
    fn turned(&self, rotation: f32) -> Mat2 {
        let right = turn(rotation);
        self.axes * Mat2::from_cols(right, right.perp())
    }

    fn shows(&self) -> bool {
        self.visible && self.axes.determinant() != 0.0
    }
}

/// An item that a frame can place.
pub(super) trait Framed: Checked {
    fn framed(self, frame: &Frame) -> Self;
}

impl Framed for gs::Light {
    fn framed(mut self, frame: &Frame) -> Self {
        match &mut self.kind {
            gs::LightKind::Point => {}
            gs::LightKind::Cone { direction, .. } | gs::LightKind::Image { direction, .. } => {
                *direction = degrees(frame.axes * turn(*direction))
            }
            gs::LightKind::Chain { points, side } => {
                points.iter_mut().for_each(|point| *point = frame.axes * *point);
                if frame.axes.determinant() < 0.0 && *side != Side::Both {
                    points.reverse();
                }
            }
        }
        let enabled = self.enabled && frame.visible;
        Self { position: frame.point(self.position), attach: frame.attach, enabled, ..self }
    }
}

impl Framed for gs::Occluder {
    fn framed(mut self, frame: &Frame) -> Self {
        self.position = frame.point(self.position);
        self.height = self.height.map(|height| height * frame.lift);
        (self.attach, self.enabled) = (frame.attach, self.enabled && frame.shows());
        if !self.enabled || frame.axes == Mat2::IDENTITY && frame.lift == 1.0 {
            return self;
        }
        let axes = frame.turned(self.rotation);
        let (rotation, scale) = decompose(axes);
        let (size, near) = (scale.abs(), 1e-4 * scale.abs().max_element());
        let is_square = axes.x_axis.normalize().dot(axes.y_axis).abs() <= near;
        let unturned = |point| turn(-rotation).rotate(axes * point);
        match &mut self.shape {
            gs::Shape::Box { size: own } if is_square => *own *= size,
            gs::Shape::Cylinder { radius } if is_square && (size.x - size.y).abs() <= near => {
                *radius *= size.x
            }
            gs::Shape::Roof(roof) => {
                let ridge = if roof.ridge == gs::Ridge::X { size } else { size.yx() };
                (roof.size, roof.hip, roof.flat) =
                    (roof.size * size, roof.hip * ridge.x, roof.flat * ridge.y);
            }
            other => *other = mapped(other, unturned),
        }
        for opening in &mut self.openings {
            let sill = opening.position;
            opening.position = unturned(sill.truncate()).extend(sill.z * frame.lift);
            opening.size *= vec2(size.element_product().sqrt(), frame.lift);
        }
        Self { rotation, ..self }
    }
}

impl Framed for gs::Platform {
    fn framed(self, frame: &Frame) -> Self {
        let axes = frame.turned(self.rotation);
        let size = self.size * vec2(axes.x_axis.length(), axes.y_axis.length());
        Self {
            position: frame.point(self.position),
            size: if frame.shows() { size } else { self.size },
            rotation: degrees(-axes.y_axis.perp()),
            rise: self.rise * frame.lift,
            attach: frame.attach,
            enabled: self.enabled && frame.shows(),
            ..self
        }
    }
}

impl Framed for gs::Zone {
    fn framed(mut self, frame: &Frame) -> Self {
        self.points.iter_mut().for_each(|point| *point = frame.axes * *point);
        let position = frame.point(self.position.extend(0.0)).truncate();
        Self { position, enabled: self.enabled && frame.shows(), ..self }
    }
}

impl Framed for gs::Emitter {
    fn framed(self, frame: &Frame) -> Self {
        let level = self.direction.truncate();
        let direction =
            ((frame.axes * level).normalize_or_zero() * level.length()).extend(self.direction.z);
        Self {
            position: frame.point(self.position),
            direction: if frame.shows() { direction } else { self.direction },
            attach: frame.attach,
            // Turning it off would leave its particles in the air.
            count: if frame.shows() { self.count } else { 0 },
            light: self.light.filter(|_| frame.shows()),
            ..self
        }
    }
}
