//! Builds a prop out of simple solids.

use std::{collections::BTreeMap, f32::consts::TAU};

use gloaming_scene::{
    Color, Mesh, MeshData,
    glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3},
};

/// How many units of a flat face one copy of a texture covers.
const TEXTURE_SPAN: f32 = 16.0;

/// What a part is made of. Each is one material in the prop's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    #[default]
    Matt,
    Paint,
    Metal,
    Glass,
    /// What a scene gives a material of its own.
    Skin,
}

#[derive(Default)]
pub struct Kit {
    pub(super) parts: BTreeMap<Finish, MeshData>,
    placing: Affine3A,
    finish: Finish,
    color: Vec3,
}

/// The corners of a closed outline in space.
pub type Ring = Vec<Vec3>;

impl Kit {
    pub fn build(model: impl FnOnce(&mut Self)) -> Self {
        let mut kit = Self::default();
        model(&mut kit);
        kit
    }

    /// For what is modelled facing east. In a glTF file, things face south.
    pub fn vehicle(model: impl FnOnce(&mut Self)) -> Self {
        Self::build(|kit| kit.turned(Vec3::ZERO, Vec3::Z, -90.0, model))
    }

    /// Sets what the next solids are made of.
    pub fn with(&mut self, finish: Finish, color: Color) -> &mut Self {
        (self.finish, self.color) = (finish, color.to_linear());
        self
    }

    pub fn placed(&mut self, placing: Affine3A, model: impl FnOnce(&mut Self)) {
        let outer = self.placing;
        self.placing = outer * placing;
        model(self);
        self.placing = outer;
    }

    pub fn turned(&mut self, at: Vec3, axis: Vec3, degrees: f32, model: impl FnOnce(&mut Self)) {
        let turn = Quat::from_axis_angle(axis, degrees.to_radians());
        self.placed(Affine3A::from_rotation_translation(turn, at), model);
    }

    /// Models the left side, and mirrors it to the right.
    pub fn both_sides(&mut self, model: impl Fn(&mut Self)) {
        for side in [1.0, -1.0] {
            self.placed(Affine3A::from_scale(vec3(1.0, side, 1.0)), &model);
        }
    }

    /// Repeats a part evenly round an axis.
    pub fn around(&mut self, axis: Vec3, count: u32, model: impl Fn(&mut Self)) {
        for at in 0..count {
            self.turned(Vec3::ZERO, axis, 360.0 * at as f32 / count as f32, &model);
        }
    }

    pub fn block(&mut self, center: Vec3, size: Vec3) {
        let half = size / 2.0;
        self.angular(&[-half.z, half.z].map(|z| {
            level(center.x - half.x..center.x + half.x, half.y, center.z + z)
                .into_iter()
                .map(|at| at + Vec3::Y * center.y)
                .collect()
        }));
    }

    /// A square bar.
    pub fn beam(&mut self, from: Vec3, to: Vec3, width: f32) {
        let along = (to - from).normalize();
        let right = along.cross(Vec3::Z).normalize_or(Vec3::X) * width / 2.0;
        let up = right.cross(along);
        let corners = [right + up, up - right, -right - up, right - up];
        self.angular(&[from, to].map(|end| corners.map(|corner| end + corner).into()));
    }

    /// A closed tube, with as many sides as its size deserves.
    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32) {
        let length = from.distance(to);
        let outline = [(0.0, 0.0), (radius, 0.0), (radius, length), (0.0, length)];
        self.lathe(from, to - from, (4.0 + radius * 2.0).min(16.0) as u32, &outline);
    }

    /// An outline of (radius, distance) points, turned round an axis.
    pub fn lathe(&mut self, from: Vec3, axis: Vec3, sides: u32, outline: &[(f32, f32)]) {
        let outline: Vec<Vec2> = outline.iter().map(|&point| point.into()).collect();
        let mesh = Mesh::lathe(&outline, sides).expect("the props' outlines are valid");
        let turn = Quat::from_rotation_arc(Vec3::Z, axis.normalize());
        self.placed(Affine3A::from_rotation_translation(turn, from), |kit| kit.add(&mesh));
    }

    /// A convex outline of (x, z) points, between two values of y.
    pub fn prism(&mut self, outline: &[(f32, f32)], sides: [f32; 2]) {
        self.angular(&sides.map(|y| outline.iter().map(|&(x, z)| vec3(x, y, z)).collect()));
    }

    /// A solid with flat faces, through convex rings of as many corners each.
    pub fn angular(&mut self, rings: &[Ring]) {
        let mut data = hull(rings).faceted().expect("the props' rings are valid");
        for corners in data.positions.as_chunks::<3>().0 {
            let facing =
                (corners[1] - corners[0]).cross(corners[2] - corners[0]).abs().max_position();
            let flat = |at: Vec3| [vec2(at.y, -at.z), vec2(at.x, -at.z), at.truncate()][facing];
            data.uvs.extend(corners.map(|at| flat(at) / TEXTURE_SPAN));
        }
        self.add_data(data);
    }

    /// The same, but smooth.
    pub fn rounded(&mut self, rings: &[Ring]) {
        self.add_data(hull(rings));
    }

    /// Flat triangles that show from both sides.
    pub fn sheet(&mut self, triangles: impl IntoIterator<Item = [Vec3; 3]>) {
        let positions = triangles.into_iter().flat_map(|[a, b, c]| [a, b, c, a, c, b]).collect();
        self.add_data(MeshData { positions, ..MeshData::default() });
    }

    /// Gives the skin's vertices new texture coordinates, by where they are.
    pub fn project(&mut self, uv: impl Fn(Vec3) -> Vec2) {
        let (skin, back) = (self.parts.entry(Finish::Skin).or_default(), self.placing.inverse());
        skin.uvs = skin.positions.iter().map(|&at| uv(back.transform_point3(at))).collect();
    }

    /// All of it as one mesh, whatever its finishes.
    pub fn mesh(&self) -> Mesh {
        let mut all = MeshData::default();
        self.parts.values().for_each(|part| append(&mut all, part));
        Mesh::new(all).expect("the props are valid")
    }

    fn add_data(&mut self, data: MeshData) {
        self.add(&Mesh::new(data).expect("the props' parts are valid"));
    }

    fn add(&mut self, mesh: &Mesh) {
        let (mut data, placing) = (mesh.data().clone(), self.placing);
        let turning = placing.matrix3.inverse().transpose();
        data.positions.iter_mut().for_each(|at| *at = placing.transform_point3(*at));
        data.normals.iter_mut().for_each(|normal| *normal = (turning * *normal).normalize());
        data.colors = vec![self.color.extend(1.0); data.positions.len()];
        if placing.matrix3.determinant() < 0.0 {
            data.indices.reverse();
        }
        append(self.parts.entry(self.finish).or_default(), &data);
    }
}

/// Adds triangles. Vertices that are alike become one, since each costs time in every pass.
fn append(all: &mut MeshData, more: &MeshData) {
    let mut known = BTreeMap::new();
    for at in more.indices.iter().map(|&at| at as usize) {
        let (position, normal, uv) = (more.positions[at], more.normals[at], more.uvs[at]);
        let key = [position, normal, uv.extend(0.0), more.colors[at].truncate()];
        let index = known
            .entry(key.map(|it| (it * 512.0).round().as_ivec3().to_array()))
            .or_insert_with(|| {
                all.positions.push(position);
                all.normals.push(normal);
                all.uvs.push(uv);
                all.colors.push(more.colors[at]);
                all.positions.len() as u32 - 1
            });
        all.indices.push(*index);
    }
}

/// Joins rings and closes the ends, facing outwards whichever way the rings go round.
fn hull(rings: &[Ring]) -> MeshData {
    let (positions, count) = (rings.concat(), rings[0].len() as u32);
    let last = positions.len() as u32 - count;
    let mut indices = Vec::new();
    for at in 0..last {
        let next = at - at % count + (at + 1) % count;
        indices.extend([at, next, next + count, at, next + count, at + count]);
    }
    indices.extend((2..count).flat_map(|at| [0, at, at - 1, last, last + at - 1, last + at]));
    let corners = indices
        .as_chunks::<3>()
        .0
        .iter()
        .map(|it| it.map(|at| positions[at as usize] - positions[0]));
    if corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f32>() < 0.0 {
        indices.reverse();
    }
    MeshData { positions, indices, ..MeshData::default() }
}

/// A level rectangle that is as wide to the left as to the right.
pub fn level(x: std::ops::Range<f32>, half: f32, z: f32) -> Ring {
    vec![
        vec3(x.start, -half, z),
        vec3(x.end, -half, z),
        vec3(x.end, half, z),
        vec3(x.start, half, z),
    ]
}

/// Directions that are spread evenly round a circle.
pub fn compass(count: u32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |at| Vec2::from_angle(TAU * at as f32 / count as f32))
}

/// The ellipses of a body that lies along x. Each is given as its x, z, half-width and half-height.
pub fn ribs(sides: u32, sections: &[[f32; 4]]) -> Vec<Ring> {
    let rib = |&[x, z, wide, high]: &[f32; 4]| {
        compass(sides).map(|way| vec3(x, way.x * wide, z + way.y * high)).collect()
    };
    sections.iter().map(rib).collect()
}
