//! Writes the images that the manual's scenes use:
//! `cargo run -p gloaming-demos --example export docs/gallery/art`.

use std::{error::Error, path::PathBuf};

use gloaming_demos::Files;
use gloaming_formats::Source;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write to")?);
    std::fs::create_dir_all(&folder)?;
    for (name, image) in gloaming_demos::gallery::images() {
        let path = folder.join(name).with_extension("png");
        std::fs::write(path, gloaming_formats::encode_png(&image))?;
    }
    std::fs::create_dir_all(folder.join("desert"))?;
    for name in gloaming_demos::gallery::DESERT {
        std::fs::write(folder.join("desert").join(name), Files.read(name.as_ref())?)?;
    }
    Ok(())
}
