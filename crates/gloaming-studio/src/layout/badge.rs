//! How a table is shown in lists and in the picture.

use eframe::egui::Color32;

use crate::{
    document::{Address, Document, Markup, stem, values::Keys},
    theme::{self, icons},
};

/// A table's icon, colour and title. The top of a scene's file is called `scene`.
pub fn label(
    document: &Document,
    address: &Address,
    scene: &str,
) -> (&'static str, Color32, String) {
    match address.depth() {
        0 if document.is_building() => (icons::HOUSE, theme::TEXT, stem(document.path())),
        0 => (icons::CLOUD_SUN, theme::TEXT, scene.into()),
        _ => {
            let (icon, color) = badge(address, document.markup().get(address));
            (icon, color, title(document.markup(), address))
        }
    }
}

/// The icon and colour that stand for a table.
pub fn badge(address: &Address, keys: Keys) -> (&'static str, Color32) {
    const VOLUME: Color32 = Color32::from_rgb(0x6c, 0xd4, 0xff);
    const ROOF: Color32 = Color32::from_rgb(0xff, 0x9c, 0xc0);
    const FLOOR: Color32 = Color32::from_rgb(0x8c, 0xe8, 0x9c);
    const LAMP: Color32 = Color32::from_rgb(0xff, 0xe0, 0x80);
    const OTHER: Color32 = Color32::from_rgb(0xc4, 0xb0, 0xff);
    match (address.kind(), keys.text("shape").or(keys.text("kind")).unwrap_or_default()) {
        ("light", "cone") => (icons::FLASHLIGHT, LAMP),
        ("light", _) => (icons::LIGHTBULB, LAMP),
        ("occluder", "roof") => (icons::TRIANGLE, ROOF),
        ("occluder", "cylinder") => (icons::CYLINDER, VOLUME),
        ("occluder", "polygon" | "alpha") => (icons::POLYGON, VOLUME),
        ("occluder", "chain") => (icons::LINE_SEGMENTS, VOLUME),
        ("occluder", _) => (icons::CUBE, VOLUME),
        ("opening", _) => (icons::DOOR, LAMP),
        ("platform", _) => (icons::STAIRS, FLOOR),
        ("surface", _) => (icons::FRAME_CORNERS, OTHER),
        ("chimney", _) => (icons::WIND, OTHER),
        ("emitter", _) => (icons::FIRE, theme::WARNING),
        ("zone", _) => (icons::SELECTION, OTHER),
        ("sprite", _) => (icons::IMAGE, theme::TEXT),
        ("building" | "interior", _) => (icons::HOUSE, theme::TEXT),
        ("map", _) => (icons::MAP_TRIFOLD, theme::TEXT),
        ("day", _) => (icons::DIAMOND, LAMP),
        _ => (icons::SHAPES, OTHER),
    }
}

/// Its name, or its file's, or else what it is and which of those.
fn title(markup: &Markup, address: &Address) -> String {
    let keys = markup.get(address);
    let file = keys.text("file").or(keys.text("image")).filter(|_| address.kind() != "light");
    keys.text("name").map(String::from).or(file.map(|file| stem(file.as_ref()))).unwrap_or_else(
        || {
            let (key, usual) = match address.kind() {
                "occluder" => (Some("shape"), "box"),
                "emitter" => (Some("preset"), "emitter"),
                "day" => (None, "key frame"),
                kind => (None, kind),
            };
            let own = key.and_then(|key| keys.text(key)).unwrap_or(usual);
            let Some(index) = address.index() else { return theme::titled(own) };
            let list = markup.get(&address.parent()).item(address.kind());
            let count = key.map_or(index, |key| {
                let sort = |index: usize| list?.get(index)?.get(key)?.as_str();
                (0..index).filter(|&it| sort(it).unwrap_or(usual) == own).count()
            });
            format!("{} {}", theme::titled(own), count + 1)
        },
    )
}
