//! Each feature at three sizes, through `render`, the overlay, the command and Bevy. All of it is in
//! view, and each size is a process of its own, so that its first frame and its memory are its own.

pub mod set;

use std::{ffi::OsString, path::Path, time::Instant};

use gloaming_formats::{Disk, Loaded, Options, load};
use gloaming_render::{Target, wgpu::TextureUsages};
use gloaming_scene::{Camera, Light, Scene};

use self::set::{FEATURES, HOUR, SIZE, Set};
use crate::{
    Fallible,
    options::USAGE,
    process::{again, command, output, peak_megabytes},
    stage::{Stage, texture},
    timing::{growth, take_turns},
};

pub const FRAMES: usize = 5;
/// How far the camera and every lamp move in a frame, and the hour, so that little can be reused.
pub const STEP: f32 = 0.5;
pub const HOUR_STEP: f32 = 1.0 / 600.0;

const COLUMNS: [&str; 6] =
    ["`render`", "Overlay", "First frame", "Peak MB", "The command", "In Bevy"];

pub fn print(args: impl Iterator<Item = String>) -> Fallible {
    let args = Vec::from_iter(args);
    let seed = match &args[..] {
        [] => fastrand::u32(..100_000),
        [seed] => seed.parse()?,
        [flag, folder] if flag == "--library" => return in_library(folder.as_ref()),
        #[cfg(feature = "peers")]
        [flag, folder, seed, feature, count] if flag == "--bevy" => {
            let set = Set::new(seed.parse()?, feature.parse()?, count.parse()?).ok_or(USAGE)?;
            return crate::peers::growth::run(&set, folder);
        }
        _ => return Err(USAGE.into()),
    };
    println!(
        "A tenth of large, large, and ten times large, then the last step's growth. Seed {seed}.\n"
    );
    let columns = &COLUMNS[..if cfg!(feature = "peers") { 6 } else { 5 }];
    println!("| Feature | Large is | {} |", columns.join(" | "));
    println!("|---|--:|{}", "---|".repeat(columns.len()));
    for (feature, (name, large, _)) in (0..).zip(FEATURES) {
        let measure = |count| measure([seed, feature, count]);
        // Or else the first size alone would pay for filling the driver's cache of shaders.
        measure(large / 10)?;
        let costs = [measure(large / 10)?, measure(large)?, measure(large * 10)?];
        print!("| {name} | {large} |");
        for column in 0..columns.len() {
            let [small, large, tenfold] = costs.each_ref().map(|costs| costs[column]);
            print!(" {small:.0}, {large:.0}, {tenfold:.0} ({}) |", growth(large, tenfold));
        }
        println!();
    }
    Ok(())
}

/// One size's figure for each column.
fn measure(which @ [seed, feature, count]: [u32; 3]) -> Fallible<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    Set::new(seed, feature, count).ok_or(USAGE)?.write(folder)?;
    let mut costs: Vec<f64> = again("growth", ["--library".as_ref(), folder])?;
    let mut render = command()?;
    render.args(["render", "scene.toml", "-o", "scene.png"]).current_dir(folder);
    costs.extend(take_turns::<1>(3, |_, _| output(&mut render).map(drop))?);
    if cfg!(feature = "peers") {
        let which = which.map(|number| OsString::from(number.to_string()));
        costs.push(again("growth", ["--bevy".into(), folder.into()].into_iter().chain(which))?);
    }
    Ok(costs)
}

fn advance(scene: &mut Scene, camera: &mut Camera) {
    scene.time += 1.0 / 60.0;
    scene.sky.hour = Some(scene.sky.hour.unwrap_or(HOUR) + HOUR_STEP);
    camera.center.x += STEP;
    for lamp in Vec::from_iter(scene.iter::<Light>().map(|(handle, _)| handle)) {
        scene.edit(lamp, |lamp| lamp.position.x += STEP);
    }
}

/// Prints the first four columns. The first frame and the memory include loading the scene and
/// building its shaders, but not opening the device.
fn in_library(folder: &Path) -> Fallible {
    let mut stage = Stage::new(SIZE)?;
    let (before, start) = (peak_megabytes()?, Instant::now());
    let Loaded { mut scene, mut camera, .. } =
        load(&Disk, &folder.join("scene.toml"), &Options::default())?;
    stage.step(&scene, &camera)?;
    let first = start.elapsed().as_secs_f64() * 1e3;

    let [rendered] = take_turns(FRAMES, |_, _| {
        advance(&mut scene, &mut camera);
        stage.step(&scene, &camera).map(drop)
    })?;
    // The scene's own picture stands for a host's.
    let picture = texture(&stage.gpu, SIZE, TextureUsages::TEXTURE_BINDING);
    let picture = Target::new(&picture);
    stage.draw(|renderer, encoder, _| renderer.render(&scene, &camera, encoder, picture))?;
    // The median leaves out the first of these, which compiles the overlay's shaders.
    let [overlaid] = take_turns(FRAMES, |_, _| {
        advance(&mut scene, &mut camera);
        stage
            .draw(|it, encoder, to| it.overlay_from(&scene, &camera, encoder, picture, to))
            .map(drop)
    })?;
    println!("{:?}", [rendered, overlaid, first, peak_megabytes()? - before]);
    Ok(())
}
