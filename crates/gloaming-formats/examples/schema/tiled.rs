//! The keys as Tiled's custom types: a class for each thing that a map can mark.

use gloaming_formats::schema::{Form, Key, Table};
use serde_json::{Value, json};

/// What an object says by how it is drawn.
const DRAWN: [&str; 7] = ["attach", "size", "radius", "points", "holes", "threshold", "tolerance"];
const SUBSTANCE: &str = "occluder_height occluder_color occluder_mask self_shadow penetration";
const SURFACE: &str =
    "filter normal_map normal_y normal_strength specular specular_map shininess emissive_map";

pub fn types(scene: &Table) -> Value {
    let table = |name: &str| scene.at(&[name]).expect("a scene has this table");
    // A group has just a name, a place and a motion, none of which is a property.
    let is_property =
        |key: &&Key| !DRAWN.contains(&key.name.as_str()) && table("group").key(&key.name).is_none();
    let all = |name| table(name).keys.iter().filter(is_property);
    let some = |name, keys: &'static str| {
        keys.split(' ').map(move |key| table(name).key(key).expect("the table has this key"))
    };
    let extra = |name: &str, form| Key { name: name.into(), forms: vec![form], ..Key::default() };
    let (z, blocks) = (extra("z", Form::Number), extra("occluder", Form::Bool));
    let stances = ["flat", "upright", "overhead"].map(Into::into).into();
    let stance = extra("stance", Form::Choice(stances));
    let scenery = some("sprite", "lit mask shadow thickness").chain(some("sprite", SURFACE));
    let scenery = scenery.chain(some("map", SUBSTANCE)).chain(some("map", "tile_shapes"));
    let map =
        some("map", "occluders upright flat overhead tile_shapes").chain(some("map", SUBSTANCE));
    let map = map.chain(some("sky", "ambient hour")).chain(some("camera", "projection"));

    let mut types = Types::default();
    types.class("light", "#ffffc060", &["object", "tile"], all("light").chain([&z]));
    types.class("occluder", "#ff8060c0", &["object", "tile"], all("occluder").chain([&z]));
    types.class("platform", "#ff60c080", &["object"], all("platform").chain([&z]));
    types.class("zone", "#ff6090e0", &["object"], all("zone"));
    types.class(
        "scenery",
        "#ffa0a0a4",
        &["layer", "object", "tile"],
        scenery.chain([&stance, &blocks]),
    );
    types.class("surface", "#ffa0a0a4", &["tileset"], some("sprite", SURFACE));
    types.class("lit_map", "#ffa0a0a4", &["map"], map);
    let mut all = [types.enums, types.classes].concat();
    all.iter_mut().zip(1..).for_each(|(it, id)| it["id"] = id.into());
    all.into()
}

#[derive(Default)]
struct Types {
    enums: Vec<Value>,
    classes: Vec<Value>,
}

impl Types {
    fn class<'a>(
        &mut self,
        name: &str,
        color: &str,
        uses: &[&str],
        keys: impl Iterator<Item = &'a Key>,
    ) {
        let mut members: Vec<_> = keys.map(|key| self.member(name, key)).collect();
        members.sort_by_key(|member| member["name"].to_string());
        self.classes.push(json!({
            "type": "class", "name": name, "color": color, "drawFill": true, "useAs": uses,
            "members": members,
        }));
    }

    fn member(&mut self, class: &str, key: &Key) -> Value {
        let default = super::default_of(key);
        let text = default.as_ref().and_then(Value::as_str).map(String::from);
        let mut member = json!({"name": key.name});
        let (kind, value): (_, Value) = match &key.forms[..] {
            [Form::Bool] => ("bool", default.unwrap_or(false.into())),
            [Form::Number] => ("float", default.unwrap_or(0.into())),
            // Tiled's whole numbers are signed, which leaves no room for a mask of every bit.
            [Form::Whole] if default.as_ref().and_then(Value::as_u64) <= Some(i32::MAX as u64) => {
                ("int", default.unwrap_or(0.into()))
            }
            // Tiled writes the alpha first.
            [Form::Color] => {
                let argb = text.map(|rgba| format!("#{:f<2}{}", &rgba[7..], &rgba[1..7]));
                ("color", argb.unwrap_or_default().into())
            }
            [Form::Image | Form::File] => ("file", "".into()),
            [Form::Choice(words), ..] if words.len() > 1 => {
                let name = format!("{class}_{}", key.name);
                self.enums.push(json!({
                    "type": "enum", "name": name, "storageType": "string", "values": words,
                    "valuesAsFlags": false,
                }));
                member["propertyType"] = name.into();
                ("string", text.unwrap_or_default().into())
            }
            _ => ("string", "".into()),
        };
        (member["type"], member["value"]) = (kind.into(), value);
        member
    }
}
