//! Rings the heart with a wall that has gates, puts towers where most enemies pass, and casts spells.

use gloaming::{
    prelude::*,
    window::{Button, Event, Frame},
};

use super::{
    Battle, CELL, Element, Mix, Plot,
    map::{cell_at, middle},
    toolbar::{TOOLS, Tool},
};
use crate::pilot::{click, point, tap};

#[derive(Default)]
pub struct Pilot {
    ticks: u32,
    /// How many cells it has gone through in search of a place for a wall.
    surveyed: usize,
}

impl Pilot {
    pub fn play(&mut self, frame: &Frame, battle: &Battle) -> Vec<Event> {
        self.ticks += 1;
        if let Some(at) = (battle.mana >= 1.0).then(|| thickest(battle)).flatten() {
            let (down, up) = (Event::ButtonDown(Button::Right), Event::ButtonUp(Button::Right));
            return vec![point(frame, at * CELL), down, up];
        }
        let work =
            self.wall(battle).or_else(|| self.ticks.is_multiple_of(3).then(|| tower(battle))?);
        let Some((cell, plot)) = work else { return Vec::new() };
        let key =
            TOOLS.iter().filter(|(_, tool)| *tool == Tool::Build(plot)).flat_map(|it| tap(it.0));
        key.chain(click(frame, middle(cell) * CELL)).collect()
    }

    fn wall(&mut self, battle: &Battle) -> Option<(IVec2, Plot)> {
        let (map, mut cells) = (&battle.map, battle.map.plots().skip(self.surveyed));
        let (cell, _) = cells.find(|&(cell, plot)| {
            self.surveyed += 1;
            let off = (cell - map.heart()).abs();
            let (long, short) = if map.size.x > map.size.y { off.into() } else { (off.y, off.x) };
            let is_ring =
                long == 6 && (2..=4).contains(&short) || short == 4 && (2..6).contains(&long);
            plot == Plot::Open && (is_ring || long == 3 && short <= 1)
        })?;
        Some((cell, Plot::Wall))
    }
}

/// The next tower to build or to mix, of the element that beats the camp whose route it guards.
fn tower(battle: &Battle) -> Option<(IVec2, Plot)> {
    let map = &battle.map;
    let towers: Vec<_> = map.plots().filter(|(_, plot)| matches!(plot, Plot::Tower(_))).collect();
    let single = towers.iter().find_map(|&(cell, plot)| match plot {
        Plot::Tower(Mix(first, None)) => Some((cell, first)),
        _ => None,
    });
    if battle.gold < 40.0 {
        return None;
    }
    if let Some((cell, first)) = single.filter(|_| towers.len() >= 12 && battle.clock > 0.0) {
        if battle.gold < 50.0 {
            return None;
        }
        return Some((cell, Plot::Tower(Mix(Element::ALL[(first as usize + 2) % 4], None))));
    }
    let routes = map.camps().map(|camp| map.route(camp).collect::<Vec<_>>());
    let enemy = Element::ALL[towers.len() % 4];
    let worth = |cell: IVec2| {
        let near = |to: IVec2, most: i32| to.distance_squared(cell) <= most;
        let guarded = routes[enemy as usize].iter().filter(|&&it| near(it, 16)).count() as i32;
        let crowding = towers.iter().filter(|it| near(it.0, 8)).count() as i32;
        4 * guarded - 9 * crowding - map.heart().chebyshev_distance(cell) as i32
    };
    let is_free = |&(cell, plot): &(IVec2, Plot)| {
        let is_off_route = || routes.iter().all(|route| !route.contains(&cell));
        plot == Plot::Wall || plot == Plot::Open && !map.is_sacred(cell) && is_off_route()
    };
    let (cell, _) = map.plots().filter(is_free).max_by_key(|it| worth(it.0))?;
    Some((cell, Plot::Tower(Mix(Element::ALL[(enemy as usize + 3) % 4], None))))
}

/// The most crowded cell near the heart, once that is worth a spell.
fn thickest(battle: &Battle) -> Option<Vec2> {
    let mut counts = vec![0; battle.map.plots().count()];
    let near =
        battle.enemies().iter().filter(|it| it.at.distance(middle(battle.map.heart())) < 9.0);
    near.filter_map(|enemy| battle.map.index(cell_at(enemy.at))).for_each(|cell| counts[cell] += 1);
    let ((cell, _), count) = battle.map.plots().zip(counts).max_by_key(|it| it.1)?;
    (count >= 8).then(|| middle(cell))
}
