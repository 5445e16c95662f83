//! Reads Tiled's tilesets into a map's list of tiles.

use glam::{Affine2, UVec2, Vec2, uvec2, vec2};
use gloaming_scene::{Animation, Art, Frame, Handle, Image, Region, Tile};

use super::{Kind, MAX_TILES, Markup, Set, Tiles};
use crate::{
    keys::Keys,
    limits,
    stage::Stage,
    things::art,
    tiled::{
        Object,
        fields::{self, upwards},
        object::{self, Space},
        tile_size,
    },
    tree::Node,
    values::{FromNode, choose},
};

/// What a kind of tile takes here, and again in the scene.
const TILE_BYTES: u64 = (2 * size_of::<Tile>() + size_of::<Kind>()) as u64;

struct Alignment(Option<Vec2>);

impl FromNode for Alignment {
    fn from_node(node: &Node) -> Result<Self, String> {
        let words = [
            "bottomleft",
            "bottom",
            "bottomright",
            "left",
            "center",
            "right",
            "topleft",
            "top",
            "topright",
        ];
        let pivots = (0..9).map(|index| Some(uvec2(index % 3, index / 3).as_vec2() / 2.0));
        let choices: Vec<_> =
            words.into_iter().zip(pivots).chain([("unspecified", None)]).collect();
        choose(&String::from_node(node)?, &choices).map(Self)
    }
}

impl Tiles {
    /// Reads one of a map's tilesets, in the order of their first ids.
    pub fn read(&mut self, entry: &Keys, stage: &mut Stage, cell_size: Vec2) {
        let first = entry.need::<u32>("firstgid").unwrap_or(1).saturating_sub(1);
        self.lost
            .iter_mut()
            .filter(|lost| lost.start < first)
            .for_each(|lost| lost.end = lost.end.min(first));
        // A sheet that has grown since the map was saved ends where the next set begins.
        self.kinds.truncate(first as usize);
        self.drawn.truncate(first as usize);
        self.read_at(first, entry, stage, cell_size);
    }

    /// The first tile of a template's tileset, which is added if the map lacks it.
    pub fn first_of(&mut self, entry: &Keys, stage: &mut Stage, cell_size: Vec2) -> u32 {
        let file = entry.link("source").map(|link| link.path);
        if let Some(set) = self.sets.iter().find(|set| set.file.is_some() && set.file == file) {
            return set.first;
        }
        let first = self.kinds.len() as u32;
        self.read_at(first, entry, stage, cell_size);
        first
    }

    fn read_at(&mut self, first: u32, entry: &Keys, stage: &mut Stage, cell_size: Vec2) {
        let (reader, link) = (stage.reader, entry.link("source"));
        let mut read = |keys: &Keys| {
            let offset = keys
                .table("tileoffset")
                .map_or(Vec2::ZERO, |offset| fields::pair(&offset, ["x", "y"], 0.0));
            self.sets.push(Set {
                file: link.as_ref().map(|link| link.path.clone()),
                first,
                offset: upwards(offset),
                alignment: keys.get("objectalignment").and_then(|Alignment(pivot)| pivot),
                keeps_aspect: keys
                    .get::<String>("fillmode")
                    .is_some_and(|mode| mode == "preserve-aspect-fit"),
            });
            let fills_cell =
                keys.get::<String>("tilerendersize").is_some_and(|size| size == "grid");
            SetReader { tiles: self, keys, first, room: fills_cell.then_some(cell_size) }
                .read(stage)
        };
        let whole = match &link {
            Some(link) => fields::open(reader, link, "tileset").and_then(|tree| {
                let keys = Keys::of(reader, "tileset", &tree)?;
                let rule = "must not be in a tileset's file, which could then include itself";
                keys.refuse(&["source"], rule);
                read(&keys).filter(|()| !keys.has("source"))
            }),
            None => read(entry),
        };
        if whole.is_none() {
            self.lost.push(first..u32::MAX);
        }
    }
}

struct SetReader<'a> {
    tiles: &'a mut Tiles,
    keys: &'a Keys<'a>,
    first: u32,
    /// The box that tiles are fitted to, if they are not drawn at their own size.
    room: Option<Vec2>,
}

impl SetReader<'_> {
    /// Gives `None` if any tile is lost.
    fn read(&mut self, stage: &mut Stage) -> Option<()> {
        let (keys, mut surface) = (self.keys, Art::default());
        let properties = fields::properties(keys);
        art::read_surface(&keys.with(&properties), stage, &mut surface);
        let mut whole = true;
        if keys.has("image") {
            self.cut_sheet(fields::image(keys, stage)?, &surface, stage)?;
        } else {
            for tile in keys.tables("tiles", "tile").filter(|tile| tile.has("image")) {
                whole &= self.read_image_tile(&tile, &surface, stage).is_some();
            }
        }
        for tile in keys.tables("tiles", "tile") {
            self.read_markup(&tile, stage);
        }
        whole.then_some(())
    }

    fn cut_sheet(&mut self, image: Handle<Image>, surface: &Art, stage: &Stage) -> Option<()> {
        let keys = self.keys;
        let (size, sheet) = (tile_size(keys)?, stage.scene.get(image)?.size());
        let [margin, spacing] =
            ["margin", "spacing"].map(|key| UVec2::splat(keys.get(key).unwrap_or(0)));
        let pitch = size.saturating_add(spacing);
        let room = sheet.saturating_sub(margin).checked_sub(size);
        let count = room.map_or(UVec2::ZERO, |room| room / pitch + 1);
        (0..count.element_product()).try_for_each(|id| {
            let corner = margin + uvec2(id % count.x, id / count.x) * pitch;
            self.define(id, image, Region { corner, size }, surface)
        })
    }

    fn read_image_tile(&mut self, tile: &Keys, surface: &Art, stage: &mut Stage) -> Option<()> {
        let image = fields::image(tile, stage)?;
        let pixels = stage.scene.get(image)?;
        let part = |key, default| tile.get(key).unwrap_or(default);
        let UVec2 { x: width, y: height } = pixels.size();
        let region =
            Region::new(part("x", 0), part("y", 0), part("width", width), part("height", height));
        if !region.fits(pixels) {
            tile.report(format!("its rectangle must lie within its {width}×{height} image"));
            return None;
        }
        self.define(tile.need("id")?, image, region, surface)
    }

    fn define(
        &mut self,
        id: u32,
        image: Handle<Image>,
        region: Region,
        surface: &Art,
    ) -> Option<()> {
        let Some(index) = self.first.checked_add(id).filter(|&index| index < MAX_TILES) else {
            self.keys.report(format!("a map's tile ids must not pass {MAX_TILES}"));
            return None;
        };
        let (tiles, index) = (&mut *self.tiles, index as usize);
        let added = (index + 1).saturating_sub(tiles.kinds.len()).max(1);
        self.keys.reader.spend(limits::times(added, TILE_BYTES), "these tiles")?;
        if tiles.kinds.len() <= index {
            tiles.kinds.resize(index + 1, None);
            tiles.drawn.resize(index + 1, Tile::new(Art::default(), Vec2::ZERO));
        }
        let (set, own_size) = (tiles.sets.len() - 1, region.size.as_vec2());
        let (size, offset) = tiles.sets[set].fit(own_size, self.room.unwrap_or(own_size));
        let art = Art { image: Some(image), region: Some(region), ..surface.clone() };
        tiles.drawn[index] = Tile { offset, ..Tile::new(art, size) };
        tiles.kinds[index] = Some(Kind { set, size: own_size, markup: None });
        Some(())
    }

    fn read_markup(&mut self, tile: &Keys, stage: &mut Stage) -> Option<()> {
        let index = self.first.checked_add(tile.need("id")?)?;
        // Tiled keeps the markup of tiles that a smaller image has lost.
        let size = self.tiles.kind(index)?.size;
        let frame = |frame: Keys| {
            let shown = self.first.checked_add(frame.need("tileid")?)?;
            let art = &self.tiles.drawn.get(shown as usize)?.art;
            Some(Frame {
                image: art.image,
                region: art.region?,
                seconds: frame.need::<u32>("duration")? as f32 / 1000.0,
            })
        };
        let mut frames = Vec::from_iter(tile.tables("animation", "frame").filter_map(frame));
        // The editor stays for good on a frame that has no duration.
        let last = frames.iter().position(|frame| frame.seconds == 0.0);
        frames.truncate(last.map_or(usize::MAX, |last| last + 1));
        let animation = Animation { looping: last.is_none(), ..Animation::new(frames) };
        stage.reader.spend(limits::of_table(tile.entries), "this tile")?;
        let space = self.shape_space(size);
        let shapes = tile
            .table("objectgroup")
            .into_iter()
            .flat_map(|group| group.tables("objects", "object"));
        let markup = Markup {
            spot: tile.spot,
            label: format!("{} of {}", tile.label, self.keys.label),
            class: fields::class(tile),
            tags: Vec::new(),
            properties: fields::properties(tile),
            objects: shapes.map(|shape| Object::read(&shape, space, None)).collect(),
        };
        let art = &mut self.tiles.drawn[index as usize].art;
        art.animation = (!animation.frames.is_empty()).then_some(animation);
        art::read_surface(&tile.with(&markup.properties), stage, art);
        self.tiles.kinds[index as usize].as_mut()?.markup = Some(markup.into());
        Some(())
    }

    /// Where the collision editor draws shapes over a tile of this size.
    fn shape_space(&self, size: Vec2) -> Space {
        let grid = self.keys.table("grid");
        match grid.filter(|grid| {
            grid.get::<String>("orientation").is_some_and(|kind| kind == "isometric")
        }) {
            Some(grid) => {
                let cell = fields::pair(&grid, ["width", "height"], 1.0).max(Vec2::ONE);
                Affine2::from_translation(vec2(cell.x / 2.0, cell.y))
                    * object::isometric_space(cell)
            }
            None => Affine2::from_translation(size.with_x(0.0)) * object::FLAT_SPACE,
        }
    }
}
