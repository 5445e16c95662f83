//! Files that are written whole or not at all.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// A file that is safely on the disk under a name of its own, and is removed unless it is kept.
/// To save several files together, draft them all before keeping any.
pub struct Draft {
    written: TempPath,
    path: PathBuf,
}

impl Draft {
    /// Writes what is to be at `path`. A file that is there will keep its permissions and the links
    /// to it, and one that is read-only is refused.
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let path = path.canonicalize().unwrap_or(path.into());
        let before = path.metadata().ok();
        match &before {
            Some(it) if !it.is_file() => return Err(io::Error::other("it is not a plain file")),
            Some(it) if it.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            _ => {}
        }
        // Made as any other file is: a temporary one would be private to its owner.
        let mut draft = tempfile::Builder::new()
            .prefix(".gloaming-")
            .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
        draft.as_file_mut().write_all(bytes)?;
        before.map_or(Ok(()), |it| draft.as_file().set_permissions(it.permissions()))?;
        draft.as_file().sync_all()?;
        Ok(Self { written: draft.into_temp_path(), path })
    }

    /// Gives it its real name.
    pub fn keep(self) -> io::Result<()> {
        self.written.persist(self.path).map_err(|failed| failed.error)
    }
}
