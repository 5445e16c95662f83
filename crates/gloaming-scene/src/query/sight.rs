//! Who sees what.

use glam::{Vec2, Vec3};

use super::{eye::Eye, is_in_the_world};
use crate::{
    Handle, Model, Parent, Sprite,
    builders::{placers, setters},
    turn,
    world::World,
};

/// Someone who looks: a guard, a camera, a player under the fog of war. Whatever stops a lamp's
/// light stops sight, except glass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer {
    /// Where the eyes are.
    pub position: Vec3,
    /// How far they see, in 3D.
    pub range: f32,
    /// Where they look, in degrees.
    pub direction: f32,
    /// The full width of their view on the ground, in degrees. 360 is all round.
    pub angle: f32,
    /// The occluders and models whose masks share a bit with this block the view.
    pub mask: u32,
    /// The viewer's own sprite, whose occluders and models do not block the view.
    pub carrier: Option<Handle<Sprite>>,
    /// The viewer's own model, which does not block the view, and nor do its children.
    pub body: Option<Handle<Model>>,
}

impl Viewer {
    /// Sees all round from the origin, and is blocked by what blocks a default lamp.
    pub fn new(range: f32) -> Self {
        let (carrier, body) = (None, None);
        Self { position: Vec3::ZERO, range, direction: 0.0, angle: 360.0, mask: 1, carrier, body }
    }

    placers!();
    setters! { direction: f32, angle: f32, mask: u32, carrier: Handle<Sprite>, body: Handle<Model> }

    pub(super) fn eye<'a>(&self, world: &'a World<'a>) -> Option<Eye<'a>> {
        let works = is_in_the_world(self.position) && self.direction.is_finite();
        (works && self.range > 0.0 && self.angle > 0.0).then(|| {
            let mut eye = Eye::new(world, self.position, self.mask)
                .past(self.body.map(Parent::from))
                .past(self.carrier.map(Parent::from));
            eye.sees_through_glass = true;
            eye
        })
    }

    fn faces(&self, offset: Vec2) -> bool {
        let facing = turn(self.direction);
        self.angle >= 360.0 || offset.normalize_or(facing).dot(facing) >= turn(self.angle / 2.0).x
    }
}

impl World<'_> {
    /// Whether a default lamp at `from` would get past the occluders and meshes to `to`. Glass
    /// does not count.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.sees(&Viewer { position: from, ..Viewer::new(f32::INFINITY) }, to)
    }

    /// As [`Self::line_of_sight`], past only those whose masks share a bit with `mask`.
    pub fn line_of_sight_masked(&self, from: Vec3, to: Vec3, mask: u32) -> bool {
        self.sees(&Viewer { position: from, mask, ..Viewer::new(f32::INFINITY) }, to)
    }

    /// Whether a point is in a viewer's range, cone and line of sight, however dark it is there.
    pub fn sees(&self, viewer: &Viewer, point: Vec3) -> bool {
        self.sees_past(viewer, None, point)
    }

    /// As [`Self::sees`], for a point on or in a sprite or a model, no part of which hides it.
    pub fn sees_on(&self, viewer: &Viewer, body: impl Into<Parent>, point: Vec3) -> bool {
        self.sees_past(viewer, Some(body.into()), point)
    }

    fn sees_past(&self, viewer: &Viewer, body: Option<Parent>, point: Vec3) -> bool {
        let offset = point - viewer.position;
        is_in_the_world(point)
            && offset.length() < viewer.range
            && viewer.faces(offset.truncate())
            && viewer
                .eye(self)
                .is_some_and(|eye| eye.past(body).visibility(point, 0.0) != Vec3::ZERO)
    }
}
