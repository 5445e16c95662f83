use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use glam::{UVec2, uvec2};

use crate::{
    Region,
    invalid::{self, Invalid},
};

/// The longest side that an image may have.
pub const MAX_IMAGE_SIDE: u32 = 16_384;
/// How many changes to parts of itself an image remembers.
const MOST_TOUCHES: usize = 64;

/// sRGB pixels with straight alpha, in rows from the top. Clones share their pixels.
#[derive(Clone)]
pub struct Image {
    size: UVec2,
    bytes: Arc<Vec<u8>>,
    version: u64,
    /// Earlier versions, oldest first, and the part of each that was then changed.
    touches: Vec<(u64, Region)>,
}

fn new_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Image {
    /// From four bytes a pixel: red, green, blue and alpha.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Invalid> {
        let fits = [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side));
        invalid::require(fits, "image", "must be from 1 to 16384 pixels wide and high")?;
        let whole = rgba.len() == width as usize * height as usize * 4;
        invalid::require(whole, "image", "must have four bytes for each pixel")?;
        Ok(Self::of(uvec2(width, height), rgba))
    }

    /// Asks `pixel` for each column and row. Sides are brought within the limits.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let size = uvec2(width, height).clamp(UVec2::ONE, UVec2::splat(MAX_IMAGE_SIDE));
        let bytes = (0..size.x * size.y).flat_map(|at| pixel(at % size.x, at / size.x)).collect();
        Self::of(size, bytes)
    }

    fn of(size: UVec2, bytes: Vec<u8>) -> Self {
        Self { size, bytes: Arc::new(bytes), version: new_version(), touches: Vec::new() }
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
        self.version = new_version();
        self.touches.clear();
        bytemuck::cast_slice_mut(Arc::make_mut(&mut self.bytes).as_mut_slice())
    }

    /// Gives `paint` the column, row and colour of each pixel of a region. A renderer then uploads
    /// only that part.
    pub fn paint(&mut self, region: Region, mut paint: impl FnMut(UVec2, &mut [u8; 4])) {
        let (start, end) = (region.corner, region.end().min(self.size));
        if start.cmpge(end).any() {
            return;
        }
        let mut touches = std::mem::take(&mut self.touches);
        touches.drain(..(touches.len() + 1).saturating_sub(MOST_TOUCHES));
        touches.push((self.version, Region { corner: start, size: end - start }));
        let (width, pixels) = (self.size.x, self.pixels_mut());
        for y in start.y..end.y {
            for x in start.x..end.x {
                paint(uvec2(x, y), &mut pixels[(y * width + x) as usize]);
            }
        }
        self.touches = touches;
    }

    /// A copy of a region.
    pub fn crop(&self, Region { corner, size }: Region) -> Self {
        Self::from_fn(size.x, size.y, |x, y| {
            self.pixel(corner.x.saturating_add(x), corner.y.saturating_add(y))
        })
    }

    /// A number that only its unchanged clones share.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The part that may differ from an earlier version. That is all of it, unless it has only
    /// been [painted](Self::paint) since.
    pub fn changed_since(&self, version: u64) -> Region {
        let since = self.touches.iter().skip_while(|touch| touch.0 != version);
        since.map(|touch| touch.1).reduce(Region::union).unwrap_or(self.whole())
    }

    /// One pixel. Past the edge it is the nearest one.
    #[inline]
    pub fn pixel(&self, column: u32, row: u32) -> [u8; 4] {
        let at = uvec2(column, row).min(self.size - 1);
        self.pixels()[(at.y * self.size.x + at.x) as usize]
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.bytes == other.bytes
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.size.x, self.size.y)
    }
}
