//! Materials' effects.

use gloaming_scene::{MeshMaterial, glam::Vec3, world::World};

use crate::mesh::Coat;

#[derive(Default)]
pub(crate) struct Surfaces {}

impl Surfaces {
    /// Gives a coat its material's effect. `origin` is where the view's centre is in the world.
    pub fn apply(&mut self, _: &World<'_>, _origin: Vec3, _: &MeshMaterial, _: &mut Coat) {}
}
