use glam::Vec2;

use crate::{
    Color,
    builders::setters,
    invalid::{self, Invalid},
};

/// A part of the ground with its own ambient light, and no sun. A later zone lies over an earlier one.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// Its outline, measured from `position`, in either winding.
    pub points: Vec<Vec2>,
    /// Where its origin is.
    pub position: Vec2,
    /// The ambient light within it, at every height.
    pub ambient: Color,
    /// The width of its border. The change is half done on the outline.
    pub softness: f32,
    /// Whether it counts.
    pub enabled: bool,
}

impl Zone {
    /// The most points that an outline may have.
    pub const MOST_POINTS: usize = 1 << 16;

    /// A zone with a hard border.
    pub fn new(points: impl IntoIterator<Item = Vec2>, ambient: Color) -> Self {
        Self {
            points: points.into_iter().collect(),
            position: Vec2::ZERO,
            ambient,
            softness: 0.0,
            enabled: true,
        }
    }

    setters! { position: Vec2, softness: f32, enabled: bool }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::require(self.points.len() <= Self::MOST_POINTS, "points", "may be at most 65536")?;
        invalid::outline("points", &self.points)?;
        invalid::finite("position", self.position.to_array())?;
        invalid::color("ambient", self.ambient)?;
        invalid::not_negative("softness", self.softness)
    }
}
