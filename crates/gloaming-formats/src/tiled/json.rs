//! JSON text as a tree, with tile data packed as it is read.

use std::{cell::Cell, fmt};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::old_json;
use crate::{
    limits::Marks,
    reader::{Faults, Spot, Syntax},
    tree::{Node, Table, Value},
};

pub const SYNTAX: Syntax<Node> =
    Syntax { parse, marks: Marks(&[(b'{', 200), (b'[', 200), (b':', 120), (b',', 8)]) };

/// The most items in all lists but those of tiles, which take a tenth of the room.
const MAX_ITEMS: u32 = 1 << 23;

fn parse(text: &str, file: Spot) -> Result<Node, Faults> {
    let (mut json, items) = (serde_json::Deserializer::from_str(text), &Cell::new(0));
    let tree = Seed { spot: file, is_data: false, is_custom: false, items }.deserialize(&mut json);
    tree.and_then(|tree| json.end().map(|()| tree)).map_err(|error| faults(text, file, &error))
}

/// The line and the cause of an error.
pub fn faults(text: &str, file: Spot, error: &serde_json::Error) -> Faults {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let near: String = line[line.floor_char_boundary(error.column().saturating_sub(20))..]
        .chars()
        .take(40)
        .collect();
    let cause = too_deep(error).unwrap_or_else(|| match error.is_eof() {
        true => format!("the file is cut off: {error}"),
        false => format!("bad JSON: {error}, near `{}`", near.trim()),
    });
    vec![(file.on_line(error.line()), cause)]
}

/// Names the parser's limit on nesting, if that is what an error is about.
pub fn too_deep(error: &serde_json::Error) -> Option<String> {
    error
        .to_string()
        .starts_with("recursion limit")
        .then(|| "values nest more than 127 deep".into())
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    spot: Spot,
    is_data: bool,
    /// Custom properties may be called `data` too.
    is_custom: bool,
    items: &'a Cell<u32>,
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Node, D::Error> {
        Ok(Node { spot: self.spot, value: json.deserialize_any(self)? })
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Loose(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        if self.is_data {
            let gid = |number: f64| match f64::from(number as u32) == number {
                true => Ok(number as u32),
                false => Err(A::Error::custom(format!("{number} is not a tile's number"))),
            };
            let cells = std::iter::from_fn(|| Some(list.next_element().transpose()?.and_then(gid)));
            return cells.collect::<Result<_, _>>().map(Value::Cells);
        }
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            if self.items.replace(self.items.get() + 1) == MAX_ITEMS {
                return Err(A::Error::custom(format!(
                    "its lists pass the limit of {MAX_ITEMS} items"
                )));
            }
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let (mut table, mut may_be_old) = (Table::new(), false);
        while let Some(key) = map.next_key::<String>()? {
            let is_custom = self.is_custom || key.contains("propert");
            let is_data = key == "data" && !is_custom;
            let node = map.next_value_seed(Self { is_data, is_custom, ..self })?;
            may_be_old |= matches!(node.value, Value::Table(_));
            // Elsewhere a null is a fault: it is how JavaScript writes NaN.
            if !(is_custom && matches!(node.value, Value::Null)) {
                table.push((key, node));
            }
        }
        if may_be_old && !self.is_custom {
            old_json::renew(&mut table);
        }
        Ok(Value::Table(table))
    }
}
