//! What every panel works on.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use glam::Vec3;
use toml_edit::Table;

use crate::{
    document::{
        Address, Document, Kin, Kind, Markup, can_carry, model_scale, tie,
        values::{self, Changes},
    },
    preview::Preview,
};

/// How far a copy is put from its original.
pub const ASIDE: Vec3 = Vec3::new(16.0, -16.0, 0.0);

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

    /// Deletes the selection, and what is attached to it.
    pub fn delete(&mut self) {
        self.selection = Vec::from_iter(Kin::of(self.markup()).with_riders(self.selection.clone()));
        let doomed = self.outermost();
        self.document.edit(|markup| doomed.iter().rev().for_each(|it| markup.remove(it)));
        self.selection =
            Vec::from_iter(doomed.first().map(Address::parent).filter(|it| it.depth() > 0));
    }

    /// The selection, as the text of a file.
    pub fn copy(&self) -> String {
        self.markup().only(&self.outermost()).text_like("")
    }

    pub fn duplicate(&mut self, shift: Vec3) {
        let copy = |it: Address| (it.parent(), self.markup().copy(&it), it);
        let copies =
            self.outermost().into_iter().filter(|it| it.index().is_some()).map(copy).collect();
        self.insert(copies, shift);
    }

    /// Adds the tables of some text, to whatever is selected or round it that can hold them.
    pub fn paste(&mut self, text: &str, within: &Address, shift: Vec3) {
        let pasted = Markup::parse(text).unwrap_or_default();
        let near = self.selection.first().map_or(within.clone(), Address::parent);
        let holders = [Some(near), Some(within.clone()), self.selection.first().cloned()];
        let copy = |it: Address| {
            let fits = |holder: &&Address| self.document.schema(&holder.table(it.kind())).is_some();
            Some((holders.iter().flatten().find(fits)?.clone(), pasted.copy(&it), it))
        };
        let tables = pasted.children(&Address::ROOT).into_iter().filter(|it| it.index().is_some());
        let copies: Vec<_> = tables.filter_map(copy).collect();
        if copies.is_empty() {
            self.notice = "The clipboard holds nothing that can go here.".into();
        }
        self.insert(copies, shift);
    }

    /// Adds each table to a parent, in the list that an address names. A copy rides on the copy of
    /// its carrier, if there is one.
    fn insert(&mut self, copies: Vec<(Address, Table, Address)>, shift: Vec3) {
        let mut names = Names::of(self.markup());
        let given = copies.iter().filter_map(|copy| copy.1.get("name")?.as_str());
        let renamed: HashMap<_, _> = given.map(|it| (it.to_owned(), names.claim(it))).collect();
        let carriers = copies.iter().filter(|copy| can_carry(&copy.2));
        let carriers: HashSet<_> =
            carriers.filter_map(|copy| copy.1.get("name")?.as_str().map(String::from)).collect();
        let insert = |markup: &mut Markup, (parent, table, like): (Address, Table, Address)| {
            let added = markup.add(&parent, like.kind(), table);
            let (keys, mut changes) = (markup.get(&added), Changes::new());
            let is_placed =
                keys.has("position") || ["sprite", "light", "occluder"].contains(&like.kind());
            match tie(keys).filter(|(_, carrier)| carriers.contains(*carrier)) {
                Some((key, carrier)) => changes.push((key, (&renamed[carrier]).into())),
                None if is_placed => {
                    changes.push(("position", values::place(keys.position() + shift)))
                }
                None => {}
            }
            changes.extend(keys.text("name").map(|name| ("name", (&renamed[name]).into())));
            markup.set_all(&added, changes);
            added
        };
        let added: Vec<_> =
            self.document.edit(|markup| copies.into_iter().map(|it| insert(markup, it)).collect());
        if !added.is_empty() {
            self.selection = added;
        }
    }

    /// Renames a table, and with it all that name it.
    pub fn rename(&mut self, address: &Address, name: &str) {
        let markup = self.markup();
        if name.is_empty() || Names::of(markup).taken.contains(name) {
            return;
        }
        let kin = Kin::of(markup);
        let mut users =
            Vec::from_iter(kin.riders(address).map(|(it, key)| (it.clone(), key.to_owned())));
        if let ("material", Some(old)) = (address.kind(), markup.get(address).text("name")) {
            for table in markup.family(&Address::ROOT) {
                let keys = markup.get(&table).entries().filter(|(key, value)| {
                    (*key == "material" || table.kind() == "materials")
                        && value.as_str() == Some(old)
                });
                users.extend(keys.map(|(key, _)| (table.clone(), key.to_owned())));
            }
        }
        self.document.edit(|markup| {
            users.iter().for_each(|(user, key)| markup.set(user, key, name.into()));
            markup.set(address, "name", name.into());
        });
    }
}

/// The names that are in use.
struct Names {
    taken: HashSet<String>,
    /// For each stem, the last number that was tried after it.
    counts: HashMap<String, u32>,
}

impl Names {
    fn of(markup: &Markup) -> Self {
        let all = markup.family(&Address::ROOT);
        let taken = all.iter().filter_map(|it| markup.get(it).text("name")).map(String::from);
        Self { taken: taken.collect(), counts: HashMap::new() }
    }

    /// That name if it is free, or else one like it.
    fn claim(&mut self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        let (count, mut name) = (self.counts.entry(stem.into()).or_insert(1), wanted.to_owned());
        while !self.taken.insert(name.clone()) {
            *count += 1;
            name = format!("{stem} {count}");
        }
        name
    }
}
