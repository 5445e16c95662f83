//! Polynomial texture maps (Malzbender, Gelb and Wolters, 2001).

use std::{fmt, sync::Arc};

use glam::{UVec2, Vec2, Vec3};

use crate::{
    Handle, Image,
    invalid::{self, Checked, Invalid},
};

/// The longest side that a [`Ptm`] may have.
pub const MAX_PTM_SIDE: u32 = 8192;

/// Lights a surface by a [`Ptm`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polynomial {
    /// The map. Without one the surface is plain.
    pub map: Option<Ptm>,
    /// Dark or transparent where the surface is left out.
    pub mask: Option<Handle<Image>>,
}

impl Polynomial {
    pub(super) fn validate(&self) -> Checked {
        Ok(())
    }
}

/// A polynomial texture map: each texel's sRGB values, as a quadratic in the light's direction.
/// Clones share their texels, and are the only maps that compare equal.
#[derive(Clone)]
pub struct Ptm {
    size: UVec2,
    texels: Arc<PtmTexels>,
}

/// A [`Ptm`]'s texels, in rows from the top. Six coefficients multiply [`Ptm::terms`].
#[derive(Debug, PartialEq)]
pub enum PtmTexels {
    /// One polynomial for the brightness, and the colour that it multiplies.
    Lrgb(Vec<([f32; 6], [u8; 3])>),
    /// A polynomial for each of red, green and blue.
    Rgb(Vec<[[f32; 6]; 3]>),
}

impl Ptm {
    /// From its size and its texels.
    pub fn new(size: UVec2, texels: PtmTexels) -> Result<Self, Invalid> {
        let fits = size.min_element() >= 1 && size.max_element() <= MAX_PTM_SIDE;
        invalid::require(fits, "map", "must be from 1 to 8192 texels wide and high")?;
        let count = match &texels {
            PtmTexels::Lrgb(all) => {
                invalid::finite("map", all.iter().flat_map(|texel| texel.0))?;
                all.len()
            }
            PtmTexels::Rgb(all) => {
                invalid::finite("map", all.as_flattened().as_flattened().iter().copied())?;
                all.len()
            }
        };
        let whole = count == size.element_product() as usize;
        invalid::require(whole, "map", "must have as many texels as its size says")?;
        Ok(Self { size, texels: Arc::new(texels) })
    }

    /// The width and height in texels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Every texel.
    pub fn texels(&self) -> &PtmTexels {
        &self.texels
    }

    /// u², v², uv, u, v and 1, where u and v are the parts of the unit vector towards the light
    /// that point right and up the map.
    pub fn terms(light: Vec2) -> [f32; 6] {
        let Vec2 { x: u, y: v } = light;
        [u * u, v * v, u * v, u, v, 1.0]
    }

    /// A texel's sRGB values under a light, from 0 to 1. Past the edge it is the nearest texel.
    pub fn color(&self, column: u32, row: u32, light: Vec2) -> Vec3 {
        let at = UVec2::new(column, row).min(self.size - 1);
        let index = (at.y * self.size.x + at.x) as usize;
        let terms = Self::terms(light);
        let sum = |factors: [f32; 6]| factors.iter().zip(terms).map(|(a, b)| a * b).sum::<f32>();
        let color = match self.texels() {
            PtmTexels::Lrgb(all) => {
                Vec3::from(all[index].1.map(f32::from)) / 255.0 * sum(all[index].0)
            }
            PtmTexels::Rgb(all) => Vec3::from(all[index].map(sum)),
        };
        color.clamp(Vec3::ZERO, Vec3::ONE)
    }
}

impl PartialEq for Ptm {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.texels, &other.texels)
    }
}

impl fmt::Debug for Ptm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ptm({}×{})", self.size.x, self.size.y)
    }
}
