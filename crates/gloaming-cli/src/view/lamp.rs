//! The lamp on the pointer. While it is away, the picture is exactly the file's.

use gloaming::{
    prelude::*,
    window::{Frame, Key, Perch},
};

const COLOR: Color = Color::hex(0xfff0d8);
const HEIGHT: f32 = 8.0;
/// An unlit scene dims to this for the lamp to show, and can still be read.
const DUSK: Color = Color::hex(0x8088a8);
/// In perspective, how far off it may be, as a share of the distance to the target.
const FURTHEST: f32 = 0.85;
const FADE_SECONDS: f32 = 0.2;

pub struct PointerLamp {
    is_on: bool,
    /// From 0, when it is away, to 1.
    presence: f32,
    pointer: Vec2,
    light: Handle<Light>,
    /// Whether the scene has no light of its own, once that has been looked at.
    brings_dusk: Option<bool>,
}

impl PointerLamp {
    pub fn new(is_on: bool) -> Self {
        let light = Handle::default();
        Self { is_on, presence: 0.0, pointer: Vec2::ZERO, light, brings_dusk: None }
    }

    /// The scene has been replaced, and the old handle might name one of the new one's lamps.
    pub fn forget_scene(&mut self) {
        (self.light, self.brings_dusk) = Default::default();
    }

    /// Follows the pointer, and says whether that changed the scene.
    pub fn update(&mut self, frame: &mut Frame) -> bool {
        let Frame { scene, camera, input, delta, .. } = frame;
        self.is_on ^= input.pressed(Key::KeyL);
        self.pointer = input.pointer().unwrap_or(self.pointer);
        let fade = if self.is_on && input.pointer().is_some() { *delta } else { -*delta };
        self.presence = (self.presence + fade / FADE_SECONDS).clamp(0.0, 1.0);

        let is_unlit = scene.sky.ambient.is_none() && !scene.has_lamps();
        if *self.brings_dusk.get_or_insert(is_unlit) {
            let light = Vec3::ONE.lerp(DUSK.to_linear(), self.presence);
            // An hour or a sun, which the keys may set at any time, brings its own ambient light.
            let has_sky = scene.sky.hour.is_some() || scene.sun.is_some();
            scene.sky.ambient =
                (self.presence > 0.0 && !has_sky).then(|| Color::from_linear(light));
        }
        if self.presence == 0.0 {
            return scene.remove(self.light).is_some();
        }

        // Its pool keeps its size on the screen, and by screening it bleaches nothing.
        let Perch { position, pixels_a_unit } =
            Perch::under(camera, self.pointer, HEIGHT, FURTHEST);
        let range = (camera.size.min_element() as f32 * 0.4 / pixels_a_unit).max(HEIGHT * 4.0);
        let lamp = Light { position, ..Light::point(range) }
            .color(COLOR)
            .intensity(self.presence)
            .blend(Blend::Screen);
        match scene.get(self.light) {
            Some(before) if *before == lamp => return false,
            Some(_) => scene.edit(self.light, |light| *light = lamp),
            None => self.light = scene.add(lamp),
        }
        true
    }
}
