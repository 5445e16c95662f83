//! TOML text as a tree.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{MAX_DEPTH, Node, Value};
use crate::{
    limits::{MAX_BYTES, MAX_PROBLEMS, Marks},
    reader::{Faults, Spot, Syntax},
};

/// Each table, which a header, a brace or a dotted key makes, takes far more than a value.
pub const SYNTAX: Syntax<Node> = Syntax {
    parse,
    marks: Marks(&[(b'[', 600), (b'{', 1200), (b'.', 400), (b'=', 200), (b',', 200), (b'\n', 100)]),
};

/// What to say of a Windows path that TOML took for escapes.
pub const BACKSLASH_HINT: &str = "write a path with /, or put it in 'single quotes'";

pub fn parse(text: &str, file: Spot) -> Result<Node, Faults> {
    // A map's property may be TOML too, and no file of its own.
    if !SYNTAX.marks.fit(text.as_bytes(), MAX_BYTES) {
        return Err(vec![(file, "it has too many values".into())]);
    }
    let mut document = Document {
        file,
        line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
        faults: Vec::new(),
    };
    let (table, errors) = DeTable::parse_recoverable(text);
    let start = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    let mut errors: Vec<_> = errors.iter().map(|it| (document.spot(start(it)), it)).collect();
    // One slip can set off several errors on its line.
    errors.dedup_by_key(|error| error.0);
    for (spot, error) in errors.into_iter().take(MAX_PROBLEMS) {
        let before = &text.as_bytes()[..start(error).min(text.len())];
        let line_start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let shown: String = line.trim().chars().take(60).collect();
        let cause = match error.message() {
            cause if cause.contains("recurs") => too_deep(),
            cause if before.ends_with(b"\\") || cause.contains("unicode") => {
                format!("{cause}, in `{shown}`: {BACKSLASH_HINT}")
            }
            cause => format!("{cause}, in `{shown}`"),
        };
        document.faults.push((spot, cause));
    }
    // Borrowed, so that the tree lies in order, and not in the holes that freeing the table leaves.
    let value = document.table(table.get_ref(), 0);
    if document.faults.is_empty() { Ok(Node { spot: file, value }) } else { Err(document.faults) }
}

fn too_deep() -> String {
    format!("values nest more than {MAX_DEPTH} deep")
}

struct Document {
    file: Spot,
    line_ends: Vec<usize>,
    faults: Faults,
}

impl Document {
    fn spot(&self, offset: usize) -> Spot {
        self.file.on_line(self.line_ends.partition_point(|&end| end < offset) + 1)
    }

    fn table(&mut self, table: &DeTable, depth: usize) -> Value {
        let entries = table.iter();
        Value::Table(
            entries
                .map(|(key, value)| (key.get_ref()[..].into(), self.node(value, depth)))
                .collect(),
        )
    }

    fn node(&mut self, value: &Spanned<DeValue>, depth: usize) -> Node {
        let spot = self.spot(value.span().start);
        let value = match value.get_ref() {
            _ if depth > MAX_DEPTH => {
                self.faults.push((spot, too_deep()));
                Value::Bool(false)
            }
            DeValue::String(text) => Value::Text(text[..].into()),
            DeValue::Integer(whole) => Value::Number(
                i64::from_str_radix(whole.as_str(), whole.radix())
                    .map_or(f64::INFINITY, |whole| whole as f64),
            ),
            DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(truth) => Value::Bool(*truth),
            DeValue::Datetime(moment) => Value::Text(moment.to_string()),
            DeValue::Array(list) => {
                Value::List(list.iter().map(|item| self.node(item, depth + 1)).collect())
            }
            DeValue::Table(table) => self.table(table, depth + 1),
        };
        Node { spot, value }
    }
}
