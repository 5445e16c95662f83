//! Image files.

use std::{io::Cursor, path::Path};

use gloaming_scene::{Image, MAX_IMAGE_SIDE};
use image::{
    ExtendedColorType, ImageEncoder, ImageError, ImageReader, Limits,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use crate::{
    Problems, Source, aseprite,
    reader::{Link, Reader},
};

/// Reads a PNG, JPEG, BMP, GIF or WebP image, or the first frame of an Aseprite file.
pub fn load_image(source: &dyn Source, path: &Path) -> Result<Image, Problems> {
    let reader = Reader::new(source);
    let image = read(&reader, &Link::given(path));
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

pub(crate) fn read(reader: &Reader, link: &Link) -> Option<Image> {
    let from_file =
        || decode(&reader.bytes(link)?).map_err(|cause| reader.refuse(link, cause)).ok();
    reader.held_image(link).or_else(from_file)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Image, String> {
    let pixels = decode_any(bytes)?.into_rgba8();
    Image::new(pixels.width(), pixels.height(), pixels.into_raw())
        .map_err(|error| error.to_string())
}

/// Keeps the file's own channels and depth.
pub(crate) fn decode_any(bytes: &[u8]) -> Result<image::DynamicImage, String> {
    if aseprite::is_one(bytes) {
        return aseprite::decode(bytes).map(Into::into);
    }
    let mut limits = Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_IMAGE_SIDE), Some(MAX_IMAGE_SIDE));
    limits.max_alloc = Some(2 << 30);
    let mut file = ImageReader::new(Cursor::new(bytes));
    file.limits(limits);
    let decoded =
        file.with_guessed_format().map_err(ImageError::from).and_then(ImageReader::decode);
    decoded.map_err(|error| match error {
        ImageError::Limits(_) => format!("it is over {MAX_IMAGE_SIDE} pixels wide or high"),
        ImageError::Unsupported(_) => {
            "it is not a PNG, JPEG, BMP, GIF, WebP or Aseprite image".into()
        }
        error => format!("the image is damaged or cut off ({error})"),
    })
}
