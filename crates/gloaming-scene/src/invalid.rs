//! The rules that values must keep, and the error for one that does not.

use glam::Vec2;

use crate::Color;

/// No position, size or other number may lie further than this from zero.
pub const MAX_NUMBER: f32 = 1e9;

/// A value that breaks a rule. An item that has one is left out of pictures and queries.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{key}` {rule}")]
pub struct Invalid {
    /// The field, named as in scene files.
    pub key: &'static str,
    /// What it must be.
    pub rule: &'static str,
}

pub(crate) type Checked = Result<(), Invalid>;

#[inline]
pub(crate) fn require(holds: bool, key: &'static str, rule: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Invalid { key, rule }) }
}

#[inline]
pub(crate) fn finite(key: &'static str, values: impl IntoIterator<Item = f32>) -> Checked {
    let holds = values.into_iter().all(|value| value.abs() <= MAX_NUMBER);
    require(holds, key, "must be a finite number, within ±1e9")
}

#[inline]
pub(crate) fn positive(key: &'static str, value: f32) -> Checked {
    finite(key, [value])?;
    require(value > 0.0, key, "must be above 0")
}

#[inline]
pub(crate) fn not_negative(key: &'static str, value: f32) -> Checked {
    finite(key, [value])?;
    require(value >= 0.0, key, "must not be negative")
}

#[inline]
pub(crate) fn share(key: &'static str, value: f32) -> Checked {
    require((0.0..=1.0).contains(&value), key, "must be from 0 to 1")
}

#[inline]
pub(crate) fn color(key: &'static str, color: Color) -> Checked {
    color.to_vec4().to_array().into_iter().try_for_each(|part| not_negative(key, part))
}

/// Holds each of a key's numbers to a rule.
#[inline]
pub(crate) fn each(
    key: &'static str,
    values: impl IntoIterator<Item = f32>,
    rule: fn(&'static str, f32) -> Checked,
) -> Checked {
    values.into_iter().try_for_each(|value| rule(key, value))
}

pub(crate) fn outline(key: &'static str, points: &[Vec2]) -> Checked {
    finite(key, points.iter().flat_map(Vec2::to_array))?;
    require(points.len() >= 3, key, "needs at least three points")
}

/// How a surface answers to light, on art and on meshes alike.
#[inline]
pub(crate) fn finish(normal_strength: f32, specular: f32, shininess: f32) -> Checked {
    require((0.0..=4.0).contains(&normal_strength), "normal_strength", "must be from 0 to 4")?;
    share("specular", specular)?;
    require((2.0..=256.0).contains(&shininess), "shininess", "must be from 2 to 256")
}

/// A time in seconds, which is never so large that its product with a speed would be infinite.
#[inline]
pub(crate) fn time(key: &'static str, seconds: f64) -> Checked {
    require(seconds.abs() <= 1e15, key, "must be a finite number, within ±1e15")
}
