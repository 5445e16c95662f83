//! Tower defence against the camps of four elements. Enemies come by the thousand and find their
//! own way, and every shot is a light.

mod art;
mod battle;
mod elements;
mod horde;
mod map;
mod pilot;
mod stress;
mod toolbar;
mod view;

use std::f32::consts::TAU;

use gloaming::{
    Piece,
    prelude::*,
    window::{Button, Event, Frame, Key},
};

pub use self::{
    battle::Battle,
    elements::{Element, Mix},
    horde::Enemy,
    map::{Map, Plot},
    stress::stress,
};
use self::{
    battle::SPELL_RADIUS,
    map::{cell_at, middle},
    pilot::Pilot,
    toolbar::{Tool, Toolbar},
    view::{View, spark},
};
use crate::{Entry, Game, TICK, ui};

/// The side of a cell, in the scene's units.
pub const CELL: f32 = 48.0;

/// How the shell starts it.
pub const ENTRY: Entry = Entry {
    name: "defence",
    title: "Defence",
    aim: "Keep four hordes from the heart. Build one element on another to mix them.",
    controls: &[
        ("1 to 7", "choose a tool"),
        ("Click or drag", "build"),
        ("Right click", "cast your last two elements"),
    ],
    touch_controls: &[("Tap a button", "choose a tool"), ("Tap or drag", "build or cast")],
    accent: Color::hex(0xffd870),
    view: None,
    start: |seed, frame| Box::new(Defence::new(seed, frame)),
};

/// One run.
pub struct Defence {
    /// The state of play.
    pub battle: Battle,
    view: View,
    toolbar: Toolbar,
    pilot: Pilot,
    /// Where a drag that began on the field has got to.
    stroke: Option<Vec2>,
    /// What the player is being told, and for how many more seconds.
    news: (&'static str, f32),
}

impl Defence {
    /// Starts on a field that has the window's shape, with a few boulders on it.
    pub fn new(seed: u64, frame: &mut Frame) -> Self {
        frame.camera.projection = Projection::TopDown;
        frame.camera.background = Color::hex(0x03070c);
        let is_wide = frame.camera.size.x >= frame.camera.size.y;
        let mut battle = Battle::new(seed, if is_wide { ivec2(33, 15) } else { ivec2(15, 23) });
        for _ in 0..14 {
            let size = battle.map.size;
            let cell = ivec2(battle.random.i32(0..size.x), battle.random.i32(0..size.y));
            // One that would be in the way is left out.
            battle.build(cell, Plot::Rock).ok();
        }
        let view = View::new(&mut frame.scene, &battle);
        let (toolbar, pilot) = (Toolbar::new(), Pilot::default());
        let mut game = Self { battle, view, toolbar, pilot, stroke: None, news: ("", 0.0) };
        game.show(frame);
        game
    }

    /// The point of the map that is under the pointer.
    fn pointer(&self, frame: &Frame) -> Option<Vec2> {
        let at = frame.pointer_at(0.0)?.truncate() / CELL;
        self.battle.map.index(cell_at(at)).map(|_| at)
    }

    /// Uses the tool in hand, and says what there is to tell of it.
    fn act(&mut self, frame: &mut Frame) -> Option<&'static str> {
        let (from, input) = (self.stroke.take(), &frame.input);
        let (at, is_clicked) = (self.pointer(frame)?, input.clicked(Button::Left));
        let casts = input.clicked(Button::Right) || input.pressed(Key::Space);
        if casts || is_clicked && self.toolbar.tool == Tool::Spell {
            let cast = self.battle.cast(at, self.toolbar.spell);
            return cast.map(|()| view::spell(&mut frame.scene, at, self.toolbar.spell)).err();
        }
        match self.toolbar.tool {
            Tool::Build(plot @ Plot::Tower(_)) if is_clicked => {
                let built = self.battle.build(cell_at(at), plot);
                match self.battle.map.plot(cell_at(at)) {
                    Plot::Tower(mix) if built.is_ok() => mix.1.map(|_| mix.name()),
                    _ => built.err(),
                }
            }
            Tool::Build(plot @ (Plot::Wall | Plot::Open)) if input.button_held(Button::Left) => {
                // A quick drag skips cells between one update and the next.
                let from = if is_clicked { at } else { from? };
                let steps = (from.distance(at) * 4.0).ceil().max(1.0);
                let along = (0..=steps as u32).map(|step| from.lerp(at, step as f32 / steps));
                let mut cells: Vec<_> = along.map(cell_at).collect();
                cells.dedup();
                self.stroke = Some(at);
                let fresh = cells.into_iter().skip(usize::from(!is_clicked));
                fresh.fold(None, |refusal, cell| self.battle.build(cell, plot).err().or(refusal))
            }
            _ => None,
        }
    }

    /// Dots round the cell under the pointer, and round what the tool would reach.
    fn marks(&self, frame: &Frame) -> Vec<Piece> {
        let Some(at) = self.pointer(frame) else { return Vec::new() };
        let ring = |center: Vec2, radius: f32, color: Color| {
            let count = (radius * 14.0 + 8.0).round();
            let out = move |step| Vec2::from_angle(step as f32 * TAU / count) * radius;
            (0..count as u32).map(move |step| spark(center + out(step), 6.0, color.alpha(0.3)))
        };
        let cell = middle(cell_at(at));
        match self.toolbar.tool {
            Tool::Spell => ring(at, SPELL_RADIUS, Color::WHITE).collect(),
            Tool::Build(Plot::Tower(mix)) => ring(cell, 0.5, Color::WHITE)
                .chain(ring(cell, mix.range(), mix.0.light()))
                .collect(),
            Tool::Build(_) => ring(cell, 0.5, Color::WHITE).collect(),
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        // The field takes what the score and the toolbar leave of the screen.
        let (top, bottom) = (ui::scale(frame) * 72.0, Toolbar::height(frame));
        let room = (frame.camera.size.as_vec2() - vec2(0.0, top + bottom)).max(Vec2::ONE);
        let field = Bounds { min: Vec2::ZERO, max: self.battle.map.size.as_vec2() * CELL };
        let mut camera = Camera { size: room.as_uvec2(), ..frame.camera };
        camera.fit(field.grown(6.0));
        frame.camera.zoom = camera.zoom;
        frame.camera.center = camera.center + Vec2::Y * (top - bottom) / 2.0 / camera.zoom;
        let marks = self.marks(frame);
        self.view.show(&mut frame.scene, &self.battle, marks);
        ui::banner(frame, self.news.0, self.news.1);
    }
}

impl Game for Defence {
    fn update(&mut self, frame: &mut Frame) {
        self.toolbar.update(frame, &self.battle);
        self.news = self.act(frame).map_or((self.news.0, self.news.1 - TICK), |news| (news, 1.2));
        self.battle.step();
        self.show(frame);
    }

    fn score(&self) -> u32 {
        self.battle.score
    }

    fn ending(&self) -> Option<&'static str> {
        (self.battle.heart == 0).then_some("The heart has gone out")
    }

    fn pilot(&mut self, frame: &Frame) -> Vec<Event> {
        self.pilot.play(frame, &self.battle)
    }
}
