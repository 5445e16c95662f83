//! Reading a table key by key, with a problem for each value or key that is wrong.

use std::{cell::RefCell, fmt::Display};

use gloaming_scene::Invalid;

use crate::{
    problems::nearest,
    reader::{Link, Reader, Spot},
    schema::{Ask, Form, How, Table},
    tree::{Node, Value, toml::BACKSLASH_HINT},
    values::FromNode,
};

/// What other tools call things, and our keys for them.
const OTHER_NAMES: [(&str, &str); 9] = [
    ("ssao", "ambient_occlusion"),
    ("radius", "range"),
    ("distance", "range"),
    ("energy", "intensity"),
    ("brightness", "intensity"),
    ("tint", "color"),
    ("texture", "image"),
    ("type", "kind"),
    ("type", "shape"),
];

/// A key that is at least this like a known one is taken for a slip of the pen.
const SLIP: f64 = 0.7;

pub(crate) struct Keys<'a> {
    pub reader: &'a Reader<'a>,
    pub spot: Spot,
    /// What the table stands for, such as `light "torch"`.
    pub label: String,
    pub entries: &'a [(String, Node)],
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> Keys<'a> {
    pub fn new(
        reader: &'a Reader<'a>,
        spot: Spot,
        label: String,
        entries: &'a [(String, Node)],
    ) -> Self {
        reader.arrive(spot);
        Self { reader, spot, label, entries, asked: RefCell::default() }
    }

    /// The keys of a node that should be a table. Its label is `kind`, with its name or id.
    pub fn of(reader: &'a Reader<'a>, kind: &str, node: &'a Node) -> Option<Self> {
        let Value::Table(entries) = &node.value else {
            let kind = if kind.is_empty() { "the file" } else { kind };
            reader.report(node.spot, format!("{kind} must be a table of keys and values"));
            return None;
        };
        let mut keys = Self::new(reader, node.spot, kind.into(), entries);
        let name = keys.peek("name").and_then(Node::text).filter(|name| !name.is_empty());
        match (name, keys.peek("id").and_then(|id| u32::from_node(id).ok())) {
            _ if kind.is_empty() => {}
            (Some(name), _) => keys.label = format!("{kind} {name:?}"),
            (None, Some(id)) => keys.label = format!("{kind} {id}"),
            (None, None) => {}
        }
        Some(keys)
    }

    /// Other keys of the same thing, such as its custom properties.
    pub fn with<'b>(&self, entries: &'b [(String, Node)]) -> Keys<'b>
    where
        'a: 'b,
    {
        Keys::new(self.reader, self.spot, self.label.clone(), entries)
    }

    /// Looks at a value, and leaves its key unknown.
    pub fn peek(&self, key: &str) -> Option<&'a Node> {
        self.entries.iter().rfind(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn has(&self, key: &'static str) -> bool {
        self.note(key, || How::Has);
        self.peek(key).is_some()
    }

    /// Tells a [survey](crate::schema::survey) what is done with a key.
    pub fn note(&self, key: &'static str, how: impl FnOnce() -> How) {
        if let Some(asks) = &self.reader.asks {
            let is_blank = self.entries.is_empty();
            asks.borrow_mut().push(Ask { table: self.spot, is_blank, key, how: how() });
        }
    }

    /// From here on the key is a known one.
    fn ask(&self, key: &'static str, how: How) -> Option<&'a Node> {
        self.note(key, || how);
        self.asked.borrow_mut().push(key);
        self.peek(key)
    }

    /// A key's value as it stands. From here on the key is a known one.
    pub fn node(&self, key: &'static str) -> Option<&'a Node> {
        self.ask(key, How::Node)
    }

    pub fn get<T: FromNode>(&self, key: &'static str) -> Option<T> {
        let node = self.ask(key, How::Parse(|node| T::from_node(node).map(drop)))?;
        T::from_node(node).map_err(|rule| self.fault(key, rule)).ok()
    }

    /// A value that must be there.
    pub fn need<T: FromNode>(&self, key: &'static str) -> Option<T> {
        self.note(key, || How::Need);
        if !self.has(key) {
            self.fault(key, "is missing");
        }
        self.get(key)
    }

    /// As [`Self::get`], but `usual` where the key is left out.
    pub fn get_or<T: FromNode>(&self, key: &'static str, usual: T) -> Option<T> {
        self.get(key).or((!self.has(key)).then_some(usual))
    }

    /// Sets a field, if its key is there.
    pub fn set<T: FromNode>(&self, key: &'static str, field: &mut T) {
        if !self.has(key) {
            self.note(key, || field.written().map_or(How::Skip, How::Default));
        }
        if let Some(value) = self.get(key) {
            *field = value;
        }
    }

    /// The file that a key names.
    pub fn link(&self, key: &'static str) -> Option<Link> {
        self.note(key, || How::Form(Form::File));
        let written = self.get::<String>(key)?;
        let node = self.peek(key)?;
        if written.is_empty() && matches!(node.value, Value::Text(_)) {
            self.fault(key, "must name a file");
        }
        if written.contains(char::is_control) && matches!(node.value, Value::Text(_)) {
            self.fault(key, format!("has an escape in {written:?}: {BACKSLASH_HINT}"));
            return None;
        }
        (!written.is_empty()).then(|| self.reader.link(node.spot, &written))
    }

    /// The file that a key names, where that is an image.
    pub fn image_link(&self, key: &'static str) -> Option<Link> {
        self.note(key, || How::Form(Form::Image));
        self.link(key)
    }

    /// A file that must be named.
    pub fn need_link(&self, key: &'static str) -> Option<Link> {
        self.need::<String>(key).and_then(|_| self.link(key))
    }

    /// The keys of a table within this one.
    pub fn table(&self, key: &'static str) -> Option<Self> {
        Self::of(self.reader, key, self.ask(key, How::Form(Form::Table(Table::default())))?)
    }

    /// The keys of each table in a list, each labelled as a `kind`.
    pub fn tables(
        &self,
        key: &'static str,
        kind: &'static str,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let node = self.ask(key, How::Form(Form::Tables(Table::default())));
        let list = match node.map(|node| &node.value) {
            Some(Value::List(list)) => list.as_slice(),
            Some(_) => {
                self.fault(key, format!("must be a list of tables, as [[{key}]] makes"));
                &[]
            }
            None => &[],
        };
        let reader = self.reader;
        let unstopped = list.iter().take_while(move |_| !reader.is_stopped());
        unstopped.filter_map(move |node| Self::of(reader, kind, node))
    }

    /// Reports a problem with the table as a whole.
    pub fn report(&self, cause: impl Display) {
        self.report_at(self.spot, cause);
    }

    /// Reports that a key breaks a rule.
    pub fn fault(&self, key: &str, rule: impl Display) {
        self.report_at(
            self.peek(key).map_or(self.spot, |node| node.spot),
            format!("`{key}` {rule}"),
        );
    }

    pub fn report_at(&self, spot: Spot, cause: impl Display) {
        let colon = if self.label.is_empty() { "" } else { ": " };
        self.reader.report(spot, format!("{}{colon}{cause}", self.label));
    }

    /// Reports an item's broken rule.
    pub fn check(&self, result: Result<(), Invalid>) {
        if let Err(Invalid { key, rule }) = result {
            self.fault(key, rule);
        }
    }

    /// Whether a file's `version`, if it has one, is that of this format.
    pub fn is_current(&self) -> bool {
        let is_newer = self.get::<u32>("version").is_some_and(|version| version != 1);
        if is_newer {
            self.fault("version", "must be 1: this file needs a newer Gloaming");
        }
        !is_newer
    }

    /// Lets keys pass unread.
    pub fn skip(&self, keys: &[&'static str]) {
        keys.iter().for_each(|key| _ = self.ask(key, How::Skip));
    }

    /// Reports those of `keys` that are there but that nothing has asked for.
    pub fn refuse(&self, keys: &[&'static str], rule: &str) {
        for &key in keys {
            if !self.asked.borrow().contains(&key) {
                self.asked.borrow_mut().push(key);
                if self.peek(key).is_some() {
                    self.fault(key, rule);
                }
            }
        }
    }

    /// Reports every key that nothing has asked for.
    pub fn refuse_unknown(&self) {
        self.refuse_unasked(0.0);
    }

    /// Reports only the unknown keys that are nearly known ones. A map's other properties are the
    /// game's own.
    pub fn refuse_slips(&self) {
        self.refuse_unasked(SLIP);
    }

    fn refuse_unasked(&self, least_likeness: f64) {
        let asked = self.asked.borrow();
        for (key, node) in self.entries.iter().filter(|entry| !asked.contains(&entry.0.as_str())) {
            let ours = OTHER_NAMES.iter().find(|names| names.0 == key && asked.contains(&names.1));
            let guess =
                ours.map(|names| (names.1, 0.0)).or_else(|| nearest(key, asked.iter().copied()));
            if let Some((known, _)) = guess.filter(|guess| guess.1 >= least_likeness) {
                self.report_at(node.spot, format!("unknown key `{key}`: did you mean `{known}`?"));
            }
        }
    }
}

/// Sets each of an item's fields from the key of the same name.
macro_rules! set_fields {
    ($keys:expr, $item:expr; $($field:ident),* $(,)?) => {
        $($keys.set(stringify!($field), &mut $item.$field);)*
    };
}

pub(crate) use set_fields;
