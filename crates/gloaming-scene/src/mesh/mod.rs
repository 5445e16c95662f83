//! Triangles: the user's own, and the built-in shapes.

mod data;
mod frames;
mod height_field;
mod hull;
mod shapes;
mod tree;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use glam::{Affine3A, Vec2, Vec3, Vec4};

pub(crate) use self::tree::Tree;
pub use self::{
    data::{MeshData, Morph},
    height_field::HeightField,
    hull::Hull,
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
    /// For each morph, the furthest that it moves a vertex along each axis.
    morph_reach: Vec<Vec3>,
    field: Option<HeightField>,
    hull: Hull,
    /// It is made when a query first meets the mesh.
    tree: OnceLock<Tree>,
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
        let furthest =
            |it: &Morph| it.positions.iter().fold(Vec3::ZERO, |far, at| far.max(at.abs()));
        let morph_reach = data.morphs.iter().map(furthest).collect();
        let hull = if field.is_some() { Hull::Ground } else { Hull::of(&data) };
        let tree = OnceLock::new();
        Self(Arc::new(Finished { data, bounds, joint_bounds, morph_reach, field, hull, tree }))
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

    /// The box that holds it, at any morph weights from 0 to 1.
    #[inline]
    pub fn bounds(&self) -> Bounds3 {
        self.0.bounds
    }

    /// How many joints a skin needs to move it.
    pub fn joint_count(&self) -> usize {
        self.0.joint_bounds.len()
    }

    /// A box that holds it at some morph weights, once it is moved by any `joints`.
    pub fn posed_bounds(&self, joints: &[Affine3A], weights: &[f32]) -> Bounds3 {
        let morphs = self.0.morph_reach.iter().zip(weights);
        let excess: Vec3 = morphs.map(|(reach, it)| reach * (it - it.clamp(0.0, 1.0)).abs()).sum();
        let grown = |it: &Bounds3| Bounds3 { min: it.min - excess, max: it.max + excess };
        let moved = self.0.joint_bounds.iter().zip(joints);
        let moved = moved.map(|(bounds, &joint)| grown(bounds).transformed(joint));
        moved.reduce(Bounds3::union).unwrap_or(grown(&self.0.bounds))
    }

    /// Its positions after its morphs, and then after any joints.
    pub(crate) fn posed(&self, joints: &[Affine3A], weights: &[f32]) -> Vec<Vec3> {
        let mut positions = self.blended(self.positions(), |morph| &morph.positions, weights);
        if !joints.is_empty() {
            for (at, (own, shares)) in
                positions.iter_mut().zip(self.joints().iter().zip(self.weights()))
            {
                let by =
                    |it: usize| joints[usize::from(own[it])].transform_point3(*at) * shares[it];
                *at = (0..4).map(by).sum();
            }
        }
        positions
    }

    pub(crate) fn tree(&self) -> &Tree {
        self.0.tree.get_or_init(|| Tree::new(self.positions(), self.indices()))
    }

    /// Its positions and unit normals, with each morph blended in by its weight.
    pub fn morphed(&self, weights: &[f32]) -> (Vec<Vec3>, Vec<Vec3>) {
        let mut normals = self.blended(self.normals(), |morph| &morph.normals, weights);
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Z));
        (self.posed(&[], weights), normals)
    }

    fn blended(&self, rest: &[Vec3], steps: fn(&Morph) -> &[Vec3], weights: &[f32]) -> Vec<Vec3> {
        let mut all = rest.to_vec();
        for (morph, &weight) in self.morphs().iter().zip(weights).filter(|it| *it.1 != 0.0) {
            all.iter_mut().zip(steps(morph)).for_each(|(value, &step)| *value += step * weight);
        }
        all
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (vertices, triangles) = (self.positions().len(), self.indices().len() / 3);
        write!(f, "Mesh({vertices} vertices, {triangles} triangles)")
    }
}
