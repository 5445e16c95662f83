//! Notices when files change, by looking at them by name. Unlike a subscription, that outlives an
//! editor's save by rename, follows links, waits for a missing file and works on a network drive.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

/// How often the files are looked at.
const PERIOD: Duration = Duration::from_millis(80);

/// When a file was written and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Says when a file, or one that it names, should be read again.
pub struct Watch {
    root: PathBuf,
    /// The files as they were before they were last read.
    stamps: BTreeMap<PathBuf, Stamp>,
    /// Whether they have changed since.
    is_stale: bool,
    looked_at: Instant,
    looked_on: SystemTime,
}

impl Watch {
    /// Starts with one file, which is about to be read.
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.into(),
            stamps: [(root.into(), stamp(root))].into(),
            is_stale: false,
            looked_at: Instant::now(),
            looked_on: SystemTime::now(),
        }
    }

    /// Watches the files that a load has just read, or missed.
    pub fn follow(&mut self, files: &[PathBuf]) {
        let known = std::mem::take(&mut self.stamps);
        for file in files.iter().chain([&self.root]) {
            // A file new to us that was written during the load may have been read too early.
            let during_load = self.looked_on..=SystemTime::now();
            let new = || stamp(file).filter(|(written, _)| !during_load.contains(written));
            self.stamps.insert(file.clone(), known.get(file).copied().unwrap_or_else(new));
        }
    }

    /// Whether files have changed and then come to rest, so that none is read half saved.
    pub fn has_changed(&mut self) -> bool {
        if self.looked_at.elapsed() < PERIOD {
            return false;
        }
        (self.looked_at, self.looked_on) = (Instant::now(), SystemTime::now());
        let mut is_changing = false;
        for (file, before) in &mut self.stamps {
            let now = stamp(file);
            is_changing |= std::mem::replace(before, now) != now;
        }
        std::mem::replace(&mut self.is_stale, is_changing) && !is_changing
    }
}
