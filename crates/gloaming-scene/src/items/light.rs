use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::{
    Color, Flicker, Handle, Image, Motion, Sprite,
    builders::{placers, setters},
    invalid::{self, Checked, Invalid},
    motion::movers,
};

/// A lamp. It gives `color × intensity × falloff × visibility`, in linear light.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// Its shape.
    pub kind: LightKind,
    /// Where it is, or its offset from the sprite that it is attached to.
    pub position: Vec3,
    /// The degrees by which a cone points down, from -90 to 90. With this its beam is round, as a
    /// spotlight's is.
    pub tilt: Option<f32>,
    /// The distance in 3D at which its light ends.
    pub range: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies its colour.
    pub intensity: f32,
    /// It is at full strength out to here, and falls off from here to `range`.
    pub inner_radius: f32,
    /// How it fades with distance.
    pub falloff: Falloff,
    /// How it wavers over time.
    pub flicker: Flicker,
    /// Whether it is on.
    pub enabled: bool,
    /// Whether it burns only from dusk to dawn, when the scene has an hour.
    pub night: bool,
    /// Whether it burns only while the windows of the building that it is attached to are lit.
    pub window: bool,
    /// Whether occluders block it.
    pub shadows: bool,
    /// How much of its light a shadow takes away, from 0 to 1.
    pub shadow_strength: f32,
    /// The size of the flame. 0 casts hard shadows.
    pub source_radius: f32,
    /// How it combines with other light.
    pub blend: Blend,
    /// The share of its light that also shows in the air, over art of any colour.
    pub glow: f32,
    /// It lights the art, and is blocked by the occluders, whose masks share a bit with this.
    pub mask: u32,
    /// The sprite that it moves with. It is off while that sprite is hidden or gone.
    pub attach: Option<Handle<Sprite>>,
    /// Whether it shines through the occluders that are attached to the same sprite.
    pub ignore_carrier: bool,
    /// Its parent, and how it moves.
    pub motion: Option<Arc<Motion>>,
}

/// The shape of a lamp's light.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum LightKind {
    /// The same in every direction.
    #[default]
    Point,
    /// A sector of the ground, at every height, unless the lamp has a `tilt`.
    Cone {
        /// Where its middle points, in degrees.
        direction: f32,
        /// Its full width, in degrees.
        angle: f32,
        /// The share of each half over which it fades towards its edge, from 0 to 1.
        softness: f32,
    },
    /// Each place is lit from the nearest point of a line.
    Chain {
        /// The line, measured from the lamp's position.
        points: Vec<Vec2>,
        /// Which side of it is lit, looking along it.
        side: Side,
    },
    /// Multiplied by an image's colour and alpha. The image lies on the ground, centred on the
    /// lamp, with its longer side spanning twice the range.
    Image {
        /// The image.
        image: Handle<Image>,
        /// Where the image's right points, in degrees.
        direction: f32,
    },
}

/// A side of a line, looking along it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Side {
    /// Left and right.
    #[default]
    Both,
    /// The left.
    Left,
    /// The right.
    Right,
}

/// How light fades as t goes from 0, at the inner radius, to 1, at the range.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Falloff {
    /// (1 − t²)².
    #[default]
    Smooth,
    /// 1 − t.
    Linear,
    /// 1 − t².
    Quadratic,
    /// Evenly spaced values from t = 0 to t = 1, joined by straight lines.
    Curve(Vec<f32>),
}

impl Falloff {
    /// The share of the light that is left at `t`. None is from 1 on.
    #[inline]
    pub fn at(&self, t: f32) -> f32 {
        let t = t.max(0.0);
        match self {
            _ if t >= 1.0 => 0.0,
            Self::Smooth => (1.0 - t * t).powi(2),
            Self::Linear => 1.0 - t,
            Self::Quadratic => 1.0 - t * t,
            Self::Curve(values) => {
                let along = t * values.len().saturating_sub(1) as f32;
                let value =
                    |index: usize| values.get(index).or(values.last()).copied().unwrap_or(0.0);
                let (before, after) = (value(along as usize), value(along as usize + 1));
                before + (after - before) * along.fract()
            }
        }
    }
}

/// How a lamp combines with other light. Lamps apply in this order, starting from the ambient.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Blend {
    /// Adds.
    #[default]
    Sum,
    /// Takes the brighter, in each channel.
    Max,
    /// Brings the light towards white and never past it, so art keeps its own colours.
    Screen,
    /// Takes light away, down to black.
    Subtract,
}

impl Default for Light {
    fn default() -> Self {
        Self::point(200.0)
    }
}

impl Light {
    /// The `softness` of a cone that names none.
    pub const CONE_SOFTNESS: f32 = 0.2;

    /// The most points that a chain may have, and the most values of a falloff.
    pub const MOST_POINTS: usize = 1 << 14;

    /// A white lamp that shines all round.
    pub fn point(range: f32) -> Self {
        Self {
            kind: LightKind::Point,
            position: Vec3::ZERO,
            tilt: None,
            range,
            color: Color::WHITE,
            intensity: 1.0,
            inner_radius: 0.0,
            falloff: Falloff::Smooth,
            flicker: Flicker::default(),
            enabled: true,
            night: false,
            window: false,
            shadows: true,
            shadow_strength: 1.0,
            source_radius: 0.0,
            blend: Blend::Sum,
            glow: 0.0,
            mask: 1,
            attach: None,
            ignore_carrier: true,
            motion: None,
        }
    }

    /// A beam that is `angle` degrees wide.
    pub fn cone(range: f32, direction: f32, angle: f32) -> Self {
        let kind = LightKind::Cone { direction, angle, softness: Self::CONE_SOFTNESS };
        Self { kind, ..Self::point(range) }
    }

    /// A line of light.
    pub fn chain(range: f32, points: impl IntoIterator<Item = Vec2>, side: Side) -> Self {
        Self {
            kind: LightKind::Chain { points: points.into_iter().collect(), side },
            ..Self::point(range)
        }
    }

    /// A lamp shaped by an image alone, with no falloff of its own.
    pub fn image(range: f32, image: Handle<Image>) -> Self {
        Self { kind: LightKind::Image { image, direction: 0.0 }, ..Self::point(range) }
            .falloff(Falloff::Curve(vec![1.0]))
    }

    placers!();
    movers!();
    setters! {
        color: Color, intensity: f32, inner_radius: f32, falloff: Falloff, flicker: Flicker,
        enabled: bool, night: bool, window: bool, shadows: bool, shadow_strength: f32, source_radius: f32, blend: Blend,
        glow: f32, tilt: f32, mask: u32, attach: Handle<Sprite>, ignore_carrier: bool,
    }

    /// Sets the share of each half of a cone over which it fades. Other kinds have no edge.
    pub fn softness(mut self, share: f32) -> Self {
        if let LightKind::Cone { softness, .. } = &mut self.kind {
            *softness = share;
        }
        self
    }

    /// Turns a cone or an image to point at `degrees`. Other kinds have no direction.
    pub fn aim(&mut self, degrees: f32) {
        if let LightKind::Cone { direction, .. } | LightKind::Image { direction, .. } =
            &mut self.kind
        {
            *direction = degrees;
        }
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::positive("range", self.range)?;
        invalid::color("color", self.color)?;
        invalid::not_negative("intensity", self.intensity)?;
        invalid::not_negative("inner_radius", self.inner_radius)?;
        invalid::require(
            self.inner_radius <= self.range,
            "inner_radius",
            "must not be above `range`",
        )?;
        if let Falloff::Curve(values) = &self.falloff {
            invalid::require(!values.is_empty(), "falloff", "needs at least one value")?;
            invalid::require(
                values.len() <= Self::MOST_POINTS,
                "falloff",
                "may have at most 16384 values",
            )?;
            values.iter().try_for_each(|&value| invalid::not_negative("falloff", value))?;
        }
        invalid::share("flicker", self.flicker.amount)?;
        invalid::not_negative("flicker_speed", self.flicker.speed)?;
        invalid::share("shadow_strength", self.shadow_strength)?;
        invalid::not_negative("source_radius", self.source_radius)?;
        invalid::not_negative("glow", self.glow)?;
        let is_tilt = self.tilt.is_none_or(|tilt| tilt.abs() <= 90.0);
        invalid::require(is_tilt, "tilt", "must be from -90 to 90")?;
        self.motion.iter().try_for_each(|it| it.validate_beside(self.attach))?;
        self.kind.validate()
    }
}

impl LightKind {
    fn validate(&self) -> Checked {
        match self {
            Self::Point => Ok(()),
            Self::Cone { direction, angle, softness } => {
                invalid::finite("direction", [*direction])?;
                invalid::require(
                    *angle > 0.0 && *angle <= 360.0,
                    "angle",
                    "must be above 0 and at most 360",
                )?;
                invalid::share("softness", *softness)
            }
            Self::Chain { points, .. } => {
                invalid::require(
                    points.len() <= Light::MOST_POINTS,
                    "points",
                    "may be at most 16384",
                )?;
                invalid::finite("points", points.iter().flat_map(Vec2::to_array))?;
                invalid::require(
                    points.windows(2).any(|pair| pair[0] != pair[1]),
                    "points",
                    "needs two different points",
                )
            }
            Self::Image { direction, .. } => invalid::finite("direction", [*direction]),
        }
    }
}
