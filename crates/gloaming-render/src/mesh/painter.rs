//! Sends a frame's items to the GPU, and records their draws.

use std::ops::Range;

use smallvec::SmallVec;
use wgpu::{
    BindGroup, BindingResource, BufferUsages, CommandEncoder, RenderPass, TextureFormat,
    TextureView,
};

use super::{
    Guest,
    batches::{Batch, Faces},
    coat::{Coat, CoatUniform, Map},
    items::Items,
    kept::Kept,
    maps::Maps,
    pipelines::{Pipelines, SHARED, Setup, Shader},
    uniform::StageUniform,
};
use crate::{
    features::Features,
    resources::{Charge, DepthRule, Record, RecordTexture, Resources},
};

/// A buffer that grows to fit what it is given.
struct Growing(BufferUsages, Option<(wgpu::Buffer, Charge)>);

impl Growing {
    /// Says whether it is a new buffer.
    fn write(&mut self, gpu: &mut Resources, encoder: &mut CommandEncoder, bytes: &[u8]) -> bool {
        let size = bytes.len() as u64;
        self.1.take_if(|(buffer, _)| buffer.size() < size);
        let is_new = self.1.is_none();
        let (buffer, _) = self.1.get_or_insert_with(|| {
            let size = size.next_power_of_two().clamp(256, gpu.device.limits().max_buffer_size);
            let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("gloaming meshes"),
                size,
                usage: self.0 | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            (buffer, gpu.charge(size))
        });
        let staged = gpu.stage(encoder, &[bytes], 0);
        encoder.copy_buffer_to_buffer(&staged, 0, buffer, 0, size);
        is_new
    }

    fn buffer(&self) -> &wgpu::Buffer {
        &self.1.as_ref().expect("the frame has been uploaded").0
    }
}

/// What tells one map's binding from another's.
type MapKey = (u64, bool, u8, [gloaming_scene::Wrap; 2]);

#[derive(PartialEq, Eq, Hash)]
enum GroupKey {
    Stage(Option<TextureView>),
    Coat(u8, SmallVec<[MapKey; 2]>),
    Morphs(Option<TextureView>),
}

/// What all the draws of a pass share.
#[derive(Clone, Copy)]
pub(super) struct Stroke<'a> {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub features: Features,
    pub formats: &'a [Option<TextureFormat>],
    pub samples: u32,
    pub depth: Option<DepthRule>,
}

impl<'a> Stroke<'a> {
    /// With one sample, and hiding what is further.
    pub const fn new(
        vertex: &'static str,
        fragment: &'static str,
        formats: &'a [Option<TextureFormat>],
    ) -> Self {
        let (features, depth) = (Features::empty(), Some(DepthRule::HIDES));
        Self { vertex, fragment, features, formats, samples: 1, depth }
    }

    fn setup(&self) -> Setup {
        Setup {
            vertex: self.vertex,
            fragment: Some(self.fragment),
            features: self.features,
            formats: self.formats.into(),
            samples: self.samples,
            depth: self.depth,
            faces: Faces::Both,
            is_mirrored: false,
        }
    }
}

pub(super) struct Painter {
    pub pipelines: Pipelines,
    /// How many draws of meshes the frame has recorded.
    pub draws: usize,
    /// `sky_map` in WGSL.
    pub sky: Option<TextureView>,
    records: RecordTexture,
    instances: Growing,
    coats: Growing,
    stage: Growing,
    groups: Kept<GroupKey, BindGroup>,
    /// For each of the frame's coats.
    coat_groups: Vec<BindGroup>,
}

fn group<'a>(
    gpu: &mut Resources,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = resources.into_iter().map(entry).collect();
    gpu.created += 1;
    let label = Some("gloaming meshes");
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries: &entries })
}

/// A black texture of one texel, or a cube of six.
fn nothing(gpu: &Resources, layers: u32) -> TextureView {
    let format = TextureFormat::Rgba8Unorm;
    let texture =
        crate::resources::create_texture(&gpu.device, "nothing", (1, 1).into(), format, layers);
    let dimension = (layers == 6).then_some(wgpu::TextureViewDimension::Cube);
    texture
        .view
        .texture()
        .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
}

impl Painter {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            pipelines: Pipelines::new(device),
            draws: 0,
            sky: None,
            records: RecordTexture::default(),
            instances: Growing(BufferUsages::VERTEX, None),
            coats: Growing(BufferUsages::UNIFORM, None),
            stage: Growing(BufferUsages::UNIFORM, None),
            groups: Kept::default(),
            coat_groups: Vec::new(),
        }
    }

    /// Its groups would keep a texture alive, so it must be told if any `has_been_freed`.
    pub fn begin_frame(&mut self, has_been_freed: bool) {
        if has_been_freed {
            self.groups.clear();
        }
        self.groups.begin_frame();
        self.coat_groups.clear();
        self.draws = 0;
    }

    /// `lists` are the lamps' records, which the items' own follow.
    pub fn upload(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        items: &Items,
        maps: &mut Maps,
        lists: &[Record],
    ) {
        self.records.write(gpu, encoder, &[lists, &items.records].map(bytemuck::cast_slice));
        if items.instances.is_empty() {
            return;
        }
        self.instances.write(gpu, encoder, bytemuck::cast_slice(&items.instances));
        let uniforms: Vec<_> = items.coats.iter().map(Coat::uniform).collect();
        if self.coats.write(gpu, encoder, bytemuck::cast_slice(&uniforms)) {
            self.groups.clear();
        }
        self.coat_groups =
            items.coats.iter().map(|coat| self.coat_group(gpu, maps, coat)).collect();
    }

    pub fn set_stage(
        &mut self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        it: &StageUniform,
    ) {
        self.stage.write(gpu, encoder, bytemuck::bytes_of(it));
    }

    fn coat_group(&mut self, gpu: &mut Resources, maps: &mut Maps, coat: &Coat) -> BindGroup {
        let present = || (0..).zip(coat.maps()).filter_map(|(at, map)| Some((at, map?)));
        let key = |(_, map): (u32, &Map)| (map.id, map.srgb, map.filter as u8, map.wrap);
        let key = GroupKey::Coat(coat.map_bits(), present().map(key).collect());
        let bound = |(at, map)| (at, maps.texture(gpu, map).view.clone(), maps.sampler(gpu, map));
        let bound: Vec<(u32, _, _)> = present().map(bound).collect();
        let make = || {
            let size = wgpu::BufferSize::new(size_of::<CoatUniform>() as u64);
            let uniform = wgpu::BufferBinding { buffer: self.coats.buffer(), offset: 0, size };
            let textures = bound.iter().flat_map(|(at, view, sampler)| {
                [
                    (1 + 2 * at, BindingResource::TextureView(view)),
                    (2 + 2 * at, BindingResource::Sampler(sampler)),
                ]
            });
            let layout = self.pipelines.coat_layout(&gpu.device, coat.map_bits());
            group(gpu, layout, textures.chain([(0, BindingResource::Buffer(uniform))]))
        };
        self.groups.get(key, make).clone()
    }

    /// Binds what a pass's draws share. `inputs` are the textures of [`SHARED`] after the records.
    pub fn begin(
        &mut self,
        gpu: &mut Resources,
        pass: &mut RenderPass<'_>,
        inputs: &[Option<&TextureView>],
    ) {
        pass.set_bind_group(0, &gpu.bind(&SHARED, &[&[self.records.view()], inputs].concat()), &[]);
        let stage = self.groups.get(GroupKey::Stage(self.sky.clone()), || {
            let sky = self.sky.clone().unwrap_or_else(|| nothing(gpu, 6));
            let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            });
            let resources = [
                self.stage.buffer().as_entire_binding(),
                BindingResource::TextureView(&sky),
                BindingResource::Sampler(&sampler),
            ];
            group(gpu, &self.pipelines.stage, (0..).zip(resources))
        });
        pass.set_bind_group(1, &*stage, &[]);
    }

    /// Draws those of the batches' instances that are in `within`.
    pub fn draw(
        &mut self,
        gpu: &mut Resources,
        pass: &mut RenderPass<'_>,
        items: &Items,
        (batches, within): (&[Batch], Range<u32>),
        stroke: Stroke<'_>,
    ) {
        for Batch { kind, instances, indices, .. } in batches {
            let instances = instances.start.max(within.start)..instances.end.min(within.end);
            if instances.is_empty() || indices.is_empty() {
                continue;
            }
            let (coat, shape) =
                (&items.coats[kind.coat as usize], &items.shapes[kind.shape as usize]);
            let mut features = stroke.features | kind.features();
            features |= match stroke.fragment {
                "shown" => coat.features(),
                "in_sun" if kind.faces != Faces::Back => {
                    coat.features() & Features::CUTOUT | Features::LIT_FACES
                }
                _ => coat.features() & Features::CUTOUT,
            };
            match features.contains(Features::PANEL) {
                true => {
                    features |= Features::FACINGS
                        | Features::NORMALS
                        | Features::PAINTERLY.when(coat.painterly)
                }
                false => features -= Features::HOSTED | Features::LINEAR_PICTURE,
            }
            if features.contains(Features::UNLIT) && coat.source.is_none() {
                features -= Features::LIGHTING;
            }
            let is_bare = stroke.fragment == "in_depth" && !features.contains(Features::CUTOUT);
            let setup = Setup {
                fragment: (!is_bare).then_some(stroke.fragment),
                features,
                faces: kind.faces,
                is_mirrored: kind.is_mirrored,
                ..stroke.setup()
            };
            pass.set_pipeline(&self.pipelines.get(gpu, Shader::Coat(coat), setup));
            let offset = kind.coat * size_of::<CoatUniform>() as u32;
            pass.set_bind_group(2, &self.coat_groups[kind.coat as usize], &[offset]);
            let morphs = self.groups.get(GroupKey::Morphs(shape.morphs.clone()), || {
                let view = shape.morphs.clone().unwrap_or_else(|| nothing(gpu, 1));
                group(gpu, &self.pipelines.morphs, [(0, BindingResource::TextureView(&view))])
            });
            pass.set_bind_group(3, &*morphs, &[]);
            for (slot, buffer) in
                (0..).zip([self.instances.buffer()].into_iter().chain(&shape.vertices))
            {
                pass.set_vertex_buffer(slot, buffer.slice(..));
            }
            pass.set_index_buffer(shape.indices.slice(..), wgpu::IndexFormat::Uint32);
            indices.iter().for_each(|part| pass.draw_indexed(part.clone(), 0, instances.clone()));
            self.draws += indices.len();
        }
    }

    /// The guest gives the stroke its stages.
    pub fn draw_guest(
        &mut self,
        gpu: &mut Resources,
        pass: &mut RenderPass<'_>,
        guest: &Guest,
        stroke: Stroke<'_>,
    ) {
        let Guest { program, entry: fragment, features, .. } = *guest;
        let unused = Features::LIGHTING.when(!features.contains(Features::TAKES_LIGHT));
        let features = features | (stroke.features - unused);
        let stroke = Stroke { vertex: program.vertex, fragment, features, ..stroke };
        pass.set_pipeline(&self.pipelines.get(gpu, Shader::Guest(program), stroke.setup()));
        let inputs: SmallVec<[_; 5]> = guest.inputs.iter().map(Option::as_ref).collect();
        pass.set_bind_group(2, &gpu.bind(program, &inputs), &[]);
        let (vertices, instances) = (guest.vertices.clone(), guest.instances.clone());
        match guest.is_squares {
            true => gpu.draw_squares(pass, vertices, instances),
            false => pass.draw(vertices, instances),
        }
    }
}

/// Every instance of some batches.
pub(super) fn all(batches: &[Batch]) -> (&[Batch], Range<u32>) {
    (batches, 0..u32::MAX)
}
