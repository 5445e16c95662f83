use gloaming_scene::{
    Handle, Scene, Sprite,
    glam::{Vec3, dvec3},
};

/// A speck that wanders about its home and twinkles. Unlike a particle, it can carry a lamp.
pub struct Mote {
    pub sprite: Handle<Sprite>,
    home: Vec3,
    phase: f64,
}

impl Mote {
    /// Adds a sprite, whose position becomes its home.
    pub fn new(scene: &mut Scene, sprite: Sprite) -> Self {
        let home = sprite.position;
        Self { sprite: scene.add(sprite), home, phase: home.element_sum().into() }
    }

    /// Moves it to the scene's time, and gives its brightness from 0 to 1.
    pub fn pose(&self, scene: &mut Scene) -> f32 {
        let time = scene.time + self.phase;
        let wave = |speed: f64| (time * speed).sin();
        let stray =
            dvec3(26.0 * wave(0.31) + 8.0 * wave(1.13), 20.0 * wave(0.23), 9.0 * wave(0.83));
        let brightness = (0.65 + 0.6 * wave(1.4)).min(1.0) as f32;
        scene.edit(self.sprite, |sprite| {
            sprite.position = self.home + stray.as_vec3();
            sprite.color.a = brightness;
        });
        brightness
    }
}
