//! Where results go: the terminal, and files that are written whole or not at all.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use gloaming::formats;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints lines. A reader that stops listening, as `head` does, is no error.
pub fn print(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = lines.into_iter().try_for_each(|line| writeln!(out, "{line}"));
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        done => done.context("cannot write to standard output"),
    }
}

/// Prints an error with its causes. Each of its lines is a problem of its own.
pub fn report(error: impl Display) {
    let text: String =
        format!("{error:#}").lines().map(|line| format!("error: {line}\n")).collect();
    // There is nowhere left to say that this failed.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// It shows on standard error, if that is a terminal and there are several `things`.
pub fn progress_bar(count: u64, things: &str) -> ProgressBar {
    if count < 2 {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(&format!(
        "{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left"
    ));
    ProgressBar::new(count)
        .with_style(style.expect("a valid template"))
        .with_finish(ProgressFinish::AndClear)
}

pub fn cannot_write(path: &Path) -> impl FnOnce() -> String {
    move || format!("cannot write {}", path.display())
}

/// Where a file is to be written.
pub enum Destination {
    /// A file, which a finished one is renamed over.
    File(PathBuf),
    /// A pipe or a device, such as `/dev/stdout`, which a rename would destroy.
    Stream(File),
}

impl Destination {
    /// Refuses a file that is protected, or that is one of the `inputs`.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let existing = match File::options().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Self::File(path.into()));
            }
            opened => opened?,
        };
        if !existing.metadata()?.is_file() {
            return Ok(Self::Stream(existing));
        }
        let path = path.canonicalize()?;
        let is_input = inputs.iter().flat_map(|input| input.canonicalize()).any(|it| it == path);
        ensure!(!is_input, "the picture is drawn from that file. Choose another name");
        Ok(Self::File(path))
    }

    pub fn write(self, bytes: &[u8]) -> Result<()> {
        self.draft(bytes)?.keep()
    }

    /// Writes the bytes under a name of their own, or straight to a stream.
    pub fn draft(self, bytes: &[u8]) -> Result<Draft> {
        Ok(Draft(match self {
            Self::File(path) => Some(formats::Draft::new(&path, bytes)?),
            Self::Stream(mut stream) => stream.write_all(bytes).map(|()| None)?,
        }))
    }
}

/// A finished file, or nothing for what has gone down a stream.
pub struct Draft(Option<formats::Draft>);

impl Draft {
    /// Gives it its real name.
    pub fn keep(self) -> Result<()> {
        Ok(self.0.map_or(Ok(()), formats::Draft::keep)?)
    }
}
