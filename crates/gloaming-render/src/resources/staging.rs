//! Uploads that keep their place in the host's encoder. `Queue::write_buffer` would run them all
//! before it, and a second camera would overwrite the first one's data.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Charge, IDLE_FRAMES, Resources};

/// Buffers that the GPU has finished with, each with the frame that last used it.
#[derive(Default)]
pub(super) struct Staging(Arc<Mutex<Vec<(wgpu::Buffer, Charge, u64)>>>);

impl Resources {
    /// A buffer of at least `least` bytes that starts with the parts, for `encoder` to copy from.
    pub fn stage(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        parts: &[&[u8]],
        least: u64,
    ) -> wgpu::Buffer {
        let filled = parts.iter().map(|part| part.len() as u64).sum::<u64>();
        let (size, now) = (filled.max(least).max(4), self.frame_number);
        let spare = {
            let mut spares = self.staging.0.lock().unwrap_or_else(PoisonError::into_inner);
            spares.retain(|(.., used)| now - used < IDLE_FRAMES);
            let fitting = spares
                .iter()
                .enumerate()
                .filter(|(_, (spare, ..))| (size..size * 8).contains(&spare.size()));
            let best = fitting.min_by_key(|(_, (spare, ..))| spare.size()).map(|(index, _)| index);
            best.map(|index| spares.swap_remove(index))
        };
        let (buffer, charge, _) = spare.unwrap_or_else(|| {
            let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("gloaming staging"),
                size: (size + size / 2).min(self.device.limits().max_buffer_size) & !3,
                usage: wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: true,
            });
            let charge = self.charge(buffer.size());
            (buffer, charge, now)
        });
        if filled > 0 {
            let mut mapped = buffer.get_mapped_range_mut(..filled);
            let mut at = 0;
            for part in parts {
                mapped.slice(at..at + part.len()).copy_from_slice(part);
                at += part.len();
            }
        }
        buffer.unmap();
        let (spares, spare) = (Arc::downgrade(&self.staging.0), buffer.clone());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Write, .., move |mapped| {
            if let (Ok(()), Some(spares)) = (mapped, spares.upgrade()) {
                spares.lock().unwrap_or_else(PoisonError::into_inner).push((spare, charge, now));
            }
        });
        buffer
    }
}
