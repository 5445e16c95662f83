//! Vertices as they are given, and their rules.

use glam::{Vec2, Vec3, Vec4};

use super::frames;
use crate::invalid::{self, Checked};

/// What a [`Mesh`](super::Mesh) is made from. Only `positions` is needed. Each other list of
/// vertex values is empty, or as long as that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshData {
    /// Where each vertex is.
    pub positions: Vec<Vec3>,
    /// Three vertices for each triangle, counter-clockwise from its front. Without any, each
    /// three vertices in turn are one.
    pub indices: Vec<u32>,
    /// Which way each vertex faces.
    pub normals: Vec<Vec3>,
    /// The way that an image's right lies. Its up is `w × normal × tangent`, where w is 1 or -1.
    pub tangents: Vec<Vec4>,
    /// Places in an image, from (0, 0) at the top left to (1, 1) at the bottom right.
    pub uvs: Vec<Vec2>,
    /// Linear colours and opacities, which multiply the material's.
    pub colors: Vec<Vec4>,
    /// Up to four joints of a [`Skin`](crate::Skin) that move each vertex.
    pub joints: Vec<[u16; 4]>,
    /// How much each of those joints counts.
    pub weights: Vec<Vec4>,
    /// Shapes that it can blend towards.
    pub morphs: Vec<Morph>,
}

/// What is added to each vertex of a mesh at a weight of 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Morph {
    /// Added to the positions.
    pub positions: Vec<Vec3>,
    /// Added to the normals. It may be empty.
    pub normals: Vec<Vec3>,
}

impl MeshData {
    /// The most vertices that a mesh may have, and the most triangles.
    pub const MOST: usize = 1 << 22;

    /// The most that its morphs times its vertices may be.
    pub const MOST_MORPHED: usize = 1 << 24;

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Checked {
        let count = self.positions.len();
        invalid::require(count >= 3, "positions", "needs at least three vertices")?;
        invalid::require(count <= Self::MOST, "positions", "may have at most 4194304 vertices")?;
        let is_few = self.morphs.len().saturating_mul(count) <= Self::MOST_MORPHED;
        invalid::require(is_few, "morphs", "may move at most 16777216 vertices between them")?;
        let corners = if self.indices.is_empty() { count } else { self.indices.len() };
        invalid::require(corners % 3 == 0, "indices", "must give three vertices to each triangle")?;
        let few = corners / 3 <= Self::MOST;
        invalid::require(few, "indices", "may give at most 4194304 triangles")?;
        let exist = self.indices.iter().all(|&index| (index as usize) < count);
        invalid::require(exist, "indices", "must be less than the number of vertices")?;
        let each = |key, length: usize, numbers: &[f32]| {
            let fits = length == 0 || length == count;
            invalid::require(fits, key, "must have one value for each vertex")?;
            invalid::finite(key, numbers.iter().copied())
        };
        use bytemuck::cast_slice as numbers;
        each("positions", count, numbers(&self.positions))?;
        each("normals", self.normals.len(), numbers(&self.normals))?;
        each("tangents", self.tangents.len(), numbers(&self.tangents))?;
        each("uvs", self.uvs.len(), numbers(&self.uvs))?;
        each("colors", self.colors.len(), numbers(&self.colors))?;
        each("weights", self.weights.len(), numbers(&self.weights))?;
        let paired = self.joints.len() == self.weights.len();
        invalid::require(paired, "joints", "must be as many as `weights`")?;
        let mut steps = self.morphs.iter().flat_map(|morph| [&morph.positions, &morph.normals]);
        steps.try_for_each(|steps| each("morphs", steps.len(), numbers(steps)))
    }

    /// Gives each triangle vertices of its own and drops the normals, so that every face is flat.
    pub fn faceted(mut self) -> Result<Self, invalid::Invalid> {
        self.validate()?;
        (self.normals, self.tangents) = (Vec::new(), Vec::new());
        self.morphs.iter_mut().for_each(|morph| morph.normals.clear());
        let corners = std::mem::take(&mut self.indices);
        let is_few = corners.len() <= Self::MOST
            && self.morphs.len().saturating_mul(corners.len()) <= Self::MOST_MORPHED;
        invalid::require(is_few, "indices", "are too many for each to have a vertex of its own")?;
        if !corners.is_empty() {
            self.pick(&corners);
        }
        Ok(self)
    }

    /// Replaces the vertices with those that `picks` names, in its order.
    pub(super) fn pick(&mut self, picks: &[u32]) {
        fn from<T: Copy>(values: &mut Vec<T>, picks: &[u32]) {
            if !values.is_empty() {
                *values = picks.iter().map(|&at| values[at as usize]).collect();
            }
        }
        from(&mut self.positions, picks);
        from(&mut self.normals, picks);
        from(&mut self.tangents, picks);
        from(&mut self.uvs, picks);
        from(&mut self.colors, picks);
        from(&mut self.joints, picks);
        from(&mut self.weights, picks);
        for morph in &mut self.morphs {
            from(&mut morph.positions, picks);
            from(&mut morph.normals, picks);
        }
    }

    /// Fills in what valid data leaves out.
    pub(super) fn complete(&mut self) {
        let count = self.positions.len();
        if self.indices.is_empty() {
            self.indices = (0..count as u32).collect();
        }
        self.uvs.resize(count, Vec2::ZERO);
        let makes_normals = self.normals.is_empty();
        if makes_normals {
            self.normals = frames::normals(&self.positions, &self.indices);
        }
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Z));
        for morph in &mut self.morphs {
            morph.positions.resize(count, Vec3::ZERO);
            if makes_normals {
                let moved = self.positions.iter().zip(&morph.positions).map(|(&a, &b)| a + b);
                let turned = frames::normals(&moved.collect::<Vec<_>>(), &self.indices);
                morph.normals = turned.iter().zip(&self.normals).map(|(&a, &b)| a - b).collect();
            }
            morph.normals.resize(count, Vec3::ZERO);
        }
        for (joints, weights) in self.joints.iter_mut().zip(&mut self.weights) {
            let given = weights.max(Vec4::ZERO);
            let sum = given.element_sum();
            *weights = if sum > 1e-12 { given / sum } else { Vec4::X };
            *joints = std::array::from_fn(|at| if weights[at] > 0.0 { joints[at] } else { 0 });
        }
        if self.tangents.is_empty() {
            frames::add_tangents(self);
        }
        for (tangent, &normal) in self.tangents.iter_mut().zip(&self.normals) {
            let along = tangent.truncate().reject_from_normalized(normal).try_normalize();
            let along = along.unwrap_or_else(|| normal.any_orthonormal_vector());
            *tangent = along.extend(if tangent.w < 0.0 { -1.0 } else { 1.0 });
        }
    }
}
