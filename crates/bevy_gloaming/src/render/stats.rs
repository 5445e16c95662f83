use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use gloaming_render::Stats;

use crate::lock;

/// What the renderer has done, for a game's own diagnostics.
#[derive(Resource, Clone, Default)]
pub struct LightingStats(Arc<Mutex<Stats>>);

impl LightingStats {
    /// What the last camera to be lit took.
    pub fn get(&self) -> Stats {
        *lock(&self.0)
    }

    pub(super) fn set(&self, stats: Stats) {
        *lock(&self.0) = stats;
    }
}
