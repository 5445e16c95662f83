//! `gloaming normals`.

mod jobs;
mod recipe;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use gloaming::{bake::Maps, formats};
use rayon::prelude::*;

use self::{jobs::Job, recipe::Recipe};
use crate::output::{self, Destination, Draft, cannot_write};

/// What to make maps of, and where they go.
#[derive(Args)]
pub struct Order {
    /// An image, a folder of images, or a .building.toml for the shape of its volumes
    input: PathBuf,
    /// The normal map, or a folder for them [default: NAME_n.png beside each image]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// More maps to write beside it, as NAME_h.png, NAME_s.png and NAME_o.png
    #[arg(long, value_name = "MAPS", value_delimiter = ',')]
    also: Vec<Extra>,
    /// Replaces maps that already lie among the images, even if someone painted them
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    recipe: Recipe,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Extra {
    Height,
    Specular,
    Occlusion,
}

impl Order {
    /// No file takes its name until all are written.
    pub fn run(&self) -> Result<()> {
        let recipe = self.recipe.ready()?;
        let jobs = jobs::plan(self)?;
        let inputs: Vec<_> =
            jobs.iter().map(|job| job.input.clone()).chain(self.recipe.heights.clone()).collect();
        let (kept, jobs): (Vec<_>, Vec<_>) =
            jobs.into_iter().partition(|job| job.outputs.is_empty());
        let mut folders = NewFolders::default();
        if self.input.is_dir() {
            jobs.iter().try_for_each(|job| folders.make_for(&job.outputs[0].1))?;
        }
        let progress = output::progress_bar(jobs.len() as u64, "images");
        let draft = |job| {
            let drafts = draft(job, &recipe, &inputs);
            progress.inc(1);
            drafts
        };
        let drafts: Vec<_> = jobs.par_iter().map(draft).collect();
        drop(progress);
        let faults = drafts.iter().filter_map(|it| Some(format!("{:#}", it.as_ref().err()?)));
        if let Some(faults) = faults.reduce(|all, fault| all + "\n" + &fault) {
            bail!(faults);
        }
        for (draft, path) in drafts.into_iter().flatten().flatten() {
            draft.keep().with_context(cannot_write(path))?;
        }
        let kept = kept.iter().chain(&jobs).flat_map(|job| &job.kept);
        output::print(
            kept.map(|path| format!("{}: kept as it is. --force replaces it", path.display())),
        )
    }
}

fn draft<'a>(
    job: &'a Job,
    recipe: &recipe::Ready,
    inputs: &[PathBuf],
) -> Result<Vec<(Draft, &'a Path)>> {
    let (art, normals, mut read) = recipe.open(&job.input)?;
    read.extend_from_slice(inputs);
    let maps = job.outputs.iter().any(|output| output.0.is_some()).then(|| normals.maps(&art));
    let drafts = job.outputs.iter().map(|(extra, path)| {
        let destination = Destination::new(path, &read).with_context(cannot_write(path))?;
        let map = match (&maps, extra) {
            (None, _) => &normals.normal_map(&art),
            (Some(Maps { normal, .. }), None) => normal,
            (Some(Maps { height, .. }), Some(Extra::Height)) => height,
            (Some(Maps { specular, .. }), Some(Extra::Specular)) => specular,
            (Some(Maps { occlusion, .. }), Some(Extra::Occlusion)) => occlusion,
        };
        let draft =
            destination.draft(&formats::encode_png(map)).with_context(cannot_write(path))?;
        Ok((draft, path.as_path()))
    });
    drafts.collect()
}

/// Folders that were made for the maps. Those that stay empty are removed again.
#[derive(Default)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn make_for(&mut self, file: &Path) -> Result<()> {
        let missing =
            file.ancestors().skip(1).take_while(|it| !it.exists() && *it != Path::new(""));
        for folder in missing.collect::<Vec<_>>().into_iter().rev() {
            fs::create_dir_all(folder).with_context(cannot_write(folder))?;
            self.0.push(folder.into());
        }
        Ok(())
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
