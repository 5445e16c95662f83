//! Removing tables, without the comments that only happen to stand over them.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{Item, Table, Value};

use super::{Address, Markup};

impl Markup {
    /// Removes tables, of which none is within another.
    pub fn remove(&mut self, doomed: &[Address]) {
        let first = first_header(&self.toml).filter(|_| self.toml.get_values().is_empty());
        let headings = doomed.iter().filter_map(|it| heading_over(self.table(it)?, first));
        let headings = headings.collect();
        let mut lists = BTreeMap::<_, BTreeSet<_>>::new();
        for address in doomed.iter().filter(|it| self.get(it).exists()) {
            lists.entry((address.parent(), address.kind())).or_default().extend(address.index());
        }
        // Inner lists go first, while the addresses of their holders still hold.
        for ((parent, key), indices) in lists.iter().rev() {
            let mut stays = (0..).map(|index| !indices.contains(&index));
            let mut keep = || stays.next() == Some(true);
            match self.change(parent, true).and_then(|holder| holder.get_mut(key)) {
                Some(Item::ArrayOfTables(list)) if list.len() > indices.len() => {
                    list.retain(|_| keep())
                }
                Some(Item::Value(Value::Array(list))) if list.len() > indices.len() => {
                    list.retain(|_| keep())
                }
                _ => self.unset(parent, key),
            }
        }
        self.put_back(headings);
    }

    fn table(&self, address: &Address) -> Option<&Table> {
        address.find(self.toml.as_item())?.as_table()
    }

    /// Puts each heading over the first table that is after its place in the file.
    fn put_back(&mut self, headings: BTreeMap<isize, String>) {
        if headings.is_empty() {
            return;
        }
        let placed = |it: Address| Some((header_position(self.table(&it)?)?, it));
        let tables = self.family(&Address::ROOT).into_iter().skip(1).filter_map(placed);
        let tables: BTreeMap<_, _> = tables.collect();
        let mut gathered = BTreeMap::<_, String>::new();
        for (position, heading) in headings {
            let next = tables.range(position..).next().map(|table| table.1);
            append(gathered.entry(next).or_default(), &heading);
        }
        for (next, mut above) in gathered {
            if let Some(next) =
                next.and_then(|it| it.reach(self.toml.as_item_mut())?.as_table_mut())
            {
                append(&mut above, next.decor().prefix().and_then(|it| it.as_str()).unwrap_or(""));
                next.decor_mut().set_prefix(above);
            } else {
                append(&mut above, self.toml.trailing().as_str().unwrap_or(""));
                self.toml.set_trailing(above);
            }
        }
    }
}

/// Blank lines do not pile up.
fn append(text: &mut String, more: &str) {
    text.push_str(if text.ends_with("\n\n") { more.trim_start() } else { more });
}

/// The comments over a table that a blank line parts from it, or all if it is the file's `first`.
fn heading_over(table: &Table, first: Option<isize>) -> Option<(isize, String)> {
    let (position, above) = (table.position()?, table.decor().prefix()?.as_str()?);
    let heading = if first == Some(position) { above } else { &above[..above.rfind("\n\n")? + 1] };
    heading.contains('#').then(|| (position, heading.into()))
}

fn header_position(table: &Table) -> Option<isize> {
    table.position().filter(|_| !table.is_implicit())
}

/// The place in the file of the first header within a table.
fn first_header(table: &Table) -> Option<isize> {
    let within = table.iter().filter_map(|(_, item)| {
        item.as_table().or(item.as_array_of_tables().and_then(|it| it.get(0)))
    });
    within.flat_map(|it| [header_position(it), first_header(it)]).flatten().min()
}

#[cfg(test)]
mod tests {
    use crate::document::markup::tests::{edited, light};

    #[test]
    fn comments_that_are_not_a_tables_own_stay() {
        let text = "# Title\n[[light]]\n\n# Lamps\n\n# Torch\n[[light]]\nrange = 2\n\n[[light]]\nrange = 3\n";
        let after = edited(text, |markup| markup.remove(&[light(0), light(1)]));
        assert_eq!(after, "# Title\n\n# Lamps\n\n[[light]]\nrange = 3\n");
        assert_eq!(edited("# Title\n[[light]]\n", |it| it.remove(&[light(0)])), "# Title\n");
    }

    #[test]
    fn an_inner_table_is_found_though_its_holder_moves_up() {
        let text = "[[light]]\nid = 0\n[[light]]\nid = 1\nb = [{ id = 2 }, { id = 3 }]\n";
        let after = edited(text, |markup| markup.remove(&[light(0), light(1).item("b", 1)]));
        assert_eq!(after, "[[light]]\nid = 1\nb = [{ id = 2 }]\n");
    }
}
