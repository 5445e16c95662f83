//! One view, in windows of any size.

use crate::{
    Camera,
    glam::{UVec2, Vec2},
};

/// How a view that was made for one size is shown at another.
///
/// ```
/// use gloaming::{Fit, prelude::*};
///
/// let (own, window) = (Camera::new(320, 180), uvec2(1280, 360));
/// assert_eq!(Fit::Contain.camera(own, window).zoom, 2.0);
/// assert_eq!(Fit::Cover.camera(own, window).zoom, 4.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// All of it shows, with more of the world to two sides.
    Contain,
    /// As `Contain`, but it is never made larger.
    Shrink,
    /// It fills the window, and two sides are cut off.
    Cover,
}

impl Fit {
    /// How many times larger a view of some width and height is drawn in a window.
    pub fn scale(self, view: Vec2, window: UVec2) -> f32 {
        let room = window.max(UVec2::ONE).as_vec2() / view;
        match self {
            Self::Contain => room.min_element(),
            Self::Shrink => room.min_element().min(1.0),
            Self::Cover => room.max_element(),
        }
    }

    /// A camera's view in a window. In perspective, its field of view spans any window as it is.
    pub fn camera(self, own: Camera, window: UVec2) -> Camera {
        let scale = self.scale(own.size.max(UVec2::ONE).as_vec2(), window);
        let zoom = if own.is_perspective() { own.zoom } else { own.zoom * scale };
        Camera { size: window, zoom, ..own }
    }
}
