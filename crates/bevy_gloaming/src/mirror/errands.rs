//! What the main world asks the render world to read back from the GPU, and the answers.

use std::sync::{Arc, Mutex};

use bevy::{platform::collections::HashSet, prelude::*};
use gloaming_scene as gs;

use super::images::Content;
use crate::lock;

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
    pub(super) fn ask(&self, errand: Errand) {
        lock(&self.0).waiting.insert(errand);
    }

    pub(super) fn cancel(&self, image: AssetId<Image>) {
        lock(&self.0).waiting.retain(|errand| errand.image != image);
    }

    /// Those that can be run now.
    pub fn take(&self, is_ready: impl FnMut(&Errand) -> bool) -> Vec<Errand> {
        lock(&self.0).waiting.extract_if(is_ready).collect()
    }

    pub fn report(&self, errand: Errand, pixels: Result<gs::Image, String>) {
        lock(&self.0).answered.push((errand, pixels));
    }

    pub(super) fn answers(&self) -> Vec<Answer> {
        std::mem::take(&mut lock(&self.0).answered)
    }
}
