//! What each material costs, relative to the plain one, where it covers the whole picture.

use std::time::Instant;

use gloaming_bake::ptm_from_heights;
use gloaming_scene::{
    Camera, Effect, Image, Mesh, MeshMaterial, Model, Scene, SkyBox, Sun,
    glam::{UVec2, Vec2, Vec3, uvec2, vec3},
};

use crate::{Fallible, stage::Stage, timing::percentile};

const SIZE: UVec2 = uvec2(1280, 720);
const FRAMES: usize = 9;

/// The sun and a generated sky, and a material that may use an image.
fn set(material: impl FnOnce(&mut Scene, Image) -> Fallible<MeshMaterial>) -> Fallible<Scene> {
    let mut scene = Scene::new();
    (scene.sun, scene.sky_box) = (Some(Sun::default()), Some(SkyBox::default()));
    let studs = Image::from_fn(256, 256, |x, y| {
        let level = (150.0 + 100.0 * (x as f32 / 6.0).sin() * (y as f32 / 6.0).sin()) as u8;
        [level, level, level, 255]
    });
    let material = material(&mut scene, studs)?;
    let mesh = match material.effect {
        Some(Effect::Ball(_)) => Mesh::sphere(110.0, Mesh::SEGMENTS)?,
        _ => Mesh::plane(Vec2::splat(400.0), UVec2::splat(16))?,
    };
    let (mesh, material) = (scene.add(mesh), scene.add(material));
    scene.add(Model::mesh(mesh).material(material));
    Ok(scene)
}

/// Gives an effect the maps that it needs.
fn furnished(mut effect: Effect, scene: &mut Scene, studs: Image) -> Fallible<MeshMaterial> {
    let image = Some(scene.add(studs.clone()));
    match &mut effect {
        Effect::Bump(it) => it.height_map = image,
        Effect::Parallax(it) => it.height_map = image,
        Effect::CutOut(it) => (it.mask, it.threshold) = (image, 0.25),
        Effect::Polynomial(it) => it.map = Some(ptm_from_heights(&studs, 0.02)?),
        _ => {}
    }
    Ok(MeshMaterial::default().effect(effect))
}

pub fn print() -> Fallible {
    let textured = |scene: &mut Scene, studs| {
        let flat = scene.add(Image::from_fn(256, 256, |_, _| [128, 128, 255, 255]));
        Ok(MeshMaterial::default().image(scene.add(studs)).normal_map(flat).specular(0.5))
    };
    let plain = set(|_, _| Ok(MeshMaterial::default()))?;
    let mut cases = vec![("plain", plain), ("textured", set(textured)?)];
    for effect in Effect::all() {
        cases.push((effect.kind(), set(|scene, studs| furnished(effect, scene, studs))?));
    }
    let mut sky = Scene::new();
    sky.sky_box = Some(SkyBox::default());
    cases.push(("sky box", sky));

    let eye = vec3(0.0, -80.0, 140.0);
    let camera = Camera::new(SIZE.x, SIZE.y).looking(eye, Vec3::ZERO);
    let (mut stage, mut times) = (Stage::new(SIZE)?, vec![Vec::new(); cases.len()]);
    // They take turns, so that a busy moment slows them all alike.
    for _ in 0..FRAMES {
        for ((_, scene), times) in cases.iter().zip(&mut times) {
            // The second of two frames finds all its textures still there.
            stage.step(scene, &camera)?;
            let start = Instant::now();
            stage.step(scene, &camera)?;
            times.push(start.elapsed());
        }
    }
    let medians: Vec<_> = times.iter_mut().map(|times| percentile(times, 50)).collect();
    println!("| Material | ms | Relative to plain |\n|---|---|---|");
    for ((name, _), median) in cases.iter().zip(&medians) {
        println!("| {name} | {median:.1} | {:.2} |", median / medians[0]);
    }
    Ok(())
}
