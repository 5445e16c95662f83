//! The pipelines of meshes and guests. Each is built when it is first drawn with.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wgpu::{BindGroupLayout, BindGroupLayoutEntry, BindingType, ShaderStages, TextureFormat};

use super::{
    batches::Faces,
    coat::{Coat, MAPS, SHADE},
    shapes,
};
use crate::{
    features::Features,
    light,
    resources::{Binding, DepthRule, Program, Resources, Shelf, shader_module},
};

/// Group 0. Its numbers are the light pass's, with the depth and the backdrop in place of the
/// places and the earlier rounds.
pub(super) static SHARED: Program = Program {
    name: "stage",
    sources: &[
        super::RANGES,
        include_str!("../shaders/bands.wgsl"),
        include_str!("stage.wgsl"),
        include_str!("surface.wgsl"),
        include_str!("lights.wgsl"),
    ],
    vertex: "",
    bindings: {
        use Binding::*;
        &[
            Frame,
            Records,
            FilterableLayers,
            Sampler,
            Colors,
            Filterable,
            Records,
            WordMap,
            Pairs,
            Colors,
            NearestSampler,
        ]
    },
};

pub(crate) static IMPORT: Program = Program {
    name: "import",
    sources: &[include_str!("import.wgsl")],
    vertex: "whole",
    bindings: &[],
};

fn prelude(features: Features) -> String {
    // Materials read their maps wherever they like.
    let start = "diagnostic(off, derivative_uniformity);\n".to_owned();
    start + &SHARED.wgsl(features) + &light::SOURCES.concat()
}

pub(crate) fn guest_source(program: &Program, features: Features) -> String {
    prelude(features) + &SHADE.plain_wgsl() + &program.sources.concat()
}

pub(crate) fn coat_source(coat: &Coat, features: Features) -> String {
    let stages = [include_str!("textured.wgsl"), include_str!("mesh.wgsl")].concat();
    prelude(features) + &stages + &shapes::attributes_wgsl(features) + &coat.wgsl()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Wording {
    Coat { source: Option<u64>, maps: u8 },
    Guest(&'static Program),
}

#[derive(Clone, Copy)]
pub(super) enum Shader<'a> {
    Coat(&'a Coat),
    Guest(&'static Program),
}

/// All that a pipeline comes from, besides its WGSL.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Setup {
    pub vertex: &'static str,
    pub fragment: Option<&'static str>,
    pub features: Features,
    pub formats: SmallVec<[Option<TextureFormat>; 3]>,
    pub samples: u32,
    pub depth: Option<DepthRule>,
    pub faces: Faces,
    pub is_mirrored: bool,
}

pub(super) struct Pipelines {
    /// Group 1.
    pub stage: BindGroupLayout,
    /// Group 3.
    pub morphs: BindGroupLayout,
    /// Group 2, by the maps that a coat has.
    coats: FxHashMap<u8, BindGroupLayout>,
    pub shelf: Shelf<(Wording, Setup)>,
}

fn layout(
    device: &wgpu::Device,
    entries: impl IntoIterator<Item = (u32, ShaderStages, BindingType)>,
) -> BindGroupLayout {
    let entry =
        |(binding, visibility, ty)| BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = entries.into_iter().map(entry).collect();
    let label = Some("gloaming meshes");
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let cube = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::Cube,
            multisampled: false,
        };
        let stage = (0..).zip([Binding::Frame.ty(), cube, Binding::Sampler.ty()]);
        Self {
            stage: layout(device, stage.map(|(at, ty)| (at, ShaderStages::VERTEX_FRAGMENT, ty))),
            morphs: layout(device, [(0, ShaderStages::VERTEX, Binding::Colors.ty())]),
            coats: FxHashMap::default(),
            shelf: Shelf::default(),
        }
    }

    pub fn coat_layout(&mut self, device: &wgpu::Device, maps: u8) -> &BindGroupLayout {
        self.coats.entry(maps).or_insert_with(|| {
            let uniform = BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: true,
                min_binding_size: None,
            };
            let present = (0..MAPS as u32).filter(|at| maps >> at & 1 != 0);
            let textures = present.flat_map(|at| {
                // Only a material's own maps may be read by its `displace`.
                let stages =
                    if at < 5 { ShaderStages::FRAGMENT } else { ShaderStages::VERTEX_FRAGMENT };
                [
                    (1 + 2 * at, stages, Binding::Filterable.ty()),
                    (2 + 2 * at, stages, Binding::Sampler.ty()),
                ]
            });
            layout(device, textures.chain([(0, ShaderStages::VERTEX_FRAGMENT, uniform)]))
        })
    }

    pub fn get(
        &mut self,
        gpu: &mut Resources,
        shader: Shader<'_>,
        setup: Setup,
    ) -> wgpu::RenderPipeline {
        let wording = match shader {
            Shader::Coat(coat) => Wording::Coat {
                source: coat.source.as_ref().map(|it| it.id),
                maps: coat.map_bits(),
            },
            Shader::Guest(program) => Wording::Guest(program),
        };
        let key =
            ((wording, Setup { features: Features::empty(), ..setup.clone() }), setup.features);
        self.shelf.find(&key, gpu.moment()).unwrap_or_else(|| {
            let built = self.build(gpu, shader, &setup);
            gpu.created += 1;
            self.shelf.add(key, built, gpu.moment())
        })
    }

    fn build(
        &mut self,
        gpu: &mut Resources,
        shader: Shader<'_>,
        setup: &Setup,
    ) -> wgpu::RenderPipeline {
        let (features, label) = (setup.features, setup.fragment.or(Some(setup.vertex)));
        let mut groups = vec![gpu.layout(&SHARED), self.stage.clone()];
        let (source, trusted, buffers) = match shader {
            Shader::Coat(coat) => {
                groups.push(self.coat_layout(&gpu.device, coat.map_bits()).clone());
                groups.push(self.morphs.clone());
                let trusted = coat.source.as_ref().is_none_or(|source| source.trusted);
                (coat_source(coat, features), trusted, shapes::layouts(features))
            }
            Shader::Guest(program) => {
                groups.push(gpu.layout(program));
                (guest_source(program, features), true, Vec::new())
            }
        };
        let (device, entries) = (&gpu.device, [setup.vertex, setup.fragment.unwrap_or_default()]);
        let module = shader_module(device, label, source, &entries, trusted);
        let blends = features.contains(Features::BLENDED);
        let target = |format| wgpu::ColorTargetState {
            format,
            blend: blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        };
        let targets: Vec<_> = setup.formats.iter().map(|format| format.map(target)).collect();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
                immediate_size: 0,
            })),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(setup.vertex),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            fragment: setup.fragment.map(|entry| wgpu::FragmentState {
                module: &module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState {
                front_face: if setup.is_mirrored {
                    wgpu::FrontFace::Cw
                } else {
                    wgpu::FrontFace::Ccw
                },
                cull_mode: match setup.faces {
                    Faces::Front => Some(wgpu::Face::Back),
                    Faces::Back => Some(wgpu::Face::Front),
                    Faces::Both => None,
                },
                ..Default::default()
            },
            depth_stencil: setup.depth.map(DepthRule::state),
            multisample: wgpu::MultisampleState { count: setup.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
