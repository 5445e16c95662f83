//! The demos: whole scenes with real art, which use most features at once.

use std::time::Instant;

use gloaming_demos::{Demo, NAMES};
use gloaming_render::Quality;

use crate::{Fallible, stage::Stage, timing::percentile};

const FRAMES: u32 = 40;

/// Times the named demos, or all of them.
pub fn print(names: impl Iterator<Item = String>) -> Fallible {
    let given = Vec::from_iter(names);
    let given = Vec::from_iter(given.iter().map(String::as_str));
    for name in if given.is_empty() { NAMES } else { &given } {
        let unknown = || format!("no demo is named {name}: try {}", NAMES.join(", "));
        let mut demo = Demo::new(name).ok_or_else(unknown)?;
        let mut stage = Stage::new(demo.camera.size)?;
        for quality in [Quality::Full, Quality::Half] {
            stage.renderer.quality = quality;
            let (mut frames, mut recordings) = (Vec::new(), Vec::new());
            for frame in 0..FRAMES {
                let start = Instant::now();
                demo.seek(f64::from(frame) / 10.0);
                recordings.push(stage.step(&demo.scene, &demo.camera)?);
                frames.push(start.elapsed());
            }
            let (first, median, cpu) = (
                frames[0].as_millis(),
                percentile(&mut frames, 50),
                percentile(&mut recordings, 50),
            );
            println!(
                "{name}, {quality:?}: {median:.1} ms, of which CPU {cpu:.1}; the first frame {first} ms"
            );
        }
    }
    Ok(())
}
