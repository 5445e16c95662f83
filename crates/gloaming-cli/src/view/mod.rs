//! The window of `view` and `demo`.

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

use self::{hour::Dial, lamp::PointerLamp, motion::Motion, steering::Steering};
use crate::subject::{Content, Subject};

pub const CONTROLS: &str = "\
In the window:
  drag            pan
  wheel, + -      zoom
  R               reset the view
  L               lamp on the pointer, on or off
  Space           pause or run the clock
  Left, Right     step the clock by 0.1 s
  Down, Up        step the clock by 1 s
  Home            set the clock to 0
  [ ]             step the hour by 15 minutes
  H               run or stop the day, at an hour a second
  Esc, Q          close";

/// A smaller window would be hard to grab.
const SMALLEST_WINDOW: UVec2 = uvec2(320, 180);

pub fn show((subject, loaded): (Subject, Content), quality: Quality) -> Result<()> {
    let Content { scene, camera, .. } = loaded;
    let is_demo = matches!(subject, Subject::Demo { .. });
    let title = subject.name();
    let mut viewer = Viewer {
        subject,
        camera,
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
        if let Some(Content { scene, camera, .. }) = self.subject.reload() {
            self.motion = Motion::of(&scene);
            (frame.scene, self.camera, self.shown) = (scene, camera, None);
            self.lamp.forget_scene();
        }
        self.run_clock(frame);
        self.subject.seek(&mut frame.scene, &mut self.camera, self.time);
        frame.camera = self.steering.steer(self.camera, frame.camera.size, &frame.input);
        let hour_changed = self.dial.update(frame);
        let lamp_changed = self.lamp.update(frame);

        let paused = if self.is_paused { ", paused" } else { "" };
        let (name, time, percent) = (self.subject.name(), self.time, frame.camera.zoom * 100.0);
        let hour = frame.scene.sky.hour.map(hour::label).unwrap_or_default();
        frame.title = format!("{name} | {time:.1} s{paused}{hour} | {percent:.0}% | Gloaming");

        let before = self.shown.replace((frame.camera, self.time));
        let is_same =
            |(camera, time)| camera == frame.camera && !self.motion.shows(time, self.time);
        if before.is_some_and(is_same) && !lamp_changed && !hour_changed {
            frame.rest(if self.is_paused { Duration::MAX } else { self.motion.period() });
        }
        if frame.input.pressed(Key::Escape) || frame.input.pressed(Key::KeyQ) {
            frame.close();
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
