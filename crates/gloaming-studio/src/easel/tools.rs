//! What there is to paint with.

use eframe::egui::Key;

use crate::theme::{Tool, icons};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Brush,
    Eraser,
    Fill,
    Polygon,
    Smooth,
    Pick,
}

const fn tool(
    kind: Kind,
    icon: &'static str,
    name: &'static str,
    key: Key,
    hint: &'static str,
) -> Tool<Kind> {
    Tool { kind, icon, name, key: Some(key), hint }
}

/// The last two are only for normals.
pub const TOOLS: [Tool<Kind>; 6] = [
    tool(
        Kind::Brush,
        icons::PAINT_BRUSH,
        "Brush",
        Key::B,
        "Drag to paint. [ and ] change the size.",
    ),
    tool(Kind::Eraser, icons::ERASER, "Eraser", Key::E, "Drag to wipe the map clean."),
    tool(
        Kind::Fill,
        icons::PAINT_BUCKET,
        "Fill",
        Key::G,
        "Click a patch of one colour to fill it, and drag on over more like it. Shift fills them all.",
    ),
    tool(
        Kind::Polygon,
        icons::POLYGON,
        "Polygon",
        Key::P,
        "Click each corner, and then the first again.",
    ),
    tool(Kind::Smooth, icons::DROP, "Smooth", Key::S, "Drag to round off edges."),
    tool(
        Kind::Pick,
        icons::EYEDROPPER,
        "Pick",
        Key::I,
        "Click to take a direction from the map. Alt does so with any tool.",
    ),
];
