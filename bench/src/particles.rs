//! An emitter's count should cost the CPU nothing, and a screen full of fluid should be quick.

use std::time::Instant;

use gloaming_demos::Demo;
use gloaming_scene::{
    Camera, Color, Debris, Emitter, Fluid, Light, Orbit, Piece, Scene, Sprite,
    glam::{UVec2, Vec2, uvec2, vec2, vec3},
};

use crate::{
    Fallible,
    scaling::race,
    stage::Stage,
    timing::{percentile, with_cpu},
};

const SIZE: UVec2 = uvec2(1280, 720);

/// A floor under a lamp, and an item.
fn scene_with(add: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = Scene::new();
    scene.add(Sprite::rectangle(2000.0, 2000.0).color(Color::hex(0x607080)));
    scene.add(Light::point(700.0).z(60.0));
    add(&mut scene);
    scene
}

/// [`with_cpu`], for a scene that changes before each frame.
fn time(
    scene: &mut Scene,
    frames: usize,
    mut change: impl FnMut(&mut Scene),
) -> Fallible<[f64; 2]> {
    let (mut stage, camera) = (Stage::new(SIZE)?, Camera::new(SIZE.x, SIZE.y));
    with_cpu(frames, |number| {
        scene.time = number as f64 / 60.0;
        change(scene);
        stage.step(scene, &camera)
    })
}

pub fn print() -> Fallible {
    println!("| Scene | CPU ms | Frame ms |\n|---|--:|--:|");
    let row = |name: &str, [all, cpu]: [f64; 2]| println!("| {name} | {cpu:.3} | {all:.1} |");
    row("A lit floor", time(&mut scene_with(|_| {}), 60, |_| {})?);

    // They take turns, so that each finds the caches as the other left them.
    let swarm = Emitter::snow().extent(vec3(900.0, 500.0, 100.0)).size([2.0]);
    let swarm = swarm.orbit(Orbit::new(100.0, 40.0));
    let mut scene = scene_with(|_| {});
    let (emitter, mut stage) = (scene.add(swarm), Stage::new(SIZE)?);
    let mut cases = [(1000, "1,000"), (1_000_000, "1,000,000")].map(|it| (it, vec![], vec![]));
    for (frame, case) in (0..).zip([0, 0, 1, 1].repeat(8)) {
        let ((count, _), cpu, all) = &mut cases[case];
        scene.time = f64::from(frame) / 60.0;
        scene.edit(emitter, |emitter| emitter.count = *count);
        let start = Instant::now();
        cpu.push(stage.step(&scene, &Camera::new(SIZE.x, SIZE.y))?);
        all.push(start.elapsed());
    }
    for ((_, count), cpu, all) in cases {
        let medians = [all, cpu].map(|mut times| percentile(&mut times, 50));
        row(&format!("{count} lit particles from a moving emitter"), medians);
    }

    let mut random = fastrand::Rng::with_seed(1);
    let mut jitter = move || vec2(random.f32(), random.f32()) - 0.5;
    let pieces = (0..10_000).map(|_| Piece::new((jitter() * SIZE.as_vec2()).extend(5.0), 8.0));
    let mut scene = scene_with(|_| {});
    let debris = scene.add(Debris::new(pieces));
    let tumble = |it: &mut Debris| it.pieces.iter_mut().for_each(|piece| piece.rotation += 3.0);
    row("10,000 pieces of debris", time(&mut scene, 30, |scene| scene.edit(debris, tumble))?);

    let mut water = Fluid::default();
    let half = SIZE.as_vec2() / 2.0;
    water.fill(&[-half, half * vec2(1.0, -1.0), half, half * vec2(-1.0, 1.0)])?;
    let (mut scene, name) =
        (scene_with(|_| {}), format!("A screen of fluid, {} particles", water.points.len()));
    let water = scene.add(water);
    let mut stir = |it: &mut Fluid| it.points.iter_mut().for_each(|at: &mut Vec2| *at += jitter());
    row(&name, time(&mut scene, 30, |scene| scene.edit(water, &mut stir))?);

    let mut villages = [Demo::village(0), Demo::village(0)];
    let chimneys: Vec<_> = villages[0].scene.iter::<Emitter>().map(|(handle, _)| handle).collect();
    chimneys.into_iter().for_each(|chimney| drop(villages[0].scene.remove(chimney)));
    let [clear, smoky] = race(60, |case, number, stage| {
        villages[case].seek(number as f64 / 60.0);
        stage.step(&villages[case].scene, &villages[case].camera).map(drop)
    })?;
    println!("\nvillage: {clear:.1} ms without its smoke, and {smoky:.1} ms with it");
    Ok(())
}
