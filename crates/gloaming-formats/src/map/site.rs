//! Where a map lies in the scene, and how much it may add there.

use std::cell::Cell;

use glam::{Affine2, Mat2, Vec2};
use gloaming_scene::{Handle, Invalid, Occluder};

use super::Settings;
use crate::{limits, reader::Reader, stage::Stage, tiled::Map};

/// The most occluders that a map may make, and the most lights.
pub const MAX_ITEMS: usize = 2_000_000;

/// A map, and where and how it is placed.
pub struct Site<'a> {
    pub map: &'a Map,
    pub settings: &'a Settings,
    occluders: Cell<usize>,
}

impl<'a> Site<'a> {
    pub fn new(map: &'a Map, settings: &'a Settings) -> Self {
        Self { map, settings, occluders: Cell::new(0) }
    }

    /// The ground that is drawn at a point of the map.
    pub fn ground(&self, point: Vec2) -> Vec2 {
        self.settings.position + self.settings.projection.ground_from_picture(point)
    }

    /// Maps points that are measured from `origin` in the map to the ground.
    pub fn ground_from(&self, origin: Vec2) -> Affine2 {
        let stretch = self.settings.projection.ground_from_picture(Vec2::ONE);
        Affine2::from_mat2_translation(Mat2::from_diagonal(stretch), self.ground(origin))
    }

    /// Where the map's pixel (0, 0) is in the scene's picture.
    pub fn picture_origin(&self) -> Vec2 {
        self.settings.projection.picture_from_world(self.settings.position.extend(0.0))
    }

    pub fn check(&self, reader: &Reader, what: &str, result: Result<(), Invalid>) {
        if let Err(invalid) = result {
            reader.report(self.map.spot, format!("{what}: {invalid}"));
        }
    }

    pub fn has_room(&self, reader: &Reader, count: usize, what: &str) -> bool {
        if count > MAX_ITEMS {
            reader.stop::<()>(self.map.spot, format!("the map makes more than {MAX_ITEMS} {what}"));
        }
        !reader.is_stopped()
    }

    /// Gives `None` once there are too many.
    pub fn add_occluder(
        &self,
        stage: &mut Stage,
        name: &str,
        occluder: Occluder,
    ) -> Option<Handle<Occluder>> {
        self.occluders.update(|count| count + 1);
        stage.reader.spend(limits::of_shape(&occluder.shape), "these outlines");
        self.has_room(stage.reader, self.occluders.get(), "occluders")
            .then(|| stage.add(name, occluder))
    }
}
