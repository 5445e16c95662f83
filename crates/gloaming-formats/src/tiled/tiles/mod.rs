//! All of a map's tiles in one list, at their global id less one.

mod tileset;

use std::{ops::Range, path::PathBuf};

use glam::Vec2;
use gloaming_scene::Tile;

use super::Object;
use crate::{
    keys::Keys,
    reader::{Reader, Spot},
    tree::Table,
};

/// The highest global tile id.
const MAX_TILES: u32 = 1 << 20;

#[derive(Default)]
pub struct Tiles {
    /// As they are drawn in a tile layer.
    pub drawn: Vec<Tile>,
    kinds: Vec<Option<Kind>>,
    sets: Vec<Set>,
    /// Tiles whose file is bad. That has been reported, so their uses are not.
    lost: Vec<Range<u32>>,
}

/// What Tiled knows about a tile that the scene does not.
#[derive(Clone)]
pub struct Kind {
    set: usize,
    /// The size of its image.
    pub size: Vec2,
    pub markup: Option<Box<Markup>>,
}

#[derive(Clone)]
pub struct Markup {
    pub spot: Spot,
    /// The tile's id and tileset, for messages.
    pub label: String,
    pub class: String,
    /// More classes that it can be picked by.
    pub tags: Vec<String>,
    pub properties: Table,
    /// Its collision shapes, in pixels right of and up from its bottom-left corner.
    pub objects: Vec<Object>,
}

impl Markup {
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        [&self.class].into_iter().chain(&self.tags).map(String::as_str)
    }

    /// Its properties.
    pub fn keys<'a>(&'a self, reader: &'a Reader<'a>) -> Keys<'a> {
        Keys::new(reader, self.spot, self.label.clone(), &self.properties)
    }
}

#[derive(Default)]
pub struct Set {
    file: Option<PathBuf>,
    first: u32,
    /// How far its tiles are moved right and up.
    pub offset: Vec2,
    /// The point of a tile object that is at its position, as a sprite's pivot.
    pub alignment: Option<Vec2>,
    keeps_aspect: bool,
}

impl Set {
    /// The size at which an image is drawn in a box, and its corner's offset from the box's.
    pub fn fit(&self, image: Vec2, room: Vec2) -> (Vec2, Vec2) {
        let scale = room / image;
        let scale = if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        let size = if self.keeps_aspect { image * scale } else { room };
        (size, self.offset * scale + (room - size) / 2.0)
    }
}

impl Tiles {
    #[inline]
    pub fn kind(&self, tile: u32) -> Option<&Kind> {
        self.kinds.get(tile as usize)?.as_ref()
    }

    #[inline]
    pub fn markup(&self, tile: u32) -> Option<&Markup> {
        self.kind(tile)?.markup.as_deref()
    }

    /// Every tile that has a class, properties or shapes.
    pub fn marked(&self) -> impl Iterator<Item = (u32, &Markup)> {
        (0..self.kinds.len() as u32).filter_map(|tile| Some((tile, self.markup(tile)?)))
    }

    pub fn set_of(&self, kind: &Kind) -> &Set {
        &self.sets[kind.set]
    }

    /// Whether a tile exists, or might if its tileset could be read.
    #[inline]
    pub fn knows(&self, tile: u32) -> bool {
        self.kind(tile).is_some() || self.lost.iter().any(|lost| lost.contains(&tile))
    }

    /// Whether every tileset could be read.
    pub fn is_whole(&self) -> bool {
        self.lost.is_empty()
    }

    /// Adds a tile that comes from no Tiled tileset, and gives its index.
    pub fn push(&mut self, tile: Tile, markup: Option<Markup>) -> Result<u32, String> {
        let index = self.drawn.len() as u32;
        if index == MAX_TILES {
            return Err(format!("a map must not have more than {MAX_TILES} kinds of tile"));
        }
        self.sets.resize_with(1, Set::default);
        self.kinds.push(Some(Kind { set: 0, size: tile.size, markup: markup.map(Box::new) }));
        self.drawn.push(tile);
        Ok(index)
    }
}
