//! `gloaming info`: what would draw.

use anyhow::Result;
use gloaming::{Gpu, Tier, wgpu::DeviceType};

use crate::output;

pub fn print() -> Result<()> {
    let Gpu { adapter, .. } = Gpu::new()?;
    let info = adapter.get_info();
    let kind = match info.device_type {
        DeviceType::DiscreteGpu => "discrete GPU",
        DeviceType::IntegratedGpu => "integrated GPU",
        DeviceType::VirtualGpu => "virtual GPU",
        DeviceType::Cpu => "software",
        DeviceType::Other => "of unknown kind",
    };
    output::print([
        format!("version:  {}", env!("CARGO_PKG_VERSION")),
        format!("adapter:  {} ({kind})", info.name),
        format!("backend:  {}", info.backend),
        format!("driver:   {}", format!("{} {}", info.driver, info.driver_info).trim()),
        format!("tier:     {}", Tier::of(&adapter)),
        format!("textures: up to {} pixels a side", adapter.limits().max_texture_dimension_2d),
    ])
}
