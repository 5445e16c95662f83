//! The built-in shapes.

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};

use super::{
    HeightField, Mesh, MeshData,
    height_field::{check_cells, grid_uvs, place},
};
use crate::{
    invalid::{self, Invalid},
    turn,
};

/// A lathe's outline is smooth where it bends by less than 40°.
const CREASE_COSINE: f32 = 0.766;

impl Mesh {
    /// How many sides a round shape has, unless it is told otherwise.
    pub const SEGMENTS: u32 = 32;

    /// A box that stands on the origin. Each face shows the whole of an image.
    pub fn cuboid(size: Vec3) -> Result<Self, Invalid> {
        invalid::each("size", size.to_array(), invalid::positive)?;
        let mut data = MeshData::default();
        for normal in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]) {
            let up = if normal.z == 0.0 { Vec3::Z } else { Vec3::Y * normal.z };
            add_grid(&mut data, UVec2::ONE, |uv| {
                let at = place(Vec2::ONE, uv);
                (up.cross(normal) * at.x + up * at.y + (normal + Vec3::Z) / 2.0) * size
            });
        }
        Self::new(data)
    }

    /// A ball about the origin. An image wraps round it as a map of the world does.
    pub fn sphere(radius: f32, segments: u32) -> Result<Self, Invalid> {
        invalid::positive("radius", radius)?;
        check_segments(segments)?;
        let mut data = MeshData::default();
        add_grid(&mut data, uvec2(segments, segments.div_ceil(2)), |uv| {
            let latitude = turn(90.0 - uv.y * 180.0);
            (round(uv.x) * latitude.x).extend(latitude.y) * radius
        });
        data.normals.clone_from(&data.positions);
        Self::new(data)
    }

    /// A closed cylinder that stands on the origin.
    pub fn cylinder(radius: f32, height: f32, segments: u32) -> Result<Self, Invalid> {
        invalid::positive("radius", radius)?;
        Self::cone(radius, radius, height, segments)
    }

    /// A cylinder whose top has a radius of its own. An image wraps round its side, and lies flat
    /// on each end.
    pub fn cone(radius: f32, top_radius: f32, height: f32, segments: u32) -> Result<Self, Invalid> {
        invalid::positive("radius", radius)?;
        invalid::not_negative("top_radius", top_radius)?;
        invalid::positive("height", height)?;
        check_segments(segments)?;
        let mut data = turned(&[vec2(radius, 0.0), vec2(top_radius, height)], segments);
        for (radius, z, up) in [(radius, 0.0, -1.0), (top_radius, height, 1.0)] {
            if radius == 0.0 {
                continue;
            }
            let first = data.positions.len() as u32;
            for rim in (0..segments).map(|at| round(up * at as f32 / segments as f32)) {
                data.positions.push((rim * radius).extend(z));
                data.normals.push(Vec3::Z * up);
                data.uvs.push(vec2(rim.x, -rim.y * up) / 2.0 + 0.5);
            }
            data.indices.extend((2..segments).flat_map(|at| [first, first + at - 1, first + at]));
        }
        Self::new(data)
    }

    /// An outline of (radius, z) points, from the bottom up, turned round the z axis. It is smooth
    /// where it bends by less than 40°.
    pub fn lathe(points: &[Vec2], segments: u32) -> Result<Self, Invalid> {
        check_segments(segments)?;
        invalid::finite("points", points.iter().flat_map(Vec2::to_array))?;
        let mut points = points.to_vec();
        points.dedup();
        let fits = (2..=1024).contains(&points.len());
        invalid::require(fits, "points", "needs from 2 to 1024 different points")?;
        Self::new(turned(&points, segments))
    }

    /// A level rectangle about the origin that faces up, cut into columns and rows of cells.
    pub fn plane(size: Vec2, cells: UVec2) -> Result<Self, Invalid> {
        invalid::each("size", size.to_array(), invalid::positive)?;
        check_cells(cells)?;
        let mut data = MeshData::default();
        add_grid(&mut data, cells, |uv| place(size, uv).extend(0.0));
        Self::new(data)
    }

    /// Terrain. A model of it is ground, for [`World::ground`](crate::world::World::ground) and
    /// [`Motion::on_ground`](crate::Motion::on_ground).
    pub fn height_field(field: &HeightField) -> Self {
        let (mut data, mut heights) = (MeshData::default(), field.heights().iter().copied());
        add_grid(&mut data, field.cells(), |uv| {
            place(field.size(), uv).extend(heights.next().unwrap_or_default())
        });
        Self::finish(data, Some(field.clone()))
    }
}

fn check_segments(segments: u32) -> invalid::Checked {
    invalid::require((3..=1024).contains(&segments), "segments", "must be from 3 to 1024")
}

/// The direction at a share of a turn. It starts in the north, where a seam is least seen.
fn round(share: f32) -> Vec2 {
    turn(90.0 + share * 360.0)
}

/// Adds a sheet that is seen from the front with u to the right and v down.
fn add_grid(data: &mut MeshData, cells: UVec2, position: impl FnMut(Vec2) -> Vec3) {
    let (first, columns) = (data.positions.len() as u32, cells.x + 1);
    data.uvs.extend(grid_uvs(cells));
    data.positions.extend(grid_uvs(cells).map(position));
    for at in (0..cells.y).flat_map(|y| (0..cells.x).map(move |x| first + y * columns + x)) {
        for triangle in [[at, at + columns, at + columns + 1], [at, at + columns + 1, at + 1]] {
            // At a pole, half of a cell has no area.
            let [a, b, c] = triangle.map(|at| data.positions[at as usize]);
            if a != b && b != c && c != a {
                data.indices.extend(triangle);
            }
        }
    }
}

fn turned(points: &[Vec2], segments: u32) -> MeshData {
    let steps: Vec<Vec2> = points.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let length: f32 = steps.iter().map(|step| step.length()).sum();
    let outwards = |at: usize| steps.get(at).map(|step| -step.perp().normalize_or(Vec2::NEG_X));
    let (mut data, mut climbed) = (MeshData::default(), 0.0);
    for (at, step) in steps.iter().enumerate() {
        let own = outwards(at).unwrap_or_default();
        let towards = |other: usize| {
            own + outwards(other).filter(|it| it.dot(own) > CREASE_COSINE).unwrap_or(own)
        };
        let rings = [(points[at + 1], towards(at + 1)), (points[at], towards(at.wrapping_sub(1)))];
        let (first, mut normals) = (data.uvs.len(), Vec::new());
        add_grid(&mut data, uvec2(segments, 1), |uv| {
            let (point, normal) = rings[uv.y as usize];
            normals.push((round(uv.x) * normal.x).extend(normal.y));
            (round(uv.x) * point.x).extend(point.y)
        });
        data.normals.extend(normals);
        for uv in &mut data.uvs[first..] {
            uv.y = 1.0 - (climbed + step.length() * (1.0 - uv.y)) / length;
        }
        climbed += step.length();
    }
    data
}
