//! Slopes from brightness, a band of rows at a time.

use std::ops::Range;

use super::frames::View;

/// From 0 to 1, on sRGB values.
#[inline]
pub fn brightness(pixel: [u8; 4]) -> f32 {
    let byte = |shift: u32| (u32::from_le_bytes(pixel) >> shift & 255) as i32 as f32;
    byte(0) * (0.299 / 255.0) + byte(8) * (0.587 / 255.0) + byte(16) * (0.114 / 255.0)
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
    brightness: Vec<f32>,
    opacity: Vec<f32>,
    /// The slopes rightwards and downwards, before they are smoothed.
    slopes: [Vec<f32>; 2],
    line: Vec<f32>,
    stride: usize,
}

impl Detail {
    /// Measures some rows of a frame, and as far round them as `tent` reaches.
    pub fn measure(&mut self, art: View<[u8; 4]>, rows: Range<usize>, tent: &[f32]) {
        let pad = tent.len() / 2 + 1;
        let (stride, count) = (art.width + 2 * pad, rows.len() + 2 * pad);
        self.stride = stride;
        self.brightness.resize(stride * count, 0.0);
        self.opacity.resize(stride * count, 0.0);
        for (index, y) in (0..count).zip(rows.start as isize - pad as isize..) {
            art.read(y, &mut self.brightness[index * stride..][..stride], brightness);
            art.read(y, &mut self.opacity[index * stride..][..stride], opacity);
        }
        // From the second pixel of the second row. A step to a clear pixel is none.
        let (first, length) = (stride + 1, stride * (count - 2) - 2);
        for (slopes, step) in self.slopes.iter_mut().zip([1, stride]) {
            let starts = [first - step, first, first + step];
            let [back, own, ahead] = starts.map(|at| &self.brightness[at..][..length]);
            let [is_back, _, is_ahead] = starts.map(|at| &self.opacity[at..][..length]);
            let is_own = &self.opacity[first..][..length];
            slopes.resize(length, 0.0);
            for at in 0..length {
                let steps =
                    (own[at] - back[at]) * is_back[at] + (ahead[at] - own[at]) * is_ahead[at];
                slopes[at] = steps * is_own[at] * 0.5;
            }
        }
    }

    /// Sets a row's slopes, rightwards and downwards, for a white that is `gain` above black.
    pub fn slopes(&mut self, row: usize, tent: &[f32], gain: f32, out: [&mut [f32]; 2]) {
        self.line.resize(self.stride - 2, 0.0);
        for (slopes, out) in self.slopes.iter().zip(out) {
            blend(&slopes[row * self.stride..], self.stride, tent, 1.0, &mut self.line);
            blend(&self.line, 1, tent, gain, out);
        }
    }
}

/// Sets each of `out` to the weighted sum of `values` that lie `step` apart from there on.
fn blend(values: &[f32], step: usize, weights: &[f32], gain: f32, out: &mut [f32]) {
    out.fill(0.0);
    for (index, weight) in weights.iter().map(|weight| weight * gain).enumerate() {
        out.iter_mut().zip(&values[index * step..]).for_each(|(sum, value)| *sum += value * weight);
    }
}
