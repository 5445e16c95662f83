//! The description of the keys, against what the readers take.

use std::path::Path;

use gloaming_formats::schema::{self, Form, Table};
use toml::de::{DeTable, DeValue};

use crate::kit::*;

#[test]
fn keys_have_their_forms_defaults_and_limits() {
    let light = schema::scene().at(&["building", "light"]).unwrap();
    let key = |name| light.key(name).unwrap();
    assert_eq!(key("position").forms, [Form::Numbers(3), Form::Numbers(2)]);
    assert_eq!(key("color").default.as_deref(), Some("\"#ffffff\""));
    assert_eq!((key("shadow_strength").min, key("shadow_strength").max), (Some(0.0), Some(1.0)));
    assert!(key("angle").applies(|_| Some("cone".into())) && !key("angle").applies(|_| None));
    assert!(light.key("attach").is_none() && schema::scene().key("zoom").is_none());
    let size = schema::building().at(&["occluder"]).unwrap().key("size").unwrap();
    assert!(size.needed && size.applies(|_| None) && !size.applies(|_| Some("cylinder".into())));
    assert!(
        schema::building().key("rotation").is_none() && schema::building().key("file").is_none()
    );
}

#[test]
fn a_table_of_every_default_loads() {
    for name in [
        "camera", "sky", "sun", "post", "sprite", "building", "light", "occluder", "platform",
        "zone",
    ] {
        let holder = schema::scene().key(name).unwrap();
        let keys = holder.table().unwrap().keys.iter().filter(|key| key.applies(|_| None));
        let lines: String = keys
            .filter(|key| key.default.is_some() || key.needed || key.name == "image")
            .map(|key| match key.forms[0] {
                Form::Image => format!("{} = 'white.png'\n", key.name),
                _ => format!("{} = {}\n", key.name, key.sample()),
            })
            .collect();
        let header = if matches!(holder.forms[0], Form::Tables(_)) {
            format!("[[{name}]]")
        } else {
            format!("[{name}]")
        };
        scene(&format!("{header}\n{lines}"));
    }
}

fn fits(value: &DeValue, form: &Form) -> bool {
    let all = |form: &Form| {
        value.as_array().is_some_and(|it| it.iter().all(|it| fits(it.get_ref(), form)))
    };
    let count = value.as_array().map(|items| items.len());
    match form {
        Form::Bool => value.is_bool(),
        Form::Whole => value.is_integer(),
        Form::Number => value.is_integer() || value.is_float(),
        Form::Text | Form::Color | Form::Image | Form::File => value.is_str(),
        Form::Choice(words) => words.iter().any(|word| value.as_str() == Some(word)),
        Form::Numbers(length) => count == Some(*length) && all(&Form::Number),
        Form::Wholes(length) => count == Some(*length) && all(&Form::Whole),
        Form::List(_) => count.is_some(),
        Form::Table(keys) => value.as_table().is_some_and(|table| describes(keys, table)),
        Form::Tables(keys) => all(&Form::Table(keys.clone())),
        Form::Any => true,
    }
}

fn describes(keys: &Table, table: &DeTable) -> bool {
    table.iter().all(|(name, value)| {
        let forms = keys.key(name.get_ref()).map_or(&[][..], |key| &key.forms);
        let is_described = forms.iter().any(|form| fits(value.get_ref(), form));
        if !is_described {
            println!("`{name}` is not described");
        }
        is_described
    })
}

#[test]
fn it_describes_every_scene_in_the_manual() {
    let gallery = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/gallery");
    let files = gallery.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "toml")) {
        let text = std::fs::read_to_string(&path).unwrap();
        let is_building = path.to_string_lossy().ends_with(".building.toml");
        let keys = if is_building { schema::building() } else { schema::scene() };
        assert!(describes(keys, DeTable::parse(&text).unwrap().get_ref()), "{path:?}");
    }
}
