//! Packs a polynomial texture map into one image, of planes side by side.
//!
//! An LRGB map has one row of planes: the first three coefficients, the last three, and the colour.
//! An RGB map has a column for each channel, with the first three above the last three.

use gloaming_scene::{
    Image, Ptm, PtmTexels,
    glam::{Vec3, uvec2},
};

use super::made_map;
use crate::mesh::Map;

/// A larger map is thinned out to fit an image.
const LONGEST_PLANE: u32 = 4096;

pub(super) struct Packed {
    pub map: Map,
    /// The spans of the first and the last three coefficients, with half a texel in u and v, and
    /// then their least values.
    pub rows: [[f32; 4]; 4],
    /// Keeps the address that this is found by from being used again.
    _source: Ptm,
}

impl Packed {
    pub fn new(source: &Ptm) -> Self {
        let halves = |all: &[f32; 6]| [Vec3::from_slice(all), Vec3::from_slice(&all[3..])];
        let (mut least, mut most) = ([Vec3::MAX; 2], [Vec3::MIN; 2]);
        let mut include = |polynomial: &[f32; 6]| {
            for (half, three) in halves(polynomial).into_iter().enumerate() {
                (least[half], most[half]) = (least[half].min(three), most[half].max(three));
            }
        };
        match source.texels() {
            PtmTexels::Lrgb(all) => all.iter().for_each(|texel| include(&texel.0)),
            PtmTexels::Rgb(all) => all.as_flattened().iter().for_each(include),
        }
        let spans = [0, 1].map(|half| (most[half] - least[half]).max(Vec3::splat(1e-9)));
        let bytes = |polynomial: &[f32; 6], half: usize| {
            let levels = (halves(polynomial)[half] - least[half]) / spans[half] * 255.0;
            levels.round().as_u8vec3().to_array()
        };
        let step = source.size().max_element().div_ceil(LONGEST_PLANE);
        let plane = source.size().map(|side| side.div_ceil(step));
        let rows = if matches!(source.texels(), PtmTexels::Rgb(_)) { 2 } else { 1 };
        let image = Image::from_fn(plane.x * 3, plane.y * rows, |x, y| {
            let (which, at) = (uvec2(x, y) / plane, uvec2(x, y) % plane * step);
            let index = (at.y * source.size().x + at.x) as usize;
            let [r, g, b] = match source.texels() {
                PtmTexels::Lrgb(all) if which.x == 2 => all[index].1,
                PtmTexels::Lrgb(all) => bytes(&all[index].0, which.x as usize),
                PtmTexels::Rgb(all) => bytes(&all[index][which.x as usize], which.y as usize),
            };
            [r, g, b, 255]
        });
        let margin = 0.5 / plane.as_vec2();
        let rows = [(spans[0], margin.x), (spans[1], margin.y), (least[0], 0.0), (least[1], 0.0)];
        let rows = rows.map(|(three, fourth)| three.extend(fourth).into());
        Self { map: made_map(image), rows, _source: source.clone() }
    }
}
