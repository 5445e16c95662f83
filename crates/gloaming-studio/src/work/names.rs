//! Names stay unique, and what uses one follows it.

use std::collections::{HashMap, HashSet};

use super::Work;
use crate::document::{Address, Kin, Markup};

impl Work {
    /// Renames a table, and with it all that name it.
    pub fn rename(&mut self, address: &Address, name: &str) {
        let markup = self.markup();
        if name.is_empty() || Names::of(markup).taken.contains(name) {
            return;
        }
        let mut users = material_users(markup, std::slice::from_ref(address));
        users.extend(Kin::of(markup).riders(address).map(|(it, key)| (it.clone(), key.into())));
        self.document.edit(|markup| {
            users.iter().for_each(|(user, key)| markup.set(user, key, name.into()));
            markup.set(address, "name", name.into());
        });
    }
}

/// Each table and key that names one of the materials among some tables.
pub fn material_users(markup: &Markup, tables: &[Address]) -> Vec<(Address, String)> {
    let materials = tables.iter().filter(|it| it.kind() == "material");
    let names: HashSet<_> = materials.filter_map(|it| markup.get(it).text("name")).collect();
    let mut users = Vec::new();
    for table in if names.is_empty() { Vec::new() } else { markup.family(&Address::ROOT) } {
        let keys = markup.get(&table).entries().filter(|(key, value)| {
            (*key == "material" || table.kind() == "materials")
                && value.as_str().is_some_and(|name| names.contains(name))
        });
        users.extend(keys.map(|(key, _)| (table.clone(), key.to_owned())));
    }
    users
}

/// The names that are in use.
pub struct Names {
    taken: HashSet<String>,
    /// For each stem, the last number that was tried after it.
    counts: HashMap<String, u32>,
}

impl Names {
    pub fn of(markup: &Markup) -> Self {
        let all = markup.family(&Address::ROOT);
        let taken = all.iter().filter_map(|it| markup.get(it).text("name")).map(String::from);
        Self { taken: taken.collect(), counts: HashMap::new() }
    }

    /// Gives free names to the lamps and such that are written within a copied table.
    pub fn claim_for_riders(&mut self, markup: &mut Markup, copy: &Address) {
        let is_rider =
            |it: &&Address| ["light", "occluder", "emitter", "platform"].contains(&it.kind());
        for rider in markup.children(copy).iter().filter(is_rider) {
            if let Some(name) = markup.get(rider).text("name").map(|name| self.claim(name)) {
                markup.set(rider, "name", name.into());
            }
        }
    }

    /// That name if it is free, or else one like it.
    pub fn claim(&mut self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        let (count, mut name) = (self.counts.entry(stem.into()).or_insert(1), wanted.to_owned());
        while !self.taken.insert(name.clone()) {
            *count += 1;
            name = format!("{stem} {count}");
        }
        name
    }
}
