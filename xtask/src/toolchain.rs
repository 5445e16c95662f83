//! Compilers for other targets, and tools that are not Debian's.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{cargo, probe, read, root, run};

pub const WASM: &str = "wasm32-unknown-unknown";
const ANDROID: &str = "aarch64-linux-android";
const OTHER_SYSTEMS: [&str; 3] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", ANDROID];

/// Cargo, with a compiler that has the target's standard library. It builds in a folder of its
/// own, since that may be another compiler than the usual one.
pub fn cargo_for(target: &str) -> Result<Command> {
    let mut command = cargo();
    command.env("CARGO_BUILD_TARGET", target).env("CARGO_TARGET_DIR", build_folder());
    let library =
        read(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
    let add = || read(Command::new("rustup").args(["target", "add", target]));
    if Path::new(library.trim()).is_dir() || add().is_ok() {
        return Ok(command);
    }
    ensure!(
        probe::program("micromamba"),
        "rustup cannot add {target}, and there is no micromamba to get it from conda-forge"
    );
    // The newest that conda-forge has for each.
    let version = if target == ANDROID { "1.93" } else { "1.96" };
    let host = read(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let packages =
        ["rust".into(), format!("rust-std-{}", host.trim()), format!("rust-std-{target}")];
    let packages = packages.map(|name| format!("{name}={version}"));
    command.env("RUSTC", from_conda_forge(target, "rustc", &packages)?);
    Ok(command)
}

pub fn build_folder() -> PathBuf {
    root().join("target/foreign")
}

/// A program that is on the path, or else from conda-forge or crates.io.
pub fn tool(name: &str) -> Result<PathBuf> {
    if probe::program(name) {
        return Ok(name.into());
    }
    if probe::program("micromamba") {
        return from_conda_forge(name, name, &[name.into()]);
    }
    let folder = root().join("target/tools").join(name);
    run(cargo().args(["install", "--locked", "--debug", name, "--root"]).arg(&folder))?;
    Ok(folder.join("bin").join(name))
}

fn from_conda_forge(folder: &str, program: &str, packages: &[String]) -> Result<PathBuf> {
    let folder = root().join("target/tools").join(folder);
    let program = folder.join("bin").join(program);
    if !probe::succeeds(Command::new(&program).arg("--version")) {
        eprintln!("Installing {} from conda-forge.", packages.join(" "));
        let options = ["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge"];
        read(Command::new("micromamba").args(options).arg("--prefix").arg(&folder).args(packages))?;
    }
    Ok(program)
}

pub fn check_other_systems() -> Result<()> {
    for target in OTHER_SYSTEMS {
        let mut check = cargo_for(target).with_context(|| format!("no compiler for {target}"))?;
        check.args(["check", "--locked", "--ignore-rust-version", "--package", "gloaming"]);
        // An Android app chooses its kind of activity, and winit needs one.
        let activity = if target == ANDROID { ",winit/android-native-activity" } else { "" };
        run(check.arg("--features").arg(format!("hud,paint,rapier,window{activity}")))?;
        println!("The libraries type-check for {target}.");
    }
    Ok(())
}
