//! Files that the visitor drops on the page or picks. They never leave the browser.

use std::path::PathBuf;

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    DataTransfer, DragEvent, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlElement, HtmlInputElement,
    js_sys::{Array, Promise, Uint8Array},
};

use crate::dom::{self, element, listen};

/// A page has 4 GiB at best, and images grow as they are decoded.
const MOST_BYTES: f64 = (512 << 20) as f64;
const MOST_FILES: usize = 20_000;

/// Each file's path and bytes, or why they cannot be had.
pub type Dropped = Result<Vec<(PathBuf, Vec<u8>)>, String>;

enum Item {
    File(String, File),
    Entry(FileSystemEntry),
}

pub fn accept(deliver: impl Fn(Dropped) + Clone + 'static) {
    let open = move |items: Vec<Item>| {
        let deliver = deliver.clone();
        if !items.is_empty() {
            spawn_local(async move { deliver(read(items).await) });
        }
    };
    let body = dom::document().body().expect("a page has a body");
    for kind in ["dragover", "dragleave", "drop"] {
        let (open, outlined) = (open.clone(), body.clone());
        listen(&body, kind, move |event| {
            let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
            // Text that is dragged is the editor's business.
            let Some(transfer) = transfer.filter(|it| it.types().includes(&"Files".into(), 0))
            else {
                return;
            };
            event.prevent_default();
            outlined.set_class_name(if kind == "dragover" { "dropping" } else { "" });
            if kind == "drop" {
                open(dropped(&transfer));
            }
        });
    }
    let picker: HtmlInputElement = element("files");
    listen(&element::<HtmlElement>("open"), "click", |_| element::<HtmlElement>("files").click());
    listen(&picker.clone(), "change", move |_| {
        let Some(files) = picker.files() else { return };
        let files = (0..files.length()).filter_map(|index| files.get(index));
        open(files.map(|file| Item::File(file.name(), file)).collect());
        // So that picking the same files again is a change too.
        picker.set_value("");
    });
}

/// These can be had only while the event lasts.
fn dropped(transfer: &DataTransfer) -> Vec<Item> {
    let items = transfer.items();
    let items = (0..items.length()).filter_map(|index| items.get(index));
    let take = |item: web_sys::DataTransferItem| match item.webkit_get_as_entry() {
        Ok(Some(entry)) if entry.is_directory() => Some(Item::Entry(entry)),
        _ => item.get_as_file().ok()?.map(|file| Item::File(file.name(), file)),
    };
    items.filter_map(take).collect()
}

async fn read(mut items: Vec<Item>) -> Dropped {
    let (mut files, mut bytes) = (Vec::new(), 0.0);
    while let Some(item) = items.pop() {
        match item {
            Item::Entry(entry) => {
                let path = entry.full_path().trim_start_matches('/').to_owned();
                items.extend(unfold(entry, &path).await.map_err(|_| unreadable(&path))?);
            }
            Item::File(path, file) => {
                bytes += file.size();
                if bytes > MOST_BYTES || files.len() >= MOST_FILES {
                    return Err(format!("the page opens at most 512 MiB, in {MOST_FILES} files"));
                }
                let buffer = JsFuture::from(file.array_buffer()).await;
                let buffer = buffer.map_err(|_| unreadable(&path))?;
                files.push((path.into(), Uint8Array::new(&buffer).to_vec()));
            }
        }
    }
    Ok(files)
}

fn unreadable(path: &str) -> String {
    format!("{path}: the browser cannot read it")
}

/// What a folder holds, or the file that an entry stands for.
async fn unfold(entry: FileSystemEntry, path: &str) -> Result<Vec<Item>, JsValue> {
    if entry.is_file() {
        let entry: FileSystemFileEntry = entry.unchecked_into();
        let file = Promise::new(&mut |done, failed| {
            entry.file_with_callback_and_callback(&done, &failed);
        });
        return Ok(vec![Item::File(path.into(), JsFuture::from(file).await?.unchecked_into())]);
    }
    let reader = entry.unchecked_into::<FileSystemDirectoryEntry>().create_reader();
    let mut items = Vec::new();
    // A folder comes in batches, and then an empty one.
    loop {
        let batch = Promise::new(&mut |done, failed| {
            drop(reader.read_entries_with_callback_and_callback(&done, &failed));
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(items);
        }
        let entries = batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>);
        items.extend(entries.filter(|entry| !entry.name().starts_with('.')).map(Item::Entry));
    }
}
