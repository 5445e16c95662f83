use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wgpu::{
    CompareFunction::{Always, Equal, Less, LessEqual},
    TextureFormat, TextureSampleType, TextureViewDimension,
};

use super::{Moment, Output, Resources, Shelf, words};
use crate::features::Features;

/// WGSL, and what it binds.
#[derive(Debug)]
pub(crate) struct Program {
    pub name: &'static str,
    pub sources: &'static [&'static str],
    pub vertex: &'static str,
    pub bindings: &'static [Binding],
}

impl Program {
    pub fn wgsl(&self, features: Features) -> String {
        features.wgsl()
            + words::SAMPLED
            + include_str!("../shaders/frame.wgsl")
            + &self.sources.concat()
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Program {}

impl std::hash::Hash for Program {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binding {
    Frame,
    /// What [`Resources::set_settings`] was last given.
    Settings,
    Sampler,
    NearestSampler,
    /// These three have types of the same names in WGSL.
    Records,
    WordLayers,
    WordMap,
    /// A `texture_2d<u32>` of any format.
    Words,
    /// One of two words a texel.
    Pairs,
    Colors,
    Filterable,
    FilterableLayers,
    /// A 3D texture that can be filtered.
    Volume,
}

impl Binding {
    /// The format and layers of a texture that could be bound here, if it takes one.
    pub(super) fn stand_in(self) -> Option<(TextureFormat, u32)> {
        match self {
            Self::Frame | Self::Settings | Self::Sampler | Self::NearestSampler => None,
            Self::Records | Self::Words => Some((TextureFormat::Rgba32Uint, 1)),
            Self::WordMap => Some((TextureFormat::R32Uint, 1)),
            Self::WordLayers => Some((TextureFormat::Rgba32Uint, 2)),
            Self::Pairs => Some((TextureFormat::Rg32Uint, 1)),
            Self::Volume => Some((TextureFormat::Rgb10a2Unorm, 1)),
            Self::Colors | Self::Filterable => Some((TextureFormat::Rgba8Unorm, 1)),
            Self::FilterableLayers => Some((TextureFormat::Rgba8Unorm, 2)),
        }
    }

    pub fn ty(self) -> wgpu::BindingType {
        const FILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: true };
        let texture = |sample_type, view_dimension| wgpu::BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        match self {
            Self::Frame | Self::Settings => wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            Self::NearestSampler => {
                wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering)
            }
            Self::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Self::Records | Self::WordMap | Self::Words | Self::Pairs => {
                texture(TextureSampleType::Uint, TextureViewDimension::D2)
            }
            Self::WordLayers => texture(TextureSampleType::Uint, TextureViewDimension::D2Array),
            Self::Colors => {
                texture(TextureSampleType::Float { filterable: false }, TextureViewDimension::D2)
            }
            Self::Filterable => texture(FILTERABLE, TextureViewDimension::D2),
            Self::Volume => texture(FILTERABLE, TextureViewDimension::D3),
            Self::FilterableLayers => texture(FILTERABLE, TextureViewDimension::D2Array),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DepthRule {
    pub passes: wgpu::CompareFunction,
    pub writes: bool,
}

impl DepthRule {
    pub const FORMAT: TextureFormat = TextureFormat::Depth32Float;
    pub const OVER_ALL: Self = Self { passes: Always, writes: false };
    pub const CLAIMS: Self = Self { passes: Always, writes: true };
    pub const HIDES: Self = Self { passes: LessEqual, writes: true };
    /// As `HIDES`, for what is drawn from front to back.
    pub const COMES_FIRST: Self = Self { passes: Less, writes: true };
    pub const IS_HIDDEN: Self = Self { passes: LessEqual, writes: false };
    pub const MATCHES: Self = Self { passes: Equal, writes: false };

    pub fn state(self) -> wgpu::DepthStencilState {
        wgpu::DepthStencilState {
            format: Self::FORMAT,
            depth_write_enabled: Some(self.writes),
            depth_compare: Some(self.passes),
            stencil: Default::default(),
            bias: Default::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub program: &'static Program,
    pub entry: &'static str,
    pub features: Features,
    pub formats: SmallVec<[Option<TextureFormat>; 3]>,
    pub samples: u32,
    pub blends: bool,
    /// Whether it takes its opacity out of the target, and adds nothing.
    pub erases: bool,
    pub depth: Option<DepthRule>,
}

impl PipelineKey {
    pub fn new(
        program: &'static Program,
        entry: &'static str,
        features: Features,
        outputs: &[Option<Output<'_>>],
    ) -> Self {
        let formats = outputs.iter().map(|output| output.map(|output| output.format)).collect();
        let samples = outputs
            .iter()
            .flatten()
            .next()
            .map_or(1, |output| output.view.texture().sample_count());
        Self {
            program,
            entry,
            features,
            formats,
            samples,
            blends: false,
            erases: false,
            depth: None,
        }
    }
}

#[derive(Default)]
pub(super) struct Pipelines {
    layouts: FxHashMap<&'static str, wgpu::BindGroupLayout>,
    shelf: Shelf<PipelineKey>,
}

impl Pipelines {
    pub fn layout(&mut self, device: &wgpu::Device, program: &Program) -> wgpu::BindGroupLayout {
        let entry = |(index, binding): (usize, &Binding)| wgpu::BindGroupLayoutEntry {
            binding: index as u32,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: words::stored(device, *binding).unwrap_or(binding.ty()),
            count: None,
        };
        let create = || {
            let entries: Vec<_> = program.bindings.iter().enumerate().map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(program.name),
                entries: &entries,
            })
        };
        self.layouts.entry(program.name).or_insert_with(create).clone()
    }
}

impl Resources {
    pub fn layout(&mut self, program: &Program) -> wgpu::BindGroupLayout {
        self.pipelines.layout(&self.device, program)
    }

    pub fn pipeline(&mut self, key: PipelineKey) -> wgpu::RenderPipeline {
        let (features, now) = (key.features, self.moment());
        let key = (PipelineKey { features: Features::empty(), ..key }, features);
        self.pipelines.shelf.find(&key, now).unwrap_or_else(|| {
            let layout = self.layout(key.0.program);
            let built = build(&self.device, &PipelineKey { features, ..key.0.clone() }, &layout);
            self.created += 1;
            self.pipelines.shelf.add(key, built, now)
        })
    }

    pub fn moment(&self) -> Moment {
        Moment { frame: self.frame_number, prepares: self.prepares }
    }

    /// How many pipelines [`Self::pipeline`] has ever built.
    pub fn builds(&self) -> usize {
        self.pipelines.shelf.builds
    }

    pub fn forget_prepared(&mut self) {
        self.pipelines.shelf.forget_prepared();
    }
}

/// Loops are bounded unless the source is `trusted`: all our own.
pub(crate) fn shader_module(
    device: &wgpu::Device,
    label: Option<&str>,
    source: String,
    entries: &[&str],
    trusted: bool,
) -> wgpu::ShaderModule {
    let source = super::prune::prune(&words::adapt(device, source), trusted.then_some(entries));
    #[cfg(target_family = "wasm")]
    let source = match device.adapter_info().backend {
        wgpu::Backend::BrowserWebGpu => super::dialects::for_webgpu(&source).unwrap_or(source),
        _ => source,
    };
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let checks = wgpu::ShaderRuntimeChecks {
        force_loop_bounding: !trusted,
        ..wgpu::ShaderRuntimeChecks::checked()
    };
    // SAFETY: our loops run over lists that this crate wrote and ended. Bounds stay checked.
    #[expect(unsafe_code)]
    unsafe {
        device.create_shader_module_trusted(wgpu::ShaderModuleDescriptor { label, source }, checks)
    }
}

fn build(
    device: &wgpu::Device,
    key: &PipelineKey,
    layout: &wgpu::BindGroupLayout,
) -> wgpu::RenderPipeline {
    let label = Some(key.entry);
    let (source, entries) = (key.program.wgsl(key.features), [key.program.vertex, key.entry]);
    let module = shader_module(device, label, source, &entries, true);
    let erase =
        wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Zero, ..wgpu::BlendComponent::OVER };
    let erasing = key.erases.then_some(wgpu::BlendState { color: erase, alpha: erase });
    let blend = erasing.or(key.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING));
    let target = |format: TextureFormat| wgpu::ColorTargetState {
        format,
        blend: blend.filter(|_| format.sample_type(None, None) != Some(TextureSampleType::Uint)),
        write_mask: wgpu::ColorWrites::ALL,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(layout)],
            immediate_size: 0,
        })),
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some(key.program.vertex),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(key.entry),
            compilation_options: Default::default(),
            targets: &key.formats.iter().map(|format| format.map(target)).collect::<Vec<_>>(),
        }),
        primitive: Default::default(),
        depth_stencil: key.depth.map(DepthRule::state),
        multisample: wgpu::MultisampleState { count: key.samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
