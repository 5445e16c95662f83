//! Copying, pasting and duplicating.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use toml_edit::Table;

use super::{Work, names::Names};
use crate::document::{
    Address, Markup, can_carry, tie,
    values::{self, Changes},
};

/// How far a copy is put from its original.
pub const ASIDE: Vec3 = Vec3::new(16.0, -16.0, 0.0);

impl Work {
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
        let mut insert = |markup: &mut Markup, (parent, table, like): (Address, Table, Address)| {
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
            names.claim_for_riders(markup, &added);
            added
        };
        let added: Vec<_> =
            self.document.edit(|markup| copies.into_iter().map(|it| insert(markup, it)).collect());
        if !added.is_empty() {
            self.selection = added;
        }
    }
}
