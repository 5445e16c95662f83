//! What meshes are made of: the plain textured material, and the effects that build on it.

mod custom;
mod effect;
mod patterns;
mod polynomial;
mod reflective;
mod textures;

use glam::{Affine2, Vec2};

pub use self::{custom::*, effect::*, patterns::*, polynomial::*, reflective::*, textures::*};
use crate::{
    Color, Filter, Handle, Image, NormalY,
    builders::setters,
    invalid::{self, Invalid},
};

/// How a mesh looks and answers to light. glTF's materials map onto it.
///
/// ```
/// use gloaming_scene::{MeshMaterial, Scene, Wood};
///
/// let mut scene = Scene::new();
/// let pine = scene.add(MeshMaterial::default().specular(0.2).effect(Wood::default()));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MeshMaterial {
    /// The base colour. It multiplies the image, vertex colours and the effect's own colours.
    pub color: Color,
    /// The base colour's texture.
    pub image: Option<Handle<Image>>,
    /// Which way each point faces, in tangent space.
    pub normal_map: Option<Handle<Image>>,
    /// Which way the normal map's green points.
    pub normal_y: NormalY,
    /// How much the normal map counts, from 0 to 4.
    pub normal_strength: f32,
    /// Colour that is added whatever the light. Without one it is white if there is an
    /// `emissive_map`, and else black.
    pub emissive: Option<Color>,
    /// Multiplies `emissive`.
    pub emissive_map: Option<Handle<Image>>,
    /// Multiplies the emitted light.
    pub emissive_strength: f32,
    /// How bright highlights are, from 0 to 1. Without one it is the effect's own, or else 0.
    pub specular: Option<f32>,
    /// How tight highlights are: the Blinn-Phong exponent, from 2 to 256. Without one it is the
    /// effect's own, or else 16.
    pub shininess: Option<f32>,
    /// What the base colour's opacity does.
    pub alpha: AlphaMode,
    /// With [`AlphaMode::Mask`], what is less opaque than this is left out. From 0 to 1.
    pub cutoff: f32,
    /// Whether the backs of faces are drawn and lit too. Cloth and cut-outs always are.
    pub double_sided: bool,
    /// If false, it shows its own colours whatever the light.
    pub lit: bool,
    /// Is added to texture coordinates, after they are scaled and turned.
    pub uv_offset: Vec2,
    /// Degrees by which texture coordinates turn counter-clockwise, as in glTF.
    pub uv_rotation: f32,
    /// Multiplies texture coordinates.
    pub uv_scale: Vec2,
    /// What lies beyond its textures' edges, across and down.
    pub wrap: [Wrap; 2],
    /// How its textures are sampled between their pixels.
    pub filter: Filter,
    /// What it has beyond plain textures.
    pub effect: Option<Effect>,
}

/// What a material's opacity does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// Below the cutoff there is a hole, in the shadow too.
    Mask,
    /// What is behind shows through.
    Blend,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The texture again, mirrored each time.
    Mirror,
    /// The edge's pixels.
    Clamp,
}

impl Default for MeshMaterial {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            image: None,
            normal_map: None,
            normal_y: NormalY::Up,
            normal_strength: 1.0,
            emissive: None,
            emissive_map: None,
            emissive_strength: 1.0,
            specular: None,
            shininess: None,
            alpha: AlphaMode::Opaque,
            cutoff: 0.5,
            double_sided: false,
            lit: true,
            uv_offset: Vec2::ZERO,
            uv_rotation: 0.0,
            uv_scale: Vec2::ONE,
            wrap: [Wrap::Repeat; 2],
            filter: Filter::Linear,
            effect: None,
        }
    }
}

impl MeshMaterial {
    /// One matt colour.
    pub fn new(color: Color) -> Self {
        Self { color, ..Self::default() }
    }

    setters! {
        color: Color, image: Handle<Image>, normal_map: Handle<Image>, normal_y: NormalY,
        normal_strength: f32, emissive: Color, emissive_map: Handle<Image>, emissive_strength: f32,
        specular: f32, shininess: f32, alpha: AlphaMode, cutoff: f32, double_sided: bool, lit: bool,
        uv_offset: Vec2, uv_rotation: f32, uv_scale: Vec2, wrap: [Wrap; 2], filter: Filter,
    }

    /// Sets [`effect`](field@Self::effect).
    pub fn effect(self, effect: impl Into<Effect>) -> Self {
        Self { effect: Some(effect.into()), ..self }
    }

    /// The brightness and the exponent of its highlights.
    pub fn highlight(&self) -> (f32, f32) {
        let own = self.effect.as_ref().and_then(Effect::highlight).unwrap_or((0.0, 16.0));
        (self.specular.unwrap_or(own.0), self.shininess.unwrap_or(own.1))
    }

    /// The linear light that it gives, before `emissive_map` multiplies it.
    pub fn emission(&self) -> glam::Vec3 {
        let plain = if self.emissive_map.is_some() { Color::WHITE } else { Color::BLACK };
        self.emissive.unwrap_or(plain).to_linear() * self.emissive_strength
    }

    /// `alpha`, unless the effect needs another.
    pub fn alpha_mode(&self) -> AlphaMode {
        match (&self.effect, self.alpha) {
            (Some(Effect::Water(_)), _) => AlphaMode::Blend,
            (Some(Effect::CutOut(_)), AlphaMode::Opaque) => AlphaMode::Mask,
            (Some(Effect::Polynomial(it)), AlphaMode::Opaque) if it.mask.is_some() => {
                AlphaMode::Mask
            }
            (Some(Effect::Camouflage(it)), AlphaMode::Opaque) if it.fill.a.min(it.line.a) < 0.5 => {
                AlphaMode::Mask
            }
            (_, alpha) => alpha,
        }
    }

    /// The opacity below which a mask has a hole: `cutoff`, unless a cut-out has its own.
    pub fn least_opacity(&self) -> f32 {
        match self.effect {
            Some(Effect::CutOut(CutOut { mask: None, threshold })) => threshold,
            _ => self.cutoff,
        }
    }

    /// Whether it casts a shadow. What is translucent does not, unless it is a ball.
    pub fn casts_shadows(&self) -> bool {
        self.alpha_mode() != AlphaMode::Blend || matches!(self.effect, Some(Effect::Ball(_)))
    }

    /// Whether the backs of its faces are drawn.
    pub fn shows_backs(&self) -> bool {
        self.double_sided || matches!(self.effect, Some(Effect::Cloth(_) | Effect::CutOut(_)))
    }

    /// Maps a mesh's texture coordinates to those of its textures.
    pub fn uv_transform(&self) -> Affine2 {
        // v runs down, so a counter-clockwise turn is a negative one.
        let angle = -self.uv_rotation.to_radians();
        Affine2::from_scale_angle_translation(self.uv_scale, angle, self.uv_offset)
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::color("color", self.color)?;
        invalid::color("emissive", self.emissive.unwrap_or(Color::BLACK))?;
        invalid::not_negative("emissive_strength", self.emissive_strength)?;
        let (specular, shininess) = self.highlight();
        invalid::finish(self.normal_strength, specular, shininess)?;
        invalid::share("cutoff", self.cutoff)?;
        invalid::finite("uv_offset", self.uv_offset.to_array())?;
        invalid::finite("uv_rotation", [self.uv_rotation])?;
        invalid::finite("uv_scale", self.uv_scale.to_array())?;
        self.effect.iter().try_for_each(Effect::validate)
    }
}
