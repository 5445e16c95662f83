//! Bevy's art whose z is above that of every emitter and model is drawn once more, by itself, so that
//! the library can keep those under it.

use bevy::{
    core_pipeline::core_2d::{AlphaMask2d, Opaque2d, Transparent2d},
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_phase::{ViewBinnedRenderPhases, ViewSortedRenderPhases},
        render_resource::*,
        renderer::{RenderContext, RenderDevice, ViewQuery},
        texture::TextureCache,
        view::{ExtractedView, ViewDepthTexture},
    },
};

use super::phase::Plans;

pub(super) struct Cover {
    /// The first item of the transparent phase that is in it.
    first: usize,
    /// What is no nearer than this is left out.
    depth: f32,
    /// What it is drawn into, and what that is resolved to if it has samples.
    textures: Vec<TextureView>,
}

impl Cover {
    pub fn new(first: usize, depth: f32) -> Self {
        // A mesh at the same z may round its depth up.
        Self { first, depth: (depth + 2.0 * f32::EPSILON).clamp(0.0, 1.0), textures: Vec::new() }
    }

    pub fn picture(&self) -> Option<&TextureView> {
        self.textures.last()
    }
}

pub(super) fn prepare(
    mut plans: ResMut<Plans>,
    mut cache: ResMut<TextureCache>,
    device: Res<RenderDevice>,
    views: Query<(Entity, &ExtractedView, &ExtractedCamera, &Msaa)>,
) {
    for (entity, view, camera, msaa) in &views {
        let cover = plans.get_mut(&entity).and_then(|plan| plan.cover.as_mut());
        let Some((cover, size)) = cover.zip(camera.physical_target_size) else { continue };
        let texture = |sample_count| {
            let read = if sample_count == 1 {
                TextureUsages::TEXTURE_BINDING
            } else {
                TextureUsages::empty()
            };
            let descriptor = TextureDescriptor {
                label: Some("gloaming cover"),
                size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: TextureDimension::D2,
                format: view.target_format,
                usage: TextureUsages::RENDER_ATTACHMENT | read,
                view_formats: &[],
            };
            cache.get(&device, descriptor).default_view
        };
        let sampled = Some(msaa.samples()).filter(|&samples| samples > 1);
        cover.textures = sampled.into_iter().chain([1]).map(texture).collect();
    }
}

/// This comes before Bevy's main pass, which clears the depth again.
pub(super) fn draw(
    world: &World,
    view: ViewQuery<(&ExtractedView, &ExtractedCamera, &ViewDepthTexture)>,
    (plans, transparent): (Res<Plans>, Res<ViewSortedRenderPhases<Transparent2d>>),
    (opaque, masked): (
        Res<ViewBinnedRenderPhases<Opaque2d>>,
        Res<ViewBinnedRenderPhases<AlphaMask2d>>,
    ),
    mut context: RenderContext,
) {
    let entity = view.entity();
    let Some(cover) = plans.get(&entity).and_then(|plan| plan.cover.as_ref()) else { return };
    let Some(drawn) = cover.textures.first() else { return };
    let (view, camera, depth) = view.into_inner();
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("gloaming cover"),
        color_attachments: &[Some(RenderPassColorAttachment {
            view: drawn,
            depth_slice: None,
            resolve_target: cover.textures.get(1).map(|resolved| &**resolved),
            ops: Operations { load: LoadOp::Clear(default()), store: StoreOp::Store },
        })],
        depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
            view: depth.view(),
            depth_ops: Some(Operations { load: LoadOp::Clear(cover.depth), store: StoreOp::Store }),
            stencil_ops: None,
        }),
        ..default()
    });
    if let Some(viewport) = &camera.viewport {
        pass.set_camera_viewport(viewport);
    }
    let id = &view.retained_view_entity;
    let results = [
        opaque.get(id).map(|phase| phase.render(&mut pass, world, entity)),
        masked.get(id).map(|phase| phase.render(&mut pass, world, entity)),
        transparent
            .get(id)
            .map(|phase| phase.render_range(&mut pass, world, entity, cover.first..)),
    ];
    for error in results.into_iter().flatten().filter_map(Result::err) {
        error!("cannot draw what covers particles and models: {error}");
    }
}
