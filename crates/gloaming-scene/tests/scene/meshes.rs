//! Shapes against their formulas, and the normals and tangents that are made for a mesh.

use std::f32::consts::PI;

use gloaming_scene::{
    HeightField, Mesh, MeshData, Morph,
    glam::{Vec2, Vec3, uvec2, vec2, vec3},
};

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [usize; 3]> {
    mesh.indices().as_chunks::<3>().0.iter().map(|corners| corners.map(|at| at as usize))
}

/// It is only right for a closed mesh whose faces all look outwards.
fn volume(mesh: &Mesh) -> f32 {
    let corners = triangles(mesh).map(|it| it.map(|at| mesh.positions()[at] + 3.0));
    corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn hills() -> HeightField {
    let height = |at: Vec2| (at.x * 0.11).sin() * 9.0 + (at.y * 0.07).cos() * 5.0 + at.y * 0.2;
    HeightField::from_fn(vec2(120.0, 80.0), uvec2(12, 10), height).unwrap()
}

#[test]
fn solids_are_closed_and_have_the_volumes_of_their_formulas() {
    let cup = [(0.0, 0.0), (4.0, 0.0), (4.0, 5.0), (3.0, 5.0), (3.0, 1.0), (0.0, 1.0)];
    for (mesh, wanted) in [
        (Mesh::cuboid(vec3(2.0, 3.0, 4.0)), 24.0),
        (Mesh::sphere(5.0, 128), 4.0 / 3.0 * PI * 125.0),
        (Mesh::cylinder(3.0, 7.0, 128), PI * 9.0 * 7.0),
        (Mesh::cone(3.0, 0.0, 7.0, 128), PI * 9.0 * 7.0 / 3.0),
        (Mesh::lathe(&cup.map(Vec2::from), 128), PI * (16.0 * 5.0 - 9.0 * 4.0)),
    ] {
        let mesh = mesh.unwrap();
        assert!((volume(&mesh) / wanted - 1.0).abs() < 2e-3, "{} for {wanted}", volume(&mesh));
    }
    let bounds = Mesh::cuboid(vec3(2.0, 3.0, 4.0)).unwrap().bounds();
    assert_eq!((bounds.min, bounds.max), (vec3(-1.0, -1.5, 0.0), vec3(1.0, 1.5, 4.0)));
}

#[test]
fn every_shape_has_normals_and_tangents_that_follow_its_faces_and_its_image() {
    for mesh in [
        Mesh::cuboid(vec3(2.0, 3.0, 4.0)).unwrap(),
        Mesh::sphere(5.0, 32).unwrap(),
        Mesh::cone(3.0, 1.0, 7.0, 32).unwrap(),
        Mesh::plane(vec2(4.0, 2.0), uvec2(3, 2)).unwrap(),
        Mesh::height_field(&hills()),
    ] {
        for [a, b, c] in triangles(&mesh) {
            let (at, uv) = (mesh.positions(), mesh.uvs());
            let face = (at[b] - at[a]).cross(at[c] - at[a]).normalize();
            let (normal, tangent) = (mesh.normals()[a], mesh.tangents()[a]);
            assert!(normal.is_normalized() && normal.dot(face) > 0.8, "{mesh:?}");
            assert_eq!(tangent.w, 1.0, "no image is mirrored on {mesh:?}");
            let (right, up) = (tangent.truncate(), normal.cross(tangent.truncate()));
            assert!(right.is_normalized() && right.dot(normal).abs() < 1e-4);
            for other in [b, c] {
                let (step, across) = (at[other] - at[a], uv[other] - uv[a]);
                assert!(step.dot(right) * across.x - step.dot(up) * across.y > 0.0, "{mesh:?}");
            }
        }
    }
}

#[test]
fn a_mirrored_image_splits_the_tangents_on_its_seam() {
    let positions = vec![vec3(-1.0, 0.0, 0.0), Vec3::ZERO, Vec3::Y, Vec3::X];
    let uvs = vec![Vec2::Y, Vec2::ONE, Vec2::X, Vec2::Y];
    let data = MeshData { positions, uvs, indices: vec![0, 1, 2, 1, 3, 2], ..MeshData::default() };
    let mesh = Mesh::new(data).unwrap();
    for (corners, side) in triangles(&mesh).zip([1.0, -1.0]) {
        corners
            .iter()
            .for_each(|&at| assert_eq!(mesh.tangents()[at], (Vec3::X * side).extend(side)));
    }
}

#[test]
fn the_height_query_lies_on_the_triangles() {
    let (field, mut dice) = (hills(), fastrand::Rng::with_seed(1));
    let mesh = Mesh::height_field(&field);
    for corners in triangles(&mesh) {
        let shares = [(); 3].map(|()| dice.f32() + 1e-3);
        let sum: Vec3 = corners.iter().zip(shares).map(|(&at, it)| mesh.positions()[at] * it).sum();
        let point = sum / shares.iter().sum::<f32>();
        assert!((field.height(point.x, point.y).unwrap() - point.z).abs() < 1e-3);
    }
    assert!(field.height(60.0, -40.0).is_some());
    assert_eq!([field.height(60.1, 0.0), field.height(f32::NAN, 0.0)], [None; 2]);
    let rows = HeightField::new(Vec2::splat(2.0), 2, vec![1.0, 2.0, 3.0, 4.0]).unwrap();
    assert_eq!(rows.height(1.0, 1.0), Some(2.0), "the first row is the northern one");
}

#[test]
fn a_morph_moves_positions_and_turns_the_normals_that_were_made() {
    let morphs = vec![Morph { positions: vec![Vec3::ZERO, Vec3::Z, Vec3::ZERO], normals: vec![] }];
    let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
    let mesh = Mesh::new(MeshData { positions, morphs, ..MeshData::default() }).unwrap();
    let (positions, normals) = mesh.morphed(&[1.0]);
    assert_eq!((positions[1], mesh.bounds().max), (vec3(1.0, 0.0, 1.0), Vec3::ONE));
    assert!(normals[0].abs_diff_eq(vec3(-1.0, 0.0, 1.0).normalize(), 1e-6));
}

#[test]
fn bad_vertices_are_refused_by_name() {
    let good = || MeshData { positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y], ..MeshData::default() };
    for (data, key) in [
        (MeshData::default(), "positions"),
        (MeshData { positions: vec![Vec3::NAN; 3], ..good() }, "positions"),
        (MeshData { indices: vec![0, 1, 3], ..good() }, "indices"),
        (MeshData { indices: vec![0, 1], ..good() }, "indices"),
        (MeshData { uvs: vec![Vec2::ZERO], ..good() }, "uvs"),
        (MeshData { joints: vec![[0; 4]; 3], ..good() }, "joints"),
    ] {
        assert_eq!(Mesh::new(data).unwrap_err().key, key);
    }
    assert_eq!(Mesh::sphere(1.0, u32::MAX).unwrap_err().key, "segments");
    assert_eq!(Mesh::plane(Vec2::ONE, uvec2(0, 1)).unwrap_err().key, "cells");
}
