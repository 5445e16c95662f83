//! A sprite's keys.

use gloaming_scene::Sprite;

use super::{art, material};
use crate::{
    keys::{Keys, set_fields},
    stage::Stage,
    values::Both,
};

pub fn read(keys: &Keys, stage: &mut Stage) -> Sprite {
    let mut sprite = Sprite { material: material::of_sprite(keys, stage), ..Sprite::default() };
    set_fields!(keys, sprite; repeat);
    sprite.art = art::read(keys, stage, |recipe| art::adapt_to_repeat(recipe, sprite.repeat));
    read_placement(keys, &mut sprite);
    set_fields!(
        keys, sprite; size, stance, rotation, pivot, flip_y, sorting, drape, visitor, blend,
    );
    if let Some(Both(both)) = keys.get::<Both<f32>>("parallax") {
        sprite.parallax.factor = both.into();
    }
    keys.set("parallax_origin", &mut sprite.parallax.origin);
    keys.check(sprite.validate());
    sprite
}

/// Reads the keys that a building has too.
pub fn read_placement(keys: &Keys, sprite: &mut Sprite) {
    set_fields!(
        keys, sprite; color, position, thickness, flip_x, order, mask, lit, shadow, visible,
        on_platforms,
    );
    if let Some(Both(both)) = keys.get::<Both<f32>>("scale") {
        sprite.scale = both.into();
    }
    keys.set("dissolve", &mut sprite.dissolve.amount);
    keys.set("dissolve_color", &mut sprite.dissolve.color);
    keys.set("dissolve_width", &mut sprite.dissolve.width);
    keys.set("dissolve_grain", &mut sprite.dissolve.grain);
}
