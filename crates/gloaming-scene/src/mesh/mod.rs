//! Triangles: the user's own, and the built-in shapes.

mod data;
mod frames;
mod height_field;
mod shapes;

use std::{fmt, sync::Arc};

use glam::{Affine3A, Vec2, Vec3, Vec4};

pub use self::{
    data::{MeshData, Morph},
    height_field::HeightField,
};
use crate::{Bounds3, Invalid};

/// Triangles that any number of [`Model`](crate::Model)s can show. Clones share their vertices.
///
/// Every vertex has a normal, a tangent and texture coordinates.
#[derive(Clone)]
pub struct Mesh(Arc<Finished>);

struct Finished {
    data: MeshData,
    bounds: Bounds3,
    /// For each joint, the vertices that it moves.
    joint_bounds: Vec<Bounds3>,
    field: Option<HeightField>,
}

impl Mesh {
    /// From vertices of your own. Missing normals are smooth wherever triangles share a vertex,
    /// and missing tangents follow the texture coordinates.
    pub fn new(data: MeshData) -> Result<Self, Invalid> {
        data.validate()?;
        Ok(Self::finish(data, None))
    }

    fn finish(mut data: MeshData, field: Option<HeightField>) -> Self {
        data.complete();
        // Morph weights run from 0 to 1, and may all pull the same way.
        let reach = |at: usize| {
            let rest = Bounds3::of([data.positions[at]]);
            data.morphs.iter().map(|morph| morph.positions[at]).fold(rest, |all, step| Bounds3 {
                min: all.min + step.min(Vec3::ZERO),
                max: all.max + step.max(Vec3::ZERO),
            })
        };
        let bounds = (0..data.positions.len()).map(reach).fold(Bounds3::EMPTY, Bounds3::union);
        let mut joint_bounds = Vec::new();
        for (at, (joints, weights)) in data.joints.iter().zip(&data.weights).enumerate() {
            for (&joint, _) in joints.iter().zip(weights.to_array()).filter(|it| it.1 > 0.0) {
                let joint = usize::from(joint);
                joint_bounds.resize(joint_bounds.len().max(joint + 1), Bounds3::EMPTY);
                joint_bounds[joint] = joint_bounds[joint].union(reach(at));
            }
        }
        Self(Arc::new(Finished { data, bounds, joint_bounds, field }))
    }

    /// All of its vertices and triangles.
    pub fn data(&self) -> &MeshData {
        &self.0.data
    }

    /// Where each vertex is.
    pub fn positions(&self) -> &[Vec3] {
        &self.0.data.positions
    }

    /// Each vertex's unit normal.
    pub fn normals(&self) -> &[Vec3] {
        &self.0.data.normals
    }

    /// Each vertex's [tangent](MeshData::tangents).
    pub fn tangents(&self) -> &[Vec4] {
        &self.0.data.tangents
    }

    /// Each vertex's place in an image, from (0, 0) at the top left.
    pub fn uvs(&self) -> &[Vec2] {
        &self.0.data.uvs
    }

    /// Each vertex's linear colour and opacity, or none.
    pub fn colors(&self) -> &[Vec4] {
        &self.0.data.colors
    }

    /// The joints that move each vertex, or none. A joint with no weight is 0.
    pub fn joints(&self) -> &[[u16; 4]] {
        &self.0.data.joints
    }

    /// How much each of those joints counts. They add up to 1.
    pub fn weights(&self) -> &[Vec4] {
        &self.0.data.weights
    }

    /// Three vertices for each triangle, counter-clockwise from its front.
    pub fn indices(&self) -> &[u32] {
        &self.0.data.indices
    }

    /// The shapes that it can blend towards. Each has positions and normals.
    pub fn morphs(&self) -> &[Morph] {
        &self.0.data.morphs
    }

    /// The height field that it was made from, if it was.
    pub fn field(&self) -> Option<&HeightField> {
        self.0.field.as_ref()
    }

    /// The box that holds it, however it morphs.
    #[inline]
    pub fn bounds(&self) -> Bounds3 {
        self.0.bounds
    }

    /// How many joints a skin needs to move it.
    pub fn joint_count(&self) -> usize {
        self.0.joint_bounds.len()
    }

    /// A box that holds it once it is moved by `joints`, if there are any.
    pub fn skinned_bounds(&self, joints: &[Affine3A]) -> Bounds3 {
        let moved = self.0.joint_bounds.iter().zip(joints);
        let moved = moved.map(|(bounds, &joint)| bounds.transformed(joint));
        moved.reduce(Bounds3::union).unwrap_or(self.0.bounds)
    }

    /// Its positions and unit normals, with each morph blended in by its weight.
    pub fn morphed(&self, weights: &[f32]) -> (Vec<Vec3>, Vec<Vec3>) {
        let (mut positions, mut normals) = (self.positions().to_vec(), self.normals().to_vec());
        for (morph, &weight) in self.morphs().iter().zip(weights).filter(|it| *it.1 != 0.0) {
            for (all, steps) in [(&mut positions, &morph.positions), (&mut normals, &morph.normals)]
            {
                all.iter_mut().zip(steps).for_each(|(value, &step)| *value += step * weight);
            }
        }
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Z));
        (positions, normals)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (vertices, triangles) = (self.positions().len(), self.indices().len() / 3);
        write!(f, "Mesh({vertices} vertices, {triangles} triangles)")
    }
}
