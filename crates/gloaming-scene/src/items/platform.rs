use glam::{Vec2, Vec3, vec2};

use crate::{
    Handle, Sprite,
    builders::{placers, setters},
    invalid::{self, Invalid},
};

/// A rectangle to stand on: a floor, a ramp or a flight of steps. It is not drawn, and blocks no
/// light.
#[derive(Clone, Debug, PartialEq)]
pub struct Platform {
    /// Its centre, and the height of its top, or of its north end. If it is attached, its offset.
    pub position: Vec3,
    /// Its width and depth.
    pub size: Vec2,
    /// Degrees counter-clockwise about `position`. A ramp climbs north until it is turned.
    pub rotation: f32,
    /// The height that it gains from its south end to its north end.
    pub rise: f32,
    /// The number of equal steps that make up `rise`. With 0 it is a smooth ramp.
    pub steps: u32,
    /// Whether there is room beneath it. A sprite that walks in from lower ground stays there.
    pub bridge: bool,
    /// The sprite that it moves with. It is off while that is hidden or gone.
    pub attach: Option<Handle<Sprite>>,
    /// Whether it counts.
    pub enabled: bool,
}

impl Platform {
    /// The highest step that a sprite takes onto a [bridge](field@Self::bridge).
    pub const STRIDE: f32 = 12.0;

    /// A level platform at the origin.
    pub fn rectangle(width: f32, depth: f32) -> Self {
        Self {
            position: Vec3::ZERO,
            size: vec2(width, depth),
            rotation: 0.0,
            rise: 0.0,
            steps: 0,
            bridge: false,
            attach: None,
            enabled: true,
        }
    }

    /// A ramp that climbs northwards from the ground.
    pub fn ramp(width: f32, depth: f32, rise: f32) -> Self {
        Self::rectangle(width, depth).z(rise).rise(rise)
    }

    placers!();
    setters! {
        rotation: f32, rise: f32, steps: u32, bridge: bool, attach: Handle<Sprite>, enabled: bool,
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::each("size", self.size.to_array(), invalid::positive)?;
        invalid::finite("rotation", [self.rotation])?;
        invalid::finite("rise", [self.rise])
    }
}
