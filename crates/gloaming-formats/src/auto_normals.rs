//! `normal_map = "auto"`. Each map is made once all art is read, for all the art that shares it.

use gloaming_bake::{Frames, Normals};
use gloaming_scene::{Art, Handle, Image, Region};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    keys::{Keys, set_fields},
    limits,
    schema::{Form, How, Table},
    stage::Stage,
    tree::Value,
};

const KEY: &str = "normal_map";
const AUTO: &str = "auto";

/// The maps that are still to be made. Until then each is a blank image in the scene.
#[derive(Default)]
pub struct AutoNormals {
    pending: FxHashMap<Handle<Image>, Pending>,
    by_art: FxHashMap<Option<Handle<Image>>, Vec<Handle<Image>>>,
}

struct Pending {
    /// None for art that has no image yet, such as a tileset's.
    art: Option<Handle<Image>>,
    recipe: Normals,
    frames: FxHashSet<Region>,
}

impl AutoNormals {
    pub fn is_pending(&self, map: Handle<Image>) -> bool {
        self.pending.contains_key(&map)
    }
}

/// Whether `normal_map` asks for a map to be made, rather than naming one.
pub fn is_asked_for(keys: &Keys) -> bool {
    keys.note(KEY, || How::Form(Form::Choice(vec![AUTO.into()])));
    keys.note(KEY, || How::Form(Form::Table(Table::default())));
    keys.skip(&[KEY]);
    keys.peek(KEY)
        .is_some_and(|node| node.text() == Some(AUTO) || matches!(node.value, Value::Table(_)))
}

/// Reads `"auto"`, or a table of the ways in which it differs from that.
pub fn read(keys: &Keys) -> Option<Normals> {
    let mut recipe = is_asked_for(keys).then(Normals::default)?;
    if keys.node(KEY)?.text().is_none() {
        let own = keys.table(KEY)?;
        set_fields!(own, recipe; strength, bevel, detail, smoothness, crisp, seamless, open_edges);
        own.check(recipe.validate());
        own.refuse_unknown();
    }
    Some(recipe)
}

impl Stage<'_> {
    /// A stand-in, for art that must then [`claim_normals`](Self::claim_normals).
    pub fn auto_normals(&mut self, recipe: Normals) -> Handle<Image> {
        self.pending_map(None, recipe)
    }

    /// If art's normal map is to be made, has it made for that art's image and frames. `adapt`
    /// says what kind of art it is.
    pub fn claim_normals(&mut self, art: &mut Art, adapt: impl FnOnce(&mut Normals)) {
        let asked = art.material.normal_map.and_then(|map| self.normals.pending.get(&map));
        let Some((asked, image)) = asked.zip(art.image.and_then(|it| self.scene.get(it))) else {
            return;
        };
        let (mut recipe, whole) = (asked.recipe.clone(), image.whole());
        adapt(&mut recipe);
        let map = self.pending_map(art.image, recipe);
        art.material.normal_map = Some(map);
        let frames = art.animation.iter().flat_map(|animation| animation.frames.iter());
        let frames = frames.filter(|frame| frame.image.is_none_or(|it| Some(it) == art.image));
        let still = art.region.or(art.animation.is_none().then_some(whole));
        if let Some(pending) = self.normals.pending.get_mut(&map) {
            pending.frames.extend(frames.map(|frame| frame.region).chain(still));
        }
    }

    fn pending_map(&mut self, art: Option<Handle<Image>>, recipe: Normals) -> Handle<Image> {
        let mut known = self.normals.by_art.get(&art).into_iter().flatten();
        if let Some(&map) = known.find(|&map| self.normals.pending[map].recipe == recipe) {
            return map;
        }
        if let Some(size) = art.and_then(|art| self.scene.get(art)).map(Image::size) {
            self.reader.spend(limits::of_pixels(size.x, size.y), "this normal map");
        }
        let map = self.add("", Image::from_fn(1, 1, |_, _| [0; 4]));
        self.normals.by_art.entry(art).or_default().push(map);
        self.normals.pending.insert(map, Pending { art, recipe, frames: FxHashSet::default() });
        map
    }

    /// Makes the maps that have been claimed.
    pub fn make_normals(&mut self) {
        for (map, Pending { art, recipe, frames }) in std::mem::take(&mut self.normals).pending {
            let Some(art) =
                art.and_then(|it| self.scene.get(it)).filter(|_| self.reader.is_sound())
            else {
                continue;
            };
            // Where frames overlap the smaller wins, as a sprite cut from a sheet does.
            let mut frames = Vec::from_iter(frames);
            frames.sort_by_key(|it| (!it.size.element_product(), it.corner.to_array(), it.size.x));
            let made = Normals { frames: Frames::Regions(frames), ..recipe }.normal_map(art);
            self.scene.edit(map, |image| *image = made);
        }
    }
}
