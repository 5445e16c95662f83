//! From images to the sprites and tiles that show them.

use gloaming_scene::{
    Animation, Art, Cell, Color, Filter, Grid, Handle, Image, Material, Region, Scene, Sprite,
    TileLayer, Tileset,
    glam::{IVec2, UVec2, Vec4, ivec2, uvec2},
};

/// Frames a second, for every animation.
const FPS: f32 = 12.0;
/// The side of the tiles that [`Painting::tiled`] cuts, unless the picture is smaller.
pub const TILE: f32 = 64.0;

/// A picture, and the maps that say how it answers to light.
#[derive(Clone)]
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
    pub fn sprite(self, scene: &mut Scene) -> Sprite {
        let (size, frames) = (self.color.size(), self.frames.max(1));
        let first = Region::new(0, 0, size.x / frames, size.y);
        let animation = (frames > 1).then(|| Animation::strip(first, frames, FPS));
        let (image, material) = self.load(scene);
        let art = Art { animation, material, filter: Filter::Linear, ..Art::new(image) };
        Sprite { art, ..Sprite::default() }
    }

    /// Removes a sprite together with its images, for art that was painted for it alone.
    pub fn erase(scene: &mut Scene, sprite: Handle<Sprite>) {
        let Some(Sprite { art: Art { image, material, .. }, .. }) = scene.remove(sprite) else {
            return;
        };
        let images = [image, material.normal_map, material.specular_map, material.emissive_map];
        for image in images.into_iter().flatten() {
            scene.remove(image);
        }
    }

    /// As [`Self::sprite`], for art that is shown at its own size.
    pub fn nearest(self, scene: &mut Scene) -> Sprite {
        self.sprite(scene).filter(Filter::Nearest)
    }

    /// Cuts it into tiles, and repeats them over a layer with this many columns and rows.
    pub fn tiled(self, scene: &mut Scene, cells: IVec2) -> TileLayer {
        let side = self.color.size().clamp(UVec2::ONE, UVec2::splat(TILE as u32));
        let sheet = (self.color.size() / side).max(UVec2::ONE);
        let (image, material) = self.load(scene);
        let mut tileset = Tileset::sheet(image, side, sheet);
        tileset.tiles.iter_mut().for_each(|tile| tile.art.material = material);
        let mut layer =
            TileLayer::new(scene.add(tileset), Grid::orthogonal(side.x as f32, side.y as f32));
        for cell in (0..cells.y).flat_map(|row| (0..cells.x).map(move |column| ivec2(column, row)))
        {
            let tile = cell.as_uvec2() % sheet;
            layer.set(cell, Cell::new(tile.y * sheet.x + tile.x));
        }
        layer
    }

    /// Makes it `shrink` times smaller, with a hard edge and no highlights, and trims it about its
    /// bottom centre. Such art is the cheapest to draw.
    pub fn crisp(self, shrink: u32) -> Self {
        let frames = self.frames.max(1);
        let frame = self.color.size() / uvec2(frames, 1);
        let shrink = shrink.min(frame.min_element()).max(1);
        let (size, block) = (frame / shrink, UVec2::splat(shrink));
        let spare = (frame - size * shrink) / uvec2(2, 1);
        let read = |image: &Image, index: u32, at: UVec2| {
            average(image, uvec2(index * frame.x, 0) + spare + at * shrink, block)
        };
        let is_solid = |index, x, y| read(&self.color, index, uvec2(x, y))[3] >= 128;
        let is_used = |x, y| (0..frames).any(|index| is_solid(index, x, y));
        let top = (0..size.y).find(|&y| (0..size.x).any(|x| is_used(x, y))).unwrap_or(0);
        let side = (0..size.x / 2)
            .find(|&x| (top..size.y).any(|y| is_used(x, y) || is_used(size.x - 1 - x, y)))
            .unwrap_or(0);
        let width = size.x - 2 * side;
        let copy = |image: &Image| {
            Image::from_fn(width * frames, size.y - top, |x, y| {
                let [r, g, b, a] = read(image, x / width, uvec2(side + x % width, top + y));
                [r, g, b, if a >= 128 { 255 } else { 0 }]
            })
        };
        Self {
            color: copy(&self.color),
            normal_map: self.normal_map.as_ref().map(copy),
            specular_map: None,
            emissive_map: self.emissive_map.as_ref().map(copy),
            frames,
        }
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

/// The mean of a block of pixels, whose colours count as much as they are opaque.
pub fn average(image: &Image, corner: UVec2, size: UVec2) -> [u8; 4] {
    let count = size.element_product();
    if count == 1 {
        return image.pixel(corner.x, corner.y);
    }
    let weighted = |index: u32| {
        let pixel = image.pixel(corner.x + index % size.x, corner.y + index / size.x);
        let color = Color::from_bytes(pixel).to_vec4();
        color.with_w(1.0) * color.w
    };
    let sum: Vec4 = (0..count).map(weighted).sum();
    let [r, g, b, _] = (sum / sum.w.max(1e-6)).to_array();
    Color { r, g, b, a: sum.w / count as f32 }.to_bytes()
}
