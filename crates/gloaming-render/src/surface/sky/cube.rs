//! Makes the sky's cube map, whose axes are east, up and north.

use std::f32::consts::{PI, TAU};

use gloaming_scene::{
    Image, Landscape, Scene, SkyPicture,
    glam::{UVec2, Vec2, Vec3, Vec4, vec2},
};
use wgpu::{TextureFormat, TextureUsages, TextureView, TextureViewDimension};

use crate::{
    features::Features,
    mesh::{halved, write_level},
    resources::{Binding, Cover, Output, Program, Resources, Start},
    surface::{NOISE, seed_offset},
    threads,
};

pub(crate) static LANDSCAPE: Program = Program {
    name: "landscape",
    sources: &[NOISE, include_str!("landscape.wgsl")],
    vertex: "cover",
    bindings: &[Binding::Frame, Binding::Settings],
};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const GENERATED_SIDE: u32 = 768;
const LARGEST_SIDE: u32 = 4096;
/// The last mipmap has at least this many texels along a side.
const SMALLEST_SIDE: u32 = 8;

/// For each face, the direction at its middle, and the steps to its right and bottom edges.
const FACES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z],
    [Vec3::NEG_X, Vec3::Y, Vec3::NEG_Z],
    [Vec3::Z, Vec3::X, Vec3::Y],
    [Vec3::NEG_Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::NEG_Y, Vec3::NEG_X, Vec3::NEG_Z],
];

pub(super) fn make(gpu: &mut Resources, queue: &wgpu::Queue, scene: &Scene) -> Option<TextureView> {
    let texture = match scene.sky_box?.picture {
        SkyPicture::Faces(faces) => {
            let faces: Vec<_> = faces.iter().map(|&face| scene.get(face)).collect::<Option<_>>()?;
            let side = faces.iter().map(|face| face.size().max_element()).max()?;
            from_images(gpu, queue, side, |face, at| between_pixels(faces[face], at, false))
        }
        SkyPicture::Panorama(image) => {
            let image = scene.get(image)?;
            from_images(gpu, queue, image.size().x * 3 / 10, |face, at| {
                let ([middle, right, down], at) = (FACES[face], at * 2.0 - 1.0);
                let way = middle + right * at.x + down * at.y;
                let angles = vec2(way.x.atan2(way.y) / TAU, -way.z.atan2(way.x.hypot(way.y)) / PI);
                between_pixels(image, angles + 0.5, true)
            })
        }
        SkyPicture::Generated(land) => generate(gpu, queue, &land),
    };
    let dimension = Some(TextureViewDimension::Cube);
    Some(texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }))
}

fn create(gpu: &Resources, side: u32, usage: TextureUsages) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("gloaming sky box"),
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 6 },
        mip_level_count: (side / SMALLEST_SIDE).ilog2() + 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

/// Asks `color` for each face's texels, by their shares of the way across and down it.
fn from_images(
    gpu: &Resources,
    queue: &wgpu::Queue,
    side: u32,
    color: impl Fn(usize, Vec2) -> [u8; 4] + Sync,
) -> wgpu::Texture {
    let largest = gpu.device.limits().max_texture_dimension_2d.min(LARGEST_SIDE);
    let side = side.clamp(SMALLEST_SIDE, largest);
    let texture = create(gpu, side, TextureUsages::COPY_DST);
    let levels = |face| {
        let texel = |x, y| color(face, (UVec2::new(x, y).as_vec2() + 0.5) / side as f32);
        let mut levels = vec![Image::from_fn(side, side, texel)];
        while levels.len() < texture.mip_level_count() as usize {
            levels.push(halved(&levels[levels.len() - 1], true));
        }
        levels
    };
    let mut faces = [const { Vec::new() }; 6];
    threads::share(&mut faces, |face, all| *all = levels(face));
    for (face, levels) in (0..).zip(&faces) {
        for (level, image) in (0..).zip(levels) {
            write_level(queue, &texture, face, level, image);
        }
    }
    texture
}

/// An image's colour at shares of its width and height. It may join up from right to left.
fn between_pixels(image: &Image, at: Vec2, joins: bool) -> [u8; 4] {
    let size = image.size().as_vec2();
    let at = at * size - 0.5;
    let (first, rest) = (at.floor(), at - at.floor());
    let pixel = |x: f32, y: f32| {
        let column = if joins { (first.x + x).rem_euclid(size.x) } else { first.x + x };
        Vec4::from(image.pixel(column as u32, (first.y + y) as u32).map(f32::from))
    };
    let row = |y| pixel(0.0, y).lerp(pixel(1.0, y), rest.x);
    (row(0.0).lerp(row(1.0), rest.y) + 0.5).with_w(255.0).to_array().map(|part| part as u8)
}

/// The map outlives this frame, so it is not left to an encoder that the host might drop.
fn generate(gpu: &mut Resources, queue: &wgpu::Queue, land: &Landscape) -> wgpu::Texture {
    let texture = create(gpu, GENERATED_SIDE, TextureUsages::RENDER_ATTACHMENT);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let shape = seed_offset(land.seed).extend(land.mountains.to_radians().tan());
    for level in 0..texture.mip_level_count() {
        let side = GENERATED_SIDE >> level;
        for (face, axes) in (0..).zip(FACES) {
            let [middle, right, down] = axes.map(|axis| axis.extend(2.0 / side as f32));
            gpu.set_settings(&mut encoder, bytemuck::cast_slice(&[middle, right, down, shape]));
            let view = &texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(TextureViewDimension::D2),
                base_mip_level: level,
                mip_level_count: Some(1),
                base_array_layer: face,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let output = Output { view, format: FORMAT, resolve: None, start: Start::Overwritten };
            let cover = Cover {
                program: &LANDSCAPE,
                entry: "landscape",
                features: Features::empty(),
                inputs: &[],
                outputs: &[Some(output)],
                origin: UVec2::ZERO,
                size: UVec2::splat(side),
            };
            gpu.cover(&mut encoder, cover);
        }
    }
    queue.submit([encoder.finish()]);
    texture
}
