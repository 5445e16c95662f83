//! Keeps the library's scenes in step with the game's entities, by change detection.
//!
//! The main and the render world share the scenes with no copy and no lock. They change only during
//! extraction, when both worlds stand still and the render world has let go of them.

#[cfg(feature = "avian")]
mod avian;
mod changes;
mod errands;
#[cfg(feature = "formats")]
mod files;
mod frame;
mod images;
mod layering;
mod orders;
mod pieces;
mod riders;
mod settings;
mod sprites;
mod stage;
mod table;

use std::sync::Arc;

use bevy::{
    camera::visibility::{RenderLayers, VisibilityPlugin},
    ecs::{
        entity::EntityHashMap,
        entity_disabling::Disabled,
        schedule::{ScheduleLabel, SingleThreadedExecutor},
    },
    prelude::*,
    sprite::Anchor,
};
use gloaming_render::Repertoire;

use self::changes::{Notes, touch};
pub(crate) use self::{
    errands::{Errand, Errands},
    frame::degrees,
    orders::{order_of, z_of},
    stage::Stage,
};
use crate::{
    Emitter, Light, Lighting, Occluder, Platform, PrepareLighting, SceneProjection, SpriteLighting,
    Zone,
};

/// Runs on the main world, once a frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mirroring;

/// The renderer runs [`Mirroring`] as it extracts.
#[derive(Resource)]
pub(crate) struct HasRenderer;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    Begin,
    Carriers,
    Riders,
    End,
}

pub(crate) fn plugin(app: &mut App) {
    use Step::*;
    let mut schedule = Schedule::new(Mirroring);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.configure_sets((Begin, Carriers, Riders, End).chain()).add_systems((
        (follow_cameras, images::refresh).chain().in_set(Begin),
        sprites::mirror.in_set(Carriers),
        (
            riders::mirror::<Light>,
            riders::mirror::<Occluder>,
            riders::mirror::<Platform>,
            riders::mirror::<Zone>,
            riders::mirror::<Emitter>,
        )
            .chain()
            .in_set(Riders),
        (layering::find_top, layering::raise_overhead, settings::mirror, prepare, changes::forget)
            .chain()
            .in_set(End),
    ));
    app.add_schedule(schedule).init_resource::<Mirror>().init_resource::<Notes>();
    app.add_observer(touch::<Add, Disabled>).add_observer(touch::<Remove, Disabled>);
    app.add_observer(touch::<Remove, RenderLayers>).add_observer(touch::<Remove, Anchor>);
    app.add_observer(touch::<Remove, Sprite>).add_observer(touch::<Remove, SpriteLighting>);
    app.add_observer(touch::<Remove, Light>).add_observer(touch::<Remove, Occluder>);
    app.add_observer(touch::<Remove, Platform>).add_observer(touch::<Remove, Zone>);
    app.add_observer(touch::<Remove, Emitter>);
    app.add_systems(PostUpdate, riders::light_traced_sprites).add_plugins(images::plugin);
    #[cfg(feature = "formats")]
    app.add_plugins(files::plugin);
    #[cfg(feature = "avian")]
    app.add_plugins(avian::plugin);
    let alone = |world: &mut World| world.run_schedule(Mirroring);
    app.add_systems(Last, alone.run_if(not(resource_exists::<HasRenderer>)));
}

pub(crate) fn join(app: &mut App) {
    images::join(app);
    if app.is_plugin_added::<VisibilityPlugin>() {
        app.insert_resource(changes::CanHide);
    }
}

/// A scene for each set of `RenderLayers` that a lit camera has.
#[derive(Resource, Clone)]
pub(crate) struct Mirror(Arc<Stages>);

struct Stages {
    /// Never empty. That of the first camera comes first.
    all: Vec<Stage>,
    cameras: EntityHashMap<(usize, Lighting)>,
    repertoire: Repertoire,
}

impl Default for Mirror {
    fn default() -> Self {
        let all = vec![Stage::new(default(), default())];
        Self(Arc::new(Stages { all, cameras: default(), repertoire: default() }))
    }
}

impl Mirror {
    pub fn first(&self) -> &Stage {
        &self.0.all[0]
    }

    /// What a camera sees, if it is lit.
    pub fn camera(&self, camera: Entity) -> Option<(&Stage, Lighting)> {
        let &(index, lighting) = self.0.cameras.get(&camera)?;
        Some((&self.0.all[index], lighting))
    }

    /// All that the game has asked to have prepared.
    pub fn repertoire(&self) -> &Repertoire {
        &self.0.repertoire
    }

    fn edit(&mut self) -> &mut Stages {
        Arc::get_mut(&mut self.0).expect("the render world lets go before the scenes change")
    }

    fn stages(&mut self) -> &mut [Stage] {
        &mut self.edit().all
    }
}

fn follow_cameras(
    mut mirror: ResMut<Mirror>,
    mut notes: ResMut<Notes>,
    projection: Option<Res<SceneProjection>>,
    cameras: Query<(Entity, &Camera, &Lighting, Option<&RenderLayers>), With<Camera2d>>,
) {
    let projection = projection.map_or(default(), |projection| (*projection).into());
    let Stages { all, cameras: known, .. } = mirror.edit();
    let mut spare = std::mem::take(all);
    let unseen = spare[0].layers.clone();
    let mut stage_of = |layers: &RenderLayers| {
        all.iter().position(|stage| stage.layers == *layers).unwrap_or_else(|| {
            let kept =
                spare.iter().position(|it| it.layers == *layers && it.projection == projection);
            notes.everything |= kept.is_none();
            let new = || Stage::new(layers.clone(), projection);
            all.push(kept.map_or_else(new, |index| spare.swap_remove(index)));
            all.len() - 1
        })
    };
    known.clear();
    for (entity, _, &lighting, layers) in cameras.iter().sort_by_key::<&Camera, _>(|it| it.order) {
        known.insert(entity, (stage_of(layers.unwrap_or_default()), lighting));
    }
    if known.is_empty() {
        stage_of(&unseen);
    }
}

fn prepare(mut mirror: ResMut<Mirror>, asked: Option<Res<PrepareLighting>>) {
    let Stages { all, repertoire, .. } = mirror.edit();
    match asked.map(|asked| asked.gathers) {
        Some(true) => all.iter().for_each(|stage| repertoire.add(&stage.scene)),
        Some(false) => {}
        None => *repertoire = default(),
    }
}
