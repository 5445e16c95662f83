//! What can be typed.

use std::{ffi::OsString, path::PathBuf};

use clap::{
    Args, CommandFactory, Parser, Subcommand, builder::PossibleValuesParser, error::ErrorKind,
};
use gloaming::{MAX_IMAGE_SIDE, MAX_NUMBER, formats, prelude::*};

use crate::span::{Pace, Span, Timeline};

/// Light and shadow for 2D maps and scenes.
#[derive(Parser)]
#[command(name = "gloaming", version)]
struct Line {
    #[command(subcommand)]
    command: Command,
    /// The graphics back end [default: WGPU_BACKEND, or else the best that there is]
    #[arg(long, global = true, value_name = "B", ignore_case = true)]
    #[arg(value_parser = ["vulkan", "gl", "metal", "dx12"])]
    backend: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draws one frame to a PNG, or a span to a GIF or numbered PNGs, with no display
    Render {
        /// A scene (.toml), a map (.tmx, .tmj, .json, .ldtk) or a model (.gltf, .glb)
        file: PathBuf,
        /// Where the picture goes
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
        #[command(flatten)]
        loading: Loading,
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        pace: Pace,
    },
    /// Shows a file in a window, and reloads it when it changes
    #[command(after_help = crate::view::CONTROLS)]
    View {
        /// A scene, a map or a model
        file: PathBuf,
        #[command(flatten)]
        loading: Loading,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Opens the editor, to light a scene, mark up a building or paint a normal map
    #[cfg(feature = "studio")]
    Edit {
        /// A scene, a building, a map or an image [default: an empty scene]
        file: Option<PathBuf>,
    },
    /// Prints the light at points, one JSON line each. Needs no GPU
    Query {
        /// A scene, a map or a model
        file: PathBuf,
        /// Points in the world: x east, y north, z up
        #[arg(required = true, value_name = "X,Y[,Z]", value_parser = point)]
        points: Vec<(Vec2, Option<f32>)>,
        #[command(flatten)]
        loading: Loading,
    },
    /// Loads files and reports every problem. Needs no GPU
    Check {
        /// Scenes, maps and models
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        loading: Loading,
    },
    /// Writes a neutral LUT, to grade in a paint program. Needs no GPU
    Lut {
        /// Where the LUT goes
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
        /// Entries along each side of the colour cube [default: 32, or 64 for hald]
        #[arg(long, value_name = "N")]
        size: Option<u32>,
        /// strip (a row of slices, or a grid for a size such as 64) or hald
        #[arg(long, value_name = "L", default_value = "strip", value_parser = layout)]
        layout: formats::LutLayout,
    },
    /// Makes normal maps for an image or a folder. Needs no GPU
    Normals(crate::normals::Order),
    /// Prints a description of every key, so that other editors can complete them
    Schema {
        /// Which one
        #[arg(default_value = "scene")]
        kind: crate::schema::Schema,
    },
    /// Shows a built-in scene in a window, or draws it to a PNG
    #[command(after_help = crate::view::CONTROLS)]
    Demo {
        /// Which one
        #[arg(default_value = gloaming_demos::NAMES[0])]
        #[arg(value_parser = PossibleValuesParser::new(gloaming_demos::NAMES))]
        name: String,
        /// Draws it here, with no window
        #[arg(short, long, value_name = "OUT.png")]
        output: Option<PathBuf>,
        /// Names the demos
        #[arg(long, exclusive = true)]
        list: bool,
        /// Which of its cameras to use
        #[arg(long, value_name = "NAME")]
        camera: Option<String>,
        #[command(flatten)]
        shot: Shot,
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        pace: Pace,
    },
    /// Prints the adapter that would draw, and its tier
    Info,
    /// Prints a script that completes commands in a shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Reads the command line and the back end that it chooses, or exits with status 2.
    pub fn from_env() -> (Self, Option<String>) {
        let Line { command, backend } = Line::parse_from(std::env::args_os().map(shield_point));
        if let Self::View { loading: Loading { shot, .. }, .. }
        | Self::Query { loading: Loading { shot, .. }, .. }
        | Self::Check { loading: Loading { shot, .. }, .. }
        | Self::Demo { output: None, shot, .. } = &command
            && !(shot.time.is_moment() && shot.hour.is_none_or(Span::is_moment))
        {
            misused("a span is for `render`, or for `demo` with -o");
        }
        (command, backend)
    }
}

/// The script that completes commands in a shell.
pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Line::command(), "gloaming", &mut script);
    String::from_utf8_lossy(&script).into()
}

/// Exits with status 2.
pub fn misused(cause: &str) -> ! {
    Line::command().error(ErrorKind::ArgumentConflict, cause).exit()
}

/// Puts a space before a point such as `-5,3`, which clap would take for an option. Its own way to
/// allow those would take every option after them for a point.
fn shield_point(word: OsString) -> OsString {
    let is_point = |text: &str| {
        text.split_once(',').is_some_and(|(x, _)| x.starts_with('-') && x.parse::<f32>().is_ok())
    };
    match word.to_str() {
        Some(text) if is_point(text) => format!(" {text}").into(),
        _ => word,
    }
}

/// The moment, and changes to the camera.
#[derive(Args, Clone, Copy)]
pub struct Shot {
    /// The moment, for animation and flicker, or a span to draw, as in 0..4
    #[arg(long, value_name = "SECONDS", default_value = "0")]
    #[arg(value_parser = Span::of_seconds, allow_hyphen_values = true)]
    pub time: Span,
    /// The time of day, as 19.5 or 19:30, or a span to draw, as in 6..20
    #[arg(long, value_name = "H", value_parser = Span::of_hours)]
    hour: Option<Span>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// Pixels of the picture for each pixel of art
    #[arg(long, value_name = "Z", value_parser = zoom, allow_negative_numbers = true)]
    zoom: Option<f32>,
    /// oblique, top-down, side, isometric or perspective
    #[arg(long, value_name = "P", value_parser = formats::parse_projection)]
    projection: Option<Projection>,
}

impl Shot {
    /// The hour that it starts at.
    pub fn hour(&self) -> Option<f32> {
        self.hour.map(|hour| hour.start as f32)
    }

    /// Its frames. If they make no sense, this exits with status 2.
    pub fn timeline(&self, pace: Pace) -> Timeline {
        Timeline::new(self.time, self.hour, pace).unwrap_or_else(|cause| misused(&cause))
    }

    /// A camera with these changes.
    pub fn frame(&self, camera: Camera) -> Camera {
        let changed = Camera {
            size: self.size.unwrap_or(camera.size),
            zoom: self.zoom.unwrap_or(camera.zoom),
            projection: self.projection.unwrap_or(camera.projection),
            ..camera
        };
        match changed.is_perspective() && !camera.is_perspective() {
            true => changed.in_perspective(),
            false => changed,
        }
    }
}

/// How a file is read.
#[derive(Args)]
pub struct Loading {
    #[command(flatten)]
    pub shot: Shot,
    /// For a scene with several cameras: which one to use
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// For a model: the name or number of the clip to play
    #[arg(long, value_name = "CLIP")]
    animation: Option<String>,
    /// For a map: a layer that blocks light. Repeatable
    #[arg(long, value_name = "LAYER")]
    occluders: Vec<String>,
    /// For a map: a lamp, at the editor's pixels. Repeatable
    #[arg(long = "light", value_name = "X,Y", value_parser = pixel)]
    lights: Vec<Vec2>,
    /// For an LDtk project: a level's name, World/Level, or its place from 0
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
}

impl From<Loading> for formats::Options {
    fn from(Loading { shot, camera, animation, occluders, lights, level }: Loading) -> Self {
        let Shot { time, size, zoom, projection, .. } = shot;
        Self {
            camera,
            animation,
            size,
            zoom,
            projection,
            occluders,
            lights,
            level,
            time: time.start,
            hour: shot.hour(),
        }
    }
}

/// How a picture is drawn.
#[derive(Args)]
pub struct Drawing {
    /// The resolution of the light: full, half or quarter
    #[arg(long, value_name = "Q", default_value = "full", value_parser = quality)]
    pub quality: Quality,
}

type Parsed<T> = Result<T, String>;

pub fn number(text: &str) -> Parsed<f64> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.abs() <= MAX_NUMBER.into());
    value.ok_or_else(|| format!("{:?} is not a finite number within ±1e9", text.trim()))
}

fn point(text: &str) -> Parsed<(Vec2, Option<f32>)> {
    let parts: Vec<f32> =
        text.split(',').map(|part| Ok(number(part)? as f32)).collect::<Parsed<_>>()?;
    match parts[..] {
        [x, y] => Ok((vec2(x, y), None)),
        [x, y, z] => Ok((vec2(x, y), Some(z))),
        _ => Err("write the numbers with commas between, as in 330,290".into()),
    }
}

fn pixel(text: &str) -> Parsed<Vec2> {
    match point(text)? {
        (pixel, None) => Ok(pixel),
        _ => Err("write two numbers, as in 330,290".into()),
    }
}

pub fn size(text: &str) -> Parsed<UVec2> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']);
    sides.and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?))).ok_or_else(|| {
        format!("write a width and a height from 1 to {MAX_IMAGE_SIDE}, as in 640x360")
    })
}

fn zoom(text: &str) -> Parsed<f32> {
    let camera = Camera::default().zoom(number(text)? as f32);
    camera.validate().map(|()| camera.zoom).map_err(|invalid| invalid.to_string())
}

fn layout(text: &str) -> Parsed<formats::LutLayout> {
    match text {
        "strip" => Ok(formats::LutLayout::Strip),
        "hald" => Ok(formats::LutLayout::Hald),
        _ => Err("write strip or hald".into()),
    }
}

fn quality(text: &str) -> Parsed<Quality> {
    match text {
        "full" => Ok(Quality::Full),
        "half" => Ok(Quality::Half),
        "quarter" => Ok(Quality::Quarter),
        _ => Err("write full, half or quarter".into()),
    }
}
