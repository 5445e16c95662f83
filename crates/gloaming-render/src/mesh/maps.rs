//! Materials' images on the GPU, each with its mipmaps.

use std::sync::LazyLock;

use gloaming_scene::{
    Color, Filter, Image, Wrap,
    glam::{UVec2, Vec3, Vec4},
};
use rustc_hash::FxHashMap;
use wgpu::{AddressMode, FilterMode, TextureFormat, TextureUsages};

use super::{coat::Map, kept::Kept};
use crate::resources::{Charge, Resources};

/// How many texels a filter may take along a surface that is seen at a glance.
const ANISOTROPY: u16 = 8;

pub(super) struct Uploaded {
    pub view: wgpu::TextureView,
    pub is_opaque: bool,
    /// Whether any pixel is neither opaque nor clear.
    pub is_soft: bool,
    pub charge: Charge,
}

pub(super) struct Maps {
    queue: wgpu::Queue,
    pub textures: Kept<(u64, bool), Uploaded>,
    samplers: FxHashMap<(bool, [Wrap; 2]), wgpu::Sampler>,
}

impl Maps {
    pub fn new(queue: &wgpu::Queue) -> Self {
        Self { queue: queue.clone(), textures: Kept::default(), samplers: FxHashMap::default() }
    }

    pub fn texture(&mut self, gpu: &mut Resources, map: &Map) -> &Uploaded {
        self.textures.get((map.id, map.srgb), || upload(gpu, &self.queue, map))
    }

    pub fn sampler(&mut self, gpu: &Resources, map: &Map) -> wgpu::Sampler {
        let is_smooth = map.filter == Filter::Linear;
        let [address_mode_u, address_mode_v] = map.wrap.map(|wrap| match wrap {
            Wrap::Repeat => AddressMode::Repeat,
            Wrap::Mirror => AddressMode::MirrorRepeat,
            Wrap::Clamp => AddressMode::ClampToEdge,
        });
        let create = || {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: if is_smooth { FilterMode::Linear } else { FilterMode::Nearest },
                min_filter: FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp: if is_smooth && !gpu.is_software { ANISOTROPY } else { 1 },
                ..Default::default()
            })
        };
        self.samplers.entry((is_smooth, map.wrap)).or_insert_with(create).clone()
    }
}

fn upload(gpu: &mut Resources, queue: &wgpu::Queue, map: &Map) -> Uploaded {
    let alphas = || map.image.pixels().iter().map(|pixel| pixel[3]);
    let is_opaque = alphas().all(|alpha| alpha == 255);
    let mut first = map.image.clone();
    if map.srgb && !is_opaque {
        first.pixels_mut().copy_from_slice(&crate::art::bleed(&map.image));
    }
    let next = |image: &Image| (image.size() != UVec2::ONE).then(|| halved(image, map.srgb));
    let largest = gpu.device.limits().max_texture_dimension_2d;
    let levels: Vec<_> = std::iter::successors(Some(first), next)
        .filter(|level| level.size().max_element() <= largest)
        .collect();
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("gloaming map"),
        size: extent(&levels[0]),
        mip_level_count: levels.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: TextureFormat::Rgba8Unorm,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    for (mip_level, level) in (0..).zip(&levels) {
        write_level(queue, &texture, 0, mip_level, level);
    }
    let view = texture.create_view(&Default::default());
    let is_soft = alphas().any(|alpha| alpha != 0 && alpha != 255);
    Uploaded { charge: gpu.charge_for(&view), view, is_opaque, is_soft }
}

fn extent(image: &Image) -> wgpu::Extent3d {
    let UVec2 { x: width, y: height } = image.size();
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

pub(crate) fn write_level(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    layer: u32,
    mip_level: u32,
    image: &Image,
) {
    let (origin, bytes_per_row) =
        (wgpu::Origin3d { x: 0, y: 0, z: layer }, Some(image.size().x * 4));
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
        image.bytes(),
        wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
        extent(image),
    );
}

/// The next mipmap. Colours are mixed as light, and by their opacity.
pub(crate) fn halved(image: &Image, srgb: bool) -> Image {
    const STEPS: f32 = 4095.0;
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| Color::from_bytes([level as u8; 4]).to_linear().x)
    });
    static LEVELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let level = |step: u32| Color::from_linear(Vec3::splat(step as f32 / STEPS)).to_bytes()[0];
        (0..=STEPS as u32).map(level).collect()
    });
    let (size, linear, levels) = ((image.size() / 2).max(UVec2::ONE), &*LINEAR, &*LEVELS);
    Image::from_fn(size.x, size.y, |x, y| {
        let four =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|at| image.pixel(2 * x + at.0, 2 * y + at.1));
        let mean = |part: usize| (four.iter().map(|it| u32::from(it[part])).sum::<u32>() + 2) / 4;
        if !srgb {
            return [0, 1, 2, 3].map(|part| mean(part) as u8);
        }
        let light = |[r, g, b, a]: [u8; 4]| {
            Vec3::from_array([r, g, b].map(|it| linear[it as usize])).extend(1.0)
                * (f32::from(a) + 0.01)
        };
        let sum: Vec4 = four.into_iter().map(light).sum();
        let level = |part: usize| levels[(sum[part] / sum.w * STEPS + 0.5).min(STEPS) as usize];
        [level(0), level(1), level(2), mean(3) as u8]
    })
}
