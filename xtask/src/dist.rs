//! Tries the packages as users get them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::{
    cargo,
    outside::{Outside, quoted},
    read, root, run, setup, smallest, toolchain,
};

/// What a game must not get with `gloaming`'s default features.
const UNWANTED: [&str; 7] = ["egui", "eframe", "bevy", "rapier", "parry", "winit", "cc "];

/// `options` go to `cargo install`.
pub fn check(options: &[&str]) -> Result<()> {
    setup::provide(&[setup::ADAPTER, setup::GLES])?;
    let outside = Outside::new()?;
    let command = unpack(&outside)?;
    let from_packages = install(&outside, "packaged", &[&["--path", &command], options].concat())?;
    let url = format!("file://{}", root().display());
    let from_git =
        install(&outside, "cloned", &[&["--git", &url, "gloaming-cli"], options].concat())?;
    ensure!(from_packages == from_git, "the two commands draw different pictures: commit first");
    depend(&outside)?;
    choose_backends(&outside)?;
    smallest::weigh_wasm(&outside)?;
    licences()
}

pub fn licences() -> Result<()> {
    run(Command::new(toolchain::tool("cargo-deny")?)
        .current_dir(root())
        .args(["check", "licenses"]))
}

/// Packages every public crate, and has the packages stand for crates.io's. Gives the command's.
fn unpack(outside: &Outside) -> Result<String> {
    let names = fs::read_dir(root().join("crates"))?.map(|entry| Ok(entry?.file_name()));
    let names = names.collect::<Result<Vec<_>>>()?;
    let mut package = outside.cargo();
    package.current_dir(root());
    package.args(["package", "--allow-dirty"]);
    package.arg("--target-dir").arg(build_folder());
    names.iter().for_each(|name| _ = package.arg("--package").arg(name));
    run(&mut package)?;

    let mut config = format!("build.target-dir = {}\n[patch.crates-io]\n", quoted(&build_folder()));
    let unpacked = |name: &dyn std::fmt::Display| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    for name in names.iter().map(|name| name.display()) {
        let archive = build_folder().join(format!("package/{}.crate", unpacked(&name)));
        run(Command::new("tar").arg("-xzmf").arg(archive).current_dir(outside.path()))?;
        config += &format!("{name}.path = {}\n", quoted(&outside.path().join(unpacked(&name))));
    }
    fs::create_dir(outside.path().join(".cargo"))?;
    fs::write(outside.path().join(".cargo/config.toml"), config)?;
    Ok(unpacked(&"gloaming-cli"))
}

fn build_folder() -> PathBuf {
    root().join("target/dist")
}

/// Installs the command, and gives its picture of each demo.
fn install(outside: &Outside, name: &str, source: &[&str]) -> Result<Vec<Vec<u8>>> {
    let folder = outside.path().join(name);
    let mut install = outside.cargo();
    run(install
        .arg("install")
        .args(source)
        .arg("--root")
        .arg(&folder)
        .arg("--target-dir")
        .arg(build_folder()))?;
    let gloaming = |args: &[&str]| {
        read(Command::new(folder.join("bin/gloaming")).args(args).current_dir(&folder))
    };
    let draw = |demo: &str| {
        gloaming(&["demo", demo, "-o", "demo.png"])?;
        println!("The {name} command draws {demo}.");
        picture(&folder.join("demo.png"))
    };
    let pictures: Vec<_> =
        gloaming(&["demo", "--list"])?.lines().map(draw).collect::<Result<_>>()?;
    ensure!(!pictures.is_empty(), "the {name} command has no demos");
    Ok(pictures)
}

/// A new crate that holds the first example. `keys` choose `gloaming`'s features.
fn new_game(outside: &Outside, name: &str, keys: &str) -> Result<PathBuf> {
    let source = root().join("crates/gloaming/examples/first_light.rs");
    let needs = format!("gloaming = {{ version = '{}', {keys} }}", env!("CARGO_PKG_VERSION"));
    outside.program(name, &source, &needs)
}

fn depend(outside: &Outside) -> Result<()> {
    let game = new_game(outside, "game", "default-features = true")?;
    let tree = read(cargo().args(["tree", "--prefix", "none"]).current_dir(&game))?;
    let is_unwanted = |line: &&str| UNWANTED.iter().any(|name| line.starts_with(name));
    let unwanted: Vec<_> = tree.lines().filter(is_unwanted).collect();
    ensure!(unwanted.is_empty(), "the default features bring in {unwanted:?}");
    run(outside.cargo().arg("run").current_dir(&game))?;
    picture(&game.join("first_light.png"))?;
    println!("A new crate draws a picture, with no editor, Bevy, physics or C compiler.");
    Ok(())
}

/// On Linux, GLES alone draws, and a build with no back end is told what to turn on.
fn choose_backends(outside: &Outside) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let game = new_game(outside, "on-gles", &smallest::only(&["formats", "gles"]))?;
    run(outside.cargo().arg("run").current_dir(&game))?;
    picture(&game.join("first_light.png"))?;
    let game = new_game(outside, "on-nothing", &smallest::only(&["formats"]))?;
    let said = String::from_utf8(outside.cargo().arg("check").current_dir(game).output()?.stderr)?;
    ensure!(said.contains("feature `vulkan` or `gles`"), "with no back end, cargo said:\n{said}");
    println!("GLES alone draws a picture, and a build with no back end is refused.");
    Ok(())
}

/// A PNG with something in it: a flat one packs far smaller.
fn picture(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path)?;
    ensure!(bytes.starts_with(b"\x89PNG") && bytes.len() > 30_000, "{} is blank", path.display());
    Ok(bytes)
}
