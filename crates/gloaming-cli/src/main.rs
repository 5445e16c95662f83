//! The `gloaming` command.

mod args;
mod film;
mod info;
mod lut;
mod normals;
mod output;
mod schema;
mod span;
mod subject;
mod view;

use std::{env, path::PathBuf, process::ExitCode};

use anyhow::Result;
use gloaming::{formats::Options, prelude::*};

use crate::{
    args::Command,
    subject::{Content, Subject},
};

fn main() -> ExitCode {
    let (command, backend) = Command::from_env();
    instruct_drivers(backend);
    run(command).map_err(output::report).unwrap_or(ExitCode::FAILURE)
}

#[expect(unsafe_code, reason = "the environment is the one way to reach every driver")]
fn instruct_drivers(backend: Option<String>) {
    // Mesa looks for Wayland as it starts. Where there is no folder to look in, as in a container,
    // it prints a line that begins with "error". In this one it finds nothing, quietly.
    let is_homeless = cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none();
    let home = is_homeless.then(|| ("XDG_RUNTIME_DIR", "/nonexistent".into()));
    for (name, value) in home.into_iter().chain(backend.map(|name| ("WGPU_BACKEND", name))) {
        // SAFETY: `main` calls this before there is any other thread.
        unsafe { env::set_var(name, value) };
    }
}

fn run(command: Command) -> Result<ExitCode> {
    let done = match command {
        Command::Render { file, output, loading, drawing, pace } => {
            let timeline = loading.shot.timeline(pace);
            let load = || Ok((None, Content::load(&file, &loading.into())?));
            film::shoot(load, &timeline, drawing.quality, &output)
        }
        Command::View { file, loading, drawing } => {
            view::show(Subject::file(file, loading.into())?, drawing.quality)
        }
        #[cfg(feature = "studio")]
        Command::Edit { file } => edit(file),
        Command::Query { file, points, loading } => {
            query(&Content::load(&file, &loading.into())?, &points)
        }
        Command::Check { files, loading } => return check(&files, &loading.into()),
        Command::Lut { output, size, layout } => lut::write_neutral(&output, size, layout),
        Command::Normals(order) => order.run(),
        Command::Schema { kind } => output::print(kind.text().lines()),
        Command::Info => info::print(),
        Command::Completions { shell } => output::print(args::completions(shell).lines()),
        Command::Demo { list: true, .. } => output::print(gloaming_demos::NAMES),
        Command::Demo { name, output: Some(output), camera, shot, drawing, pace, .. } => {
            let load =
                || Subject::demo(name, camera, shot).map(|(demo, content)| (Some(demo), content));
            film::shoot(load, &shot.timeline(pace), drawing.quality, &output)
        }
        Command::Demo { name, output: None, camera, shot, drawing, .. } => {
            view::show(Subject::demo(name, camera, shot)?, drawing.quality)
        }
    };
    done.map(|()| ExitCode::SUCCESS)
}

#[cfg(feature = "studio")]
fn edit(file: Option<PathBuf>) -> Result<()> {
    let file = gloaming_studio::open(file.as_deref())?;
    gloaming::window::check_display()?;
    Ok(gloaming_studio::run(file)?)
}

fn query(Content { scene, camera, .. }: &Content, points: &[(Vec2, Option<f32>)]) -> Result<()> {
    let world = scene.world().under(camera.projection);
    output::print(points.iter().map(|&(place, height)| {
        let elevation = world.elevation(place.x, place.y);
        let point @ Vec3 { x, y, z } = place.extend(height.unwrap_or(elevation));
        let [r, g, b] = world.light_at(point).to_array();
        format!(r#"{{"point":[{x},{y},{z}],"light":[{r},{g},{b}],"elevation":{elevation}}}"#)
    }))
}

fn check(files: &[PathBuf], options: &Options) -> Result<ExitCode> {
    let mut is_sound = true;
    for file in files {
        match Content::load(file, options) {
            Ok(_) => output::print([format!("{}: ok", file.display())])?,
            Err(problems) => {
                output::report(&problems);
                is_sound = false;
            }
        }
    }
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
