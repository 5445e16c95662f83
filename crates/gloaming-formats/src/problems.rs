//! What is wrong with a file, and where.

use std::{fmt, path::PathBuf};

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The file that it is in.
    pub file: PathBuf,
    /// Its line, from 1, where that is known.
    pub line: Option<u32>,
    /// The object and the cause.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        // Names come from files, and must not break the line or steer a terminal.
        let text = format!("{}{line}: {}", self.file.display(), self.message);
        text.chars().try_for_each(|letter| match letter.is_control() {
            true => write!(f, "{}", letter.escape_default()),
            false => write!(f, "{letter}"),
        })
    }
}

/// Everything that is wrong with a file and the files that it names. It prints one a line.
pub struct Problems {
    pub(crate) list: Vec<Problem>,
    pub(crate) files: Vec<PathBuf>,
}

impl Problems {
    /// Problems that were found after loading `files`.
    pub fn new(list: Vec<Problem>, files: Vec<PathBuf>) -> Self {
        Self { list, files }
    }

    /// The problems, by file and line.
    pub fn list(&self) -> &[Problem] {
        &self.list
    }

    /// The files that were read or looked for. A change to one of them may mend the problems.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.list.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// The same as `Display`, so that `?` in `main` prints something readable.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problems {}

/// The known word that is most like `word`, and how alike they are, from 0 to 1.
pub(crate) fn nearest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, f64)> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let likeness = |known: &str| {
        let known: String = known.to_lowercase().chars().take(64).collect();
        let part =
            word.len().min(known.len()) > 2 && (known.contains(&word) || word.contains(&known));
        strsim::normalized_damerau_levenshtein(&word, &known).max(if part { 0.6 } else { 0.0 })
    };
    let scored = known.into_iter().map(|known| (known, likeness(known)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// The end of a message that suggests the known name that is most like `name`, if there are any.
pub(crate) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let guess = nearest(name, known.into_iter().filter(|known| !known.is_empty()));
    guess.map(|guess| format!(": did you mean {:?}?", guess.0)).unwrap_or_default()
}

/// What to say of a word that is none of the `known` ones.
pub(crate) fn hint_among(word: &str, mut known: Vec<&str>) -> String {
    known.retain(|name| !name.is_empty());
    let guess = nearest(word, known.iter().copied()).filter(|guess| guess.1 >= 0.5);
    known.sort_unstable();
    known.dedup();
    match guess {
        Some((guess, _)) => format!("did you mean {guess:?}?"),
        None if known.is_empty() => "it has none".into(),
        None => format!("it has {:?}", &known[..known.len().min(20)]),
    }
}
