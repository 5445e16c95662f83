use glam::Vec3;

use super::{ParticleLook, ParticleStyle, check_count, style::stylers};
use crate::{
    Color,
    builders::setters,
    invalid::{self, Invalid},
};

/// Particles that the game moves, as a physics engine does with the pieces of a crate. They are
/// drawn and lit as an [`Emitter`](crate::Emitter)'s are, nearer ones over further ones.
///
/// ```
/// use gloaming_scene::{Debris, Piece, Scene, glam::vec3};
///
/// let mut scene = Scene::new();
/// let rubble = scene.add(Debris::new([Piece::new(vec3(0.0, 0.0, 20.0), 6.0)]));
/// scene.edit(rubble, |rubble| rubble.pieces[0].position.z -= 1.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Debris {
    /// The particles. One with a number that is not finite is left out.
    pub pieces: Vec<Piece>,
    /// The light of their own that they show besides. 1 is that of white light.
    pub glow: f32,
    /// How they are drawn.
    pub style: ParticleStyle,
    /// Whether they are drawn.
    pub visible: bool,
}

/// One particle of [`Debris`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// Its middle.
    pub position: Vec3,
    /// Its width.
    pub size: f32,
    /// Degrees counter-clockwise in the picture.
    pub rotation: f32,
    /// Its colour and opacity.
    pub color: Color,
    /// Which frame of the image it shows, or which of the endless puffs or chips it is. Without
    /// this, that goes by its place in the list.
    pub frame: Option<u32>,
}

impl Piece {
    /// A white piece.
    pub fn new(position: Vec3, size: f32) -> Self {
        Self { position, size, rotation: 0.0, color: Color::WHITE, frame: None }
    }

    setters! { rotation: f32, color: Color, frame: u32 }

    /// Names the first field that breaks a rule.
    #[inline]
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::not_negative("size", self.size)?;
        invalid::finite("rotation", [self.rotation])?;
        invalid::color("color", self.color)
    }
}

impl Default for Debris {
    fn default() -> Self {
        Self::new([])
    }
}

impl Debris {
    /// Lit chips.
    pub fn new(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let style =
            ParticleStyle { look: ParticleLook::Chip, roundness: 0.6, ..Default::default() };
        Self { pieces: pieces.into_iter().collect(), glow: 0.0, style, visible: true }
    }

    stylers!();
    setters! { glow: f32, visible: bool }

    /// Names the first field that breaks a rule. It does not look into the pieces.
    pub fn validate(&self) -> Result<(), Invalid> {
        check_count("pieces", self.pieces.len())?;
        invalid::not_negative("glow", self.glow)?;
        self.style.validate()
    }
}
