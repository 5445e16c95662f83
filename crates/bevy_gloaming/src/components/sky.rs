//! Resources for the whole scene. Where one is absent, a loaded file's own settings count.

use bevy::prelude::*;
use gloaming_scene::{self as gs, AmbientOcclusion, Bloom, Clouds, Tonemap};

use super::twin::twin;

twin! {
    /// The light that is everywhere, and the time of day.
    #[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
    #[reflect(Resource, Default, Clone)]
    Sky of Sky = gs::Sky::default();
    {
        ambient: Option<Color> as Color, hour: Option<f32> as f32, windows: Option<f32> as f32,
        clouds: Option<Clouds> as Clouds,
    }
    {}
}

twin! {
    /// The sun. With an hour there is one even without this.
    #[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
    #[reflect(Resource, Default, Clone)]
    Sun of Sun = gs::Sun::default();
    {
        azimuth: Option<f32> as f32, elevation: Option<f32> as f32, color: Option<Color> as Color,
        intensity: Option<f32> as f32, softness: f32, shading_azimuth: Option<f32> as f32,
        shadow_strength: f32, shadow_length: f32, max_shadow_length: f32, mask: u32,
    }
    {}
}

impl Sun {
    /// A sun that stands still.
    pub fn new(azimuth: f32, elevation: f32) -> Self {
        Self::default().azimuth(azimuth).elevation(elevation)
    }
}

/// What each hour looks like.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Resource, Default, Clone)]
pub struct Day(pub gs::Day);

twin! {
    /// The library's own effects, which come before Bevy's bloom and tone mapping.
    #[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
    #[reflect(Resource, Default, Clone)]
    Post of Post = gs::Post::default();
    {
        ambient_occlusion: Option<AmbientOcclusion> as AmbientOcclusion, exposure: f32,
        bloom: Option<Bloom> as Bloom, tonemap: Tonemap, lut_strength: f32,
    }
    {}
}

twin! {
    /// Makes light look drawn by a pixel artist.
    #[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
    #[reflect(Resource, Default, Clone)]
    PixelArt of PixelArt = gs::PixelArt::default();
    { snap: bool, bands: u32, dither: f32 }
    {}
}

twin! {
    /// The colours of light on painterly art.
    #[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
    #[reflect(Resource, Default, Clone)]
    Painterly of Painterly = gs::Painterly::default();
    { shade: Color as impl Into<Color>, light: Color as impl Into<Color> }
    {}
}
