//! How shaders read the textures that hold words rather than colours.
//!
//! A software rasteriser works out a mip level for each pixel of each `textureLoad`, which is most
//! of its cost. A storage texture has no levels, so there alone these are bound as such.

use wgpu::{BindingType, TextureFormat, TextureUsages, TextureViewDimension};

use super::Binding;

/// Declares the types `Records`, `WordLayers` and `WordMap`, and a function to read each.
pub(super) const SAMPLED: &str = include_str!("../shaders/words_sampled.wgsl");
const STORED: &str = include_str!("../shaders/words_stored.wgsl");

/// The most that one shader binds.
const MOST_STORED: u32 = 4;

fn are_stored(device: &wgpu::Device) -> bool {
    let info = device.adapter_info();
    info.device_type == wgpu::DeviceType::Cpu
        && info.backend == wgpu::Backend::Vulkan
        && device.limits().max_storage_textures_per_shader_stage >= MOST_STORED
}

/// A shader that holds [`SAMPLED`], as the device is to read it.
pub(super) fn adapt(device: &wgpu::Device, source: String) -> String {
    if are_stored(device) { source.replacen(SAMPLED, STORED, 1) } else { source }
}

/// What a texture needs besides its usual usages.
pub(super) fn usage(device: &wgpu::Device, format: TextureFormat) -> TextureUsages {
    let holds_words = matches!(format, TextureFormat::Rgba32Uint | TextureFormat::R32Uint);
    match holds_words && are_stored(device) {
        true => TextureUsages::STORAGE_BINDING,
        false => TextureUsages::empty(),
    }
}

/// What replaces a binding's usual type.
pub(super) fn stored(device: &wgpu::Device, binding: Binding) -> Option<BindingType> {
    let view_dimension = match binding {
        Binding::Records | Binding::WordMap => TextureViewDimension::D2,
        Binding::WordLayers => TextureViewDimension::D2Array,
        _ => return None,
    };
    let (access, format) = (wgpu::StorageTextureAccess::ReadOnly, binding.stand_in()?.0);
    are_stored(device).then_some(BindingType::StorageTexture { access, format, view_dimension })
}
