//! The one Gaussian blur, for the renderer's own passes and for the host.

use bytemuck::Zeroable;
use gloaming_scene::glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat, TextureSampleType, TextureUsages, TextureView};

use crate::{
    RenderError, Target,
    features::Features,
    resources::{Binding, PipelineKey, Program, Resources, Start, begin_pass},
    view::FrameUniform,
};

pub(crate) static PROGRAM: Program = Program {
    name: "blur",
    sources: &[include_str!("blur.wgsl")],
    vertex: "taps",
    bindings: &[Binding::Frame, Binding::Filterable, Binding::Sampler],
};

/// A separable 9×9 Gaussian blur of the host's textures, in ten linear taps.
pub struct Blur {
    gpu: Resources,
}

impl Blur {
    /// A blur on the host's device, which needs no features and only WebGL2's limits.
    pub fn new(adapter: &wgpu::Adapter, device: &wgpu::Device) -> Self {
        Self { gpu: Resources::new(adapter, device) }
    }

    /// Records a blur of all of `source` into a viewport of the same size. The two may be one
    /// texture.
    ///
    /// A texel `x` across and `y` down, each from -4 to 4, weighs `exp(-(x² + y²) / 2σ²)`, and the
    /// weights are scaled to a sum of 1. `sigma` is in texels: past 2 the bell is cut short, so
    /// blur a smaller copy instead. Beyond the edge lies the nearest texel. Channels are blurred
    /// each by itself as the texture gives them, so alpha should be premultiplied.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        source: &TextureView,
        target: Target<'_>,
        sigma: f32,
    ) -> Result<(), RenderError> {
        let (texture, size) = (source.texture(), Target::new(source).size());
        Target::new(source).check(&mut self.gpu, size, TextureUsages::TEXTURE_BINDING)?;
        target.check(&mut self.gpu, size, TextureUsages::RENDER_ATTACHMENT)?;
        let kind = texture.format().sample_type(None, Some(self.gpu.device.features()));
        let is_flat = texture.dimension() == wgpu::TextureDimension::D2
            && texture.depth_or_array_layers() == 1;
        if kind != Some(TextureSampleType::Float { filterable: true }) || !is_flat {
            return Err(RenderError::Texture("a blur needs a 2D texture that can be filtered"));
        }
        if sigma.is_nan() || sigma < 0.0 {
            return Err(RenderError::Sigma(sigma));
        }
        self.gpu.begin_frame(encoder, &FrameUniform { size: size.as_vec2(), ..Zeroable::zeroed() });
        let between =
            if self.gpu.draws_floats { TextureFormat::Rgba16Float } else { target.format };
        Kernel { sigma, reach: 4 }.draw(&mut self.gpu, encoder, source, between, target);
        Ok(())
    }
}

/// A Gaussian, and how many texels to each side it takes in: 1, 2 or 4.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    sigma: f32,
    reach: u32,
}

impl Kernel {
    /// One of each reach.
    pub const EACH: [Self; 3] = [
        Self { sigma: 0.5, reach: 1 },
        Self { sigma: 1.0, reach: 2 },
        Self { sigma: 2.0, reach: 4 },
    ];

    /// Leaves out the taps that would weigh next to nothing.
    pub fn new(sigma: f32) -> Self {
        let reach = [1, 2].into_iter().find(|&reach| (reach + 1) as f32 >= 3.0 * sigma);
        Self { sigma, reach: reach.unwrap_or(4) }
    }

    pub fn blur_in_place(
        self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        it: &TextureView,
    ) {
        self.draw(gpu, encoder, it, it.texture().format(), Target::new(it));
    }

    pub fn draw(
        self,
        gpu: &mut Resources,
        encoder: &mut CommandEncoder,
        source: &TextureView,
        between: TextureFormat,
        target: Target<'_>,
    ) {
        let size = Target::new(source).size();
        let half_done = gpu.scratch("half blurred", size, between, 1);
        let entry = match self.reach {
            1 => "three_taps",
            2 => "five_taps",
            _ => "nine_taps",
        };
        let passes = [
            (source, half_done.output(0, Start::Overwritten), UVec2::ZERO),
            (&half_done.view, Some(target.output(size)), target.origin),
        ];
        for (axis, (input, output, origin)) in (0..).zip(passes) {
            let outputs = &[output];
            let mut pass = begin_pass(encoder, entry, outputs, None, origin, size);
            let key = PipelineKey::new(&PROGRAM, entry, Features::empty(), outputs);
            pass.set_pipeline(&gpu.pipeline(key));
            pass.set_bind_group(0, &gpu.bind(&PROGRAM, &[Some(input)]), &[]);
            let instance = self.instance(axis);
            pass.draw(0..3, instance..instance + 1);
        }
    }

    /// A pass's settings as an instance number, which spares it a uniform of its own.
    fn instance(self, axis: u32) -> u32 {
        ((self.sigma.clamp(0.01, 256.0) * 4096.0).round() as u32) << 4 | self.reach << 1 | axis
    }
}
