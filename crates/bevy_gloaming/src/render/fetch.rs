//! Reads back the images whose pixels the CPU cannot get at: those that are compressed, that a camera
//! draws into, or that Bevy keeps only on the GPU.

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    render::{
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
};
use gloaming_render::wgpu::util::TextureBlitter;
use gloaming_scene as gs;

use crate::mirror::{Errand, Errands};

pub(super) fn fetch(
    errands: Res<Errands>,
    images: Res<RenderAssets<GpuImage>>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut blitters: Local<HashMap<TextureFormat, TextureBlitter>>,
) {
    // The device is replaced when it is lost.
    if device.is_changed() {
        blitters.clear();
    }
    for errand in errands.take(|errand| images.get(errand.image).is_some()) {
        let Some(image) = images.get(errand.image) else { continue };
        if !can_be_sampled(image, &device) {
            errands.report(errand, Err("it is not a plain 2D texture".into()));
            continue;
        }
        let format =
            if errand.is_raw { TextureFormat::Rgba8Unorm } else { TextureFormat::Rgba8UnormSrgb };
        let new = || TextureBlitter::new(device.wgpu_device(), format);
        let blitter = blitters.entry(format).or_insert_with(new);
        read_back((image, format), blitter, (&device, &queue), (errands.clone(), errand));
    }
}

fn can_be_sampled(GpuImage { texture, .. }: &GpuImage, device: &RenderDevice) -> bool {
    let sample_type = texture.format().sample_type(None, Some(device.features()));
    let bytes = u64::from(texture.width().next_multiple_of(64)) * u64::from(texture.height()) * 4;
    matches!(sample_type, Some(TextureSampleType::Float { .. }))
        && texture.usage().contains(TextureUsages::TEXTURE_BINDING)
        && texture.dimension() == TextureDimension::D2
        && (texture.depth_or_array_layers(), texture.sample_count()) == (1, 1)
        && bytes <= device.limits().max_buffer_size
}

/// Drawing it into a texture of our own decodes any format.
fn read_back(
    (image, format): (&GpuImage, TextureFormat),
    blitter: &TextureBlitter,
    (device, queue): (&RenderDevice, &RenderQueue),
    (errands, errand): (Errands, Errand),
) {
    let size = image.texture.size();
    let copy = device.create_texture(&TextureDescriptor {
        label: Some("gloaming fetched image"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let row = size.width as usize * 4;
    let stride = RenderDevice::align_copy_bytes_per_row(row);
    let buffer = device.create_buffer(&BufferDescriptor {
        label: Some("gloaming fetched image"),
        size: stride as u64 * u64::from(size.height),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&default());
    blitter.copy(
        device.wgpu_device(),
        &mut encoder,
        &image.texture_view,
        &copy.create_view(&default()),
    );
    let layout = TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..default() };
    encoder.copy_texture_to_buffer(
        copy.as_image_copy(),
        TexelCopyBufferInfo { buffer: &buffer, layout },
        size,
    );
    queue.submit([encoder.finish()]);
    let mapped = buffer.clone();
    buffer.slice(..).map_async(MapMode::Read, move |result| {
        let pixels = result.map_err(|error| error.to_string()).and_then(|()| {
            let bytes = mapped.slice(..).get_mapped_range();
            let rows: Vec<_> = bytes.chunks(stride).map(|line| &line[..row]).collect();
            gs::Image::new(size.width, size.height, rows.concat())
                .map_err(|error| error.to_string())
        });
        errands.report(errand, pixels);
    });
}
