use glam::{UVec2, uvec2};

use crate::Image;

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

    /// The first column and row past it.
    #[inline]
    pub fn end(&self) -> UVec2 {
        self.corner.saturating_add(self.size)
    }

    /// The least region that holds both.
    pub fn union(self, other: Self) -> Self {
        let corner = self.corner.min(other.corner);
        Self { corner, size: self.end().max(other.end()) - corner }
    }

    /// Wider by `margin` on every side, as far as an image reaches.
    pub fn grown(self, margin: u32, within: &Image) -> Self {
        let corner = self.corner.saturating_sub(UVec2::splat(margin));
        let end = self.end().saturating_add(UVec2::splat(margin)).min(within.size());
        Self { corner, size: end.saturating_sub(corner) }
    }

    /// Whether it has an area and lies within the image.
    #[inline]
    pub fn fits(&self, image: &Image) -> bool {
        self.lies_within(image.size())
    }

    /// As [`Self::fits`], for an image of some size.
    #[inline]
    pub fn lies_within(&self, size: UVec2) -> bool {
        self.size.min_element() > 0 && self.end().cmple(size).all()
    }
}
