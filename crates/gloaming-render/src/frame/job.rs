use gloaming_scene::{Camera, Scene, glam::UVec2};
use wgpu::TextureUsages;

use crate::{Quality, RenderError, Target, composite::Product, view::View};

/// One call's worth of drawing.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    /// The top-left pixel and the size of the part of the camera's picture that is wanted.
    pub piece: (UVec2, UVec2),
    pub product: Product<'a>,
    pub target: Target<'a>,
    /// What of the host's picture lies over meshes and particles.
    pub cover: Option<Target<'a>>,
}

impl<'a> Job<'a> {
    pub fn new(
        scene: &'a Scene,
        camera: &'a Camera,
        product: Product<'a>,
        target: Target<'a>,
    ) -> Self {
        Self { scene, camera, piece: (UVec2::ZERO, camera.size), product, target, cover: None }
    }

    /// Checks everything, and gives the view unless it is of no size.
    pub fn view(&self, quality: Quality) -> Result<Option<View>, RenderError> {
        let Self { scene, camera, piece: (corner, size), .. } = *self;
        camera.validate().map_err(RenderError::Camera)?;
        scene.validate().map_err(RenderError::Scene)?;
        if size.min_element() == 0 {
            return Ok(None);
        }
        self.check_textures()?;
        Ok(Some(View::new(camera, corner, size, 1 << quality as u32, scene.pixel_art.snap)))
    }

    fn check_textures(&self) -> Result<(), RenderError> {
        let size = self.piece.1;
        self.target.check(size, TextureUsages::RENDER_ATTACHMENT)?;
        self.cover.map_or(Ok(()), |cover| cover.check(size, TextureUsages::TEXTURE_BINDING))?;
        match self.product {
            Product::InPlace => self.target.check(size, TextureUsages::COPY_SRC),
            Product::Interleaved(picture) if self.product.is_in(self.target) => {
                picture.check(size, TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING)
            }
            Product::Overlay(_) if self.product.is_in(self.target) => {
                Err(RenderError::Texture("the picture and the target must be different textures"))
            }
            Product::Overlay(picture) | Product::Interleaved(picture) => {
                picture.check(size, TextureUsages::TEXTURE_BINDING)
            }
            _ => Ok(()),
        }
    }

    /// Whether the whole picture is ours, so that no host has drawn its ground.
    pub fn is_ours(&self) -> bool {
        matches!(self.product, Product::Picture { .. })
    }

    pub fn is_light_alone(&self) -> bool {
        matches!(self.product, Product::Light)
    }
}
