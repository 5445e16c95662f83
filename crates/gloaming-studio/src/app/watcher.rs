//! Looks at the files from a thread of its own, so that an idle window need not wake.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use eframe::egui;
use gloaming_formats::Watch;

const PERIOD: Duration = Duration::from_millis(150);

/// What has changed on the disk.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum News {
    /// Only the file that is being edited, perhaps by a save.
    Own,
    /// Some file that it names.
    Named,
}

pub struct Watcher {
    files: Sender<Vec<PathBuf>>,
    changes: Receiver<News>,
}

impl Watcher {
    pub fn new(context: &egui::Context, root: &Path) -> Self {
        let ((files, wanted), (announce, changes)) = (mpsc::channel::<Vec<_>>(), mpsc::channel());
        let (mut own, mut named) = (Watch::new(root), Watch::new(Path::new("")));
        let (context, root) = (context.clone(), root.to_owned());
        thread::spawn(move || {
            let mut followed = Vec::new();
            loop {
                match wanted.recv_timeout(PERIOD) {
                    Ok(files) if files == followed => {}
                    Ok(files) => {
                        named.follow(&Vec::from_iter(
                            files.iter().filter(|it| **it != root).cloned(),
                        ));
                        followed = files;
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                for (watch, news) in [(&mut own, News::Own), (&mut named, News::Named)] {
                    if watch.has_changed() && announce.send(news).is_ok() {
                        context.request_repaint();
                    }
                }
            }
        });
        Self { files, changes }
    }

    pub fn follow(&self, files: Vec<PathBuf>) {
        self.files.send(files).ok();
    }

    pub fn news(&self) -> Option<News> {
        self.changes.try_iter().max()
    }
}
