//! The keys as a JSON Schema, in the draft that editors' TOML plugins read.

use gloaming_formats::schema::{Form, Key, Table};
use serde_json::{Map, Value, json};

pub fn file(title: &str, keys: &Table) -> Value {
    let mut schema = table(keys);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = title.into();
    schema
}

fn table(table: &Table) -> Value {
    let properties: Map<_, _> = table.keys.iter().map(|it| (it.name.clone(), key(it))).collect();
    let mut schema =
        json!({"type": "object", "additionalProperties": false, "properties": properties});
    // A table that may name a file may leave its other keys to that.
    let has_file = table.key("file").is_some_and(|file| !file.needed);
    let needed = table.keys.iter().filter(|key| key.needed && key.when.is_none() && !has_file);
    let needed: Vec<_> = needed.map(|key| key.name.as_str()).collect();
    if !needed.is_empty() {
        schema["required"] = needed.into();
    }
    schema
}

fn key(key: &Key) -> Value {
    let mut forms: Vec<_> = key.forms.iter().map(form).collect();
    let mut schema = if forms.len() == 1 { forms.remove(0) } else { json!({"anyOf": forms}) };
    let facts = [
        ("description", Some(key.help.as_str().into())),
        ("default", super::default_of(key)),
        ("minimum", key.min.map(Value::from)),
        ("maximum", key.max.map(Value::from)),
    ];
    for (name, fact) in facts {
        fact.into_iter().for_each(|fact| schema[name] = fact);
    }
    schema
}

fn form(of: &Form) -> Value {
    let tuple = |item: Form, count: &usize| json!({"type": "array", "items": form(&item), "minItems": count, "maxItems": count});
    match of {
        Form::Bool => json!({"type": "boolean"}),
        Form::Whole => json!({"type": "integer"}),
        Form::Number => json!({"type": "number"}),
        Form::Text | Form::Image | Form::File => json!({"type": "string"}),
        Form::Color => json!({"type": "string", "pattern": "^#([0-9a-fA-F]{2}){3,4}$"}),
        Form::Choice(words) => json!({"enum": words}),
        Form::Numbers(count) => tuple(Form::Number, count),
        Form::Wholes(count) => tuple(Form::Whole, count),
        // A list may mix the forms of its items.
        Form::List(_) => json!({"type": "array"}),
        Form::Table(keys) => table(keys),
        Form::Tables(keys) => json!({"type": "array", "items": table(keys)}),
        Form::Any => json!({}),
    }
}
