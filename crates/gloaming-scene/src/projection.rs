use glam::{Vec2, Vec3, vec2};

/// How the world is flattened into a picture. Images keep their drawn size under all but the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Projection {
    /// A 3/4 view: (x, y + z).
    #[default]
    Oblique,
    /// Straight down: (x, y).
    TopDown,
    /// A platformer: (x, y), and all art is flat.
    Side,
    /// 2:1 art: (x, y / 2 + z).
    Isometric,
    /// From the camera's `eye` towards its `target`. Art lies in the world as it does under
    /// `Oblique`, so the methods here answer as for that.
    Perspective,
}

impl Projection {
    /// How far up the picture one unit north is drawn.
    #[inline]
    pub fn up_per_north(self) -> f32 {
        if self == Self::Isometric { 0.5 } else { 1.0 }
    }

    /// Whether height moves a point up the picture.
    #[inline]
    pub fn shows_height(self) -> bool {
        matches!(self, Self::Oblique | Self::Isometric | Self::Perspective)
    }

    /// Where a point is drawn.
    #[inline]
    pub fn picture_from_world(self, point: Vec3) -> Vec2 {
        let rise = if self.shows_height() { point.z } else { 0.0 };
        vec2(point.x, point.y * self.up_per_north() + rise)
    }

    /// The point on the ground that is drawn at `picture`.
    #[inline]
    pub fn ground_from_picture(self, picture: Vec2) -> Vec2 {
        vec2(picture.x, picture.y / self.up_per_north())
    }
}
