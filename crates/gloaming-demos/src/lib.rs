//! Gloaming's built-in scenes. They use only the public API, so they are there to be copied.
//!
//! ```
//! let mut demo = gloaming_demos::Demo::new("lantern").unwrap();
//! demo.seek(2.5);
//! assert_eq!(demo.scene.time, 2.5);
//! ```

mod art;
mod dungeon;
mod files;
pub mod gallery;
pub mod kit;
mod lantern;
mod motes;
mod props;
mod village;
mod walker;

use gloaming_formats::{Loaded, Options};
use gloaming_scene::{Camera, Color, Scene};

pub use crate::files::Files;

/// What [`Demo::new`] knows.
pub const NAMES: &[&str] = &["village", "lantern", "dungeon", "battlefield", "spotlight"];

/// A scene that plays by itself.
pub struct Demo {
    /// What there is to draw.
    pub scene: Scene,
    /// Where to draw it from.
    pub camera: Camera,
    /// The cameras that it offers, with their names. It starts with the first.
    pub cameras: Vec<(String, Camera)>,
    script: Option<Box<dyn Script>>,
}

/// Moves what moves in a scene.
trait Script: Send + Sync {
    /// Puts everything where it is at the scene's time, wherever it was before.
    fn pose(&self, scene: &mut Scene);
}

impl Demo {
    /// Paints and builds one of [`NAMES`], at time 0.
    pub fn new(name: &str) -> Option<Self> {
        match name {
            "village" => Some(Self::village(0)),
            "lantern" => Some(Self::staged(lantern::Lantern::new)),
            "dungeon" => Some(Self::staged(dungeon::Dungeon::new)),
            "battlefield" | "spotlight" => Some(Self::loaded(name)),
            _ => None,
        }
    }

    /// The village, with this many more buildings far out of view: for timing a large world.
    pub fn village(outskirts: usize) -> Self {
        Self::staged(|scene| village::Village::new(scene, outskirts))
    }

    /// One that is a scene file, and needs no script.
    fn loaded(name: &str) -> Self {
        let path = format!("{name}.toml");
        let Loaded { scene, camera, cameras, .. } =
            gloaming_formats::load(&Files, path.as_ref(), &Options::default())
                .expect("the demos' files are valid");
        Self { scene, camera, cameras, script: None }
    }

    fn staged<S: Script + 'static>(build: impl FnOnce(&mut Scene) -> S) -> Self {
        let mut scene = Scene::new();
        let script: Box<dyn Script> = Box::new(build(&mut scene));
        let camera = Camera::new(1280, 720).background(Color::BLACK);
        let mut demo = Self {
            scene,
            camera,
            cameras: vec![("overview".into(), camera)],
            script: Some(script),
        };
        demo.seek(0.0);
        demo
    }

    /// Goes to any moment, in seconds. The result does not depend on earlier calls.
    ///
    /// In the village this sets `scene.sky.hour` too. Set it afterwards to see another hour.
    pub fn seek(&mut self, time: f64) {
        self.scene.time = time;
        self.script.iter().for_each(|script| script.pose(&mut self.scene));
    }

    /// As [`Self::seek`] to its own time, for its scene once that has been moved elsewhere.
    pub fn pose(&self, scene: &mut Scene) {
        self.script.iter().for_each(|script| script.pose(scene));
    }
}
