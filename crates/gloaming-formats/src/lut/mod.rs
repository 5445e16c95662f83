//! Colour look-up tables: `.cube` files, and images of a cube's slices.

mod cube;
mod slices;

use std::path::Path;

use gloaming_scene::Lut;

pub use self::slices::{LutLayout, lut_image};
use crate::{
    Problems, Source,
    images::{self, Way},
    limits,
    reader::{Link, Reader},
    source::extension,
};

/// Reads a `.cube` file or an image. Without a `layout`, a square image is read in the way that
/// gives clearly the smoother table, and refused if neither does.
pub fn load_lut(
    source: &dyn Source,
    path: &Path,
    layout: Option<LutLayout>,
) -> Result<Lut, Problems> {
    let reader = Reader::new(source);
    let lut = read(&reader, &Link::given(path), layout);
    Ok(reader.finish(lut)?.0)
}

pub(crate) fn read(reader: &Reader, link: &Link, layout: Option<LutLayout>) -> Option<Lut> {
    let lut = parse(reader, link, layout)?;
    let entries = lut.curves().into_iter().chain(lut.cube()).map(|it| it.entries().len()).sum();
    reader.spend(limits::times(entries, 12), "this LUT").and(Some(lut))
}

fn parse(reader: &Reader, link: &Link, layout: Option<LutLayout>) -> Option<Lut> {
    let bytes = reader.bytes(link)?;
    if extension(&link.path) == "cube" {
        // Only titles and comments hold anything but ASCII, in whatever encoding.
        let report = |(line, cause)| reader.report(reader.whole(&link.path).on_line(line), cause);
        return cube::parse(&String::from_utf8_lossy(&bytes)).map_err(report).ok();
    }
    let lut = match image::guess_format(&bytes) {
        Ok(_) => images::decode_any(reader, &bytes, Way::Stored)
            .and_then(|image| slices::parse(image, layout)),
        Err(_) => Err("a LUT must be an image, or have a name that ends in .cube".into()),
    };
    lut.map_err(|cause| reader.refuse(link, cause)).ok()
}
