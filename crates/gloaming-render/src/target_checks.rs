//! Catches whatever wgpu would panic over in a texture that the host gave.

use std::{
    pin::pin,
    task::{Context, Poll, Waker},
};

use gloaming_scene::glam::UVec2;
use wgpu::{TextureDimension, TextureFormatFeatureFlags, TextureSampleType, TextureUsages};

use crate::{
    RenderError, Target,
    resources::{Binding, Resources, begin_pass},
};

fn require(holds: bool, rule: &'static str) -> Result<(), RenderError> {
    if holds { Ok(()) } else { Err(RenderError::Texture(rule)) }
}

/// Whether wgpu finds no fault with some calls. WebGPU alone answers later, and does not panic.
fn accepts(device: &wgpu::Device, calls: impl FnOnce()) -> bool {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    calls();
    let answer = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
    !matches!(answer, Poll::Ready(Some(_)))
}

impl Target<'_> {
    /// Checks it for one usage, in a viewport of a size.
    pub(crate) fn check(
        &self,
        gpu: &mut Resources,
        size: UVec2,
        usage: TextureUsages,
    ) -> Result<(), RenderError> {
        let (texture, is_drawn) = (self.view.texture(), usage == TextureUsages::RENDER_ATTACHMENT);
        let missing = match usage {
            TextureUsages::COPY_SRC => "to be lit in place, the target needs the usage COPY_SRC",
            TextureUsages::TEXTURE_BINDING => "the picture needs the usage TEXTURE_BINDING",
            _ => "the target needs the usage RENDER_ATTACHMENT",
        };
        require(texture.usage().contains(usage), missing)?;
        let holds_colors = [self.format, texture.format()]
            .iter()
            .all(|it| matches!(it.sample_type(None, None), Some(TextureSampleType::Float { .. })));
        require(holds_colors, "the texture's format must hold colours, not integers or depth")?;
        let is_alike = self.format.remove_srgb_suffix() == texture.format().remove_srgb_suffix();
        require(is_alike, "a view's format may differ from its texture's only by sRGB")?;
        require(texture.dimension() == TextureDimension::D2, "the texture must be 2D")?;
        let is_sampled = self.samples() > 1;
        require(
            is_drawn || !is_sampled,
            "a multisampled picture must be resolved before it is lit",
        )?;
        require(
            self.resolve.is_none() || is_sampled,
            "only a multisampled target can be resolved",
        )?;
        if self.origin.saturating_add(size).cmpgt(self.size()).any() {
            return Err(RenderError::Viewport { origin: self.origin, size, target: self.size() });
        }
        let has_layers = texture.depth_or_array_layers() > 1;
        match usage {
            TextureUsages::RENDER_ATTACHMENT => self.check_attachment(gpu, size),
            TextureUsages::COPY_SRC => {
                require(!has_layers, "a layer of an array cannot be lit in place")
            }
            _ => require(!has_layers || self.binds(gpu), "the picture's view must be of one layer"),
        }
    }

    /// A view does not tell its format, levels or layers, so wgpu is asked about a pass on it.
    /// That is done once for each kind of texture that has only one level and layer.
    fn check_attachment(&self, gpu: &mut Resources, size: UVec2) -> Result<(), RenderError> {
        let resolved = self.resolve.map(|view| view.texture());
        let fits = |to: &wgpu::Texture| {
            to.usage().contains(TextureUsages::RENDER_ATTACHMENT) && to.sample_count() == 1
        };
        let rule = "what is resolved into needs one sample, and the usage RENDER_ATTACHMENT";
        require(resolved.is_none_or(fits), rule)?;
        let is_plain = [self.view.texture()]
            .into_iter()
            .chain(resolved)
            .all(|texture| texture.mip_level_count() == 1 && texture.size() == extent(self.size()));
        let formats = [self.view.texture().format(), self.format].map(Some);
        let kind = [formats[0], formats[1], resolved.map(wgpu::Texture::format)];
        if is_plain && gpu.sound_targets.contains(&kind) {
            return Ok(());
        }
        let is_sound = accepts(&gpu.device, || {
            let descriptor = wgpu::RenderBundleEncoderDescriptor {
                color_formats: &[Some(self.format)],
                sample_count: self.samples(),
                ..Default::default()
            };
            let bundle = gpu.device.create_render_bundle_encoder(&descriptor);
            let bundle = bundle.finish(&Default::default());
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let outputs = &[Some(self.output(size))];
            begin_pass(&mut encoder, "check", outputs, None, self.origin, size)
                .execute_bundles([&bundle]);
            encoder.finish();
        });
        gpu.sound_targets.extend((is_plain && is_sound).then_some(kind));
        require(
            is_sound,
            "the target's view must be of one level and layer that holds the viewport, in the format \
             that `Target::format` names, and what it is resolved into must be like it",
        )
    }

    fn binds(&self, gpu: &Resources) -> bool {
        accepts(&gpu.device, || {
            let (label, ty, visibility) =
                (None, Binding::Colors.ty(), wgpu::ShaderStages::FRAGMENT);
            let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
            let layout = &gpu
                .device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
            let resource = wgpu::BindingResource::TextureView(self.view);
            let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
            drop(gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label,
                layout,
                entries,
            }));
        })
    }

    /// Checks that art can be cut out of it.
    pub(crate) fn check_blending(&self, gpu: &Resources) -> Result<(), RenderError> {
        let flags = self.format.guaranteed_format_features(gpu.device.features()).flags;
        let blends = flags.contains(TextureFormatFeatureFlags::BLENDABLE);
        require(blends, "a stencil needs a target whose format can be blended")
    }
}

fn extent(UVec2 { x: width, y: height }: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
