//! Fits polynomial texture maps, by least squares.

use glam::{UVec2, Vec2, Vec3, vec2, vec3};
use gloaming_scene::{Color, Image, Invalid, Ptm, PtmTexels, turn};
use rayon::prelude::*;

use crate::Heights;

/// A picture of a surface from straight above, under one distant light.
#[derive(Clone, Debug)]
pub struct Photo {
    /// The picture.
    pub image: Image,
    /// The way to the light: right, up the picture, and towards the camera. Any length does.
    pub light: Vec3,
}

/// What a fitted map keeps for each texel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PtmFormat {
    /// One colour, and a polynomial for its brightness.
    #[default]
    Lrgb,
    /// A polynomial for each channel, for surfaces whose colour changes with the light.
    Rgb,
}

/// Fits a map to six or more photographs of one size.
pub fn fit_ptm(photos: &[Photo], format: PtmFormat) -> Result<Ptm, Invalid> {
    let refuse = |rule| Invalid { key: "photo", rule };
    let lights: Option<Vec<_>> =
        photos.iter().map(|photo| photo.light.try_normalize().filter(|l| l.z >= 0.0)).collect();
    let lights =
        lights.ok_or(refuse("must each have a `light` that is in front of the surface"))?;
    let fit = Fit::new(&lights)
        .ok_or(refuse("must list six or more photographs, lit from different sides"))?;
    let size = photos[0].image.size();
    if photos.iter().any(|photo| photo.image.size() != size) {
        return Err(refuse("must list images of one size"));
    }
    let seen = |texel: usize| {
        let colors = photos.iter().map(move |photo| photo.image.pixels()[texel]);
        colors.map(|bytes| Color::from_bytes(bytes).to_vec4().truncate())
    };
    let all = (0..size.element_product() as usize).into_par_iter();
    let texels = match format {
        PtmFormat::Rgb => PtmTexels::Rgb(
            all.map(|at| [0, 1, 2].map(|part| fit.solve(seen(at).map(|it| it[part])))).collect(),
        ),
        PtmFormat::Lrgb => PtmTexels::Lrgb(
            all.map(|at| {
                let sum: Vec3 = seen(at).sum::<Vec3>() + 1e-6;
                let hue = sum / sum.max_element();
                let brightness = seen(at).map(|color| color.dot(hue) / hue.length_squared());
                (fit.solve(brightness), (hue * 255.0).round().as_u8vec3().to_array())
            })
            .collect(),
        ),
    };
    Ptm::new(size, texels)
}

/// Fits a white map to a height map's matt shading, with the shadows that it casts on itself.
/// `depth` is how far black lies below white, as a share of the width.
pub fn ptm_from_heights(heights: impl Into<Heights>, depth: f32) -> Result<Ptm, Invalid> {
    const SIDES: usize = 8;
    const ELEVATIONS: [f32; 4] = [20.0, 38.0, 55.0, 75.0];
    if !(0.0..=1.0).contains(&depth) {
        return Err(Invalid { key: "depth", rule: "must be from 0 to 1" });
    }
    let sides: [Vec2; SIDES] = std::array::from_fn(|at| turn(at as f32 * 360.0 / SIDES as f32));
    let rises = ELEVATIONS.map(turn);
    let lights: Vec<_> =
        sides.iter().flat_map(|&side| rises.map(|rise| (side * rise.x).extend(rise.y))).collect();
    let fit = Fit::new(&lights).expect("these lights stand all round");
    let heights = heights.into();
    let (size, tallest) = (heights.size(), depth * heights.size().x as f32);
    // y runs up the picture, as the lights' does.
    let height = |at: Vec2| {
        let UVec2 { x, y } = vec2(at.x, -at.y).round().as_uvec2();
        heights.level(x, y) * tallest
    };
    let texel = |index: u32| {
        let at = vec2((index % size.x) as f32, -((index / size.x) as f32));
        let slope = |side: Vec2| (height(at + side) - height(at - side)) / 2.0;
        let (here, normal) = (height(at), vec3(-slope(Vec2::X), -slope(Vec2::Y), 1.0).normalize());
        let shades = sides.iter().zip(lights.chunks(rises.len())).flat_map(|(&side, lights)| {
            let steps = std::iter::successors(Some(1.5_f32), |far| Some(far * 1.5));
            let horizon = steps
                .take_while(|&far| far <= 4.0 * tallest)
                .map(|far| (height(at + side * far) - here) / far)
                .fold(-1.0, f32::max)
                .atan()
                .to_degrees();
            lights.iter().zip(ELEVATIONS).map(move |(light, elevation)| {
                let seen = ((elevation - horizon) / 20.0 + 0.5).clamp(0.0, 1.0);
                Color::from_linear(Vec3::splat(normal.dot(*light).max(0.0) * seen)).r
            })
        });
        (fit.solve(shades), [255; 3])
    };
    let texels = (0..size.element_product()).into_par_iter().map(texel).collect();
    Ptm::new(size, PtmTexels::Lrgb(texels))
}

/// What each light's sample adds to each coefficient.
struct Fit(Vec<[f32; 6]>);

impl Fit {
    /// None if the lights leave the polynomial open.
    fn new(lights: &[Vec3]) -> Option<Self> {
        // Under one ring of lights, u² + v² cannot be told from 1. This settles that for the 1.
        const RIDGE: f64 = 1e-5;
        let terms: Vec<_> =
            lights.iter().map(|l| Ptm::terms(l.truncate()).map(f64::from)).collect();
        // Gauss-Jordan on the normal equations, with a right-hand side for each light.
        let mut rows: [Vec<f64>; 6] = std::array::from_fn(|row| {
            let products = (0..6).map(|column| {
                let ridge = if row == column && row < 3 { RIDGE } else { 0.0 };
                terms.iter().map(|it| it[row] * it[column]).sum::<f64>() + ridge
            });
            products.chain(terms.iter().map(|it| it[row])).collect()
        });
        for at in (0..6).rev() {
            let pivot = Some(rows[at][at]).filter(|&pivot| pivot > RIDGE / 10.0)?;
            let unit: Vec<_> = rows[at].iter().map(|value| value / pivot).collect();
            for row in &mut rows {
                let factor = row[at];
                row.iter_mut().zip(&unit).for_each(|(value, part)| *value -= factor * part);
            }
            rows[at] = unit;
        }
        let weights = |light| std::array::from_fn(|term| rows[term][6 + light] as f32);
        (lights.len() >= 6).then(|| Self((0..lights.len()).map(weights).collect()))
    }

    fn solve(&self, samples: impl Iterator<Item = f32>) -> [f32; 6] {
        samples.zip(&self.0).fold([0.0; 6], |sums, (sample, weights)| {
            std::array::from_fn(|term| sums[term] + sample * weights[term])
        })
    }
}
