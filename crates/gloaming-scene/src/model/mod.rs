//! Meshes in the world: a [`Prefab`] is what a model file holds, and a [`Model`] is one copy.

mod clip;
mod prefab;

use std::sync::Arc;

use glam::{EulerRot, Quat, Vec3};

pub use self::{
    clip::{Clip, Interpolation, Playback, Property, Track},
    prefab::{Node, Pose, Prefab, Primitive, Skin, Transform},
};
use crate::{
    Color, Handle, Mesh, MeshMaterial, Motion,
    builders::{placers, setters},
    invalid::{self, Invalid},
    motion::movers,
};

/// A mesh or a prefab, placed. It is small, and copies share all their vertices.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// What it shows.
    pub body: Body,
    /// Takes the place of every material in it. A mesh without one is plain white.
    pub material: Option<Handle<MeshMaterial>>,
    /// Multiplies its materials' colour and opacity.
    pub color: Color,
    /// Where its origin is.
    pub position: Vec3,
    /// Degrees counter-clockwise, seen from above.
    pub rotation: f32,
    /// Degrees by which its own east end is raised, before `rotation`.
    pub pitch: f32,
    /// Degrees by which its own north side is raised, before `pitch`.
    pub roll: f32,
    /// Multiplies its size along its own axes, and that of its children.
    pub scale: Vec3,
    /// The clip that it plays. Without one a prefab is at rest.
    pub animation: Option<Playback>,
    /// Its parent, and how it moves.
    pub motion: Option<Arc<Motion>>,
    /// It takes light from, and blocks, the lamps whose mask shares a bit with this.
    pub mask: u32,
    /// If false, it shows its own colours whatever the light.
    pub lit: bool,
    /// Whether it casts shadows.
    pub shadow: bool,
    /// If false, neither it nor its children are there.
    pub visible: bool,
}

/// What a [`Model`] shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Body {
    /// Nothing: it is only a parent.
    #[default]
    Group,
    /// One mesh.
    Mesh(Handle<Mesh>),
    /// A tree of meshes.
    Prefab(Handle<Prefab>),
}

impl Default for Model {
    fn default() -> Self {
        Self::group()
    }
}

impl Model {
    /// A model that shows nothing, for moving its children together.
    pub fn group() -> Self {
        Self {
            body: Body::Group,
            material: None,
            color: Color::WHITE,
            position: Vec3::ZERO,
            rotation: 0.0,
            pitch: 0.0,
            roll: 0.0,
            scale: Vec3::ONE,
            animation: None,
            motion: None,
            mask: u32::MAX,
            lit: true,
            shadow: true,
            visible: true,
        }
    }

    /// A copy of a mesh.
    pub fn mesh(mesh: Handle<Mesh>) -> Self {
        Self { body: Body::Mesh(mesh), ..Self::group() }
    }

    /// A copy of a prefab.
    pub fn prefab(prefab: Handle<Prefab>) -> Self {
        Self { body: Body::Prefab(prefab), ..Self::group() }
    }

    placers!();
    movers!();
    setters! {
        material: Handle<MeshMaterial>, color: Color, rotation: f32, pitch: f32, roll: f32,
        animation: Playback, mask: u32, lit: bool, shadow: bool, visible: bool,
    }

    /// Scales it by the same factor along every axis.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    /// Its `rotation`, `pitch` and `roll` as one turn.
    #[inline]
    pub fn orientation(&self) -> Quat {
        let [z, y, x] = [self.rotation, -self.pitch, self.roll].map(f32::to_radians);
        Quat::from_euler(EulerRot::ZYX, z, y, x)
    }

    /// Sets its `rotation`, `pitch` and `roll` from one turn.
    pub fn orient(&mut self, orientation: Quat) {
        let (z, y, x) = orientation.to_euler(EulerRot::ZYX);
        [self.rotation, self.pitch, self.roll] = [z, -y, x].map(f32::to_degrees);
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::finite("rotation", [self.rotation])?;
        invalid::finite("pitch", [self.pitch])?;
        invalid::finite("roll", [self.roll])?;
        invalid::finite("scale", self.scale.to_array())?;
        invalid::color("color", self.color)?;
        self.animation.iter().try_for_each(Playback::validate)?;
        self.motion.iter().try_for_each(|motion| motion.validate())
    }
}
