//! A LUT's cube laid out as an image.

use glam::{UVec2, UVec3, Vec3, uvec2, uvec3};
use gloaming_scene::{Color, Image, Lut, MAX_LUT_SIZE};
use image::DynamicImage;

/// A layout is believed if the other one makes the table this many times as rough.
const CLEARLY: f64 = 2.0;

/// How a LUT's cube lies in an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LutLayout {
    /// Square slices in a row, a column or a grid: red across a slice, green down it, and blue
    /// from slice to slice.
    Strip,
    /// A Hald CLUT: a square of all the entries in reading order, with red changing fastest.
    Hald,
}

impl LutLayout {
    /// Which pixel, in reading order, holds each entry of a cube in an image of some width.
    fn pixels(self, size: u32, width: u32) -> impl Iterator<Item = usize> {
        let across = width / size;
        let first_of_row = move |row: u32| match (self, row % size, row / size) {
            (Self::Hald, ..) => row * size,
            (Self::Strip, green, blue) => {
                (blue / across * size + green) * width + blue % across * size
            }
        };
        (0..size * size).map(first_of_row).flat_map(move |at| at as usize..(at + size) as usize)
    }
}

/// A LUT as an image of `size` entries a side. A Hald image needs a square number, such as 64. A
/// strip is a grid if the size is a square number above 16, and otherwise one row.
pub fn lut_image(lut: &Lut, size: u32, layout: LutLayout) -> Result<Image, String> {
    let root = size.isqrt();
    let UVec2 { x: width, y: height } = match layout {
        _ if !(2..=MAX_LUT_SIZE).contains(&size) => {
            return Err(format!("a LUT's size must be from 2 to {MAX_LUT_SIZE}, not {size}"));
        }
        _ if root * root == size && (layout == LutLayout::Hald || size > 16) => {
            UVec2::splat(size * root)
        }
        LutLayout::Strip if size <= 128 => uvec2(size * size, size),
        _ => return Err(format!("this LUT's size must be a square number such as 64, not {size}")),
    };
    let mut image = Image::from_fn(width, height, |_, _| [0; 4]);
    let pixels = image.pixels_mut();
    for (entry, pixel) in (0..).zip(layout.pixels(size, width)) {
        let cell: UVec3 = uvec3(entry, entry / size, entry / size / size) % size;
        let Vec3 { x: r, y: g, z: b } = lut.apply(cell.as_vec3() / (size - 1) as f32);
        pixels[pixel] = Color { r, g, b, a: 1.0 }.to_bytes();
    }
    Ok(image)
}

pub(super) fn parse(image: DynamicImage, layout: Option<LutLayout>) -> Result<Lut, String> {
    let (width, height) = (image.width(), image.height());
    let size = f64::from(width * height).cbrt().round() as u32;
    let whole = size.pow(3) == width * height && width % size == 0 && height % size == 0;
    if !whole || !(2..=MAX_LUT_SIZE).contains(&size) {
        return Err(format!(
            "at {width}×{height} it is no LUT, which is n slices of n×n pixels, such as 1024×32 \
             or 512×512, with n from 2 to {MAX_LUT_SIZE}"
        ));
    }
    let image = image.into_rgb16();
    let (pixels, _) = image.as_chunks::<3>();
    let read = |layout: LutLayout| -> Vec<Vec3> {
        let entry = |at: usize| Vec3::from_array(pixels[at].map(f32::from)) / 65535.0;
        let mut entries = Vec::with_capacity(pixels.len());
        layout.pixels(size, width).for_each(|at| entries.push(entry(at)));
        entries
    };
    let entries = match layout {
        Some(LutLayout::Hald) if width != height => {
            return Err(format!("`lut_layout` is \"hald\", but at {width}×{height} it is no square"));
        }
        Some(layout) => read(layout),
        None if width != height => read(LutLayout::Strip),
        None => smoother(read(LutLayout::Hald), read(LutLayout::Strip), size as usize).ok_or(
            "it could be a Hald CLUT or a grid of slices: set `lut_layout` to \"hald\" or \"strip\"",
        )?,
    };
    Lut::from_cube(entries, Lut::UNIT_DOMAIN).map_err(|invalid| invalid.to_string())
}

/// A grade takes like colours to like colours. Read in the wrong layout, it leaps about.
fn smoother(one: Vec<Vec3>, other: Vec<Vec3>, size: usize) -> Option<Vec<Vec3>> {
    match [&one, &other].map(|entries| roughness(entries, size)) {
        [first, second] if first * CLEARLY < second || one == other => Some(one),
        [first, second] if second * CLEARLY < first => Some(other),
        _ => None,
    }
}

/// The sum of the squared steps along green and blue. Both layouts agree along red.
fn roughness(entries: &[Vec3], size: usize) -> f64 {
    let steps = |entries: &[Vec3], stride: usize| -> f64 {
        let pairs = entries.iter().zip(&entries[stride..]);
        pairs.map(|(one, next)| f64::from(one.distance_squared(*next))).sum()
    };
    let along_green: f64 = entries.chunks(size * size).map(|slice| steps(slice, size)).sum();
    along_green + steps(entries, size * size)
}
