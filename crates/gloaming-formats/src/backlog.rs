//! Images whose size is needed at once and whose pixels are not, so that several can be decoded
//! together, on all cores.

use gloaming_scene::{Color, Handle, Image};
use rayon::prelude::*;

use crate::{
    aseprite,
    images::{self, Way},
    reader::Link,
    stage::Stage,
};

/// Each that waits takes room twice over while it is decoded, so no more than this many pixels do.
const MOST_PIXELS: u32 = 1 << 25;

#[derive(Default)]
pub struct Backlog {
    waiting: Vec<Waiting>,
    pixels: u32,
}

struct Waiting {
    /// A blank image of its size.
    handle: Handle<Image>,
    link: Link,
    bytes: Vec<u8>,
    clear: Option<Color>,
}

impl Stage<'_> {
    /// Adds an image as it is stored, or a blank one that [`Self::decode_backlog`] will fill.
    pub fn put_off(&mut self, link: &Link, clear: Option<Color>) -> Option<Handle<Image>> {
        let reader = self.reader;
        if let Some(image) = reader.held_image(link) {
            return Some(self.add("", images::keyed(image, clear)));
        }
        let (bytes, refuse) = (reader.bytes(link)?, |cause| reader.refuse(link, cause));
        if aseprite::is_one(&bytes) {
            let image = images::decode(reader, &bytes, Way::Stored).map_err(refuse).ok()?;
            return Some(self.add("", images::keyed(image, clear)));
        }
        let size = images::measure(reader, &bytes).map_err(refuse).ok()?;
        if size.element_product() > MOST_PIXELS {
            return Some(self.add("", unpack(&bytes, clear).map_err(refuse).ok()?));
        }
        let blank =
            images::from_rgba(image::RgbaImage::new(size.x, size.y)).map_err(refuse).ok()?;
        if self.backlog.pixels + size.element_product() > MOST_PIXELS {
            self.decode_backlog();
        }
        let handle = self.add("", blank);
        self.backlog.pixels += size.element_product();
        self.backlog.waiting.push(Waiting { handle, link: link.clone(), bytes, clear });
        Some(handle)
    }

    /// Gives each image that was put off its pixels.
    pub fn decode_backlog(&mut self) {
        let Backlog { waiting, .. } = std::mem::take(&mut self.backlog);
        let decoded: Vec<_> = waiting.par_iter().map(|it| unpack(&it.bytes, it.clear)).collect();
        for (Waiting { handle, link, .. }, image) in waiting.iter().zip(decoded) {
            match image {
                Ok(image) => self.scene.edit(*handle, |blank| *blank = image),
                Err(cause) => self.reader.refuse(link, cause),
            }
        }
    }
}

fn unpack(bytes: &[u8], clear: Option<Color>) -> Result<Image, String> {
    let image = images::from_rgba(images::unpack(bytes, Way::Stored)?.into_rgba8())?;
    Ok(images::keyed(image, clear))
}
