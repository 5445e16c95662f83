//! Each block of TOML is loaded and drawn, and each block of WGSL is compiled.

use std::{fs, io, path::Path};

use gloaming::{
    Custom, check_wgsl,
    formats::{self, Options, Source},
    prelude::*,
};

use super::{blocks, check_all, require, root, workspace};

/// One scene, and for any other file one that is of its kind.
struct StandIns<'a>(&'a str);

impl Source for StandIns<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let name = path.to_string_lossy();
        let art = |name| fs::read(root().join("docs/gallery/art").join(name));
        Ok(match name.rsplit('.').next().unwrap() {
            _ if name == "snippet.toml" => self.0.into(),
            _ if name.ends_with(".building.toml") => "image = 'house.png'".into(),
            "png" => art("house.png")?,
            "cube" => art("sepia.cube")?,
            "wgsl" => art("lava.wgsl")?,
            "tmx" => include_str!("stand_ins/town.tmx").into(),
            "ldtk" => include_str!("stand_ins/caves.ldtk").into(),
            "glb" | "gltf" => include_str!("stand_ins/fox.gltf").into(),
            _ => return Err(io::Error::other("the manual's test has no stand-in of this kind")),
        })
    }
}

#[test]
fn toml_is_loaded_and_drawn() {
    let mut gpu = Headless::new().unwrap();
    check_all(blocks("toml"), |block| {
        if block.text.contains("[dependencies]") {
            return workspace::check_manifest(&block.text);
        }
        let options = Options { size: Some(uvec2(160, 120)), time: 0.5, ..Options::default() };
        let loaded = formats::load(&StandIns(&block.text), Path::new("snippet.toml"), &options);
        let formats::Loaded { mut scene, camera, .. } = loaded.map_err(|it| it.to_string())?;
        // Settings and occluders have no art of their own.
        if scene.art_bounds(camera.projection).is_empty() {
            scene.add(Sprite::rectangle(4000.0, 4000.0));
        }
        let picture = gpu.render(&scene, &camera).map_err(|it| it.to_string())?;
        require(picture.pixels().iter().any(|it| it[..3] != [0; 3]), "its picture is black")
    });
}

#[test]
fn wgsl_is_a_sound_effect() {
    check_all(blocks("wgsl"), |block| {
        check_wgsl(&Custom::new(block.text.as_str())).map_err(|error| error.message)
    });
}
