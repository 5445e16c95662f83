//! Each effect, held to the property that defines it.

mod balls;
mod custom;
mod patterns;
mod polynomial;
mod reflections;
mod relief;
mod sky;

use gloaming_scene::{
    Camera, Color, Effect, Handle, Image, Mesh, MeshMaterial, Model, Projection, Scene, SkyBox,
    SkyPicture, Sun,
    glam::{UVec2, Vec2, Vec3, vec3},
};

use crate::{
    assert_alike, assert_light, dark_scene, pixels,
    rig::{self, draw},
    shown,
};

fn with(effect: impl Into<Effect>) -> MeshMaterial {
    MeshMaterial::default().effect(effect)
}

fn add(scene: &mut Scene, mesh: Mesh, material: MeshMaterial, at: Vec3) -> Handle<Model> {
    let (mesh, material) = (scene.add(mesh), scene.add(material));
    scene.add(Model::mesh(mesh).material(material).at(at.x, at.y).z(at.z))
}

fn square(side: f32) -> Mesh {
    Mesh::plane(Vec2::splat(side), UVec2::ONE).unwrap()
}

/// A square of one material under white ambient light, which shows its own colours.
fn swatch(side: f32, material: MeshMaterial) -> (Scene, Handle<Model>) {
    let mut scene = Scene::new();
    let model = add(&mut scene, square(side), material, Vec3::ZERO);
    (scene, model)
}

fn sunlit(azimuth: f32, elevation: f32) -> Scene {
    let mut scene = dark_scene();
    scene.sun = Some(Sun::new(azimuth, elevation).softness(0.0));
    scene
}

fn from_above(side: u32) -> Camera {
    Camera { projection: Projection::TopDown, ..Camera::new(side, side) }
}

fn looking(side: u32, eye: Vec3, target: Vec3) -> Camera {
    Camera::new(side, side).looking(eye, target)
}

/// The pixel that shows a point.
fn seen(picture: &Image, camera: &Camera, point: Vec3) -> [u8; 4] {
    let at = camera.screen_from_world(point).as_uvec2();
    picture.pixel(at.x, at.y)
}

fn linear(pixel: [u8; 4]) -> Vec3 {
    Color::from_bytes(pixel).to_linear()
}

/// The most that a pixel's channels differ from those of some linear light, in levels.
fn error(pixel: [u8; 4], light: Vec3) -> u8 {
    let wanted = Color::from_linear(light.min(Vec3::ONE)).to_bytes();
    (0..3).map(|part| pixel[part].abs_diff(wanted[part])).max().unwrap()
}

fn grey(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}

/// A sky whose colour says which way it is.
fn compass(direction: Vec3) -> Color {
    let Vec3 { x: r, y: g, z: b } = direction.normalize() * 0.4 + 0.5;
    Color { r, g, b, a: 1.0 }
}

fn add_compass_sky(scene: &mut Scene) {
    let panorama = Image::from_fn(256, 128, |x, y| {
        let bearing = ((x as f32 + 0.5) / 256.0 * 360.0 - 180.0).to_radians();
        let up = (90.0 - (y as f32 + 0.5) / 128.0 * 180.0).to_radians();
        compass(vec3(bearing.sin() * up.cos(), bearing.cos() * up.cos(), up.sin())).to_bytes()
    });
    scene.sky_box = Some(SkyBox::new(SkyPicture::Panorama(scene.add(panorama))));
}

/// How far along a ray a sphere is.
fn meet_sphere(start: Vec3, direction: Vec3, center: Vec3, radius: f32) -> Option<f32> {
    let ahead = (center - start).dot(direction);
    let far = ahead - (radius * radius - (center - start).length_squared() + ahead * ahead).sqrt();
    (far > 1e-2).then_some(far)
}

/// Fresnel's equations, by their angles.
fn reflectance(cosine: f32, index: f32) -> f32 {
    let outside = cosine.min(0.999_99).acos();
    let inside = (outside.sin() / index).asin();
    let (less, more) = (outside - inside, outside + inside);
    (((less.sin() / more.sin()).powi(2)) + (less.tan() / more.tan()).powi(2)) / 2.0
}

#[test]
fn materials_that_are_unused_or_out_of_view_are_not_compiled() {
    let created = |scene: &Scene| {
        let mut headless = rig::fresh();
        headless.render(scene, &from_above(16)).unwrap();
        headless.renderer.stats().resources_created
    };
    let (mut scene, _) = swatch(64.0, MeshMaterial::default());
    let plain = created(&scene);
    scene.sky_box = Some(SkyBox::default());
    for effect in Effect::all() {
        scene.add(with(effect.clone()));
        add(&mut scene, square(8.0), with(effect), vec3(900.0, 0.0, 0.0));
    }
    assert_eq!(created(&scene), plain);
}
