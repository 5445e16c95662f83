//! A scene that is being filled from files.

use std::{path::PathBuf, rc::Rc};

use gloaming_scene::{Color, Handle, Image, Item, Light, Scene};
use rustc_hash::FxHashMap;

use crate::{
    Items, Problems, Source,
    auto_normals::AutoNormals,
    backlog::Backlog,
    images::{self, Way},
    keys::Keys,
    ldtk::Project,
    limits,
    reader::{Link, Reader},
    things::frames::Sheet,
};

/// An image's file, the colour that is made transparent in it, and which way up it is.
type ImageKey = (PathBuf, Option<[u8; 4]>, Way);

pub(crate) struct Stage<'a> {
    pub reader: &'a Reader<'a>,
    pub scene: &'a mut Scene,
    pub items: Items,
    pub normals: AutoNormals,
    /// Each is read once, however many of its levels are shown.
    pub projects: FxHashMap<PathBuf, Rc<Project>>,
    pub backlog: Backlog,
    images: FxHashMap<ImageKey, Option<Handle<Image>>>,
    sheets: FxHashMap<(PathBuf, Option<usize>), Option<Rc<Sheet>>>,
}

impl<'a> Stage<'a> {
    pub fn new(reader: &'a Reader<'a>, scene: &'a mut Scene) -> Self {
        Self {
            reader,
            scene,
            items: Items::default(),
            normals: AutoNormals::default(),
            projects: FxHashMap::default(),
            backlog: Backlog::default(),
            images: FxHashMap::default(),
            sheets: FxHashMap::default(),
        }
    }

    /// Fills a scene by `read`, and gives its result, what it added and the files that it read. If
    /// there is any problem, the scene keeps none of it.
    pub fn fill<T>(
        scene: &mut Scene,
        source: &dyn Source,
        read: impl FnOnce(&mut Stage) -> Option<T>,
    ) -> Result<(T, Items, Vec<PathBuf>), Problems> {
        let reader = Reader::new(source);
        let mut stage = Stage::new(&reader, scene);
        let result = read(&mut stage);
        stage.make_normals();
        let items = stage.items;
        match reader.finish(result) {
            Ok((result, files)) => Ok((result, items, files)),
            Err(problems) => {
                items.remove_from(scene);
                Err(problems)
            }
        }
    }

    pub fn add<T: Item>(&mut self, name: &str, item: T) -> Handle<T> {
        self.reader.spend(limits::ITEM + name.len() as u64, "so many things");
        let handle = self.scene.add(item);
        self.items.record(name, handle);
        handle
    }

    /// A flicker seed that no earlier lamp was given.
    pub fn next_seed(&self) -> u32 {
        self.scene.count::<Light>() as u32
    }

    /// The image that a key names.
    pub fn image(&mut self, keys: &Keys, key: &'static str) -> Option<Handle<Image>> {
        self.seen_image(&keys.image_link(key)?)
    }

    /// The frames of the image that a key names. For a map of other art, `count` is how many that has.
    pub fn sheet(
        &mut self,
        keys: &Keys,
        key: &'static str,
        count: Option<usize>,
    ) -> Option<Rc<Sheet>> {
        let link = keys.image_link(key)?;
        let known = (link.path.clone(), count);
        if !self.sheets.contains_key(&known) {
            let sheet = Sheet::read(self.reader, &link, count, |image| self.add("", image));
            self.sheets.insert(known.clone(), sheet.map(Rc::new));
        }
        self.sheets[&known].clone()
    }

    /// The images that a key lists, if all of them can be read.
    pub fn images(&mut self, keys: &Keys, key: &'static str) -> Option<Vec<Handle<Image>>> {
        let (names, spot) = (keys.get::<Vec<String>>(key)?, keys.node(key)?.spot);
        let read = |name: &String| self.seen_image(&self.reader.link(spot, name));
        names.iter().map(read).collect::<Vec<_>>().into_iter().collect()
    }

    fn seen_image(&mut self, link: &Link) -> Option<Handle<Image>> {
        self.read_image(link, Way::seen(link))
    }

    /// An image of a map or a model.
    pub fn stored_image(&mut self, link: &Link) -> Option<Handle<Image>> {
        self.read_image(link, Way::Stored)
    }

    /// The same, with a colour that stands for transparency. It may be blank until
    /// [`Self::decode_backlog`].
    pub fn later_image(&mut self, link: &Link, clear: Option<Color>) -> Option<Handle<Image>> {
        self.once(link, clear, Way::Stored, |stage| stage.put_off(link, clear))
    }

    fn read_image(&mut self, link: &Link, way: Way) -> Option<Handle<Image>> {
        self.once(link, None, way, |stage| {
            let image = images::read(stage.reader, link, way)?;
            Some(stage.add("", image))
        })
    }

    /// Each image is read once.
    fn once(
        &mut self,
        link: &Link,
        clear: Option<Color>,
        way: Way,
        read: impl FnOnce(&mut Self) -> Option<Handle<Image>>,
    ) -> Option<Handle<Image>> {
        let key = (link.path.clone(), clear.map(Color::to_bytes), way);
        if let Some(&known) = self.images.get(&key) {
            return known;
        }
        let handle = read(self);
        self.images.insert(key, handle);
        handle
    }
}
