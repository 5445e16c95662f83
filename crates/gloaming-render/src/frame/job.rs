use gloaming_scene::{Camera, Scene, glam::UVec2};
use wgpu::TextureUsages;

use crate::{Quality, RenderError, Target, composite::Product, resources::Resources, view::View};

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
        let piece = (UVec2::ZERO, camera.size);
        Self { scene, camera, piece, product, target, cover: None }
    }

    /// Checks everything, and gives the view unless it is of no size.
    pub fn view(&self, gpu: &mut Resources, quality: Quality) -> Result<Option<View>, RenderError> {
        let Self { scene, camera, piece: (corner, size), .. } = *self;
        camera.validate().map_err(RenderError::Camera)?;
        scene.validate().map_err(RenderError::Scene)?;
        if size.min_element() == 0 {
            return Ok(None);
        }
        self.check_textures(gpu)?;
        Ok(Some(View::new(camera, corner, size, 1 << quality as u32, scene.pixel_art.snap)))
    }

    fn check_textures(&self, gpu: &mut Resources) -> Result<(), RenderError> {
        let (size, target) = (self.piece.1, self.target);
        target.check(gpu, size, TextureUsages::RENDER_ATTACHMENT)?;
        let apart =
            Err(RenderError::Texture("the picture and the target must be different textures"));
        let (picture, is_in) = (self.product.picture(target, None), self.product.is_in(target));
        for read in picture.iter().chain(&self.cover) {
            read.check(gpu, size, TextureUsages::TEXTURE_BINDING)?;
        }
        if picture.zip(target.resolve).is_some_and(|(it, to)| it.view.texture() == to.texture()) {
            return apart;
        }
        match self.product {
            Product::Overlay(_) if is_in => apart,
            _ if is_in => target.check(gpu, size, TextureUsages::COPY_SRC),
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
