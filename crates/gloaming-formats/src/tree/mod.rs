//! One tree of values for every syntax, so that each key is read in one place.

pub mod toml;

use crate::reader::Spot;

/// How deeply lists, tables and groups of layers may nest.
pub const MAX_DEPTH: usize = 60;

#[derive(Clone, Debug)]
pub struct Node {
    pub spot: Spot,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// Text that may stand for any value: an XML attribute, or a map's string property.
    Loose(String),
    /// A tile layer's data, at four bytes a cell.
    Cells(Vec<u32>),
    List(Vec<Node>),
    Table(Table),
}

/// Keys and values. Of two equal keys, the later counts.
pub type Table = Vec<(String, Node)>;

impl Node {
    pub fn number(&self) -> Option<f64> {
        match &self.value {
            Value::Number(number) => Some(*number),
            Value::Loose(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Loose(text) => Some(text),
            _ => None,
        }
    }
}
