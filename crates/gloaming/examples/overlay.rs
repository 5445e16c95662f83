//! Light in someone else's renderer: `cargo run --example overlay` writes `overlay.png`.
//!
//! A plain wgpu program draws a courtyard with its own pipeline, and one call lights it. Below
//! that, its own shader shows the light map.

use gloaming::{formats::encode_png, prelude::*, wgpu};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 360;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Any device will do: `Gpu` only saves asking for one.
    let Gpu { adapter, device, queue, .. } = &Gpu::new()?;
    let picture = texture(device, HEIGHT * 2, FORMAT);
    let light_map = texture(device, HEIGHT, wgpu::TextureFormat::Rgba16Float);
    let mut encoder = device.create_command_encoder(&Default::default());

    // The scene holds no art, only lamps and what blocks them.
    let mut scene = Scene::new();
    for x in [-240.0, -80.0, 80.0, 240.0] {
        scene.add(Occluder::cylinder(18.0).at(x, 90.0));
        scene.add(Occluder::cylinder(18.0).at(x, -90.0));
    }
    scene.add(Light::point(330.0).color(Color::hex(0xffb870)).source_radius(6.0).at(-140.0, 20.0));
    scene.add(Light::point(280.0).color(Color::hex(0x70a8ff)).source_radius(6.0).at(170.0, -30.0));
    let camera = Camera::new(WIDTH, HEIGHT).projection(Projection::TopDown);
    let mut renderer = Renderer::new(adapter, device, queue);

    draw(device, &mut encoder, "courtyard", &picture, 0, None);
    renderer.overlay(&scene, &camera, &mut encoder, Target::new(&picture))?;

    renderer.light_map(&scene, &camera, &mut encoder, Target::new(&light_map))?;
    draw(device, &mut encoder, "show_light", &picture, HEIGHT, Some(&light_map));

    let pixels = finish(device, queue, encoder, picture.texture())?;
    Ok(std::fs::write("overlay.png", encode_png(&Image::new(WIDTH, HEIGHT * 2, pixels)?))?)
}

// The rest is the host's own wgpu.

fn texture(device: &wgpu::Device, height: u32, format: wgpu::TextureFormat) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: WIDTH, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Runs a fragment shader over `HEIGHT` rows of the target, from the row `top`.
fn draw(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    fragment: &str,
    target: &wgpu::TextureView,
    top: u32,
    input: Option<&wgpu::TextureView>,
) {
    let module = &device.create_shader_module(wgpu::include_wgsl!("overlay.wgsl"));
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("cover"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
    if let Some(input) = input {
        let resource = wgpu::BindingResource::TextureView(input);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        pass.set_bind_group(0, &group, &[]);
    }
    pass.set_pipeline(&pipeline);
    pass.set_scissor_rect(0, top, WIDTH, HEIGHT);
    pass.draw(0..3, 0..1);
}

/// Submits the frame and reads its pixels back.
fn finish(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    picture: &wgpu::Texture,
) -> Result<Vec<u8>, wgpu::PollError> {
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (WIDTH * picture.height() * 4).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(WIDTH * 4), ..Default::default() };
    let rows = wgpu::TexelCopyBufferInfo { buffer, layout };
    encoder.copy_texture_to_buffer(picture.as_image_copy(), rows, picture.size());
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("the buffer can be read"));
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(buffer.get_mapped_range(..).to_vec())
}
