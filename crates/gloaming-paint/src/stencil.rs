//! Turns a shape into pixels.

use gloaming_scene::glam::{IVec2, Vec2, ivec2, vec2};
use tiny_skia::{FillRule, Mask, Path, Transform};

/// The pixels that a shape covers, and a height that rises from its edge.
pub(crate) struct Stencil {
    pub(crate) corner: IVec2,
    pub(crate) size: IVec2,
    mask: Mask,
    heights: Vec<f32>,
}

impl Stencil {
    pub(crate) fn cut(path: Path, pose: Transform, round: f32) -> Option<Self> {
        let path = path.transform(pose)?;
        let (bounds, margin) = (path.bounds().round_out()?, (round * 1.5).ceil() as i32);
        let corner = ivec2(bounds.x(), bounds.y()) - margin;
        let size = ivec2(bounds.width() as i32, bounds.height() as i32) + 2 * margin;
        let mut mask = Mask::new(size.x as u32, size.y as u32)?;
        let shift = Transform::from_translate(-corner.x as f32, -corner.y as f32);
        mask.fill_path(&path, FillRule::Winding, true, shift);
        let mut heights = Vec::new();
        if round > 0.0 {
            heights.extend(mask.data().iter().map(|&cover| f32::from(cover) / 255.0));
            for width in [size.x, size.y, size.x, size.y] {
                heights =
                    blur_and_transpose(&heights, width as usize, (round / 2.0).ceil() as usize);
            }
        }
        Some(Self { corner, size, mask, heights })
    }

    pub(crate) fn cover(&self, x: i32, y: i32) -> f32 {
        f32::from(self.mask.data()[(y * self.size.x + x) as usize]) / 255.0
    }

    pub(crate) fn height(&self, x: i32, y: i32) -> f32 {
        self.heights.get((y * self.size.x + x) as usize).copied().unwrap_or(0.0)
    }

    pub(crate) fn slope(&self, x: i32, y: i32) -> Vec2 {
        let height = |right, down| self.height(x + right, y + down);
        vec2(height(-1, 0) - height(1, 0), height(0, -1) - height(0, 1)) * 0.7
    }
}

fn blur_and_transpose(values: &[f32], width: usize, radius: usize) -> Vec<f32> {
    let (mut blurred, height) = (vec![0.0; values.len()], values.len() / width);
    let share = 1.0 / (2 * radius + 1) as f32;
    for (y, row) in values.chunks(width).enumerate() {
        let mut sum: f32 = row.iter().take(radius).sum();
        for x in 0..width {
            sum += row.get(x + radius).unwrap_or(&0.0);
            blurred[x * height + y] = sum * share;
            sum -= row.get(x.wrapping_sub(radius)).unwrap_or(&0.0);
        }
    }
    blurred
}
