//! Where files' bytes come from.

use std::{
    collections::HashMap,
    hash::BuildHasher,
    io,
    path::{Component, Path, PathBuf},
};

use gloaming_scene::Image;

/// The largest file that [`Disk`] reads.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Gives the bytes of files: from a disk, an archive, memory or a game engine's assets.
pub trait Source: Sync {
    /// All of one file. Paths found in files come joined to their folder, with `.` and `..`
    /// worked out.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// An image that it holds decoded, as a cache or an editor does. Without one the file is read.
    fn image(&self, _path: &Path) -> Option<Image> {
        None
    }
}

/// The file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Source for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match std::fs::metadata(path)? {
            about if !about.is_file() => Err(io::Error::other("it is not a plain file")),
            about if about.len() > MAX_FILE_BYTES => {
                Err(io::Error::other("it is over the limit of 1 GiB"))
            }
            _ => std::fs::read(path),
        }
    }
}

/// Files in memory.
impl<S: BuildHasher + Sync> Source for HashMap<PathBuf, Vec<u8>, S> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// The file that `holder` means by `written`, which may use `/` or `\`.
pub fn resolve(holder: &Path, written: &str) -> PathBuf {
    let joined = holder.parent().unwrap_or(holder).join(written.replace('\\', "/"));
    let mut path = PathBuf::new();
    for part in joined.components() {
        match (part, path.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}

/// A path's extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
