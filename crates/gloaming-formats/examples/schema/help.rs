//! Help for each key, from the manual's tables and from the comments on the Rust fields.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use gloaming_formats::schema::{Form, Key, Table};

/// A glossary that fits this nearly as well as the best is as good.
const CLOSE: f32 = 0.7;

/// Every list of keys in the project.
pub struct Manual(Vec<Glossary>);

/// A table of the manual, or a Rust type.
#[derive(Default)]
struct Glossary {
    /// The words of its heading, or its name.
    title: Vec<String>,
    /// What a type's comment says.
    summary: String,
    entries: Vec<Entry>,
}

struct Entry {
    key: String,
    default: Option<String>,
    help: String,
    origin: Origin,
}

/// From the least to the most fitting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    SharedRow,
    Field,
    OwnRow,
}

impl Manual {
    pub fn read(root: &Path) -> io::Result<Self> {
        let mut all = Vec::new();
        for page in files_in(&root.join("docs"), "md")? {
            all.extend(tables(&fs::read_to_string(page)?));
        }
        for name in ["gloaming-scene", "gloaming-bake"] {
            for module in files_in(&root.join("crates").join(name).join("src"), "rs")? {
                all.extend(types(&fs::read_to_string(module)?));
            }
        }
        Ok(Self(all))
    }

    /// Gives help to the keys of the table called `name` and of those within it, and the defaults
    /// that their readers do not tell.
    pub fn explain(&self, table: &mut Table, name: &str) {
        let fits: Vec<_> = self.0.iter().map(|it| it.fit(table, name)).collect();
        for key in &mut table.keys {
            let entries =
                self.0.iter().zip(&fits).filter_map(|(it, &fit)| Some((fit, it.entry(key)?)));
            let mut entries: Vec<_> = entries.filter(|(fit, _)| *fit > 0.0).collect();
            entries.sort_by(|one, other| other.0.total_cmp(&one.0));
            let is_shared = key.when.as_ref().is_some_and(|when| when.words.len() > 1);
            let by_choice = self.by_choice(key);
            if key.default.is_none() && !key.needed && !(is_shared && by_choice.is_some()) {
                let mut stated = entries.iter().filter(|it| it.0 >= entries[0].0 * CLOSE / 2.0);
                let stated = stated.find(|(_, entry)| entry.origin != Origin::Field);
                key.default =
                    stated.and_then(|it| it.1.default.clone()).filter(|it| suits(it, key));
            }
            entries.retain(|(_, entry)| !entry.help.is_empty());
            let is_own = |it: &(f32, &Entry)| it.1.origin != Origin::SharedRow;
            if entries.iter().any(is_own) {
                entries.retain(is_own);
            }
            let close = entries.iter().filter(|it| it.0 >= entries[0].0 * CLOSE);
            let best =
                close.rev().max_by_key(|(_, entry)| entry.origin).map(|it| it.1.help.clone());
            key.help = by_choice.or(best).unwrap_or_else(|| self.summary(key));
            for form in &mut key.forms {
                if let Form::Table(table) | Form::Tables(table) = form {
                    self.explain(table, &key.name);
                }
            }
        }
    }

    /// For a key that goes with some choices, what the types of those names say about it.
    fn by_choice(&self, key: &Key) -> Option<String> {
        let words = &key.when.as_ref()?.words;
        let help = |word: &String| {
            let title = [word.replace(['-', '_'], "")];
            let mut named = self.0.iter().filter(|it| it.title == title && !it.summary.is_empty());
            let help = &named.find_map(|it| it.entry(key)).filter(|it| !it.help.is_empty())?.help;
            Some(if words.len() == 1 { help.clone() } else { format!("{word}: {help}") })
        };
        let all: Vec<_> = words.iter().filter_map(help).collect();
        (all.len() * 2 > words.len()).then(|| all.join(" "))
    }

    /// For a table, what the type of that name is.
    fn summary(&self, key: &Key) -> String {
        let named = self.0.iter().filter(|it| it.title == [key.name.replace('_', "")]);
        let mut summaries = named.map(|it| it.summary.clone()).filter(|_| key.table().is_some());
        summaries.find(|summary| !summary.is_empty()).unwrap_or_default()
    }
}

/// Gives each key that has no help that of one which is called and written the same.
pub fn share(table: &mut Table) {
    fn visit(table: &mut Table, see: &mut dyn FnMut(&mut Key)) {
        table.keys.iter_mut().for_each(&mut *see);
        for form in table.keys.iter_mut().flat_map(|key| &mut key.forms) {
            if let Form::Table(table) | Form::Tables(table) = form {
                visit(table, see);
            }
        }
    }
    let mut known = Vec::new();
    visit(table, &mut |key| known.extend((!key.help.is_empty()).then(|| key.clone())));
    visit(table, &mut |key| {
        let same = known
            .iter()
            .find(|it| it.name == key.name && it.forms[0].sample() == key.forms[0].sample());
        if let Some(same) = same.filter(|_| key.help.is_empty()) {
            key.help.clone_from(&same.help);
        }
    });
}

impl Glossary {
    fn entry(&self, key: &Key) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key.name)
    }

    /// How surely it is about a table.
    fn fit(&self, table: &Table, name: &str) -> f32 {
        let shared = self.entries.iter().filter(|it| table.key(&it.key).is_some()).count() as f32;
        let share = shared / self.entries.len().max(1) as f32;
        let name = name.replace('_', "");
        let is_named = self.title.iter().any(|word| *word == name || *word == format!("{name}s"));
        // Two fields of some type may share their names with a table's keys by chance.
        let fewest = if self.summary.is_empty() { 2.0 } else { 3.0 };
        match is_named {
            true => share * 2.0 + 0.5,
            false if share >= 0.6 && shared >= fewest && name != "scene" => {
                share * shared / (shared + 4.0)
            }
            false => 0.0,
        }
    }
}

/// Whether what the manual gives as a default is a value for the key, and not a remark.
fn suits(default: &str, key: &Key) -> bool {
    use serde_json::Value;
    let Ok(value) = serde_json::from_str(default) else { return false };
    key.forms.iter().any(|form| match (form, &value) {
        (Form::Choice(words), Value::String(word)) => words.contains(word),
        (Form::Color, Value::String(text)) => text.starts_with('#'),
        (Form::Bool, Value::Bool(_)) | (Form::Number | Form::Whole, Value::Number(_)) => true,
        (Form::Numbers(_) | Form::Wholes(_) | Form::List(_), Value::Array(_)) => true,
        _ => false,
    })
}

fn files_in(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => files.extend(files_in(&path, extension)?),
            path if path.extension().is_some_and(|it| it == extension) => files.push(path),
            _ => {}
        }
    }
    files.sort();
    Ok(files)
}

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('_', "");
    text.split(|it: char| !it.is_alphanumeric()).map(Into::into).collect()
}

/// Markdown without its links.
fn plain(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once("](") {
        let (mut before, mut depth) = (before.to_owned(), 0);
        let start = before.rfind(|letter| {
            depth += i32::from(letter == ']') - i32::from(letter == '[');
            depth < 0
        });
        start.map(|start| before.remove(start));
        plain += &before;
        text = after.split_once(')').map_or("", |rest| rest.1);
    }
    (plain + text).replace("[`", "`").replace("`]", "`")
}

/// The tables of a page whose first column holds keys.
fn tables(page: &str) -> Vec<Glossary> {
    let (mut all, mut heading, mut header) = (Vec::<Glossary>::new(), "", Vec::new());
    for line in page.lines() {
        let Some(row) = line.strip_prefix('|') else {
            heading = line.strip_prefix('#').filter(|it| it.starts_with('#')).unwrap_or(heading);
            header.clear();
            continue;
        };
        let cells: Vec<_> =
            row.trim_end().trim_end_matches('|').split('|').map(str::trim).collect();
        if header.is_empty() {
            header = cells;
            // A header such as "`[sky.clouds]` key" says more than the heading.
            let own = header[0].split('`').nth(1).and_then(|path| path.rsplit('.').next());
            let title = own.map_or_else(|| words(&format!("{heading} {}", header[0])), words);
            all.push(Glossary { title, ..Glossary::default() });
        } else if let Some(table) = all.last_mut()
            && header[0].to_lowercase().contains("key")
        {
            let column = header.iter().position(|name| name.starts_with("Default"));
            table.entries.extend(entries(&cells, column.and_then(|at| cells.get(at).copied())));
        }
    }
    all
}

fn entries(cells: &[&str], defaults: Option<&str>) -> Vec<Entry> {
    let keys: Vec<_> = cells[0].split('`').skip(1).step_by(2).collect();
    let mut in_code = false;
    let defaults = defaults.unwrap_or_default().split(|letter| {
        in_code ^= letter == '`';
        letter == ',' && !in_code
    });
    let defaults: Vec<_> = defaults.map(|it| it.trim().trim_matches('`')).collect();
    let help = plain(cells[cells.len() - 1]);
    // These make sense only beside the rest of their page.
    let leans = ["Or ", "See ", "As "].iter().any(|start| help.starts_with(start));
    let entry = |(index, key): (usize, &&str)| Entry {
        key: key.trim_matches(['[', ']']).rsplit('.').next().unwrap_or(key).into(),
        default: defaults.get(if defaults.len() == 1 { 0 } else { index }).map(|&it| it.into()),
        help: help.clone(),
        origin: if keys.len() == 1 && !leans { Origin::OwnRow } else { Origin::SharedRow },
    };
    keys.iter().enumerate().map(entry).collect()
}

/// The public structs and enums of a module, with the comments on their fields.
fn types(module: &str) -> Vec<Glossary> {
    let (mut all, mut comment, mut is_within) = (Vec::<Glossary>::new(), Vec::new(), false);
    for line in module.lines() {
        let code = line.trim();
        if let Some(text) = code.strip_prefix("///") {
            comment.push(text.trim());
            continue;
        } else if code.starts_with("#[") {
            continue;
        }
        let first_paragraph: Vec<_> = comment.drain(..).take_while(|it| !it.is_empty()).collect();
        let help = plain(&first_paragraph.join(" "));
        let declared = line.strip_prefix("pub struct ").or(line.strip_prefix("pub enum "));
        if let Some(name) = declared.and_then(|rest| rest.strip_suffix(" {")) {
            is_within = true;
            all.push(Glossary { title: words(name), summary: help, entries: Vec::new() });
        } else if let Some(((key, _), holder)) = code.split_once(": ").zip(all.last_mut())
            && is_within
        {
            let key = key.trim_start_matches("pub ").into();
            holder.entries.push(Entry { key, default: None, help, origin: Origin::Field });
        }
        is_within &= line != "}";
    }
    all
}
