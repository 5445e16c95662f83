//! Draws a moment or a span to a PNG, to numbered PNGs or to a GIF.

use std::{
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use anyhow::{Context, Result, ensure};
use gloaming::{MAX_IMAGE_SIDE, formats, prelude::*};
use rayon::prelude::*;

use crate::{
    output::{Destination, Draft, cannot_write, progress_bar},
    span::Timeline,
    subject::{Content, Subject},
};

/// One pixel in this many helps to choose a frame's 256 colours.
const PALETTE_SAMPLING: i32 = 10;
/// The most that wait to be encoded together: pictures, and pixels in all.
const MOST_IN_BATCH: u32 = 16;
const BATCH_PIXELS: u32 = 1 << 25;

/// `load` gives a subject if the scene moves by more than its own time.
pub fn shoot(
    load: impl FnOnce() -> Result<(Option<Subject>, Content)>,
    timeline: &Timeline,
    quality: Quality,
    output: &Path,
) -> Result<()> {
    // A driver takes about as long to start as a map takes to load.
    let (loaded, gpu) = thread::scope(|scope| {
        let gpu = scope.spawn(Headless::new);
        (load(), join(gpu))
    });
    let (mut subject, Content { mut scene, mut camera, files, .. }) = loaded?;
    let size @ UVec2 { x: width, y: height } = camera.size;
    ensure!(
        width.max(height) <= MAX_IMAGE_SIDE,
        "the picture would be {width}x{height}, and the most is {MAX_IMAGE_SIDE} a side. \
         Give a --size, or a smaller --zoom"
    );
    let is_gif = output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
    let paths = match is_gif || timeline.is_still() {
        true => vec![output.into()],
        false => (0..timeline.count).map(|frame| numbered(output, frame)).collect(),
    };
    let outputs = paths.iter().map(|path: &PathBuf| {
        Ok((Destination::new(path, &files).with_context(cannot_write(path))?, path.as_path()))
    });
    let outputs = outputs.collect::<Result<Vec<_>>>()?;

    let mut gpu = gpu?;
    gpu.renderer.quality = quality;
    let progress = progress_bar(timeline.count.into(), "frames");
    let (sender, drawn) = mpsc::sync_channel(1);
    let drafts = thread::scope(|scope| {
        // One frame is encoded while the next is drawn, and the last while the driver stops.
        let writer = scope.spawn(|| {
            let (pictures, batch) = (drawn.into_iter(), batch_for(size));
            match is_gif {
                true => draft_all(outputs, [encode_gif(pictures, batch, size, timeline.fps)]),
                false => {
                    draft_all(outputs, in_batches(pictures, batch, |it| formats::encode_png(&it)))
                }
            }
        });
        for frame in 0..timeline.count {
            let (time, hour) = timeline.at(frame);
            scene.time = time;
            if let Some(subject) = &mut subject {
                subject.seek(&mut scene, &mut camera, time);
            }
            scene.sky.hour = hour.or(scene.sky.hour);
            progress.set_position(frame.into());
            let picture = gpu.render(&scene, &camera).map_err(Into::into);
            let has_failed = picture.is_err();
            if sender.send(picture).is_err() || has_failed {
                break;
            }
        }
        drop((sender, gpu, scene));
        join(writer)
    })?;
    // No file takes its name until all are written.
    drafts.into_iter().try_for_each(|(draft, path)| draft.keep().with_context(cannot_write(path)))
}

fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn draft_all(
    outputs: Vec<(Destination, &Path)>,
    contents: impl IntoIterator<Item = Result<Vec<u8>>>,
) -> Result<Vec<(Draft, &Path)>> {
    let drafts = outputs.into_iter().zip(contents).map(|((destination, path), bytes)| {
        Ok((destination.draft(&bytes?).with_context(cannot_write(path))?, path))
    });
    drafts.collect()
}

/// How many pictures are encoded at once.
fn batch_for(size: UVec2) -> usize {
    (BATCH_PIXELS / size.element_product().max(1)).clamp(1, MOST_IN_BATCH) as usize
}

/// Encodes pictures on all cores, and keeps their order. No worker waits for a picture, since the
/// renderer needs the same workers to draw it.
fn in_batches<T: Send>(
    mut pictures: impl Iterator<Item = Result<Image>>,
    batch: usize,
    encode: impl Fn(Image) -> T + Sync,
) -> impl Iterator<Item = Result<T>> {
    let batches = std::iter::from_fn(move || {
        let encode = |picture: Result<Image>| picture.map(&encode);
        let pictures = Vec::from_iter(pictures.by_ref().take(batch));
        match pictures.len() {
            0 => None,
            1 => Some(Vec::from_iter(pictures.into_iter().map(encode))),
            _ => Some(pictures.into_par_iter().map(encode).collect()),
        }
    });
    batches.flatten()
}

/// `day.png` becomes `day-0000.png`.
fn numbered(output: &Path, frame: u32) -> PathBuf {
    let mut name = output.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{frame:04}."));
    name.push(output.extension().unwrap_or("png".as_ref()));
    output.with_file_name(name)
}

fn encode_gif(
    pictures: impl Iterator<Item = Result<Image>>,
    batch: usize,
    size: UVec2,
    fps: u32,
) -> Result<Vec<u8>> {
    let [width, height] = size.as_u16vec2().to_array();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // A GIF counts in hundredths of a second, so frames share out what is left over.
    let shown_at = |frame: u32| (frame * 100 + fps / 2) / fps;
    let frames = in_batches(pictures, batch, |mut picture| {
        let pixels = picture.pixels_mut().as_flattened_mut();
        let mut frame = gif::Frame::from_rgba_speed(width, height, pixels, PALETTE_SAMPLING);
        frame.make_lzw_pre_encoded();
        frame
    });
    for (index, frame) in (0..).zip(frames) {
        let mut frame = frame?;
        frame.delay = (shown_at(index + 1) - shown_at(index)) as u16;
        frame.dispose = gif::DisposalMethod::Background;
        encoder.write_lzw_pre_encoded_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}
