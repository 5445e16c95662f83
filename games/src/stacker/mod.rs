//! Tetrominoes of stained glass are rigid bodies, and a row that is full enough is cut out of them.

mod art;
mod cells;
mod hands;
mod pilot;
mod stage;
mod well;

use gloaming::{
    prelude::*,
    rapier::to_rapier,
    window::{Event, Frame},
};
use rapier2d::prelude::RigidBodyBuilder;

pub use self::well::CELL;
use self::{
    cells::{LETTERS, TETROMINOES, centred, squares},
    hands::Hands,
    pilot::Pilot,
    stage::Stage,
    well::{COLUMNS, ROWS, WIDTH, Well},
};
use crate::{Entry, Game, TICK, ui};

/// How the shell starts it.
pub const ENTRY: Entry = Entry {
    name: "stacker",
    title: "Stacker",
    aim: "Fill a row well enough and it shatters. Keep the pile under the red line.",
    controls: &[
        ("Drag or arrows", "move"),
        ("Wheel or Q, E", "turn"),
        ("Click or Up", "quarter turn"),
    ],
    touch_controls: &[("Drag", "move any block"), ("Two fingers", "turn"), ("Tap", "quarter turn")],
    accent: Color::hex(0xffc078),
    view: Some(vec2(13.0 * CELL, 18.6 * CELL)),
    start: |seed, frame| Box::new(Stacker::new(seed, frame, PILE)),
};

/// What lies in the well at the start.
const PILE: &[&str] = &[
    "t.........",
    "tt........",
    "tz....OO.I",
    "zz....OO.I",
    "zZ..iiii.I",
    "ZZ..L..SSI",
    "ZT..L.SS.J",
    "TTT.LL.JJJ",
];
/// How many cells' worth make a row full enough.
const FULL: f32 = 8.5;
/// For how many seconds a row must stay full, and the pile may stay over the rim.
const HOLD: f32 = 0.25;
const GRACE: f32 = 3.0;
const ROWS_A_LEVEL: u32 = 5;

/// One run.
pub struct Stacker {
    well: Well,
    hands: Hands,
    stage: Stage,
    pilot: Pilot,
    random: fastrand::Rng,
    /// The kinds that are left before all seven come again.
    bag: Vec<usize>,
    /// The seconds since the last block came, and since the last cut.
    since_block: f32,
    since_cut: f32,
    /// For how many seconds some row has been full, and the pile over the rim.
    full: f32,
    over_rim: f32,
    rows: u32,
    /// How many rows have gone in quick succession.
    streak: u32,
    score: u32,
}

impl Stacker {
    /// Starts with a pile that is drawn in the letters of the tetrominoes, in either case. Each letter is one block.
    pub fn new(seed: u64, frame: &mut Frame, pile: &[&str]) -> Self {
        (frame.camera.projection, frame.camera.center) = (Projection::Side, vec2(0.0, 7.8 * CELL));
        frame.camera.background = ui::SHADE;
        let (stage, mut well) = (Stage::new(&mut frame.scene), Well::new());
        let both_cases = |(kind, it): (usize, char)| [(kind, it), (kind, it.to_ascii_lowercase())];
        for (kind, letter) in LETTERS.chars().enumerate().flat_map(both_cases) {
            let (cells, middle) = centred(&squares(pile, letter));
            let at = vec2((middle.x / COLUMNS as f32 - 0.5) * WIDTH, middle.y);
            if !cells.is_empty() {
                let body = RigidBodyBuilder::dynamic().translation(to_rapier(at));
                well.add(&mut frame.scene, kind, cells, body);
            }
        }
        well.show(&mut frame.scene);
        Self {
            well,
            hands: Hands::default(),
            stage,
            pilot: Pilot::default(),
            random: fastrand::Rng::with_seed(seed),
            bag: Vec::new(),
            since_block: 0.0,
            since_cut: f32::INFINITY,
            full: 0.0,
            over_rim: 0.0,
            rows: 0,
            streak: 0,
            score: 0,
        }
    }

    /// How many rows have been cut.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The area of each block in cells, and the sprite that follows it. The newest is last.
    pub fn blocks(&self) -> impl Iterator<Item = (f32, Handle<Sprite>)> {
        self.well.blocks.iter().map(|it| (it.cells.iter().map(cells::Cell::area).sum(), it.sprite))
    }

    fn level(&self) -> u32 {
        1 + self.rows / ROWS_A_LEVEL
    }

    /// A block comes when the last has landed, or sooner as the levels pass: then several fall at once.
    fn deal(&mut self, scene: &mut Scene) {
        self.since_block += TICK;
        let is_falling = self.well.blocks.iter().any(|block| !block.has_landed);
        let wait = if is_falling { 1.2 + 5.0 * 0.75_f32.powi(self.level() as i32) } else { 0.0 };
        let at = vec2(self.random.f32() * 4.0 - 2.0, ROWS as f32 + 2.8);
        let is_near =
            |block: &well::Block| self.well.pose(block.body).translation.distance(at) < 3.2;
        if self.since_block < wait || self.well.blocks.iter().any(is_near) {
            return;
        }
        if self.bag.is_empty() {
            self.bag.extend(0..TETROMINOES.len());
        }
        let kind = self.bag.swap_remove(self.random.usize(..self.bag.len()));
        let (cells, _) = centred(&squares(TETROMINOES[kind], LETTERS.as_bytes()[kind].into()));
        let body = RigidBodyBuilder::dynamic().translation(to_rapier(at));
        if let Some(block) = self.well.add(scene, kind, cells, body) {
            block.has_landed = false;
            scene.edit(block.sprite, |sprite| sprite.dissolve.amount = 0.95);
        }
        self.since_block = 0.0;
    }

    /// New blocks appear out of the air, and land a moment after they touch the pile.
    fn land(&mut self, scene: &mut Scene) {
        for index in 0..self.well.blocks.len() {
            let block = &self.well.blocks[index];
            if let Some(amount) = scene.get(block.sprite).map(|it| it.dissolve.amount)
                && amount > 0.0
            {
                scene.edit(block.sprite, |it| it.dissolve.amount = (amount - 3.0 * TICK).max(0.0));
            }
            if !block.has_landed && self.well.is_supported(block) {
                let block = &mut self.well.blocks[index];
                block.touching += TICK;
                block.has_landed = block.touching > 0.2;
                self.score += 10 * u32::from(block.has_landed);
            }
        }
    }

    fn cut_full_rows(&mut self, scene: &mut Scene, fills: &[f32; ROWS]) {
        self.since_cut += TICK;
        self.full = if fills.iter().any(|&fill| fill >= FULL) { self.full + TICK } else { 0.0 };
        if self.full < HOLD {
            return;
        }
        for row in (0..ROWS).filter(|&row| fills[row] >= FULL) {
            let cuttings = self.well.cut(scene, row);
            self.stage.shatter(scene, row, &cuttings);
            self.streak = if self.since_cut < 1.5 { self.streak + 1 } else { 1 };
            self.score += (fills[row] * 10.0).round() as u32 * self.streak * self.level();
            (self.rows, self.since_cut, self.full) = (self.rows + 1, 0.0, 0.0);
        }
    }
}

impl Game for Stacker {
    fn update(&mut self, frame: &mut Frame) {
        let fall = (1.8 + 0.4 * self.level() as f32).min(7.0);
        self.hands.steer(frame, &mut self.well, fall);
        self.well.physics.step();
        let (scene, fills) = (&mut frame.scene, self.well.fills());
        self.land(scene);
        if self.ending().is_none() {
            self.cut_full_rows(scene, &fills);
            self.deal(scene);
            let is_over = self.well.pile().any(|cell| cell.middle().y > ROWS as f32);
            self.over_rim = (self.over_rim + if is_over { TICK } else { -TICK }).max(0.0);
        }
        self.well.show(scene);
        self.stage.show(scene, &self.well, &fills, self.over_rim / GRACE);

        let progress = (self.rows % ROWS_A_LEVEL) as f32 / ROWS_A_LEVEL as f32;
        ui::gauge(frame, 0, &format!("Level {}", self.level()), progress, ENTRY.accent);
        if self.streak > 1 {
            ui::banner(frame, &format!("{} rows at once", self.streak), 1.5 - self.since_cut);
        }
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn ending(&self) -> Option<&'static str> {
        (self.over_rim >= GRACE).then_some("The well is full")
    }

    fn pilot(&mut self, frame: &Frame) -> Vec<Event> {
        self.pilot.play(frame, &self.well)
    }
}
