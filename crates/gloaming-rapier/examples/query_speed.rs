//! Times `light_at` against the same answer from rapier's ray casts, on a benchmark workload:
//!
//! ```sh
//! cargo run --release -p gloaming-rapier --example query_speed -- town.json
//! ```
//!
//! Only the queries are timed: a game has already stepped its physics and settled its scene. Rapier
//! is tried in two ways, and the faster counts.

use std::{hint::black_box, time::Instant};

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3, vec2};
use gloaming_rapier::{Mirror, rapier2d::prelude::*};
use gloaming_scene::{Color, Handle, Light, Scene};
use serde_json::Value;

/// Each figure is the best of this many passes over this many points.
const PASSES: usize = 5;
const POINTS: usize = 10_000;
const SLICE: usize = 100;

/// Something that circles about where it started.
#[derive(Clone, Copy)]
struct Orbit {
    home: Vec2,
    radius: f32,
    phase: f32,
}

impl Orbit {
    fn read(item: &Value) -> Result<Self> {
        let home = vec2(number(&item["x"])?, number(&item["y"])?);
        Ok(Self { home, radius: number(&item["orbit"])?, phase: number(&item["phase"])? })
    }

    fn at(self, frame: u32) -> Vector {
        let turned =
            Vec2::from_angle(self.phase + 0.05 * frame as f32) - Vec2::from_angle(self.phase);
        (self.home + self.radius * turned).to_array().into()
    }
}

fn number(value: &Value) -> Result<f32> {
    Ok(value.as_f64().with_context(|| format!("{value} is not a number"))? as f32)
}

/// What a game that casts its own rays would keep of a lamp.
struct Lamp {
    position: Vector,
    range: f32,
    color: Vec3,
    /// The boxes that it is inside.
    within: Vec<ColliderHandle>,
}

struct Game {
    physics: PhysicsWorld,
    scene: Scene,
    mirror: Mirror,
    lamps: Vec<Lamp>,
    lights: Vec<(Handle<Light>, Orbit)>,
    boxes: Vec<(ColliderHandle, Orbit)>,
}

impl Game {
    fn read(workload: &Value) -> Result<Self> {
        let (mut physics, mut scene) = (PhysicsWorld::new(), Scene::new());
        scene.sky.ambient = Some(Color::BLACK);
        let (mut lamps, mut lights, mut boxes) = (Vec::new(), Vec::new(), Vec::new());
        for item in workload["boxes"].as_array().context("there is no list of boxes")? {
            let cuboid =
                ColliderBuilder::cuboid(number(&item["w"])? / 2.0, number(&item["h"])? / 2.0);
            boxes.push((
                physics.colliders.insert(cuboid.rotation(number(&item["angle"])?)),
                Orbit::read(item)?,
            ));
        }
        for item in workload["lights"].as_array().context("there is no list of lights")? {
            let channel = |index: usize| number(&item["color"][index]);
            let (range, color) =
                (number(&item["radius"])?, Vec3::new(channel(0)?, channel(1)?, channel(2)?));
            lights.push((
                scene.add(Light::point(range).color(Color::from_linear(color))),
                Orbit::read(item)?,
            ));
            lamps.push(Lamp { position: Vector::ZERO, range, color, within: Vec::new() });
        }
        Ok(Self { physics, scene, mirror: Mirror::new(1.0), lamps, lights, boxes })
    }

    fn go_to(&mut self, frame: u32) {
        for &(collider, orbit) in
            self.boxes.iter().filter(|(_, orbit)| frame == 0 || orbit.radius > 0.0)
        {
            self.physics.colliders[collider].set_translation(orbit.at(frame));
        }
        self.physics.step();
        self.mirror.sync(&mut self.scene, &self.physics.bodies, &self.physics.colliders);
        for (lamp, &(light, orbit)) in self.lamps.iter_mut().zip(&self.lights) {
            lamp.position = orbit.at(frame);
            lamp.within = self
                .physics
                .query_pipeline()
                .intersect_point(lamp.position)
                .map(|hit| hit.0)
                .collect();
            self.scene
                .edit(light, |light| *light = light.clone().at(lamp.position.x, lamp.position.y));
        }
        drop(self.scene.world());
    }

    /// A box blocks a line that meets it and has neither end inside it.
    fn by_rapier(&self, points: &[Vec2], stop_at_any_hit: bool, answers: &mut Vec<Vec3>) {
        let (pipeline, mut within) = (self.physics.query_pipeline(), Vec::new());
        answers.extend(points.iter().map(|point| {
            let (point, mut light) = (Vector::new(point.x, point.y), Vec3::ZERO);
            within.clear();
            within.extend(pipeline.intersect_point(point).map(|hit| hit.0));
            for lamp in &self.lamps {
                let left = 1.0 - lamp.position.distance_squared(point) / (lamp.range * lamp.range);
                if left <= 0.0 {
                    continue;
                }
                let ray = Ray::new(lamp.position, point - lamp.position);
                let counts = |handle, _: &Collider| {
                    !within.contains(&handle) && !lamp.within.contains(&handle)
                };
                let pipeline = match within.is_empty() && lamp.within.is_empty() {
                    true => pipeline,
                    false => pipeline.with_filter(QueryFilter::new().predicate(&counts)),
                };
                let blocked = match stop_at_any_hit {
                    true => pipeline.intersect_ray(ray, 1.0, true).next().is_some(),
                    false => pipeline.cast_ray(&ray, 1.0, true).is_some(),
                };
                light += if blocked { Vec3::ZERO } else { lamp.color * left * left };
            }
            light
        }));
    }

    fn by_gloaming(&self, points: &[Vec2], answers: &mut Vec<Vec3>) {
        let world = self.scene.world();
        answers.extend(points.iter().map(|point| world.light_at(point.extend(0.0))));
    }

    /// Asks about every point, with everything moving after each batch. `best` keeps the fewest
    /// seconds that each slice of them has taken, which leaves out other programs' turns.
    fn time(
        &mut self,
        points: &[Vec2],
        batch: usize,
        best: &mut [f64],
        ask: impl Fn(&Self, &[Vec2], &mut Vec<Vec3>),
    ) -> Vec<Vec3> {
        let (mut best, mut answers) = (best.iter_mut(), Vec::with_capacity(points.len()));
        for (frame, points) in (0..).zip(points.chunks(batch)) {
            self.go_to(frame);
            for (slice, best) in points.chunks(SLICE).zip(&mut best) {
                let start = Instant::now();
                ask(self, black_box(slice), &mut answers);
                *best = best.min(start.elapsed().as_secs_f64());
            }
        }
        answers
    }
}

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("usage: query_speed WORKLOAD.json")?;
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
    let workload: Value = serde_json::from_str(&text).with_context(|| format!("in {path}"))?;
    let mut game = Game::read(&workload).with_context(|| format!("in {path}"))?;
    let (size, mut rng) = (
        vec2(number(&workload["width"])?, number(&workload["height"])?),
        fastrand::Rng::with_seed(1),
    );
    let points: Vec<_> = (0..POINTS).map(|_| vec2(rng.f32(), rng.f32()) * size).collect();
    println!("queries a frame   rapier ns   gloaming ns   ratio   answers that differ");
    for batch in [POINTS, 1000, 100, 10] {
        let (mut best, mut differ) =
            ([0; 3].map(|_| vec![f64::INFINITY; POINTS / batch.min(SLICE)]), 0);
        for _ in 0..PASSES {
            let answers = game.time(&points, batch, &mut best[0], Game::by_gloaming);
            for (any_hit, best) in [false, true].into_iter().zip(&mut best[1..]) {
                let expected = game.time(&points, batch, best, |game, points, answers| {
                    game.by_rapier(points, any_hit, answers)
                });
                let pairs = answers.iter().zip(expected);
                differ =
                    differ.max(pairs.filter(|(one, other)| !one.abs_diff_eq(*other, 1e-3)).count());
            }
        }
        let [ours, nearest_hit, any_hit] =
            best.map(|best| best.iter().sum::<f64>() * 1e9 / POINTS as f64);
        let theirs = nearest_hit.min(any_hit);
        println!(
            "{batch:>15} {theirs:>11.0} {ours:>13.0} {:>6.1}× {differ:>12} of {POINTS}",
            theirs / ours
        );
        ensure!(
            differ < POINTS / 1000,
            "the answers differ by more than rounding at shadows' edges"
        );
    }
    Ok(())
}
