//! Where a scene comes from: a file that may change, or a demo that moves.

use std::{
    mem,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use gloaming::{
    check_shaders,
    formats::{self, Disk, Options, Problem, Problems, Watch},
    prelude::*,
};
use gloaming_demos::Demo;

use crate::{args::Shot, output};

/// What there is to draw, and the files that it came from.
pub struct Content {
    pub scene: Scene,
    pub camera: Camera,
    /// Its other cameras.
    pub others: Vec<Camera>,
    pub files: Vec<PathBuf>,
}

impl Content {
    pub fn load(path: &Path, options: &Options) -> Result<Self, Problems> {
        let formats::Loaded { scene, camera, cameras, files, .. } =
            formats::load(&Disk, path, options)?;
        let faults: Vec<_> = (check_shaders(&scene).into_iter())
            .map(|it| Problem { file: (*it.file).into(), line: Some(it.line), message: it.message })
            .collect();
        if !faults.is_empty() {
            return Err(Problems::new(faults, files));
        }
        Ok(Self { scene, camera, others: cameras.iter().skip(1).map(|it| it.1).collect(), files })
    }
}

pub enum Subject {
    File { path: PathBuf, options: Options, watch: Watch, is_broken: bool },
    Demo { name: String, demo: Box<Demo>, shot: Shot },
}

impl Subject {
    pub fn file(path: PathBuf, options: Options) -> Result<(Self, Content)> {
        let mut watch = Watch::new(&path);
        let loaded = Content::load(&path, &options)?;
        watch.follow(&loaded.files);
        Ok((Self::File { path, options, watch, is_broken: false }, loaded))
    }

    pub fn demo(name: String, camera: Option<String>, shot: Shot) -> Result<(Self, Content)> {
        let mut demo = Demo::new(&name).with_context(|| format!("there is no demo {name:?}"))?;
        if let Some(wanted) = camera {
            let names: Vec<_> = demo.cameras.iter().map(|it| it.0.as_str()).collect();
            let missing =
                || format!("{name} has no camera {wanted:?}, only {}", names.join(" and "));
            let chosen = names.iter().position(|name| *name == wanted).with_context(missing)?;
            demo.cameras.rotate_left(chosen);
            demo.camera = demo.cameras[0].1;
        }
        let others = demo.cameras.iter().skip(1).map(|it| shot.frame(it.1)).collect();
        demo.seek(shot.time.start);
        demo.scene.sky.hour = shot.hour().or(demo.scene.sky.hour);
        let (scene, camera) = (mem::take(&mut demo.scene), shot.frame(demo.camera));
        let subject = Self::Demo { name, demo: demo.into(), shot };
        Ok((subject, Content { scene, camera, others, files: Vec::new() }))
    }

    /// What a window's title calls it.
    pub fn name(&self) -> String {
        match self {
            Self::File { path, is_broken, .. } => {
                let name = path.file_name().unwrap_or_default().display();
                format!("{name}{}", if *is_broken { " (has errors)" } else { "" })
            }
            Self::Demo { name, .. } => name.clone(),
        }
    }

    /// Puts a scene and its camera at a moment.
    pub fn seek(&mut self, scene: &mut Scene, camera: &mut Camera, time: f64) {
        scene.time = time;
        if let Self::Demo { demo, shot, .. } = self {
            demo.pose(scene);
            scene.sky.hour = shot.hour().or(scene.sky.hour);
            *camera = shot.frame(demo.camera);
        }
    }

    /// The scene anew, if one of its files has changed and it is sound. If not, says why.
    pub fn reload(&mut self) -> Option<Content> {
        let Self::File { path, options, watch, is_broken } = self else { return None };
        if !watch.has_changed() {
            return None;
        }
        let loaded = Content::load(path, options);
        watch.follow(loaded.as_ref().map_or_else(|problems| problems.files(), |it| &it.files));
        *is_broken = loaded.is_err();
        loaded.map_err(output::report).ok()
    }
}
