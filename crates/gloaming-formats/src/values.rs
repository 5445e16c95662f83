//! How each type of value is written.

use std::borrow::Cow;

use glam::{BVec2, UVec2, Vec2, Vec3};
use gloaming_scene::{
    Blend, BlendMode, Color, Falloff, Filter, MAX_NUMBER, NormalY, Projection, Region, Side,
    Sorting, Stance,
};

use crate::{
    problems::nearest,
    tree::{self, Node, Value},
};

/// The start of the rule for a word.
pub(crate) const ONE_OF: &str = "must be one of ";

pub(crate) trait FromNode: Sized {
    /// The error is the rule that was broken, such as "must be a number".
    fn from_node(node: &Node) -> Result<Self, String>;

    /// The value as TOML, to describe a default.
    fn written(&self) -> Option<String> {
        None
    }
}

/// The rule, and what was written instead if that is short.
fn expected(what: &str, node: &Node) -> String {
    match &node.value {
        Value::Null => format!("must be {what}, not null"),
        Value::Bool(truth) => format!("must be {what}, not {truth}"),
        Value::Number(number) if number.abs() < 1e15 => format!("must be {what}, not {number}"),
        Value::Number(number) => format!("must be {what}, not {number:e}"),
        Value::Text(text) | Value::Loose(text) if text.len() < 60 => {
            format!("must be {what}, not {text:?}")
        }
        _ => format!("must be {what}"),
    }
}

/// A list's items. A map's property holds one as TOML, and may leave out the outer brackets.
pub(crate) fn items(node: &Node) -> Option<Cow<'_, [Node]>> {
    match &node.value {
        Value::List(items) => Some(items.into()),
        Value::Loose(text) => {
            [format!("list = {text}"), format!("list = [{text}]")].iter().find_map(|line| {
                let Value::Table(mut table) = tree::toml::parse(line, node.spot).ok()?.value else {
                    return None;
                };
                let Value::List(items) = table.pop()?.1.value else { return None };
                Some(items.into())
            })
        }
        _ => None,
    }
}

/// A list of exactly `N` values.
fn array<T: FromNode, const N: usize>(node: &Node, what: &str) -> Result<[T; N], String> {
    let items = items(node).filter(|items| items.len() == N).ok_or_else(|| expected(what, node))?;
    let values: Vec<T> = items.iter().map(T::from_node).collect::<Result<_, _>>()?;
    values.try_into().map_err(|_| expected(what, node))
}

impl FromNode for f64 {
    fn from_node(node: &Node) -> Result<Self, String> {
        match node.number() {
            Some(number) if number.abs() <= MAX_NUMBER.into() => Ok(number),
            Some(_) => Err(expected("a finite number within ±1e9", node)),
            None => Err(expected("a number", node)),
        }
    }

    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl FromNode for f32 {
    fn from_node(node: &Node) -> Result<Self, String> {
        f64::from_node(node).map(|number| number as f32)
    }

    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl FromNode for $type {
            fn from_node(node: &Node) -> Result<Self, String> {
                let whole = node.number().filter(|&number| f64::from(number as Self) == number);
                whole.map(|number| number as Self).ok_or_else(|| {
                    expected(&format!("a whole number from {} to {}", Self::MIN, Self::MAX), node)
                })
            }

            fn written(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )*};
}

whole_numbers!(u8, u32, i32);

impl FromNode for bool {
    fn from_node(node: &Node) -> Result<Self, String> {
        match &node.value {
            Value::Bool(truth) => Ok(*truth),
            Value::Loose(text) if matches!(text.trim(), "1" | "true") => Ok(true),
            Value::Loose(text) if matches!(text.trim(), "0" | "false") => Ok(false),
            _ => Err(expected("true or false", node)),
        }
    }

    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl FromNode for String {
    fn from_node(node: &Node) -> Result<Self, String> {
        node.text().map(Into::into).ok_or_else(|| expected("text in quotes", node))
    }
}

impl FromNode for Color {
    fn from_node(node: &Node) -> Result<Self, String> {
        let color = node.text().and_then(|text| text.trim().parse().ok());
        color.ok_or_else(|| expected("a colour, \"#rrggbb\" or \"#rrggbbaa\"", node))
    }

    fn written(&self) -> Option<String> {
        Some(format!("\"{self}\""))
    }
}

impl<T: FromNode> FromNode for Option<T> {
    fn from_node(node: &Node) -> Result<Self, String> {
        T::from_node(node).map(Some)
    }

    fn written(&self) -> Option<String> {
        self.as_ref()?.written()
    }
}

impl<T: FromNode> FromNode for Vec<T> {
    fn from_node(node: &Node) -> Result<Self, String> {
        items(node).ok_or_else(|| expected("a list", node))?.iter().map(T::from_node).collect()
    }
}

impl FromNode for Vec2 {
    fn from_node(node: &Node) -> Result<Self, String> {
        array(node, "two numbers, [x, y]").map(Self::from_array)
    }

    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl FromNode for UVec2 {
    fn from_node(node: &Node) -> Result<Self, String> {
        array(node, "two whole numbers, [width, height]").map(Self::from_array)
    }

    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl FromNode for Vec3 {
    fn from_node(node: &Node) -> Result<Self, String> {
        match items(node).map(|items| items.len()) {
            Some(2) => Vec2::from_node(node).map(|point| point.extend(0.0)),
            _ => array(node, "[x, y] or [x, y, z]").map(Self::from_array),
        }
    }

    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl FromNode for Region {
    fn from_node(node: &Node) -> Result<Self, String> {
        let [left, top, width, height] = array(node, "[left, top, width, height]")?;
        Ok(Self::new(left, top, width, height))
    }
}

/// A value for x and y, or one for both.
pub(crate) struct Both<T>(pub [T; 2]);

impl<T: FromNode + Copy> FromNode for Both<T> {
    fn from_node(node: &Node) -> Result<Self, String> {
        match node.value {
            Value::List(_) => array(node, "one value, or two as [x, y]").map(Self),
            _ => T::from_node(node).map(|value| Self([value; 2])),
        }
    }
}

impl FromNode for BVec2 {
    fn from_node(node: &Node) -> Result<Self, String> {
        Both::from_node(node).map(|both| Self::from_array(both.0))
    }
}

/// A list of names, or just one.
pub(crate) struct Names(pub Vec<String>);

impl FromNode for Names {
    fn from_node(node: &Node) -> Result<Self, String> {
        match node.text() {
            Some(text) if !text.starts_with('[') => {
                Ok(Self(text.lines().map(Into::into).collect()))
            }
            _ => Vec::from_node(node).map(Self),
        }
    }
}

/// One of a few words.
pub(crate) fn choose<T: Clone>(word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    if let Some(choice) = choices.iter().find(|choice| choice.0 == word) {
        return Ok(choice.1.clone());
    }
    let words: Vec<_> = choices.iter().map(|choice| format!("{:?}", choice.0)).collect();
    let guess = nearest(word, choices.iter().map(|choice| choice.0)).filter(|guess| guess.1 >= 0.5);
    let hint = guess.map(|guess| format!(": did you mean {:?}?", guess.0)).unwrap_or_default();
    Err(format!("{ONE_OF}{}, not {word:?}{hint}", words.join(", ")))
}

/// Reads an enum from the words for its variants.
macro_rules! words {
    ($type:ty { $($word:literal => $variant:ident),* $(,)? }) => {
        impl $crate::values::FromNode for $type {
            fn from_node(node: &$crate::tree::Node) -> Result<Self, String> {
                let word: String = $crate::values::FromNode::from_node(node)?;
                $crate::values::choose(&word, &[$(($word, Self::$variant)),*])
            }

            fn written(&self) -> Option<String> {
                let words = [$(($word, matches!(self, Self::$variant))),*];
                words.iter().find(|word| word.1).map(|word| format!("{:?}", word.0))
            }
        }
    };
}

pub(crate) use words;

words!(Projection {
    "oblique" => Oblique, "top-down" => TopDown, "side" => Side, "isometric" => Isometric,
    "perspective" => Perspective,
});
words!(Stance { "flat" => Flat, "upright" => Upright });
words!(Filter { "nearest" => Nearest, "linear" => Linear });
words!(NormalY { "up" => Up, "down" => Down });
words!(Sorting { "depth" => Depth, "scenery" => Scenery, "overhead" => Overhead });
words!(Side { "both" => Both, "left" => Left, "right" => Right });
words!(Blend { "sum" => Sum, "max" => Max, "screen" => Screen, "subtract" => Subtract });
words!(BlendMode {
    "normal" => Normal, "add" => Add, "multiply" => Multiply, "screen" => Screen,
    "overlay" => Overlay, "darken" => Darken, "lighten" => Lighten, "color-dodge" => ColorDodge,
    "color-burn" => ColorBurn, "hard-light" => HardLight, "soft-light" => SoftLight,
    "difference" => Difference, "exclusion" => Exclusion,
});

impl FromNode for Falloff {
    fn from_node(node: &Node) -> Result<Self, String> {
        let named =
            [("smooth", Self::Smooth), ("linear", Self::Linear), ("quadratic", Self::Quadratic)];
        match (items(node), node.text()) {
            (None, Some(word)) => choose(word, &named),
            (None, None) => Err(expected("a curve's name or a list of numbers", node)),
            (Some(_), _) => Vec::from_node(node).map(Self::Curve),
        }
    }
}

/// A word that is not the name of a projection.
#[derive(Clone, Debug)]
pub struct BadProjection(String);

impl std::fmt::Display for BadProjection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the projection {}", self.0)
    }
}

impl std::error::Error for BadProjection {}

/// Reads `oblique`, `top-down`, `side`, `isometric` or `perspective`.
pub fn parse_projection(word: &str) -> Result<Projection, BadProjection> {
    let node = Node { spot: Default::default(), value: Value::Text(word.into()) };
    Projection::from_node(&node).map_err(BadProjection)
}
