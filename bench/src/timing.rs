//! A frame is the whole of moving the scene, drawing it, and the GPU's finishing.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::{Fallible, options::Options};

/// A run stops short of `--frames` once it has both this many frames and this much time.
const ENOUGH: (usize, Duration) = (3, Duration::from_secs(10));
/// Ten times the input may cost this many times the time and the memory.
const MOST_GROWTH: f64 = 12.0;

#[derive(Deserialize, Serialize)]
pub struct Report {
    pub adapter: String,
    pub frames: usize,
    pub median_ms: f64,
    pub p95_ms: f64,
    pub peer: String,
    pub workload: String,
    /// The median time that the CPU takes to record and submit a frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_ms: Option<f64>,
}

/// In milliseconds.
pub fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort();
    times[times.len() * percent / 100].as_micros() as f64 / 1000.0
}

/// How a cost grew with ten times the input, for a table.
pub fn growth(large: f64, tenfold: f64) -> String {
    let growth = tenfold / large;
    format!("{growth:.1}×{}", if growth > MOST_GROWTH { ", **missed**" } else { "" })
}

/// The median of each of some cases that take turns, in milliseconds. `run` is given the case and
/// the round.
pub fn take_turns<const N: usize>(
    rounds: usize,
    mut run: impl FnMut(usize, usize) -> Fallible,
) -> Fallible<[f64; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    for round in 0..rounds {
        for (case, times) in times.iter_mut().enumerate() {
            let start = Instant::now();
            run(case, round)?;
            times.push(start.elapsed());
        }
    }
    Ok(times.map(|mut times| percentile(&mut times, 50)))
}

/// The median frame, and the median part of it that is the CPU's, in milliseconds.
/// `frame` is given its number, and gives that part.
pub fn with_cpu(
    frames: usize,
    mut frame: impl FnMut(usize) -> Fallible<Duration>,
) -> Fallible<[f64; 2]> {
    let mut parts = Vec::new();
    let [whole] = take_turns(frames, |_, number| frame(number).map(|part| parts.push(part)))?;
    Ok([whole, percentile(&mut parts, 50)])
}

/// Calls `frame` with the numbers from 1.
pub fn time_frames(
    peer: &str,
    adapter: String,
    options: &Options,
    mut frame: impl FnMut(usize) -> Fallible,
) -> Fallible<Report> {
    let (mut times, began) = (Vec::new(), Instant::now());
    for number in 1..=options.frames {
        let start = Instant::now();
        frame(number)?;
        times.push(start.elapsed());
        if number >= ENOUGH.0 && began.elapsed() >= ENOUGH.1 {
            break;
        }
    }
    Ok(Report {
        adapter,
        frames: times.len(),
        median_ms: percentile(&mut times, 50),
        p95_ms: percentile(&mut times, 95),
        peer: peer.into(),
        workload: options.workload.name.clone(),
        cpu_ms: None,
    })
}
