//! A copy of unsaved work, kept up to date in a folder of its own until there is no need for it.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    sync::{
        LazyLock,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, UNIX_EPOCH},
};

use gloaming_formats::{Disk, encode_png, load_image};

use super::{Address, Document, Markup, State, disk::write_all, values::table};

/// Says what the copy is of, and holds its text.
const INDEX: &str = "recovery.toml";
/// Locked for as long as the editor that the folder belongs to runs.
const LOCK: &str = "lock";
/// How long edits are gathered before they are written.
const PAUSE: Duration = Duration::from_millis(400);

/// Versions of images start again in each editor, so their files carry this too.
static SESSION: LazyLock<u128> =
    LazyLock::new(|| UNIX_EPOCH.elapsed().unwrap_or_default().as_micros());

enum Order {
    Keep(Option<State>),
    /// Goes on in the folder of an earlier editor.
    MoveTo(Folder),
}

pub struct Recovery {
    writer: Option<(Sender<Order>, JoinHandle<()>)>,
    /// Why copies could not be written.
    pub failures: Receiver<String>,
}

impl Recovery {
    pub fn new(home: &Path) -> Self {
        let (home, (sender, orders), (fail, failures)) =
            (home.to_owned(), mpsc::channel(), mpsc::channel());
        let writer = thread::spawn(move || {
            let mut folder = None;
            while let Ok(first) = orders.recv() {
                let (second, mut latest) = (orders.recv_timeout(PAUSE), None);
                for order in [first].into_iter().chain(second).chain(orders.try_iter()) {
                    match order {
                        Order::Keep(state) => latest = Some(state),
                        Order::MoveTo(other) => {
                            folder.replace(other).into_iter().for_each(Folder::remove)
                        }
                    }
                }
                match latest {
                    Some(Some(state)) => {
                        drop(write(&home, &mut folder, &state).map_err(|it| fail.send(it)))
                    }
                    Some(None) => folder.take().into_iter().for_each(Folder::remove),
                    None => {}
                }
            }
        });
        Self { writer: Some((sender, writer)), failures }
    }

    /// Keeps a copy of a document's changes, or with none, removes the copy.
    pub fn keep(&self, document: Option<&Document>) {
        let state = document.filter(|document| document.has_changes()).map(|document| {
            let images = document.changed_images().map(|(file, it)| (file.clone(), it.clone()));
            State {
                images: images.collect(),
                text: document.text().into(),
                path: document.path().into(),
            }
        });
        self.writer.as_ref().map(|writer| writer.0.send(Order::Keep(state)));
    }

    /// Makes a recovered copy its own, so that there is never a moment without one.
    pub fn take_over(&self, leftover: Leftover, document: &Document) {
        self.writer.as_ref().map(|writer| writer.0.send(Order::MoveTo(leftover.folder)));
        self.keep(Some(document));
    }
}

/// What is waiting is still written, in a panic too.
impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            writer.join().ok();
        }
    }
}

struct Folder {
    path: PathBuf,
    lock: File,
}

impl Folder {
    fn claim(path: PathBuf) -> std::io::Result<Self> {
        let lock = File::create(path.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { path, lock })
    }

    fn remove(self) {
        fs::remove_file(self.path.join(INDEX)).ok();
        drop(self.lock);
        fs::remove_dir_all(self.path).ok();
    }
}

fn write(home: &Path, folder: &mut Option<Folder>, state: &State) -> Result<(), String> {
    let make = || {
        fs::create_dir_all(home)?;
        Folder::claim(tempfile::Builder::new().prefix("work-").tempdir_in(home)?.keep())
    };
    let made = folder.take().map_or_else(make, Ok);
    let folder = &folder.insert(made.map_err(|error| format!("{}: {error}", home.display()))?).path;

    let (mut index, mut files, mut wanted) =
        (Markup::default(), Vec::new(), vec![folder.join(LOCK)]);
    let text = |path: &Path| path.to_string_lossy().as_ref().into();
    index
        .set_all(&Address::ROOT, vec![("file", text(&state.path)), ("text", (*state.text).into())]);
    for (file, image) in &state.images {
        let name = format!("{}-{}.png", *SESSION, image.version());
        let copy = folder.join(&name);
        index.add(
            &Address::ROOT,
            "image",
            table(vec![("file", text(file)), ("copy", name.into())]),
        );
        files.extend((!copy.exists()).then(|| (copy.clone(), encode_png(image))));
        wanted.push(copy);
    }
    files.push((folder.join(INDEX), index.text_like("").into()));
    write_all(&files)?;
    wanted.push(folder.join(INDEX));
    let all = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    all.filter(|file| !wanted.contains(file)).for_each(|file| drop(fs::remove_file(file)));
    Ok(())
}

/// The copy of an editor that ended without closing.
pub struct Leftover {
    /// The file that it was editing.
    pub file: PathBuf,
    folder: Folder,
    index: Markup,
}

impl Leftover {
    /// Every one there is. Those of `first` come last, to be popped first.
    pub fn all(home: &Path, first: &Path) -> Vec<Self> {
        let read = |path: PathBuf| {
            let index = Markup::parse(&fs::read_to_string(path.join(INDEX)).ok()?).ok()?;
            let file = index.get(&Address::ROOT).text("file")?.into();
            Some(Self { file, folder: Folder::claim(path).ok()?, index })
        };
        let folders = fs::read_dir(home).into_iter().flatten().flatten();
        let mut all: Vec<_> = folders.filter_map(|entry| read(entry.path())).collect();
        all.sort_by_key(|it| {
            (it.file == first, it.folder.path.metadata().and_then(|it| it.modified()).ok())
        });
        all
    }

    /// Opens its file, with the unsaved changes as one step that can be undone.
    pub fn recover(&self) -> Result<Document, String> {
        let mut document = Document::open(&self.file)?;
        let text = self.index.get(&Address::ROOT).text("text").unwrap_or_default();
        document.replace_text(text).map_err(|error| error.to_string())?;
        for address in self.index.list(&Address::ROOT, "image") {
            let [file, copy] =
                ["file", "copy"].map(|key| self.index.get(&address).text(key).unwrap_or_default());
            let image =
                load_image(&Disk, &self.folder.path.join(copy)).map_err(|it| it.to_string())?;
            document.put_image(file.as_ref(), image);
        }
        document.settle();
        Ok(document)
    }

    pub fn discard(self) {
        self.folder.remove();
    }
}
