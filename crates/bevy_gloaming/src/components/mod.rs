//! What a game spawns. Each has the names and the defaults of the library's item.

mod camera;
mod emitter;
#[cfg(feature = "formats")]
mod file;
mod ground;
mod light;
mod occluder;
mod sky;
mod sprite;
mod twin;

use bevy::prelude::*;

#[cfg(feature = "formats")]
pub use self::file::*;
pub(crate) use self::twin::Convert;
pub use self::{camera::*, emitter::*, ground::*, light::*, occluder::*, sky::*, sprite::*};

pub(crate) fn plugin(app: &mut App) {
    macro_rules! register {
        ($($type:ty),*) => { app$(.register_type::<$type>())* };
    }
    register!(Lighting, Light, Occluder, Platform, Zone, Emitter, SpriteLighting);
    register!(SceneProjection, Sky, Sun, Day, Post, PixelArt, Painterly, PrepareLighting);
    #[cfg(feature = "formats")]
    register!(Building, Model, SceneFile);
    #[cfg(feature = "avian")]
    register!(ColliderShadows);
}
