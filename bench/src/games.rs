//! Two games at their busiest: a frame is an update, the picture and the HUD.

use std::time::{Duration, Instant};

use gloaming::{hud::HudPainter, prelude::*, window::Frame};
use gloaming_games::{Entry, Game, TICK, defence, miner};

use crate::{Fallible, stage::Stage, timing::percentile};

const SIZE: UVec2 = uvec2(1280, 720);
const WARM_UP: u32 = 60;
const FRAMES: u32 = 30;

fn flooded(frame: &mut Frame) -> Box<dyn Game> {
    let entry = Entry { start: |_, frame| Box::new(miner::Miner::flooded(frame)), ..miner::ENTRY };
    entry.begin(1, frame)
}

/// With a folder, it saves each game's last frame there.
pub fn print(mut args: impl Iterator<Item = String>) -> Fallible {
    let folder = args.next();
    println!(
        "| Game | Sprites | Lamps | Drops | Pieces | Update ms | Renderer's CPU ms | Frame ms |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for (name, start) in [("miner", flooded as fn(&mut Frame) -> _), ("defence", defence::stress)] {
        let mut frame = Frame::new(name, Scene::new(), Camera::new(SIZE.x, SIZE.y));
        let [update, cpu, all] = time(start(&mut frame).as_mut(), &mut frame)?;
        let scene = &frame.scene;
        let drops: usize = scene.iter::<Fluid>().map(|(_, fluid)| fluid.points.len()).sum();
        let pieces: usize = scene.iter::<Debris>().map(|(_, it)| it.pieces.len()).sum();
        let (sprites, lamps) = (scene.count::<Sprite>(), scene.count::<Light>());
        println!(
            "| `{name}` | {sprites} | {lamps} | {drops} | {pieces} | {update:.1} | {cpu:.1} | {all:.1} |"
        );
        if let Some(folder) = &folder {
            let png = gloaming_formats::encode_png(&frame.picture(&mut Headless::new()?)?);
            std::fs::write(format!("{folder}/{name}.png"), png)?;
        }
    }
    Ok(())
}

/// The medians of the update, of the renderer's part on the CPU and of the whole frame, in milliseconds.
fn time(game: &mut dyn Game, frame: &mut Frame) -> Fallible<[f64; 3]> {
    let mut stage = Stage::new(SIZE)?;
    let Gpu { device, queue, .. } = stage.gpu.clone();
    let mut hud = HudPainter::new(&device, &queue, stage.target.texture().format());
    (0..WARM_UP).for_each(|_| frame.advance(TICK, |frame| game.update(frame)));
    stage.renderer.quality = frame.quality;
    let mut times: [Vec<Duration>; 3] = Default::default();
    for _ in 0..FRAMES {
        let start = Instant::now();
        frame.advance(TICK, |frame| game.update(frame));
        times[0].push(start.elapsed());
        times[1].push(stage.step(&frame.scene, &frame.camera)?);
        let mut encoder = device.create_command_encoder(&Default::default());
        hud.draw(&frame.hud, &mut encoder, &stage.target, 1.0);
        queue.submit([encoder.finish()]);
        device.poll(gloaming::wgpu::PollType::wait_indefinitely())?;
        times[2].push(start.elapsed());
    }
    Ok(times.map(|mut times| percentile(&mut times, 50)))
}
