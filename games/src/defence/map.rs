//! The grid, what stands on it, and the way to the heart from every cell. Lengths are in cells.

use std::{cmp::Reverse, collections::BinaryHeap};

use gloaming::prelude::*;

use super::Mix;

const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
    ivec2(1, -1),
];

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plot {
    /// Nothing.
    Open,
    /// A boulder, which stays.
    Rock,
    /// A wall.
    Wall,
    /// A tower.
    Tower(Mix),
}

/// The way on from a cell.
#[derive(Clone, Copy)]
pub struct Way {
    /// About ten for each cell that is left to walk.
    pub distance: u32,
    pub next: IVec2,
}

/// The field, with a camp in each corner and the heart in its middle.
#[derive(Clone)]
pub struct Map {
    /// Its columns and rows.
    pub size: IVec2,
    plots: Vec<Plot>,
    /// One search from the heart serves any number of enemies.
    ways: Vec<Option<Way>>,
}

impl Map {
    /// An empty one.
    pub fn new(size: IVec2) -> Self {
        let plots = vec![Plot::Open; size.element_product() as usize];
        let mut map = Self { size, plots, ways: Vec::new() };
        map.survey();
        map
    }

    /// The cell that enemies make for.
    pub fn heart(&self) -> IVec2 {
        self.size / 2
    }

    /// The cell that each element comes from.
    pub fn camps(&self) -> [IVec2; 4] {
        let far = self.size - 2;
        [ivec2(1, far.y), far, ivec2(far.x, 1), IVec2::ONE]
    }

    /// What stands on a cell. Beyond the edge all is rock.
    pub fn plot(&self, cell: IVec2) -> Plot {
        self.index(cell).map_or(Plot::Rock, |index| self.plots[index])
    }

    /// Every cell, with what stands on it.
    pub fn plots(&self) -> impl Iterator<Item = (IVec2, Plot)> {
        (0..).zip(&self.plots).map(|(at, &plot)| (ivec2(at % self.size.x, at / self.size.x), plot))
    }

    /// The cells that an enemy walks through from here.
    pub fn route(&self, from: IVec2) -> impl Iterator<Item = IVec2> {
        std::iter::successors(Some(from), |&cell| {
            Some(self.way(cell)?.next).filter(|&it| it != cell)
        })
    }

    pub(super) fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.x >= 0 && cell.y >= 0 && cell.x < self.size.x && cell.y < self.size.y;
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    pub(super) fn way(&self, cell: IVec2) -> Option<Way> {
        self.ways[self.index(cell)?]
    }

    /// Whether a cell is too near to the heart or a camp to build on.
    pub(super) fn is_sacred(&self, cell: IVec2) -> bool {
        self.camps().into_iter().chain([self.heart()]).any(|it| it.chebyshev_distance(cell) <= 1)
    }

    /// Changes a cell, unless that would shut a camp or one of the `walkers` off from the heart.
    pub(super) fn set(
        &mut self,
        cell: IVec2,
        plot: Plot,
        walkers: impl Iterator<Item = IVec2>,
    ) -> bool {
        let (Some(index), mut changed) = (self.index(cell), self.clone()) else { return false };
        changed.plots[index] = plot;
        changed.survey();
        let is_open = walkers.chain(self.camps()).all(|cell| changed.way(cell).is_some());
        if is_open {
            *self = changed;
        }
        is_open
    }

    /// Dijkstra's search. It enters solid cells too, so that whoever is built on can walk out.
    fn survey(&mut self) {
        self.ways = vec![None; self.plots.len()];
        let heart = self.heart().to_array();
        let mut queue = BinaryHeap::from([Reverse((0, heart, heart))]);
        while let Some(Reverse((distance, cell, next))) = queue.pop() {
            let cell = IVec2::from(cell);
            let Some(index) = self.index(cell).filter(|&it| self.ways[it].is_none()) else {
                continue;
            };
            self.ways[index] = Some(Way { distance, next: next.into() });
            let is_open = |step: IVec2| self.plot(cell + step) == Plot::Open;
            for step in STEPS.into_iter().filter(|_| is_open(IVec2::ZERO)) {
                let is_straight = step.x == 0 || step.y == 0;
                if is_straight || is_open(step.with_x(0)) && is_open(step.with_y(0)) {
                    // Ground that is a little uneven makes routes wind.
                    let roughness = (cell.x * 7 + cell.y * cell.y * 3) as u32 % 4;
                    let length = if is_straight { 9 } else { 13 } + roughness;
                    queue.push(Reverse((distance + length, (cell + step).into(), cell.into())));
                }
            }
        }
    }
}

/// The cell that holds a point.
pub fn cell_at(point: Vec2) -> IVec2 {
    point.floor().as_ivec2()
}

/// The middle of a cell.
pub fn middle(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// The cells of the square that reaches so far from a point.
pub fn cells_near(point: Vec2, reach: f32) -> impl Iterator<Item = IVec2> {
    let (min, max) = (cell_at(point - reach), cell_at(point + reach));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
}
