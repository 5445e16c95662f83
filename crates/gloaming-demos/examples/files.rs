//! Writes the demos that are scene files, with their models and images, to change and view:
//! `cargo run -p gloaming-demos --example files FOLDER`.

use std::{error::Error, path::PathBuf};

use gloaming_demos::Files;
use gloaming_formats::Source;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write to")?);
    std::fs::create_dir_all(&folder)?;
    for name in Files::names() {
        std::fs::write(folder.join(name), Files.read(name.as_ref())?)?;
    }
    Ok(())
}
