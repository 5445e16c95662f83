//! Counts the bytes of the buffers and textures that are held.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::Resources;

#[derive(Clone, Default)]
pub(super) struct Ledger(Arc<AtomicU64>);

/// Some bytes, which count until this is dropped. It is kept beside what takes them.
pub(crate) struct Charge {
    ledger: Ledger,
    pub bytes: u64,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.ledger.0.fetch_sub(self.bytes, Relaxed);
    }
}

/// With all of its layers, levels and samples.
pub(crate) fn bytes_of(texture: &wgpu::Texture) -> u64 {
    let level = |level| texture.size().mip_level_size(level, texture.dimension());
    let levels = (0..texture.mip_level_count()).map(level);
    let bytes: u64 = levels.map(|size| texture.format().theoretical_memory_footprint(size)).sum();
    bytes * u64::from(texture.sample_count())
}

impl Resources {
    /// Notes that something has been made.
    pub fn charge(&mut self, bytes: u64) -> Charge {
        self.created += 1;
        self.ledger.0.fetch_add(bytes, Relaxed);
        Charge { ledger: self.ledger.clone(), bytes }
    }

    pub fn charge_for(&mut self, view: &wgpu::TextureView) -> Charge {
        self.charge(bytes_of(view.texture()))
    }

    pub fn bytes(&self) -> u64 {
        self.ledger.0.load(Relaxed)
    }
}
