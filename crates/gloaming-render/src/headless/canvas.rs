//! What a piece is drawn on, and read back from.

use std::sync::mpsc;

use gloaming_scene::glam::{UVec2, uvec2};

use super::cuts::Cut;
use crate::{Gpu, RenderError, resources::create_texture};

pub(super) struct Canvas {
    pub view: wgpu::TextureView,
    pub size: UVec2,
    /// Those that no piece is using. There are two when one is read while the next is drawn.
    spare_buffers: Vec<wgpu::Buffer>,
}

/// A piece that the GPU has been given.
pub(super) struct Sent {
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Canvas {
    pub fn new(device: &wgpu::Device, size: UVec2) -> Self {
        let view = create_texture(device, "canvas", size, wgpu::TextureFormat::Rgba8Unorm, 1).view;
        Self { view, size, spare_buffers: Vec::new() }
    }

    fn row_stride(&self) -> u32 {
        (self.size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }

    /// Submits the passes that draw a piece.
    pub fn send(&mut self, gpu: &Gpu, mut encoder: wgpu::CommandEncoder) -> Sent {
        let buffer = self.spare_buffers.pop().unwrap_or_else(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("gloaming read-back"),
                size: u64::from(self.row_stride() * self.size.y),
                usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
                mapped_at_creation: false,
            })
        });
        let (texture, bytes_per_row) = (self.view.texture(), Some(self.row_stride()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            drop(sender.send(result))
        });
        Sent { buffer, submission: gpu.queue.submit([encoder.finish()]), mapped }
    }

    /// Waits for a piece, and copies what is kept of it into a picture of some width.
    pub fn receive(
        &mut self,
        gpu: &Gpu,
        (Sent { buffer, submission, mapped }, [columns, rows]): (Sent, [&Cut; 2]),
        (picture, width): (&mut [u8], u32),
    ) -> Result<(), RenderError> {
        let failed = |error: &dyn std::error::Error| RenderError::ReadBack(error.to_string());
        let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        gpu.device.poll(wait).map_err(|error| failed(&error))?;
        mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        let (drawn, length) = (buffer.get_mapped_range(..), columns.kept.len() * 4);
        for row in rows.kept.clone() {
            let within = uvec2(columns.kept.start - columns.drawn.start, row - rows.drawn.start);
            let from = (within.y * self.row_stride() + within.x * 4) as usize;
            let to = (row * width + columns.kept.start) as usize * 4;
            picture[to..][..length].copy_from_slice(&drawn[from..][..length]);
        }
        drop(drawn);
        buffer.unmap();
        self.spare_buffers.push(buffer);
        Ok(())
    }
}
