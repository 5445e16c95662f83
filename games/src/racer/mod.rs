//! Drive over endless hills on a small battery, and win its charge back by braking.

mod art;
mod car;
mod course;
mod hills;
mod roadside;
mod sky;

use gloaming::{
    Fit,
    hud::Anchor,
    prelude::*,
    rapier::Mirror,
    window::{Event, Frame, Key},
};
use rapier2d::prelude::PhysicsWorld;

use self::{
    car::{Car, Pedal},
    course::Course,
    sky::Sky,
};
use crate::{Entry, Game, TICK, physics, pilot, ui};

/// `racer`, for the shell.
pub const ENTRY: Entry = Entry {
    name: "racer",
    title: "Racer",
    aim: "Go far on a small battery. Braking charges it.",
    controls: &[("D or Right", "drive"), ("A or Left", "brake")],
    touch_controls: &[("Right side", "drive"), ("Left side", "brake")],
    accent: Color::hex(0xffb060),
    view: Some(vec2(460.0, 380.0)),
    start: |seed, frame| Box::new(Racer::new(seed, frame)),
};

const GRAVITY: f32 = 520.0;
const METRE: f32 = 16.0;
const LARGEST_VIEW: Vec2 = vec2(1200.0, 900.0);
const FIRST_HOUR: f32 = 16.8;
const SECONDS_AN_HOUR: f32 = 4.0;

/// The work that a full battery can do. The rest are shares of that.
const CAPACITY: f32 = 9e6;
const FIRST_CHARGE: f32 = 0.75;
/// What is lost in a second, whatever the car does.
const IDLING: f32 = 0.008;
/// The share of the brakes' work that is won back.
const RECOVERY: f32 = 0.95;
const CELL: f32 = 0.05;
/// What the first gate gives, and the share of that which is left at each next one.
const GATE: (f32, f32) = (0.35, 0.88);

const CHARGING: Color = Color::hex(0x6ce8dc);

/// One run of the game.
pub struct Racer {
    physics: PhysicsWorld,
    mirror: Mirror,
    course: Course,
    car: Car,
    sky: Sky,
    charge: f32,
    furthest: f32,
    stage: u32,
    hour: f32,
    banner_left: f32,
    seconds_overturned: f32,
    ending: Option<&'static str>,
}

impl Racer {
    /// Starts a run in a frame whose scene is empty.
    pub fn new(seed: u64, frame: &mut Frame) -> Self {
        let scene = &mut frame.scene;
        scene.post.bloom = Some(Bloom::default().intensity(0.5).radius(24.0));
        scene.post.tonemap = Tonemap::Neutral;
        // Only lamps are blocked by the hills, whose occluders have the first bit alone.
        scene.sun = Some(Sun::default().mask(0b10));
        frame.camera = frame.camera.projection(Projection::Side).at(0.0, 60.0);

        let mut physics = physics::side_on(GRAVITY, METRE);
        let mut mirror = Mirror::with(1.0, Occluder::rectangle(1.0, 1.0).mask(1));
        let mut racer = Self {
            sky: Sky::new(scene),
            course: Course::new(seed, scene),
            car: Car::new(scene, &mut physics, &mut mirror),
            charge: FIRST_CHARGE,
            furthest: 0.0,
            stage: 0,
            hour: FIRST_HOUR,
            banner_left: 0.0,
            seconds_overturned: 0.0,
            ending: None,
            physics,
            mirror,
        };
        racer.show(frame);
        racer
    }

    /// How full the battery is, from 0 to 1.
    pub fn charge(&self) -> f32 {
        self.charge
    }

    /// Where the car is.
    pub fn position(&self) -> Vec2 {
        self.car.position(&self.physics)
    }

    fn judge(&mut self, scene: &mut Scene) {
        let position = self.position();
        self.furthest = self.furthest.max(position.x);
        self.charge += CELL * self.course.collect(scene, position) as f32;
        if self.furthest >= (self.stage + 1) as f32 * hills::STAGE {
            self.charge += GATE.0 * GATE.1.powi(self.stage as i32);
            (self.stage, self.banner_left) = (self.stage + 1, 3.0);
        }
        self.charge = self.charge.clamp(0.0, 1.0);

        let is_overturned = self.car.is_overturned(&self.physics);
        self.seconds_overturned = if is_overturned { self.seconds_overturned + TICK } else { 0.0 };
        // While it rolls on, the brakes or a cell can still save it.
        if self.charge == 0.0 && self.car.velocity(&self.physics).x < 10.0 {
            self.ending = Some("Out of charge");
        } else if self.seconds_overturned > 2.0 {
            self.ending = Some("On your roof");
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        let (position, scene, camera) = (self.position(), &mut frame.scene, &mut frame.camera);
        self.sky.show(scene, self.hour);
        self.course.extend(scene, &mut self.physics, &mut self.mirror, position.x);
        // The road has occluders of its own, and the car's art is its own shadow.
        physics::show_casters(&mut self.mirror, scene, &self.physics);
        camera.zoom = camera.zoom.max(Fit::Cover.scale(LARGEST_VIEW, camera.size));
        let lead = (camera.view().max.x * 0.52).min(220.0);
        let road_ahead = self.course.hills.height(position.x + lead);
        camera.center.x = position.x + lead;
        camera.center.y += ((position.y + road_ahead) / 2.0 + 42.0 - camera.center.y) * 0.1;
    }

    fn gauges(&self, frame: &mut Frame, is_charging: bool) {
        let plain = Color::hex(0xff5a3c).mix(Color::hex(0xffd460), self.charge * 4.0 - 0.4);
        ui::gauge(frame, 0, "Battery", self.charge, if is_charging { CHARGING } else { plain });
        let stage = format!("Stage {}", self.stage + 1);
        ui::gauge(frame, 1, &stage, (self.furthest / hills::STAGE).fract(), ui::INK);
        let speed = self.car.velocity(&self.physics).length() / METRE * 3.6;
        let corner = vec2(-ui::MARGIN, 80.0);
        let speed = ui::text(frame, format!("{speed:.0} km/h"), 17.0, Anchor::TOP_RIGHT, corner);
        frame.hud.add(speed);
        ui::banner(frame, &stage, self.banner_left);
    }
}

impl Game for Racer {
    fn update(&mut self, frame: &mut Frame) {
        let pedal = match pedal(frame) {
            _ if self.ending.is_some() => Pedal::Brake,
            Pedal::Drive if self.charge == 0.0 => Pedal::Neither,
            pedal => pedal,
        };
        let work = self.car.drive(&mut self.physics, pedal) / CAPACITY;
        self.physics.step();
        let (position, velocity) = (self.position(), self.car.velocity(&self.physics));
        self.course.scatter_cones(&mut self.physics, position, velocity);
        if self.ending.is_none() {
            self.charge += if work < 0.0 { -work * RECOVERY } else { -work } - IDLING * TICK;
            self.judge(&mut frame.scene);
        }
        self.hour += TICK / SECONDS_AN_HOUR;
        self.banner_left -= TICK;
        let is_charging = -work > IDLING * TICK;
        self.car.show(&mut frame.scene, &self.physics, pedal, is_charging);
        self.show(frame);
        self.gauges(frame, is_charging);
    }

    fn score(&self) -> u32 {
        (self.furthest / METRE) as u32
    }

    fn ending(&self) -> Option<&'static str> {
        self.ending
    }

    /// Keeps a steady pace uphill, and brakes away whatever a descent adds to it.
    fn pilot(&mut self, frame: &Frame) -> Vec<Event> {
        let speed = self.car.velocity(&self.physics).x;
        let pedals = [(Key::ArrowRight, speed < 215.0), (Key::ArrowLeft, speed > 260.0)];
        pedals.into_iter().filter_map(|(key, is_down)| pilot::hold(frame, key, is_down)).collect()
    }
}

/// The keys, or a finger or the mouse on either half of the screen. The brake wins.
fn pedal(frame: &Frame) -> Pedal {
    let (keys, middle) = (frame.input.direction(), frame.camera.size.x as f32 / 2.0);
    let presses = frame.input.presses();
    if keys.min_element() < 0.0 || presses.iter().any(|press| press.position.x < middle) {
        Pedal::Brake
    } else if keys.max_element() > 0.0 || !presses.is_empty() {
        Pedal::Drive
    } else {
        Pedal::Neither
    }
}
