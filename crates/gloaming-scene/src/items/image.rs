use std::{fmt, sync::Arc};

use glam::{UVec2, uvec2};

use crate::invalid::{self, Invalid};

/// The longest side that an image may have.
pub const MAX_IMAGE_SIDE: u32 = 16_384;

/// sRGB pixels with straight alpha, in rows from the top. Clones share their pixels.
#[derive(Clone, PartialEq)]
pub struct Image {
    size: UVec2,
    bytes: Arc<Vec<u8>>,
}

impl Image {
    /// From four bytes a pixel: red, green, blue and alpha.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Invalid> {
        let fits = [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side));
        invalid::require(fits, "image", "must be from 1 to 16384 pixels wide and high")?;
        let whole = rgba.len() == width as usize * height as usize * 4;
        invalid::require(whole, "image", "must have four bytes for each pixel")?;
        Ok(Self { size: uvec2(width, height), bytes: Arc::new(rgba) })
    }

    /// Asks `pixel` for each column and row. Sides are brought within the limits.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let size = uvec2(width, height).clamp(UVec2::ONE, UVec2::splat(MAX_IMAGE_SIDE));
        let bytes = (0..size.x * size.y).flat_map(|at| pixel(at % size.x, at / size.x)).collect();
        Self { size, bytes: Arc::new(bytes) }
    }

    /// The width and height in pixels.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The region that is all of it.
    #[inline]
    pub fn whole(&self) -> Region {
        Region::new(0, 0, self.size.x, self.size.y)
    }

    /// Four bytes for each pixel.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Every pixel, row by row.
    #[inline]
    pub fn pixels(&self) -> &[[u8; 4]] {
        bytemuck::cast_slice(&self.bytes)
    }

    /// Every pixel, to paint on.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        bytemuck::cast_slice_mut(Arc::make_mut(&mut self.bytes).as_mut_slice())
    }

    /// One pixel. Past the edge it is the nearest one.
    #[inline]
    pub fn pixel(&self, column: u32, row: u32) -> [u8; 4] {
        let at = uvec2(column, row).min(self.size - 1);
        self.pixels()[(at.y * self.size.x + at.x) as usize]
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.size.x, self.size.y)
    }
}

/// A rectangle of an image, in pixels from its top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// The left column and the top row.
    pub corner: UVec2,
    /// The width and height.
    pub size: UVec2,
}

impl Region {
    /// From its left, top, width and height.
    pub const fn new(left: u32, top: u32, width: u32, height: u32) -> Self {
        Self { corner: uvec2(left, top), size: uvec2(width, height) }
    }

    /// Whether it has an area and lies within the image.
    #[inline]
    pub fn fits(&self, image: &Image) -> bool {
        self.size.min_element() > 0 && self.corner.saturating_add(self.size).cmple(image.size).all()
    }
}
