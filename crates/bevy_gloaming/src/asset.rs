//! Scene files, maps and buildings, through Bevy's `AssetServer`.

use std::{
    collections::{BTreeMap, HashMap},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use bevy::{
    asset::{AssetLoader, AssetPath, LoadContext, io::Reader},
    prelude::*,
};
use gloaming_formats::{Items, Options, Source};
use gloaming_scene::Scene;

use crate::lock;

pub(crate) fn join(app: &mut App) {
    if let Some(server) = app.world().get_resource::<AssetServer>().cloned()
        && !app.world().contains_resource::<Assets<SceneAsset>>()
    {
        app.init_asset::<SceneAsset>().register_asset_loader(Loader { server, extras: default() });
    }
}

/// A scene file, map, building or model, with all the files that it names. It is loaded again when
/// any of them changes.
#[derive(Asset, TypePath)]
pub struct SceneAsset {
    pub(crate) path: PathBuf,
    /// Each file's bytes, or why there are none.
    files: HashMap<PathBuf, Result<Vec<u8>, String>>,
    /// The files that are wanted as images. They are decoded as they are fetched, which spares the
    /// frame that adds them.
    images: HashMap<PathBuf, gloaming_scene::Image>,
    origin: Option<(Loader, AssetPath<'static>)>,
}

impl SceneAsset {
    /// The file at `path`, among files in memory.
    pub fn new(
        path: impl Into<PathBuf>,
        files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path, Ok(bytes))).collect();
        Self { path: path.into(), files, images: default(), origin: None }
    }

    /// Gives what `read` does, and the files that it asked for in vain.
    fn noting<T>(&self, read: impl FnOnce(&dyn Source) -> T) -> (T, Missing) {
        let source = Noting { asset: self, missing: Mutex::default() };
        (read(&source), std::mem::take(&mut lock(&source.missing)))
    }

    /// Adds its items to a scene, or logs why not. If the options need files that it lacks, as
    /// another level may, it is loaded again with those.
    pub(crate) fn add_to(&self, scene: &mut Scene, options: &Options) -> Option<Items> {
        let (items, missing) =
            self.noting(|source| gloaming_formats::add_scene(scene, source, &self.path, options));
        match (&items, &self.origin) {
            (Err(_), Some((loader, path))) if !missing.is_empty() => {
                lock(&loader.extras).entry(path.clone()).or_default().extend(missing);
                loader.server.reload(path.clone());
            }
            (Err(problems), _) => error!("{problems}"),
            _ => {}
        }
        items.ok()
    }
}

/// Files, each with the form in which it was first asked for.
type Missing = BTreeMap<PathBuf, Form>;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Bytes,
    Image,
}

struct Noting<'a> {
    asset: &'a SceneAsset,
    missing: Mutex<Missing>,
}

impl Source for Noting<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Some(file) = self.asset.files.get(path) else {
            lock(&self.missing).entry(path.into()).or_insert(Form::Bytes);
            return Err(io::ErrorKind::NotFound.into());
        };
        file.clone().map_err(io::Error::other)
    }

    fn image(&self, path: &Path) -> Option<gloaming_scene::Image> {
        let image = self.asset.images.get(path).cloned();
        if image.is_none() && !self.asset.files.contains_key(path) {
            lock(&self.missing).entry(path.into()).or_insert(Form::Image);
        }
        image
    }
}

#[derive(TypePath, Clone)]
struct Loader {
    server: AssetServer,
    /// The files that an asset needs beyond those of its default options.
    extras: Arc<Mutex<HashMap<AssetPath<'static>, Missing>>>,
}

impl AssetLoader for Loader {
    type Asset = SceneAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<SceneAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (path, source) =
            (context.path().path().to_owned(), context.path().source().clone_owned());
        let mut asset = SceneAsset::new(&path, [(path.clone(), bytes)]);
        asset.origin = Some((self.clone(), context.path().clone()));
        let mut missing = lock(&self.extras).get(context.path()).cloned().unwrap_or_default();
        // The formats cannot wait for a file, so each round fetches those that the last one lacked.
        loop {
            for (path, form) in missing {
                let file = AssetPath::from_path_buf(path.clone()).with_source(source.clone());
                let bytes = match file.is_unapproved() {
                    true => Err("it is outside the folder of assets".into()),
                    false => {
                        context.read_asset_bytes(file).await.map_err(|error| error.to_string())
                    }
                };
                asset.files.insert(path.clone(), bytes);
                if form == Form::Image
                    && let (Ok(image), _) =
                        asset.noting(|source| gloaming_formats::load_image(source, &path))
                {
                    asset.files.remove(&path);
                    asset.images.insert(path, image);
                }
            }
            let result;
            (result, missing) =
                asset.noting(|source| gloaming_formats::load(source, &path, &default()).map(drop));
            if missing.is_empty() {
                return Ok(result.map(|()| asset)?);
            }
        }
    }

    /// Any other file is taken when a `SceneAsset` is asked for. Maps are left to their own plugins.
    fn extensions(&self) -> &[&str] {
        &["scene.toml", "building.toml"]
    }
}
