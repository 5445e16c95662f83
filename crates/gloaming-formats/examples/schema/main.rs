//! Writes the files in `schema/` again, from the readers and the manual.

mod help;
mod json_schema;
mod tiled;

use std::{fs, io, path::Path};

use gloaming_formats::schema;
use serde_json::Value;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> io::Result<()> {
    files()?.into_iter().try_for_each(|(name, text)| {
        let path = Path::new(CRATE).join("schema").join(name);
        println!("{}", path.display());
        fs::write(path, text)
    })
}

/// The name and text of each.
fn files() -> io::Result<[(&'static str, String); 4]> {
    let mut scene = schema::survey();
    help::Manual::read(&Path::new(CRATE).join("../.."))?.explain(&mut scene, "scene");
    help::share(&mut scene);
    let building = scene.building_file();
    let files = [
        ("keys.json", serde_json::to_value(&scene)?),
        ("scene.schema.json", json_schema::file("Gloaming scene", &scene)),
        ("building.schema.json", json_schema::file("Gloaming building", &building)),
        ("tiled-types.json", tiled::types(&scene)),
    ];
    Ok(files.map(|(name, json)| (name, lay_out(&json, 0) + "\n")))
}

/// JSON with a line for each key that it describes, so that changes are easy to review.
fn lay_out(json: &Value, depth: usize) -> String {
    let line = json.to_string();
    let is_described = json.get("help").or(json.get("description")).is_some();
    let holds_keys =
        ["\"keys\":", "\"properties\":", "\"members\":"].iter().any(|it| line.contains(it));
    let (parts, [open, close]): (Vec<_>, _) = match json {
        _ if !holds_keys && (is_described || line.len() < 120) => return line,
        Value::Array(items) => {
            (items.iter().map(|it| lay_out(it, depth + 1)).collect(), ['[', ']'])
        }
        Value::Object(fields) => {
            let field = |(name, value)| format!("{name:?}: {}", lay_out(value, depth + 1));
            (fields.iter().map(field).collect(), ['{', '}'])
        }
        _ => return line,
    };
    let indent = " ".repeat(depth);
    format!("{open}\n{indent} {}\n{indent}{close}", parts.join(&format!(",\n{indent} ")))
}

/// A default, which is TOML, as JSON. The values that defaults have are written alike in both.
fn default_of(key: &schema::Key) -> Option<Value> {
    serde_json::from_str(key.default.as_ref()?).ok()
}

#[test]
fn the_shipped_files_are_fresh() {
    for (name, text) in files().unwrap() {
        let shipped = fs::read_to_string(Path::new(CRATE).join("schema").join(name)).unwrap();
        assert!(
            shipped.lines().eq(text.lines()),
            "schema/{name} is stale: run `cargo xtask schema`"
        );
    }
}
