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

pub struct Watcher {
    files: Sender<Vec<PathBuf>>,
    changes: Receiver<()>,
}

impl Watcher {
    pub fn new(context: &egui::Context, root: &Path) -> Self {
        let ((files, wanted), (announce, changes)) = (mpsc::channel::<Vec<_>>(), mpsc::channel());
        let (context, mut watch) = (context.clone(), Watch::new(root));
        thread::spawn(move || {
            let mut followed = Vec::new();
            loop {
                match wanted.recv_timeout(PERIOD) {
                    Ok(files) if files == followed => {}
                    Ok(files) => {
                        watch.follow(&files);
                        followed = files;
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                if watch.has_changed() && announce.send(()).is_ok() {
                    context.request_repaint();
                }
            }
        });
        Self { files, changes }
    }

    pub fn follow(&self, files: Vec<PathBuf>) {
        self.files.send(files).ok();
    }

    pub fn has_news(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
