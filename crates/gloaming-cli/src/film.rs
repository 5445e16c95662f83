//! Draws a moment or a span to a PNG, to numbered PNGs or to a GIF.

use std::{
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, Result, ensure};
use gloaming::{MAX_IMAGE_SIDE, formats, prelude::*};

use crate::{
    output::{Destination, cannot_write, progress_bar},
    span::Timeline,
    subject::{Content, Subject},
};

/// One pixel in this many helps to choose a frame's 256 colours.
const PALETTE_SAMPLING: i32 = 10;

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
        (load(), gpu.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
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
    let destinations =
        paths.iter().map(|path| Destination::new(path, &files).with_context(cannot_write(path)));
    let destinations = destinations.collect::<Result<Vec<_>>>()?;

    let mut gpu = gpu?;
    gpu.renderer.quality = quality;
    let progress = progress_bar(timeline.count.into(), "frames");
    let pictures = (0..timeline.count).map(|frame| {
        let (time, hour) = timeline.at(frame);
        scene.time = time;
        if let Some(subject) = &mut subject {
            subject.seek(&mut scene, &mut camera, time);
        }
        scene.sky.hour = hour.or(scene.sky.hour);
        progress.set_position(frame.into());
        Ok(gpu.render(&scene, &camera)?)
    });
    let contents: Box<dyn Iterator<Item = Result<Vec<u8>>>> = match is_gif {
        true => Box::new([encode_gif(pictures, size, timeline.fps)].into_iter()),
        false => Box::new(pictures.map(|picture| Ok(formats::encode_png(&picture?)))),
    };
    // No file takes its name until all are written.
    let drafts = (destinations.into_iter().zip(contents).zip(&paths))
        .map(|((destination, bytes), path)| {
            destination.draft(&bytes?).with_context(cannot_write(path))
        })
        .collect::<Result<Vec<_>>>()?;
    (drafts.into_iter().zip(&paths))
        .try_for_each(|(draft, path)| draft.keep().with_context(cannot_write(path)))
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
    size: UVec2,
    fps: u32,
) -> Result<Vec<u8>> {
    let [width, height] = size.as_u16vec2().to_array();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // A GIF counts in hundredths of a second, so frames share out what is left over.
    let shown_at = |frame: u32| (frame * 100 + fps / 2) / fps;
    for (index, picture) in (0..).zip(pictures) {
        let mut pixels = picture?.bytes().to_vec();
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut pixels, PALETTE_SAMPLING);
        frame.delay = (shown_at(index + 1) - shown_at(index)) as u16;
        frame.dispose = gif::DisposalMethod::Background;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}
