//! How the maps are made, and what from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gloaming::{
    bake::{Frames, Normals},
    formats::{self, Disk, Options},
    prelude::*,
};

use crate::args::{self, misused};

#[derive(Args)]
#[command(next_help_heading = "How")]
pub struct Recipe {
    /// Multiplies every slope, from 0 to 16 [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    strength: Option<f32>,
    /// How far in from the outline the art is rounded [default: to suit each shape]
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true)]
    bevel: Option<f32>,
    /// How far bright parts stand out, from -16 to 16 [default: 1]
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    detail: Option<f32>,
    /// How far slopes are smoothed [default: 2, or 0 if crisp]
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true)]
    smoothness: Option<f32>,
    /// Keeps to a few directions [default: for pixel art]
    #[arg(long, conflicts_with = "smooth")]
    crisp: bool,
    /// Is not crisp, even for pixel art
    #[arg(long)]
    smooth: bool,
    /// Each frame repeats, so its opposite sides meet
    #[arg(long)]
    seamless: bool,
    /// Each frame is a piece of something larger, so its sides are no outline
    #[arg(long)]
    open_edges: bool,
    /// Cuts a sheet into N equal columns, or columns and rows
    #[arg(long, value_name = "N|CxR", value_parser = counts, conflicts_with = "frame_size")]
    frames: Option<UVec2>,
    /// Cuts a sheet into cells of this size
    #[arg(long, value_name = "WxH", value_parser = args::size)]
    frame_size: Option<UVec2>,
    /// The pixels above and left of the first cell
    #[arg(long, value_name = "PIXELS", requires = "frame_size")]
    margin: Option<u32>,
    /// The pixels between cells
    #[arg(long, value_name = "PIXELS", requires = "frame_size")]
    spacing: Option<u32>,
    /// A height map, to use in place of the outline and the brightness
    #[arg(long, value_name = "IMAGE", conflicts_with = "as_heights")]
    pub heights: Option<PathBuf>,
    /// Each input is itself a height map
    #[arg(long)]
    as_heights: bool,
    /// How far a height map's white is above its black [default: 16]
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true)]
    depth: Option<f32>,
}

fn counts(text: &str) -> Result<UVec2, String> {
    let counts = args::size(text).or_else(|_| args::size(&format!("{text}x1")));
    counts.map_err(|_| "write a count of columns, or columns and rows, as in 8 or 8x4".into())
}

/// A recipe that has been checked.
pub struct Ready<'a> {
    typed: &'a Recipe,
    normals: Normals,
}

impl Recipe {
    /// If a number is out of its range, this exits with status 2.
    pub fn ready(&self) -> Result<Ready<'_>> {
        let &Self { bevel, smoothness, seamless, open_edges, .. } = self;
        let (plain, [margin, spacing]) =
            (Normals::default(), [self.margin, self.spacing].map(|it| it.unwrap_or(0)));
        let mut normals = Normals {
            strength: self.strength.unwrap_or(plain.strength),
            detail: self.detail.unwrap_or(plain.detail),
            depth: self.depth.unwrap_or(plain.depth),
            crisp: (self.crisp || self.smooth).then_some(self.crisp),
            frames: self.frame_size.map_or(Frames::Whole, |size| Frames::Grid {
                size,
                margin,
                spacing,
            }),
            bevel,
            smoothness,
            seamless,
            open_edges,
            ..plain
        };
        normals
            .validate()
            .unwrap_or_else(|invalid| misused(&format!("--{} {}", invalid.key, invalid.rule)));
        normals.heights =
            self.heights.as_ref().map(|path| formats::load_heights(&Disk, path)).transpose()?;
        Ok(Ready { typed: self, normals })
    }
}

impl Ready<'_> {
    /// The art in a file, the recipe for it, and the files that were read.
    pub fn open(&self, path: &Path) -> Result<(Image, Normals, Vec<PathBuf>)> {
        let mut normals = self.normals.clone();
        let is_building = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let (art, files) = match is_building {
            true => open_building(path, &mut normals)?,
            false => (formats::load_image(&Disk, path)?, Vec::new()),
        };
        if let Some(counts) = self.typed.frames {
            let UVec2 { x, y } = art.size();
            ensure!(
                art.size() % counts == UVec2::ZERO,
                "{}: its {x}x{y} pixels do not make {}x{} equal frames. Give a --frame-size",
                path.display(),
                counts.x,
                counts.y,
            );
            normals.frames = Frames::grid(art.size() / counts);
        }
        if self.typed.as_heights {
            normals.heights =
                Some(if is_building { (&art).into() } else { formats::load_heights(&Disk, path)? });
        }
        Ok((art, normals, files))
    }
}

fn open_building(path: &Path, normals: &mut Normals) -> Result<(Image, Vec<PathBuf>)> {
    let formats::Loaded { scene, items, files, .. } =
        formats::load(&Disk, path, &Options::default())?;
    let blueprint = items.all::<Sprite>().iter().find_map(|&it| scene.get(it)?.building.as_ref());
    let found = blueprint.and_then(|it| Some((it, it.art.first_frame(&scene)?)));
    let (blueprint, (image, first)) =
        found.with_context(|| format!("{}: it has no building", path.display()))?;
    let others = blueprint.art.animation.iter().flat_map(|it| it.frames.iter().skip(1));
    normals.frames = Frames::Regions(others.map(|frame| frame.region).chain([first]).collect());
    normals.volumes = Some(blueprint.relief(first.size.as_vec2(), false, blueprint.projection));
    Ok((image.clone(), files))
}
