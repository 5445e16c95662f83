//! Holds the renderer to its promises over all kinds of item at once: odd values do no harm, edits
//! leave nothing behind, and warm frames make nothing.

mod bystanders;
mod endurance;
mod limits;
mod odd_values;
#[path = "../../../../gloaming-scene/tests/scene/spoil.rs"]
mod spoil;
mod toys;
mod trial;
mod warmth;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use gloaming_render::{Headless, Repertoire};

use self::toys::{Kind, Toys};
use crate::rig;

/// All that [`Toys`] can hold.
static REPERTOIRE: LazyLock<Repertoire> = LazyLock::new(|| {
    let mut repertoire = Repertoire::default();
    (0..60).for_each(|seed| repertoire.add(&Toys::full(seed, &Kind::ALL).scene));
    repertoire
});

/// One renderer that is prepared for that, so that a new mix of toys compiles nothing.
fn prepared() -> MutexGuard<'static, Headless> {
    static HEADLESS: LazyLock<Mutex<Headless>> = LazyLock::new(|| {
        let mut headless = rig::fresh();
        headless.renderer.repertoire = REPERTOIRE.clone();
        Mutex::new(headless)
    });
    HEADLESS.lock().unwrap_or_else(PoisonError::into_inner)
}
