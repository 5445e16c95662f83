//! The pass over an image's frames, with every choice that was left open settled.

use glam::UVec2;
use gloaming_scene::{Image, Region};
use rayon::prelude::*;

use super::{
    Normals,
    bevel::Bevel,
    codec::{self, NEUTRAL, decode_normal, encode_normal},
    detail::{self, Detail, Texel},
    frames::View,
    volumes::Volumes,
};
use crate::Heights;

/// The rows that one thread works on at a time.
pub const BAND: usize = 32;
/// With a `detail` of 1, how many pixels white stands above black in crisp art, and how many more
/// for each pixel of smoothing.
const DETAIL: (f32, f32) = (2.0, 1.25);
const SMOOTHNESS: f32 = 2.0;
/// Crisp slopes are whole multiples of this.
const CRISP_STEP: f32 = 0.25;

pub struct Pass<'a> {
    pub art: &'a Image,
    pub recipe: &'a Normals,
    pub frames: Vec<Region>,
    /// What takes the place of the art's brightness, at the art's size.
    heights: Option<Heights>,
    /// How many pixels white is above black.
    gain: f32,
    bevel: Option<f32>,
    is_crisp: bool,
    smoothness: f32,
    volumes: Option<Volumes<'a>>,
}

impl<'a> Pass<'a> {
    pub fn new(recipe: &'a Normals, art: &'a Image) -> Self {
        let Normals { heights, volumes, .. } = recipe;
        let is_crisp = recipe.crisp.unwrap_or_else(|| heights.is_none() && is_pixel_art(art));
        let smoothness = recipe.smoothness.unwrap_or(if is_crisp { 0.0 } else { SMOOTHNESS });
        let by_detail = recipe.detail * (DETAIL.0 + DETAIL.1 * smoothness);
        Self {
            art,
            recipe,
            frames: recipe.validate().map(|()| recipe.frames.within(art)).unwrap_or_default(),
            heights: heights.as_ref().map(|it| it.stretched(art.size())),
            gain: if heights.is_some() { recipe.depth } else { by_detail },
            bevel: recipe.bevel.or((heights.is_some() || volumes.is_some()).then_some(0.0)),
            is_crisp,
            smoothness,
            volumes: volumes.as_ref().and_then(Volumes::new),
        }
    }

    /// An image of the art's size, from the pixels of each frame.
    pub fn assemble(
        &self,
        blank: [u8; 4],
        pixels: impl Fn(Region) -> Vec<[u8; 4]> + Sync,
    ) -> Image {
        self.paste(blank, self.frames.par_iter().map(|&frame| pixels(frame)).collect())
    }

    pub fn paste(&self, blank: [u8; 4], mut parts: Vec<Vec<[u8; 4]>>) -> Image {
        let UVec2 { x: width, y: height } = self.art.size();
        let whole = parts.pop_if(|_| self.frames == [self.art.whole()]);
        let mut all = whole.unwrap_or_else(|| vec![blank; self.art.pixels().len()]);
        for (Region { corner, size }, part) in self.frames.iter().zip(parts) {
            for (y, row) in (corner.y..).zip(part.chunks_exact(size.x as usize)) {
                all[(y * width + corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Image::new(width, height, all.into_flattened()).expect("it has the art's size")
    }

    /// A frame's normals and, if they are wanted, its heights in pixels.
    pub fn slopes(&self, frame: Region, wants_heights: bool) -> (Vec<[u8; 4]>, Vec<f32>) {
        let (stride, edges) = (self.art.size().x as usize, self.recipe.edges());
        match &self.heights {
            Some(map) => self.slopes_of(
                View::within(map.texels(), stride, frame, edges),
                frame,
                wants_heights,
            ),
            None => self.slopes_of(View::of(self.art, frame, edges), frame, wants_heights),
        }
    }

    fn slopes_of<T: Texel>(
        &self,
        source: View<T>,
        frame: Region,
        wants_heights: bool,
    ) -> (Vec<[u8; 4]>, Vec<f32>) {
        let art = View::of(self.art, frame, source.edges);
        let bevel = (self.bevel != Some(0.0))
            .then(|| Bevel::new(art, self.bevel, self.smoothness))
            .flatten();
        let (width, tent) = (art.width, detail::tent(self.smoothness));
        let mut normals = vec![[0; 4]; width * art.height];
        let room = || (Detail::new(), vec![0.0; width], vec![0.0; width]);
        let bands = normals.par_chunks_mut(width * BAND).enumerate();
        bands.for_each_init(room, |(detail, right, down), (band, normals)| {
            let rows = band * BAND..band * BAND + normals.len() / width;
            detail.measure(source, rows.clone(), &tent);
            for (y, normals) in rows.zip(normals.chunks_exact_mut(width)) {
                detail.slopes(y % BAND, &tent, self.gain, [right, down]);
                bevel.iter().for_each(|bevel| bevel.add_slopes(y, art.row(y), right, down));
                self.encode([right, down], art.row(y), normals);
                self.lay_on_volumes(y, frame.size, art.row(y), normals);
            }
        });
        let mut heights = vec![0.0; if wants_heights { normals.len() } else { 0 }];
        heights.par_chunks_mut(width).with_min_len(BAND).enumerate().for_each(|(y, heights)| {
            let sunk = (-self.gain).max(0.0);
            source.read(y as isize, heights, |it| it.level().into() / T::WHITE * self.gain + sunk);
            bevel.iter().for_each(|bevel| bevel.add_heights(y, heights));
            for (x, (height, &pixel)) in heights.iter_mut().zip(art.row(y)).enumerate() {
                let floor = self.volumes.as_ref().map_or(0.0, |it| it.behind(x, y, frame.size).z);
                *height =
                    (*height * self.recipe.strength + floor).max(0.0) * detail::opacity(pixel);
            }
        });
        (normals, heights)
    }

    fn encode(&self, [right, down]: [&mut [f32]; 2], art: &[[u8; 4]], normals: &mut [[u8; 4]]) {
        let mut strength = self.recipe.strength;
        if self.is_crisp {
            // Adding and taking away this much leaves a whole number.
            const ROUNDING: f32 = 12_582_912.0;
            let snap =
                |slope: &mut f32| *slope = *slope * (strength / CRISP_STEP) + ROUNDING - ROUNDING;
            right.iter_mut().for_each(snap);
            down.iter_mut().for_each(snap);
            strength = CRISP_STEP;
        }
        for (((normal, &pixel), right), down) in
            normals.iter_mut().zip(art).zip(&*right).zip(&*down)
        {
            let strength = if u32::from_le_bytes(pixel) >> 24 == 0 { 0.0 } else { strength };
            let (x, y) = (-right * strength, down * strength);
            let z = 1.0 / (x * x + y * y + 1.0).sqrt();
            *normal = codec::encode_unit([x * z, y * z, z]);
        }
    }

    fn lay_on_volumes(&self, y: usize, size: UVec2, art: &[[u8; 4]], normals: &mut [[u8; 4]]) {
        let Some(volumes) = &self.volumes else { return };
        for (x, (normal, pixel)) in normals.iter_mut().zip(art).enumerate() {
            *normal = match pixel[3] {
                0 => NEUTRAL,
                _ => {
                    encode_normal(volumes.turn(decode_normal(*normal), volumes.behind(x, y, size)))
                }
            };
        }
    }
}

/// Whether neighbours are mostly the same or clearly different, and often different unless the
/// image is tiny. Large, flat shapes are drawings.
fn is_pixel_art(art: &Image) -> bool {
    let rows = art.pixels().chunks_exact(art.size().x as usize);
    let sampled = rows.step_by((art.pixels().len() >> 16) | 1);
    let (mut same, mut soft, mut hard) = (0, 0, 0);
    for [one, other] in sampled.flat_map(|row| row.array_windows()) {
        let step = |at: usize| one[at].abs_diff(other[at]);
        match (step(3), step(0).max(step(1)).max(step(2))) {
            _ if one[3] == 0 && other[3] == 0 => {}
            (0, 0) => same += 1,
            (1..200, _) | (0, ..12) => soft += 1,
            _ => hard += 1,
        }
    }
    soft * 3 <= hard && (hard * 10 >= same || art.size().max_element() <= 64)
}
