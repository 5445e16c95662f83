use bevy::prelude::*;
use gloaming_bake::Silhouette;
use gloaming_scene::{self as gs, Opening, Roof};

use super::twin::twin;

twin! {
    /// Something that blocks light, and is not drawn. Its `Transform` places, turns and scales it.
    ///
    /// It never shades a [`SpriteLighting`](crate::SpriteLighting) sprite on its own entity, or an
    /// upright one or a building that it is a descendant of.
    #[derive(Component, Reflect, Clone, Debug, PartialEq)]
    #[reflect(Component, Default, Clone)]
    #[require(Transform, Visibility)]
    Occluder of Occluder = gs::Occluder::cylinder(1.0);
    {
        rotation: f32, height: Option<f32> as f32, self_shadow: bool, penetration: f32, merge: bool,
        silhouette: bool, hollow: bool, openings: Vec<Opening>, color: Color as impl Into<Color>,
        mask: u32, enabled: bool,
    }
    {
        /// Its footprint.
        shape: Shape = Shape::Box { size: Vec2::splat(32.0) },
        /// Its offset on the ground.
        position: Vec2 = Vec2::ZERO,
        /// The height at which it starts.
        elevation: f32 = 0.0,
    }
}

/// An occluder's footprint.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle about the origin.
    Box {
        /// Its width and depth.
        size: Vec2,
    },
    /// A rectangle at the eaves, which narrows up to the ridge.
    Roof(Roof),
    /// A disc about the origin.
    Cylinder {
        /// Its radius.
        radius: f32,
    },
    /// Any outline, in either winding.
    Polygon {
        /// The outline.
        points: Vec<Vec2>,
        /// Outlines that are cut out of it.
        holes: Vec<Vec<Vec2>>,
    },
    /// A line with no thickness.
    Chain {
        /// The line.
        points: Vec<Vec2>,
    },
    /// The silhouette of the entity's `Sprite`, frame by frame.
    Alpha {
        /// The least alpha that blocks light.
        threshold: u8,
        /// How many pixels the outline may stray.
        tolerance: f32,
    },
    /// That of the entity's avian2d `Collider`.
    #[cfg(feature = "avian")]
    Collider,
}

impl Occluder {
    /// An opaque occluder that blocks at every height.
    pub fn new(shape: Shape) -> Self {
        Self { shape, ..default() }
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

    /// The silhouette of the entity's `Sprite`.
    pub fn alpha() -> Self {
        let Silhouette { threshold, tolerance, .. } = default();
        Self::new(Shape::Alpha { threshold, tolerance })
    }

    /// The shape of the entity's `Collider`, in place of what [`ColliderShadows`] gives it.
    #[cfg(feature = "avian")]
    pub fn collider() -> Self {
        Self::new(Shape::Collider)
    }

    pub(crate) fn with_footprint(&self, shape: gs::Shape) -> gs::Occluder {
        gs::Occluder { shape, position: self.position.extend(self.elevation), ..self.shared() }
    }

    /// Its footprint, unless that comes from another component.
    pub(crate) fn footprint(&self) -> Option<gs::Shape> {
        Some(match self.shape.clone() {
            Shape::Box { size } => gs::Shape::Box { size },
            Shape::Roof(roof) => gs::Shape::Roof(roof),
            Shape::Cylinder { radius } => gs::Shape::Cylinder { radius },
            Shape::Polygon { points, holes } => gs::Shape::Polygon { points, holes },
            Shape::Chain { points } => gs::Shape::Chain { points },
            _ => return None,
        })
    }
}

/// What every avian2d `Collider` blocks light as, unless its entity has an [`Occluder`]. The shape
/// is the collider's, and the mask is narrowed to its memberships and the first bit. Sensors and
/// disabled colliders block nothing. Set `enabled` to false to choose colliders one by one.
#[cfg(feature = "avian")]
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Default, Clone)]
pub struct ColliderShadows(pub Occluder);
