//! Which images get maps, and what those are called.

use std::{
    collections::{HashMap, HashSet},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use super::{Extra, Order};

const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "gif", "webp", "ase", "aseprite"];
/// An image whose name is another's with one of these added is a map of that one.
const MAP_SUFFIXES: [&str; 9] =
    ["_n", "_h", "_s", "_o", "_e", "_normal", "_height", "_specular", "_occlusion"];

pub struct Job {
    pub input: PathBuf,
    /// Each map to write, where `None` is the normal map.
    pub outputs: Vec<(Option<Extra>, PathBuf)>,
    /// Maps that are there already, and may be someone's work.
    pub kept: Vec<PathBuf>,
}

pub fn plan(order: &Order) -> Result<Vec<Job>> {
    let Order { input, output, .. } = order;
    if !input.is_dir() {
        let named =
            |folder: &Path| folder.join(with_suffix(input, "_n").file_name().unwrap_or_default());
        return Ok(vec![match output {
            Some(file) if !file.is_dir() => job(
                order,
                input,
                file.clone(),
                holds(&Path::new(".").join(file).with_file_name(""), input),
            ),
            Some(folder) => job(order, input, named(folder), holds(folder, input)),
            None => job(order, input, with_suffix(input, "_n"), true),
        }]);
    }
    let folder = output.as_ref().unwrap_or(input);
    ensure!(!folder.is_file(), "{} is a file, but a folder's maps need a folder", folder.display());
    let (apart, mut images) = (folder.canonicalize().ok(), Vec::new());
    gather(input, apart.as_deref(), &mut images)
        .with_context(|| format!("cannot read {}", input.display()))?;
    images.sort();
    let stems: HashSet<_> = images.iter().map(|image| image.with_extension("")).collect();
    images.retain(|image| {
        let stem = image.with_extension("");
        let mut sources = MAP_SUFFIXES.iter().filter_map(|it| stem.to_str()?.strip_suffix(it));
        !sources.any(|source| stems.contains(Path::new(source)))
    });
    ensure!(!images.is_empty(), "{} has no images", input.display());

    let (is_among_images, mut taken) = (apart == input.canonicalize().ok(), HashMap::new());
    let jobs = images.iter().map(|image| {
        let map = with_suffix(&folder.join(image.strip_prefix(input)?), "_n");
        if let Some(other) = taken.insert(map.clone(), image) {
            bail!("{} and {} would both make {}", other.display(), image.display(), map.display());
        }
        Ok(job(order, image, map, is_among_images))
    });
    jobs.collect()
}

/// Whether a folder is the one that holds an image.
fn holds(folder: &Path, image: &Path) -> bool {
    let image = image.canonicalize().unwrap_or_default();
    folder.canonicalize().is_ok_and(|folder| image.parent() == Some(&folder))
}

fn job(order: &Order, input: &Path, normal_map: PathBuf, is_among_images: bool) -> Job {
    let stem = normal_map.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.strip_suffix("_n").unwrap_or(&stem);
    let extras = [(Extra::Height, 'h'), (Extra::Specular, 's'), (Extra::Occlusion, 'o')];
    let extras = extras.into_iter().filter(|extra| order.also.contains(&extra.0));
    let extras = extras.map(|(extra, letter)| {
        (Some(extra), normal_map.with_file_name(format!("{name}_{letter}.png")))
    });
    let all = [(None, normal_map.clone())].into_iter().chain(extras);
    let (kept, outputs): (Vec<_>, _) = all.partition(|map| {
        is_among_images && !order.force && order.output.as_ref() != Some(&map.1) && map.1.exists()
    });
    Job { input: input.into(), outputs, kept: kept.into_iter().map(|map| map.1).collect() }
}

/// `tree.gif` becomes `tree_n.png`.
fn with_suffix(image: &Path, suffix: &str) -> PathBuf {
    let mut name = image.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{suffix}.png"));
    image.with_file_name(name)
}

/// Finds the images in a folder and those within it, but for hidden ones and one that is `apart`.
fn gather(folder: &Path, apart: Option<&Path>, images: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let (entry, is_image) = (entry?, |end: &std::ffi::OsStr| {
            EXTENSIONS.iter().any(|it| end.eq_ignore_ascii_case(it))
        });
        match entry.path() {
            _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
            path if !entry.file_type()?.is_dir() => {
                images.extend(path.extension().is_some_and(is_image).then_some(path))
            }
            path if Some(path.canonicalize()?.as_path()) != apart => gather(&path, apart, images)?,
            _ => {}
        }
    }
    Ok(())
}
