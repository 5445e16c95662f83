//! The values that every part of a Tiled file writes in the same way.

use glam::{Vec2, vec2};
use gloaming_scene::{Color, Handle, Image};

use super::{json, xml};
use crate::{
    encoded,
    images::{self, Way},
    keys::Keys,
    reader::{Link, Reader},
    source::extension,
    stage::Stage,
    tree::{Node, Table, Value},
    values::FromNode,
};

/// Reads a map, tileset or template in either syntax.
pub fn open(reader: &Reader, link: &Link, kind: &str) -> Option<Node> {
    parse(reader, link, reader.bytes(link)?, kind)
}

/// As [`open`], for a file that has been read.
pub fn parse(reader: &Reader, link: &Link, bytes: Vec<u8>, kind: &str) -> Option<Node> {
    let is_xml = matches!(extension(&link.path).as_str(), "tmx" | "tsx" | "tx" | "xml");
    let tree = reader.parse(&bytes, link, if is_xml { &xml::SYNTAX } else { &json::SYNTAX })?;
    let keys = Keys::of(reader, "", &tree)?;
    let cause = match keys.get::<String>("type") {
        Some(found) if found != kind => format!("it is not a Tiled {kind}: its type is {found:?}"),
        // Old JSON files do not say what they are.
        None if !keys.has("tilewidth") => format!("it is not a Tiled {kind}"),
        _ => return Some(tree),
    };
    reader.refuse(link, cause);
    None
}

/// `#aarrggbb` or `#rrggbb`, with or without the `#`.
struct TiledColor(Color);

impl FromNode for TiledColor {
    fn from_node(node: &Node) -> Result<Self, String> {
        let digits = node.text().unwrap_or_default().trim_start_matches('#');
        let (alpha, rgb) =
            digits.split_at_checked(if digits.len() == 8 { 2 } else { 0 }).unwrap_or_default();
        let color = format!("#{rgb}{alpha}").parse();
        color
            .map(Self)
            .map_err(|_| format!("must be a colour, \"#rrggbb\" or \"#aarrggbb\", not {digits:?}"))
    }
}

pub fn color(keys: &Keys, key: &'static str) -> Option<Color> {
    keys.get(key).map(|TiledColor(color)| color)
}

/// Two keys as a point, with one default for both.
pub fn pair(keys: &Keys, [x, y]: [&'static str; 2], default: f32) -> Vec2 {
    vec2(keys.get(x).unwrap_or(default), keys.get(y).unwrap_or(default))
}

/// A step in the editor's pixels, where y runs down, as one in the picture.
pub fn upwards(step: Vec2) -> Vec2 {
    vec2(step.x, -step.y)
}

/// It may be blank until the map has been read.
pub fn image(keys: &Keys, stage: &mut Stage) -> Option<Handle<Image>> {
    let clear = color(keys, "transparentcolor");
    let Some(bytes) = keys.node("image")?.text().and_then(encoded::data_uri) else {
        return stage.later_image(&keys.link("image")?, clear);
    };
    let image =
        bytes.map_err(Into::into).and_then(|it| images::decode(keys.reader, &it, Way::Stored));
    let image = image.map_err(|cause| keys.fault("image", format!("cannot be read: {cause}")));
    Some(stage.add("", images::keyed(image.ok()?, clear)))
}

/// An object's or tile's class, which most versions of Tiled call its type.
pub fn class(keys: &Keys) -> String {
    let mut names = ["class", "type"].into_iter().filter_map(|key| keys.get::<String>(key));
    names.find(|name| !name.is_empty()).unwrap_or_default()
}

/// Custom properties, as a scene file would have them.
pub fn properties(keys: &Keys) -> Table {
    let property = |keys: Keys| Some((keys.get("name")?, value(&keys)?));
    keys.tables("properties", "property").filter_map(property).collect()
}

/// That of a property, or of an item in a list.
fn value(keys: &Keys) -> Option<Node> {
    let written = keys.node("value");
    let value = match keys.get::<String>("type").unwrap_or_default().as_str() {
        "list" => {
            let items = keys.tables(if keys.has("item") { "item" } else { "value" }, "item");
            Value::List(items.filter_map(|item| value(&item)).collect())
        }
        // XML lists a class's members as properties of the property.
        "class" if written.is_none() => Value::Table(properties(keys)),
        "color" => {
            // A colour that was never picked is empty.
            written?.text().filter(|text| !text.is_empty())?;
            Value::Text(color(keys, "value")?.to_string())
        }
        _ => written?.value.clone(),
    };
    Some(Node { spot: keys.spot, value })
}
