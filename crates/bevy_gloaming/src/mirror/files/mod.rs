//! What comes from files: buildings, scenes and maps. Each is read straight into the scene.

mod buildings;
mod contents;
mod models;
mod tiles;

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};
use gloaming_formats::{Items, Options};
use gloaming_scene as gs;

use self::contents::Contents;
use super::{
    Mirror, Mirroring, Stage, Step,
    changes::{Changes, Notes, changed_asset, touch},
    frame::Frame,
    order_of,
    settings::Settings,
};
use crate::{Building, Model, SceneAsset, SceneFile};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<AssetEvent<SceneAsset>>();
    app.add_observer(touch::<Remove, Building>).add_observer(touch::<Remove, SceneFile>);
    app.add_observer(touch::<Remove, Model>);
    let systems = (refresh, buildings::mirror, models::mirror, mirror, gather_settings).chain();
    app.add_systems(Mirroring, systems.in_set(Step::Carriers).after(super::sprites::mirror));
}

#[derive(Default)]
pub(super) struct Files {
    buildings: Kinds<gs::Sprite>,
    models: Kinds<gs::Model>,
    opened: BTreeMap<Entity, Opened>,
    /// The entity that each lamp of those belongs to.
    lamps: HashMap<gs::Handle<gs::Light>, Entity>,
    /// Whether any has been read or closed on this frame.
    has_others: bool,
}

impl Files {
    pub fn owner(&self, lamp: gs::Handle<gs::Light>) -> Option<Entity> {
        self.lamps.get(&lamp).copied()
    }
}

/// For each asset that has been asked for, its one item and all that this needs, if it could be used.
type Kinds<T> = HashMap<AssetId<SceneAsset>, Option<(T, Items)>>;

/// The item that every entity with this file is a copy of. The file's name has one of `endings`.
fn original<T: gs::Item + Clone>(
    stage: &mut Stage,
    kinds: fn(&mut Files) -> &mut Kinds<T>,
    (id, assets): (AssetId<SceneAsset>, &Assets<SceneAsset>),
    (component, endings): (&str, &[&str]),
) -> Option<T> {
    if !kinds(&mut stage.files).contains_key(&id) {
        let asset = assets.get(id)?;
        let name = asset.path.to_string_lossy();
        let fits = endings.iter().any(|ending| name.to_lowercase().ends_with(ending));
        if !fits {
            error!(
                "{name}: a `{component}` needs a file whose name ends in {}",
                endings.join(" or ")
            );
        }
        let kind = fits.then(|| read(stage, asset, default())).flatten().and_then(|(items, _)| {
            let item = stage.scene.remove(*items.all::<T>().first()?)?;
            // A file that is shown alone is given light to be seen by.
            items.all::<gs::Light>().iter().for_each(|&light| drop(stage.scene.remove(light)));
            Some((item, items))
        });
        kinds(&mut stage.files).insert(id, kind);
    }
    Some(kinds(&mut stage.files)[&id].as_ref()?.0.clone())
}

struct Opened {
    /// What was asked for. Its handle does not keep the asset.
    asked: (AssetId<SceneAsset>, SceneFile),
    is_stale: bool,
    /// There are none if the file could not be used.
    contents: Option<Contents>,
}

/// Adds an asset's items to the scene, and takes the settings that it gives.
fn read(stage: &mut Stage, asset: &SceneAsset, options: Options) -> Option<(Items, Settings)> {
    let options = Options { projection: Some(stage.projection), time: stage.scene.time, ..options };
    Settings::take(&mut stage.scene);
    let items = asset.add_to(&mut stage.scene, &options);
    let settings = Settings::take(&mut stage.scene);
    Some((items?, settings))
}

fn open(
    stage: &mut Stage,
    owner: Entity,
    asset: &SceneAsset,
    file: &SceneFile,
) -> Option<Contents> {
    let contents = Contents::new(stage, asset, file)?;
    stage.files.lamps.extend(contents.items.all::<gs::Light>().iter().map(|&lamp| (lamp, owner)));
    Some(contents)
}

fn close(stage: &mut Stage, contents: Contents) {
    contents.items.all::<gs::Light>().iter().for_each(|lamp| _ = stage.files.lamps.remove(lamp));
    contents.items.remove_from(&mut stage.scene);
}

fn refresh(
    mut mirror: ResMut<Mirror>,
    mut notes: ResMut<Notes>,
    mut events: MessageReader<AssetEvent<SceneAsset>>,
) {
    for id in events.read().filter_map(changed_asset) {
        notes.assets.insert(id.untyped());
        for Stage { files, scene, .. } in mirror.stages() {
            let building = files.buildings.remove(&id).flatten().map(|kind| kind.1);
            let model = files.models.remove(&id).flatten().map(|kind| kind.1);
            building.into_iter().chain(model).for_each(|items| items.remove_from(scene));
            files.opened.values_mut().for_each(|opened| opened.is_stale |= opened.asked.0 == id);
        }
    }
}

fn mirror(mut changes: Changes<SceneFile>, assets: Option<Res<Assets<SceneAsset>>>) {
    changes.each(
        |file, _, changed| changed.contains(&file.file.id().untyped()),
        |stage, entity, found| {
            let before = stage.files.opened.remove(&entity);
            let found = found.and_then(|it| Some((assets.as_ref()?.get(&it.component.file)?, it)));
            if before.is_none() && found.is_none() {
                return;
            }
            stage.orders.set_file(entity, None);
            let asked = found.as_ref().map(|(_, found)| {
                (
                    found.component.file.id(),
                    SceneFile { file: default(), ..found.component.clone() },
                )
            });
            let kept = match before {
                Some(before) if !before.is_stale && Some(&before.asked) == asked.as_ref() => {
                    Some(before.contents)
                }
                Some(Opened { contents: Some(contents), .. }) => {
                    close(stage, contents);
                    None
                }
                _ => None,
            };
            stage.files.has_others |= kept.is_none();
            if let (Some((asset, found)), Some(asked)) = (found, asked) {
                let mut contents =
                    kept.unwrap_or_else(|| open(stage, entity, asset, found.component));
                let frame = Frame::of(found.transform, stage.projection, found.visible);
                let order = order_of(found.transform.translation().z);
                if let Some(contents) = &mut contents {
                    contents.place(&mut stage.scene, frame, order);
                    let rank = found.component.art.then(|| stage.rank(order, true));
                    stage.orders.set_file(entity, rank);
                }
                stage.files.opened.insert(entity, Opened { asked, is_stale: false, contents });
            }
        },
    );
}

/// Lays the settings of the files over each other.
fn gather_settings(mut mirror: ResMut<Mirror>) {
    for Stage { files, from_files, .. } in mirror.stages() {
        if std::mem::take(&mut files.has_others) {
            let all = files.opened.values().filter_map(|opened| opened.contents.as_ref());
            *from_files = all.map(|it| &it.settings).fold(Settings::default(), Settings::overlay);
        }
    }
}
