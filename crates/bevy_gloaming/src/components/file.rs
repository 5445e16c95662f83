use bevy::prelude::*;

use crate::SceneAsset;

/// A building from a `.building.toml` file. Its `Transform` is the ground under its picture's
/// bottom centre, and may scale or mirror it.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default, Clone)]
#[require(Transform, Visibility)]
pub struct Building {
    /// Its file. Nothing shows until that loads, and it follows when the file changes.
    pub file: Handle<SceneAsset>,
    /// Multiplies its colours and its opacity.
    pub color: Color,
    /// Mirrors it, with its volumes.
    pub flip_x: bool,
    /// How far it is lifted off the ground.
    pub elevation: f32,
    /// How far its roof and front wall have gone, from 0 to 1. Without this, they go while a sprite
    /// that is a `visitor` is inside.
    pub open: Option<f32>,
    /// How much of it is eaten away, from 0 to 1.
    pub dissolve: f32,
}

impl Default for Building {
    fn default() -> Self {
        Self::new(default())
    }
}

impl Building {
    /// The building in a file.
    pub fn new(file: Handle<SceneAsset>) -> Self {
        Self { file, color: Color::WHITE, flip_x: false, elevation: 0.0, open: None, dissolve: 0.0 }
    }
}

/// A 3D model from a `.gltf` or `.glb` file, among the sprites. Its `Transform` turns and scales it
/// with z as up, so a turn about z steers it on the ground. One of the file's units is a pixel.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default, Clone)]
#[require(Transform, Visibility)]
pub struct Model {
    /// Its file. Nothing shows until that loads, and it follows when the file changes.
    pub file: Handle<SceneAsset>,
    /// Multiplies its materials' colour and opacity.
    pub color: Color,
    /// How far it is lifted off the ground.
    pub elevation: f32,
    /// The name of the clip that it plays. Without one it plays its usual clip.
    pub animation: Option<String>,
    /// Multiplies the clip's pace.
    pub animation_speed: f32,
    /// The `Time<Virtual>` at which the clip begins.
    pub start: f64,
    /// Whether the clip starts again, or stays at its end.
    pub looping: bool,
    /// It takes light from, and blocks, the lamps whose mask shares a bit with this.
    pub mask: u32,
    /// If false, it shows its own colours whatever the light.
    pub lit: bool,
    /// Whether it casts shadows.
    pub shadow: bool,
}

impl Default for Model {
    fn default() -> Self {
        Self::new(default())
    }
}

impl Model {
    /// The model in a file.
    pub fn new(file: Handle<SceneAsset>) -> Self {
        let gloaming_scene::Model { mask, lit, shadow, .. } = default();
        let gloaming_scene::Playback { speed, start, looping, .. } =
            gloaming_scene::Playback::new(0);
        let (color, elevation, animation) = (Color::WHITE, 0.0, None);
        Self {
            file,
            color,
            elevation,
            animation,
            animation_speed: speed,
            start,
            looping,
            mask,
            lit,
            shadow,
        }
    }
}

/// Everything in a scene file, a Tiled map or an LDtk level. Its `Transform` is the file's origin,
/// which is a map's top-left corner.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default, Clone)]
#[require(Transform, Visibility)]
pub struct SceneFile {
    /// The file. Nothing shows until it loads, and the scene follows when it changes.
    pub file: Handle<SceneAsset>,
    /// Whether its art is drawn. If not, it gives only its light and what blocks that, for a map
    /// that another plugin draws.
    pub art: bool,
    /// More layers of the map that block light, each as `Layer` or `Layer:class,class`.
    pub occluders: Vec<String>,
    /// The level of an LDtk project. Without this it is the first.
    pub level: Option<String>,
}

impl Default for SceneFile {
    fn default() -> Self {
        Self::new(default())
    }
}

impl SceneFile {
    /// A file, with its art.
    pub fn new(file: Handle<SceneAsset>) -> Self {
        Self { file, art: true, occluders: Vec::new(), level: None }
    }

    /// Leaves the art out.
    pub fn without_art(self) -> Self {
        Self { art: false, ..self }
    }

    /// Picks a level of an LDtk project.
    pub fn level(self, level: impl Into<String>) -> Self {
        Self { level: Some(level.into()), ..self }
    }

    /// Adds a layer that blocks light.
    pub fn occluders(mut self, layer: impl Into<String>) -> Self {
        self.occluders.push(layer.into());
        self
    }
}
