//! Tiled's XML as the tree that its JSON would give, so that all the rest reads one syntax.

use quick_xml::{
    XmlVersion,
    events::{BytesStart, Event},
};

use crate::{
    limits::Marks,
    reader::{Faults, Spot, Syntax},
    tree::{MAX_DEPTH, Node, Table, Value},
};

pub const SYNTAX: Syntax<Node> = Syntax { parse, marks: Marks(&[(b'<', 120), (b'=', 120)]) };

fn parse(text: &str, file: Spot) -> Result<Node, Faults> {
    let mut document = Document { text, spot: file.on_line(1), counted: 0, open: Vec::new() };
    document.read().map_err(|cause| vec![(document.spot, cause)])
}

struct Document<'a> {
    text: &'a str,
    spot: Spot,
    /// How many bytes' line ends are in `spot`.
    counted: usize,
    open: Vec<Element>,
}

struct Element {
    tag: String,
    spot: Spot,
    table: Table,
    text: String,
    /// From `<tile>` elements in a layer's data.
    cells: Vec<u32>,
}

impl Document<'_> {
    fn read(&mut self) -> Result<Node, String> {
        let mut xml = quick_xml::Reader::from_str(self.text);
        loop {
            self.advance(xml.buffer_position());
            let event = xml.read_event().map_err(|error| {
                self.advance(xml.error_position());
                format!("the XML is damaged or cut off: {error}")
            })?;
            let closes = matches!(event, Event::Empty(_) | Event::End(_));
            match (event, self.open.last_mut()) {
                (Event::Start(tag) | Event::Empty(tag), _) => self.begin(&tag)?,
                (Event::Text(text), Some(element)) => element.text.push_str(&text),
                (Event::CData(text), Some(element)) => element.text.push_str(&text),
                (Event::GeneralRef(name), Some(element)) => {
                    let reference = format!("&{};", &*name);
                    let text = quick_xml::escape::unescape(&reference).map_err(bad)?;
                    element.text.push_str(&text);
                }
                (Event::Eof, Some(element)) => {
                    return Err(format!("the file is cut off inside <{}>", element.tag));
                }
                (Event::Eof, None) => return Err("the file is empty, or is not XML".into()),
                _ => {}
            }
            if closes && let Some(mut element) = self.open.pop() {
                match self.open.last_mut() {
                    Some(parent) => parent.adopt(element)?,
                    None => {
                        element.put("type", Value::Loose(element.tag.clone()));
                        return Ok(element.into_node());
                    }
                }
            }
        }
    }

    fn advance(&mut self, offset: u64) {
        let offset = (offset as usize).clamp(self.counted, self.text.len());
        let passed = &self.text.as_bytes()[self.counted..offset];
        self.spot.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.counted = offset;
    }

    fn begin(&mut self, tag: &BytesStart) -> Result<(), String> {
        if self.open.len() > MAX_DEPTH {
            return Err(format!("elements nest more than {MAX_DEPTH} deep"));
        }
        let mut element = Element {
            tag: tag.name().0.into(),
            spot: self.spot,
            table: Table::new(),
            text: String::new(),
            cells: Vec::new(),
        };
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(bad)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(bad)?;
            element.put(attribute.key.0, Value::Loose(value.into()));
        }
        self.open.push(element);
        Ok(())
    }
}

fn bad(error: impl std::fmt::Display) -> String {
    format!("bad XML: {error}")
}

impl Element {
    fn into_node(self) -> Node {
        Node { spot: self.spot, value: Value::Table(self.table) }
    }

    fn put(&mut self, key: &str, value: Value) {
        self.table.push((key.into(), Node { spot: self.spot, value }));
    }

    fn take(&mut self, key: &str) -> Option<Node> {
        Some(self.table.remove(self.table.iter().position(|entry| entry.0 == key)?).1)
    }

    fn append(&mut self, key: &str, child: Self) {
        match self.table.iter_mut().rfind(|entry| entry.0 == key).map(|entry| &mut entry.1.value) {
            Some(Value::List(list)) => list.push(child.into_node()),
            _ => self.put(key, Value::List(vec![child.into_node()])),
        }
    }

    /// Moves an element's text or `<tile>`s into its `data`.
    fn settle_data(&mut self) {
        let data = match self.cells.is_empty() {
            true => Value::Loose(std::mem::take(&mut self.text)),
            false => Value::Cells(std::mem::take(&mut self.cells)),
        };
        self.put("data", data);
    }

    /// Files a finished child under the key that JSON has for it.
    fn adopt(&mut self, mut child: Self) -> Result<(), String> {
        let tag = std::mem::take(&mut child.tag);
        match (self.tag.as_str(), tag.as_str()) {
            ("data" | "chunk", "tile") => {
                let gid = child.take("gid");
                let gid = gid.as_ref().and_then(Node::text).unwrap_or("0");
                self.cells
                    .push(gid.parse().map_err(|_| format!("{gid:?} is not a tile's number"))?);
            }
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                child.put(
                    "type",
                    Value::Loose(if tag == "layer" { "tilelayer".into() } else { tag }),
                );
                self.append("layers", child);
            }
            ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object") => {
                self.append(&format!("{tag}s"), child);
            }
            (_, "frame") => self.append("animation", child),
            (_, "property" | "item") => {
                if !child.text.trim().is_empty() {
                    let text = std::mem::take(&mut child.text);
                    child.put("value", Value::Loose(text));
                }
                self.append(if tag == "item" { "item" } else { "properties" }, child);
            }
            (_, "chunk") => {
                child.settle_data();
                self.append("chunks", child);
            }
            (_, "data") => {
                child.settle_data();
                self.table.append(&mut child.table);
            }
            (_, "properties" | "animation") => self.table.append(&mut child.table),
            (_, "image") => {
                if let Some(data) = child.take("data").as_ref().and_then(Node::text) {
                    child.put("source", Value::Loose(format!("data:;base64,{data}")));
                }
                for (theirs, ours) in [("source", "image"), ("trans", "transparentcolor")] {
                    self.table.extend(child.take(theirs).map(|node| (ours.into(), node)));
                }
            }
            (_, "ellipse" | "capsule" | "point") => self.put(&tag, Value::Bool(true)),
            (_, "polygon" | "polyline") => {
                let points = child.take("points").map(|points| points.value);
                self.put(&tag, points.unwrap_or(Value::List(Vec::new())));
            }
            _ => self.table.push((tag, child.into_node())),
        }
        Ok(())
    }
}
