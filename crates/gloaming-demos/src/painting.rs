//! From images to the sprites and tiles that show them.

use gloaming_scene::{
    Animation, Art, Filter, Handle, Image, Material, Region, Scene, Sprite, Tileset, glam::UVec2,
};

/// Frames a second, for every animation.
pub(crate) const FPS: f32 = 12.0;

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

    /// Cuts it into square tiles, and gives how many columns and rows of them there are.
    pub(crate) fn tileset(self, scene: &mut Scene, side: u32) -> (Handle<Tileset>, UVec2) {
        let count = self.color.size() / side;
        let (image, material) = self.load(scene);
        let mut tileset = Tileset::sheet(image, UVec2::splat(side), count);
        tileset.tiles.iter_mut().for_each(|tile| tile.art.material = material);
        (scene.add(tileset), count)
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
