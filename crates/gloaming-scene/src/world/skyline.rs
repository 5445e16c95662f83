//! How far away something can be and still stand in the sun's way.

use glam::Vec2;

use super::{Solid, sprite_extent};
use crate::{Bounds, Scene, Sprite};

/// Limits on every caster that a scene has had. They only grow, which keeps them free to maintain.
#[derive(Clone, Copy, Debug)]
pub struct Skyline {
    /// The highest top that is not infinite.
    pub top: f32,
    /// How far any sprite that casts its silhouette reaches from the ground under its foot.
    pub silhouettes: f32,
    /// The ground under them all.
    all: Bounds,
    /// The ground under those with no top.
    endless: Bounds,
}

impl Default for Skyline {
    fn default() -> Self {
        Self { top: 0.0, silhouettes: 0.0, all: Bounds::EMPTY, endless: Bounds::EMPTY }
    }
}

impl Skyline {
    pub(super) fn include(&mut self, solid: &Solid) {
        self.all = self.all.union(solid.bounds());
        if solid.top.is_finite() {
            self.top = self.top.max(solid.top);
        } else {
            self.endless = self.endless.union(solid.bounds());
        }
    }

    pub(super) fn include_sprite(&mut self, scene: &Scene, sprite: &Sprite) {
        if let Some(extent) = sprite.shadow.then(|| sprite_extent(scene, sprite)).flatten() {
            let reach = extent.min.abs().max(extent.max.abs()).max_element();
            self.silhouettes = self.silhouettes.max(reach + sprite.position.z.max(0.0));
        }
    }

    /// How far over the ground a ray can go from a point and still meet a solid. It starts at
    /// height `z`, and goes `stretch` along `towards` for each unit that it rises.
    pub fn reach(&self, from: Vec2, z: f32, (towards, stretch): (Vec2, f32)) -> f32 {
        let far_side = |bounds: Bounds| match bounds.is_empty() {
            true => 0.0,
            false => (bounds.center() - from).dot(towards) + bounds.size().dot(towards.abs()) / 2.0,
        };
        // `min` passes over the NaN of a level ray at the very top.
        far_side(self.all).min((self.top - z) * stretch).max(far_side(self.endless)).max(0.0)
    }
}
