//! The window of `view` and `demo`.

mod flight;
mod hour;
mod lamp;
mod motion;
mod steering;

use std::time::Duration;

use anyhow::{Result, anyhow};
use gloaming::{
    prelude::*,
    window::{self, Frame, Key, WindowError},
};

use self::{flight::Flight, hour::Dial, lamp::PointerLamp, motion::Motion, steering::Steering};
use crate::subject::{Content, Subject};

pub const CONTROLS: &str = "\
In the window:
  drag            pan
  wheel, + -      zoom
  R               reset the view
  Tab             the scene's next camera
  L               lamp on the pointer, on or off
  Space           pause or run the clock
  Left, Right     step the clock by 0.1 s
  Down, Up        step the clock by 1 s
  Home            set the clock to 0
  [ ]             step the hour by 15 minutes
  H               run or stop the day, at an hour a second
  Esc, Q          close
In perspective:
  drag            orbit
  right drag      look around
  middle drag     pan, as does a drag with Shift
  wheel, + -      go nearer or further
  W A S D, E Q    fly, and rise or sink; faster with Shift. Only Esc closes";

/// A smaller window would be hard to grab.
const SMALLEST_WINDOW: UVec2 = uvec2(320, 180);

pub fn show((subject, loaded): (Subject, Content), quality: Quality) -> Result<()> {
    let Content { scene, camera, others, .. } = loaded;
    let is_demo = matches!(subject, Subject::Demo { .. });
    let title = subject.name();
    let mut viewer = Viewer {
        subject,
        camera,
        others,
        turn: 0,
        flight: Flight::default(),
        steering: Steering::new(is_demo),
        lamp: PointerLamp::new(!is_demo),
        time: scene.time,
        is_paused: false,
        dial: Dial::default(),
        motion: if is_demo { Motion::Constant } else { Motion::of(&scene) },
        shown: None,
    };
    let window = Camera { size: camera.size.max(SMALLEST_WINDOW), ..camera };
    let shown = window::run(&title, scene, window, |frame| {
        frame.quality = quality;
        viewer.update(frame);
    });
    shown.map_err(|error| match error {
        WindowError::NoDisplay(_) => {
            let command = if is_demo { &format!("demo {title}") } else { "render FILE" };
            anyhow!("{error}. To draw to a file, use `gloaming {command} -o OUT.png`")
        }
        other => other.into(),
    })
}

struct Viewer {
    subject: Subject,
    /// The subject's own camera.
    camera: Camera,
    others: Vec<Camera>,
    /// How many times Tab has moved on to another camera.
    turn: usize,
    flight: Flight,
    steering: Steering,
    lamp: PointerLamp,
    time: f64,
    is_paused: bool,
    dial: Dial,
    motion: Motion,
    /// The camera and the time of the picture in the window.
    shown: Option<(Camera, f64)>,
}

impl Viewer {
    fn update(&mut self, frame: &mut Frame) {
        if let Some(Content { scene, camera, others, .. }) = self.subject.reload() {
            self.motion = Motion::of(&scene);
            (frame.scene, self.camera, self.others, self.shown) = (scene, camera, others, None);
            self.lamp.forget_scene();
        }
        self.run_clock(frame);
        self.subject.seek(&mut frame.scene, &mut self.camera, self.time);
        frame.camera = self.steer(frame);
        let hour_changed = self.dial.update(frame);
        let lamp_changed = self.lamp.update(frame);

        let paused = if self.is_paused { ", paused" } else { "" };
        let (name, time, percent) = (self.subject.name(), self.time, frame.camera.zoom * 100.0);
        let hour = frame.scene.sky.hour.map(hour::label).unwrap_or_default();
        frame.title = format!("{name} | {time:.1} s{paused}{hour} | {percent:.0}% | Gloaming");

        let before = self.shown.replace((frame.camera, self.time));
        let is_same =
            |(camera, time)| camera == frame.camera && !self.motion.shows(time, self.time);
        let is_flying = frame.camera.is_perspective() && self.flight.is_flying();
        if before.is_some_and(is_same) && !lamp_changed && !hour_changed && !is_flying {
            frame.rest(if self.is_paused { Duration::MAX } else { self.motion.period() });
        }
        let quits = frame.input.pressed(Key::KeyQ) && !frame.camera.is_perspective();
        if quits || frame.input.pressed(Key::Escape) {
            frame.close();
        }
    }

    fn steer(&mut self, Frame { camera, input, delta, .. }: &Frame) -> Camera {
        self.turn += usize::from(input.pressed(Key::Tab));
        if input.pressed(Key::KeyR) || input.pressed(Key::Tab) && !self.others.is_empty() {
            self.steering.reset();
            self.flight = Flight::default();
        }
        let other = (self.turn % (self.others.len() + 1)).checked_sub(1);
        match other.map_or(self.camera, |at| self.others[at]) {
            own if own.is_perspective() => self.flight.steer(own, camera.size, input, *delta),
            own => self.steering.steer(own, camera.size, input),
        }
    }

    fn run_clock(&mut self, frame: &Frame) {
        if !self.is_paused {
            self.time += f64::from(frame.delta);
        }
        for key in frame.input.strokes() {
            let tenths = match key {
                Key::ArrowRight => 1.0,
                Key::ArrowLeft => -1.0,
                Key::ArrowUp => 10.0,
                Key::ArrowDown => -10.0,
                Key::Home => f64::NEG_INFINITY,
                _ => continue,
            };
            // On whole tenths, so that the title's time can be given to `render --time`.
            self.time = ((self.time * 10.0).round() + tenths).max(0.0) / 10.0;
            self.is_paused = true;
        }
        self.is_paused ^= frame.input.pressed(Key::Space);
    }
}
