//! A file's TOML, changed so that all else stays as it was written.

mod removal;

use std::collections::BTreeSet;

use toml_edit::{
    ArrayOfTables, DocumentMut, Item, Table, TomlError, Value,
    visit_mut::{VisitMut, visit_table_mut},
};

use super::{
    Address,
    values::{Keys, as_number, as_numbers},
};

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Default)]
pub struct Markup {
    toml: DocumentMut,
    /// The outermost tables that have changed since it last settled.
    pub touched: BTreeSet<Address>,
    /// Whether it has changed since it was last written out.
    pub(super) is_changed: bool,
    /// Whether more than values has changed since it was parsed.
    is_reshaped: bool,
}

impl Markup {
    pub fn parse(text: &str) -> Result<Self, TomlError> {
        let toml = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").parse()?;
        Ok(Self { toml, ..Self::default() })
    }

    /// Ends an edit, whose text this is. New tables get their places in the file only by parsing.
    pub(super) fn settle(&mut self, text: &str) {
        self.touched.clear();
        self.is_changed = false;
        if self.is_reshaped {
            *self = Self::parse(text).unwrap_or_default();
        }
    }

    /// Its text, with the byte order mark and the line ends of an earlier one.
    pub fn text_like(&self, earlier: &str) -> String {
        let body = earlier.trim_start_matches(BYTE_ORDER_MARK);
        let split = |line| (line, str::trim_end_matches(line, ['\r', '\n']));
        let old: Vec<(&str, &str)> = body.split_inclusive('\n').map(split).collect();
        let plain = self.toml.to_string();
        let new: Vec<&str> = plain.lines().collect();
        let is_kept = |(old, new): &(&(&str, &str), &&str)| old.1 == **new;
        let head = old.iter().zip(&new).take_while(is_kept).count();
        let tail =
            old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_kept).count();
        let usual =
            if old.first().is_some_and(|it| it.0.ends_with("\r\n")) { "\r\n" } else { "\n" };

        let mut text = earlier[..earlier.len() - body.len()].to_owned();
        for (index, line) in new.iter().enumerate() {
            let from_end = new.len() - index;
            let kept = (index < head).then(|| old[index].0);
            match kept.or_else(|| (from_end <= tail).then(|| old[old.len() - from_end].0)) {
                Some(whole) if whole.ends_with('\n') || from_end == 1 => text += whole,
                _ => text.extend([line, usual]),
            }
        }
        text
    }

    pub fn get(&self, address: &Address) -> Keys<'_> {
        Keys(address.find(self.toml.as_item()).and_then(Item::as_table_like))
    }

    /// The tables of one list.
    pub fn list(&self, parent: &Address, key: &str) -> Vec<Address> {
        let list = self.get(parent).item(key);
        let is_table =
            |&index: &usize| list.and_then(|it| it.get(index)).is_some_and(Item::is_table_like);
        parent.items(key).take((0..).take_while(is_table).count()).collect()
    }

    /// The tables just within one, alone or in lists.
    pub fn children(&self, parent: &Address) -> Vec<Address> {
        let of = |(key, item): (&str, &Item)| match item.is_table_like() {
            true => vec![parent.table(key)],
            false => self.list(parent, key),
        };
        self.get(parent).entries().flat_map(of).collect()
    }

    /// A table, and every table within it.
    pub fn family(&self, head: &Address) -> Vec<Address> {
        let within = self.children(head).into_iter().flat_map(|child| self.family(&child));
        std::iter::once(head.clone()).chain(within).collect()
    }

    fn change(&mut self, address: &Address, reshapes: bool) -> Option<&mut Item> {
        self.touched.insert(address.top());
        (self.is_changed, self.is_reshaped) = (true, self.is_reshaped || reshapes);
        address.reach(self.toml.as_item_mut())
    }

    /// Makes an empty table, if there is none.
    pub fn make(&mut self, address: &Address) {
        self.change(address, true);
    }

    pub fn set(&mut self, address: &Address, key: &str, mut value: Value) {
        let old = self.get(address).value(key);
        if old.is_some_and(|old| is_same(old, &value)) {
            return;
        }
        *value.decor_mut() = old.map(|old| old.decor().clone()).unwrap_or_default();
        let is_new = old.is_none();
        let Some(holder) = self.change(address, is_new) else { return };
        let is_inline = holder.is_inline_table();
        let Some(table) = holder.as_table_like_mut() else { return };
        if let Some(old) = table.get_mut(key).filter(|old| old.is_value()) {
            *old = value.into();
        } else {
            table.remove(key);
            table.insert(key, value.into());
            is_inline.then(|| table.fmt());
        }
    }

    pub fn set_all(&mut self, address: &Address, changes: super::values::Changes) {
        changes.into_iter().for_each(|(key, value)| self.set(address, key, value));
    }

    pub fn unset(&mut self, address: &Address, key: &str) {
        if self.get(address).has(key) {
            self.change(address, true)
                .and_then(Item::as_table_like_mut)
                .map(|table| table.remove(key));
        }
    }

    /// Adds a table to the end of a list.
    pub fn add(&mut self, parent: &Address, key: &str, mut table: Table) -> Address {
        let count = match self.get(parent).item(key) {
            Some(Item::ArrayOfTables(list)) => list.len(),
            Some(Item::Value(Value::Array(list))) => list.len(),
            _ => 0,
        };
        let address = parent.item(key, count);
        Detach.visit_table_mut(&mut table);
        self.touched.insert(address.top());
        (self.is_changed, self.is_reshaped) = (true, true);
        let Some(holder) = parent.reach(self.toml.as_item_mut()) else { return address };
        let new_list: Item = match holder.is_table() {
            true => ArrayOfTables::new().into(),
            false => toml_edit::Array::new().into(),
        };
        match holder.as_table_like_mut().map(|holder| holder.entry(key).or_insert(new_list)) {
            Some(Item::ArrayOfTables(list)) => list.push(table),
            Some(Item::Value(Value::Array(list))) => list.push(table.into_inline_table()),
            _ => {}
        }
        address
    }

    pub fn copy(&self, address: &Address) -> Table {
        let item = address.find(self.toml.as_item()).cloned();
        item.and_then(|item| item.into_table().ok()).unwrap_or_default()
    }

    /// A file of just these tables, each at its top.
    pub fn only<'a>(&self, addresses: impl IntoIterator<Item = &'a Address>) -> Self {
        let mut part = Self::default();
        for address in addresses {
            let mut table = self.copy(address);
            if address.index().is_some() {
                part.add(&Address::ROOT, address.kind(), table);
            } else {
                Detach.visit_table_mut(&mut table);
                part.toml.insert(address.kind(), table.into());
            }
        }
        part
    }

    /// This file, less some of its outermost tables.
    pub fn without(&self, addresses: &BTreeSet<Address>) -> Self {
        let all = self.children(&Address::ROOT);
        self.only(all.iter().filter(|address| !addresses.contains(address)))
    }
}

/// Frees tables from where they were in a file.
struct Detach;

impl VisitMut for Detach {
    fn visit_table_mut(&mut self, table: &mut Table) {
        table.set_position(None);
        table.decor_mut().clear();
        visit_table_mut(self, table);
    }
}

fn is_same(one: &Value, other: &Value) -> bool {
    fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
        one.is_some() && one == other
    }
    agree(as_number(one), as_number(other))
        || agree(as_numbers(one), as_numbers(other))
        || agree(one.as_str(), other.as_str())
        || agree(one.as_bool(), other.as_bool())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::values::{number, table};

    pub fn edited(text: &str, edit: impl FnOnce(&mut Markup)) -> String {
        let mut markup = Markup::parse(text).unwrap();
        edit(&mut markup);
        markup.text_like(text)
    }

    pub fn light(index: usize) -> Address {
        Address::ROOT.item("light", index)
    }

    #[test]
    fn only_the_changed_value_differs() {
        let text = "\u{feff}# Night\r\n[[light]]\n  range=0x10   # far\r\nglow = 1.0\r\n\n# End";
        let after = edited(text, |markup| {
            markup.set(&light(0), "range", number(20));
            markup.set(&light(0), "glow", number(1));
        });
        assert_eq!(after, text.replace("0x10", "20"));
    }

    #[test]
    fn inline_and_dotted_tables_stay_so() {
        let after = edited("sky.hour = 3\nlight = [{ range = 1 }]\n", |markup| {
            markup.set(&Address::ROOT.table("sky"), "windows", number(1));
            markup.set(&light(0), "glow", number(0.5));
            markup.add(&Address::ROOT, "light", table(vec![("range", number(2))]));
        });
        let lights = "light = [{ range = 1, glow = 0.5 }, { range = 2 }]";
        assert_eq!(after, format!("sky.hour = 3\nsky.windows = 1\n{lights}\n"));
    }

    #[test]
    fn random_edits_read_back_as_they_were_made() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut text = "[[a]]\nid = 0\n[[b]]\nid = 1\n[[a.b]]\nid = 2\n[[a]]\nid = 3\n".to_owned();
        let ids = |markup: &Markup| -> BTreeSet<_> {
            let id = |it: Address| (markup.get(&it).number("id").map(|id| id as i32), it);
            markup.family(&Address::ROOT).into_iter().map(id).collect()
        };
        for id in 4..300 {
            let mut markup = Markup::parse(&text).unwrap();
            let chosen = random.choice(markup.family(&Address::ROOT)).unwrap();
            let key = ["a", "b"][random.usize(..2)];
            match random.u8(..4) {
                0 if chosen.depth() > 0 => markup.remove(&[chosen]),
                1 if chosen.depth() > 1 => {
                    drop(markup.add(&chosen.parent(), key, markup.copy(&chosen)))
                }
                _ if chosen.depth() < 3 => {
                    drop(markup.add(&chosen, key, table(vec![("id", number(id))])))
                }
                _ => {}
            }
            text = markup.text_like(&text);
            assert_eq!(ids(&Markup::parse(&text).unwrap()), ids(&markup), "{text}");
        }
    }
}
