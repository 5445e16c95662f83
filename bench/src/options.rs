use gloaming_render::Quality;

use crate::{Fallible, workload::Workload};

pub const USAGE: &str = "\
usage: gloaming-bench <gloaming|gloaming-bevy|lit|firefly|light2d|none> WORKLOAD.json
           [--frames N] [--png OUT] [--no-shadows] [--soft]
           and for gloaming: [--rich] [--still] [--half] [--quarter]
       gloaming-bench table [--seed N] [--all-peers]
       gloaming-bench scaling
       gloaming-bench growth [SEED]
       gloaming-bench stalls
       gloaming-bench studio [POSTS]...
       gloaming-bench endurance [FRAMES]
       gloaming-bench loading [FORMAT]...
       gloaming-bench rasterizer MAP [OPTIONS OF RENDER]
       gloaming-bench sprites
       gloaming-bench materials
       gloaming-bench normals [IMAGE]...
       gloaming-bench particles
       gloaming-bench games [FOLDER]
       gloaming-bench demos [NAME]...";

pub struct Options {
    pub workload: Workload,
    pub frames: usize,
    pub png: Option<String>,
    pub soft: bool,
    /// Adds normal maps, and gives every box a height and an upright sprite.
    pub rich: bool,
    /// Moves nothing.
    pub still: bool,
    pub quality: Quality,
}

impl Options {
    pub fn parse(mut args: impl Iterator<Item = String>) -> Fallible<Self> {
        let path = args.next().ok_or(USAGE)?;
        let read = || -> Fallible<Workload> { Ok(serde_json::from_slice(&std::fs::read(&path)?)?) };
        let workload = read().map_err(|error| format!("{path}: {error}"))?;
        let mut options = Self {
            workload,
            frames: 200,
            png: None,
            soft: false,
            rich: false,
            still: false,
            quality: Quality::Full,
        };
        while let Some(arg) = args.next() {
            match arg.as_str() {
                "--frames" => options.frames = args.next().ok_or(USAGE)?.parse::<usize>()?.max(1),
                "--png" => options.png = Some(args.next().ok_or(USAGE)?),
                "--no-shadows" => options.workload.boxes.clear(),
                "--soft" => options.soft = true,
                "--rich" => options.rich = true,
                "--still" => options.still = true,
                "--half" => options.quality = Quality::Half,
                "--quarter" => options.quality = Quality::Quarter,
                _ => return Err(USAGE.into()),
            }
        }
        Ok(options)
    }
}
