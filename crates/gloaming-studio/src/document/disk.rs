//! Saving, and keeping up with what others do to the files.

use std::{
    io,
    path::{Path, PathBuf},
};

use gloaming_formats::{Disk, Draft, Source, encode_png, load_image};

use super::Document;

pub fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match Disk.read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

pub fn as_text(bytes: &[u8]) -> io::Result<&str> {
    str::from_utf8(bytes).map_err(|_| io::Error::other("this is not UTF-8 text: save it as UTF-8"))
}

/// Writes every file under a name of its own, and renames them only once all are on the disk.
pub fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), String> {
    let failed =
        |path: &Path, error: io::Error| format!("cannot write {}: {error}", path.display());
    let drafts =
        files.iter().map(|(path, bytes)| Draft::new(path, bytes).map_err(|it| failed(path, it)));
    let mut drafts = drafts.collect::<Result<Vec<_>, _>>()?.into_iter().zip(files);
    drafts.try_for_each(|(draft, (path, _))| draft.keep().map_err(|it| failed(path, it)))
}

impl Document {
    /// Writes what differs from the disk. If that fails, every file is as it was.
    pub fn save(&mut self) -> Result<(), String> {
        self.settle();
        let encoded = |(file, image): (&PathBuf, _)| (file.clone(), encode_png(image));
        let mut files: Vec<_> = self.changed_images().map(encoded).collect();
        let text = self.text().as_bytes().to_vec();
        if self.known_text.as_ref() != Some(&text) {
            files.push((self.path().into(), text.clone()));
        }
        write_all(&files)?;
        (self.known_text, self.clean) = (Some(text), Some(self.now.text.clone()));
        let images = self.now.images.iter();
        self.known_images.extend(images.map(|(file, image)| (file.clone(), Some(image.clone()))));
        self.restart();
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), String> {
        let ending = if self.is_building() { ".building.toml" } else { ".toml" };
        let fitting = path.with_file_name(format!("{}{ending}", super::stem(path)));
        if super::Kind::of(path) != super::Kind::of(&fitting) && fitting.exists() {
            return Err(format!(
                "its name must end in {ending}, and there is a {} already",
                fitting.display()
            ));
        }
        let path = if super::Kind::of(path) == super::Kind::of(&fitting) { path } else { &fitting };
        self.settle();
        let (before, known_text) = (self.now.clone(), self.known_text.take());
        self.move_to(path.into());
        self.restart();
        self.revision += 1;
        let saved = self.save();
        if saved.is_err() {
            self.return_to(before);
            self.known_text = known_text;
            self.restart();
        }
        self.is_named |= saved.is_ok();
        saved
    }

    /// Has all that the text names read again.
    pub fn forget_files(&mut self) {
        (self.shelf, self.revision) = (Default::default(), self.revision + 1);
    }

    /// Takes in the files that have changed only on the disk, as a step that can be undone. It gives
    /// those that have changed both there and here, unless told whether to `keep_ours`.
    pub fn catch_up(&mut self, keep_ours: Option<bool>) -> Result<Vec<PathBuf>, String> {
        self.settle();
        let mut disputed = Vec::new();
        for (file, ours) in self.now.images.clone() {
            let (theirs, known) =
                (load_image(&Disk, &file).ok(), self.known_images[&file].as_ref());
            if theirs.as_ref() == known {
                continue;
            }
            let clashes = known != Some(&ours) && theirs.as_ref().is_some_and(|it| *it != ours);
            match (if clashes { keep_ours } else { Some(false) }, &theirs) {
                (None, _) => {
                    disputed.push(file);
                    continue;
                }
                (Some(false), Some(theirs)) => self.put_image(&file, theirs.clone()),
                _ => {}
            }
            self.known_images.insert(file, theirs);
        }
        let clashes = self.catch_up_with_text(keep_ours);
        self.settle();
        self.restart();
        if clashes.map_err(|error| format!("{}: {error}", self.path().display()))? {
            disputed.push(self.path().into());
        }
        Ok(disputed)
    }

    /// Says whether it is left in dispute.
    fn catch_up_with_text(&mut self, keep_ours: Option<bool>) -> io::Result<bool> {
        let theirs = read_if_there(self.path())?;
        if theirs == self.known_text {
            return Ok(false);
        }
        self.clean = match (theirs.as_deref(), keep_ours) {
            (Some(bytes), _) if bytes == self.text().as_bytes() => Some(self.now.text.clone()),
            (Some(_), None) if self.is_text_changed() => return Ok(true),
            (Some(_), Some(true)) if self.is_text_changed() => None,
            (Some(bytes), _) => match as_text(bytes)
                .and_then(|text| self.replace_text(text).map_err(io::Error::other))
            {
                Ok(()) => Some(self.now.text.clone()),
                Err(_) if keep_ours == Some(true) => None,
                Err(error) => return Err(error),
            },
            (None, _) => None,
        };
        self.known_text = theirs;
        Ok(false)
    }
}
