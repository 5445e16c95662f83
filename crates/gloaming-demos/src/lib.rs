//! Gloaming's built-in scenes. They use only the public API, so they are there to be copied.
//!
//! ```
//! let mut demo = gloaming_demos::Demo::new("lantern").unwrap();
//! demo.seek(2.5);
//! assert_eq!(demo.scene.time, 2.5);
//! ```

mod art;
mod dungeon;
pub mod gallery;
mod lantern;
mod motes;
mod painting;
mod props;
mod walker;

use gloaming_scene::{Camera, Color, Scene};

/// What [`Demo::new`] knows.
pub const NAMES: &[&str] = &["lantern", "dungeon"];

/// A scene that plays by itself.
pub struct Demo {
    /// What there is to draw.
    pub scene: Scene,
    /// Where to draw it from.
    pub camera: Camera,
    script: Box<dyn Script>,
}

/// Moves what moves in a scene.
trait Script: Send + Sync {
    /// Puts everything where it is at the scene's time, wherever it was before.
    fn pose(&self, scene: &mut Scene);
}

impl Demo {
    /// Paints and builds one of [`NAMES`], at time 0.
    pub fn new(name: &str) -> Option<Self> {
        let mut scene = Scene::new();
        let script: Box<dyn Script> = match name {
            "lantern" => Box::new(lantern::Lantern::new(&mut scene)),
            "dungeon" => Box::new(dungeon::Dungeon::new(&mut scene)),
            _ => return None,
        };
        let camera = Camera::new(1280, 720).background(Color::BLACK);
        let mut demo = Self { scene, camera, script };
        demo.seek(0.0);
        Some(demo)
    }

    /// Goes to any moment, in seconds. The result does not depend on earlier calls.
    pub fn seek(&mut self, time: f64) {
        self.scene.time = time;
        self.script.pose(&mut self.scene);
    }
}
