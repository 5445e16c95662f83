//! Whether two small tiles, side by side or one on the other, look like parts of one thing.

use glam::{Affine2, Vec2, vec2};
use gloaming_scene::{Cell, Handle, Image, Region, Scene, Tile};

use crate::map::tiles::{self, Pixels};

/// Tiles of a sheet may be this many pixels apart and still be neighbours.
const WIDEST_GUTTER: f32 = 4.0;

/// A side of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    North,
    South,
    East,
    West,
}

impl Way {
    fn step(self) -> Vec2 {
        [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X][self as usize]
    }

    fn opposite(self) -> Self {
        [Self::South, Self::North, Self::West, Self::East][self as usize]
    }
}

/// A tile in one orientation, boiled down to where it is opaque.
pub struct Look {
    cell: Cell,
    source: Option<(Handle<Image>, Region)>,
    /// 32 samples along each side, from the west or the south.
    edges: [u32; 4],
    /// Eight by eight samples.
    body: u64,
    colors: [Option<[u8; 3]>; 64],
}

impl Look {
    pub fn new(cell: Cell, tile: &Tile, cell_size: Vec2, scene: &Scene) -> Self {
        let pixels = Pixels::of(&tile.art, scene);
        let size = if cell.flip_diagonal { vec2(tile.size.y, tile.size.x) } else { tile.size };
        let image_from_cell =
            tiles::flipping(cell).inverse() * Affine2::from_scale(cell_size / size);
        let color = |point| pixels?.color(image_from_cell.transform_point2(point));
        let solid = |point| color(point).is_some();
        let edge = |way: Way| {
            let (middle, along) = (0.5 + way.step() * 0.499, way.step().perp().abs());
            (0..32).fold(0, |bits, at| {
                bits | u32::from(solid(middle + along * (at as f32 - 15.5) / 32.0)) << at
            })
        };
        let sample = |at: u8| (vec2(f32::from(at % 8), f32::from(at / 8)) + 0.5) / 8.0;
        Self {
            cell,
            colors: std::array::from_fn(|at| color(sample(at as u8))),
            source: tile.art.image.zip(tile.art.region),
            edges: [Way::North, Way::South, Way::East, Way::West].map(edge),
            body: (0..64).fold(0, |bits, at| bits | u64::from(solid(sample(at))) << at),
        }
    }

    /// Whether it hides all of its cell, as floors do.
    pub fn is_opaque(&self) -> bool {
        self.body == u64::MAX
    }

    /// Whether it reaches down to the lowest quarter of its cell.
    pub fn reaches_down(&self) -> bool {
        self.body & 0xffff != 0
    }

    /// Whether it ends within its cell, rather than going on past a side.
    pub fn ends(&self, way: Way) -> bool {
        self.edges[way as usize] == 0
    }

    /// Whether a good part of it is the ground's own pattern, as in a shore or a ledge.
    pub fn repeats(&self, ground: &Self) -> bool {
        let same = self
            .colors
            .iter()
            .zip(ground.colors)
            .filter(|&(&ours, theirs)| ours.is_some() && ours == theirs);
        let has_pattern = ground.colors.iter().any(|&color| color != ground.colors[0]);
        has_pattern && same.count() >= 24
    }

    /// Whether most of it is painted over the other.
    pub fn lies_on(&self, other: &Self) -> bool {
        (self.body & other.body).count_ones() * 2 > self.body.count_ones()
    }

    /// The share of the side between the two along which both are opaque.
    pub fn contact(&self, way: Way, next: &Self) -> f32 {
        (self.edges[way as usize] & next.edges[way.opposite() as usize]).count_ones() as f32 / 32.0
    }

    /// Whether the two are opaque along much the same part of the side between them.
    pub fn matches(&self, way: Way, next: &Self) -> bool {
        let (ours, theirs) = (self.edges[way as usize], next.edges[way.opposite() as usize]);
        ours & theirs != 0
            && (ours & theirs).count_ones() * 2 >= ours.count_ones().max(theirs.count_ones())
    }

    /// Whether the two were cut from one drawing: they touch, and lie the same way in their sheet.
    pub fn was_drawn_with(&self, way: Way, next: &Self) -> bool {
        let (Some((image, region)), Some((next_image, next_region))) = (self.source, next.source)
        else {
            return false;
        };
        let same_turn = Cell { tile: 0, ..self.cell } == Cell { tile: 0, ..next.cell };
        if image != next_image || !same_turn || self.contact(way, next) == 0.0 {
            return false;
        }
        let step = tiles::flipping(self.cell).matrix2.transpose() * way.step() * vec2(1.0, -1.0);
        let gap =
            next_region.corner.as_vec2() - region.corner.as_vec2() - step * region.size.as_vec2();
        gap.perp_dot(step) == 0.0 && (0.0..=WIDEST_GUTTER).contains(&gap.dot(step))
    }
}
