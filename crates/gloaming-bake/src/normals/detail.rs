//! Slopes from brightness, a band of rows at a time.

use std::ops::Range;

use super::frames::View;

/// The level of white, and the weight of an opaque pixel. Sixteen bits are worked on eight at a time.
const FULL: f32 = 255.0 * 128.0;

/// Brightness, on sRGB values.
#[inline]
fn level(pixel: [u8; 4]) -> i16 {
    let word = u32::from_le_bytes(pixel);
    // One product adds 38 reds to 15 blues, in its upper half.
    (((word & 0xff_00ff).wrapping_mul(38 << 16 | 15) >> 16) + (word >> 8 & 255) * 75) as i16
}

#[inline]
fn weight(pixel: [u8; 4]) -> i16 {
    (u32::from_le_bytes(pixel) >> 24 << 7) as i16
}

/// From 0 to 1.
#[inline]
pub fn brightness(pixel: [u8; 4]) -> f32 {
    f32::from(level(pixel)) / FULL
}

#[inline]
pub fn opacity(pixel: [u8; 4]) -> f32 {
    (u32::from_le_bytes(pixel) >> 24) as i32 as f32 * (1.0 / 255.0)
}

/// The weights of a blur that falls to nothing `smoothness + 1` pixels away.
pub fn tent(smoothness: f32) -> Vec<f32> {
    let reach = smoothness.ceil() as i32;
    let weights = || (-reach..=reach).map(|step| smoothness + 1.0 - step.abs() as f32);
    let sum: f32 = weights().sum();
    weights().map(|weight| weight / sum).collect()
}

/// Room to work in, which is kept from band to band.
#[derive(Default)]
pub struct Detail {
    levels: Vec<i16>,
    weights: Vec<i16>,
    /// The slopes rightwards and downwards, before they are smoothed.
    slopes: [Vec<i16>; 2],
    line: Vec<f32>,
    stride: usize,
}

impl Detail {
    /// Measures some rows of a frame, and as far round them as `tent` reaches.
    pub fn measure(&mut self, art: View<[u8; 4]>, rows: Range<usize>, tent: &[f32]) {
        let pad = tent.len() / 2 + 1;
        let (stride, count) = (art.width + 2 * pad, rows.len() + 2 * pad);
        self.stride = stride;
        self.levels.resize(stride * count, 0);
        self.weights.resize(stride * count, 0);
        for (index, y) in (0..count).zip(rows.start as isize - pad as isize..) {
            art.read(y, &mut self.levels[index * stride..][..stride], level);
            art.read(y, &mut self.weights[index * stride..][..stride], weight);
        }
        // From the second pixel of the second row.
        let first = stride + 1;
        for (slopes, step) in self.slopes.iter_mut().zip([1, stride]) {
            let pixels = |start| self.levels[start..].iter().zip(&self.weights[start..]);
            let threes = pixels(first - step).zip(pixels(first)).zip(pixels(first + step));
            slopes.clear();
            slopes.extend(threes.map(|((back, own), ahead)| rise(back, own) + rise(own, ahead)));
        }
    }

    /// Sets a row's slopes, rightwards and downwards, for a white that is `gain` above black.
    pub fn slopes(&mut self, row: usize, tent: &[f32], gain: f32, out: [&mut [f32]; 2]) {
        let gain = gain * 32_768.0 / (FULL * FULL);
        self.line.resize(self.stride - 2, 0.0);
        for (slopes, out) in self.slopes.iter().zip(out) {
            if tent.len() == 1 {
                blend(&slopes[row * self.stride..], 0, tent, gain, out);
            } else {
                blend(&slopes[row * self.stride..], self.stride, tent, gain, &mut self.line);
                blend(&self.line, 1, tent, 1.0, out);
            }
        }
    }
}

/// The step between two pixels, each a level and a weight. One to a clear pixel is none.
#[inline]
fn rise(from: (&i16, &i16), to: (&i16, &i16)) -> i16 {
    ((i32::from(to.0 - from.0) * i32::from(*from.1.min(to.1))) >> 16) as i16
}

/// Sets each of `out` to the weighted sum of `values` that lie `step` apart from there on. The
/// weights are the same from either end.
fn blend<T: Copy + Into<f32>>(
    values: &[T],
    step: usize,
    weights: &[f32],
    gain: f32,
    out: &mut [f32],
) {
    let (middle, from) = (weights.len() / 2, |index: usize| &values[index * step..]);
    let weight = weights[middle] * gain;
    out.iter_mut().zip(from(middle)).for_each(|(sum, &value)| *sum = value.into() * weight);
    for (index, weight) in weights[..middle].iter().map(|weight| weight * gain).enumerate() {
        for ((sum, &one), &other) in out.iter_mut().zip(from(index)).zip(from(2 * middle - index)) {
            *sum += (one.into() + other.into()) * weight;
        }
    }
}
