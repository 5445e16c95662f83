//! The ways in which a picture fills a rectangle of another size.

use glam::{UVec2, Vec2, uvec2};
use gloaming_scene::{Image, MAX_IMAGE_SIDE, Region};

use crate::{images, reader::Reader};

/// The part of a region that is `size` large, about a pivot.
pub fn crop(region: Region, size: Vec2, pivot: Vec2) -> Region {
    let size = size.round().as_uvec2().clamp(UVec2::ONE, region.size);
    let spare = region.size - size;
    Region { corner: region.corner + (spare.as_vec2() * pivot).as_uvec2().min(spare), size }
}

/// A picture that repeats between its borders, to fill `size`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Repeat {
    pub region: Region,
    pub size: UVec2,
    /// Left and top, then right and bottom.
    pub borders: [UVec2; 2],
    /// How far into the picture the first repeat begins.
    pub phase: UVec2,
}

impl Repeat {
    pub fn paint(self, reader: &Reader, image: &Image) -> Result<Image, String> {
        let Self { region, size, borders: [near, far], phase } = self;
        if size.max_element() > MAX_IMAGE_SIDE {
            return Err(format!("a picture repeats over more than {MAX_IMAGE_SIDE} pixels"));
        }
        images::reserve(reader, size.x, size.y)?;
        let near = near.min(region.size - 1);
        let far = far.min(region.size - 1 - near);
        let period = region.size - near - far;
        let source = |at: u32, axis: usize| match size[axis].saturating_sub(at) {
            _ if at < near[axis] => at,
            left if left <= far[axis] => region.size[axis] - left,
            _ => near[axis] + (at - near[axis] + phase[axis]) % period[axis],
        };
        Ok(Image::from_fn(size.x, size.y, |x, y| {
            let at = region.corner + uvec2(source(x, 0), source(y, 1));
            image.pixel(at.x, at.y)
        }))
    }
}
