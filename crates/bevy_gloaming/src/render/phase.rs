//! Rearranges a lit camera's transparent phase.

use std::ops::Range;

use bevy::{
    core_pipeline::core_2d::{AlphaMask2d, Opaque2d, Transparent2d},
    ecs::entity::EntityHashMap,
    math::FloatOrd,
    prelude::*,
    render::{
        render_phase::{
            Draw, DrawError, DrawFunctionId, DrawFunctions, PhaseItemExtraIndex, SortedRenderPhase,
            TrackedRenderPass, ViewBinnedRenderPhases, ViewSortedRenderPhases,
        },
        render_resource::CachedRenderPipelineId,
        view::ExtractedView,
    },
};
use gloaming_scene as gs;

use super::{Painter, Shared, cover::Cover, views::LitViews};
use crate::mirror::{Stage, order_of, z_of};

/// For each lit camera's view.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Plans(EntityHashMap<Plan>);

pub(super) struct Plan {
    pub camera: gs::Camera,
    /// The orders that each marker in the phase cuts out.
    pub cuts: Vec<Range<i32>>,
    /// Whether the library's art is over all that Bevy draws before the light, and so has no cut.
    pub is_over_all: bool,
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

pub(super) fn plan(
    mut plans: ResMut<Plans>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    (opaque, masked): (
        Res<ViewBinnedRenderPhases<Opaque2d>>,
        Res<ViewBinnedRenderPhases<AlphaMask2d>>,
    ),
    (lit, shared): (Res<LitViews>, Res<Shared>),
    functions: Res<DrawFunctions<Transparent2d>>,
    views: Query<&ExtractedView>,
) {
    plans.clear();
    for (&entity, &camera) in lit.iter() {
        let Ok(view) = views.get(entity) else { continue };
        let id = &view.retained_view_entity;
        let (Some((stage, _)), Some(phase)) = (shared.seen_by(view), phases.get_mut(id)) else {
            continue;
        };
        let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
        let depth_from_z = vec2(clip_from_world.z_axis.z, clip_from_world.w_axis.z);
        let depth = |order| depth_from_z.dot(vec2(z_of(order), 1.0));
        let has_opaque_meshes = opaque.get(id).is_some_and(|phase| !phase.is_empty())
            || masked.get(id).is_some_and(|phase| !phase.is_empty());

        let lit_items = phase.items.values().filter(|item| !is_unlit(item, stage));
        let mut ends: Vec<_> = lit_items.map(|item| order_of(item.sort_key.0)).collect();
        let (highest, unlit) = (ends.last().copied(), phase.items.len() - ends.len());
        let covered_above =
            stage.covered_above.filter(|&top| has_opaque_meshes || highest > Some(top));
        // Only a cut can keep art under a mesh, or leave out what is past the camera's near or far.
        let is_over_all = !has_opaque_meshes
            && covered_above.is_none()
            && stage.orders.span().is_some_and(|span| {
                highest <= Some(span[0]) && span.iter().all(|&it| (0.0..=1.0).contains(&depth(it)))
            });
        ends.push(i32::MAX);
        let cuts = if is_over_all { Vec::new() } else { stage.orders.gaps_before(&ends) };
        let starts = cuts.iter().map(|cut| cut.start).chain(covered_above);
        rearrange(phase, stage, (starts.collect(), unlit), functions.read().id::<CutOut>());
        let cover = covered_above.map(|top| {
            let lit_items = &phase.items[..phase.items.len() - unlit];
            let first = lit_items.partition_point(|_, item| order_of(item.sort_key.0) <= top);
            Cover::new(first, depth(top))
        });
        let blits = [None; 2];
        plans.insert(
            entity,
            Plan {
                camera,
                cuts,
                is_over_all,
                unlit,
                blits,
                cover,
                depth_from_z,
                has_opaque_meshes,
            },
        );
    }
}

fn is_unlit(item: &Transparent2d, stage: &Stage) -> bool {
    // Gizmos sort at infinity.
    item.sort_key.0 == f32::INFINITY || stage.unlit.contains(&item.entity.1.id())
}

/// Puts a marker at the start of each cut, and one that ends a batch where the cover begins. What is
/// unlit moves to the end, behind a marker that makes Bevy skip it.
fn rearrange(
    phase: &mut SortedRenderPhase<Transparent2d>,
    stage: &Stage,
    (starts, unlit): (Vec<i32>, usize),
    draw_function: DrawFunctionId,
) {
    if starts.is_empty() && unlit == 0 {
        return;
    }
    let places = starts.into_iter().map(|order| (z_of(order), 0)).chain([(f32::MAX, unlit as u32)]);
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
    phase.items.sort_by_cached_key(|_, item| (is_unlit(item, stage), item.sort_key));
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
