//! glTF's meshes, as ours.

use glam::{Vec2, Vec3, Vec4};
use gloaming_scene::{Mesh, MeshData, Morph, Primitive};
use gltf::json::{
    self, Accessor, Index,
    mesh::{Mode, Semantic},
    validation::Checked::Valid,
};

use super::{
    file::{File, label},
    materials::Finish,
    upright,
};
use crate::{limits, stage::Stage};

/// What one of glTF's meshes became.
#[derive(Default)]
pub struct Shown {
    pub primitives: Vec<Primitive>,
    /// Its morph weights at rest.
    pub weights: Vec<f32>,
    /// How many joints a skin needs to move it.
    pub joints: usize,
}

pub fn read_all(file: &File, finishes: &[Finish], stage: &mut Stage) -> Option<Vec<Shown>> {
    let read = |(index, given): (usize, &json::Mesh)| {
        let (name, mut shown) = (label("mesh", index, &given.name), Shown::default());
        for (at, primitive) in given.primitives.iter().enumerate() {
            let part = format!("{name}, primitive {at}");
            let finish = match primitive.material {
                Some(it) => {
                    file.get(&part, "material", it).and(finishes.get(it.value())).map(Some)?
                }
                None => None,
            };
            let vertices = Vertices { file, part: &part, primitive };
            let Some(mesh) = vertices.mesh(finish.map_or(0, |finish| finish.uv_set))? else {
                continue;
            };
            shown.weights.resize(shown.weights.len().max(mesh.morphs().len()), 0.0);
            shown.joints = shown.joints.max(mesh.joint_count());
            let material = finish.map(|finish| finish.material);
            shown.primitives.push(Primitive { mesh: stage.add("", mesh), material });
        }
        shown
            .weights
            .iter_mut()
            .zip(given.weights.iter().flatten())
            .for_each(|(it, given)| *it = *given);
        Some(shown)
    };
    file.root.meshes.iter().enumerate().map(read).collect()
}

struct Vertices<'a> {
    file: &'a File<'a>,
    part: &'a str,
    primitive: &'a json::mesh::Primitive,
}

impl Vertices<'_> {
    /// Gives `Some(None)` for what has no triangles.
    fn mesh(&self, uv_set: u32) -> Option<Option<Mesh>> {
        let positions = self.vectors(self.accessor(Semantic::Positions))?;
        let indices = self.triangles(positions.len())?;
        if indices.is_empty() {
            return Some(None);
        }
        self.reserve(positions.len(), indices.len())?;
        let tangents = self.list(self.accessor(Semantic::Tangents))?.into_iter();
        let morph = |target: &json::mesh::MorphTarget| {
            Some(Morph {
                positions: self.vectors(target.positions)?,
                normals: self.vectors(target.normals)?,
            })
        };
        let mut data = MeshData {
            positions,
            indices,
            normals: self.vectors(self.accessor(Semantic::Normals))?,
            tangents: tangents.map(|[x, y, z, w]| upright([x, y, z]).extend(w)).collect(),
            uvs: self
                .list(self.accessor(Semantic::TexCoords(uv_set)))?
                .into_iter()
                .map(Vec2::from_array)
                .collect(),
            colors: self.colors()?,
            morphs: self.primitive.targets.iter().flatten().map(morph).collect::<Option<_>>()?,
            ..MeshData::default()
        };
        self.read_influences(&mut data)?;
        // Exporters write these for triangles with no area, and they can be made again.
        if !data.tangents.iter().all(|tangent| tangent.is_finite()) {
            data.tangents.clear();
        }
        // Without normals, glTF asks for flat faces.
        let data = if data.normals.is_empty() { data.faceted() } else { Ok(data) };
        data.and_then(Mesh::new)
            .map_or_else(|it| self.file.fault(self.part, it), |it| Some(Some(it)))
    }

    /// Each morph has a step for each vertex, and without normals each corner becomes a vertex.
    fn reserve(&self, vertices: usize, corners: usize) -> Option<()> {
        let is_flat = self.accessor(Semantic::Normals).is_none();
        let morphs = limits::times(self.primitive.targets.as_ref().map_or(0, Vec::len), 24);
        let count = if is_flat { corners.max(vertices) } else { vertices };
        self.file.reader.spend(limits::times(count, limits::VERTEX + morphs), "these vertices")
    }

    fn accessor(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        self.primitive.attributes.get(&Valid(semantic)).copied()
    }

    /// An accessor's elements, or none if there is no accessor.
    fn list<const N: usize>(&self, accessor: Option<Index<Accessor>>) -> Option<Vec<[f32; N]>> {
        accessor.map_or(Some(Vec::new()), |index| self.file.elements(self.part, index))
    }

    fn vectors(&self, accessor: Option<Index<Accessor>>) -> Option<Vec<Vec3>> {
        Some(self.list(accessor)?.into_iter().map(upright).collect())
    }

    fn colors(&self) -> Option<Vec<Vec4>> {
        let accessor = self.accessor(Semantic::Colors(0));
        let kind = accessor.and_then(|index| self.file.root.get(index)).map(|it| it.type_);
        Some(match kind {
            Some(Valid(json::accessor::Type::Vec3)) => self
                .list(accessor)?
                .into_iter()
                .map(|it| Vec3::from_array(it).extend(1.0))
                .collect(),
            _ => self.list(accessor)?.into_iter().map(Vec4::from_array).collect(),
        })
    }

    /// Keeps the four joints that count most at each vertex.
    fn read_influences(&self, data: &mut MeshData) -> Option<()> {
        for set in (0..).take_while(|&set| self.accessor(Semantic::Joints(set)).is_some()) {
            let joints = self.list::<4>(self.accessor(Semantic::Joints(set)))?;
            let weights = self.list::<4>(self.accessor(Semantic::Weights(set)))?;
            let count = data.positions.len();
            if joints.len() != count || weights.len() != count {
                return self.file.fault(self.part, "it needs joints and weights for each vertex");
            }
            data.joints.resize(count, [0; 4]);
            data.weights.resize(count, Vec4::ZERO);
            for (at, (joints, weights)) in joints.into_iter().zip(weights).enumerate() {
                for (joint, weight) in joints.into_iter().zip(weights) {
                    let least = data.weights[at].min_position();
                    if weight > data.weights[at][least] {
                        (data.joints[at][least], data.weights[at][least]) = (joint as u16, weight);
                    }
                }
            }
        }
        Some(())
    }

    fn triangles(&self, vertices: usize) -> Option<Vec<u32>> {
        let corners: Vec<u32> = match self.primitive.indices {
            _ if self.accessor(Semantic::Positions).is_none() => Vec::new(),
            None => (0..vertices as u32).collect(),
            indices => self.list(indices)?.into_iter().map(|[index]| index as u32).collect(),
        };
        if let Some(index) = corners.iter().find(|&&index| index as usize >= vertices) {
            let cause = format!("index {index} is out of range: there are {vertices} vertices");
            return self.file.fault(self.part, cause);
        }
        let threes = corners.windows(3);
        Some(match self.primitive.mode {
            Valid(Mode::Triangles) => corners,
            Valid(Mode::TriangleStrip) => threes
                .enumerate()
                .flat_map(|(at, it)| [it[0], it[1 + at % 2], it[2 - at % 2]])
                .collect(),
            Valid(Mode::TriangleFan) => threes.flat_map(|it| [corners[0], it[1], it[2]]).collect(),
            Valid(_) => Vec::new(),
            _ => return self.file.fault(self.part, "its `mode` is not one of glTF's"),
        })
    }
}
