use std::{ops::Range, sync::Arc};

use gloaming_scene::{
    Camera, Image, Invalid, MAX_IMAGE_SIDE, Scene,
    glam::{UVec2, uvec2},
};
use wgpu::{CommandEncoder, TextureView};

use crate::{
    Gpu, GpuError, Quality, RenderError, Renderer, Target, Watchdog, composite::Product,
    frame::Job, post::Effects, resources::create_texture, view::TILE,
};

/// A picture is drawn in pieces of at most this side, which every device can hold.
const PIECE: u32 = 2048;
/// A picture that loses this many devices is given up.
const ATTEMPTS: u32 = 3;

type Over<'a> = &'a mut dyn FnMut(&Gpu, &mut CommandEncoder, &TextureView, UVec2);

/// Draws to images, with no display. If the device is lost, it starts another.
pub struct Headless {
    /// What draws them.
    pub renderer: Renderer,
    gpu: Gpu,
    watchdog: Arc<Watchdog>,
    /// The last target, and the buffer that it was read through.
    canvas: Option<(wgpu::TextureView, wgpu::Buffer)>,
}

impl Headless {
    /// Starts the best GPU, or a software driver.
    pub fn new() -> Result<Self, GpuError> {
        Gpu::new().map(Self::on)
    }

    /// Uses a GPU that has been started, and sets a [`Watchdog`] on it.
    pub fn on(gpu: Gpu) -> Self {
        let renderer = Renderer::new(&gpu.adapter, &gpu.device, &gpu.queue);
        Self { renderer, watchdog: Watchdog::new(&gpu.device).into(), gpu, canvas: None }
    }

    /// What it draws on, until that is lost.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The scene's picture, with straight alpha, at any size that an [`Image`] may have.
    pub fn render(&mut self, scene: &Scene, camera: &Camera) -> Result<Image, RenderError> {
        self.render_with(scene, camera, |_, _, _, _| {})
    }

    /// As [`Self::render`], with passes of your own over it. A large picture is drawn in pieces, so
    /// `over` is given each one's target, and where its top-left corner is in the picture.
    pub fn render_with(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        mut over: impl FnMut(&Gpu, &mut CommandEncoder, &TextureView, UVec2),
    ) -> Result<Image, RenderError> {
        for _ in 0..ATTEMPTS {
            let watchdog = self.watchdog.clone();
            if let Some(outcome) = watchdog.attempt(|| self.draw(scene, camera, &mut over)) {
                return outcome;
            }
            self.gpu = pollster::block_on(self.gpu.renewed()).map_err(RenderError::Lost)?;
            let Gpu { adapter, device, queue, .. } = &self.gpu;
            self.renderer.renew(adapter, device, queue);
            (self.watchdog, self.canvas) = (Watchdog::new(device).into(), None);
        }
        Err(RenderError::ReadBack("the device is lost each time that it draws this".into()))
    }

    fn draw(&mut self, scene: &Scene, camera: &Camera, over: Over) -> Result<Image, RenderError> {
        let size = camera.size;
        if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE {
            return Err(RenderError::Camera(Invalid {
                key: "size",
                rule: "must be from 1 to 16384 pixels each way",
            }));
        }
        let mut bytes = vec![0; size.element_product() as usize * 4];
        // Blurs look to either side, so a piece is drawn with a margin that is thrown away.
        let softening = if self.renderer.quality == Quality::Full { 0 } else { 8 };
        let margin = (Effects::reach(scene, camera) + softening).next_multiple_of(TILE);
        let [across, down] = size.to_array().map(|side| cuts(side, margin));
        for (rows, columns) in down.iter().flat_map(|y| across.iter().map(move |x| (y, x))) {
            let corner = uvec2(columns.drawn.start, rows.drawn.start);
            let piece = uvec2(columns.drawn.end, rows.drawn.end) - corner;
            let buffer = self.draw_piece(scene, camera, corner, piece, over)?;
            let (drawn, length) = (buffer.get_mapped_range(..), columns.kept.len() * 4);
            for row in rows.kept.clone() {
                let from = (row - corner.y) * row_stride(size.x.min(PIECE))
                    + (columns.kept.start - corner.x) * 4;
                let to = (row * size.x + columns.kept.start) as usize * 4;
                bytes[to..][..length].copy_from_slice(&drawn[from as usize..][..length]);
            }
            drop(drawn);
            buffer.unmap();
        }
        Image::new(size.x, size.y, bytes).map_err(RenderError::Camera)
    }

    /// Gives a mapped buffer.
    fn draw_piece(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        corner: UVec2,
        size: UVec2,
        over: Over,
    ) -> Result<wgpu::Buffer, RenderError> {
        let Gpu { device, queue, .. } = &self.gpu;
        let canvas = camera.size.min(UVec2::splat(PIECE));
        self.canvas.take_if(|(view, _)| Target::new(view).size() != canvas);
        let (view, buffer) = self.canvas.get_or_insert_with(|| {
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("gloaming read-back"),
                size: u64::from(row_stride(canvas.x) * canvas.y),
                usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
                mapped_at_creation: false,
            });
            (
                create_texture(device, "canvas", canvas, wgpu::TextureFormat::Rgba8Unorm, 1).view,
                buffer,
            )
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let product = Product::Picture { straight_alpha: true };
        self.renderer.draw(
            &mut encoder,
            Job { piece: (corner, size), ..Job::new(scene, camera, product, Target::new(view)) },
        )?;
        over(&self.gpu, &mut encoder, view, corner);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_stride(canvas.x)),
            ..Default::default()
        };
        let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        encoder.copy_texture_to_buffer(
            view.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            extent,
        );
        let (sender, mapped) = std::sync::mpsc::channel();
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., move |result| {
            drop(sender.send(result))
        });
        queue.submit([encoder.finish()]);
        let failed = |error: &dyn std::error::Error| RenderError::ReadBack(error.to_string());
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        Ok(buffer.clone())
    }
}

fn row_stride(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

/// The columns, or the rows, of one piece.
struct Cut {
    drawn: Range<u32>,
    kept: Range<u32>,
}

/// Shares a side of the picture among pieces. Its own ends need no margin.
fn cuts(side: u32, margin: u32) -> Vec<Cut> {
    let cut = |first: u32| {
        let start = first.saturating_sub(margin);
        let end = side.min(start + PIECE);
        Cut { drawn: start..end, kept: first..if end == side { side } else { end - margin } }
    };
    let next = |last: &Cut| (last.kept.end < side).then(|| cut(last.kept.end));
    std::iter::successors(Some(cut(0)), next).collect()
}
