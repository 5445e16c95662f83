//! Which tables ride on which, by name.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Address, Markup, values::Keys};

/// The keys that name a carrier, and the kinds of table that each can name.
const TIES: [(&str, &[&str]); 2] = [
    ("attach", &["sprite", "building"]),
    ("parent", &["sprite", "building", "model", "mesh", "group"]),
];

/// It takes one reading of a file, so make one for many questions.
#[derive(Default)]
pub struct Kin {
    /// Each rider's carrier, and the key that names that.
    carriers: FxHashMap<Address, (Address, &'static str)>,
    riders: FxHashMap<Address, Vec<Address>>,
}

impl Kin {
    pub fn of(markup: &Markup) -> Self {
        Self::among(markup, &markup.children(&Address::ROOT))
    }

    /// Of just some of the outermost tables.
    pub fn among(markup: &Markup, all: &[Address]) -> Self {
        let mut kin = Self::default();
        for (key, kinds) in TIES {
            // The first of a name counts.
            let carriers = all.iter().rev().filter(|it| kinds.contains(&it.kind()));
            let named: FxHashMap<_, _> =
                carriers.filter_map(|it| Some((markup.get(it).text("name")?, it))).collect();
            for rider in all {
                if let Some(&carrier) = markup.get(rider).text(key).and_then(|it| named.get(it)) {
                    kin.carriers.insert(rider.clone(), (carrier.clone(), key));
                    kin.riders.entry(carrier.clone()).or_default().push(rider.clone());
                }
            }
        }
        kin
    }

    pub fn carrier(&self, rider: &Address) -> Option<&Address> {
        Some(&self.carriers.get(rider)?.0)
    }

    /// Each with the key that names the carrier.
    pub fn riders(&self, carrier: &Address) -> impl Iterator<Item = (&Address, &'static str)> {
        self.riders.get(carrier).into_iter().flatten().map(|it| (it, self.carriers[it].1))
    }

    /// Some tables, and all that they carry at any remove.
    pub fn with_riders(&self, tables: impl IntoIterator<Item = Address>) -> BTreeSet<Address> {
        spread(tables, |table| self.riders.get(table).cloned().unwrap_or_default())
    }

    /// Some tables, and all that carry them at any remove.
    pub fn with_carriers(&self, tables: impl IntoIterator<Item = Address>) -> BTreeSet<Address> {
        spread(tables, |table| Vec::from_iter(self.carrier(table).cloned()))
    }
}

pub fn can_carry(table: &Address) -> bool {
    TIES.iter().any(|(_, kinds)| kinds.contains(&table.kind()))
}

/// The key with which a table names its carrier, and that name.
pub fn tie(keys: Keys<'_>) -> Option<(&'static str, &str)> {
    TIES.iter().find_map(|&(key, _)| Some((key, keys.text(key)?)))
}

fn spread(
    first: impl IntoIterator<Item = Address>,
    next: impl Fn(&Address) -> Vec<Address>,
) -> BTreeSet<Address> {
    let (mut waiting, mut found) = (Vec::from_iter(first), BTreeSet::new());
    while let Some(table) = waiting.pop() {
        if !found.contains(&table) {
            waiting.extend(next(&table));
            found.insert(table);
        }
    }
    found
}
