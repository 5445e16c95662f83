use bevy::prelude::*;
use gloaming_scene::{self as gs, Blend, Falloff, Flicker, Side};

use super::twin::twin;

twin! {
    /// A lamp. Its `Transform` places and aims it, and leaves its range alone.
    #[derive(Component, Reflect, Clone, Debug, PartialEq)]
    #[reflect(Component, Default, Clone)]
    #[require(Transform, Visibility)]
    Light of Light = gs::Light::default();
    {
        range: f32, color: Color as impl Into<Color>, intensity: f32, inner_radius: f32,
        falloff: Falloff, flicker: Flicker, enabled: bool, night: bool, window: bool, shadows: bool,
        shadow_strength: f32, source_radius: f32, blend: Blend, glow: f32, mask: u32,
        ignore_carrier: bool, tilt: Option<f32> as f32,
    }
    {
        /// Its shape.
        kind: LightKind = LightKind::Point,
        /// Its offset on the ground.
        position: Vec2 = Vec2::ZERO,
        /// How high it is.
        elevation: f32 = 0.0,
    }
}

/// The shape of a lamp's light. Angles are degrees, counter-clockwise from the entity's x axis.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub enum LightKind {
    /// The same in every direction.
    #[default]
    Point,
    /// A sector of the ground.
    Cone {
        /// Where its middle points.
        direction: f32,
        /// Its full width.
        angle: f32,
        /// The share of each half over which it fades.
        softness: f32,
    },
    /// Each place is lit from the nearest point of a line.
    Chain {
        /// The line.
        points: Vec<Vec2>,
        /// Which side of it is lit.
        side: Side,
    },
    /// Multiplied by an image, whose longer side spans twice the range. It is off until that loads.
    Image {
        /// The image.
        image: Handle<Image>,
        /// Where the image's right points.
        direction: f32,
    },
}

impl Light {
    /// A white lamp that shines all round.
    pub fn point(range: f32) -> Self {
        Self { range, ..default() }
    }

    /// A beam that is `angle` degrees wide.
    pub fn cone(range: f32, direction: f32, angle: f32) -> Self {
        let softness = gs::Light::CONE_SOFTNESS;
        Self::point(range).kind(LightKind::Cone { direction, angle, softness })
    }

    /// A line of light.
    pub fn chain(range: f32, points: impl IntoIterator<Item = Vec2>, side: Side) -> Self {
        Self::point(range).kind(LightKind::Chain { points: points.into_iter().collect(), side })
    }

    /// A lamp shaped by an image alone, with no falloff of its own.
    pub fn image(range: f32, image: Handle<Image>) -> Self {
        let kind = LightKind::Image { image, direction: 0.0 };
        Self::read(&gs::Light::image(range, default())).kind(kind)
    }

    /// One of the library's point lamps.
    pub(super) fn of(lamp: &gs::Light) -> Self {
        Self::read(lamp).position(lamp.position.truncate()).elevation(lamp.position.z)
    }

    pub(crate) fn picture(&self) -> Option<&Handle<Image>> {
        match &self.kind {
            LightKind::Image { image, .. } => Some(image),
            _ => None,
        }
    }

    /// `image` is the scene's copy of [`Self::picture`].
    pub(crate) fn item(&self, image: Option<gs::Handle<gs::Image>>) -> gs::Light {
        let mut light =
            gs::Light { position: self.position.extend(self.elevation), ..self.shared() };
        light.kind = match self.kind.clone() {
            LightKind::Point => gs::LightKind::Point,
            LightKind::Cone { direction, angle, softness } => {
                gs::LightKind::Cone { direction, angle, softness }
            }
            LightKind::Chain { points, side } => gs::LightKind::Chain { points, side },
            LightKind::Image { direction, .. } => {
                light.enabled &= image.is_some();
                gs::LightKind::Image { image: image.unwrap_or_default(), direction }
            }
        };
        light
    }
}
