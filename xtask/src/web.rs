//! Builds the web page.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::{
    cargo, root, run,
    toolchain::{self, WASM},
};

pub fn page_wasm() -> Result<PathBuf> {
    run(toolchain::cargo_for(WASM)?.args([
        "build",
        "--profile",
        "web",
        "--package",
        "gloaming-page",
    ]))?;
    Ok(toolchain::build_folder().join(WASM).join("web/gloaming-page.wasm"))
}

pub fn build() -> Result<()> {
    run(&mut page_site()?)
}

pub fn serve(port: &str) -> Result<()> {
    run(page_site()?.args(["--serve", port]))
}

fn page_site() -> Result<Command> {
    Ok(site(&page_wasm()?, &root().join("web/page/index.html"), &root().join("target/site")))
}

/// The command that makes a site in a folder.
pub fn site(wasm: &Path, page: &Path, folder: &Path) -> Command {
    let mut command = cargo();
    command.args(["run", "--package", "gloaming-site", "--"]).args([wasm, page, folder]);
    command
}
