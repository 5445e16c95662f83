//! A mesh material's keys.

use gloaming_scene::{AlphaMode, Effect, Handle, MeshMaterial, Wrap};

use super::{effect, items};
use crate::{
    keys::{Keys, set_fields},
    problems::hint,
    stage::Stage,
    tree::Value,
    values::{Both, words},
};

words!(AlphaMode { "opaque" => Opaque, "mask" => Mask, "blend" => Blend });
words!(Wrap { "repeat" => Repeat, "mirror" => Mirror, "clamp" => Clamp });

/// Reads each `[[material]]`.
pub fn read_all(file: &Keys, stage: &mut Stage) {
    for keys in file.tables("material", "material") {
        keys.need::<String>("name");
        let name = items::name::<MeshMaterial>(&keys, stage);
        let material = read(&keys, stage);
        stage.add(&name, material);
    }
}

/// The material that a table's `material` names or holds, or a white one with the table's `effect`.
pub fn of(holder: &Keys, stage: &mut Stage) -> Option<Handle<MeshMaterial>> {
    if let Some(effect) = effect::read(holder, stage) {
        if holder.node("material").is_some() {
            holder.fault("effect", "cannot go with `material`: give it to that material");
        }
        return Some(stage.add("", MeshMaterial::default().effect(effect)));
    }
    if matches!(holder.node("material")?.value, Value::Table(_)) {
        let material = read(&holder.table("material")?, stage);
        return Some(stage.add("", material));
    }
    let name: String = holder.get("material")?;
    let found = stage.items.find(&name);
    if found.is_none() {
        let hint = hint(&name, stage.items.names::<MeshMaterial>());
        holder.fault("material", format!("names no material {name:?}{hint}"));
    }
    found
}

/// As [`of`], for a sprite.
pub fn of_sprite(sprite: &Keys, stage: &mut Stage) -> Option<Handle<MeshMaterial>> {
    let material = of(sprite, stage)?;
    if let Some(effect @ (Effect::Cloth(_) | Effect::Ball(_))) = &stage.scene.get(material)?.effect
    {
        let key = if sprite.has("effect") { "effect" } else { "material" };
        sprite.fault(key, format!("cannot be {:?} on a sprite: that needs a mesh", effect.kind()));
    }
    Some(material)
}

fn read(keys: &Keys, stage: &mut Stage) -> MeshMaterial {
    let mut material = MeshMaterial {
        image: stage.image(keys, "image"),
        normal_map: stage.image(keys, "normal_map"),
        emissive_map: stage.image(keys, "emissive_map"),
        ..MeshMaterial::default()
    };
    set_fields!(
        keys, material; color, normal_y, normal_strength, emissive, emissive_strength, specular,
        shininess, cutoff, double_sided, lit, uv_offset, uv_rotation, filter,
    );
    // Whoever writes a translucent colour means it to show.
    let implied = if material.color.a < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
    material.alpha = keys.get("alpha").unwrap_or(implied);
    if let Some(Both(both)) = keys.get::<Both<f32>>("uv_scale") {
        material.uv_scale = both.into();
    }
    if let Some(Both(both)) = keys.get("wrap") {
        material.wrap = both;
    }
    keys.check(material.validate());
    material.effect = effect::read(keys, stage);
    keys.refuse_unknown();
    material
}
