//! What sprites and tiles have in common: frames, maps for the light, and drawing order.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::{
    Camera, Handle, Image, Region, Scene,
    invalid::{self, Checked},
};

/// What a sprite or tile shows. With no image it is plain white.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// The image or sheet.
    pub image: Option<Handle<Image>>,
    /// The part of it that is shown, or all of it.
    pub region: Option<Region>,
    /// Frames that take the place of `region` as the scene's time passes.
    pub animation: Option<Animation>,
    /// How it is sampled between its pixels.
    pub filter: Filter,
    /// How it answers to light.
    pub material: Material,
}

impl Art {
    /// All of an image.
    pub fn new(image: Handle<Image>) -> Self {
        Self { image: Some(image), ..Self::default() }
    }

    /// The image and region that are shown at a time.
    #[inline]
    pub fn frame(&self, time: f64) -> (Option<Handle<Image>>, Option<Region>) {
        match self.animation.as_ref().and_then(|animation| animation.frame(time)) {
            Some(frame) => (frame.image.or(self.image), Some(frame.region)),
            None => (self.image, self.region),
        }
    }

    /// The image of its first frame, and that frame's part of it.
    pub fn first_frame<'s>(&self, scene: &'s Scene) -> Option<(&'s Image, Region)> {
        let first = self.animation.as_ref().and_then(|animation| animation.frames.first());
        let image = scene.get(first.and_then(|frame| frame.image).or(self.image)?)?;
        let region = first.map(|frame| frame.region).or(self.region).unwrap_or(image.whole());
        region.fits(image).then_some((image, region))
    }

    pub(crate) fn validate(&self) -> Checked {
        if let Some(animation) = &self.animation {
            invalid::time("start", animation.start)?;
            for frame in animation.frames.iter() {
                invalid::not_negative("seconds", frame.seconds)?;
            }
        }
        let Material { normal_strength, specular, shininess, .. } = self.material;
        invalid::finish(normal_strength, specular, shininess)
    }
}

/// How an image is sampled between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Filter {
    /// Crisp squares, for pixel art.
    #[default]
    Nearest,
    /// Smooth, for painted art.
    Linear,
}

/// One picture of an [`Animation`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Its image, where that is not the art's own.
    pub image: Option<Handle<Image>>,
    /// Its part of the image.
    pub region: Region,
    /// How long it is shown.
    pub seconds: f32,
}

/// Frames that follow one another by [`Scene::time`](crate::Scene::time).
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// The frames, in order.
    pub frames: Arc<[Frame]>,
    /// The time at which the first frame begins.
    pub start: f64,
    /// Whether it starts again, or stays on its last frame.
    pub looping: bool,
}

impl Animation {
    /// Loops over the frames from time 0.
    pub fn new(frames: impl IntoIterator<Item = Frame>) -> Self {
        Self { frames: frames.into_iter().collect(), start: 0.0, looping: true }
    }

    /// Loops over `count` frames that lie side by side, from `first` rightwards. No more are
    /// made than an image has columns.
    pub fn strip(first: Region, count: u32, fps: f32) -> Self {
        Self::new((0..count.min(crate::MAX_IMAGE_SIDE)).map(|index| {
            let mut region = first;
            region.corner.x = first.corner.x.saturating_add(first.size.x.saturating_mul(index));
            Frame { image: None, region, seconds: 1.0 / fps }
        }))
    }

    /// The frame that is shown at a time.
    pub fn frame(&self, time: f64) -> Option<&Frame> {
        // Durations such as 0.1 are not exact, and a frame should begin on its stated time.
        const EARLY: f64 = 1.0 + 1e-7;
        let length: f64 = self.frames.iter().map(|frame| f64::from(frame.seconds)).sum();
        let mut left = (time - self.start) * EARLY;
        if self.looping && length > 0.0 {
            left = left.rem_euclid(length);
        }
        let shown = self.frames.iter().find(|frame| {
            left -= f64::from(frame.seconds);
            left < 0.0
        });
        shown.or(self.frames.last())
    }
}

/// How art answers to light. Each map covers the art's whole image, at any resolution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Which way each pixel faces. Its alpha scales `normal_strength`.
    pub normal_map: Option<Handle<Image>>,
    /// Which way the normal map's green points.
    pub normal_y: NormalY,
    /// How much the normal map counts, from 0 to 4.
    pub normal_strength: f32,
    /// How bright highlights are, from 0 to 1. With a `specular_map`, 0 counts as 1.
    pub specular: f32,
    /// Its brightness scales `specular`.
    pub specular_map: Option<Handle<Image>>,
    /// How tight highlights are: the Blinn-Phong exponent, from 2 to 256.
    pub shininess: f32,
    /// Colour that is added whatever the light.
    pub emissive_map: Option<Handle<Image>>,
    /// Whether light is ramped between the scene's two [`Painterly`](crate::Painterly) colours.
    pub painterly: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            normal_map: None,
            normal_y: NormalY::Up,
            normal_strength: 1.0,
            specular: 0.0,
            specular_map: None,
            shininess: 16.0,
            emissive_map: None,
            painterly: false,
        }
    }
}

/// Which way a normal map's green points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum NormalY {
    /// OpenGL style.
    #[default]
    Up,
    /// DirectX style.
    Down,
}

/// What decides whether one piece of art hides another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sorting {
    /// Its place in the world: what is nearer hides it. Flat art on the ground lies in `order`.
    Depth,
    /// Painted in `order`, over all earlier scenery, as in a map editor. Where it stands upright
    /// it hides the `Depth` art behind it.
    Scenery,
    /// Painted in `order`, over everything else.
    Overhead,
}

/// Makes far art scroll more slowly than the world, or near art faster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    /// How fast it scrolls: 1 with the world, 0 not at all.
    pub factor: Vec2,
    /// The camera's centre at which it is drawn where it stands.
    pub origin: Vec2,
}

impl Parallax {
    /// Scrolls with the world.
    pub const NONE: Self = Self { factor: Vec2::ONE, origin: Vec2::ZERO };

    /// How far the art is moved in the world for a camera.
    #[inline]
    pub fn shift(&self, camera: &Camera) -> Vec3 {
        match camera.parallax {
            true => ((Vec2::ONE - self.factor) * (camera.center - self.origin)).extend(0.0),
            false => Vec3::ZERO,
        }
    }

    pub(crate) fn validate(&self) -> Checked {
        invalid::finite("parallax", self.factor.to_array())?;
        invalid::finite("parallax_origin", self.origin.to_array())
    }
}
