//! Each effect's numbers, as the rows that its WGSL reads with `param`.

use std::f64::consts::TAU;

use gloaming_scene::{Color, Effect, Grain, Pinned, turn};

use super::{level_exceeded_by, seed_offset};

/// How far `noise` strays from 0.
const NOISE_DEVIATION: f32 = 0.385;
/// Water's waves jump back after drifting this many of their own lengths, to keep their precision.
const LONGEST_DRIFT: f64 = 16_384.0;

fn tinted(color: Color, fourth: f32) -> [f32; 4] {
    color.to_linear().extend(fourth).into()
}

fn with_opacity(color: Color) -> [f32; 4] {
    tinted(color, color.a.min(1.0))
}

fn one(number: f32) -> [f32; 4] {
    [number, 0.0, 0.0, 0.0]
}

/// Those that follow from the effect alone. Maps, the sky and other balls add theirs.
pub(super) fn rows(effect: &Effect, time: f64) -> Vec<[f32; 4]> {
    match effect {
        Effect::Sand(it) => {
            let wind = turn(it.direction) / it.ripple;
            vec![
                tinted(it.light, 1.0 / it.size),
                tinted(it.dark, 1.0 / it.grain),
                [wind.x, wind.y, it.ripple_strength, it.warp],
            ]
        }
        Effect::NoisePaint(it) => {
            let count = it.colors.len() as f32;
            // Each later colour covers this share of all that is under it.
            let share = 1.0 - (1.0 - it.density).powf(1.0 / (count - 1.0));
            let level = level_exceeded_by(share, NOISE_DEVIATION);
            let head = [
                [1.0 / it.size, level, it.softness * 0.6, count],
                seed_offset(it.seed).extend(0.0).into(),
            ];
            head.into_iter().chain(it.colors.iter().copied().map(with_opacity)).collect()
        }
        Effect::Mirror(it) => vec![one(it.strength)],
        Effect::Water(it) => {
            let velocity = it.velocity.extend(0.5 * it.velocity.length()).as_dvec3();
            let rate = velocity / f64::from(it.size);
            let drift = rate * (time % (LONGEST_DRIFT / rate.length().max(1e-9)));
            vec![
                with_opacity(it.color),
                drift.as_vec3().extend(1.0 / it.size).into(),
                [it.waves, it.index, it.refraction, it.shore],
            ]
        }
        Effect::Bump(it) => vec![one(it.depth)],
        Effect::Parallax(it) => vec![[it.depth, 0.0, it.steps as f32, 0.0]],
        Effect::Cloth(it) => {
            let phase = (time * f64::from(it.speed)).rem_euclid(1.0) * TAU;
            let pin = match it.pinned {
                Pinned::Left => [1.0, 0.0, 0.0, 0.0],
                Pinned::Right => [-1.0, 0.0, 1.0, 0.0],
                Pinned::Top => [0.0, 1.0, 0.0, 0.0],
                Pinned::Bottom => [0.0, -1.0, 1.0, 0.0],
            };
            vec![[it.amplitude, it.waves * TAU as f32, phase as f32, 0.0], pin]
        }
        Effect::BrushedMetal(it) => vec![
            it.axis.normalize().extend(1.0 / it.size).into(),
            [f32::from(it.grain == Grain::Rings), it.scratches, 0.0, 0.0],
        ],
        Effect::Glitter(it) => {
            let flash = it.color.to_linear() * it.intensity;
            vec![flash.extend(1.0 / it.size).into(), one(it.spread * 2.0)]
        }
        Effect::Wood(it) => vec![
            tinted(it.light, 1.0 / it.ring),
            tinted(it.dark, it.noise),
            it.axis.normalize().extend(0.0).into(),
            it.center.extend(0.0).into(),
        ],
        Effect::Camouflage(it) => vec![
            with_opacity(it.line),
            with_opacity(it.fill),
            [1.0 / it.size, it.width, it.noise, 0.0],
        ],
        Effect::CutOut(it) => vec![one(it.threshold)],
        Effect::Polynomial(_) => Vec::new(),
        Effect::Mandelbrot(it) => {
            let head = [
                [it.center.x, it.center.y, 3.0 / it.zoom, it.iterations as f32],
                tinted(it.inside, it.colors.len() as f32),
            ];
            head.into_iter().chain(it.colors.iter().copied().map(with_opacity)).collect()
        }
        Effect::Ball(it) => vec![[it.glass, it.index, it.reflection, 0.0]],
        Effect::Custom(it) => {
            let row = |four: &[f32]| std::array::from_fn(|at| four.get(at).copied().unwrap_or(0.0));
            it.params.chunks(4).map(row).collect()
        }
    }
}
