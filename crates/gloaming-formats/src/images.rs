//! Image files.

use std::{io::Cursor, path::Path};

use glam::{UVec2, uvec2};
use gloaming_bake::Heights;
use gloaming_scene::{Color, Image, MAX_IMAGE_SIDE};
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageReader, Limits,
    RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
    error::LimitErrorKind,
    metadata::Orientation,
};

use crate::{
    Problems, Source, aseprite,
    limits::{self, SCRATCH_BYTES},
    reader::{Link, Reader},
    source::extension,
};

/// Which way up an image is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    /// As its pixels are stored, which is how map editors and glTF take it.
    Stored,
    /// As its camera was held, which is how viewers and paint programs show it.
    Held,
}

impl Way {
    /// The way that a user sees a file. Only a photograph may be stored on its side.
    pub fn seen(link: &Link) -> Self {
        if matches!(&*extension(&link.path), "jpg" | "jpeg") { Self::Held } else { Self::Stored }
    }
}

/// Reads a PNG, JPEG, BMP, GIF, WebP or Aseprite image. An animated one gives its first frame.
pub fn load_image(source: &dyn Source, path: &Path) -> Result<Image, Problems> {
    let (reader, link) = (Reader::new(source), Link::given(path));
    let image = read(&reader, &link, Way::seen(&link));
    Ok(reader.finish(image)?.0)
}

/// An image as an 8-bit RGBA PNG file, compressed for speed.
pub fn encode_png(image: &Image) -> Vec<u8> {
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Adaptive)
        .write_image(image.bytes(), image.size().x, image.size().y, ExtendedColorType::Rgba8)
        .expect("every `Image` is a valid PNG, and memory takes every write");
    file
}

pub(crate) fn read(reader: &Reader, link: &Link, way: Way) -> Option<Image> {
    let from_file = || {
        decode(reader, &reader.bytes(link)?, way).map_err(|cause| reader.refuse(link, cause)).ok()
    };
    reader.held_image(link).or_else(from_file)
}

/// Reads a height map, with all the bits that its file has.
pub fn load_heights(source: &dyn Source, path: &Path) -> Result<Heights, Problems> {
    let reader = Reader::new(source);
    let heights = read_heights(&reader, &Link::given(path));
    Ok(reader.finish(heights)?.0)
}

/// Makes one colour transparent.
pub(crate) fn keyed(mut image: Image, clear: Option<Color>) -> Image {
    if let Some(clear) = clear.map(Color::to_bytes) {
        let keyed = image.pixels_mut().iter_mut().filter(|pixel| **pixel == clear);
        keyed.for_each(|pixel| *pixel = [0; 4]);
    }
    image
}

pub(crate) fn read_heights(reader: &Reader, link: &Link) -> Option<Heights> {
    let map = decode_any(reader, &reader.bytes(link)?, Way::seen(link));
    let map = map.map_err(|cause| reader.refuse(link, cause)).ok()?.into_luma_alpha16();
    Some(Heights::from_fn(map.width(), map.height(), |x, y| map[(x, y)].0))
}

pub(crate) fn decode(reader: &Reader, bytes: &[u8], way: Way) -> Result<Image, String> {
    from_rgba(decode_any(reader, bytes, way)?.into_rgba8())
}

pub(crate) fn from_rgba(pixels: RgbaImage) -> Result<Image, String> {
    Image::new(pixels.width(), pixels.height(), pixels.into_raw()).map_err(|_| NO_PIXELS.into())
}

/// Keeps the file's own channels and depth.
pub(crate) fn decode_any(reader: &Reader, bytes: &[u8], way: Way) -> Result<DynamicImage, String> {
    let image = match aseprite::is_one(bytes) {
        true => {
            let first = aseprite::decode(reader, bytes, 1)?.frames.remove(0).0;
            RgbaImage::from_raw(first.size().x, first.size().y, first.bytes().into())
                .map(Into::into)
        }
        false => Some(measure(reader, bytes).and_then(|_| unpack(bytes, way))?),
    };
    image.filter(|image| image.width().min(image.height()) > 0).ok_or(NO_PIXELS.into())
}

pub(crate) fn decoder_limits() -> Limits {
    let mut limits = Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_IMAGE_SIDE), Some(MAX_IMAGE_SIDE));
    limits.max_alloc = Some(SCRATCH_BYTES);
    limits
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let mut file = ImageReader::new(Cursor::new(bytes));
    file.limits(decoder_limits());
    let file = file.with_guessed_format().map_err(ImageError::from);
    file.and_then(ImageReader::into_decoder).map_err(describe)
}

/// Makes room for an image other than Aseprite's, and gives the size that it is stored at.
pub(crate) fn measure(reader: &Reader, bytes: &[u8]) -> Result<UVec2, String> {
    let decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    reserve(reader, width, height)?;
    let beyond_scratch = decoder.total_bytes().saturating_sub(SCRATCH_BYTES);
    reader.afford(beyond_scratch, "this image").ok_or(TOO_MUCH)?;
    Ok(uvec2(width, height))
}

/// Decodes what has been [measured](measure), on any thread.
pub(crate) fn unpack(bytes: &[u8], way: Way) -> Result<DynamicImage, String> {
    let mut decoder = decoder(bytes)?;
    let turn = (way == Way::Held).then(|| decoder.orientation().ok()).flatten();
    let mut image = DynamicImage::from_decoder(decoder).map_err(describe)?;
    image.apply_orientation(turn.unwrap_or(Orientation::NoTransforms));
    Ok(image)
}

pub(crate) const NO_PIXELS: &str = "the image has no pixels";
pub(crate) const TOO_MUCH: &str = "it unpacks to more than the limit of 2 GiB";

/// Makes room for an image that is about to be made.
pub(crate) fn reserve(reader: &Reader, width: u32, height: u32) -> Result<(), String> {
    if width.max(height) > MAX_IMAGE_SIDE {
        return Err(too_wide());
    }
    spend_pixels(reader, u64::from(width) * u64::from(height))
}

pub(crate) fn spend_pixels(reader: &Reader, count: u64) -> Result<(), String> {
    reader.spend(limits::of_pixels(count, 1_u64), "this image").ok_or(TOO_MUCH.into())
}

fn too_wide() -> String {
    format!("it is over the limit of {MAX_IMAGE_SIDE} pixels wide or high")
}

pub(crate) fn describe(error: ImageError) -> String {
    match error {
        ImageError::Limits(limit) if limit.kind() == LimitErrorKind::DimensionError => too_wide(),
        ImageError::Limits(_) => TOO_MUCH.into(),
        ImageError::Unsupported(_) => {
            "it is not a PNG, JPEG, BMP, GIF, WebP or Aseprite image".into()
        }
        error => format!("the image is damaged or cut off ({error})"),
    }
}
