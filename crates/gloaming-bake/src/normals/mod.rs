//! Normal maps from art: a bevel from its outline, and detail from its brightness.

mod bevel;
mod codec;
mod detail;
mod distance;
mod frames;
mod pass;
mod shading;
mod sums;
mod volumes;

use gloaming_scene::{Image, Invalid, Relief};

pub(crate) use self::detail::brightness;
pub use self::{
    codec::{decode_normal, encode_normal, shrink_normals},
    frames::Frames,
};
use self::{frames::Edges, pass::Pass};
use crate::Heights;

/// How maps for the light are made from an image. The defaults suit most sprites.
///
/// ```
/// use gloaming_bake::{Normals, decode_normal};
/// use gloaming_scene::Image;
///
/// let crate_ = Image::from_fn(32, 32, |_, _| [160, 110, 60, 255]);
/// let map = Normals::default().normal_map(&crate_);
/// assert!(decode_normal(map.pixel(0, 16)).x < -0.3);
/// assert_eq!(map.pixel(16, 16), [128, 128, 255, 255]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Normals {
    /// Multiplies the slopes of the bevel, the detail and `heights`, from 0 to 16.
    pub strength: f32,
    /// How far in from the outline the art is rounded, from 0 to 500 pixels. Without this each
    /// shape gets a width that suits it, and art with `heights` or `volumes` none.
    pub bevel: Option<f32>,
    /// How far bright parts stand out from dark ones, from -16 to 16. Below 0 they sink.
    pub detail: f32,
    /// Over how many pixels slopes are smoothed, from 0 to 32. Without this, 0 if crisp and else 2.
    pub smoothness: Option<f32>,
    /// Keeps to a few directions, as a pixel artist would. Without this, it does for art that
    /// is finely detailed and has few soft edges.
    pub crisp: Option<bool>,
    /// Each frame repeats, so its opposite sides meet.
    pub seamless: bool,
    /// Each frame is a piece of something larger, so its sides are no outline.
    pub open_edges: bool,
    /// The parts that are worked out each by itself.
    pub frames: Frames,
    /// A height map of any size, to use in place of the art's brightness.
    pub heights: Option<Heights>,
    /// How many pixels the white of `heights` is above its black, from 0 to 4096.
    pub depth: f32,
    /// Faces that the slopes are laid on, from [`Blueprint::relief`](gloaming_scene::Blueprint::relief).
    /// They give a building's shape to a plain upright sprite. A building has that already.
    pub volumes: Option<Relief>,
}

impl Default for Normals {
    fn default() -> Self {
        Self {
            strength: 1.0,
            bevel: None,
            detail: 1.0,
            smoothness: None,
            crisp: None,
            seamless: false,
            open_edges: false,
            frames: Frames::Whole,
            heights: None,
            depth: 16.0,
            volumes: None,
        }
    }
}

/// Opaque images of the art's size.
#[derive(Clone, Debug, PartialEq)]
pub struct Maps {
    /// Green is up. It is neutral where the art is clear.
    pub normal: Image,
    /// From black where the art is clear or lowest, to white where it is highest.
    pub height: Image,
    /// White where the art is bright and stands proud.
    pub specular: Image,
    /// White in the open, and darker in hollows.
    pub occlusion: Image,
}

impl Normals {
    /// The normal map alone. If it is not [valid](Self::validate), that is neutral.
    pub fn normal_map(&self, art: &Image) -> Image {
        let pass = Pass::new(self, art);
        pass.assemble(codec::NEUTRAL, |frame| pass.slopes(frame, false).0)
    }

    /// The normal map, and those that follow from the same heights.
    pub fn maps(&self, art: &Image) -> Maps {
        shading::maps(&Pass::new(self, art))
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        let has_area = !matches!(self.frames, Frames::Grid { size, .. } if size.min_element() == 0);
        let rules = [
            ("strength", "must be from 0 to 16", (0.0..=16.0).contains(&self.strength)),
            ("bevel", "must be from 0 to 500", (0.0..=500.0).contains(&self.bevel.unwrap_or(0.0))),
            ("detail", "must be from -16 to 16", (-16.0..=16.0).contains(&self.detail)),
            (
                "smoothness",
                "must be from 0 to 32",
                (0.0..=32.0).contains(&self.smoothness.unwrap_or(0.0)),
            ),
            ("depth", "must be from 0 to 4096", (0.0..=4096.0).contains(&self.depth)),
            ("frames", "must have an area", has_area),
        ];
        rules
            .into_iter()
            .find(|rule| !rule.2)
            .map_or(Ok(()), |(key, rule, _)| Err(Invalid { key, rule }))
    }

    fn edges(&self) -> Edges {
        match (self.seamless, self.open_edges) {
            (true, _) => Edges::Wrap,
            (false, true) => Edges::Open,
            (false, false) => Edges::Outline,
        }
    }
}
