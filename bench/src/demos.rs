//! The demos: whole scenes with real art, which use most features at once.

use std::time::Instant;

use gloaming_demos::{Demo, NAMES};
use gloaming_render::Quality;

use crate::{Fallible, stage::Stage, timing::percentile};

const FRAMES: u32 = 40;

/// Times the named demos, or all of them.
pub fn print(names: impl Iterator<Item = String>) -> Fallible {
    let names: Vec<String> = names.collect();
    for name in
        NAMES.iter().filter(|&name| names.is_empty() || names.iter().any(|wanted| wanted == name))
    {
        let mut demo = Demo::new(name).ok_or("no such demo")?;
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
