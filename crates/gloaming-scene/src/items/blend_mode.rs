/// How art mixes with the art and the background under it, on sRGB values. These are Tiled's
/// modes, with the formulas of the W3C's Compositing and Blending.
///
/// Any but `Normal` changes only colours. The result is lit where the art under it is, and it
/// hides nothing and casts no silhouette. In perspective such art is not drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlendMode {
    /// Covers.
    #[default]
    Normal,
    /// Sums the two, up to white.
    Add,
    /// Darkens. White changes nothing.
    Multiply,
    /// Lightens. Black changes nothing.
    Screen,
    /// Multiplies what is dark and screens what is light.
    Overlay,
    /// Takes the lesser.
    Darken,
    /// Takes the greater.
    Lighten,
    /// Divides by its own inverse.
    ColorDodge,
    /// Divides the inverse of what is under it.
    ColorBurn,
    /// Multiplies where it is dark itself, and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// Takes the lesser from the greater.
    Difference,
    /// A `Difference` of less contrast.
    Exclusion,
}

impl BlendMode {
    /// Whether art of this mode simply covers what is under it.
    #[inline]
    pub fn is_normal(self) -> bool {
        self == Self::Normal
    }
}
