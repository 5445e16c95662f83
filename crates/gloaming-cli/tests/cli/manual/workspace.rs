//! What the manual says of crates, held to what cargo says.

use std::{collections::BTreeSet, fs, process::Command, sync::LazyLock};

use serde_json::Value;

use super::{require, root};
use crate::Ran;

static PACKAGES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(root());
    let all: Value = serde_json::from_str(&Ran::from(&mut cargo).succeeded()).unwrap();
    all["packages"].as_array().unwrap().clone()
});

fn package(name: &str) -> Result<&'static Value, String> {
    PACKAGES.iter().find(|it| it["name"] == name).ok_or(format!("there is no package {name}"))
}

fn list<'a>(holder: &'a Value, key: &str) -> &'a [Value] {
    holder[key].as_array().unwrap()
}

fn check_feature(packages: &[&Value], feature: &str) -> Result<(), String> {
    let is_there = packages.iter().any(|it| it["features"].get(feature).is_some());
    require(is_there, format!("there is no feature {feature}"))
}

/// The packages, targets and features that the words after `cargo` name exist.
#[cfg(unix)]
pub fn check_cargo(words: &[&str]) -> Result<(), String> {
    let words = words.split(|word| *word == "--").next().unwrap();
    let given = |options: &'static [&str]| {
        words.windows(2).filter(|pair| options.contains(&pair[0])).map(|pair| (pair[0], pair[1]))
    };
    let named = given(&["-p", "--package"]).map(|it| package(it.1));
    let named = named.collect::<Result<Vec<_>, _>>()?;
    let packages = if named.is_empty() { PACKAGES.iter().collect() } else { named };
    for (option, name) in given(&["--example", "--test", "--bin"]) {
        let is_it = |it: &Value| it["name"] == name && it["kind"][0] == option[2..];
        let is_there = packages.iter().flat_map(|it| list(it, "targets")).any(is_it);
        require(is_there, format!("there is no {option} {name}"))?;
    }
    let mut features = given(&["--features"]).flat_map(|it| it.1.split(','));
    features.try_for_each(|feature| check_feature(&packages, feature))
}

/// Our crates have the features that a `Cargo.toml` asks for, and others are at our versions.
pub fn check_manifest(text: &str) -> Result<(), String> {
    let manifest = toml::de::DeTable::parse(text).map_err(|error| error.to_string())?;
    let wanted = manifest.get_ref().get("dependencies").and_then(|it| it.get_ref().as_table());
    for (name, wanted) in wanted.into_iter().flatten() {
        let (name, wanted) = (&**name.get_ref(), wanted.get_ref());
        let key = |key: &str| wanted.get(key).map(|it| it.get_ref());
        if let Ok(ours) = package(name) {
            let features = key("features").and_then(|it| it.as_array()).into_iter().flatten();
            for feature in features {
                check_feature(&[ours], feature.get_ref().as_str().unwrap_or_default())?;
            }
            let path = key("path").and_then(|it| it.as_str()).unwrap_or(name);
            require(path.ends_with(name), format!("{name} is not at {path}"))?;
        } else {
            let version = key("version").unwrap_or(wanted).as_str().unwrap_or_default();
            let locked = fs::read_to_string(root().join("Cargo.lock")).unwrap().replace('\r', "");
            let is_ours = locked.contains(&format!("name = {name:?}\nversion = \"{version}"));
            require(is_ours, format!("we do not build with {name} {version}"))?;
        }
    }
    Ok(())
}

#[test]
fn crates_import_what_the_design_says() {
    let page = fs::read_to_string(root().join("docs/design.md")).unwrap();
    let table = page.split("\n## ").find(|part| part.starts_with("Crates")).unwrap();
    let short = |name: &str| name.trim_start_matches("gloaming-").to_owned();
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(short).collect::<BTreeSet<_>>();
    let rows = table.lines().filter(|line| line.starts_with("| `"));
    let rows = rows.map(|row| Vec::from_iter(row.split('|')));
    let said: Vec<_> = rows.map(|cells| (names(cells[1]), cells[3])).collect();
    for ours in PACKAGES.iter() {
        let name = ours["name"].as_str().unwrap();
        let is_import = |it: &&Value| it["kind"].is_null() && it.get("path").is_some();
        let imports = list(ours, "dependencies").iter().filter(is_import);
        let imports: BTreeSet<_> = imports.map(|it| short(it["name"].as_str().unwrap())).collect();
        let row = said.iter().position(|row| row.0.contains(&short(name)));
        let row = row.unwrap_or_else(|| panic!("docs/design.md leaves out {name}"));
        if said[row].1.trim() != "Any above" {
            assert_eq!(imports, names(said[row].1), "what {name} imports, against docs/design.md");
        }
        let is_above = |import| said[..row].iter().any(|row| row.0.contains(import));
        assert!(imports.iter().all(is_above), "{name} imports a crate that is below it");
    }
}
