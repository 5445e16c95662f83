use glam::{UVec2, Vec2, uvec2};

use crate::{
    Art, Handle, Image, Occluder, Region,
    invalid::{self, Invalid},
};

/// The tiles that layers choose from, by index.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// The tiles.
    pub tiles: Vec<Tile>,
}

impl Tileset {
    /// [`Self::sheet`] stops at this many tiles.
    pub const LARGEST_SHEET: u32 = 1 << 20;

    /// Cuts a sheet of `count` columns and rows into tiles of `tile_size`, row by row.
    pub fn sheet(image: Handle<Image>, tile_size: UVec2, count: UVec2) -> Self {
        let cells = 0..count.x.saturating_mul(count.y).min(Self::LARGEST_SHEET);
        let cells = cells.map(|at| uvec2(at % count.x, at / count.x));
        let tile = |cell: UVec2| {
            let region = Region { corner: cell.saturating_mul(tile_size), size: tile_size };
            Tile::new(Art { region: Some(region), ..Art::new(image) }, tile_size.as_vec2())
        };
        Self { tiles: cells.map(tile).collect() }
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.tiles.iter().try_for_each(|tile| {
            invalid::each("size", tile.size.to_array(), invalid::not_negative)?;
            invalid::finite("offset", tile.offset.to_array())?;
            tile.stand.iter().try_for_each(Stand::validate)?;
            tile.art.validate()
        })
    }
}

/// One kind of tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// What it shows.
    pub art: Art,
    /// How large it is drawn. A diagonal flip swaps the sides and keeps the bottom-left corner.
    pub size: Vec2,
    /// How far its bottom-left corner is right of and above that of the box round its cell.
    pub offset: Vec2,
    /// How it stands. Without this, a tile that is taller than the grid stands on the bottom of its
    /// cell (on the middle of a diamond or hexagon), and any other lies flat.
    pub stand: Option<Stand>,
}

impl Tile {
    /// A tile that is drawn from the bottom-left corner of its cell.
    pub fn new(art: Art, size: Vec2) -> Self {
        Self { art, size, offset: Vec2::ZERO, stand: None }
    }
}

/// How a tile's picture is placed in the world: on the ground below its foot, as a south-facing
/// wall above that, and as a level roof once the wall has reached its height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stand {
    /// How far above the bottom of the box round its cell the wall's foot is drawn, at the left, the
    /// middle and the right of the tile's picture. The upper tiles of a house have negative feet.
    pub foot: [f32; 3],
    /// The wall's height, which may be infinite.
    pub height: f32,
    /// The occluder that it is draped over. That one's solid never shades it.
    pub occluder: Option<Handle<Occluder>>,
}

impl Stand {
    /// Lies on whatever is beneath it.
    pub const FLAT: Self = Self { foot: [0.0; 3], height: 0.0, occluder: None };

    /// Rises without end from a straight foot.
    pub const fn upright(foot: f32) -> Self {
        Self { foot: [foot; 3], height: f32::INFINITY, occluder: None }
    }

    /// Whether it lies on whatever is beneath it.
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.height == 0.0 && self.occluder.is_none()
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("foot", self.foot)?;
        invalid::require(self.height >= 0.0, "height", "must not be negative")
    }
}

/// A tile placed in a layer, in one of eight orientations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Its index in the tileset, below [`Cell::MAX_TILES`].
    pub tile: u32,
    /// Swaps the image's x and y, mirroring it about the line from its top-left corner. This
    /// comes before the other flips.
    pub flip_diagonal: bool,
    /// Mirrors it left to right.
    pub flip_x: bool,
    /// Mirrors it top to bottom.
    pub flip_y: bool,
    /// Sixths of a turn clockwise about its centre, after the flips, from 0 to 5. For hexagons.
    pub sixths: u8,
}

impl Cell {
    /// The most tiles that cells can tell apart.
    pub const MAX_TILES: u32 = (1 << 26) - 1;

    /// A tile as it is drawn in its sheet.
    pub fn new(tile: u32) -> Self {
        Self { tile, ..Self::default() }
    }

    /// Four bytes, never all zero.
    #[inline]
    pub(crate) fn pack(self) -> u32 {
        (self.tile.min(Self::MAX_TILES - 1) + 1) << 6
            | u32::from(self.sixths % 6) << 3
            | u32::from(self.flip_diagonal) << 2
            | u32::from(self.flip_x) << 1
            | u32::from(self.flip_y)
    }

    #[inline]
    pub(crate) fn unpack(bits: u32) -> Option<Self> {
        Some(Self {
            tile: (bits >> 6).checked_sub(1)?,
            flip_diagonal: bits & 4 != 0,
            flip_x: bits & 2 != 0,
            flip_y: bits & 1 != 0,
            sixths: (bits >> 3 & 7) as u8,
        })
    }
}
