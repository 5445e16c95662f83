//! The command line of every game.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Context;
use clap::{CommandFactory, FromArgMatches, Parser};
use gloaming::{formats::encode_png, prelude::*, window::Frame};

use super::{Entry, Session};

#[derive(Parser)]
#[command(version)]
struct Options {
    /// Play this many frames with no display, and print the result as a line of JSON
    #[arg(long, value_name = "FRAMES")]
    autoplay: Option<u32>,
    /// Save the last frame of autoplay as a PNG
    #[arg(short, long, value_name = "OUT.png", requires = "autoplay")]
    output: Option<PathBuf>,
    /// What the levels are made from [default: 1 for autoplay, and else a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// The size of the window or the picture
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size)]
    size: UVec2,
}

/// Runs a game as its command line asks.
pub fn main(entry: &Entry) -> ExitCode {
    let matches = Options::command().name(entry.name).about(entry.aim).get_matches();
    let options = Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match run(entry, &options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(entry: &Entry, options: &Options) -> anyhow::Result<()> {
    let mut frame = Frame::new(entry.title, Scene::new(), Camera::default());
    frame.camera.size = options.size;
    let seed = options.seed.or(options.autoplay.and(Some(1))).unwrap_or_else(|| fastrand::u64(..));
    let mut session = Session::start(entry.name, seed, &mut frame).context("no such game")?;
    let Some(frames) = options.autoplay else {
        return Ok(frame.run(move |frame| session.update(frame))?);
    };
    (0..frames).for_each(|_| session.autoplay(&mut frame));
    if let Some(path) = &options.output {
        let png = encode_png(&frame.picture(&mut Headless::new()?)?);
        std::fs::write(path, png).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let (game, score, ending) = (entry.name, session.score(), session.ending());
    let result = serde_json::json!({
        "game": game, "seed": seed, "frames": frames, "score": score, "ending": ending,
    });
    println!("{result}");
    Ok(())
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| (1..=8192).contains(side));
    let size = text.split_once('x').and_then(|(x, y)| Some(uvec2(side(x)?, side(y)?)));
    size.ok_or("write two numbers from 1 to 8192, as in 1280x720")
}
