//! What every panel works on.

mod copying;
mod names;

use std::path::{Path, PathBuf};

use glam::Vec3;

pub use self::copying::ASIDE;
use crate::{
    document::{
        Address, Document, Kin, Kind, Markup, model_scale,
        values::{self, Changes},
    },
    preview::Preview,
};

/// What a file is wanted for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    SaveAs,
    /// To stand at a point, in a list such as `sprite`.
    Place(&'static str, Vec3),
    /// To be the value of a key, which takes an image or else any file.
    Key {
        table: Address,
        key: String,
        is_image: bool,
    },
    HeightMap,
}

/// What a panel asks of the window.
pub enum Request {
    Browse(Purpose),
    /// Opens a building's file, with a way back.
    Visit(PathBuf),
}

pub struct Work {
    pub document: Document,
    pub preview: Preview,
    pub selection: Vec<Address>,
    pub request: Option<Request>,
    /// What has just happened, until the next click.
    pub notice: String,
}

impl Work {
    pub fn new(document: Document) -> Self {
        let mut preview = Preview::default();
        preview.refresh(&document, true);
        Self { document, preview, selection: Vec::new(), request: None, notice: String::new() }
    }

    pub fn markup(&self) -> &Markup {
        self.document.markup()
    }

    /// The sprite or building that is being worked on.
    pub fn subject(&self) -> Option<Address> {
        if self.document.is_building() {
            return Some(Address::ROOT);
        }
        Some(self.selection.first()?.top())
            .filter(|top| ["sprite", "building"].contains(&top.kind()))
    }

    pub fn building(&self) -> Option<Address> {
        self.subject().filter(|subject| subject.kind() != "sprite")
    }

    /// Adds a table, with a value for each key that it needs.
    pub fn add(&mut self, parent: &Address, list: &str, keys: Changes) -> Address {
        let address = self.document.edit(|markup| markup.add(parent, list, values::table(keys)));
        self.tidy(&address);
        self.selection = vec![address.clone()];
        address
    }

    /// Drops the keys that no longer apply to a table, and starts those that it now needs, but
    /// for names and files.
    pub fn tidy(&mut self, address: &Address) {
        let Some(schema) = self.document.schema(address) else { return };
        self.document.edit(|markup| {
            for key in &schema.keys {
                let keys = markup.get(address);
                if !key.applies(|other| keys.word(other)) {
                    markup.unset(address, &key.name);
                } else if key.needed && !keys.has(&key.name) && key.sample() != "\"\"" {
                    key.sample()
                        .parse()
                        .into_iter()
                        .for_each(|it| markup.set(address, &key.name, it));
                }
            }
        });
    }

    /// Puts an image, a building, a map or a model into the scene.
    pub fn place(&mut self, file: &Path, as_building: bool, position: Vec3) {
        let (list, key) = match Kind::of(file) {
            Kind::Image => (if as_building { "building" } else { "sprite" }, "image"),
            Kind::Building => ("building", "file"),
            Kind::Map => ("map", "file"),
            Kind::Model => ("model", "file"),
            Kind::Scene => return self.notice = "One scene cannot be placed in another.".into(),
        };
        let mut keys =
            vec![(key, self.document.naming(file)), ("position", values::place(position))];
        keys.extend(model_scale(file));
        if list == "sprite" && self.preview.camera.projection.shows_height() {
            keys.push(("stance", "upright".into()));
        }
        self.add(&Address::ROOT, list, keys);
    }

    /// Those of the selection that are not within another.
    pub fn outermost(&self) -> Vec<Address> {
        let mut all = self.selection.clone();
        all.retain(|it| it.depth() > 0);
        all.sort();
        all.dedup_by(|later, earlier| later.is_in(earlier));
        all
    }

    /// Deletes the selection, and what is attached to it. What names a material goes without.
    pub fn delete(&mut self) {
        self.selection = Vec::from_iter(Kin::of(self.markup()).with_riders(self.selection.clone()));
        let doomed = self.outermost();
        let users = names::material_users(self.markup(), &doomed);
        self.document.edit(|markup| {
            users.iter().for_each(|(user, key)| markup.unset(user, key));
            markup.remove(&doomed);
        });
        self.selection =
            Vec::from_iter(doomed.first().map(Address::parent).filter(|it| it.depth() > 0));
    }
}
