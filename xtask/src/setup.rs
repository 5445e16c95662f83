//! Installs what a task needs from Debian's packages, or says how to.

use std::{env, ffi::OsString, path::Path, process::Command};

use anyhow::{Result, bail, ensure};

use crate::{probe, run};

/// Something that a task cannot do without, and the packages that bring it.
pub struct Need(Thing, &'static str);

enum Thing {
    Adapter,
    Library(&'static str),
    Program(&'static str),
    PythonVenv,
}

pub const ADAPTER: &[Need] = &[Need(Thing::Adapter, "mesa-vulkan-drivers libvulkan1")];

/// wgpu's GL back end, on Mesa.
pub const GLES: &[Need] = &[
    Need(Thing::Library("libEGL_mesa.so.0"), "libegl-mesa0 libgl1-mesa-dri"),
    Need(Thing::Library("libEGL.so.1"), "libegl1"),
];

pub const BROWSER: &[Need] = &[
    Need(Thing::Program("chromium"), "chromium"),
    Need(Thing::Program("chromedriver"), "chromium-driver"),
];

/// What winit loads to open a window on X11.
pub const WINDOW: &[Need] = &[
    Need(Thing::Library("libX11.so.6"), "libx11-6"),
    Need(Thing::Library("libX11-xcb.so.1"), "libx11-xcb1"),
    Need(Thing::Library("libXcursor.so.1"), "libxcursor1"),
    Need(Thing::Library("libXi.so.6"), "libxi6"),
    Need(Thing::Library("libxkbcommon-x11.so.0"), "libxkbcommon-x11-0"),
];

pub const WINDOW_TESTS: &[Need] =
    &[Need(Thing::Program("Xvfb"), "xvfb"), Need(Thing::Program("xdotool"), "xdotool")];

pub const BENCH: &[Need] = &[
    Need(Thing::Program("godot3"), "godot3"),
    Need(Thing::Program("xvfb-run"), "xvfb"),
    Need(Thing::Program("xauth"), "xauth"),
    Need(Thing::Program("tmxrasterizer"), "tiled"),
    Need(Thing::PythonVenv, "python3 python3-venv"),
];

impl Need {
    fn is_met(&self) -> bool {
        match self.0 {
            Thing::Adapter => probe::adapter(),
            Thing::Library(name) => probe::library(name),
            Thing::Program(name) => probe::program(name),
            Thing::PythonVenv => python_imports("python3".as_ref(), "ensurepip"),
        }
    }

    fn name(&self) -> &'static str {
        match self.0 {
            Thing::Adapter => "graphics adapter",
            Thing::Library(name) | Thing::Program(name) => name,
            Thing::PythonVenv => "python3 with venv",
        }
    }
}

/// Makes sure of every need. Other systems than Linux bring their own drivers and windows.
pub fn provide(needs: &[&[Need]]) -> Result<()> {
    let all = needs.iter().copied().flatten();
    let missing: Vec<_> = all.filter(|need| cfg!(target_os = "linux") && !need.is_met()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    for need in &missing {
        eprintln!("Found no {}. Debian has it in {}.", need.name(), need.1);
    }
    install(&missing.iter().flat_map(|need| need.1.split(' ')).collect::<Vec<_>>())?;
    match missing.iter().find(|need| !need.is_met()) {
        Some(need) => bail!("there is still no {} after installing {}", need.name(), need.1),
        None => Ok(()),
    }
}

fn install(packages: &[&str]) -> Result<()> {
    let install = [&["install", "-y", "--no-install-recommends"], packages].concat();
    let by_hand = format!("sudo apt-get update && sudo apt-get {}", install.join(" "));
    ensure!(
        probe::program("apt-get"),
        "there is no apt-get here. Install this system's equivalent of:\n\n    {by_hand}\n"
    );
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    ensure!(
        is_root || probe::succeeds(Command::new("sudo").args(["-n", "true"])),
        "installing needs root. Run this, then try again:\n\n    {by_hand}\n"
    );
    let apt_get = |args: &[&str]| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        run(command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]).args(args))
    };
    eprintln!("Installing {}.", packages.join(" "));
    // One source that is down fails the update, while the others may well have our packages.
    if let Err(error) = apt_get(&["update"]) {
        eprintln!("warning: {error}");
    }
    apt_get(&install)
}

/// A `PATH` whose `python3` has numpy and pillow, from a virtual environment at `venv`. The
/// system's packages would not do: the first `python3` on the path is often not the system's.
pub fn python_path(venv: &Path) -> Result<OsString> {
    let python = venv.join("bin/python3");
    if !python_imports(&python, "numpy, PIL") {
        run(Command::new("python3").args(["-m", "venv", "--clear"]).arg(venv))?;
        run(Command::new(&python).args(["-m", "pip", "install", "--quiet", "numpy", "pillow"]))?;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([venv.join("bin")].into_iter().chain(env::split_paths(&path)))?)
}

fn python_imports(python: &Path, modules: &str) -> bool {
    probe::succeeds(Command::new(python).args(["-c", &format!("import {modules}")]))
}
