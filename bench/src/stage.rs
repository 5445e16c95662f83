use std::time::{Duration, Instant};

use gloaming_render::{Gpu, RenderError, Renderer, Target, wgpu};
use gloaming_scene::{Camera, Scene, glam::UVec2};

use crate::Fallible;

/// A renderer with a target, stepped one finished frame at a time.
pub struct Stage {
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub target: wgpu::TextureView,
}

impl Stage {
    pub fn new(size: UVec2) -> Fallible<Self> {
        let gpu = Gpu::new()?;
        let target = texture(&gpu, size, wgpu::TextureUsages::empty());
        let renderer = Renderer::new(&gpu.adapter, &gpu.device, &gpu.queue);
        Ok(Self { gpu, renderer, target })
    }

    /// Draws, and waits for the GPU. Gives the time that the CPU took to record and submit the frame.
    pub fn step(&mut self, scene: &Scene, camera: &Camera) -> Fallible<Duration> {
        self.draw(|renderer, encoder, target| renderer.render(scene, camera, encoder, target))
    }

    /// As [`Self::step`], with any of the renderer's calls.
    pub fn draw(
        &mut self,
        record: impl FnOnce(&mut Renderer, &mut wgpu::CommandEncoder, Target) -> Result<(), RenderError>,
    ) -> Fallible<Duration> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let start = Instant::now();
        record(&mut self.renderer, &mut encoder, Target::new(&self.target))?;
        self.gpu.queue.submit([encoder.finish()]);
        let recording = start.elapsed();
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(recording)
    }
}

/// One that can be drawn to, and has these usages too.
pub fn texture(gpu: &Gpu, size: UVec2, usage: wgpu::TextureUsages) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
