//! Before version 1.2, Tiled's JSON kept tiles and properties in tables by their ids and names.

use rustc_hash::FxHashMap;

use crate::tree::{Node, Table, Value};

/// Rewrites one table as today's Tiled would, once those within it have been.
pub fn renew(table: &mut Table) {
    renew_tiles(table);
    renew_properties(table);
}

/// Removes a key if it holds a table.
fn take(table: &mut Table, key: &str) -> Table {
    let is_it = |it: &(String, Node)| it.0 == key && matches!(it.1.value, Value::Table(_));
    match table.iter().position(is_it).map(|at| table.remove(at).1.value) {
        Some(Value::Table(entries)) => entries,
        _ => Table::new(),
    }
}

fn put_list(table: &mut Table, key: &str, items: Vec<Node>) {
    if let Some(spot) = items.first().map(|item| item.spot) {
        table.push((key.into(), Node { spot, value: Value::List(items) }));
    }
}

fn renew_tiles(tileset: &mut Table) {
    let mut tiles = std::collections::BTreeMap::new();
    let parts = [
        ("tiles", None),
        ("tileproperties", Some("properties")),
        ("tilepropertytypes", Some("propertytypes")),
    ];
    for (key, own_key) in parts {
        for (id, node) in take(tileset, key) {
            let spot = node.spot;
            let id_entry = ("id".into(), Node { spot, value: Value::Loose(id.clone()) });
            let (_, tile) = tiles.entry(id).or_insert((spot, vec![id_entry]));
            match (own_key, node.value) {
                (Some(key), value) => tile.push((key.into(), Node { spot, value })),
                (None, Value::Table(entries)) => tile.extend(entries),
                (None, _) => {}
            }
        }
    }
    let tiles = tiles.into_values().map(|(spot, mut tile)| {
        renew_properties(&mut tile);
        Node { spot, value: Value::Table(tile) }
    });
    put_list(tileset, "tiles", tiles.collect());
}

fn renew_properties(table: &mut Table) {
    let mut types = FxHashMap::from_iter(take(table, "propertytypes"));
    let property = |(name, value): (String, Node)| {
        let (spot, kind) = (value.spot, types.remove(&name));
        let entries = [("name", Node { spot, value: Value::Loose(name) }), ("value", value)];
        let entries = entries.into_iter().chain(kind.map(|kind| ("type", kind)));
        Node { spot, value: Value::Table(entries.map(|it| (it.0.into(), it.1)).collect()) }
    };
    let list = take(table, "properties").into_iter().map(property).collect();
    put_list(table, "properties", list);
}
