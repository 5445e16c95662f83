//! Three spaces: the *world* (x east, y north, z up), the *picture* (right and up, in units of
//! art) and the *screen* (pixels right and down from the viewport's top-left corner).

use glam::{Mat2, UVec2, Vec2, Vec3, uvec2, vec2};

use crate::{
    Bounds, Color,
    invalid::{self, Invalid},
    items::turn,
};

/// How the world is flattened into a picture. Images keep their drawn size under all of them.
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
        matches!(self, Self::Oblique | Self::Isometric)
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

/// What part of a scene is drawn, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The viewport's width and height in pixels.
    pub size: UVec2,
    /// The point on the ground that is drawn in the middle.
    pub center: Vec2,
    /// Pixels a unit. Multiply it by a window's scale factor.
    pub zoom: f32,
    /// The camera turns counter-clockwise by this many degrees, so the picture turns clockwise.
    pub rotation: f32,
    /// How the world is flattened.
    pub projection: Projection,
    /// What shows where there is no art. It is not lit.
    pub background: Color,
    /// Whether art with a parallax factor follows it.
    pub parallax: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(640, 360)
    }
}

impl Camera {
    /// An oblique camera over the origin, at zoom 1.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            size: uvec2(width, height),
            center: Vec2::ZERO,
            zoom: 1.0,
            rotation: 0.0,
            projection: Projection::Oblique,
            background: Color::TRANSPARENT,
            parallax: true,
        }
    }

    /// Looks at a point on the ground.
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { center: vec2(x, y), ..self }
    }

    crate::items::setters! { zoom: f32, rotation: f32, projection: Projection, background: Color }

    /// Names the first field that breaks a rule. A size of zero is allowed, and draws nothing.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("center", self.center.to_array())?;
        invalid::positive("zoom", self.zoom)?;
        invalid::require((1e-6..=1e6).contains(&self.zoom), "zoom", "must be from 1e-6 to 1e6")?;
        invalid::finite("rotation", [self.rotation])?;
        invalid::color("background", self.background)
    }

    /// Turns a step in the picture into a step on the screen.
    pub fn screen_from_picture(&self) -> Mat2 {
        let Vec2 { x: cos, y: sin } = turn(self.rotation) * self.zoom;
        Mat2::from_cols(vec2(cos, sin), vec2(sin, -cos))
    }

    /// Where `center` is in the picture.
    pub fn picture_center(&self) -> Vec2 {
        self.projection.picture_from_world(self.center.extend(0.0))
    }

    /// Where a point is drawn. The first pixel's centre is (0.5, 0.5).
    pub fn screen_from_world(&self, point: Vec3) -> Vec2 {
        let picture = self.projection.picture_from_world(point - self.center.extend(0.0));
        self.screen_from_picture() * picture + self.size.as_vec2() / 2.0
    }

    /// The point at height `z` that is drawn at `screen`.
    pub fn world_from_screen(&self, screen: Vec2, z: f32) -> Vec3 {
        let picture = self.screen_from_picture().inverse() * (screen - self.size.as_vec2() / 2.0);
        let rise = self.projection.picture_from_world(Vec3::Z * z);
        (self.center + self.projection.ground_from_picture(picture - rise)).extend(z)
    }

    /// The part of the picture that is in view, measured from [`Self::picture_center`].
    pub fn view(&self) -> Bounds {
        let picture_from_screen = self.screen_from_picture().inverse();
        let half = self.size.as_vec2() / 2.0;
        Bounds::of(Bounds { min: -half, max: half }.corners().map(|at| picture_from_screen * at))
    }
}
