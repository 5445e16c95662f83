//! The editor's operations, on scenes of so many posts. Each post is a sprite or a building, and a lamp.

use std::{fs, time::Instant};

use eframe::{
    egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect},
    egui_wgpu::{RenderState, WgpuConfiguration, WgpuSetupExisting},
};
use gloaming_render::{Gpu, wgpu};
use gloaming_scene::{Image, glam::vec3};
use gloaming_studio::{Studio, open};

use crate::Fallible;

const SIZES: [usize; 3] = [100, 1000, 10_000];
/// The sizes take turns for this many runs, and the least time counts.
const RUNS: usize = 3;

/// Each operation's name and milliseconds.
type Times = Vec<(&'static str, f64)>;

pub fn print(args: impl Iterator<Item = String>) -> Fallible {
    let given = args.map(|arg| arg.parse()).collect::<Result<Vec<_>, _>>()?;
    let sizes = if given.is_empty() { SIZES.into() } else { given };
    let Gpu { instance, adapter, device, queue } = Gpu::new()?;
    let setup = WgpuSetupExisting { instance: instance.clone(), adapter, device, queue };
    let config = WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() };
    let gpu =
        pollster::block_on(RenderState::create(&config, &instance, None, Default::default()))?;
    let run = || sizes.iter().map(|&posts| operate(&gpu, posts)).collect::<Fallible<Vec<_>>>();
    let mut columns = run()?;
    for _ in 1..RUNS {
        let pairs = columns.iter_mut().flatten().zip(run()?.concat());
        pairs.for_each(|(least, new)| least.1 = least.1.min(new.1));
    }
    let heads: Vec<_> = sizes.iter().map(|posts| format!("{posts} posts")).collect();
    println!("| The studio, ms | {} |\n|---|{}", heads.join(" | "), "--:|".repeat(sizes.len()));
    for (row, (name, first)) in columns[0].iter().enumerate() {
        let cell = |pair: &[Times]| {
            let (before, time) = (pair[0][row].1, pair[1][row].1);
            format!(" {time:.1} ({:.1}×) |", time / before)
        };
        println!("| {name} | {first:.1} |{}", String::from_iter(columns.windows(2).map(cell)));
    }
    Ok(())
}

fn scene(posts: usize) -> String {
    let mut text = String::from("[camera]\nsize = [640, 360]\ncenter = [0, 0]\n");
    for index in 0..posts {
        let table = match index % 10 {
            9 => {
                "# A hut\n\n[[building]]\nimage = 'hut.png'\noccluder = [{ size = [30, 9], height = 20 }]"
            }
            _ => "[[sprite]]\nsize = [30, 30]",
        };
        let (x, y) = (index % 10 * 90, index / 10 * 90);
        text += &format!("\n{table}\nname = 'post {index}'\nposition = [{x}, {y}]\n");
        text += &format!("\n[[light]]\nattach = 'post {index}'\nrange = 60\nposition = [0, -30]\n");
    }
    text
}

fn operate(gpu: &RenderState, posts: usize) -> Fallible<Times> {
    let (folder, context) = (tempfile::tempdir()?, egui::Context::default());
    let file = folder.path().join("scene.toml");
    fs::write(&file, scene(posts))?;
    let hut = Image::from_fn(30, 30, |_, _| [200, 160, 120, 255]);
    fs::write(folder.path().join("hut.png"), gloaming_formats::encode_png(&hut))?;
    // On this thread, which leaves out the GPU's work.
    let frame = |studio: &mut Studio, events| {
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, egui::vec2(1100.0, 640.0)));
        let (input, start) =
            (egui::RawInput { events, screen_rect, ..Default::default() }, Instant::now());
        drop(context.run_ui(input, |ui| studio.ui(ui)));
        start.elapsed().as_secs_f64() * 1e3
    };
    // Some of an edit's work falls in the frame after it.
    let edit = |studio: &mut Studio, events| frame(studio, events) + frame(studio, Vec::new());

    let start = Instant::now();
    let studio = &mut Studio::new(&context, gpu, open(Some(&file))?, &folder.path().join("copies"));
    let mut times = vec![("Open", start.elapsed().as_secs_f64() * 1e3)];
    // The first frames make fonts and pipelines.
    edit(studio, Vec::new());
    times.push(("A frame", frame(studio, Vec::new())));

    let grip = studio.locate(vec3(5.0, 5.0, 0.0)).ok_or("nothing is shown")?;
    let along = |step: f32| grip + egui::vec2(5.0 * step, 0.0);
    frame(studio, vec![Event::PointerMoved(grip), button(grip, true)]);
    for (name, step) in [("A drag's start", 1.0), ("A step of it", 2.0)] {
        times.push((name, frame(studio, vec![Event::PointerMoved(along(step))])));
    }
    times.push(("Its end", edit(studio, vec![button(along(2.0), false)])));

    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    for (name, modifiers, key) in [
        ("Select all", command, Key::A),
        ("Move all", plain, Key::ArrowUp),
        ("Save", command, Key::S),
        ("Duplicate all", command, Key::D),
        ("Delete the copies", plain, Key::Delete),
        ("Undo that", command, Key::Z),
    ] {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        times.push((name, edit(studio, [true, false].map(event).into())));
    }
    match studio.text().matches("[[light]]").count() == 2 * posts {
        true => Ok(times),
        false => Err("the editor did not do as it was told".into()),
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    Event::PointerButton { pos, button, pressed, modifiers }
}
