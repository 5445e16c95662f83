//! The manual's scenes.

use std::{fs, path::Path};

use gloaming_formats::{Disk, Options, load};

#[test]
fn every_scene_loads_and_is_in_the_manual_with_its_picture() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let pages = fs::read_dir(&docs).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension() == Some("md".as_ref()));
    let manual: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let files = fs::read_dir(docs.join("gallery")).unwrap().map(|entry| entry.unwrap().path());
    let scenes: Vec<_> = files.filter(|path| path.extension() == Some("toml".as_ref())).collect();
    assert_eq!(scenes.len(), manual.matches(".png)](gallery/").count());
    for scene in scenes {
        load(&Disk, &scene, &Options::default()).unwrap_or_else(|problems| panic!("{problems}"));
        let name = scene.file_stem().unwrap().display();
        assert!(manual.contains(&format!("(gallery/{name}.png)](gallery/{name}.toml)")), "{name}");
        assert!(scene.with_extension("png").exists(), "{name}");
    }
}
