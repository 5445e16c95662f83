//! From images to the sprites and tiles that show them.

use gloaming_scene::{
    Animation, Art, Cell, Filter, Grid, Handle, Image, Material, Region, Scene, Sprite, TileLayer,
    Tileset,
    glam::{IVec2, UVec2, ivec2},
};

/// Frames a second, for every animation.
const FPS: f32 = 12.0;
/// The side of a tile.
pub(crate) const TILE: f32 = 64.0;

/// A picture, and the maps that say how it answers to light.
pub struct Painting {
    /// Its colours.
    pub color: Image,
    /// Which way it faces, with green up.
    pub normal_map: Option<Image>,
    /// Where it shines.
    pub specular_map: Option<Image>,
    /// What shows in the dark.
    pub emissive_map: Option<Image>,
    /// How many frames lie side by side in it.
    pub frames: u32,
}

impl Painting {
    /// Adds its images to a scene, and gives a sprite to clone wherever it is wanted.
    pub(crate) fn sprite(self, scene: &mut Scene) -> Sprite {
        let (size, frames) = (self.color.size(), self.frames);
        let first = Region::new(0, 0, size.x / frames, size.y);
        let animation = (frames > 1).then(|| Animation::strip(first, frames, FPS));
        let (image, material) = self.load(scene);
        let art = Art { animation, material, filter: Filter::Linear, ..Art::new(image) };
        Sprite { art, ..Sprite::default() }
    }

    /// Cuts it into tiles, and repeats them over a layer with this many columns and rows.
    pub(crate) fn tiled(self, scene: &mut Scene, cells: IVec2) -> TileLayer {
        let sheet = self.color.size() / TILE as u32;
        let (image, material) = self.load(scene);
        let mut tileset = Tileset::sheet(image, UVec2::splat(TILE as u32), sheet);
        tileset.tiles.iter_mut().for_each(|tile| tile.art.material = material);
        let mut layer = TileLayer::new(scene.add(tileset), Grid::orthogonal(TILE, TILE));
        for cell in (0..cells.y).flat_map(|row| (0..cells.x).map(move |column| ivec2(column, row)))
        {
            let tile = cell.as_uvec2() % sheet;
            layer.set(cell, Cell::new(tile.y * sheet.x + tile.x));
        }
        layer
    }

    fn load(self, scene: &mut Scene) -> (Handle<Image>, Material) {
        let material = Material {
            normal_map: self.normal_map.map(|map| scene.add(map)),
            specular_map: self.specular_map.map(|map| scene.add(map)),
            emissive_map: self.emissive_map.map(|map| scene.add(map)),
            ..Material::default()
        };
        (scene.add(self.color), material)
    }
}
