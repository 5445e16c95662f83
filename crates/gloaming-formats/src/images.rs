//! Image files.

use std::{io::Cursor, path::Path};

use gloaming_scene::{Image, MAX_IMAGE_SIDE};
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageReader, Limits,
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

/// Reads a PNG, JPEG, BMP, GIF or WebP image, or the first frame of an Aseprite file.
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

pub(crate) fn decode(reader: &Reader, bytes: &[u8], way: Way) -> Result<Image, String> {
    let pixels = decode_any(reader, bytes, way)?.into_rgba8();
    Image::new(pixels.width(), pixels.height(), pixels.into_raw())
        .map_err(|error| error.to_string())
}

/// Keeps the file's own channels and depth.
pub(crate) fn decode_any(reader: &Reader, bytes: &[u8], way: Way) -> Result<DynamicImage, String> {
    let image = match aseprite::is_one(bytes) {
        true => aseprite::decode(reader, bytes)?.into(),
        false => decode_common(reader, bytes, way)?,
    };
    if image.width().min(image.height()) == 0 {
        return Err("the image has no pixels".into());
    }
    Ok(image)
}

fn decode_common(reader: &Reader, bytes: &[u8], way: Way) -> Result<DynamicImage, String> {
    let mut limits = Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_IMAGE_SIDE), Some(MAX_IMAGE_SIDE));
    limits.max_alloc = Some(SCRATCH_BYTES);
    let mut file = ImageReader::new(Cursor::new(bytes));
    file.limits(limits);
    let file = file.with_guessed_format().map_err(ImageError::from);
    let mut decoder = file.and_then(ImageReader::into_decoder).map_err(describe)?;
    let (width, height) = decoder.dimensions();
    reserve(reader, width, height)?;
    let beyond_scratch = decoder.total_bytes().saturating_sub(SCRATCH_BYTES);
    reader.afford(beyond_scratch, "this image").ok_or(TOO_MUCH)?;
    let turn = (way == Way::Held).then(|| decoder.orientation().ok()).flatten();
    let mut image = DynamicImage::from_decoder(decoder).map_err(describe)?;
    image.apply_orientation(turn.unwrap_or(Orientation::NoTransforms));
    Ok(image)
}

const TOO_MUCH: &str = "it unpacks to more than the limit of 2 GiB";

/// Makes room for an image that is about to be made.
pub(crate) fn reserve(reader: &Reader, width: u32, height: u32) -> Result<(), String> {
    if width.max(height) > MAX_IMAGE_SIDE {
        return Err(too_wide());
    }
    reader.spend(limits::of_pixels(width, height), "this image").ok_or(TOO_MUCH.into())
}

fn too_wide() -> String {
    format!("it is over the limit of {MAX_IMAGE_SIDE} pixels wide or high")
}

fn describe(error: ImageError) -> String {
    match error {
        ImageError::Limits(limit) if limit.kind() == LimitErrorKind::DimensionError => too_wide(),
        ImageError::Limits(_) => TOO_MUCH.into(),
        ImageError::Unsupported(_) => {
            "it is not a PNG, JPEG, BMP, GIF, WebP or Aseprite image".into()
        }
        error => format!("the image is damaged or cut off ({error})"),
    }
}
