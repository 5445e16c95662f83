//! Which views are lit, and which sprites Bevy need not draw in them.

use bevy::{
    core_pipeline::core_2d::Transparent2d,
    ecs::entity::{EntityHashMap, EntityHashSet},
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_phase::ViewSortedRenderPhases,
        view::{ExtractedView, RenderVisibleEntities},
    },
    sprite_render::ExtractedSprites,
};
use gloaming_scene as gs;

use super::{Painter, Shared, camera::camera};
use crate::mirror::Stage;

/// The library's camera for each view that is lit on this frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct LitViews(EntityHashMap<gs::Camera>);

impl LitViews {
    /// What a view sees, if the library draws any art in it.
    fn art_of<'a>(
        &self,
        (entity, view): (Entity, &ExtractedView),
        shared: &'a Shared,
    ) -> Option<&'a Stage> {
        let (stage, _) = shared.seen_by(view).filter(|_| self.contains_key(&entity))?;
        stage.orders.span().map(|_| stage)
    }
}

pub(super) fn find_lit(
    mut lit: ResMut<LitViews>,
    mut painter: ResMut<Painter>,
    (shared, clear_color): (Res<Shared>, Res<ClearColor>),
    views: Query<(Entity, &ExtractedView, &ExtractedCamera)>,
) {
    lit.clear();
    for (entity, view, extracted) in views.iter().filter(|it| it.1.viewport.zw().min_element() > 0)
    {
        let Some((stage, _)) = shared.seen_by(view) else { continue };
        let clear = match extracted.clear_color {
            ClearColorConfig::Default => clear_color.0,
            ClearColorConfig::Custom(color) => color,
            ClearColorConfig::None => Color::NONE,
        };
        match lit_camera(view, extracted, stage, clear) {
            Ok(camera) => _ = lit.insert(entity, camera),
            Err(error) => painter.complain(error),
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

/// Keeps Bevy from queueing the sprites that the library draws in every view that sees them.
pub(super) fn withhold_mirrored(
    extracted: Option<ResMut<ExtractedSprites>>,
    (lit, shared): (Res<LitViews>, Res<Shared>),
    views: Query<(Entity, &ExtractedView, &RenderVisibleEntities), With<ExtractedCamera>>,
    mut wanted: Local<EntityHashSet>,
) {
    let Some(mut extracted) = extracted else { return };
    let stages: Vec<_> = views.iter().map(|it| lit.art_of((it.0, it.1), &shared)).collect();
    let is_mirrored = |entity| stages.iter().flatten().any(|stage| stage.draws(entity));
    if stages.iter().all(Option::is_none) {
        return;
    }
    wanted.clear();
    // A lone view wants none of them.
    for ((.., visible), stage) in views.iter().zip(&stages).filter(|_| stages.len() > 1) {
        let seen = visible.get::<Sprite>().into_iter().flat_map(|class| class.iter_visible());
        let left = seen.map(|it| it.1.id()).filter(|&it| stage.is_none_or(|own| !own.draws(it)));
        wanted.extend(left.filter(|&entity| is_mirrored(entity)));
    }
    extracted.sprites.retain(|it| !is_mirrored(it.main_entity) || wanted.contains(&it.main_entity));
}

/// Takes out those that were queued for the sake of another view.
pub(super) fn drop_mirrored(
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    (lit, shared): (Res<LitViews>, Res<Shared>),
    views: Query<(Entity, &ExtractedView)>,
) {
    for view in &views {
        if let Some(stage) = lit.art_of(view, &shared)
            && let Some(phase) = phases.get_mut(&view.1.retained_view_entity)
        {
            phase.items.retain(|(_, entity), _| !stage.draws(entity.id()));
        }
    }
}
