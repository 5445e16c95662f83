//! Fields, tags and notes, as the properties and classes that a Tiled map would have.

use serde_json::Value as Json;

use super::file::Field;
use crate::{
    reader::Spot,
    tree::{self, Node, Table, Value},
};

/// The classes that mean something in a map.
const CLASSES: [&str; 4] = ["light", "occluder", "zone", "platform"];

/// The first of a thing's names that is one of our classes.
pub fn class<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<&'a String> {
    names.into_iter().find(|name| CLASSES.iter().any(|class| name.eq_ignore_ascii_case(class)))
}

/// The editor capitalises names as its user likes: `SourceRadius` and `Source_radius` are both
/// `source_radius`.
pub fn key(identifier: &str) -> String {
    let (mut key, mut last) = (String::new(), '_');
    for letter in identifier.chars() {
        if letter.is_uppercase() && last.is_lowercase() {
            key.push('_');
        }
        key.extend(letter.to_lowercase());
        last = letter;
    }
    key
}

/// The fields that are set. Paths start from the project's file, at `home`.
pub fn properties(fields: &[Field], home: Spot, spot: Spot) -> Table {
    let property = |field: &Field| {
        let spot = if field.kind.contains("FilePath") { home } else { spot };
        Some((key(&field.identifier), node(&field.value, field.kind.contains("Enum"), spot)?))
    };
    fields.iter().filter_map(property).collect()
}

fn node(json: &Json, is_enum: bool, spot: Spot) -> Option<Node> {
    let value = match json {
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => Value::Number(number.as_f64()?),
        // An enum's values cannot hold a hyphen.
        Json::String(word) if is_enum => Value::Text(key(word).replace('_', "-")),
        Json::String(text) if !text.is_empty() => Value::Loose(text.clone()),
        Json::Array(items) => {
            let items: Vec<_> = items.iter().filter_map(|item| node(item, is_enum, spot)).collect();
            (!items.is_empty()).then_some(Value::List(items))?
        }
        _ => return None,
    };
    Some(Node { spot, value })
}

/// The keys in a layer's notes or a tile's custom data, if that is TOML. Other text is the game's.
pub fn written(text: Option<&str>, home: Spot) -> Table {
    fn settle(node: &mut Node, home: Spot) {
        // Its lines are not those of the project's file.
        node.spot = home;
        match &mut node.value {
            Value::List(items) => items.iter_mut().for_each(|item| settle(item, home)),
            Value::Table(table) => table.iter_mut().for_each(|entry| settle(&mut entry.1, home)),
            _ => {}
        }
    }
    let tree = text.and_then(|text| tree::toml::parse(text, home).ok());
    let Some(Node { value: Value::Table(mut table), .. }) = tree else { return Table::new() };
    table.iter_mut().for_each(|entry| settle(&mut entry.1, home));
    table
}
