//! The live view: the renderer draws into a texture, and only when something has changed.

use std::any::Any;

use eframe::{
    egui::{self, Color32, Rect, TextureId, pos2},
    egui_wgpu::RenderState,
};
use gloaming_render::{Channel, RenderError, Renderer, Target, wgpu};
use gloaming_scene::{Camera, Scene};

use crate::{Tally, lens::Lens};

/// What the picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Showing {
    #[default]
    Lit,
    Light,
    Normals,
    Heights,
    Volumes,
}

pub struct Screen {
    gpu: RenderState,
    renderer: Renderer,
    texture: Option<(wgpu::TextureView, TextureId)>,
    /// What the texture holds a picture of.
    drawn: Option<Box<dyn Any>>,
    pub error: Option<RenderError>,
    pub tally: Tally,
}

impl Screen {
    pub fn new(gpu: &RenderState) -> Self {
        let renderer = Renderer::new(&gpu.adapter, &gpu.device, &gpu.queue);
        Self {
            gpu: gpu.clone(),
            renderer,
            texture: None,
            drawn: None,
            error: None,
            tally: Tally::default(),
        }
    }

    /// Whether the picture must be drawn again, to show all that `subject` stands for.
    pub fn is_behind<T: PartialEq + 'static>(&mut self, subject: T) -> bool {
        let is_behind = self.drawn.as_ref().and_then(|it| it.downcast_ref()) != Some(&subject);
        self.drawn = Some(Box::new(subject));
        is_behind
    }

    pub fn forget(&mut self) {
        self.drawn = None;
    }

    pub fn draw(&mut self, scene: &Scene, camera: &Camera, showing: Showing) {
        let view = self.canvas(camera);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (renderer, target) = (&mut self.renderer, Target::new(&view));
        let drawn = match showing {
            Showing::Lit | Showing::Volumes => renderer.render(scene, camera, &mut encoder, target),
            Showing::Normals => {
                renderer.channel(scene, camera, &mut encoder, target, Channel::Normals)
            }
            Showing::Heights => {
                renderer.channel(scene, camera, &mut encoder, target, Channel::Heights)
            }
            Showing::Light => {
                whiten(&mut encoder, &view);
                renderer.overlay(scene, camera, &mut encoder, target)
            }
        };
        self.gpu.queue.submit([encoder.finish()]);
        self.error = drawn.err();
        self.tally.pictures += 1;
        self.tally.pixels_uploaded += renderer.stats().pixels_uploaded;
    }

    pub fn paint(&self, painter: &egui::Painter, lens: &Lens) {
        if let Some((_, texture)) = self.texture {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(texture, lens.rect, whole, Color32::WHITE);
        }
    }

    fn canvas(&mut self, camera: &Camera) -> wgpu::TextureView {
        let size = wgpu::Extent3d {
            width: camera.size.x,
            height: camera.size.y,
            depth_or_array_layers: 1,
        };
        let RenderState { device, renderer, .. } = &self.gpu;
        if let Some((_, old)) = self.texture.take_if(|(view, _)| view.texture().size() != size) {
            renderer.write().free_texture(&old);
        }
        let make = || {
            use wgpu::TextureUsages as Usages;
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("gloaming studio"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8Unorm,
                usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
                view_formats: &[],
            });
            let view = texture.create_view(&Default::default());
            let id =
                renderer.write().register_native_texture(device, &view, wgpu::FilterMode::Nearest);
            (view, id)
        };
        self.texture.get_or_insert_with(make).0.clone()
    }
}

fn whiten(encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView) {
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(wgpu::Color::WHITE),
        store: wgpu::StoreOp::Store,
    };
    let white =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(white)],
        ..Default::default()
    });
}
