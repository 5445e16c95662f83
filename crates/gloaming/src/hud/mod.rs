//! Text and panels over the picture: crisp at any scale factor, and untouched by light.
//!
//! Fill a [`Hud`] anew for each frame. A window draws its `frame.hud` by itself, and a
//! [`HudPainter`] draws one into any target.
//!
//! ```
//! use gloaming::{hud::{Anchor, Hud, Panel, Text}, prelude::*};
//!
//! let mut hud = Hud::default();
//! hud.add(Text::new("Score 120").size(28.0).anchor(Anchor::TOP_RIGHT).at(-16.0, 12.0));
//! hud.add(Panel::new(200.0, 8.0).color(Color::hex(0xffc880)).radius(4.0).at(16.0, 16.0));
//! ```

mod glyphs;
mod layout;
mod painter;

pub use self::painter::HudPainter;
use crate::{
    Bounds, Color,
    glam::{Vec2, vec2},
};

/// What lies over a frame, from back to front.
#[derive(Clone, Debug, Default)]
pub struct Hud {
    marks: Vec<Mark>,
}

impl Hud {
    /// Lays a [`Text`] or a [`Panel`] over what is there.
    pub fn add(&mut self, mark: impl Into<Mark>) {
        self.marks.push(mark.into());
    }

    /// Takes everything away.
    pub fn clear(&mut self) {
        self.marks.clear();
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// All of its text, for tests and screen readers.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().filter_map(|mark| match mark {
            Mark::Text(text) => Some(text.words.as_str()),
            Mark::Panel(_) => None,
        })
    }
}

/// Anything that a [`Hud`] holds.
#[derive(Clone, Debug)]
pub enum Mark {
    /// Words.
    Text(Text),
    /// A rectangle.
    Panel(Panel),
}

/// A point of a rectangle, as shares of its width and height from the top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Anchor(pub Vec2);

#[expect(missing_docs, reason = "their names say it all")]
impl Anchor {
    pub const TOP_LEFT: Self = Self(vec2(0.0, 0.0));
    pub const TOP: Self = Self(vec2(0.5, 0.0));
    pub const TOP_RIGHT: Self = Self(vec2(1.0, 0.0));
    pub const LEFT: Self = Self(vec2(0.0, 0.5));
    pub const CENTER: Self = Self(vec2(0.5, 0.5));
    pub const RIGHT: Self = Self(vec2(1.0, 0.5));
    pub const BOTTOM_LEFT: Self = Self(vec2(0.0, 1.0));
    pub const BOTTOM: Self = Self(vec2(0.5, 1.0));
    pub const BOTTOM_RIGHT: Self = Self(vec2(1.0, 1.0));
}

/// Where a mark goes, on a screen of any size.
#[derive(Clone, Copy, Debug, Default)]
struct Placement {
    anchor: Anchor,
    pivot: Anchor,
    offset: Vec2,
}

impl Placement {
    fn bounds(self, size: Vec2, screen: Vec2) -> Bounds {
        let min = screen * self.anchor.0 + self.offset - size * self.pivot.0;
        Bounds { min, max: min + size }
    }
}

/// One or more lines of text. Lines are aligned as the pivot is.
#[derive(Clone, Debug)]
pub struct Text {
    words: String,
    size: f32,
    wrap: f32,
    color: Color,
    placement: Placement,
}

impl Text {
    /// White text, 18 pixels to the em, in the top-left corner.
    pub fn new(words: impl Into<String>) -> Self {
        let (words, placement) = (words.into(), Placement::default());
        Self { words, size: 18.0, wrap: f32::INFINITY, color: Color::WHITE, placement }
    }

    /// Sets the pixels to an em.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Breaks lines at spaces, to keep within this many pixels.
    pub fn wrap(self, wrap: f32) -> Self {
        Self { wrap, ..self }
    }

    /// Its width and height in pixels.
    pub fn extent(&self) -> Vec2 {
        layout::Lines::of(self).extent()
    }
}

/// A filled rectangle, which may have round corners.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    size: Vec2,
    radius: f32,
    color: Color,
    placement: Placement,
}

impl Panel {
    /// A white one, in the top-left corner.
    pub fn new(width: f32, height: f32) -> Self {
        let placement = Placement::default();
        Self { size: vec2(width, height), radius: 0.0, color: Color::WHITE, placement }
    }

    /// Rounds its corners. Half its height makes a pill or a disc.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }
}

macro_rules! marks {
    ($($kind:ident),*) => {$(
        impl $kind {
            /// Sets its colour and opacity.
            pub fn color(self, color: Color) -> Self {
                Self { color, ..self }
            }

            /// Puts this point of it at the same point of the screen.
            pub fn anchor(mut self, anchor: Anchor) -> Self {
                (self.placement.anchor, self.placement.pivot) = (anchor, anchor);
                self
            }

            /// Puts another point of it at the anchor.
            pub fn pivot(mut self, pivot: Anchor) -> Self {
                self.placement.pivot = pivot;
                self
            }

            /// Moves it right and down from the anchor, in pixels.
            pub fn at(mut self, x: f32, y: f32) -> Self {
                self.placement.offset = vec2(x, y);
                self
            }
        }

        impl From<$kind> for Mark {
            fn from(mark: $kind) -> Self {
                Self::$kind(mark)
            }
        }
    )*};
}

marks!(Text, Panel);

impl Panel {
    /// What it covers of a screen of this size, to test the pointer against.
    pub fn bounds(&self, screen: Vec2) -> Bounds {
        self.placement.bounds(self.size, screen)
    }
}
