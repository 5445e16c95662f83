//! A window's surface, kept fit to draw on.

use std::{
    pin::pin,
    sync::Arc,
    task::{Context, Poll, Waker},
};

use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::{Frame, WindowError, platform, viewport::Viewport};
#[cfg(feature = "hud")]
use crate::hud::HudPainter;
use crate::{
    Gpu, Renderer, Target,
    glam::UVec2,
    wgpu::{self, CurrentSurfaceTexture as Acquired, TextureFormat},
};

pub struct Screen {
    /// None once it is lost: a window takes no second surface while the first lives.
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is set up for, unless that is out of date.
    configured: Option<UVec2>,
    renderer: Renderer,
    #[cfg(feature = "hud")]
    hud: Option<HudPainter>,
    pub gpu: Gpu,
    window: Arc<Window>,
}

impl Screen {
    pub async fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
    ) -> Result<Self, WindowError> {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = platform::instance(descriptor).await;
        // With no driver there is no surface either, and the missing driver is the thing to say.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::request(instance, surface.as_ref().ok()).await?;
        let surface = Some(surface.map_err(WindowError::refused)?);
        let renderer = Renderer::new(&gpu.adapter, &gpu.device, &gpu.queue);
        Ok(Self {
            surface,
            configured: None,
            renderer,
            #[cfg(feature = "hud")]
            hud: None,
            gpu,
            window,
        })
    }

    /// Draws a frame, and says whether there was anything to draw it on.
    pub fn draw(&mut self, frame: &Frame, mut viewport: Viewport) -> Result<bool, WindowError> {
        let longest_side = self.gpu.device.limits().max_texture_dimension_2d;
        viewport = viewport.within(longest_side);
        // The first try may only find that the surface needs renewing.
        let picture = match self.acquire(viewport.size)? {
            None if self.configured.is_none() => self.acquire(viewport.size)?,
            picture => picture,
        };
        let Some(picture) = picture else { return Ok(false) };

        let view = picture.texture.create_view(&Default::default());
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let camera = viewport.physical_camera(frame.camera);
        self.renderer.quality = frame.quality;
        self.renderer.repertoire.clone_from(&frame.repertoire);
        self.renderer.render(&frame.scene, &camera, &mut encoder, Target::new(&view))?;
        #[cfg(feature = "hud")]
        if !frame.hud.is_empty() {
            let (Gpu { device, queue, .. }, format) = (&self.gpu, picture.texture.format());
            let painter = self.hud.get_or_insert_with(|| HudPainter::new(device, queue, format));
            painter.draw(&frame.hud, &mut encoder, &view, viewport.scale);
        }
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        picture.present();
        Ok(true)
    }

    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>, WindowError> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => {
                let renewed = self.gpu.instance.create_surface(self.window.clone());
                lost.insert(renewed.map_err(WindowError::refused)?)
            }
        };
        if self.configured != Some(size) {
            configure(surface, &self.gpu, size)?;
        }
        let acquired = surface.get_current_texture();
        let fits =
            matches!(acquired, Acquired::Success(_) | Acquired::Timeout | Acquired::Occluded);
        self.configured = fits.then_some(size);
        match acquired {
            Acquired::Success(picture) | Acquired::Suboptimal(picture) => return Ok(Some(picture)),
            Acquired::Lost => self.surface = None,
            _ => {}
        }
        Ok(None)
    }
}

fn configure(surface: &wgpu::Surface, gpu: &Gpu, size: UVec2) -> Result<(), WindowError> {
    let mut config = surface
        .get_default_config(&gpu.adapter, size.x, size.y)
        .ok_or(WindowError::refused("the adapter offers no format for it"))?;
    // The renderer writes sRGB values. An sRGB format would have it decode them, to be encoded again.
    let formats = surface.get_capabilities(&gpu.adapter).formats.into_iter();
    let mut plain = formats
        .filter(|format| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm));
    config.format = plain.next().unwrap_or(config.format);
    config.present_mode = wgpu::PresentMode::AutoVsync;

    let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
    surface.configure(&gpu.device, &config);
    // WebGPU alone answers later, and cannot be waited for.
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(Some(error)) => Err(WindowError::refused(error)),
        _ => Ok(()),
    }
}
