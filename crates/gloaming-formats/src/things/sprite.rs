//! A sprite's keys.

use gloaming_scene::Sprite;

use super::art;
use crate::{
    keys::{Keys, set_fields},
    stage::Stage,
    values::Both,
};

pub fn read(keys: &Keys, stage: &mut Stage) -> Sprite {
    let mut sprite = Sprite { art: art::read(keys, stage), ..Sprite::default() };
    set_fields!(
        keys, sprite; size, color, position, stance, thickness, rotation, pivot, flip_x, flip_y,
        repeat, sorting, order, mask, lit, shadow, visible,
    );
    for (key, field) in [("scale", &mut sprite.scale), ("parallax", &mut sprite.parallax.factor)] {
        if let Some(Both(both)) = keys.get::<Both<f32>>(key) {
            *field = both.into();
        }
    }
    keys.set("parallax_origin", &mut sprite.parallax.origin);
    keys.check(sprite.validate());
    sprite
}
