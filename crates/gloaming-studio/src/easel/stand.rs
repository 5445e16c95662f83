//! The scene that a map is tried in while it is painted.

use glam::Vec2;
use gloaming_scene::{
    Building, Camera, Color, Handle, Image, Light, NormalY, Projection, Scene, Sprite,
};

use super::sheet::{MapKind, Sheet};

/// Its images keep their handles, so that the renderer uploads only what is painted.
#[derive(Default)]
pub struct Stand {
    scene: Scene,
    art: Handle<Image>,
    map: Option<Handle<Image>>,
}

impl Stand {
    pub fn camera(sheet: &Sheet) -> Camera {
        Camera::new(sheet.art.size().x, sheet.art.size().y).projection(Projection::TopDown)
    }

    /// Says whether the art is of another size than the last.
    pub fn takes(&mut self, art: &Image) -> bool {
        if self.scene.get(self.art).is_some_and(|held| held.version() == art.version()) {
            return false;
        }
        let before = self.scene.remove(self.art);
        self.art = self.scene.add(art.clone());
        before.is_none_or(|before| before.size() != art.size())
    }

    pub fn lit(
        &mut self,
        sheet: &Sheet,
        map: Option<Image>,
        lamp: Vec2,
        draw: impl FnOnce(&Scene),
    ) {
        let (scene, size) = (&mut self.scene, sheet.art.size().as_vec2());
        let blank = Image::from_fn(1, 1, |_, _| sheet.kind.blank());
        let handle = *self.map.get_or_insert_with(|| scene.add(blank.clone()));
        scene.edit(handle, |held| *held = map.unwrap_or(blank.clone()));
        let sprite = match sheet.kind {
            MapKind::Normals => {
                scene.sky.ambient = Some(Color::hex(0x484858));
                let mut sprite = Sprite::new(self.art).normal_map(handle);
                sprite.art.material.normal_y =
                    if sheet.is_green_down { NormalY::Down } else { NormalY::Up };
                let sprite = scene.add(sprite);
                let light = Light::point(3.0 * size.max_element()).z(0.4 * size.max_element());
                scene.add(light.at(lamp.x, lamp.y).color(Color::hex(0xfff4e4)).attach(sprite));
                Some(sprite)
            }
            MapKind::Windows => {
                (scene.sky.ambient, scene.sky.windows) = (Some(Color::hex(0xb4b8d0)), Some(1.0));
                let building =
                    scene.define(Building::new(self.art).window_map(handle).window_light(0.0));
                building.ok().map(|it| scene.place(&it, glam::vec3(0.0, -size.y / 2.0, 0.0)))
            }
        };
        draw(scene);
        sprite.and_then(|sprite| scene.remove(sprite));
        // A clone that was kept here would make each dab copy the whole map.
        scene.edit(handle, |held| *held = blank);
    }
}
