//! Writes the images that the manual's scenes use:
//! `cargo run -p gloaming-demos --example export docs/gallery/art`.

use std::{error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write to")?);
    std::fs::create_dir_all(&folder)?;
    for (name, image) in gloaming_demos::gallery::images() {
        let path = folder.join(name).with_extension("png");
        std::fs::write(path, gloaming_formats::encode_png(&image))?;
    }
    Ok(())
}
