//! What is being edited: a file's text, and the images that have been painted for it.

mod address;
mod disk;
mod history;
mod kin;
mod markup;
mod opening;
mod paths;
mod recovery;
pub mod values;

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock},
};

use gloaming_formats::{Disk, Source, load_image, schema};
use gloaming_scene::Image;

use self::history::{History, State};
pub use self::{
    address::Address,
    kin::{Kin, can_carry, tie},
    markup::Markup,
    opening::{Kind, model_scale, stem},
    recovery::{Leftover, Recovery},
};

pub struct Document {
    now: State,
    markup: Markup,
    /// While the markup is ahead of the text of `now`: its own text, once that has been asked for.
    draft: Option<OnceLock<Arc<str>>>,
    /// As it was before the edit that is under way.
    settled: State,
    history: History,
    /// The text that there is no need to save.
    clean: Option<Arc<str>>,
    /// What the file, and each painted image's, held when it was last read or written.
    known_text: Option<Vec<u8>>,
    known_images: BTreeMap<PathBuf, Option<Image>>,
    /// The names that it has given to new images.
    made: BTreeSet<PathBuf>,
    /// Images from the disk, decoded.
    shelf: Mutex<BTreeMap<PathBuf, Image>>,
    /// Whether its name is one that the user has had a say in.
    pub is_named: bool,
    has_changes: bool,
    is_settled: bool,
    /// Counts changes to the text, and to files on the disk.
    pub revision: u64,
    /// Counts changes to the painted images.
    pub strokes: u64,
}

impl Document {
    pub fn path(&self) -> &Path {
        &self.now.path
    }

    pub fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().display().to_string()
    }

    pub fn text(&self) -> &str {
        let write = || self.markup.text_like(&self.now.text).into();
        self.draft.as_ref().map_or(&self.now.text, |draft| draft.get_or_init(write))
    }

    /// Brings the text of `now` up to date.
    fn write_out(&mut self) {
        if self.draft.is_some() {
            (self.now.text, self.draft) = (self.text().into(), None);
        }
    }

    pub fn markup(&self) -> &Markup {
        &self.markup
    }

    pub fn is_building(&self) -> bool {
        Kind::of(self.path()) == Kind::Building
    }

    /// The keys that a table may have.
    pub fn schema(&self, address: &Address) -> Option<&'static schema::Table> {
        if self.is_building() { schema::building() } else { schema::scene() }.at(&address.keys())
    }

    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Markup) -> T) -> T {
        let result = edit(&mut self.markup);
        if std::mem::take(&mut self.markup.is_changed) {
            self.draft = Some(OnceLock::new());
            (self.revision, self.is_settled) = (self.revision + 1, false);
        }
        result
    }

    /// Sets keys of many tables.
    pub fn set_each<'a>(&mut self, all: impl IntoIterator<Item = (&'a Address, values::Changes)>) {
        self.edit(|markup| all.into_iter().for_each(|(table, keys)| markup.set_all(table, keys)));
    }

    /// Text that does not parse is left alone.
    fn replace_text(&mut self, text: &str) -> Result<(), toml_edit::TomlError> {
        (self.markup, self.now.text, self.draft) = (Markup::parse(text)?, text.into(), None);
        (self.revision, self.is_settled) = (self.revision + 1, false);
        Ok(())
    }

    /// An image as it would be on the disk after a save.
    pub fn image(&self, file: &Path) -> Option<Image> {
        let mut shelf = self.shelf.lock().ok()?;
        self.now.images.get(file).or(shelf.get(file)).cloned().or_else(|| {
            let image = load_image(&Disk, file).ok()?;
            shelf.insert(file.into(), image.clone());
            Some(image)
        })
    }

    /// An image to paint on. It starts as its file is, or else as `blank`.
    pub fn paint(&mut self, file: &Path, blank: impl FnOnce() -> Image) -> &mut Image {
        if !self.now.images.contains_key(file) {
            let found = self.image(file);
            self.settled.images.extend(found.clone().map(|image| (file.into(), image)));
            self.known_images.insert(file.into(), found);
        }
        (self.strokes, self.is_settled) = (self.strokes + 1, false);
        let start = || self.settled.images.get(file).cloned().unwrap_or_else(blank);
        self.now.images.entry(file.into()).or_insert_with(start)
    }

    pub fn put_image(&mut self, file: &Path, image: Image) {
        *self.paint(file, || image.clone()) = image.clone();
    }

    /// A name like `{stem}{ending}` beside a file, that is nobody else's. With `may_replace` it may
    /// be that of an image that was made here, and is still in use.
    pub fn name_for(&mut self, beside: &Path, ending: &str, may_replace: bool) -> PathBuf {
        let is_free = |name: &PathBuf| match self.made.contains(name) {
            true => may_replace || !self.now.images.contains_key(name),
            false => !name.exists() && !self.now.images.contains_key(name),
        };
        let name = opening::names(beside, ending).find(is_free).unwrap_or_default();
        self.made.insert(name.clone());
        name
    }

    /// Whether no edit is under way.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Makes one step of all that has been done since the last.
    pub fn settle(&mut self) {
        if !self.is_settled {
            self.write_out();
            self.history.record(&self.settled, &self.now);
            self.restart();
        }
    }

    /// Drops the edit that is under way.
    pub fn cancel(&mut self) {
        self.travel(|_, _| {}, self.settled.clone());
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || !self.is_settled
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.settle();
        self.travel(History::undo, self.now.clone());
    }

    pub fn redo(&mut self) {
        self.settle();
        self.travel(History::redo, self.now.clone());
    }

    fn travel(&mut self, step: impl FnOnce(&mut History, &mut State), mut state: State) {
        step(&mut self.history, &mut state);
        let path = self.return_to(state).path;
        self.move_to(path);
        (self.revision, self.strokes) = (self.revision + 1, self.strokes + 1);
        self.restart();
    }

    /// Gives the state that it leaves.
    fn return_to(&mut self, state: State) -> State {
        (self.markup, self.draft) = (Markup::parse(&state.text).unwrap_or_default(), None);
        std::mem::replace(&mut self.now, state)
    }

    fn restart(&mut self) {
        self.markup.settle(&self.now.text);
        self.settled = self.now.clone();
        self.has_changes = self.is_text_changed() || self.changed_images().next().is_some();
        self.is_settled = true;
    }

    /// Whether closing it would lose anything.
    pub fn has_changes(&self) -> bool {
        self.has_changes || !self.is_settled
    }

    fn is_text_changed(&self) -> bool {
        self.clean.as_ref() != Some(&self.now.text)
    }

    fn changed_images(&self) -> impl Iterator<Item = (&PathBuf, &Image)> {
        let known = |file| self.known_images.get(file).and_then(Option::as_ref);
        self.now.images.iter().filter(move |&(file, image)| known(file) != Some(image))
    }

    /// The disk as it would be if the file held `text`, and the images were saved.
    pub fn source<'a>(&'a self, text: &'a str) -> impl Source {
        Unsaved { document: self, text }
    }
}

struct Unsaved<'a> {
    document: &'a Document,
    text: &'a str,
}

impl Source for Unsaved<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.document.path() { Ok(self.text.into()) } else { Disk.read(path) }
    }

    fn image(&self, path: &Path) -> Option<Image> {
        self.document.image(path)
    }
}
