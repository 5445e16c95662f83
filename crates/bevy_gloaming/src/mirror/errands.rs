//! What the main world asks the render world to read back from the GPU, and the answers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::{platform::collections::HashSet, prelude::*};
use gloaming_scene as gs;

use super::images::Content;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Errand {
    pub image: AssetId<Image>,
    pub(super) content: Content,
    /// Whether its numbers are wanted as a shader reads them, and not as sRGB values.
    pub is_raw: bool,
}

type Answer = (Errand, Result<gs::Image, String>);

/// Both worlds have a clone.
#[derive(Resource, Clone, Default)]
pub(crate) struct Errands(Arc<Mutex<Lists>>);

#[derive(Default)]
struct Lists {
    waiting: HashSet<Errand>,
    answered: Vec<Answer>,
}

impl Errands {
    fn lists(&self) -> MutexGuard<'_, Lists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn ask(&self, errand: Errand) {
        self.lists().waiting.insert(errand);
    }

    pub(super) fn cancel(&self, image: AssetId<Image>) {
        self.lists().waiting.retain(|errand| errand.image != image);
    }

    /// Those that can be run now.
    pub fn take(&self, is_ready: impl FnMut(&Errand) -> bool) -> Vec<Errand> {
        self.lists().waiting.extract_if(is_ready).collect()
    }

    pub fn report(&self, errand: Errand, pixels: Result<gs::Image, String>) {
        self.lists().answered.push((errand, pixels));
    }

    pub(super) fn answers(&self) -> Vec<Answer> {
        std::mem::take(&mut self.lists().answered)
    }
}
