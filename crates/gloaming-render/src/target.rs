use gloaming_scene::glam::{UVec2, uvec2};
use wgpu::{TextureFormat, TextureView};

use crate::{
    features::Features,
    resources::{Output, Start},
};

/// Where a frame goes. The viewport is replaced, with premultiplied alpha, and nothing outside it
/// changes. sRGB and float formats are given linear light, and other formats sRGB values.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub(crate) view: &'a TextureView,
    pub(crate) format: TextureFormat,
    pub(crate) origin: UVec2,
    linear: Option<bool>,
    pub(crate) resolve: Option<&'a TextureView>,
}

impl<'a> Target<'a> {
    /// A viewport in the top-left corner of a texture. Its size is the camera's.
    pub fn new(view: &'a TextureView) -> Self {
        let format = view.texture().format();
        Self { view, format, origin: UVec2::ZERO, linear: None, resolve: None }
    }

    /// Moves the viewport's top-left corner.
    pub fn at(self, x: u32, y: u32) -> Self {
        Self { origin: uvec2(x, y), ..self }
    }

    /// Names the view's format, where that is not its texture's.
    pub fn format(self, format: TextureFormat) -> Self {
        Self { format, ..self }
    }

    /// Says whether shaders read and write it as linear light or as sRGB values, whatever its format.
    pub fn linear(self, linear: bool) -> Self {
        Self { linear: Some(linear), ..self }
    }

    /// Resolves a multisampled target into another view.
    pub fn resolve(self, view: &'a TextureView) -> Self {
        Self { resolve: Some(view), ..self }
    }

    pub(crate) fn size(&self) -> UVec2 {
        uvec2(self.view.texture().width(), self.view.texture().height())
    }

    pub(crate) fn samples(&self) -> u32 {
        self.view.texture().sample_count()
    }

    /// As the attachment of a pass that writes every pixel of a viewport of this size.
    pub(crate) fn output(&self, size: UVec2) -> Output<'a> {
        let start = if size == self.size() { Start::Overwritten } else { Start::Kept };
        Output { view: self.view, format: self.format, resolve: self.resolve, start }
    }

    /// Whether shaders write it as linear light.
    pub fn is_linear(&self) -> bool {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let is_float = matches!(self.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat);
        self.linear.unwrap_or(self.format.is_srgb() || is_float)
    }

    pub(crate) fn features(&self) -> Features {
        use TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let coarse = matches!(self.format.remove_srgb_suffix(), Rgba8Unorm | Bgra8Unorm);
        Features::LINEAR_TARGET.when(self.is_linear()) | Features::FINE_TARGET.when(!coarse)
    }
}
