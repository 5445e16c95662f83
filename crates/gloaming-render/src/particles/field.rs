//! How thickly a fluid's particles lie, on a grid that is fixed to the world so that nothing crawls.

use gloaming_scene::{
    Bounds,
    glam::{UVec2, Vec2, Vec4, uvec2, vec4},
};

/// The side in cells of the squares that are drawn.
pub(super) const PATCH: u32 = 4;
/// Sides are multiples of this, which suits a copy and seldom needs a new texture.
const SIZE_STEP: u32 = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4;
pub(super) const LEAST_SIZE: UVec2 = UVec2::splat(SIZE_STEP);
pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;
/// In radii, the σ that each particle is spread by in all. With less, water at rest would be lumpy,
/// and with more a lone drop would vanish.
const SPREAD: f32 = 0.95;
/// The square of the σ in cells that particles are spread by on their way in, and in being sampled.
const SPREAD_BY_GRID: f32 = 0.5;
/// Where no cell is as dense as this, none is dense enough to be water once it is blurred.
const DAMP: f32 = 0.15;

#[derive(Default)]
pub(super) struct Field {
    /// Where its first cell starts in the world, and a cell's side.
    pub corner: Vec2,
    pub cell: f32,
    pub size: UVec2,
    /// A particle's radius in cells.
    pub radius: f32,
    /// Water at rest is 1.
    density: Vec<f32>,
}

impl Field {
    /// Shares out the particles that lie in or near `area`.
    pub fn fill(&mut self, points: &[Vec2], radius: f32, cell: f32, area: Bounds) {
        let patch = cell * PATCH as f32;
        self.corner = (area.min / patch).floor() * patch - 2.0 * patch;
        let cells = ((area.max - self.corner) / cell).as_uvec2() + 2 * PATCH;
        let needed = cells.map(|side| side.next_multiple_of(SIZE_STEP));
        // Water that sloshes over a step must not need a new texture each time.
        let room = self.size.max(needed);
        let is_snug = room.element_product() <= 4 * needed.element_product();
        self.size = if is_snug { room } else { needed };
        (self.cell, self.radius) = (cell, radius / cell);
        self.density.clear();
        self.density.resize(self.size.element_product() as usize, 0.0);

        let (mass, width) = ((2.0 * self.radius).powi(2), self.size.x as usize);
        let within = Bounds { min: Vec2::ZERO, max: (self.size - 4).as_vec2() };
        let places = points.iter().map(|&point| (point - self.corner) / cell - 1.5);
        for place in places.filter(|&place| within.contains(place)) {
            let first = place.as_uvec2();
            let [across, up] = (place - first.as_vec2()).to_array().map(spline);
            for (row, share) in (first.y as usize..).zip(up.to_array()) {
                let cells = &mut self.density[row * width + first.x as usize..][..4];
                (Vec4::from_slice(cells) + across * (share * mass)).write_to_slice(cells);
            }
        }
    }

    /// The σ in cells that is left for the blur.
    pub fn sigma(&self) -> f32 {
        ((SPREAD * self.radius).powi(2) - SPREAD_BY_GRID).max(0.3).sqrt()
    }

    /// The density that a texel holds as 1: that of the middle of two particles in one place.
    pub fn densest(&self) -> f32 {
        (3.6 * self.radius.powi(2)).max(2.0)
    }

    /// Texels of `Rgb10a2Unorm`: the density, and how it falls to the east and to the north, about a half.
    pub fn write_texels(&self, texels: &mut Vec<u32>) {
        let (width, scale) = (self.size.x as usize, 1023.0 / self.densest());
        let level = |density: f32| ((density * scale + 0.5) as i32).min(1023);
        let fall = |from, to| ((level(from) - level(to) + 1024) / 2) as u32;
        const DRY: u32 = 512 << 10 | 512 << 20;
        texels.clear();
        texels.resize(width, DRY);
        let all = &self.density;
        let sides = all[width - 1..].iter().zip(&all[width + 1..]);
        let around = all[width..].iter().zip(sides).zip(all.iter().zip(&all[2 * width..]));
        texels.extend(around.map(|((&here, (&west, &east)), (&south, &north))| {
            level(here) as u32 | fall(west, east) << 10 | fall(south, north) << 20
        }));
        texels.resize(all.len(), DRY);
    }

    /// The first cell of each patch that may hold water.
    pub fn patches(&self) -> impl Iterator<Item = UVec2> {
        let count = self.size / PATCH - 1;
        let all = (1..count.y).flat_map(move |y| (1..count.x).map(move |x| uvec2(x, y) * PATCH));
        let reach = ((2.0 * self.sigma()).ceil() as u32).min(PATCH);
        all.filter(move |first| {
            (first.y - reach..first.y + PATCH + reach).any(|row| {
                let start = (row * self.size.x + first.x - reach) as usize;
                self.density[start..][..(PATCH + 2 * reach) as usize].iter().any(|&it| it > DAMP)
            })
        })
    }
}

/// The shares of four cells in a row, for a point that is `t` of the way from the second to the third.
#[inline]
fn spline(t: f32) -> Vec4 {
    let (near, cubes) = (vec4(1.0 - t, t, 1.0 - t, t), vec4(1.0, 3.0, 3.0, 1.0));
    (near * near * (near * cubes - vec4(0.0, 6.0, 6.0, 0.0)) + vec4(0.0, 4.0, 4.0, 0.0)) / 6.0
}
