//! Light, shadow and effects for 2D and 2.5D games in Bevy.
//!
//! Add [`GloamingPlugin`], put [`Lighting`] on a `Camera2d` and spawn a [`Light`]. Whatever that
//! camera draws is then lit, except for UI and gizmos.
//!
//! ```no_run
#![doc = include_str!("../examples/smallest.rs")]
//! ```
//!
//! A `Transform`'s x and y say where on the ground a thing is, and its z is only the drawing order.
//! Height is each component's `elevation`.

#![expect(clippy::type_complexity, reason = "a query's type is its description")]

#[cfg(feature = "formats")]
mod asset;
mod components;
#[cfg(feature = "gizmos")]
mod gizmos;
mod mirror;
mod query;
mod render;

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
/// The library's own types, which [`LightQuery`] answers in.
pub use gloaming_scene as scene;

#[cfg(feature = "formats")]
pub use self::asset::SceneAsset;
#[cfg(feature = "gizmos")]
pub use self::gizmos::LightingGizmos;
pub use self::{
    components::*,
    query::{LightQuery, Lights},
    render::LightingStats,
};

/// What a game needs, with no name that Bevy's prelude has.
pub mod prelude {
    pub use gloaming_scene::{
        AmbientOcclusion, Blend, Clouds, Falloff, Flicker, NormalY, Opening, Roof, Side, Stance,
        Viewer,
    };

    #[cfg(feature = "formats")]
    pub use crate::SceneAsset;
    pub use crate::{GloamingPlugin, LightQuery, components::*};
}

/// Lights every `Camera2d` that has [`Lighting`]. In an app with no renderer it still answers
/// [`LightQuery`].
#[derive(Clone, Copy, Debug, Default)]
pub struct GloamingPlugin;

impl Plugin for GloamingPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((components::plugin, mirror::plugin)).init_resource::<LightingStats>();
        join_other_plugins(app);
    }

    fn finish(&self, app: &mut App) {
        join_other_plugins(app);
        render::join(app);
    }
}

/// Sets up, once each, what needs one of Bevy's plugins. Those may come before this one or after.
fn join_other_plugins(app: &mut App) {
    mirror::join(app);
    #[cfg(feature = "formats")]
    asset::join(app);
    #[cfg(feature = "gizmos")]
    gizmos::join(app);
}

/// No value here is left half changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
