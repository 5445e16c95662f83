use crate::{
    Filter, Handle, Image,
    invalid::{self, Checked},
};

/// The outline of a particle that has no image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum ParticleLook {
    /// A dot that fades from its middle.
    #[default]
    Soft,
    /// A ragged cloud, no two alike.
    Puff,
    /// A crisp circle.
    Disc,
    /// A crisp splinter, no two alike.
    Chip,
}

/// How particles are drawn. Each is a square that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParticleStyle {
    /// Their outline, unless they have an image.
    pub look: ParticleLook,
    /// What each shows, multiplied by its colour. Its longer side is the particle's size.
    pub image: Option<Handle<Image>>,
    /// How many frames lie side by side in the image. They play once in a particle's life.
    pub frames: u32,
    /// How the image is sampled.
    pub filter: Filter,
    /// Whether they take the scene's light. If not, they show their own colours.
    pub lit: bool,
    /// From 0, where they cover what is behind them, to 1, where they only add their light to it.
    pub additive: f32,
    /// How deep one sinks into a surface before it is gone, as a share of its size.
    pub softness: f32,
    /// How much brighter their side that faces a light is than the other, from 0 to 1.
    pub roundness: f32,
    /// They take light from the lamps whose mask shares a bit with this.
    pub mask: u32,
}

impl Default for ParticleStyle {
    fn default() -> Self {
        Self {
            look: ParticleLook::Soft,
            image: None,
            frames: 1,
            filter: Filter::Linear,
            lit: true,
            additive: 0.0,
            softness: 0.4,
            roundness: 0.0,
            mask: u32::MAX,
        }
    }
}

impl ParticleStyle {
    /// How far from its middle a particle may show, as a share of its size. An image has corners.
    pub fn reach(&self) -> f32 {
        if self.image.is_some() { 0.71 } else { 0.5 }
    }

    pub(super) fn validate(&self) -> Checked {
        invalid::require((1..=4096).contains(&self.frames), "frames", "must be from 1 to 4096")?;
        invalid::share("additive", self.additive)?;
        invalid::not_negative("softness", self.softness)?;
        invalid::share("roundness", self.roundness)
    }
}

/// Builder methods for an item with a `style`.
macro_rules! stylers {
    () => {
        $crate::particles::style::stylers! {
            look: $crate::ParticleLook, image: $crate::Handle<$crate::Image>, frames: u32,
            filter: $crate::Filter, lit: bool, additive: f32, softness: f32, roundness: f32, mask: u32
        }
    };
    ($($field:ident: $type:ty),+) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](crate::ParticleStyle::", stringify!($field), ").")]
        pub fn $field(mut self, $field: $type) -> Self {
            self.style.$field = $field.into();
            self
        }
    )+};
}

pub(super) use stylers;
