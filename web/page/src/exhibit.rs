//! A demo or a scene file on the canvas.

use std::{mem, path::Path};

use gloaming::{
    Day, Fit, Painterly, PixelArt, Post, Sky, SkyBox, check_shaders,
    formats::{self, Items, Options, Source},
    prelude::*,
    window::Frame,
};
use gloaming_demos::{Demo, Files};

use crate::{OWN, lamps::Lamps};

pub struct Exhibit {
    /// The hour that the slider has chosen.
    pub hour: Option<f32>,
    /// Without one, the scene file is all that there is.
    coded: Option<Coded>,
    camera: Camera,
    fit: Fit,
    own_hour: Option<f32>,
    time: f64,
    lamps: Lamps,
    shown: Option<Camera>,
}

/// A demo that is built in Rust, to which the scene file adds.
struct Coded {
    demo: Demo,
    settings: Settings,
    added: Items,
}

impl Exhibit {
    pub fn new(name: &str, frame: &mut Frame) -> Self {
        let is_file = Files::names().any(|file| file.strip_suffix(".toml") == Some(name));
        let coded = (!is_file).then(|| Demo::new(name)).flatten().map(|mut demo| {
            frame.scene = mem::take(&mut demo.scene);
            Coded { demo, settings: Settings::of(&frame.scene), added: Items::default() }
        });
        Self {
            hour: None,
            camera: coded.as_ref().map_or(Camera::new(640, 360), |coded| coded.demo.camera),
            coded,
            fit: if name == OWN { Fit::Contain } else { Fit::Cover },
            own_hour: None,
            time: 0.0,
            lamps: Lamps::default(),
            shown: None,
        }
    }

    /// Shows the scene file. If it has problems, the picture stays as it was.
    pub fn read(
        &mut self,
        files: &dyn Source,
        path: &Path,
        scene: &mut Scene,
    ) -> Result<(), String> {
        let options = &Options::default();
        let Some(Coded { settings, added, .. }) = &mut self.coded else {
            let loaded = formats::load(files, path, options).map_err(|it| it.to_string())?;
            check(&loaded.scene)?;
            (self.own_hour, self.lamps) = (loaded.scene.sky.hour, Lamps::default());
            (*scene, self.camera) = (loaded.scene, loaded.camera);
            return Ok(());
        };
        let before = Settings::of(scene);
        settings.clone().apply(scene);
        let items = formats::add_scene(scene, files, path, options).map_err(|it| it.to_string());
        let (checked, unwanted) = match items.map(|items| (check(scene), items)) {
            Ok((Ok(()), items)) => (Ok(()), mem::replace(added, items)),
            Ok((failed, items)) => (failed, items),
            Err(problems) => (Err(problems), Items::default()),
        };
        unwanted.remove_from(scene);
        match checked {
            Ok(()) => self.own_hour = scene.sky.hour.filter(|&it| Some(it) != settings.0.hour),
            Err(_) => before.apply(scene),
        }
        checked
    }

    /// Says whether anything but the time has changed the picture.
    pub fn update(&mut self, frame: &mut Frame, is_playing: bool) -> bool {
        self.time += if is_playing { f64::from(frame.delta) } else { 0.0 };
        frame.scene.time = self.time;
        if let Some(Coded { demo, .. }) = &mut self.coded {
            demo.pose(&mut frame.scene);
        }
        frame.scene.sky.hour = self.hour.or(self.own_hour).or(frame.scene.sky.hour);
        frame.camera = self.fit.camera(self.camera, frame.camera.size);
        self.lamps.update(frame) | (self.shown.replace(frame.camera) != Some(frame.camera))
    }
}

fn check(scene: &Scene) -> Result<(), String> {
    let errors: Vec<_> = check_shaders(scene).iter().map(ToString::to_string).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors.join("\n")) }
}

/// What a scene file can change besides adding items.
#[derive(Clone)]
struct Settings(Sky, Option<Sun>, Option<SkyBox>, Day, PixelArt, Post, Painterly);

impl Settings {
    fn of(scene: &Scene) -> Self {
        let Scene { sky, sun, sky_box, day, pixel_art, post, painterly, .. } = scene;
        Self(*sky, *sun, *sky_box, day.clone(), *pixel_art, *post, *painterly)
    }

    fn apply(self, scene: &mut Scene) {
        let Scene { sky, sun, sky_box, day, pixel_art, post, painterly, .. } = scene;
        Self(*sky, *sun, *sky_box, *day, *pixel_art, *post, *painterly) = self;
    }
}
