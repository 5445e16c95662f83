//! Rewrites what glTF allows but the `gltf` crate's types do not.

use serde_json::{Map, Value, json};

pub fn conform(json: &mut Value) {
    simplify(json);
    for scene in each(json, "scenes") {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in each(json, "animations").filter_map(|it| it.get_mut("channels")?.as_array_mut())
    {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
    for texture in each(json, "textures") {
        let webp = texture.get("extensions").and_then(|it| it.pointer("/EXT_texture_webp/source"));
        if let Some(source) = webp.cloned() {
            texture.entry("source").or_insert(source);
        }
    }
    each(json, "materials").for_each(take_diffuse);
}

fn each<'v>(
    json: &'v mut Value,
    key: &str,
) -> impl Iterator<Item = &'v mut Map<String, Value>> + use<'v> {
    let list = json.get_mut(key).and_then(Value::as_array_mut);
    list.into_iter().flatten().filter_map(Value::as_object_mut)
}

/// Drops `extras`, and makes whole the numbers that are written as `1.0` or `1e2`.
fn simplify(value: &mut Value) {
    match value {
        Value::Object(object) => {
            object.remove("extras");
            object.values_mut().for_each(simplify);
        }
        Value::Array(list) => list.iter_mut().for_each(simplify),
        Value::Number(number) => {
            if let Some(whole) = number.as_f64().filter(|&it| f64::from(it as u32) == it) {
                *number = (whole as u32).into();
            }
        }
        _ => {}
    }
}

/// A material of the older specular and glossy kind keeps its colours in an extension.
fn take_diffuse(material: &mut Map<String, Value>) {
    let extensions = material.get("extensions");
    let Some(old) = extensions.and_then(|it| it.get("KHR_materials_pbrSpecularGlossiness")) else {
        return;
    };
    let roughness = 1.0 - old["glossinessFactor"].as_f64().unwrap_or(1.0);
    let mut new = json!({ "metallicFactor": 0, "roughnessFactor": roughness });
    for (theirs, ours) in
        [("diffuseFactor", "baseColorFactor"), ("diffuseTexture", "baseColorTexture")]
    {
        old.get(theirs).into_iter().for_each(|value| new[ours] = value.clone());
    }
    material.insert("pbrMetallicRoughness".into(), new);
}
