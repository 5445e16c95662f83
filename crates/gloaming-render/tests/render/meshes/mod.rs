//! Meshes and the perspective camera, against ray casts and formulas.

mod drawing;
mod lighting;
mod panels;
mod shadows;

use std::f32::consts::FRAC_PI_4;

use gloaming_scene::{
    Handle, Mesh, MeshMaterial, Model, Projection,
    glam::{Quat, Vec2, vec2},
};

use crate::{rig::*, *};

/// A box that stands on `position`, as both a model and something to cast rays at.
#[derive(Clone, Copy)]
struct Block {
    position: Vec3,
    size: Vec3,
    rotation: f32,
    color: Color,
}

struct Hit {
    distance: f32,
    normal: Vec3,
    color: Color,
}

impl Block {
    fn new(position: Vec3, size: Vec3) -> Self {
        Self { position, size, rotation: 0.0, color: Color::WHITE }
    }

    /// Some stand and some float, in the four quarters of the ground round the origin.
    fn scatter(seed: u64) -> Vec<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let quarters = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        let block = |(index, quarter): (usize, Vec2)| {
            let mut some = |most: f32| random.f32() * most;
            let position = (quarter * (30.0 + some(10.0))).extend(index as f32 % 2.0 * 15.0);
            let size = vec3(some(15.0), some(15.0), some(30.0)) + 12.0;
            Self { rotation: some(90.0), ..Self::new(position, size) }
        };
        quarters.into_iter().enumerate().map(block).collect()
    }

    fn model(&self, scene: &mut Scene) -> Model {
        let cube = scene.add(Mesh::cuboid(Vec3::ONE).unwrap());
        let Self { position, size: scale, rotation, color } = *self;
        Model { position, scale, rotation, color, ..Model::mesh(cube) }
    }

    fn add(&self, scene: &mut Scene) -> Handle<Model> {
        let model = self.model(scene);
        scene.add(model)
    }

    /// Where a line enters it, which may be before `start`.
    fn hit(&self, (start, along): (Vec3, Vec3)) -> Option<Hit> {
        let turn = Quat::from_rotation_z(self.rotation.to_radians());
        let from = turn.inverse() * (start - self.position) - Vec3::Z * self.size.z / 2.0;
        let along = turn.inverse() * along;
        let [one, other] = [-0.5, 0.5].map(|side| (self.size * side - from) / along);
        let (enters, leaves) = (one.min(other), one.max(other).min_element());
        let axis = enters.max_position();
        let normal = turn * Vec3::AXES[axis] * -along[axis].signum();
        (enters[axis] <= leaves).then_some(Hit {
            distance: enters[axis],
            normal,
            color: self.color,
        })
    }
}

fn first_hit(blocks: &[Block], ray: (Vec3, Vec3)) -> Option<Hit> {
    let hits = blocks.iter().filter_map(|block| block.hit(ray));
    hits.min_by(|one, other| one.distance.total_cmp(&other.distance))
}

/// Holds each pixel to `expected`, wherever that has no edge within `margin` pixels of it.
#[track_caller]
fn assert_picture(picture: &Image, margin: f32, levels: f32, expected: impl Fn(Vec2) -> Vec3) {
    let mut checked = 0;
    for pixel in pixels(picture.size()) {
        let middle = pixel.as_vec2() + 0.5;
        let at = |offset: Vec2| expected(middle + offset).map(level);
        let wanted = at(Vec2::ZERO);
        let is_even = |spoke: u8| {
            let reach = margin * f32::from(1 + spoke / 4) / 2.0;
            let step = Vec2::from_angle(f32::from(spoke) * FRAC_PI_4) * reach;
            let [before, after] = [at(-step), at(step)];
            before.abs_diff_eq(after, 24.0) && before.midpoint(after).abs_diff_eq(wanted, 0.8)
        };
        if (0..8).all(is_even) {
            let found = Color::from_bytes(picture.pixel(pixel.x, pixel.y)).to_vec4() * 255.0;
            assert!(
                found.truncate().abs_diff_eq(wanted, levels),
                "{found} is not {wanted} at {pixel}"
            );
            checked += 1;
        }
    }
    assert!(checked * 2 > picture.size().element_product(), "only {checked} pixels are plain");
}

fn seen(picture: &Image, camera: &Camera, point: Vec3) -> [u8; 4] {
    let at = camera.screen_from_world(point).as_uvec2();
    assert!(at.cmplt(camera.size).all(), "{point} is out of view");
    picture.pixel(at.x, at.y)
}

fn plane(scene: &mut Scene, side: f32, material: MeshMaterial) -> Model {
    let mesh = scene.add(Mesh::plane(Vec2::splat(side), UVec2::ONE).unwrap());
    Model::mesh(mesh).material(scene.add(material))
}

fn from_the_south_west() -> Camera {
    Camera::new(160, 120).looking(vec3(-60.0, -150.0, 140.0), Vec3::ZERO)
}
