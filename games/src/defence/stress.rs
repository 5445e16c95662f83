//! A battle that is kept at a great size, for timing.

use gloaming::{
    prelude::*,
    window::{Event, Frame},
};

use super::{
    Defence, ENTRY, Element, Enemy, Mix, Plot,
    battle::{HEART, Shot},
    map::{cell_at, middle},
};
use crate::{Entry, Game};

const ENEMIES: usize = 10_000;
const SHOTS: usize = 500;

struct Stress(Defence);

/// Replaces the frame's scene with a battle that has 10,000 enemies and 500 shots, or a few more, in
/// view after every update. It is played by the usual rules, among some 90 walls and towers.
pub fn stress(frame: &mut Frame) -> Box<dyn Game> {
    Entry { start, ..ENTRY }.begin(1, frame)
}

fn start(seed: u64, frame: &mut Frame) -> Box<dyn Game> {
    let mut game = Defence::new(seed, frame);
    for (index, (cell, _)) in game.battle.map.clone().plots().enumerate() {
        let mix = Mix(Element::ALL[index / 3 % 4], Some(Element::ALL[index / 7 % 4]));
        let plot = match (cell.x % 4, cell.y % 6) {
            (2, 1 | 3) => Plot::Tower(mix),
            (2, 0 | 2 | 4) => Plot::Wall,
            _ => continue,
        };
        game.battle.gold = 100.0;
        // It may fall on a camp or a rock.
        game.battle.build(cell, plot).ok();
    }
    game.battle.clock = 0.0;
    Box::new(Stress(game))
}

impl Game for Stress {
    fn update(&mut self, frame: &mut Frame) {
        let battle = &mut self.0.battle;
        battle.step();
        battle.heart = HEART;
        let size = battle.map.size.as_vec2();
        while battle.enemies().len() < ENEMIES {
            let at = vec2(battle.random.f32(), battle.random.f32()) * size;
            if battle.map.plot(cell_at(at)) == Plot::Open {
                let element = Element::ALL[battle.random.usize(..4)];
                battle.summon(Enemy::new(element, at, 60.0));
            }
        }
        while battle.shots.len() < SHOTS {
            let cell = ivec2(
                battle.random.i32(0..battle.map.size.x),
                battle.random.i32(0..battle.map.size.y),
            );
            if let Plot::Tower(mix) = battle.map.plot(cell) {
                let reach = Vec2::from_angle(battle.random.f32() * 7.0) * mix.range();
                let goal =
                    (middle(cell) + reach * battle.random.f32().sqrt()).clamp(Vec2::ZERO, size);
                battle.shots.push(Shot { mix, at: middle(cell), goal, burst: None });
            }
        }
        self.0.toolbar.update(frame, &self.0.battle);
        self.0.show(frame);
    }

    fn score(&self) -> u32 {
        self.0.score()
    }

    fn ending(&self) -> Option<&'static str> {
        None
    }

    fn pilot(&mut self, _: &Frame) -> Vec<Event> {
        Vec::new()
    }
}
