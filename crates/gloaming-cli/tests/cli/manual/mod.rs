//! Holds the manual to the product: every snippet, link and picture of every page.

#[cfg(unix)]
mod commands;
mod links;
mod rust;
mod scenes;
mod workspace;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// The kinds of block that a test here looks at, and `text`, which is not code.
const KINDS: [&str; 6] = ["rust", "toml", "wgsl", "sh", "console", "text"];

static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let pages = [root().join("README.md")].into_iter().chain(files_in(&root().join("docs"), "md"));
    pages.map(Page::read).collect()
});

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// At any depth, but not among what is hidden or built.
fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), entry.file_name().into_string().unwrap());
        if entry.file_type().unwrap().is_dir() && !name.starts_with('.') && name != "target" {
            files.extend(files_in(&path, extension));
        } else if path.extension().is_some_and(|it| it == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Some text of a page.
struct Quote {
    /// The page and the line.
    place: String,
    text: String,
}

#[derive(Default)]
struct Page {
    path: PathBuf,
    /// Each with its kind.
    blocks: Vec<(String, Quote)>,
    /// Code within a line.
    spans: Vec<Quote>,
    /// Where its links and pictures lead.
    links: Vec<Quote>,
    headings: Vec<String>,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let (source, mut page) = (fs::read_to_string(&path).unwrap(), Self::default());
        let name = path.strip_prefix(root()).unwrap().display().to_string();
        let mut words = String::new();
        for (event, range) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
            let quote = |text: &str| {
                let line = source[..range.start].matches('\n').count() + 1;
                Quote { place: format!("{name}:{line}"), text: text.into() }
            };
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let kind = if let CodeBlockKind::Fenced(kind) = &kind { &**kind } else { "" };
                    page.blocks.push((kind.into(), quote("")));
                    words.clear();
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.last_mut().unwrap().1.text.clone_from(&words)
                }
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => page.headings.push(words.clone()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(quote(&dest_url))
                }
                Event::Text(text) => words += &text,
                Event::Code(text) => {
                    words += &text;
                    page.spans.push(quote(&text));
                }
                _ => {}
            }
        }
        Self { path, ..page }
    }
}

fn blocks(kind: &str) -> impl Iterator<Item = &'static Quote> {
    let all = PAGES.iter().flat_map(|page| &page.blocks);
    all.filter(move |block| block.0 == kind).map(|block| &block.1)
}

/// Fails with every quote that a check has something against, or if there are none to check.
#[track_caller]
fn check_all<'a>(
    quotes: impl IntoIterator<Item = &'a Quote>,
    mut check: impl FnMut(&Quote) -> Result<(), String>,
) {
    let quotes = Vec::from_iter(quotes);
    assert!(!quotes.is_empty());
    let fault = |quote: &Quote| Some(format!("{}: {}\n", quote.place, check(quote).err()?));
    let faults: String = quotes.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "see docs/contributing.md\n{faults}");
}

fn require(holds: bool, fault: impl ToString) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_string()) }
}

#[test]
fn every_block_is_of_a_kind_that_is_checked() {
    for (kind, Quote { place, .. }) in PAGES.iter().flat_map(|page| &page.blocks) {
        assert!(KINDS.contains(&kind.as_str()), "{place}: {kind:?} is not one of {KINDS:?}");
    }
}
