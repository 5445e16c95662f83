//! Thousands of enemies. Each follows the map's ways, and is pushed out of the thick of the crowd.

use gloaming::prelude::*;

use super::{
    Element, Mix,
    map::{Map, Plot, cell_at, cells_near, middle},
};
use crate::TICK;

/// The crowd is counted in squares of which this many span a cell.
const FINE: i32 = 4;

/// One of them.
#[derive(Clone, Copy, Debug)]
pub struct Enemy {
    /// Its camp.
    pub element: Element,
    /// Where it is, in cells.
    pub at: Vec2,
    /// How much more damage it takes.
    pub health: f32,
    /// Whether it is one of the large, slow ones.
    pub is_brute: bool,
    pub(super) velocity: Vec2,
    /// The point that it makes for in each cell, from the middle.
    pub(super) lane: Vec2,
    /// For how many more seconds it burns, and is slowed.
    pub(super) burning: f32,
    pub(super) soaked: f32,
}

impl Enemy {
    /// One that stands at a point.
    pub fn new(element: Element, at: Vec2, health: f32) -> Self {
        let lane = ((at * 97.0).fract_gl() - 0.5) * 0.8;
        Self {
            element,
            at,
            health,
            is_brute: false,
            velocity: Vec2::ZERO,
            lane,
            burning: 0.0,
            soaked: 0.0,
        }
    }

    /// Cells a second.
    fn speed(&self) -> f32 {
        let own = [1.25, 1.45, 1.05, 1.15][self.element as usize] * (1.0 + 0.4 * self.lane.x);
        own * if self.soaked > 0.0 { 0.5 } else { 1.0 } * if self.is_brute { 0.7 } else { 1.0 }
    }
}

#[derive(Default)]
pub struct Horde {
    pub enemies: Vec<Enemy>,
    /// The enemies in each cell, by their places in the list.
    cells: Vec<Vec<usize>>,
    /// How many stand in each fine square.
    crowd: Vec<f32>,
}

impl Horde {
    pub fn march(&mut self, map: &Map) {
        // A border of one square keeps every neighbour within the list.
        let width = (map.size.x * FINE + 2) as usize;
        let square = |at: Vec2| {
            ((at.y * FINE as f32) as usize + 1) * width + (at.x * FINE as f32) as usize + 1
        };
        self.crowd.clear();
        self.crowd.resize(width * (map.size.y * FINE + 3) as usize, 0.0);
        self.enemies.iter().for_each(|enemy| self.crowd[square(enemy.at)] += 1.0);
        self.cells.resize(map.size.element_product() as usize, Vec::new());
        self.cells.iter_mut().for_each(Vec::clear);

        for (index, enemy) in self.enemies.iter_mut().enumerate() {
            let (cell, here, crowd) = (cell_at(enemy.at), square(enemy.at), &self.crowd);
            let goal = middle(map.way(cell).map_or(cell, |way| way.next)) + enemy.lane;
            let room =
                vec2(crowd[here - 1] - crowd[here + 1], crowd[here - width] - crowd[here + width]);
            let push = (room * 0.3 + enemy.lane * (crowd[here] - 1.0)).clamp_length_max(0.9);
            let wanted = ((goal - enemy.at).normalize_or_zero() + push) * enemy.speed();
            enemy.velocity = enemy.velocity.lerp(wanted, 0.09);
            // Each axis by itself, so that it slides along walls.
            for axis in [Vec2::X, Vec2::Y] {
                let to = enemy.at + enemy.velocity * axis * TICK;
                let entered = cell_at(to);
                if entered == cell_at(enemy.at) || map.plot(entered) == Plot::Open {
                    enemy.at = to;
                }
            }
            if enemy.burning > 0.0 {
                enemy.health -= 0.5 * Element::Fire.against(enemy.element) * TICK;
            }
            (enemy.burning, enemy.soaked) = (enemy.burning - TICK, enemy.soaked - TICK);
            if let Some(cell) = map.index(cell_at(enemy.at)) {
                self.cells[cell].push(index);
            }
        }
    }

    /// The enemy within range that has the least way to go, give or take a few cells.
    pub fn target(
        &self,
        map: &Map,
        from: Vec2,
        range: f32,
        random: &mut fastrand::Rng,
    ) -> Option<&Enemy> {
        let in_range = cells_near(from, range).filter(|&cell| middle(cell).distance(from) <= range);
        let found = in_range.filter_map(|cell| {
            let enemy = random.choice(self.cells.get(map.index(cell)?)?)?;
            Some((map.way(cell)?.distance + random.u32(..30), *enemy))
        });
        self.enemies.get(found.min()?.1)
    }

    /// Harms all that are within a radius.
    pub fn strike(&mut self, map: &Map, at: Vec2, radius: f32, mix: Mix, damage: f32) {
        let cells = cells_near(at, radius).filter_map(|cell| self.cells.get(map.index(cell)?));
        for &index in cells.flatten() {
            let Some(enemy) = self.enemies.get_mut(index) else { continue };
            if enemy.at.distance(at) > radius {
                continue;
            }
            enemy.health -= damage * mix.against(enemy.element);
            for element in mix.ends() {
                match element {
                    Element::Fire => enemy.burning = 2.0,
                    Element::Water => enemy.soaked = 2.5,
                    Element::Air if !enemy.is_brute => {
                        enemy.velocity = (enemy.at - middle(map.heart())).normalize_or_zero() * 2.2;
                    }
                    Element::Air | Element::Earth => {}
                }
            }
        }
    }
}
