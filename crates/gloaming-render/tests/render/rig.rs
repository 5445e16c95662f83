//! One device and one renderer for all tests, so that each also follows whatever came before it.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use gloaming_render::{Gpu, Headless, Renderer, Target, Tier, wgpu};
use gloaming_scene::{
    Camera, Color, Image, Scene,
    glam::{UVec2, Vec3, Vec4},
};
use wgpu::{TextureFormat, TextureUsages, TextureView};

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| {
    let gpu = Gpu::new().unwrap();
    let limits = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(gpu.adapter.request_device(&limits)).unwrap();
    Gpu { device, queue, ..gpu }
});

/// On GL it draws into no floats of its own, though `light` still measures with them.
pub fn tier() -> Tier {
    if GPU.adapter.get_info().backend == wgpu::Backend::Gl { Tier::Baseline } else { Tier::Float }
}

pub fn fresh() -> Headless {
    let mut headless = Headless::on(GPU.clone());
    headless.renderer = headless.renderer.limited_to(tier());
    headless
}

pub fn headless() -> MutexGuard<'static, Headless> {
    static HEADLESS: LazyLock<Mutex<Headless>> = LazyLock::new(|| fresh().into());
    HEADLESS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn draw(scene: &Scene, camera: &Camera) -> Image {
    headless().render(scene, camera).unwrap()
}

/// The linear light at each pixel.
pub fn light(scene: &Scene, camera: &Camera) -> Vec<Vec3> {
    let view = texture(camera.size, TextureFormat::Rgba16Float, 1);
    record(|renderer, encoder| {
        renderer.light_map(scene, camera, encoder, Target::new(&view)).unwrap()
    });
    read_floats(&view).into_iter().map(Vec4::truncate).collect()
}

pub fn record<T>(commands: impl FnOnce(&mut Renderer, &mut wgpu::CommandEncoder) -> T) -> T {
    let (mut headless, mut encoder) =
        (headless(), GPU.device.create_command_encoder(&Default::default()));
    let result = commands(&mut headless.renderer, &mut encoder);
    GPU.queue.submit([encoder.finish()]);
    result
}

pub fn texture(size: UVec2, format: TextureFormat, samples: u32) -> TextureView {
    let more = TextureUsages::COPY_SRC | TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
    let texture = GPU.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | if samples == 1 { more } else { TextureUsages::empty() },
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// A texture of four bytes a pixel that holds an image.
pub fn upload(image: &Image, format: TextureFormat) -> TextureView {
    let view = texture(image.size(), format, 1);
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(image.size().x * 4),
        ..Default::default()
    };
    GPU.queue.write_texture(
        view.texture().as_image_copy(),
        image.bytes(),
        layout,
        view.texture().size(),
    );
    view
}

fn read_bytes(view: &TextureView) -> Vec<u8> {
    let texture = view.texture();
    let row = texture.width() * texture.format().block_copy_size(None).unwrap();
    let stride = row.next_multiple_of(256);
    let buffer = GPU.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(stride * texture.height()),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let (sender, mapped) = std::sync::mpsc::channel();
    record(|_, encoder| {
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            sender.send(result).unwrap()
        });
    });
    GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    buffer
        .get_mapped_range(..)
        .chunks(stride as usize)
        .flat_map(|line| &line[..row as usize])
        .copied()
        .collect()
}

fn read_floats(view: &TextureView) -> Vec<Vec4> {
    let number = |bytes: &[u8], index: usize| {
        half::f16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]).to_f32()
    };
    read_bytes(view)
        .chunks(8)
        .map(|bytes| [0, 1, 2, 3].map(|index| number(bytes, index)).into())
        .collect()
}

/// What a display would show of a texture.
pub fn read(view: &TextureView) -> Image {
    let texture = view.texture();
    let bytes = match texture.format().remove_srgb_suffix() {
        TextureFormat::Rgba16Float => read_floats(view)
            .iter()
            .flat_map(|pixel| Color::from_linear(pixel.truncate()).alpha(pixel.w).to_bytes())
            .collect(),
        TextureFormat::Bgra8Unorm => read_bytes(view)
            .chunks(4)
            .flat_map(|pixel| [2, 1, 0, 3].map(|index| pixel[index]))
            .collect(),
        _ => read_bytes(view),
    };
    Image::new(texture.width(), texture.height(), bytes).unwrap()
}
