//! The tools that add things.

use eframe::egui::Key;

use crate::theme::{Tool, icons};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Select,
    Light,
    Cone,
    Box,
    Roof,
    Gable,
    Cylinder,
    Polygon,
    Wall,
    Platform,
    Zone,
    Sprite,
    Building,
    Emitter,
    Surface,
    Opening,
    Chimney,
}

const fn tool(
    kind: Kind,
    icon: &'static str,
    name: &'static str,
    key: Option<Key>,
    hint: &'static str,
) -> Tool<Kind> {
    Tool { kind, icon, name, key, hint }
}

const SELECT: Tool<Kind> = tool(
    Kind::Select,
    icons::CURSOR,
    "Select",
    Some(Key::V),
    "Click a thing to select it, and drag to move it. Scroll to zoom, and drag with the right button to pan.",
);
const LIGHT: Tool<Kind> = tool(
    Kind::Light,
    icons::LIGHTBULB,
    "Light",
    Some(Key::L),
    "Click to hang a lamp, or drag out its range.",
);
const POLYGON: Tool<Kind> = tool(
    Kind::Polygon,
    icons::POLYGON,
    "Polygon",
    Some(Key::P),
    "Click each corner on the ground, and then the first again.",
);
const PLATFORM: Tool<Kind> = tool(
    Kind::Platform,
    icons::STAIRS,
    "Platform",
    None,
    "Drag over the top of a floor or a step.",
);

pub const SCENE: &[Tool<Kind>] = &[
    SELECT,
    LIGHT,
    tool(Kind::Cone, icons::FLASHLIGHT, "Cone", None, "Drag from the lamp to the end of its beam."),
    tool(Kind::Box, icons::CUBE, "Box", Some(Key::B), "Drag over the ground that it stands on."),
    tool(
        Kind::Cylinder,
        icons::CYLINDER,
        "Cylinder",
        Some(Key::C),
        "Drag from its middle to its side.",
    ),
    POLYGON,
    tool(
        Kind::Wall,
        icons::LINE_SEGMENTS,
        "Chain",
        Some(Key::W),
        "Click along a wall or a fence, and then the last point again.",
    ),
    PLATFORM,
    tool(
        Kind::Zone,
        icons::SELECTION,
        "Zone",
        None,
        "Click round a place that has its own ambient light, and then the first point again.",
    ),
    tool(
        Kind::Sprite,
        icons::IMAGE,
        "Sprite",
        Some(Key::S),
        "Click where it stands, and choose its image.",
    ),
    tool(
        Kind::Building,
        icons::HOUSE,
        "Building",
        Some(Key::H),
        "Click where it stands, and choose its file or its image.",
    ),
    tool(
        Kind::Emitter,
        icons::FIRE,
        "Emitter",
        Some(Key::F),
        "Click to light a fire. Its preset makes it smoke, rain and more.",
    ),
];

pub const BUILDING: &[Tool<Kind>] = &[
    SELECT,
    tool(
        Kind::Box,
        icons::CUBE,
        "Box",
        Some(Key::B),
        "Drag over a front wall, from its foot to its eaves.",
    ),
    tool(
        Kind::Roof,
        icons::TRIANGLE,
        "Roof",
        Some(Key::R),
        "Drag over a roof that slopes towards you, from its eaves to its ridge.",
    ),
    tool(
        Kind::Gable,
        icons::HOUSE_SIMPLE,
        "Gable",
        Some(Key::G),
        "Drag over a roof whose gable faces you, from its eaves to its far peak.",
    ),
    tool(
        Kind::Cylinder,
        icons::CYLINDER,
        "Cylinder",
        Some(Key::C),
        "Drag over a tower or a column.",
    ),
    POLYGON,
    PLATFORM,
    tool(
        Kind::Surface,
        icons::FRAME_CORNERS,
        "Surface",
        Some(Key::S),
        "Drag over a part of the image that no volume places, such as a sign or a yard.",
    ),
    tool(
        Kind::Opening,
        icons::DOOR,
        "Opening",
        Some(Key::D),
        "Drag over a door or a window that light should pass through.",
    ),
    tool(Kind::Chimney, icons::WIND, "Chimney", None, "Click a chimney's mouth."),
    LIGHT,
];

impl Kind {
    /// The list that it adds to.
    pub fn list(self) -> &'static str {
        match self {
            Self::Light | Self::Cone => "light",
            Self::Platform => "platform",
            Self::Zone => "zone",
            Self::Sprite => "sprite",
            Self::Building => "building",
            Self::Emitter => "emitter",
            Self::Surface => "surface",
            Self::Opening => "opening",
            Self::Chimney => "chimney",
            _ => "occluder",
        }
    }

    pub fn takes_points(self) -> bool {
        matches!(self, Self::Polygon | Self::Wall | Self::Zone)
    }
}
