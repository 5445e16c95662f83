use bevy::prelude::*;
use gloaming_scene::{self as gs, NormalY, Stance};

use super::twin::twin;

twin! {
    /// Says how a `Sprite` answers to light. Without this, a sprite is lit as flat ground.
    ///
    /// Each map covers the sprite's whole image, at any resolution. On a `Text2d` or a translucent
    /// `Mesh2d`, only `lit` counts.
    #[derive(Component, Reflect, Clone, Debug, PartialEq)]
    #[reflect(Component, Default, Clone)]
    #[require(Transform, Visibility)]
    SpriteLighting of Sprite = gs::Sprite::default();
    {
        stance: Stance, thickness: f32, lit: bool, shadow: bool, mask: u32, on_platforms: bool,
        visitor: bool, drape: Option<bool> as bool,
        normal_y in art.material / Material: NormalY,
        normal_strength in art.material / Material: f32,
        specular in art.material / Material: f32,
        shininess in art.material / Material: f32,
        painterly in art.material / Material: bool,
    }
    {
        /// Which way each pixel faces. It may be loaded as sRGB or not.
        normal_map: Option<Handle<Image>> as Handle<Image> = None,
        /// Colour that is added whatever the light.
        emissive_map: Option<Handle<Image>> as Handle<Image> = None,
        /// Its brightness scales `specular`.
        specular_map: Option<Handle<Image>> as Handle<Image> = None,
        /// How far it is lifted off the ground. A 3/4 view draws it that much higher.
        elevation: f32 = 0.0,
        /// How far above its bottom edge an upright sprite meets the ground, before scaling.
        foot: f32 = 0.0,
        /// How much of it is eaten away, from 0 to 1.
        dissolve: f32 = 0.0,
    }
}

impl SpriteLighting {
    /// Stands on its bottom edge, whatever its `Anchor`, and is hidden by what stands further south.
    pub fn upright() -> Self {
        Self::default().stance(Stance::Upright)
    }

    /// Shows its own colours whatever the light.
    pub fn unlit() -> Self {
        Self::default().lit(false)
    }
}
