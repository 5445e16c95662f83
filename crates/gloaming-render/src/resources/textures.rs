use gloaming_scene::glam::UVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::{IDLE_FRAMES, Output, Resources, Start, words};

/// Scratch textures are kept for this many sizes of view, so that cameras can take turns.
const KEPT_SIZES: usize = 4;

#[derive(Clone)]
pub(crate) struct Texture {
    /// All of its layers.
    pub view: TextureView,
    layers: SmallVec<[TextureView; 2]>,
}

impl Texture {
    /// One of its first two layers as an attachment.
    pub fn output(&self, layer: usize, start: Start) -> Option<Output<'_>> {
        Some(Output {
            view: &self.layers[layer],
            format: self.view.texture().format(),
            resolve: None,
            start,
        })
    }
}

pub(crate) fn create_texture(
    device: &wgpu::Device,
    name: &str,
    size: UVec2,
    format: TextureFormat,
    layers: u32,
) -> Texture {
    create_sampled(device, name, size, format, (layers, 1))
}

fn create_sampled(
    device: &wgpu::Device,
    name: &str,
    size: UVec2,
    format: TextureFormat,
    (layers, sample_count): (u32, u32),
) -> Texture {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some(&format!("gloaming {name}")),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: match format.is_depth_stencil_format() {
            _ if sample_count > 1 => TextureUsages::RENDER_ATTACHMENT,
            true => TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            false => {
                TextureUsages::RENDER_ATTACHMENT
                    | TextureUsages::TEXTURE_BINDING
                    | TextureUsages::COPY_DST
                    | TextureUsages::COPY_SRC
                    | words::usage(device, format)
            }
        },
        view_formats: &[],
    });
    let layer = |layer| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        })
    };
    Texture {
        view: texture.create_view(&Default::default()),
        layers: (0..layers.min(2)).map(layer).collect(),
    }
}

/// A cube of texels to upload into.
pub(crate) fn create_volume(
    device: &wgpu::Device,
    side: u32,
    format: TextureFormat,
) -> TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("gloaming volume"),
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: side },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D3,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// The textures that a frame draws into on its way, by the size of its view. The current size is last.
#[derive(Default)]
pub(super) struct Scratch(Vec<(UVec2, Textures)>);

type Textures = FxHashMap<(&'static str, UVec2, TextureFormat), (Texture, u64)>;

impl Scratch {
    /// Says whether any texture was freed.
    pub fn begin_frame(&mut self, size: UVec2, now: u64) -> bool {
        let count = |sets: &[(UVec2, Textures)]| sets.iter().map(|set| set.1.len()).sum::<usize>();
        let before = count(&self.0);
        let known = self.0.iter().position(|set| set.0 == size);
        let current =
            known.map_or_else(|| (size, Textures::default()), |index| self.0.remove(index));
        self.0.push(current);
        self.0.drain(..self.0.len().saturating_sub(KEPT_SIZES));
        for (_, textures) in &mut self.0 {
            textures.retain(|_, (_, used)| now - *used < IDLE_FRAMES);
        }
        count(&self.0) < before
    }
}

impl Resources {
    /// The same texture each time for one name, size and format.
    pub fn scratch(
        &mut self,
        name: &'static str,
        size: UVec2,
        format: TextureFormat,
        layers: u32,
    ) -> Texture {
        self.sampled_scratch(name, size, format, (layers, 1))
    }

    /// As [`Self::scratch`], with layers and samples.
    pub fn sampled_scratch(
        &mut self,
        name: &'static str,
        size: UVec2,
        format: TextureFormat,
        counts: (u32, u32),
    ) -> Texture {
        let (_, textures) = self.scratch.0.last_mut().expect("a frame has begun");
        let (texture, used) = textures.entry((name, size, format)).or_insert_with(|| {
            self.created += 1;
            (create_sampled(&self.device, name, size, format, counts), 0)
        });
        *used = self.frame_number;
        texture.clone()
    }
}
