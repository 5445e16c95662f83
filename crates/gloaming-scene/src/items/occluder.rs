use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};

use crate::{
    Color, Handle, Motion, Sprite,
    builders::{placers, setters},
    invalid::{self, Checked, Invalid},
    motion::movers,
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
    /// Whether, in pictures, it leaves the sun's shadow to the silhouettes of the tiles that are
    /// draped over it, or of the sprite that it is attached to. Lamps and queries still meet it.
    pub silhouette: bool,
    /// Whether it is only a shell: walls, a ceiling, and a floor if it is raised. That blocks
    /// every line that crosses it, from inside or outside, even of the lamps on its own sprite.
    pub hollow: bool,
    /// The doors and windows in a hollow occluder's sides.
    pub openings: Vec<Opening>,
    /// Multiplies the light that passes through it: black for a wall, a colour for glass.
    pub color: Color,
    /// It blocks the lamps whose mask shares a bit with this.
    pub mask: u32,
    /// The sprite that it moves with and never shades. It is off while that is hidden or gone.
    pub attach: Option<Handle<Sprite>>,
    /// Its parent, and how it moves.
    pub motion: Option<Arc<Motion>>,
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
    /// A rectangle about the origin at the eaves, which narrows up to the ridge at its `height`.
    Roof(Roof),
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

/// The form of a roof: a gable, unless it is hipped or has a flat top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Roof {
    /// Its width and depth at the eaves.
    pub size: Vec2,
    /// Which of its own axes the ridge runs along.
    pub ridge: Ridge,
    /// How far short of each end the ridge stops. Half the length or more makes a pyramid.
    pub hip: f32,
    /// The width of a level top in place of the ridge.
    pub flat: f32,
}

/// The axis that a roof's ridge runs along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Ridge {
    /// East to west, until it is turned.
    #[default]
    X,
    /// South to north, until it is turned.
    Y,
}

impl Roof {
    /// A gable whose ridge runs along x.
    pub fn new(width: f32, depth: f32) -> Self {
        Self { size: vec2(width, depth), ..Self::default() }
    }

    setters! { ridge: Ridge, hip: f32, flat: f32 }
}

/// A door or a window in the side of a hollow occluder.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Opening {
    /// The middle of its sill, measured from the occluder's position and turned with it. It is
    /// cut in the nearest side.
    pub position: Vec3,
    /// Its width along that side, and its height.
    pub size: Vec2,
}

impl Opening {
    /// An opening whose sill is level with the occluder's bottom.
    pub fn new(width: f32, height: f32) -> Self {
        Self { position: Vec3::ZERO, size: vec2(width, height) }
    }

    placers!();

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::each("size", self.size.to_array(), invalid::positive)
    }
}

impl Occluder {
    /// The most openings that one occluder may have.
    pub const MOST_OPENINGS: usize = 256;

    /// The most points that one occluder may have, with those of its holes.
    pub const MOST_POINTS: usize = 1 << 20;

    /// An opaque occluder at the origin that blocks at every height.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            position: Vec3::ZERO,
            rotation: 0.0,
            height: None,
            self_shadow: false,
            penetration: 0.0,
            silhouette: false,
            merge: false,
            hollow: false,
            openings: Vec::new(),
            color: Color::BLACK,
            mask: u32::MAX,
            attach: None,
            motion: None,
            enabled: true,
        }
    }

    /// A box.
    pub fn rectangle(width: f32, depth: f32) -> Self {
        Self::new(Shape::Box { size: vec2(width, depth) })
    }

    /// A roof that is `height` high from its eaves to its ridge.
    pub fn roof(roof: Roof, height: f32) -> Self {
        Self::new(Shape::Roof(roof)).height(height)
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
    movers!();
    setters! {
        rotation: f32, height: f32, self_shadow: bool, silhouette: bool, penetration: f32, color: Color, mask: u32,
        attach: Handle<Sprite>, enabled: bool, merge: bool, hollow: bool,
    }

    /// Makes it hollow, and adds a door or a window.
    pub fn opening(mut self, opening: Opening) -> Self {
        self.openings.push(opening);
        self.hollow(true)
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::finite("rotation", [self.rotation])?;
        invalid::not_negative("height", self.height.unwrap_or_default())?;
        invalid::not_negative("penetration", self.penetration)?;
        invalid::color("color", self.color)?;
        self.motion.iter().try_for_each(|it| it.validate_beside(self.attach))?;
        let count = self.openings.len();
        invalid::require(self.hollow || count == 0, "opening", "needs `hollow = true`")?;
        invalid::require(
            count <= Self::MOST_OPENINGS,
            "opening",
            "may be given at most 256 times",
        )?;
        self.openings.iter().try_for_each(Opening::validate)?;
        self.shape.validate()
    }
}

impl Shape {
    fn validate(&self) -> Checked {
        let count = match self {
            Self::Polygon { points, holes } => holes.iter().chain([points]).map(Vec::len).sum(),
            Self::Chain { points } => points.len(),
            _ => 0,
        };
        invalid::require(count <= Occluder::MOST_POINTS, "points", "may be at most 1048576")?;
        match self {
            Self::Box { size } => {
                invalid::each("size", size.to_array(), invalid::not_negative)?;
                invalid::require(
                    *size != Vec2::ZERO,
                    "size",
                    "must be above 0 in at least one direction",
                )
            }
            Self::Roof(Roof { size, hip, flat, .. }) => {
                invalid::each("size", size.to_array(), invalid::positive)?;
                invalid::not_negative("hip", *hip)?;
                invalid::not_negative("flat", *flat)
            }
            Self::Cylinder { radius } => invalid::positive("radius", *radius),
            Self::Polygon { points, holes } => {
                invalid::outline("points", points)?;
                holes.iter().try_for_each(|hole| invalid::outline("holes", hole))
            }
            Self::Chain { points } => {
                invalid::finite("points", points.iter().flat_map(Vec2::to_array))?;
                invalid::require(points.len() >= 2, "points", "needs at least two points")
            }
        }
    }
}
