//! Rearranges a lit camera's transparent phase.

use std::ops::Range;

use bevy::{
    core_pipeline::core_2d::{AlphaMask2d, Opaque2d, Transparent2d},
    ecs::entity::EntityHashMap,
    math::FloatOrd,
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_phase::{
            Draw, DrawError, DrawFunctionId, DrawFunctions, PhaseItemExtraIndex, SortedRenderPhase,
            TrackedRenderPass, ViewBinnedRenderPhases, ViewSortedRenderPhases,
        },
        render_resource::CachedRenderPipelineId,
        view::ExtractedView,
    },
};
use gloaming_scene as gs;

use super::{Painter, Shared, camera::camera, cover::Cover};
use crate::mirror::{Stage, order_of, z_of};

/// For each lit camera's view.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Plans(EntityHashMap<Plan>);

pub(super) struct Plan {
    pub camera: gs::Camera,
    /// The orders that each marker in the phase cuts out.
    pub cuts: Vec<Range<i32>>,
    /// How many of the phase's last items wait until after the light.
    pub unlit: usize,
    /// For laying a picture over an earlier one, and for copying it back into its samples.
    pub blits: [Option<CachedRenderPipelineId>; 2],
    /// What of Bevy's art is over particles and models.
    pub cover: Option<Cover>,
    /// Gives the depth of a point's z.
    depth_from_z: Vec2,
    has_opaque_meshes: bool,
}

#[expect(clippy::too_many_arguments, reason = "a system")]
pub(super) fn plan(
    mut plans: ResMut<Plans>,
    mut painter: ResMut<Painter>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    (opaque, masked): (
        Res<ViewBinnedRenderPhases<Opaque2d>>,
        Res<ViewBinnedRenderPhases<AlphaMask2d>>,
    ),
    shared: Res<Shared>,
    functions: Res<DrawFunctions<Transparent2d>>,
    clear_color: Res<ClearColor>,
    views: Query<(Entity, &ExtractedView, &ExtractedCamera)>,
) {
    plans.clear();
    for (entity, view, extracted) in &views {
        let id = &view.retained_view_entity;
        let (Some((stage, _)), Some(phase)) = (shared.seen_by(view), phases.get_mut(id)) else {
            continue;
        };
        if view.viewport.zw().min_element() == 0 {
            continue;
        }
        let clear = match extracted.clear_color {
            ClearColorConfig::Default => clear_color.0,
            ClearColorConfig::Custom(color) => color,
            ClearColorConfig::None => Color::NONE,
        };
        let camera = lit_camera(view, extracted, stage, clear);
        let Ok(camera) = camera.map_err(|error| painter.complain(error)) else { continue };
        let (cuts, unlit) = rearrange(phase, stage, functions.read().id::<CutOut>());
        let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
        let depth_from_z = vec2(clip_from_world.z_axis.z, clip_from_world.w_axis.z);
        let has_opaque_meshes = opaque.get(id).is_some_and(|phase| !phase.is_empty())
            || masked.get(id).is_some_and(|phase| !phase.is_empty());
        let cover = stage.covered_above.and_then(|top| {
            let lit = &phase.items[..phase.items.len() - unlit];
            let first = lit.partition_point(|_, item| order_of(item.sort_key.0) <= top);
            let has_art = has_opaque_meshes || lit[first..].values().any(|item| !is_marker(item));
            has_art.then(|| Cover::new(first, depth_from_z.dot(vec2(z_of(top), 1.0))))
        });
        let plan =
            Plan { camera, cuts, unlit, blits: [None; 2], cover, depth_from_z, has_opaque_meshes };
        plans.insert(entity, plan);
    }
}

/// Takes out the sprites that the library draws, before Bevy spends time sorting them.
pub(super) fn drop_mirrored(
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    shared: Res<Shared>,
    views: Query<(&ExtractedView, &ExtractedCamera)>,
) {
    for (view, extracted) in &views {
        if let Some((stage, _)) = shared.seen_by(view).filter(|seen| !seen.0.orders.is_empty())
            && let Some(phase) = phases.get_mut(&view.retained_view_entity)
            && lit_camera(view, extracted, stage, Color::NONE).is_ok()
        {
            phase.items.retain(|(_, entity), _| stage.sprites.first(entity.id()).is_none());
        }
    }
}

/// The library's camera for a view, or why that cannot be lit.
fn lit_camera(
    view: &ExtractedView,
    extracted: &ExtractedCamera,
    stage: &Stage,
    clear: Color,
) -> Result<gs::Camera, String> {
    let camera = camera(view, extracted, stage.projection, clear)?;
    camera.validate().map_err(|error| format!("its {error}"))?;
    stage.scene.validate().map(|()| camera).map_err(|error| error.to_string())
}

fn is_marker(item: &Transparent2d) -> bool {
    item.entity.1.id() == Entity::PLACEHOLDER
}

/// Puts a marker wherever the library's art comes between Bevy's, and one that ends a batch where the
/// cover begins. What is unlit moves to the end, behind a marker that makes Bevy skip it.
fn rearrange(
    phase: &mut SortedRenderPhase<Transparent2d>,
    stage: &Stage,
    draw_function: DrawFunctionId,
) -> (Vec<Range<i32>>, usize) {
    // Gizmos sort at infinity.
    let is_unlit = |item: &Transparent2d| {
        item.sort_key.0 == f32::INFINITY || stage.unlit.contains(&item.entity.1.id())
    };
    let lit = phase.items.values().filter(|item| !is_unlit(item));
    let ends = lit.map(|item| order_of(item.sort_key.0)).chain([i32::MAX]);
    let (mut cuts, mut next) = (Vec::new(), stage.orders.keys().next().copied());
    for end in ends {
        let Some(start) = next else { break };
        if start < end {
            cuts.push(start..end);
            next = stage.orders.range(end..).next().map(|(&order, _)| order);
        }
    }
    let unlit = phase.items.values().filter(|item| is_unlit(item)).count();
    if cuts.is_empty() && unlit == 0 && stage.covered_above.is_none() {
        return (cuts, 0);
    }
    let starts = cuts.iter().map(|cut| cut.start).chain(stage.covered_above);
    let places = starts.map(|order| (z_of(order), 0)).chain([(f32::MAX, unlit as u32)]);
    for (index, (z, skipped)) in places.enumerate() {
        // Items are filed by their entities, and no world has this many.
        let key = Entity::from_raw_u32(u32::MAX - 2 - index as u32).unwrap_or(Entity::PLACEHOLDER);
        phase.add_transient(Transparent2d {
            sort_key: FloatOrd(z),
            entity: (key, Entity::PLACEHOLDER.into()),
            pipeline: CachedRenderPipelineId::INVALID,
            draw_function,
            batch_range: 0..1 + skipped,
            extracted_index: index,
            extra_index: PhaseItemExtraIndex::None,
            indexed: false,
        });
    }
    phase.items.sort_by_cached_key(|_, item| (is_unlit(item), item.sort_key));
    (cuts, unlit)
}

/// Draws a marker.
pub(super) struct CutOut;

impl Draw<Transparent2d> for CutOut {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &Transparent2d,
    ) -> Result<(), DrawError> {
        if let Some(stencil) = &world.resource::<Painter>().stencil
            && let Some(plan) = world.resource::<Plans>().get(&view)
            && let Some(orders) = plan.cuts.get(item.extracted_index)
        {
            stencil.cut(pass.wgpu_pass(), orders.clone(), |order| {
                match plan.depth_from_z.dot(vec2(z_of(order), 1.0)) {
                    // Art at one depth takes one draw.
                    0.0..=1.0 if !plan.has_opaque_meshes => 1.0,
                    // A mesh at the same z may round its depth up.
                    depth @ 0.0..=1.0 => (depth + f32::EPSILON).min(1.0),
                    depth => depth,
                }
            });
        }
        Ok(())
    }
}
