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

/// What slopes are measured in: a pixel of art, or a texel of a height map.
pub trait Texel: Copy + Sync {
    type Number: Copy + Default + Into<f32> + Send;
    /// The level of white.
    const WHITE: f32;
    /// The rise where each pixel is higher than the last by all of that.
    const RISE: f32;

    fn level(self) -> Self::Number;

    fn weight(self) -> Self::Number;

    /// The rise across the middle one of three, each a level and a weight. A step to a clear one
    /// is none.
    fn rise(three: [(Self::Number, Self::Number); 3]) -> Self::Number;
}

impl Texel for [u8; 4] {
    type Number = i16;
    const WHITE: f32 = FULL;
    const RISE: f32 = FULL * FULL / 32_768.0;

    #[inline]
    fn level(self) -> i16 {
        level(self)
    }

    #[inline]
    fn weight(self) -> i16 {
        (u32::from_le_bytes(self) >> 24 << 7) as i16
    }

    #[inline]
    fn rise([back, own, ahead]: [(i16, i16); 3]) -> i16 {
        let step = |from: (i16, i16), to: (i16, i16)| {
            ((i32::from(to.0 - from.0) * i32::from(from.1.min(to.1))) >> 16) as i16
        };
        step(back, own) + step(own, ahead)
    }
}

impl Texel for [u16; 2] {
    type Number = f32;
    const WHITE: f32 = u16::MAX as f32;
    const RISE: f32 = 2.0 * Self::WHITE * Self::WHITE;

    fn level(self) -> f32 {
        self[0].into()
    }

    fn weight(self) -> f32 {
        self[1].into()
    }

    fn rise([back, own, ahead]: [(f32, f32); 3]) -> f32 {
        (own.0 - back.0) * own.1.min(back.1) + (ahead.0 - own.0) * own.1.min(ahead.1)
    }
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
pub struct Detail<T: Texel> {
    levels: Vec<T::Number>,
    weights: Vec<T::Number>,
    /// The slopes rightwards and downwards, before they are smoothed.
    slopes: [Vec<T::Number>; 2],
    line: Vec<f32>,
    stride: usize,
}

impl<T: Texel> Detail<T> {
    pub fn new() -> Self {
        let (levels, weights, slopes, line, stride) = Default::default();
        Self { levels, weights, slopes, line, stride }
    }

    /// Measures some rows of a frame, and as far round them as `tent` reaches.
    pub fn measure(&mut self, art: View<T>, rows: Range<usize>, tent: &[f32]) {
        let pad = tent.len() / 2 + 1;
        let (stride, count) = (art.width + 2 * pad, rows.len() + 2 * pad);
        self.stride = stride;
        self.levels.resize(stride * count, Default::default());
        self.weights.resize(stride * count, Default::default());
        for (index, y) in (0..count).zip(rows.start as isize - pad as isize..) {
            art.read(y, &mut self.levels[index * stride..][..stride], T::level);
            art.read(y, &mut self.weights[index * stride..][..stride], T::weight);
        }
        // From the second pixel of the second row.
        let first = stride + 1;
        for (slopes, step) in self.slopes.iter_mut().zip([1, stride]) {
            let pixels = |start| {
                self.levels[start..].iter().copied().zip(self.weights[start..].iter().copied())
            };
            let threes = pixels(first - step).zip(pixels(first)).zip(pixels(first + step));
            slopes.clear();
            slopes.extend(threes.map(|((back, own), ahead)| T::rise([back, own, ahead])));
        }
    }

    /// Sets a row's slopes, rightwards and downwards, for a white that is `gain` above black.
    pub fn slopes(&mut self, row: usize, tent: &[f32], gain: f32, out: [&mut [f32]; 2]) {
        let gain = gain / T::RISE;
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
