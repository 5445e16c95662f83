//! A scene that is being filled from files.

use std::path::PathBuf;

use gloaming_scene::{Color, Handle, Image, Item, Light, Scene};
use rustc_hash::FxHashMap;

use crate::{
    Items,
    auto_normals::AutoNormals,
    images,
    keys::Keys,
    reader::{Link, Reader},
    schema::{Form, How},
};

/// An image's file, and the colour that is made transparent in it.
type ImageKey = (PathBuf, Option<[u8; 4]>);

pub(crate) struct Stage<'a> {
    pub reader: &'a Reader<'a>,
    pub scene: &'a mut Scene,
    pub items: Items,
    pub normals: AutoNormals,
    images: FxHashMap<ImageKey, Option<Handle<Image>>>,
}

impl<'a> Stage<'a> {
    pub fn new(reader: &'a Reader<'a>, scene: &'a mut Scene) -> Self {
        Self {
            reader,
            scene,
            items: Items::default(),
            normals: AutoNormals::default(),
            images: FxHashMap::default(),
        }
    }

    pub fn add<T: Item>(&mut self, name: &str, item: T) -> Handle<T> {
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
        keys.note(key, || How::Form(Form::Image));
        self.keyed_image(&keys.link(key)?, None)
    }

    /// The images that a key lists, if all of them can be read.
    pub fn images(&mut self, keys: &Keys, key: &'static str) -> Option<Vec<Handle<Image>>> {
        let (names, spot) = (keys.get::<Vec<String>>(key)?, keys.node(key)?.spot);
        let read = |name: &String| self.keyed_image(&self.reader.link(spot, name), None);
        names.iter().map(read).collect::<Vec<_>>().into_iter().collect()
    }

    /// An image in which one colour may stand for transparency. Each is read once.
    pub fn keyed_image(&mut self, link: &Link, clear: Option<Color>) -> Option<Handle<Image>> {
        let key = (link.path.clone(), clear.map(Color::to_bytes));
        if let Some(&known) = self.images.get(&key) {
            return known;
        }
        let handle = images::read(self.reader, link).map(|mut image| {
            if let Some(clear) = key.1 {
                let keyed = image.pixels_mut().iter_mut().filter(|pixel| **pixel == clear);
                keyed.for_each(|pixel| *pixel = [0; 4]);
            }
            self.add("", image)
        });
        self.images.insert(key, handle);
        handle
    }
}
