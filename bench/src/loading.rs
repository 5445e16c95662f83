//! Loading each format at three sizes, and the whole command beside Tiled's rasteriser. Each run is
//! a process of its own, as it is for a user.

pub mod inputs;

use std::{
    ffi::OsStr,
    fs,
    hint::black_box,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use gloaming_formats::{Disk, Options, encode_png, load, load_image, load_lut, load_ptm};
use gloaming_scene::glam::Vec3;

use crate::{
    Fallible,
    options::USAGE,
    process::{again, command, output, peak_megabytes},
    timing::{growth, percentile},
};

const ROUNDS: usize = 5;

/// Prints a row for each format whose name has one of these words, or for all.
pub fn print(words: impl Iterator<Item = String>) -> Fallible {
    let (words, folder) = (Vec::from_iter(words), tempfile::tempdir()?);
    if let [flag, path] = &words[..]
        && flag == "--once"
    {
        return once(path.as_ref());
    }
    fs::write(folder.path().join("sheet.png"), encode_png(&inputs::sheet()))?;
    fs::write(folder.path().join("inn.building.toml"), inputs::BUILDING)?;
    println!(
        "| Format | Large is | Small | Large | 10× large | Time | Memory |\n|---|---|---|---|---|---|---|"
    );
    for format in inputs::FORMATS {
        if !words.is_empty() && !words.iter().any(|word| format.name.contains(word)) {
            continue;
        }
        let path = folder.path().join(format.file);
        let [small, large, tenfold] =
            [format.large / 100, format.large, format.large * 10].map(|count| {
                fs::write(&path, (format.write)(count))?;
                measure(&path)
            });
        let costs = [small?, large?, tenfold?];
        let [small, large, tenfold] =
            costs.map(|[time, memory]| format!("{time:.1} ms, {memory:.0} MB"));
        let [time, memory] = [0, 1].map(|at| growth(costs[1][at], costs[2][at]));
        let (name, count, unit) = (format.name, format.large, format.unit);
        println!("| {name} | {count} {unit} | {small} | {large} | {tenfold} | {time} | {memory} |");
    }
    Ok(())
}

/// The median milliseconds, and the most megabytes.
fn measure(path: &Path) -> Fallible<[f64; 2]> {
    let (mut times, mut peak) = (Vec::new(), 0.0_f64);
    for _ in 0..ROUNDS {
        let [seconds, megabytes]: [f64; 2] =
            again("loading", [OsStr::new("--once"), path.as_os_str()])?;
        times.push(Duration::from_secs_f64(seconds));
        peak = peak.max(megabytes);
    }
    Ok([percentile(&mut times, 50), peak])
}

/// Prints the seconds until a file is ready to be drawn, and how far that raised the peak memory.
fn once(path: &Path) -> Fallible {
    let (before, start) = (peak_megabytes()?, Instant::now());
    let (name, end) = (path.file_stem(), path.extension().and_then(OsStr::to_str));
    let loaded: Box<dyn std::any::Any> = match end {
        _ if name == Some("lut".as_ref()) => Box::new(load_lut(&Disk, path, None)?),
        Some("ptm") => Box::new(load_ptm(&Disk, path)?),
        Some("png" | "jpg") => Box::new(load_image(&Disk, path)?),
        _ => {
            let loaded = load(&Disk, path, &Options::default())?;
            black_box(loaded.scene.world().light_at(Vec3::ZERO));
            Box::new(loaded)
        }
    };
    println!("[{}, {}]", start.elapsed().as_secs_f64(), peak_megabytes()? - before);
    drop(black_box(loaded));
    Ok(())
}

/// Times `gloaming render` of a map, with the options that follow it, and `tmxrasterizer` in turn.
pub fn race_tiled(mut args: impl Iterator<Item = String>) -> Fallible {
    let (map, folder) = (args.next().ok_or(USAGE)?, tempfile::tempdir()?);
    let pictures = ["ours.png", "theirs.png"].map(|name| folder.path().join(name));
    let mut ours = command()?;
    ours.args(["render", &map, "-o"]).arg(&pictures[0]).args(args);
    let mut theirs = Command::new("tmxrasterizer");
    theirs.env("QT_QPA_PLATFORM", "offscreen").args(["--no-smoothing", &map]).arg(&pictures[1]);
    let mut runs = [ours, theirs].map(|command| (command, Vec::new()));
    for _ in 0..=2 * ROUNDS {
        for (command, times) in &mut runs {
            let start = Instant::now();
            output(command)?;
            times.push(start.elapsed());
        }
    }
    let [ours, theirs] = runs.map(|(_, mut times)| percentile(&mut times, 50));
    let size = load_image(&Disk, &pictures[0])?.size();
    println!(
        "{map}, {}×{}: gloaming {ours:.0} ms, tmxrasterizer {theirs:.0} ms, {:.2}× its speed",
        size.x,
        size.y,
        theirs / ours
    );
    Ok(())
}
