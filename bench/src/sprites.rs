//! A crowd of moving sprites, sorted by depth: lit here, and unlit in Bevy.

use std::time::{Duration, Instant};

use gloaming_scene::{
    Camera, Color, Image, Light, Scene, Sprite,
    glam::{UVec2, Vec2, uvec2, vec2},
    turn,
};

use crate::{Fallible, stage::Stage, timing::with_cpu};

pub const SIZE: UVec2 = uvec2(1280, 720);
const FRAMES: usize = 11;
pub const LAMP_RANGE: f32 = 240.0;
/// How many there are, their side in pixels, and whether their edges are soft.
const CROWDS: [(usize, u32, bool); 6] = [
    (1_000, 16, false),
    (10_000, 16, false),
    (100_000, 8, false),
    (100_000, 16, false),
    (100_000, 32, false),
    (100_000, 16, true),
];

/// All of them are in view, and all move on every frame.
pub struct Crowd {
    pub art: Image,
    /// Where each starts, and its step a frame.
    pub walkers: Vec<(Vec2, Vec2)>,
}

impl Crowd {
    pub fn new(count: usize, side: u32, is_soft: bool) -> Self {
        // A head on a body, which fill about three fifths of the square.
        let art = Image::from_fn(side, side, |x, y| {
            let at = (uvec2(x, y).as_vec2() + 0.5) / side as f32;
            let head = 0.24 - at.distance(vec2(0.5, 0.26));
            let body = 0.3 - ((at - vec2(0.5, 0.68)) * vec2(0.62, 1.0)).length();
            let inside = head.max(body) * side as f32 + 0.5;
            let alpha = if is_soft { inside.clamp(0.0, 1.0) } else { f32::from(inside > 0.5) };
            let [red, green, blue] = if head > body { [240, 190, 150] } else { [60, 90, 170] };
            [red, green + (at.x * 60.0) as u8, blue, (alpha * 255.0) as u8]
        });
        let mut random = fastrand::Rng::new();
        let walker = |_| {
            let start = (vec2(random.f32(), random.f32()) - 0.5) * SIZE.as_vec2();
            (start, turn(random.f32() * 360.0) * 0.3)
        };
        Self { art, walkers: (0..count).map(walker).collect() }
    }
}

/// Where the lamps are, from the middle of the view.
pub fn lamps() -> impl Iterator<Item = Vec2> {
    (0..16).map(|lamp| (uvec2(lamp % 4, lamp / 4).as_vec2() - 1.5) / 4.0 * SIZE.as_vec2())
}

/// [`with_cpu`], over as many frames as every crowd is given.
pub fn time(mut frame: impl FnMut(f32) -> Fallible<Duration>) -> Fallible<[f64; 2]> {
    with_cpu(FRAMES, |number| frame(number as f32))
}

pub fn lit(crowd: &Crowd) -> Fallible<[f64; 2]> {
    let mut scene = Scene::new();
    scene.sky.ambient = Some(Color::hex(0x404870));
    scene.add(Sprite::rectangle(SIZE.x as f32, SIZE.y as f32));
    for place in lamps() {
        scene.add(Light::point(LAMP_RANGE).position(place).z(20.0));
    }
    let art = scene.add(crowd.art.clone());
    let sprites: Vec<_> =
        crowd.walkers.iter().map(|_| scene.add(Sprite::new(art).upright())).collect();
    let (mut stage, camera) = (Stage::new(SIZE)?, Camera::new(SIZE.x, SIZE.y));
    time(|number| {
        let start = Instant::now();
        for (&sprite, (first, step)) in sprites.iter().zip(&crowd.walkers) {
            scene.edit(sprite, |sprite| sprite.position = (first + step * number).extend(0.0));
        }
        Ok(start.elapsed() + stage.step(&scene, &camera)?)
    })
}

#[cfg(feature = "peers")]
pub fn print() -> Fallible {
    use crate::peers::crowd::run;
    println!(
        "| Sprites | Gloaming, lit | CPU | Bevy, unlit | CPU | Bevy, lit by the plugin | CPU |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (count, side, is_soft) in CROWDS {
        let crowd = Crowd::new(count, side, is_soft);
        let times = [lit(&crowd)?, run(&crowd, false)?, run(&crowd, true)?];
        let cells: Vec<_> = times.as_flattened().iter().map(|time| format!("{time:.1}")).collect();
        let edges = if is_soft { ", soft edges" } else { "" };
        println!("| {count} of {side}×{side}{edges} | {} |", cells.join(" | "));
    }
    Ok(())
}

#[cfg(not(feature = "peers"))]
pub fn print() -> Fallible {
    for (count, side, is_soft) in CROWDS {
        let [frame, cpu] = lit(&Crowd::new(count, side, is_soft))?;
        println!("{count} of {side}×{side}, soft {is_soft}: {frame:.1} ms, of which CPU {cpu:.1}");
    }
    Ok(())
}
