//! The part of the world that each tile's pixels are in.

use std::ops::RangeInclusive;

use gloaming_scene::{
    Bounds,
    glam::{UVec2, Vec2, uvec2, vec2},
};

use crate::view::{TILE, View};

/// Past this many pieces of art for each tile, those of up to this many tiles a side are pooled.
const CROWD: usize = 2;
const POOLED_TILES: f32 = 8.0;

/// Whose art a tile holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Owners {
    #[default]
    None,
    One(u16),
    Many,
}

impl Owners {
    /// With one more, unless that is 0.
    #[inline]
    pub fn with(self, owner: u16) -> Self {
        match self {
            same if owner == 0 || same.includes(owner) => same,
            Self::None => Self::One(owner),
            _ => Self::Many,
        }
    }

    #[inline]
    pub fn includes(self, owner: u16) -> bool {
        self == Self::Many || self == Self::One(owner)
    }
}

/// A box that holds a tile's pixels, with room for smoothing edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Volume {
    pub ground: Bounds,
    pub lowest: f32,
    pub highest: f32,
    pub owners: Owners,
}

/// Art that is not on the plain ground.
#[derive(Clone, Copy)]
pub(crate) struct Receiver {
    /// The part of the picture that it covers.
    pub seen: Bounds,
    /// How far up the picture the lowest and the highest point of its foot are.
    pub feet: (f32, f32),
    pub z: f32,
    pub height: f32,
    /// Whether it is upright even below its foot.
    pub all_upright: bool,
    pub owner: u16,
}

#[derive(Default)]
pub(crate) struct Receivers {
    pub(super) tiles: Vec<Volume>,
    /// How far down and up the picture a pixel's ground may be from it.
    rises: (f32, f32),
    /// Half of a tile's extent in the picture.
    half: Vec2,
    /// The middle of the first tile in the picture, and the steps to the next column and row.
    steps: [Vec2; 3],
    margin: f32,
    count: UVec2,
    added: usize,
    /// In a crowd: for each tile, one that stands for all that are alike and start there.
    pooled: Vec<Option<Receiver>>,
}

impl Receivers {
    /// Makes every tile plain ground.
    pub fn reset(&mut self, view: &View) {
        let side = (TILE * view.light_step) as f32;
        let picture = view.picture_from_screen;
        // Pixels' centres are half a pixel in from a tile's border already. Snapping moves them.
        self.margin = if view.snap { 0.51 } else { 0.05 * view.light_pixel() };
        self.half = picture.abs() * Vec2::splat(side / 2.0) + self.margin;
        self.steps = [
            picture * ((side - view.size.as_vec2()) / 2.0),
            picture.x_axis * side,
            picture.y_axis * side,
        ];
        (self.count, self.rises) = (view.tiles(), (0.0, 0.0));
        self.added = 0;
        let mut tiles = std::mem::take(&mut self.tiles);
        tiles.clear();
        for row in 0..self.count.y {
            tiles.extend((0..self.count.x).map(|column| Volume {
                ground: view.ground_under(self.picture(uvec2(column, row))),
                lowest: 0.0,
                highest: 0.0,
                owners: Owners::None,
            }));
        }
        self.tiles = tiles;
    }

    #[inline]
    fn picture(&self, tile: UVec2) -> Bounds {
        let center = self.steps[0] + self.steps[1] * tile.x as f32 + self.steps[2] * tile.y as f32;
        Bounds { min: center - self.half, max: center + self.half }
    }

    /// The columns and rows of the tiles that touch a part of the picture.
    #[inline]
    fn touching(&self, view: &View, picture: Bounds) -> (RangeInclusive<u32>, RangeInclusive<u32>) {
        let screen = view.on_screen(picture.intersection(view.area).grown(self.margin)).grown(0.02);
        let (first, last) = (self.tile_at(view, screen.min), self.tile_at(view, screen.max));
        (first.x..=last.x, first.y..=last.y)
    }

    /// It counts from when this is [settled](Self::settle).
    #[inline]
    pub fn add(&mut self, view: &View, art: &Receiver) {
        self.added += 1;
        // Until there are several to a tile, boxes that fit closely repay their cost.
        let is_small = art.seen.size().cmple(self.half * 2.0 * POOLED_TILES).all();
        if self.added <= CROWD * self.tiles.len() || !is_small {
            return self.add_now(view, art);
        }
        self.pooled.resize(self.tiles.len(), None);
        let screen = view.screen_from_picture * art.seen.min + view.size.as_vec2() / 2.0;
        let tile = self.tile_at(view, screen);
        let kind = |it: &Receiver| (it.z, it.height, it.all_upright, it.owner);
        match &mut self.pooled[(tile.y * self.count.x + tile.x) as usize] {
            Some(pool) if kind(pool) == kind(art) => {
                pool.seen = pool.seen.union(art.seen);
                pool.feet = (pool.feet.0.min(art.feet.0), pool.feet.1.max(art.feet.1));
            }
            Some(_) => self.add_now(view, art),
            empty => *empty = Some(*art),
        }
    }

    pub fn settle(&mut self, view: &View) {
        let mut pooled = std::mem::take(&mut self.pooled);
        pooled.drain(..).flatten().for_each(|art| self.add_now(view, &art));
        self.pooled = pooled;
    }

    #[inline]
    fn tile_at(&self, view: &View, screen: Vec2) -> UVec2 {
        (screen / (TILE * view.light_step) as f32).as_uvec2().min(self.count - 1)
    }

    fn add_now(&mut self, view: &View, art: &Receiver) {
        let lift = if view.camera.projection.shows_height() { art.z } else { 0.0 };
        let (least_rise, slack) = match art.height > 0.0 {
            true => (
                if art.all_upright { f32::NEG_INFINITY } else { 0.0 },
                self.margin + view.light_pixel() / 2.0,
            ),
            false => (0.0, 0.0),
        };
        let (columns, rows) = self.touching(view, art.seen);
        for row in rows {
            for column in columns.clone() {
                let picture = self.picture(uvec2(column, row));
                let (bottom, top) = (
                    picture.min.y.max(art.seen.min.y - self.margin),
                    picture.max.y.min(art.seen.max.y + self.margin),
                );
                let low = (bottom - art.feet.1).max(least_rise).min(art.height);
                let high = (top - art.feet.0).max(least_rise).min(art.height);
                let south = (bottom - high).max(art.feet.0.min(bottom)) - lift - slack;
                let north = (top - low).min(art.feet.1.max(top)) - lift + slack;
                let heights =
                    (art.z + low - if low < 0.0 { slack } else { 0.0 }, art.z + high + slack);
                self.widen(view, uvec2(column, row), (south, north), heights, art.owner);
            }
        }
    }

    /// Adds art that covers `seen`, whose pixels' ground is drawn between `feet` up the picture,
    /// and which lie between `heights`.
    #[inline]
    pub fn add_box(
        &mut self,
        view: &View,
        seen: Bounds,
        feet: (f32, f32),
        heights: (f32, f32),
        owner: u16,
    ) {
        let slack = self.margin + view.light_pixel() / 2.0;
        let (feet, heights) = ((feet.0 - slack, feet.1 + slack), (heights.0, heights.1 + slack));
        let (columns, rows) = self.touching(view, seen);
        for row in rows {
            columns
                .clone()
                .for_each(|column| self.widen(view, uvec2(column, row), feet, heights, owner));
        }
    }

    #[inline]
    fn widen(&mut self, view: &View, at: UVec2, feet: (f32, f32), heights: (f32, f32), owner: u16) {
        let (picture, (south, north)) = (self.picture(at), feet);
        let tile = &mut self.tiles[(at.y * self.count.x + at.x) as usize];
        tile.ground.min.y = tile.ground.min.y.min(south * view.north_per_up());
        tile.ground.max.y = tile.ground.max.y.max(north * view.north_per_up());
        (tile.lowest, tile.highest) = (tile.lowest.min(heights.0), tile.highest.max(heights.1));
        tile.owners = tile.owners.with(owner);
        self.rises =
            (self.rises.0.min(picture.max.y - north), self.rises.1.max(picture.min.y - south));
    }

    /// The ground that any tile's pixels stand on.
    pub fn ground(&self, view: &View) -> Bounds {
        let area = view.area.grown(self.margin + view.light_pixel());
        view.ground_under(Bounds {
            min: area.min - vec2(0.0, self.rises.1),
            max: area.max - vec2(0.0, self.rises.0),
        })
    }

    /// Visits, in order, every tile whose pixels may stand on a part of the ground.
    #[inline]
    pub(super) fn visit(&self, view: &View, ground: Bounds, mut visit: impl FnMut(u32, &Volume)) {
        let up = vec2(1.0, view.camera.projection.up_per_north());
        let picture = Bounds {
            min: ground.min * up + vec2(0.0, self.rises.0),
            max: ground.max * up + vec2(0.0, self.rises.1),
        };
        // With a turned camera, a tile's box reaches past the tile.
        let spill = if view.camera.rotation == 0.0 { self.margin } else { self.half.max_element() };
        if !picture.grown(spill).touches(view.area) {
            return;
        }
        let (columns, rows) = self.touching(view, picture.grown(spill));
        for row in rows {
            let first = row * self.count.x + columns.start();
            let tiles = &self.tiles[first as usize..=(row * self.count.x + columns.end()) as usize];
            (first..).zip(tiles).for_each(|(index, tile)| visit(index, tile));
        }
    }
}
