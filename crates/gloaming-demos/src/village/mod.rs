//! A village through a whole day.

mod buildings;
mod folk;
mod green;
pub mod plan;

use gloaming_scene::{AmbientOcclusion, Bloom, Clouds, Scene, Sun, Tonemap};

use self::folk::Folk;
use crate::Script;

/// The hour at time 0.
const FIRST_HOUR: f64 = 18.6;
/// How long an hour takes.
const SECONDS_AN_HOUR: f64 = 5.0;

pub struct Village {
    folk: Folk,
}

impl Village {
    /// `outskirts` is how many more buildings stand far out of view.
    pub fn new(scene: &mut Scene, outskirts: usize) -> Self {
        scene.post.bloom = Some(Bloom::default());
        scene.post.ambient_occlusion = Some(AmbientOcclusion::default());
        scene.post.tonemap = Tonemap::Neutral;
        scene.post.exposure = 1.15;
        scene.sun = Some(Sun::default().softness(3.0).max_shadow_length(2.6));
        scene.sky.clouds = Some(Clouds::default().cover(0.2).strength(0.5).size(420.0));
        let footings = buildings::raise(scene, outskirts);
        green::plant(scene, footings);
        Self { folk: Folk::new(scene) }
    }
}

impl Script for Village {
    fn pose(&self, scene: &mut Scene) {
        let time = scene.time;
        scene.sky.hour = Some((FIRST_HOUR + time / SECONDS_AN_HOUR).rem_euclid(24.0) as f32);
        self.folk.pose(scene);
    }
}
