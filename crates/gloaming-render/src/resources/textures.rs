use gloaming_scene::glam::UVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::{Charge, IDLE_FRAMES, Output, Resources, Start, words};

/// Scratch textures are kept for this many sizes of view, so that cameras can take turns.
const KEPT_SIZES: usize = 4;
/// A texture whose size wavers shrinks once it has been twice too large for this many frames.
const SHRINK_FRAMES: u64 = 600;

#[derive(Clone)]
pub(crate) struct Texture {
    /// All of its layers.
    pub view: TextureView,
    layers: SmallVec<[TextureView; 3]>,
}

impl Texture {
    /// One of its first three layers as an attachment.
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

pub(crate) fn create_sampled(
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
        layers: (0..layers.min(3)).map(layer).collect(),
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
pub(super) struct Scratch(Vec<Set>);

#[derive(Default)]
struct Set {
    view_size: UVec2,
    /// Each with the frame that last used it.
    textures: FxHashMap<(&'static str, UVec2, TextureFormat), (Texture, Charge, u64)>,
    /// What [`Resources::roomy`] gives, and the frame that last needed most of that.
    rooms: FxHashMap<&'static str, (UVec2, u64)>,
}

impl Scratch {
    /// Gives the textures that it keeps no longer.
    pub fn begin_frame(&mut self, view_size: UVec2, now: u64) -> Vec<wgpu::Texture> {
        let current = match self.0.iter().position(|set| set.view_size == view_size) {
            Some(known) => self.0.remove(known),
            None => Set { view_size, ..Set::default() },
        };
        self.0.push(current);
        let old = self.0.drain(..self.0.len().saturating_sub(KEPT_SIZES));
        let mut freed: Vec<_> = old.flat_map(|set| set.textures).collect();
        for set in &mut self.0 {
            freed.extend(set.textures.extract_if(|_, (.., used)| now - *used >= IDLE_FRAMES));
        }
        freed.into_iter().map(|(_, (texture, ..))| texture.view.texture().clone()).collect()
    }

    fn current(&mut self) -> &mut Set {
        self.0.last_mut().expect("a frame has begun")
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
        let (key, now) = ((name, size, format), self.frame_number);
        if let Some((texture, _, used)) = self.scratch.current().textures.get_mut(&key) {
            *used = now;
            return texture.clone();
        }
        let texture = create_sampled(&self.device, name, size, format, counts);
        let charge = self.charge_for(&texture.view);
        self.scratch.current().textures.insert(key, (texture.clone(), charge, now));
        texture
    }

    /// A size of at least `needed` that seldom changes, for textures whose need wavers.
    pub fn roomy(&mut self, name: &'static str, needed: UVec2) -> UVec2 {
        let now = self.frame_number;
        let (room, filled) = self.scratch.current().rooms.entry(name).or_insert((needed, now));
        *room = if now - *filled < SHRINK_FRAMES { room.max(needed) } else { needed };
        if needed.element_product() > room.element_product() / 2 {
            *filled = now;
        }
        *room
    }

    /// Mesa's software driver compiles a shader anew for each texture whose sides are powers of two
    /// where those of the last were not. There, this size is a little larger and never such.
    pub fn uneven(&self, size: UVec2) -> UVec2 {
        let largest = UVec2::splat(self.device.limits().max_texture_dimension_2d);
        if self.is_software { (size | 1).max(UVec2::splat(3)) } else { size }.min(largest)
    }
}
