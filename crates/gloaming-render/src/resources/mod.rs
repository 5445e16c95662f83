//! What the passes need from the GPU, made once and kept. A warm frame creates nothing.

pub(crate) mod dialects;
mod ledger;
mod patch;
mod pipelines;
mod prune;
mod records;
mod shelf;
mod squares;
mod staging;
mod textures;
mod trial;
mod words;

use gloaming_scene::{glam::UVec2, world::sort_by_rank};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use self::{ledger::Ledger, pipelines::Pipelines, staging::Staging, textures::Scratch};
pub(crate) use self::{
    ledger::{Charge, bytes_of},
    patch::{Cells, Patch},
    pipelines::{Binding, DepthRule, PipelineKey, Program, shader_module},
    records::{Record, RecordTexture, floats},
    shelf::{Moment, Shelf},
    textures::{Texture, create_sampled, create_texture, create_volume},
};
use crate::{Tier, features::Features, view::FrameUniform};

/// What has not been used for this many frames is freed.
const IDLE_FRAMES: u64 = 240;

type Views = SmallVec<[Option<TextureView>; 16]>;

pub(crate) struct Resources {
    pub device: wgpu::Device,
    /// Whether `Rgba16Float` can be drawn into, which WebGL2 does not promise.
    pub draws_floats: bool,
    /// Whether one attachment can be blended and another not, which it does not promise either.
    pub blends_apart: bool,
    pub frame_number: u64,
    /// How many textures, buffers, bind groups and pipelines have been made.
    pub created: u64,
    pub is_software: bool,
    /// Whether the pipelines that are asked for are to serve later frames too.
    pub prepares: bool,
    /// The kinds of plain target that wgpu has accepted: their textures' and their views' formats.
    pub sound_targets: Vec<[Option<TextureFormat>; 3]>,
    ledger: Ledger,
    staging: Staging,
    scratch: Scratch,
    pipelines: Pipelines,
    groups: FxHashMap<(&'static str, Views), (wgpu::BindGroup, u64)>,
    stand_ins: FxHashMap<Binding, TextureView>,
    squares: Option<wgpu::Buffer>,
    frame: wgpu::Buffer,
    settings: wgpu::Buffer,
    sampler: wgpu::Sampler,
    nearest_sampler: wgpu::Sampler,
}

/// One attachment of a pass.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub view: &'a TextureView,
    pub format: TextureFormat,
    pub resolve: Option<&'a TextureView>,
    pub start: Start,
}

/// What an attachment holds when a pass begins.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    Kept,
    Cleared,
    /// Anything at all, because the pass writes every pixel without blending.
    Overwritten,
}

/// A pass of one triangle over a viewport.
pub(crate) struct Cover<'a> {
    pub program: &'static Program,
    pub entry: &'static str,
    pub features: Features,
    pub inputs: &'a [Option<&'a TextureView>],
    pub outputs: &'a [Option<Output<'a>>],
    pub origin: UVec2,
    pub size: UVec2,
}

impl Resources {
    pub fn new(adapter: &wgpu::Adapter, device: &wgpu::Device) -> Self {
        let uniform = |label, size: usize| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        Self {
            device: device.clone(),
            draws_floats: Tier::of(adapter) >= Tier::Float,
            blends_apart: (adapter.get_downlevel_capabilities().flags)
                .contains(wgpu::DownlevelFlags::INDEPENDENT_BLEND),
            frame_number: 0,
            created: 0,
            is_software: adapter.get_info().device_type == wgpu::DeviceType::Cpu,
            prepares: false,
            sound_targets: Vec::new(),
            ledger: Ledger::default(),
            staging: Staging::default(),
            scratch: Scratch::default(),
            pipelines: Pipelines::default(),
            groups: FxHashMap::default(),
            stand_ins: FxHashMap::default(),
            squares: None,
            frame: uniform("gloaming frame", size_of::<FrameUniform>()),
            settings: uniform("gloaming settings", 256),
            nearest_sampler: device.create_sampler(&Default::default()),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
        }
    }

    pub fn begin_frame(&mut self, encoder: &mut CommandEncoder, uniform: &FrameUniform) {
        self.frame_number += 1;
        let now = self.frame_number;
        // A bind group keeps its textures alive.
        let freed = self.scratch.begin_frame(uniform.size.as_uvec2(), now);
        self.groups.retain(|(_, views), (_, used)| {
            now - *used < IDLE_FRAMES
                && !views.iter().flatten().any(|it| freed.contains(it.texture()))
        });
        let buffer = self.stage(encoder, &[bytemuck::bytes_of(uniform)], 0);
        encoder.copy_buffer_to_buffer(&buffer, 0, &self.frame, 0, self.frame.size());
    }

    /// Sets [`Binding::Settings`] for the passes that follow, to at most 256 bytes.
    pub fn set_settings(&mut self, encoder: &mut CommandEncoder, bytes: &[u8]) {
        let buffer = self.stage(encoder, &[bytes], 0);
        encoder.copy_buffer_to_buffer(&buffer, 0, &self.settings, 0, bytes.len() as u64);
    }

    /// Binds a texture to each of the program's texture bindings, in order. One that this draw's
    /// features never read may be `None`.
    pub fn bind(
        &mut self,
        program: &'static Program,
        inputs: &[Option<&TextureView>],
    ) -> wgpu::BindGroup {
        let key = (program.name, inputs.iter().map(|view| view.cloned()).collect());
        if let Some((group, used)) = self.groups.get_mut(&key) {
            *used = self.frame_number;
            return group.clone();
        }
        let mut inputs = inputs.iter().copied();
        let views: Views = program
            .bindings
            .iter()
            .map(|&binding| {
                let (format, layers) = binding.stand_in()?;
                // The shape of the real ones: see `uneven`.
                let size = UVec2::new(if binding == Binding::Records { 1 } else { 3 }, 3);
                let stand_in = || match binding {
                    Binding::Volume => create_volume(&self.device, size.x, format),
                    _ => create_texture(&self.device, "nothing", size, format, layers).view,
                };
                let given = inputs.next().flatten();
                Some(
                    given
                        .unwrap_or_else(|| self.stand_ins.entry(binding).or_insert_with(stand_in))
                        .clone(),
                )
            })
            .collect();
        let entry = |(index, (binding, view)): (usize, (&Binding, _))| wgpu::BindGroupEntry {
            binding: index as u32,
            resource: match (binding, Option::as_ref(view)) {
                (_, Some(view)) => wgpu::BindingResource::TextureView(view),
                (Binding::Frame, _) => self.frame.as_entire_binding(),
                (Binding::Settings, _) => self.settings.as_entire_binding(),
                (Binding::NearestSampler, _) => {
                    wgpu::BindingResource::Sampler(&self.nearest_sampler)
                }
                _ => wgpu::BindingResource::Sampler(&self.sampler),
            },
        };
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(program.name),
            layout: &self.pipelines.layout(&self.device, program),
            entries: &program
                .bindings
                .iter()
                .zip(&views)
                .enumerate()
                .map(entry)
                .collect::<Vec<_>>(),
        });
        self.created += 1;
        self.groups.insert(key, (group.clone(), self.frame_number));
        group
    }

    /// Covers all of one texture.
    pub fn fill(
        &mut self,
        encoder: &mut CommandEncoder,
        program: &'static Program,
        entry: &'static str,
        features: Features,
        inputs: &[Option<&TextureView>],
        output: &Texture,
    ) {
        let outputs = &[output.output(0, Start::Overwritten)];
        let (origin, size) = (UVec2::ZERO, crate::Target::new(&output.view).size());
        self.cover(encoder, Cover { program, entry, features, inputs, outputs, origin, size });
    }

    pub fn cover(&mut self, encoder: &mut CommandEncoder, cover: Cover<'_>) {
        let whole = Patch::whole(cover.size);
        self.cover_and_patch(encoder, cover, whole, &[]);
    }

    /// Covers a part of the viewport. Where there are patches, it is with their `more` features.
    pub fn cover_and_patch(
        &mut self,
        encoder: &mut CommandEncoder,
        cover: Cover<'_>,
        within: Patch,
        more: &[(Features, &[Patch])],
    ) {
        let Cover { program, entry, features, inputs, outputs, origin, size } = cover;
        let mut draws = vec![(0, within)];
        if more.iter().any(|(_, patches)| !patches.is_empty()) {
            let mut cells = Cells::new(size);
            for (bit, (_, patches)) in more.iter().enumerate() {
                patches
                    .iter()
                    .for_each(|it| cells.mark(it.origin, it.origin + it.size - 1, 1 << bit));
            }
            let cut = |(bits, patch): (u8, Patch)| Some((bits, patch.intersection(within)?));
            draws = cells.patches().into_iter().filter_map(cut).collect();
            sort_by_rank(&mut draws, |draw| draw.0);
        }
        let mut pass = begin_pass(encoder, entry, outputs, None, origin, size);
        pass.set_bind_group(0, &self.bind(program, inputs), &[]);
        for alike in draws.chunk_by(|one, other| one.0 == other.0) {
            let wanted = more.iter().enumerate().filter(|(bit, _)| alike[0].0 >> bit & 1 != 0);
            let features = wanted.fold(features, |all, (_, more)| all | more.0);
            pass.set_pipeline(&self.pipeline(PipelineKey::new(program, entry, features, outputs)));
            for &(_, patch) in alike {
                Patch { origin: origin + patch.origin, ..patch }.cover(&mut pass);
            }
        }
    }
}

pub(crate) fn begin_pass<'e>(
    encoder: &'e mut CommandEncoder,
    label: &str,
    outputs: &[Option<Output<'_>>],
    depth: Option<(&TextureView, Start)>,
    origin: UVec2,
    size: UVec2,
) -> wgpu::RenderPass<'e> {
    fn operations<V>(start: Start, cleared: V) -> wgpu::Operations<V> {
        let load = match start {
            Start::Kept => wgpu::LoadOp::Load,
            Start::Cleared => wgpu::LoadOp::Clear(cleared),
            // SAFETY: the pass writes every pixel, so nothing undefined is ever read.
            #[expect(unsafe_code)]
            Start::Overwritten => {
                wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() })
            }
        };
        wgpu::Operations { load, store: wgpu::StoreOp::Store }
    }
    let attachments = outputs.iter().map(|output| {
        output.map(|output| wgpu::RenderPassColorAttachment {
            view: output.view,
            depth_slice: None,
            resolve_target: output.resolve,
            ops: operations(output.start, wgpu::Color::TRANSPARENT),
        })
    });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &attachments.collect::<SmallVec<[_; 3]>>(),
        depth_stencil_attachment: depth.map(|(view, start)| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(start, 1.0)),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    });
    pass.set_viewport(origin.x as f32, origin.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
    pass
}
