//! Calls the library's renderer within Bevy's frame.
//!
//! Bevy draws its own art as ever, and the library's art leaves holes in that at its z. One pass then
//! lights Bevy's picture and fills the holes. Where the library's art is over all of Bevy's, no holes
//! are needed. What is not to be lit is drawn after that.

mod camera;
mod cover;
mod fetch;
mod passes;
mod phase;
mod stats;
mod views;

use bevy::{
    core_pipeline::{
        Core2d, Core2dSystems,
        core_2d::{Transparent2d, main_opaque_pass_2d},
    },
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderStartup, RenderSystems,
        render_asset::AssetExtractionSystems,
        render_phase::{DrawFunctions, sort_phase_system},
        renderer::{RenderAdapter, RenderDevice, RenderQueue},
        view::ExtractedView,
    },
    sprite_render::queue_sprites,
};
use gloaming_render::{Renderer, Stencil};

pub use self::stats::LightingStats;
use crate::{
    Lighting,
    mirror::{Errands, HasRenderer, Mirror, Mirroring, Stage},
};

/// Call it once every plugin has been added.
pub(crate) fn join(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    let errands = app.world().resource::<Errands>().clone();
    let stats = app.world().resource::<LightingStats>().clone();
    let app = app.insert_resource(HasRenderer).sub_app_mut(RenderApp);
    app.insert_resource(stats).init_resource::<views::LitViews>();
    app.insert_resource(errands).add_systems(Render, fetch::fetch.in_set(RenderSystems::Cleanup));
    app.init_resource::<Shared>().init_resource::<phase::Plans>();
    app.init_resource::<DrawFunctions<Transparent2d>>();
    app.world().resource::<DrawFunctions<Transparent2d>>().write().add(phase::CutOut);
    // Bevy takes away the pixels of an image that is only for the GPU.
    app.add_systems(ExtractSchedule, extract.before(AssetExtractionSystems));
    app.add_systems(RenderStartup, start);
    let choose = (views::find_lit, views::withhold_mirrored).chain();
    app.add_systems(Render, choose.in_set(RenderSystems::Queue).before(queue_sprites));
    app.add_systems(
        Render,
        (
            views::drop_mirrored.before(sort_phase_system::<Transparent2d>),
            (phase::plan, passes::prepare_blits, cover::prepare)
                .chain()
                .after(sort_phase_system::<Transparent2d>),
        )
            .in_set(RenderSystems::PhaseSort),
    );
    app.add_systems(
        Core2d,
        (
            (passes::begin, cover::draw)
                .chain()
                .in_set(Core2dSystems::MainPass)
                .before(main_opaque_pass_2d),
            (passes::light, passes::draw_unlit)
                .chain()
                .after(Core2dSystems::MainPass)
                .before(Core2dSystems::EarlyPostProcess),
        ),
    );
}

/// The main world's scenes, from one extraction to the next.
#[derive(Resource, Default)]
struct Shared(Option<Mirror>);

impl Shared {
    /// What a view sees, if its camera is lit.
    fn seen_by(&self, view: &ExtractedView) -> Option<(&Stage, Lighting)> {
        self.0.as_ref()?.camera(view.retained_view_entity.main_entity.id())
    }
}

fn extract(mut main: ResMut<MainWorld>, mut shared: ResMut<Shared>) {
    shared.0 = None;
    main.run_schedule(Mirroring);
    shared.0 = Some(main.resource::<Mirror>().clone());
}

/// One renderer serves every camera.
#[derive(Resource)]
struct Painter {
    renderer: Renderer,
    /// That of the camera that is being drawn.
    stencil: Option<Stencil>,
    /// What was last logged, so that a fault is not logged on every frame.
    complaint: String,
}

impl Painter {
    fn complain(&mut self, error: impl ToString) {
        let error = error.to_string();
        if error != self.complaint {
            error!("a camera is not lit: {error}");
            self.complaint = error;
        }
    }
}

/// This runs again when Bevy replaces a device that was lost.
fn start(
    mut commands: Commands,
    adapter: Res<RenderAdapter>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let renderer = Renderer::new(&adapter, device.wgpu_device(), &queue);
    commands.insert_resource(Painter { renderer, stencil: None, complaint: String::new() });
}
