use glam::{Mat2, Vec2, Vec3};

use super::{ChainPath, kinematics::Kinematics};
use crate::{Bounds, Handle, Light, LightKind, Side, turn};

/// A light that is on, placed in the world.
#[derive(Clone, Debug)]
pub struct Lamp {
    /// The light that it came from. For an emitter's lamp, this names nothing.
    pub handle: Handle<Light>,
    /// The [sequence](crate::Scene::sequence) of its light or emitter, which no other lamp has.
    pub sequence: u64,
    /// The light, with its position measured from the world's origin.
    pub light: Light,
    /// Its linear colour times its intensity, before flicker.
    pub power: Vec3,
    /// The unit vector along a cone's middle or an image's right.
    pub facing: Vec2,
    /// A chain's line.
    pub path: Option<ChainPath>,
    /// A number that changes whenever it may have.
    pub revision: u64,
    linear_color: Vec3,
}

impl Lamp {
    pub(super) fn place(
        kinematics: Kinematics<'_>,
        handle: Handle<Light>,
        before: Option<&Self>,
        revision: u64,
    ) -> Option<Self> {
        let Kinematics { scene, footing, .. } = kinematics;
        let mut light =
            scene.get(handle).filter(|light| light.enabled && light.validate().is_ok())?.clone();
        let (position, mut carrying, _) =
            kinematics.level(light.position, light.motion.as_deref())?;
        light.position = position;
        if let Some(sprite) = footing.carrier(scene, light.attach)? {
            light.position = sprite.position + sprite.carry(light.position);
            carrying = sprite.carrying() * carrying;
        }
        Self::new((handle, scene.sequence(handle)?), light, carrying, before, revision)
    }

    /// `light` has its place in the world, and `carrying` turns its direction and its points.
    pub(super) fn new(
        (handle, sequence): (Handle<Light>, u64),
        light: Light,
        carrying: Mat2,
        before: Option<&Self>,
        revision: u64,
    ) -> Option<Self> {
        let (mut facing, mut path) = (Vec2::X, None);
        match &light.kind {
            LightKind::Point => {}
            LightKind::Cone { direction, .. } | LightKind::Image { direction, .. } => {
                facing = (carrying * turn(*direction)).try_normalize()?;
            }
            LightKind::Chain { points, side } => {
                let side = match (side, carrying.determinant() < 0.0) {
                    (Side::Left, true) => Side::Right,
                    (Side::Right, true) => Side::Left,
                    _ => *side,
                };
                path = Some(ChainPath::new(points.iter().map(|&point| carrying * point), side)?);
            }
        }
        let linear_color = match before {
            Some(before) if before.light.color == light.color => before.linear_color,
            _ => light.color.to_linear(),
        };
        let power = linear_color * light.intensity * light.color.a.min(1.0);
        (power.is_finite() && light.mask != 0).then_some(Self {
            handle,
            sequence,
            light,
            power,
            facing,
            path,
            revision,
            linear_color,
        })
    }

    /// The ground that it may reach.
    pub fn bounds(&self) -> Bounds {
        let source = match &self.path {
            Some(path) => Bounds::of(path.corners.iter().map(|corner| corner.0)),
            None => Bounds::around(Vec2::ZERO, 0.0),
        };
        source.grown(self.reach()).moved(self.light.position.truncate())
    }

    /// The distance at which its falloff ends: its range, or the corners of an image.
    #[inline]
    pub fn reach(&self) -> f32 {
        match self.light.kind {
            LightKind::Image { .. } => self.light.range * std::f32::consts::SQRT_2,
            _ => self.light.range,
        }
    }

    /// The cosines of the angles from a cone's middle at which its light ends, and is full. It
    /// fades between them by smoothstep. A cone that goes all round has none.
    pub fn cone_cosines(&self) -> Option<(f32, f32)> {
        let LightKind::Cone { angle: angle @ ..360.0, softness, .. } = self.light.kind else {
            return None;
        };
        let edge = turn(angle / 2.0).x;
        Some((edge, turn(angle / 2.0 * (1.0 - softness)).x.max(edge + 1e-6)))
    }

    /// The middle of a cone with a tilt, and the angle from there to its edge in radians.
    pub fn round_beam(&self) -> Option<(Vec3, f32)> {
        let (tilt, (edge, _)) = (turn(self.light.tilt?), self.cone_cosines()?);
        Some(((self.facing * tilt.x).extend(-tilt.y), edge.acos()))
    }

    /// Whether its beam may touch a ball that is `offset` from it.
    pub fn may_light(&self, offset: Vec3, radius: f32) -> bool {
        let Some((edge, _)) = self.cone_cosines() else { return true };
        let (middle, offset) = match self.round_beam() {
            Some((middle, _)) => (middle, offset),
            None => (self.facing.extend(0.0), offset.with_z(0.0)),
        };
        let distance = offset.length();
        distance <= radius
            || middle.angle_between(offset) <= edge.acos() + (radius / distance).asin()
    }

    /// Whether anything can block it.
    #[inline]
    pub fn casts_shadows(&self) -> bool {
        self.light.shadows && self.light.shadow_strength > 0.0
    }

    /// Whether a solid blocks it, by masks and carriers.
    #[inline]
    pub fn is_blocked_by(&self, solid: &super::Solid) -> bool {
        let carried = solid.attach.is_some() && solid.attach == self.ignored_carrier();
        solid.mask & self.light.mask != 0 && (!carried || solid.hollow)
    }

    /// The sprite whose occluders it shines through.
    #[inline]
    pub(crate) fn ignored_carrier(&self) -> Option<Handle<crate::Sprite>> {
        self.light.attach.filter(|_| self.light.ignore_carrier)
    }
}
