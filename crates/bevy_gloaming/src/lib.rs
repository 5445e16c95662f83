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

/// Lights every `Camera2d` that has [`Lighting`]. Add it after `DefaultPlugins`. In an app with no
/// renderer it still answers [`LightQuery`].
#[derive(Clone, Copy, Debug, Default)]
pub struct GloamingPlugin;

impl Plugin for GloamingPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((components::plugin, mirror::plugin, render::plugin));
        #[cfg(feature = "formats")]
        app.add_plugins(asset::plugin);
        #[cfg(feature = "gizmos")]
        app.add_plugins(gizmos::plugin);
    }

    fn finish(&self, app: &mut App) {
        if render::is_missing(app) {
            error!("nothing is lit, because `GloamingPlugin` was added before `DefaultPlugins`");
        }
    }
}
