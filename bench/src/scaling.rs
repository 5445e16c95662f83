//! What is out of view should cost nothing. Each pair of scenes takes turns, frame by frame.

use gloaming_demos::Demo;
use gloaming_scene::{
    Camera, Cell, Grid, Image, Light, Occluder, Scene, TileLayer, Tileset,
    glam::{UVec2, ivec2, uvec2, vec2},
    turn,
};

use crate::{Fallible, contestant::Set, stage::Stage, table::generate, timing::take_turns};

const SIZE: UVec2 = uvec2(1280, 720);

/// The median frame of each of two cases, in milliseconds.
pub fn race(
    frames: usize,
    mut frame: impl FnMut(usize, usize, &mut Stage) -> Fallible,
) -> Fallible<[f64; 2]> {
    let mut stages = [Stage::new(SIZE)?, Stage::new(SIZE)?];
    take_turns(frames, |case, number| frame(case, number, &mut stages[case]))
}

/// A lit map of two full layers, and the bytes that it takes a tile a layer.
fn map(side: i32) -> (Scene, f64) {
    let mut scene = Scene::new();
    let sheet = scene.add(Image::from_fn(256, 256, |x, y| {
        [x as u8, y as u8, 128, if (x ^ y) & 4 == 0 { 255 } else { 0 }]
    }));
    let tileset = scene.add(Tileset::sheet(sheet, UVec2::splat(32), UVec2::splat(8)));
    let mut bytes = 0;
    for seed in 0..2 {
        let mut layer = TileLayer::new(tileset, Grid::orthogonal(32.0, 32.0));
        for at in (0..side * side).map(|index| ivec2(index % side, index / side) - side / 2) {
            layer.set(at, Cell::new((at.x * 7 + at.y * 13 + seed).rem_euclid(64) as u32));
        }
        bytes += layer.memory();
        scene.add(layer);
    }
    scene.add(Light::point(400.0));
    (scene, bytes as f64 / f64::from(2 * side * side))
}

pub fn print() -> Fallible {
    let maps = [map(64), map(4096)];
    let [small, large] = race(200, |case, number, stage| {
        let center = turn(number as f32 * 3.0) * 300.0;
        stage.step(&maps[case].0, &Camera::new(SIZE.x, SIZE.y).at(center.x, center.y)).map(drop)
    })?;
    println!(
        "a 64×64 map: {small:.2} ms; 4096×4096: {large:.2} ms, {:.2}×, in {:.2} bytes a tile a layer",
        large / small,
        maps[1].1
    );

    let workload = serde_json::from_slice(&generate("town", 1)?)?;
    let mut sets = [Set::new(&workload, false, false), Set::new(&workload, false, false)];
    let mut random = fastrand::Rng::with_seed(1);
    let mut elsewhere =
        || vec2(640.0, -360.0) + turn(random.f32() * 360.0) * (1200.0 + random.f32() * 20_000.0);
    for _ in 0..100_000 {
        let (lamp, block) = (elsewhere(), elsewhere());
        sets[1].scene.add(Light::point(200.0).position(lamp));
        sets[1].scene.add(Occluder::rectangle(20.0, 20.0).position(block));
    }
    let [alone, crowded] = race(200, |case, number, stage| {
        sets[case].advance(number);
        stage.step(&sets[case].scene, &sets[case].camera).map(drop)
    })?;
    println!(
        "town: {alone:.2} ms; with 100,000 lamps and 100,000 occluders out of view: {crowded:.2} ms, {:+.1}%",
        (crowded / alone - 1.0) * 100.0
    );

    let mut villages = [Demo::village(0), Demo::village(10_000)];
    let [alone, crowded] = race(30, |case, number, stage| {
        villages[case].seek(number as f64 / 60.0);
        stage.step(&villages[case].scene, &villages[case].camera).map(drop)
    })?;
    println!(
        "village: {alone:.1} ms; with 10,000 more buildings: {crowded:.1} ms, {:.2}×",
        crowded / alone
    );
    Ok(())
}
