//! Times the editor on scenes of so many sprites, each with a lamp:
//! `cargo run --release -p gloaming-studio --example speed -- 100 1000 10000`.

use std::{error::Error, fs, time::Instant};

use eframe::{
    egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect},
    egui_wgpu::{RendererOptions, WgpuSetupExisting},
};
use egui_kittest::wgpu::create_render_state;
use glam::vec3;
use gloaming_render::{Gpu, wgpu};
use gloaming_studio::{Studio, open};

fn scene(count: usize) -> String {
    let mut text = String::from("[camera]\nsize = [640, 360]\ncenter = [0, 0]\n");
    for index in 0..count {
        let (x, y) = (index % 32 * 90, index / 32 * 90);
        text += &format!("\n[[sprite]]\nname = 'post {index}'\nsize = [30, 30]\n");
        text += &format!("position = [{x}, {y}]\n\n[[light]]\nattach = 'post {index}'\n");
        text += "range = 60\nposition = [0, -30]\n";
    }
    text
}

fn key(modifiers: Modifiers, key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    [true, false].map(event).into()
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let Gpu { instance, adapter, device, queue } = Gpu::new()?;
    let setup = WgpuSetupExisting { instance, adapter, device, queue };
    let gpu = create_render_state(setup.into(), RendererOptions::PREDICTABLE);
    println!(
        "| Sprites | Open | A frame | A step of a drag | Its end | Move all | Duplicate all | Delete all |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|");
    for count in std::env::args().skip(1) {
        let (folder, context) = (tempfile::tempdir()?, egui::Context::default());
        let file = folder.path().join("scene.toml");
        fs::write(&file, scene(count.parse()?))?;
        // Milliseconds on this thread, which leaves out the GPU's work.
        let frame = |studio: &mut Studio, events| {
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, egui::vec2(1100.0, 640.0)));
            let (input, start) =
                (egui::RawInput { events, screen_rect, ..Default::default() }, Instant::now());
            drop(context.run_ui(input, |ui| studio.ui(ui)));
            start.elapsed().as_secs_f64() * 1e3
        };
        let start = Instant::now();
        let studio =
            &mut Studio::new(&context, &gpu, open(Some(&file))?, &folder.path().join("copies"));
        let mut times = vec![start.elapsed().as_secs_f64() * 1e3];
        // The first frames make fonts and pipelines.
        times.extend([(); 4].map(|()| frame(studio, Vec::new())).last());
        let grip = studio.locate(vec3(5.0, 5.0, 0.0)).ok_or("nothing is shown")?;
        let along = |step: f32| grip + egui::vec2(5.0 * step, 0.0);
        frame(studio, vec![Event::PointerMoved(grip), button(grip, true)]);
        times.extend(
            [1.0, 2.0, 3.0]
                .map(|step| frame(studio, vec![Event::PointerMoved(along(step))]))
                .last(),
        );
        times.push(frame(studio, vec![button(along(3.0), false)]) + frame(studio, Vec::new()));
        let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
        for keys in [key(plain, Key::ArrowUp), key(command, Key::D), key(plain, Key::Delete)] {
            frame(studio, key(command, Key::A));
            times.push(frame(studio, keys) + frame(studio, Vec::new()));
        }
        let cells: String = times.iter().map(|time| format!(" {time:.1} |")).collect();
        println!("| {count} |{cells}");
    }
    Ok(())
}
