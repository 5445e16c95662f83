//! The files that a document names, from wherever it is saved.

use std::path::{Path, PathBuf};

use gloaming_formats::{resolve, schema::Form};

use super::{Address, Document};

impl Document {
    /// The file that a key names.
    pub fn file(&self, address: &Address, key: &str) -> Option<PathBuf> {
        self.markup.get(address).text(key).map(|written| resolve(self.path(), written))
    }

    /// How a file is written in this one.
    pub fn naming(&self, file: &Path) -> toml_edit::Value {
        naming(self.path(), file)
    }

    /// Gives it another name, and keeps its paths pointing where they did.
    pub(super) fn move_to(&mut self, path: PathBuf) {
        if path.parent() != self.path().parent() {
            for address in self.markup.family(&Address::ROOT) {
                let keys = self.schema(&address).map_or(&[][..], |table| &table.keys);
                for key in keys.iter().filter(|key| key.forms.iter().any(names_files)) {
                    let Some(mut value) = self.markup.get(&address).value(&key.name).cloned()
                    else {
                        continue;
                    };
                    rename(&mut value, self.path(), &path);
                    self.edit(|markup| markup.set(&address, &key.name, value));
                }
            }
            self.write_out();
        }
        self.now.path = path;
    }
}

pub fn naming(holder: &Path, file: &Path) -> toml_edit::Value {
    let relative = pathdiff::diff_paths(file, resolve(holder, "."));
    relative.as_deref().unwrap_or(file).to_string_lossy().replace('\\', "/").into()
}

fn names_files(form: &Form) -> bool {
    matches!(form, Form::Image | Form::File) || matches!(form, Form::List(of) if names_files(of))
}

/// Rewrites the paths that were written in one file, for another.
fn rename(value: &mut toml_edit::Value, from: &Path, to: &Path) {
    // Words such as "auto" name no file.
    let is_relative = |text: &&str| text.contains('.') && Path::new(text).is_relative();
    if let Some(written) = value.as_str().filter(is_relative) {
        let decor = value.decor().clone();
        *value = naming(to, &resolve(from, written));
        *value.decor_mut() = decor;
    }
    value
        .as_array_mut()
        .into_iter()
        .flat_map(|list| list.iter_mut())
        .for_each(|it| rename(it, from, to));
}
