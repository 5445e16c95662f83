//! Whether time changes a scene's picture, so that a window beside an editor draws only when it must.

use std::time::Duration;

use gloaming::prelude::*;

pub enum Motion {
    /// Every moment looks different.
    Constant,
    /// It changes only when one of these turns to another frame.
    Frames(Vec<Animation>),
}

impl Motion {
    pub fn of(scene: &Scene) -> Self {
        if scene.sky.clouds.is_some()
            || scene.world().has_motion()
            || scene.iter::<MeshMaterial>().any(|(_, material)| material.effect.is_some())
            || scene.count::<Emitter>() + scene.count::<Fluid>() > 0
            || scene.iter::<Light>().any(|(_, light)| light.flicker.amount > 0.0)
        {
            return Self::Constant;
        }
        let tiles = scene.iter::<Tileset>().flat_map(|(_, tileset)| &tileset.tiles);
        let sprites = scene.iter::<Sprite>().map(|(_, sprite)| &sprite.art);
        let art = sprites.chain(tiles.map(|tile| &tile.art));
        Self::Frames(art.filter_map(|art| art.animation.clone()).collect())
    }

    /// Whether two moments look different.
    pub fn shows(&self, before: f64, now: f64) -> bool {
        match self {
            Self::Constant => before != now,
            Self::Frames(all) => all.iter().any(|each| each.frame(before) != each.frame(now)),
        }
    }

    /// How often it is worth asking that.
    pub fn period(&self) -> Duration {
        match self {
            Self::Frames(all) if all.is_empty() => Duration::MAX,
            _ => Duration::from_millis(16),
        }
    }
}
