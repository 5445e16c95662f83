use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use gloaming_render::Stats;

/// What the renderer has done, for a game's own diagnostics.
#[derive(Resource, Clone, Default)]
pub struct LightingStats(Arc<Mutex<Stats>>);

impl LightingStats {
    /// What the last camera to be lit took.
    pub fn get(&self) -> Stats {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn set(&self, stats: Stats) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = stats;
    }
}
