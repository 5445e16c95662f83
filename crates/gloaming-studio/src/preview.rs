//! The scene that the document stands for, from the same reader as `gloaming render` uses.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    time::{Duration, Instant},
};

use gloaming_formats::{Items, Options, add_scene, load};
use gloaming_scene::{Camera, Handle, Projection, Scene, Sprite};

use crate::document::{Address, Document, Kin};

/// A file that takes longer than this to read is read only in part during a drag.
const QUICK: Duration = Duration::from_millis(10);

/// The lists that become sprites, in the order in which the reader adds them.
const SPRITES: [&str; 2] = ["sprite", "building"];

#[derive(Default)]
pub struct Preview {
    /// The last one that was sound.
    pub scene: Scene,
    /// The file's own.
    pub camera: Camera,
    /// The view that a building's own file is shown in, having no camera.
    pub projection: Option<Projection>,
    /// Whether the user is dragging or typing, so that more edits of the same tables will follow.
    pub is_held: bool,
    pub problems: Vec<String>,
    /// All that was read or looked for, until someone takes them to watch.
    pub files: Option<Vec<PathBuf>>,
    /// Counts changes to the scene.
    pub serial: u64,
    /// Counts those that were of more than the [moving](Self::moving) tables.
    pub readings: u64,
    sprites: BTreeMap<Address, Handle<Sprite>>,
    read: Option<(u64, u64, Option<Projection>)>,
    cost: Duration,
    moving: Option<Moving>,
    /// Whether the edit that is under way cannot be read by itself.
    is_entangled: bool,
}

/// What is being dragged.
struct Moving {
    touched: BTreeSet<Address>,
    /// Those with their kin, and what they have added to the scene.
    tables: BTreeSet<Address>,
    items: Items,
}

impl Preview {
    /// The outermost tables that are being read by themselves.
    pub fn moving(&self) -> Option<&BTreeSet<Address>> {
        self.moving.as_ref().map(|moving| &moving.tables)
    }

    /// The sprite of a `[[sprite]]`, a `[[building]]` or a building's file.
    pub fn sprite(&self, address: &Address) -> Option<&Sprite> {
        self.scene.get(*self.sprites.get(address)?)
    }

    /// Catches up with the document's text, and if asked to with its painted images.
    pub fn refresh(&mut self, document: &Document, with_strokes: bool) {
        let strokes = self.read.filter(|_| !with_strokes).map_or(document.strokes, |read| read.1);
        let now = Some((document.revision, strokes, self.projection));
        let is_dragging = !document.is_settled() && (self.is_held || self.moving.is_some());
        self.is_entangled &= is_dragging;
        if std::mem::replace(&mut self.read, now) == now && (is_dragging || self.moving.is_none()) {
            return;
        }
        self.serial += 1;
        if is_dragging && self.cost > QUICK && !self.is_entangled {
            if self.read_moving(document).is_some() {
                return;
            }
            self.is_entangled = true;
        }
        let started = Instant::now();
        let options = Options { projection: self.projection, ..Options::default() };
        (self.moving, self.readings) = (None, self.readings + 1);
        match load(&document.source(document.text()), document.path(), &options) {
            Ok(loaded) => {
                self.sprites = paired(document, |_| true, &loaded.items).collect();
                (self.scene, self.camera) = (loaded.scene, loaded.camera);
                (self.files, self.problems) = (Some(loaded.files), Vec::new());
            }
            Err(problems) => {
                let short = |mut it: gloaming_formats::Problem| {
                    it.file = it.file.file_name().unwrap_or_default().into();
                    it.to_string()
                };
                self.problems = problems.list().iter().cloned().map(short).collect();
                self.files = Some(problems.files().into());
            }
        }
        self.cost = started.elapsed();
    }

    /// Reads the rest of the file once, and then just the tables that change.
    fn read_moving(&mut self, document: &Document) -> Option<()> {
        let markup = document.markup();
        let options = Options { projection: Some(self.camera.projection), ..Options::default() };
        let moving = match self.moving.take().filter(|before| before.touched == markup.touched) {
            Some(Moving { tables, items, .. }) => {
                items.remove_from(&mut self.scene);
                tables
            }
            None => self.read_the_rest(document, &options)?,
        };
        let materials = markup.list(&Address::ROOT, "material");
        let text = markup.only(materials.iter().chain(&moving)).text_like("");
        let items =
            add_scene(&mut self.scene, &document.source(&text), document.path(), &options).ok()?;
        let of_kind = |kind| moving.iter().filter(move |it| it.kind() == kind).cloned();
        let tables = SPRITES.into_iter().flat_map(of_kind);
        self.sprites.extend(tables.zip(items.all::<Sprite>().iter().copied()));
        self.moving = Some(Moving { touched: markup.touched.clone(), tables: moving, items });
        Some(())
    }

    /// Gives the tables that it has left out: those that have changed, and their kin.
    fn read_the_rest(
        &mut self,
        document: &Document,
        options: &Options,
    ) -> Option<BTreeSet<Address>> {
        let (markup, kin) = (document.markup(), Kin::of(document.markup()));
        let moving = kin.with_riders(kin.with_carriers(markup.touched.clone()));
        let is_apart = |it: &Address| !["", "map", "camera", "material"].contains(&it.kind());
        if document.is_building() || moving.is_empty() || !moving.iter().all(is_apart) {
            return None;
        }
        let text = markup.without(&moving).text_like("");
        let rest = load(&document.source(&text), document.path(), options).ok()?;
        self.sprites = paired(document, |it| !moving.contains(it), &rest.items).collect();
        (self.scene, self.readings) = (rest.scene, self.readings + 1);
        Some(moving)
    }
}

fn paired(
    document: &Document,
    was_read: impl FnMut(&Address) -> bool,
    items: &Items,
) -> impl Iterator<Item = (Address, Handle<Sprite>)> {
    let tables = match document.is_building() {
        true => vec![Address::ROOT],
        false => SPRITES.map(|it| document.markup().list(&Address::ROOT, it)).concat(),
    };
    tables.into_iter().filter(was_read).zip(items.all::<Sprite>().iter().copied())
}
