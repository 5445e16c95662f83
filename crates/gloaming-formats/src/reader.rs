//! One load's files and problems.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    fmt::Display,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;

use crate::{Problem, Problems, Source, schema::Ask, source};

/// A place in a file. Line 0 stands for the whole file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    file: u32,
    pub line: u32,
}

impl Spot {
    pub fn on_line(self, line: usize) -> Self {
        Self { line: line as u32, ..self }
    }
}

/// A file to read, and the place that named it.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub path: PathBuf,
    pub named_at: Option<Spot>,
}

impl Link {
    /// A file that the caller named.
    pub fn given(path: &Path) -> Self {
        Self { path: path.into(), named_at: None }
    }
}

/// Turns text into a tree, or gives the line and the cause of each fault.
pub(crate) type Parser<T> = fn(&str, Spot) -> Result<T, Vec<(Spot, String)>>;

/// Reads files and collects problems, so that loading can go on and find them all.
pub(crate) struct Reader<'a> {
    source: &'a dyn Source,
    files: RefCell<Vec<PathBuf>>,
    indices: RefCell<FxHashMap<PathBuf, usize>>,
    problems: RefCell<BTreeSet<(Spot, String)>>,
    /// All that is done with keys, while they are being surveyed.
    pub asks: Option<RefCell<Vec<Ask>>>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self {
            source,
            files: RefCell::default(),
            indices: RefCell::default(),
            problems: RefCell::default(),
            asks: None,
        }
    }

    pub fn report(&self, spot: Spot, message: impl Display) {
        self.problems.borrow_mut().insert((spot, message.to_string()));
    }

    pub fn is_sound(&self) -> bool {
        self.problems.borrow().is_empty()
    }

    /// The file that a path written at `spot` means.
    pub fn link(&self, spot: Spot, written: &str) -> Link {
        let path = source::resolve(&self.files.borrow()[spot.file as usize], written);
        Link { path, named_at: Some(spot) }
    }

    /// The spot that stands for all of a file.
    pub fn whole(&self, path: &Path) -> Spot {
        let mut files = self.files.borrow_mut();
        let file = *self.indices.borrow_mut().entry(path.into()).or_insert_with(|| {
            files.push(path.into());
            files.len() - 1
        });
        Spot { file: file as u32, line: 0 }
    }

    /// Reports a file that is of no use, at the place that named it.
    pub fn refuse(&self, link: &Link, cause: impl Display) {
        let whole = self.whole(&link.path);
        match link.named_at {
            Some(spot) => {
                self.report(spot, format!("cannot read {}: {cause}", link.path.display()))
            }
            None => self.report(whole, cause),
        }
    }

    pub fn bytes(&self, link: &Link) -> Option<Vec<u8>> {
        self.whole(&link.path);
        self.source.read(&link.path).map_err(|error| self.refuse(link, error)).ok()
    }

    pub fn held_image(&self, link: &Link) -> Option<gloaming_scene::Image> {
        self.whole(&link.path);
        self.source.image(&link.path)
    }

    pub fn tree<T>(&self, link: &Link, parse: Parser<T>) -> Option<T> {
        let bytes = self.bytes(link)?;
        let whole = self.whole(&link.path);
        let faults = match std::str::from_utf8(&bytes) {
            Ok(text) => match parse(text.trim_start_matches('\u{feff}'), whole) {
                Ok(tree) => return Some(tree),
                Err(faults) => faults,
            },
            Err(error) => {
                let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                vec![(whole.on_line(line), "this is not UTF-8 text: save it as UTF-8".into())]
            }
        };
        self.problems.borrow_mut().extend(faults);
        None
    }

    /// The result and the files that were read, if nothing was wrong.
    pub fn finish<T>(self, result: Option<T>) -> Result<(T, Vec<PathBuf>), Problems> {
        let (files, problems) = (self.files.into_inner(), self.problems.into_inner());
        if let Some(result) = result.filter(|_| problems.is_empty()) {
            return Ok((result, files));
        }
        let problem = |(spot, message): (Spot, String)| Problem {
            file: files[spot.file as usize].clone(),
            line: (spot.line > 0).then_some(spot.line),
            message,
        };
        Err(Problems { list: problems.into_iter().map(problem).collect(), files })
    }
}
