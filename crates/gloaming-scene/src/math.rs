//! Small formulas that several parts need.

use glam::Vec2;

/// The unit vector at an angle in degrees. Quarter turns are exact, so that turned boxes still
/// share edges and turned art stays on its pixels.
#[inline]
pub fn turn(degrees: f32) -> Vec2 {
    if degrees == 0.0 {
        return Vec2::X;
    }
    match degrees.rem_euclid(360.0) {
        90.0 => Vec2::Y,
        180.0 => Vec2::NEG_X,
        270.0 => Vec2::NEG_Y,
        other => Vec2::from_angle(other.to_radians()),
    }
}

/// Goes from 0 to 1 as `share` does, starting and ending gently.
#[inline]
pub(crate) fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
