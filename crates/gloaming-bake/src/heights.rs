//! Height maps, with enough bits for a gentle slope to have no steps.

use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};
use gloaming_scene::{Image, MAX_IMAGE_SIDE};

use crate::normals::brightness;

const FULL: f32 = u16::MAX as f32;

/// A height map of 16 bits. An [`Image`] gives one from its brightness. Clones share their texels.
#[derive(Clone, Debug, PartialEq)]
pub struct Heights {
    size: UVec2,
    texels: Arc<Vec<[u16; 2]>>,
}

impl Heights {
    /// From the level and the opacity at each column and row. It has at least one of each.
    pub fn from_fn(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u16; 2]) -> Self {
        let size = uvec2(width, height).clamp(UVec2::ONE, UVec2::splat(MAX_IMAGE_SIDE));
        let all = (0..size.element_product()).map(|at| texel(at % size.x, at / size.x));
        Self { size, texels: Arc::new(all.collect()) }
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// From 0 for black to 1 for white. Beyond its sides, that of the nearest texel.
    pub fn level(&self, column: u32, row: u32) -> f32 {
        self.texel(uvec2(column, row)).x / FULL
    }

    pub(crate) fn texels(&self) -> &[[u16; 2]] {
        &self.texels
    }

    /// At another size, blended between its texels.
    pub(crate) fn stretched(&self, size: UVec2) -> Self {
        if self.size == size {
            return self.clone();
        }
        let scale = self.size.as_vec2() / size.as_vec2();
        Self::from_fn(size.x, size.y, |x, y| {
            let at = ((uvec2(x, y).as_vec2() + 0.5) * scale - 0.5).max(Vec2::ZERO);
            let texel = |x, y| self.texel(at.as_uvec2() + uvec2(x, y));
            let [top, bottom] = [0, 1].map(|y| texel(0, y).lerp(texel(1, y), at.x.fract()));
            (top.lerp(bottom, at.y.fract()) + 0.5).as_u16vec2().to_array()
        })
    }

    fn texel(&self, at: UVec2) -> Vec2 {
        let at = at.min(self.size - 1);
        self.texels[(at.y * self.size.x + at.x) as usize].map(f32::from).into()
    }
}

impl From<&Image> for Heights {
    fn from(image: &Image) -> Self {
        Self::from_fn(image.size().x, image.size().y, |x, y| {
            let pixel = image.pixel(x, y);
            [(brightness(pixel) * FULL + 0.5) as u16, u16::from(pixel[3]) * 257]
        })
    }
}
