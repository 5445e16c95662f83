//! Bomb a way down through the ground, away from the waste that pours in after you.

mod art;
mod bombs;
mod caves;
mod controls;
mod gems;
mod ground;
mod hero;
mod leak;
mod pilot;
mod rubble;
mod surface;
mod waste;

use gloaming::{
    Fit, Shape,
    paint::Dice,
    prelude::*,
    rapier::Mirror,
    window::{Event, Frame},
};
use rapier2d::prelude::{PhysicsWorld, Vector};

use self::{
    bombs::Bombs, controls::Controls, gems::Gems, ground::Ground, hero::Hero, leak::Leak,
    pilot::Pilot, rubble::Rubble, waste::Waste,
};
use crate::{Entry, Game, TICK, physics, ui};

/// `miner`, for the shell.
pub const ENTRY: Entry = Entry {
    name: "miner",
    title: "Miner",
    aim: "Bomb your way down. The waste is right behind you.",
    controls: &[("A, D", "run"), ("W or Space", "jump"), ("Click", "throw"), ("S", "throw ahead")],
    touch_controls: &[("Buttons", "run and jump"), ("Tap", "throw a bomb")],
    accent: Color::hex(0xb4f04c),
    view: Some(vec2(360.0, 360.0)),
    start: |seed, frame| Box::new(Miner::new(seed, frame)),
};

const GRAVITY: f32 = 800.0;
const METRE: f32 = 16.0;
/// There is ground this far above and below the miner, which is further than any window shows.
const REACH: f32 = 480.0;
const TALLEST_VIEW: f32 = 660.0;
const CRATER: f32 = 46.0;
/// What the suit loses in a second to each drop of waste that touches it, and at most.
const BURN: (f32, f32) = (0.04, 0.22);
const GEM_POINTS: u32 = 25;

/// One run of the game.
pub struct Miner {
    physics: PhysicsWorld,
    mirror: Mirror,
    dice: Dice,
    ground: Ground,
    hero: Hero,
    bombs: Bombs,
    rubble: Rubble,
    gems: Gems,
    waste: Waste,
    leak: Leak,
    pilot: Pilot,
    lantern: Sprite,
    /// How much of the suit is left, from 0 to 1.
    suit: f32,
    depth: f32,
    shake: f32,
}

impl Miner {
    /// Starts a run in a frame whose scene is empty.
    pub fn new(seed: u64, frame: &mut Frame) -> Self {
        let scene = &mut frame.scene;
        scene.sky.ambient = Some(Color::hex(0x4c486c));
        scene.post.bloom = Some(Bloom::default().intensity(0.5).radius(26.0));
        scene.post.tonemap = Tonemap::Neutral;
        surface::build(scene);
        frame.camera = frame.camera.projection(Projection::Side).at(0.0, 40.0);

        let mut physics = physics::side_on(GRAVITY, METRE);
        let mut mirror = Mirror::new(1.0);
        let mut miner = Self {
            ground: Ground::new(scene, &mut physics),
            hero: Hero::new(scene, &mut physics, &mut mirror),
            bombs: Bombs::new(scene),
            rubble: Rubble::new(scene),
            gems: Gems::new(scene),
            waste: Waste::new(scene),
            leak: Leak::default(),
            pilot: Pilot::default(),
            lantern: art::lantern(scene),
            dice: Dice::new(seed),
            suit: 1.0,
            depth: 0.0,
            shake: 0.0,
            physics,
            mirror,
        };
        miner.extend_ground(scene);
        miner.ground.paint(scene, usize::MAX);
        miner
    }

    /// Starts a run in a cavern that fills the view and is full of waste, for a benchmark.
    pub fn flooded(frame: &mut Frame) -> Self {
        let mut miner = Self::new(1, frame);
        let cavern = Bounds::centered(vec2(0.0, -250.0), vec2(660.0, 420.0));
        let shape = Shape::Box { size: cavern.size() };
        miner.ground.cut(&mut frame.scene, &mut miner.physics, &shape, cavern.center());
        miner.ground.paint(&mut frame.scene, usize::MAX);
        miner.waste.wake(|_| true);
        miner.waste.drain(|_| true);
        miner.waste.seal(&cavern.corners());
        miner.waste.wake(|_| true);
        // The miner floats in the middle of it.
        miner.hero.put(&mut miner.physics, cavern.center());
        miner.physics.gravity = Vector::ZERO;
        frame.camera.center = cavern.center();
        miner
    }

    /// Where the miner is.
    pub fn position(&self) -> Vec2 {
        self.hero.position
    }

    /// How much of the suit is left, from 1 down.
    pub fn suit(&self) -> f32 {
        self.suit
    }

    /// Whether there is ground at a point.
    pub fn is_ground(&self, point: Vec2) -> bool {
        self.ground.contains(point)
    }

    /// Makes the ground that is coming into reach, and forgets what has gone out of it.
    fn extend_ground(&mut self, scene: &mut Scene) {
        while self.ground.bottom() > -self.depth - REACH {
            let level = self.ground.bottom();
            self.ground.deepen(scene, &mut self.physics);
            self.furnish(scene, level);
        }
        self.ground.forget_above(scene, &mut self.physics, REACH - self.depth);
    }

    fn explode(&mut self, scene: &mut Scene, at: Vec2) {
        let center = vec2(at.x.clamp(CRATER - ground::EDGE, ground::EDGE - CRATER), at.y - 8.0);
        let rim = caves::outline(Vec2::splat(CRATER), 16, 0.08, &mut self.dice);
        self.rubble.scatter(&mut self.physics, &self.ground, center, &mut self.dice);
        self.ground.cut(scene, &mut self.physics, &Occluder::polygon(rim).shape, center);
        self.waste.blast(center, CRATER);
        bombs::flash(scene, at);
        self.suit -= self.hero.buffet(&mut self.physics, at);
        self.shake = 1.0;
    }

    fn follow(&mut self, frame: &mut Frame) {
        let (camera, time) = (&mut frame.camera, frame.scene.time as f32);
        let widest = vec2(ground::HALF_WIDTH * 2.0 - 16.0, TALLEST_VIEW);
        camera.zoom = camera.zoom.max(Fit::Cover.scale(widest, camera.size));
        let below = (self.depth - 50.0).min(20.0);
        camera.center = camera.center.lerp(self.hero.position - Vec2::Y * below, 0.09);
        let slack = (ground::HALF_WIDTH - 8.0 - camera.view().max.x).max(0.0);
        camera.center.x = camera.center.x.clamp(-slack, slack);
        camera.center += vec2((time * 71.0).sin(), (time * 89.0).cos()) * self.shake * 3.0;
        self.shake *= 0.88;
    }
}

impl Game for Miner {
    fn update(&mut self, frame: &mut Frame) {
        let controls = Controls::read(frame, &self.hero);
        let scene = &mut frame.scene;
        self.hero.steer(&mut self.physics, &controls);
        if let Some(target) = controls.throw {
            self.bombs.throw(
                scene,
                &mut self.physics,
                &mut self.mirror,
                self.hero.position,
                target,
            );
        }
        self.physics.step();
        for blast in self.bombs.burn(scene, &mut self.physics) {
            self.explode(scene, blast);
        }
        self.leak.pour(&mut self.waste, self.hero.position);
        self.waste.flow(scene, &self.ground);

        let burn = (self.waste.touching(self.hero.position) as f32 * BURN.0).min(BURN.1);
        self.suit -= burn * TICK;
        if self.suit > 0.0 {
            let found = self.gems.gather(scene, &self.ground, self.hero.position);
            self.suit = (self.suit + 0.12 * found as f32).min(1.0);
            self.depth = self.depth.max(-self.hero.position.y);
        }
        self.extend_ground(scene);
        self.ground.paint(scene, 2);

        self.hero.show(scene, &self.physics, burn / BURN.1, self.suit > 0.0);
        self.rubble.show(scene, &mut self.physics);
        // The terrain has occluders of its own, and gravel's shadows would only be noise.
        physics::show_casters(&mut self.mirror, scene, &self.physics);
        self.follow(frame);
        let color = ENTRY.accent.mix(Color::hex(0xff5a3c), 1.5 - 2.0 * self.suit);
        ui::gauge(frame, 0, "Suit", self.suit, color);
        ui::gauge(frame, 1, "Bombs", self.bombs.share(), Color::hex(0xffb45a));
    }

    fn score(&self) -> u32 {
        (self.depth / METRE) as u32 + self.gems.found() * GEM_POINTS
    }

    fn ending(&self) -> Option<&'static str> {
        (self.suit <= 0.0).then_some("Your suit gave out")
    }

    fn pilot(&mut self, frame: &Frame) -> Vec<Event> {
        self.pilot.play(frame, &self.hero, &self.bombs, &self.gems)
    }
}
