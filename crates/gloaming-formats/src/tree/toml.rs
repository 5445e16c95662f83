//! TOML text as a tree.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{MAX_DEPTH, Node, Value};
use crate::reader::Spot;

pub fn parse(text: &str, file: Spot) -> Result<Node, Vec<(Spot, String)>> {
    let mut document = Document {
        file,
        line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
        faults: Vec::new(),
    };
    let (table, errors) = DeTable::parse_recoverable(text);
    for error in errors {
        let at = error.span().map_or(0, |span| span.start);
        let start = text.as_bytes()[..at.min(text.len())].iter().rposition(|&byte| byte == b'\n');
        let line = text[start.map_or(0, |start| start + 1)..].lines().next().unwrap_or_default();
        let shown: String = line.trim().chars().take(60).collect();
        document.faults.push((document.spot(at), format!("{}, in `{shown}`", error.message())));
    }
    // One slip can set off several errors on its line.
    document.faults.dedup_by_key(|fault| fault.0);
    let value = document.table(table.into_inner(), 0);
    if document.faults.is_empty() { Ok(Node { spot: file, value }) } else { Err(document.faults) }
}

struct Document {
    file: Spot,
    line_ends: Vec<usize>,
    faults: Vec<(Spot, String)>,
}

impl Document {
    fn spot(&self, offset: usize) -> Spot {
        self.file.on_line(self.line_ends.partition_point(|&end| end < offset) + 1)
    }

    fn table(&mut self, table: DeTable, depth: usize) -> Value {
        let entries = table.into_iter();
        Value::Table(
            entries
                .map(|(key, value)| (key.into_inner().into(), self.node(value, depth)))
                .collect(),
        )
    }

    fn node(&mut self, value: Spanned<DeValue>, depth: usize) -> Node {
        let spot = self.spot(value.span().start);
        let value = match value.into_inner() {
            _ if depth > MAX_DEPTH => {
                self.faults.push((spot, format!("values nest more than {MAX_DEPTH} deep")));
                Value::Bool(false)
            }
            DeValue::String(text) => Value::Text(text.into()),
            DeValue::Integer(whole) => Value::Number(
                i64::from_str_radix(whole.as_str(), whole.radix())
                    .map_or(f64::INFINITY, |whole| whole as f64),
            ),
            DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(truth) => Value::Bool(truth),
            DeValue::Datetime(moment) => Value::Text(moment.to_string()),
            DeValue::Array(list) => {
                Value::List(list.into_iter().map(|item| self.node(item, depth + 1)).collect())
            }
            DeValue::Table(table) => self.table(table, depth + 1),
        };
        Node { spot, value }
    }
}
