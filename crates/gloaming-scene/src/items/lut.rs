use std::{fmt, sync::Arc};

use glam::{UVec3, Vec3, uvec3, vec3};

use crate::invalid::{self, Invalid};

/// The most entries along a side of a [`Lut`]'s cube.
pub const MAX_LUT_SIZE: u32 = 256;

/// The most entries in a [`Lut`]'s curves.
pub const MAX_LUT_CURVE: u32 = 65_536;

/// A colour grade: a look-up table from sRGB values to sRGB values. A colour passes through its
/// curves and then its cube, and it may lack either. Clones share their entries.
#[derive(Clone, Debug, PartialEq)]
pub struct Lut {
    curves: Option<LutTable>,
    cube: Option<LutTable>,
}

/// The evenly spaced entries of a [`Lut`]'s curves or cube.
#[derive(Clone)]
pub struct LutTable {
    size: u32,
    domain: [Vec3; 2],
    entries: Arc<Vec<Vec3>>,
}

impl Lut {
    /// The inputs that most tables span: black to white.
    pub const UNIT_DOMAIN: [Vec3; 2] = [Vec3::ZERO, Vec3::ONE];

    /// A cube of `size` entries a side that asks `grade` for each. The size is brought within the
    /// limits, and an answer that is not finite is black.
    pub fn from_fn(size: u32, mut grade: impl FnMut(Vec3) -> Vec3) -> Self {
        let size = size.clamp(2, MAX_LUT_SIZE);
        let cells = (0..size.pow(3)).map(|at| uvec3(at, at / size, at / size / size) % size);
        let graded = cells.map(|cell| grade(cell.as_vec3() / (size - 1) as f32));
        let entries = graded.map(|entry| if entry.is_finite() { entry } else { Vec3::ZERO });
        let cube =
            LutTable { size, domain: Self::UNIT_DOMAIN, entries: Arc::new(entries.collect()) };
        Self { curves: None, cube: Some(cube) }
    }

    /// A cube that changes nothing.
    pub fn neutral(size: u32) -> Self {
        Self::from_fn(size, |color| color)
    }

    /// A 1D table: one curve for each channel, from the least input of `domain` to the greatest.
    pub fn from_curves(entries: Vec<Vec3>, domain: [Vec3; 2]) -> Result<Self, Invalid> {
        let fits = (2..=MAX_LUT_CURVE as usize).contains(&entries.len());
        invalid::require(fits, "lut", "must have curves of 2 to 65536 entries")?;
        Ok(Self { curves: Some(LutTable::new(entries.len() as u32, domain, entries)?), cube: None })
    }

    /// A 3D table, in which red changes fastest and blue slowest.
    pub fn from_cube(entries: Vec<Vec3>, domain: [Vec3; 2]) -> Result<Self, Invalid> {
        let size = (entries.len() as f64).cbrt().round() as u32;
        let fits = (2..=MAX_LUT_SIZE).contains(&size) && size.pow(3) as usize == entries.len();
        invalid::require(fits, "lut", "must be a cube of 2 to 256 entries a side")?;
        Ok(Self { curves: None, cube: Some(LutTable::new(size, domain, entries)?) })
    }

    /// The same cube, after the curves of `shaper`.
    pub fn shaped_by(self, shaper: Self) -> Self {
        Self { curves: shaper.curves, ..self }
    }

    /// Its 1D table.
    pub fn curves(&self) -> Option<&LutTable> {
        self.curves.as_ref()
    }

    /// Its 3D table.
    pub fn cube(&self) -> Option<&LutTable> {
        self.cube.as_ref()
    }

    /// What the curves alone make of a colour.
    pub fn shape(&self, color: Vec3) -> Vec3 {
        self.curves.as_ref().map_or(color, |curves| curves.along_curves(color))
    }

    /// The graded colour, interpolated (tri)linearly and not clipped.
    pub fn apply(&self, color: Vec3) -> Vec3 {
        let shaped = self.shape(color);
        self.cube.as_ref().map_or(shaped, |cube| cube.within_cube(shaped))
    }
}

impl LutTable {
    fn new(size: u32, domain: [Vec3; 2], entries: Vec<Vec3>) -> Result<Self, Invalid> {
        invalid::finite("lut", entries.iter().chain(&domain).flat_map(Vec3::to_array))?;
        let rises = (domain[1] - domain[0]).min_element() > 1e-9;
        invalid::require(rises, "lut", "must have a domain that ends above its start")?;
        Ok(Self { size, domain, entries: Arc::new(entries) })
    }

    /// The number of entries along a curve, or along a side of the cube.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The inputs of its first and last entries.
    pub fn domain(&self) -> [Vec3; 2] {
        self.domain
    }

    /// Every entry.
    pub fn entries(&self) -> &[Vec3] {
        &self.entries
    }

    /// How far across the domain a colour is, from 0 to 1.
    pub fn position(&self, color: Vec3) -> Vec3 {
        let [least, most] = self.domain;
        ((color - least) / (most - least)).clamp(Vec3::ZERO, Vec3::ONE)
    }

    /// The entry below a colour, and how far on the colour is towards the next.
    fn locate(&self, color: Vec3) -> (UVec3, Vec3) {
        let at = self.position(color) * (self.size - 1) as f32;
        let below = at.as_uvec3().min(UVec3::splat(self.size - 2));
        (below, at - below.as_vec3())
    }

    fn along_curves(&self, color: Vec3) -> Vec3 {
        let (below, share) = self.locate(color);
        let channel = |axis: usize| {
            let at = below[axis] as usize;
            self.entries[at].lerp(self.entries[at + 1], share[axis])[axis]
        };
        vec3(channel(0), channel(1), channel(2))
    }

    fn within_cube(&self, color: Vec3) -> Vec3 {
        let ((below, share), row) = (self.locate(color), self.size as usize);
        let red = |at: usize| self.entries[at].lerp(self.entries[at + 1], share.x);
        let green = |at: usize| red(at).lerp(red(at + row), share.y);
        let first = below.x as usize + row * (below.y as usize + row * below.z as usize);
        green(first).lerp(green(first + row * row), share.z)
    }
}

/// Quick for clones, which is how a renderer knows a table again.
impl PartialEq for LutTable {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.domain) == (other.size, other.domain)
            && (Arc::ptr_eq(&self.entries, &other.entries) || self.entries == other.entries)
    }
}

impl fmt::Debug for LutTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LutTable({} entries)", self.entries.len())
    }
}
