//! What a lit camera does before and after Bevy's main pass.

use bevy::{
    camera::CompositingSpace,
    core_pipeline::{
        blit::{BlitPipeline, BlitPipelineKey},
        core_2d::Transparent2d,
    },
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_phase::ViewSortedRenderPhases,
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ViewDepthTexture, ViewTarget},
    },
};
use gloaming_render::{Target, wgpu};

use super::{LightingStats, Painter, Shared, cover::Cover, phase::Plans};
use crate::Quality;

/// A camera that does not clear draws on what is there, which must not be lit with it.
fn is_stacked(camera: &ExtractedCamera) -> bool {
    matches!(camera.clear_color, ClearColorConfig::None)
}

pub(super) fn prepare_blits(
    mut plans: ResMut<Plans>,
    mut cache: ResMut<PipelineCache>,
    mut pipelines: ResMut<SpecializedRenderPipelines<BlitPipeline>>,
    blit: Res<BlitPipeline>,
    views: Query<(Entity, &ExtractedView, &ExtractedCamera, &Msaa)>,
) {
    for (entity, view, camera, msaa) in &views {
        let Some(plan) = plans.get_mut(&entity) else { continue };
        let mut pipeline = |blend_state, samples| {
            let target_format = view.target_format;
            let key = BlitPipelineKey { target_format, blend_state, samples, source_space: None };
            let id = pipelines.specialize(&cache, &blit, key);
            cache.block_on_render_pipeline(id);
            id
        };
        // Whatever is drawn next starts from the samples, and not from what they were resolved to.
        let mut others = views.iter().filter(|other| other.2.target == camera.target);
        let is_drawn_on = plan.unlit > 0
            || others.any(|other| other.2.order > camera.order && is_stacked(other.2));
        plan.blits = [
            is_stacked(camera).then(|| pipeline(Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING), 1)),
            (is_drawn_on && msaa.samples() > 1).then(|| pipeline(None, msaa.samples())),
        ];
    }
}

/// One of the camera's textures, as the library is to read or write it.
fn target<'a>(
    texture: &'a wgpu::TextureView,
    view: &ExtractedView,
    camera: &ExtractedCamera,
) -> Target<'a> {
    let is_linear = camera.compositing_space != Some(CompositingSpace::Srgb);
    Target::new(texture).at(view.viewport.x, view.viewport.y).linear(is_linear)
}

fn color_pass<'e>(
    encoder: &'e mut CommandEncoder,
    label: &str,
    attachment: RenderPassColorAttachment<'_>,
) -> wgpu::RenderPass<'e> {
    let color_attachments = &[Some(attachment)];
    encoder.begin_render_pass(&RenderPassDescriptor {
        label: Some(label),
        color_attachments,
        ..default()
    })
}

pub(super) fn begin(
    view: ViewQuery<(&ExtractedView, &ExtractedCamera, &ViewTarget)>,
    (plans, shared): (Res<Plans>, Res<Shared>),
    mut painter: ResMut<Painter>,
    mut context: RenderContext,
) {
    painter.stencil = None;
    let Some(plan) = plans.get(&view.entity()) else { return };
    let (view, camera, textures) = view.into_inner();
    let Some((stage, lighting)) = shared.seen_by(view) else { return };
    painter.renderer.quality = match lighting.quality {
        Quality::Full => gloaming_render::Quality::Full,
        Quality::Half => gloaming_render::Quality::Half,
        Quality::Quarter => gloaming_render::Quality::Quarter,
    };
    shared.0.iter().for_each(|it| painter.renderer.repertoire.clone_from(it.repertoire()));
    if is_stacked(camera) {
        // What is there waits in the other texture.
        textures.post_process_write();
        let mut attachment = textures.get_color_attachment();
        attachment.ops.load = LoadOp::Clear(default());
        color_pass(context.command_encoder(), "gloaming clear", attachment);
    }
    if !(plan.cuts.is_empty() && painter.renderer.repertoire.is_empty()) {
        let drawn = textures.sampled_main_texture_view().unwrap_or(textures.main_texture_view());
        let (target, test) = (target(drawn, view, camera), Some(CompareFunction::GreaterEqual));
        let encoder = context.command_encoder();
        match painter.renderer.stencil(&stage.scene, &plan.camera, encoder, target, test) {
            Ok(stencil) => painter.stencil = stencil,
            Err(error) => painter.complain(error),
        }
    }
}

pub(super) fn light(
    view: ViewQuery<(&ExtractedView, &ExtractedCamera, &ViewTarget)>,
    (plans, shared): (Res<Plans>, Res<Shared>),
    (cache, blit): (Res<PipelineCache>, Res<BlitPipeline>),
    (mut painter, stats): (ResMut<Painter>, Res<LightingStats>),
    mut context: RenderContext,
) {
    let Some(plan) = plans.get(&view.entity()) else { return };
    let (view, camera, textures) = view.into_inner();
    let Some((stage, _)) = shared.seen_by(view) else { return };

    // Changing textures spares a copy, but would lose what is round a viewport.
    let changes = !is_stacked(camera) && camera.physical_target_size == Some(plan.camera.size);
    let drawn = textures.main_texture_view();
    let lit = if changes { textures.main_texture_other_view() } else { drawn };
    let [drawn, lit] = [drawn, lit].map(|texture| target(texture, view, camera));
    let (scene, renderer, encoder) =
        (&stage.scene, &mut painter.renderer, context.command_encoder());
    let done = match plan.cover.as_ref().and_then(Cover::picture) {
        Some(cover) => renderer.interleave_under(
            scene,
            &plan.camera,
            encoder,
            [drawn, Target::new(cover)],
            lit,
        ),
        None if plan.is_over_all => renderer.render_over(scene, &plan.camera, encoder, drawn, lit),
        None => renderer.interleave(scene, &plan.camera, encoder, drawn, lit),
    };
    stats.set(renderer.stats());
    match done {
        Ok(()) if changes => drop(textures.post_process_write()),
        Ok(()) => {}
        Err(error) => painter.complain(error),
    }

    for (id, is_sampled) in plan.blits.into_iter().zip([false, true]) {
        let Some(pipeline) = id.and_then(|id| cache.get_render_pipeline(id)) else { continue };
        let source = textures.post_process_write().source;
        let group = blit.create_bind_group(context.render_device(), source, &cache);
        let attachment = match is_sampled {
            true => textures.get_color_attachment(),
            false => textures.get_unsampled_color_attachment(),
        };
        let mut pass = color_pass(context.command_encoder(), "gloaming blit", attachment);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*group, &[]);
        pass.draw(0..3, 0..1);
    }
}

pub(super) fn draw_unlit(
    world: &World,
    view: ViewQuery<(&ExtractedView, &ExtractedCamera, &ViewTarget, &ViewDepthTexture)>,
    (plans, phases): (Res<Plans>, Res<ViewSortedRenderPhases<Transparent2d>>),
    mut context: RenderContext,
) {
    let entity = view.entity();
    let Some(plan) = plans.get(&entity).filter(|plan| plan.unlit > 0) else { return };
    let (view, camera, textures, depth) = view.into_inner();
    let Some(phase) = phases.get(&view.retained_view_entity) else { return };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("gloaming unlit"),
        color_attachments: &[Some(textures.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    if let Some(viewport) = &camera.viewport {
        pass.set_camera_viewport(viewport);
    }
    let first = phase.items.len().saturating_sub(plan.unlit);
    if let Err(error) = phase.render_range(&mut pass, world, entity, first..) {
        error!("cannot draw what is unlit: {error}");
    }
}
