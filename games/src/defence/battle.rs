//! The rules. Nothing here knows how it is drawn.

use gloaming::prelude::*;

use super::{
    Element, Mix,
    horde::{Enemy, Horde},
    map::{Map, Plot, cell_at, middle},
};
use crate::TICK;

/// The health of the heart at the start.
pub const HEART: u32 = 100;
/// The radius of a spell in cells, and the seconds until the next.
pub const SPELL_RADIUS: f32 = 2.4;
const SPELL_WAIT: f32 = 7.0;
/// The most seconds before the first wave. It comes sooner once the gold is spent.
pub const PEACE: f32 = 30.0;
/// The seconds from one wave to the next, and for how many of them enemies come.
pub const WAVE: f32 = 18.0;
const MUSTER: f32 = 12.0;
/// For how many seconds a burst shines, and a fallen enemy's spark.
pub const BURST: f32 = 0.3;
pub const EMBER: f32 = 0.6;
/// Cells a second.
const SHOT_SPEED: f32 = 7.0;

/// It flies to a point, and bursts there.
pub struct Shot {
    pub mix: Mix,
    pub at: Vec2,
    pub goal: Vec2,
    /// The seconds since it burst, once it has.
    pub burst: Option<f32>,
}

/// The field and all that is on it.
pub struct Battle {
    /// What has been built.
    pub map: Map,
    /// What is left to build with.
    pub gold: f32,
    /// How much more the heart can take.
    pub heart: u32,
    /// The seconds since the first wave began. Below 0 none comes.
    pub clock: f32,
    pub(super) horde: Horde,
    pub(super) shots: Vec<Shot>,
    /// Enemies that have just fallen, with the seconds since.
    pub(super) fallen: Vec<(Enemy, f32)>,
    /// A spell is ready at 1.
    pub(super) mana: f32,
    pub(super) score: u32,
    pub(super) random: fastrand::Rng,
    /// The seconds until each cell's tower can shoot.
    reloads: Vec<f32>,
    /// How many enemies are due, and how many have come.
    due: f32,
    mustered: usize,
}

impl Battle {
    /// An empty field, before the first wave.
    pub fn new(seed: u64, size: IVec2) -> Self {
        Self {
            map: Map::new(size),
            gold: 600.0,
            heart: HEART,
            clock: -PEACE,
            horde: Horde::default(),
            shots: Vec::new(),
            fallen: Vec::new(),
            mana: 1.0,
            score: 0,
            random: fastrand::Rng::with_seed(seed),
            reloads: vec![0.0; size.element_product() as usize],
            due: 0.0,
            mustered: 0,
        }
    }

    /// The enemies on the field.
    pub fn enemies(&self) -> &[Enemy] {
        &self.horde.enemies
    }

    /// Adds an enemy, if it is on the field.
    pub fn summon(&mut self, enemy: Enemy) {
        self.horde.enemies.extend(self.map.index(cell_at(enemy.at)).map(|_| enemy));
    }

    /// The wave, from 0, and the camp that sends half of it.
    pub fn wave(&self) -> (u32, Element) {
        let wave = (self.clock / WAVE) as u32;
        (wave, Element::ALL[wave as usize * 3 % 4])
    }

    /// What has been paid for whatever stands on a cell.
    pub fn worth(plot: Plot) -> f32 {
        match plot {
            Plot::Open | Plot::Rock => 0.0,
            Plot::Wall => 3.0,
            Plot::Tower(Mix(_, None)) => 40.0,
            Plot::Tower(Mix(_, Some(_))) => 90.0,
        }
    }

    /// Builds on a cell, or clears it and gives back most of its worth. A tower that is built on
    /// another mixes with it. An error says why not, to the player.
    pub fn build(&mut self, cell: IVec2, plot: Plot) -> Result<(), &'static str> {
        let before = self.map.plot(cell);
        let after = match (before, plot) {
            _ if before == Plot::Rock || self.map.is_sacred(cell) => {
                return Err("No room to build");
            }
            (Plot::Tower(Mix(first, None)), Plot::Tower(mix)) => {
                Plot::Tower(Mix(first, Some(mix.0)))
            }
            (Plot::Tower(_), Plot::Tower(_)) => return Err("A tower holds two elements"),
            (Plot::Tower(_), Plot::Wall) => return Ok(()),
            _ if before == plot => return Ok(()),
            _ => plot,
        };
        let price = Self::worth(after) - Self::worth(before);
        if price > self.gold {
            return Err("Not enough gold");
        }
        if !self.map.set(cell, after, self.horde.enemies.iter().map(|enemy| cell_at(enemy.at))) {
            return Err("Leave them a way through");
        }
        self.gold -= price.max(price * 0.7);
        Ok(())
    }

    /// Strikes a wide area, if a spell is ready.
    pub fn cast(&mut self, at: Vec2, mix: Mix) -> Result<(), &'static str> {
        if self.mana < 1.0 {
            return Err("The spell is not ready");
        }
        self.mana = 0.0;
        self.horde.strike(&self.map, at, SPELL_RADIUS, mix, 0.6 * self.toughness());
        Ok(())
    }

    /// Lets one tick pass.
    pub fn step(&mut self) {
        if self.gold < Self::worth(Plot::Tower(Mix(Element::Fire, None))) {
            self.clock = self.clock.max(-0.5);
        }
        self.clock += TICK;
        self.mana = (self.mana + TICK / SPELL_WAIT).min(1.0);
        self.bury();
        self.muster();
        self.horde.march(&self.map);
        if self.heart > 0 {
            self.shoot();
        }
        self.shots.retain_mut(|shot| {
            shot.at = shot.at.move_towards(shot.goal, SHOT_SPEED * TICK);
            if shot.burst.is_none() && shot.at == shot.goal {
                self.horde.strike(&self.map, shot.at, shot.mix.splash(), shot.mix, 1.0);
                shot.burst = Some(0.0);
            }
            shot.burst = shot.burst.map(|seconds| seconds + TICK);
            shot.burst.is_none_or(|seconds| seconds < BURST)
        });
    }

    /// The health of this wave's common enemies.
    fn toughness(&self) -> f32 {
        3.0 * 1.2_f32.powi(self.wave().0.min(200) as i32)
    }

    /// Takes away those that have fallen, and those that have reached the heart.
    fn bury(&mut self) {
        self.fallen.retain_mut(|(_, seconds)| {
            *seconds += TICK;
            *seconds < EMBER
        });
        let (heart, bounty) = (middle(self.map.heart()), 0.45 / (1.0 + 0.5 * self.wave().0 as f32));
        self.horde.enemies.retain(|enemy| {
            let weight = if enemy.is_brute { 10 } else { 1 };
            if enemy.health <= 0.0 {
                (self.score, self.gold) = (self.score + weight, self.gold + bounty * weight as f32);
            } else if enemy.at.distance(heart) < 0.8 {
                self.heart = self.heart.saturating_sub(weight);
            } else {
                return true;
            }
            self.fallen.push((*enemy, 0.0));
            false
        });
    }

    fn muster(&mut self) {
        let (wave, leader) = self.wave();
        if self.clock >= 0.0 && self.clock % WAVE < MUSTER {
            self.due += (1100.0 + 400.0 * wave.min(25) as f32) * TICK / MUSTER;
        }
        while self.due >= 1.0 {
            (self.due, self.mustered) = (self.due - 1.0, self.mustered + 1);
            let element = *Element::ALL.get(self.mustered % 6).unwrap_or(&leader);
            let scatter = vec2(self.random.f32(), self.random.f32()) * 1.2 - 0.6;
            let at = middle(self.map.camps()[element as usize]) + scatter;
            let is_brute = self.mustered.is_multiple_of(71);
            let health = self.toughness() * if is_brute { 8.0 } else { 1.0 };
            self.summon(Enemy { is_brute, ..Enemy::new(element, at, health) });
        }
    }

    fn shoot(&mut self) {
        for ((cell, plot), reload) in self.map.plots().zip(&mut self.reloads) {
            *reload -= TICK;
            let (Plot::Tower(mix), true) = (plot, *reload <= 0.0) else { continue };
            let at = middle(cell);
            let target = self.horde.target(&self.map, at, mix.range(), &mut self.random);
            *reload = target.map_or(0.1, |_| mix.reload());
            self.shots.extend(target.map(|enemy| {
                let goal = enemy.at + enemy.velocity * at.distance(enemy.at) / SHOT_SPEED;
                Shot { mix, at, goal, burst: None }
            }));
        }
    }
}
