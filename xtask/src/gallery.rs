//! Draws the manual's pictures.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result};

use crate::{gloaming, root, run, setup};

pub fn draw_all() -> Result<()> {
    setup::provide(&[setup::ADAPTER])?;
    let docs = root().join("docs");
    for name in ["village", "lantern", "dungeon", "battlefield", "spotlight"] {
        draw(gloaming("dev").args(["demo", name]), &docs.join(name).with_extension("png"))?;
    }
    let from_the_ground = ["demo", "battlefield", "--camera", "ground"];
    draw(gloaming("dev").args(from_the_ground), &docs.join("battlefield-ground.png"))?;
    village_day(&docs.join("village-day.png"))?;
    for entry in fs::read_dir(docs.join("gallery")).context("cannot list docs/gallery")? {
        let scene = entry?.path();
        if scene.extension().is_some_and(|extension| extension == "toml") {
            draw(gloaming("dev").arg("render").arg(&scene), &scene.with_extension("png"))?;
        }
    }
    Ok(())
}

/// The middle of the village at four hours, which a scene then lays side by side at half size.
fn village_day(picture: &Path) -> Result<()> {
    let folder = root().join("target/village-day");
    fs::create_dir_all(&folder)?;
    let mut sheet = String::from("[camera]\ncenter = [960, 0]\nzoom = 0.5\nsize = [1280, 360]\n");
    for (column, hour) in ["7", "12", "18.5", "23"].into_iter().enumerate() {
        let args = ["demo", "village", "--size", "640x720", "--hour", hour];
        draw(gloaming("dev").args(args), &folder.join(format!("{column}.png")))?;
        let x = column * 640;
        sheet += &format!(
            "[[sprite]]\nimage = '{column}.png'\nposition = [{x}, 0]\nfilter = 'linear'\n"
        );
    }
    let scene = folder.join("sheet.toml");
    fs::write(&scene, sheet)?;
    draw(gloaming("dev").arg("render").arg(scene), picture)
}

fn draw(command: &mut Command, picture: &Path) -> Result<()> {
    run(command.arg("-o").arg(picture)).map(|()| println!("{}", picture.display()))
}
