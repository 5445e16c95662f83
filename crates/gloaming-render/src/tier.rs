//! What differs between devices. Every feature runs on every tier.

use std::fmt;

/// How much of a device the renderer uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Only what GLES 3.0 and WebGL2 promise. Bloom and blurs keep 10 or 8 bits a channel.
    Baseline,
    /// Half-float targets too, for bloom, blurs and pictures with straight alpha.
    Float,
}

impl Tier {
    /// The best that an adapter allows.
    pub fn of(adapter: &wgpu::Adapter) -> Self {
        let floats = adapter.get_texture_format_features(wgpu::TextureFormat::Rgba16Float);
        match floats.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            true => Self::Float,
            false => Self::Baseline,
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Baseline => "baseline (no float targets)",
            Self::Float => "float (half-float targets)",
        })
    }
}
