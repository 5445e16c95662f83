//! The parts of a sheet, and what lies beyond their sides.

use glam::{UVec2, uvec2};
use gloaming_scene::{Image, Region};

/// The parts of an image that have nothing to do with each other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Frames {
    /// It is one picture.
    #[default]
    Whole,
    /// Equal cells, as in a tileset.
    Grid {
        /// A cell's width and height.
        size: UVec2,
        /// The pixels above and left of the first.
        margin: u32,
        /// The pixels between cells.
        spacing: u32,
    },
    /// Any rectangles. A later one wins where they overlap.
    Regions(Vec<Region>),
}

impl Frames {
    /// Cells with no margin or spacing.
    pub fn grid(size: UVec2) -> Self {
        Self::Grid { size, margin: 0, spacing: 0 }
    }

    /// Each frame's part of an image.
    pub(super) fn within(&self, image: &Image) -> Vec<Region> {
        let sheet = image.size();
        let mut all = match *self {
            Self::Whole => vec![image.whole()],
            Self::Grid { size, margin, spacing } => {
                let starts =
                    |side: u32, end| (margin..end).step_by(side.saturating_add(spacing) as usize);
                let row =
                    |y| starts(size.x, sheet.x).map(move |x| Region { corner: uvec2(x, y), size });
                starts(size.y, sheet.y).flat_map(row).collect()
            }
            Self::Regions(ref regions) => regions.clone(),
        };
        all.iter_mut().for_each(|it| it.size = it.size.min(sheet.saturating_sub(it.corner)));
        all.retain(|region| region.fits(image));
        all
    }
}

/// What lies beyond a frame's sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edges {
    /// Nothing.
    Outline,
    /// More of what is at the side.
    Open,
    /// The frame again.
    Wrap,
}

/// One frame of a larger grid of values, which can be read beyond its sides.
#[derive(Clone, Copy)]
pub struct View<'a, T> {
    values: &'a [T],
    stride: usize,
    pub width: usize,
    pub height: usize,
    pub edges: Edges,
}

impl<'a> View<'a, [u8; 4]> {
    pub fn of(image: &'a Image, frame: Region, edges: Edges) -> Self {
        Self::within(image.pixels(), image.size().x as usize, frame, edges)
    }
}

impl<'a, T: Copy> View<'a, T> {
    pub fn within(
        values: &'a [T],
        stride: usize,
        Region { corner, size }: Region,
        edges: Edges,
    ) -> Self {
        let values = &values[corner.y as usize * stride + corner.x as usize..];
        Self { values, stride, width: size.x as usize, height: size.y as usize, edges }
    }

    pub fn whole(values: &'a [T], width: usize, edges: Edges) -> Self {
        Self { values, stride: width, width, height: values.len() / width, edges }
    }

    pub fn row(&self, y: usize) -> &'a [T] {
        &self.values[y * self.stride..][..self.width]
    }

    fn source(&self, at: isize, count: usize) -> Option<usize> {
        match self.edges {
            Edges::Outline => usize::try_from(at).ok().filter(|&at| at < count),
            Edges::Open => Some(at.clamp(0, count as isize - 1) as usize),
            Edges::Wrap => Some(at.rem_euclid(count as isize) as usize),
        }
    }

    /// Converts any row into `out`, which may reach equally far beyond each side.
    #[inline]
    pub fn read<U: Copy + Default>(&self, y: isize, out: &mut [U], convert: impl Fn(T) -> U) {
        let Some(y) = self.source(y, self.height) else { return out.fill(U::default()) };
        let (row, pad) = (self.row(y), (out.len() - self.width) / 2);
        out[pad..].iter_mut().zip(row).for_each(|(out, &value)| *out = convert(value));
        for x in (0..pad).chain(pad + self.width..out.len()) {
            let source = self.source(x as isize - pad as isize, self.width);
            out[x] = source.map_or_else(U::default, |source| out[pad + source]);
        }
    }
}
