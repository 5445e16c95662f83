use glam::{Vec2, Vec3, vec2};

use super::{placers, setters};
use crate::{
    Color, Handle, Sprite,
    invalid::{self, Checked, Invalid},
};

/// Something that blocks light: a footprint raised to a height. It is not drawn.
///
/// It blocks a line that both enters and leaves it, so its own art stays lit and a lamp inside
/// shines out. Occluders that share an edge and are otherwise alike count as one solid.
#[derive(Clone, Debug, PartialEq)]
pub struct Occluder {
    /// Its footprint, measured from `position`.
    pub shape: Shape,
    /// The footprint's origin, and the height at which it starts. If it is attached, its offset.
    pub position: Vec3,
    /// Degrees counter-clockwise about `position`.
    pub rotation: f32,
    /// How far it rises. Without one it blocks at every height.
    pub height: Option<f32>,
    /// Whether any contact blocks, so that it shades its own art.
    pub self_shadow: bool,
    /// With `self_shadow`, the distance over which light fades out inside it. Glass has none.
    pub penetration: f32,
    /// Whether it also counts as one solid with like, merging occluders that it only overlaps or
    /// meets at a corner, as the hand-drawn shapes of one house do.
    pub merge: bool,
    /// Multiplies the light that passes through it: black for a wall, a colour for glass.
    pub color: Color,
    /// It blocks the lamps whose mask shares a bit with this.
    pub mask: u32,
    /// The sprite that it moves with and never shades. It is off while that is hidden or gone.
    pub attach: Option<Handle<Sprite>>,
    /// Whether it blocks anything.
    pub enabled: bool,
}

/// An occluder's footprint.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle about the origin.
    Box {
        /// Its width and depth.
        size: Vec2,
    },
    /// A disc about the origin.
    Cylinder {
        /// Its radius.
        radius: f32,
    },
    /// Any outline, in either winding. Where it crosses itself, the even-odd rule says what is in.
    Polygon {
        /// The outline.
        points: Vec<Vec2>,
        /// Outlines that are cut out of it.
        holes: Vec<Vec<Vec2>>,
    },
    /// A line with no thickness, which blocks from both sides.
    Chain {
        /// The line. Repeat the first point to close it.
        points: Vec<Vec2>,
    },
}

impl Occluder {
    /// An opaque occluder at the origin that blocks at every height.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            position: Vec3::ZERO,
            rotation: 0.0,
            height: None,
            self_shadow: false,
            penetration: 0.0,
            merge: false,
            color: Color::BLACK,
            mask: u32::MAX,
            attach: None,
            enabled: true,
        }
    }

    /// A box.
    pub fn rectangle(width: f32, depth: f32) -> Self {
        Self::new(Shape::Box { size: vec2(width, depth) })
    }

    /// A cylinder.
    pub fn cylinder(radius: f32) -> Self {
        Self::new(Shape::Cylinder { radius })
    }

    /// A polygon with no holes.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Shape::Polygon { points: points.into_iter().collect(), holes: Vec::new() })
    }

    /// A chain.
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Shape::Chain { points: points.into_iter().collect() })
    }

    placers!();
    setters! {
        rotation: f32, height: f32, self_shadow: bool, penetration: f32, color: Color, mask: u32,
        attach: Handle<Sprite>, enabled: bool, merge: bool,
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::finite("rotation", [self.rotation])?;
        invalid::not_negative("height", self.height.unwrap_or_default())?;
        invalid::not_negative("penetration", self.penetration)?;
        invalid::color("color", self.color)?;
        self.shape.validate()
    }
}

impl Shape {
    fn validate(&self) -> Checked {
        match self {
            Self::Box { size } => {
                size.to_array()
                    .into_iter()
                    .try_for_each(|side| invalid::not_negative("size", side))?;
                invalid::require(
                    *size != Vec2::ZERO,
                    "size",
                    "must be above 0 in at least one direction",
                )
            }
            Self::Cylinder { radius } => invalid::positive("radius", *radius),
            Self::Polygon { points, holes } => {
                outline("points", points)?;
                holes.iter().try_for_each(|hole| outline("holes", hole))
            }
            Self::Chain { points } => {
                invalid::finite("points", points.iter().flat_map(Vec2::to_array))?;
                invalid::require(points.len() >= 2, "points", "needs at least two points")
            }
        }
    }
}

pub(super) fn outline(key: &'static str, points: &[Vec2]) -> Checked {
    invalid::finite(key, points.iter().flat_map(Vec2::to_array))?;
    invalid::require(points.len() >= 3, key, "needs at least three points")
}
