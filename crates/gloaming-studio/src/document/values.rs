//! Numbers and points, to and from TOML.

use glam::{Vec2, Vec3};
use gloaming_scene::Color;
use toml_edit::{Item, Table, TableLike, Value};

/// Keys to set, and their values.
pub type Changes = Vec<(&'static str, Value)>;

/// A number as a person would write it.
pub fn number(number: impl Into<f64>) -> Value {
    let number = (number.into() * 1e4).round() / 1e4;
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

/// A length or an angle from the pointer, which is no finer than a hundredth.
pub fn measure(length: f32) -> Value {
    number((f64::from(length) * 100.0).round() / 100.0)
}

pub fn measures(lengths: impl IntoIterator<Item = f32>) -> Value {
    lengths.into_iter().map(measure).collect()
}

/// A point, with no z if it is on the ground.
pub fn place(point: Vec3) -> Value {
    measures(point.to_array().into_iter().take(if point.z.abs() < 0.005 { 2 } else { 3 }))
}

pub fn points(points: &[Vec2]) -> Value {
    points.iter().map(|point| measures(point.to_array())).collect()
}

pub fn color(color: Color) -> Value {
    let [r, g, b, a] = color.to_bytes();
    let opacity = if a == 255 { String::new() } else { format!("{a:02x}") };
    format!("#{r:02x}{g:02x}{b:02x}{opacity}").into()
}

pub fn table(changes: Changes) -> Table {
    changes.into_iter().collect()
}

pub fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

pub fn as_numbers(value: &Value) -> Option<Vec<f64>> {
    value.as_array()?.iter().map(as_number).collect()
}

/// A value as it is written, without the spaces and comments round it.
pub fn written(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}

/// The keys of one table. One that is not there has none.
#[derive(Clone, Copy)]
pub struct Keys<'a>(pub(super) Option<&'a dyn TableLike>);

impl<'a> Keys<'a> {
    pub fn exists(self) -> bool {
        self.0.is_some()
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, &'a Item)> {
        self.0.into_iter().flat_map(TableLike::iter)
    }

    pub fn item(self, key: &str) -> Option<&'a Item> {
        self.0?.get(key)
    }

    pub fn has(self, key: &str) -> bool {
        self.item(key).is_some()
    }

    pub fn value(self, key: &str) -> Option<&'a Value> {
        self.item(key)?.as_value()
    }

    pub fn text(self, key: &str) -> Option<&'a str> {
        self.value(key)?.as_str()
    }

    /// What a key is set to, as other keys depend on it: its word, or else any text.
    pub fn word(self, key: &str) -> Option<String> {
        self.has(key).then(|| self.text(key).unwrap_or_default().into())
    }

    pub fn number(self, key: &str) -> Option<f32> {
        as_number(self.value(key)?).map(|number| number as f32)
    }

    /// The first `N` numbers of a list, and zeros where it is shorter.
    pub fn numbers<const N: usize>(self, key: &str) -> Option<[f32; N]> {
        padded(self.value(key)?)
    }

    pub fn position(self) -> Vec3 {
        self.numbers("position").unwrap_or_default().into()
    }

    pub fn points(self) -> Option<Vec<Vec2>> {
        self.value("points")?.as_array()?.iter().map(|it| padded(it).map(Vec2::from)).collect()
    }
}

fn padded<const N: usize>(value: &Value) -> Option<[f32; N]> {
    let numbers = as_numbers(value)?;
    Some(std::array::from_fn(|index| numbers.get(index).map_or(0.0, |&number| number as f32)))
}
