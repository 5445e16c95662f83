//! The keys of `[post]`.

use gloaming_scene::{Handle, Lut, Tonemap};

use crate::{
    keys::{Keys, set_fields},
    lut::{self, LutLayout},
    stage::Stage,
    tree::Value,
    values::words,
};

words!(Tonemap { "none" => None, "neutral" => Neutral, "reinhard" => Reinhard, "aces" => Aces });
words!(LutLayout { "strip" => Strip, "hald" => Hald });

/// Sets the scene's post effects.
pub fn read(keys: &Keys, stage: &mut Stage) {
    let mut post = stage.scene.post;
    post.lut = read_lut(keys, stage);
    set_fields!(keys, post; lut_strength, tonemap, exposure);
    keys.check(post.validate());
    post.bloom = effect(keys, "bloom", |keys, bloom: &mut gloaming_scene::Bloom| {
        set_fields!(keys, bloom; intensity, radius, threshold, emissive);
        keys.check(bloom.validate());
    });
    post.ambient_occlusion =
        effect(keys, "ambient_occlusion", |keys, shade: &mut gloaming_scene::AmbientOcclusion| {
            set_fields!(keys, shade; strength, radius, direct);
            keys.check(shade.validate());
        });
    keys.refuse_unknown();
    // Its faults are reported here, and not again by whoever checks the scene next.
    if post.validate().is_ok() {
        stage.scene.post = post;
    }
}

/// Adds the LUT that a table's `lut` and `lut_layout` name.
pub fn read_lut(keys: &Keys, stage: &mut Stage) -> Option<Handle<Lut>> {
    if !keys.has("lut") {
        keys.refuse(&["lut_layout"], "needs a `lut`");
    }
    let layout = keys.get("lut_layout");
    let lut = lut::read(stage.reader, &keys.link("lut")?, layout)?;
    Some(stage.add("", lut))
}

/// An effect that is `true` for its defaults, `false`, or a table of its own keys.
fn effect<T: Default>(keys: &Keys, key: &'static str, set: impl Fn(&Keys, &mut T)) -> Option<T> {
    match keys.node(key)?.value {
        Value::Bool(wanted) => wanted.then(T::default),
        Value::Table(_) => keys.table(key).map(|own| {
            let mut effect = T::default();
            set(&own, &mut effect);
            own.refuse_unknown();
            effect
        }),
        _ => {
            keys.fault(key, format!("must be true, false or a table, as [post.{key}] makes"));
            None
        }
    }
}
