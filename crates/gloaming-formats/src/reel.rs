//! The frames of an animated image: an Aseprite file or a GIF.

use std::{io::Cursor, ops::RangeInclusive, time::Duration};

use glam::{UVec2, uvec2};
use gloaming_scene::{Image, Region};
use image::{AnimationDecoder, ImageDecoder, codecs::gif::GifDecoder};

use crate::{
    aseprite,
    images::{self, Way},
    limits,
    reader::Reader,
};

/// A GIF's frame that is shorter than the first of these lasts for the second, as in browsers.
const GIF_SECONDS: (f32, f32) = (0.015, 0.1);

pub struct Reel {
    /// At least one, each of the same size, and the seconds that it lasts.
    pub frames: Vec<(Image, f32)>,
    pub tags: Vec<Tag>,
}

/// A run of frames with a name.
#[derive(Clone)]
pub struct Tag {
    pub name: String,
    pub frames: RangeInclusive<usize>,
    pub is_reversed: bool,
    /// Whether every other pass runs the other way.
    pub bounces: bool,
    /// None goes on for ever.
    pub passes: Option<usize>,
}

impl Tag {
    /// The frames as they are played. For one that goes on for ever, that is one loop.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        let (first, last) = (*self.frames.start(), *self.frames.end());
        let steps = last - first;
        // A bounce does not show the frame at which it turns twice.
        let period = if self.bounces { (2 * steps).max(1) } else { steps + 1 };
        let count = match self.passes {
            Some(passes) if self.bounces => passes * steps + 1,
            passes => passes.unwrap_or(1) * period,
        };
        (0..count).map(move |at| {
            let along = steps - steps.abs_diff(at % period);
            if self.is_reversed { last - along } else { first + along }
        })
    }
}

impl Reel {
    /// Any other kind of image has one frame.
    pub fn decode(reader: &Reader, bytes: &[u8], way: Way) -> Result<Self, String> {
        if aseprite::is_one(bytes) {
            return aseprite::decode(reader, bytes, usize::MAX);
        }
        let frames = match bytes.starts_with(b"GIF8") {
            true => gif_frames(reader, bytes)?,
            false => vec![(images::decode(reader, bytes, way)?, GIF_SECONDS.1)],
        };
        match frames.is_empty() {
            true => Err(images::NO_PIXELS.into()),
            false => Ok(Self { frames, tags: Vec::new() }),
        }
    }

    pub fn frame_size(&self) -> UVec2 {
        self.frames[0].0.size()
    }

    /// Its frames in one image, of `count` places. A still picture fills them all.
    pub fn sheet(&self, reader: &Reader, count: usize) -> Result<Image, String> {
        if ![1, count].contains(&self.frames.len()) {
            return Err(format!("it has {} frames, and its art {count}", self.frames.len()));
        }
        let (size, columns) = (self.frame_size(), columns(count));
        let whole = size * uvec2(columns, (count as u32).div_ceil(columns));
        images::reserve(reader, whole.x, whole.y)
            .map_err(|cause| format!("with its frames side by side, {cause}"))?;
        Ok(Image::from_fn(whole.x, whole.y, |x, y| {
            let index = (y / size.y * columns + x / size.x) as usize % self.frames.len();
            self.frames[index].0.pixel(x % size.x, y % size.y)
        }))
    }
}

/// Where a frame is in a [sheet](Reel::sheet).
pub fn place(index: usize, count: usize, size: UVec2) -> Region {
    let (index, columns) = (index as u32, columns(count));
    Region { corner: uvec2(index % columns, index / columns) * size, size }
}

/// It depends on the count alone, so that maps of any resolution lie as their art does.
fn columns(count: usize) -> u32 {
    (count as f64).sqrt().ceil() as u32
}

fn gif_frames(reader: &Reader, bytes: &[u8]) -> Result<Vec<(Image, f32)>, String> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(images::describe)?;
    decoder.set_limits(images::decoder_limits()).map_err(images::describe)?;
    let (width, height) = decoder.dimensions();
    // The decoder keeps a canvas of its own, and makes each frame before it can be counted.
    (0..2).try_for_each(|_| images::reserve(reader, width, height))?;
    let frames = decoder.into_frames().map(|frame| {
        let frame = frame.map_err(images::describe)?;
        images::reserve(reader, width, height)?;
        reader.spend(limits::ITEM, "these frames").ok_or(images::TOO_MUCH)?;
        let (seconds, (least, usual)) = (Duration::from(frame.delay()).as_secs_f32(), GIF_SECONDS);
        let image = images::from_rgba(frame.into_buffer())?;
        Ok((image, if seconds < least { usual } else { seconds }))
    });
    frames.collect()
}
