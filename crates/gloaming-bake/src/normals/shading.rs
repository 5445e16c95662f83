//! The height, specular and occlusion maps.

use gloaming_scene::Region;
use rayon::prelude::*;

use super::{
    Maps,
    codec::{NEUTRAL, round},
    detail::{brightness, opacity},
    frames::View,
    pass::{BAND, Pass},
    sums::Sums,
};

/// How far round a pixel its near and far surroundings reach.
const REACHES: [usize; 2] = [2, 8];
const PAD: usize = REACHES[1];
/// How dark a pixel gets for the slope up to its surroundings.
const SHADE: f32 = 3.0;

pub fn maps(pass: &Pass) -> Maps {
    let (normals, heights): (Vec<_>, Vec<_>) =
        pass.frames.par_iter().map(|&it| pass.slopes(it, true)).unzip();
    // Frames share a scale, so that an animation does not pulse.
    let top = heights.iter().flatten().fold(f32::MIN_POSITIVE, |top, &height| top.max(height));
    let greys = pass.frames.par_iter().zip(&heights).map(|(&frame, heights)| {
        let open = openness(pass, frame, heights, top);
        let art = View::of(pass.art, frame, pass.recipe.edges());
        let pixels = (0..art.height).flat_map(|y| art.row(y));
        let shine =
            pixels.zip(&open).map(|(&it, open)| grey(brightness(it).powi(2) * opacity(it) * open));
        let height = heights.iter().map(|height| grey(height / top)).collect();
        (height, (shine.collect(), open.into_iter().map(grey).collect()))
    });
    let (height, (specular, occlusion)): (Vec<_>, (Vec<_>, Vec<_>)) = greys.unzip();
    Maps {
        normal: pass.paste(NEUTRAL, normals),
        height: pass.paste(grey(0.0), height),
        specular: pass.paste(grey(0.0), specular),
        occlusion: pass.paste(grey(1.0), occlusion),
    }
}

fn grey(share: f32) -> [u8; 4] {
    let level = round(share * 255.0) as u8;
    [level, level, level, 255]
}

/// For each pixel of a frame, from 1 in the open towards 0 far below its surroundings.
fn openness(pass: &Pass, frame: Region, heights: &[f32], top: f32) -> Vec<f32> {
    let art = View::of(pass.art, frame, pass.recipe.edges());
    let (heights, unit) = (View::whole(heights, art.width, art.edges), (top / 65_535.0).max(1e-6));
    let levels = padded_sums(heights, |height| round(height / unit) as u16);
    let cover = padded_sums(art, |pixel| u16::from(pixel[3] > 127));
    let mut open = vec![1.0; art.width * art.height];
    open.par_chunks_mut(art.width).with_min_len(BAND).enumerate().for_each(|(y, row)| {
        for (x, open) in row.iter_mut().enumerate().filter(|(x, _)| art.row(y)[*x][3] > 0) {
            let slope = |reach| {
                let mean = |sums: &Sums| sums.mean(x + PAD, y + PAD, reach);
                // The foot of the outline is no hollow.
                let inland = (mean(&cover) * 4.0 - 3.0).max(0.0);
                (mean(&levels) * unit - heights.row(y)[x]).max(0.0) / reach as f32 * inland
            };
            *open = 1.0 / (1.0 + SHADE * (slope(REACHES[0]) + slope(REACHES[1])));
        }
    });
    open
}

fn padded_sums<T: Copy>(view: View<T>, level: impl Fn(T) -> u16) -> Sums {
    let stride = view.width + 2 * PAD;
    let mut levels = vec![0; stride * (view.height + 2 * PAD)];
    for (y, row) in (-(PAD as isize)..).zip(levels.chunks_exact_mut(stride)) {
        view.read(y, row, &level);
    }
    Sums::new(&levels, stride)
}
