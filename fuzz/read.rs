//! Reads each input as a file whose name ends as `READER` says, such as `tmx`.

#![no_main]

use std::{
    io,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use gloaming_formats::{Options, Source, encode_png, load, load_image, load_lut, load_ptm};
use gloaming_scene::{Image, glam::Vec3};

static READER: LazyLock<String> =
    LazyLock::new(|| std::env::var("READER").expect("READER should name a folder of `seeds`"));
static INPUT: LazyLock<PathBuf> = LazyLock::new(|| format!("input.{}", *READER).into());
static SHEET: LazyLock<Image> = LazyLock::new(|| {
    Image::from_fn(64, 32, |x, y| [x as u8 * 4, y as u8 * 8, 0, if x % 16 < y { 255 } else { 0 }])
});

/// The input, one image for every PNG, and a seed for every other kind of file that it names.
struct Files<'a>(&'a [u8]);

impl Source for Files<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(match path.extension().and_then(|end| end.to_str()) {
            _ if path == *INPUT => self.0.into(),
            _ if path == Path::new("frames.toml") => {
                "[[sprite]]\nimage = 'input.aseprite'\nframes = 'all'".into()
            }
            Some("png") => encode_png(&SHEET),
            Some("tsx") => include_bytes!("seeds/tmx/tileset.tsx").into(),
            Some("tx") => include_bytes!("seeds/tmx/template.tx").into(),
            Some("tmx") => include_bytes!("seeds/tmx/town.tmx").into(),
            Some("gltf") => include_bytes!("seeds/gltf/puppet.gltf").into(),
            Some("cube") => include_bytes!("seeds/cube/shaped.cube").into(),
            _ => return Err(io::ErrorKind::NotFound.into()),
        })
    }

    fn image(&self, path: &Path) -> Option<Image> {
        (path != *INPUT && path.extension()? == "png").then(|| SHEET.clone())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (files, path) = (&Files(bytes), &*INPUT);
    let read = match READER.as_str() {
        "cube" | "png" => load_lut(files, path, None).map(|lut| _ = lut.apply(Vec3::splat(0.3))),
        "ptm" => load_ptm(files, path).map(drop),
        "aseprite" => load_image(files, path)
            .and_then(|_| load(files, Path::new("frames.toml"), &Options::default()))
            .map(drop),
        _ => load(files, path, &Options { time: 0.5, ..Options::default() })
            .map(|loaded| _ = loaded.scene.world().light_at(Vec3::ONE)),
    };
    if let Err(problems) = read {
        assert!(!problems.to_string().is_empty(), "a refusal should say why");
    }
});
