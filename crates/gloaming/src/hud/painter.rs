//! Draws a HUD on wgpu.

use super::{
    Hud, Mark, Panel, Text,
    glyphs::{Full, Glyphs, LARGEST},
    layout::Lines,
};
use crate::{
    Bounds, Color,
    glam::{UVec2, Vec2, Vec4, uvec2, vec2},
    wgpu,
};

/// Text has a shadow of this opacity, so that it reads over anything.
const SHADOW: f32 = 0.6;

/// Draws [`Hud`]s. It uploads through the queue, so submit each before the next is drawn.
pub struct HudPainter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    glyphs: Glyphs,
    /// For glyphs, and for panels.
    pipelines: [wgpu::RenderPipeline; 2],
    group: wgpu::BindGroup,
    buffer: Option<wgpu::Buffer>,
}

/// The quads of one frame. Each is the `Quad` of the WGSL.
struct Batch {
    quads: Vec<[Vec4; 3]>,
    are_panels: Vec<bool>,
    /// The size of the screen in logical pixels, and the target's pixels to one of those.
    screen: Vec2,
    scale: f32,
    /// The part of the screen that the target holds, in its pixels.
    window: Bounds,
    is_linear: bool,
}

impl HudPainter {
    /// A painter for targets of one format, with one sample a pixel.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let glyphs = Glyphs::new(device);
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: Default::default(),
                    view_dimension: Default::default(),
                    multisampled: false,
                },
                count: None,
            }],
        });
        let resource = wgpu::BindingResource::TextureView(&glyphs.view);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        let pipelines = pipelines(device, &layout, format);
        let (device, queue) = (device.clone(), queue.clone());
        Self { device, queue, format, glyphs, pipelines, group, buffer: None }
    }

    /// Draws over a target, which has `scale` pixels for each of the HUD's.
    pub fn draw(
        &mut self,
        hud: &Hud,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        scale: f32,
    ) {
        self.draw_piece(hud, encoder, target, (UVec2::ZERO, size_of_view(target)), scale);
    }

    /// As [`Self::draw`], where the target starts at `corner` of a picture of another `size`.
    pub fn draw_piece(
        &mut self,
        hud: &Hud,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        (corner, size): (UVec2, UVec2),
        scale: f32,
    ) {
        let mut batch = Batch {
            quads: Vec::new(),
            are_panels: Vec::new(),
            screen: size.as_vec2() / scale,
            scale,
            window: Bounds {
                min: corner.as_vec2(),
                max: (corner + size_of_view(target)).as_vec2(),
            },
            is_linear: crate::Target::new(target).format(self.format).is_linear(),
        };
        if self.gather(hud, &mut batch).is_err() {
            // What does not fit even an empty atlas is left out.
            self.glyphs.clear();
            (batch.quads, batch.are_panels) = Default::default();
            let _ = self.gather(hud, &mut batch);
        }
        let bytes: &[u8] = bytemuck::cast_slice(&batch.quads);
        if bytes.is_empty() {
            return;
        }
        self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer = self.buffer.get_or_insert_with(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("gloaming hud"),
                size: bytes.len() as u64 * 2,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.queue.write_buffer(buffer, 0, bytes);

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("hud"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.group, &[]);
        let mut first = 0;
        for run in batch.are_panels.chunk_by(PartialEq::eq) {
            pass.set_pipeline(&self.pipelines[usize::from(run[0])]);
            pass.set_vertex_buffer(0, buffer.slice((first * size_of::<[Vec4; 3]>()) as u64..));
            pass.draw(0..4, 0..run.len() as u32);
            first += run.len();
        }
    }

    fn gather(&mut self, hud: &Hud, batch: &mut Batch) -> Result<(), Full> {
        for mark in &hud.marks {
            match mark {
                Mark::Panel(panel) => batch.add_panel(panel),
                Mark::Text(text) => self.add_text(text, batch)?,
            }
        }
        Ok(())
    }

    fn add_text(&mut self, text: &Text, batch: &mut Batch) -> Result<(), Full> {
        let size = text.size * batch.scale;
        if !(1.0..f32::INFINITY).contains(&size) {
            return Ok(());
        }
        let (lines, stretch) = (Lines::of(text), (size / LARGEST).max(1.0));
        let corner = text.placement.bounds(lines.extent(), batch.screen).min;
        let shadow = (Color::BLACK.alpha(SHADOW * text.color.a), (size / 24.0).round().max(1.0));
        for (color, drop) in [shadow, (text.color, 0.0)] {
            for (glyph, pen) in lines.glyphs(text.placement.pivot.0.x) {
                let pen = (corner + pen) * batch.scale;
                let pixel = vec2(pen.x.floor(), pen.y.round() + drop);
                // What is out of sight must not fill the atlas.
                if !batch.window.grown(2.0 * size).contains(pen) {
                    continue;
                }
                let shift = pen.x - pixel.x;
                if let Some(stamp) = self.glyphs.stamp(&self.queue, glyph, size / stretch, shift)? {
                    let area = (pixel + stamp.corner * stretch, stamp.size * stretch);
                    batch.add(false, area, (stamp.size, stamp.texel).into(), color);
                }
            }
        }
        Ok(())
    }
}

impl Batch {
    fn add_panel(&mut self, panel: &Panel) {
        let (corner, size) = (panel.bounds(self.screen).min * self.scale, panel.size * self.scale);
        if size.min_element() > 0.0 {
            let radius = (panel.radius * self.scale).max(0.0).min(size.min_element() / 2.0);
            let shape = (size + 1.0, radius, radius).into();
            self.add(true, (corner - 0.5, size + 1.0), shape, panel.color);
        }
    }

    fn add(&mut self, is_panel: bool, (corner, size): (Vec2, Vec2), shape: Vec4, color: Color) {
        let span = self.window.max - self.window.min;
        let clip = |at: Vec2| ((at - self.window.min) / span - 0.5) * vec2(2.0, -2.0);
        let rgb = if self.is_linear { color.to_linear() } else { color.to_vec4().truncate() };
        let quad = [
            (clip(corner), clip(corner + size)).into(),
            shape,
            rgb.extend(1.0) * color.a.clamp(0.0, 1.0),
        ];
        if quad.iter().all(|part: &Vec4| part.is_finite()) {
            self.quads.push(quad);
            self.are_panels.push(is_panel);
        }
    }
}

fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    uvec2(view.texture().width(), view.texture().height())
}

fn pipelines(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    format: wgpu::TextureFormat,
) -> [wgpu::RenderPipeline; 2] {
    let module = &device.create_shader_module(wgpu::include_wgsl!("hud.wgsl"));
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(layout)],
        ..Default::default()
    });
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    ["glyph", "panel"].map(|entry| {
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[wgpu::VertexBufferLayout {
                    array_stride: size_of::<[Vec4; 3]>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
                }],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    })
}
