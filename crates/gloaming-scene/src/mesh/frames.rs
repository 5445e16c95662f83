//! Makes the normals and tangents that a mesh lacks.

use glam::{Vec3, Vec4};

use super::MeshData;

/// Each vertex's normal: the mean of its triangles', weighted by their angles there, so that it
/// does not depend on how a face was cut up.
pub(super) fn normals(positions: &[Vec3], indices: &[u32]) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for triangle in indices.as_chunks::<3>().0 {
        let corners = triangle.map(|at| positions[at as usize]);
        let sides = [0, 1, 2].map(|at| (corners[(at + 1) % 3] - corners[at]).normalize_or_zero());
        let normal = sides[0].cross(sides[1]).normalize_or_zero();
        for (at, &vertex) in triangle.iter().enumerate() {
            let angle = (-sides[at].dot(sides[(at + 2) % 3])).clamp(-1.0, 1.0).acos();
            sums[vertex as usize] += normal * angle;
        }
    }
    sums.iter().map(|sum| sum.normalize_or(Vec3::Z)).collect()
}

/// Adds tangents, not yet of unit length. Where an image is mirrored, a vertex on the seam is
/// split in two, since its triangles' tangents would cancel.
pub(super) fn add_tangents(data: &mut MeshData) {
    let count = data.positions.len();
    let mut tangents = vec![Vec4::ZERO; count];
    let mut picks: Vec<u32> = (0..count as u32).collect();
    let mut twins = vec![None; count];
    for triangle in data.indices.as_chunks_mut::<3>().0 {
        let [a, b, c] = triangle.map(|at| (data.positions[at as usize], data.uvs[at as usize]));
        let (one, other) = ((b.0 - a.0, b.1 - a.1), (c.0 - a.0, c.1 - a.1));
        let area = one.1.perp_dot(other.1);
        let Some(right) = ((one.0 * other.1.y - other.0 * one.1.y) / area).try_normalize() else {
            continue;
        };
        // An image's v runs down, so one that is not mirrored has a negative area.
        let hand = -area.signum();
        for vertex in triangle {
            if tangents[*vertex as usize].w == -hand {
                *vertex = *twins[*vertex as usize].get_or_insert_with(|| {
                    picks.push(*vertex);
                    tangents.push(Vec4::ZERO);
                    picks.len() as u32 - 1
                });
            }
            let sum = &mut tangents[*vertex as usize];
            *sum = (sum.truncate() + right).extend(hand);
        }
    }
    if picks.len() > count {
        data.pick(&picks);
    }
    data.tangents = tangents;
}
