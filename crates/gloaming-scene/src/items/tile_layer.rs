use glam::{IVec2, Vec3, ivec2};
use rustc_hash::FxHashMap;

use crate::{
    BlendMode, Bounds, Cell, Color, Grid, Handle, Layout, Parallax, Sorting, Stand, Tile, Tileset,
    builders::{placers, setters},
    invalid::{self, Invalid},
};

const CHUNK_SIDE: i32 = 32;
const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// A grid of tiles with no edge. It takes four bytes a cell, in chunks, where it has tiles.
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// What its cells choose from.
    pub tileset: Handle<Tileset>,
    /// How its cells are laid out.
    pub grid: Grid,
    /// Where the grid's origin is.
    pub position: Vec3,
    /// Multiplies its sRGB values and its opacity.
    pub color: Color,
    /// How it mixes with what is under it.
    pub blend: BlendMode,
    /// How all of its tiles stand, whatever their tileset says.
    pub stand: Option<Stand>,
    /// How far north of its foot a lamp still gives an upright tile some light.
    pub thickness: f32,
    /// How it scrolls.
    pub parallax: Parallax,
    /// What decides whether it is hidden. `Depth` counts as `Scenery`.
    pub sorting: Sorting,
    /// Higher is painted later. Equals are painted in the order in which they were added.
    pub order: i32,
    /// It takes light from the lamps whose mask shares a bit with this.
    pub mask: u32,
    /// If false, it shows its own colours whatever the light.
    pub lit: bool,
    /// Whether its upright tiles cast their own silhouettes in the sun. Those that are draped over
    /// an occluder leave that to it, unless it is marked `silhouette`.
    pub shadow: bool,
    /// Whether it is drawn.
    pub visible: bool,
    chunks: FxHashMap<IVec2, Box<Chunk>>,
    /// The lowest foot that any cell has been given.
    lowest_foot: f32,
}

#[derive(Clone, Debug)]
struct Chunk {
    cells: [u32; CHUNK_CELLS],
    used: u16,
    /// The few cells with a stand of their own, sorted by index.
    stands: Vec<(u16, Stand)>,
}

impl Chunk {
    fn find_stand(&self, index: usize) -> Result<usize, usize> {
        self.stands.binary_search_by_key(&index, |&(index, _)| index.into())
    }

    fn stand(&self, index: usize) -> Option<Stand> {
        self.find_stand(index).ok().map(|found| self.stands[found].1)
    }
}

/// A cell's chunk, and its index there.
#[inline]
fn locate(at: IVec2) -> (IVec2, usize) {
    let within = at & (CHUNK_SIDE - 1);
    (at >> CHUNK_SIDE.ilog2(), (within.y * CHUNK_SIDE + within.x) as usize)
}

impl TileLayer {
    /// An empty layer.
    pub fn new(tileset: Handle<Tileset>, grid: Grid) -> Self {
        Self {
            tileset,
            grid,
            position: Vec3::ZERO,
            color: Color::WHITE,
            blend: BlendMode::Normal,
            stand: None,
            thickness: 8.0,
            parallax: Parallax::NONE,
            sorting: Sorting::Scenery,
            order: 0,
            mask: u32::MAX,
            lit: true,
            shadow: false,
            visible: true,
            chunks: FxHashMap::default(),
            lowest_foot: 0.0,
        }
    }

    placers!();
    setters! { color: Color, blend: BlendMode, stand: Stand, thickness: f32, sorting: Sorting, order: i32, mask: u32, lit: bool, shadow: bool }

    /// The tile at a column and row.
    pub fn get(&self, at: IVec2) -> Option<Cell> {
        let (chunk, index) = locate(at);
        Cell::unpack(self.chunks.get(&chunk)?.cells[index])
    }

    /// Places a tile, or with `None` clears the cell and its stand.
    #[inline]
    pub fn set(&mut self, at: IVec2, cell: impl Into<Option<Cell>>) {
        let (key, index) = locate(at);
        if let Some(cell) = cell.into() {
            let empty = || Box::new(Chunk { cells: [0; CHUNK_CELLS], used: 0, stands: Vec::new() });
            let chunk = self.chunks.entry(key).or_insert_with(empty);
            chunk.used += u16::from(std::mem::replace(&mut chunk.cells[index], cell.pack()) == 0);
            return;
        }
        self.set_stand(at, None);
        if let Some(chunk) = self.chunks.get_mut(&key) {
            chunk.used -= u16::from(std::mem::take(&mut chunk.cells[index]) != 0);
            if chunk.used == 0 {
                self.chunks.remove(&key);
            }
        }
    }

    /// Gives the tile in one cell a stand of its own, which wins over the layer's and the tile's.
    /// An empty cell, or a stand that is not finite, gets none.
    pub fn set_stand(&mut self, at: IVec2, stand: impl Into<Option<Stand>>) {
        let (key, index) = locate(at);
        let Some(chunk) = self.chunks.get_mut(&key) else { return };
        let stand =
            stand.into().filter(|stand| chunk.cells[index] != 0 && stand.validate().is_ok());
        self.lowest_foot = self.lowest_foot.min(stand.map_or(0.0, |stand| stand.foot[1]));
        match (chunk.find_stand(index), stand) {
            (Ok(found), Some(stand)) => chunk.stands[found].1 = stand,
            (Ok(found), None) => drop(chunk.stands.remove(found)),
            (Err(gap), Some(stand)) => chunk.stands.insert(gap, (index as u16, stand)),
            (Err(_), None) => {}
        }
    }

    /// How `tile` stands in a cell: by the cell's own stand, the layer's, the tile's, or its size.
    pub fn stand_at(&self, at: IVec2, tile: &Tile) -> Stand {
        let (key, index) = locate(at);
        let own = self.chunks.get(&key).and_then(|chunk| chunk.stand(index));
        own.or(self.stand).or(tile.stand).unwrap_or(match self.grid.layout {
            _ if tile.size.y <= self.grid.cell_size.y => Stand::FLAT,
            Layout::Orthogonal { .. } => Stand::upright(0.0),
            _ => Stand::upright(self.grid.cell_size.y / 2.0),
        })
    }

    /// A limit on how far above its foot any cell stands, as the crown of a tree does.
    pub fn tallest_stand(&self, tileset: &Tileset) -> f32 {
        let stands = tileset.tiles.iter().filter_map(|tile| tile.stand).chain(self.stand);
        -stands.fold(self.lowest_foot, |lowest, stand| lowest.min(stand.foot[1]))
    }

    /// Every tile, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.cells_within(IVec2::MIN, IVec2::MAX)
    }

    /// The tiles from the `first` column and row to the `last`, in no particular order.
    pub fn cells_within(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = (IVec2, Cell)> {
        let (low, high) = (locate(first).0, locate(last).0);
        let span = (high - low + 1).max(IVec2::ZERO).as_i64vec2();
        let keys: Vec<IVec2> = if span.element_product() <= self.chunks.len() as i64 {
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y))).collect()
        } else {
            self.chunks
                .keys()
                .copied()
                .filter(|key| key.cmpge(low).all() && key.cmple(high).all())
                .collect()
        };
        let chunks =
            keys.into_iter().filter_map(|key| Some((key * CHUNK_SIDE, self.chunks.get(&key)?)));
        chunks.flat_map(move |(corner, chunk)| {
            let (from, to) = (first.max(corner), last.min(corner + (CHUNK_SIDE - 1)));
            let places =
                (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| ivec2(x, y)));
            places.filter_map(|at| Some((at, Cell::unpack(chunk.cells[locate(at).1])?)))
        })
    }

    /// The part of the picture that its used cells' boxes span, measured from its position.
    pub fn cell_bounds(&self) -> Bounds {
        let (first, last) = self
            .cells()
            .fold((IVec2::MAX, IVec2::MIN), |(first, last), (at, _)| (first.min(at), last.max(at)));
        if self.chunks.is_empty() {
            return Bounds::EMPTY;
        }
        let corners = Bounds::of(Grid::extremes(first, last).map(|at| self.grid.corner(at)));
        Bounds { max: corners.max + self.grid.cell_size, ..corners }
    }

    /// The memory that its cells take, in bytes.
    pub fn memory(&self) -> usize {
        let stands =
            self.chunks.values().map(|chunk| chunk.stands.capacity() * size_of::<(u16, Stand)>());
        self.chunks.capacity() * (size_of::<(IVec2, Box<Chunk>)>() + 1)
            + self.chunks.len() * size_of::<Chunk>()
            + stands.sum::<usize>()
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::color("color", self.color)?;
        invalid::not_negative("thickness", self.thickness)?;
        self.stand.iter().try_for_each(Stand::validate)?;
        self.parallax.validate()?;
        self.grid.validate()
    }
}
