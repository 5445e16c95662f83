//! One load's files and problems.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    fmt::Display,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;

use crate::{
    Problem, Problems, Source,
    limits::{MAX_ALL_PARTICLES, MAX_BYTES, MAX_PROBLEMS, Marks},
    schema::Ask,
    source,
};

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

/// The place and the cause of each fault in a text.
pub(crate) type Faults = Vec<(Spot, String)>;

/// How text becomes a tree.
pub(crate) struct Syntax<T> {
    pub parse: fn(&str, Spot) -> Result<T, Faults>,
    pub marks: Marks,
}

/// Reads files and collects problems, so that loading can go on and find them all.
pub(crate) struct Reader<'a> {
    source: &'a dyn Source,
    files: RefCell<Vec<PathBuf>>,
    indices: RefCell<FxHashMap<PathBuf, usize>>,
    problems: RefCell<BTreeSet<(Spot, String)>>,
    bytes_left: Cell<u64>,
    particles: Cell<u64>,
    /// What is being read, and is blamed if a limit is passed.
    latest: Cell<Spot>,
    is_stopped: Cell<bool>,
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
            bytes_left: Cell::new(MAX_BYTES),
            particles: Cell::default(),
            latest: Cell::default(),
            is_stopped: Cell::default(),
            asks: None,
        }
    }

    pub fn report(&self, spot: Spot, message: impl Display) {
        if self.is_stopped() {
            return;
        }
        let mut problems = self.problems.borrow_mut();
        problems.insert((spot, message.to_string()));
        if problems.len() == MAX_PROBLEMS {
            problems
                .insert((spot, format!("reading stops at the limit of {MAX_PROBLEMS} problems")));
            self.is_stopped.set(true);
        }
    }

    /// Reports a limit that has been passed. No more files or tables are read.
    pub fn stop<T>(&self, spot: Spot, message: impl Display) -> Option<T> {
        self.report(spot, message);
        self.is_stopped.set(true);
        None
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    /// Notes what is being read.
    pub fn arrive(&self, spot: Spot) {
        self.latest.set(spot);
    }

    /// Stops unless there is room for `what` for a while.
    pub fn afford(&self, bytes: u64, what: &str) -> Option<()> {
        if bytes > self.bytes_left.get() {
            let cause = format!("with {what}, the files unpack to more than the limit of 2 GiB");
            return self.stop(self.latest.get(), cause);
        }
        (!self.is_stopped()).then_some(())
    }

    /// Stops unless there is room to keep `what`.
    pub fn spend(&self, bytes: u64, what: &str) -> Option<()> {
        self.afford(bytes, what).map(|()| self.bytes_left.update(|left| left - bytes))
    }

    /// Stops unless there is room to parse a text.
    pub fn afford_text(&self, text: &[u8], marks: &Marks) -> Option<()> {
        let fits = marks.fit(text, self.bytes_left.get());
        self.afford(if fits { 0 } else { u64::MAX }, "so many values")
    }

    /// Stops once there are too many.
    pub fn count_particles(&self, count: usize) {
        self.particles.update(|all| all + count as u64);
        if self.particles.get() > MAX_ALL_PARTICLES {
            let cause =
                format!("there are more than the limit of {MAX_ALL_PARTICLES} particles in all");
            self.stop::<()>(self.latest.get(), cause);
        }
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
        let whole = self.whole(&link.path);
        if self.is_stopped() {
            return None;
        }
        if link.named_at.is_some_and(|spot| spot.file == whole.file) {
            self.refuse(link, "a file cannot include itself");
            return None;
        }
        self.arrive(link.named_at.unwrap_or(whole));
        let bytes = self.source.read(&link.path).map_err(|error| self.refuse(link, error)).ok()?;
        self.spend(bytes.len() as u64, "this file").and(Some(bytes))
    }

    pub fn held_image(&self, link: &Link) -> Option<gloaming_scene::Image> {
        self.whole(&link.path);
        self.source.image(&link.path)
    }

    pub fn tree<T>(&self, link: &Link, syntax: &Syntax<T>) -> Option<T> {
        self.parse(&self.bytes(link)?, link, syntax)
    }

    /// As [`Self::tree`], for a file that has been read.
    pub fn parse<T>(&self, bytes: &[u8], link: &Link, syntax: &Syntax<T>) -> Option<T> {
        let whole = self.whole(&link.path);
        self.arrive(whole);
        self.afford_text(bytes, &syntax.marks)?;
        let faults = match std::str::from_utf8(bytes) {
            Ok(text) => match (syntax.parse)(text.trim_start_matches('\u{feff}'), whole) {
                Ok(tree) => return Some(tree),
                Err(faults) => faults,
            },
            Err(error) => {
                let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                vec![(whole.on_line(line), "this is not UTF-8 text: save it as UTF-8".into())]
            }
        };
        faults.into_iter().for_each(|(spot, cause)| self.report(spot, cause));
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
